//! Addresses such as `tcp://host:80`: reading them, showing them, and making sockets there.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::os::fd::OwnedFd;

use howdah_ext_api::linked::*;
use rustix::event::PollFlags;
use rustix::io::{Errno, ioctl_fionbio};
use rustix::net::{self, AddressFamily, SocketAddrAny, SocketAddrUnix, SocketType, sockopt};

use super::{Socket, default_timeout, time_limit, tls, wait};
use crate::context::Options;
use crate::device::Device;
use crate::failure::reason;
use crate::handle::Handle;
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

/// The schemes that are TCP with TLS, each with its `STREAM_CRYPTO_PROTO_*` bits.
pub const SECURE_TRANSPORTS: [(&str, i64); 6] =
    [("ssl", ANY_TLS), ("tls", ANY_TLS), ("tlsv1.0", 8), ("tlsv1.1", 16), ("tlsv1.2", 32), ("tlsv1.3", 64)];
const ANY_TLS: i64 = 120;
/// The bit that makes a `STREAM_CRYPTO_METHOD_*` a client's.
pub const AS_CLIENT: i64 = 1;

/// The method for the protocols of a scheme. Where that names no version, the context may.
pub fn security_method(cx: &mut Context, protocols: Option<i64>, context: Option<&Resource>) -> i64 {
    let chosen = Options::of(cx, context, "ssl").get("crypto_method").map(Value::to_int_silently);
    protocols.filter(|&protocols| protocols != ANY_TLS).or(chosen).unwrap_or(ANY_TLS) & !AS_CLIENT
}

/// Does a whole handshake, or warns and fails.
pub fn secured(cx: &mut Context, stream: Stream, method: i64, timeout: f64) -> Result<io::Result<Stream>> {
    let (handle, usual) = (Handle::from(stream), default_timeout(cx));
    let set_timeout = |seconds| handle.socket().map(|mut socket| socket.set_timeout(seconds));
    set_timeout(timeout);
    if handle.secure(cx, method)? != Some(true) {
        return cx.warn("Failed to enable crypto").map(|()| Err(io::Error::other("")));
    }
    set_timeout(usual);
    Ok(Ok(handle.into_stream()))
}

/// The host in `host:port` or `[host]:port`.
pub fn host_of(target: &[u8]) -> &[u8] {
    let host = &target[..memchr::memrchr(b':', target).unwrap_or(target.len())];
    host.strip_prefix(b"[").and_then(|host| host.strip_suffix(b"]")).or(host.strip_suffix(b".")).unwrap_or(host)
}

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
    host: Str,
    /// The `STREAM_CRYPTO_PROTO_*` bits, if it is secured from the start.
    protocols: Option<i64>,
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
    fn parse(cx: &mut Context, address: &[u8]) -> Result<io::Result<Self>> {
        let (scheme, target) = split_url(address).unwrap_or((b"tcp", address));
        let has_tls = tls::provider(cx)?.is_some();
        let secure = SECURE_TRANSPORTS.into_iter().find(|transport| has_tls && transport.0.as_bytes() == scheme);
        let (scheme, protocols) = secure.map_or((scheme, None), |(_, protocols)| (b"tcp", Some(protocols)));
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
        let type_name = if has_tls && scheme == "tcp" { "tcp_socket/ssl" } else { type_name };
        Ok(addresses.map(|addresses| Self { kind, type_name, addresses, host: host_of(target).into(), protocols }))
    }

    /// A stream at the first place that an address may mean, and that works.
    pub fn open(
        cx: &mut Context,
        address: &[u8],
        role: Role,
        context: Option<&Resource>,
    ) -> Result<io::Result<Stream>> {
        let (options, endpoint) = (Options::of(cx, context, "socket"), Self::parse(cx, address)?);
        cx.flush_output();
        let opened = endpoint.and_then(|endpoint| {
            let none = Err(Errno::ADDRNOTAVAIL.into());
            let attempt =
                |earlier: io::Result<_>, address| earlier.or_else(|_| endpoint.open_at(address, role, &options));
            Ok((endpoint.addresses.iter().fold(none, attempt)?, endpoint))
        });
        let (descriptor, endpoint) = match opened {
            Ok(opened) => opened,
            Err(error) => return Ok(Err(error)),
        };
        let method = endpoint.protocols.map(|protocols| security_method(cx, Some(protocols), context));
        let mut stream = Socket::stream(cx, descriptor, endpoint.type_name);
        stream.context = context.cloned();
        if let Device::Socket(socket) = &mut stream.device {
            (socket.host, socket.client_security) = (endpoint.host, method);
        }
        let usual_timeout = default_timeout(cx);
        match (method, role) {
            (Some(method), Role::Client(timeout)) => secured(cx, stream, method | AS_CLIENT, timeout),
            (Some(method), Role::HastyClient) => secured(cx, stream, method | AS_CLIENT, usual_timeout),
            _ => Ok(Ok(stream)),
        }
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
