//! The forms in which `$_SESSION` is stored.

use howdah_ext_api::linked::{Array, Context, Key, Result, Str, Value, cat};
use howdah_stdlib_variables::{serialize, serialize_each, unserialize_each};

use crate::report::{refuse, warn};
use crate::settings::text;
use crate::state::{bind_variables, variables};

/// The longest name that [`Serializer::Binary`] can store, and the mask of its length.
const LONGEST_BINARY_NAME: u8 = 0x7F;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Serializer {
    /// Each value follows its name and a `|`.
    Delimited,
    /// Each value follows its name's length and its name.
    Binary,
    /// The array as `serialize` writes it.
    Whole,
}

impl Serializer {
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let all = [("php", Self::Delimited), ("php_binary", Self::Binary), ("php_serialize", Self::Whole)];
        all.into_iter().find(|(own, _)| name.eq_ignore_ascii_case(own.as_bytes())).map(|(_, serializer)| serializer)
    }

    fn current(cx: &mut Context) -> Self {
        Self::named(&text(cx, "session.serialize_handler")).unwrap_or(Self::Delimited)
    }

    /// The name at the start of some text, and where its value starts.
    fn label(self, text: &[u8]) -> Option<(&[u8], usize)> {
        match self {
            Self::Delimited => memchr::memchr(b'|', text).map(|end| (&text[..end], end + 1)),
            Self::Binary => {
                let end = usize::from(text.first()? & LONGEST_BINARY_NAME) + 1;
                Some((text.get(1..end)?, end))
            }
            Self::Whole => Some((b"", 0)),
        }
    }
}

/// The session's variables as text. There is none if nothing can be stored.
pub(crate) fn encode(cx: &mut Context) -> Result<Option<Str>> {
    let Some(variables) = variables(cx).and_then(|variables| variables.get().into_array()) else {
        return refuse(cx, "Cannot encode non-existent session");
    };
    let serializer = Serializer::current(cx);
    if serializer == Serializer::Whole {
        return serialize(cx, &variables.into()).map(Some);
    }
    let mut labelled = Vec::with_capacity(variables.len());
    for (key, value) in variables.iter() {
        match key.as_bytes() {
            None => warn(cx, cat!("Skipping numeric key ", key.to_str()))?,
            Some(name) if serializer == Serializer::Binary => {
                let length = u8::try_from(name.len()).ok().filter(|&length| length <= LONGEST_BINARY_NAME);
                labelled.extend(length.map(|length| (cat!([length], name), value)));
            }
            Some(name) if name.contains(&b'|') => {
                return refuse(cx, cat!("Failed to write session data. Data contains invalid key \"", name, "\""));
            }
            Some(name) => labelled.push((cat!(name, "|"), value)),
        }
    }
    if labelled.is_empty() { Ok(None) } else { serialize_each(cx, labelled).map(Some) }
}

/// Adds the variables in some text to the session's, and says whether it is well formed, even if that throws.
pub(crate) fn decode(cx: &mut Context, data: &[u8]) -> (bool, Result) {
    let serializer = Serializer::current(cx);
    if serializer == Serializer::Whole {
        let mut whole = None;
        let (_, outcome) =
            unserialize_each(cx, data, |text| serializer.label(text), |_, value| whole = whole.take().or(Some(value)));
        let is_read = whole.is_some() || data.is_empty();
        let whole = whole.map(Value::into_unref).filter(|whole| !whole.is_null());
        bind_variables(cx, whole.unwrap_or_else(|| Array::new().into()));
        return (is_read, outcome);
    }
    let variables = variables(cx);
    let store = |name: &[u8], value| {
        let store = |array: &mut Array| array.data_field(Key::from(name)).replace(value);
        variables.as_ref().and_then(|variables| variables.with_array(store));
    };
    unserialize_each(cx, data, |text| serializer.label(text), store)
}
