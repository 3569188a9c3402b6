//! Who may ask.

use hyper::Method;
use sha2::{Digest, Sha256};

use super::Reply;

pub(super) struct Guard {
    pub port: u16,
    pub token: String,
}

impl Guard {
    /// The part of `url` below the token.
    pub(super) fn admit<'a>(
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
            (&Method::GET, None | Some(true)) | (&Method::POST, Some(true)) => Ok(below),
            (&Method::GET | &Method::POST, _) => Err(forbidden("only this server's own page may ask that")),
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
    fn the_own_page_is_admitted() {
        assert_eq!(admit(&Method::GET, "/secret/", HOST, None), Ok(""));
        assert_eq!(admit(&Method::GET, "/secret/a/b?c", Some("localhost:8000"), None), Ok("a/b?c"));
        assert_eq!(admit(&Method::POST, "/secret/accept", HOST, ORIGIN), Ok("accept"));
    }

    #[test]
    fn each_guard_refuses_on_its_own() {
        for url in ["/", "/accept", "//accept", "/secre/accept", "/secrets/accept", "/secret"] {
            assert_eq!(admit(&Method::POST, url, HOST, ORIGIN), Err(403), "{url}");
        }
        for host in [None, Some("other.test:8000"), Some("127.0.0.1"), Some("localhost.test:8000")] {
            assert_eq!(admit(&Method::GET, "/secret/", host, None), Err(403), "{host:?}");
        }
        for origin in [None, Some("null"), Some("http://127.0.0.1:8001"), Some("http://other.test:8000")] {
            assert_eq!(admit(&Method::POST, "/secret/accept", HOST, origin), Err(403), "{origin:?}");
        }
        assert_eq!(admit(&Method::GET, "/secret/", HOST, Some("http://other.test")), Err(403));
        assert_eq!(admit(&Method::OPTIONS, "/secret/accept", HOST, ORIGIN), Err(405));
    }
}
