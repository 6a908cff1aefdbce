#![doc = include_str!("../README.md")]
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
