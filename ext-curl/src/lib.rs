//! PHP's `curl` extension: easy, multi and share handles on the system's libcurl, 7.88 or later.
//!
//! `libcurl` is the binding, which knows nothing of PHP and holds all the `unsafe` code. The rest knows nothing of C,
//! nor of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-curl
//! howdah -d extension=curl -r 'echo curl_escape(curl_init(), "a b");'
//! ```

#![deny(unsafe_code)]

mod easy;
mod form;
mod handle;
mod info;
#[allow(unsafe_code)]
mod libcurl;
mod multi;
mod options;
mod session;
mod share;
mod version;

use howdah_ext_api::loadable::{Access, Lifecycle, Setting};

howdah_ext_api::loadable_extension!(Curl);

struct Curl;

impl Lifecycle for Curl {
    const SETTINGS: &'static [Setting] = &[Setting { name: "curl.cainfo", default: Some(""), access: Access::System }];

    fn load() -> Result<(), String> {
        libcurl::initialize()
    }
}
