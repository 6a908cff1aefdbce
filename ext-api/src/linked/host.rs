//! What the machine does for native code.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU8;

use howdah_value::{Array, Engine, Key, Object, Ref, Result, Str, Throw, Tracer, Value};

/// The running request. Whatever takes it mutably may run PHP code.
pub type Context = dyn Host;

/// The bit of [`Host::interrupt_flags`] that says that a signal waits.
pub const SIGNALLED: u8 = 1;

/// A linked class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(pub u32);

/// What kind of thing a class is.
#[derive(Clone)]
pub struct ClassInfo {
    pub name: Str,
    pub parent: Option<Class>,
    pub is_enum: bool,
    pub is_anonymous: bool,
    pub is_builtin: bool,
    /// Marked `#[NotSerializable]`, itself or in an ancestor.
    pub is_unserializable: bool,
}

/// A callable that has been looked up, and can be called many times.
#[derive(Clone)]
pub struct Callable {
    function: usize,
    receiver: Value,
    magic_name: Option<Str>,
}

impl Callable {
    /// # Safety
    /// For the host alone, which trusts the parts that it gets back.
    #[inline]
    pub unsafe fn from_parts(function: usize, receiver: Value, magic_name: Option<Str>) -> Self {
        Self { function, receiver, magic_name }
    }

    #[inline]
    pub fn parts(&self) -> (usize, &Value, Option<&Str>) {
        (self.function, &self.receiver, self.magic_name.as_ref())
    }

    #[inline(always)]
    pub(super) fn into_parts(self) -> (usize, Value, Option<Str>) {
        (self.function, self.receiver, self.magic_name)
    }

    /// For a native state that keeps the callable.
    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(&self.receiver);
    }
}

/// Who may see a property.
#[derive(Clone, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Protected,
    /// With the declaring class's name.
    Private(Str),
}

/// One property of an object.
pub struct Property {
    pub name: Str,
    pub visibility: Visibility,
    /// May be a reference; undefined if the property is typed and uninitialised.
    pub value: Value,
    /// The declared type of an uninitialised property.
    pub missing_type: Option<Str>,
}

impl Property {
    /// The name as `(array)` and `serialize` spell it.
    pub fn mangled_name(&self) -> Str {
        match &self.visibility {
            Visibility::Public => self.name.clone(),
            Visibility::Protected => Str::concat(&[b"\0*\0", &self.name]),
            Visibility::Private(class) => Str::concat(&[b"\0", class, b"\0", &self.name]),
        }
    }
}

/// The canonical path of something that a repo or the disk holds.
pub enum StoredPath {
    File(PathBuf),
    Folder(PathBuf),
}

/// How long a piece of state lives.
#[derive(Clone, Copy)]
pub enum Lifetime {
    Request,
    /// As long as the machine. Such state must hold no mortal value.
    Process,
    /// Until a setting changes or the request ends.
    Settings,
}

/// One value of each type.
#[derive(Default)]
pub struct StateMap {
    states: Vec<(TypeId, Box<dyn Any>)>,
    /// By a hash of its type, where a state was found last.
    hints: [u8; 32],
}

impl StateMap {
    #[inline(always)]
    pub fn get<T: Default + 'static>(&mut self) -> &mut T {
        // The hash is worked out when this is compiled.
        let bucket = BuildHasherDefault::<LastWord>::new().hash_one(TypeId::of::<T>()) as usize % self.hints.len();
        let mut index = usize::from(self.hints[bucket]);
        if self.states.get(index).is_none_or(|entry| entry.0 != TypeId::of::<T>()) {
            index = self.find::<T>();
            self.hints[bucket] = index as u8;
        }
        // SAFETY: each entry is filed under its own type's id.
        unsafe { &mut *std::ptr::from_mut(&mut *self.states[index].1).cast() }
    }

    /// Drops every value.
    #[inline]
    pub fn clear(&mut self) {
        self.states.clear();
    }

    #[inline(never)]
    fn find<T: Default + 'static>(&mut self) -> usize {
        self.states.iter().position(|entry| entry.0 == TypeId::of::<T>()).unwrap_or_else(|| {
            self.states.push((TypeId::of::<T>(), Box::<T>::default()));
            self.states.len() - 1
        })
    }
}

/// Hashes a `TypeId`, which is a hash already.
#[derive(Default)]
struct LastWord(u64);

impl Hasher for LastWord {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.last_chunk().map_or(self.0, |word| u64::from_ne_bytes(*word));
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// The machine's services. [`Context`] adds conveniences to these.
pub trait Host: Engine + Any {
    /// Writes to the script's output, through its buffers.
    fn echo(&mut self, bytes: &[u8]) -> Result;

    /// Hands the system whatever output has passed every buffer. The host joins small writes, so call this before
    /// blocking, starting a process, or writing to or closing a standard stream.
    fn flush_output(&mut self);

    /// Where a path leads among the program's sources, if those come from an authoritative repo.
    fn stored_path(&mut self, path: &Path) -> Option<StoredPath>;

    /// Where a path leads on disk, if anywhere; provided that the host knows it without asking the file system.
    fn known_path(&mut self, path: &Path) -> Option<Option<StoredPath>>;

    /// Stops the machine's other threads and closes its own files, so that the process can `fork`. They come back on need.
    fn prepare_to_fork(&mut self);

    /// Names what to call at each tick, and soon after a signal handler has asked for [`howdah_value::heap::needs::SIGNAL`].
    fn on_signal(&mut self, dispatch: fn(&mut Context) -> Result);

    /// Makes loops watch a byte from now on, and gives it. A signal handler sets [`SIGNALLED`] there to be heard in
    /// a loop that calls nothing. The byte lasts as long as the thread.
    fn interrupt_flags(&mut self) -> *const AtomicU8;

    /// A global variable's value, or null.
    fn global_variable(&mut self, name: &str) -> Value;

    /// Assigns to a variable of the calling script, if that reaches variables by name or runs at the top level.
    fn offer_variable(&mut self, name: &str, value: Value) -> Result;

    fn states(&mut self, lifetime: Lifetime) -> &mut StateMap;

    /// The current value of an ini setting, if it has one.
    fn setting(&self, name: &str) -> Option<Str>;

    /// Changes a setting until the request ends, as `ini_set` does. Says whether the value was accepted.
    fn set_setting(&mut self, name: &str, value: Str) -> Result<bool>;

    /// The value of a global or class constant.
    fn constant(&mut self, name: &[u8]) -> Result<Option<Value>>;

    /// The running native function, as `name` or `Class::name`.
    fn function_name(&self) -> Vec<u8>;

    /// What warnings name: the running builtin, or if that is a function, the builtin written in PHP that it works for.
    fn called_name(&self) -> Vec<u8>;

    /// The running native function's parameter at a position counted from 1, unless it is variadic.
    fn parameter_name(&self, position: usize) -> Option<Str>;

    /// How many arguments the running native function's caller passed, defaults aside.
    fn argument_count(&self) -> usize;

    /// The named arguments that the running native function's variadic parameter collected.
    /// Only a parameter marked `#[CollectsNamed]` takes any.
    fn named_arguments(&mut self) -> Option<Array>;

    /// Whether the running `offsetGet` or `current` was called to write through its result, and so may give a reference.
    fn wants_reference(&self) -> bool;

    /// Whether the call is a statement of its own, which does nothing with the result.
    fn is_result_unused(&self) -> bool;

    /// The class that the running native method was called on.
    fn called_class(&self) -> Option<Class>;

    /// The file and line that the script has reached.
    fn location(&self) -> (Str, u32);

    /// Throws an exception object.
    fn throw(&mut self, exception: Object) -> Throw;

    /// Stops a pending exception and returns it. An `exit` or a fatal error cannot be stopped.
    fn catch(&mut self, throw: Throw) -> Result<Object>;

    /// Ends the request with a fatal error.
    fn fatal(&mut self, message: &[u8]) -> Throw;

    /// Ends the request because so many more bytes would pass the memory limit.
    fn out_of_memory(&mut self, bytes: usize) -> Throw;

    /// Looks a callable up from the calling script's scope. The inner error is PHP's reason why it is none.
    fn resolve_callable(&mut self, value: &Value) -> Result<std::result::Result<Callable, Vec<u8>>>;

    /// The function of a `Closure` that was written as one, for [`Callable::from_parts`]. The object is its receiver.
    #[doc(hidden)]
    fn closure_body(&self, object: &Object) -> Option<NonZeroUsize>;

    /// An object's method, whatever its visibility. `__call` is not tried.
    fn method(&mut self, object: &Object, name: &str) -> Option<Callable>;
    /// The method that says what a dump shows: `__debugInfo`, or else a builtin's hidden `__dump`.
    fn debug_method(&mut self, object: &Object) -> Option<Callable>;

    /// A class's static method, whatever its visibility.
    fn static_method(&mut self, class: Class, name: &str) -> Option<Callable>;

    /// Whether a callable is a native function or method, and not a script's override of one.
    fn is_native(&self, callable: &Callable) -> bool;

    /// Calls with positional arguments. A by-reference parameter needs a reference. The result is never one.
    fn call(&mut self, callable: &Callable, arguments: &[Value]) -> Result<Value>;

    /// Calls with an array of arguments, where string keys are names.
    fn call_with_array(&mut self, callable: &Callable, arguments: &Array) -> Result<Value>;

    /// Assigns to a by-reference argument, respecting the types of properties that share it.
    fn assign(&mut self, variable: &Ref, value: Value) -> Result;

    /// Gives each `foreach` by reference over a variable's pinned array a new position, made from its old one.
    fn move_loops(&mut self, variable: &Ref, moved: &dyn Fn(u32) -> u32);

    /// A class by name, autoloaded if need be.
    fn find_class(&mut self, name: &[u8]) -> Result<Option<Class>>;

    fn class_of(&self, object: &Object) -> Class;

    fn class_info(&self, class: Class) -> ClassInfo;

    /// Whether a class is, extends or implements the named one. Never autoloads.
    fn is_subclass(&mut self, class: Class, ancestor: &[u8]) -> bool;

    /// A new instance on which no constructor has run.
    fn instantiate(&mut self, class: Class) -> Result<Object>;

    /// `$object->name`, as code in `scope` (by default the calling script's) sees it, with magic methods and warnings.
    fn get_property(&mut self, object: &Object, name: &Str, scope: Option<Class>) -> Result<Value>;

    /// `$object->name ?? null`, likewise; but a property that holds null gives `Some`.
    fn find_property(&mut self, object: &Object, name: &Str, scope: Option<Class>) -> Result<Option<Value>>;

    /// `$object->name = $value`, likewise.
    fn set_property(&mut self, object: &Object, name: &Str, value: Value, scope: Option<Class>) -> Result;

    /// Sets a property as `unserialize` does: the name may be mangled, the value may be a reference, and no magic runs.
    /// An undefined value unsets a declared property.
    fn restore_property(&mut self, object: &Object, name: &Str, value: Value) -> Result;

    /// Every stored property in order, whatever its visibility.
    fn real_properties(&mut self, object: &Object) -> Vec<Property>;

    /// The real properties with those that its native state shows, or else those of its stand-in.
    fn properties(&mut self, object: &Object) -> Vec<Property>;

    /// The properties that have a value, as `json_encode` and `var_export` see them: through their `get` hooks, and
    /// after initialising a lazy object.
    fn exported_properties(&mut self, object: &Object) -> Result<Vec<Property>>;

    /// The stored values of the properties that the calling code sees, under their plain names. No hook is run.
    fn properties_in_view(&mut self, object: &Object) -> Result<Array>;
    /// Whether a name, which may be mangled, is that of a property which stores no value.
    fn is_virtual_property(&self, object: &Object, name: Key<'_>) -> bool;

    /// What makes an object lazy, if it is.
    fn laziness(&self, object: &Object) -> Option<Laziness>;

    /// How many hold an object, not counting the machine's own caches.
    fn holder_count(&self, object: &Object) -> u32;

    /// Initialises an object if it is lazy, and returns the object that holds its properties.
    fn initialize_object(&mut self, object: &Object) -> Result<Object>;

    /// Walks an array or `Traversable` as `foreach` does, until `each` returns false. It gets the key, then the value.
    fn iterate(&mut self, iterable: &Value, each: &mut dyn FnMut(&mut Context, Value, Value) -> Result<bool>)
    -> Result;
}

/// The state of a lazy object.
pub enum Laziness {
    /// Its initializer has yet to run.
    Pending {
        is_proxy: bool,
        /// Whether `serialize` takes it as it is.
        is_serialized_as_is: bool,
    },
    /// A proxy that stands for this instance.
    Forwarding(Object),
}
