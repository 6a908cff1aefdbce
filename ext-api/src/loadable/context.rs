//! What the machine does for native code.

use std::cell::RefCell;
use std::rc::Rc;

use howdah_value::text::Piece;

use super::thunk::{guard, host};
use super::{Array, Callable, Context, Level, NativeState, Object, Ref, Resource, ResourceType, Str, Value, cat};
use crate::abi::{Erased, Foreign, Lent, Lifetime, Outcome, Visitor};

/// Says that an exception, an `exit` or a fatal error is pending in the machine. Pass it up with `?`.
#[derive(Debug)]
#[must_use]
pub struct Throw(());

/// The result of whatever may run PHP code.
pub type Result<T = ()> = std::result::Result<T, Throw>;

impl Outcome {
    #[inline]
    pub(super) fn result(self) -> Result<Value> {
        self.0.defined().ok_or(Throw(()))
    }

    #[inline]
    fn status(self) -> Result {
        self.result().map(drop)
    }
}

/// What an extension keeps for a request or for the process.
struct Kept<T>(T);

impl<T: 'static> Erased for Kept<T> {}

/// Output and errors.
impl Context {
    /// Writes to the script's output, through its buffers.
    pub fn echo(&mut self, bytes: &[u8]) -> Result {
        host().interpreter.echo()(self, bytes.into()).status()
    }

    /// Reports a diagnostic, word for word. A user's handler may throw.
    pub fn raise(&mut self, level: Level, message: &[u8]) -> Result {
        host().interpreter.raise()(self, level.0, message.into()).status()
    }

    /// Reports `function(): message`.
    pub fn report(&mut self, level: Level, message: impl Piece) -> Result {
        host().interpreter.report()(self, level.0, cat!(message)[..].into()).status()
    }

    /// Warns `function(): message`.
    pub fn warn(&mut self, message: impl Piece) -> Result {
        self.report(Level::WARNING, message)
    }

    /// Throws an exception object.
    pub fn throw(&mut self, exception: Object) -> Throw {
        host().interpreter.throw()(self, exception.0);
        Throw(())
    }

    /// Throws a new exception with exactly this message.
    pub fn error(&mut self, class: &str, message: impl Piece) -> Throw {
        host().interpreter.throw_new()(self, class.into(), cat!(message)[..].into());
        Throw(())
    }

    /// Throws `function(): Argument #1 ($name) problem` as the given class. Positions count from 1.
    pub fn argument_exception(&mut self, class: &str, position: usize, problem: impl Piece) -> Throw {
        host().interpreter.throw_for_argument()(self, class.into(), position, cat!(problem)[..].into());
        Throw(())
    }

    /// Throws a `ValueError` about an argument.
    pub fn argument_error(&mut self, position: usize, problem: impl Piece) -> Throw {
        self.argument_exception("ValueError", position, problem)
    }

    /// Throws a `TypeError`: the argument `must be of type expected, given given`.
    pub fn argument_type_error(&mut self, position: usize, expected: &str, given: &Value) -> Throw {
        host().interpreter.throw_for_type()(self, position, expected.into(), given);
        Throw(())
    }

    /// For a PDO driver: throws an SQLSTATE with the database's own code, if it has one, for PDO to report.
    pub fn pdo_failure(&mut self, state: &[u8], code: Option<i64>, message: &[u8]) -> Throw {
        let failure = self.construct(r"Howdah\Pdo\Failure", &[state.into(), code.into(), message.into()]);
        failure.map_or_else(|throw| throw, |failure| self.throw(failure))
    }

    /// Stops a pending exception and returns it. An `exit` or a fatal error cannot be stopped.
    pub fn catch(&mut self, _throw: Throw) -> Result<Object> {
        host().interpreter.catch()(self).result().map(Object)
    }

    /// Ends the request with a fatal error.
    pub fn fatal(&mut self, message: &[u8]) -> Throw {
        host().interpreter.fatal()(self, message.into());
        Throw(())
    }

    /// Ends the request unless `count` items of `size` bytes fit under the memory limit. Returns their size.
    pub fn reserve(&mut self, count: usize, size: usize) -> Result<usize> {
        host().interpreter.reserve()(self, count, size).status().map(|()| count * size)
    }

    /// Fails with an `Error` if the native stack is nearly used up. Whatever recurses on a script's data calls this.
    pub fn check_stack(&mut self) -> Result {
        host().interpreter.check_stack()(self).status()
    }
}

/// The running call and its arguments.
impl Context {
    /// The running native function, as `name` or `Class::name`.
    pub fn function_name(&mut self) -> Str {
        Str(host().interpreter.function_name()(self))
    }

    /// The name of `static` in the running native method.
    pub fn called_class(&mut self) -> Option<Str> {
        host().interpreter.called_class()(self).into_str()
    }

    /// Whether the caller is about to change the result, as `$object->a->b = 1` is with what `__get('a')` returns.
    pub fn wants_reference(&mut self) -> bool {
        host().interpreter.wants_reference()(self)
    }

    /// How many arguments the caller passed, defaults aside.
    pub fn argument_count(&mut self) -> usize {
        host().interpreter.argument_count()(self)
    }

    /// The named arguments that a variadic parameter marked `#[CollectsNamed]` took.
    pub fn named_arguments(&mut self) -> Option<Array> {
        host().interpreter.named_arguments()(self).into_array()
    }

    /// Looks up a callable argument, or throws PHP's `TypeError`.
    pub fn callable_argument(&mut self, position: usize, value: &Value, is_nullable: bool) -> Result<Callable> {
        host().interpreter.callable_argument()(self, position, value, is_nullable).into_option().ok_or(Throw(()))
    }

    /// The strict way to a resource argument's state: a wrong or closed one throws PHP's `TypeError`.
    #[inline(always)]
    pub fn resource_argument<T: ResourceType>(&mut self, position: usize, value: &Value) -> Result<Rc<RefCell<T>>> {
        value.as_resource().and_then(Resource::get).ok_or_else(|| self.resource_error(position, T::NAME, value))
    }

    #[cold]
    fn resource_error(&mut self, position: usize, expected: &str, given: &Value) -> Throw {
        host().interpreter.throw_for_resource()(self, position, expected.into(), given);
        Throw(())
    }

    /// Assigns to a by-reference argument, respecting the types of properties that share it.
    pub fn assign(&mut self, variable: &Ref, value: Value) -> Result {
        host().interpreter.assign()(self, &variable.0, value).status()
    }
}

/// Settings, constants and the extension's own data.
impl Context {
    /// The current value of an ini setting, if it has one.
    pub fn setting(&mut self, name: &str) -> Option<Str> {
        host().interpreter.setting()(self, name.into()).into_str()
    }

    /// Whether `open_basedir` lets the script reach a path. If not, this gives PHP's warning.
    pub fn may_reach(&mut self, path: &[u8]) -> Result<bool> {
        Ok(host().interpreter.may_reach()(self, path.into()).result()?.as_bool() == Some(true))
    }

    /// The value of a global or class constant.
    pub fn constant(&mut self, name: &[u8]) -> Result<Option<Value>> {
        let mut value = Value::UNDEF;
        host().interpreter.constant()(self, name.into(), &mut value).status().map(|()| value.defined())
    }

    /// This request's one `T`. It is made on first use and dropped when the request ends.
    pub fn request_state<T: Default + 'static>(&mut self) -> &mut T {
        self.kept(Lifetime::Request)
    }

    /// The machine's one `T`, which outlives requests.
    pub fn process_state<T: Default + 'static>(&mut self) -> &mut T {
        self.kept(Lifetime::Process)
    }

    /// This request's state for the classes that are declared with `#[Native(class: 'T')]`.
    pub fn class_state<T: Default + 'static>(&mut self) -> Rc<RefCell<T>> {
        Rc::clone(self.request_state())
    }

    fn kept<T: Default + 'static>(&mut self, lifetime: Lifetime) -> &mut T {
        let states = host().interpreter.states()(self, lifetime);
        if !states.iter().any(|state| state.get::<Kept<T>>().is_some()) {
            states.push(Foreign::new(Kept(T::default())));
        }
        &mut states.iter_mut().find_map(Foreign::get_mut::<Kept<T>>).expect("it was just added").0
    }
}

/// The repo.
impl Context {
    /// Whether the program's sources come from a compiled repo alone, and so may be missing from the disk.
    pub fn is_repo_authoritative(&mut self) -> bool {
        host().repo.is_authoritative()(self)
    }

    /// The canonical path of a source in such a repo. That of a folder ends in a slash.
    pub fn stored_path(&mut self, path: &[u8]) -> Option<Str> {
        host().repo.resolve()(self, path.into()).into_str()
    }
}

/// Running PHP code.
impl Context {
    /// Calls with positional arguments.
    pub fn call(&mut self, callable: &Callable, arguments: &[Value]) -> Result<Value> {
        host().interpreter.call()(self, callable, arguments.into()).result()
    }

    /// Calls with an array of arguments, where string keys are names.
    pub fn call_with_array(&mut self, callable: &Callable, arguments: &Array) -> Result<Value> {
        host().interpreter.call_with_array()(self, callable, &arguments.0).result()
    }

    /// `name(...$arguments)`
    pub fn call_function(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        host().interpreter.call_function()(self, name.into(), arguments.into()).result()
    }

    /// The names of the classes that extensions offer as a kind of service, under the services' names.
    pub fn services(&mut self, kind: &str) -> Result<Array> {
        self.call_function("Howdah\\services", &[kind.into()]).map(Array)
    }

    /// `$object->name(...$arguments)`
    pub fn call_method(&mut self, object: &Object, name: &str, arguments: &[Value]) -> Result<Value> {
        host().interpreter.call_method()(self, &object.0, name.into(), arguments.into()).result()
    }

    /// `new class(...$arguments)`
    pub fn construct(&mut self, class: &str, arguments: &[Value]) -> Result<Object> {
        host().interpreter.construct()(self, class.into(), arguments.into()).result().map(Object)
    }

    /// A new instance on which no constructor has run.
    pub fn instantiate(&mut self, class: &str) -> Result<Object> {
        host().interpreter.instantiate()(self, class.into()).result().map(Object)
    }

    /// Likewise, of a native class whose instances hold a `T`.
    pub fn instantiate_with<T: NativeState>(&mut self, class: &str, state: T) -> Result<Object> {
        let object = self.instantiate(class)?;
        object.state().map(|slot| slot.replace(state));
        Ok(object)
    }

    /// `$object instanceof class`
    pub fn is_instance(&mut self, object: &Object, class: &str) -> bool {
        host().interpreter.is_instance()(self, &object.0, class.into())
    }

    /// `$object->name`, as code in the class named `scope` sees it, or by default the calling script.
    pub fn get_property(&mut self, object: &Object, name: &[u8], scope: Option<&str>) -> Result<Value> {
        host().interpreter.get_property()(self, &object.0, name.into(), scope.unwrap_or_default().into()).result()
    }

    /// `$object->name = $value`, likewise.
    pub fn set_property(&mut self, object: &Object, name: &[u8], value: Value, scope: Option<&str>) -> Result {
        host().interpreter.set_property()(self, &object.0, name.into(), value, scope.unwrap_or_default().into())
            .status()
    }

    /// Walks an array or `Traversable` as `foreach` does, until `each` returns false. It gets the key, then the value.
    pub fn iterate(&mut self, iterable: &Value, mut each: &mut Each<'_>) -> Result {
        unsafe extern "C" fn visit(each: &mut Lent, cx: &mut Context, key: Value, value: Value) -> Outcome {
            // SAFETY: a visitor calls this only with the closure that is lent below.
            let each = unsafe { each.get::<&mut Each<'_>>() };
            guard(cx, |cx| each(cx, key, value).map(Value::from))
        }
        // SAFETY: the visitor ends with this call, and `visit` expects this type.
        let mut visitor = Visitor { closure: unsafe { Lent::new(&mut each) }, visit };
        host().interpreter.iterate()(self, iterable, &mut visitor).status()
    }
}

type Each<'a> = dyn FnMut(&mut Context, Value, Value) -> Result<bool> + 'a;
