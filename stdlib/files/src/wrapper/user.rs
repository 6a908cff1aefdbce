//! Wrappers that are a script's classes.

use std::io::{self, SeekFrom};
use std::rc::Rc;

use howdah_ext_api::linked::*;

use super::{Change, Wrapper};
use crate::context::or_default;
use crate::driver::{Adjustment, Cast, Chunk, Driver, Sought};
use crate::failure::refuse;
use crate::handle::Handle;
use crate::open::{Opened, Opening, Purpose, Search};
use crate::status::{Inquiry, Links, Status};
use crate::stream::{DEFAULT_CHUNK_SIZE, Origin, Stream};

/// The name of such a wrapper's type, and of its streams'.
pub const USER_SPACE: &str = "user-space";

const USE_PATH: i64 = 1;
const REPORT_ERRORS: i64 = 8;
/// The options that PHP passes for `include`.
const FOR_INCLUDE: i64 = 0x1_0081;
const IGNORE_CACHE: i64 = 4;
const BUFFER_FULL: i64 = 2;

/// What scripts' wrappers are in the middle of.
#[derive(Default)]
struct Activity {
    /// A wrapper that opens the very URL that it is opening would never return.
    opening: Option<Str>,
    /// A wrapper that counts as local must not fetch code from afar.
    serves_include: bool,
}

pub fn is_serving_include(cx: &mut Context) -> bool {
    cx.request_state::<Activity>().serves_include
}

pub struct UserWrapper {
    pub class: Class,
    pub is_remote: bool,
}

/// One object of a wrapper's class.
struct Instance(Object);

impl Instance {
    fn callable(&self, cx: &mut Context, name: &str) -> Result<Option<Callable>> {
        match cx.method(&self.0, name) {
            None if cx.method(&self.0, "__call").is_some() => {
                Ok(cx.resolve_callable(&Array::from_iter([Value::from(&self.0), name.into()]).into())?.ok())
            }
            method => Ok(method),
        }
    }

    /// Calls a method, if the class has it.
    fn try_call(&self, cx: &mut Context, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        self.callable(cx, name)?.map(|method| cx.call(&method, arguments)).transpose()
    }

    fn complain<T: Default>(&self, cx: &mut Context, method: &str, complaint: impl AsRef<[u8]>) -> Result<T> {
        refuse(cx, cat!(self.0.display_name(), "::", method, " ", complaint.as_ref()))
    }

    /// Calls a method, or warns that the class lacks it and gives false.
    fn call(&self, cx: &mut Context, name: &str, arguments: &[Value]) -> Result<Value> {
        match self.try_call(cx, name, arguments)? {
            Some(result) => Ok(result),
            None => self.complain(cx, name, "is not implemented!").map(|()| Value::FALSE),
        }
    }

    /// Whether a method gives exactly true.
    fn succeeds(&self, cx: &mut Context, name: &str, arguments: &[Value]) -> Result<bool> {
        Ok(self.call(cx, name, arguments)?.as_bool() == Some(true))
    }

    /// Calls the method that opens a stream or a directory.
    fn start(self, cx: &mut Context, method: &str, arguments: &[Value]) -> Result<io::Result<Self>> {
        let problem = match self.try_call(cx, method, arguments)? {
            Some(result) if result.to_bool() => return Ok(Ok(self)),
            Some(_) => "call failed",
            None => "is not implemented",
        };
        Ok(Err(io::Error::other(format!("\"{}::{method}\" {problem}", String::from_utf8_lossy(self.0.display_name())))))
    }

    fn status_from(&self, cx: &mut Context, method: &str, arguments: &[Value]) -> Result<Option<Status>> {
        Ok(self.call(cx, method, arguments)?.as_array().map(Status::from_array))
    }
}

impl UserWrapper {
    fn instantiate(&self, cx: &mut Context, context: Value) -> Result<Instance> {
        let object = cx.instantiate(self.class)?;
        cx.set_property(&object, &"context".into(), context, Some(self.class))?;
        if let Some(constructor) = cx.method(&object, "__construct") {
            cx.call(&constructor, &[])?;
        }
        Ok(Instance(object))
    }

    /// Makes an instance and has it open something.
    fn start(
        &self,
        cx: &mut Context,
        opening: Opening<'_>,
        method: &str,
        arguments: &[Value],
    ) -> Result<io::Result<Instance>> {
        let activity = cx.request_state::<Activity>();
        if activity.opening.as_ref() == Some(opening.name) {
            return Ok(Err(io::Error::other("infinite recursion prevented")));
        }
        let serves_include = activity.serves_include || (opening.purpose == Purpose::Include && !self.is_remote);
        let outer = std::mem::replace(activity, Activity { opening: Some(opening.name.clone()), serves_include });
        let context = or_default(cx, opening.context).into();
        let outcome = self.instantiate(cx, context).and_then(|instance| instance.start(cx, method, arguments));
        *cx.request_state::<Activity>() = outer;
        outcome
    }
}

fn stream_of(object: Object, driver: impl Driver + 'static, origin: Origin, mode: &[u8]) -> Stream {
    let mut stream = Stream::driven(driver, origin, mode);
    stream.wrapper_data = Some(object.into());
    stream
}

impl Wrapper for UserWrapper {
    fn label(&self) -> &'static str {
        USER_SPACE
    }

    fn is_remote(&self) -> bool {
        self.is_remote
    }

    fn open(&self, cx: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        let options = match (opening.purpose, opening.search) {
            (Purpose::Include, _) => FOR_INCLUDE,
            (Purpose::Data, Search::IncludePath) => USE_PATH,
            (Purpose::Data, Search::WorkingDirectory) => 0,
        };
        let opened_path = Ref::new(Value::NULL);
        let arguments = [opening.name.into(), opening.mode.into(), options.into(), (&opened_path).into()];
        Ok(self.start(cx, opening, "stream_open", &arguments)?.map(|instance| {
            let mut stream = stream_of(instance.0.clone(), instance, Origin::Other(USER_SPACE), opening.mode);
            stream.uri = opened_path.get().into_str().filter(|_| opening.purpose == Purpose::Include);
            stream
        }))
    }

    fn open_directory(&self, cx: &mut Context, url: &Str, context: Option<&Resource>) -> Result<Opened> {
        let opening = Opening { context, ..Opening::new(url, b"r") };
        Ok(self.start(cx, opening, "dir_opendir", &[url.into(), 0_i64.into()])?.map(|instance| {
            stream_of(instance.0.clone(), Listing(instance), Origin::Directory("user-space-dir"), b"r")
        }))
    }

    fn status(&self, cx: &mut Context, url: &Str, inquiry: Inquiry) -> Result<Option<Status>> {
        let flags = i64::from(inquiry.links == Links::Inspect) | i64::from(inquiry.is_quiet) << 1 | IGNORE_CACHE;
        self.instantiate(cx, Value::NULL)?.status_from(cx, "url_stat", &[url.into(), flags.into()])
    }

    fn change(&self, cx: &mut Context, url: &Str, change: Change<'_>, context: Option<&Resource>) -> Result<bool> {
        let metadata = |option: i64, value: Value| ("stream_metadata", vec![url.into(), option.into(), value]);
        let (method, arguments) = match change {
            Change::Unlink => ("unlink", vec![url.into()]),
            Change::Rename(target) => ("rename", vec![url.into(), target.into()]),
            Change::MakeDirectory { permissions, is_recursive } => {
                ("mkdir", vec![url.into(), permissions.into(), (REPORT_ERRORS | i64::from(is_recursive)).into()])
            }
            Change::RemoveDirectory => ("rmdir", vec![url.into(), REPORT_ERRORS.into()]),
            Change::Touch(times) => metadata(1, times.into_iter().flat_map(<[i64; 2]>::from).collect::<Array>().into()),
            Change::Owner(owner) => metadata(if owner.as_str().is_some() { 2 } else { 3 }, owner.clone()),
            Change::Group(group) => metadata(if group.as_str().is_some() { 4 } else { 5 }, group.clone()),
            Change::Permissions(permissions) => metadata(6, permissions.into()),
        };
        let context = if method == "stream_metadata" { Value::NULL } else { or_default(cx, context).into() };
        self.instantiate(cx, context)?.succeeds(cx, method, &arguments)
    }
}

impl Driver for Instance {
    fn read(&self, cx: &mut Context, size: usize) -> Result<Option<Chunk>> {
        let result = self.call(cx, "stream_read", &[(size as i64).into()])?;
        if result.as_bool() == Some(false) {
            return Ok(None);
        }
        let mut bytes = result.to_str(cx)?;
        if bytes.len() > size {
            let excess =
                cat!("- read ", bytes.len() - size, " bytes more data than requested (", bytes.len(), " read, ");
            self.complain::<()>(cx, "stream_read", cat!(excess, size, " max) - excess data will be lost"))?;
            bytes = bytes.slice(..size);
        }
        Ok(Some(Chunk { bytes, is_last: self.has_ended(cx)? }))
    }

    fn write(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        let result = self.call(cx, "stream_write", &[bytes.into()])?;
        let count = usize::try_from(result.to_int_silently()).ok().filter(|_| result.as_bool() != Some(false));
        if let Some(count) = count.filter(|&count| count > bytes.len()) {
            let excess = cat!("wrote ", count - bytes.len(), " bytes more data than requested (", count, " written, ");
            self.complain::<()>(cx, "stream_write", cat!(excess, bytes.len(), " max)"))?;
        }
        Ok(count.map(|count| count.min(bytes.len())))
    }

    fn flush(&self, cx: &mut Context) -> Result<bool> {
        Ok(self.try_call(cx, "stream_flush", &[])?.is_some_and(|result| result.to_bool()))
    }

    fn seek(&self, cx: &mut Context, target: SeekFrom) -> Result<Sought> {
        let arguments = match target {
            SeekFrom::Start(offset) => [offset as i64, 0],
            SeekFrom::Current(offset) => [offset, 1],
            SeekFrom::End(offset) => [offset, 2],
        };
        Ok(match self.try_call(cx, "stream_seek", &arguments.map(Value::from))? {
            None => Sought::Unsupported,
            Some(result) if !result.to_bool() => Sought::Failed,
            Some(_) => {
                let position = self.call(cx, "stream_tell", &[])?.as_int().and_then(|offset| offset.try_into().ok());
                position.map_or(Sought::Failed, Sought::At)
            }
        })
    }

    fn has_ended(&self, cx: &mut Context) -> Result<bool> {
        match self.try_call(cx, "stream_eof", &[])? {
            Some(result) => Ok(result.to_bool()),
            None => self.complain(cx, "stream_eof", "is not implemented! Assuming EOF").map(|()| true),
        }
    }

    fn status(&self, cx: &mut Context) -> Result<Option<Status>> {
        self.status_from(cx, "stream_stat", &[])
    }

    fn lock(&self, cx: &mut Context, operation: i64) -> Result<bool> {
        if operation == 0 && self.callable(cx, "stream_lock")?.is_none() {
            return Ok(true);
        }
        self.succeeds(cx, "stream_lock", &[operation.into()])
    }

    fn can_truncate(&self, cx: &mut Context) -> Result<bool> {
        Ok(self.callable(cx, "stream_truncate")?.is_some())
    }

    fn truncate(&self, cx: &mut Context, size: usize) -> Result<bool> {
        let result = self.call(cx, "stream_truncate", &[(size as i64).into()])?;
        result.as_bool().map_or_else(
            || self.complain(cx, "stream_truncate", cat!("value must be of type bool, ", result.describe(), " given")),
            Ok,
        )
    }

    fn adjust(&self, cx: &mut Context, adjustment: Adjustment) -> Result<bool> {
        let buffer = |option, size| match size {
            0 => (option, 0, Some(DEFAULT_CHUNK_SIZE as i64)),
            _ => (option, BUFFER_FULL, Some(size)),
        };
        let (option, first, second): (i64, i64, _) = match adjustment {
            Adjustment::Blocking(blocks) => (1, blocks.into(), None),
            Adjustment::ReadBuffer(size) => buffer(2, size),
            Adjustment::WriteBuffer(size) => buffer(3, size),
            Adjustment::Timeout { seconds, microseconds } => (4, seconds, Some(microseconds)),
        };
        Ok(self.call(cx, "stream_set_option", &[option.into(), first.into(), second.into()])?.to_bool())
    }

    fn underlying(&self, cx: &mut Context, cast: Cast) -> Result<Option<Handle>> {
        let result = self.call(cx, "stream_cast", &[(cast as i64).into()])?;
        let is_self = |driver: Rc<dyn Driver>| std::ptr::addr_eq(Rc::as_ptr(&driver), self);
        match Handle::of(&result) {
            _ if !result.to_bool() => Ok(None),
            None => self.complain(cx, "stream_cast", "must return a stream resource"),
            Some(handle) if handle.driver().is_some_and(is_self) => {
                self.complain(cx, "stream_cast", "must not return itself")
            }
            handle => Ok(handle),
        }
    }

    fn close(&self, cx: &mut Context) -> Result {
        self.try_call(cx, "stream_close", &[]).map(drop)
    }
}

/// An instance that has opened a directory.
struct Listing(Instance);

impl Driver for Listing {
    fn next_name(&self, cx: &mut Context) -> Result<Option<Str>> {
        let name = self.0.call(cx, "dir_readdir", &[])?;
        name.as_bool().is_none().then(|| name.to_str(cx)).transpose()
    }

    fn seek(&self, cx: &mut Context, _: SeekFrom) -> Result<Sought> {
        self.0.try_call(cx, "dir_rewinddir", &[]).map(|_| Sought::At(0))
    }

    fn close(&self, cx: &mut Context) -> Result {
        self.0.try_call(cx, "dir_closedir", &[]).map(drop)
    }
}
