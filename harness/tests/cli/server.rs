//! The limits of the server behind `review` and `sim`.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::common::Sandbox;
use crate::common::served::Served;

fn connect(served: &Served) -> TcpStream {
    let stream = TcpStream::connect(&served.host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    stream.set_write_timeout(Some(Duration::from_secs(20))).unwrap();
    stream
}

fn is_closed(mut stream: &TcpStream) -> bool {
    stream.read(&mut [0]).map_or_else(|error| error.kind() == ErrorKind::ConnectionReset, |count| count == 0)
}

/// The status of a GET on a connection that stays open.
fn get_on(mut stream: &TcpStream, Served { host, token, .. }: &Served) -> String {
    write!(stream, "GET /{token}/nothing HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    let mut response = Vec::new();
    while !response.ends_with(b"at this address") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        response.extend(byte);
    }
    String::from_utf8_lossy(&response[9..12]).into_owned()
}

#[test]
fn idle_connections_make_way_for_the_page() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["sim"]);
    let page = connect(&served);
    assert_eq!(get_on(&page, &served), "404");
    // A thousand in all. Those that the server has closed are let go, to spare this process's files.
    let mut idle = std::collections::VecDeque::new();
    for count in 0..1000 {
        idle.push_back(connect(&served));
        if count % 2 == 0 {
            write!(idle.back().unwrap(), "GET / HTTP/1.1\r\nHo").unwrap();
        }
        if idle.len() > 130 {
            assert!(is_closed(&idle.pop_front().unwrap()), "connection {count}");
        }
    }
    assert_eq!(served.get(""), 200);
    assert_eq!(get_on(&page, &served), "404");
}

#[test]
fn a_huge_header_or_body_is_not_read() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["sim"]);
    let Served { host, token, .. } = &served;
    let post = format!("POST /{token}/step HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n");
    for start in [
        "GET /".to_owned(),
        format!("{post}Cookie: "),
        format!("{post}Content-Length: 209715200\r\n\r\n"),
        format!("{post}Transfer-Encoding: chunked\r\n\r\nc800000\r\n"),
    ] {
        let mut stream = connect(&served);
        stream.write_all(start.as_bytes()).unwrap();
        // The system's buffers take a few megabytes that the server never sees.
        let refusal = (0..64).find_map(|_| stream.write_all(&vec![b'a'; 1 << 20]).err()).expect(&start);
        assert!(!matches!(refusal.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{start}");
        assert_eq!(served.get(""), 200);
    }
    let own = format!("Host: {host}\r\n");
    let cookie = format!("{own}Cookie: {}\r\n", "a".repeat(100_000));
    assert_eq!(served.send(&format!("GET /{token}/"), &cookie, "").0, 200);
    let headers = format!("{own}Origin: http://{host}\r\n");
    assert_eq!(served.send(&format!("POST /{token}/step"), &headers, &" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(served.send(&format!("GET /{token}/"), &format!("{own}Origin: é\r\n"), "").0, 403);
}
