//! PHP's intl extension, on the system's ICU4C, 69 or later.
//!
//! `icu` is the binding, which knows nothing of PHP and holds all the `unsafe` code. It uses ICU's C interface alone,
//! so no C++ compiler is needed. The rest is a module for each class, and knows nothing of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-intl
//! howdah -r 'echo new NumberFormatter("de", NumberFormatter::SPELLOUT)->format(42);'
//! ```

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
