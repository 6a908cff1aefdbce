//! The functions' arguments, and the two ways in which they report an error.

use howdah_ext_api::linked::*;

use crate::error::{Error, Outcome, Stop};
use crate::flags::Flags;
use crate::{decoder, encoder};

howdah_ext_api::declarations!("functions");

#[derive(Default)]
struct LastError(Option<Error>);

impl Functions for Natives {
    fn json_encode(cx: &mut Context, value: &Value, flags: i64, depth: i64) -> Result<Option<Str>> {
        let flags = Flags::from_bits_retain(flags);
        match encoder::encode(cx, value, flags, depth) {
            Ok((text, error)) if flags.contains(Flags::PARTIAL_OUTPUT_ON_ERROR) => {
                *cx.request_state() = LastError(error);
                Ok(Some(text))
            }
            outcome => {
                report(cx, flags, outcome.and_then(|(text, error)| error.map_or(Ok(text), |error| Err(error.into()))))
            }
        }
    }

    fn json_decode(cx: &mut Context, json: &Str, associative: Option<bool>, depth: i64, flags: i64) -> Result<Value> {
        let mut flags = Flags::from_bits_retain(flags);
        flags.set(Flags::OBJECT_AS_ARRAY, associative.unwrap_or(flags.contains(Flags::OBJECT_AS_ARRAY)));
        check_depth(cx, 3, json, depth)?;
        let outcome = decoder::decode(cx, json, flags, depth);
        report(cx, flags, outcome).map(Value::from)
    }

    fn json_validate(cx: &mut Context, json: &Str, depth: i64, flags: i64) -> Result<bool> {
        if flags & !Flags::INVALID_UTF8_IGNORE.bits() != 0 {
            return Err(cx.argument_error(3, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)"));
        }
        let flags = Flags::from_bits_retain(flags);
        check_depth(cx, 2, json, depth)?;
        let outcome = decoder::validate(cx, json, flags, depth);
        Ok(report(cx, flags, outcome)?.is_some())
    }

    #[inline(always)]
    fn json_last_error(cx: &mut Context) -> Result<i64> {
        Ok(cx.request_state::<LastError>().0.map_or(0, |error| error as i64))
    }

    fn json_last_error_msg(cx: &mut Context) -> Result<Str> {
        Ok(cx.request_state::<LastError>().0.map_or("No error", Error::message).into())
    }
}

/// An empty document is a syntax error whatever the depth.
fn check_depth(cx: &mut Context, position: usize, json: &Str, depth: i64) -> Result {
    match depth {
        _ if json.is_empty() => Ok(()),
        ..=0 => Err(cx.argument_error(position, "must be greater than 0")),
        _ if depth > i32::MAX.into() => Err(cx.argument_error(position, cat!("must be less than ", i32::MAX))),
        _ => Ok(()),
    }
}

/// Throws the error if the flags ask for that, and otherwise keeps it for `json_last_error`.
fn report<T>(cx: &mut Context, flags: Flags, outcome: Outcome<T>) -> Result<Option<T>> {
    let outcome = match outcome {
        Ok(result) => Ok(result),
        Err(Stop::Error(error)) => Err(error),
        Err(Stop::Thrown(throw)) => return Err(throw),
    };
    if !flags.contains(Flags::THROW_ON_ERROR) {
        *cx.request_state() = LastError(outcome.as_ref().err().copied());
    } else if let Err(error) = outcome {
        let exception = cx.construct("JsonException", &[error.message().into(), Value::int(error as i64)])?;
        return Err(cx.throw(exception));
    }
    Ok(outcome.ok())
}
