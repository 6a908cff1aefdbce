#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod certificates;
mod ciphers;
mod configuration;
mod digests;
mod errors;
mod files;
mod key_generation;
mod keys;
#[allow(unsafe_code)]
mod libcrypto;
mod library;
mod messages;
mod pkcs12;
mod requests;
mod signatures;
mod spki;
mod tls;
mod trust;

use howdah_ext_api::loadable::{Access, Lifecycle, Setting};

howdah_ext_api::loadable_extension!(OpenSsl);

struct OpenSsl;

impl Lifecycle for OpenSsl {
    const SETTINGS: &'static [Setting] = &[
        Setting { name: "openssl.cafile", default: None, access: Access::System },
        Setting { name: "openssl.capath", default: None, access: Access::System },
    ];

    fn load() -> Result<(), String> {
        openssl::init();
        Ok(())
    }
}
