//! Asking for a value's type, and changing it.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("types");

impl Functions for Natives {
    fn gettype(_: &mut Context, value: &Value) -> Result<Str> {
        Ok(match value.view() {
            View::Null | View::Ref(_) => interned!("NULL"),
            View::Bool(_) => interned!("boolean"),
            View::Int(_) => interned!("integer"),
            View::Float(_) => interned!("double"),
            View::Str(_) => interned!("string"),
            View::Array(_) => interned!("array"),
            View::Object(_) => interned!("object"),
            View::Resource(resource) if resource.is_open() => interned!("resource"),
            View::Resource(_) => interned!("resource (closed)"),
        })
    }

    fn get_debug_type(_: &mut Context, value: &Value) -> Result<Str> {
        Ok(match value.view() {
            View::Object(object) => object.class_name().slice(..object.display_name().len()),
            View::Resource(resource) if resource.is_open() => Str::new(&cat!("resource (", resource.type_name(), ")")),
            View::Resource(_) => "resource (closed)".into(),
            _ => value.type_name().into(),
        })
    }

    fn settype(cx: &mut Context, variable: &Ref, type_name: &Str) -> Result<bool> {
        let value = variable.get();
        let converted = match type_name.to_lower().as_bytes() {
            b"int" | b"integer" => value.to_int(cx)?.into(),
            b"float" | b"double" => value.to_float(cx)?.into(),
            b"string" => value.to_str(cx).inspect_err(|_| blank(variable))?.into(),
            b"bool" | b"boolean" => Self::boolval(cx, &value)?.into(),
            b"array" => warn_if_nan(cx, &value, "array").and_then(|()| value.to_array(cx))?.into(),
            b"object" => warn_if_nan(cx, &value, "object").and_then(|()| to_object(cx, value))?,
            b"null" => warn_if_nan(cx, &value, "null")?.into(),
            b"resource" => return Err(cx.error("ValueError", "Cannot convert to resource type")),
            _ => return Err(cx.argument_error(2, "must be a valid type")),
        };
        cx.assign(variable, converted)?;
        Ok(true)
    }

    #[inline(always)]
    fn intval(cx: &mut Context, value: &Value, base: i64) -> Result<i64> {
        match value.as_str() {
            Some(text) if base != 10 => Ok(parse_in_base(text, base)),
            _ => value.to_int(cx),
        }
    }

    fn floatval(cx: &mut Context, value: &Value) -> Result<f64> {
        value.to_float(cx)
    }

    fn boolval(cx: &mut Context, value: &Value) -> Result<bool> {
        warn_if_nan(cx, value, "bool")?;
        Ok(value.to_bool())
    }

    fn strval(cx: &mut Context, value: &Value) -> Result<Str> {
        value.to_str(cx)
    }

    fn is_null(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.is_null())
    }

    fn is_bool(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Bool)
    }

    fn is_int(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Int)
    }

    fn is_float(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Float)
    }

    #[inline(always)]
    fn is_numeric(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.as_number().or_else(|| number::parse_numeric(value.as_str()?)).is_some())
    }

    fn is_string(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Str)
    }

    fn is_array(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Array)
    }

    fn is_object(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.tag() == Tag::Object)
    }

    fn is_scalar(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(matches!(value.tag(), Tag::Bool | Tag::Int | Tag::Float | Tag::Str))
    }

    fn is_iterable(cx: &mut Context, value: &Value) -> Result<bool> {
        Ok(is_array_or(cx, value, "Traversable"))
    }

    fn is_countable(cx: &mut Context, value: &Value) -> Result<bool> {
        Ok(is_array_or(cx, value, "Countable"))
    }

    #[inline(always)]
    fn is_resource(_: &mut Context, value: &Value) -> Result<bool> {
        Ok(value.as_resource().is_some_and(Resource::is_open))
    }

    fn get_resource_type(cx: &mut Context, resource: &Value) -> Result<Str> {
        Ok(any_resource(cx, resource)?.type_name().into())
    }

    fn get_resource_id(cx: &mut Context, resource: &Value) -> Result<i64> {
        Ok(any_resource(cx, resource)?.id())
    }
}

fn any_resource<'a>(cx: &mut Context, value: &'a Value) -> Result<&'a Resource> {
    value.as_resource().ok_or_else(|| cx.argument_type_error(1, "resource", value))
}

fn is_array_or(cx: &mut Context, value: &Value, interface: &str) -> bool {
    value.tag() == Tag::Array || value.as_object().is_some_and(|object| cx.is_instance(object, interface))
}

/// A failed conversion to a string leaves an empty one, unless a typed property shares the variable.
fn blank(variable: &Ref) {
    if variable.constraint().get() == 0 {
        variable.set(Str::empty());
    }
}

fn warn_if_nan(cx: &mut Context, value: &Value, target: &str) -> Result {
    if value.as_float().is_some_and(f64::is_nan) {
        cx.raise(Level::WARNING, &cat!("unexpected NAN value was coerced to ", target))?;
    }
    Ok(())
}

/// `(object)`.
fn to_object(cx: &mut Context, value: Value) -> Result<Value> {
    let mut properties = Array::new();
    match value.view() {
        View::Object(_) => return Ok(value),
        View::Null => {}
        View::Array(array) => {
            array.iter().for_each(|(key, value)| properties.set(Key::Str(&key.to_str()), value.clone_element()));
        }
        _ => properties.set("scalar", value),
    }
    let object = cx.construct("stdClass", &[])?;
    object.replace_dynamic_properties(Some(properties));
    Ok(object.into())
}

/// Reads an integer as C's `strtol` does, saturating, but with PHP's `0b` and `0o` prefixes too. Base 0 goes by the prefix.
fn parse_in_base(text: &[u8], base: i64) -> i64 {
    let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count();
    let (sign, text) = match &text[blanks..] {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (base, digits) = match (base, text) {
        (0 | 16, [b'0', b'x' | b'X', digits @ ..]) => (16, digits),
        (0 | 8, [b'0', b'o' | b'O', digits @ ..]) => (8, digits),
        (0 | 2, [b'0', b'b' | b'B', digits @ ..]) => (2, digits),
        (0, [b'0', ..]) => (8, text),
        (0, _) => (10, text),
        (2..=36, _) => (base, text),
        _ => return 0,
    };
    let digits = digits.iter().map_while(|&byte| char::from(byte).to_digit(base as u32));
    digits.fold(0, |total: i64, digit| total.saturating_mul(base).saturating_add(sign * i64::from(digit)))
}
