//! Objects: a header, a class pointer, the declared properties inline, and perhaps a native state after them.

use std::any::TypeId;
use std::cell::RefCell;
use std::ptr::NonNull;

use crate::header::{counted_handle, flags};
use crate::{Array, Header, Str, Tag, Value, heap};

/// Rust data that lives inside each object of a native class. It starts as its default, before any constructor runs.
pub trait NativeState: Default + 'static {
    /// Shows the cycle collector each value that the state owns, once. A value left out is never collected in a cycle.
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// The state of a clone, or `None` if such objects cannot be cloned.
    fn duplicate(&self) -> Option<Self> {
        None
    }

    /// Properties that dumps, casts and `json_encode` show after the real ones, as a `DateTime` has.
    fn shown_properties(&self) -> Option<Array> {
        None
    }

    /// An array, or another object, whose entries are shown in place of the real properties, as an `ArrayObject`'s are.
    fn stand_in(&self) -> Option<Value> {
        None
    }

    /// Whether `$object->name` means `$object['name']` where there is no such property, as an `ArrayObject` may ask.
    fn has_elements_as_properties(&self) -> bool {
        false
    }

    /// For an iterator over an array of its own, that array. A loop that has the iterator to itself may walk it instead.
    fn iterated_array(&self) -> Option<Array> {
        None
    }

    /// A shortcut for `$object[$key]`. Like the next three, it may decline, and then must have had no effect.
    /// They are tried only where the class has replaced none of its builtin methods.
    fn element(&self, _key: &Value) -> Option<Value> {
        None
    }

    /// A shortcut for `isset($object[$key])`.
    fn has_element(&self, _key: &Value) -> Option<bool> {
        None
    }

    /// A shortcut for `$object[$key] = $value`. The key is null for `[]`.
    fn set_element(&mut self, _key: &Value, _value: &Value) -> Option<()> {
        None
    }

    /// A shortcut for a pass of `foreach`: `next` if it `has_started`, then `valid`, then `current` and `key`, which
    /// go into `element`.
    fn step(&mut self, _has_started: bool, _element: &mut (Value, Value)) -> Option<bool> {
        None
    }

    /// `<=>` with another object of this type, where that is not a comparison of properties.
    fn compare(&self, _other: &Self) -> Option<i32> {
        None
    }

    /// The object as a `bool`, where that is not always true.
    fn truth(&self) -> Option<bool> {
        None
    }
}

/// Receives the values that a [`NativeState`] owns.
pub struct Tracer<'a>(pub(crate) &'a mut dyn FnMut(*mut Header, Edge));

/// How one block holds another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Plain,
    /// An array that scripts see as part of its object.
    Table,
    /// Only for as long as this object is reachable too.
    Keyed(*mut Header),
}

impl Tracer<'_> {
    pub fn value(&mut self, value: &Value) {
        self.follow(value, Edge::Plain);
    }

    /// A value that is kept under a weakly held object, and is no use without it.
    pub fn keyed_value(&mut self, key_id: u32, value: &Value) {
        let key = heap::with(|heap| heap.objects.entry(key_id));
        self.follow(value, key.map_or(Edge::Plain, |key| Edge::Keyed(key.cast())));
    }

    fn follow(&mut self, value: &Value, edge: Edge) {
        if matches!(value.tag(), Tag::Array | Tag::Object | Tag::Ref) {
            (self.0)(value.payload() as *mut Header, edge);
        }
    }

    pub fn array(&mut self, array: &Array) {
        (self.0)(array.address() as *mut Header, Edge::Plain);
    }

    /// As [`Tracer::array`], for one that is not counted among what a collection frees.
    pub fn table(&mut self, array: &Array) {
        (self.0)(array.address() as *mut Header, Edge::Table);
    }

    pub fn object(&mut self, object: &Object) {
        (self.0)(object.address() as *mut Header, Edge::Plain);
    }
}

/// A [`NativeState`] with its type erased.
pub struct NativeType {
    id: TypeId,
    size: usize,
    initialise: &'static (dyn Fn(*mut u8) + Sync),
    pub(crate) drop: unsafe fn(*mut u8),
    pub(crate) trace: unsafe fn(*mut u8, &mut Tracer<'_>),
    copy: unsafe fn(*mut u8, *mut u8) -> bool,
    reset: unsafe fn(*mut u8),
    shown_properties: fn(&Object) -> Option<Array>,
    stand_in: fn(&Object) -> Option<Value>,
    has_elements_as_properties: fn(&Object) -> Option<bool>,
    iterated_array: fn(&Object) -> Option<Array>,
    element: fn(&Object, &Value) -> Option<Value>,
    has_element: fn(&Object, &Value) -> Option<bool>,
    set_element: fn(&Object, &Value, &Value) -> Option<()>,
    step: fn(&Object, bool, &mut (Value, Value)) -> Option<bool>,
    compare: fn(&Object, &Object) -> Option<i32>,
    truth: fn(&Object) -> Option<bool>,
}

impl NativeType {
    /// Like [`NativeType::of`], for a state that starts as what `make` returns. It is never freed.
    pub fn with_constructor<T: NativeState>(make: impl Fn() -> T + Sync + 'static) -> &'static Self {
        // SAFETY: objects call this only with the uninitialised room that they set aside for this type.
        let initialise = move |state: *mut u8| unsafe { state.cast::<RefCell<T>>().write(RefCell::new(make())) };
        Box::leak(Box::new(Self { initialise: Box::leak(Box::new(initialise)), ..*Self::of::<T>() }))
    }

    pub const fn of<T: NativeState>() -> &'static Self {
        /// # Safety
        /// `state` must hold a `T`.
        unsafe fn cell<'a, T>(state: *mut u8) -> &'a RefCell<T> {
            // SAFETY: as the caller promises.
            unsafe { &*state.cast() }
        }
        const { assert!(align_of::<T>() <= 16) };
        // Objects call these only with the room that they set aside for this type.
        &const {
            Self {
                id: TypeId::of::<T>(),
                size: size_of::<RefCell<T>>(),
                // SAFETY: the room is uninitialised.
                initialise: &|state| unsafe { state.cast::<RefCell<T>>().write(RefCell::default()) },
                // SAFETY: the state is initialised, and is not used again.
                drop: |state| unsafe { state.cast::<RefCell<T>>().drop_in_place() },
                trace: |state, tracer| {
                    // SAFETY: the state is initialised. One that is being changed is skipped, which keeps its values alive.
                    if let Ok(state) = unsafe { cell::<T>(state) }.try_borrow() {
                        state.trace(tracer);
                    }
                },
                copy: |from, to| {
                    // SAFETY: both states are initialised.
                    let (from, to) = unsafe { (cell::<T>(from), cell::<T>(to)) };
                    from.try_borrow().ok().and_then(|state| state.duplicate()).map(|copy| to.replace(copy)).is_some()
                },
                reset: |state| {
                    // SAFETY: the state is initialised.
                    let old = unsafe { cell::<T>(state) }.try_borrow_mut().map(|mut state| std::mem::take(&mut *state));
                    drop(old);
                },
                shown_properties: |object| object.state::<T>()?.try_borrow().ok()?.shown_properties(),
                stand_in: |object| object.state::<T>()?.try_borrow().ok()?.stand_in(),
                iterated_array: |object| object.state::<T>()?.try_borrow().ok()?.iterated_array(),
                element: |object, key| object.state::<T>()?.try_borrow().ok()?.element(key),
                has_element: |object, key| object.state::<T>()?.try_borrow().ok()?.has_element(key),
                set_element: |object, key, value| object.state::<T>()?.try_borrow_mut().ok()?.set_element(key, value),
                step: |object, has_started, element| {
                    object.state::<T>()?.try_borrow_mut().ok()?.step(has_started, element)
                },
                truth: |object| object.state::<T>()?.try_borrow().ok()?.truth(),
                has_elements_as_properties: |object| {
                    Some(object.state::<T>()?.try_borrow().ok()?.has_elements_as_properties())
                },
                compare: |left, right| {
                    left.state::<T>()?.try_borrow().ok()?.compare(&*right.state::<T>()?.try_borrow().ok()?)
                },
            }
        }
    }
}

/// What the heap must know of a class. The machine's own class starts with one.
#[repr(C)]
pub struct ClassLayout {
    name: Str,
    pub(crate) native: Option<&'static NativeType>,
    slot_count: u32,
    size: u32,
    bin: u8,
    flags: u8,
    /// Whether `(int)` gives an instance's id, as it did when such a handle was a resource.
    pub casts_to_id: bool,
}

impl ClassLayout {
    pub fn new(name: Str, slot_count: u32, native: Option<&'static NativeType>, has_destructor: bool) -> Self {
        let size =
            offsets::OBJECT_SLOTS + slot_count as usize * size_of::<Value>() + native.map_or(0, |native| native.size);
        let flags = if has_destructor { flags::DESTRUCTOR } else { 0 };
        Self { name, native, slot_count, size: size as u32, bin: heap::bin_of(size), flags, casts_to_id: false }
    }

    #[inline(always)]
    pub fn name(&self) -> &Str {
        &self.name
    }

    #[inline(always)]
    pub fn slot_count(&self) -> u32 {
        self.slot_count
    }

    pub fn native(&self) -> Option<&'static NativeType> {
        self.native
    }

    /// How generated code can make an instance itself: its header word, its size class and that class's size.
    pub fn inline_allocation(&self) -> Option<(u64, u8, usize)> {
        (self.native.is_none() && self.bin != heap::LARGE).then(|| {
            // SAFETY: a small class's size does not depend on the block.
            let size = unsafe { heap::block_size(std::ptr::null(), self.bin) };
            (Header::new(Tag::Object, self.bin, self.flags).bits(), self.bin, size)
        })
    }
}

#[repr(C)]
pub(crate) struct ObjectData {
    header: Header,
    pub(crate) class: *const ClassLayout,
    pub(crate) id: u32,
    pub(crate) slot_count: u32,
    /// Properties that the class does not declare, always under string keys.
    pub(crate) dynamic: Option<Array>,
}

pub(crate) mod offsets {
    use std::mem::offset_of;

    use super::ObjectData;

    pub const OBJECT_CLASS: usize = offset_of!(ObjectData, class);
    pub const LAYOUT_NATIVE: usize = offset_of!(super::ClassLayout, native);
    pub const OBJECT_ID: usize = offset_of!(ObjectData, id);
    pub const OBJECT_SLOT_COUNT: usize = offset_of!(ObjectData, slot_count);
    pub const OBJECT_DYNAMIC: usize = offset_of!(ObjectData, dynamic);
    pub const OBJECT_SLOTS: usize = size_of::<ObjectData>();
}

impl ObjectData {
    #[inline(always)]
    pub(crate) fn slots(object: *mut Self) -> *mut Value {
        object.wrapping_add(1).cast()
    }

    /// # Safety
    /// `object` must be allocated.
    #[inline(always)]
    pub(crate) unsafe fn native_state(object: *mut Self) -> *mut u8 {
        // SAFETY: the state follows the slots, within the block.
        unsafe { Self::slots(object).add((*object).slot_count as usize).cast() }
    }

    /// # Safety
    /// The native state must not have been dropped.
    pub(crate) unsafe fn reset_native_state(&mut self) {
        // SAFETY: the class outlives its objects, and its native type is the state's.
        unsafe {
            if let Some(native) = (*self.class).native {
                (native.reset)(Self::native_state(self));
            }
        }
    }
}

/// A handle on a PHP object. Handles are equal when they name the same object.
#[repr(transparent)]
#[derive(PartialEq, Eq)]
pub struct Object(NonNull<ObjectData>);

counted_handle!(Object, heap::free_block);

impl Object {
    /// A new object whose slots are copies of `defaults`.
    ///
    /// # Safety
    /// `class` must outlive the current heap, and have as many slots as there are defaults.
    #[inline(always)]
    pub unsafe fn new(class: &ClassLayout, defaults: &[Value]) -> Self {
        debug_assert_eq!(defaults.len(), class.slot_count as usize);
        let data = heap::allocate_in(class.bin, class.size as usize).cast::<ObjectData>();
        // SAFETY: a block has just been allocated.
        let id = unsafe { heap::with_used(|heap| heap.register_object(data)) };
        let header = Header::new(Tag::Object, class.bin, class.flags);
        // SAFETY: the block has the size that the layout worked out for these parts.
        unsafe {
            data.write(ObjectData { header, class, id, slot_count: class.slot_count, dynamic: None });
            for (index, default) in defaults.iter().enumerate() {
                default.clone().write(ObjectData::slots(data).add(index));
            }
            if let Some(native) = class.native {
                (native.initialise)(ObjectData::native_state(data));
            }
            Self::from_raw(data)
        }
    }

    /// # Safety
    /// `data` must be an object, one of whose counts the handle takes over.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(data: *mut ObjectData) -> Self {
        // SAFETY: an object's address is not null.
        Self(unsafe { NonNull::new_unchecked(data) })
    }

    /// What `spl_object_id` gives.
    #[inline(always)]
    pub fn id(&self) -> u32 {
        // SAFETY: the handle keeps the block alive.
        unsafe { (*self.0.as_ptr()).id }
    }

    #[inline(always)]
    pub fn layout(&self) -> &ClassLayout {
        // SAFETY: the handle keeps the block alive, and its class outlives the heap.
        unsafe { &*(*self.0.as_ptr()).class }
    }

    #[inline(always)]
    pub fn class_name(&self) -> &Str {
        &self.layout().name
    }

    /// The class's name as messages show it: an anonymous one's ends before its NUL byte.
    pub fn display_name(&self) -> &[u8] {
        self.class_name().split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// Where the declared properties start.
    #[inline(always)]
    pub fn slots_ptr(&self) -> *mut Value {
        ObjectData::slots(self.0.as_ptr())
    }

    /// A copy of a declared property's slot, which may be undefined or a reference.
    #[inline]
    pub fn slot(&self, index: u32) -> Value {
        assert!(index < self.layout().slot_count);
        // SAFETY: the index is in bounds.
        unsafe { (*self.slots_ptr().add(index as usize)).clone() }
    }

    /// Overwrites a declared property's slot, with no checks, and returns what it held.
    #[inline]
    pub fn replace_slot(&self, index: u32, value: Value) -> Value {
        assert!(index < self.layout().slot_count);
        // SAFETY: the index is in bounds, and no borrow of a slot outlives the method that takes it.
        unsafe { (*self.slots_ptr().add(index as usize)).replace(value) }
    }

    /// Where the table of undeclared properties lives. Its keys are strings, even those that look like integers.
    #[inline(always)]
    pub fn dynamic_ptr(&self) -> *mut Option<Array> {
        // SAFETY: the handle keeps the block alive.
        unsafe { &raw mut (*self.0.as_ptr()).dynamic }
    }

    /// The undeclared properties. Keys are strings, even those that look like integers.
    #[inline]
    pub fn dynamic_properties(&self) -> Option<Array> {
        // SAFETY: no borrow of the field outlives the method that takes it.
        unsafe { &*self.dynamic_ptr() }.as_ref().filter(|_| !self.is_lazy()).cloned()
    }

    /// Whether it is a lazy object that is not initialised, or a proxy.
    #[inline(always)]
    pub fn is_lazy(&self) -> bool {
        self.header().has(flags::LAZY)
    }

    /// The list in which the machine keeps what it knows of a lazy object.
    ///
    /// Such an object has no undeclared properties, so the list takes their place, where it is released and traced
    /// like them and no lookup by name finds anything.
    pub fn lazy_record(&self) -> Option<Array> {
        // SAFETY: no borrow of the field outlives the method that takes it.
        unsafe { &*self.dynamic_ptr() }.as_ref().filter(|_| self.is_lazy()).cloned()
    }

    /// Makes the object lazy, which drops its undeclared properties, or ordinary again.
    pub fn set_lazy_record(&self, record: Option<Array>) {
        let is_lazy = record.is_some();
        let old = self.replace_dynamic_properties(record);
        self.header().set(flags::LAZY, is_lazy);
        drop(old);
    }

    /// Replaces the undeclared properties, and returns the old ones. A lazy object is lazy no longer.
    #[inline]
    pub fn replace_dynamic_properties(&self, properties: Option<Array>) -> Option<Array> {
        let was_lazy = self.is_lazy();
        self.header().set(flags::LAZY, false);
        // SAFETY: no borrow of the field outlives the method that takes it.
        unsafe { self.dynamic_ptr().replace(properties) }.filter(|_| !was_lazy)
    }

    /// The object's native state, if it has one of this type. Hold no borrow of it while PHP code runs.
    #[inline(always)]
    pub fn state<T: NativeState>(&self) -> Option<&RefCell<T>> {
        // SAFETY: the class's native type says what follows the slots.
        (self.layout().native?.id == TypeId::of::<T>())
            .then(|| unsafe { &*ObjectData::native_state(self.0.as_ptr()).cast() })
    }

    /// As [`Object::state`], for a caller that knows the class.
    ///
    /// # Safety
    /// The object's native state must be a `T`.
    #[inline(always)]
    pub unsafe fn state_unchecked<T: NativeState>(&self) -> &RefCell<T> {
        // SAFETY: as the caller promises.
        unsafe { &*ObjectData::native_state(self.0.as_ptr()).cast() }
    }

    /// See [`NativeState::shown_properties`].
    pub fn shown_properties(&self) -> Option<Array> {
        (self.layout().native?.shown_properties)(self)
    }

    /// See [`NativeState::truth`].
    #[inline]
    pub fn truth(&self) -> bool {
        self.layout().native.is_none_or(|native| (native.truth)(self) != Some(false))
    }

    /// See [`NativeState::stand_in`].
    pub fn stand_in(&self) -> Option<Value> {
        (self.layout().native?.stand_in)(self)
    }

    /// See [`NativeState::has_elements_as_properties`].
    #[inline]
    pub fn has_elements_as_properties(&self) -> bool {
        self.layout().native.is_some_and(|native| (native.has_elements_as_properties)(self) == Some(true))
    }

    /// See [`NativeState::iterated_array`]. None if anything else holds this object.
    pub fn iterated_array(&self) -> Option<Array> {
        (self.layout().native.filter(|_| self.header().is_unique())?.iterated_array)(self)
    }

    /// See [`NativeState::element`].
    #[inline]
    pub fn element(&self, key: &Value) -> Option<Value> {
        (self.layout().native?.element)(self, key)
    }

    /// See [`NativeState::has_element`].
    #[inline]
    pub fn has_element(&self, key: &Value) -> Option<bool> {
        (self.layout().native?.has_element)(self, key)
    }

    /// See [`NativeState::set_element`].
    #[inline]
    pub fn set_element(&self, key: &Value, value: &Value) -> Option<()> {
        (self.layout().native?.set_element)(self, key, value)
    }

    /// See [`NativeState::step`].
    #[inline]
    pub fn step(&self, has_started: bool, element: &mut (Value, Value)) -> Option<bool> {
        (self.layout().native?.step)(self, has_started, element)
    }

    /// See [`NativeState::compare`].
    pub fn compare_natively(&self, other: &Self) -> Option<i32> {
        (self.layout().native?.compare)(self, other)
    }

    /// A copy with the same properties and a duplicate of the native state, if that allows it.
    pub fn duplicate(&self) -> Option<Self> {
        let class = self.layout();
        // SAFETY: the class is this object's, and nothing changes the slots while they are copied.
        unsafe {
            let slots = std::slice::from_raw_parts(self.slots_ptr(), class.slot_count as usize);
            let copy = Self::new(class, slots);
            for (index, slot) in slots.iter().enumerate() {
                // A reference that only the original held is not shared with the copy.
                if slot.as_reference().is_some_and(|reference| reference.ref_count() == 2) {
                    copy.replace_slot(index as u32, slot.clone_unref());
                }
            }
            copy.replace_dynamic_properties(self.dynamic_properties().map(Array::into_unique));
            let (from, to) = (ObjectData::native_state(self.0.as_ptr()), ObjectData::native_state(copy.0.as_ptr()));
            let is_copied = class.native.is_none_or(|native| (native.copy)(from, to));
            copy.set_needs_destructor(is_copied && class.flags != 0);
            is_copied.then_some(copy)
        }
    }

    /// Whether release will pause at this object.
    #[inline]
    pub fn needs_destructor(&self) -> bool {
        self.header().has(flags::DESTRUCTOR)
    }

    #[inline]
    pub fn set_needs_destructor(&self, needs: bool) {
        self.header().set(flags::DESTRUCTOR | flags::DOOMED, false);
        self.header().set(flags::DESTRUCTOR, needs);
    }

    /// Marks the object until its destructor runs, which tells it from a later object with the same id.
    pub fn doom(&self) {
        self.header().set(flags::DOOMED, true);
    }

    pub fn is_doomed(&self) -> bool {
        self.header().has(flags::DOOMED)
    }

    /// Asks that the object's death be listed by [`heap::take_obituaries`].
    pub fn hold_weakly(&self) {
        self.header().set(flags::WEAKLY_HELD, true);
    }

    /// Drops all that the object holds, to break a cycle.
    pub(crate) fn clear(&self) {
        // What is kept under it may be all that still holds it.
        if self.header().has(flags::WEAKLY_HELD) {
            self.header().set(flags::WEAKLY_HELD, false);
            heap::with(|heap| heap.announce_death(self.id()));
        }
        self.replace_dynamic_properties(None);
        (0..self.layout().slot_count).for_each(|index| drop(self.replace_slot(index, Value::UNDEF)));
        // SAFETY: the handle keeps the object whole.
        unsafe { (*self.0.as_ptr()).reset_native_state() }
    }
}
