//! Listening sockets, over TCP or in the file system.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{UnixListener, UnixStream};

use rustix::net::{SocketAddrAny, SocketFlags};

/// The system lowers this to `net.core.somaxconn`.
const BACKLOG: i32 = 65_535;

/// What a listener's clients speak, and what they are served.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    Site,
    FastCgi,
    Status,
}

/// One end of a connection, as CGI variables give it.
#[derive(Clone, Default)]
pub struct Endpoint {
    pub address: String,
    pub port: u16,
}

pub struct Endpoints {
    pub client: Endpoint,
    pub server: Endpoint,
}

pub struct Listener {
    pub socket: OwnedFd,
    pub service: Service,
    /// Nothing for a socket in the file system.
    address: Option<SocketAddr>,
    name: String,
}

fn endpoint(address: Option<SocketAddr>) -> Endpoint {
    let of = |address: SocketAddr| Endpoint { address: address.ip().to_canonical().to_string(), port: address.port() };
    address.map_or_else(|| Endpoint { address: "unix:".into(), port: 0 }, of)
}

fn internet(address: Option<SocketAddrAny>) -> Option<SocketAddr> {
    address?.try_into().ok()
}

/// Takes the place of a socket that an earlier server has left behind.
fn bind_path(path: &str) -> io::Result<UnixListener> {
    let is_socket = std::fs::symlink_metadata(path).is_ok_and(|metadata| metadata.file_type().is_socket());
    if is_socket && UnixStream::connect(path).is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused) {
        std::fs::remove_file(path)?;
    }
    UnixListener::bind(path)
}

impl Listener {
    pub fn bind(name: &str, service: Service) -> io::Result<Self> {
        let (socket, address): (OwnedFd, _) = match name.strip_prefix("unix:") {
            Some(path) => (bind_path(path)?.into(), None),
            None => {
                let listener = TcpListener::bind(name)?;
                // Each connection inherits it.
                rustix::net::sockopt::set_tcp_nodelay(&listener, true)?;
                let address = listener.local_addr()?;
                (listener.into(), Some(address))
            }
        };
        rustix::net::listen(&socket, BACKLOG)?;
        rustix::io::ioctl_fionbio(&socket, true)?;
        Ok(Self { socket, service, address, name: address.map_or_else(|| name.into(), |address| address.to_string()) })
    }

    pub fn accept(&self) -> rustix::io::Result<(OwnedFd, Endpoints)> {
        let (socket, client) =
            rustix::net::acceptfrom_with(&self.socket, SocketFlags::NONBLOCK | SocketFlags::CLOEXEC)?;
        let server = match self.address {
            Some(any) if any.ip().is_unspecified() => internet(rustix::net::getsockname(&socket).ok()),
            address => address,
        };
        Ok((socket, Endpoints { client: endpoint(internet(client)), server: endpoint(server) }))
    }
}

impl std::fmt::Display for Listener {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.service {
            Service::Site => write!(out, "listening on http://{}", self.name),
            Service::FastCgi => write!(out, "FastCGI on {}", self.name),
            Service::Status => write!(out, "health and metrics on http://{}", self.name),
        }
    }
}
