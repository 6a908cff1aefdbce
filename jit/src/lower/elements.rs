//! Finding an array's elements, and making arrays.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use howdah_bytecode::Op;
use howdah_interp::profile::{Facts, Feedback};
use howdah_value::{Shape, Str, Tag, Value, number, offsets};

use super::Lowering;
use super::compare::known_value;
use super::operands::Which;
use super::state::{ArrayFact, Held, Place, Val};
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// What can be a key without conversion.
pub(super) const KEY: types::Tags = types::INT | types::STR;

/// A key that is a literal string, and not numeric.
pub(super) fn field_name(key: Val) -> Option<Str> {
    known_value(key)?.into_str().filter(|name| number::parse_index(name).is_none())
}

fn is_only_list(feedback: &Feedback) -> bool {
    feedback.facts & (Facts::LIST | Facts::KEYED) == Facts::LIST
}

impl Lowering<'_> {
    /// The place of the value at a position.
    pub(super) fn value_at(&mut self, array: ir::Value, position: ir::Value) -> ir::Value {
        let values = self.load_word(array, offsets::ARRAY_VALUES);
        self.value_in(values, position)
    }

    fn value_in(&mut self, values: ir::Value, position: ir::Value) -> ir::Value {
        let offset = self.ins().imul_imm_s(position, size_of::<Value>() as i64);
        self.ins().iadd(values, offset)
    }

    /// Goes on only if an array is a list. Gives how many positions it uses, and where its values are.
    fn list_parts(&mut self, list: ir::Value) -> (ir::Value, ir::Value) {
        let known = self.state.arrays.iter().find_map(|fact| match *fact {
            ArrayFact::List { array, used, values } if array == list => Some((used, values)),
            _ => None,
        });
        known.unwrap_or_else(|| {
            self.guard_list(list);
            let (used, values) =
                (self.load_count(list, offsets::ARRAY_USED), self.load_word(list, offsets::ARRAY_VALUES));
            self.state.arrays.push(ArrayFact::List { array: list, used, values });
            (used, values)
        })
    }

    /// A key's value, undefined only if `also` says so.
    pub(super) fn read_element(
        &mut self,
        container: ir::Value,
        index: Val,
        feedback: &Feedback,
        also: types::Tags,
    ) -> Option<Val> {
        let known = self.state.arrays.iter().find_map(|fact| match *fact {
            ArrayFact::Element { array, key, val }
                if array == container && key == index.payload && val.ty.is(types::VALUE | also) =>
            {
                Some(val)
            }
            _ => None,
        });
        known.or_else(|| {
            let place = self.element(container, index, feedback);
            let val = self.load_seen(place, Type::of(types::VARIABLE), feedback.result, also)?;
            if index.tag.is_none() && !feedback.result.has_reference() {
                self.state.arrays.push(ArrayFact::Element { array: container, key: index.payload, val });
            }
            Some(val)
        })
    }

    pub(super) fn guard_list(&mut self, array: ir::Value) {
        let keys = self.load_word(array, offsets::ARRAY_KEYS);
        self.guard(keys, false);
    }

    pub(super) fn is_in_use(&mut self, array: ir::Value, position: ir::Value) -> ir::Value {
        let used = self.load_count(array, offsets::ARRAY_USED);
        self.ins().icmp(IntCC::UnsignedLessThan, position, used)
    }

    /// The place of a literal key's value, if only one shape has been seen: `Some(None)` if that lacks the key.
    fn shaped_element(&mut self, array: ir::Value, key: Val, feedback: &Feedback) -> Option<Option<Place>> {
        let (name, &[shape]) = (field_name(key)?, feedback.subjects()?) else { return None };
        // SAFETY: the subjects of an element's site are shapes, which are immortal.
        let shape: &'static Shape = unsafe { &*(shape as *const Shape) };
        let keys = self.load_word(array, offsets::ARRAY_KEYS);
        self.guard_equal(keys, Symbol::Shape(shape));
        Some(shape.position_of(&name).map(|position| {
            Place::at(self.load_word(array, offsets::ARRAY_VALUES), position as usize * size_of::<Value>())
        }))
    }

    /// The place of a key's value. One that is missing reads as undefined, or fails a guard if that was never seen.
    pub(super) fn element(&mut self, array: ir::Value, key: Val, feedback: &Feedback) -> Place {
        if let Some(place) = self.shaped_element(array, key, feedback) {
            return place.unwrap_or_else(|| Place::at(self.symbol(Symbol::Undefined), 0));
        }
        let address = match key.ty.tags {
            types::INT if is_only_list(feedback) => {
                let (used, values) = self.list_parts(array);
                let is_in_use = self.ins().icmp(IntCC::UnsignedLessThan, key.payload, used);
                let found = self.value_in(values, key.payload);
                if feedback.result.tags() & types::UNDEF == 0 {
                    self.guard(is_in_use, true);
                    found
                } else {
                    let missing = self.symbol(Symbol::Undefined);
                    self.ins().select(is_in_use, found, missing)
                }
            }
            types::INT => self.call(Helper::FindInt, &[array, key.payload]),
            types::STR => self.call(
                if field_name(key).is_some() { Helper::FindField } else { Helper::FindStr },
                &[array, key.payload],
            ),
            _ => {
                let [tag, payload] = self.parts_of(key);
                self.call(Helper::FindAny, &[array, tag, payload])
            }
        };
        Place::at(address, 0)
    }

    /// The array in a variable, copied first if it is shared.
    pub(super) fn unshared_array(&mut self, variable: Place) -> ir::Value {
        self.state.arrays.retain(|fact| matches!(fact, ArrayFact::List { .. }));
        let array = self.load_word(variable.base, variable.offset as usize);
        let count = self.load_as(I32, Place::at(array, offsets::COUNT));
        let is_unique = self.compare_with(IntCC::Equal, count, 1);
        let unique = |this: &mut Self, other| {
            this.leave_if(is_unique, false, other, &[]);
            array
        };
        self.either(I64, unique, |this| {
            let address = this.address_of(variable);
            this.perform(Helper::Separate, &[address]);
            this.load_word(address, 0)
        })
    }

    /// The place of a key's value in an unshared array, added as null if it is missing.
    pub(super) fn entry(&mut self, array: ir::Value, key: Val, feedback: &Feedback) -> Place {
        self.state.may_need_settling = true;
        self.state.arrays.clear();
        let add = |this: &mut Self| match field_name(key) {
            Some(_) => this.call(Helper::Field, &[array, key.payload]),
            None => {
                let [tag, payload] = this.parts_of(key);
                this.call(Helper::Entry, &[array, tag, payload])
            }
        };
        if !key.ty.is(types::INT) || !feedback.facts.contains(Facts::LIST) {
            return Place::at(add(self), 0);
        }
        let present = |this: &mut Self, other: Block| {
            let keys = this.load_word(array, offsets::ARRAY_KEYS);
            this.leave_if(keys, true, other, &[]);
            let is_in_use = this.is_in_use(array, key.payload);
            this.leave_if(is_in_use, false, other, &[]);
            let address = this.value_at(array, key.payload);
            let tag = this.load_tag(Place::at(address, 0));
            this.leave_if(tag, false, other, &[]);
            address
        };
        Place::at(self.either(I64, present, add), 0)
    }

    /// The place of a new element at the end of an unshared array, which the caller must fill.
    pub(super) fn push(&mut self, array: ir::Value) -> Place {
        let failure = self.failure();
        self.state.may_need_settling = true;
        self.state.arrays.clear();
        let with_room = |this: &mut Self, other: Block| {
            let keys = this.load_word(array, offsets::ARRAY_KEYS);
            this.leave_if(keys, true, other, &[]);
            let (used, capacity) =
                (this.load_count(array, offsets::ARRAY_USED), this.load_count(array, offsets::ARRAY_CAPACITY));
            let has_room = this.ins().icmp(IntCC::UnsignedLessThan, used, capacity);
            this.leave_if(has_room, false, other, &[]);
            let next = this.load_word(array, offsets::ARRAY_NEXT_INDEX);
            let is_next = this.ins().icmp(IntCC::SignedLessThanOrEqual, next, used);
            this.leave_if(is_next, false, other, &[]);
            let more = this.ins().iadd_imm_s(used, 1);
            this.store_count(more, array, offsets::ARRAY_USED);
            this.add_to(I32, Place::at(array, offsets::ARRAY_LEN), 1);
            this.value_at(array, used)
        };
        let grown = |this: &mut Self| {
            let address = this.call(Helper::Push, &[array]);
            this.leave_if(address, false, failure, &[]);
            address
        };
        Place::at(self.either(I64, with_room, grown), 0)
    }

    /// A `NewList` or a `NewRecord`.
    pub(super) fn new_array(&mut self) -> Option<()> {
        let keys = match self.instruction().op {
            Op::NewRecord => Some(self.code().shape(self.pc())?),
            _ => None,
        };
        let items: Vec<Held> =
            self.extensions().map(|pc| self.peek_allowing(self.use_at(pc, Which::B), 0)).collect::<Option<_>>()?;
        let items: Vec<Held> =
            self.extensions().zip(items).map(|(pc, item)| self.take(self.use_at(pc, Which::B).operand, item)).collect();
        let array = self.gather(keys, &items);
        self.produce(array.owned())
    }

    /// A list, or with a shape a record, of values that have been taken.
    pub(super) fn gather(&mut self, shape: Option<&'static Shape>, items: &[Held]) -> Val {
        let keys = shape.map(|shape| self.symbol(Symbol::Shape(shape))).unwrap_or_else(|| self.word(0));
        let len = self.word(items.len() as i64);
        let allocate = |this: &mut Self| this.call(Helper::NewArray, &[keys, len]);
        let inline = |this: &mut Self, allocation, other| {
            let array = this.allocate_block(allocation, other);
            let values = this.address_of(Place::at(array, offsets::ARRAY_INLINE_VALUES));
            let (zero, no_index) = (this.word(0), this.word(offsets::NO_INDEX));
            for (word, offset) in
                [(values, offsets::ARRAY_VALUES), (keys, offsets::ARRAY_KEYS), (no_index, offsets::ARRAY_NEXT_INDEX)]
            {
                this.store(word, Place::at(array, offset));
            }
            for offset in [offsets::ARRAY_USED, offsets::ARRAY_LEN, offsets::ARRAY_CAPACITY] {
                this.store_count(len, array, offset);
            }
            this.store_count(zero, array, offsets::ARRAY_CURSOR);
            array
        };
        let array = match howdah_value::Array::inline_allocation(items.len()) {
            Some(allocation) => self.either(I64, |this, other| inline(this, allocation, other), allocate),
            None => allocate(self),
        };
        let values = self.load_word(array, offsets::ARRAY_VALUES);
        for (index, &item) in items.iter().enumerate() {
            let item = self.own(item);
            self.store_val(item, Place::at(values, index * size_of::<Value>()), Type::of(types::ALL));
        }
        Val::new(Tag::Array, array)
    }

    /// A `NewArray`.
    pub(super) fn start_array(&mut self) -> Option<()> {
        let capacity =
            self.word((self.instruction().b.index() as usize + howdah_interp::support::SPARE_ELEMENTS) as i64);
        let array = Val::new(Tag::Array, self.call(Helper::EmptyArray, &[capacity]));
        self.produce(array.owned())
    }

    /// An `ArrayAdd`. The array is unshared, since only its temporary has it.
    pub(super) fn add_to_array(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let (array, value) =
            (self.guard_register(self.register(instruction.a), types::ARRAY)?.payload, self.peek(Which::B)?);
        let count = self.load_as(I32, Place::at(array, offsets::COUNT));
        self.guard_compare(IntCC::Equal, count, 1);
        let place = if instruction.c.is_none() {
            self.push(array)
        } else {
            let key = self.peek_as(Which::C, KEY).filter(|_| instruction.x == 0)?;
            let place = self.entry(array, key, &Feedback::default());
            self.load_guarded(place, Type::of(types::VALUE | types::REF), types::UNCOUNTED)?;
            place
        };
        let value = self.take(instruction.b, value);
        let value = self.own(value);
        self.store_val(value, place, Type::of(types::ALL));
        self.release_operands();
        self.proceed()
    }
}
