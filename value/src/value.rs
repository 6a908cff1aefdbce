//! The value itself: a payload and a tag.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};

use crate::{Array, Header, Key, Object, Ref, Resource, Str, StrBuf, heap};

/// A value's type. Those from [`Tag::Str`] up point to a counted block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Tag {
    /// An unset variable, an uninitialised property or a hole in an array. Scripts never hold one.
    Undef,
    Null,
    Bool,
    Int,
    Float,
    /// A word that only the machine understands, such as a class pointer.
    Opaque,
    Str,
    Array,
    Object,
    Resource,
    Ref,
}

impl Tag {
    #[inline(always)]
    pub fn is_counted(self) -> bool {
        self >= Tag::Str
    }
}

/// A PHP value. Cloning shares it; arrays and strings are copied when they are written.
#[repr(C)]
pub struct Value {
    payload: u64,
    tag: Tag,
    not_send: PhantomData<*mut ()>,
}

pub(crate) mod offsets {
    pub const VALUE_PAYLOAD: usize = std::mem::offset_of!(super::Value, payload);
    pub const VALUE_TAG: usize = std::mem::offset_of!(super::Value, tag);
}

/// A value taken apart for `match`. What is undefined or opaque shows as null.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a Str),
    Array(&'a Array),
    Object(&'a Object),
    Resource(&'a Resource),
    /// Found only inside arrays and objects, and as a by-reference argument. See [`Value::unref`].
    Ref(&'a Ref),
}

impl Value {
    pub const UNDEF: Self = Self::scalar(Tag::Undef, 0);
    /// An undefined property that was `unset`, which unlike an uninitialised one falls back on `__get`.
    pub const UNSET: Self = Self::scalar(Tag::Undef, 1);
    /// An undefined property of a lazy object, whose use initialises the object.
    pub const LAZY: Self = Self::scalar(Tag::Undef, 2);
    pub const NULL: Self = Self::scalar(Tag::Null, 0);
    pub const FALSE: Self = Self::bool(false);
    pub const TRUE: Self = Self::bool(true);

    #[inline(always)]
    const fn scalar(tag: Tag, payload: u64) -> Self {
        Self { payload, tag, not_send: PhantomData }
    }

    #[inline(always)]
    pub const fn bool(value: bool) -> Self {
        Self::scalar(Tag::Bool, value as u64)
    }

    #[inline(always)]
    pub const fn int(value: i64) -> Self {
        Self::scalar(Tag::Int, value as u64)
    }

    #[inline(always)]
    pub const fn float(value: f64) -> Self {
        Self::scalar(Tag::Float, value.to_bits())
    }

    #[inline(always)]
    pub const fn opaque(word: usize) -> Self {
        Self::scalar(Tag::Opaque, word as u64)
    }

    /// # Safety
    /// A counted tag needs the address of a live block of its kind, and takes over one of its counts.
    #[inline(always)]
    pub const unsafe fn from_parts(tag: Tag, payload: u64) -> Self {
        Self::scalar(tag, payload)
    }

    /// Moves a value out of memory, field by field: one wide load would stall behind the two stores that wrote it.
    ///
    /// # Safety
    /// As for [`std::ptr::read`].
    #[inline(always)]
    pub unsafe fn read(from: *const Self) -> Self {
        // SAFETY: the caller vouches for `from`.
        unsafe { Self::scalar((*from).tag, (*from).payload) }
    }

    /// Moves a value into memory, field by field, without releasing what was there.
    ///
    /// # Safety
    /// As for [`std::ptr::write`].
    #[inline(always)]
    pub unsafe fn write(self, to: *mut Self) {
        let this = ManuallyDrop::new(self);
        // SAFETY: the caller vouches for `to`.
        unsafe {
            (*to).payload = this.payload;
            (*to).tag = this.tag;
        }
    }

    /// Stores a value and returns the old one.
    #[inline(always)]
    pub fn replace(&mut self, new: Self) -> Self {
        // SAFETY: the old value is moved out and the new one in, with nothing in between.
        unsafe {
            let old = Self::read(self);
            new.write(self);
            old
        }
    }

    /// Takes the value and leaves null.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        self.replace(Self::NULL)
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The integer, the float's bits or the block's address.
    #[inline(always)]
    pub fn payload(&self) -> u64 {
        self.payload
    }

    /// Whether it is [`Value::UNSET`].
    #[inline]
    pub fn is_unset(&self) -> bool {
        self.is_undef() && self.payload() == Self::UNSET.payload()
    }

    #[inline(always)]
    pub fn is_undef(&self) -> bool {
        self.tag == Tag::Undef
    }

    /// True of null and of what is undefined. Does not look through a reference.
    #[inline(always)]
    pub fn is_null(&self) -> bool {
        self.tag <= Tag::Null
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        (self.tag == Tag::Bool).then_some(self.payload != 0)
    }

    #[inline(always)]
    pub fn as_int(&self) -> Option<i64> {
        (self.tag == Tag::Int).then_some(self.payload as i64)
    }

    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        (self.tag == Tag::Float).then_some(f64::from_bits(self.payload))
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        // SAFETY: each arm reads the payload as the handle that the tag names.
        unsafe {
            match self.tag {
                Tag::Undef | Tag::Null | Tag::Opaque => View::Null,
                Tag::Bool => View::Bool(self.payload != 0),
                Tag::Int => View::Int(self.payload as i64),
                Tag::Float => View::Float(f64::from_bits(self.payload)),
                Tag::Str => View::Str(self.handle()),
                Tag::Array => View::Array(self.handle()),
                Tag::Object => View::Object(self.handle()),
                Tag::Resource => View::Resource(self.handle()),
                Tag::Ref => View::Ref(self.handle()),
            }
        }
    }

    /// # Safety
    /// `T` must be the handle that the tag names.
    #[inline(always)]
    unsafe fn handle<T>(&self) -> &T {
        // SAFETY: a handle is a transparent pointer, which is what the payload holds.
        unsafe { &*(&raw const self.payload).cast() }
    }

    /// The value behind a reference, or this one. Costs nothing unless it is a reference.
    #[inline(always)]
    pub fn unref(&self) -> Cow<'_, Self> {
        match self.as_reference() {
            Some(reference) => Cow::Owned(reference.get()),
            None => Cow::Borrowed(self),
        }
    }

    /// A copy of the value, looking through a reference.
    #[inline(always)]
    pub fn clone_unref(&self) -> Self {
        self.peek().clone()
    }

    /// The value behind a reference, or this one.
    #[inline(always)]
    pub fn into_unref(self) -> Self {
        if self.tag == Tag::Ref { self.clone_unref() } else { self }
    }

    /// A copy for another array: a reference stays one only if something else shares it.
    #[inline(always)]
    pub fn clone_element(&self) -> Self {
        match self.as_reference() {
            Some(reference) if reference.header().is_unique() => reference.get(),
            _ => self.clone(),
        }
    }

    /// Looks through a reference. The borrow must end before any reference is assigned.
    #[inline(always)]
    pub(crate) fn peek(&self) -> &Self {
        // SAFETY: `self` keeps the reference alive, and this crate's callers assign nothing while they look.
        self.as_reference().map_or(self, |reference| unsafe { &*reference.as_ptr() })
    }

    /// Turns the value into a reference to itself, unless it is one, and shares that.
    #[inline]
    pub fn make_reference(&mut self) -> Ref {
        if let Some(reference) = self.as_reference() {
            return reference.clone();
        }
        let reference = Ref::new(if self.is_undef() { Self::NULL } else { self.take() });
        *self = reference.clone().into();
        reference
    }

    #[inline(always)]
    pub(crate) fn header(&self) -> Option<&Header> {
        // SAFETY: a counted value keeps its block alive.
        self.tag.is_counted().then(|| unsafe { &*(self.payload as *const Header) })
    }

    /// If this holds, no value in a run has a count. It does for any run of one scalar type.
    #[inline(always)]
    pub(crate) fn none_counted(run: &[Self; 8]) -> bool {
        run.iter().fold(0, |tags, value| tags | value.tag as u8) < Tag::Str as u8
    }

    /// Whether the value may outlive its request.
    pub fn is_immortal(&self) -> bool {
        self.header().is_none_or(|header| header.has(crate::header::flags::IMMORTAL))
    }

    /// Drops the value, and says whether that freed a block: only then can a destructor have become due.
    #[inline(always)]
    pub fn release(self) -> bool {
        let this = ManuallyDrop::new(self);
        let is_last = this.header().is_some_and(Header::release);
        if is_last {
            // SAFETY: that was the last reference.
            unsafe { heap::free_block(this.payload as *mut Header) }
        }
        is_last
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        let copy = Self::scalar(self.tag, self.payload);
        if let Some(header) = copy.header() {
            header.retain();
        }
        copy
    }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        Self::scalar(self.tag, self.payload).release();
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::NULL
    }
}

macro_rules! handle_conversions {
    ($($handle:ident: $as:ident $as_mut:ident $into:ident;)*) => {$(
        impl From<$handle> for Value {
            #[inline(always)]
            fn from(handle: $handle) -> Self {
                Self::scalar(Tag::$handle, ManuallyDrop::new(handle).address() as u64)
            }
        }

        impl From<&$handle> for Value {
            #[inline(always)]
            fn from(handle: &$handle) -> Self {
                handle.clone().into()
            }
        }

        impl Value {
            #[inline(always)]
            pub fn $as(&self) -> Option<&$handle> {
                // SAFETY: the tag names this handle.
                (self.tag == Tag::$handle).then(|| unsafe { self.handle() })
            }

            #[inline(always)]
            pub fn $as_mut(&mut self) -> Option<&mut $handle> {
                // SAFETY: the tag names this handle, which is a transparent pointer as the payload is.
                (self.tag == Tag::$handle).then(|| unsafe { &mut *(&raw mut self.payload).cast() })
            }

            #[inline(always)]
            pub fn $into(self) -> Option<$handle> {
                // SAFETY: the tag names this handle, which takes over the value's count.
                (self.tag == Tag::$handle).then(|| unsafe { mem::transmute(ManuallyDrop::new(self).payload) })
            }
        }
    )*};
}

handle_conversions! {
    Str: as_str as_str_mut into_str;
    Array: as_array as_array_mut into_array;
    Object: as_object as_object_mut into_object;
    Resource: as_resource as_resource_mut into_resource;
    Ref: as_reference as_reference_mut into_reference;
}

macro_rules! plain_conversions {
    ($($from:ty: |$value:pat_param| $body:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline(always)]
            fn from($value: $from) -> Self {
                $body
            }
        }
    )*};
}

plain_conversions! {
    (): |()| Self::NULL;
    bool: |value| Self::bool(value);
    i64: |value| Self::int(value);
    i32: |value| Self::int(value.into());
    u32: |value| Self::int(value.into());
    usize: |value| Self::int(value as i64);
    f64: |value| Self::float(value);
    &[u8]: |bytes| Str::new(bytes).into();
    &str: |text| Str::new(text.as_bytes()).into();
    Vec<u8>: |bytes| Str::new(&bytes).into();
    String: |text| Str::new(text.as_bytes()).into();
    StrBuf: |buffer| buffer.finish().into();
    &Value: |value| value.clone();
    Key<'_>: |key| key.to_value();
}

/// `None` is null.
impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline(always)]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.view() {
            View::Null => self.tag.fmt(f),
            View::Bool(value) => value.fmt(f),
            View::Int(value) => value.fmt(f),
            View::Float(value) => value.fmt(f),
            View::Str(string) => string.fmt(f),
            View::Array(array) => {
                f.debug_map().entries(array.iter().map(|(key, value)| (key.to_value(), value))).finish()
            }
            View::Object(object) => write!(f, "object {:?} #{}", object.class_name(), object.id()),
            View::Resource(resource) => write!(f, "resource #{}", resource.id()),
            View::Ref(reference) => write!(f, "reference {:#x}", reference.address()),
        }
    }
}
