//! An allocator whose blocks no other can free, so that memory which crosses the ABI by mistake is a crash.

use std::alloc::{GlobalAlloc, Layout, System};

struct Shifted;

#[global_allocator]
static ALLOCATOR: Shifted = Shifted;

/// The layout with some padding before it, and that padding's size.
fn padded(layout: Layout) -> (Layout, usize) {
    Layout::new::<[u64; 3]>().extend(layout).expect("no test asks for half of all memory")
}

// SAFETY: each block lies within one of the system's, aligned as `Layout::extend` worked out.
unsafe impl GlobalAlloc for Shifted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (layout, padding) = padded(layout);
        // SAFETY: the padded layout is not empty.
        let block = unsafe { System.alloc_zeroed(layout) };
        if block.is_null() { block } else { block.wrapping_add(padding) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (layout, padding) = padded(layout);
        // SAFETY: this undoes what `alloc` did.
        unsafe { System.dealloc(block.sub(padding), layout) }
    }
}
