//! Reading ini text into arrays.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::linked::*;
use howdah_ini::{Form, Item, Name, Parser};
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::open::{Opening, Search};

howdah_ext_api::declarations!("ini");

const RAW: i64 = 1;
const TYPED: i64 = 2;

/// What `INI_SCANNER_TYPED` makes of a value.
fn typed(text: &[u8], form: Form) -> Value {
    let is_decimal =
        || !matches!(text, [b'0', b'0'..=b'9', ..]) && text.iter().all(|byte| b"0123456789.".contains(byte));
    match form {
        Form::Switch => (!text.is_empty()).into(),
        Form::Null => Value::NULL,
        Form::Bare => match (Key::from(text).as_int(), str::from_utf8(text).map(str::parse::<f64>)) {
            (Some(integer), _) => integer.into(),
            (None, Ok(Ok(float))) if text.contains(&b'.') && is_decimal() => float.into(),
            _ => text.into(),
        },
        Form::Text => text.into(),
    }
}

fn resolve(cx: &mut Context, name: Name) -> Result<Option<Vec<u8>>> {
    Ok(match name {
        Name::Constant(name) => cx.constant(name)?.map(|value| value.to_str(cx)).transpose()?.map(|text| text.to_vec()),
        Name::Variable(name) => match cx.call_function("get_cfg_var", &[name.into()])?.as_str() {
            Some(configured) => Some(configured.to_vec()),
            None => std::env::var_os(OsStr::from_bytes(name)).map(|value| value.into_encoded_bytes()),
        },
    })
}

/// The array under a key, which replaces anything else there.
fn table_at<'a>(table: &'a mut Array, key: &[u8]) -> &'a mut Array {
    let slot = table.entry(key);
    if slot.as_array().is_none() {
        *slot = Array::new().into();
    }
    slot.as_array_mut().expect("an array has just been put there")
}

fn parse(cx: &mut Context, text: &[u8], origin: &[u8], has_sections: bool, mode: i64) -> Result<Option<Array>> {
    if !(0..=TYPED).contains(&mode) {
        return Err(cx.argument_error(3, "must be one of INI_SCANNER_NORMAL, INI_SCANNER_RAW, or INI_SCANNER_TYPED"));
    }
    let mut parser = if mode == RAW { Parser::raw(text) } else { Parser::new(text) };
    let (mut all, mut section, lent) = (Array::new(), None, RefCell::new((cx, Ok(()))));
    let resolver = |name: Name| {
        let (cx, outcome) = &mut *lent.borrow_mut();
        resolve(*cx, name).unwrap_or_else(|throw| {
            *outcome = Err(throw);
            None
        })
    };
    while let Some(item) = parser.next_item(&resolver) {
        let (cx, outcome) = &mut *lent.borrow_mut();
        std::mem::replace(outcome, Ok(()))?;
        match item {
            Ok(Item::Section(name)) if has_sections => all.set(&section.insert(name)[..], Array::new()),
            Ok(Item::Section(_)) => {}
            Ok(Item::Setting { name, offset, value, form }) => {
                let value = if mode == TYPED { typed(&value, form) } else { value[..].into() };
                let table = if let Some(section) = &section { table_at(&mut all, section) } else { &mut all };
                match offset.as_deref() {
                    None => table.set(name, value),
                    Some([]) => _ = table_at(table, name).push_entry().map(|slot| *slot = value),
                    Some(offset) => table_at(table, name).set(offset, value),
                }
            }
            Err(error) => {
                let message = cat!(error.to_string(), " in ", origin, " on line ", error.line, "\n");
                return cx.raise(Level::WARNING, &message).map(|()| None);
            }
        }
    }
    Ok(Some(all))
}

impl Functions for Natives {
    fn parse_ini_file(
        cx: &mut Context,
        filename: &Str,
        process_sections: bool,
        scanner_mode: i64,
    ) -> Result<Option<Array>> {
        if filename.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let opening = Opening { search: Search::IncludePath, ..Opening::new(filename, b"rb") };
        let Some(file) = opening.open(cx)? else { return Ok(None) };
        let text = Handle::from(file).read_all(cx, usize::MAX)?;
        parse(cx, &text, filename, process_sections, scanner_mode)
    }

    fn parse_ini_string(
        cx: &mut Context,
        ini_string: &Str,
        process_sections: bool,
        scanner_mode: i64,
    ) -> Result<Option<Array>> {
        let text = ini_string.split(|&byte| byte == 0).next().unwrap_or_default();
        parse(cx, text, b"Unknown", process_sections, scanner_mode)
    }
}
