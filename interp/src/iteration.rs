//! `foreach` in general: over objects, iterators and generators, and by reference.
//!
//! A loop keeps a subject and a [`Position`]. The subject is an array, a [walk](crate::traversal) over a `Traversable`
//! or a plain object; or for a loop by reference, the variable that holds an array or a plain object.

use howdah_bytecode::{Instruction, Op};
use howdah_value::{Array, Object, Ref, Result, Str, Tag, Value, View, cat};

use crate::at::{At, Next, threw};
use crate::class::{Class, ClassFlags};
use crate::path::Purpose;
use crate::property::Container;
use crate::traversal::{Element, Wanted, iterator_of};
use crate::{FramePtr, Vm};

/// How far a loop has got, as the integer in its second temporary.
#[derive(Clone, Copy, PartialEq)]
struct Position {
    /// In a plain object it counts the declared properties, and then the dynamic ones. In a walk it stops at one.
    next: u32,
    /// What the loop found in its subject last: one of the constants below, or by reference an object's id.
    found: u32,
}

impl Position {
    const NOTHING: u32 = 0;
    /// An array that this loop has pinned.
    const OWN_ARRAY: u32 = u32::MAX;
    /// An array that a loop around this one had pinned, and still relies on.
    const SHARED_ARRAY: u32 = u32::MAX - 1;
    const ITERATOR: u32 = u32::MAX - 2;
    /// A generator that is walked by value.
    const GENERATOR: u32 = u32::MAX - 3;

    fn of(word: &Value) -> Self {
        Self { next: word.payload() as u32, found: (word.payload() >> 32) as u32 }
    }

    fn to_value(self) -> Value {
        Value::int((u64::from(self.found) << 32 | u64::from(self.next)).cast_signed())
    }

    /// Takes up an array. Only one that the loop was in, or a copy of that, is pinned: any other is started anew.
    fn enter(&mut self, array: &mut Array) {
        if !array.is_pinned() || self.found < Self::SHARED_ARRAY {
            self.next = if self.found == Self::NOTHING { 0 } else { array.cursor() };
            self.found = if array.is_pinned() { Self::SHARED_ARRAY } else { Self::OWN_ARRAY };
            array.set_pinned(true);
        }
    }

    /// Moves to an array's next element. Makes that a reference, and gives its key apart, so that both stay in registers.
    #[inline(always)]
    fn advance_in(&mut self, array: &mut Array, key: &mut Value) -> Option<Ref> {
        self.enter(array);
        let (found, own_key, _) = array.entry_from(self.next)?;
        (*key, self.next) = (own_key.to_value(), found + 1);
        Some(array.slots_mut()[found as usize].make_reference())
    }
}

impl Vm {
    fn warn_not_iterable(&mut self, value: &Value) -> Result {
        self.warning(cat!("foreach() argument must be of type array|object, ", value.describe(), " given"))
    }

    /// A loop's subject, and its [`Position::found`].
    fn loop_subject(&mut self, source: Value, by_reference: bool) -> Result<(Value, u32)> {
        let value = source.clone_unref();
        let subject = match value.view() {
            View::Array(_) if by_reference => source.into_reference().unwrap_or_else(|| Ref::new(value)).into(),
            View::Object(object) if Class::of(object).flags.contains(ClassFlags::TRAVERSABLE) => {
                return self.traversable_subject(object, by_reference);
            }
            View::Object(_) if by_reference && source.tag() == Tag::Ref => source,
            View::Array(_) | View::Object(_) => value,
            _ => self.warn_not_iterable(&value).map(|()| Array::new().into())?,
        };
        Ok((subject, Position::NOTHING))
    }

    fn traversable_subject(&mut self, object: &Object, by_reference: bool) -> Result<(Value, u32)> {
        let iterator = self.find_iterator(object.clone())?;
        let class = Class::of(&iterator);
        // What `getIterator` returns is most often a new `ArrayIterator`, which no other code can observe.
        let is_plain = !by_reference && class.name().as_bytes() == b"ArrayIterator";
        if let Some(array) = is_plain.then(|| iterator.iterated_array()).flatten() {
            return Ok((array.into(), Position::NOTHING));
        }
        let is_generator = !by_reference && class.flags.contains(ClassFlags::GENERATOR);
        let found = if is_generator { Position::GENERATOR } else { Position::ITERATOR };
        Ok((self.start_traversal(iterator, by_reference)?.into(), found))
    }

    /// The next property of what a variable holds now, made a reference.
    fn advance_by_reference(
        &mut self,
        variable: &Ref,
        position: &mut Position,
        scope: Option<&'static Class>,
    ) -> Result<Option<Element>> {
        let value = variable.get();
        let Some(object) = value.as_object() else { return self.warn_not_iterable(&value).map(|()| None) };
        if position.found != object.id() {
            *position = Position { next: 0, found: object.id() };
        }
        self.advance_properties(object, &mut position.next, Wanted { key: true, reference: true }, scope)
    }

    /// What `...` and `yield from` take from an object with hooks, which PHP accepts though it is not `Traversable`.
    pub(crate) fn unpacked_properties(&mut self, object: &Object) -> Result<Array> {
        let (mut properties, mut position) = (Array::new(), 0);
        let (wanted, scope) = (Wanted { key: true, reference: false }, self.current_frame().func.scope);
        while let Some((value, name)) = self.advance_properties(object, &mut position, wanted, scope)? {
            properties.set(&name.to_str(self)?, value);
        }
        Ok(properties)
    }

    /// A plain object's next visible property.
    fn advance_properties(
        &mut self,
        object: &Object,
        position: &mut u32,
        wanted: Wanted,
        scope: Option<&'static Class>,
    ) -> Result<Option<Element>> {
        let (class, holder) = (Class::of(object), self.initialize_lazy(object)?);
        let declared = class.stored.len() as u32 + class.properties.len() as u32;
        let is_set =
            |property: &crate::class::Property| property.get_hook.is_some() || !property.stored_in(&holder).is_undef();
        let mut in_view = (0..).zip(Self::declared_in_view(class, scope)).skip(*position as usize);
        let name: Str = match in_view.find(|(_, property)| is_set(property)) {
            Some((found, property)) => {
                *position = found + 1;
                property.name.clone()
            }
            None => {
                // SAFETY: no other borrow of the table is live.
                let table = unsafe { &*holder.dynamic_ptr() }.as_ref();
                let Some((found, key, value)) =
                    table.and_then(|table| table.entry_from(position.saturating_sub(declared)))
                else {
                    return Ok(None);
                };
                *position = declared + found + 1;
                if !wanted.reference {
                    return Ok(Some((value.clone_unref(), crate::property_table::unmangle(&key.to_str()).1.into())));
                }
                key.to_str()
            }
        };
        let value = if !wanted.reference {
            self.read_property(object, &name, scope)?
        } else if let Some(property) = class.properties.get(&name).filter(|property| property.is_readonly()) {
            return Err(self.error("Error", cat!("Cannot acquire reference to readonly property ", property.label())));
        } else if class.properties.get(&name).is_some_and(|property| !property.can_be_referred_to()) {
            return Err(
                self.error("Error", cat!("Cannot create reference to property ", class.display_name(), "::$", name))
            );
        } else {
            // PHP's loop asks nothing of a property's `set` visibility.
            let scope = class
                .properties
                .get(&name)
                .filter(|property| property.is_visible_from(scope) && property.is_asymmetric())
                .map_or(scope, |property| Some(property.class));
            let object = &mut object.clone();
            match self.property_container(object, &name, scope, Purpose::Write, true)? {
                Container::Declared(property, slot) => self
                    .reference_to(object.slots_ptr().wrapping_add(slot as usize), Some(property), Some(object))?
                    .into(),
                Container::Temporary(mut value) => value.make_reference().into(),
                _ => {
                    let slot = self.reach_dynamic_slot(object, &name)?;
                    self.reference_to(slot, None, None)?.into()
                }
            }
        };
        Ok(Some((value, name.into())))
    }
}

impl FramePtr {
    /// The subject and the position of each loop that the frame is in. No PHP code may run while they are used.
    fn loops<'a>(self) -> impl Iterator<Item = &'a mut [Value; 2]> {
        let code = self.code();
        let pc = code.index_of(self.pc);
        let live = pc.map(|pc| code.surviving_temps(pc)).unwrap_or_default();
        live.clone().into_iter().filter_map(move |subject| {
            // A loop's `IterNext` follows its body.
            let advances = |next: &Instruction| next.op == Op::IterNext && next.b.register() == Some(subject);
            let is_loop = live.contains(&(subject + 1)) && code.body().code[pc? as usize..].iter().any(advances);
            // SAFETY: both temporaries are live, or the unwinder has left null in them.
            is_loop.then(|| unsafe { &mut *self.register(subject).cast::<[Value; 2]>() })
        })
    }

    /// Changes the position of each of the frame's loops by reference over a variable.
    pub(crate) fn move_loops(self, variable: &Ref, moved: &dyn Fn(u32) -> u32) {
        for [held, word] in self.loops() {
            if held.as_reference().is_some_and(|held| held.address() == variable.address()) && word.tag() == Tag::Int {
                let old = Position::of(word);
                *word = Position { next: moved(old.next), ..old }.to_value();
            }
        }
    }

    /// Whether the frame is in a loop over an object's properties.
    pub(crate) fn loops_over(self, object: &Object) -> bool {
        !Class::of(object).flags.contains(ClassFlags::TRAVERSABLE)
            && self.loops().any(|[held, _]| held.unref().as_object() == Some(object))
    }
}

#[inline(never)]
pub(crate) fn start(vm: &mut Vm, at: At) -> Next {
    at.make_current(vm);
    let subject = at.steal(vm, at.b).and_then(|source| vm.loop_subject(source, at.x != 0));
    let next = subject.map_or_else(threw, |(subject, found)| {
        at.define(at.a, subject);
        // SAFETY: the position is the window's second temporary.
        unsafe { Position { next: 0, found }.to_value().write(at.slot(at.a).add(1)) };
        at.next()
    });
    at.settled(vm, next)
}

/// Assigns a loop's variables, and goes to its body.
#[inline(always)]
fn deliver(vm: &mut Vm, at: At, value: Value, key: Value) -> Next {
    match at.put_in(vm, at.c, value, at.target()) {
        next if at.n > 0 && next == at.target() => at.put_in(vm, at.extension(0).a, key, next),
        next => next,
    }
}

/// Completes a step over an array whose value is assigned: runs what that made due, and then assigns the key.
pub(crate) fn finish_with_key(vm: &mut Vm, at: At) -> Next {
    // SAFETY: the position follows the subject, and is an integer.
    let position = Position::of(unsafe { &*at.slot(at.b).add(1) });
    let entry = at.raw(at.b).as_array().and_then(|array| array.entry_from(position.next - 1));
    let key = entry.expect("the loop has just passed an element").1.to_value();
    match at.settled(vm, at.target()) {
        next if next == at.target() => at.put_in(vm, at.extension(0).a, key, next),
        next => next,
    }
}

/// The generator that a loop walks by value, once that has had its first element.
#[inline(always)]
pub(crate) fn started_generator(at: &At) -> Option<&Object> {
    // SAFETY: the position follows the subject, and is an integer.
    let position = Position::of(unsafe { &*at.slot(at.b).add(1) });
    at.raw(at.b).as_object().filter(|_| position == Position { next: 1, found: Position::GENERATOR }).map(iterator_of)
}

#[inline(never)]
pub(crate) fn next(vm: &mut Vm, at: At) -> Next {
    at.make_current(vm);
    let wanted = Wanted { key: at.n > 0, reference: at.x != 0 };
    let slot = at.slot(at.b).wrapping_add(1);
    // SAFETY: the position follows the subject, and is an integer.
    let mut position = Position::of(unsafe { &*slot });
    let mut key = Value::NULL;
    if let Some(variable) = at.raw(at.b).as_reference()
        && let Some(element) = variable.with_array(|array| position.advance_in(array, &mut key))
    {
        // SAFETY: as above.
        unsafe { position.to_value().write(slot) };
        let next = element.map_or_else(|| at.after(), |element| deliver(vm, at, element.into(), key));
        return at.settled(vm, next);
    }
    let element = match at.raw(at.b).view() {
        View::Object(traversal) if position.found != Position::NOTHING => {
            vm.advance_traversal(traversal, std::mem::replace(&mut position.next, 1) != 0, wanted)
        }
        View::Object(object) => vm.advance_properties(object, &mut position.next, wanted, at.frame.func.scope),
        View::Ref(variable) => vm.advance_by_reference(variable, &mut position, at.frame.func.scope),
        _ => Ok(None),
    };
    // SAFETY: as above.
    unsafe { position.to_value().write(slot) };
    let next = match element {
        Ok(Some((value, key))) => deliver(vm, at, value, key),
        Ok(None) => at.after(),
        Err(throw) => threw(throw),
    };
    at.settled(vm, next)
}

#[inline(never)]
pub(crate) fn finish(vm: &mut Vm, at: At) -> Next {
    // SAFETY: the position follows the subject.
    let has_pinned = || Position::of(unsafe { &*at.slot(at.a).add(1) }).found == Position::OWN_ARRAY;
    if let Some(variable) = at.raw(at.a).as_reference().filter(|_| has_pinned()) {
        let mut value = variable.take();
        value.as_array_mut().into_iter().for_each(|array| array.set_pinned(false));
        variable.set(value);
    }
    at.release(at.a);
    at.settled(vm, at.next())
}
