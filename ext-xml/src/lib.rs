//! PHP's XML extensions on the system's libxml2: libxml, dom, SimpleXML, xml, xmlreader and xmlwriter.
//!
//! They are one library because they share documents and errors. `binding` owns libxml2's memory and says how; the
//! other modules are PHP's behaviour in safe Rust. This crate knows nothing of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-xml
//! howdah -d extension=target/debug/libhowdah_ext_xml.so -r 'echo simplexml_load_string("<a><b>c</b></a>")->b;'
//! ```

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
