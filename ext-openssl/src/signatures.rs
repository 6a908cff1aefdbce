//! Signatures, and RSA's raw operations.

use howdah_ext_api::loadable::{Context, Ref, Result, Str, Value};
use openssl::error::ErrorStack;
use openssl::md::Md;
use openssl::pkey::Id;
use openssl::pkey_ctx::{PkeyCtx, PkeyCtxRef};
use openssl::rsa::Padding;
use openssl::sign::{RsaPssSaltlen, Signer, Verifier};

use crate::errors::{Attempt, Failure, OrWarn, Queue, attempt, check_length, succeeds};
use crate::{digests, keys};

howdah_ext_api::declarations!("signatures");

type Step<T = ()> = std::result::Result<T, ErrorStack>;
/// Given no output, it tells how much room it needs.
type Transform<Half> = fn(&mut PkeyCtxRef<Half>, &[u8], Option<&mut [u8]>) -> Step<usize>;

/// The padding that a signature is asked to have, if it is not the key's own.
fn signature_padding(key: Id, padding: i64) -> Attempt<Option<Padding>> {
    match padding {
        0 => Ok(None),
        _ if key != Id::RSA => Err(Failure::Warning("Padding parameter is only supported for RSA keys")),
        1 => Ok(Some(Padding::PKCS1)),
        6 => Ok(Some(Padding::PKCS1_PSS)),
        _ => Err(Failure::Warning("Unknown padding type")),
    }
}

/// One of RSA's four raw operations.
struct Operation<Half> {
    start: fn(&mut PkeyCtxRef<Half>) -> Step,
    run: Transform<Half>,
}

impl<Half> Operation<Half> {
    fn apply(self, mut context: PkeyCtx<Half>, data: &[u8], padding: i64, digest: Option<&Str>) -> Attempt<Value> {
        let padding = Padding::from_raw(padding as i32);
        (self.start)(&mut context)?;
        context.set_rsa_padding(padding)?;
        if let Some(name) = digest.filter(|_| padding == Padding::PKCS1_OAEP) {
            context.set_rsa_oaep_md(Md::from_nid(digests::by_name(name)?.type_()).ok_or(Failure::Quiet)?)?;
        }
        let mut output = vec![0; (self.run)(&mut context, data, None)?];
        let length = (self.run)(&mut context, data, Some(&mut output))?;
        Ok(output[..length].into())
    }
}

impl Functions for Natives {
    fn openssl_sign(
        cx: &mut Context,
        data: &Str,
        signature: &Ref,
        key: &Value,
        algorithm: &Value,
        padding: i64,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let key = keys::private(cx, 3, key, None);
            let key = key.or_warn(cx, "Supplied key param cannot be coerced into a private key")?;
            let mut signer = match digests::by_value(algorithm)? {
                Some(digest) => Signer::new(digest, &key)?,
                None => Signer::new_without_digest(&key)?,
            };
            if let Some(padding) = signature_padding(key.id(), padding)? {
                signer.set_rsa_padding(padding)?;
                if padding == Padding::PKCS1_PSS {
                    signer.set_rsa_pss_saltlen(RsaPssSaltlen::DIGEST_LENGTH)?;
                }
            }
            Ok(cx.assign(signature, signer.sign_oneshot_to_vec(data)?.into())?)
        })
    }

    fn openssl_verify(
        cx: &mut Context,
        data: &Str,
        signature: &Str,
        key: &Value,
        algorithm: &Value,
        padding: i64,
    ) -> Result<Option<i64>> {
        check_length(cx, 2, signature.len())?;
        attempt(cx, |cx| {
            let digest = digests::by_value(algorithm)?;
            let key = keys::public(cx, 3, key).or_warn(cx, "Supplied key param cannot be coerced into a public key")?;
            let verdict = attempt(cx, |cx| {
                let mut verifier = match digest {
                    Some(digest) => Verifier::new(digest, &key)?,
                    None => Verifier::new_without_digest(&key)?,
                };
                if let Some(padding) = signature_padding(key.id(), padding)? {
                    verifier.set_rsa_padding(padding)?;
                }
                let is_valid = verifier.verify_oneshot(signature, data)?;
                Queue::store(cx, &ErrorStack::get());
                Ok(is_valid)
            })?;
            Ok(verdict.map_or(-1, i64::from))
        })
    }

    fn openssl_private_encrypt(cx: &mut Context, data: &Str, output: &Ref, key: &Value, padding: i64) -> Result<bool> {
        succeeds(cx, |cx| {
            let key = keys::private(cx, 3, key, None).or_warn(cx, "key param is not a valid private key")?;
            let operation = Operation { start: PkeyCtxRef::sign_init, run: PkeyCtxRef::sign };
            Ok(cx.assign(output, operation.apply(PkeyCtx::new(&key)?, data, padding, None)?)?)
        })
    }

    fn openssl_private_decrypt(
        cx: &mut Context,
        data: &Str,
        output: &Ref,
        key: &Value,
        padding: i64,
        digest: Option<&Str>,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let key = keys::private(cx, 3, key, None).or_warn(cx, "key parameter is not a valid private key")?;
            let operation = Operation { start: PkeyCtxRef::decrypt_init, run: PkeyCtxRef::decrypt };
            Ok(cx.assign(output, operation.apply(PkeyCtx::new(&key)?, data, padding, digest)?)?)
        })
    }

    fn openssl_public_encrypt(
        cx: &mut Context,
        data: &Str,
        output: &Ref,
        key: &Value,
        padding: i64,
        digest: Option<&Str>,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let key = keys::public(cx, 3, key).or_warn(cx, "key parameter is not a valid public key")?;
            let operation = Operation { start: PkeyCtxRef::encrypt_init, run: PkeyCtxRef::encrypt };
            Ok(cx.assign(output, operation.apply(PkeyCtx::new(&key)?, data, padding, digest)?)?)
        })
    }

    fn openssl_public_decrypt(cx: &mut Context, data: &Str, output: &Ref, key: &Value, padding: i64) -> Result<bool> {
        succeeds(cx, |cx| {
            let key = keys::public(cx, 3, key).or_warn(cx, "key parameter is not a valid public key")?;
            let operation = Operation { start: PkeyCtxRef::verify_recover_init, run: PkeyCtxRef::verify_recover };
            Ok(cx.assign(output, operation.apply(PkeyCtx::new(&key)?, data, padding, None)?)?)
        })
    }
}
