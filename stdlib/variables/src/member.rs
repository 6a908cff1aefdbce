//! An object's properties, as dumps and serialized data name them.

use howdah_ext_api::linked::*;

/// A property's name with its visibility folded in, as in an `(array)` cast.
pub(crate) fn mangle(name: &Str, visibility: &Visibility) -> Str {
    match visibility {
        Visibility::Public => name.clone(),
        Visibility::Protected => Str::concat(&[b"\0*\0", name]),
        Visibility::Private(class) => Str::concat(&[b"\0", class, b"\0", name]),
    }
}

/// The reverse of [`mangle`]. A malformed name is taken as public.
pub(crate) fn unmangle(name: &Str) -> (Str, Visibility) {
    match (name.first(), memchr::memrchr(0, name)) {
        (Some(0), Some(2)) if name[1] == b'*' => (name.slice(3..), Visibility::Protected),
        (Some(0), Some(end @ 2..)) => (name.slice(end + 1..), Visibility::Private(name.slice(1..end))),
        _ => (name.clone(), Visibility::Public),
    }
}

/// The stored properties of an object.
pub(crate) fn properties(cx: &mut Context, object: &Object) -> Vec<Property> {
    tidied(cx.properties(object))
}

/// Unmangles names. As in a copied array, only a reference that something else shares stays one.
pub(crate) fn tidied(mut properties: Vec<Property>) -> Vec<Property> {
    for Property { name, visibility, value, .. } in &mut properties {
        // A cast or `unserialize` can leave a mangled name among the undeclared properties.
        if name.first() == Some(&0) {
            (*name, *visibility) = unmangle(name);
        }
        // One count is the object's, and one is this list's.
        if value.as_reference().is_some_and(|reference| reference.ref_count() <= 2) {
            *value = value.clone_unref();
        }
    }
    properties
}

/// The name of an enum's case, if the object is one.
pub(crate) fn case_name(cx: &mut Context, object: &Object) -> Option<Str> {
    if cx.class_info(cx.class_of(object)).is_enum { object.slot(0).clone_unref().into_str() } else { None }
}
