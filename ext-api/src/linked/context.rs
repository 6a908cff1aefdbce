//! Conveniences over [`Host`], most of them PHP's wording for a builtin's errors.

use std::cell::RefCell;
use std::rc::Rc;

use howdah_value::text::Piece;
use howdah_value::{Array, Level, Object, Ref, Resource, ResourceType, Result, Throw, Value, cat, heap};

use super::{Callable, Class, Host, Lifetime};

impl dyn Host {
    /// This request's one `T`.
    #[inline(always)]
    pub fn request_state<T: Default + 'static>(&mut self) -> &mut T {
        self.states(Lifetime::Request).get()
    }

    /// The machine's one `T`, which outlives requests and so must hold no mortal value.
    #[inline(always)]
    pub fn process_state<T: Default + 'static>(&mut self) -> &mut T {
        self.states(Lifetime::Process).get()
    }

    /// A `T` that starts afresh whenever a setting changes: the place for what is worked out from settings.
    #[inline(always)]
    pub fn settings_state<T: Default + 'static>(&mut self) -> &mut T {
        self.states(Lifetime::Settings).get()
    }

    /// Whether a setting is switched on.
    pub fn is_on(&self, name: &str) -> bool {
        self.setting(name).is_some_and(|value| crate::is_on(&value))
    }

    /// The `serialize_precision` setting.
    pub fn serialize_precision(&mut self) -> i32 {
        #[derive(Default)]
        struct Digits(Option<i32>);
        self.settings_state::<Digits>().0.unwrap_or_else(|| {
            let digits = self.setting("serialize_precision").map_or(-1, |text| Value::from(text).to_int_silently());
            *self.settings_state::<Digits>().0.insert(digits as i32)
        })
    }

    /// This request's state for the classes that are declared with `#[Native(class: 'T')]`.
    pub fn class_state<T: Default + 'static>(&mut self) -> Rc<RefCell<T>> {
        Rc::clone(self.request_state())
    }

    /// Reports `function(): message`.
    #[cold]
    pub fn report(&mut self, level: Level, message: impl Piece) -> Result {
        let name = self.called_name();
        let message = if name.is_empty() { cat!("PHP Startup: ", message) } else { cat!(name, "(): ", message) };
        self.raise(level, &message)
    }

    /// Warns `function(): message`.
    pub fn warn(&mut self, message: impl Piece) -> Result {
        self.report(Level::WARNING, message)
    }

    /// Throws a new exception with exactly this message.
    #[cold]
    pub fn error(&mut self, class: &str, message: impl Piece) -> Throw {
        self.throw_new(class, &cat!(message))
    }

    /// Throws `function(): Argument #1 ($name) problem` as the given class. Positions count from 1.
    #[cold]
    pub fn argument_exception(&mut self, class: &str, position: usize, problem: impl Piece) -> Throw {
        let name = self.parameter_name(position).map(|name| cat!(" ($", name, ")")).unwrap_or_default();
        let message = cat!(self.function_name(), "(): Argument #", position, name, " ", problem);
        self.throw_new(class, &message)
    }

    /// Throws a `ValueError` about an argument.
    pub fn argument_error(&mut self, position: usize, problem: impl Piece) -> Throw {
        self.argument_exception("ValueError", position, problem)
    }

    /// Throws a `TypeError`: the argument `must be of type expected, given given`.
    pub fn argument_type_error(&mut self, position: usize, expected: &str, given: &Value) -> Throw {
        self.argument_exception(
            "TypeError",
            position,
            cat!("must be of type ", expected, ", ", given.describe(), " given"),
        )
    }

    /// Looks up a callable argument, or throws PHP's `TypeError`.
    #[inline(always)]
    pub fn callable_argument(&mut self, position: usize, value: &Value, is_nullable: bool) -> Result<Callable> {
        // In parts, since copying a whole one would stall behind the narrower stores that made it.
        let (function, receiver, magic_name) = match value.as_object().and_then(|object| self.closure_body(object)) {
            Some(function) => (function.get(), value.clone(), None),
            None => self.any_callable_argument(position, value, is_nullable)?.into_parts(),
        };
        // SAFETY: the parts are the host's.
        Ok(unsafe { Callable::from_parts(function, receiver, magic_name) })
    }

    fn any_callable_argument(&mut self, position: usize, value: &Value, is_nullable: bool) -> Result<Callable> {
        self.resolve_callable(value)?.map_err(|reason| {
            let or_null = if is_nullable { " or null" } else { "" };
            self.argument_exception("TypeError", position, cat!("must be a valid callback", or_null, ", ", reason))
        })
    }

    /// The strict way to a resource argument's state: a wrong or closed one throws PHP's `TypeError`.
    #[inline]
    pub fn resource_argument<T: ResourceType>(&mut self, position: usize, value: &Value) -> Result<Rc<RefCell<T>>> {
        value.as_resource().and_then(Resource::get).ok_or_else(|| self.resource_error(position, T::NAME, value))
    }

    /// Throws PHP's `TypeError` for an argument that is no open resource of the expected type.
    #[cold]
    pub fn resource_error(&mut self, position: usize, expected: &str, given: &Value) -> Throw {
        if given.as_resource().is_none() {
            return self.argument_type_error(position, "resource", given);
        }
        self.error(
            "TypeError",
            cat!(self.function_name(), "(): supplied resource is not a valid ", expected, " resource"),
        )
    }

    /// Assigns what a sort has made of a variable's array. PHP sorts in place, so a loop by reference goes on in it.
    pub fn assign_sorted(&mut self, variable: &Ref, mut sorted: Array) -> Result {
        if variable.get().as_array().is_some_and(Array::is_pinned) {
            sorted.set_pinned(true);
        }
        self.assign(variable, sorted.into())
    }

    /// Ends the request unless `count` items of `size` bytes fit under the memory limit. Returns their size.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize, size: usize) -> Result<usize> {
        match count.checked_mul(size) {
            Some(bytes) if heap::has_room(bytes) => Ok(bytes),
            // PHP counts a string's header in.
            Some(bytes) => Err(self.out_of_memory(bytes.saturating_add(32))),
            None => Err(self.size_overflow(count, size)),
        }
    }

    #[cold]
    #[inline(never)]
    fn size_overflow(&mut self, count: usize, size: usize) -> Throw {
        self.fatal(&cat!("Possible integer overflow in memory allocation (", size, " * ", count, " + 32)"))
    }

    /// Ends the request if it is out of time or memory. For loops whose output can dwarf their input.
    #[inline]
    pub fn check_limits(&mut self) -> Result {
        if heap::attention() & (heap::needs::MEMORY | heap::needs::TIME) == 0 { Ok(()) } else { self.check_stack() }
    }

    /// A class that must exist.
    pub fn class(&mut self, name: &str) -> Result<Class> {
        self.find_class(name.as_bytes())?.ok_or_else(|| self.error("Error", cat!("Class \"", name, "\" not found")))
    }

    /// `$object instanceof name`.
    pub fn is_instance(&mut self, object: &Object, class: &str) -> bool {
        self.is_subclass(self.class_of(object), class.as_bytes())
    }

    /// `new name(...$arguments)`.
    pub fn construct(&mut self, class: &str, arguments: &[Value]) -> Result<Object> {
        let class = self.class(class)?;
        let object = self.instantiate(class)?;
        if let Some(constructor) = self.method(&object, "__construct") {
            self.call(&constructor, arguments)?;
        }
        Ok(object)
    }

    /// `$object->name(...$arguments)`.
    pub fn call_method(&mut self, object: &Object, name: &str, arguments: &[Value]) -> Result<Value> {
        match self.method(object, name) {
            Some(method) => self.call(&method, arguments),
            None => {
                Err(self.error("Error", cat!("Call to undefined method ", object.display_name(), "::", name, "()")))
            }
        }
    }

    /// Whether a script's class has replaced one of a builtin class's native methods.
    pub fn is_overridden(&mut self, object: &Object, method: &str) -> bool {
        self.method(object, method).is_some_and(|method| !self.is_native(&method))
    }

    /// An object's initialised properties under their mangled names, without those that its native state shows.
    pub fn stored_properties(&mut self, object: &Object) -> Array {
        let properties = self.real_properties(object);
        let mut table = Array::new();
        for property in properties.into_iter().filter(|property| !property.value.is_undef()) {
            table.set(&property.mangled_name(), property.value);
        }
        table
    }

    /// Sets properties from a table such as `stored_properties` gives.
    pub fn restore_properties(&mut self, object: &Object, table: &Array) -> Result {
        table.iter().try_for_each(|(name, value)| self.restore_property(object, &name.to_str(), value.clone_element()))
    }

    /// `name(...$arguments)`.
    pub fn call_function(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let function = self.resolve_callable(&name.into())?;
        let function = function.map_err(|_| self.error("Error", cat!("Call to undefined function ", name, "()")))?;
        self.call(&function, arguments)
    }
}
