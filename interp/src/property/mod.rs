//! Properties: finding one by name from a scope, and reading it.

mod incomplete;
mod statics;
mod write;

use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{FunctionFlags, Modifiers};
use howdah_value::{Array, Key, Object, Result, Str, Throw, Value, cat, offsets};
pub(crate) use write::Container;

use crate::class::{Class, ClassFlags, Property, visibility_name};
use crate::type_check::Coercion;
use crate::{Func, Vm};

/// What an instruction remembers of a property, in one word: its address, its slot's offset, and what the instruction may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PropertyCache(pub usize);

impl PropertyCache {
    pub const MAY_WRITE: usize = 1;
    pub const MAY_INITIALISE: usize = 2;
    const DYNAMIC: usize = 4;
    pub const OFFSET_MASK: usize = 0xfff0;

    /// The cache for instances of a class, unless their property needs the general path.
    pub fn for_site(class: &'static Class, name: &Str, scope: Option<&'static Class>) -> Option<Self> {
        match lookup(class, name, scope) {
            Found::Declared(property) if property.get_hook.is_none() => {
                let offset = offsets::OBJECT_SLOTS + property.slot? as usize * size_of::<Value>();
                (offset <= Self::OFFSET_MASK).then(|| Self(Self::of(property, scope).0 | offset))
            }
            Found::Dynamic if !class.flags.contains(ClassFlags::INCOMPLETE) => Some(Self(Self::DYNAMIC)),
            _ => None,
        }
    }

    /// The cache through which a hook reaches what its own property stores, if `func` is one of this property's.
    pub(crate) fn for_hook(func: &Func, name: &Str) -> Option<Self> {
        let property = *func.scope?.properties.get(name).filter(|_| func.is_hook_of(name))?;
        let offset = offsets::OBJECT_SLOTS + property.slot? as usize * size_of::<Value>();
        let rights = if property.is_writable_from(func.scope) { Self::MAY_INITIALISE | Self::MAY_WRITE } else { 0 };
        (offset <= Self::OFFSET_MASK).then(|| Self((std::ptr::from_ref(property) as usize) << 16 | offset | rights))
    }

    /// What a scope may do with a property, less its slot.
    pub fn of(property: &'static Property, scope: Option<&'static Class>) -> Self {
        let rights = match property.set_hook.is_none() && property.is_assignable() && property.is_writable_from(scope) {
            true if property.is_readonly() => Self::MAY_INITIALISE,
            true => Self::MAY_INITIALISE | Self::MAY_WRITE,
            false => 0,
        };
        Self((std::ptr::from_ref(property) as usize) << 16 | rights)
    }

    #[inline(always)]
    pub fn property(self) -> Option<&'static Property> {
        // SAFETY: the upper bits are a property's address, or zero.
        unsafe { ((self.0 >> 16) as *const Property).as_ref() }
    }

    /// The slot's offset in an object, unless the property is dynamic.
    #[inline(always)]
    pub fn offset(self) -> Option<usize> {
        (self.0 & Self::DYNAMIC == 0).then_some(self.0 & Self::OFFSET_MASK)
    }

    #[inline(always)]
    pub(crate) fn slot(self, object: &Object) -> Option<*mut Value> {
        self.offset().map(|offset| (object.address() + offset) as *mut Value)
    }

    /// Whether a value that is there may be replaced or changed.
    #[inline(always)]
    pub fn may_write(self) -> bool {
        self.0 & Self::MAY_WRITE != 0
    }

    /// Whether the property may be given its first value.
    #[inline(always)]
    pub fn may_initialise(self) -> bool {
        self.0 & Self::MAY_INITIALISE != 0
    }
}

impl Property {
    /// `Class::$name`.
    pub fn label(&self) -> Vec<u8> {
        cat!(self.class.display_name(), "::$", self.name)
    }

    /// `property Class::$name of type T`.
    pub(crate) fn label_with_type(&self) -> Vec<u8> {
        cat!("property ", self.label(), " of type ", self.check.spelling(None))
    }

    /// What an instance holds for it, which is undefined if that is nothing.
    pub(crate) fn stored_in(&self, object: &Object) -> Value {
        let slot = self.slot.filter(|&slot| slot < object.layout().slot_count());
        slot.map_or(Value::UNDEF, |slot| object.slot(slot))
    }

    /// False for the labels of a reflector, which only native code sets.
    fn is_assignable(&self) -> bool {
        !(self.unit.is_builtin() && crate::class::has_attribute(&self.declaration.annotations, "NotAssignable"))
    }

    /// Whether it has no hooks, or a `get` hook that returns by reference.
    pub(crate) fn can_be_referred_to(&self) -> bool {
        self.get_hook.map_or(self.set_hook.is_none(), |hook| hook.flags.contains(FunctionFlags::RETURNS_REFERENCE))
    }

    pub(crate) fn is_asymmetric(&self) -> bool {
        self.modifiers.intersects(Modifiers::PROTECTED_SET | Modifiers::PRIVATE_SET)
    }

    pub fn is_readonly(&self) -> bool {
        self.modifiers.contains(Modifiers::READONLY)
    }

    pub fn is_visible_from(&self, scope: Option<&'static Class>) -> bool {
        self.class.allows(self.modifiers, self.root, scope)
    }

    /// Whether its `set` visibility lets a scope that sees it write it too.
    fn is_writable_from(&self, scope: Option<&'static Class>) -> bool {
        let visibility = match self.modifiers {
            modifiers if modifiers.contains(Modifiers::PRIVATE_SET) => Modifiers::PRIVATE,
            modifiers if modifiers.contains(Modifiers::PROTECTED_SET) => Modifiers::PROTECTED,
            _ => return true,
        };
        self.class.allows(visibility, self.root, scope)
    }
}

/// What a name means on an instance.
#[derive(Clone, Copy)]
enum Found {
    Declared(&'static Property),
    Dynamic,
    /// Names a static property, and so is dynamic, with a notice.
    Static,
    Hidden(&'static Property),
    /// Starts with a NUL byte.
    Mangled,
}

fn lookup(class: &'static Class, name: &Str, scope: Option<&'static Class>) -> Found {
    let is_private = |property: &Property| property.modifiers.contains(Modifiers::PRIVATE);
    // A class's own private property wins over a subclass's of the same name.
    let own = scope.filter(|&scope| scope != class && class.is_a(scope)).and_then(|scope| scope.properties.get(name));
    let own =
        own.filter(|own| is_private(own) && Some(own.class) == scope && !own.modifiers.contains(Modifiers::STATIC));
    match own.or_else(|| class.properties.get(name)) {
        None if name.starts_with(b"\0") => Found::Mangled,
        None => Found::Dynamic,
        Some(property) if !property.is_visible_from(scope) => {
            if is_private(property) && property.class != class {
                Found::Dynamic
            } else {
                Found::Hidden(property)
            }
        }
        Some(property) if property.modifiers.contains(Modifiers::STATIC) => Found::Static,
        Some(property) => Found::Declared(property),
    }
}

/// A method that reading or writing a property calls.
pub enum Accessor {
    Hook(&'static Func),
    /// Unless the object has a dynamic property of that name, or the method is running for it already.
    Magic(&'static Func),
}

impl Func {
    fn is_hook_of(&self, property: &[u8]) -> bool {
        let rest = self.name.strip_prefix(b"$").and_then(|name| name.strip_prefix(property));
        rest.is_some_and(|rest| rest.starts_with(b"::"))
    }
}

impl Class {
    /// What `caller` calls by reading or writing an instance's property, if that is all that happens.
    pub fn accessor(&'static self, name: &Str, caller: &Func, is_write: bool) -> Option<Accessor> {
        (!caller.is_hook_of(name)).then_some(())?;
        let is_script = || self.lineage().all(|class| !class.unit.is_builtin());
        match lookup(self, name, caller.scope) {
            _ if is_write && !is_script() => None,
            Found::Declared(property) if is_write => property
                .set_hook
                .filter(|_| self.magic.set.is_none() && property.is_writable_from(caller.scope))
                .map(Accessor::Hook),
            Found::Declared(property) => property.get_hook.map(Accessor::Hook),
            Found::Dynamic | Found::Hidden(_) if is_script() => {
                if is_write { self.magic.set } else { self.magic.get }.map(Accessor::Magic)
            }
            _ => None,
        }
    }
}

fn dynamic_value(object: &Object, name: &Str) -> Option<Value> {
    // SAFETY: no other borrow of the table is live.
    unsafe { &*object.dynamic_ptr() }.as_ref()?.get(Key::Str(name)).cloned()
}

/// A dynamic property's slot, added as null if it is missing. Valid until the object's table changes.
/// The object must not be lazy, since its record then stands in the table's place.
pub(crate) fn dynamic_slot(object: &Object, name: &Str) -> *mut Value {
    // SAFETY: no other borrow of the table is live.
    let table = unsafe { &mut *object.dynamic_ptr() }.get_or_insert_default();
    if name.is_interned() { table.field(name) } else { table.entry(Key::Str(name)) }
}

/// The magic methods that are running. Inside one, the same property is reached directly.
#[derive(Default)]
pub(crate) struct Guards {
    running: Vec<(Object, &'static Func, Str)>,
    /// The readonly properties that a running `__clone` has yet to set again.
    pub(crate) reinitialisable: Vec<(usize, u32)>,
    /// The proxy that is forwarding an access, and its instance. A hook that runs on the one counts for the other.
    proxy: Option<(usize, usize)>,
}

/// A magic method that runs on a proxy or its instance counts for both.
#[inline]
fn share_guards(left: &Object, right: &Object) -> bool {
    left == right
        || (left.is_lazy() || right.is_lazy()) && crate::lazy::past_proxies(left) == crate::lazy::past_proxies(right)
}

/// What is being done to a property.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    /// `isset`, `empty` or `??`.
    Test,
    Write,
    /// Changing what it holds, or referring to it.
    Change,
    Unset,
}

impl Vm {
    /// A magic method, unless it is already running for this property.
    pub(crate) fn unguarded(
        &self,
        method: Option<&'static Func>,
        object: &Object,
        name: &Str,
    ) -> Option<&'static Func> {
        method.filter(|method| {
            let mut running = self.request.guards.running.iter();
            !running.any(|entry| {
                entry.1.address() == method.address() && entry.2 == *name && share_guards(&entry.0, object)
            })
        })
    }

    /// Calls `__get`, `__set`, `__isset` or `__unset`. The result may be a reference.
    fn call_magic(
        &mut self,
        method: &'static Func,
        object: &Object,
        name: &Str,
        value: Option<Value>,
    ) -> Result<Value> {
        self.request.guards.running.push((object.clone(), method, name.clone()));
        let result = match value {
            Some(value) => self.call_for_reference(method, object, &[name.into(), value]),
            None => self.call_for_reference(method, object, &[name.into()]),
        };
        self.request.guards.running.pop();
        result
    }

    /// If `__get` stands in for a typed property that was unset, its result must fit the type.
    fn fit_magic_result(&mut self, get: &Func, result: Value, found: Found) -> Result<Value> {
        let Found::Declared(property) = found else { return Ok(result) };
        let value = result.clone_unref();
        let coercion = if get.flags.contains(FunctionFlags::STRICT_TYPES) { Coercion::Strict } else { Coercion::Weak };
        match (self.coerce(&property.check, &value, coercion)?, result.as_reference()) {
            (Some(fitted), Some(reference)) => self.assign_reference(reference, fitted).map(|()| result),
            (Some(fitted), None) => Ok(fitted),
            (None, _) => {
                let source = cat!(
                    "Value of type ",
                    value.type_or_class_name(),
                    " returned from ",
                    property.class.display_name(),
                    "::__get()"
                );
                Err(self
                    .error("TypeError", cat!(source, " must be compatible with unset ", property.label_with_type())))
            }
        }
    }

    /// A hook, unless the running code is a hook of this very property, which reaches the stored value.
    fn hook_to_call(&self, hook: Option<&'static Func>, object: &Object, property: &Property) -> Option<&'static Func> {
        hook.filter(|_| !self.is_inside_hook(object, property))
    }

    /// The error for reaching the value of a property that stores none.
    pub(crate) fn unbacked(&mut self, object: &Object, property: &Property, access: Access) -> Throw {
        let (verb, limit) = if matches!(access, Access::Write) { ("write to", "read") } else { ("read from", "write") };
        let name = cat!(object.display_name(), "::$", property.name);
        match self.is_inside_hook(object, property) {
            true => self.error("Error", cat!("Must not ", verb, " virtual property ", name)),
            false => self.error("Error", cat!("Property ", name, " is ", limit, "-only")),
        }
    }

    fn is_inside_hook(&self, object: &Object, property: &Property) -> bool {
        let is_same =
            |this: &Object| this == object || self.request.guards.proxy == Some((this.address(), object.address()));
        let is_inside =
            |frame: crate::FramePtr| frame.func.is_hook_of(&property.name) && frame.this_object().is_some_and(is_same);
        self.frame.is_some_and(is_inside)
    }

    /// Whether reaching a property takes a lazy object's initialisation, and goes on in the object which that gives.
    /// A hook or a magic method that would be called comes first.
    #[inline]
    fn is_deferred(&self, object: &Object, name: &Str, found: Found, access: Access) -> bool {
        if !object.is_lazy() {
            return false;
        }
        let magic = &Class::of(object).magic;
        match found {
            Found::Declared(property) => {
                let hook = match access {
                    Access::Read | Access::Test => property.get_hook,
                    Access::Write => property.set_hook,
                    Access::Change | Access::Unset => property.get_hook.or(property.set_hook),
                };
                self.hook_to_call(hook, object, property).is_none()
                    && property.slot.is_some_and(|slot| crate::lazy::is_lazy_slot(object, slot))
            }
            Found::Dynamic | Found::Static => {
                let method = match access {
                    Access::Read | Access::Change => magic.get,
                    Access::Test => magic.isset,
                    // A proxy leaves `__set` to its instance.
                    Access::Write => {
                        magic.set.filter(|_| crate::lazy::Initializer::of(object).is_some_and(|lazy| !lazy.is_proxy))
                    }
                    Access::Unset => magic.unset,
                };
                self.unguarded(method, object, name).is_none()
            }
            Found::Hidden(_) => matches!(access, Access::Test) && self.unguarded(magic.isset, object, name).is_none(),
            Found::Mangled => false,
        }
    }

    /// Initialises a lazy object, and does `action` to what that gives.
    #[cold]
    fn deferred<T>(&mut self, object: &Object, action: impl FnOnce(&mut Self, &Object) -> Result<T>) -> Result<T> {
        self.check_native_stack()?;
        let instance = self.initialize_lazy(object)?;

        let outer_proxy = self.request.guards.proxy.replace((object.address(), instance.address()));
        let outcome = action(self, &instance);
        self.request.guards.proxy = outer_proxy;

        outcome
    }

    /// As [`dynamic_slot`], for an object that a handler may have made lazy since the name was looked up.
    #[inline]
    pub(crate) fn reach_dynamic_slot(&mut self, object: &Object, name: &Str) -> Result<*mut Value> {
        if !object.is_lazy() {
            return Ok(dynamic_slot(object, name));
        }
        while crate::lazy::past_proxies(object).is_lazy() {
            self.initialize_lazy(object)?;
        }
        Ok(dynamic_slot(&crate::lazy::past_proxies(object), name))
    }

    /// Reports what is wrong with a name that is no declared property.
    fn check_undeclared(&mut self, found: Found, object: &Object, name: &Str) -> Result {
        match found {
            Found::Static => {
                self.notice(cat!("Accessing static property ", object.display_name(), "::$", name, " as non static"))
            }
            Found::Mangled => Err(self.error("Error", "Cannot access property starting with \"\\0\"")),
            Found::Hidden(property) => Err(self.hidden(property, Class::of(object))),
            Found::Declared(_) | Found::Dynamic => Ok(()),
        }
    }

    fn hidden(&mut self, property: &Property, class: &Class) -> Throw {
        self.error(
            "Error",
            cat!(
                "Cannot access ",
                visibility_name(property.modifiers),
                " property ",
                class.display_name(),
                "::$",
                property.name
            ),
        )
    }

    pub(crate) fn uninitialized(&mut self, property: &Property) -> Throw {
        let kind =
            if property.modifiers.contains(Modifiers::STATIC) { "Typed static property " } else { "Typed property " };
        self.error("Error", cat!(kind, property.label(), " must not be accessed before initialization"))
    }

    fn warn_undefined_property(&mut self, object: &Object, name: &Str) -> Result {
        self.warning(cat!("Undefined property: ", object.display_name(), "::$", name))
    }

    /// A property's value, if it has one. In the `Isset` mode a magic one is not fetched, and reads as true if it exists.
    pub(crate) fn fetch_property(
        &mut self,
        object: &Object,
        name: &Str,
        scope: Option<&'static Class>,
        mode: ReadMode,
    ) -> Result<Option<Value>> {
        let class = Class::of(object);
        if class.flags.contains(ClassFlags::INCOMPLETE) {
            return self.warn_incomplete(object).map(|()| None);
        }
        let found = lookup(class, name, scope);
        if is_element(found, object, name) {
            return Ok(Some(self.read_element(&object.into(), &name.into(), mode)?).filter(|value| !value.is_null()));
        }
        if self.is_deferred(object, name, found, if mode == ReadMode::Read { Access::Read } else { Access::Test }) {
            return self.deferred(object, |vm, instance| vm.fetch_property(instance, name, scope, mode));
        }
        let mut may_be_magic = true;
        match found {
            Found::Declared(property) => {
                if let Some(hook) = self.hook_to_call(property.get_hook, object, property) {
                    return self.call_method(hook, object, &[]).map(Some);
                }
                let Some(value) = property.slot.map(|slot| object.slot(slot)) else {
                    return Err(self.unbacked(object, property, Access::Read));
                };
                if !value.is_undef() {
                    return Ok(Some(value.into_unref()));
                }
                if self.complete_trace(object)? {
                    return self.fetch_property(object, name, scope, mode);
                }
                may_be_magic = value.is_unset();
            }
            Found::Dynamic | Found::Static => {
                if mode == ReadMode::Read && class.magic.get.is_none() {
                    self.check_undeclared(found, object, name)?;
                }
                if let Some(value) = dynamic_value(object, name) {
                    return Ok(Some(value.into_unref()));
                }
            }
            Found::Hidden(_) | Found::Mangled => {}
        }

        if let (ReadMode::Empty, Some(empty)) = (mode, class.magic.empty) {
            return Ok(Some(Value::bool(!self.call_method(empty, object, &[name.into()])?.to_bool())));
        }
        if may_be_magic && mode != ReadMode::Read {
            match self.unguarded(class.magic.isset, object, name) {
                Some(isset) if !self.call_magic(isset, object, name, None)?.to_bool() => return Ok(None),
                Some(_) if mode == ReadMode::Isset => return Ok(Some(Value::TRUE)),
                Some(_) => {}
                None => may_be_magic = mode == ReadMode::Quiet,
            }
        }
        if let Some(get) = self.unguarded(class.magic.get.filter(|_| may_be_magic), object, name) {
            // A native one is told whether its result is wanted for a change.
            let is_native = get.native.is_some() && !matches!(found, Found::Declared(_));
            let value = if is_native {
                self.call_method(get, object, &[name.into()])
            } else {
                self.call_magic(get, object, name, None).and_then(|result| self.fit_magic_result(get, result, found))
            };
            return Ok(Some(value?.into_unref()));
        }
        match found {
            _ if mode != ReadMode::Read => {}
            Found::Declared(property) if property.check.is_declared() => return Err(self.uninitialized(property)),
            Found::Hidden(_) | Found::Mangled => self.check_undeclared(found, object, name)?,
            _ => self.warn_undefined_property(object, name)?,
        }
        Ok(None)
    }

    /// `$object->name`.
    pub fn read_property(&mut self, object: &Object, name: &Str, scope: Option<&'static Class>) -> Result<Value> {
        Ok(self.fetch_property(object, name, scope, ReadMode::Read)?.unwrap_or_default())
    }

    /// `$object->name`, or silently nothing.
    pub fn read_property_quietly(
        &mut self,
        object: &Object,
        name: &Str,
        scope: Option<&'static Class>,
    ) -> Result<Option<Value>> {
        self.fetch_property(object, name, scope, ReadMode::Quiet)
    }

    /// The declared properties that a scope reaches by their names, in order.
    pub(crate) fn declared_in_view(
        class: &'static Class,
        scope: Option<&'static Class>,
    ) -> impl Iterator<Item = &'static Property> {
        class.readable_properties().filter(move |&property| match scope {
            None => property.modifiers.contains(Modifiers::PUBLIC),
            Some(scope) if scope == class && property.class == class => true,
            _ => {
                matches!(lookup(class, &property.name, scope), Found::Declared(found) if std::ptr::eq(found, property))
            }
        })
    }

    /// The properties that a scope sees, under string keys.
    pub fn visible_properties(&mut self, object: &Object, scope: Option<&'static Class>) -> Result<Array> {
        self.gather_properties(object, scope, |property| property.get_hook)
    }

    /// As [`Vm::visible_properties`], running only the hooks that `getter` gives.
    pub(crate) fn gather_properties(
        &mut self,
        object: &Object,
        scope: Option<&'static Class>,
        getter: fn(&Property) -> Option<&'static Func>,
    ) -> Result<Array> {
        let (mut properties, holder) =
            (Array::with_capacity(Class::of(object).stored.len()), self.initialize_lazy(object)?);
        for property in Self::declared_in_view(Class::of(object), scope) {
            let value = match self.hook_to_call(getter(property), object, property) {
                Some(hook) => self.call_for_reference(hook, object, &[])?,
                None => match property.stored_in(&holder) {
                    // The copy from the slot is a second holder of a reference that nothing else shares.
                    value if value.as_reference().is_some_and(|reference| reference.ref_count() > 2) => value,
                    value => value.into_unref(),
                },
            };
            if !value.is_undef() {
                *properties.field(&property.name) = value;
            }
        }
        match self.computed_properties(object).or_else(|| holder.dynamic_properties()) {
            Some(dynamic) if properties.is_empty() => return Ok(dynamic),
            Some(dynamic) => crate::operators::add_missing(&mut properties, &dynamic),
            None => {}
        }
        Ok(properties)
    }
}

/// Whether a name stands for one of the object's elements.
#[inline]
fn is_element(found: Found, object: &Object, name: &Str) -> bool {
    object.has_elements_as_properties()
        && match found {
            Found::Declared(property) => property.stored_in(object).is_unset(),
            _ => dynamic_value(object, name).is_none(),
        }
}
