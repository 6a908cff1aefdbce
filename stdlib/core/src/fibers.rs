//! The methods of `Fiber`.

use howdah_ext_api::linked::{Callable, Context, Object, Result, This, Value, cat};
use howdah_interp::{Fiber, FiberPhase, Target, Vm};

use crate::callbacks::with_named;

howdah_ext_api::declarations!("fibers");

impl FiberMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Fiber>, callback: &Callable) -> Result {
        if this.get().phase != FiberPhase::Fresh || this.get().target.is_some() {
            return Err(cx.error("FiberError", "Cannot call constructor twice"));
        }
        this.get_mut().target = Some(Target::from(callback));
        this.get_mut().callback = Vm::of(cx).given_argument(1);
        Ok(())
    }

    fn start(cx: &mut Context, this: This<'_, Fiber>, args: &[Value]) -> Result<Value> {
        let arguments = with_named(args, &cx.named_arguments().unwrap_or_default());
        Vm::of(cx).start_fiber(this.object(), arguments)
    }

    fn resume(cx: &mut Context, this: This<'_, Fiber>, value: &Value) -> Result<Value> {
        Vm::of(cx).resume_fiber(this.object(), Ok(value.clone()))
    }

    fn throw(cx: &mut Context, this: This<'_, Fiber>, exception: &Object) -> Result<Value> {
        Vm::of(cx).resume_fiber(this.object(), Err(exception.clone()))
    }

    fn get_return(cx: &mut Context, this: This<'_, Fiber>) -> Result<Value> {
        let phase = this.get().phase;
        let problem = match phase {
            FiberPhase::Returned => return Ok(this.get().result.clone()),
            FiberPhase::Fresh => "has not been started",
            FiberPhase::Active | FiberPhase::Suspended => "has not returned",
            FiberPhase::Threw => "threw an exception",
            FiberPhase::Failed => "exited with a fatal error",
        };
        Err(cx.error("FiberError", cat!("Cannot get fiber return value: The fiber ", problem)))
    }

    fn is_started(_: &mut Context, this: This<'_, Fiber>) -> Result<bool> {
        Ok(this.get().phase != FiberPhase::Fresh)
    }

    fn is_suspended(_: &mut Context, this: This<'_, Fiber>) -> Result<bool> {
        Ok(this.get().phase == FiberPhase::Suspended)
    }

    fn is_running(_: &mut Context, this: This<'_, Fiber>) -> Result<bool> {
        Ok(this.get().phase == FiberPhase::Active)
    }

    fn is_terminated(_: &mut Context, this: This<'_, Fiber>) -> Result<bool> {
        Ok(matches!(this.get().phase, FiberPhase::Returned | FiberPhase::Threw | FiberPhase::Failed))
    }

    fn suspend(cx: &mut Context, value: &Value) -> Result<Value> {
        Vm::of(cx).suspend_fiber(value.clone())
    }

    fn get_current(cx: &mut Context) -> Result<Option<Object>> {
        Ok(Vm::of(cx).current_fiber().cloned())
    }
}
