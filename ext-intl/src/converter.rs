//! `UConverter`: from one encoding to another.

use std::cell::RefCell;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::error::{Failure, Outcome, attempt, illegal, or_false};
use crate::icu::{self, Converter, Icu, Owned, Status, c_string};
use crate::instance::{Content, Instance, Receiver, error_methods};

howdah_ext_api::declarations!("converter");

const REASONS: [&str; 6] = ["UNASSIGNED", "ILLEGAL", "IRREGULAR", "RESET", "CLOSE", "CLONE"];
const UNASSIGNED: i64 = 0;
const ILLEGAL: i64 = 1;
const IRREGULAR: i64 = 2;

type State = Instance<Pair>;
type End = RefCell<Rc<Owned<Converter>>>;

pub(crate) struct Pair {
    source: End,
    destination: End,
}

impl Content for Pair {
    const CLASS: &'static str = "UConverter";

    fn duplicate(&self) -> Option<Self> {
        let copy = |end: &End| icu::require(|status| icu::ucnv_safeClone(&end.borrow(), None, None, status)).ok();
        Some(Self {
            source: Rc::new(copy(&self.source)?).into(),
            destination: Rc::new(copy(&self.destination)?).into(),
        })
    }
}

fn failed(status: Status) -> Failure {
    Failure::Icu(status, cat!("returned error ", i64::from(status.0), ": ", status.name()))
}

fn open(cx: &mut Context, encoding: &[u8]) -> Result<Icu<Owned<Converter>>> {
    let mut status = Status::default();
    let Some(converter) = icu::ucnv_open(&c_string(encoding), &mut status) else { return Ok(Err(status)) };
    if status == Status::AMBIGUOUS_ALIAS {
        cx.warn(cat!("Ambiguous encoding specified, using ", name(&converter).unwrap_or_default()))?;
    }
    Ok(Ok(converter))
}

fn name(converter: &Converter) -> Icu<Vec<u8>> {
    icu::name(|status| icu::ucnv_getName(converter, status))
}

fn set_encoding(cx: &mut Context, this: This<'_, State>, end: fn(&Pair) -> &End, encoding: &Str) -> Result<bool> {
    this.succeeds(cx, |cx, pair| {
        end(pair).replace(Rc::new(open(cx, encoding)?.map_err(failed)?));
        Ok(())
    })
}

fn convert(from: &Converter, to: &Converter, bytes: &[u8]) -> Outcome<Str> {
    let text = icu::fill(|out, status| icu::ucnv_toUChars(from, out, bytes, status)).map_err(failed)?;
    Ok(Str::new(&icu::fill(|out, status| icu::ucnv_fromUChars(to, out, &text, status)).map_err(failed)?))
}

/// Asks one of a subclass's callbacks what is to stand for what could not be converted. It must clear the error.
fn ask(cx: &mut Context, this: &Object, method: &str, status: Status, arguments: [Value; 2]) -> Outcome<Vec<Value>> {
    let reason = if status == Status::INVALID_CHARACTER { UNASSIGNED } else { ILLEGAL };
    let [source, bad] = arguments;
    let call = [this.into(), method.into(), reason.into(), source, bad, status.0.into()];
    let answer = cx.call_function("Howdah\\Intl\\call_converter", &call)?.into_array().unwrap_or_default();
    if let Some(status) = answer.get(1).and_then(|status| status.as_int()).filter(|&status| status > 0) {
        return Err(failed(Status(status as i32)));
    }
    let replacement = answer.get(0).unwrap_or_default();
    Ok(replacement.as_array().map_or_else(|| vec![replacement.clone()], |parts| parts.values().collect()))
}

/// As [`convert`], with the callbacks of a subclass.
fn convert_asking(cx: &mut Context, this: &Object, from: &Converter, to: &Converter, mut bytes: &[u8]) -> Outcome<Str> {
    let (from, to) = (from.strict().map_err(failed)?, to.strict().map_err(failed)?);
    let (mut text, mut result) = (Vec::new(), Vec::new());
    while let Err((status, bad)) = from.decode(&mut bytes, &mut text) {
        for part in ask(cx, this, "toUCallback", status, [bytes.into(), bad.into()])? {
            match part.view() {
                View::Null => {}
                View::Int(code) if let Some(character) = u32::try_from(code).ok().and_then(char::from_u32) => {
                    text.extend(&*character.encode_utf16(&mut [0; 2]));
                }
                View::Str(part) => text.extend(String::from_utf8_lossy(part).encode_utf16()),
                _ => return Err(illegal("toUCallback() specified illegal type for substitution character")),
            }
        }
    }
    let mut text = &text[..];
    while let Err((status, bad)) = to.encode(&mut text, &mut result) {
        let code = char::decode_utf16(bad)
            .next()
            .map_or(0, |code| code.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from));
        for part in ask(cx, this, "fromUCallback", status, [Array::from_iter([code]).into(), code.into()])? {
            match part.view() {
                View::Null => {}
                View::Int(byte) => result.push(byte as u8),
                View::Str(part) => result.extend(&**part),
                _ => return Err(illegal("fromUCallback() specified illegal type for substitution character")),
            }
        }
    }
    Ok(Str::new(&result))
}

/// What the callbacks do unless they are overridden: answer with an end's substitute.
fn substitute(cx: &mut Context, end: &End, reason: i64, error: &Ref) -> Result<Value> {
    if !(UNASSIGNED..=IRREGULAR).contains(&reason) {
        return Ok(Value::NULL);
    }
    let bytes = end.borrow().substitute();
    cx.assign(error, bytes.as_ref().map_or_else(|status| status.0, |_| 0).into())?;
    Ok(bytes.ok().into())
}

/// The names that a function has under the numbers from zero.
fn numbered(function: impl Fn(u16, &mut Status) -> Option<std::ffi::CString>) -> Array {
    (0..u16::MAX).map_while(|index| icu::name(|status| function(index, status)).ok()).collect()
}

impl UConverterMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, State>, destination: Option<&Str>, source: Option<&Str>) -> Result {
        this.construct(cx, |cx| {
            let mut end = |encoding: Option<&Str>| -> Outcome<End> {
                Ok(Rc::new(open(cx, encoding.map_or(b"utf-8", |encoding| encoding))?.map_err(failed)?).into())
            };
            Ok(Pair { source: end(source)?, destination: end(destination)? })
        })
    }

    fn convert(cx: &mut Context, this: This<'_, State>, bytes: &Str, is_reversed: bool) -> Result<Option<Str>> {
        this.attempt(cx, |cx, pair| {
            let [source, destination] = [&pair.source, &pair.destination].map(|end| end.borrow().clone());
            let (from, to) = if is_reversed { (destination, source) } else { (source, destination) };
            match &*this.object().class_name() {
                b"UConverter" => convert(&from, &to, bytes),
                _ => convert_asking(cx, this.object(), &from, &to, bytes),
            }
        })
    }

    fn transcode(cx: &mut Context, bytes: &Str, to: &Str, from: &Str, options: Option<&Array>) -> Result<Option<Str>> {
        attempt(cx, |cx| {
            let mut end = |encoding: &Str, option: &str| -> Outcome<_> {
                let problem = |status: Status| {
                    Failure::Icu(status, cat!("Error setting encoding: ", i64::from(status.0), " - ", status.name()))
                };
                let converter = open(cx, encoding)?.map_err(problem)?;
                let substitute = options.and_then(|options| options.get(option)?.into_str());
                substitute.map_or(Ok(()), |bytes| converter.set_substitute(&bytes)).map_err(failed).map(|()| converter)
            };
            let (from, to) = (end(from, "from_subst")?, end(to, "to_subst")?);
            convert(&from, &to, bytes)
        })
    }

    fn from_u_callback(
        cx: &mut Context,
        this: This<'_, State>,
        reason: i64,
        _: &Array,
        _: i64,
        error: &Ref,
    ) -> Result<Value> {
        this.content(cx).and_then(|pair| substitute(cx, &pair.destination, reason, error))
    }

    fn to_u_callback(
        cx: &mut Context,
        this: This<'_, State>,
        reason: i64,
        _: &Str,
        _: &Str,
        error: &Ref,
    ) -> Result<Value> {
        this.content(cx).and_then(|pair| substitute(cx, &pair.source, reason, error))
    }

    fn get_aliases(_: &mut Context, name: &Str) -> Result<Value> {
        Ok(numbered(|index, status| icu::ucnv_getAlias(&c_string(name), index, status)).into())
    }

    fn get_available(_: &mut Context) -> Result<Array> {
        Ok((0..icu::ucnv_countAvailable())
            .filter_map(icu::ucnv_getAvailableName)
            .map(|name| name.into_bytes())
            .collect())
    }

    fn get_standards(_: &mut Context) -> Result<Option<Array>> {
        Ok(Some(numbered(icu::ucnv_getStandard)))
    }

    fn get_destination_encoding(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        or_false(this.attempt(cx, |_, pair| name(&pair.destination.borrow()).map_err(failed)))
    }

    fn get_source_encoding(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        or_false(this.attempt(cx, |_, pair| name(&pair.source.borrow()).map_err(failed)))
    }

    fn get_destination_type(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        Ok(icu::ucnv_getType(&this.content(cx)?.destination.borrow()).into())
    }

    fn get_source_type(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        Ok(icu::ucnv_getType(&this.content(cx)?.source.borrow()).into())
    }

    fn set_destination_encoding(cx: &mut Context, this: This<'_, State>, encoding: &Str) -> Result<bool> {
        set_encoding(cx, this, |pair| &pair.destination, encoding)
    }

    fn set_source_encoding(cx: &mut Context, this: This<'_, State>, encoding: &Str) -> Result<bool> {
        set_encoding(cx, this, |pair| &pair.source, encoding)
    }

    fn get_subst_chars(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        or_false(this.attempt(cx, |_, pair| pair.source.borrow().substitute().map_err(failed)))
    }

    fn set_subst_chars(cx: &mut Context, this: This<'_, State>, bytes: &Str) -> Result<bool> {
        this.succeeds(cx, |_, pair| {
            let [destination, source] = [&pair.destination, &pair.source].map(|end| end.borrow().set_substitute(bytes));
            destination.and(source).map_err(failed)
        })
    }

    fn reason_text(cx: &mut Context, reason: i64) -> Result<Str> {
        let name = REASONS
            .get(reason as usize)
            .ok_or_else(|| cx.argument_error(1, "must be a UConverter::REASON_* constant"))?;
        Ok(Str::new(&cat!("REASON_", *name)))
    }

    error_methods!(i64, Option<Str>);
}
