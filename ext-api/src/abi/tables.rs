//! What the host does for an extension. Each table grows only at its end.
//!
//! A value that is passed by reference is borrowed; any other brings a count with it. Handed a value of the wrong type,
//! or of another request, a function takes it for an empty one of the right type.

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RSliceMut, RStr, RVec};

use super::*;

/// Text that need not be UTF-8.
pub type Bytes<'a> = RSlice<'a, u8>;

/// Gathers the host's tables.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = HostTableRef)), missing_field(panic))]
pub struct HostTable {
    pub registry: RegistryTableRef,
    pub values: ValueTableRef,
    pub resources: ResourceTableRef,
    #[sabi(last_prefix_field)]
    pub interpreter: InterpreterTableRef,

    pub repo: RepoTableRef,
}

/// The repo that a program's code comes from.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = RepoTableRef)), missing_field(panic))]
pub struct RepoTable {
    /// Whether sources come from the repo alone, and not from the disk.
    pub is_authoritative: extern "C" fn(cx: &mut Context) -> bool,
    /// The canonical path of a source in an authoritative repo, or null. That of a folder ends in a slash.
    #[sabi(last_prefix_field)]
    pub resolve: extern "C" fn(cx: &mut Context, path: Bytes<'_>) -> Value,
}

/// Takes in the Rust side of an extension's declarations.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = RegistryTableRef)), missing_field(panic))]
pub struct RegistryTable {
    /// The name is `name`, `Class::method` or `Class::$property::get`.
    pub add_function: extern "C" fn(registry: &mut Registry, name: RStr<'static>, native: Native),
    /// The name is `NAME` or `Class::NAME`. The native gets no arguments.
    pub add_constant: extern "C" fn(registry: &mut Registry, name: RStr<'static>, native: Native),
    pub add_state: extern "C" fn(registry: &mut Registry, class: RStr<'static>, constructor: StateConstructor),
    /// The access is a set of PHP's `INI_*` bits.
    pub add_setting:
        extern "C" fn(registry: &mut Registry, name: RStr<'static>, default: ROption<RStr<'static>>, access: u8),
    pub on_request_start: extern "C" fn(registry: &mut Registry, hook: Native),
    pub on_request_end: extern "C" fn(registry: &mut Registry, hook: Native),
    /// Makes the load fail.
    #[sabi(last_prefix_field)]
    pub refuse: extern "C" fn(registry: &mut Registry, reason: RStr<'_>),

    /// Gives a function that [`RegistryTable::add_function`] names a direct entry.
    pub add_direct: extern "C" fn(registry: &mut Registry, name: RStr<'static>, entry: Direct),
    /// The hook runs once, when the process exits.
    pub on_process_end: extern "C" fn(registry: &mut Registry, hook: Finalizer),
}

/// Strings, arrays, objects and references. Nothing here runs PHP code.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = ValueTableRef)), missing_field(panic))]
pub struct ValueTable {
    pub share: extern "C" fn(value: &Value) -> Value,
    pub release: extern "C" fn(value: Value),
    /// The value behind a reference, or this one.
    pub unref: extern "C" fn(value: &Value) -> Value,
    pub to_bool: extern "C" fn(value: &Value) -> bool,
    pub trace: extern "C" fn(tracer: &mut Tracer<'_>, value: &Value),

    pub string_new: extern "C" fn(bytes: Bytes<'_>) -> Value,
    pub string_bytes: extern "C" fn(string: &Value) -> Bytes<'_>,

    pub array_new: extern "C" fn() -> Value,
    pub array_length: extern "C" fn(array: &Value) -> usize,
    /// Undefined if the key is missing.
    pub array_get: extern "C" fn(array: &Value, key: Key<'_>) -> Value,
    pub array_set: extern "C" fn(array: &mut Value, key: Key<'_>, value: Value),
    /// Undefined if the key is missing.
    pub array_remove: extern "C" fn(array: &mut Value, key: Key<'_>) -> Value,
    /// Moves each of the values to the array's next index, and leaves null in its place.
    pub array_append: extern "C" fn(array: &mut Value, values: RSliceMut<'_, Value>),
    /// Fills `entries` with keys and values from a position on, advances it, and says how many there were.
    pub array_read: extern "C" fn(array: &Value, position: &mut u64, entries: RSliceMut<'_, [Value; 2]>) -> usize,

    pub object_id: extern "C" fn(object: &Value) -> u32,
    pub object_class_name: extern "C" fn(object: &Value) -> Value,
    /// Takes the parts of a held object's [`RawValue`]. The state stays where it is for as long as the object is held.
    #[sabi(last_prefix_field)]
    pub object_state: unsafe extern "C" fn(payload: u64, generation: u32) -> *const Foreign,
    /// The live object that has this id now, or null.
    pub object_with_id: extern "C" fn(id: u32) -> Value,
    /// As `array_set`, for a key that many arrays will have, as the rows of a table do.
    pub array_set_field: extern "C" fn(array: &mut Value, key: Key<'_>, value: Value),
    /// An array with the keys of `layout`, each holding the scalar that its value there indexes. A null layout makes a list.
    pub array_of_scalars: extern "C" fn(layout: &Value, scalars: RSlice<'_, Scalar<'_>>) -> Value,
}

/// Resources.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = ResourceTableRef)), missing_field(panic))]
pub struct ResourceTable {
    pub open: extern "C" fn(type_name: RStr<'static>, state: Foreign) -> Value,
    /// The state of an open resource that some extension made, or null. It is valid until the next call of the host.
    /// Takes the parts of a held resource's [`RawValue`].
    pub state: unsafe extern "C" fn(payload: u64, generation: u32) -> *const Foreign,
    pub id: extern "C" fn(resource: &Value) -> i64,
    pub is_open: extern "C" fn(resource: &Value) -> bool,
    #[sabi(last_prefix_field)]
    pub close: extern "C" fn(resource: &Value),

    /// As `open`. The closer runs at the end of the instruction that releases the resource, or in the sweep.
    pub open_with_closer: extern "C" fn(type_name: RStr<'static>, state: Foreign, closer: Closer) -> Value,
}

/// The running request.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = InterpreterTableRef)), missing_field(panic))]
pub struct InterpreterTable {
    pub echo: extern "C" fn(cx: &mut Context, bytes: Bytes<'_>) -> Outcome,
    /// Reports a diagnostic word for word, at one of PHP's `E_*` levels.
    pub raise: extern "C" fn(cx: &mut Context, level: u32, message: Bytes<'_>) -> Outcome,
    /// Reports `function(): message`.
    pub report: extern "C" fn(cx: &mut Context, level: u32, message: Bytes<'_>) -> Outcome,
    pub throw: extern "C" fn(cx: &mut Context, exception: Value),
    pub throw_new: extern "C" fn(cx: &mut Context, class: RStr<'_>, message: Bytes<'_>),
    /// Throws `function(): Argument #1 ($name) problem`.
    pub throw_for_argument: extern "C" fn(cx: &mut Context, class: RStr<'_>, position: usize, problem: Bytes<'_>),
    pub throw_for_type: extern "C" fn(cx: &mut Context, position: usize, expected: RStr<'_>, given: &Value),
    pub throw_for_resource: extern "C" fn(cx: &mut Context, position: usize, expected: RStr<'_>, given: &Value),
    /// Stops the pending exception and returns it.
    pub catch: extern "C" fn(cx: &mut Context) -> Outcome,
    pub fatal: extern "C" fn(cx: &mut Context, message: Bytes<'_>),
    pub reserve: extern "C" fn(cx: &mut Context, count: usize, size: usize) -> Outcome,
    pub check_stack: extern "C" fn(cx: &mut Context) -> Outcome,

    pub function_name: extern "C" fn(cx: &mut Context) -> Value,
    pub argument_count: extern "C" fn(cx: &mut Context) -> usize,
    /// An array, or null if there are none.
    pub named_arguments: extern "C" fn(cx: &mut Context) -> Value,
    /// A string, or null if the setting has no value.
    pub setting: extern "C" fn(cx: &mut Context, name: RStr<'_>) -> Value,
    /// Leaves `value` alone if there is no such constant.
    pub constant: extern "C" fn(cx: &mut Context, name: Bytes<'_>, value: &mut Value) -> Outcome,
    /// The states that all loadable extensions keep for a lifetime.
    pub states: extern "C" fn(cx: &mut Context, lifetime: Lifetime) -> &mut RVec<Foreign>,

    /// Casts to an integer, a float, a string, an array or an object.
    pub cast: extern "C" fn(cx: &mut Context, value: &Value, target: Tag) -> Outcome,
    /// `<=>`
    pub compare: extern "C" fn(cx: &mut Context, left: &Value, right: &Value) -> Outcome,
    /// `===`
    pub identical: extern "C" fn(cx: &mut Context, left: &Value, right: &Value) -> Outcome,
    pub assign: extern "C" fn(cx: &mut Context, variable: &Value, value: Value) -> Outcome,
    pub iterate: extern "C" fn(cx: &mut Context, iterable: &Value, visitor: &mut Visitor) -> Outcome,

    /// Yields none once it has thrown.
    pub callable_argument:
        extern "C" fn(cx: &mut Context, position: usize, value: &Value, is_nullable: bool) -> ROption<Callable>,
    pub call: extern "C" fn(cx: &mut Context, callable: &Callable, arguments: RSlice<'_, Value>) -> Outcome,
    pub call_with_array: extern "C" fn(cx: &mut Context, callable: &Callable, arguments: &Value) -> Outcome,
    pub call_function: extern "C" fn(cx: &mut Context, name: RStr<'_>, arguments: RSlice<'_, Value>) -> Outcome,
    pub call_method:
        extern "C" fn(cx: &mut Context, object: &Value, name: RStr<'_>, arguments: RSlice<'_, Value>) -> Outcome,

    pub construct: extern "C" fn(cx: &mut Context, class: RStr<'_>, arguments: RSlice<'_, Value>) -> Outcome,
    /// A new instance on which no constructor has run.
    pub instantiate: extern "C" fn(cx: &mut Context, class: RStr<'_>) -> Outcome,
    pub is_instance: extern "C" fn(cx: &mut Context, object: &Value, class: RStr<'_>) -> bool,
    /// The scope is a class's name, or empty for the calling script's.
    pub get_property: extern "C" fn(cx: &mut Context, object: &Value, name: Bytes<'_>, scope: RStr<'_>) -> Outcome,
    #[sabi(last_prefix_field)]
    pub set_property:
        extern "C" fn(cx: &mut Context, object: &Value, name: Bytes<'_>, value: Value, scope: RStr<'_>) -> Outcome,

    /// The name of `static` in the running native method, or null in a function.
    pub called_class: extern "C" fn(cx: &mut Context) -> Value,
    /// Whether `open_basedir` allows a path. It warns if not.
    pub may_reach: extern "C" fn(cx: &mut Context, path: Bytes<'_>) -> Outcome,
    /// Whether the caller is about to change the result, or to refer to it.
    pub wants_reference: extern "C" fn(cx: &mut Context) -> bool,
}
