//! Classes, their constants and properties, and new objects.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, Block, InstBuilder};
use howdah_bytecode::{ClassKind, HEADER_REGISTERS, Modifiers, Operand, OperandKind, RelativeClass};
use howdah_interp::class::{Class, ClassFlags, Property};
use howdah_interp::profile::Feedback;
use howdah_interp::support::{self, site_cache};
use howdah_interp::{PropertyCache, RequestCell};
use howdah_value::{Str, Tag, Value, offsets};

use super::Lowering;
use super::flow::Condition;
use super::operands::Which;
use super::state::{Held, Owner, Place, Slot, Val};
use crate::assumption::Assumption;
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// Where a property is, and unless its class is found out only at run time, what is known of it.
pub(super) struct Member {
    pub(super) place: Place,
    pub(super) cache: Option<PropertyCache>,
}

/// The classes that a site has dealt with, unless they were many.
pub(super) fn classes_seen(feedback: &Feedback) -> Option<Vec<&'static Class>> {
    // SAFETY: the callers' sites have classes for subjects, and those live as long as the machine.
    Some(feedback.subjects()?.iter().map(|&class| unsafe { &*(class as *const Class) }).collect())
}

impl Lowering<'_> {
    /// The class that the running function was called on.
    pub(super) fn called_class(&mut self) -> Option<Val> {
        let tags = self.state.get(self.this_register()).ty().tags;
        let this = self.guard_register(
            self.this_register(),
            if tags == types::OPAQUE || self.func().is_static() { types::OPAQUE } else { types::OBJECT },
        )?;
        Some(match this.ty.exact_class() {
            _ if this.ty.is(types::OPAQUE) => this,
            Some(class) => self.class_val(class),
            None => Val::new(Tag::Opaque, self.class_of(this)),
        })
    }

    /// The class in a class operand, assumed or guarded.
    pub(super) fn class_operand(&mut self, operand: Operand, feedback: &Feedback) -> Option<&'static Class> {
        let scope = self.func().scope;
        let actual = match operand.kind() {
            OperandKind::Const(_) => {
                let binding = self.vm.class_binding(self.name(operand)?);
                return self.assume_class(binding);
            }
            OperandKind::Relative(RelativeClass::SelfClass) => return scope,
            OperandKind::Relative(RelativeClass::Parent) => return scope?.parent,
            OperandKind::Relative(RelativeClass::Static) => self.called_class()?,
            _ => self.guard_register(self.register(operand), types::OPAQUE)?,
        };
        // SAFETY: an opaque constant here is a class.
        if let Some(class) = actual.constant.and_then(|class| unsafe { (class as *const Class).as_ref() }) {
            return Some(class);
        }
        let &[class] = &classes_seen(feedback)?[..] else { return None };
        self.guard_equal(actual.payload, Symbol::Class(class));
        Some(class)
    }

    /// The value that a cell holds for the rest of the request.
    pub(super) fn cell_value(&mut self, cell: &'static RequestCell) -> Option<Held> {
        let value = cell.get()?;
        // An array is left where it is, since its address would mean nothing to another process.
        if value.is_immortal()
            && value.as_array().is_none_or(|array| array.address() == howdah_value::Array::new().address())
        {
            self.assumptions.push(Assumption::Filled(cell, value.tag(), Some(value.payload())));
            return Some(self.literal(&value).borrowed_from(Owner::Immortal));
        }
        let class = value.as_object().map(Class::of);
        self.assumptions
            .push(class.map_or(Assumption::Filled(cell, value.tag(), None), |class| Assumption::Instance(cell, class)));
        let place = Place::at(self.symbol(Symbol::Cell(cell)), 0);
        // The cell keeps its count until the request ends.
        Some(
            self.load_val(place, class.map_or(Type::of(types::bit(value.tag())), Type::exactly), None)
                .borrowed_from(Owner::Immortal),
        )
    }

    pub(super) fn global_constant(&mut self) -> Option<()> {
        let binding = self.vm.constant_binding(self.name(self.instruction().b)?);
        let mut value = self.cell_value(&binding.resolved)?;
        // If the name has fallen back on a global constant, defining the namespace's own replaces what the cell holds.
        if !self.instruction().c.is_none() && value.val.constant.is_none() {
            let place = Place::at(self.symbol(Symbol::Cell(&binding.resolved)), 0);
            value = self.load_guarded(place, Type::of(types::VALUE), value.val.ty.tags)?.borrowed_from(Owner::Heap);
        }
        self.produce(value)
    }

    pub(super) fn class_constant(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let (name, class) = (self.name(instruction.c)?, self.class_operand(instruction.b, &self.feedback())?);
        let constant = *class.constants.get(name).filter(|_| class.kind != ClassKind::Trait)?;
        constant.class.allows(constant.declaration.modifiers, constant.class, self.func().scope).then_some(())?;
        let value = self.cell_value(&constant.value)?;
        self.produce(value)
    }

    /// A `ClassName` of a class that is always the same.
    pub(super) fn class_name(&mut self) -> Option<()> {
        let class =
            self.class_operand(self.instruction().b, &self.feedback()).filter(|class| class.name().is_interned())?;
        let name = self.literal(&class.name().into());
        self.produce(name.borrowed_from(Owner::Immortal))
    }

    pub(super) fn instance_of(&mut self) -> Option<()> {
        let (val, operand) = (self.peek(Which::B)?.val, self.instruction().c);
        // A class that nothing has loaded has no instances.
        if let Some(binding) =
            self.name(operand).map(|name| self.vm.class_binding(name)).filter(|binding| binding.get().is_none())
        {
            let binding = self.symbol(Symbol::Binding(binding));
            let class = self.load_word(binding, 0);
            self.guard(class, false);
            let no = self.literal(&Value::FALSE);
            return self.produce(no.owned());
        }
        let class = self.class_operand(operand, &self.feedback())?;
        let is_object = self.is_of(val, types::OBJECT);
        let outcome = match (is_object, val.ty.class) {
            (Condition::Known(false), _) => is_object,
            (_, Some(known)) if known.is_a(class) => is_object,
            (_, Some(_)) if val.ty.is_exact => Condition::Known(false),
            (Condition::Known(true), _) => {
                let actual = self.class_of(val);
                Condition::Dynamic(self.is_a(actual, class))
            }
            (Condition::Dynamic(is_object), _) => {
                let (done, no) = (self.block(), self.byte(0));
                self.leave_if(is_object, false, done, &[no]);
                let actual = self.class_of(val);
                let outcome = self.is_a(actual, class);
                self.jump(done, &[outcome]);
                self.switch_to(done);
                Condition::Dynamic(self.parameter(done, ir::types::I8))
            }
        };
        let result = self.condition_val(outcome);
        self.produce(result.owned())
    }

    /// Looks a class up in the caches of the instruction at `pc`, through a helper that fills them. Fails a guard on zero.
    pub(super) fn cached_for(&mut self, pc: u32, object: Val, helper: Helper) -> ir::Value {
        let (class, instr) = (self.class_of(object), self.symbol(Symbol::Instr(self.func(), pc)));
        let failure = self.failure();
        let cached = |this: &mut Self, other| {
            let mixed = this.ins().ishl_imm_s(class, i64::from(site_cache::CLASS_SHIFT));
            let mixed = this.ins().bxor(mixed, instr);
            let mixed = this.ins().imul_imm_s(mixed, site_cache::MULTIPLIER as i64);
            let index = this.ins().ushr_imm_s(mixed, i64::from(site_cache::INDEX_SHIFT));
            let offset = this.ins().imul_imm_s(index, site_cache::ENTRY_SIZE as i64);
            let table = this.load_word(this.machine, support::VM_SITE_CACHE);
            let entry = this.ins().iadd(table, offset);
            for (index, expected) in [instr, class].into_iter().enumerate() {
                let found = this.load_word(entry, index * size_of::<usize>());
                let is_expected = this.equal(found, expected);
                this.leave_if(is_expected, false, other, &[]);
            }
            this.load_word(entry, 2 * size_of::<usize>())
        };
        self.either(I64, cached, |this| {
            let func = this.symbol(Symbol::Func(this.func()));
            let found = this.call(helper, &[this.machine, instr, func, class]);
            this.leave_if(found, false, failure, &[]);
            found
        })
    }

    /// A declared property of an object, for the `GetProp` or `Prop` at `pc`.
    pub(super) fn member(&mut self, pc: u32, object: Val, name: &Str) -> Option<Member> {
        let scope = self.func().scope;
        let cache_in = |class| PropertyCache::for_site(class, name, scope).filter(|cache| cache.offset().is_some());
        let fixed = |cache: PropertyCache| {
            Some(Member { place: Place::at(object.payload, cache.offset()?), cache: Some(cache) })
        };
        if let Some(cache) = self.code().instr(pc).own_property() {
            return fixed(cache);
        }
        // A property keeps its slot in every subclass, unless that is the scope and has a private one of the same name.
        let inheritable = |class: &'static Class| {
            cache_in(class)
                .filter(|cache| scope.is_none_or(|scope| !scope.is_a(class) || cache_in(scope) == Some(*cache)))
        };
        if let Some(cache) =
            object.ty.class.and_then(|class| if object.ty.is_exact { cache_in(class) } else { inheritable(class) })
        {
            return fixed(cache);
        }
        match classes_seen(&self.feedback_at(pc)).as_deref() {
            _ if object.ty.is_exact => return None,
            Some(&[class]) => {
                let cache = cache_in(class)?;
                self.guard_class(object, class);
                return fixed(cache);
            }
            _ => {}
        }
        let seen = self.feedback_at(pc).some_subjects().to_vec();
        // SAFETY: a property site's subjects are classes.
        let mut caches = seen.iter().map(|&class| cache_in(unsafe { &*(class as *const Class) }));
        let common = caches.next().flatten().filter(|&first| caches.all(|cache| cache == Some(first)));
        if let Some((cache, owner)) = common
            .and_then(|cache| Some((cache, cache.property()?.class)))
            .filter(|&(cache, owner)| inheritable(owner) == Some(cache))
            && !self.feedback_at(pc).facts.contains(howdah_interp::profile::Facts::MANY_PROPERTIES)
        {
            self.guard_instance(object, owner);
            return fixed(cache);
        }
        let cache = self.cached_for(pc, object, Helper::FindProperty);
        let offset = self.ins().band_imm_s(cache, PropertyCache::OFFSET_MASK as i64);
        self.guard(offset, true);
        Some(Member { place: Place::at(self.ins().iadd(object.payload, offset), 0), cache: None })
    }

    /// The place of an undeclared property, which reads as undefined if it is missing.
    pub(super) fn dynamic_member(&mut self, pc: u32, object: Val, name: &Str) -> Option<Place> {
        let &[class] = &classes_seen(&self.feedback_at(pc))?[..] else { return None };
        PropertyCache::for_site(class, name, self.func().scope).filter(|cache| cache.offset().is_none())?;
        self.guard_class(object, class);
        let (table, name) = (self.load_word(object.payload, offsets::OBJECT_DYNAMIC), self.literal(&name.into()));
        self.guard(table, true);
        Some(Place::at(self.call(Helper::FindField, &[table, name.payload]), 0))
    }

    /// A static property, for the `StaticProp` at `pc`.
    pub(super) fn static_member(&mut self, pc: u32) -> Option<Member> {
        let step = &self.code().body().code[pc as usize];
        let (name, class) = (self.name(step.b)?, self.class_operand(step.c, &self.feedback_at(pc))?);
        let is_usable = |property: &&&Property| {
            property.modifiers.contains(Modifiers::STATIC) && property.is_visible_from(self.func().scope)
        };
        let property = *class.properties.get(name).filter(is_usable).filter(|_| class.kind != ClassKind::Trait)?;
        Some(Member {
            place: Place::at(self.symbol(Symbol::Cell(&property.storage)), 0),
            cache: Some(PropertyCache::of(property, self.func().scope)),
        })
    }

    /// What a property's slot may hold.
    pub(super) fn member_type(&mut self, member: &Member) -> Type {
        let declared = member
            .cache
            .and_then(PropertyCache::property)
            .map_or(Type::of(types::VALUE), |property| self.declared_type(&property.check));
        Type { tags: declared.tags | types::UNDEF | types::REF, ..declared }
    }

    pub(super) fn known_field(&self, place: Place) -> Option<Val> {
        self.state.fields.iter().find(|field| field.0 == place).map(|field| field.1)
    }

    /// Notes that a property, which any other at the same offset may be, has changed.
    pub(super) fn set_field(&mut self, place: Place, val: Option<Val>) {
        self.state.fields.retain(|field| field.0.offset != place.offset);
        self.state.fields.extend(val.map(|val| (place, val)));
    }

    /// Takes a block from its free list, or leaves for `other` if that is empty.
    pub(super) fn allocate_block(&mut self, (header, bin, size): (u64, u8, usize), other: Block) -> ir::Value {
        let heap = self.symbol(Symbol::Heap);
        let free_list = Place::at(heap, offsets::HEAP_FREE_LISTS + usize::from(bin) * size_of::<usize>());
        let block = self.load_as(I64, free_list);
        self.leave_if(block, false, other, &[]);
        let (next, header) = (self.load_word(block, 0), self.word(header as i64));
        self.store(next, free_list);
        self.add_to(I64, Place::at(heap, offsets::HEAP_USED), size as i64);
        self.store(header, Place::at(block, 0));
        block
    }

    /// Takes a block and an id from the heap's free lists, or leaves for `other` if either is empty.
    fn allocate_inline(&mut self, class: &'static Class, allocation: (u64, u8, usize), other: Block) -> ir::Value {
        let heap = self.symbol(Symbol::Heap);
        let id = self.load_word(heap, offsets::HEAP_VACANT_ID);
        self.leave_if(id, false, other, &[]);
        let object = self.allocate_block(allocation, other);

        let (table, offset) =
            (self.load_word(heap, offsets::HEAP_OBJECTS), self.ins().imul_imm_s(id, size_of::<usize>() as i64));
        let entry = Place::at(self.ins().iadd(table, offset), 0);
        let vacant = self.load_as(I64, entry);
        let vacant = self.ins().ushr_imm_s(vacant, 1);
        self.store(vacant, Place::at(heap, offsets::HEAP_VACANT_ID));
        self.store(object, entry);

        let (layout, slots, none) =
            (self.symbol(Symbol::Class(class)), self.word(class.defaults.len() as i64), self.word(0));
        self.store(layout, Place::at(object, offsets::OBJECT_CLASS));
        self.store_count(id, object, offsets::OBJECT_ID);
        self.store_count(slots, object, offsets::OBJECT_SLOT_COUNT);
        self.store(none, Place::at(object, offsets::OBJECT_DYNAMIC));
        object
    }

    pub(super) fn new_object(&mut self) -> Option<()> {
        const MAX_INLINE_SLOTS: usize = 12;
        let instruction = self.instruction();
        let class = self
            .class_operand(instruction.b, &self.feedback())
            .filter(|class| !class.flags.contains(ClassFlags::THROWABLE) && class.maker().is_none())?;
        let constructor = class.magic.construct.unwrap_or_else(|| self.vm.absent_constructor());
        constructor.is_visible_from(self.func().scope).then_some(())?;
        self.cell_value(&class.ready)?;

        let allocate = |this: &mut Self| {
            let class = this.symbol(Symbol::Class(class));
            this.call(Helper::AllocateObject, &[this.machine, class])
        };
        let slot = |index: usize| offsets::OBJECT_SLOTS + index * size_of::<Value>();
        let is_small = class.defaults.len() <= MAX_INLINE_SLOTS && !class.flags.contains(ClassFlags::HAS_HOOKS);
        let object = match class.layout().inline_allocation().filter(|_| is_small) {
            Some(allocation) => {
                let uninitialised = self.literal(&Value::UNDEF).owned();
                let defaults: Vec<Held> =
                    class.defaults.iter().map(|cell| self.cell_value(cell).unwrap_or(uninitialised)).collect();
                let inline = |this: &mut Self, other| {
                    let object = this.allocate_inline(class, allocation, other);
                    for (index, &default) in defaults.iter().enumerate() {
                        let default = this.own(default);
                        this.store_val(default, Place::at(object, slot(index)), Type::of(types::ALL));
                    }
                    object
                };
                let object = self.either(I64, inline, allocate);
                self.state.fields.extend(
                    defaults.iter().enumerate().map(|(index, default)| (Place::at(object, slot(index)), default.val)),
                );
                object
            }
            None => allocate(self),
        };

        let (object, register) = (Val::typed(Type::exactly(class), object), self.register(instruction.a));
        self.release_operands();
        let constructor = self.func_val(constructor);
        self.set_slot(register, Slot::Virtual(object.owned()));
        self.set_slot(register + 1, Slot::Virtual(constructor.owned()));
        self.set_slot(register + HEADER_REGISTERS, Slot::Virtual(object.borrowed_from(Owner::Register(register))));
        self.state.may_need_settling = true;
        self.proceed()
    }

    /// Goes on only if a property that is undefined was never set, and so is not for `__set` to deal with.
    pub(super) fn guard_uninitialised(&mut self, val: Val) {
        if val.ty.may_be(types::UNDEF) && val.constant != Some(0) {
            let (is_defined, is_fresh) =
                (self.has_tags(val, !types::UNDEF), self.compare_with(IntCC::Equal, val.payload, 0));
            let is_plain = self.ins().bor(is_defined, is_fresh);
            self.guard(is_plain, true);
        }
    }
}
