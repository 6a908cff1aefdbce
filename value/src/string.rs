//! Strings: counted bytes with a cached hash, and room to grow in place.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ptr::{self, NonNull};

use foldhash::SharedSeed;
use foldhash::fast::SeedableRandomState;

use crate::header::{counted_handle, flags};
use crate::{Header, StrBuf, Tag, heap, immortal};

#[repr(C)]
pub(crate) struct StrData {
    pub(crate) header: Header,
    pub(crate) len: usize,
    /// Zero until it is needed.
    pub(crate) hash: Cell<u32>,
    /// The first of the bytes, which go on past the struct.
    pub(crate) bytes: [u8; 4],
}

pub(crate) mod offsets {
    use super::StrData;

    pub const STR_LEN: usize = std::mem::offset_of!(StrData, len);
    pub const STR_BYTES: usize = std::mem::offset_of!(StrData, bytes);
    /// The distance between the one-byte strings that [`crate::Str::byte`] returns for consecutive bytes.
    pub const STR_BYTE_STRIDE: usize = size_of::<StrData>();
}
use offsets::STR_BYTES;

/// Set in every string's hash and in no integer's.
pub(crate) const STRING_HASH_BIT: u32 = 1 << 31;

/// A hasher with this process's random seed.
#[inline(always)]
pub(crate) fn hasher() -> impl Hasher {
    SeedableRandomState::with_seed(0x243f_6a88_85a3_08d3, SharedSeed::global_random()).build_hasher()
}

#[inline]
pub(crate) fn hash_bytes(bytes: &[u8]) -> u32 {
    let mut hasher = hasher();
    hasher.write(bytes);
    hasher.finish() as u32 | STRING_HASH_BIT
}

const EMPTY_INDEX: usize = 256;

thread_local! {
    /// Each string of one byte, then the empty one.
    static SHORT: [StrData; 257] = const {
        let mut strings = [const {
            StrData { header: Header::immortal(Tag::Str, 0), len: 0, hash: Cell::new(0), bytes: [0; 4] }
        }; 257];
        let mut byte = 0;
        while byte < EMPTY_INDEX {
            strings[byte].len = 1;
            strings[byte].bytes[0] = byte as u8;
            byte += 1;
        }
        strings
    };
}

/// A PHP string: bytes in no particular encoding. Build a long one with [`StrBuf`].
#[repr(transparent)]
pub struct Str(pub(crate) NonNull<StrData>);

counted_handle!(Str, heap::free_block);

/// A literal as a [`Str`], which each thread interns once.
///
/// ```
/// assert!(howdah_value::interned!("array").is_interned());
/// ```
#[macro_export]
macro_rules! interned {
    ($text:literal) => {{
        use ::std::{cell::OnceCell, mem::ManuallyDrop};
        ::std::thread_local!(static STRING: OnceCell<ManuallyDrop<$crate::Str>> = const { OnceCell::new() });
        STRING.with(|cell| $crate::Str::clone(cell.get_or_init(|| ManuallyDrop::new($crate::Str::intern($text.as_bytes())))))
    }};
}

/// Copies bytes, without a call for the short runs that most strings are.
///
/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
pub(crate) unsafe fn copy_bytes(bytes: &[u8], to: *mut u8) {
    #[inline(always)]
    unsafe fn both_ends<T>(from: *const u8, to: *mut u8, len: usize) {
        let tail = len - size_of::<T>();
        // SAFETY: the caller's `len` is at least one `T`.
        unsafe {
            to.cast::<T>().write_unaligned(from.cast::<T>().read_unaligned());
            to.add(tail).cast::<T>().write_unaligned(from.add(tail).cast::<T>().read_unaligned());
        }
    }
    let (from, len) = (bytes.as_ptr(), bytes.len());
    // SAFETY: each arm touches the first `len` bytes of both sides and no others.
    unsafe {
        if len < 4 {
            if len > 0 {
                for index in [0, len / 2, len - 1] {
                    *to.add(index) = *from.add(index);
                }
            }
        } else if len <= 8 {
            both_ends::<u32>(from, to, len);
        } else if len <= 16 {
            both_ends::<u64>(from, to, len);
        } else if len <= 32 {
            both_ends::<u128>(from, to, len);
        } else if len <= 64 {
            both_ends::<[u128; 2]>(from, to, len);
        } else {
            ptr::copy_nonoverlapping(from, to, len);
        }
    }
}

/// Compares bytes, without a call for the short runs that most strings are.
#[inline(always)]
pub fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        (left.first_chunk::<N>() == right.first_chunk()) & (left.last_chunk::<N>() == right.last_chunk())
    }
    match left.len() {
        len if len != right.len() => false,
        0 => true,
        1 => left[0] == right[0],
        2..4 => same_ends::<2>(left, right),
        4..8 => same_ends::<4>(left, right),
        8..=16 => same_ends::<8>(left, right),
        17..=32 => same_ends::<16>(left, right),
        _ => left == right,
    }
}

impl Str {
    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        match *bytes {
            [] => Self::empty(),
            [byte] => Self::byte(byte),
            _ => {
                let string = Self::allocate(bytes.len(), bytes.len());
                // SAFETY: the new string has room for the bytes.
                unsafe { copy_bytes(bytes, string.data()) };
                string
            }
        }
    }

    /// A string whose `len` bytes the caller must write before they are read.
    #[inline(always)]
    pub(crate) fn allocate(len: usize, capacity: usize) -> Self {
        let (block, bin) = heap::allocate(STR_BYTES.saturating_add(capacity));
        // SAFETY: the block has room for the fields, and is not null.
        unsafe { Self::initialise(block, Header::new(Tag::Str, bin, 0), len) }
    }

    /// # Safety
    /// `block` must have room for a string of `len` bytes.
    #[inline(always)]
    unsafe fn initialise(block: *mut u8, header: Header, len: usize) -> Self {
        let data = block.cast::<StrData>();
        // SAFETY: as the caller promises.
        unsafe {
            (&raw mut (*data).header).write(header);
            (&raw mut (*data).len).write(len);
            (&raw mut (*data).hash).write(Cell::new(0));
            Self(NonNull::new_unchecked(data))
        }
    }

    #[inline(always)]
    fn short(index: usize) -> Self {
        let string = Self(SHORT.with(|strings| NonNull::from(&strings[index])));
        string.header().retain();
        string
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self::short(EMPTY_INDEX)
    }

    /// The string of one byte. Allocates nothing.
    #[inline(always)]
    pub fn byte(byte: u8) -> Self {
        Self::short(byte.into())
    }

    /// An integer in decimal.
    pub fn from_int(value: i64) -> Self {
        Self::new(itoa::Buffer::new().format(value).as_bytes())
    }

    /// The parts joined, in one allocation.
    #[inline(always)]
    pub fn concat(parts: &[&[u8]]) -> Self {
        let mut buffer = StrBuf::with_capacity(parts.iter().map(|part| part.len()).sum());
        for part in parts {
            buffer.extend(part);
        }
        buffer.finish()
    }

    /// The thread's one immortal string with these bytes. For names and literals, never for a script's data.
    pub fn intern(bytes: &[u8]) -> Self {
        if bytes.len() <= 1 {
            return Self::new(bytes);
        }
        let hash = hash_bytes(bytes);
        immortal::find_string(bytes, hash).unwrap_or_else(|| {
            let block = immortal::allocate(STR_BYTES + bytes.len());
            // SAFETY: the block has room for the fields and the bytes.
            let string = unsafe {
                ptr::copy_nonoverlapping(bytes.as_ptr(), block.add(STR_BYTES), bytes.len());
                Self::initialise(block, Header::immortal(Tag::Str, 0), bytes.len())
            };
            string.cached_hash().set(hash);
            immortal::add_string(string.clone());
            string
        })
    }

    /// The interned string with these bytes, if there is one.
    pub fn find_interned(bytes: &[u8]) -> Option<Self> {
        if bytes.len() <= 1 { Some(Self::new(bytes)) } else { immortal::find_string(bytes, hash_bytes(bytes)) }
    }

    #[inline(always)]
    pub fn is_interned(&self) -> bool {
        self.header().has(flags::IMMORTAL)
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> *mut u8 {
        // SAFETY: the bytes start within the block.
        unsafe { self.0.as_ptr().cast::<u8>().add(STR_BYTES) }
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: `len` bytes are initialised, and only a unique handle changes them.
        unsafe { std::slice::from_raw_parts(self.data(), (*self.0.as_ptr()).len) }
    }

    #[inline(always)]
    fn cached_hash(&self) -> &Cell<u32> {
        // SAFETY: the handle keeps the block alive.
        unsafe { &(*self.0.as_ptr()).hash }
    }

    /// The hash that arrays use. It differs between processes.
    #[inline(always)]
    pub fn hash_code(&self) -> u32 {
        match self.cached_hash().get() {
            0 => self.compute_hash(),
            hash => hash,
        }
    }

    #[inline(never)]
    fn compute_hash(&self) -> u32 {
        self.cached_hash().set(hash_bytes(self));
        self.cached_hash().get()
    }

    /// The string as text, if it is valid UTF-8. A yes is remembered.
    #[inline]
    pub fn as_utf8(&self) -> Option<&str> {
        if !self.header().has(flags::UTF8) {
            simdutf8::basic::from_utf8(self).ok()?;
            self.header().set(flags::UTF8, true);
        }
        // SAFETY: the flag says that the bytes were validated, and each change clears it.
        Some(unsafe { std::str::from_utf8_unchecked(self) })
    }

    /// Part of the string. The whole of it is shared, not copied.
    #[inline(always)]
    pub fn slice(&self, range: impl std::slice::SliceIndex<[u8], Output = [u8]>) -> Self {
        let part = &self.as_bytes()[range];
        if part.len() == self.len() { self.clone() } else { Self::new(part) }
    }

    /// The string in ASCII lower case, shared if it already is.
    pub fn to_lower(&self) -> Self {
        let mut lower = self.clone();
        if self.iter().any(u8::is_ascii_uppercase) {
            lower.make_mut().make_ascii_lowercase();
        }
        lower
    }

    /// How many bytes the block can hold. The string must be mortal.
    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        // SAFETY: a mortal string is a live block of its class.
        unsafe { heap::block_size(self.0.as_ptr().cast(), self.header().bin) - STR_BYTES }
    }

    /// Moves a unique string into a block that holds `capacity` bytes, keeping the first `keep`.
    #[inline(never)]
    pub(crate) fn reallocate(&mut self, keep: usize, capacity: usize) {
        // SAFETY: the handle is the block's only one, and is pointed at the new block at once.
        unsafe {
            let size = STR_BYTES.saturating_add(capacity);
            let (block, bin) = heap::reallocate(self.0.as_ptr().cast(), self.header().bin, STR_BYTES + keep, size);
            self.0 = NonNull::new_unchecked(block.cast());
            (*self.0.as_ptr()).header.bin = bin;
        }
    }

    #[inline(always)]
    fn forget_derived_facts(&self) {
        self.cached_hash().set(0);
        self.header().flags.set(0);
    }

    /// Appends bytes: in place if the string is not shared, at constant amortised cost.
    #[inline]
    pub fn append(&mut self, bytes: &[u8]) {
        let (old_len, len) = (self.len(), self.len() + bytes.len());
        if !self.header().is_unique() {
            *self = Self::concat(&[self, bytes]);
            return;
        }
        if len > self.capacity() {
            self.reallocate(old_len, len + heap::spare_room(len / 2));
        }
        self.forget_derived_facts();
        // SAFETY: the block is unique, so `bytes` is no part of it, and it has room.
        unsafe {
            copy_bytes(bytes, self.data().add(old_len));
            (*self.0.as_ptr()).len = len;
        }
    }

    /// The bytes for changing in place, copied first if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut [u8] {
        let len = self.len();
        if !self.header().is_unique() {
            let copy = Self::allocate(len, len);
            // SAFETY: the copy has room for the bytes.
            unsafe { copy_bytes(self, copy.data()) };
            *self = copy;
        }
        self.forget_derived_facts();
        // SAFETY: the block is unique, and stays borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.data(), len) }
    }
}

impl std::ops::Deref for Str {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for Str {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Default for Str {
    fn default() -> Self {
        Self::empty()
    }
}

impl PartialEq for Str {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
            || (self.len() == other.len() && !(self.is_interned() && other.is_interned()) && same_bytes(self, other))
    }
}

impl Eq for Str {}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash_code());
    }
}

impl From<&[u8]> for Str {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        Self::new(bytes)
    }
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Self {
        Self::new(text.as_bytes())
    }
}

impl std::fmt::Debug for Str {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}
