//! Function bodies that are decoded and verified when they are first needed.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::codec::{Codec, Reader};
use crate::verify::{Outline, verify_body};
use crate::{Body, DecodeError, FunctionId, Unit};

/// An encoded unit, shared by the bodies that lie in it.
pub(crate) struct Image {
    pub bytes: Cow<'static, [u8]>,
    /// Set once the unit's declarations are decoded.
    pub outline: OnceLock<Outline>,
    pub fallback: Option<Fallback>,
}

type Recompile = Box<dyn Fn(&dyn Fn(&Unit) -> bool) -> Unit + Send + Sync>;

/// Supplies the bodies whose stored form is invalid.
pub(crate) struct Fallback {
    recompile: Recompile,
    unit: OnceLock<Box<Unit>>,
}

impl Fallback {
    pub fn new(recompile: Recompile) -> Self {
        Self { recompile, unit: OnceLock::new() }
    }

    /// A body is valid in any unit with the same outline.
    fn body(&self, outline: &Outline, function: FunctionId) -> Result<Body, DecodeError> {
        let unit = self.unit.get_or_init(|| Box::new((self.recompile)(&|unit| Outline::of(unit) == *outline)));
        let function = unit.functions.get(function.0 as usize).ok_or(DecodeError::Malformed("unit"))?;
        function.body.try_get().cloned()
    }
}

/// Where a body's encoding lies.
#[derive(Clone)]
struct Stored {
    image: Arc<Image>,
    range: Range<usize>,
    function: FunctionId,
}

/// A [`Body`] that a stored unit decodes when it is first needed.
#[derive(Clone, Default)]
pub struct LazyBody {
    body: OnceLock<Box<Body>>,
    stored: Option<Stored>,
}

impl LazyBody {
    pub fn new(body: Body) -> Self {
        Self { body: Box::new(body).into(), stored: None }
    }

    /// The body. A stored one is decoded and verified first, once.
    ///
    /// # Panics
    ///
    /// If a stored body is invalid, and its unit came from [`Unit::decode`], which has no fallback.
    #[inline]
    pub fn get(&self) -> &Body {
        self.try_get().unwrap_or_else(|error| refuse(&error))
    }

    /// As [`Self::get`], but a body that has to be decoded is kept only if it passes a test.
    pub fn peek(&self, is_worth_keeping: impl FnOnce(&Body) -> bool) -> Cow<'_, Body> {
        let Some(stored) = self.stored.as_ref().filter(|_| !self.is_loaded()) else { return Cow::Borrowed(self.get()) };
        match stored.decode().unwrap_or_else(|error| refuse(&error)) {
            body if is_worth_keeping(&body) => Cow::Borrowed(self.body.get_or_init(|| Box::new(body))),
            body => Cow::Owned(body),
        }
    }

    /// The body, or what is wrong with its stored form.
    #[inline]
    pub fn try_get(&self) -> Result<&Body, DecodeError> {
        match self.body.get() {
            Some(body) => Ok(body),
            None => self.load(),
        }
    }

    /// Changes the body, which from then on is not the stored one.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Body)) {
        self.get();
        self.stored = None;
        if let Some(body) = self.body.get_mut() {
            change(body);
        }
    }

    /// Whether [`Self::get`] has nothing left to decode.
    pub fn is_loaded(&self) -> bool {
        self.stored.is_none() || self.body.get().is_some()
    }

    #[cold]
    fn load(&self) -> Result<&Body, DecodeError> {
        let body = self.stored.as_ref().map(Stored::decode).transpose()?.unwrap_or_default();
        Ok(self.body.get_or_init(|| Box::new(body)))
    }
}

#[cold]
fn refuse(error: &DecodeError) -> ! {
    panic!("refusing to run stored bytecode: {error}")
}

impl Stored {
    fn decode(&self) -> Result<Body, DecodeError> {
        let outline = self.image.outline.get().ok_or(DecodeError::Malformed("unit"))?;
        let verified = |body| Ok(verify_body(outline, self.function, &body).map(|()| body)?);
        match (Reader::new(&self.image, self.range.clone()).finish().and_then(verified), &self.image.fallback) {
            (Err(_), Some(fallback)) => fallback.body(outline, self.function).and_then(verified),
            (body, _) => body,
        }
    }
}

/// A body is encoded behind its length, so that decoding a unit can step over it.
impl Codec for LazyBody {
    fn write(&self, out: &mut Vec<u8>) {
        let Some(Stored { image, range, .. }) = &self.stored else {
            let start = out.len();
            out.extend(0u32.to_le_bytes());
            self.get().write(out);
            let length = (out.len() - start - size_of::<u32>()) as u32;
            return out[start..][..size_of::<u32>()].copy_from_slice(&length.to_le_bytes());
        };
        out.extend((range.len() as u32).to_le_bytes());
        out.extend(&image.bytes[range.clone()]);
    }

    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        let length = u32::from_le_bytes(input.array()?) as usize;
        let start = input.position();
        input.bytes(length)?;
        let stored = Stored { image: input.image.clone(), range: start..start + length, function: input.next_function };
        input.next_function.0 += 1;
        Ok(Self { body: OnceLock::new(), stored: Some(stored) })
    }
}

impl PartialEq for LazyBody {
    fn eq(&self, other: &Self) -> bool {
        self.try_get() == other.try_get()
    }
}

impl fmt::Debug for LazyBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.try_get() {
            Ok(body) => body.fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}
