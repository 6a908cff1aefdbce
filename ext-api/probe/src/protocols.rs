//! Classes that answer PHP's operators and protocols, a resource that calls back, and a question for the repo.

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("protocols");

#[derive(Default)]
struct Amount(i64);

impl NativeState for Amount {}

fn amount(operand: &Value) -> Option<i64> {
    operand.as_int().or_else(|| Some(operand.as_object()?.state::<Amount>()?.borrow().0))
}

impl AmountMethods for Natives {
    fn construct(_: &mut Context, this: This<'_, Amount>, amount: i64) -> Result {
        this.get_mut().0 = amount;
        Ok(())
    }

    fn to_number(_: &mut Context, this: This<'_, Amount>) -> Result<i64> {
        Ok(this.get().0)
    }

    fn operate(cx: &mut Context, operator: &Str, left: &Value, right: &Value) -> Result<Option<Object>> {
        let result = match (&**operator, amount(left), amount(right)) {
            (b"+", Some(left), Some(right)) => left.wrapping_add(right),
            (b"*", Some(left), Some(right)) => left.wrapping_mul(right),
            _ => return Ok(None),
        };
        cx.construct("Probe\\Amount", &[result.into()]).map(Some)
    }
}

impl MirrorMethods for Natives {
    fn get(_: &mut Context, _: &Object, name: &Str) -> Result<Str> {
        Ok(name.clone())
    }

    fn offset_get(_: &mut Context, _: &Object, offset: &Value) -> Result<Value> {
        Ok(offset.clone())
    }

    fn get_iterator(cx: &mut Context, _: &Object) -> Result<Object> {
        cx.construct("ArrayIterator", &[Array::from_iter(["only"]).into()])
    }
}

struct Callback(Callable);

impl ResourceType for Callback {
    const NAME: &'static str = "callback";
}

impl Close for Callback {
    fn close(cx: &mut Context, state: &std::cell::RefCell<Self>) -> Result {
        cx.call(&state.borrow().0, &[]).map(drop)
    }
}

impl Functions for Natives {
    fn on_release(_: &mut Context, callback: &Callable) -> Result<Value> {
        Ok(Resource::closing(Callback(callback.clone())).into())
    }

    fn stored(cx: &mut Context, path: &Str) -> Result<Array> {
        Ok(Array::from_iter([Value::from(cx.is_repo_authoritative()), cx.stored_path(path).into()]))
    }
}
