//! Filters that are a script's classes, and the buckets that they handle.

use std::collections::VecDeque;
use std::mem;

use howdah_ext_api::linked::*;

use super::{Flush, Verdict, builtin};
use crate::failure::refuse;
use crate::handle::Handle;
use crate::open::register;
use crate::stream::Stream;

howdah_ext_api::declarations!("filter/user");

const FEED_ME: i64 = 1;
const PASS_ON: i64 = 2;

/// Class names by filter name or pattern.
#[derive(Default)]
struct Classes(Array);

/// Pieces of data, each with the id of the bucket that it came from.
struct Brigade(VecDeque<Piece>);

type Piece = (i64, Str);

impl ResourceType for Brigade {
    const NAME: &'static str = "userfilter.bucket brigade";
}

/// What gives a `StreamBucket` its identity, and its data should the property go.
struct Bucket(Str);

impl ResourceType for Bucket {
    const NAME: &'static str = "userfilter.bucket";
}

pub(super) fn names(cx: &mut Context) -> Vec<Str> {
    cx.request_state::<Classes>().0.keys().map(Key::to_str).collect()
}

pub(super) fn class_for(cx: &mut Context, name: &[u8]) -> Option<Str> {
    let classes = &cx.request_state::<Classes>().0;
    let mut patterns =
        builtin::patterns(name).take_while(|pattern| !builtin::names().any(|known| known.as_bytes() == pattern));
    patterns.find_map(|pattern| classes.get(&pattern[..])?.as_str().cloned())
}

fn call_if_present(cx: &mut Context, object: &Object, method: &str) -> Result<Value> {
    cx.method(object, method).map_or(Ok(Value::NULL), |method| cx.call(&method, &[]))
}

pub(super) fn create(cx: &mut Context, name: &[u8], class: &Str, parameters: Option<&Value>) -> Result<Option<Object>> {
    let Some(class) = cx.find_class(class)? else {
        return refuse(
            cx,
            cat!("User-filter \"", name, "\" requires class \"", class, "\", but that class is not defined"),
        );
    };
    let object = cx.instantiate(class)?;
    cx.set_property(&object, &"filtername".into(), name.into(), Some(class))?;
    if let Some(parameters) = parameters {
        cx.set_property(&object, &"params".into(), parameters.clone(), Some(class))?;
    }
    Ok((call_if_present(cx, &object, "onCreate")?.as_bool() != Some(false)).then_some(object))
}

pub(super) fn close(cx: &mut Context, object: &Object) -> Result {
    call_if_present(cx, object, "onClose").map(drop)
}

fn take_buckets(brigade: &Resource) -> Vec<Str> {
    let buckets = brigade.get::<Brigade>().map(|brigade| mem::take(&mut brigade.borrow_mut().0));
    buckets.into_iter().flatten().map(|(_, bytes)| bytes).collect()
}

/// Calls `filter` with `$this->stream` set. It is emptied afterwards, or the stream would never be released.
fn call_filter(cx: &mut Context, object: &Object, handle: &Handle, arguments: &[Value]) -> Result<Value> {
    let (name, scope) = (Str::from("stream"), Some(cx.class_of(object)));
    let has_property = cx.find_property(object, &name, scope)?.is_some();
    if has_property {
        // A stream that has no resource, or no longer has one, still needs one to make buckets with.
        let stream = handle.resource.clone().unwrap_or_else(|| register(cx, Stream::output()));
        cx.set_property(object, &name, stream.into(), scope)?;
    }
    let refused_closing = mem::replace(&mut handle.state().refuses_closing, true);
    let result = cx.call_method(object, "filter", arguments);
    handle.state().refuses_closing = refused_closing;
    let result = result?;
    if has_property {
        cx.set_property(object, &name, Value::NULL, scope)?;
    }
    Ok(result)
}

pub(super) fn run(
    cx: &mut Context,
    object: &Object,
    handle: &Handle,
    input: Vec<Str>,
    flush: Flush,
) -> Result<(Verdict, usize)> {
    let input = register(cx, Brigade(input.into_iter().map(|bytes| (0, bytes)).collect()));
    let (output, consumed) = (register(cx, Brigade(VecDeque::new())), Ref::new(0_i64.into()));
    let arguments = [(&input).into(), (&output).into(), (&consumed).into(), (flush == Flush::Closing).into()];
    let result = call_filter(cx, object, handle, &arguments)?;
    if !take_buckets(&input).is_empty() {
        cx.warn("Unprocessed filter buckets remaining on input brigade")?;
    }
    let verdict = match result.to_int_silently() {
        PASS_ON => Verdict::PassOn(take_buckets(&output)),
        FEED_ME => Verdict::FeedMe,
        _ => Verdict::Failed,
    };
    Ok((verdict, consumed.get().to_int_silently().max(0) as usize))
}

fn bucket_object(cx: &mut Context, bytes: Str) -> Result<Object> {
    let class = cx.class("StreamBucket")?;
    let (object, length) = (cx.instantiate(class)?, Value::from(bytes.len() as i64));
    let resource = register(cx, Bucket(bytes.clone())).into();
    for (name, value) in
        [("bucket", resource), ("data", bytes.into()), ("datalen", length.clone()), ("dataLength", length)]
    {
        cx.set_property(&object, &name.into(), value, None)?;
    }
    Ok(object)
}

/// Moves a bucket to one end of a brigade.
fn attach(cx: &mut Context, brigade: &Value, bucket: &Object, push: fn(&mut VecDeque<Piece>, Piece)) -> Result {
    let resource = cx.find_property(bucket, &"bucket".into(), None)?;
    let resource = resource.ok_or_else(|| cx.argument_error(2, "must have a \"bucket\" property"))?;
    let brigade = cx.resource_argument::<Brigade>(1, brigade)?;
    let original = cx.resource_argument::<Bucket>(2, &resource)?;
    let data = cx.find_property(bucket, &"data".into(), None)?.and_then(Value::into_str);
    let (id, buckets) = (resource.to_int_silently(), &mut brigade.borrow_mut().0);
    buckets.retain(|(other, _)| *other != id);
    push(buckets, (id, data.unwrap_or_else(|| original.borrow().0.clone())));
    Ok(())
}

impl Functions for Natives {
    fn stream_filter_register(cx: &mut Context, filter_name: &Str, class: &Str) -> Result<bool> {
        if let Some(index) = [filter_name, class].iter().position(|text| text.is_empty()) {
            return Err(cx.argument_error(index + 1, "must be a non-empty string"));
        }
        let classes = &mut cx.request_state::<Classes>().0;
        let is_free =
            !classes.contains_key(filter_name) && !builtin::names().any(|name| *name.as_bytes() == **filter_name);
        if is_free {
            classes.set(filter_name, class);
        }
        Ok(is_free)
    }

    fn stream_bucket_make_writeable(cx: &mut Context, brigade: &Value) -> Result<Option<Object>> {
        let first = cx.resource_argument::<Brigade>(1, brigade)?.borrow_mut().0.pop_front();
        first.map(|(_, bytes)| bucket_object(cx, bytes)).transpose()
    }

    fn stream_bucket_prepend(cx: &mut Context, brigade: &Value, bucket: &Object) -> Result {
        attach(cx, brigade, bucket, VecDeque::push_front)
    }

    fn stream_bucket_append(cx: &mut Context, brigade: &Value, bucket: &Object) -> Result {
        attach(cx, brigade, bucket, VecDeque::push_back)
    }

    fn stream_bucket_new(cx: &mut Context, stream: &Value, buffer: &Str) -> Result<Object> {
        Handle::argument(cx, 1, stream)?;
        bucket_object(cx, buffer.clone())
    }
}
