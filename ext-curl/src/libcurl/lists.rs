//! The lists that an easy handle borrows: of strings, and of a form's parts.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null_mut;

use super::{Code, bytes, sys};

unsafe extern "C" {
    fn curl_mime_init(easy: *mut sys::CURL) -> *mut c_void;
    fn curl_mime_free(mime: *mut c_void);
    fn curl_mime_addpart(mime: *mut c_void) -> *mut c_void;
    fn curl_mime_name(part: *mut c_void, name: *const c_char) -> Code;
    fn curl_mime_filename(part: *mut c_void, name: *const c_char) -> Code;
    fn curl_mime_type(part: *mut c_void, name: *const c_char) -> Code;
    fn curl_mime_data(part: *mut c_void, data: *const u8, length: usize) -> Code;
    fn curl_mime_filedata(part: *mut c_void, path: *const c_char) -> Code;
}

/// A list of strings that is ours to free.
pub(super) struct List(pub *mut sys::curl_slist);

impl List {
    pub fn new(items: &[CString]) -> Option<Self> {
        let mut list = Self(null_mut());
        // Appending walks the whole list, so it is built from its end, out of lists of one.
        for item in items.iter().rev() {
            // SAFETY: the string is copied, into a node that nothing else points to.
            let node = unsafe { sys::curl_slist_append(null_mut(), item.as_ptr()).as_mut() }?;
            node.next = list.0;
            list.0 = node;
        }
        Some(list)
    }

    /// # Safety
    /// `node` is null, or the head of a live list.
    pub unsafe fn read(mut node: *const sys::curl_slist) -> Vec<Vec<u8>> {
        let mut items = Vec::new();
        // SAFETY: each node of a live list holds a C string, and null or the next node.
        unsafe {
            while let Some(current) = node.as_ref() {
                items.extend(bytes(current.data).map(<[u8]>::to_vec));
                node = current.next;
            }
        }
        items
    }
}

impl Drop for List {
    fn drop(&mut self) {
        // SAFETY: the list is ours.
        unsafe { sys::curl_slist_free_all(self.0) }
    }
}

/// One field of a multipart form.
pub struct Part<Bytes> {
    pub name: CString,
    pub content: Content<Bytes>,
    pub file_name: Option<CString>,
    pub media_type: Option<CString>,
}

/// What a [`Part`] holds.
pub enum Content<Bytes> {
    Bytes(Bytes),
    /// The path of a file, which is read while it is sent.
    File(CString),
}

/// A multipart form.
pub(super) struct Form(pub *mut c_void);

impl Form {
    /// # Safety
    /// `easy` is a live handle.
    pub unsafe fn new(easy: *mut sys::CURL, parts: &[Part<impl AsRef<[u8]>>]) -> Result<Self, Code> {
        // SAFETY: the caller's promise.
        let form = Self(unsafe { curl_mime_init(easy) });
        parts.iter().try_for_each(|part| form.add(part)).map(|()| form)
    }

    fn add(&self, part: &Part<impl AsRef<[u8]>>) -> Result<(), Code> {
        let optional = |text: &Option<CString>| text.as_deref().map_or(std::ptr::null(), CStr::as_ptr);
        // SAFETY: these copy what they are given, and refuse a null form or part.
        let codes = unsafe {
            let raw = curl_mime_addpart(self.0);
            [
                curl_mime_name(raw, part.name.as_ptr()),
                match &part.content {
                    Content::Bytes(data) => curl_mime_data(raw, data.as_ref().as_ptr(), data.as_ref().len()),
                    Content::File(path) => curl_mime_filedata(raw, path.as_ptr()),
                },
                curl_mime_filename(raw, optional(&part.file_name)),
                curl_mime_type(raw, optional(&part.media_type)),
            ]
        };
        // A file that cannot be read yet is the transfer's to report.
        codes.into_iter().find(|code| ![sys::CURLE_OK, sys::CURLE_READ_ERROR].contains(code)).map_or(Ok(()), Err)
    }
}

impl Drop for Form {
    fn drop(&mut self) {
        // SAFETY: the form is ours.
        unsafe { curl_mime_free(self.0) }
    }
}
