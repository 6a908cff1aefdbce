//! Hashing piece by piece.

use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, Str, This, Value, cat};

use crate::algorithm::{Algorithm, Tuning, present};
use crate::hashers::{Output, State};
use crate::keyed::Hmac;
use crate::serialization::Defect;

howdah_ext_api::declarations!("context");

const HMAC: i64 = 1;
const ILL_FORMED: &str = "Incomplete or ill-formed serialization data";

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
    pub(crate) fn new(inner: Box<dyn State>, outer: Option<Box<dyn State>>) -> Self {
        Self { name: "", inner: Some(inner), outer }
    }

    /// Gives nothing if the result has been taken.
    pub(crate) fn absorb(&mut self, data: &[u8]) -> Option<()> {
        self.inner.as_mut().map(|state| state.absorb(data))
    }

    pub(crate) fn finish(&mut self) -> Option<Output> {
        let digest = self.inner.take()?.digest_with(b"");
        Some(self.outer.take().map(|outer| outer.digest_with(&digest)).unwrap_or(digest))
    }

    fn into_object(self, cx: &mut Context) -> Result<Object> {
        let class = cx.class("HashContext")?;
        let object = cx.instantiate(class)?;
        object.state().map(|state| state.replace(self));
        Ok(object)
    }
}

/// Runs an action that gives nothing if the context is finished.
pub(crate) fn with_progress<T>(
    cx: &mut Context,
    context: &Object,
    action: impl FnOnce(&mut Progress) -> Option<T>,
) -> Result<T> {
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
        Progress { name: algorithm.name, ..Progress::new(inner, outer) }.into_object(cx)
    }

    fn hash_update(cx: &mut Context, context: &Object, data: &Str) -> Result {
        with_progress(cx, context, |progress| progress.absorb(data))
    }

    fn hash_final(cx: &mut Context, context: &Object, binary: bool) -> Result<Str> {
        with_progress(cx, context, Progress::finish).map(|digest| present(&digest, binary))
    }

    fn hash_copy(cx: &mut Context, context: &Object) -> Result<Object> {
        with_progress(cx, context, |progress| progress.duplicate())?.into_object(cx)
    }
}

impl HashContextMethods for Natives {
    fn serialize(cx: &mut Context, this: This<'_, Progress>) -> Result<Array> {
        let progress = this.get();
        let (name, saved) = (progress.name, progress.inner.as_ref().and_then(|state| state.save()));
        let is_keyed = progress.outer.is_some();
        drop(progress);
        let subject = match saved {
            _ if is_keyed => cat!("with HASH_HMAC option"),
            None => cat!("for algorithm \"", name, "\""),
            Some((fields, version)) => {
                let parts: [Value; 5] =
                    [name.into(), Value::int(0), fields.into(), version.into(), Array::new().into()];
                return Ok(parts.into_iter().collect());
            }
        };
        Err(cx.error("Exception", cat!("HashContext ", subject, " cannot be serialized")))
    }

    fn unserialize(cx: &mut Context, this: This<'_, Progress>, data: &Array) -> Result {
        if this.get().inner.is_some() {
            return Err(cx.error("Exception", "HashContext::__unserialize called on initialized object"));
        }
        let (progress, properties) = restore(data).map_err(|message| cx.error("Exception", message))?;
        *this.get_mut() = progress;
        cx.restore_properties(this.object(), properties)
    }

    fn debug_info(_: &mut Context, this: This<'_, Progress>) -> Result<Array> {
        let mut info = Array::new();
        info.set("algo", this.get().name);
        Ok(info)
    }
}

/// The state and the properties in what `__serialize` gave. The error is an exception's message.
fn restore(data: &Array) -> std::result::Result<(Progress, &Array), Vec<u8>> {
    let part = |index: i64| data.get(index);
    let parts = || Some((part(0)?.as_str()?, part(1)?.as_int()?, part(2)?, part(3)?.as_int()?, part(4)?.as_array()?));
    let (name, flags, fields, version, properties) = parts().ok_or(ILL_FORMED)?;
    if flags & HMAC != 0 {
        return Err("HashContext with HASH_HMAC option cannot be serialized".into());
    }
    let Algorithm { name, start, .. } = Algorithm::find(name).ok_or("Unknown hash algorithm")?;
    let mut state = start(&Tuning::default());
    match state.load(fields, version) {
        Some(Ok(())) => Ok((Progress { name, ..Progress::new(state, None) }, properties)),
        Some(Err(Defect(code))) => Err(cat!(ILL_FORMED, " (\"", *name, "\" code ", code, ")")),
        None => Err(cat!("Hash algorithm \"", *name, "\" cannot be unserialized")),
    }
}
