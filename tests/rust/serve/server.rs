//! A `flowvet serve` of the test's own, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::program::Folder;

pub struct Server {
    pub process: Child,
    pub address: String,
    _folder: Folder,
}

pub struct Answer {
    pub status: u16,
    head: String,
    pub text: String,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        Self::among(&[], arguments)
    }

    /// In a folder with these files, and with `SERVER_OWN_TOKEN` in its environment.
    pub fn among(files: &[(&str, &str)], arguments: &[&str]) -> Self {
        let folder = Folder::with(files);
        let mut command = folder.flowvet(&[&["serve", "--port", "0"], arguments].concat());
        command.env("SERVER_OWN_TOKEN", "set").stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut process, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("Listening on http://").unwrap_or_default().to_owned();
        let server = Self { process, address, _folder: folder };
        assert!(server.address.starts_with("127.0.0.1:"), "the server said {line:?}");
        server
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, b"")
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.send("POST", path, body.to_string().as_bytes())
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Answer {
        let mut stream = self.begin(method, path, &format!("Content-Length: {}", body.len()));
        stream.write_all(body).unwrap();
        Answer::from(stream)
    }

    /// A request up to the end of its headers.
    pub fn begin(&self, method: &str, path: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head = format!("{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl From<TcpStream> for Answer {
    fn from(mut stream: TcpStream) -> Self {
        let mut all = String::new();
        stream.read_to_string(&mut all).unwrap();
        let (head, text) = all.split_once("\r\n\r\n").expect("an answer");
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.to_owned(), text: text.to_owned() }
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!((self.status, self.header("content-type")), (status, Some("application/json")), "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// The error's message.
    #[track_caller]
    pub fn error(&self, status: u16, code: &str) -> String {
        let error = &self.json(status)["error"];
        assert_eq!(error["code"], code);
        error["message"].as_str().unwrap().to_owned()
    }
}

pub fn rules_in(issues: &Value) -> Vec<&str> {
    issues.as_array().unwrap().iter().map(|issue| issue["rule"].as_str().unwrap()).collect()
}
