//! Howdah's standard library, gathered and precompiled for linking into a host.
