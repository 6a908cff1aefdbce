//! SPL's lists of a class's relatives, and the identity of an object.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str, Value, View, cat};
use howdah_interp::Vm;
use howdah_interp::class::Class;

use crate::hierarchy::look_up;

howdah_ext_api::declarations!("relatives");

/// The names of some relatives of the class that `subject` means, each under itself.
fn relatives<I>(
    cx: &mut Context,
    subject: &Value,
    autoload: bool,
    of: impl FnOnce(&'static Class) -> I,
) -> Result<Option<Array>>
where
    I: Iterator<Item = &'static Class>,
{
    let class = match subject.view() {
        View::Object(object) => Class::of(object),
        View::Str(name) => match look_up(Vm::of(cx), name, autoload)? {
            Some(class) => class,
            None => {
                cx.warn(cat!(
                    "Class ",
                    name,
                    " does not exist",
                    if autoload { " and could not be loaded" } else { "" }
                ))?;
                return Ok(None);
            }
        },
        _ => return Err(cx.argument_type_error(1, "object|string", subject)),
    };
    let mut names = Array::new();
    of(class).for_each(|relative| names.set(relative.name(), relative.name()));
    Ok(Some(names))
}

impl Functions for Natives {
    fn class_implements(cx: &mut Context, object_or_class: &Value, autoload: bool) -> Result<Option<Array>> {
        relatives(cx, object_or_class, autoload, |class| class.interfaces.iter().copied())
    }

    fn class_parents(cx: &mut Context, object_or_class: &Value, autoload: bool) -> Result<Option<Array>> {
        relatives(cx, object_or_class, autoload, |class| class.lineage().skip(1))
    }

    fn class_uses(cx: &mut Context, object_or_class: &Value, autoload: bool) -> Result<Option<Array>> {
        relatives(cx, object_or_class, autoload, |class| class.traits.iter().copied())
    }

    fn spl_object_id(_: &mut Context, object: &Object) -> Result<i64> {
        Ok(object.id().into())
    }

    fn spl_object_hash(_: &mut Context, object: &Object) -> Result<Str> {
        let mut hash = [b'0'; 32];
        for (digit, shift) in hash[8..16].iter_mut().rev().zip((0..).step_by(4)) {
            *digit = b"0123456789abcdef"[(object.id() >> shift & 15) as usize];
        }
        Ok(Str::new(&hash))
    }
}
