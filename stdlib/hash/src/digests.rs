//! Hashing a string with a named algorithm.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value};
use subtle::ConstantTimeEq;

use crate::algorithm::{ALGORITHMS, Algorithm, present};

howdah_ext_api::declarations!("digests");

impl Functions for Natives {
    fn hash(cx: &mut Context, name: &Str, data: &Str, binary: bool, options: &Array) -> Result<Str> {
        let algorithm = Algorithm::argument(cx, name)?;
        Ok(present(&(algorithm.digest)(&algorithm.tuning(cx, options)?, data), binary))
    }

    fn hash_algos(_: &mut Context) -> Result<Array> {
        Ok(ALGORITHMS.iter().map(|algorithm| algorithm.name).collect())
    }

    fn hash_hmac_algos(_: &mut Context) -> Result<Array> {
        Ok(ALGORITHMS.iter().filter_map(|algorithm| algorithm.block_size.and(Some(algorithm.name))).collect())
    }

    fn hash_equals(cx: &mut Context, known: &Value, given: &Value) -> Result<bool> {
        let known = known.as_str().ok_or_else(|| cx.argument_type_error(1, "string", known))?;
        let given = given.as_str().ok_or_else(|| cx.argument_type_error(2, "string", given))?;
        Ok(known.ct_eq(given).into())
    }
}
