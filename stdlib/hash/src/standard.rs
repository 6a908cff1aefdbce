//! The digests that have functions of their own.

use digest::Digest;
use howdah_ext_api::linked::{Context, Result, Str};

use crate::algorithm::{Tuning, present};
use crate::files::read_file;
use crate::hashers::Hasher;
use crate::hashers::library::Library;

howdah_ext_api::declarations!("standard");

impl Functions for Natives {
    fn crc32(_: &mut Context, string: &Str) -> Result<i64> {
        Ok(crc32fast::hash(string).into())
    }

    fn md5(_: &mut Context, string: &Str, binary: bool) -> Result<Str> {
        Ok(present(&md5::Md5::digest(string), binary))
    }

    fn sha1(_: &mut Context, string: &Str, binary: bool) -> Result<Str> {
        Ok(present(&sha1::Sha1::digest(string), binary))
    }

    fn md5_file(cx: &mut Context, filename: &Str, binary: bool) -> Result<Option<Str>> {
        digest_file::<Library<md5::Md5>>(cx, filename, binary)
    }

    fn sha1_file(cx: &mut Context, filename: &Str, binary: bool) -> Result<Option<Str>> {
        digest_file::<Library<sha1::Sha1>>(cx, filename, binary)
    }
}

/// Unlike `hash_file`, these take a failed read for the end of the file.
fn digest_file<H: Hasher>(cx: &mut Context, filename: &Str, binary: bool) -> Result<Option<Str>> {
    let mut hasher = H::start(&Tuning::default());
    let ending = read_file(cx, filename, None, &mut |data| hasher.update(data))?;
    Ok(ending.map(|_| present(&hasher.finish(), binary)))
}
