//! Putting filters on streams, and taking them off.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use howdah_ext_api::linked::*;

use super::{End, Filter, Side, builtin, create, user};
use crate::failure::refuse;
use crate::handle::Handle;
use crate::open::register;
use crate::stream::Stream;

howdah_ext_api::declarations!("filter/functions");

/// The state of a `stream filter` resource, which keeps neither the filter nor its stream alive.
#[derive(Clone)]
struct Attachment {
    stream: Weak<RefCell<Stream>>,
    side: Side,
    filter: Weak<Filter>,
}

impl ResourceType for Attachment {
    const NAME: &'static str = "stream filter";
}

fn attach(
    cx: &mut Context,
    stream: &Value,
    name: &Str,
    mode: i64,
    parameters: Option<&Value>,
    end: End,
) -> Result<Value> {
    let handle = Handle::argument(cx, 1, stream)?;
    let sides = match mode & 3 {
        0 => Side::of_mode(&handle.peek().mode),
        1 => &[Side::Read],
        2 => &[Side::Write],
        _ => &[Side::Read, Side::Write],
    };
    let mut last = None;
    for &side in sides {
        let Some(filter) = create(cx, name, parameters)? else { return Ok(Value::FALSE) };
        last = Some(Attachment { stream: Rc::downgrade(&handle.stream), side, filter: Rc::downgrade(&filter) });
        if !handle.add_filter(cx, side, end, filter)? {
            return Ok(Value::FALSE);
        }
    }
    Ok(last.map_or(Value::FALSE, |attachment| register(cx, attachment).into()))
}

impl Functions for Natives {
    fn stream_filter_append(
        cx: &mut Context,
        stream: &Value,
        name: &Str,
        mode: i64,
        params: Option<&Value>,
    ) -> Result<Value> {
        attach(cx, stream, name, mode, params, End::Back)
    }

    fn stream_filter_prepend(
        cx: &mut Context,
        stream: &Value,
        name: &Str,
        mode: i64,
        params: Option<&Value>,
    ) -> Result<Value> {
        attach(cx, stream, name, mode, params, End::Front)
    }

    fn stream_filter_remove(cx: &mut Context, stream_filter: &Value) -> Result<bool> {
        let attachment = cx.resource_argument::<Attachment>(1, stream_filter)?.borrow().clone();
        let Some((stream, filter)) = attachment.stream.upgrade().zip(attachment.filter.upgrade()) else {
            return Err(cx.resource_error(1, Attachment::NAME, stream_filter));
        };
        if !(Handle { stream, resource: None }).remove_filter(cx, attachment.side, &filter)? {
            return refuse(cx, "Unable to flush filter, not removing");
        }
        stream_filter.as_resource().inspect(|resource| resource.close());
        Ok(true)
    }

    fn stream_get_filters(cx: &mut Context) -> Result<Array> {
        Ok(builtin::names().map(Str::from).chain(user::names(cx)).collect())
    }
}
