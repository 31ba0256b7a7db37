//! A stand-in for the community's service and its mirror, on the loopback address.
//!
//! It serves the `site` folder, whose levels and records are our own. The path `/P` is the file `P`,
//! or else `P.json` with `{address}` replaced by the server's address. The browser's tests serve the
//! same folder by the same rule. A test can put another reply, or a fault, at any path.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};

/// What to answer at one path.
#[derive(Clone, Debug)]
pub enum Reply {
    /// These bytes.
    Body(Vec<u8>),
    /// This status, with a page.
    Status(u16),
    /// Half of these bytes, after promising them all.
    Cut(Vec<u8>),
    /// Half of these bytes, and then silence until the client leaves.
    Stall(Vec<u8>),
    /// A promise of a tebibyte.
    Huge,
    /// Bytes without end, and no length.
    Endless,
    /// The client is sent to this path.
    Redirect(&'static str),
}

#[derive(Default)]
struct State {
    replies: HashMap<String, Reply>,
    requests: Vec<String>,
    is_off: bool,
}

/// A running server. It keeps its port until the process ends, so that no other can take it.
#[derive(Clone)]
pub struct StandIn {
    address: String,
    state: Arc<Mutex<State>>,
}

impl StandIn {
    /// Starts one on a free port.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let own = server.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let own = own.clone();
                std::thread::spawn(move || own.answer(stream));
            }
        });
        server
    }

    /// What to give `CHIPWRIGHT_SERVICE`.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// What to give `CHIPWRIGHT_MIRROR`.
    pub fn mirror(&self) -> String {
        format!("{}/mirror", self.address)
    }

    /// Answers `path` in this way from now on.
    pub fn set(&self, path: &str, reply: Reply) {
        self.state
            .lock()
            .unwrap()
            .replies
            .insert(path.into(), reply);
    }

    /// Answers `path` with what the site has there, but for one piece of text.
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.file(path).unwrap()).unwrap();
        assert!(text.contains(from), "{path} has no {from}");
        self.set(path, Reply::Body(text.replace(from, to).into()));
    }

    /// Hangs up on every request from now on.
    pub fn turn_off(&self) {
        self.state.lock().unwrap().is_off = true;
    }

    /// The head of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }

    /// What the site has at `path`.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("site");
        let name = path.strip_prefix('/').filter(|name| !name.contains(".."))?;
        std::fs::read(site.join(name)).ok().or_else(|| {
            let text = std::fs::read_to_string(site.join(format!("{name}.json"))).ok()?;
            Some(text.replace("{address}", &self.address).into())
        })
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let path = head
            .first()
            .and_then(|line| line.split(' ').nth(1))
            .unwrap_or_default();
        let reply = {
            let mut state = self.state.lock().unwrap();
            state.requests.push(head.join("\n"));
            if state.is_off {
                return Ok(());
            }
            state.replies.get(path).cloned()
        };
        let reply = reply
            .or_else(|| self.file(path).map(Reply::Body))
            .unwrap_or(Reply::Status(404));
        let length = |length: usize| format!("Content-Length: {length}\r\n");
        let page = b"<!DOCTYPE html><title>Sorry</title>";
        let (status, field, body): (_, _, &[u8]) = match &reply {
            Reply::Body(body) => (200, length(body.len()), body),
            Reply::Status(status) => (*status, length(page.len()), page),
            Reply::Cut(body) | Reply::Stall(body) => {
                (200, length(body.len()), &body[..body.len() / 2])
            }
            Reply::Huge => (200, length(1 << 40), b""),
            Reply::Endless => (200, String::new(), b""),
            Reply::Redirect(to) => (302, format!("Location: {to}\r\n{}", length(0)), b""),
        };
        write!(
            stream,
            "HTTP/1.1 {status} -\r\nConnection: close\r\nAccess-Control-Allow-Origin: *\r\n{field}\r\n"
        )?;
        stream.write_all(body)?;
        match reply {
            Reply::Stall(_) | Reply::Huge => stream.read(&mut [0]).map(drop),
            // Far past any limit of the client's, and still bounded.
            Reply::Endless => (0..4096).try_for_each(|_| stream.write_all(&[b' '; 1 << 16])),
            _ => Ok(()),
        }
    }
}
