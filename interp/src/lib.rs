//! Howdah's virtual machine: linking, frames, dispatch and every operation's general path.
