//! A stand-in for Poly Haven on loopback, which can be told to misbehave.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use md5::{Digest, Md5};
use serde_json::{Value, json};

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
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            shelf: Arc::default(),
        };
        let shelf = server.shelf.clone();
        std::thread::spawn(move || {
            for (stream, shelf) in listener.incoming().flatten().zip(std::iter::repeat(shelf)) {
                std::thread::spawn(move || answer(stream, &shelf));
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

fn answer(mut stream: TcpStream, shelf: &Mutex<Shelf>) -> std::io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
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
