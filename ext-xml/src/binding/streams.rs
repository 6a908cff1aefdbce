//! libxml2's input and output. Every file and URL is read through PHP's streams, and so obeys their restrictions.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::OnceLock;

use howdah_ext_api::loadable::{Value, cat};

use super::errors::Diagnostic;
use super::session;
use super::sys::{self, Chars, EntityLoader, Opaque, Ptr, XmlParser};
use super::text::{self, CText};
use crate::libxml::{self, Entity};

static DEFAULT_LOADER: OnceLock<EntityLoader> = OnceLock::new();

pub(super) fn install_entity_loader() {
    DEFAULT_LOADER.get_or_init(|| sys::xmlGetExternalEntityLoader());
    // SAFETY: the hook has the signature that libxml2 expects, and this library is never unloaded.
    unsafe { sys::xmlSetExternalEntityLoader(load_entity) }
}

/// Gives a stream to libxml2, for [`read`] and [`close`].
pub(super) fn lend(stream: Value) -> Opaque {
    Box::into_raw(Box::new(stream)).cast()
}

pub(super) unsafe extern "C" fn read(stream: Opaque, buffer: *mut u8, capacity: c_int) -> c_int {
    // SAFETY: `lend` made the pointer.
    let stream = unsafe { &*stream.cast::<Value>() };
    let chunk = session::call_back(|cx| cx.call_function("fread", &[stream.clone(), i64::from(capacity).into()]));
    let Some(chunk) = chunk.and_then(Value::into_str).filter(|chunk| chunk.len() <= capacity as usize) else {
        return -1;
    };
    // SAFETY: the buffer has room for `capacity` bytes.
    unsafe { buffer.copy_from_nonoverlapping(chunk.as_ptr(), chunk.len()) };
    chunk.len() as c_int
}

pub(super) unsafe extern "C" fn close(stream: Opaque) -> c_int {
    // SAFETY: `lend` made the pointer, and libxml2 closes it once.
    drop(unsafe { Box::from_raw(stream.cast::<Value>()) });
    0
}

fn input_buffer(stream: Value, encoding: c_int) -> Opaque {
    // SAFETY: the callbacks expect a lent stream.
    unsafe { sys::xmlParserInputBufferCreateIO(read, close, lend(stream), encoding) }
}

pub(super) unsafe extern "C" fn open_input(uri: Chars, encoding: c_int) -> Opaque {
    // SAFETY: the URI is null or a C string.
    let Some(uri) = (unsafe { text::borrow(uri) }) else { return null_mut() };
    let stream = session::call_back(|cx| libxml::open_input(cx, uri)).flatten();
    stream.map_or(null_mut(), |stream| input_buffer(stream, encoding))
}

unsafe extern "C" fn load_entity(url: Chars, id: Chars, parser: Option<Ptr<XmlParser>>) -> Opaque {
    let Some(parser) = parser else { return null_mut() };
    let strings = [id, url, parser.directory.get(), parser.int_subset_name.get(), parser.ext_subset_uri.get()];
    // SAFETY: each is null or a C string. The default loader gets what this one got, and other strings are copied.
    unsafe {
        let [public_id, system_id, directory, name, uri] = strings.map(|chars| text::copy(chars));
        let label = public_id.clone();
        let context = [directory, name, uri, text::copy(parser.ext_subset_system.get())];
        match session::call_back(|cx| libxml::resolve_entity(cx, public_id, system_id, context)) {
            Some(Entity::Default) => DEFAULT_LOADER.get().map_or(null_mut(), |load| load(url, id, Some(parser))),
            Some(Entity::Path(path)) => sys::xmlNewInputFromFile(parser, CText::new(&path).get()),
            Some(Entity::Stream(stream)) => sys::xmlNewIOInputStream(parser, input_buffer(stream, 0), 0),
            Some(Entity::Refused) => {
                session::add_diagnostic(Diagnostic::new(match label {
                    Some(label) => cat!("Failed to load external entity \"", label, "\"\n"),
                    None => cat!("Failed to load external entity because the resolver function returned null\n"),
                }));
                null_mut()
            }
            None => null_mut(),
        }
    }
}

/// Appends output to a `Vec<u8>`.
pub(super) unsafe extern "C" fn collect(sink: Opaque, bytes: *const u8, length: c_int) -> c_int {
    if length > 0 {
        // SAFETY: whoever made the output gave it a vector that outlives it, and libxml2 has this many bytes.
        unsafe { (*sink.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes, length as usize)) };
    }
    length
}

/// Decodes a URI's `%XX`.
pub fn unescape_uri(uri: &[u8]) -> Vec<u8> {
    // SAFETY: the string outlives the call, and the result is the caller's.
    unsafe { text::take(sys::xmlURIUnescapeString(CText::new(uri).get(), 0, null_mut())) }.unwrap_or_default().to_vec()
}
