//! Enum cases, and the methods that every enum has.

use howdah_bytecode::{FunctionFlags, TypeMask};
use howdah_ext_api::linked::{Context, NativeFn};
use howdah_value::{Array, Object, Result, Tag, Value, View, cat};

use super::{Class, Constant};
use crate::type_check::Coercion;
use crate::{FrameFlags, TypeCheck, Vm};

/// The slot of a case's `name`.
const NAME_SLOT: u32 = 0;
/// The slot of a backed case's `value`.
const VALUE_SLOT: u32 = 1;

/// The body of one of the methods of `UnitEnum` and `BackedEnum`, by lower-case name.
pub(super) fn native_method(name: &[u8]) -> Option<NativeFn> {
    match name {
        b"cases" => Some(&cases),
        b"from" => Some(&from),
        b"tryfrom" => Some(&try_from),
        _ => None,
    }
}

/// The machine, and the enum whose method is running.
fn running(cx: &mut Context) -> (&mut Vm, &'static Class) {
    let vm = Vm::of(cx);
    let class = vm.frame.and_then(|frame| frame.func.scope).expect("an enum's method has a frame and a scope");
    (vm, class)
}

fn cases(cx: &mut Context, _: &Value, _: &[Value]) -> Result<Value> {
    let (vm, class) = running(cx);
    if let Some(cases) = class.cases.get() {
        return Ok(cases);
    }
    let cases = Value::from(class.case_constants().map(|case| vm.constant_value(case)).collect::<Result<Array>>()?);
    vm.fill(&class.cases, cases.clone());
    Ok(cases)
}

fn from(cx: &mut Context, _: &Value, arguments: &[Value]) -> Result<Value> {
    let value = backing_argument(cx, &arguments[0])?;
    let (vm, class) = running(cx);
    vm.case_with_value(class, &value)?.ok_or_else(|| {
        let shown = value.as_str().map_or_else(|| cat!(value.to_int_silently()), |text| cat!("\"", text, "\""));
        vm.error("ValueError", cat!(shown, " is not a valid backing value for enum ", class.name()))
    })
}

fn try_from(cx: &mut Context, _: &Value, arguments: &[Value]) -> Result<Value> {
    let value = backing_argument(cx, &arguments[0])?;
    let (vm, class) = running(cx);
    Ok(vm.case_with_value(class, &value)?.unwrap_or(Value::NULL))
}

/// Narrows an `int|string` argument to the type that backs the running enum.
fn backing_argument(cx: &mut Context, argument: &Value) -> Result<Value> {
    let (vm, class) = running(cx);
    if argument.tag() == class.backing_tag() {
        return Ok(argument.clone());
    }
    let caller = vm.frame.filter(|frame| !frame.flags.contains(FrameFlags::FROM_NATIVE)).and_then(|frame| frame.caller);
    let is_strict = caller.is_some_and(|caller| caller.func.flags.contains(FunctionFlags::STRICT_TYPES));
    let check = TypeCheck::new(vm, &class.declaration.backing, None);
    let narrowed = vm.coerce(&check, argument, if is_strict { Coercion::Strict } else { Coercion::Weak })?;
    narrowed.ok_or_else(|| cx.argument_type_error(1, class.backing_name(), argument))
}

impl Class {
    /// An enum's cases, in source order.
    pub fn case_constants(&self) -> impl Iterator<Item = &'static Constant> {
        self.constants.values().copied().filter(|constant| constant.declaration.is_case)
    }

    /// Whether it keeps a list of its cases that no script holds.
    pub(crate) fn caches_cases_alone(&self) -> bool {
        // One count is the cell's, and one this copy's.
        self.cases.get().and_then(Value::into_array).is_some_and(|cases| cases.ref_count() == 2)
    }

    fn backing_tag(&self) -> Tag {
        if self.declaration.backing.mask == TypeMask::INT { Tag::Int } else { Tag::Str }
    }

    fn backing_name(&self) -> &'static str {
        if self.backing_tag() == Tag::Int { "int" } else { "string" }
    }
}

impl Vm {
    pub(super) fn new_case(&mut self, case: &'static Constant, backing: Option<Value>) -> Object {
        let object = self.allocate_object(case.class);
        object.replace_slot(NAME_SLOT, case.name.clone().into());
        if let Some(value) = backing {
            object.replace_slot(VALUE_SLOT, value);
        }
        object
    }

    /// Checks a backed enum's values, and makes the table that finds a case by its value.
    pub(super) fn index_cases(&mut self, class: &'static Class) -> Result {
        let mut positions = Array::new();
        for (position, &case) in
            class.constants.values().enumerate().filter(|(_, constant)| constant.declaration.is_case)
        {
            let value = self.constant_value(case)?.as_object().map_or(Value::NULL, |object| object.slot(VALUE_SLOT));
            let entry = match value.view() {
                View::Int(int) if class.backing_tag() == Tag::Int => positions.entry(int),
                View::Str(text) if class.backing_tag() == Tag::Str => positions.entry(text),
                _ => {
                    let (given, expected) = (value.type_name(), class.backing_name());
                    return Err(self.error(
                        "TypeError",
                        cat!("Enum case type ", given, " does not match enum backing type ", expected),
                    ));
                }
            };
            if let Some(first) = entry.replace(Value::int(position as i64)).as_int() {
                let first = &class.constants[first as usize].name;
                return Err(self.error(
                    "Error",
                    cat!("Duplicate value in enum ", class.name(), " for cases ", first, " and ", case.name),
                ));
            }
        }
        self.fill(&class.case_positions, positions.into());
        Ok(())
    }

    fn case_with_value(&mut self, class: &'static Class, value: &Value) -> Result<Option<Value>> {
        self.initialize_statics(class)?;
        let position =
            class.case_positions.get().and_then(Value::into_array).and_then(|positions| match value.view() {
                View::Int(int) => positions.get(int)?.as_int(),
                View::Str(text) => positions.get(text)?.as_int(),
                _ => None,
            });
        position.map(|position| self.constant_value(class.constants[position as usize])).transpose()
    }
}
