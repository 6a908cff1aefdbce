//! HMAC, and the key derivations built on it.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, cat};

use crate::algorithm::{Algorithm, Tuning, present};
use crate::hashers::{Output, State};

howdah_ext_api::declarations!("keyed");

/// The two hashers of RFC 2104, each past its padded key.
pub(crate) struct Hmac {
    pub(crate) inner: Box<dyn State>,
    pub(crate) outer: Box<dyn State>,
}

impl Hmac {
    /// There is none for an algorithm that is not cryptographic.
    pub(crate) fn new(algorithm: &Algorithm, key: &[u8]) -> Option<Self> {
        let (block_size, tuning) = (algorithm.block_size?, Tuning::default());
        let shortened = (key.len() > block_size).then(|| (algorithm.digest)(&tuning, key));
        let [inner, outer] = [0x36, 0x5c].map(|mask| {
            let mut block = smallvec::SmallVec::<[u8; 256]>::from_elem(mask, block_size);
            block.iter_mut().zip(shortened.as_deref().unwrap_or(key)).for_each(|(byte, key)| *byte ^= key);
            let mut state = (algorithm.start)(&tuning);
            state.absorb(&block);
            state
        });
        Some(Self { inner, outer })
    }

    pub(crate) fn argument(cx: &mut Context, name: &[u8], key: &[u8]) -> Result<Self> {
        let hmac = Algorithm::find(name).and_then(|algorithm| Self::new(algorithm, key));
        hmac.ok_or_else(|| cx.argument_error(1, "must be a valid cryptographic hashing algorithm"))
    }

    fn sign(&self, message: &[u8]) -> Output {
        self.outer.digest_with(&self.inner.digest_with(message))
    }
}

impl Functions for Natives {
    fn hash_hmac(cx: &mut Context, name: &Str, data: &Str, key: &Str, binary: bool) -> Result<Str> {
        Ok(present(&Hmac::argument(cx, name, key)?.sign(data), binary))
    }

    fn hash_pbkdf2(
        cx: &mut Context,
        name: &Str,
        password: &Str,
        salt: &Str,
        iterations: i64,
        length: i64,
        binary: bool,
        _options: &Array,
    ) -> Result<Str> {
        let hmac = Hmac::argument(cx, name, password)?;
        if iterations <= 0 {
            return Err(cx.argument_error(4, "must be greater than 0"));
        }
        let length = usize::try_from(length).map_err(|_| cx.argument_error(5, "must be greater than or equal to 0"))?;
        let mut key = StrBuf::with_capacity(cx.reserve(length, 1)?);
        for number in 1..=u32::MAX {
            let mut link = hmac.sign(&cat!(salt, number.to_be_bytes()));
            let mut block = link.clone();
            for _ in 1..iterations {
                link = hmac.sign(&link);
                block.iter_mut().zip(&link).for_each(|(sum, byte)| *sum ^= byte);
            }
            key.extend(&present(&block, binary));
            if key.len() >= length {
                break;
            }
        }
        if length > 0 {
            key.truncate(length);
        }
        Ok(key.finish())
    }

    fn hash_hkdf(cx: &mut Context, name: &Str, key: &Str, length: i64, info: &Str, salt: &Str) -> Result<Str> {
        let secret = Hmac::argument(cx, name, salt)?.sign(key);
        let max_length = usize::from(u8::MAX) * secret.len();
        let length = match usize::try_from(length) {
            _ if key.is_empty() => return Err(cx.argument_error(2, "must not be empty")),
            Err(_) => return Err(cx.argument_error(3, "must be greater than or equal to 0")),
            Ok(0) => secret.len(),
            Ok(length) if length <= max_length => length,
            Ok(_) => return Err(cx.argument_error(3, cat!("must be less than or equal to ", max_length))),
        };
        let hmac = Hmac::argument(cx, name, &secret)?;
        let (mut derived, mut block) = (StrBuf::with_capacity(length), Output::new());
        for number in 1..=length.div_ceil(secret.len()) as u8 {
            block = hmac.sign(&cat!(block[..], info, [number]));
            derived.extend(&block);
        }
        derived.truncate(length);
        Ok(derived.finish())
    }
}
