//! The functions on a `CurlShareHandle`, and shares that outlive a request.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use curl_sys as sys;
use howdah_ext_api::loadable::{Array, Context, NativeState, Object, Result, Str, Value, View, cat};

use crate::handle::state;
use crate::libcurl::Share;

howdah_ext_api::declarations!("share");

const COOKIES: i64 = 2;
/// `CURL_LOCK_DATA_DNS`, `SSL_SESSION`, `CONNECT` and `PSL`.
const CACHES: std::ops::RangeInclusive<i64> = 3..=6;

/// Lives in each share handle, persistent or not.
#[derive(Default)]
pub struct ShareHandle {
    pub share: Rc<Share>,
    error: sys::CURLSHcode,
}

impl NativeState for ShareHandle {
    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

/// The process's shares, by what they share.
#[derive(Default)]
struct PersistentShares(HashMap<BTreeSet<i64>, Rc<Share>>);

impl Functions for Natives {
    fn curl_share_init(cx: &mut Context) -> Result<Object> {
        cx.instantiate("CurlShareHandle")
    }

    fn curl_share_init_persistent(cx: &mut Context, options: &Array) -> Result<Object> {
        const CLASS: &str = "CurlSharePersistentHandle";
        if options.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let kinds = options.values().map(|kind| persistent_kind(cx, kind)).collect::<Result<BTreeSet<_>>>()?;
        let object = cx.instantiate(CLASS)?;
        cx.set_property(&object, b"options", kinds.iter().copied().collect::<Array>().into(), Some(CLASS))?;
        let share = cx.process_state::<PersistentShares>().0.entry(kinds).or_insert_with_key(|kinds| {
            let share = Share::default();
            kinds.iter().for_each(|&kind| _ = share.set_shared(kind as i32, true));
            Rc::new(share)
        });
        state::<ShareHandle>(&object).borrow_mut().share = Rc::clone(share);
        Ok(object)
    }

    fn curl_share_setopt(cx: &mut Context, object: &Object, option: i64, value: &Value) -> Result<bool> {
        let handle = state::<ShareHandle>(object);
        let Ok(option @ (sys::CURLSHOPT_SHARE | sys::CURLSHOPT_UNSHARE)) = option.try_into() else {
            handle.borrow_mut().error = sys::CURLSHE_BAD_OPTION;
            return Err(cx.argument_error(2, "is not a valid cURL share option"));
        };
        let kind = value.to_int(cx)? as i32;
        let mut handle = handle.borrow_mut();
        handle.error = handle.share.set_shared(kind, option == sys::CURLSHOPT_SHARE);
        Ok(handle.error == sys::CURLSHE_OK)
    }

    fn curl_share_errno(_: &mut Context, object: &Object) -> Result<i64> {
        Ok(state::<ShareHandle>(object).borrow().error.into())
    }

    fn curl_share_strerror(_: &mut Context, code: i64) -> Result<Option<Str>> {
        Ok(Some(Share::describe(code as u32).into()))
    }
}

fn persistent_kind(cx: &mut Context, kind: Value) -> Result<i64> {
    let is_number = matches!(kind.view(), View::Null | View::Bool(_))
        || cx.call_function("is_numeric", std::slice::from_ref(&kind))?.to_bool();
    if !is_number {
        let given = cx.call_function("get_debug_type", &[kind])?.to_str(cx)?;
        return Err(cx.argument_exception("TypeError", 1, cat!("must contain only int values, ", given, " given")));
    }
    match kind.to_int(cx)? {
        kind if CACHES.contains(&kind) => Ok(kind),
        COOKIES => Err(cx.argument_error(
            1,
            "must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP requests is unsafe",
        )),
        _ => Err(cx.argument_error(1, "must contain only CURL_LOCK_DATA_* constants")),
    }
}
