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
    pub state: Arc<Mutex<ServerState>>,
}

#[derive(Default)]
pub struct ServerState {
    pub files: HashMap<String, Vec<u8>>,
    /// The faults for the next requests for each path. They are used from the end of the list.
    pub faults: HashMap<String, Vec<Fault>>,
    /// The request line and headers of each request so far.
    pub requests: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Status(u16),
    /// A web page in place of the file, as a captive portal sends.
    Text,
    /// Half of the body, and then silence.
    Stall,
    /// Half of the body, and then a closed connection.
    Cut,
    /// A body of the right length, with every bit flipped.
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
            state: Arc::default(),
        };
        let state = server.state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (state, tls) = (state.clone(), tls.clone());
                std::thread::spawn(move || match tls {
                    Some(config) => {
                        let connection = ServerConnection::new(config).unwrap();
                        answer(StreamOwned::new(connection, stream), &state)
                    }
                    None => answer(stream, &state),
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
        self.state.lock().unwrap().files.insert(format!("/dl/{name}"), bytes);
        described
    }

    /// Serves an asset's `info` and `files` replies. `kind` is 0 for a sky, 1 for a texture and 2
    /// for a model.
    pub fn list(&self, id: &str, kind: u8, files: &Value) {
        let info = json!({"type": kind, "name": id.to_uppercase(), "authors": {"The fixture": "All"}, "dimensions": [2710.0003, 2710]});
        for (route, reply) in [("info", &info), ("files", files)] {
            self.state
                .lock()
                .unwrap()
                .files
                .insert(format!("/{route}/{id}"), reply.to_string().into());
        }
    }

    pub fn inject_faults(&self, path: &str, faults: &[Fault]) {
        self.state.lock().unwrap().faults.insert(path.into(), faults.into());
    }

    pub fn requests_for(&self, path: &str) -> usize {
        self.state.lock().unwrap().requests.iter().filter(|head| head.contains(path)).count()
    }
}

fn answer(mut stream: impl Read + Write, state: &Mutex<ServerState>) -> std::io::Result<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let (body, fault) = {
        let (state, path) =
            (&mut *state.lock().unwrap(), head.split(' ').nth(1).unwrap_or_default());
        state.requests.push(head.clone());
        (state.files.get(path).cloned(), state.faults.get_mut(path).and_then(Vec::pop))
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
        // This read blocks until the client gives up.
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
