#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod bundle;
mod calendar;
mod character;
mod collator;
mod converter;
mod date;
mod error;
mod grapheme;
mod gregorian;
#[allow(unsafe_code)]
mod icu;
mod idn;
mod instance;
mod iterator;
mod locale;
mod message;
mod normalizer;
mod number;
mod transliterator;
mod zone;

use howdah_ext_api::loadable::{Access, Lifecycle, Setting};

howdah_ext_api::loadable_extension!(Intl);

struct Intl;

impl Lifecycle for Intl {
    const SETTINGS: &'static [Setting] = &[
        Setting { name: "intl.default_locale", default: None, access: Access::All },
        Setting { name: "intl.error_level", default: Some("0"), access: Access::All },
        Setting { name: "intl.use_exceptions", default: Some("0"), access: Access::All },
    ];
}
