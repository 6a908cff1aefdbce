//! Turns PHP declarations into the Rust traits, thunks and tables of a Howdah extension.
