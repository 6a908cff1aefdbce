//! As much of a Redis client as sessions need: commands whose answer is one value.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use howdah_ext_api::linked::cat;
use rustix::net::sockopt::{Timeout, set_socket_timeout};

use super::server::{Address, Server};

/// Longer than any line that starts an answer.
const MAX_LINE: u64 = 4096;

pub(super) struct Connection(BufReader<std::fs::File>);

fn connect(server: &Server) -> io::Result<OwnedFd> {
    let (host, port) = match &server.address {
        Address::Socket(path) => return UnixStream::connect(path).map(Into::into),
        Address::Host(host, port) => (host.as_str(), *port),
    };
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in (host, port).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, server.connect_timeout));
    }
    outcome.and_then(|stream| stream.set_nodelay(true).map(|()| stream.into()))
}

impl Connection {
    pub(super) fn open(server: &Server) -> io::Result<Self> {
        let socket = connect(server)?;
        set_socket_timeout(&socket, Timeout::Recv, server.read_timeout)?;
        set_socket_timeout(&socket, Timeout::Send, server.read_timeout)?;
        let mut connection = Self(BufReader::new(socket.into()));
        if !server.credentials.is_empty() {
            let credentials = server.credentials.iter().map(Vec::as_slice);
            connection.command(&[&b"AUTH"[..]].into_iter().chain(credentials).collect::<Vec<_>>())?;
        }
        if server.database != 0 {
            connection.command(&[b"SELECT", &cat!(server.database)])?;
        }
        Ok(connection)
    }

    /// The answer as text, unless it is null.
    pub(super) fn command(&mut self, words: &[&[u8]]) -> io::Result<Option<Vec<u8>>> {
        let mut request = cat!("*", words.len(), "\r\n");
        words.iter().for_each(|word| request.extend(cat!("$", word.len(), "\r\n", *word, "\r\n")));
        self.0.get_mut().write_all(&request)?;
        read_answer(&mut self.0)
    }
}

fn read_answer(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut text) = (String::new(), Vec::new());
    input.take(MAX_LINE).read_line(&mut line)?;
    match line.strip_suffix("\r\n").and_then(|line| line.split_at_checked(1)) {
        Some(("+" | ":", value)) => Ok(Some(value.into())),
        Some(("-", problem)) => Err(io::Error::other(problem)),
        Some(("$", "-1")) => Ok(None),
        Some(("$", length)) if let Ok(length) = length.parse() => {
            input.take(length).read_to_end(&mut text)?;
            input.read_exact(&mut [0; 2]).map(|()| Some(text))
        }
        _ => Err(io::Error::other(if line.is_empty() { "Connection closed" } else { "Unexpected answer" })),
    }
}

#[cfg(test)]
mod tests {
    fn check(answer: &str, expected: Result<Option<&str>, &str>) {
        let actual = super::read_answer(&mut answer.as_bytes()).map_err(|error| error.to_string());
        assert_eq!(actual, expected.map(|text| text.map(Vec::from)).map_err(String::from), "{answer:?}");
    }

    #[test]
    fn answers_are_read_and_bad_ones_refused() {
        check("+OK\r\n", Ok(Some("OK")));
        check(":1\r\n", Ok(Some("1")));
        check("$-1\r\n", Ok(None));
        check("$4\r\na\r\nb\r\n", Ok(Some("a\r\nb")));
        check("-NOAUTH no\r\n", Err("NOAUTH no"));
        check("$99999999999\r\nshort", Err("failed to fill whole buffer"));
        check("HTTP/1.1 400 Bad Request\r\n", Err("Unexpected answer"));
        check("", Err("Connection closed"));
    }
}
