//! The table of filters, and how one is applied to a value or an array.

use howdah_ext_api::linked::*;
use howdah_interp::{Input, Vm};

use crate::options::{Options, flag, option_error};
use crate::{addresses, numbers, sanitize};

howdah_ext_api::declarations!("functions");

const DEFAULT: i64 = 516;
const CALLBACK: i64 = 1024;
const ENT_QUOTES: i64 = 3;

/// Gives the filtered value, or `None` if the text is invalid.
type Apply = fn(&mut Context, &Str, &Options) -> Result<Option<Value>>;

/// A filter's name, id and work.
struct Filter(&'static str, i64, Apply);

fn accept(text: &Str, is_valid: bool) -> Result<Option<Value>> {
    Ok(is_valid.then(|| text.into()))
}

fn rewritten(text: Str) -> Result<Option<Value>> {
    Ok(Some(text.into()))
}

fn null_if_empty(text: Str, options: &Options) -> Result<Option<Value>> {
    if text.is_empty() && options.has(flag::EMPTY_STRING_NULL) { Ok(Some(Value::NULL)) } else { rewritten(text) }
}

const STRIP_TAGS: Apply = |cx, text, options| null_if_empty(sanitize::without_tags(cx, text, options)?, options);
const RAW: Filter = Filter("unsafe_raw", DEFAULT, |_, text, options| {
    if text.is_empty() {
        null_if_empty(text.clone(), options)
    } else {
        rewritten(sanitize::with_entities(text, options, |_| false))
    }
});

const FILTERS: &[Filter] = &[
    Filter("int", 257, |_, text, options| Ok(numbers::integer(text, options).map(Value::from))),
    Filter("boolean", 258, |_, text, _| Ok(numbers::boolean(text).map(Value::from))),
    Filter("float", 259, |cx, text, options| Ok(numbers::float(cx, text, options)?.map(Value::from))),
    Filter("validate_regexp", 272, |cx, text, options| {
        let pattern = options.text("regexp").ok_or_else(|| option_error(cx, "regexp", "is missing"))?;
        accept(text, cx.call_function("preg_match", &[pattern.into(), text.into()])?.to_bool())
    }),
    Filter("validate_domain", 277, |_, text, options| {
        accept(
            text,
            if options.has(flag::HOSTNAME) { addresses::is_hostname(text) } else { addresses::is_domain(text) },
        )
    }),
    Filter("validate_url", 273, |cx, text, options| accept(text, addresses::is_url(cx, text, options)?)),
    Filter("validate_email", 274, |_, text, options| accept(text, addresses::is_email(text, options))),
    Filter("validate_ip", 275, |_, text, options| accept(text, addresses::is_ip(text, options))),
    Filter("validate_mac", 276, |cx, text, options| {
        accept(text, addresses::is_mac(text, options.character(cx, "separator")?))
    }),
    Filter("string", 513, STRIP_TAGS),
    Filter("stripped", 513, STRIP_TAGS),
    Filter("encoded", 514, |_, text, options| rewritten(sanitize::percent_encoded(text, options))),
    Filter("special_chars", 515, |_, text, options| {
        rewritten(sanitize::with_entities(text, options, |byte| byte < 32 || b"'\"<>&".contains(&byte)))
    }),
    Filter("full_special_chars", 522, |cx, text, options| {
        let quotes = if options.has(flag::NO_ENCODE_QUOTES) { 0 } else { ENT_QUOTES };
        cx.call_function("htmlentities", &[text.into(), quotes.into(), Value::NULL, false.into()]).map(Some)
    }),
    RAW,
    Filter("email", 517, |_, text, _| rewritten(sanitize::keep(text, sanitize::is_email_byte))),
    Filter("url", 518, |_, text, _| rewritten(sanitize::keep(text, sanitize::is_url_byte))),
    Filter("number_int", 519, |_, text, _| rewritten(sanitize::keep(text, sanitize::is_integer_byte))),
    Filter("number_float", 520, |_, text, options| rewritten(sanitize::float_characters(text, options))),
    Filter("add_slashes", 523, |cx, text, _| cx.call_function("addslashes", &[text.into()]).map(Some)),
    Filter("callback", CALLBACK, |cx, text, options| match cx.resolve_callable(&options.values)? {
        Ok(callback) => cx.call(&callback, &[text.into()]).map(Some),
        Err(_) => Err(cx.error("TypeError", cat!(cx.function_name(), "(): Option must be a valid callback"))),
    }),
];

fn find(id: i64) -> Option<&'static Filter> {
    FILTERS.iter().find(|filter| filter.1 == id)
}

fn is_known(cx: &mut Context, id: i64) -> Result<bool> {
    if find(id).is_none() {
        cx.warn(cat!("Unknown filter with ID ", id))?;
    }
    Ok(find(id).is_some())
}

#[inline(never)]
fn entry_of(definition: &Array, name: &str) -> Option<Value> {
    definition.get(name).map(Value::clone_unref)
}

/// A filter with its options.
struct Rule {
    filter: &'static Filter,
    options: Options,
}

impl Rule {
    /// Reads flags, or an array of `filter`, `flags` and `options`.
    #[inline(always)]
    fn new(cx: &mut Context, id: i64, definition: &Value) -> Result<Self> {
        let entries = definition.as_array();
        let entry = |name| entries.and_then(|entries| entry_of(entries, name));
        let id = entry("filter").map_or(id, |id| id.to_int_silently());
        let values = entry("options");
        let mut flags = entry("flags").map(|flags| flags.to_int_silently()).or(definition.as_int());
        if id == CALLBACK && values.is_some() && flags.is_none() {
            flags = Some(0);
        } else if flags.is_none_or(|flags| flags & (flag::REQUIRE_ARRAY | flag::FORCE_ARRAY) == 0) {
            flags = Some(flags.unwrap_or(0) | flag::REQUIRE_SCALAR);
        }
        let options = Options { flags: flags.unwrap_or(0), values: values.into() };
        if options.has(flag::NULL_ON_FAILURE) && options.has(flag::THROW_ON_FAILURE) {
            return Err(cx.argument_error(3, "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE"));
        }
        Ok(Self { filter: find(id).unwrap_or(&RAW), options })
    }

    #[inline]
    fn fail(&self, cx: &mut Context, reason: impl FnOnce() -> Vec<u8>) -> Result<Value> {
        if self.options.has(flag::THROW_ON_FAILURE) {
            return Err(cx.error("Filter\\FilterFailedException", cat!("filter validation failed: ", reason())));
        }
        Ok(if self.options.has(flag::NULL_ON_FAILURE) { Value::NULL } else { false.into() })
    }

    fn apply(&self, cx: &mut Context, value: &Value) -> Result<Value> {
        match value.as_array() {
            Some(_) if self.options.has(flag::REQUIRE_SCALAR) => {
                self.fail(cx, || cat!("not a scalar value (got an array)"))
            }
            Some(_) => self.apply_within(cx, value, &mut Vec::new()),
            None if self.options.has(flag::REQUIRE_ARRAY) => {
                self.fail(cx, || cat!("not an array (got ", value.describe(), ")"))
            }
            None if self.options.has(flag::FORCE_ARRAY) => {
                Ok(Array::from_iter([self.apply_to_scalar(cx, value)?]).into())
            }
            None => self.apply_to_scalar(cx, value),
        }
    }

    /// `enclosing` identifies the arrays that are being filtered, so that one that holds itself ends.
    fn apply_within(&self, cx: &mut Context, value: &Value, enclosing: &mut Vec<u64>) -> Result<Value> {
        let Some(array) = value.as_array() else { return self.apply_to_scalar(cx, value) };
        if enclosing.contains(&value.payload()) {
            return Ok(value.clone());
        }
        cx.check_stack()?;
        enclosing.push(value.payload());
        let filtered = array.try_map(|element| self.apply_within(cx, &element.unref(), enclosing));
        enclosing.pop();
        filtered.map(Value::from)
    }

    fn apply_to_scalar(&self, cx: &mut Context, value: &Value) -> Result<Value> {
        let Filter(name, _, apply) = self.filter;
        let result = match value.as_object() {
            Some(object) if cx.method(object, "__toString").is_none() => {
                self.fail(cx, || cat!("object of type ", object.display_name(), " has no __toString() method"))?
            }
            _ => {
                let text = value.to_str(cx)?;
                let result = apply(cx, &text, &self.options)?;
                result.map_or_else(|| self.fail(cx, || cat!("filter ", name, " not satisfied by '", text, "'")), Ok)?
            }
        };
        let looks_failed =
            if self.options.has(flag::NULL_ON_FAILURE) { result.is_null() } else { result.as_bool() == Some(false) };
        Ok(looks_failed.then(|| self.options.get("default")).flatten().unwrap_or(result))
    }
}

/// The request's input of one `INPUT_*` type as it came, whatever the script has done to the superglobals.
fn input(cx: &mut Context, source: i64) -> Result<Array> {
    Ok(match source {
        0 => Vm::of(cx).input(Input::Form).clone(),
        1 => Vm::of(cx).input(Input::Query).clone(),
        2 => Vm::of(cx).input(Input::Cookies).clone(),
        4 => cx.call_function("getenv", &[])?.into_array().unwrap_or_default(),
        5 => Vm::of(cx).server_variables(),
        _ => return Err(cx.argument_error(1, "must be an INPUT_* constant")),
    })
}

/// What stands for input that is absent. `FILTER_NULL_ON_FAILURE` swaps it with the mark of input that is invalid.
fn absence(definition: &Value) -> Value {
    if flags_of(definition) & flag::NULL_ON_FAILURE == 0 { Value::NULL } else { Value::FALSE }
}

fn flags_of(definition: &Value) -> i64 {
    let in_array = definition.as_array().and_then(|array| array.get("flags"));
    definition.as_int().or(in_array.map(|flags| flags.unref().to_int_silently())).unwrap_or(0)
}

impl Functions for Natives {
    fn filter_has_var(cx: &mut Context, source: i64, name: &Str) -> Result<bool> {
        Ok(input(cx, source)?.contains_key(name))
    }

    fn filter_input(cx: &mut Context, source: i64, name: &Str, id: i64, options: &Value) -> Result<Value> {
        if !is_known(cx, id)? {
            return Ok(false.into());
        }
        if let Some(value) = input(cx, source)?.get(name) {
            return Self::filter_var(cx, value, id, options);
        }
        let inner = options.as_array().and_then(|array| array.get("options")).map(Value::clone_unref);
        match inner.and_then(|inner| inner.as_array()?.get("default").map(Value::clone_unref)) {
            Some(default) => Ok(default),
            None if flags_of(options) & flag::THROW_ON_FAILURE == 0 => Ok(absence(options)),
            None => Err(cx.error("Filter\\FilterFailedException", cat!("input value '", name, "' not found"))),
        }
    }

    fn filter_input_array(cx: &mut Context, source: i64, definitions: &Value, add_empty: bool) -> Result<Value> {
        if !definitions.as_int().map_or(Ok(true), |id| is_known(cx, id))? {
            return Ok(false.into());
        }
        let input = input(cx, source)?;
        if input.is_empty() { Ok(Value::NULL) } else { Self::filter_var_array(cx, &input, definitions, add_empty) }
    }

    fn filter_var(cx: &mut Context, value: &Value, id: i64, options: &Value) -> Result<Value> {
        if is_known(cx, id)? { Rule::new(cx, id, options)?.apply(cx, value) } else { Ok(false.into()) }
    }

    fn filter_var_array(cx: &mut Context, array: &Array, definitions: &Value, add_empty: bool) -> Result<Value> {
        let Some(definitions) = definitions.as_array() else {
            return Self::filter_var(cx, &array.into(), definitions.to_int_silently(), &flag::REQUIRE_ARRAY.into());
        };
        let mut results = Array::new();
        for (key, definition) in definitions {
            match key.as_bytes() {
                None => return Err(cx.argument_exception("TypeError", 2, "must contain only string keys")),
                Some([]) => return Err(cx.argument_error(2, "cannot contain empty keys")),
                Some(_) => {}
            }
            let definition = definition.unref();
            let id = if definition.as_array().is_some() { DEFAULT } else { definition.to_int_silently() };
            let options = if definition.as_array().is_some() { definition.into_owned() } else { Value::NULL };
            match array.get(key) {
                Some(value) => {
                    is_known(cx, id)?;
                    results.set(key, Rule::new(cx, id, &options)?.apply(cx, &value.unref())?);
                }
                None if add_empty => results.set(key, Value::NULL),
                None => {}
            }
        }
        Ok(results.into())
    }

    fn filter_list(_: &mut Context) -> Result<Array> {
        Ok(FILTERS.iter().map(|filter| filter.0).collect())
    }

    fn filter_id(_: &mut Context, name: &Str) -> Result<Option<i64>> {
        Ok(FILTERS.iter().find(|filter| filter.0.as_bytes() == name.as_bytes()).map(|filter| filter.1))
    }
}
