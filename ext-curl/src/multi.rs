//! The functions on a `CurlMultiHandle`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use curl_sys as sys;
use howdah_ext_api::loadable::{Array, Callable, Context, NativeState, Object, Ref, Result, Str, Tracer, Value};

use crate::handle::{easy, handle, state};
use crate::libcurl::{Easy, Id, Multi};
use crate::session::{Owner, Session, callback_option, drop_closed_streams};

howdah_ext_api::declarations!("multi");

const PUSH_FUNCTION: i64 = 20014;
const PUSH_OK: i64 = 0;

/// Lives in each `CurlMultiHandle`.
#[derive(Default)]
pub struct MultiHandle {
    multi: Rc<Multi>,
    /// Each `CurlHandle`, with its place in the order of adding.
    members: HashMap<Id, (u64, Object)>,
    added: u64,
    on_push: Option<Callable>,
    error: sys::CURLMcode,
}

impl NativeState for MultiHandle {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.members.values().for_each(|(_, member)| tracer.object(member));
        self.on_push.iter().for_each(|callable| callable.trace(tracer));
    }

    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

impl MultiHandle {
    pub fn member(&self, easy: Id) -> Option<Object> {
        self.members.get(&easy).map(|(_, member)| member.clone())
    }

    fn members_in_order(&self) -> Vec<Object> {
        let mut members: Vec<_> = self.members.values().collect();
        members.sort_unstable_by_key(|(place, _)| place);
        members.into_iter().map(|(_, member)| member.clone()).collect()
    }

    fn enrol(&mut self, member: &Object) {
        self.added += 1;
        self.members.insert(easy(member).id(), (self.added, member.clone()));
    }
}

fn pool(object: &Object) -> &RefCell<MultiHandle> {
    state(object)
}

fn multi(object: &Object) -> Rc<Multi> {
    Rc::clone(&pool(object).borrow().multi)
}

/// Remembers a result for `curl_multi_errno`.
fn record(object: &Object, code: sys::CURLMcode) -> i64 {
    pool(object).borrow_mut().error = code;
    code.into()
}

/// Asks the script whether it wants a transfer that a server has pushed.
pub fn offer_push(
    cx: &mut Context,
    object: &Object,
    parent: &Object,
    easy: Rc<Easy>,
    headers: &[&[u8]],
) -> Result<bool> {
    let Some(callable) = pool(object).borrow().on_push.clone() else { return Ok(false) };
    let pushed = handle(parent).borrow().with_same_options(easy);
    let pushed = pushed.into_object(cx)?;
    let headers: Array = headers.iter().copied().collect();
    let is_accepted = cx.call(&callable, &[parent.into(), (&pushed).into(), headers.into()])?.to_int(cx)? == PUSH_OK;
    if is_accepted {
        pool(object).borrow_mut().enrol(&pushed);
    }
    Ok(is_accepted)
}

impl Functions for Natives {
    fn curl_multi_init(cx: &mut Context) -> Result<Object> {
        cx.instantiate("CurlMultiHandle")
    }

    fn curl_multi_setopt(cx: &mut Context, object: &Object, option: i64, value: &Value) -> Result<bool> {
        let code = if option == PUSH_FUNCTION {
            let callable = callback_option(cx, "CURLMOPT_PUSHFUNCTION", value)?;
            pool(object).borrow_mut().on_push = callable;
            multi(object).subscribe_to_pushes(!value.is_null())
        } else if let Some(option) = option.try_into().ok().filter(|&option| Multi::takes_integer(option)) {
            let number = value.to_int(cx)?;
            if (option, number) == (sys::CURLMOPT_PIPELINING, sys::CURLPIPE_HTTP1) {
                cx.warn("CURLPIPE_HTTP1 is no longer supported")?;
            }
            multi(object).set_integer(option, number)
        } else {
            record(object, sys::CURLM_UNKNOWN_OPTION);
            return Err(cx.argument_error(2, "is not a valid cURL multi option"));
        };
        Ok(record(object, code) == 0)
    }

    fn curl_multi_add_handle(cx: &mut Context, object: &Object, member: &Object) -> Result<i64> {
        drop_closed_streams(cx, member)?;
        let code = multi(object).add(&easy(member));
        if code == sys::CURLM_OK {
            handle(member).borrow_mut().prepare();
            pool(object).borrow_mut().enrol(member);
        }
        Ok(record(object, code))
    }

    fn curl_multi_remove_handle(_: &mut Context, object: &Object, member: &Object) -> Result<i64> {
        let easy = easy(member);
        let code = multi(object).remove(&easy);
        if code == sys::CURLM_OK {
            pool(object).borrow_mut().members.remove(&easy.id());
        }
        Ok(record(object, code))
    }

    fn curl_multi_get_handles(_: &mut Context, object: &Object) -> Result<Array> {
        Ok(pool(object).borrow().members_in_order().into_iter().collect())
    }

    fn curl_multi_exec(cx: &mut Context, object: &Object, still_running: &Ref) -> Result<i64> {
        let members = pool(object).borrow().members_in_order();
        members.iter().try_for_each(|member| drop_closed_streams(cx, member))?;
        let (code, running) = Session::run(cx, Owner::Multi(object), |session| multi(object).perform(session))?;
        cx.assign(still_running, running.into())?;
        Ok(record(object, code))
    }

    fn curl_multi_select(cx: &mut Context, object: &Object, timeout: f64) -> Result<i64> {
        const LONGEST: f64 = i32::MAX as f64 / 1000.0;
        if !(0.0..=LONGEST).contains(&timeout) {
            return Err(cx.argument_error(2, format!("must be between 0 and {LONGEST:.6}")));
        }
        let ready = multi(object).wait((timeout * 1000.0) as i32);
        Ok(ready.inspect_err(|&code| _ = record(object, code)).unwrap_or(-1).into())
    }

    fn curl_multi_info_read(cx: &mut Context, object: &Object, queued: Option<&Ref>) -> Result<Option<Array>> {
        let Some((easy, result, remaining)) = multi(object).next_finished() else { return Ok(None) };
        if let Some(queued) = queued {
            cx.assign(queued, remaining.into())?;
        }
        let mut message = Array::new();
        message.set("msg", sys::CURLMSG_DONE);
        message.set("result", result);
        if let Some(member) = pool(object).borrow().member(easy) {
            handle(&member).borrow_mut().record(result);
            message.set("handle", member);
        }
        Ok(Some(message))
    }

    fn curl_multi_getcontent(_: &mut Context, member: &Object) -> Result<Option<Str>> {
        Ok(handle(member).borrow().content())
    }

    fn curl_multi_close(cx: &mut Context, object: &Object) -> Result {
        let members = pool(object).borrow().members_in_order();
        members.iter().try_for_each(|member| Self::curl_multi_remove_handle(cx, object, member).map(drop))
    }

    fn curl_multi_errno(_: &mut Context, object: &Object) -> Result<i64> {
        Ok(pool(object).borrow().error.into())
    }

    fn curl_multi_strerror(_: &mut Context, code: i64) -> Result<Option<Str>> {
        Ok(Some(Multi::describe(code as i32).into()))
    }
}
