//! Addresses such as `tcp://host:80`: reading them, showing them, and making sockets there.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::os::fd::OwnedFd;

use howdah_ext_api::linked::*;
use rustix::event::PollFlags;
use rustix::io::{Errno, ioctl_fionbio};
use rustix::net::{self, AddressFamily, SocketAddrAny, SocketAddrUnix, SocketType, sockopt};

use super::{Socket, time_limit, wait};
use crate::context::Options;
use crate::failure::reason;
use crate::location::split_url;
use crate::stream::Stream;

const DEFAULT_BACKLOG: i64 = 32;
const LONGEST_PATH: usize = 107;

/// Each scheme, with its kind of socket and the name of its streams' type.
pub const TRANSPORTS: [(&str, SocketType, &str); 4] = [
    ("tcp", SocketType::STREAM, "tcp_socket"),
    ("udp", SocketType::DGRAM, "udp_socket"),
    ("unix", SocketType::STREAM, "unix_socket"),
    ("udg", SocketType::DGRAM, "udg_socket"),
];

/// What a new socket does at its address.
#[derive(Clone, Copy)]
pub enum Role {
    /// With the timeout in seconds.
    Client(f64),
    /// A client that does not wait for its connection.
    HastyClient,
    Bound,
    Listener,
}

/// The places that an address may mean.
pub struct Endpoint {
    kind: SocketType,
    type_name: &'static str,
    addresses: Vec<SocketAddrAny>,
}

/// Looks up `host:port` or `[host]:port`.
pub fn internet_addresses(target: &[u8]) -> io::Result<Vec<SocketAddrAny>> {
    let target = String::from_utf8_lossy(target);
    let parts = match target.strip_prefix('[') {
        Some(rest) => rest.split_once("]:").ok_or("IPv6 address"),
        None => target.rsplit_once(':').ok_or("address"),
    };
    let (host, port) = parts.map_err(|what| io::Error::other(format!("Failed to parse {what} \"{target}\"")))?;
    let found = (host, Value::from(port).to_int_silently() as u16).to_socket_addrs().map_err(|error| {
        let problem = error.to_string();
        let problem = problem.rsplit(": ").next().unwrap_or_default();
        io::Error::other(format!("php_network_getaddresses: getaddrinfo for {host} failed: {problem}"))
    })?;
    Ok(found.map(Into::into).collect())
}

/// An address as PHP shows it, unless the socket has no name.
pub fn show(address: SocketAddrAny) -> Option<Str> {
    if address.address_family() != AddressFamily::UNIX {
        return SocketAddr::try_from(address).ok().map(|address| address.to_string().as_str().into());
    }
    let address = SocketAddrUnix::try_from(address).ok()?;
    address.path_bytes().map(Str::new).or_else(|| Some(Str::concat(&[b"\0", address.abstract_name()?])))
}

fn local_address(cx: &mut Context, path: &[u8]) -> Result<io::Result<SocketAddrAny>> {
    if path.len() > LONGEST_PATH {
        let limit = cat!("socket path exceeded the maximum allowed length of ", LONGEST_PATH, " bytes");
        cx.report(Level::NOTICE, cat!(limit, " and was truncated"))?;
    }
    let address = match &path[..path.len().min(LONGEST_PATH)] {
        [0, name @ ..] => SocketAddrUnix::new_abstract_name(name),
        path => SocketAddrUnix::new(path),
    };
    Ok(address.map(Into::into).map_err(Into::into))
}

impl Endpoint {
    pub fn parse(cx: &mut Context, address: &[u8]) -> Result<io::Result<Self>> {
        let (scheme, target) = split_url(address).unwrap_or((b"tcp", address));
        let Some((scheme, kind, type_name)) = TRANSPORTS.into_iter().find(|transport| transport.0.as_bytes() == scheme)
        else {
            let (scheme, hint) =
                (String::from_utf8_lossy(scheme), "did you forget to enable it when you configured PHP?");
            return Ok(Err(io::Error::other(format!("Unable to find the socket transport \"{scheme}\" - {hint}"))));
        };
        let addresses = match scheme {
            "unix" | "udg" => local_address(cx, target)?.map(|address| vec![address]),
            _ => internet_addresses(target),
        };
        if let Some(message) =
            addresses.as_ref().err().map(reason).filter(|message| message.contains("getaddrinfo for"))
        {
            cx.warn(message.as_str())?;
        }
        Ok(addresses.map(|addresses| Self { kind, type_name, addresses }))
    }

    /// A stream at the first of the addresses that works.
    pub fn open(&self, cx: &mut Context, role: Role, context: Option<&Resource>) -> io::Result<Stream> {
        let options = Options::of(cx, context, "socket");
        cx.flush_output();
        let mut outcome = Err(Errno::ADDRNOTAVAIL.into());
        for address in &self.addresses {
            outcome = outcome.or_else(|_| self.open_at(address, role, &options));
        }
        let mut stream = Socket::stream(cx, outcome?, self.type_name);
        stream.context = context.cloned();
        Ok(stream)
    }

    fn open_at(&self, address: &SocketAddrAny, role: Role, options: &Options) -> io::Result<OwnedFd> {
        let socket = net::socket(address.address_family(), self.kind, None)?;
        configure(&socket, options);
        match role {
            Role::Bound | Role::Listener => {
                sockopt::set_socket_reuseaddr(&socket, true)?;
                net::bind(&socket, address)?;
                if matches!(role, Role::Listener) {
                    net::listen(
                        &socket,
                        options.get("backlog").map_or(DEFAULT_BACKLOG, Value::to_int_silently) as i32,
                    )?;
                }
            }
            Role::Client(_) | Role::HastyClient => {
                if let Some(own) = options.text("bindto") {
                    let own = internet_addresses(own)?
                        .into_iter()
                        .find(|own| own.address_family() == address.address_family());
                    own.map(|own| net::bind(&socket, &own)).transpose()?;
                }
                connect(&socket, address, role)?;
            }
        }
        Ok(socket)
    }
}

/// Applies a context's options. One that does not suit the kind of socket is passed over.
pub fn configure(socket: &OwnedFd, options: &Options) {
    type Setter = fn(&OwnedFd, bool) -> rustix::io::Result<()>;
    let setters: [(&str, Setter); 5] = [
        ("so_reuseport", |socket, is_on| sockopt::set_socket_reuseport(socket, is_on)),
        ("so_broadcast", |socket, is_on| sockopt::set_socket_broadcast(socket, is_on)),
        ("so_keepalive", |socket, is_on| sockopt::set_socket_keepalive(socket, is_on)),
        ("tcp_nodelay", |socket, is_on| sockopt::set_tcp_nodelay(socket, is_on)),
        ("ipv6_v6only", |socket, is_on| sockopt::set_ipv6_v6only(socket, is_on)),
    ];
    for (name, set) in setters {
        options.get(name).map(|value| set(socket, value.to_bool()));
    }
}

fn connect(socket: &OwnedFd, address: &SocketAddrAny, role: Role) -> rustix::io::Result<()> {
    ioctl_fionbio(socket, true)?;
    match (net::connect(socket, address), role) {
        (Err(Errno::INPROGRESS), Role::Client(timeout)) => {
            wait(socket, PollFlags::OUT, time_limit(timeout), false)?;
            sockopt::socket_error(socket)??;
        }
        (Err(Errno::INPROGRESS), _) => {}
        (outcome, _) => outcome?,
    }
    ioctl_fionbio(socket, false)
}
