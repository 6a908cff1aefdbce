//! Compiles PHP source to Howdah bytecode.
