//! Declared types at run time: testing a value, and coercing one that nearly fits.

use std::cell::Cell;

use howdah_bytecode::{Type, TypeMask};
use howdah_value::number::{self, Number};
use howdah_value::{Engine, Result, Tag, Value, View, cat};

use crate::class::{Class, ClassFlags};
use crate::{ClassBinding, Vm};

/// Whether scalars are converted to fit a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coercion {
    Weak,
    /// Only an integer widens, to a float.
    Strict,
}

/// A declared type, ready to test values against.
#[repr(C)]
pub struct TypeCheck {
    /// A bit for each tag that fits outright. A reference's is never set.
    pub tags: u16,
    /// The class that fitted last, in this request or an earlier one.
    pub recent: Cell<usize>,
    /// The class that the type names, if it names just one.
    pub sole_class: Option<&'static ClassBinding>,
    classes: Box<[Box<[&'static ClassBinding]>]>,
    pub declared: &'static Type,
    scope: Option<&'static Class>,
}

impl TypeCheck {
    /// The tags of every value.
    pub const ANY: u16 = Self::bit(Tag::Ref) - 1 - Self::bit(Tag::Undef) - Self::bit(Tag::Opaque);

    #[inline(always)]
    pub const fn bit(tag: Tag) -> u16 {
        1 << tag as u16
    }

    /// `scope` gives `self` and `parent` their meaning. It need not be complete yet.
    pub fn new(vm: &mut Vm, declared: &'static Type, scope: Option<&'static Class>) -> Self {
        let mask = declared.mask;
        let tags = [
            (TypeMask::NULL, Tag::Null),
            (TypeMask::VOID, Tag::Null),
            (TypeMask::BOOL, Tag::Bool),
            (TypeMask::INT, Tag::Int),
            (TypeMask::FLOAT, Tag::Float),
            (TypeMask::STRING, Tag::Str),
            (TypeMask::ARRAY, Tag::Array),
            (TypeMask::ITERABLE, Tag::Array),
            (TypeMask::OBJECT, Tag::Object),
        ];
        let tags = if mask.contains(TypeMask::MIXED) || !declared.is_declared() {
            Self::ANY
        } else {
            tags.into_iter().filter(|&(bits, _)| mask.contains(bits)).fold(0, |tags, (_, tag)| tags | Self::bit(tag))
        };
        let mut bind = |name: &[u8]| match Self::relative(name, scope) {
            Some(class) => &class.own_binding,
            None => vm.class_binding(name),
        };
        let classes: Box<[Box<[_]>]> =
            declared.classes.iter().map(|all| all.iter().map(|name| bind(name)).collect()).collect();
        let sole_class = if let [only] = &*classes
            && let [only] = **only
        {
            Some(only)
        } else {
            None
        };
        Self { tags, recent: Cell::new(0), sole_class, classes, declared, scope }
    }

    fn relative(name: &[u8], scope: Option<&'static Class>) -> Option<&'static Class> {
        match name {
            b"self" => scope,
            b"parent" => scope?.parent,
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_declared(&self) -> bool {
        self.declared.is_declared()
    }

    /// True if the value plainly fits. False says nothing: see [`Vm::fits_type`].
    #[inline(always)]
    pub fn accepts_quickly(&self, value: &Value) -> bool {
        self.tags & Self::bit(value.tag()) != 0
            || value.as_object().is_some_and(|object| {
                let class = Class::of(object);
                class.address() == self.recent.get() || self.accepts_class(class)
            })
    }

    /// Whether any instance of a class fits.
    #[inline(never)]
    pub fn accepts_class(&self, class: &'static Class) -> bool {
        let is_a = |binding: &&ClassBinding| binding.get().is_some_and(|other| class.is_a(other));
        let mask = self.declared.mask;
        let fits = self.sole_class.as_ref().map_or_else(|| self.classes.iter().any(|all| all.iter().all(is_a)), is_a)
            || (mask.contains(TypeMask::ITERABLE) && class.flags.contains(ClassFlags::TRAVERSABLE))
            || (mask.contains(TypeMask::CALLABLE)
                && (class.flags.contains(ClassFlags::CLOSURE) || class.magic.invoke.is_some()));
        if fits && !self.names_alias() {
            self.recent.set(class.address());
        }
        fits
    }

    /// Whether one of its names is an alias, which may stand for another class in the next request.
    #[inline]
    fn names_alias(&self) -> bool {
        self.classes.iter().flatten().zip(self.declared.classes.iter().flatten()).any(|(binding, name)| {
            binding.get().is_some_and(|class| class.has_alias.get() && !class.name().eq_ignore_ascii_case(name))
        })
    }

    /// The type as messages spell it, with `self`, `parent` and `static` resolved.
    pub fn spelling(&self, called_class: Option<&'static Class>) -> Vec<u8> {
        let mut resolved = self.declared.clone();
        for name in resolved.classes.iter_mut().flatten() {
            Self::relative(name, self.scope).inspect(|class| *name = class.display_name().into());
        }
        if let Some(class) = called_class.filter(|_| resolved.mask.contains(TypeMask::STATIC)) {
            resolved.mask -= TypeMask::STATIC;
            resolved.classes.push(vec![class.display_name().into()]);
        }
        resolved.spelling()
    }
}

impl Vm {
    /// Whether a value, which is no reference, fits a type as it is. `static` means the current frame's called class.
    pub fn fits_type(&mut self, check: &TypeCheck, value: &Value) -> Result<bool> {
        let mask = check.declared.mask;
        Ok(check.accepts_quickly(value)
            || match value.view() {
                View::Bool(flag) => mask.contains(if flag { TypeMask::TRUE } else { TypeMask::FALSE }),
                View::Object(object) if mask.contains(TypeMask::STATIC) => {
                    self.frame.and_then(|frame| frame.called_class()).is_some_and(|class| Class::of(object).is_a(class))
                }
                View::Str(_) | View::Array(_) if mask.contains(TypeMask::CALLABLE) => {
                    self.resolve_target(value)?.is_ok()
                }
                _ => false,
            })
    }

    /// The value as a type takes it, or `None` if it does not. Null is never converted.
    pub fn coerce(&mut self, check: &TypeCheck, value: &Value, coercion: Coercion) -> Result<Option<Value>> {
        if self.fits_type(check, value)? {
            return Ok(Some(value.clone()));
        }
        let mask = check.declared.mask;
        let number = match value.view() {
            View::Int(int) if mask.contains(TypeMask::FLOAT) => return Ok(Some(Value::float(int as f64))),
            _ if coercion == Coercion::Strict => return Ok(None),
            View::Object(object) if mask.contains(TypeMask::STRING) => {
                return Ok(self.object_to_string(object)?.map(Value::from));
            }
            View::Str(string) => number::parse_numeric(string),
            View::Bool(_) | View::Int(_) | View::Float(_) => Some(value.to_number_silently()),
            _ => return Ok(None),
        };
        let takes = |bits| mask.contains(bits);
        match number {
            Some(Number::Int(int)) if takes(TypeMask::INT) => return Ok(Some(int.into())),
            Some(number) if takes(TypeMask::FLOAT) => return Ok(Some(number.to_float().into())),
            Some(Number::Float(float)) if takes(TypeMask::INT) && number::fits_int(float) => {
                if float.fract() != 0.0 {
                    self.deprecate_lost_fraction(value)?;
                }
                return Ok(Some(Value::int(float as i64)));
            }
            _ => {}
        }
        if takes(TypeMask::STRING) {
            return Ok(Some(value.to_str(self)?.into()));
        }
        if takes(TypeMask::BOOL) { Ok(Some(self.truth(value)?.into())) } else { Ok(None) }
    }

    /// Reports that a float, or a string that holds one, became an integer.
    pub(crate) fn deprecate_lost_fraction(&mut self, value: &Value) -> Result {
        let source = match value.as_str() {
            Some(string) => cat!("float-string \"", string, "\""),
            None => cat!("float ", number::float_text(value.to_float_silently())),
        };
        self.deprecated(cat!("Implicit conversion from ", source, " to int loses precision"))
    }
}
