//! `IntlChar`: the properties of Unicode's characters.

use std::ffi::CString;

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, illegal, or_false, string};
use crate::icu::{self, Icu, Status, c_string};

howdah_ext_api::declarations!("character");

const LAST_CODE_POINT: i32 = 0x10FFFF;

/// From its number, or from its UTF-8.
fn code_point(argument: &Value) -> Outcome<i32> {
    const NOT_ONE: &str =
        "Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.";
    let code = match argument.as_str() {
        Some(text) if text.len() == 1 && !text.is_ascii() => None,
        Some(text) => {
            Some(text.as_utf8().and_then(|text| text.parse::<char>().ok()).ok_or_else(|| illegal(NOT_ONE))? as i64)
        }
        None => argument.as_int(),
    };
    code.filter(|code| (0..=LAST_CODE_POINT.into()).contains(code))
        .map(|code| code as i32)
        .ok_or_else(|| illegal("Codepoint out of range"))
}

fn of<T>(cx: &mut Context, argument: &Value, property: impl FnOnce(i32) -> T) -> Result<Option<T>> {
    attempt(cx, |_| code_point(argument).map(property))
}

/// A surrogate too is written as UTF-8 would have it.
fn encoded(code: i32) -> Str {
    let trail = |shift: i32| 0x80 | (code >> shift & 0x3F) as u8;
    char::from_u32(code as u32).map_or_else(
        || Str::new(&[0xED, trail(6), trail(0)]),
        |character| Str::from(&*character.encode_utf8(&mut [0; 4])),
    )
}

/// Maps a character to another, which has the same type.
fn map(cx: &mut Context, argument: &Value, mapping: impl FnOnce(i32) -> i32) -> Result<Value> {
    let typed = |code| if argument.as_str().is_some() { encoded(code).into() } else { Value::from(code) };
    Ok(of(cx, argument, mapping)?.map(typed).into())
}

fn name(code: i32, kind: i64) -> Icu<Vec<u8>> {
    icu::fill(|out, status| icu::u_charName(code, kind as i32, out, status))
}

fn property_name(cx: &mut Context, name: Option<CString>) -> Result<Option<Str>> {
    attempt(cx, |_| name.map(|name| name.to_bytes().into()).ok_or_else(|| illegal("Failed to get property name")))
}

fn version(function: impl FnOnce(&mut [u8; 4])) -> Array {
    let mut parts = [0; 4];
    function(&mut parts);
    parts.into_iter().map(i32::from).collect()
}

/// Methods that take a character and give what one of ICU's functions does.
macro_rules! properties {
    ($result:ty: $($method:ident $function:ident),*) => {$(
        fn $method(cx: &mut Context, character: &Value) -> Result<Option<$result>> {
            of(cx, character, |code| icu::$function(code).into())
        }
    )*};
}

macro_rules! mappings {
    ($($method:ident $function:ident),*) => {$(
        fn $method(cx: &mut Context, character: &Value) -> Result<Value> {
            map(cx, character, icu::$function)
        }
    )*};
}

impl IntlCharMethods for Natives {
    properties!(bool:
        isalnum u_isalnum, isalpha u_isalpha, isbase u_isbase, isblank u_isblank, iscntrl u_iscntrl,
        isdefined u_isdefined, isdigit u_isdigit, isgraph u_isgraph, is_id_ignorable u_isIDIgnorable,
        is_id_part u_isIDPart, is_id_start u_isIDStart, is_iso_control u_isISOControl, is_java_id_part u_isJavaIDPart,
        is_java_id_start u_isJavaIDStart, is_java_space_char u_isJavaSpaceChar, islower u_islower,
        is_mirrored u_isMirrored, isprint u_isprint, ispunct u_ispunct, isspace u_isspace, istitle u_istitle,
        is_u_alphabetic u_isUAlphabetic, is_u_lowercase u_isULowercase, isupper u_isupper,
        is_u_uppercase u_isUUppercase, is_u_white_space u_isUWhiteSpace, is_whitespace u_isWhitespace,
        isxdigit u_isxdigit
    );
    properties!(i64:
        char_digit_value u_charDigitValue, char_direction u_charDirection, char_type u_charType,
        get_block_code ublock_getCode, get_combining_class u_getCombiningClass
    );
    properties!(f64: get_numeric_value u_getNumericValue);
    mappings!(
        char_mirror u_charMirror, get_bidi_paired_bracket u_getBidiPairedBracket, tolower u_tolower, totitle u_totitle,
        toupper u_toupper
    );

    fn chr(cx: &mut Context, character: &Value) -> Result<Option<Str>> {
        of(cx, character, encoded)
    }

    fn ord(cx: &mut Context, character: &Value) -> Result<Option<i64>> {
        of(cx, character, i64::from)
    }

    fn has_binary_property(cx: &mut Context, character: &Value, property: i64) -> Result<Option<bool>> {
        of(cx, character, |code| icu::u_hasBinaryProperty(code, property as i32))
    }

    fn get_int_property_value(cx: &mut Context, character: &Value, property: i64) -> Result<Option<i64>> {
        of(cx, character, |code| icu::u_getIntPropertyValue(code, property as i32).into())
    }

    fn get_int_property_min_value(_: &mut Context, property: i64) -> Result<i64> {
        Ok(icu::u_getIntPropertyMinValue(property as i32).into())
    }

    fn get_int_property_max_value(_: &mut Context, property: i64) -> Result<i64> {
        Ok(icu::u_getIntPropertyMaxValue(property as i32).into())
    }

    fn char_age(cx: &mut Context, character: &Value) -> Result<Option<Array>> {
        of(cx, character, |code| version(|parts| icu::u_charAge(code, parts)))
    }

    fn get_unicode_version(_: &mut Context) -> Result<Array> {
        Ok(version(icu::u_getUnicodeVersion))
    }

    fn char_name(cx: &mut Context, character: &Value, kind: i64) -> Result<Option<Str>> {
        attempt(cx, |_| string(name(code_point(character)?, kind), "Failure getting character name"))
    }

    fn char_from_name(cx: &mut Context, name: &Str, kind: i64) -> Result<Option<i64>> {
        attempt(cx, |_| icu::call(|status| icu::u_charFromName(kind as i32, &c_string(name), status).into()).or_say(""))
    }

    fn enum_char_names(cx: &mut Context, start: &Value, end: &Value, callback: &Callable, kind: i64) -> Result<bool> {
        let outcome = attempt(cx, |cx| {
            for code in code_point(start)?..code_point(end)? {
                let name = name(code, kind).or_say("")?;
                if !name.is_empty() {
                    cx.call(callback, &[code.into(), kind.into(), name.into()])?;
                }
            }
            Ok(())
        });
        Ok(outcome?.is_some())
    }

    fn enum_char_types(cx: &mut Context, callback: &Callable) -> Result {
        let mut start = 0;
        while start <= LAST_CODE_POINT {
            let category = icu::u_charType(start);
            let end = (start..=LAST_CODE_POINT)
                .find(|&code| icu::u_charType(code) != category)
                .unwrap_or(LAST_CODE_POINT + 1);
            cx.call(callback, &[start.into(), end.into(), i32::from(category).into()])?;
            start = end;
        }
        Ok(())
    }

    fn digit(cx: &mut Context, character: &Value, base: i64) -> Result<Value> {
        let Some(digit) = of(cx, character, |code| icu::u_digit(code, base as i8))? else { return Ok(Value::NULL) };
        or_false(attempt(cx, |_| if digit < 0 { Err(illegal("Invalid digit")) } else { Ok(digit) }))
    }

    fn for_digit(_: &mut Context, digit: i64, base: i64) -> Result<i64> {
        Ok(icu::u_forDigit(digit as i32, base as i8).into())
    }

    fn fold_case(cx: &mut Context, character: &Value, options: i64) -> Result<Value> {
        map(cx, character, |code| icu::u_foldCase(code, options as u32))
    }

    fn get_fc_nfkc_closure(cx: &mut Context, character: &Value) -> Result<Value> {
        let closure = |code| icu::text(|out, status: &mut Status| icu::u_getFC_NFKC_Closure(code, out, status));
        Ok(of(cx, character, |code| closure(code).map_or(Value::FALSE, Value::from))?.into())
    }

    fn get_property_enum(_: &mut Context, alias: &Str) -> Result<i64> {
        Ok(icu::u_getPropertyEnum(&c_string(alias)).into())
    }

    fn get_property_value_enum(_: &mut Context, property: i64, alias: &Str) -> Result<i64> {
        Ok(icu::u_getPropertyValueEnum(property as i32, &c_string(alias)).into())
    }

    fn get_property_name(cx: &mut Context, property: i64, kind: i64) -> Result<Option<Str>> {
        property_name(cx, icu::u_getPropertyName(property as i32, kind as i32))
    }

    fn get_property_value_name(cx: &mut Context, property: i64, value: i64, kind: i64) -> Result<Option<Str>> {
        property_name(cx, icu::u_getPropertyValueName(property as i32, value as i32, kind as i32))
    }
}

/// One more than the last property of the kind that starts at a number.
fn property_limit(first: i32) -> Result<Value> {
    const LONG_NAME: i32 = 1;
    Ok((first..).find(|&property| icu::u_getPropertyName(property, LONG_NAME).is_none()).into())
}

fn value_count(property: &std::ffi::CStr) -> Result<Value> {
    Ok((icu::u_getIntPropertyMaxValue(icu::u_getPropertyEnum(property)) + 1).into())
}

/// These grow with Unicode.
impl Constants for Natives {
    fn intl_char_unicode_version(_: &mut Context) -> Result<Value> {
        Ok(icu::version(icu::u_getUnicodeVersion).into())
    }

    fn intl_char_property_binary_limit(_: &mut Context) -> Result<Value> {
        property_limit(0)
    }

    fn intl_char_property_int_limit(_: &mut Context) -> Result<Value> {
        property_limit(0x1000)
    }

    fn intl_char_property_string_limit(_: &mut Context) -> Result<Value> {
        property_limit(0x4000)
    }

    fn intl_char_block_code_count(_: &mut Context) -> Result<Value> {
        value_count(c"Block")
    }

    fn intl_char_jg_count(_: &mut Context) -> Result<Value> {
        value_count(c"Joining_Group")
    }

    fn intl_char_lb_count(_: &mut Context) -> Result<Value> {
        value_count(c"Line_Break")
    }
}
