//! A web server for one person's browser.
//!
//! It listens on loopback and serves below `/<token>/`, so a page reaches it by relative URLs and nothing
//! else can guess the way. `Host` is checked against DNS rebinding, and `Origin` against other pages.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Serialize;
use sha2::{Digest, Sha256};
use tiny_http::{Header, Method, Response};

const MAX_BODY_BYTES: usize = 1 << 20;
/// `tiny_http` allocates the stated length of a body that was not read when its request is dropped.
const MAX_DISCARDED_BYTES: usize = 1 << 26;

const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self' 'unsafe-inline' data:; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

pub(crate) struct Server {
    http: tiny_http::Server,
    guard: Guard,
}

/// A request that has passed the guards. Its path is what follows the token: `""` for the page itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request<'a> {
    /// It must change nothing.
    Get {
        path: &'a str,
        query: &'a str,
    },
    Post {
        path: &'a str,
        body: &'a [u8],
    },
}

#[derive(Debug, PartialEq)]
pub(crate) struct Reply {
    status: u16,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Reply {
    pub(crate) fn new(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, content_type, body: body.into() }
    }

    pub(crate) fn html(page: impl Into<Vec<u8>>) -> Self {
        Self::new("text/html; charset=utf-8", page)
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        serde_json::to_vec(value).map_or_else(
            |error| Self::error(500, &error.to_string()),
            |json| Self::new("application/json", json),
        )
    }

    /// The message is the whole body, as plain text.
    pub(crate) fn error(status: u16, message: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", message) }
    }

    pub(crate) fn not_found() -> Self {
        Self::error(404, "there is nothing at this address")
    }
}

impl Server {
    /// Port 0 is any free one.
    pub(crate) fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("port {port} cannot be listened on"))?;
        let listener = without_delay(listener);
        let port = listener.local_addr()?.port();
        let mut secret = [0; 18];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("no random token could be made: {error}"))?;
        let http = tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
        Ok(Self { http, guard: Guard { port, token: BASE64_URL_SAFE_NO_PAD.encode(secret) } })
    }

    /// The page's address, token included.
    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.guard.port, self.guard.token)
    }

    /// Answers one request at a time until the process ends, or returns why it could not go on.
    pub(crate) fn serve(&self, answer: impl FnMut(Request<'_>) -> Reply + Send) -> anyhow::Error {
        let answer = Mutex::new(answer);
        let answer = |request: Request<'_>| answer.lock().unwrap_or_else(PoisonError::into_inner)(request);
        thread::scope(|scope| {
            loop {
                match self.http.recv() {
                    // A thread each, so that a client that stalls holds up no other.
                    Ok(request) => drop(scope.spawn(|| self.respond(request, &answer))),
                    Err(error) => return anyhow!("the server stopped: {error}"),
                }
            }
        })
    }

    fn respond(&self, mut request: tiny_http::Request, answer: &impl Fn(Request<'_>) -> Reply) {
        if request.body_length().is_some_and(|length| length > MAX_DISCARDED_BYTES) {
            return std::mem::forget(request);
        }
        let reply = self.reply(&mut request, answer).unwrap_or_else(|refusal| refusal);
        let headers = HEADERS.into_iter().chain([("Content-Type", reply.content_type)]);
        let mut response =
            Response::from_data(reply.body).with_status_code(reply.status).with_chunked_threshold(usize::MAX);
        for header in headers.flat_map(|(name, value)| Header::from_bytes(name, value)) {
            response.add_header(header);
        }
        // A browser that has gone away needs no answer.
        request.respond(response).ok();
    }

    fn reply(
        &self,
        request: &mut tiny_http::Request,
        answer: &impl Fn(Request<'_>) -> Reply,
    ) -> Result<Reply, Reply> {
        let header = |name| {
            let header = request.headers().iter().find(|header| header.field.equiv(name));
            header.map(|header| header.value.as_str())
        };
        let (url, method) = (request.url().to_owned(), request.method().clone());
        let below = self.guard.admit(&method, &url, header("Host"), header("Origin"))?;
        let (path, query) = below.split_once('?').unwrap_or((below, ""));
        if method == Method::Get {
            return Ok(answer(Request::Get { path, query }));
        }
        let mut body = Vec::new();
        match request.as_reader().take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut body) {
            Ok(..=MAX_BODY_BYTES) => Ok(answer(Request::Post { path, body: &body })),
            Ok(_) => Err(Reply::error(413, "the request is too long")),
            Err(error) => Err(Reply::error(400, &error.to_string())),
        }
    }
}

/// `tiny_http` writes a reply in two parts, and Nagle's algorithm would hold the second for 40 ms: more than a
/// frame. Connections inherit the option, which `std` sets only on a stream.
fn without_delay(listener: TcpListener) -> TcpListener {
    #[cfg(unix)]
    use std::os::fd::OwnedFd as Socket;
    #[cfg(windows)]
    use std::os::windows::io::OwnedSocket as Socket;

    let stream = TcpStream::from(Socket::from(listener));
    stream.set_nodelay(true).ok();
    Socket::from(stream).into()
}

struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    /// The part of `url` below the token.
    fn admit<'a>(
        &self,
        method: &Method,
        url: &'a str,
        host: Option<&str>,
        origin: Option<&str>,
    ) -> Result<&'a str, Reply> {
        let forbidden = |why| Reply::error(403, why);
        let host = host
            .filter(|host| self.is_own(host))
            .ok_or_else(|| forbidden("that is not this server's name"))?;
        // Digests, so that the time taken says nothing of how near a guess came.
        let is_token = |guess: &str| Sha256::digest(guess) == Sha256::digest(&self.token);
        let parts = url.strip_prefix('/').and_then(|url| url.split_once('/'));
        let (_, below) = parts.filter(|(guess, _)| is_token(guess)).ok_or_else(|| {
            forbidden("open the whole address that framegate printed; it is new on every run")
        })?;
        let is_from_own_page = origin.map(|origin| origin.strip_prefix("http://") == Some(host));
        match (method, is_from_own_page) {
            (Method::Get, None | Some(true)) | (Method::Post, Some(true)) => Ok(below),
            (Method::Get | Method::Post, _) => Err(forbidden("only this server's own page may ask that")),
            _ => Err(Reply::error(405, "only GET and POST are served")),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOST: Option<&str> = Some("127.0.0.1:8000");
    const ORIGIN: Option<&str> = Some("http://127.0.0.1:8000");

    fn admit<'a>(
        method: &Method,
        url: &'a str,
        host: Option<&str>,
        origin: Option<&str>,
    ) -> Result<&'a str, u16> {
        let guard = Guard { port: 8000, token: "secret".to_owned() };
        guard.admit(method, url, host, origin).map_err(|refusal| refusal.status)
    }

    #[test]
    fn connections_send_without_delay() {
        let listener = without_delay(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
        let _client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        assert!(listener.accept().unwrap().0.nodelay().unwrap());
    }

    #[test]
    fn the_own_page_is_admitted() {
        assert_eq!(admit(&Method::Get, "/secret/", HOST, None), Ok(""));
        assert_eq!(admit(&Method::Get, "/secret/a/b?c", Some("localhost:8000"), None), Ok("a/b?c"));
        assert_eq!(admit(&Method::Post, "/secret/accept", HOST, ORIGIN), Ok("accept"));
    }

    #[test]
    fn each_guard_refuses_on_its_own() {
        for url in ["/", "/accept", "//accept", "/secre/accept", "/secrets/accept", "/secret"] {
            assert_eq!(admit(&Method::Post, url, HOST, ORIGIN), Err(403), "{url}");
        }
        for host in [None, Some("other.test:8000"), Some("127.0.0.1"), Some("localhost.test:8000")] {
            assert_eq!(admit(&Method::Get, "/secret/", host, None), Err(403), "{host:?}");
        }
        for origin in [None, Some("null"), Some("http://127.0.0.1:8001"), Some("http://other.test:8000")] {
            assert_eq!(admit(&Method::Post, "/secret/accept", HOST, origin), Err(403), "{origin:?}");
        }
        assert_eq!(admit(&Method::Get, "/secret/", HOST, Some("http://other.test")), Err(403));
        assert_eq!(admit(&Method::Options, "/secret/accept", HOST, ORIGIN), Err(405));
    }
}
