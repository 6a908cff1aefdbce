//! PHP's `pdo_pgsql` extension: the `pgsql` driver of PDO, on the system's libpq.
//!
//! `libpq` is the binding, which knows nothing of PHP and holds all the `unsafe` code. The rest knows nothing of C, nor
//! of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-pgsql
//! howdah -r 'echo new PDO("pgsql:dbname=postgres")->query("SELECT 1 + 1")->fetchColumn();'
//! ```

#![deny(unsafe_code)]

mod connection;
#[allow(unsafe_code)]
mod libpq;
mod session;
mod statement;

howdah_ext_api::loadable_extension!();
