//! Making, inspecting and converting values.

use std::cmp::Ordering;

use super::thunk::host;
use super::{Array, Context, Object, Ref, Resource, Result, Str, Tag, Value};

/// A value taken apart for `match`.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a Str),
    Array(&'a Array),
    Object(&'a Object),
    Resource(&'a Resource),
    /// Found only as a by-reference argument.
    Ref(&'a Ref),
}

impl Value {
    pub const NULL: Self = Self::scalar(Tag::Null, 0);
    pub const FALSE: Self = Self::bool(false);
    pub const TRUE: Self = Self::bool(true);

    #[inline(always)]
    pub const fn bool(value: bool) -> Self {
        Self::scalar(Tag::Bool, value as u64)
    }

    #[inline(always)]
    pub const fn int(value: i64) -> Self {
        Self::scalar(Tag::Int, value as u64)
    }

    #[inline(always)]
    pub const fn float(value: f64) -> Self {
        Self::scalar(Tag::Float, value.to_bits())
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        self.raw().tag
    }

    #[inline(always)]
    pub fn is_undef(&self) -> bool {
        self.tag() == Tag::Undef
    }

    #[inline(always)]
    pub fn is_null(&self) -> bool {
        self.tag() <= Tag::Null
    }

    #[inline(always)]
    fn is_counted(&self) -> bool {
        self.tag() >= Tag::Str
    }

    #[inline(always)]
    fn payload_of(&self, tag: Tag) -> Option<u64> {
        (self.tag() == tag).then_some(self.raw().payload)
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        self.payload_of(Tag::Bool).map(|payload| payload != 0)
    }

    #[inline(always)]
    pub fn as_int(&self) -> Option<i64> {
        self.payload_of(Tag::Int).map(u64::cast_signed)
    }

    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        self.payload_of(Tag::Float).map(f64::from_bits)
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let view = match self.tag() {
            Tag::Undef | Tag::Null | Tag::Opaque => None,
            Tag::Bool => self.as_bool().map(View::Bool),
            Tag::Int => self.as_int().map(View::Int),
            Tag::Float => self.as_float().map(View::Float),
            Tag::Str => self.as_str().map(View::Str),
            Tag::Array => self.as_array().map(View::Array),
            Tag::Object => self.as_object().map(View::Object),
            Tag::Resource => self.as_resource().map(View::Resource),
            Tag::Ref => self.as_reference().map(View::Ref),
        };
        view.unwrap_or(View::Null)
    }

    /// Takes the value and leaves null.
    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    /// A copy of the value, looking through a reference.
    pub fn clone_unref(&self) -> Self {
        host().values.unref()(self)
    }

    /// The host answers with an undefined value where it has none.
    #[inline]
    pub(super) fn defined(self) -> Option<Self> {
        (!self.is_undef()).then_some(self)
    }

    /// `(bool) $value`
    pub fn to_bool(&self) -> bool {
        host().values.to_bool()(self)
    }

    /// `(int) $value`
    #[inline]
    pub fn to_int(&self, cx: &mut Context) -> Result<i64> {
        self.as_int().map_or_else(|| Ok(self.cast(cx, Tag::Int)?.as_int().unwrap_or_default()), Ok)
    }

    /// `(float) $value`
    pub fn to_float(&self, cx: &mut Context) -> Result<f64> {
        Ok(self.cast(cx, Tag::Float)?.as_float().unwrap_or_default())
    }

    /// `(string) $value`
    pub fn to_str(&self, cx: &mut Context) -> Result<Str> {
        self.cast(cx, Tag::Str).map(Str)
    }

    /// `(array) $value`
    pub fn to_array(&self, cx: &mut Context) -> Result<Array> {
        self.cast(cx, Tag::Array).map(Array)
    }

    /// `(object) $value`
    pub fn to_object(&self, cx: &mut Context) -> Result<Object> {
        self.cast(cx, Tag::Object).map(Object)
    }

    fn cast(&self, cx: &mut Context, target: Tag) -> Result<Self> {
        host().interpreter.cast()(cx, self, target).result()
    }

    /// `$value <=> $other`
    pub fn compare(&self, other: &Self, cx: &mut Context) -> Result<i32> {
        let order = host().interpreter.compare()(cx, self, other).result()?;
        Ok(order.as_int().map_or(Ordering::Greater, |order| order.cmp(&0)) as i32)
    }

    /// `$value == $other`
    pub fn equals(&self, other: &Self, cx: &mut Context) -> Result<bool> {
        Ok(self.compare(other, cx)? == 0)
    }

    /// `$value === $other`
    pub fn identical(&self, other: &Self, cx: &mut Context) -> Result<bool> {
        Ok(host().interpreter.identical()(cx, self, other).result()?.as_bool() == Some(true))
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        if self.is_counted() { host().values.share()(self) } else { Self::scalar(self.tag(), self.raw().payload) }
    }
}

impl Drop for Value {
    #[inline]
    fn drop(&mut self) {
        if self.is_counted() {
            host().values.release()(self.take());
        }
    }
}

impl Default for Value {
    #[inline]
    fn default() -> Self {
        Self::NULL
    }
}

macro_rules! conversions {
    ($($from:ty => $convert:expr),* $(,)?) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    () => |()| Self::NULL,
    bool => Self::bool,
    i64 => Self::int,
    i32 => |int| Self::int(i64::from(int)),
    u32 => |int| Self::int(i64::from(int)),
    usize => |int| Self::int(int as i64),
    f64 => Self::float,
    &[u8] => |bytes| Str::new(bytes).0,
    &str => |text| Str::from(text).0,
    Vec<u8> => |bytes: Vec<u8>| Str::new(&bytes).0,
    String => |text: String| Str::new(text.as_bytes()).0,
    &Value => Self::clone,
}

/// `None` is null.
impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}
