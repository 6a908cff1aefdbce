//! Stream contexts: options for wrappers, carried in a resource.

use std::cell::RefCell;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::handle::Handle;
use crate::open::{Standard, register};

howdah_ext_api::declarations!("context");

/// The state of a `stream-context` resource.
#[derive(Default)]
pub struct StreamContext {
    /// Values by wrapper, then by option.
    options: Array,
    notification: Option<Value>,
}

impl ResourceType for StreamContext {
    const NAME: &'static str = "stream-context";
}

type Shared = Rc<RefCell<StreamContext>>;

/// The context that was given, or else the request's default one.
pub fn or_default(cx: &mut Context, context: Option<&Resource>) -> Resource {
    let fresh = || Resource::new(StreamContext::default());
    context.unwrap_or_else(|| cx.request_state::<Standard>().context.get_or_insert_with(fresh)).clone()
}

/// One wrapper's options in a context, and the context's listener.
#[derive(Default)]
pub struct Options {
    values: Array,
    pub notification: Option<Value>,
}

impl Options {
    pub fn of(cx: &mut Context, context: Option<&Resource>, wrapper: &str) -> Self {
        or_default(cx, context).get::<StreamContext>().map_or_else(Self::default, |context| {
            let context = context.borrow();
            let values = context.options.get(wrapper).and_then(Value::as_array).cloned().unwrap_or_default();
            Self { values, notification: context.notification.clone() }
        })
    }

    pub fn into_values(self) -> Array {
        self.values
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name).filter(|value| !value.is_null())
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(Value::to_bool)
    }

    /// An option that is a string with something in it.
    pub fn text(&self, name: &str) -> Option<&Str> {
        self.get(name)?.as_str().filter(|text| !text.is_empty())
    }
}

/// Checks an optional `$context` argument.
pub fn context_argument(cx: &mut Context, position: usize, value: &Value) -> Result<Option<Resource>> {
    match value.view() {
        View::Null => {
            // As in PHP, the default context takes its id before the stream does.
            or_default(cx, None);
            Ok(None)
        }
        View::Resource(resource) if resource.get::<StreamContext>().is_some() => Ok(Some(resource.clone())),
        View::Resource(_) => {
            let message = cat!(cx.function_name(), "(): supplied resource is not a valid Stream-Context resource");
            Err(cx.error("TypeError", message))
        }
        _ => Err(cx.argument_type_error(position, "resource or null", value)),
    }
}

/// The context in a first argument, which may also be a stream.
fn context_of(cx: &mut Context, value: &Value) -> Result<Shared> {
    let resource = value.as_resource().ok_or_else(|| cx.argument_type_error(1, "resource", value))?;
    let context = match Handle::of(value) {
        Some(handle) => handle.state().context.get_or_insert_with(|| Resource::new(StreamContext::default())).get(),
        None => resource.get(),
    };
    context.ok_or_else(|| cx.argument_exception("TypeError", 1, "must be a valid stream/context"))
}

fn set_option(context: &Shared, wrapper: Key<'_>, name: Key<'_>, value: Value) {
    let mut context = context.borrow_mut();
    let slot = context.options.entry(wrapper);
    let mut options = slot.take().into_array().unwrap_or_default();
    options.set(name, value);
    *slot = options.into();
}

/// Sets some of one wrapper's options in a context.
pub fn store_options(cx: &mut Context, context: Option<&Resource>, wrapper: &str, options: &Array) {
    if let Some(context) = or_default(cx, context).get::<StreamContext>() {
        options.iter().for_each(|(name, value)| set_option(&context, wrapper.into(), name, value.clone()));
    }
}

fn set_options(cx: &mut Context, context: &Shared, options: &Array) -> Result {
    for (wrapper, values) in options {
        let Some(values) = values.clone_unref().into_array().filter(|_| wrapper.as_int().is_none()) else {
            return Err(
                cx.error("ValueError", r#"Options should have the form ["wrappername"]["optionname"] = $value"#)
            );
        };
        for (name, value) in values.iter().filter(|(name, _)| name.as_int().is_none()) {
            set_option(context, wrapper, name, value.clone_unref());
        }
    }
    Ok(())
}

fn set_parameters(cx: &mut Context, context: &Shared, parameters: &Array) -> Result {
    if let Some(notification) = parameters.get("notification") {
        if let Err(reason) = cx.resolve_callable(&notification.unref())? {
            return Err(cx.argument_exception(
                "TypeError",
                1,
                cat!("must be an array with valid callbacks as values, ", reason),
            ));
        }
        context.borrow_mut().notification = Some(notification.clone_unref());
    }
    match parameters.get("options").map(|options| options.clone_unref().into_array()) {
        Some(Some(options)) => set_options(cx, context, &options),
        Some(None) => Err(cx.error("TypeError", "Invalid stream/context parameter")),
        None => Ok(()),
    }
}

impl Functions for Natives {
    fn stream_context_create(cx: &mut Context, options: Option<&Array>, params: Option<&Array>) -> Result<Value> {
        let resource = register(cx, StreamContext::default()).into();
        let context = context_of(cx, &resource)?;
        options.map_or(Ok(()), |options| set_options(cx, &context, options))?;
        params.map_or(Ok(()), |params| set_parameters(cx, &context, params))?;
        Ok(resource)
    }

    fn stream_context_get_default(cx: &mut Context, options: Option<&Array>) -> Result<Value> {
        let resource = Value::from(or_default(cx, None));
        options.map_or(Ok(()), |options| Self::stream_context_set_options(cx, &resource, options))?;
        Ok(resource)
    }

    fn stream_context_set_default(cx: &mut Context, options: &Array) -> Result<Value> {
        Self::stream_context_get_default(cx, Some(options))
    }

    fn stream_context_get_options(cx: &mut Context, stream_or_context: &Value) -> Result<Array> {
        Ok(context_of(cx, stream_or_context)?.borrow().options.clone())
    }

    fn stream_context_set_option(
        cx: &mut Context,
        context: &Value,
        wrapper_or_options: &Value,
        option_name: Option<&Str>,
        value: Option<&Value>,
    ) -> Result {
        if cx.argument_count() == 2 {
            let advice = "is deprecated, use stream_context_set_options() instead";
            cx.raise(Level::DEPRECATED, &cat!("Calling stream_context_set_option() with 2 arguments ", advice))?;
        }
        let context = context_of(cx, context)?;
        let (position, problem, kind) = match (wrapper_or_options.view(), option_name, value) {
            (View::Array(options), None, None) => return set_options(cx, &context, options),
            (View::Str(wrapper), Some(name), Some(value)) => {
                set_option(&context, wrapper.into(), name.into(), value.clone());
                return Ok(());
            }
            (View::Array(_), Some(_), _) => (3, "must be null", "an array"),
            (View::Array(_), None, _) => (4, "cannot be provided", "an array"),
            (_, None, _) => (3, "cannot be null", "a string"),
            (_, Some(_), _) => (4, "must be provided", "a string"),
        };
        Err(cx.argument_error(position, cat!(problem, " when argument #2 ($wrapper_or_options) is ", kind)))
    }

    fn stream_context_set_options(cx: &mut Context, context: &Value, options: &Array) -> Result {
        let context = context_of(cx, context)?;
        set_options(cx, &context, options)
    }

    fn stream_context_get_params(cx: &mut Context, context: &Value) -> Result<Array> {
        let context = context_of(cx, context)?;
        let (context, mut parameters) = (context.borrow(), Array::new());
        if let Some(notification) = &context.notification {
            parameters.set("notification", notification.clone());
        }
        parameters.set("options", &context.options);
        Ok(parameters)
    }

    fn stream_context_set_params(cx: &mut Context, context: &Value, params: &Array) -> Result {
        let context = context_of(cx, context)?;
        set_parameters(cx, &context, params)
    }
}
