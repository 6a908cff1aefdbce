//! Connections that are used again: within a request as the same resource, and by the process's later requests.

use std::collections::HashMap;
use std::os::fd::OwnedFd;

use howdah_ext_api::linked::*;

use super::Socket;
use crate::handle::Handle;
use crate::open::register;
use crate::stream::Stream;

/// The request's persistent streams, by address.
#[derive(Default)]
struct InUse(Array);

/// The process's copy of each descriptor, with the name of its stream's type. A TLS session ends with its request.
#[derive(Default)]
struct Kept(HashMap<Vec<u8>, (OwnedFd, &'static str)>);

/// Makes a connection's resource, and keeps it for the next use of its address.
pub fn keep(cx: &mut Context, address: &Str, mut stream: Stream) -> Value {
    let copy = stream.device.descriptor().filter(|_| !stream.is_secured()).map(|own| own.try_clone_to_owned());
    if let Some(Ok(copy)) = copy {
        cx.process_state::<Kept>().0.insert(address.to_vec(), (copy, stream.origin.type_name()));
    }
    (stream.uri, stream.is_persistent) = (Some(address.clone()), true);
    let resource = Value::from(register(cx, stream));
    cx.request_state::<InUse>().0.set(address, resource.clone());
    resource
}

/// The connection to an address, if one is kept and its peer is still there.
pub fn find(cx: &mut Context, address: &Str) -> Option<Value> {
    let is_alive = |handle: &Handle| handle.socket().is_some_and(|socket| !socket.is_hung_up());
    if let Some(resource) = cx.request_state::<InUse>().0.get(address) {
        return Handle::of(resource).is_some_and(|handle| is_alive(&handle)).then(|| resource.clone());
    }
    let (descriptor, type_name) = cx.process_state::<Kept>().0.remove(&address[..])?;
    let handle = Some(Handle::from(Socket::stream(cx, descriptor, type_name))).filter(is_alive)?;
    Some(keep(cx, address, handle.into_stream()))
}

/// Lets a connection end with its stream.
pub fn forget(cx: &mut Context, address: &[u8]) {
    cx.process_state::<Kept>().0.remove(address);
}
