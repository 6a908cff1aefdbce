//! Operators, casts, constants, class expressions, `echo`, `throw` and `@`.

use howdah_bytecode::op::{Cast, FINALLY_ABANDON, FINALLY_THROW, Magic};
use howdah_bytecode::{ClassKind, Op};
use howdah_value::{Str, StrBuf, Throw, Value, View, cat};

use super::{decide, operate, perform, produce};
use crate::at::{At, Next};
use crate::class::{Class, ClassFlags};
use crate::{ConstantBinding, Unwind, Vm};

#[inline(never)]
pub(crate) fn copy(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| if at.a.is_temp() { at.steal(vm, at.b) } else { at.read(vm, at.b) })
}

#[inline(never)]
pub(crate) fn missing_this(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| at.warn_undefined(vm, howdah_bytecode::Operand::THIS))
}

#[inline(never)]
pub(crate) fn magic(vm: &mut Vm, at: At) -> Next {
    let func = at.frame.func;
    produce(vm, at, |vm| {
        Ok(match Magic::ALL[usize::from(at.x)] {
            Magic::File => (&func.unit.path).into(),
            Magic::Dir => match func.unit.path.iter().rposition(|&byte| byte == b'/') {
                Some(slash) => func.unit.path[..slash.max(1)].into(),
                None => std::env::current_dir().unwrap_or_default().into_os_string().into_encoded_bytes().into(),
            },
            Magic::Class => func.scope.map(|class| class.name().clone()).unwrap_or_default().into(),
            Magic::ClosureName => (&func.name).into(),
            Magic::Globals => vm.variables(None).into(),
            Magic::OptionalThis => at.frame.this_object().into(),
            Magic::Asserting => vm.request.settings.is_asserting.into(),
        })
    })
}

#[inline(never)]
pub(crate) fn binary(vm: &mut Vm, at: At, op: Op) -> Next {
    produce(vm, at, |vm| {
        // `$a += $b` on arrays adds in place.
        if let (Op::Add, true, Some(right)) = (op, at.a == at.b, at.peek(at.c).as_array().cloned())
            // SAFETY: the operand is a register.
            && let Some(left) = unsafe { crate::at::variable(at.slot(at.b)) }.as_array_mut()
        {
            crate::operators::add_missing(left, &right);
            return Ok(left.clone().into());
        }
        let (left, right) = (at.steal(vm, at.b)?.into_unref(), at.read(vm, at.c)?);
        if at.x != 0 && at.raw(at.b).is_undef() {
            // SAFETY: only a local is ever undefined, and then it holds nothing.
            unsafe { Value::NULL.write(at.slot(at.b)) };
        }
        // `$a .= $a` converts the variable once, unless it is a reference.
        if op == Op::Concat && at.x != 0 && at.b == at.c && at.raw(at.b).as_reference().is_none() {
            let text = Value::from(left.to_str(vm)?);
            return vm.binary(op, text.clone(), &text);
        }
        vm.binary(op, left, &right)
    })
}

#[inline(never)]
pub(crate) fn join(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let mut text = StrBuf::new();
        for part in at.extensions() {
            text.extend(&part.read(vm, part.b)?.to_str(vm)?);
        }
        Ok(text.into())
    })
}

#[inline(never)]
pub(crate) fn bit_not(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| at.read(vm, at.b).and_then(|value| vm.bit_not(value)))
}

#[inline(never)]
pub(crate) fn not(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| at.read(vm, at.b).and_then(|value| Ok(Value::bool(!vm.truth(&value)?))))
}

#[inline(never)]
pub(crate) fn jump_if(vm: &mut Vm, at: At) -> Next {
    decide(vm, at, |vm| at.read(vm, at.b).and_then(|value| vm.truth(&value)))
}

#[inline(never)]
pub(crate) fn cast(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| at.read(vm, at.b).and_then(|value| vm.cast(Cast::ALL[usize::from(at.x)], value)))
}

fn comparison(vm: &mut Vm, at: At, op: Op) -> howdah_value::Result<bool> {
    let (left, right) = (at.read(vm, at.b)?, at.read(vm, at.c)?);
    match op {
        Op::Identical => left.identical(&right, vm),
        Op::Equal => left.equals(&right, vm),
        Op::Less => Ok(left.compare(&right, vm)? < 0),
        _ => Ok(left.compare(&right, vm)? <= 0),
    }
}

#[inline(never)]
pub(crate) fn compare(vm: &mut Vm, at: At, op: Op) -> Next {
    produce(vm, at, |vm| Ok(Value::bool(u8::from(comparison(vm, at, op)?) == at.x)))
}

#[inline(never)]
pub(crate) fn jump_compare(vm: &mut Vm, at: At, op: Op) -> Next {
    decide(vm, at, |vm| comparison(vm, at, op))
}

#[inline(never)]
pub(crate) fn spaceship(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| Ok(at.read(vm, at.b)?.compare(&at.read(vm, at.c)?, vm)?.into()))
}

#[inline(never)]
pub(crate) fn match_undefined(vm: &mut Vm, at: At) -> Next {
    operate(vm, at, |vm| at.warn_undefined(vm, at.b), |_, ()| at.target())
}

#[inline(never)]
pub(crate) fn match_error(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| {
        let (value, mut shown) = (at.peek(at.b), StrBuf::new());
        let is_case = value.as_object().is_some_and(|object| Class::of(object).kind == ClassKind::Enum);
        let is_scalar = is_case || !matches!(value.view(), View::Array(_) | View::Object(_) | View::Resource(_));
        let hides_text = value.as_str().is_some() && vm.integer_setting("zend.exception_string_param_max_len") == 0;
        if is_scalar && !hides_text && !vm.request.settings.traces_omit_arguments {
            vm.write_summary(&mut shown, value);
        } else {
            shown.extend(&cat!("of type ", value.type_or_class_name()));
        }
        Err(vm.error("UnhandledMatchError", cat!("Unhandled match case ", shown[..])))
    })
}

#[inline(never)]
pub(crate) fn constant(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let name = at.name(at.b);
        let global = if at.c.is_none() { name } else { at.name(at.c) };
        let (value, is_settled) = vm.global_constant(at.frame.func.unit, name, global)?;
        if !is_settled {
            return Ok(value);
        }
        // SAFETY: linking gives a `GetConst` its binding.
        if let Some(binding) = unsafe { at.keyed::<ConstantBinding>() } {
            vm.fill(&binding.resolved, value.clone());
        }
        Ok(value)
    })
}

#[inline(never)]
pub(crate) fn class_constant(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let (class, name) = (at.class(vm, at.b)?, at.read(vm, at.c)?);
        let Some(name) = name.as_str() else {
            return Err(
                vm.error("TypeError", cat!("Cannot use value of type ", name.type_name(), " as class constant name"))
            );
        };
        if !at.c.is_const() && name.eq_ignore_ascii_case(b"class") {
            return Ok(class.name().into());
        }
        let (constant, value) = vm.class_constant(class, name, at.frame.func.scope)?;
        if at.c.is_const() {
            at.cache_for(vm, class, std::ptr::from_ref(constant) as usize);
        }
        Ok(value)
    })
}

#[inline(never)]
pub(crate) fn instance_of(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let value = at.read(vm, at.b)?;
        let is_relative = matches!(at.c.kind(), howdah_bytecode::OperandKind::Relative(_));
        let class = if is_relative { Some(at.class(vm, at.c)?) } else { at.bound_class(at.c) };
        Ok(value.as_object().zip(class).is_some_and(|(object, class)| Class::of(object).is_a(class)).into())
    })
}

#[inline(never)]
pub(crate) fn fetch_class(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let value = at.read(vm, at.b)?;
        match value.view() {
            View::Object(object) => Ok(Class::of(object).to_value()),
            View::Str(name) => match crate::call::relative_class_named(name) {
                Some(relative) => at.class(vm, howdah_bytecode::Operand::relative(relative)).map(Class::to_value),
                None if at.x != 0 => Ok(vm.bound_class(name).map_or(Value::opaque(0), Class::to_value)),
                None => vm.require_class(name).map(Class::to_value),
            },
            _ => Err(vm.error("Error", "Class name must be a valid object or a string")),
        }
    })
}

#[inline(never)]
pub(crate) fn class_name(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        if let (None, howdah_bytecode::OperandKind::Relative(relative)) = (at.bound_class(at.b), at.b.kind())
            && let Err(reason) = vm.relative_class(relative, Some(at.frame))
        {
            let reason = String::from_utf8_lossy(&reason["cannot access".len()..]);
            let reason = if at.x != 0 {
                reason.into_owned()
            } else {
                reason.replace("when no class scope is active", "in the global scope")
            };
            return Err(vm.error("Error", cat!("Cannot use", reason)));
        }
        Ok(at.class(vm, at.b)?.name().into())
    })
}

#[inline(never)]
pub(crate) fn object_class_name(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let value = at.read(vm, at.b)?;
        let name = value.as_object().map(|object| object.class_name().into());
        name.ok_or_else(|| vm.error("TypeError", cat!("Cannot use \"::class\" on ", value.describe())))
    })
}

#[inline(never)]
pub(crate) fn clone(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let value = at.read(vm, at.b)?;
        let Some(object) = value.as_object() else {
            return Err(vm.error(
                "TypeError",
                cat!("clone(): Argument #1 ($object) must be of type object, ", value.describe(), " given"),
            ));
        };
        vm.clone_object(object, None).map(Value::from)
    })
}

#[inline(never)]
pub(crate) fn echo(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| {
        let text: Str = at.read(vm, at.b)?.to_str(vm)?;
        if text.is_empty() { Ok(()) } else { vm.write_output(&text) }
    })
}

#[inline(never)]
pub(crate) fn throw(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| {
        Err(match at.read(vm, at.b)?.into_object() {
            Some(object) if Class::of(&object).flags.contains(ClassFlags::THROWABLE) => vm.throw_object(object),
            Some(_) => vm.error("Error", "Cannot throw objects that do not implement Throwable"),
            None => vm.error("Error", "Can only throw objects"),
        })
    })
}

#[inline(always)]
pub(crate) fn end_finally(vm: &mut Vm, at: At) -> Next {
    // SAFETY: the state follows the pending value.
    let state = unsafe { (*at.slot(at.a).add(1)).payload() } as i64;
    if state >= 0 {
        return at.next();
    }
    at.make_current(vm);
    // SAFETY: the pending value is live.
    vm.request.unwind = match (state, unsafe { (*at.slot(at.a)).take() }.into_object()) {
        (FINALLY_THROW, Some(exception)) => Some(Unwind::Exception(exception)),
        _ => {
            debug_assert_eq!(state, FINALLY_ABANDON);
            Some(Unwind::Abandon)
        }
    };
    crate::at::threw(Throw)
}

/// The levels that `@` does not silence.
const FATAL_LEVELS: i64 = 1 | 4 | 16 | 64 | 256 | 4096;

#[inline(always)]
pub(crate) fn begin_silence(vm: &mut Vm, at: At) -> Next {
    at.define(at.a, vm.request.error_level.into());
    vm.request.error_level &= FATAL_LEVELS;
    at.next()
}

#[inline(always)]
pub(crate) fn end_silence(vm: &mut Vm, at: At) -> Next {
    vm.restore_error_level(at.raw(at.b));
    at.next()
}

impl Vm {
    /// Ends an `@`. A level that the silenced code set for itself stays.
    pub(crate) fn restore_error_level(&mut self, saved: &Value) {
        let saved = saved.payload() as i64;
        if self.request.error_level & !FATAL_LEVELS == 0 && saved & !FATAL_LEVELS != 0 {
            self.request.error_level = saved;
        }
    }
}
