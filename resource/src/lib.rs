//! PHP resources for Howdah: types, ids, invalidation and the end-of-request sweep.
