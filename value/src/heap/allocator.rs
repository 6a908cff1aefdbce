//! Size classes carved from chunks, and a list of large blocks. Callers remember each block's class.

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::io::Write;
use std::ptr::{self, NonNull};

use super::{Heap, Usage, location, needs, with, with_used};

/// The class of a block that the system allocator holds.
pub(crate) const LARGE: u8 = 0;
const BINS: usize = 45;
const MAX_SMALL: usize = if cfg!(feature = "malloc") { 0 } else { 32 << 10 };
const CHUNK: usize = 2 << 20;
const MAX_SPARE_CHUNKS: usize = 8;
const RUN: usize = 4096;
const FIRST_COLLECTION_BYTES: usize = 32 << 20;

/// Steps of 16 bytes up to 256, then four to each doubling.
const SIZES: [u32; BINS] = {
    let mut sizes = [0; BINS];
    let mut bin = 1;
    while bin < BINS {
        sizes[bin] = if bin <= 16 { 16 * bin as u32 } else { (5 + (bin as u32 - 17) % 4) << (6 + (bin - 17) / 4) };
        bin += 1;
    }
    sizes
};

#[inline(always)]
pub(crate) const fn bin_of(size: usize) -> u8 {
    if size > MAX_SMALL {
        LARGE
    } else if size <= 256 {
        size.div_ceil(16) as u8
    } else {
        let shift = (size - 1).ilog2() - 2;
        (13 + 4 * (shift as usize - 6) + ((size - 1) >> shift)) as u8
    }
}

/// Stands before each large block.
#[repr(C, align(16))]
struct LargeLink {
    previous: *mut LargeLink,
    next: *mut LargeLink,
    size: usize,
}

#[repr(C)]
pub(super) struct Allocator {
    pub(super) used: usize,
    /// Each free block's first word points to the next.
    pub(super) free: [*mut u8; BINS],
    cursor: *mut u8,
    remaining: usize,
    chunks: Vec<NonNull<u8>>,
    large: *mut LargeLink,
    /// In large blocks and charges.
    large_bytes: usize,
    /// The most in use at any refill. Taking a block from a free list leaves it alone, to stay cheap.
    peak: usize,
    pub(super) limit: usize,
    last_request: usize,
    pub(super) collect_at: usize,
    /// For each class, the blocks that were free when the peak was reset. Empty until then.
    set_aside: Vec<*mut u8>,
}

thread_local! {
    /// Chunks kept from earlier heaps, whose pages are already mapped. The one to use first is last.
    static SPARE_CHUNKS: RefCell<Vec<Chunk>> = const { RefCell::new(Vec::new()) };
}

struct Chunk(NonNull<u8>);

impl Chunk {
    /// Maps a chunk. Huge pages save TLB misses, but clearing one would slow a short script: the first goes without.
    fn map(is_first: bool) -> NonNull<u8> {
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: maps fresh memory, and unmaps only the parts of it that lie outside the aligned chunk.
        unsafe {
            let start = libc::mmap(ptr::null_mut(), 2 * CHUNK, protection, flags, -1, 0);
            if start == libc::MAP_FAILED {
                give_up("Out of memory", CHUNK);
            }
            let before = start.align_offset(CHUNK);
            let chunk = start.add(before);
            if before > 0 {
                libc::munmap(start, before);
            }
            libc::munmap(chunk.add(CHUNK), CHUNK - before);
            libc::madvise(chunk, CHUNK, if is_first { libc::MADV_NOHUGEPAGE } else { libc::MADV_HUGEPAGE });
            NonNull::new_unchecked(chunk.cast())
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        // SAFETY: a `Chunk` owns a mapping that no block lives in.
        unsafe { libc::munmap(self.0.as_ptr().cast(), CHUNK) };
    }
}

/// Ends the process, as the last resort: an allocation has no way to fail.
#[cold]
fn give_up(reason: impl std::fmt::Display, size: usize) -> ! {
    _ = writeln!(std::io::stderr(), "Fatal error: {reason} (tried to allocate {size} bytes)");
    std::process::exit(255)
}

/// Moves up to `count` blocks from the start of one list to that of another, in order, to keep their locality.
///
/// # Safety
/// Both must be lists of free blocks of the same class.
unsafe fn move_blocks(from: &mut *mut u8, to: &mut *mut u8, count: usize) {
    let mut moved = std::mem::take(from);
    let mut link = &mut moved;
    for _ in 0..count {
        // SAFETY: a free block's first word points to the next, and nothing else refers to the block.
        let Some(next) = (unsafe { link.cast::<*mut u8>().as_mut() }) else { break };
        link = next;
    }
    *from = std::mem::replace(link, *to);
    *to = moved;
}

fn large_layout(size: usize) -> Layout {
    Layout::from_size_align(size.saturating_add(size_of::<LargeLink>()), 16)
        .expect("an allocation within the address space")
}

impl Allocator {
    pub(super) const fn new() -> Self {
        Self {
            used: 0,
            free: [ptr::null_mut(); BINS],
            cursor: ptr::null_mut(),
            remaining: 0,
            chunks: Vec::new(),
            large: ptr::null_mut(),
            large_bytes: 0,
            peak: 0,
            limit: isize::MAX as usize >> 16,
            last_request: 0,
            collect_at: FIRST_COLLECTION_BYTES,
            set_aside: Vec::new(),
        }
    }

    pub(super) fn usage(&self) -> Usage {
        let reserved = self.chunks.len().max(1) * CHUNK + self.large_bytes;
        let (used, limit, last_request) = (self.used, self.limit, self.last_request);
        Usage { used, peak: self.peak.max(used), reserved, limit, last_request }
    }

    /// Starts the peak anew. The free blocks are set aside, so that using them again takes refills, which note it.
    pub(super) fn reset_peak(&mut self) {
        self.peak = self.used;
        self.set_aside.resize(BINS, ptr::null_mut());
        for (free, set_aside) in self.free.iter_mut().zip(&mut self.set_aside) {
            // SAFETY: both are lists of free blocks of one class.
            unsafe { move_blocks(free, set_aside, usize::MAX) };
        }
    }

    /// The request ends at the next instruction once it has passed the limit. This stops one that never gets there.
    fn check_ceiling(&self, request: usize) {
        if self.used.saturating_add(request) > self.limit.saturating_mul(4).saturating_add(256 << 20) {
            give_up(format_args!("Allowed memory size of {} bytes exhausted", self.limit), request);
        }
    }

    pub(super) fn schedule_collection(&mut self) {
        self.collect_at = (2 * self.used).max(FIRST_COLLECTION_BYTES);
    }

    /// # Safety
    /// No block may be used afterwards.
    pub(super) unsafe fn free_all(mut self) {
        while !self.large.is_null() {
            // SAFETY: the list holds live large blocks.
            unsafe { self.free_large(self.large.add(1).cast()) }
        }
        SPARE_CHUNKS.with_borrow_mut(|spare| {
            spare.extend(self.chunks.into_iter().rev().map(Chunk));
            spare.drain(..spare.len().saturating_sub(MAX_SPARE_CHUNKS));
        });
    }

    /// # Safety
    /// `link` must be a fresh allocation of `large_layout(size)`, or null if that failed.
    unsafe fn link_large(&mut self, link: *mut LargeLink, size: usize) -> *mut u8 {
        if link.is_null() {
            give_up("Out of memory", size);
        }
        self.used += size;
        self.large_bytes += size;
        // SAFETY: the caller vouches for `link`, and the list holds live blocks.
        unsafe {
            link.write(LargeLink { previous: ptr::null_mut(), next: self.large, size });
            if let Some(next) = self.large.as_mut() {
                next.previous = link;
            }
            self.large = link;
            link.add(1).cast()
        }
    }

    /// # Safety
    /// `block` must be a live large block.
    unsafe fn unlink_large(&mut self, block: *mut u8) -> (*mut u8, Layout) {
        // SAFETY: a link stands before each large block, and its neighbours are live.
        unsafe {
            let link = block.cast::<LargeLink>().sub(1);
            let LargeLink { previous, next, size } = link.read();
            *previous.as_mut().map_or(&mut self.large, |previous| &mut previous.next) = next;
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
            self.used -= size;
            self.large_bytes -= size;
            (link.cast(), large_layout(size))
        }
    }

    /// # Safety
    /// `block` must be a live large block.
    #[inline(never)]
    unsafe fn free_large(&mut self, block: *mut u8) {
        // SAFETY: the block was allocated with this layout.
        unsafe {
            let (start, layout) = self.unlink_large(block);
            alloc::dealloc(start, layout);
        }
    }

    /// Takes a run of blocks from those set aside or from the current chunk, returns the first and makes the rest the
    /// class's free list.
    fn carve(&mut self, bin: u8) -> *mut u8 {
        let size = SIZES[usize::from(bin)] as usize;
        let count = (RUN / size).max(2);
        self.used += size;
        if let Some(set_aside) = self.set_aside.get_mut(usize::from(bin)).filter(|list| !list.is_null()) {
            let mut first = ptr::null_mut();
            // SAFETY: all three are lists of free blocks of this class.
            unsafe {
                move_blocks(set_aside, &mut first, 1);
                move_blocks(set_aside, &mut self.free[usize::from(bin)], count - 1);
            }
            return first;
        }
        if self.remaining < size * count {
            let spare = SPARE_CHUNKS.with_borrow_mut(Vec::pop).map(|chunk| std::mem::ManuallyDrop::new(chunk).0);
            let chunk = spare.unwrap_or_else(|| Chunk::map(self.chunks.is_empty()));
            self.chunks.push(chunk);
            (self.cursor, self.remaining) = (chunk.as_ptr(), CHUNK);
        }
        let first = self.cursor;
        // SAFETY: the chunk has room for the run.
        unsafe {
            self.cursor = first.add(size * count);
            for index in 1..count {
                let next = if index + 1 < count { first.add((index + 1) * size) } else { ptr::null_mut() };
                first.add(index * size).cast::<*mut u8>().write(next);
            }
            self.free[usize::from(bin)] = first.add(size);
        }
        self.remaining -= size * count;
        first
    }
}

impl Heap {
    #[inline]
    fn note_growth(&mut self, request: usize) {
        let allocator = &mut self.allocator;
        allocator.peak = allocator.peak.max(allocator.used);
        if allocator.used > allocator.collect_at {
            self.attention |= needs::COLLECTION;
        }
        if allocator.used > allocator.limit {
            allocator.last_request = request;
            self.attention |= needs::MEMORY;
        }
    }

    #[inline]
    pub(super) fn recount_outside_bytes(&mut self, old: usize, new: usize) {
        self.allocator.used = self.allocator.used - old + new;
        self.allocator.large_bytes = self.allocator.large_bytes - old + new;
        if new > old {
            self.note_growth(new - old);
        }
    }

    /// Allocates a block whose class has none free.
    fn refill(&mut self, bin: u8, size: usize) -> *mut u8 {
        self.allocator.check_ceiling(size);
        let block = if bin == LARGE {
            // SAFETY: the layout is not empty, and the fresh block is linked at once.
            unsafe { self.allocator.link_large(alloc::alloc(large_layout(size)).cast(), size) }
        } else {
            self.allocator.carve(bin)
        };
        self.note_growth(size);
        block
    }

    /// # Safety
    /// `block` must be a live block of class `bin`.
    #[inline(always)]
    pub(crate) unsafe fn deallocate(&mut self, block: *mut u8, bin: u8) {
        // SAFETY: the caller gives the block up, and its class indexes both tables.
        unsafe {
            if bin == LARGE {
                return self.allocator.free_large(block);
            }
            let head = self.allocator.free.get_unchecked_mut(usize::from(bin));
            block.cast::<*mut u8>().write(*head);
            *head = block;
            self.allocator.used -= *SIZES.get_unchecked(usize::from(bin)) as usize;
        }
    }
}

/// Allocates `size` bytes, which must not be zero, and returns the block with its class.
#[inline(always)]
pub(crate) fn allocate(size: usize) -> (*mut u8, u8) {
    let bin = bin_of(size);
    (allocate_in(bin, size), bin)
}

/// As [`allocate`], for a caller that knows the class.
#[inline(always)]
pub(crate) fn allocate_in(bin: u8, size: usize) -> *mut u8 {
    #[cold]
    #[inline(never)]
    fn allocate_slowly(bin: u8, size: usize) -> *mut u8 {
        with(|heap| heap.refill(bin, size))
    }
    // SAFETY: `bin` comes from `bin_of`, and a free block's first word is the next. The large class has no list, and
    // an unprepared heap has only empty ones.
    unsafe {
        let allocator = &raw mut (*location::unprepared()).allocator;
        let head = (&raw mut (*allocator).free).cast::<*mut u8>().add(usize::from(bin));
        let block = *head;
        if block.is_null() {
            return allocate_slowly(bin, size);
        }
        *head = block.cast::<*mut u8>().read();
        (*allocator).used += *SIZES.get_unchecked(usize::from(bin)) as usize;
        block
    }
}

/// # Safety
/// `block` must be a live block of class `bin`.
#[inline(always)]
pub(crate) unsafe fn deallocate(block: *mut u8, bin: u8) {
    // SAFETY: as the caller promises.
    unsafe { with_used(|heap| heap.deallocate(block, bin)) };
}

/// How many bytes a block can hold.
///
/// # Safety
/// `block` must be a live block of class `bin`.
#[inline(always)]
pub(crate) unsafe fn block_size(block: *const u8, bin: u8) -> usize {
    // SAFETY: a link stands before each large block, and any other class indexes the table.
    unsafe {
        if bin == LARGE {
            (*block.cast::<LargeLink>().sub(1)).size
        } else {
            *SIZES.get_unchecked(usize::from(bin)) as usize
        }
    }
}

/// Moves a block's first `keep` bytes into one of `size` bytes.
///
/// # Safety
/// `block` must be a live block of class `bin`, and `keep` at most the old and the new size.
pub(crate) unsafe fn reallocate(block: *mut u8, bin: u8, keep: usize, size: usize) -> (*mut u8, u8) {
    // SAFETY: as the caller promises.
    unsafe {
        if bin == LARGE && bin_of(size) == LARGE {
            return with(|heap| {
                let (start, layout) = heap.allocator.unlink_large(block);
                heap.allocator.check_ceiling(size);
                let block =
                    heap.allocator.link_large(alloc::realloc(start, layout, large_layout(size).size()).cast(), size);
                heap.note_growth(size);
                (block, LARGE)
            });
        }
        let moved = allocate(size);
        ptr::copy_nonoverlapping(block, moved.0, keep);
        deallocate(block, bin);
        moved
    }
}

#[cfg(all(test, not(feature = "malloc")))]
mod tests {
    use super::*;

    #[test]
    fn each_size_gets_the_smallest_class_that_holds_it() {
        for size in 1..=MAX_SMALL {
            let bin = usize::from(bin_of(size));
            assert!(SIZES[bin] as usize >= size && (SIZES[bin - 1] as usize) < size, "{size} in class {bin}");
        }
    }
}
