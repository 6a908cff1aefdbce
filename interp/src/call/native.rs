//! Calling a native function: its declaration supplies the checks and the defaults.

use std::panic::{self, AssertUnwindSafe};

use howdah_bytecode::ParamFlags;
use howdah_value::{Array, Result, cat};

use crate::fast::calls::arguments_fit;
use crate::{FramePtr, Vm};

impl Vm {
    /// Runs a frame whose function is of the native kind, and leaves its caller current.
    #[inline(always)]
    pub(crate) fn call_native(&mut self, frame: FramePtr) -> Result {
        let (func, count) = (frame.func, frame.argument_count);
        frame.set_pc(std::ptr::null());
        let is_counted_right = count >= func.required && (count <= func.param_count || func.is_variadic());
        if !is_counted_right || frame.flags.is_irregular() || !arguments_fit(frame) {
            return self.enter(frame).map(drop);
        }
        for index in count..func.param_count {
            let lacks_default = || {
                func.declaration.params[index as usize]
                    .flags
                    .contains(ParamFlags::OPTIONAL)
                    .then_some(howdah_value::Value::UNDEF)
            };
            let Some(default) = frame.code().cells[index as usize].get().or_else(lacks_default) else {
                frame.clear_locals(index, func.param_count);
                return self.finish_native_call(frame, |vm| vm.fill_defaults(frame));
            };
            // SAFETY: the frame has a register for each parameter.
            unsafe { default.write(frame.local(index)) };
        }
        self.run_native(frame)
    }

    /// Runs a native frame that has one checked argument for each parameter.
    #[inline(always)]
    pub(crate) fn run_native(&mut self, frame: FramePtr) -> Result {
        self.finish_native_call(frame, |_| Ok(()))
    }

    #[inline(always)]
    fn finish_native_call(&mut self, frame: FramePtr, prepare: impl FnOnce(&mut Self) -> Result) -> Result {
        let (func, caller) = (frame.func, frame.caller);
        let count = frame.argument_count.max(func.param_count);
        self.frame = Some(frame);
        let result = prepare(self).and_then(|()| {
            // SAFETY: that many arguments are initialised, and only this frame's return releases them.
            let (native, arguments) =
                unsafe { (func.native.unwrap_unchecked(), std::slice::from_raw_parts(frame.local(0), count as usize)) };
            panic::catch_unwind(AssertUnwindSafe(|| native(self, &frame.this, arguments)))
                .unwrap_or_else(|_| Err(self.throw_for_panic(frame)))
        });
        frame.release_variables(count);
        self.frame = caller;
        // SAFETY: the header is no longer needed, and its first register takes the result.
        result.map(|result| unsafe { result.write(frame.register(0)) })
    }

    #[cold]
    fn throw_for_panic(&mut self, frame: FramePtr) -> howdah_value::Throw {
        self.frame = Some(frame);
        howdah_ext_api::linked::thunk::report_panic(self)
    }

    pub(super) fn call_native_generally(&mut self, frame: FramePtr, named: Option<Array>) -> Result {
        let (func, count) = (frame.func, frame.argument_count);
        frame.clear_locals(count, func.param_count);
        let pending = self.request.named_arguments.len();
        let outcome = self.finish_native_call(frame, |vm| {
            vm.admit_call(frame)?;
            vm.check_builtin_argument_count(frame)?;
            if let Some(named) = named {
                let attributes =
                    func.declaration.params.last().map(|param| &param.annotations.attributes[..]).unwrap_or_default();
                if !attributes.iter().any(|attribute| attribute.name.ends_with(b"CollectsNamed")) {
                    return Err(vm.error(
                        "ArgumentCountError",
                        cat!(func.full_name(), "() does not accept unknown named parameters"),
                    ));
                }
                vm.request.named_arguments.push((frame, named));
            }
            // SAFETY: the arguments are initialised.
            let passed = (0..count).filter(|&index| !unsafe { &*frame.local(index) }.is_undef());
            passed.into_iter().try_for_each(|index| vm.check_argument(frame, index, frame.local(index)))?;
            vm.fill_defaults(frame)
        });
        self.request.named_arguments.truncate(pending);
        outcome
    }

    /// Lets a method's class refuse a call before its arguments are judged. See [`crate::class::Magic::admit`].
    fn admit_call(&mut self, frame: FramePtr) -> Result {
        match (frame.func.scope.and_then(|class| class.magic.admit), frame.this.as_object()) {
            (Some(admit), Some(this)) => self.call_method(admit, this, &[frame.func.name.clone().into()]).map(drop),
            _ => Ok(()),
        }
    }

    /// The named arguments that the running native function's variadic parameter collected.
    pub fn take_named_arguments(&mut self) -> Option<Array> {
        let frame = self.frame;
        self.request.named_arguments.pop_if(|entry| Some(entry.0) == frame).map(|entry| entry.1)
    }

    pub(super) fn check_builtin_argument_count(&mut self, frame: FramePtr) -> Result {
        let (func, count) = (frame.func, frame.argument_count);
        let (bound, expected) = match count {
            _ if count < func.required => ("at least", func.required),
            _ if count > func.param_count && !func.is_variadic() => ("at most", func.param_count),
            _ => return Ok(()),
        };
        let bound = if func.required == func.param_count && !func.is_variadic() { "exactly" } else { bound };
        let noun = if expected == 1 { " argument, " } else { " arguments, " };
        Err(self.error(
            "ArgumentCountError",
            cat!(func.full_name(), "() expects ", bound, " ", expected, noun, count, " given"),
        ))
    }

    /// Gives each undefined parameter its default, and keeps that for later calls.
    #[cold]
    fn fill_defaults(&mut self, frame: FramePtr) -> Result {
        let func = frame.func;
        for (param, index) in func.declaration.params.iter().zip(0..func.param_count) {
            // SAFETY: parameters are initialised, and stay in place while the frame is current.
            let argument = || unsafe { &mut *frame.local(index) };
            if !argument().is_undef() {
                continue;
            }
            let cell = &frame.code().cells[index as usize];
            let problem = match &param.default {
                Some(default) => {
                    if !cell.is_filled() {
                        let value =
                            self.without_constant_deprecations(|vm| vm.evaluate(func.unit, default, func.scope))?;
                        if value.is_immortal() { cell.fill_permanently(value) } else { self.fill(cell, value) }
                    }
                    *argument() = cell.get().unwrap_or_default();
                    continue;
                }
                None if !param.flags.contains(ParamFlags::OPTIONAL) => " not passed",
                None if index < frame.argument_count && !func.is_invoker() => {
                    " must be passed explicitly, because the default value is not known"
                }
                None => continue,
            };
            return Err(self.error("ArgumentCountError", cat!(func.argument_label(index), problem)));
        }
        Ok(())
    }
}
