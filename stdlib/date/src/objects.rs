//! What the date classes share: creation, the check for a constructor, and serialization.

use howdah_ext_api::linked::*;

/// A new object with a state, on which no constructor runs.
pub fn create<T: NativeState>(cx: &mut Context, class: Class, state: T) -> Result<Object> {
    let object = cx.instantiate(class)?;
    object.state().map(|slot| slot.replace(state));
    Ok(object)
}

/// The class that a static method was called on.
pub fn called_class(cx: &mut Context, fallback: &str) -> Result<Class> {
    cx.called_class().map_or_else(|| cx.class(fallback), Ok)
}

/// The builtin class that an object's class is or extends.
fn builtin_name(cx: &mut Context, object: &Object) -> Str {
    let ancestors =
        std::iter::successors(Some(cx.class_info(cx.class_of(object))), |class| Some(cx.class_info(class.parent?)));
    ancestors.last().map(|class| class.name).unwrap_or_default()
}

/// Throws because a subclass's constructor did not call the library's.
#[cold]
pub fn unconstructed(cx: &mut Context, object: &Object) -> Throw {
    let base = builtin_name(cx, object);
    let lineage = if base == *object.class_name() { Vec::new() } else { cat!(" (inheriting ", base, ")") };
    let problem = " has not been correctly initialized by calling parent::__construct() in its constructor";
    cx.error("DateObjectError", cat!("Object of type ", object.display_name(), lineage, problem))
}

/// The order of two objects that have none. The comparison throws as soon as it is over.
#[cold]
pub fn incomparable(class: &'static str, problem: &'static str) -> i32 {
    Errand::new(move |cx| Err(cx.error(class, problem))).schedule();
    1
}

#[cold]
pub fn invalid_data(cx: &mut Context, object: &Object) -> Throw {
    let base = builtin_name(cx, object);
    cx.error("Error", cat!("Invalid serialization data for ", base, " object"))
}

/// The result of `__serialize`: the fields of the state, then a subclass's properties.
pub fn with_properties(cx: &mut Context, object: &Object, mut fields: Array) -> Array {
    for (name, value) in &cx.stored_properties(object) {
        if !fields.contains_key(name) {
            fields.set(name, value.clone());
        }
    }
    fields
}

/// Sets as properties whatever in serialized data is not one of the state's fields.
pub fn restore_others(cx: &mut Context, object: &Object, data: &Array, fields: &[&str]) -> Result {
    let mut others = data.clone();
    fields.iter().for_each(|&name| drop(others.remove(name)));
    cx.restore_properties(object, &others)
}
