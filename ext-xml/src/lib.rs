#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

use howdah_ext_api::loadable::{Context, Lifecycle, Result};

mod binding;
mod dom;
mod libxml;
mod parser;
mod reader;
mod simplexml;
mod writer;

howdah_ext_api::loadable_extension!(Xml);

struct Xml;

impl Lifecycle for Xml {
    fn start_request(_: &mut Context) -> Result {
        binding::session::install_hooks();
        Ok(())
    }
}
