#![doc = include_str!("../README.md")]

use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr;

use libz_sys as z;

/// Window sizes that also choose a framing.
pub const RAW: i32 = -15;
pub const ZLIB: i32 = 15;
pub const GZIP: i32 = 31;
/// For inflating only: either header.
pub const ZLIB_OR_GZIP: i32 = 47;

/// How much of what it holds a coder must give out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flush(pub c_int);

impl Flush {
    pub const NONE: Self = Self(z::Z_NO_FLUSH);
    pub const SYNC: Self = Self(z::Z_SYNC_FLUSH);
    pub const FULL: Self = Self(z::Z_FULL_FLUSH);
    pub const FINISH: Self = Self(z::Z_FINISH);
}

/// One of zlib's result codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status(pub c_int);

impl Status {
    pub const OK: Self = Self(z::Z_OK);
    pub const END: Self = Self(z::Z_STREAM_END);
    pub const NEEDS_DICTIONARY: Self = Self(z::Z_NEED_DICT);
    pub const BAD_DATA: Self = Self(z::Z_DATA_ERROR);
    pub const NO_MEMORY: Self = Self(z::Z_MEM_ERROR);
    /// Nothing can be done without more input.
    pub const STARVED: Self = Self(z::Z_BUF_ERROR);

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::OK | Self::END | Self::STARVED)
    }

    /// zlib's own wording.
    pub fn message(self) -> &'static str {
        match self {
            Self::NEEDS_DICTIONARY => "need dictionary",
            Self::BAD_DATA => "data error",
            Self::NO_MEMORY => "insufficient memory",
            Self::STARVED => "buffer error",
            _ => "stream error",
        }
    }
}

/// How to compress.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub level: i32,
    pub window: i32,
    pub memory: i32,
    pub strategy: i32,
}

impl Parameters {
    /// The default level and strategy, with the most memory.
    pub fn new(window: i32) -> Self {
        Self { level: z::Z_DEFAULT_COMPRESSION, window, memory: 9, strategy: z::Z_DEFAULT_STRATEGY }
    }
}

/// The version of the library.
pub fn version() -> &'static [u8] {
    // SAFETY: the result is a static string.
    unsafe { CStr::from_ptr(z::zlibVersion()) }.to_bytes()
}

/// zlib's functions for one direction.
struct Direction {
    step: unsafe extern "C" fn(z::z_streamp, c_int) -> c_int,
    set_dictionary: unsafe extern "C" fn(z::z_streamp, *const u8, c_uint) -> c_int,
    reset: unsafe extern "C" fn(z::z_streamp) -> c_int,
    end: unsafe extern "C" fn(z::z_streamp) -> c_int,
}

static DEFLATE: Direction =
    Direction { step: z::deflate, set_dictionary: z::deflateSetDictionary, reset: z::deflateReset, end: z::deflateEnd };
static INFLATE: Direction =
    Direction { step: z::inflate, set_dictionary: z::inflateSetDictionary, reset: z::inflateReset, end: z::inflateEnd };

/// A compression or decompression under way.
pub struct Coder {
    /// A raw allocation, since zlib keeps a pointer to it.
    stream: *mut z::z_stream,
    direction: &'static Direction,
}

const STREAM_SIZE: c_int = size_of::<z::z_stream>() as c_int;
const SMALLEST_STEP: usize = 4096;

unsafe extern "C" fn allocate(_: *mut c_void, count: c_uint, size: c_uint) -> *mut c_void {
    // SAFETY: any size may be asked for.
    unsafe { libc::malloc(count as usize * size as usize) }
}

unsafe extern "C" fn release(_: *mut c_void, block: *mut c_void) {
    // SAFETY: zlib passes only what `allocate` gave it.
    unsafe { libc::free(block) }
}

impl Coder {
    fn blank(direction: &'static Direction) -> Self {
        let stream = z::z_stream {
            next_in: ptr::null_mut(),
            avail_in: 0,
            total_in: 0,
            next_out: ptr::null_mut(),
            avail_out: 0,
            total_out: 0,
            msg: ptr::null_mut(),
            state: ptr::null_mut(),
            zalloc: allocate,
            zfree: release,
            opaque: ptr::null_mut(),
            data_type: 0,
            adler: 0,
            reserved: 0,
        };
        Self { stream: Box::into_raw(Box::new(stream)), direction }
    }

    /// `None` if a parameter is out of range.
    pub fn deflater(Parameters { level, window, memory, strategy }: Parameters) -> Option<Self> {
        let coder = Self::blank(&DEFLATE);
        // SAFETY: the stream is blank, and zlib checks the numbers.
        let status = unsafe {
            z::deflateInit2_(
                coder.stream,
                level,
                z::Z_DEFLATED,
                window,
                memory,
                strategy,
                z::zlibVersion(),
                STREAM_SIZE,
            )
        };
        (status == z::Z_OK).then_some(coder)
    }

    /// `None` if the window is out of range.
    pub fn inflater(window: i32) -> Option<Self> {
        let coder = Self::blank(&INFLATE);
        // SAFETY: the stream is blank, and zlib checks the number.
        (unsafe { z::inflateInit2_(coder.stream, window, z::zlibVersion(), STREAM_SIZE) } == z::Z_OK).then_some(coder)
    }

    /// Appends what `input` becomes to `output`, and leaves in it whatever follows the end of the data.
    /// Stops with [`Status::NO_MEMORY`] once the output has passed `limit` bytes.
    pub fn run(&mut self, input: &mut &[u8], flush: Flush, output: &mut Vec<u8>, limit: usize) -> Status {
        loop {
            output.reserve(SMALLEST_STEP.max(input.len() / 2));
            let wanted = limit.saturating_sub(output.len()).saturating_add(1);
            let room = (output.capacity() - output.len()).min(wanted).min(c_uint::MAX as usize);
            let offered = input.len().min(c_uint::MAX as usize);
            let flush = if offered == input.len() { flush } else { Flush::NONE };
            // SAFETY: each pointer comes with its length, the input is only read, and zlib fills what it counts as used.
            let (status, unread, is_full) = unsafe {
                ((*self.stream).next_in, (*self.stream).avail_in) = (input.as_ptr().cast_mut(), offered as c_uint);
                (*self.stream).next_out = output.as_mut_ptr().add(output.len());
                (*self.stream).avail_out = room as c_uint;
                let status = Status((self.direction.step)(self.stream, flush.0));
                output.set_len(output.len() + room - (*self.stream).avail_out as usize);
                (status, (*self.stream).avail_in as usize, (*self.stream).avail_out == 0)
            };
            *input = &input[offered - unread..];
            if output.len() > limit {
                return Status::NO_MEMORY;
            }
            if status == Status::END || status.is_failure() || (!is_full && (input.is_empty() || unread > 0)) {
                return status;
            }
        }
    }

    /// Says whether the dictionary was accepted.
    pub fn set_dictionary(&mut self, dictionary: &[u8]) -> bool {
        let Ok(length) = c_uint::try_from(dictionary.len()) else { return false };
        // SAFETY: the stream is live, and the pointer comes with its length.
        unsafe { (self.direction.set_dictionary)(self.stream, dictionary.as_ptr(), length) == z::Z_OK }
    }

    /// Starts afresh with the same parameters.
    pub fn reset(&mut self) {
        // SAFETY: the stream is live.
        unsafe { (self.direction.reset)(self.stream) };
    }

    /// How many bytes have been taken since the start.
    pub fn consumed(&self) -> u64 {
        // SAFETY: the stream is live.
        unsafe { (*self.stream).total_in }
    }
}

impl Drop for Coder {
    fn drop(&mut self) {
        // SAFETY: the stream came from a box, and zlib tolerates one whose set-up failed.
        unsafe {
            (self.direction.end)(self.stream);
            drop(Box::from_raw(self.stream));
        }
    }
}
