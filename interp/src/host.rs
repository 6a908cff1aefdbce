//! The machine as values and native code see it.

use std::num::NonZeroUsize;

use howdah_bytecode::ClassKind;
use howdah_ext_api::linked::{self, Callable, ClassInfo, Context, Host, Laziness, Lifetime, Property, StateMap};
use howdah_value::{Array, Engine, Level, Object, Ref, Result, Str, Throw, Value};

use crate::call::relative_class_named;
use crate::class::{Class, ClassFlags};
use crate::{Target, Vm};

fn handle(class: &Class) -> linked::Class {
    linked::Class(class.id)
}

impl Vm {
    /// The class whose private members native code sees: the one that it names, or else its caller's.
    fn scope_or_callers(&self, scope: Option<linked::Class>) -> Option<&'static Class> {
        scope.map(|class| self.class_by_id(class.0)).or_else(|| self.bytecode_frame()?.func.scope)
    }

    /// The class that a name means in the calling code, where it may be `self`, `parent` or `static`.
    fn class_in_callers_scope(&mut self, name: &[u8]) -> Result<Option<&'static Class>> {
        let Some(relative) = relative_class_named(name) else { return Vm::find_class(self, name) };
        let class = self.relative_class(relative, self.bytecode_frame());
        class.map(Some).map_err(|mut reason| {
            reason[0].make_ascii_uppercase();
            self.error("Error", reason)
        })
    }

    /// Splits `Class::NAME`, and looks the class up from the calling code. `None` if the name is a global constant's.
    pub fn split_class_constant(&mut self, name: &[u8]) -> Result<Option<(Option<&'static Class>, Str)>> {
        let Some(colons) = memchr::memrchr_iter(b':', name).find(|&at| name[at..].starts_with(b"::")) else {
            return Ok(None);
        };
        Ok(Some((self.class_in_callers_scope(&name[..colons])?, Str::new(&name[colons + 2..]))))
    }
}

impl Engine for Vm {
    fn raise(&mut self, level: Level, message: &[u8]) -> Result {
        self.raise_here(level, message)
    }

    fn throw_new(&mut self, class: &str, message: &[u8]) -> Throw {
        self.throw_message(class, message, None)
    }

    fn object_to_string(&mut self, object: &Object) -> Result<Option<Str>> {
        let Some(method) = Class::of(object).magic.to_string else { return Ok(None) };
        self.call_method(method, object, &[])?.to_str(self).map(Some)
    }

    fn object_to_number(&mut self, object: &Object) -> Result<Option<linked::Number>> {
        self.overloaded_number(object)
    }

    fn compare_overloaded(&mut self, left: &Value, right: &Value) -> Result<Option<i32>> {
        if [left, right]
            .into_iter()
            .filter_map(Value::as_object)
            .any(|object| Class::of(object).kind == ClassKind::Enum)
        {
            return Ok(Some(crate::property_table::UNORDERED));
        }
        Ok(self.overloaded("<=>", left, right)?.and_then(|order| order.as_int()).map(|order| order.signum() as i32))
    }

    fn compare_objects(&mut self, left: &Object, right: &Object) -> Result<i32> {
        self.compare_distinct_objects(left, right)
    }

    fn check_stack(&mut self) -> Result {
        self.check_native_stack().and_then(|()| self.check_time_and_memory())
    }

    fn precision(&self) -> i32 {
        self.request.settings.precision
    }

    fn object_to_array(&mut self, object: &Object) -> Result<Value> {
        let class = Class::of(object);
        let is_wrapper = class.lineage().any(crate::element::is_array_wrapper);
        if let Some(elements) = is_wrapper.then(|| object.shown_properties()).flatten() {
            let mut array = Array::new();
            for (key, value) in elements.iter() {
                array.set(&key.to_str(), value.clone_element());
            }
            return Ok(array.into());
        }
        let is_closure = class.flags.contains(ClassFlags::CLOSURE);
        Ok(if is_closure { Array::from_iter([object]) } else { self.mangled_properties(object) }.into())
    }
}

impl Host for Vm {
    fn echo(&mut self, bytes: &[u8]) -> Result {
        self.write_output(bytes)
    }

    fn stored_path(&mut self, path: &std::path::Path) -> Option<linked::StoredPath> {
        self.loader.resolve(path)
    }

    fn known_path(&mut self, path: &std::path::Path) -> Option<Option<linked::StoredPath>> {
        Some(match self.watched_target(path)? {
            howdah_watch::Target::Missing => None,
            howdah_watch::Target::File(path, _) => Some(linked::StoredPath::File(path.clone())),
            howdah_watch::Target::Folder(path) => Some(linked::StoredPath::Folder(path.clone())),
        })
    }

    fn flush_output(&mut self) {
        self.flush_sink();
    }

    fn prepare_to_fork(&mut self) {
        self.flush_sink();
        self.jit.iter_mut().for_each(|jit| jit.prepare_to_fork());
        self.loader.prepare_to_fork();
        self.watched_paths = None;
    }

    fn on_signal(&mut self, dispatch: fn(&mut Context) -> Result) {
        self.request.on_signal = Some(dispatch);
    }

    fn interrupt_flags(&mut self) -> *const std::sync::atomic::AtomicU8 {
        self.watch_for_interrupts();
        crate::time_limit::flags_address()
    }

    fn global_variable(&mut self, name: &str) -> Value {
        self.read_variable(None, &Str::intern(name.as_bytes())).map(Value::into_unref).unwrap_or_default()
    }

    fn offer_variable(&mut self, name: &str, value: Value) -> Result {
        use howdah_bytecode::FunctionFlags;
        let is_open = |frame: &crate::FramePtr| {
            frame.func.flags.intersects(FunctionFlags::DYNAMIC_SCOPE | FunctionFlags::TOP_LEVEL)
        };
        let Some(frame) = self.script_frame().filter(is_open) else { return Ok(()) };
        self.assign_variable(Some(frame), &Str::intern(name.as_bytes()), value)
    }

    fn states(&mut self, lifetime: Lifetime) -> &mut StateMap {
        match lifetime {
            Lifetime::Request => &mut self.request.states,
            Lifetime::Process => &mut self.states,
            Lifetime::Settings => &mut self.request.settings.states,
        }
    }

    fn setting(&self, name: &str) -> Option<Str> {
        self.current_setting(name)
    }

    fn constant(&mut self, name: &[u8]) -> Result<Option<Value>> {
        match self.split_class_constant(name)? {
            None => self.find_constant(name),
            Some((Some(class), name)) if class.constants.contains_key(&name) => {
                Ok(Some(self.class_constant(class, &name, self.scope_or_callers(None))?.1))
            }
            Some(_) => Ok(None),
        }
    }

    fn set_setting(&mut self, name: &str, value: Str) -> Result<bool> {
        let setting = self.find_setting(name.as_bytes()).filter(|setting| setting.scripts_may_change());
        setting.map_or(Ok(false), |setting| self.change_setting(setting, value))
    }

    fn function_name(&self) -> Vec<u8> {
        match self.request.includes.opening {
            Some((frame, form)) if frame == self.frame => crate::include::keyword(form).into(),
            _ => self.frame.map(|frame| frame.func.full_name()).unwrap_or_default(),
        }
    }

    fn called_name(&self) -> Vec<u8> {
        let is_function = self.frame.is_some_and(|frame| frame.func.scope.is_none());
        let callers = self.frames().skip(1);
        let callers = callers.take_while(|frame| is_function && !frame.is_script() && frame.func.native.is_none());
        callers.last().map_or_else(|| self.function_name(), |frame| frame.func.full_name())
    }

    fn parameter_name(&self, position: usize) -> Option<Str> {
        let func = self.frame?.func;
        let params = &func.declaration.params[..func.param_count as usize];
        params.get(position.checked_sub(1)?).map(|param| Str::new(&param.name))
    }

    fn argument_count(&self) -> usize {
        self.frame.map_or(0, |frame| frame.argument_count as usize)
    }

    fn named_arguments(&mut self) -> Option<Array> {
        self.take_named_arguments()
    }

    fn wants_reference(&self) -> bool {
        self.frame.is_some_and(|frame| frame.flags.contains(crate::FrameFlags::WANTS_REFERENCE))
    }

    fn is_result_unused(&self) -> bool {
        use howdah_bytecode::{Op, op::CallResult};
        let from_script = self.frame.filter(|frame| !frame.flags.contains(crate::FrameFlags::FROM_NATIVE));
        from_script.and_then(|frame| frame.caller).is_some_and(|caller| {
            let call = crate::at::At { frame: caller, ip: caller.pc }.instruction();
            matches!(call.op, Op::Call | Op::CallPacked) && call.x == CallResult::Discard as u8
        })
    }

    fn called_class(&self) -> Option<linked::Class> {
        self.frame?.called_class().map(handle)
    }

    fn location(&self) -> (Str, u32) {
        self.script_location()
    }

    fn throw(&mut self, exception: Object) -> Throw {
        self.throw_object(exception)
    }

    fn catch(&mut self, throw: Throw) -> Result<Object> {
        self.catch_exception(throw)
    }

    fn out_of_memory(&mut self, bytes: usize) -> Throw {
        self.exhaust_memory(bytes)
    }

    fn fatal(&mut self, message: &[u8]) -> Throw {
        self.fatal_error(message)
    }

    fn resolve_callable(&mut self, value: &Value) -> Result<std::result::Result<Callable, Vec<u8>>> {
        Ok(self.resolve_target(value)?.map(Target::into_callable))
    }

    fn closure_body(&self, object: &Object) -> Option<NonZeroUsize> {
        NonZeroUsize::new(crate::Closure::of(object)?.func.filter(|func| func.is_closure())?.address())
    }

    fn method(&mut self, object: &Object, name: &str) -> Option<Callable> {
        let class = Class::of(object);
        let func = class.method(&name.into())?;
        Some(
            if func.is_static() { Target::static_method(func, class) } else { Target::method(func, object) }
                .into_callable(),
        )
    }

    fn debug_method(&mut self, object: &Object) -> Option<Callable> {
        Class::of(object).magic.debug_info.map(|func| Target::method(func, object).into_callable())
    }

    fn static_method(&mut self, class: linked::Class, name: &str) -> Option<Callable> {
        let class = self.class_by_id(class.0);
        class
            .method(&name.into())
            .filter(|func| func.is_static())
            .map(|func| Target::static_method(func, class).into_callable())
    }

    fn is_native(&self, callable: &Callable) -> bool {
        Target::borrowed(callable).func.native.is_some()
    }

    fn call(&mut self, callable: &Callable, arguments: &[Value]) -> Result<Value> {
        let target = Target::borrowed(callable);
        if target.func.is_frameless_for(arguments) && target.magic_name.is_none() {
            return self.call_without_frame(target.func, &target.this, arguments);
        }
        self.call_with_flags(&target, arguments, crate::FrameFlags::FROM_NATIVE)
    }

    fn call_with_array(&mut self, callable: &Callable, arguments: &Array) -> Result<Value> {
        self.call_target_with_array(&Target::borrowed(callable), arguments)
    }

    fn assign(&mut self, variable: &Ref, value: Value) -> Result {
        self.assign_argument(variable, value)
    }

    fn move_loops(&mut self, variable: &Ref, moved: &dyn Fn(u32) -> u32) {
        self.frames_across_fibers(self.frame).for_each(|frame| frame.move_loops(variable, moved));
    }

    fn find_class(&mut self, name: &[u8]) -> Result<Option<linked::Class>> {
        Ok(Vm::find_class(self, name)?.map(handle))
    }

    fn class_of(&self, object: &Object) -> linked::Class {
        handle(Class::of(object))
    }

    fn class_info(&self, class: linked::Class) -> ClassInfo {
        let class = self.class_by_id(class.0);
        ClassInfo {
            name: class.name().clone(),
            parent: class.parent.map(handle),
            is_enum: class.kind == ClassKind::Enum,
            is_anonymous: class.declaration.is_anonymous,
            is_builtin: class.unit.is_builtin(),
            is_unserializable: class.flags.contains(ClassFlags::NOT_SERIALIZABLE),
        }
    }

    fn is_subclass(&mut self, class: linked::Class, ancestor: &[u8]) -> bool {
        // A class's ancestors were bound when it was linked, so there is no need to load a builtin.
        self.bound_class(ancestor).is_some_and(|ancestor| self.class_by_id(class.0).is_a(ancestor))
    }

    fn instantiate(&mut self, class: linked::Class) -> Result<Object> {
        Vm::instantiate(self, self.class_by_id(class.0))
    }

    fn get_property(&mut self, object: &Object, name: &Str, scope: Option<linked::Class>) -> Result<Value> {
        self.read_property(object, name, self.scope_or_callers(scope))
    }

    fn find_property(&mut self, object: &Object, name: &Str, scope: Option<linked::Class>) -> Result<Option<Value>> {
        self.read_property_quietly(object, name, self.scope_or_callers(scope))
    }

    fn set_property(&mut self, object: &Object, name: &Str, value: Value, scope: Option<linked::Class>) -> Result {
        self.write_property(object, name, value, self.scope_or_callers(scope)).map(drop)
    }

    fn restore_property(&mut self, object: &Object, name: &Str, value: Value) -> Result {
        self.restore_mangled_property(object, name, value)
    }

    fn real_properties(&mut self, object: &Object) -> Vec<Property> {
        self.own_properties(object)
    }

    fn properties(&mut self, object: &Object) -> Vec<Property> {
        self.all_properties(object)
    }

    fn exported_properties(&mut self, object: &Object) -> Result<Vec<Property>> {
        self.hooked_properties(object)
    }

    fn properties_in_view(&mut self, object: &Object) -> Result<Array> {
        self.gather_properties(object, self.scope_or_callers(None), |_| None)
    }

    fn is_virtual_property(&self, object: &Object, name: linked::Key<'_>) -> bool {
        let class = Class::of(object);
        let property = || class.properties.get(&crate::property_table::unmangle(&name.to_str()).1);
        class.flags.contains(ClassFlags::HAS_HOOKS)
            && property().is_some_and(|property| property.modifiers.contains(howdah_bytecode::Modifiers::VIRTUAL))
    }

    fn laziness(&self, object: &Object) -> Option<Laziness> {
        crate::lazy::laziness(object)
    }

    fn holder_count(&self, object: &Object) -> u32 {
        object.ref_count() - u32::from(Class::of(object).caches_cases_alone())
    }

    fn initialize_object(&mut self, object: &Object) -> Result<Object> {
        self.initialize_lazy(object)
    }

    fn iterate(
        &mut self,
        iterable: &Value,
        each: &mut dyn FnMut(&mut Context, Value, Value) -> Result<bool>,
    ) -> Result {
        self.iterate_value(iterable, &mut |vm, key, value| each(vm, key, value))
    }
}
