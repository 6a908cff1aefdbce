//! A safe binding of libzip. It knows nothing of PHP.
//!
//! libzip checks each index and flag itself. A call that fails gives false or `None`, and leaves [`Archive::error`].

mod loading;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{self, Read};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{NonNull, null};

/// An entry's place in its archive.
pub type Index = u64;
/// `ZIP_FL_*` bits.
pub type Flags = u32;

type Zip = NonNull<c_void>;
type Source = NonNull<c_void>;
type File = NonNull<c_void>;

#[repr(C)]
struct RawError {
    zip: c_int,
    system: c_int,
    text: *mut c_char,
}

/// `zip_stat_t`
#[repr(C)]
#[derive(Default)]
pub struct Stat<'a> {
    valid: u64,
    name: Option<NonNull<c_char>>,
    pub index: Index,
    pub size: u64,
    pub compressed_size: u64,
    pub modified: libc::time_t,
    pub crc: u32,
    pub compression: u16,
    pub encryption: u16,
    flags: u32,
    archive: PhantomData<&'a Archive>,
}

impl<'a> Stat<'a> {
    pub fn name(&self) -> &'a [u8] {
        // SAFETY: the name lasts until the archive is changed, which its borrow rules out.
        self.name.map_or(&[], |name| unsafe { CStr::from_ptr(name.as_ptr()) }.to_bytes())
    }
}

loading::imports! {
    fn zip_libzip_version() -> *const c_char;
    fn zip_compression_method_supported(method: i32, compress: c_int) -> c_int;
    fn zip_encryption_method_supported(method: u16, encrypt: c_int) -> c_int;
    fn zip_open(path: *const c_char, flags: c_int, error: &mut c_int) -> Option<Zip>;
    fn zip_close(zip: Zip) -> c_int;
    fn zip_discard(zip: Zip);
    fn zip_get_error(zip: Zip) -> *const RawError;
    fn zip_error_clear(zip: Zip);
    fn zip_error_strerror(error: &mut RawError) -> *const c_char;
    fn zip_error_fini(error: &mut RawError);
    fn zip_get_num_entries(zip: Zip, flags: Flags) -> i64;
    fn zip_name_locate(zip: Zip, name: *const c_char, flags: Flags) -> i64;
    fn zip_get_name(zip: Zip, index: Index, flags: Flags) -> *const c_char;
    fn zip_stat_index(zip: Zip, index: Index, flags: Flags, stat: &mut Stat<'_>) -> c_int;
    fn zip_set_default_password(zip: Zip, password: *const c_char) -> c_int;
    fn zip_get_archive_comment(zip: Zip, length: &mut c_int, flags: Flags) -> *const u8;
    fn zip_set_archive_comment(zip: Zip, comment: *const u8, length: u16) -> c_int;
    fn zip_get_archive_flag(zip: Zip, flag: Flags, flags: Flags) -> c_int;
    fn zip_set_archive_flag(zip: Zip, flag: Flags, value: c_int) -> c_int;
    fn zip_file_get_comment(zip: Zip, index: Index, length: &mut u32, flags: Flags) -> *const u8;
    fn zip_file_set_comment(zip: Zip, index: Index, comment: *const u8, length: u16, flags: Flags) -> c_int;
    fn zip_file_get_external_attributes(zip: Zip, at: Index, flags: Flags, system: &mut u8, bits: &mut u32) -> c_int;
    fn zip_file_set_external_attributes(zip: Zip, at: Index, flags: Flags, system: u8, bits: u32) -> c_int;
    fn zip_file_set_mtime(zip: Zip, index: Index, time: libc::time_t, flags: Flags) -> c_int;
    fn zip_file_set_encryption(zip: Zip, index: Index, method: u16, password: *const c_char) -> c_int;
    fn zip_set_file_compression(zip: Zip, index: Index, method: i32, level: u32) -> c_int;
    fn zip_file_rename(zip: Zip, index: Index, name: *const c_char, flags: Flags) -> c_int;
    fn zip_delete(zip: Zip, index: Index) -> c_int;
    fn zip_unchange(zip: Zip, index: Index) -> c_int;
    fn zip_unchange_all(zip: Zip) -> c_int;
    fn zip_unchange_archive(zip: Zip) -> c_int;
    fn zip_dir_add(zip: Zip, name: *const c_char, flags: Flags) -> i64;
    fn zip_file_add(zip: Zip, name: *const c_char, source: Source, flags: Flags) -> i64;
    fn zip_file_replace(zip: Zip, index: Index, source: Source, flags: Flags) -> c_int;
    fn zip_source_buffer(zip: Zip, data: *const u8, length: u64, free: c_int) -> Option<Source>;
    fn zip_source_file(zip: Zip, path: *const c_char, start: u64, length: i64) -> Option<Source>;
    fn zip_source_filep(zip: Zip, file: *mut libc::FILE, start: u64, length: i64) -> Option<Source>;
    fn zip_source_free(source: Source);
    fn zip_fopen_index(zip: Zip, index: Index, flags: Flags) -> Option<File>;
    fn zip_fread(file: File, buffer: *mut u8, length: u64) -> i64;
    fn zip_fclose(file: File) -> c_int;
    fn zip_register_progress_callback_with_state(
        zip: Zip,
        step: f64,
        callback: extern "C" fn(Zip, f64, &mut &mut dyn Observer),
        free: *const c_void,
        state: *mut c_void,
    ) -> c_int;
    fn zip_register_cancel_callback_with_state(
        zip: Zip,
        callback: extern "C" fn(Zip, &mut &mut dyn Observer) -> c_int,
        free: *const c_void,
        state: *mut c_void,
    ) -> c_int;
}

pub fn version() -> &'static [u8] {
    // SAFETY: it is a static C string.
    unsafe { CStr::from_ptr(zip_libzip_version()) }.to_bytes()
}

pub fn supports_compression(method: i32, for_writing: bool) -> bool {
    // SAFETY: it takes any two numbers.
    unsafe { zip_compression_method_supported(method, for_writing.into()) != 0 }
}

pub fn supports_encryption(method: u16, for_writing: bool) -> bool {
    // SAFETY: it takes any two numbers.
    unsafe { zip_encryption_method_supported(method, for_writing.into()) != 0 }
}

/// A `ZIP_ER_*` number, and the system's or zlib's number behind it.
#[derive(Clone, Copy, Default)]
pub struct Error {
    pub zip: c_int,
    pub system: c_int,
}

impl Error {
    pub fn describe(self) -> Vec<u8> {
        let mut error = RawError { zip: self.zip, system: self.system, text: std::ptr::null_mut() };
        // SAFETY: the text is a C string, and is copied before it is freed.
        unsafe {
            let text = CStr::from_ptr(zip_error_strerror(&mut error)).to_bytes().to_vec();
            zip_error_fini(&mut error);
            text
        }
    }
}

/// Watches an archive being written.
pub trait Observer {
    fn progress(&mut self, fraction: f64);
    fn wants_to_cancel(&mut self) -> bool;
}

/// What an entry is to hold.
pub enum Content<'a> {
    Bytes(Vec<u8>),
    /// A part of a file, which is read when the archive is closed. A length of zero is all the rest.
    File {
        path: &'a CStr,
        start: u64,
        length: i64,
        is_opened_now: bool,
    },
}

/// Which entry gets some [`Content`].
#[derive(Clone, Copy)]
pub enum Place<'a> {
    New(&'a CStr),
    Existing(Index),
}

/// An open archive. Dropping it discards its changes.
pub struct Archive {
    raw: Zip,
    /// What the pending entries point to.
    buffers: Vec<Vec<u8>>,
    /// A successful `zip_close` frees the archive.
    is_freed: bool,
}

/// Defines methods that pass plain data to libzip, and tell whether it succeeded.
macro_rules! changes {
    ($($name:ident($($parameter:ident: $type:ty),*) => $function:ident($($argument:expr),*);)*) => {$(
        pub fn $name(&mut self, $($parameter: $type),*) -> bool {
            // SAFETY: the archive is live, and libzip copies each string, whose length is right or marked.
            unsafe { $function(self.raw, $($argument),*) == 0 }
        }
    )*};
}

impl Archive {
    /// Fails with a `ZIP_ER_*` number.
    pub fn open(path: &CStr, flags: c_int) -> Result<Self, c_int> {
        let mut error = 0;
        // SAFETY: the path is a C string.
        let raw = unsafe { zip_open(path.as_ptr(), flags, &mut error) }.ok_or(error)?;
        Ok(Self { raw, buffers: Vec::new(), is_freed: false })
    }

    /// Writes the changes. An observer hears of each `step` of progress.
    pub fn close(mut self, mut observer: Option<(f64, &mut dyn Observer)>) -> Result<(), Error> {
        extern "C" fn progress(_: Zip, fraction: f64, observer: &mut &mut dyn Observer) {
            _ = catch_unwind(AssertUnwindSafe(|| observer.progress(fraction)));
        }
        extern "C" fn cancel(_: Zip, observer: &mut &mut dyn Observer) -> c_int {
            catch_unwind(AssertUnwindSafe(|| observer.wants_to_cancel())).unwrap_or(true).into()
        }
        // SAFETY: the archive is live, and the callbacks run only during `zip_close`, one at a time.
        unsafe {
            if let Some((step, observer)) = &mut observer {
                let state = std::ptr::from_mut(observer).cast();
                zip_register_progress_callback_with_state(self.raw, *step, progress, null(), state);
                zip_register_cancel_callback_with_state(self.raw, cancel, null(), state);
            }
            self.is_freed = zip_close(self.raw) == 0;
        }
        if self.is_freed { Ok(()) } else { Err(self.error()) }
    }

    pub fn error(&self) -> Error {
        // SAFETY: the record is a part of the live archive.
        let error = unsafe { &*zip_get_error(self.raw) };
        Error { zip: error.zip, system: error.system }
    }

    pub fn clear_error(&mut self) {
        // SAFETY: the archive is live.
        unsafe { zip_error_clear(self.raw) }
    }

    /// Deleted entries count.
    pub fn count(&self) -> i64 {
        // SAFETY: the archive is live.
        unsafe { zip_get_num_entries(self.raw, 0) }
    }

    pub fn flag(&self, flag: Flags, flags: Flags) -> c_int {
        // SAFETY: the archive is live.
        unsafe { zip_get_archive_flag(self.raw, flag, flags) }
    }

    pub fn locate(&self, name: &CStr, flags: Flags) -> Option<Index> {
        // SAFETY: the archive is live, and the name is a C string.
        unsafe { zip_name_locate(self.raw, name.as_ptr(), flags) }.try_into().ok()
    }

    pub fn name(&self, index: Index, flags: Flags) -> Option<&[u8]> {
        // SAFETY: the name is null or a C string, which lasts until the archive is changed.
        unsafe { zip_get_name(self.raw, index, flags).as_ref().map(|name| CStr::from_ptr(name).to_bytes()) }
    }

    pub fn stat(&self, index: Index, flags: Flags) -> Option<Stat<'_>> {
        let mut stat = Stat::default();
        // SAFETY: the archive is live, and the record has libzip's layout.
        (unsafe { zip_stat_index(self.raw, index, flags, &mut stat) } == 0).then_some(stat)
    }

    pub fn comment(&self, flags: Flags) -> Option<&[u8]> {
        let mut length = 0;
        // SAFETY: the comment has the reported length, and lasts until the archive is changed.
        unsafe { borrowed(zip_get_archive_comment(self.raw, &mut length, flags), length as usize) }
    }

    pub fn entry_comment(&self, index: Index, flags: Flags) -> Option<&[u8]> {
        let mut length = 0;
        // SAFETY: the comment has the reported length, and lasts until the archive is changed.
        unsafe { borrowed(zip_file_get_comment(self.raw, index, &mut length, flags), length as usize) }
    }

    /// The system that made an entry, and its attributes there.
    pub fn attributes(&self, index: Index, flags: Flags) -> Option<(u8, u32)> {
        let (mut system, mut bits) = (0, 0);
        // SAFETY: the archive is live.
        let code = unsafe { zip_file_get_external_attributes(self.raw, index, flags, &mut system, &mut bits) };
        (code == 0).then_some((system, bits))
    }

    pub fn read(&self, index: Index, flags: Flags) -> Option<Reader<'_>> {
        // SAFETY: the archive is live, and the reader borrows it.
        unsafe { zip_fopen_index(self.raw, index, flags) }.map(|file| Reader(file, PhantomData))
    }

    pub fn add_folder(&mut self, name: &CStr, flags: Flags) -> Option<Index> {
        // SAFETY: the archive is live, and the name is a C string with a byte before its terminator.
        unsafe { zip_dir_add(self.raw, with_last_byte(name), flags) }.try_into().ok()
    }

    pub fn put(&mut self, place: Place<'_>, content: Content<'_>, flags: Flags) -> Option<Index> {
        let source = self.source(content)?;
        // SAFETY: the archive takes the source if it succeeds, and else the source is still ours to free.
        unsafe {
            let index = match place {
                Place::New(name) => zip_file_add(self.raw, name.as_ptr(), source, flags).try_into().ok(),
                Place::Existing(index) => (zip_file_replace(self.raw, index, source, flags) == 0).then_some(index),
            };
            if index.is_none() {
                zip_source_free(source);
            }
            index
        }
    }

    fn source(&mut self, content: Content<'_>) -> Option<Source> {
        // SAFETY: bytes are kept for as long as the archive, a path is copied, and a source closes its open file.
        unsafe {
            match content {
                Content::Bytes(bytes) => {
                    let source = zip_source_buffer(self.raw, bytes.as_ptr(), bytes.len() as u64, 0);
                    self.buffers.push(bytes);
                    source
                }
                Content::File { path, start, length, is_opened_now: false } => {
                    zip_source_file(self.raw, path.as_ptr(), start, length)
                }
                Content::File { path, start, length, is_opened_now: true } => {
                    let file = NonNull::new(libc::fopen(path.as_ptr(), c"rbe".as_ptr()))?.as_ptr();
                    let source = zip_source_filep(self.raw, file, start, length);
                    if source.is_none() {
                        libc::fclose(file);
                    }
                    source
                }
            }
        }
    }

    changes! {
        set_password(password: &CStr) => zip_set_default_password(password.as_ptr());
        set_flag(flag: Flags, value: c_int) => zip_set_archive_flag(flag, value);
        set_comment(text: &[u8]) => zip_set_archive_comment(text.as_ptr(), text.len() as u16);
        set_entry_comment(at: Index, text: &[u8]) => zip_file_set_comment(at, text.as_ptr(), text.len() as u16, 0);
        set_attributes(at: Index, flags: Flags, system: u8, bits: u32)
            => zip_file_set_external_attributes(at, flags, system, bits);
        set_modified(at: Index, time: libc::time_t, flags: Flags) => zip_file_set_mtime(at, time, flags);
        set_compression(at: Index, method: i32, level: u32) => zip_set_file_compression(at, method, level);
        set_encryption(at: Index, method: u16, password: Option<&CStr>)
            => zip_file_set_encryption(at, method, password.map_or(null(), CStr::as_ptr));
        rename(at: Index, name: &CStr) => zip_file_rename(at, with_last_byte(name), 0);
        delete(at: Index) => zip_delete(at);
        revert(at: Index) => zip_unchange(at);
        revert_all() => zip_unchange_all();
        revert_archive() => zip_unchange_archive();
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        if !self.is_freed {
            // SAFETY: the archive is live, and ours.
            unsafe { zip_discard(self.raw) }
        }
    }
}

/// libzip looks for a folder's slash before a name's terminator, even if the name is empty.
fn with_last_byte(name: &CStr) -> *const c_char {
    if name.is_empty() { c" ".as_ptr().wrapping_add(1) } else { name.as_ptr() }
}

/// # Safety
/// `data` is null, or points to `length` bytes that last for `'a`.
unsafe fn borrowed<'a>(data: *const u8, length: usize) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    (!data.is_null()).then(|| unsafe { std::slice::from_raw_parts(data, length) })
}

/// An entry's contents.
pub struct Reader<'a>(File, PhantomData<&'a Archive>);

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the file is open, and the buffer has that length.
        let length = unsafe { zip_fread(self.0, buffer.as_mut_ptr(), buffer.len() as u64) };
        length.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        // SAFETY: the file is open, and ours.
        unsafe { zip_fclose(self.0) };
    }
}
