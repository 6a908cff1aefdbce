//! `ReflectionFiber`.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value};
use howdah_interp::{Fiber, FramePtr, TraceOptions, Vm};

use crate::generator::{IGNORE_ARGUMENTS, PROVIDE_OBJECT};
use crate::reflector::*;

howdah_ext_api::declarations!("fiber");

type FiberState = State<FiberSubject>;

/// A `Fiber` object.
#[derive(Clone)]
struct FiberSubject(Object);

impl Subject for FiberSubject {
    fn reflector_class(&self) -> &'static str {
        "ReflectionFiber"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [None, None]
    }

    fn object(&self) -> Option<&Object> {
        Some(&self.0)
    }
}

impl FiberSubject {
    fn frames(&self, cx: &mut Context) -> Result<impl Iterator<Item = FramePtr> + use<>> {
        let problem = "Cannot fetch information from a fiber that has not been started or is terminated";
        Vm::of(cx).frame_of_fiber(&self.0).map(FramePtr::chain).ok_or_else(|| cx.error("Error", problem))
    }

    fn script_frame(&self, cx: &mut Context) -> Result<Option<FramePtr>> {
        Ok(self.frames(cx)?.find(|frame| frame.is_script()))
    }
}

impl ReflectionFiberMethods for Natives {
    fn construct(_: &mut Context, this: This<'_, FiberState>, fiber: &Object) -> Result {
        FiberSubject(fiber.clone()).attach(this.object());
        Ok(())
    }

    getters! { FiberState, fiber;
        get_fiber -> Object = fiber.0;
    }

    methods! { FiberState;
        fn get_executing_file(cx, fiber) -> Option<Str> {
            Ok(fiber.script_frame(cx)?.map(|frame| frame.func.unit.path.clone()))
        }

        fn get_executing_line(cx, fiber) -> Option<i64> {
            Ok(fiber.script_frame(cx)?.map(|frame| frame.line().into()))
        }

        fn get_callable(cx, fiber) -> Value {
            let callback = fiber.0.state::<Fiber>().map(|state| state.borrow().callback.clone());
            let callback = callback.filter(|callback| !callback.is_null());
            callback.ok_or_else(|| cx.error("Error", "Cannot fetch the callable from a fiber that has terminated"))
        }

        fn get_trace(cx, fiber, options: i64) -> Array {
            let (has_arguments, has_objects) = (options & IGNORE_ARGUMENTS == 0, options & PROVIDE_OBJECT != 0);
            let frames = fiber.frames(cx)?;
            let trace = Vm::of(cx).trace_of(frames, TraceOptions { has_arguments, has_objects, limit: None });
            Vm::of(cx).trace_to_array(&trace)
        }
    }
}
