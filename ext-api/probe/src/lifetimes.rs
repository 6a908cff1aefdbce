//! Whatever an extension keeps: in objects, in resources, and for a request or longer.

use std::fs::File;
use std::io::Write;

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("lifetimes");

#[derive(Default)]
struct Cell(Value);

impl NativeState for Cell {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(&self.0);
    }

    fn shown_properties(&self) -> Option<Array> {
        let mut properties = Array::new();
        properties.set("value", &self.0);
        Some(properties)
    }
}

impl CellMethods for Natives {
    fn put(_: &mut Context, this: This<'_, Cell>, value: &Value) -> Result<Object> {
        this.get_mut().0 = value.clone();
        Ok(this.object().clone())
    }

    fn take_from(_: &mut Context, this: This<'_, Cell>, other: &Object) -> Result<bool> {
        let value = other.state::<Cell>().map(|cell| cell.borrow_mut().0.take());
        Ok(value.map(|value| this.get_mut().0 = value).is_some())
    }
}

struct Token {
    log: File,
    line: Vec<u8>,
}

impl ResourceType for Token {
    const NAME: &'static str = "probe-token";
}

impl Drop for Token {
    fn drop(&mut self) {
        self.log.write_all(&cat!(self.line, "\n")).expect("the log is writable");
        assert_ne!(self.line, b"panic");
    }
}

#[derive(Default)]
struct Calls(i64);

#[derive(Default)]
struct Hoard(Option<(Array, Callable)>);

impl Functions for Natives {
    fn token(cx: &mut Context, log: &Str, line: &Str) -> Result<Value> {
        let log = File::options().append(true).open(log.as_utf8().unwrap_or_default());
        let log = log.map_err(|error| cx.argument_error(1, error.to_string()))?;
        Ok(Resource::new(Token { log, line: line.to_vec() }).into())
    }

    fn close(cx: &mut Context, token: &Value) -> Result {
        cx.resource_argument::<Token>(1, token)?;
        token.as_resource().inspect(|resource| resource.close());
        Ok(())
    }

    fn use_token(cx: &mut Context, token: &Value, callback: &Callable) -> Result<bool> {
        let state = cx.resource_argument::<Token>(1, token)?;
        cx.call(callback, &[token.as_resource().map(Resource::id).into()])?;
        state.borrow_mut().line.extend(b", used");
        Ok(token.as_resource().is_some_and(Resource::is_open))
    }

    fn count_calls(cx: &mut Context) -> Result<Array> {
        cx.request_state::<Calls>().0 += 1;
        cx.process_state::<Calls>().0 += 1;
        Ok(Array::from_iter([cx.request_state::<Calls>().0, cx.process_state::<Calls>().0]))
    }

    fn hoard(cx: &mut Context, array: &Array, callback: &Callable) -> Result {
        cx.process_state::<Hoard>().0 = Some((array.clone(), callback.clone()));
        Ok(())
    }

    fn hoarded_array(cx: &mut Context) -> Result<Array> {
        Ok(cx.process_state::<Hoard>().0.iter().flat_map(|(array, _)| array.values()).collect())
    }

    fn call_hoarded(cx: &mut Context) -> Result<Value> {
        let hoard = cx.process_state::<Hoard>().0.clone();
        hoard.map_or(Ok(Value::NULL), |(_, callback)| cx.call(&callback, &[]))
    }
}
