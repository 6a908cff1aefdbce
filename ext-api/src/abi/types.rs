//! The frozen types.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, transmute};

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RStr};

use super::Foreign;

/// A value's type. Those from [`Tag::Str`] up are counted handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, StableAbi)]
#[repr(u32)]
pub enum Tag {
    /// An omitted `#[Optional]` argument, or the lack of an answer.
    Undef,
    Null,
    Bool,
    Int,
    Float,
    /// A word that only the host understands.
    Opaque,
    Str,
    Array,
    Object,
    Resource,
    Ref,
}

/// What a [`Value`] is made of.
#[derive(Clone, Copy, StableAbi)]
#[repr(C)]
pub struct RawValue {
    /// The integer, the float's bits, or a handle that only the host understands.
    pub payload: u64,
    pub tag: Tag,
    /// Names the request that a handle belongs to. In any other, the host takes the value for null.
    pub generation: u32,
}

/// A PHP value. Cloning shares it; arrays are copied when they are written.
#[derive(StableAbi)]
#[repr(transparent)]
pub struct Value(RawValue, PhantomData<*mut ()>);

impl Value {
    #[doc(hidden)]
    pub const UNDEF: Self = Self::scalar(Tag::Undef, 0);

    #[inline(always)]
    pub(crate) const fn scalar(tag: Tag, payload: u64) -> Self {
        Self(RawValue { payload, tag, generation: 0 }, PhantomData)
    }

    /// # Safety
    /// A handle must come from the host, and the value takes over one of its counts.
    #[doc(hidden)]
    #[inline(always)]
    pub const unsafe fn from_raw(raw: RawValue) -> Self {
        Self(raw, PhantomData)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn raw(&self) -> RawValue {
        self.0
    }

    /// Hands the value's count to the caller.
    #[doc(hidden)]
    #[inline(always)]
    pub fn into_raw(self) -> RawValue {
        ManuallyDrop::new(self).0
    }
}

/// The result of whatever may run PHP code. It is undefined if an exception, an `exit` or a fatal error is pending.
#[derive(StableAbi)]
#[repr(transparent)]
#[must_use]
pub struct Outcome(pub Value);

impl Outcome {
    pub const THROWN: Self = Self(Value::UNDEF);
}

/// An array's key. Bytes that spell an integer stand for that integer.
#[derive(Clone, Copy, StableAbi)]
#[repr(C, u8)]
pub enum Key<'a> {
    Int(i64),
    Bytes(RSlice<'a, u8>),
}

/// A value that is yet to be made, so that many can cross in one call.
#[derive(Clone, Copy, StableAbi)]
#[repr(C, u8)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Bytes(RSlice<'a, u8>),
}

/// A callable that has been looked up, and can be called many times.
#[derive(Clone, StableAbi)]
#[repr(C)]
pub struct Callable {
    function: u64,
    generation: u32,
    values: [Value; 2],
}

impl Callable {
    /// # Safety
    /// For the host alone, which trusts the parts that it gets back.
    #[doc(hidden)]
    pub unsafe fn from_parts(function: u64, generation: u32, values: [Value; 2]) -> Self {
        Self { function, generation, values }
    }

    #[doc(hidden)]
    pub fn parts(&self) -> (u64, u32, &[Value; 2]) {
        (self.function, self.generation, &self.values)
    }
}

/// A borrow of something whose type only its lender knows.
#[derive(StableAbi)]
#[repr(transparent)]
pub struct Lent(*mut ());

impl Lent {
    /// # Safety
    /// The result must not outlive the borrow, and may be given only to code that expects a `T`.
    #[inline(always)]
    pub unsafe fn new<T>(borrow: &mut T) -> Self {
        Self(std::ptr::from_mut(borrow).cast())
    }

    /// # Safety
    /// This must have been made from a `T`, on this side of the ABI.
    #[inline(always)]
    pub unsafe fn get<T>(&mut self) -> &mut T {
        // SAFETY: as the caller promises; and `new` was promised that the borrow still stands.
        unsafe { &mut *self.0.cast() }
    }
}

/// The running request. Whatever takes it mutably may run PHP code.
#[derive(StableAbi)]
#[repr(transparent)]
pub struct Context(#[doc(hidden)] pub Lent);

/// Receives the values that a native state owns.
#[derive(StableAbi)]
#[repr(transparent)]
pub struct Tracer<'a>(#[doc(hidden)] pub Lent, #[doc(hidden)] pub PhantomData<&'a mut ()>);

/// Collects an extension's natives while it is being loaded.
#[derive(StableAbi)]
#[repr(transparent)]
pub struct Registry(#[doc(hidden)] pub Lent);

/// A native function, method, hook or constant. It gets `$this`, and arguments that fit its declaration.
#[derive(Clone, Copy, StableAbi)]
#[repr(transparent)]
pub struct Native(pub extern "C" fn(cx: &mut Context, this: &Value, arguments: RSlice<'_, Value>) -> Outcome);

/// Makes the state of a new object. It yields none if that fails.
#[derive(Clone, Copy, StableAbi)]
#[repr(transparent)]
pub struct StateConstructor(pub extern "C" fn() -> ROption<Foreign>);

/// The body of a loop over an iterable. It answers whether to go on.
#[derive(StableAbi)]
#[repr(C)]
pub struct Visitor {
    pub(crate) closure: Lent,
    pub(crate) visit: unsafe extern "C" fn(closure: &mut Lent, cx: &mut Context, key: Value, value: Value) -> Outcome,
}

impl Visitor {
    pub fn visit(&mut self, cx: &mut Context, key: Value, value: Value) -> Outcome {
        // SAFETY: the function was made together with this closure.
        unsafe { (self.visit)(&mut self.closure, cx, key, value) }
    }
}

/// How long a piece of state lives.
#[derive(Clone, Copy, StableAbi)]
#[repr(u8)]
pub enum Lifetime {
    Request,
    Process,
}

/// A second way into a [`Native`], which machine code calls with its arguments in registers and with no frame.
///
/// The entry takes a `&mut` [`Context`], then one or two 64-bit words for each letter of the signature, and returns an
/// [`Outcome`]. The letters `i`, `f` and `b` stand for the payload of an integer, a float and a boolean; `v` for both
/// words of a borrowed [`RawValue`]; and a leading `t` for those of `$this`. In a linked crate, `*` stands for
/// the address and the count of all the arguments.
#[derive(Clone, Copy, StableAbi)]
#[repr(C)]
pub struct Direct {
    signature: RStr<'static>,
    entry: unsafe extern "C" fn(),
}

impl Direct {
    /// # Safety
    /// The entry must be a function that fits the signature.
    #[doc(hidden)]
    pub const unsafe fn new(signature: &'static str, entry: *const ()) -> Self {
        Self {
            signature: RStr::from_str(signature),
            // SAFETY: as the caller promises, the pointer is a function's.
            entry: unsafe { transmute::<*const (), unsafe extern "C" fn()>(entry) },
        }
    }

    pub fn signature(self) -> &'static str {
        self.signature.as_str()
    }

    pub fn address(self) -> usize {
        self.entry as usize
    }
}

impl RawValue {
    /// # Safety
    /// The second word must be that of a value.
    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn from_words(payload: u64, rest: u64) -> Self {
        // SAFETY: as the caller promises, the low half is a tag.
        Self { payload, tag: unsafe { transmute::<u32, Tag>(rest as u32) }, generation: (rest >> 32) as u32 }
    }
}

/// A hook that runs when there is no request.
#[derive(Clone, Copy, StableAbi)]
#[repr(transparent)]
pub struct Finalizer(pub extern "C" fn());

/// Finishes with a resource that has become invalid, before its state is dropped.
#[derive(Clone, Copy, StableAbi)]
#[repr(transparent)]
pub struct Closer(pub extern "C" fn(cx: &mut Context, state: &Foreign) -> Outcome);
