//! Counting memory that lies outside the heap towards the heap's limit.

use std::marker::PhantomData;

use super::with;

/// Counts some bytes as in use for as long as it lives. Keep one beside a buffer whose size a script decides.
#[derive(Default)]
pub struct Charge {
    bytes: usize,
    /// The heap that counts them. A later one starts without.
    generation: u32,
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl Charge {
    pub fn of(bytes: usize) -> Self {
        let mut charge = Self::default();
        charge.set(bytes);
        charge
    }

    #[inline]
    pub fn set(&mut self, bytes: usize) {
        if bytes == self.bytes {
            return;
        }
        with(|heap| {
            let counted = if self.generation == heap.generation { self.bytes } else { 0 };
            heap.recount_outside_bytes(counted, bytes);
            (self.bytes, self.generation) = (bytes, heap.generation);
        });
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::of(self.bytes)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}
