//! A filter's flags and options.

use howdah_ext_api::linked::*;

/// `FILTER_FLAG_*` and their kin.
pub mod flag {
    pub const ALLOW_OCTAL: i64 = 1;
    pub const ALLOW_HEX: i64 = 1 << 1;
    pub const STRIP_LOW: i64 = 1 << 2;
    pub const STRIP_HIGH: i64 = 1 << 3;
    pub const ENCODE_LOW: i64 = 1 << 4;
    pub const ENCODE_HIGH: i64 = 1 << 5;
    pub const ENCODE_AMP: i64 = 1 << 6;
    pub const NO_ENCODE_QUOTES: i64 = 1 << 7;
    pub const EMPTY_STRING_NULL: i64 = 1 << 8;
    pub const STRIP_BACKTICK: i64 = 1 << 9;
    pub const ALLOW_FRACTION: i64 = 1 << 12;
    pub const ALLOW_THOUSAND: i64 = 1 << 13;
    pub const ALLOW_SCIENTIFIC: i64 = 1 << 14;
    pub const PATH_REQUIRED: i64 = 1 << 18;
    pub const QUERY_REQUIRED: i64 = 1 << 19;
    pub const IPV4: i64 = 1 << 20;
    pub const HOSTNAME: i64 = 1 << 20;
    pub const EMAIL_UNICODE: i64 = 1 << 20;
    pub const IPV6: i64 = 1 << 21;
    pub const NO_RESERVED_RANGE: i64 = 1 << 22;
    pub const NO_PRIVATE_RANGE: i64 = 1 << 23;
    pub const REQUIRE_ARRAY: i64 = 1 << 24;
    pub const REQUIRE_SCALAR: i64 = 1 << 25;
    pub const FORCE_ARRAY: i64 = 1 << 26;
    pub const NULL_ON_FAILURE: i64 = 1 << 27;
    pub const THROW_ON_FAILURE: i64 = 1 << 28;
    pub const GLOBAL_RANGE: i64 = 1 << 29;
}

/// How a filter is to work.
pub struct Options {
    pub flags: i64,
    /// An array of named options, or the callback of `FILTER_CALLBACK`.
    pub values: Value,
}

impl Options {
    /// Whether any of these flags is set.
    pub fn has(&self, flags: i64) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<Value> {
        self.values.as_array()?.get(name).map(Value::clone_unref)
    }

    pub fn text(&self, name: &str) -> Option<Str> {
        self.get(name)?.as_str().cloned()
    }

    /// An option that has to be a single character.
    pub fn character(&self, cx: &mut Context, name: &str) -> Result<Option<u8>> {
        match self.text(name).as_deref() {
            None => Ok(None),
            Some(&[byte]) => Ok(Some(byte)),
            Some(_) => Err(option_error(cx, name, "must be one character long")),
        }
    }
}

pub fn option_error(cx: &mut Context, name: &str, problem: &str) -> Throw {
    cx.error("ValueError", cat!(cx.function_name(), "(): \"", name, "\" option ", problem))
}
