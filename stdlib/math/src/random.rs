//! Random numbers from the request's own Mersenne Twister, and from the operating system.

pub(crate) mod engines;
mod interval;
mod mersenne;
mod pcg;
pub(crate) mod randomizer;
pub(crate) mod shuffling;
mod source;
mod xoshiro;

use howdah_ext_api::linked::*;
use mersenne::{MersenneTwister, Variant};
use source::{Secure, Source};

howdah_ext_api::declarations!("random");

const MT_RAND_PHP: i64 = 1;

impl Functions for Natives {
    fn mt_srand(cx: &mut Context, seed: Option<i64>, mode: i64) -> Result {
        let variant = Variant::of(cx, mode == MT_RAND_PHP)?;
        *cx.request_state() =
            seed.map_or_else(|| MersenneTwister::unseeded(variant), |seed| MersenneTwister::new(seed as u32, variant));
        Ok(())
    }

    #[inline]
    fn mt_rand(cx: &mut Context, min: Option<i64>, max: Option<i64>) -> Result<i64> {
        match (min, max) {
            (Some(min), Some(max)) if min <= max => Ok(twister(cx).between(min, max)),
            (Some(_), Some(_)) => Err(cx.argument_error(2, "must be greater than or equal to argument #1 ($min)")),
            (None, None) => Ok((twister(cx).next_word() >> 1).into()),
            _ => {
                Err(cx.error("ArgumentCountError", cat!(cx.function_name(), "() expects exactly 2 arguments, 1 given")))
            }
        }
    }

    fn rand(cx: &mut Context, min: Option<i64>, max: Option<i64>) -> Result<i64> {
        match (min, max) {
            (Some(min), Some(max)) => Ok(twister(cx).between(min.min(max), min.max(max))),
            _ => Self::mt_rand(cx, min, max),
        }
    }

    fn mt_getrandmax(_: &mut Context) -> Result<i64> {
        Ok(i32::MAX.into())
    }

    fn random_bytes(cx: &mut Context, length: i64) -> Result<Str> {
        let mut bytes = StrBuf::with_capacity(length_argument(cx, 1, length)?);
        bytes.fill(0, length as usize);
        Secure(cx).fill(&mut bytes)?;
        Ok(bytes.finish())
    }

    fn random_int(cx: &mut Context, min: i64, max: i64) -> Result<i64> {
        if min > max {
            return Err(cx.argument_error(1, "must be less than or equal to argument #2 ($max)"));
        }
        Secure(cx).range(min, max)
    }

    fn lcg_value(cx: &mut Context) -> Result<f64> {
        // No script can seed this one, so any source will do. The half keeps it off both 0 and 1.
        Ok((f64::from(Secure(cx).next_u32()?) + 0.5) / 2f64.powi(32))
    }
}

#[inline(always)]
fn twister(cx: &mut Context) -> &mut MersenneTwister {
    cx.request_state()
}

/// How many bytes a script asks for.
fn length_argument(cx: &mut Context, position: usize, length: i64) -> Result<usize> {
    if length < 1 { Err(cx.argument_error(position, "must be greater than 0")) } else { cx.reserve(length as usize, 1) }
}
