//! Carries values and contexts across the ABI.
//!
//! An [`abi::Value`] is never dropped on this side, where its `Drop` has no host to call: each is given away or imported.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use howdah_ext_api::abi::{self, Lent, Outcome, RSlice, RawValue};
use howdah_ext_api::linked::{Callable, Context, Result, Tag, Throw, Tracer, Value, heap};
use smallvec::SmallVec;

/// Gives a value to an extension.
#[inline(always)]
pub(super) fn export(value: impl Into<Value>) -> abi::Value {
    // SAFETY: the count goes with the handle.
    unsafe { abi::Value::from_raw(RawValue::from(&*ManuallyDrop::new(value.into()))) }
}

/// Looks at an extension's value. One from another request is null.
#[inline(always)]
pub(super) fn borrow(value: &abi::Value) -> ManuallyDrop<Value> {
    let RawValue { payload, tag, generation } = value.raw();
    let tag = Tag::from(tag);
    let is_stale = tag.is_counted() && generation != heap::generation();
    // SAFETY: a handle was exported from this heap, and the extension holds a count that the result does not release.
    ManuallyDrop::new(if is_stale { Value::NULL } else { unsafe { Value::from_parts(tag, payload) } })
}

/// As [`borrow`], for the parts of a counted value.
///
/// # Safety
/// They must be those of a value that an extension holds.
#[inline(always)]
pub(super) unsafe fn borrow_parts(tag: abi::Tag, payload: u64, generation: u32) -> Option<ManuallyDrop<Value>> {
    // SAFETY: as in `borrow`.
    (generation == heap::generation()).then(|| ManuallyDrop::new(unsafe { Value::from_parts(tag.into(), payload) }))
}

/// Takes a value from an extension.
#[inline(always)]
pub(super) fn import(value: abi::Value) -> Value {
    ManuallyDrop::into_inner(borrow(&ManuallyDrop::new(value)))
}

/// Overwrites an extension's variable, and releases what it held.
pub(super) fn store(variable: &mut abi::Value, value: impl Into<Value>) {
    import(std::mem::replace(variable, export(value)));
}

/// Looks at an extension's arguments.
#[inline]
pub(super) fn with_arguments<T>(arguments: &[abi::Value], action: impl FnOnce(&[Value]) -> T) -> T {
    let borrowed: SmallVec<[ManuallyDrop<Value>; 8]> = arguments.iter().map(borrow).collect();
    // SAFETY: `ManuallyDrop` is transparent.
    action(unsafe { std::slice::from_raw_parts(borrowed.as_ptr().cast(), borrowed.len()) })
}

pub(super) fn outcome(result: Result<impl Into<Value>>) -> Outcome {
    match result.map(Into::into) {
        Ok(value) if value.is_undef() => Outcome(export(())),
        Ok(value) => Outcome(export(value)),
        Err(Throw) => Outcome::THROWN,
    }
}

#[inline(always)]
pub(crate) fn result(Outcome(value): Outcome) -> Result<Value> {
    let value = import(value);
    if value.is_undef() { Err(Throw) } else { Ok(value.into_unref()) }
}

/// Calls an extension's function.
#[inline(always)]
pub(super) fn call_native(native: abi::Native, cx: &mut Context, this: &Value, arguments: &[Value]) -> Result<Value> {
    const INLINE: usize = 8;
    let this = RawValue::from(this);
    let (mut inline, spilled);
    let raw: &[RawValue] = if arguments.len() <= INLINE {
        inline = [std::mem::MaybeUninit::uninit(); INLINE];
        inline.iter_mut().zip(arguments).for_each(|(slot, argument)| _ = slot.write(RawValue::from(argument)));
        // SAFETY: that many were just written.
        unsafe { inline[..arguments.len()].assume_init_ref() }
    } else {
        spilled = arguments.iter().map(RawValue::from).collect::<Vec<_>>();
        &spilled
    };
    // SAFETY: an `abi::Value` is a transparent `RawValue`. These are only lent, and the caller keeps them alive.
    let (this, arguments) =
        unsafe { (&*(&raw const this).cast::<abi::Value>(), RSlice::from_raw_parts(raw.as_ptr().cast(), raw.len())) };
    result(lend_context(cx, |cx| native.0(cx, this, arguments)))
}

#[inline(always)]
pub(super) fn lend_context<T>(mut cx: &mut Context, action: impl FnOnce(&mut abi::Context) -> T) -> T {
    // SAFETY: the loan ends with this call, and only `context` looks into it.
    action(&mut abi::Context(unsafe { Lent::new(&mut cx) }))
}

#[inline(always)]
pub(super) fn context(cx: &mut abi::Context) -> &mut Context {
    // SAFETY: only `lend_context` makes a context.
    unsafe { *cx.0.get::<&mut Context>() }
}

pub(super) fn lend_tracer(tracer: &mut Tracer<'_>, action: impl FnOnce(&mut abi::Tracer<'_>)) {
    // SAFETY: the loan ends with this call, and only `trace` looks into it.
    action(&mut abi::Tracer(unsafe { Lent::new(tracer) }, PhantomData));
}

pub(super) extern "C" fn trace(tracer: &mut abi::Tracer<'_>, value: &abi::Value) {
    // SAFETY: only `lend_tracer` makes a tracer.
    unsafe { tracer.0.get::<Tracer<'_>>() }.value(&borrow(value));
}

pub(super) fn export_callable(callable: &Callable) -> abi::Callable {
    let (function, receiver, magic_name) = callable.parts();
    // SAFETY: `import_callable` reads the parts back in the same way.
    unsafe { abi::Callable::from_parts(function as u64, heap::generation(), [export(receiver), export(magic_name)]) }
}

/// None if the callable is from another request.
pub(super) fn import_callable(callable: &abi::Callable) -> Option<Callable> {
    let (function, generation, [receiver, magic_name]) = callable.parts();
    let (receiver, magic_name) = (Value::clone(&borrow(receiver)), borrow(magic_name).as_str().cloned());
    // SAFETY: `export_callable` made these parts, in this request.
    (generation == heap::generation()).then(|| unsafe { Callable::from_parts(function as usize, receiver, magic_name) })
}
