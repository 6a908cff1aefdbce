//! Inlining the methods that an instruction calls by itself: hooks, `__get`, `__set` and those of `ArrayAccess`.
//!
//! The interpreter cannot return from such a method into the middle of an instruction, so its frame is never written.
//! An exit inside it goes back to before the instruction instead, which is sound until the method's first effect.
//! Nor can it stop for a destructor. A method that needs more than that is refused, and the function is lowered again
//! without it.

use cranelift_codegen::ir;
use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, Op};
use howdah_interp::class::Class;
use howdah_interp::profile::{Facts, Seen};
use howdah_interp::{Accessor, Func};
use howdah_value::offsets;

use super::Lowering;
use super::inline::MAX_REGISTERS;
use super::members::classes_seen;
use super::paths::Step;
use super::state::{Held, Owner, Slot, Val};
use crate::exit::Reason;
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types;

/// An instruction whose accessor is being inlined, or has been.
#[derive(Clone, Copy)]
pub(super) struct Access {
    /// How many activations there are at the instruction.
    depth: usize,
    /// Where the accessor's registers start. The first takes its result.
    window: u32,
    has_effect: bool,
    /// The payloads of the accessor's receiver and arguments, which outlive it.
    given: [Option<ir::Value>; 3],
}

/// Whether an instruction that is specialised changes nothing but registers.
fn is_effect_free(op: Op) -> bool {
    !matches!(
        op,
        Op::SetPath
            | Op::UpdatePath
            | Op::StepPath
            | Op::UnsetPath
            | Op::RefPath
            | Op::BindStatic
            | Op::New
            | Op::InitDynamic
    )
}

impl Lowering<'_> {
    /// The one class that a step has been taken into, which is then guarded.
    fn receiver_of(&mut self, step: Step, object: Val) -> Option<(Val, &'static Class)> {
        let (feedback, object) = (self.feedback_at(step.pc), self.guard_tags(object, types::OBJECT)?);
        let is_refused = self.plan.is_thorough
            || self.func().flags.contains(FunctionFlags::INITIALIZER)
            || self.refused.contains(&(self.func().address(), self.pc()));
        (!is_refused && !feedback.facts.intersects(Facts::LIST | Facts::KEYED)).then_some(())?;
        let class = object.ty.exact_class().or_else(|| match classes_seen(&feedback)?[..] {
            [class] => Some(class),
            _ => None,
        })?;
        Some((self.guard_class(object, class), class))
    }

    /// The method behind a step that reads, or that writes `value`; and its arguments.
    fn accessor(&mut self, step: Step, object: Val, mode: ReadMode, value: Option<Val>) -> Option<Held> {
        let (object, class) = self.receiver_of(step, object)?;
        let (func, key) = if step.op == Op::Prop {
            let name = self.name(step.key.operand)?;
            match class.accessor(name, self.func(), value.is_some())? {
                Accessor::Hook(hook) => (hook, None),
                Accessor::Magic(method) if mode == ReadMode::Read => {
                    let name = self.literal(&name.into());
                    self.guard_magic(method, object, name)?;
                    (method, Some(name))
                }
                Accessor::Magic(_) => return None,
            }
        } else {
            let [get, set, exists, _] = class.magic.array_access?;
            if get.flags.contains(FunctionFlags::FRAMELESS) && class.keeps_builtin_methods() {
                return self.take_shortcut(step, object, mode, value);
            }
            let func = match (mode, value) {
                (_, Some(_)) => set,
                (ReadMode::Read, _) => get,
                (ReadMode::Isset, _) if !get.unit.is_builtin() => exists,
                _ => return None,
            };
            (func, Some(self.offset(step)?))
        };
        self.inline_accessor(func, object, &Vec::from_iter(key.into_iter().chain(value)))
    }

    fn offset(&mut self, step: Step) -> Option<Val> {
        let null = self.literal(&howdah_value::Value::NULL);
        Some(if step.op == Op::Append { null } else { self.peek_allowing(step.key, 0)?.val })
    }

    /// Asks a builtin container's native state in place of its method, and goes on only if that does not decline.
    fn take_shortcut(&mut self, step: Step, object: Val, mode: ReadMode, value: Option<Val>) -> Option<Held> {
        let window = self.base() + self.code().registers;
        let (helper, tags) = match mode {
            _ if window >= self.activations[0].code.registers + MAX_REGISTERS => return None,
            ReadMode::Read => (Helper::NativeElement, types::VALUE),
            ReadMode::Isset => (Helper::HasNativeElement, types::BOOL),
            _ => return None,
        };
        let key = self.offset(step)?;
        let [key_tag, key] = self.parts_of(key);
        if let Some(value) = value {
            self.own_borrowed(types::ALL, |owner| owner == Owner::Heap);
            let [tag, payload] = self.parts_of(value);
            let is_set = self.call(Helper::SetNativeElement, &[object.payload, key_tag, key, tag, payload]);
            self.guard(is_set, true);
            self.note_possible_death(None);
            self.state.may_need_settling = true;
            return Some(value.borrowed_from(Owner::Heap));
        }
        let result = self.address_of(self.register_place(window));
        let is_given = self.call(helper, &[object.payload, key_tag, key, result]);
        self.guard(is_given, true);
        self.begin_access(window, &[]);
        self.set_slot(window, Slot::stored(types::Type::of(tags)));
        self.activation_mut().scratch = Some(window);
        let result = self.register_val(window);
        Some(self.lend(window, result))
    }

    /// Goes on only if a magic method stands in for a property: there is no dynamic one, and the method is not running.
    fn guard_magic(&mut self, method: &'static Func, object: Val, name: Val) -> Option<()> {
        self.activations.iter().skip(1).all(|outer| outer.func.address() != method.address()).then_some(())?;
        let dynamic = self.load_word(object.payload, offsets::OBJECT_DYNAMIC);
        self.guard(dynamic, false);
        let method = self.symbol(Symbol::Func(method));
        let is_running = self.call(Helper::IsMagicRunning, &[self.machine, method, object.payload, name.payload]);
        self.guard(is_running, false);
        Some(())
    }

    pub(super) fn read_through_accessor(&mut self, step: Step, object: Val, mode: ReadMode) -> Option<Held> {
        let result = self.accessor(step, object, mode, None)?;
        // `offsetExists` says whether the element is set, and not what it is.
        if step.op == Op::Dim && mode == ReadMode::Isset {
            let outcome = self.truth(result.val)?;
            return Some(self.condition_val(outcome).owned());
        }
        Some(result)
    }

    pub(super) fn write_through_accessor(&mut self, step: Step, object: Val, value: Val) -> Option<()> {
        self.instruction().a.is_none().then(|| self.accessor(step, object, ReadMode::Read, Some(value)))??;
        self.release_operands();
        self.proceed()
    }

    /// The result stays in a register of its own, which is released with the instruction's operands.
    fn inline_accessor(&mut self, func: &'static Func, this: Val, arguments: &[Val]) -> Option<Held> {
        let window = self.base() + self.code().registers;
        let cost = self.inlining_cost(func, window, arguments.len() as u32)?;
        let arguments = self.checked_values(func, arguments)?;
        for (register, val) in (window + HEADER_REGISTERS - 1..).zip([&this].into_iter().chain(&arguments)) {
            self.set_slot(register, Slot::Virtual(val.borrowed_from(Owner::Heap)));
        }
        self.begin_access(window, &[&[this], &arguments[..]].concat());
        let (destination, state) = (self.destination, self.state.clone());
        if !self.lower_callee(func, window, arguments.len() as u32, cost) {
            self.refuse_access();
            let block = self.block();
            self.resume(super::Edge { block, state });
            self.set_slot(window, Slot::stored(types::Type::of(types::VALUE)));
        }
        (self.destination, self.activation_mut().scratch) = (destination, Some(window));
        let result = self.register_val(window);
        Some(self.lend(window, result))
    }

    fn begin_access(&mut self, window: u32, given: &[Val]) {
        let depth = self.activations.len();
        let access = self.access.get_or_insert(Access { depth, window, has_effect: false, given: [None; 3] });
        if access.depth == depth {
            access.given = std::array::from_fn(|index| given.get(index).map(|val| val.payload));
        }
    }

    /// Called where a value, which may be unknown, loses a count and may take an object with it.
    pub(super) fn note_possible_death(&mut self, val: Option<Val>) {
        let is_given = val.zip(self.access).is_some_and(|(val, access)| access.given.contains(&Some(val.payload)));
        if self.is_in_accessor() && !is_given {
            self.refuse_access();
        }
    }

    /// Inside an accessor, goes on only if what is about to be overwritten holds no object, as all that was seen there.
    pub(super) fn guard_no_death(&mut self, old: Val, seen: Seen) -> Option<Val> {
        let harmless = types::UNCOUNTED | types::STR;
        if self.is_in_accessor() && old.may_be_counted() && seen.tags() & !harmless == 0 {
            return self.guard_tags(old, harmless);
        }
        Some(old)
    }

    /// Called after each instruction is lowered.
    pub(super) fn note_effects(&mut self, op: Op) {
        let depth = self.activations.len();
        self.access.take_if(|access| access.depth == depth);
        self.access.iter_mut().for_each(|access| access.has_effect |= !is_effect_free(op));
    }

    /// Whether the running instruction is inside an accessor.
    pub(super) fn is_in_accessor(&self) -> bool {
        self.access.is_some_and(|access| self.activations.len() > access.depth)
    }

    /// Called when the frames are needed, or the running instruction cannot be specialised.
    pub(super) fn refuse_access(&mut self) {
        if let Some(Access { depth, .. }) = self.access {
            let caller = &self.activations[depth - 1];
            self.refused.insert((caller.func.address(), caller.pc));
            self.must_repeat = true;
        }
    }

    /// Called when an instruction has gone on to the next. Its own exits are then ordinary again.
    pub(super) fn end_access(&mut self) {
        if !self.is_in_accessor() {
            self.access = None;
        }
    }

    /// Makes an exit go back to before the instruction with the accessor, if there is one. Returns the exit's index.
    pub(super) fn abandon_access(&mut self, reason: Reason) -> Option<usize> {
        let access = self.access?;
        if access.has_effect {
            self.refuse_access();
        }
        let (state, current_exit, inner) =
            (self.state.clone(), self.current_exit, self.activations.split_off(access.depth));
        for register in access.window..self.state.slots.len() as u32 {
            if self.state.get(register).ty().tags != types::GARBAGE {
                self.release_register(register);
            }
        }
        let reason = if reason == Reason::Stress { reason } else { Reason::Accessor };
        let index = self.prepare_exit(reason, self.pc(), None);
        self.activations.extend(inner);
        (self.state, self.current_exit) = (state, current_exit);
        Some(index)
    }
}
