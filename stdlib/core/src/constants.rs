//! Constants by name.

use howdah_ext_api::linked::{Array, Context, Kind, Result, Str, Value, cat};
use howdah_interp::Vm;

howdah_ext_api::declarations!("constants");

/// A copy that holds no reference, so that nothing can change it later.
fn detached(cx: &mut Context, value: &Value, nesting: &mut Vec<usize>) -> Result<Value> {
    let value = value.clone_unref();
    let Some(array) = value.as_array().filter(|_| !value.is_immortal()) else { return Ok(value) };
    if nesting.contains(&array.address()) {
        return Err(cx.argument_error(2, "cannot be a recursive array"));
    }
    cx.check_stack()?;
    nesting.push(array.address());
    let mut copy = array.clone();
    for element in copy.values_mut() {
        *element = detached(cx, element, nesting)?;
    }
    nesting.pop();
    Ok(copy.into())
}

impl Functions for Natives {
    fn define(cx: &mut Context, constant_name: &Str, value: &Value, case_insensitive: bool) -> Result<bool> {
        if constant_name.windows(2).any(|pair| pair == b"::") {
            return Err(cx.argument_error(1, "cannot be a class constant"));
        }
        if case_insensitive {
            cx.warn("Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive constants is no longer supported")?;
        }
        let value = detached(cx, value, &mut Vec::new())?;
        Vm::of(cx).declare_constant(constant_name, value)
    }

    fn defined(cx: &mut Context, constant_name: &Str) -> Result<bool> {
        let vm = Vm::of(cx);
        if let Some(binding) = vm.known_constant(constant_name) {
            return Ok(binding.defined.is_filled());
        }
        let Some((class, name)) = vm.split_class_constant(constant_name)? else {
            return Ok(vm.learn_constant(constant_name)?.is_some());
        };
        let scope = vm.bytecode_frame().and_then(|frame| frame.func.scope);
        let constant = class
            .filter(|class| class.kind != howdah_bytecode::ClassKind::Trait)
            .and_then(|class| class.constants.get(&name).copied());
        Ok(constant
            .is_some_and(|constant| constant.class.allows(constant.declaration.modifiers, constant.class, scope)))
    }

    fn constant(cx: &mut Context, name: &Str) -> Result<Value> {
        let vm = Vm::of(cx);
        // A script's constant is resolved once it is known not to be deprecated.
        let plain =
            vm.known_constant(name).filter(|binding| binding.is_plain_builtin() || binding.resolved.is_filled());
        if let Some(value) = plain.and_then(|binding| binding.defined.get()) {
            return Ok(value);
        }
        match vm.split_class_constant(name)? {
            None => match vm.learn_constant(name)? {
                Some(value) => vm.report_deprecated_constant(name).map(|_| value),
                None => {
                    let reader = vm.script_frame().or(vm.frames().next()).expect("a builtin has a frame");
                    vm.global_constant(reader.func.unit, name, name).map(|(value, _)| value)
                }
            },
            Some((Some(class), member)) => {
                let scope = vm.bytecode_frame().and_then(|frame| frame.func.scope);
                Ok(vm.class_constant(class, &member, scope)?.1)
            }
            Some((None, member)) => {
                let class = &name[..name.len() - member.len() - 2];
                Err(vm.error("Error", cat!("Class \"", class.strip_prefix(b"\\").unwrap_or(class), "\" not found")))
            }
        }
    }

    fn get_defined_constants(cx: &mut Context, categorize: bool) -> Result<Array> {
        if cx.request_state::<Builtins>().0.is_empty() {
            let names = Vm::of(cx).libraries().iter().flat_map(|library| library.names(Kind::Constant));
            let names = names.map(Str::new).collect();
            cx.request_state::<Builtins>().0 = with_constants(Vm::of(cx), Array::new(), names)?;
        }
        let (builtins, vm) = (cx.request_state::<Builtins>().0.clone(), Vm::of(cx));
        let unstable = vm.definitions().unstable_constants.iter().map(|constant| constant.name.into());
        let own = unstable.chain(vm.definitions().constants.iter().map(|(name, _)| name.clone())).collect();
        let constants = with_constants(vm, builtins, own)?;
        if !categorize {
            return Ok(constants);
        }
        let mut groups = Array::new();
        for (name, value) in &constants {
            let name = &name.to_str();
            let extension = vm.unstable_constant(name).map(|constant| constant.extension_name);
            let group = groups.entry(extension.or(vm.constant_binding(name).extension_name()).unwrap_or("user"));
            let mut members = group.take().into_array().unwrap_or_default();
            members.set(name, value);
            *group = members.into();
        }
        Ok(groups)
    }
}

/// Every builtin constant, once they have been listed.
#[derive(Default)]
struct Builtins(Array);

fn with_constants(vm: &mut Vm, mut table: Array, names: Vec<Str>) -> Result<Array> {
    for name in &names {
        table.set(name, vm.find_constant(name)?);
    }
    Ok(table)
}
