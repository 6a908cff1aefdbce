//! The functions that machine code calls, other than the interpreter's handlers.
//!
//! Those defined here run no PHP code and look at no frame, so the caller need not write its registers back first.
//! A value is passed as its tag and payload, and is borrowed unless the parameter says otherwise.

use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr;

use howdah_interp::class::Class;
use howdah_interp::{Cases, TypeCheck, support};
use howdah_value::{Array, Key, Object, Shape, Str, StrBuf, Tag, Value, heap};

use crate::symbol::UNDEFINED;

/// What a helper returns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Returns {
    Nothing,
    Byte,
    Word,
}

macro_rules! helpers {
    ($($name:ident = $function:path => $returns:ident,)*) => {
        /// A function that takes words.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Helper {
            $($name,)*
        }

        impl Helper {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];
            pub(crate) fn address(self) -> usize {
                match self {
                    $(Self::$name => $function as *const () as usize,)*
                }
            }

            pub(crate) fn returns(self) -> Returns {
                match self {
                    $(Self::$name => Returns::$returns,)*
                }
            }
        }
    };
}

helpers! {
    Exit = crate::exit::leave => Byte,
    FinishDirect = crate::exit::finish_direct => Byte,
    RunNative = support::run_native => Byte,
    ReleaseVariables = support::release_variables => Nothing,
    AllocateObject = support::allocate_object => Word,
    IsMagicRunning = support::is_magic_running => Byte,
    FindGlobal = support::find_global => Word,
    FindMethod = support::find_method => Word,
    FindProperty = support::find_property => Word,
    Free = heap::free_block => Nothing,
    FreeInTurn = heap::free_in_turn => Word,
    FindInt = find_int => Word,
    FindStr = find_str => Word,
    FindField = find_field => Word,
    FindAny = find_any => Word,
    NativeElement = native_element => Byte,
    HasNativeElement = has_native_element => Byte,
    SetNativeElement = set_native_element => Byte,
    ArrangeLocals = support::arrange_locals => Byte,
    CallWithoutSurplus = support::call_without_surplus => Byte,
    MakeReference = make_reference => Word,
    EmptyArray = empty_array => Word,
    RemoveField = remove_field => Nothing,
    ParseInt = parse_int => Word,
    ParseFloat = parse_float => Word,
    Power = power => Word,
    SetByte = set_byte => Nothing,
    Entry = entry => Word,
    Field = field => Word,
    Push = push => Word,
    Remove = remove => Nothing,
    Separate = separate => Nothing,
    NewArray = new_array => Word,
    SkipHoles = skip_holes => Word,
    Concat = concat => Word,
    Append = append => Word,
    Join = join => Word,
    SameBytes = same_bytes => Byte,
    LooselyEqual = loosely_equal => Byte,
    Identical = identical => Byte,
    Truth = truth => Byte,
    AcceptsClass = accepts_class => Byte,
    IsA = is_a => Byte,
    FindCase = find_case => Word,
    Stress = stress => Byte,
}

/// A handle whose count stays with the caller.
type Lent<T> = ManuallyDrop<T>;

#[inline(always)]
fn lent(tag: Tag, payload: u64) -> Lent<Value> {
    // SAFETY: machine code passes the parts of a live value, and this copy is never dropped.
    ManuallyDrop::new(unsafe { Value::from_parts(tag, payload) })
}

#[inline(always)]
fn or_undefined(found: Option<&Value>) -> *const Value {
    found.map_or(UNDEFINED.as_ptr().cast(), ptr::from_ref)
}

extern "C" fn find_int(array: Lent<Array>, index: i64) -> *const Value {
    or_undefined(array.get(index))
}

extern "C" fn find_str(array: Lent<Array>, key: Lent<Str>) -> *const Value {
    or_undefined(array.get(&*key))
}

/// As [`find_str`], for a literal key that is not numeric.
extern "C" fn find_field(array: Lent<Array>, name: Lent<Str>) -> *const Value {
    or_undefined(array.get_hashed(&name, name.hash_code()))
}

/// Says whether the object's shortcut has given a value, which is then in `result`.
extern "C" fn native_element(object: Lent<Object>, tag: Tag, key: u64, result: &mut MaybeUninit<Value>) -> bool {
    // SAFETY: the place has room for a value, and holds none.
    object.element(&lent(tag, key)).map(|value| unsafe { value.write(result.as_mut_ptr()) }).is_some()
}

extern "C" fn has_native_element(object: Lent<Object>, tag: Tag, key: u64, result: &mut MaybeUninit<Value>) -> bool {
    object.has_element(&lent(tag, key)).map(|is_set| result.write(is_set.into())).is_some()
}

extern "C" fn set_native_element(object: Lent<Object>, key_tag: Tag, key: u64, tag: Tag, value: u64) -> bool {
    object.set_element(&lent(key_tag, key), &lent(tag, value)).is_some()
}

extern "C" fn remove_field(mut array: Lent<Array>, name: Lent<Str>) {
    array.remove_field(Key::Str(&name));
}

extern "C" fn make_reference(slot: &mut Value) -> howdah_value::Ref {
    slot.make_reference()
}

extern "C" fn empty_array(capacity: usize) -> Array {
    Array::with_capacity(capacity)
}

extern "C" fn parse_int(tag: Tag, payload: u64) -> i64 {
    lent(tag, payload).to_int_silently()
}

extern "C" fn parse_float(string: u64) -> u64 {
    lent(Tag::Str, string).to_float_silently().to_bits()
}

extern "C" fn power(base: u64, exponent: u64) -> u64 {
    f64::from_bits(base).powf(f64::from_bits(exponent)).to_bits()
}

/// The offset is within the string, and the other has one byte.
extern "C" fn set_byte(string: &mut Str, offset: usize, byte: Lent<Str>) {
    let byte = byte[0];
    string.make_mut()[offset] = byte;
}

extern "C" fn find_any(array: Lent<Array>, tag: Tag, payload: u64) -> *const Value {
    or_undefined(Key::of(&lent(tag, payload)).and_then(|key| array.get(key)))
}

/// An element of an unshared array, added as null if it is missing. The key is an integer or a string.
extern "C" fn entry(mut array: Lent<Array>, tag: Tag, payload: u64) -> *mut Value {
    match lent(tag, payload).as_str() {
        Some(key) => array.entry(key),
        None if array.as_slice().is_some_and(|list| list.len() as u64 == payload)
            && array.next_index() == Some(payload as i64) =>
        {
            push(array)
        }
        None => array.entry(payload as i64),
    }
}

/// As [`entry`], for a literal key that is not numeric.
extern "C" fn field(mut array: Lent<Array>, name: Lent<Str>) -> *mut Value {
    array.field(&name)
}

/// A new null at the end of an unshared array, or the null pointer if its indices are used up.
extern "C" fn push(mut array: Lent<Array>) -> *mut Value {
    array.push_entry().map_or(ptr::null_mut(), ptr::from_mut)
}

extern "C" fn remove(mut array: Lent<Array>, tag: Tag, payload: u64) {
    Key::of(&lent(tag, payload)).and_then(|key| array.remove(key));
}

extern "C" fn separate(array: &mut Array) {
    array.make_unique();
}

/// A list, or with a key table a record, of `len` nulls.
extern "C" fn new_array(keys: usize, len: usize) -> Array {
    // SAFETY: machine code passes zero or a `Symbol::Shape`.
    Array::from_fn(unsafe { Shape::from_keys_address(keys) }, len, |_| Value::NULL)
}

/// The first position from this one on that holds an element, or one past the last.
extern "C" fn skip_holes(array: Lent<Array>, position: u64) -> u64 {
    array.entry_from(position as u32).map_or(u32::MAX, |(found, ..)| found).into()
}

/// Calls `with` on a string's bytes or an integer's digits.
#[inline(always)]
fn text<R>(value: &Value, with: impl FnOnce(&[u8]) -> R) -> R {
    let mut digits = itoa::Buffer::new();
    match value.as_str() {
        Some(string) => with(string),
        None => with(digits.format(value.payload() as i64).as_bytes()),
    }
}

extern "C" fn concat(left_tag: Tag, left: u64, right_tag: Tag, right: u64) -> Str {
    text(&lent(left_tag, left), |left| text(&lent(right_tag, right), |right| Str::concat(&[left, right])))
}

/// Takes over the count on `string`.
extern "C" fn append(mut string: Str, tag: Tag, payload: u64) -> Str {
    let piece = lent(tag, payload);
    match piece.as_str() {
        Some(piece) if string.is_empty() => return piece.clone(),
        Some(piece) if piece.address() == string.address() => return Str::concat(&[piece, piece]),
        _ => text(&piece, |piece| string.append(piece)),
    }
    string
}

extern "C" fn join(parts: *const Value, count: usize) -> Str {
    // SAFETY: machine code passes that many strings and integers.
    let parts = unsafe { std::slice::from_raw_parts(parts, count) };
    let mut joined =
        StrBuf::with_capacity(parts.iter().map(|part| part.as_str().map_or(20, |string| string.len())).sum());
    parts.iter().for_each(|part| text(part, |bytes| joined.extend(bytes)));
    joined.finish()
}

extern "C" fn same_bytes(left: Lent<Str>, right: Lent<Str>) -> bool {
    left == right
}

extern "C" fn loosely_equal(left: Lent<Str>, right: Lent<Str>) -> bool {
    left.equals_loosely(&right)
}

/// What [`identical`] returns for arrays that only the general path can compare.
pub(crate) const UNDECIDED: u8 = 2;

extern "C" fn identical(left_tag: Tag, left: u64, right_tag: Tag, right: u64) -> u8 {
    lent(left_tag, left).identical_shallow(&lent(right_tag, right)).map_or(UNDECIDED, u8::from)
}

extern "C" fn truth(tag: Tag, payload: u64) -> bool {
    lent(tag, payload).to_bool()
}

extern "C" fn accepts_class(check: &TypeCheck, class: &'static Class) -> bool {
    check.accepts_class(class)
}

extern "C" fn is_a(class: &'static Class, other: &Class) -> bool {
    class.is_a(other)
}

/// The byte offset to a case, or zero if there is none. The value is of the table's type.
extern "C" fn find_case(cases: &Cases, tag: Tag, payload: u64) -> i64 {
    cases.find(&lent(tag, payload)).flatten().unwrap_or(0).into()
}

/// True at random, from a fixed seed, about one time in 16.
extern "C" fn stress() -> bool {
    thread_local!(static STATE: std::cell::Cell<u64> = const { std::cell::Cell::new(1) });
    STATE.set(STATE.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
    STATE.get() >> 60 == 0
}
