//! Finding methods, and what a callable value names.

use howdah_bytecode::{Modifiers, RelativeClass};

use howdah_value::{Object, Result, Str, Throw, Value, View, cat};

use super::Target;
use crate::class::{Class, ClassFlags, visibility_name};
use crate::{FramePtr, Func, Vm};

/// Why a method cannot be called.
#[derive(Clone, Copy)]
pub enum MethodFailure {
    Undefined,
    Hidden(&'static Func),
    Abstract(&'static Func),
    NotStatic(&'static Func),
}

/// `scope A` or `global scope`.
pub(crate) fn scope_name(scope: Option<&'static Class>) -> Vec<u8> {
    scope.map_or(cat!("global scope"), |class| cat!("scope ", class.display_name()))
}

impl MethodFailure {
    /// The error for a call.
    pub fn throw(self, vm: &mut Vm, class: &Class, name: &Str, scope: Option<&'static Class>) -> Throw {
        let message = match self {
            Self::Undefined
                if let Some(([b'$', property @ ..], _)) =
                    split_method(name).as_ref().map(|(left, right)| (&left[..], right)) =>
            {
                let is_private = class.properties.contains_key(&Str::new(property));
                let problem = if is_private { "Cannot access private property " } else { "Undefined property " };
                cat!(problem, class.display_name(), "::$", property)
            }
            Self::Undefined => cat!("Call to undefined method ", class.display_name(), "::", name, "()"),
            Self::Hidden(func) => {
                let owner = func.scope.map_or(class.display_name(), Class::display_name);
                cat!(
                    "Call to ",
                    visibility_name(func.modifiers),
                    " method ",
                    owner,
                    "::",
                    name,
                    "() from ",
                    scope_name(scope)
                )
            }
            Self::Abstract(func) => cat!("Cannot call abstract method ", func.full_name(), "()"),
            Self::NotStatic(func) => cat!("Non-static method ", func.full_name(), "() cannot be called statically"),
        };
        vm.error("Error", message)
    }

    /// The reason why a value is no valid callback.
    fn reason(self, class: &Class, name: &Str) -> Vec<u8> {
        match self {
            Self::Undefined => cat!("class ", class.display_name(), " does not have a method \"", name, "\""),
            Self::Hidden(func) => cat!(
                "cannot access ",
                visibility_name(func.modifiers),
                " method ",
                class.display_name(),
                "::",
                name,
                "()"
            ),
            Self::Abstract(func) => cat!("cannot call abstract method ", func.full_name(), "()"),
            Self::NotStatic(func) => cat!("non-static method ", func.full_name(), "() cannot be called statically"),
        }
    }
}

impl Func {
    /// Whether code in a class scope may call this method.
    pub fn is_visible_from(&self, scope: Option<&'static Class>) -> bool {
        let root = self.prototype.get().and_then(|prototype| prototype.scope);
        self.scope.is_none_or(|class| class.allows(self.modifiers, root.unwrap_or(class), scope))
    }
}

impl Class {
    /// A method by name, where a scope's own private method wins over a subclass's of the same name.
    fn method_in_scope(&'static self, name: &Str, scope: Option<&'static Self>) -> Option<&'static Func> {
        let own = scope.filter(|&scope| scope != self && self.is_a(scope)).and_then(|scope| scope.method(name));
        own.filter(|func| func.modifiers.contains(Modifiers::PRIVATE) && func.scope == scope)
            .or_else(|| self.method(name))
    }

    /// The method that `$instance->name()` calls from a scope, if that is an ordinary call of an instance method.
    pub fn plain_method(&'static self, name: &Str, scope: Option<&'static Self>) -> Option<&'static Func> {
        let is_invoke = self.flags.contains(ClassFlags::CLOSURE) && name.eq_ignore_ascii_case(b"__invoke");
        let is_plain = |func: &&Func| {
            func.is_visible_from(scope) && !func.modifiers.intersects(Modifiers::STATIC | Modifiers::ABSTRACT)
        };
        self.method_in_scope(name, scope).filter(|func| !is_invoke && is_plain(func))
    }
}

pub(crate) fn relative_class_named(name: &[u8]) -> Option<RelativeClass> {
    let names =
        [("self", RelativeClass::SelfClass), ("parent", RelativeClass::Parent), ("static", RelativeClass::Static)];
    names.into_iter().find(|(word, _)| name.eq_ignore_ascii_case(word.as_bytes())).map(|(_, relative)| relative)
}

#[inline]
fn split_method(name: &Str) -> Option<(&[u8], Str)> {
    let colon = memchr::memrchr(b':', name).filter(|&colon| colon > 0 && name[colon - 1] == b':')?;
    Some((&name[..colon - 1], name.slice(colon + 1..)))
}

type Resolved = std::result::Result<Target, Vec<u8>>;

impl Vm {
    /// What `self`, `parent` or `static` means in a frame, or why it means nothing.
    pub(crate) fn relative_class(
        &self,
        relative: RelativeClass,
        frame: Option<FramePtr>,
    ) -> std::result::Result<&'static Class, Vec<u8>> {
        let scope = frame.and_then(|frame| frame.func.scope);
        let (word, class) = match relative {
            RelativeClass::SelfClass => ("self", scope),
            RelativeClass::Parent => ("parent", scope.and_then(|class| class.parent)),
            RelativeClass::Static => ("static", frame.and_then(FramePtr::called_class)),
        };
        let reason = if scope.is_some() { "current class scope has no parent" } else { "no class scope is active" };
        class.ok_or_else(|| cat!("cannot access \"", word, "\" when ", reason))
    }

    /// The method that code in `scope` reaches by this name in a class: on `receiver`, or else statically.
    #[inline]
    pub fn find_method(
        &mut self,
        class: &'static Class,
        name: &Str,
        receiver: Option<&Object>,
        scope: Option<&'static Class>,
    ) -> std::result::Result<Target, MethodFailure> {
        let is_closure = class.flags.contains(ClassFlags::CLOSURE) && name.eq_ignore_ascii_case(b"__invoke");
        if let Some(closure) = receiver.filter(|_| is_closure)
            && let Some(target) = self.closure_target(closure)
        {
            return Ok(Target::method(self.invoker(target.magic_name.is_none().then_some(target.func)), closure));
        }
        let found = match scope.filter(|&scope| receiver.is_some() && scope != class && class.is_a(scope)) {
            None => self.method_named(class, name),
            ancestor => class.method_in_scope(name, ancestor),
        };
        self.method_target(found, class, name, receiver, scope)
    }

    #[inline(always)]
    fn method_target(
        &self,
        found: Option<&'static Func>,
        class: &'static Class,
        name: &Str,
        receiver: Option<&Object>,
        scope: Option<&'static Class>,
    ) -> std::result::Result<Target, MethodFailure> {
        match (found, receiver) {
            (Some(func), _) if !func.is_visible_from(scope) => {
                Self::magic_target(class, name, receiver).ok_or(MethodFailure::Hidden(func))
            }
            (Some(func), _) if func.modifiers.contains(Modifiers::ABSTRACT) => Err(MethodFailure::Abstract(func)),
            (Some(func), Some(object)) => Ok(Target::method(func, object)),
            (Some(func), None) if func.is_static() => Ok(Target::static_method(func, class)),
            (Some(func), None) => Err(MethodFailure::NotStatic(func)),
            (None, _) => Self::magic_target(class, name, receiver).ok_or(MethodFailure::Undefined),
        }
    }

    fn magic_target(class: &'static Class, name: &Str, receiver: Option<&Object>) -> Option<Target> {
        let target = match receiver {
            Some(object) => Target::method(Class::of(object).magic.call?, object),
            None => Target::static_method(class.magic.call_static?, class),
        };
        Some(Target { magic_name: Some(name.clone()), ..target })
    }

    /// `Class::name()` in a frame, whose `$this` is the receiver if it is an instance of the class.
    pub(crate) fn find_static_method(
        &mut self,
        class: &'static Class,
        name: &Str,
        frame: Option<FramePtr>,
    ) -> std::result::Result<Target, MethodFailure> {
        let this = frame.and_then(|frame| frame.this_object().cloned()).filter(|this| Class::of(this).is_a(class));
        if name.starts_with(b"$")
            && let Some(target) = this.as_ref().and_then(|this| self.parent_hook(class, name, this))
        {
            return Ok(target);
        }
        let (found, scope) = (self.method_named(class, name), frame.and_then(|frame| frame.func.scope));
        let takes_this = found
            .filter(|func| func.is_visible_from(scope))
            .map_or(class.magic.call.is_some(), |func| !func.is_static());
        self.method_target(found, class, name, this.as_ref().filter(|_| takes_this), scope)
    }

    /// `parent::$name::get()` or `set()`.
    fn parent_hook(&mut self, parent: &'static Class, name: &Str, this: &Object) -> Option<Target> {
        let (property, hook) = split_method(name)?;
        let property = parent.properties.get(&Str::new(&property[1..]));
        let property = property.filter(|property| !property.modifiers.contains(Modifiers::PRIVATE))?;
        let hook = if hook.eq_ignore_ascii_case(b"get") { property.get_hook } else { property.set_hook };
        Some(Target::method(hook.unwrap_or_else(|| self.plain_accessor(parent, name)), this))
    }

    fn invoke_target(&mut self, object: &Object) -> Option<Target> {
        self.closure_target(object).or_else(|| Some(Target::method(Class::of(object).magic.invoke?, object)))
    }

    /// What `$value()` calls.
    pub(crate) fn dynamic_target(&mut self, value: &Value) -> Result<Target> {
        let scope = self.current_frame().func.scope;
        self.recall_callable(value, scope).map_or_else(
            || self.find_dynamic_target(value, scope).inspect(|target| self.remember_callable(value, scope, target)),
            Ok,
        )
    }

    fn find_dynamic_target(&mut self, value: &Value, scope: Option<&'static Class>) -> Result<Target> {
        let (receiver, name) = match value.view() {
            View::Object(object) => {
                return self.invoke_target(object).ok_or_else(|| {
                    self.error("Error", cat!("Object of type ", object.display_name(), " is not callable"))
                });
            }
            View::Str(name) => match split_method(name) {
                Some((class, method)) => (class.into(), method),
                None => {
                    let func = self
                        .function_named(name)
                        .ok_or_else(|| self.error("Error", cat!("Call to undefined function ", name, "()")))?;
                    return Ok(Target::function(func));
                }
            },
            View::Array(pair) => {
                let problem = match (pair.get(0).map(Value::clone_unref), pair.get(1).map(Value::clone_unref)) {
                    _ if pair.len() != 2 => Err("Array callback must have exactly two elements"),
                    (Some(receiver), Some(_)) if receiver.as_str().is_none() && receiver.as_object().is_none() => {
                        Err("First array member is not a valid class name or object")
                    }
                    (Some(receiver), Some(name)) => {
                        name.into_str().map(|name| (receiver, name)).ok_or("Second array member is not a valid method")
                    }
                    _ => Err("Array callback has to contain indices 0 and 1"),
                };
                problem.map_err(|message| self.error("Error", message))?
            }
            _ => return Err(self.error("Error", cat!("Value of type ", value.type_name(), " is not callable"))),
        };
        let class = match receiver.as_str() {
            Some(class) => self.require_class(class)?,
            None => Class::of_receiver(&receiver).expect("the receiver is an object"),
        };
        let is_instance = self.current_frame().this_object().is_some_and(|this| Class::of(this).is_a(class));
        if receiver.as_str().is_some() && is_instance && class.magic.call.is_some() && class.method(&name).is_none() {
            return Err(self.error(
                "Error",
                cat!("Non-static method ", class.display_name(), "::", name, "() cannot be called statically"),
            ));
        }
        self.find_method(class, &name, receiver.as_object(), scope)
            .map_err(|failure| failure.throw(self, class, &name, scope))
    }

    /// What a callback names, seen from the calling code; or PHP's reason why it is none.
    #[inline]
    pub fn resolve_target(&mut self, value: &Value) -> Result<Resolved> {
        let value = value.unref();
        if let Some(target) = value.as_object().and_then(|object| self.closure_target(object)) {
            return Ok(Ok(target));
        }
        let scope = self.script_frame().and_then(|frame| frame.func.scope);
        match self.recall_callable(&value, scope) {
            Some(target) => Ok(Ok(target)),
            None => Ok(self.find_target(&value)?.inspect(|target| self.remember_callable(&value, scope, target))),
        }
    }

    #[inline(never)]
    fn find_target(&mut self, value: &Value) -> Result<Resolved> {
        let reason = match value.view() {
            View::Object(object) => {
                return Ok(self.invoke_target(object).ok_or_else(|| cat!("no array or string given")));
            }
            View::Str(name) => {
                match split_method(name) {
                    Some(([], _)) => return Ok(Err(cat!("invalid function name"))),
                    Some((class, method)) => return self.resolve_method(&class.into(), &method),
                    None => {}
                }
                let missing = || cat!("function \"", name, "\" not found or invalid function name");
                return Ok(self.function_named(name).map(Target::function).ok_or_else(missing));
            }
            View::Array(pair) if pair.len() == 2 => {
                match (pair.get(0).map(Value::unref), pair.get(1).map(Value::unref)) {
                    (Some(receiver), Some(name)) if receiver.as_str().is_some() || receiver.as_object().is_some() => {
                        match name.as_str() {
                            Some(name) => return self.resolve_method(&receiver, name),
                            None => "second array member is not a valid method",
                        }
                    }
                    (Some(_), Some(_)) => "first array member is not a valid class name or object",
                    _ => "array callback has to contain indices 0 and 1",
                }
            }
            View::Array(_) => "array callback must have exactly two members",
            _ => "no array or string given",
        };
        Ok(Err(cat!(reason)))
    }

    /// The class that a callback names.
    fn callback_class(
        &mut self,
        name: &Str,
        frame: Option<FramePtr>,
    ) -> Result<std::result::Result<&'static Class, Vec<u8>>> {
        let Some(relative) = relative_class_named(name) else {
            return Ok(self.autoloaded_class_named(name)?.ok_or_else(|| cat!("class \"", name, "\" not found")));
        };
        let class = self.relative_class(relative, frame);
        if class.is_ok() {
            self.deprecated(cat!("Use of \"", name.to_ascii_lowercase(), "\" in callables is deprecated"))?;
        }
        Ok(class)
    }

    fn resolve_method(&mut self, receiver: &Value, name: &Str) -> Result<Resolved> {
        let frame = self.script_frame();
        let scope = frame.and_then(|frame| frame.func.scope);
        let class = match receiver.as_str() {
            Some(class) => self.callback_class(class, frame)?,
            None => Ok(Class::of_receiver(receiver).expect("the receiver is an object")),
        };
        let class = match class {
            Ok(class) => class,
            Err(reason) => return Ok(Err(reason)),
        };
        if let Some((ancestor, method)) = split_method(name) {
            return self.resolve_qualified_method(class, receiver.as_object(), ancestor, &method);
        }
        let is_on_own_object =
            frame.is_some_and(|frame| frame.this_object().is_some()) && scope.is_some_and(|scope| scope.is_a(class));
        let mut found = match receiver.as_object() {
            Some(object) => self.find_method(class, name, Some(object), scope),
            None => self.find_static_method(class, name, frame),
        };
        if let (Ok(target), Some(called)) = (&mut found, frame.and_then(FramePtr::called_class))
            && target.func.is_static()
            && receiver.as_str().is_some_and(|name| relative_class_named(name).is_some() || is_on_own_object)
        {
            target.this = called.to_value();
        }
        Ok(found.map_err(|failure| failure.reason(class, name)))
    }

    /// `[$object, 'parent::method']` and the like.
    fn resolve_qualified_method(
        &mut self,
        class: &'static Class,
        object: Option<&Object>,
        qualifier: &[u8],
        name: &Str,
    ) -> Result<Resolved> {
        let ancestor = match relative_class_named(qualifier) {
            Some(RelativeClass::Parent) => class.parent,
            Some(_) => Some(class),
            None => self.find_class(qualifier)?,
        };
        let Some(ancestor) = ancestor else { return Ok(Err(cat!("class \"", qualifier, "\" not found"))) };
        if !class.is_a(ancestor) {
            return Ok(Err(cat!("class ", class.display_name(), " is not a subclass of ", ancestor.display_name())));
        }
        self.deprecated(cat!(
            "Callables of the form [\"",
            class.display_name(),
            "\", \"",
            qualifier,
            "::",
            name,
            "\"] are deprecated"
        ))?;
        let frame = self.script_frame();
        let found = match object {
            Some(_) => self.method_target(
                ancestor.method(name),
                ancestor,
                name,
                object,
                frame.and_then(|frame| frame.func.scope),
            ),
            None => self.find_static_method(ancestor, name, frame),
        };
        Ok(found.map_err(|failure| failure.reason(ancestor, name)))
    }
}
