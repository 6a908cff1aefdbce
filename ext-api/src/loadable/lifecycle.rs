//! What an extension has besides its declarations: settings and hooks.

use std::panic::catch_unwind;

use super::thunk::{guard, host};
use super::{Context, Result, Value};
use crate::abi::{Finalizer, Native, Outcome, RSlice, Registry};

/// An ini setting that an extension adds. [`Context::setting`] reads it.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// By custom, the extension's name, a dot and a word.
    pub name: &'static str,
    pub default: Option<&'static str>,
    pub access: Access,
}

/// Who may change a [`Setting`]. The numbers are PHP's `INI_*` bits.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// Only whoever starts the host.
    System = 4,
    /// Scripts too, with `ini_set`.
    All = 7,
}

/// A manifest's records, then one for each setting; and their length. With no room it only measures them.
pub const fn write_records<const ROOM: usize>(declared: &[u8], mut settings: &[Setting]) -> ([u8; ROOM], usize) {
    const fn append(room: &mut [u8], mut end: usize, mut pieces: &[&[u8]]) -> usize {
        while let [piece, rest @ ..] = pieces {
            if !room.is_empty() {
                room.split_at_mut(end).1.split_at_mut(piece.len()).0.copy_from_slice(piece);
            }
            (end, pieces) = (end + piece.len(), rest);
        }
        end
    }
    let mut room = [0; ROOM];
    let mut end = append(&mut room, 0, &[declared]);
    while let [Setting { name, default, access }, rest @ ..] = settings {
        let (sign, default) = if let Some(default) = *default { ("=", default) } else { ("", "") };
        end = append(&mut room, end, &[b"setting\t", name.as_bytes(), b"\t\t\t", &[b'0' + *access as u8], b"\n"]);
        end = append(&mut room, end, &[sign.as_bytes(), default.as_bytes(), b"\0"]);
        settings = rest;
    }
    (room, end)
}

/// Implemented by the type that [`loadable_extension!`](crate::loadable_extension) is given.
pub trait Lifecycle {
    const SETTINGS: &'static [Setting] = &[];

    /// Runs when a host loads the extension. An error refuses the load, with that message.
    fn load() -> std::result::Result<(), String> {
        Ok(())
    }

    /// Runs before each request's script; or, in the request that first uses an installed extension, just before that use.
    fn start_request(_cx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs however a request ends: after destructors, and before resources are swept.
    fn end_request(_cx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs when the process exits, if the extension has been loaded. No PHP value is usable by then.
    fn end_process() {}
}

/// The lifecycle of an extension that names none.
impl Lifecycle for () {}

impl Registry {
    #[doc(hidden)]
    pub fn add_lifecycle<T: Lifecycle>(&mut self) {
        let table = host().registry;
        for Setting { name, default, access } in T::SETTINGS {
            table.add_setting()(self, (*name).into(), default.map(Into::into).into(), *access as u8);
        }
        table.on_request_start()(self, Native(start_request::<T>));
        table.on_request_end()(self, Native(end_request::<T>));
        table.on_process_end()(self, Finalizer(end_process::<T>));
        if let Err(reason) = catch_unwind(T::load).unwrap_or_else(|_| Err("it panicked".into())) {
            table.refuse()(self, reason.as_str().into());
        }
    }
}

extern "C" fn start_request<T: Lifecycle>(cx: &mut Context, _: &Value, _: RSlice<'_, Value>) -> Outcome {
    guard(cx, |cx| T::start_request(cx).map(Value::from))
}

extern "C" fn end_request<T: Lifecycle>(cx: &mut Context, _: &Value, _: RSlice<'_, Value>) -> Outcome {
    guard(cx, |cx| T::end_request(cx).map(Value::from))
}

extern "C" fn end_process<T: Lifecycle>() {
    // The panic hook has reported a failure, and there is nobody else to tell.
    drop(catch_unwind(T::end_process));
}
