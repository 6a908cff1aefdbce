//! What the two classes share: each object is set once, and is serialized as its text.

use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, Str, This, Value, cat};

/// A parsed URI of either kind.
pub(crate) trait Parsed: Clone + 'static {
    const CLASS: &'static str;

    /// The text that gives it back.
    fn text(&self) -> Str;
    fn from_text(text: &[u8]) -> Option<Self>;
    /// What is compared, with the fragment apart.
    fn identity(&self) -> (String, Option<String>);
}

/// An object's state, which is empty until it is constructed.
pub(crate) struct Held<T>(Option<T>);

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Parsed> NativeState for Held<T> {
    fn duplicate(&self) -> Option<Self> {
        Some(Self(self.0.clone()))
    }
}

/// What `read` makes of an object's URI.
pub(crate) fn view<T: Parsed, R>(cx: &mut Context, object: &Object, read: impl FnOnce(&T) -> R) -> Result<R> {
    let result = object.state::<Held<T>>().and_then(|held| held.borrow().0.as_ref().map(read));
    result.ok_or_else(|| cx.error("Error", cat!(T::CLASS, " object is not correctly initialized")))
}

pub(crate) fn wrap<T: Parsed>(cx: &mut Context, uri: T) -> Result<Object> {
    let class = cx.class(T::CLASS)?;
    let object = cx.instantiate(class)?;
    object.state().map(|held| held.replace(Held(Some(uri))));
    Ok(object)
}

/// Gives an object its URI, unless it has one.
pub(crate) fn construct<T: Parsed>(
    cx: &mut Context,
    this: This<'_, Held<T>>,
    parse: impl FnOnce(&mut Context) -> Result<T>,
) -> Result {
    if this.get().0.is_some() {
        return Err(cx.error("Error", cat!("Cannot modify readonly object of class ", T::CLASS)));
    }
    parse(cx).map(|uri| this.get_mut().0 = Some(uri))
}

pub(crate) fn equals<T: Parsed>(
    cx: &mut Context,
    this: This<'_, Held<T>>,
    other: &Object,
    mode: &Object,
) -> Result<bool> {
    let (left, right) = (view(cx, this.object(), T::identity)?, view(cx, other, T::identity)?);
    let includes_fragment = mode.slot(0).into_str().is_some_and(|case| case.as_bytes() == b"IncludeFragment");
    Ok(if includes_fragment { left == right } else { left.0 == right.0 })
}

pub(crate) fn serialize<T: Parsed>(cx: &mut Context, this: This<'_, Held<T>>) -> Result<Array> {
    view(cx, this.object(), |uri: &T| Array::from_iter([Array::record([("uri", uri.text().into())]), Array::new()]))
}

pub(crate) fn unserialize<T: Parsed>(cx: &mut Context, this: This<'_, Held<T>>, data: &Array) -> Result {
    let part = |index: i64, len: usize| data.get(index)?.as_array().filter(|part| part.len() == len && data.len() == 2);
    let text =
        part(1, 0).and(part(0, 1)).and_then(|fields| fields.get("uri")?.as_str()).filter(|_| this.get().0.is_none());
    let uri = text.and_then(|text| T::from_text(text));
    let uri = uri.ok_or_else(|| cx.error("Exception", cat!("Invalid serialization data for ", T::CLASS, " object")))?;
    this.get_mut().0 = Some(uri);
    Ok(())
}

/// What dumps show.
pub(crate) fn components(values: [Value; 8]) -> Array {
    Array::record(
        ["scheme", "username", "password", "host", "port", "path", "query", "fragment"].into_iter().zip(values),
    )
}

/// Each row is a method that reads from a `$parsed`, and its result.
macro_rules! getters {
    ($parsed:ty, |$uri:ident| $($name:ident -> $result:ty = $value:expr;)*) => {$(
        fn $name(cx: &mut Context, this: This<'_, $crate::immutable::Held<$parsed>>) -> Result<$result> {
            $crate::immutable::view(cx, this.object(), |$uri: &$parsed| $value)
        }
    )*};
}

pub(crate) use getters;
