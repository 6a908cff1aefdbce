//! Values that belong to Rust, and their conversion to and from a request's.

use howdah_ext_api::linked::{Array, Context, Key, Result, Str, Value, View, Visibility};

/// As deep as `json_encode` goes. It also ends a value that holds itself.
const MAX_DEPTH: usize = 512;

/// A PHP value that outlives its request.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Bytes, in no particular encoding.
    String(Vec<u8>),
    /// An array whose keys are 0, 1, 2 and so on.
    List(Vec<Data>),
    /// Any other array, or an object's public properties. An integer key is written in decimal, which PHP reads as one.
    Map(Vec<(Vec<u8>, Data)>),
}

impl Data {
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(int) = *self { Some(int) } else { None }
    }

    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(float) = *self { Some(float) } else { None }
    }

    /// The text of a string that is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(bytes) = self { str::from_utf8(bytes).ok() } else { None }
    }

    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::NULL,
            Self::Bool(flag) => (*flag).into(),
            Self::Int(int) => (*int).into(),
            Self::Float(float) => (*float).into(),
            Self::String(bytes) => Str::new(bytes).into(),
            Self::List(items) => items.iter().map(Self::to_value).collect::<Array>().into(),
            Self::Map(entries) => {
                let mut array = Array::new();
                entries.iter().for_each(|(key, item)| array.set(&key[..], item.to_value()));
                array.into()
            }
        }
    }

    /// Throws for a resource, and for nesting that is too deep.
    pub(crate) fn of(cx: &mut Context, value: &Value) -> Result<Self> {
        Self::nested(cx, value, 0)
    }

    fn nested(cx: &mut Context, value: &Value, depth: usize) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(
                cx.error("ValueError", format!("Cannot pass a value nested more than {MAX_DEPTH} deep to Rust"))
            );
        }
        let value = value.clone_unref();
        let entry = |cx: &mut Context, key: Key<'_>, item: &Value| {
            Ok((key.to_str().to_vec(), Self::nested(cx, item, depth + 1)?))
        };
        Ok(match value.view() {
            View::Null => Self::Null,
            View::Bool(flag) => Self::Bool(flag),
            View::Int(int) => Self::Int(int),
            View::Float(float) => Self::Float(float),
            View::Str(string) => Self::String(string.to_vec()),
            View::Array(list) if list.is_list() => {
                Self::List(list.values().map(|item| Self::nested(cx, item, depth + 1)).collect::<Result<_>>()?)
            }
            View::Array(map) => Self::Map(map.iter().map(|(key, item)| entry(cx, key, item)).collect::<Result<_>>()?),
            View::Object(object) => {
                let properties = cx.exported_properties(object)?.into_iter();
                let public =
                    properties.filter(|own| matches!(own.visibility, Visibility::Public) && !own.value.is_undef());
                Self::Map(public.map(|own| entry(cx, Key::Str(&own.name), &own.value)).collect::<Result<_>>()?)
            }
            _ => return Err(cx.error("TypeError", "Cannot pass a resource to Rust")),
        })
    }
}

macro_rules! conversions {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Data {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    bool => Bool,
    i32 => Int,
    i64 => Int,
    f64 => Float,
    &str => String,
    String => String,
    Vec<Data> => List,
}
