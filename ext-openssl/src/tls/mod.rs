//! TLS for the host's streams, offered as a service so that only a script that uses it loads OpenSSL.

mod peer;
pub(crate) mod session;
mod settings;

use howdah_ext_api::loadable::{Array, Str, Value};

pub use self::settings::DEFAULT_CIPHERS;

/// A context's `ssl` options.
#[derive(Default)]
struct Options(Array);

impl Options {
    fn get(&self, name: &str) -> Option<Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    fn is_on(&self, name: &str, default: bool) -> bool {
        self.0.get(name).map_or(default, |value| value.to_bool())
    }

    fn text(&self, name: &str) -> Option<Str> {
        self.get(name)?.into_str()
    }

    fn integer(&self, name: &str) -> Option<i64> {
        self.get(name).and_then(|value| value.as_int().or_else(|| value.as_str()?.as_utf8()?.parse().ok()))
    }
}

/// A warning for the script.
type Problem = String;

fn lossy(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(text)
}
