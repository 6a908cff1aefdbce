//! Checking a call's arguments, and putting named, spread and magic ones where their parameters are.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I8;
use howdah_bytecode::{HEADER_REGISTERS, Op};
use howdah_interp::Func;
use howdah_value::{Array, Str, Value, offsets};

use super::Lowering;
use super::operands::Which;
use super::state::{Held, Owner, Place, Slot, Val};
use crate::types::{self, Type};

impl Lowering<'_> {
    /// The register of the running call's first argument.
    pub(super) fn first_argument(&self) -> u32 {
        self.register(self.instruction().a) + HEADER_REGISTERS
    }

    /// How many arguments the running call has, once they are in place.
    pub(super) fn argument_count(&self) -> u32 {
        self.activation().arranged.unwrap_or(self.instruction().b.index())
    }

    fn checked_argument(&mut self, func: &'static Func, position: u32, val: Val) -> Option<Val> {
        let check = self.vm.link(func).checks.get(position.min(func.param_count) as usize);
        check.map_or(Some(val), |check| self.guard_type(val, check, 0))
    }

    /// Values that are passed by value, as the parameters' types take them. Undefined ones stand for defaults.
    pub(super) fn checked_values(&mut self, func: &'static Func, values: &[Val]) -> Option<Vec<Val>> {
        let count = values.len() as u32;
        (func.by_reference == 0 && func.accepts_count(count)).then_some(())?;
        let checked = (0..).zip(values).map(|(position, &val)| match val.ty.is(types::UNDEF) {
            true => (position >= func.required && func.native.is_none()).then_some(val),
            false => self.checked_argument(func, position, val),
        });
        checked.collect()
    }

    /// The running `Call`'s arguments, as the parameters' types take them.
    pub(super) fn checked_arguments(&mut self, func: &'static Func) -> Option<Vec<Val>> {
        let (first, count) = (self.first_argument(), self.argument_count());
        func.accepts_count(count).then_some(())?;
        let argument = |index: u32| {
            if !func.takes_reference(index) {
                let val = self.guard_register(first + index, types::VALUE)?;
                return self.checked_argument(func, index, val);
            }
            let reference = self.guard_register(first + index, types::REF)?;
            if let Some(check) = self.vm.link(func).checks.get(index.min(func.param_count) as usize) {
                self.guard_referent(Place::at(reference.payload, offsets::REF_VALUE), check, 0)?;
            }
            Some(reference)
        };
        (0..count).map(argument).collect()
    }

    /// Puts checked arguments back in their registers. Only a number can have changed.
    pub(super) fn replace_arguments(&mut self, arguments: &[Val]) {
        for (register, &val) in (self.first_argument()..).zip(arguments) {
            if val.ty.is(types::FLOAT) && !self.state.get(register).ty().is(types::FLOAT) {
                self.set_slot(register, Slot::Virtual(val.owned()));
            }
        }
    }

    /// The first registers of the running call's arguments, none of which may hold a reference.
    fn passed_values(&mut self, count: u32) -> Option<Vec<Val>> {
        let first = self.first_argument();
        (first..first + count).map(|register| self.guard_register(register, types::VALUE)).collect()
    }

    fn take_arguments(&mut self, registers: std::ops::Range<u32>) -> Vec<Held> {
        registers.map(|register| self.take_register(register)).collect()
    }

    /// Fills the registers from the first argument's on. No guard may follow.
    fn arrange(&mut self, from: u32, arguments: impl IntoIterator<Item = Held>) {
        let mut count = from;
        for argument in arguments {
            self.set_slot(self.first_argument() + count, Slot::Virtual(argument));
            count += 1;
        }
        self.activation_mut().arranged = Some(count);
    }

    /// Moves a `CallPacked`'s named arguments to their parameters' registers, and returns all of them checked.
    pub(super) fn arrange_named(&mut self, func: &'static Func, names: &Array) -> Option<Vec<Val>> {
        let (first, passed) = (self.first_argument(), self.passed_values(self.argument_count())?);
        let leading = passed.len() - names.len();
        let place = |name: &Value| func.position_of(name.as_str()?).filter(|&position| position as usize >= leading);
        let positions: Vec<u32> = names.values().map(place).collect::<Option<_>>()?;
        let undefined = self.literal(&Value::UNDEF);
        let mut values = passed[..leading].to_vec();
        values.resize(*positions.iter().max()? as usize + 1, undefined);
        positions.iter().zip(&passed[leading..]).for_each(|(&position, &val)| values[position as usize] = val);
        let checked = self.checked_values(func, &values)?;

        let mut arranged = vec![undefined.owned(); checked.len()];
        let named = self.take_arguments(first + leading as u32..first + passed.len() as u32);
        positions.iter().zip(named).for_each(|(&position, held)| arranged[position as usize] = held);
        self.arrange(leading as u32, arranged.split_off(leading));
        self.replace_arguments(&checked);
        Some(checked)
    }

    /// Unpacks a `CallPacked`'s array, if that has always been a list of one length. Returns all the arguments, which are
    /// checked if the function is known.
    pub(super) fn arrange_spread(&mut self, func: Option<&'static Func>) -> Option<Vec<Val>> {
        let (len, leading) = (self.feedback().spread_length()?, self.argument_count() - 1);
        let (register, mut values) = (self.first_argument() + leading, self.passed_values(leading)?);
        let list = self.guard_register(register, types::ARRAY)?.payload;
        self.guard_list(list);
        let (used, start) = (self.load_count(list, offsets::ARRAY_USED), self.load_word(list, offsets::ARRAY_VALUES));
        self.guard_compare(IntCC::Equal, used, len as i64);
        for index in 0..len {
            let place = Place::at(start, index * size_of::<Value>());
            values.push(self.load_guarded(place, Type::of(types::VARIABLE), types::VALUE)?);
        }
        match func {
            Some(func) => values = self.checked_values(func, &values)?,
            None => self.guard_by_value(self.register(self.instruction().a), u64::MAX).then_some(())?,
        }
        let list = self.take_register(register);
        self.arrange(leading, values[leading as usize..].iter().map(|val| val.borrowed_from(Owner::Heap)));
        self.release(list);
        self.replace_arguments(&values);
        Some(values)
    }

    /// Turns the running `Call` of a missing method into one of `__call` or `__callStatic`.
    pub(super) fn arrange_magic(&mut self, func: &'static Func, name: &Str) -> Option<Vec<Val>> {
        let (first, count) = (self.first_argument(), self.argument_count());
        let (name, any_array) = (self.literal(&name.into()), self.literal(&Array::new().into()));
        (self.instruction().op == Op::Call).then(|| self.checked_values(func, &[name, any_array]))??;
        self.passed_values(count)?;
        let items = self.take_arguments(first..first + count);
        let arguments = self.list_of(&items);
        self.arrange(0, [name.borrowed_from(Owner::Immortal), arguments]);
        let func = self.func_val(func);
        self.set_slot(first - HEADER_REGISTERS, Slot::Virtual(func.owned()));
        self.set_slot(first - HEADER_REGISTERS + 1, Slot::DEAD);
        Some(vec![name, arguments.val])
    }

    /// A list of values that have been taken.
    pub(super) fn list_of(&mut self, items: &[Held]) -> Held {
        match items {
            [] => self.literal(&Array::new().into()).borrowed_from(Owner::Immortal),
            _ => self.gather(None, items).owned(),
        }
    }

    /// A last `SpreadArgs` of a list or a record into a call that has nothing packed yet: that array is the pack.
    pub(super) fn spread(&mut self) -> Option<()> {
        let (instruction, pack) = (self.instruction(), self.register(self.instruction().a));
        let empty = self.state.get(pack).val()?.constant?;
        (empty == Array::new().address() as u64 && instruction.x == 0).then_some(())?;
        let source = self.peek(Which::C).filter(|source| source.val.ty.is(types::ARRAY))?;
        self.guard_by_value(self.base() + instruction.b.index(), u64::MAX).then_some(())?;
        let flags = self.load_as(I8, Place::at(source.val.payload, offsets::FLAGS));
        let is_dictionary = self.ins().band_imm_s(flags, offsets::DICTIONARY_FLAG);
        self.guard(is_dictionary, false);
        let source = self.take(instruction.c, source);
        self.release_register(pack);
        self.set_slot(pack, Slot::Virtual(source));
        self.proceed()
    }
}
