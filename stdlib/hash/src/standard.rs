//! The digests that have functions of their own.

use digest::Digest;
use howdah_ext_api::linked::{Context, Result, Str};

use crate::algorithm::present;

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
}
