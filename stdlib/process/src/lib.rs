#![doc = include_str!("../README.md")]

mod daemon;
mod errno;
mod mail;
mod pcntl;
mod posix;
mod proc_open;
mod shell;
mod signals;
mod spawn;

howdah_ext_api::linked_extension!();
