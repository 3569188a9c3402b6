//! A command that serves a page, spoken to as that page speaks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use super::Sandbox;

pub struct Served {
    child: Child,
    pub host: String,
    pub token: String,
}

impl Served {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut child = sandbox.command(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = lines.find_map(|line| Some(line.split_once("http://")?.1.to_owned())).unwrap();
        let (host, token) = url.trim_end_matches('/').split_once('/').unwrap();
        Self { child, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status, and the whole response.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(
            stream,
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    /// The status of a GET.
    pub fn get(&self, route: &str) -> u16 {
        self.send(&format!("GET /{}/{route}", self.token), &format!("Host: {}\r\n", self.host), "").0
    }

    /// The answer to a POST, or the refusal.
    pub fn ask(&self, verb: &str, subject: &Value) -> Result<Value, String> {
        let Self { host, token, .. } = self;
        let headers = format!("Host: {host}\r\nOrigin: http://{host}\r\n");
        let (status, response) = self.send(&format!("POST /{token}/{verb}"), &headers, &subject.to_string());
        let (_, body) = response.split_once("\r\n\r\n").unwrap();
        if status == 200 { Ok(serde_json::from_str(body).unwrap()) } else { Err(body.to_owned()) }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
