//! Records what an instruction is about to work on. It only looks, and runs no PHP code.

use howdah_bytecode::{HEADER_REGISTERS, Instruction, Op, Operand, Role};
use howdah_value::{Array, Key, Value, View};

use super::{Facts, Feedback, MAX_SPREAD, Seen, Site};
use crate::at::{At, peek};
use crate::class::Class;
use crate::closure::Closure;
use crate::fast::members::property_cache;
use crate::operators::numeric;
use crate::{PropertyCache, Vm};

impl Feedback {
    fn add_subject(&mut self, subject: usize) {
        match self.subjects.iter_mut().find(|known| **known == subject || **known == 0) {
            Some(known) if subject != 0 => *known = subject,
            _ => self.facts |= Facts::MANY_SUBJECTS,
        }
    }

    fn add_result(&mut self, value: &Value) {
        self.result.0 |= Seen::of(value).0;
    }

    fn add_array(&mut self, array: &Array) {
        self.facts |= if array.has_key_table() { Facts::KEYED } else { Facts::LIST };
    }

    fn add_operands(&mut self, at: At, instruction: &Instruction) {
        for ((role, _), (operand, seen)) in
            instruction.operands().into_iter().zip([at.a, at.b, at.c].into_iter().zip(&mut self.operands))
        {
            let is_live = match role {
                Role::Src | Role::OptSrc | Role::Local | Role::Held => operand.register().is_some(),
                Role::Dst | Role::OptDst => operand.register().is_some() && !operand.is_temp(),
                _ => false,
            };
            if is_live {
                seen.0 |= Seen::of(at.raw(operand)).0;
            }
        }
    }
}

/// `sites` starts with the instruction's own.
pub(super) fn record(vm: &Vm, at: At, sites: &[Site]) {
    let group = at.frame.code().body().group(at.pc());
    // The value that a path has reached, for as long as it can be followed.
    let mut reached = (at.b.register().is_some() || at.b.is_const())
        .then(|| group[0].op.roles()[1])
        .filter(|role| matches!(role, Role::Src | Role::OptSrc))
        .map(|_| at.peek(at.b).clone());
    for (index, (instruction, site)) in group.iter().zip(sites).enumerate() {
        let at = At { ip: at.ip.wrapping_add(index), ..at };
        let mut feedback = site.feedback.get();
        feedback.facts |= Facts::REACHED;
        feedback.add_operands(at, instruction);
        match instruction.op {
            Op::GetDim => _ = element(&mut feedback, reached.take(), Some(at.peek(at.c))),
            Op::Dim => reached = element(&mut feedback, reached, Some(at.peek(at.b))),
            Op::Append => reached = element(&mut feedback, reached, None),
            Op::GetProp => _ = property(vm, &mut feedback, at, at.c, reached.take()),
            Op::Prop => reached = property(vm, &mut feedback, at, at.b, reached),
            // SAFETY: the slot was just found.
            Op::Global => reached = found(&mut feedback, vm.global_slot(at).map(|slot| unsafe { (*slot).clone() })),
            Op::StaticProp => reached = static_property(&mut feedback, at),
            _ => others(&mut feedback, at, instruction),
        }
        if site.feedback.replace(feedback) != feedback {
            sites[0].generation.set(sites[0].generation.get().wrapping_add(1));
        }
    }
}

fn found(feedback: &mut Feedback, slot: Option<Value>) -> Option<Value> {
    match &slot {
        Some(value) => feedback.add_result(value),
        None => feedback.facts |= Facts::UNUSUAL,
    }
    slot.map(|value| peek(&value).clone())
}

fn element(feedback: &mut Feedback, container: Option<Value>, key: Option<&Value>) -> Option<Value> {
    let slot = container.and_then(|container| match (container.view(), key) {
        (View::Array(array), _) => {
            feedback.add_array(array);
            feedback.add_subject(array.shape().map_or(0, |shape| std::ptr::from_ref(shape) as usize));
            Some(key.map_or(Some(None), |key| Some(array.get(Key::of(key)?)))?.cloned().unwrap_or(Value::UNDEF))
        }
        (View::Str(string), Some(key)) => {
            Some(crate::fast::strings::byte_at(string, key.as_int()?).unwrap_or(Value::UNDEF))
        }
        (View::Object(object), _) => {
            feedback.add_subject(Class::of(object).address());
            None
        }
        (View::Null, _) => {
            feedback.add_array(&Array::new());
            feedback.add_subject(0);
            Some(Value::UNDEF)
        }
        _ => None,
    });
    found(feedback, slot)
}

fn property(vm: &Vm, feedback: &mut Feedback, at: At, name: Operand, container: Option<Value>) -> Option<Value> {
    let slot = container.filter(|_| name.is_const()).and_then(Value::into_object).and_then(|object| {
        let (class, name) = (Class::of(&object), at.raw(name).as_str()?);
        feedback.add_subject(class.address());
        let cache =
            property_cache(vm, at, &object).or_else(|| PropertyCache::for_site(class, name, at.frame.func.scope))?;
        // SAFETY: this site's subjects are classes.
        let first = unsafe { &*(feedback.subjects[0] as *const Class) };
        if first != class && PropertyCache::for_site(first, name, at.frame.func.scope) != Some(cache) {
            feedback.facts |= Facts::MANY_PROPERTIES;
        }
        // SAFETY: the cache holds a slot's offset in this class.
        let Some(value) = cache.slot(&object).map(|slot| unsafe { &*slot }) else {
            feedback.facts |= Facts::DYNAMIC;
            return object.dynamic_properties()?.get(Key::Str(name)).cloned();
        };
        (!value.is_undef() || value.payload() == 0).then(|| value.clone())
    });
    found(feedback, slot)
}

fn static_property(feedback: &mut Feedback, at: At) -> Option<Value> {
    let class = at.bound_class(at.c).inspect(|class| feedback.add_subject(class.address()))?;
    let value = class.properties.get(at.peek(at.b).as_str()?)?.storage.get()?;
    found(feedback, Some(value))
}

fn others(feedback: &mut Feedback, at: At, instruction: &Instruction) {
    let mut is_unusual = false;
    match instruction.op {
        Op::Add | Op::Sub | Op::Mul | Op::Div => {
            numeric(instruction.op, at.peek(at.b), at.peek(at.c)).iter().for_each(|result| feedback.add_result(result))
        }
        Op::InitMethod => {
            at.peek(at.b).as_object().into_iter().for_each(|object| feedback.add_subject(Class::of(object).address()))
        }
        Op::InitStatic | Op::New | Op::GetClassConst | Op::ClassName => {
            at.bound_class(at.b).into_iter().for_each(|class| feedback.add_subject(class.address()))
        }
        Op::InstanceOf => at.bound_class(at.c).into_iter().for_each(|class| feedback.add_subject(class.address())),
        Op::InitDynamic => {
            is_unusual = !at
                .peek(at.b)
                .as_object()
                .and_then(Closure::of)
                .and_then(|closure| closure.func)
                .is_some_and(|func| func.is_closure())
        }
        Op::Call | Op::CallPacked => {
            let callee = at.window(at.a);
            feedback.add_subject(callee.func.address());
            callee.func.code().filter(|_| callee.func.native.is_none()).inspect(|code| code.note_warm_caller());
            if instruction.op == Op::CallPacked && at.c.is_none() {
                is_unusual = callee.func.by_reference != 0;
                // SAFETY: the pack is the last argument.
                let list = unsafe { &*callee.local(at.b.index() - 1) }.as_array().and_then(Array::as_slice);
                let list = list.filter(|list| list.iter().all(crate::at::is_plain));
                // The count is no register, so its place serves for the lengths.
                feedback.operands[1].0 |= 1 << list.map_or(MAX_SPREAD, |list| list.len().min(MAX_SPREAD));
            }
        }
        Op::SendPath => {
            is_unusual = at.window(at.c).func.takes_reference(at.a.index() - at.c.index() - HEADER_REGISTERS)
        }
        Op::JumpIfByRef | Op::SpreadArgs => is_unusual = at.window(at.b).func.by_reference != 0,
        Op::IterNext => {
            if let Some(array) = at.raw(at.b).as_array() {
                // SAFETY: the position follows the subject.
                let position = unsafe { (*at.slot(at.b).add(1)).payload() } as u32;
                feedback.add_array(array);
                feedback.facts |= if array.len() < array.slots().len() { Facts::HOLES } else { Facts::empty() };
                if let Some((_, key, value)) = array.entry_from(position) {
                    feedback.add_result(value);
                    // The target is no register, so its place serves for the keys.
                    feedback.operands[0].0 |= Seen::of(&key.to_value()).0;
                }
            }
        }
        _ => {}
    }
    feedback.facts |= if is_unusual { Facts::UNUSUAL } else { Facts::empty() };
}
