//! Query strings, to and from nested arrays.

use howdah_ext_api::linked::{Array, Context, Key, Level, Object, Ref, Result, Str, StrBuf, Value, View, cat};
use smallvec::SmallVec;

use super::parse::cut;
use super::percent::{decode_form, encode_form, encode_raw};
use crate::byte_set::{is_space, span};
use crate::rewrite::map_bytes;

howdah_ext_api::declarations!("url/query");

const RFC_3986: i64 = 2;

impl Functions for Natives {
    fn http_build_query(
        cx: &mut Context,
        data: &Value,
        numeric_prefix: &Str,
        separator: Option<&Str>,
        encoding_type: i64,
    ) -> Result<Str> {
        if let Some(case) = data.as_object().filter(|object| is_enum(cx, object)) {
            return Err(cx.argument_exception(
                "TypeError",
                1,
                cat!("must not be an enum, ", case.display_name(), " given"),
            ));
        }
        let mut builder = Builder {
            out: StrBuf::with_capacity(16 * data.as_array().map_or(2, Array::len)),
            separator: separator.cloned().unwrap_or_else(|| separator_setting(cx, "arg_separator.output")),
            encode: if encoding_type == RFC_3986 { encode_raw } else { encode_form },
            numeric_prefix,
            name: StrBuf::new(),
            ancestors: SmallVec::new(),
        };
        builder.value(cx, data)?;
        Ok(builder.out.finish())
    }

    fn parse_str(cx: &mut Context, string: &Str, result: &Ref) -> Result {
        let separators = separator_setting(cx, "arg_separator.input");
        let (max_count, max_depth) = (limit(cx, "max_input_vars"), limit(cx, "max_input_nesting_level"));
        let mut variables = Array::new();
        let pairs = cut(string, 0).0.split(|byte| separators.contains(byte)).filter(|pair| !pair.is_empty());
        for (index, pair) in pairs.enumerate() {
            if index == max_count {
                let advice = ". To increase the limit change max_input_vars in php.ini.";
                cx.raise(Level::WARNING, &cat!("Input variables exceeded ", max_count, advice))?;
                break;
            }
            let (name, value) = cut(pair, b'=');
            let (name, value) = (decode_form(&name.into()), decode_form(&value.unwrap_or_default().into()));
            add_variable(&mut variables, &name, value.into(), max_depth);
        }
        cx.assign(result, variables.into())
    }
}

fn separator_setting(cx: &Context, name: &str) -> Str {
    cx.setting(name).filter(|separator| !separator.is_empty()).unwrap_or_else(|| Str::byte(b'&'))
}

fn limit(cx: &Context, name: &str) -> usize {
    cx.setting(name).map_or(usize::MAX, |limit| Value::from(limit).to_int_silently() as usize)
}

fn is_enum(cx: &Context, object: &Object) -> bool {
    cx.class_info(cx.class_of(object)).is_enum
}

struct Builder<'a> {
    out: StrBuf,
    separator: Str,
    encode: fn(&Str) -> Str,
    numeric_prefix: &'a [u8],
    /// The encoded name of the value at hand.
    name: StrBuf,
    /// The addresses of the arrays and objects around it. One that contains itself is passed over.
    ancestors: SmallVec<[usize; 8]>,
}

impl Builder<'_> {
    fn value(&mut self, cx: &mut Context, value: &Value) -> Result {
        let text = match value.view() {
            View::Null | View::Resource(_) => return Ok(()),
            View::Ref(reference) => return self.value(cx, &reference.get()),
            View::Array(array) => return self.members(cx, array.address(), array),
            View::Object(case) if is_enum(cx, case) => match cx.find_property(case, &"value".into(), None)? {
                Some(value) => value.to_str(cx)?,
                None => {
                    let message = cat!("Unbacked enum ", case.display_name(), " cannot be converted to a string");
                    return Err(cx.error("ValueError", message));
                }
            },
            View::Object(object) => {
                let properties = cx.properties_in_view(object)?;
                return self.members(cx, object.address(), &properties);
            }
            View::Bool(flag) => Str::from_int(flag.into()),
            View::Int(number) => {
                self.start_pair();
                self.out.push_int(number);
                return Ok(());
            }
            View::Float(_) | View::Str(_) => value.to_str(cx)?,
        };
        self.start_pair();
        self.out.extend(&(self.encode)(&text));
        Ok(())
    }

    #[inline]
    fn start_pair(&mut self) {
        if !self.out.is_empty() {
            self.out.extend(&self.separator);
        }
        self.out.extend(&self.name);
        self.out.push(b'=');
    }

    fn members(&mut self, cx: &mut Context, address: usize, members: &Array) -> Result {
        if self.ancestors.contains(&address) {
            return Ok(());
        }
        cx.check_stack()?;
        let outer_len = self.name.len();
        let is_nested = !self.ancestors.is_empty();
        self.ancestors.push(address);
        for (key, value) in members {
            let (open, close): (&[u8], &[u8]) = match key {
                _ if is_nested => (b"%5B", b"%5D"),
                Key::Int(_) => (self.numeric_prefix, b""),
                _ => (b"", b""),
            };
            self.name.extend(open);
            match key {
                Key::Int(index) => self.name.push_int(index),
                name => self.name.extend(&(self.encode)(&name.to_str())),
            }
            self.name.extend(close);
            self.value(cx, value)?;
            cx.check_limits()?;
            self.name.truncate(outer_len);
        }
        self.ancestors.pop();
        Ok(())
    }
}

/// Stores a value under a name such as `a[b][]`. A name nested too deeply takes its whole variable with it.
pub fn add_variable(variables: &mut Array, name: &[u8], value: Value, max_depth: usize) {
    let name = cut(&name[span(name, |byte| byte == b' ')..], 0).0;
    let (mut base, mut rest) = cut(name, b'[');
    if base.is_empty() {
        return;
    }
    if rest.is_some_and(|rest| !rest.contains(&b']')) {
        base = name;
    }
    let base = map_bytes(&base.into(), |byte| if b" .[".contains(&byte) { b'_' } else { byte });
    let mut subscripts = Vec::new();
    while let Some((subscript, Some(after))) = rest.map(|rest| cut(rest, b']')) {
        subscripts.push(subscript);
        rest = after.strip_prefix(b"[");
    }
    if subscripts.len() > max_depth {
        variables.remove(&base);
    } else if let Some(slot) = subscripts.into_iter().try_fold(variables.entry(&base), element) {
        *slot = value;
    }
}

/// The element of what is made an array if it was none. A blank subscript appends.
fn element<'a>(container: &'a mut Value, subscript: &[u8]) -> Option<&'a mut Value> {
    if container.as_array().is_none() {
        *container = Array::new().into();
    }
    let array = container.as_array_mut()?;
    if subscript.len() <= 1 && subscript.iter().copied().all(is_space) {
        array.push_entry()
    } else {
        Some(array.entry(subscript))
    }
}
