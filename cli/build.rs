//! Derives the repo's schema id from the sources that shape what is stored in it, and links for a fast start.

use std::{env, fs, io};

use walkdir::WalkDir;

/// Constants are folded with `value`'s arithmetic, so that is among them.
const SOURCES: [&str; 6] =
    ["../syntax/src", "../value/src", "../bytecode/src", "../compiler/src", "../repo/src", "src/loader.rs"];
/// A published package has no siblings. Its manifest names one version of each, and that stands for the source.
const PUBLISHED_SOURCES: [&str; 2] = ["Cargo.toml", "src/loader.rs"];

fn main() -> io::Result<()> {
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        link_for_a_fast_start();
        // Stored machine code is keyed by it.
        println!("cargo::rustc-link-arg-bins=-Wl,--build-id=sha1");
    }
    derive_schema_id()
}

fn link_for_a_fast_start() {
    // At a fixed address, the tables of the library and of Cranelift need no relocation, and stay on disk until used.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the unwinder linked in, there is one shared library less to load.
    println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
}

fn derive_schema_id() -> io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    let is_published = fs::exists("Cargo.toml.orig")?;
    for source in if is_published { &PUBLISHED_SOURCES[..] } else { &SOURCES } {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs" || extension == "toml") {
                hasher.update(blake3::hash(&fs::read(path)?).as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=HOWDAH_SCHEMA_ID={}", &hasher.finalize().to_hex()[..40]);
    Ok(())
}
