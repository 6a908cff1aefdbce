//! Roots, logarithms and trigonometry.

use std::f64::consts::{E, PI};

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("transcendental");

// Rust computes these three itself, and not always to the same last digit as the C library that PHP calls.
// SAFETY: the signatures are C's, and each function takes any float.
#[expect(unsafe_code)]
unsafe extern "C" {
    safe fn asinh(num: f64) -> f64;
    safe fn acosh(num: f64) -> f64;
    safe fn atanh(num: f64) -> f64;
}

macro_rules! unary {
    ($($name:ident: $function:expr;)*) => {$(
        #[inline]
        fn $name(_: &mut Context, num: f64) -> Result<f64> {
            Ok($function(num))
        }
    )*};
}

impl Functions for Natives {
    unary! {
        sqrt: f64::sqrt;
        exp: f64::exp;
        expm1: f64::exp_m1;
        log10: f64::log10;
        log1p: f64::ln_1p;
        sin: f64::sin;
        cos: f64::cos;
        tan: f64::tan;
        asin: f64::asin;
        acos: f64::acos;
        atan: f64::atan;
        sinh: f64::sinh;
        cosh: f64::cosh;
        tanh: f64::tanh;
        asinh: asinh;
        acosh: acosh;
        atanh: atanh;
        deg2rad: |num| num / 180.0 * PI;
        rad2deg: |num| num / PI * 180.0;
    }

    fn log(cx: &mut Context, num: f64, base: f64) -> Result<f64> {
        Ok(match base {
            E => num.ln(),
            2.0 => num.log2(),
            10.0 => num.log10(),
            1.0 => f64::NAN,
            ..=0.0 => return Err(cx.argument_error(2, "must be greater than 0")),
            _ => num.ln() / base.ln(),
        })
    }

    fn atan2(_: &mut Context, y: f64, x: f64) -> Result<f64> {
        Ok(y.atan2(x))
    }

    fn hypot(_: &mut Context, x: f64, y: f64) -> Result<f64> {
        Ok(x.hypot(y))
    }

    fn pi(_: &mut Context) -> Result<f64> {
        Ok(PI)
    }
}
