//! Message digests, and keys derived with them.

use howdah_ext_api::loadable::{Array, Context, Result, Str, Value};
use openssl::hash::{MessageDigest, hash};
use openssl::pkcs5::pbkdf2_hmac;

use crate::errors::{Attempt, Failure, attempt, check_length};
use crate::libcrypto;

howdah_ext_api::declarations!("digests");

const UNKNOWN: Failure = Failure::Warning("Unknown digest algorithm");

pub fn by_name(name: &[u8]) -> Attempt<MessageDigest> {
    str::from_utf8(name).ok().and_then(MessageDigest::from_name).ok_or(UNKNOWN)
}

/// By name, or by `OPENSSL_ALGO_*` constant. Zero is no digest, for keys that bring their own.
pub fn by_value(algorithm: &Value) -> Attempt<Option<MessageDigest>> {
    let name: &[u8] = match algorithm.as_int() {
        None => algorithm.as_str().ok_or(UNKNOWN)?,
        Some(0) => return Ok(None),
        Some(1) => b"sha1",
        Some(2) => b"md5",
        Some(3) => b"md4",
        Some(6) => b"sha224",
        Some(7) => b"sha256",
        Some(8) => b"sha384",
        Some(9) => b"sha512",
        Some(10) => b"ripemd160",
        Some(_) => return Err(UNKNOWN),
    };
    by_name(name).map(Some)
}

/// A digest as bytes, or as hexadecimal text.
pub fn present(digest: &[u8], is_binary: bool) -> Str {
    if is_binary {
        return Str::new(digest);
    }
    let digits = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|at| b"0123456789abcdef"[usize::from(at)]);
    Str::new(&digits.collect::<Vec<_>>())
}

impl Functions for Natives {
    fn openssl_digest(cx: &mut Context, data: &Str, algorithm: &Str, is_binary: bool) -> Result<Option<Str>> {
        attempt(cx, |_| Ok(present(&hash(by_name(algorithm)?, data)?, is_binary)))
    }

    fn openssl_get_md_methods(_: &mut Context, with_aliases: bool) -> Result<Array> {
        Ok(libcrypto::digest_names(with_aliases).into_iter().collect())
    }

    fn openssl_pbkdf2(
        cx: &mut Context,
        password: &Str,
        salt: &Str,
        length: i64,
        iterations: i64,
        algorithm: &Str,
    ) -> Result<Option<Str>> {
        let [length, iterations] = [length, iterations].map(|count| count.max(0) as usize);
        for (index, size) in [password.len(), salt.len(), length, iterations].into_iter().enumerate() {
            check_length(cx, index + 1, size)?;
        }
        if length == 0 {
            return Err(cx.argument_error(3, "must be greater than 0"));
        }
        attempt(cx, |cx| {
            let digest = by_name(if algorithm.is_empty() { b"sha1" } else { algorithm })?;
            let mut key = vec![0; cx.reserve(length, 1)?];
            pbkdf2_hmac(password, salt, iterations, digest, &mut key)?;
            Ok(Str::new(&key))
        })
    }
}
