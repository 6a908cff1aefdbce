//! Hashing piece by piece.

use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, Str, This};

use crate::algorithm::{Algorithm, State, present};
use crate::keyed::Hmac;

howdah_ext_api::declarations!("context");

const HMAC: i64 = 1;

/// The state of a `HashContext`.
#[derive(Default)]
pub(crate) struct Progress {
    name: &'static str,
    /// Gone once the result has been taken.
    inner: Option<Box<dyn State>>,
    /// The second hasher of an HMAC.
    outer: Option<Box<dyn State>>,
}

impl NativeState for Progress {
    fn duplicate(&self) -> Option<Self> {
        let outer = self.outer.as_deref().map(State::duplicate);
        Some(Self { name: self.name, inner: Some(self.inner.as_deref()?.duplicate()), outer })
    }
}

impl Progress {
    fn into_object(self, cx: &mut Context) -> Result<Object> {
        let class = cx.class("HashContext")?;
        let object = cx.instantiate(class)?;
        object.state().map(|state| state.replace(self));
        Ok(object)
    }
}

/// Runs an action that gives nothing if the context is finished.
fn with_progress<T>(cx: &mut Context, context: &Object, action: impl FnOnce(&mut Progress) -> Option<T>) -> Result<T> {
    let result = context.state().and_then(|state| action(&mut state.borrow_mut()));
    result.ok_or_else(|| cx.argument_exception("TypeError", 1, "must be a valid, non-finalized HashContext"))
}

impl Functions for Natives {
    fn hash_init(cx: &mut Context, name: &Str, flags: i64, key: &Str, options: &Array) -> Result<Object> {
        let algorithm = Algorithm::argument(cx, name)?;
        let (inner, outer) = match (flags & HMAC != 0).then(|| Hmac::new(algorithm, key)) {
            None => ((algorithm.start)(&algorithm.tuning(cx, options)?), None),
            Some(None) => {
                return Err(cx.argument_error(1, "must be a cryptographic hashing algorithm if HMAC is requested"));
            }
            Some(_) if key.is_empty() => return Err(cx.argument_error(3, "must not be empty when HMAC is requested")),
            Some(Some(Hmac { inner, outer })) => (inner, Some(outer)),
        };
        Progress { name: algorithm.name, inner: Some(inner), outer }.into_object(cx)
    }

    fn hash_update(cx: &mut Context, context: &Object, data: &Str) -> Result {
        with_progress(cx, context, |progress| progress.inner.as_mut().map(|state| state.absorb(data)))
    }

    fn hash_final(cx: &mut Context, context: &Object, binary: bool) -> Result<Str> {
        with_progress(cx, context, |progress| {
            let digest = progress.inner.take()?.digest_with(b"");
            Some(present(&progress.outer.take().map(|outer| outer.digest_with(&digest)).unwrap_or(digest), binary))
        })
    }

    fn hash_copy(cx: &mut Context, context: &Object) -> Result<Object> {
        with_progress(cx, context, |progress| progress.duplicate())?.into_object(cx)
    }
}

impl HashContextMethods for Natives {
    fn debug_info(_: &mut Context, this: This<'_, Progress>) -> Result<Array> {
        let mut info = Array::new();
        info.set("algo", this.get().name);
        Ok(info)
    }
}
