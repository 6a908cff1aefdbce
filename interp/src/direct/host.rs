//! A call that has no frame as its body sees it: the machine, whose frames are written when they are first needed.

use howdah_ext_api::linked::*;

use super::DirectCall;

/// Passes methods on to the machine that `$reach` gives. Those that can run PHP code or throw are `for effect`.
macro_rules! forward {
    ($trait:ident for effect: $(fn $name:ident(&mut self $(, $parameter:ident: $type:ty)*) -> $result:ty;)*) => {$(
        fn $name(&mut self $(, $parameter: $type)*) -> $result {
            $trait::$name(self.for_effect()? $(, $parameter)*)
        }
    )*};
    ($trait:ident by $reach:ident: $(fn $name:ident(&self $(, $parameter:ident: $type:ty)*) -> $result:ty;)*) => {$(
        fn $name(&self $(, $parameter: $type)*) -> $result {
            // SAFETY: the caller has lent the machine to this call.
            $trait::$name(unsafe { self.$reach().as_ref() } $(, $parameter)*)
        }
    )*};
    ($trait:ident by $reach:ident: $(fn $name:ident(&mut self $(, $parameter:ident: $type:ty)*) -> $result:ty;)*) => {$(
        fn $name(&mut self $(, $parameter: $type)*) -> $result {
            // SAFETY: the caller has lent the machine to this call.
            $trait::$name(unsafe { self.$reach().as_mut() } $(, $parameter)*)
        }
    )*};
}

impl Engine for DirectCall {
    fn throw_new(&mut self, class: &str, message: &[u8]) -> Throw {
        self.for_effect().map_or(Throw, |vm| vm.throw_new(class, message))
    }

    fn check_stack(&mut self) -> Result {
        // SAFETY: the caller has lent the machine to this call.
        let is_within_limits = unsafe { self.vm.as_ref() }.has_native_stack() && !crate::limits::may_be_exhausted();
        if is_within_limits { Ok(()) } else { self.for_effect()?.check_stack() }
    }

    forward! { Engine by frameless:
        fn precision(&self) -> i32;
    }

    forward! { Engine for effect:
        fn raise(&mut self, level: Level, message: &[u8]) -> Result;
        fn object_to_string(&mut self, object: &Object) -> Result<Option<Str>>;
        fn object_to_number(&mut self, object: &Object) -> Result<Option<Number>>;
        fn compare_overloaded(&mut self, left: &Value, right: &Value) -> Result<Option<i32>>;
        fn compare_objects(&mut self, left: &Object, right: &Object) -> Result<i32>;
        fn object_to_array(&mut self, object: &Object) -> Result<Value>;
    }
}

impl Host for DirectCall {
    fn throw(&mut self, exception: Object) -> Throw {
        self.for_effect().map_or(Throw, |vm| Host::throw(vm, exception))
    }

    fn out_of_memory(&mut self, bytes: usize) -> Throw {
        self.for_effect().map_or(Throw, |vm| vm.exhaust_memory(bytes))
    }

    fn fatal(&mut self, message: &[u8]) -> Throw {
        self.for_effect().map_or(Throw, |vm| Host::fatal(vm, message))
    }

    fn wants_reference(&self) -> bool {
        // A call that does is given a frame from the start.
        false
    }

    fn assign(&mut self, variable: &Ref, value: Value) -> Result {
        let value = value.into_unref();
        if !variable.plainly_takes(&value) {
            return self.for_effect()?.assign(variable, value);
        }
        variable.set(value);
        Ok(())
    }

    forward! { Host by frameless:
        fn setting(&self, name: &str) -> Option<Str>;
        fn class_of(&self, object: &Object) -> Class;
        fn laziness(&self, object: &Object) -> Option<Laziness>;
        fn holder_count(&self, object: &Object) -> u32;
        fn is_virtual_property(&self, object: &Object, name: howdah_value::Key<'_>) -> bool;
        fn class_info(&self, class: Class) -> ClassInfo;
        fn is_native(&self, callable: &Callable) -> bool;
        fn closure_body(&self, object: &Object) -> Option<std::num::NonZeroUsize>;
    }

    forward! { Host by frameless:
        fn states(&mut self, lifetime: Lifetime) -> &mut StateMap;
        fn is_subclass(&mut self, class: Class, ancestor: &[u8]) -> bool;
        fn method(&mut self, object: &Object, name: &str) -> Option<Callable>;
        fn static_method(&mut self, class: Class, name: &str) -> Option<Callable>;
    }

    forward! { Host by framed:
        fn function_name(&self) -> Vec<u8>;
        fn called_name(&self) -> Vec<u8>;
        fn parameter_name(&self, position: usize) -> Option<Str>;
        fn argument_count(&self) -> usize;
        fn is_result_unused(&self) -> bool;
        fn called_class(&self) -> Option<Class>;
        fn location(&self) -> (Str, u32);
    }

    forward! { Host by framed:
        fn move_loops(&mut self, variable: &Ref, moved: &dyn Fn(u32) -> u32) -> ();
        fn stored_path(&mut self, path: &std::path::Path) -> Option<StoredPath>;
        fn known_path(&mut self, path: &std::path::Path) -> Option<Option<StoredPath>>;
        fn flush_output(&mut self) -> ();
        fn prepare_to_fork(&mut self) -> ();
        fn on_signal(&mut self, dispatch: fn(&mut Context) -> Result) -> ();
        fn named_arguments(&mut self) -> Option<Array>;
        fn debug_method(&mut self, object: &Object) -> Option<Callable>;
        fn real_properties(&mut self, object: &Object) -> Vec<Property>;
        fn interrupt_flags(&mut self) -> *const std::sync::atomic::AtomicU8;
        fn global_variable(&mut self, name: &str) -> Value;
        fn properties(&mut self, object: &Object) -> Vec<Property>;
    }

    forward! { Host for effect:
        fn echo(&mut self, bytes: &[u8]) -> Result;
        fn set_setting(&mut self, name: &str, value: Str) -> Result<bool>;
        fn constant(&mut self, name: &[u8]) -> Result<Option<Value>>;
        fn catch(&mut self, throw: Throw) -> Result<Object>;
        fn resolve_callable(&mut self, value: &Value) -> Result<std::result::Result<Callable, Vec<u8>>>;
        fn properties_in_view(&mut self, object: &Object) -> Result<Array>;
        fn call(&mut self, callable: &Callable, arguments: &[Value]) -> Result<Value>;
        fn call_with_array(&mut self, callable: &Callable, arguments: &Array) -> Result<Value>;
        fn find_class(&mut self, name: &[u8]) -> Result<Option<Class>>;
        fn instantiate(&mut self, class: Class) -> Result<Object>;
        fn get_property(&mut self, object: &Object, name: &Str, scope: Option<Class>) -> Result<Value>;
        fn find_property(&mut self, object: &Object, name: &Str, scope: Option<Class>) -> Result<Option<Value>>;
        fn set_property(&mut self, object: &Object, name: &Str, value: Value, scope: Option<Class>) -> Result;
        fn restore_property(&mut self, object: &Object, name: &Str, value: Value) -> Result;
        fn offer_variable(&mut self, name: &str, value: Value) -> Result;
        fn exported_properties(&mut self, object: &Object) -> Result<Vec<Property>>;
        fn initialize_object(&mut self, object: &Object) -> Result<Object>;
        fn iterate(&mut self, iterable: &Value, each: &mut dyn FnMut(&mut Context, Value, Value) -> Result<bool>) -> Result;
    }
}
