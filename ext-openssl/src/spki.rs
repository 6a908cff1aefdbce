//! Netscape's signed public keys and challenges.

use howdah_ext_api::loadable::{Context, Object, Result, Str, cat};

use crate::errors::{Attempt, Failure, OrWarn, attempt, succeeds};
use crate::libcrypto::{SignedKey, Signer};
use crate::{digests, keys};

howdah_ext_api::declarations!("spki");

fn read(cx: &mut Context, text: &Str) -> Attempt<SignedKey> {
    let text = Vec::from_iter(text.iter().copied().filter(|byte| !b"\r\n".contains(byte)));
    if text.is_empty() {
        return Err(Failure::Warning("Invalid SPKAC"));
    }
    SignedKey::from_base64(&text).or_warn(cx, "Unable to decode supplied SPKAC")
}

impl Functions for Natives {
    fn openssl_spki_new(cx: &mut Context, key: &Object, challenge: &Str, digest: i64) -> Result<Option<Str>> {
        attempt(cx, |cx| {
            let (key, digest) = (keys::private(cx, 1, &key.into(), None)?, digests::by_value(&digest.into())?);
            let signed = SignedKey::new(&Signer(&key, digest), challenge);
            Ok(Str::new(&cat!(
                "SPKAC=",
                signed.or_warn(cx, "Unable to sign with specified digest algorithm")?.to_base64()
            )))
        })
    }

    fn openssl_spki_verify(cx: &mut Context, text: &Str) -> Result<bool> {
        succeeds(cx, |cx| Ok(read(cx, text)?.verify()?))
    }

    fn openssl_spki_export(cx: &mut Context, text: &Str) -> Result<Option<Str>> {
        attempt(cx, |cx| Ok(Str::new(&read(cx, text)?.key()?.public_key_to_pem()?)))
    }

    fn openssl_spki_export_challenge(cx: &mut Context, text: &Str) -> Result<Option<Str>> {
        attempt(cx, |cx| Ok(Str::new(read(cx, text)?.challenge())))
    }
}
