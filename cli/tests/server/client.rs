//! An HTTP client that sends exactly the bytes that it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use crate::PATIENCE;

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    /// The status line, and then each header.
    pub head: Vec<String>,
    pub body: String,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(':'));
        headers.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim_start())
    }
}

/// Either kind of socket reads and writes as a `UnixStream` does.
pub struct Client(BufReader<UnixStream>);

impl Client {
    pub fn over(socket: impl Into<OwnedFd>) -> Self {
        let socket = UnixStream::from(socket.into());
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    pub fn connect(address: &str) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_nodelay(true).unwrap();
        Self::over(socket)
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// Sends a GET, whose `headers` each end in CRLF.
    pub fn ask(&mut self, target: &str, headers: &str) -> &mut Self {
        self.send(format!("GET {target} HTTP/1.1\r\nHost: example.test\r\n{headers}\r\n"))
    }

    pub fn get(&mut self, target: &str, headers: &str) -> Response {
        self.ask(target, headers).response()
    }

    /// `request` is a method and a target.
    pub fn submit(&mut self, request: &str, content_type: &str, body: &str) -> Response {
        let headers = format!("Host: example.test\r\nContent-Type: {content_type}\r\nContent-Length: {}", body.len());
        self.send(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n{body}")).response()
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.strip_suffix("\r\n").expect("a whole line").into()
    }

    fn text(&mut self, length: usize) -> String {
        let mut bytes = vec![0; length];
        self.0.read_exact(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    /// Reads a response, but not its body.
    pub fn head(&mut self) -> Response {
        let head = Vec::from_iter(std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty()));
        Response { status: head[0][9..12].parse().unwrap(), head, body: String::new() }
    }

    pub fn chunk(&mut self) -> Option<String> {
        let length = usize::from_str_radix(&self.line(), 16).unwrap();
        let chunk = self.text(length);
        assert_eq!(self.line(), "");
        (length > 0).then_some(chunk)
    }

    pub fn response(&mut self) -> Response {
        let response = self.head();
        let body = match (response.header("Content-Length"), response.header("Transfer-Encoding")) {
            _ if matches!(response.status, 100 | 204 | 304) => String::new(),
            (Some(length), None) => self.text(length.parse().unwrap()),
            (None, Some("chunked")) => std::iter::from_fn(|| self.chunk()).collect(),
            (None, None) => self.rest(),
            framing => panic!("a body is framed as {framing:?}"),
        };
        Response { body, ..response }
    }

    /// All that comes until the server closes the connection.
    pub fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into()
    }
}
