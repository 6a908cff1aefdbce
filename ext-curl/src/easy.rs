//! The functions on a `CurlHandle`.

use curl_sys as sys;
use howdah_ext_api::loadable::{Array, Context, NativeState, Object, Result, Str, Value};

use crate::handle::{Channel, Handle, Options, Target, easy, handle};
use crate::libcurl::Easy;
use crate::options;
use crate::session::{Owner, Session, drop_closed_streams};

howdah_ext_api::declarations!("easy");

impl Functions for Natives {
    fn curl_init(cx: &mut Context, url: Option<&Str>) -> Result<Option<Object>> {
        let object = cx.instantiate("CurlHandle")?;
        options::set_defaults(cx, &easy(&object));
        let is_set = url.map_or(Ok(true), |url| options::set(cx, &object, sys::CURLOPT_URL.into(), &url.into()))?;
        Ok(is_set.then_some(object))
    }

    fn curl_copy_handle(cx: &mut Context, object: &Object) -> Result<Option<Object>> {
        let duplicate = handle(object).borrow().duplicate();
        match duplicate {
            Some(duplicate) => duplicate.into_object(cx).map(Some),
            None => cx.warn("Cannot duplicate cURL handle").map(|()| None),
        }
    }

    fn curl_reset(cx: &mut Context, object: &Object) -> Result {
        if handle(object).borrow().running_hooks > 0 {
            return Err(cx.error("Error", "curl_reset(): Attempt to reset cURL handle from a callback"));
        }
        let easy = easy(object);
        if !easy.reset() {
            return Err(cx.error("Error", "curl_reset(): Attempt to reset cURL handle during a transfer"));
        }
        options::set_defaults(cx, &easy);
        handle(object).borrow_mut().options = Options::default();
        Ok(())
    }

    fn curl_setopt(cx: &mut Context, object: &Object, option: i64, value: &Value) -> Result<bool> {
        options::set(cx, object, option, value)
    }

    fn curl_setopt_array(cx: &mut Context, object: &Object, options: &Array) -> Result<bool> {
        for (option, value) in options {
            let option = option.as_int().ok_or_else(|| cx.argument_error(2, "contains an invalid cURL option"))?;
            if !options::set(cx, object, option, &value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn curl_exec(cx: &mut Context, object: &Object) -> Result<Value> {
        drop_closed_streams(cx, object)?;
        handle(object).borrow_mut().prepare();
        let code = Session::run(cx, Owner::Easy(object), |session| {
            let code = easy(object).perform(session);
            handle(object).borrow_mut().record(code);
            code
        })?;
        if code != sys::CURLE_OK {
            return Ok(Value::FALSE);
        }
        flush_streams(cx, object)?;
        Ok(handle(object).borrow().content().map_or(Value::TRUE, Value::from))
    }

    fn curl_pause(cx: &mut Context, object: &Object, flags: i64) -> Result<i64> {
        Session::run(cx, Owner::Easy(object), |session| easy(object).pause(flags as i32, session).into())
    }

    fn curl_upkeep(_: &mut Context, object: &Object) -> Result<bool> {
        let code = easy(object).upkeep();
        Ok(handle(object).borrow_mut().record(code))
    }

    fn curl_errno(_: &mut Context, object: &Object) -> Result<i64> {
        Ok(handle(object).borrow().error.into())
    }

    fn curl_error(_: &mut Context, object: &Object) -> Result<Str> {
        let handle = handle(object).borrow();
        Ok(match (handle.error, handle.easy.message()) {
            (sys::CURLE_OK, _) => Str::default(),
            (code, message) if message.is_empty() => Easy::describe(code).into(),
            (_, message) => Str::new(&message),
        })
    }

    fn curl_strerror(_: &mut Context, code: i64) -> Result<Option<Str>> {
        Ok(Some(Easy::describe(code as u32).into()))
    }

    fn curl_escape(_: &mut Context, object: &Object, text: &Str) -> Result<Option<Str>> {
        Ok(easy(object).escape(text).as_deref().map(Str::new))
    }

    fn curl_unescape(_: &mut Context, object: &Object, text: &Str) -> Result<Option<Str>> {
        Ok(easy(object).unescape(text).as_deref().map(Str::new))
    }
}

fn flush_streams(cx: &mut Context, object: &Object) -> Result {
    let streams = {
        let options = &handle(object).borrow().options;
        [(options.body, Channel::Body), (options.header, Channel::Header)]
            .map(|(target, channel)| options.streams.get(&channel).filter(|_| target == Target::Stream).cloned())
    };
    streams.into_iter().flatten().try_for_each(|stream| cx.call_function("fflush", &[stream]).map(drop))
}
