//! Telling a service manager, such as systemd, how the server stands.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

/// Sends a state to the socket that `NOTIFY_SOCKET` names, if it names one.
pub fn notify(state: &str) {
    let Some(name) = std::env::var_os("NOTIFY_SOCKET") else { return };
    let address = name
        .as_bytes()
        .strip_prefix(b"@")
        .map_or_else(|| SocketAddr::from_pathname(&name), SocketAddr::from_abstract_name);
    let send = |address| {
        let socket = UnixDatagram::unbound()?;
        socket.set_nonblocking(true)?;
        socket.send_to_addr(state.as_bytes(), &address)
    };
    if let Err(error) = address.and_then(send) {
        crate::log(format_args!("cannot notify the service manager: {error}"));
    }
}
