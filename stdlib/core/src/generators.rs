//! The methods of `Generator`.

use howdah_ext_api::linked::{Array, Context, Object, Result, This, Value, cat};
use howdah_interp::{Generator, Vm};

howdah_ext_api::declarations!("generators");

impl GeneratorMethods for Natives {
    fn rewind(cx: &mut Context, this: This<'_, Generator>) -> Result {
        Vm::of(cx).generator_rewind(this.object())
    }

    fn valid(cx: &mut Context, this: This<'_, Generator>) -> Result<bool> {
        Vm::of(cx).generator_valid(this.object())
    }

    fn current(cx: &mut Context, this: This<'_, Generator>) -> Result<Value> {
        Vm::of(cx).generator_current(this.object())
    }

    fn key(cx: &mut Context, this: This<'_, Generator>) -> Result<Value> {
        Vm::of(cx).generator_key(this.object())
    }

    fn next(cx: &mut Context, this: This<'_, Generator>) -> Result {
        Vm::of(cx).generator_next(this.object())
    }

    fn send(cx: &mut Context, this: This<'_, Generator>, value: &Value) -> Result<Value> {
        Vm::of(cx).generator_send(this.object(), value.clone())
    }

    fn throw(cx: &mut Context, this: This<'_, Generator>, exception: &Object) -> Result<Value> {
        Vm::of(cx).generator_throw(this.object(), exception.clone())
    }

    fn get_return(cx: &mut Context, this: This<'_, Generator>) -> Result<Value> {
        Vm::of(cx).generator_return_value(this.object())
    }

    fn debug_info(_: &mut Context, this: This<'_, Generator>) -> Result<Array> {
        let name = this.get().function().map(|func| {
            if func.is_closure() {
                func.name.to_vec()
            } else {
                func.scope.map_or(func.name.to_vec(), |class| cat!(class.name(), "::", func.name))
            }
        });
        Ok(Array::record([("function", name.into())]))
    }
}
