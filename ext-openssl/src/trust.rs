//! The authorities that a script trusts, and checking a certificate against them.

use std::fs;

use howdah_ext_api::loadable::{Array, Context, Result, Str, Value, cat};
use openssl::ssl::SslFiletype;
use openssl::stack::Stack;
use openssl::x509::store::{X509Lookup, X509StoreBuilder};
use openssl::x509::{X509, X509PurposeId, X509StoreContext};

use crate::errors::{Attempt, Failure, attempt};
use crate::{certificates, files};

howdah_ext_api::declarations!("trust");

/// The certificates in the file that an argument names, if it names one.
pub fn certificates_in(cx: &mut Context, position: usize, path: Option<&Str>) -> Attempt<Stack<X509>> {
    let mut stack = Stack::new()?;
    let Some(path) = path else { return Ok(stack) };
    let found =
        fs::read(files::checked(cx, position, path)?).map(|text| X509::stack_from_pem(&text).unwrap_or_default());
    match found {
        Ok(found) if !found.is_empty() => found.into_iter().try_for_each(|one| stack.push(one))?,
        other => {
            cx.warn(cat!(if other.is_ok() { "No certificates in file, " } else { "Error opening the file, " }, path))?;
            return Err(Failure::Quiet);
        }
    }
    Ok(stack)
}

/// The authorities in some files and folders, or if there are none, the system's.
pub fn authorities(cx: &mut Context, position: usize, locations: &Array) -> Attempt<X509StoreBuilder> {
    let mut store = X509StoreBuilder::new()?;
    if locations.is_empty() {
        store.set_default_paths()?;
    }
    for location in locations.values() {
        let location = location.to_str(cx)?;
        let path = files::checked(cx, position, &location)?;
        match (fs::metadata(path), path.to_str()) {
            (Ok(found), Some(folder)) if found.is_dir() => {
                store.add_lookup(X509Lookup::hash_dir())?.add_dir(folder, SslFiletype::PEM)?;
            }
            (Ok(_), _) => {
                certificates_in(cx, position, Some(&location))?.into_iter().try_for_each(|one| store.add_cert(one))?
            }
            (Err(_), _) => cx.warn(cat!("Unable to stat ", location))?,
        }
    }
    Ok(store)
}

impl Functions for Natives {
    fn openssl_x509_checkpurpose(
        cx: &mut Context,
        certificate: &Value,
        purpose: i64,
        locations: &Array,
        untrusted: Option<&Str>,
    ) -> Result<Value> {
        let verdict = attempt(cx, |cx| {
            let (chain, mut store) = (certificates_in(cx, 4, untrusted)?, authorities(cx, 3, locations)?);
            if purpose >= 0 {
                store.set_purpose(X509PurposeId::from_raw(purpose as i32))?;
            }
            let certificate = certificates::read(cx, certificate)?;
            Ok(X509StoreContext::new()?.init(&store.build(), &certificate, &chain, |context| context.verify_cert())?)
        })?;
        Ok(verdict.map_or(Value::from(-1), Value::from))
    }
}
