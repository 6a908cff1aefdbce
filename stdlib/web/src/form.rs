//! Query strings, cookies and form bodies, as nested arrays.

use howdah_ext_api::linked::{Array, Context, Str, Value, cat};
use howdah_interp::{Vm, parse_quantity};
use howdah_stdlib_strings::{add_variable, cut, decode_form, decode_raw};

use crate::multipart;

/// Cookies with these prefixes are ones that a browser has vetted.
const VETTED_PREFIXES: [&[u8]; 2] = [b"__Host-", b"__Secure-"];

/// The settings that bound the input. As in PHP, a size of zero is no bound.
pub(crate) struct Limits {
    pub max_input_vars: i64,
    pub max_input_nesting_level: i64,
    pub max_file_uploads: i64,
    pub max_multipart_body_parts: i64,
    pub post_max_size: i64,
    pub upload_max_filesize: i64,
}

impl Limits {
    pub fn current(vm: &Vm) -> Self {
        let get = |name| vm.current_setting(name).map_or(0, |text| parse_quantity(&text).0);
        Self {
            max_input_vars: get("max_input_vars"),
            max_input_nesting_level: get("max_input_nesting_level"),
            max_file_uploads: get("max_file_uploads"),
            max_multipart_body_parts: get("max_multipart_body_parts"),
            post_max_size: get("post_max_size"),
            upload_max_filesize: get("upload_max_filesize"),
        }
    }

    pub fn depth(&self) -> usize {
        self.max_input_nesting_level.max(0) as usize
    }
}

/// Parsed input.
#[derive(Default)]
pub(crate) struct Form {
    pub fields: Array,
    pub files: Array,
    /// Why some of it was dropped.
    pub problems: Vec<Vec<u8>>,
    pub has_consumed_body: bool,
    count: i64,
}

/// A name as it becomes once the characters that a variable cannot have are replaced.
fn mangled(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().map(|&byte| if b" .[".contains(&byte) { b'_' } else { byte })
}

/// Whether mangling would make a name pass for a vetted cookie's.
fn forges_prefix(name: &[u8]) -> bool {
    VETTED_PREFIXES
        .iter()
        .any(|prefix| !name.starts_with(prefix) && mangled(name).take(prefix.len()).eq(prefix.iter().copied()))
}

impl Form {
    /// Counts a field, and says whether it is within `max_input_vars`.
    pub fn admit(&mut self, limits: &Limits) -> bool {
        if self.count == limits.max_input_vars.max(0) {
            let advice = ". To increase the limit change max_input_vars in php.ini.";
            self.problems.push(cat!("Input variables exceeded ", limits.max_input_vars, advice));
        }
        self.count += 1;
        self.count <= limits.max_input_vars
    }

    pub fn add(&mut self, name: &[u8], value: Str, limits: &Limits) {
        if !forges_prefix(name.trim_ascii_start()) {
            add_variable(&mut self.fields, name, Value::from(value), limits.depth());
        }
    }

    /// Reads `a=1&b[]=2`.
    pub fn of_pairs(text: &[u8], separators: &[u8], limits: &Limits) -> Self {
        let mut form = Self::default();
        for pair in text.split(|byte| separators.contains(byte)).filter(|pair| !pair.is_empty()) {
            if !form.admit(limits) {
                break;
            }
            let (name, value) = cut(pair, b'=');
            form.add(&decode_form(&name.into()), decode_form(&value.unwrap_or_default().into()), limits);
        }
        form
    }

    /// Of two cookies with one name, a browser sends the more specific first, and that one counts.
    pub fn of_cookies(text: &[u8], limits: &Limits) -> Self {
        let mut form = Self::default();
        let pairs = text.split(|&byte| byte == b';').map(|pair| cut(pair.trim_ascii_start(), b'='));
        for (name, value) in pairs.filter(|(name, _)| !name.is_empty()) {
            if !form.admit(limits) {
                break;
            }
            if name.ends_with(b"]") || !form.fields.contains_key(&Vec::from_iter(mangled(name))[..]) {
                form.add(name, decode_raw(&value.unwrap_or_default().into()), limits);
            }
        }
        form
    }

    /// Gives nothing for a type of content that is no form.
    pub fn of_body(cx: &mut Context, content_type: &[u8], body: &[u8], limits: &Limits) -> Option<Self> {
        let (length, limit) = (body.len() as i64, limits.post_max_size);
        if limit > 0 && length > limit {
            let problem = cat!("POST Content-Length of ", length, " bytes exceeds the limit of ", limit, " bytes");
            return Some(Self { problems: vec![problem], ..Self::default() });
        }
        match &media_type(content_type)[..] {
            b"application/x-www-form-urlencoded" => Some(Self::of_pairs(body, b"&", limits)),
            b"multipart/form-data" => Some(multipart::parse(cx, content_type, body, limits)),
            _ => None,
        }
    }
}

/// A content type without its parameters, in lower case.
pub(crate) fn media_type(content_type: &[u8]) -> Vec<u8> {
    content_type.split(|byte| b";, ".contains(byte)).next().unwrap_or_default().to_ascii_lowercase()
}

/// Reads a body as a form and as cookies. Gives the form's fields and files.
#[cfg(fuzzing)]
pub fn read_for_fuzzer(cx: &mut Context, content_type: &[u8], body: &[u8]) -> Option<[Array; 2]> {
    let limits = Limits::current(Vm::of(cx));
    Form::of_cookies(body, &limits);
    Form::of_body(cx, content_type, body, &limits).map(|form| [form.fields, form.files])
}
