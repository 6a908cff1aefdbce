//! PHP's `ZipArchive`, on the system's libzip, 1.7 or later.
//!
//! `libzip` is the binding, which knows nothing of PHP and holds all the `unsafe` code. The rest knows nothing of C,
//! nor of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-zip
//! howdah -d extension=zip -r '$zip = new ZipArchive(); $zip->open("a.zip"); echo count($zip);'
//! ```

#![deny(unsafe_code)]

mod adding;
mod archive;
mod extraction;
#[allow(unsafe_code)]
mod libzip;
mod state;

howdah_ext_api::loadable_extension!();
