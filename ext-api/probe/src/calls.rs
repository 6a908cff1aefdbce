//! Calls into PHP, exceptions and panics.

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("calls");

impl Functions for Natives {
    fn map(cx: &mut Context, callback: &Callable, items: &Value, limit: i64) -> Result<Array> {
        let mut results = Array::new();
        cx.iterate(items, &mut |cx, key, value| {
            results.push(cx.call(callback, &[value, key])?);
            Ok((results.len() as i64) < limit)
        })?;
        Ok(results)
    }

    fn apply(cx: &mut Context, callback: Option<&Callable>, arguments: &Array) -> Result<Value> {
        callback.map_or(Ok(Value::NULL), |callback| cx.call_with_array(callback, arguments))
    }

    fn attempt(cx: &mut Context, callback: &Callable) -> Result<Option<Object>> {
        let Err(throw) = cx.call(callback, &[]) else { return Ok(None) };
        let exception = cx.catch(throw)?;
        if cx.is_instance(&exception, "Probe\\Failure") { Ok(Some(exception)) } else { Err(cx.throw(exception)) }
    }

    fn fail(cx: &mut Context, message: &Str, code: i64) -> Result {
        let exception = cx.construct("Probe\\Failure", &[message.into(), code.into()])?;
        Err(cx.throw(exception))
    }

    fn make_point(cx: &mut Context, x: &Value) -> Result<Object> {
        let point = cx.instantiate("Probe\\Point")?;
        cx.set_property(&point, b"x", x.clone(), Some("Probe\\Point"))?;
        Ok(point)
    }

    fn announce(cx: &mut Context, object: &Object) -> Result {
        let count = cx.call_method(object, "count", &[])?.to_str(cx)?;
        let text =
            cx.call_function("strtoupper", &[cat!(object.class_name(), " #", object.id(), " ", count).into()])?;
        let text = text.to_str(cx)?;
        cx.echo(&text)?;
        cx.warn("announced")
    }

    fn abort(cx: &mut Context, message: &Str) -> Result {
        Err(cx.fatal(message))
    }

    fn panic(cx: &mut Context, held: &Value) -> Result {
        let held = held.clone();
        if held.as_array().is_some() {
            cx.iterate(&held, &mut |_, _, value| panic!("at a {:?}", value.tag()))?;
        }
        panic!("on purpose")
    }
}
