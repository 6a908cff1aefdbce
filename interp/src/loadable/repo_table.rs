//! The host's functions on the repo.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::abi::{self, Bytes, RepoTable, WithMetadata};
use howdah_ext_api::linked::{StoredPath, Str};

use super::edge::{context, export};
use crate::Vm;

pub(super) static TABLE: WithMetadata<RepoTable> = WithMetadata::new(RepoTable { is_authoritative, resolve });

extern "C" fn is_authoritative(cx: &mut abi::Context) -> bool {
    Vm::of(context(cx)).loader.is_authoritative()
}

extern "C" fn resolve(cx: &mut abi::Context, path: Bytes<'_>) -> abi::Value {
    let stored = context(cx).stored_path(OsStr::from_bytes(&path).as_ref()).map(|stored| match stored {
        StoredPath::File(path) => path,
        StoredPath::Folder(path) => path.join(""),
    });
    export(stored.map(|path| Str::new(path.as_os_str().as_bytes())))
}
