//! A stand-in for Poly Haven on loopback, which can be told to misbehave.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use md5::{Digest, Md5};
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

/// A self-signed certificate for 127.0.0.1, made for these tests and valid until the year 9999.
pub const CERTIFICATE: &str = "\
-----BEGIN CERTIFICATE-----
MIH8MIGvoAMCAQICAQEwBQYDK2VwMBcxFTATBgNVBAMMDEdyYXBuZWwgdGVzdDAg
Fw0yMDAxMDEwMDAwMDBaGA85OTk5MTIzMTAwMDAwMFowFzEVMBMGA1UEAwwMR3Jh
cG5lbCB0ZXN0MCowBQYDK2VwAyEAENugKy8Ln4SDjUEwfXUT+45+xbuWZJCKf3HN
wqNcynijHjAcMAkGA1UdEwQCMAAwDwYDVR0RBAgwBocEfwAAATAFBgMrZXADQQDr
gMOZ0HPg5A3fKmjXdp9bW2IXcW6/FFLnIIfNh2Flb8fNkb7rawRwbPPkmQBb37Fg
AGrTHIE6tlIZ8JU3dYgE
-----END CERTIFICATE-----
";
/// The key of [`CERTIFICATE`]. It protects nothing.
const KEY: &str = "\
-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEILpikv+p1Nj2x/cqooyCdII0JbHxvgE76EFvA3sXNuXx
-----END PRIVATE KEY-----
";

pub struct Server {
    pub url: String,
    pub shelf: Arc<Mutex<Shelf>>,
}

#[derive(Default)]
pub struct Shelf {
    pub files: HashMap<String, Vec<u8>>,
    /// What befalls the next requests for a path, the last first.
    pub faults: HashMap<String, Vec<Fault>>,
    /// The head of each request so far.
    pub requests: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Status(u16),
    Text,
    Stall,
    Cut,
    Corrupt,
}

impl Server {
    pub fn start() -> Self {
        Self::listen(None)
    }

    /// Serves HTTPS with [`CERTIFICATE`].
    pub fn start_with_tls() -> Self {
        let chain = vec![CertificateDer::from_pem_slice(CERTIFICATE.as_bytes()).unwrap()];
        let key = PrivateKeyDer::from_pem_slice(KEY.as_bytes()).unwrap();
        let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key);
        Self::listen(Some(Arc::new(config.unwrap())))
    }

    fn listen(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let server = Self {
            url: format!("{scheme}://{}", listener.local_addr().unwrap()),
            shelf: Arc::default(),
        };
        let shelf = server.shelf.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (shelf, tls) = (shelf.clone(), tls.clone());
                std::thread::spawn(move || match tls {
                    Some(config) => {
                        let connection = ServerConnection::new(config).unwrap();
                        answer(StreamOwned::new(connection, stream), &shelf)
                    }
                    None => answer(stream, &shelf),
                });
            }
        });
        server
    }

    /// Serves a file, and describes it as the API would.
    pub fn host(&self, name: &str, bytes: Vec<u8>) -> Value {
        let md5: String = Md5::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let described =
            json!({"url": format!("{}/dl/{name}", self.url), "size": bytes.len(), "md5": md5});
        self.shelf.lock().unwrap().files.insert(format!("/dl/{name}"), bytes);
        described
    }

    /// `kind` is 0 for a sky, 1 for a texture and 2 for a model.
    pub fn list(&self, id: &str, kind: u8, files: &Value) {
        let info = json!({"type": kind, "name": id.to_uppercase(), "authors": {"The fixture": "All"}, "dimensions": [2710.0003, 2710]});
        for (route, reply) in [("info", &info), ("files", files)] {
            self.shelf
                .lock()
                .unwrap()
                .files
                .insert(format!("/{route}/{id}"), reply.to_string().into());
        }
    }

    pub fn spoil(&self, path: &str, faults: &[Fault]) {
        self.shelf.lock().unwrap().faults.insert(path.into(), faults.into());
    }

    pub fn requests_for(&self, path: &str) -> usize {
        self.shelf.lock().unwrap().requests.iter().filter(|head| head.contains(path)).count()
    }
}

fn answer(mut stream: impl Read + Write, shelf: &Mutex<Shelf>) -> std::io::Result<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let (body, fault) = {
        let (shelf, path) =
            (&mut *shelf.lock().unwrap(), head.split(' ').nth(1).unwrap_or_default());
        shelf.requests.push(head.clone());
        (shelf.files.get(path).cloned(), shelf.faults.get_mut(path).and_then(Vec::pop))
    };
    let (status, body) = match (body, fault) {
        (_, Some(Fault::Status(status))) => (status, b"Sorry".into()),
        (_, Some(Fault::Text)) => (200, b"<html>Sign in</html>".into()),
        (Some(body), Some(Fault::Corrupt)) => (200, body.iter().map(|byte| !byte).collect()),
        (Some(body), _) => (200, body),
        (None, _) => (404, b"No asset with that id".into()),
    };
    write!(
        stream,
        "HTTP/1.1 {status} Reply\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    )?;
    let is_whole = !matches!(fault, Some(Fault::Stall | Fault::Cut));
    stream.write_all(&body[..if is_whole { body.len() } else { body.len() / 2 }])?;
    if let Some(Fault::Stall) = fault {
        // Until the other end gives up.
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
