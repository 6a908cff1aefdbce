//! PKCS #12 bundles: a certificate, its key and its chain under one passphrase.

use howdah_ext_api::loadable::{Array, Context, Ref, Result, Str, Value};
use openssl::pkcs12::Pkcs12;
use openssl::stack::Stack;

use crate::certificates::{self, UNREADABLE};
use crate::errors::{Attempt, Failure, OrWarn, check_length, succeeds};
use crate::{files, keys};

howdah_ext_api::declarations!("pkcs12");

/// What C sees of a string. The format stores passphrases and names as Unicode.
fn text(bytes: &[u8]) -> Attempt<&str> {
    str::from_utf8(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).map_err(|_| Failure::Quiet)
}

fn bundle(cx: &mut Context, certificate: &Value, key: &Value, passphrase: &Str, options: &Array) -> Attempt<Vec<u8>> {
    let certificate = certificates::read(cx, certificate).or_warn(cx, UNREADABLE)?;
    let key = keys::private(cx, 3, key, None).or_warn(cx, "Cannot get private key from parameter 3")?;
    if !certificate.public_key()?.public_eq(&key) {
        return Err(Failure::Warning("Private key does not correspond to cert"));
    }
    let mut builder = Pkcs12::builder();
    if let Some(name) = options.get("friendly_name").and_then(Value::into_str) {
        builder.name(text(&name)?);
    }
    if let Some(extra) = options.get("extracerts") {
        let mut chain = Stack::new()?;
        for link in extra.as_array().cloned().unwrap_or_else(|| Array::from_iter([&extra])).values() {
            chain.push(certificates::read(cx, &link)?)?;
        }
        builder.ca(chain);
    }
    Ok(builder.cert(&certificate).pkey(&key).build2(text(passphrase)?)?.to_der()?)
}

impl Functions for Natives {
    fn openssl_pkcs12_read(cx: &mut Context, encoded: &Str, output: &Ref, passphrase: &Str) -> Result<bool> {
        check_length(cx, 1, encoded.len())?;
        succeeds(cx, |cx| {
            let (bundle, mut parts) = (Pkcs12::from_der(encoded)?.parse2(text(passphrase)?)?, Array::new());
            if let Some(certificate) = bundle.cert {
                parts.set("cert", certificate.to_pem()?);
            }
            if let Some(key) = bundle.pkey {
                parts.set("pkey", key.private_key_to_pem_pkcs8()?);
            }
            if let Some(chain) = bundle.ca.filter(|chain| !chain.is_empty()) {
                parts.set("extracerts", chain.iter().map(|link| Ok(link.to_pem()?)).collect::<Attempt<Array>>()?);
            }
            Ok(cx.assign(output, parts.into())?)
        })
    }

    fn openssl_pkcs12_export(
        cx: &mut Context,
        certificate: &Value,
        output: &Ref,
        key: &Value,
        passphrase: &Str,
        options: &Array,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let encoded = bundle(cx, certificate, key, passphrase, options)?;
            Ok(cx.assign(output, encoded.into())?)
        })
    }

    fn openssl_pkcs12_export_to_file(
        cx: &mut Context,
        certificate: &Value,
        path: &Str,
        key: &Value,
        passphrase: &Str,
        options: &Array,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let encoded = bundle(cx, certificate, key, passphrase, options)?;
            files::write(cx, path, &encoded)
        })
    }
}
