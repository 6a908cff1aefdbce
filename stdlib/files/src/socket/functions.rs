//! The `stream_socket_*` functions and `fsockopen`.

use std::os::fd::OwnedFd;

use howdah_ext_api::linked::*;
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, Protocol, RecvFlags, SendFlags, Shutdown, SocketFlags, SocketType};

use super::endpoint::{SECURE_TRANSPORTS, TRANSPORTS, configure, internet_addresses, show};
use super::{Endpoint, Role, Socket, default_timeout, persistent, secured, time_limit, tls, wait};
use crate::context::{Options, context_argument};
use crate::device::Device;
use crate::failure::{positive, reason, refuse};
use crate::handle::Handle;
use crate::handles::resource_or_false;
use crate::open::register;

howdah_ext_api::declarations!("socket/functions");

const PERSISTENT: i64 = 1;
const ASYNC_CONNECT: i64 = 2;
const LISTEN: i64 = 8;
/// `STREAM_OOB` and `STREAM_PEEK`, which have the system's values.
const TRANSFER_FLAGS: i64 = 3;

/// The variables that get an error's number and text.
type Report<'a> = [Option<&'a Ref>; 2];

fn assign(cx: &mut Context, variable: Option<&Ref>, value: impl Into<Value>) -> Result {
    variable.map_or(Ok(()), |variable| cx.assign(variable, value.into()))
}

/// What a script asks for when it opens a socket.
struct Order<'a> {
    address: &'a Str,
    /// The address as a warning shows it.
    shown: &'a [u8],
    role: Role,
    context: Option<Resource>,
    is_persistent: bool,
}

impl<'a> Order<'a> {
    fn new(address: &'a Str, role: Role, context: Option<Resource>) -> Self {
        Self { address, shown: address, role, context, is_persistent: false }
    }

    /// Makes a socket's resource, or warns and gives false.
    fn open(self, cx: &mut Context, report: Report<'_>) -> Result<Value> {
        assign(cx, report[0], 0)?;
        assign(cx, report[1], "")?;
        if let Some(kept) = self.is_persistent.then(|| persistent::find(cx, self.address)).flatten() {
            return Ok(kept);
        }
        match Endpoint::open(cx, self.address, self.role, self.context.as_ref())? {
            Ok(stream) if self.is_persistent => Ok(persistent::keep(cx, self.address, stream)),
            Ok(mut stream) => {
                stream.uri = Some(self.address.clone());
                Ok(register(cx, stream).into())
            }
            Err(error) => self.fail(cx, &error, report).map(|()| Value::FALSE),
        }
    }

    fn fail(&self, cx: &mut Context, error: &std::io::Error, report: Report<'_>) -> Result {
        let message = reason(error);
        let explanation = if message.is_empty() { "Unknown error" } else { &message };
        cx.warn(cat!("Unable to connect to ", self.shown, " (", explanation, ")"))?;
        let is_client = matches!(self.role, Role::Client(_) | Role::HastyClient);
        assign(cx, report[0], i64::from(error.raw_os_error().filter(|_| is_client).unwrap_or(0)))?;
        assign(cx, report[1], message.as_str())
    }
}

/// `fsockopen` and `pfsockopen`.
fn open_host(
    cx: &mut Context,
    (hostname, port): (&Str, i64),
    timeout: Option<f64>,
    is_persistent: bool,
    report: Report<'_>,
) -> Result<Value> {
    let (role, shown) = (Role::Client(timeout_argument(cx, 5, timeout)?), Str::new(&cat!(hostname, ":", port)));
    let address = if port > 0 { &shown } else { hostname };
    Order { shown: &shown, is_persistent, ..Order::new(address, role, None) }.open(cx, report)
}

/// A `$timeout` argument in seconds, which comes with its position.
fn timeout_argument(cx: &mut Context, position: usize, timeout: Option<f64>) -> Result<f64> {
    match timeout {
        Some(seconds) if !seconds.is_finite() => Err(cx.argument_error(position, "must be a finite value")),
        _ => Ok(timeout.unwrap_or_else(|| default_timeout(cx))),
    }
}

/// Makes a system call on a stream's socket.
fn on_socket<T>(handle: &Handle, call: impl FnOnce(&OwnedFd) -> rustix::io::Result<T>) -> rustix::io::Result<T> {
    if let Device::Socket(socket) = &handle.peek().device { call(&socket.descriptor) } else { Err(Errno::NOTSOCK) }
}

impl Functions for Natives {
    fn stream_socket_client(
        cx: &mut Context,
        address: &Str,
        error_code: Option<&Ref>,
        error_message: Option<&Ref>,
        timeout: Option<f64>,
        flags: i64,
        context: &Value,
    ) -> Result<Value> {
        let (timeout, context) = (timeout_argument(cx, 4, timeout)?, context_argument(cx, 6, context)?);
        let role = if flags & ASYNC_CONNECT == 0 { Role::Client(timeout) } else { Role::HastyClient };
        let order = Order { is_persistent: flags & PERSISTENT != 0, ..Order::new(address, role, context) };
        order.open(cx, [error_code, error_message])
    }

    fn stream_socket_server(
        cx: &mut Context,
        address: &Str,
        error_code: Option<&Ref>,
        error_message: Option<&Ref>,
        flags: i64,
        context: &Value,
    ) -> Result<Value> {
        let context = context_argument(cx, 5, context)?;
        let role = if flags & LISTEN == 0 { Role::Bound } else { Role::Listener };
        Order::new(address, role, context).open(cx, [error_code, error_message])
    }

    fn fsockopen(
        cx: &mut Context,
        hostname: &Str,
        port: i64,
        error_code: Option<&Ref>,
        error_message: Option<&Ref>,
        timeout: Option<f64>,
    ) -> Result<Value> {
        open_host(cx, (hostname, port), timeout, false, [error_code, error_message])
    }

    fn pfsockopen(
        cx: &mut Context,
        hostname: &Str,
        port: i64,
        error_code: Option<&Ref>,
        error_message: Option<&Ref>,
        timeout: Option<f64>,
    ) -> Result<Value> {
        open_host(cx, (hostname, port), timeout, true, [error_code, error_message])
    }

    fn stream_socket_enable_crypto(
        cx: &mut Context,
        stream: &Value,
        enable: bool,
        method: Option<i64>,
        session_stream: &Value,
    ) -> Result<Value> {
        let handle = Handle::argument(cx, 1, stream)?;
        if !enable {
            // PHP gives false here even when it has worked.
            return handle.stop_securing(cx).map(|()| Value::FALSE);
        }
        let context = handle.peek().context.clone();
        let chosen = Options::of(cx, context.as_ref(), "ssl").get("crypto_method").map(Value::to_int_silently);
        let method =
            method.or(chosen).ok_or_else(|| cx.argument_error(3, "must be specified when enabling encryption"))?;
        if !session_stream.is_null() {
            Handle::argument(cx, 4, session_stream)?;
        }
        Ok(handle.secure(cx, method)?.map_or(Value::int(0), Value::from))
    }

    fn stream_socket_accept(
        cx: &mut Context,
        socket: &Value,
        timeout: Option<f64>,
        peer_name: Option<&Ref>,
    ) -> Result<Value> {
        let (handle, limit) = (Handle::argument(cx, 1, socket)?, time_limit(timeout_argument(cx, 2, timeout)?));
        cx.flush_output();
        let (client, peer) = match on_socket(&handle, |socket| {
            wait(socket, PollFlags::IN, limit, true).and_then(|()| net::acceptfrom(socket))
        }) {
            Ok(accepted) => accepted,
            Err(error) => return cx.warn(cat!("Accept failed: ", reason(&error.into()))).map(|()| Value::FALSE),
        };
        let (context, type_name) = (handle.peek().context.clone(), handle.peek().origin.type_name());
        configure(&client, &Options::of(cx, context.as_ref(), "socket"));
        assign(cx, peer_name, peer.and_then(show).unwrap_or_default())?;
        let mut stream = Socket::stream(cx, client, type_name);
        stream.context = context;
        let security = handle.socket().and_then(|listener| listener.client_security);
        let Some(method) = security else { return Ok(register(cx, stream).into()) };
        let timeout = default_timeout(cx);
        let stream = secured(cx, stream, method, timeout)?.ok();
        if stream.is_none() {
            cx.warn("Accept failed: Cannot enable crypto")?;
        }
        Ok(resource_or_false(cx, stream))
    }

    fn stream_socket_get_name(cx: &mut Context, socket: &Value, remote: bool) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, socket)?;
        let address =
            on_socket(
                &handle,
                |socket| if remote { net::getpeername(socket) } else { net::getsockname(socket).map(Some) },
            );
        Ok(address.ok().flatten().and_then(show))
    }

    fn stream_socket_recvfrom(
        cx: &mut Context,
        socket: &Value,
        length: i64,
        flags: i64,
        address: Option<&Ref>,
    ) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, socket)?;
        assign(cx, address, Value::NULL)?;
        let length = positive(cx, 2, length)?;
        let mut buffer = Vec::with_capacity(cx.reserve(length, 1)?);
        let flags = RecvFlags::from_bits_retain((flags & TRANSFER_FLAGS) as u32);
        cx.flush_output();
        let received = on_socket(&handle, |socket| {
            Ok(net::recvfrom(socket, rustix::buffer::spare_capacity(&mut buffer), flags)?.2)
        });
        let Ok(sender) = received else { return Ok(None) };
        assign(cx, address, sender.and_then(show).unwrap_or_default())?;
        Ok(Some(Str::new(&buffer)))
    }

    fn stream_socket_sendto(
        cx: &mut Context,
        socket: &Value,
        data: &Str,
        flags: i64,
        address: &Str,
    ) -> Result<Option<i64>> {
        let handle = Handle::argument(cx, 1, socket)?;
        let flags = SendFlags::from_bits_retain((flags & 1) as u32) | SendFlags::NOSIGNAL;
        let sent = if address.is_empty() {
            on_socket(&handle, |socket| net::send(socket, data, flags))
        } else if let Some(target) = internet_addresses(address).unwrap_or_default().first() {
            on_socket(&handle, |socket| net::sendto(socket, data, flags, target))
        } else {
            return refuse(cx, cat!("Failed to parse `", address, "' into a valid network address"));
        };
        match sent {
            Ok(count) => Ok(Some(count as i64)),
            Err(Errno::NOTSOCK) => Ok(Some(-1)),
            Err(error) => cx.warn(cat!(reason(&error.into()), "\n")).map(|()| Some(-1)),
        }
    }

    fn stream_socket_shutdown(cx: &mut Context, stream: &Value, mode: i64) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        let Some(&side) = [Shutdown::Read, Shutdown::Write, Shutdown::Both].get(mode as usize) else {
            return Err(cx.argument_error(2, "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR"));
        };
        Ok(on_socket(&handle, |socket| net::shutdown(socket, side)).is_ok())
    }

    fn stream_socket_pair(cx: &mut Context, domain: i64, kind: i64, protocol: i64) -> Result<Option<Array>> {
        let protocol = std::num::NonZero::new(protocol as u32).map(Protocol::from_raw);
        match net::socketpair(
            AddressFamily::from_raw(domain as u16),
            SocketType::from_raw(kind as u32),
            SocketFlags::empty(),
            protocol,
        ) {
            Ok(pair) => {
                let streams = <[OwnedFd; 2]>::from(pair).map(|end| Socket::stream(cx, end, "generic_socket"));
                Ok(Some(streams.into_iter().map(|stream| register(cx, stream)).collect()))
            }
            Err(error) => {
                refuse(cx, cat!("Failed to create sockets: [", error.raw_os_error(), "]: ", reason(&error.into())))
            }
        }
    }

    fn stream_get_transports(cx: &mut Context) -> Result<Array> {
        let secure = tls::provider(cx)?.map_or(&[][..], |_| &SECURE_TRANSPORTS).iter().map(|transport| transport.0);
        Ok(TRANSPORTS.iter().map(|transport| transport.0).chain(secure).collect())
    }
}
