//! Wrappers: what serves each scheme of URL.

mod data;
mod glob;
pub(crate) mod gzip;
pub(crate) mod http;
pub(crate) mod phar;
mod php;
pub(crate) mod registry;
mod user;

use std::io;

use howdah_ext_api::linked::*;

pub(crate) use self::data::BASE64;
pub(crate) use self::glob::reachable_matches;
pub(crate) use self::php::Php;
pub(crate) use self::registry::{Registry, Served};
pub(crate) use self::user::{USER_SPACE, is_serving_include};
use crate::failure::refuse;
use crate::open::{Opened, Opening};
use crate::status::{Inquiry, Status};

/// A change to what a URL names.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    Unlink,
    Rename(&'a Str),
    MakeDirectory {
        permissions: i64,
        is_recursive: bool,
    },
    RemoveDirectory,
    /// With the times of modification and access, unless both are now.
    Touch(Option<(i64, i64)>),
    Owner(&'a Value),
    Group(&'a Value),
    Permissions(i64),
}

/// Serves the URLs of one scheme. By default it refuses everything, in PHP's words.
pub trait Wrapper {
    /// What `stream_get_meta_data` calls it.
    fn label(&self) -> &'static str;

    /// Whether `allow_url_fopen` and `allow_url_include` govern it.
    fn is_remote(&self) -> bool {
        false
    }

    fn open(&self, _cx: &mut Context, _opening: Opening<'_>) -> Result<Opened> {
        Ok(Err(io::Error::other("wrapper does not support stream open")))
    }

    fn open_directory(&self, _cx: &mut Context, _url: &Str, _context: Option<&Resource>) -> Result<Opened> {
        Ok(Err(io::Error::other("not implemented")))
    }

    fn status(&self, _cx: &mut Context, _url: &Str, _inquiry: Inquiry) -> Result<Option<Status>> {
        Ok(None)
    }

    fn change(&self, cx: &mut Context, url: &Str, change: Change<'_>, _context: Option<&Resource>) -> Result<bool> {
        match change {
            Change::Unlink => refuse(cx, cat!(self.label(), " does not allow unlinking")),
            Change::Rename(_) => refuse(cx, cat!(self.label(), " wrapper does not support renaming")),
            Change::MakeDirectory { .. } | Change::RemoveDirectory => Ok(false),
            Change::Touch(None) => Ok(Opening::new(url, b"c").open(cx)?.is_some()),
            _ => {
                let message = cat!("Cannot call ", cx.function_name(), "() for a non-standard stream");
                refuse(cx, message)
            }
        }
    }
}

/// The failure of a wrapper that has nothing more to say.
fn operation_failed() -> Opened {
    Err(io::Error::other("operation failed"))
}
