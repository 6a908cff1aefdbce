//! Certificate signing requests, and making certificates of them.

use std::ffi::CString;

use howdah_ext_api::loadable::{Array, Context, NativeState, Object, Ref, Result, Str, Value, cat};
use openssl::asn1::Asn1Time;
use openssl::bn::BigNum;
use openssl::nid::Nid;
use openssl::pkey::{PKey, Private};
use openssl::x509::{X509, X509Name, X509Ref, X509Req};

use crate::certificates::{self, CertificateObject, UNREADABLE, name_fields};
use crate::configuration::Settings;
use crate::errors::{Attempt, Failure, OrWarn, attempt, succeeds};
use crate::keys::{self, Key};
use crate::{files, key_generation, libcrypto};

howdah_ext_api::declarations!("requests");

const UNREADABLE_REQUEST: &str = "X.509 Certificate Signing Request cannot be retrieved";

/// Lives in each `OpenSSLCertificateSigningRequest`, as DER, since a request cannot be shared.
#[derive(Default)]
pub struct RequestObject(Vec<u8>);

impl NativeState for RequestObject {
    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

fn read(cx: &mut Context, value: &Value) -> Attempt<X509Req> {
    let state = value.as_object().and_then(Object::state::<RequestObject>);
    Ok(match (value.as_str(), state) {
        (Some(text), _) => X509Req::from_pem(&files::pem(cx, 1, text)?)?,
        (_, state) => X509Req::from_der(&state.ok_or(Failure::Quiet)?.borrow().0)?,
    })
}

fn export(cx: &mut Context, value: &Value, is_pem_only: bool) -> Attempt<Vec<u8>> {
    let request = read(cx, value).or_warn(cx, UNREADABLE_REQUEST)?;
    Ok([if is_pem_only { Vec::new() } else { request.to_text()? }, request.to_pem()?].concat())
}

/// The fields that a script gives, of which each may have several values.
fn given_fields(cx: &mut Context, fields: &Array, complaint: fn(&Str) -> Vec<u8>) -> Attempt<Vec<(Nid, Vec<u8>)>> {
    let mut found = Vec::new();
    for (name, values) in fields {
        let Some(name) = name.as_str() else { continue };
        let Some(field) = libcrypto::identifier_named(name) else {
            cx.warn(complaint(name))?;
            continue;
        };
        for value in values.as_array().cloned().unwrap_or_else(|| Array::from_iter([&values])).values() {
            found.push((field, value.to_str(cx)?.to_vec()));
        }
    }
    Ok(found)
}

/// Adds the defaults in the section that a setting names, for the fields that are still missing.
fn add_defaults(fields: &mut Vec<(Nid, Vec<u8>)>, settings: &Settings, setting: &str, suffix: &[u8]) {
    for (name, value) in settings.file.section(settings.configured(setting).unwrap_or_default()) {
        // A prefix such as `0.` lets a section have a name twice.
        let name = name.strip_suffix(suffix).and_then(|name| name.rsplit(|byte| b":,.".contains(byte)).next());
        let missing =
            name.and_then(libcrypto::identifier_named).filter(|field| fields.iter().all(|(own, _)| own != field));
        fields.extend(missing.filter(|_| !value.is_empty()).map(|field| (field, value)));
    }
}

fn subject(cx: &mut Context, fields: &Array, settings: &Settings) -> Attempt<X509Name> {
    let mut fields = given_fields(cx, fields, |name| cat!("dn: ", name, " is not a recognized name"))?;
    add_defaults(&mut fields, settings, "distinguished_name", b"_default");
    if fields.is_empty() {
        return Err(Failure::Warning("No objects specified in config file"));
    }
    let mut name = X509Name::builder()?;
    for (field, value) in fields {
        if let Err(errors) = name.append_entry_by_nid(field, &String::from_utf8_lossy(&value)) {
            let advice = " (failed; check error queue and value of string_mask OpenSSL option if illegal characters are reported)";
            cx.warn(cat!("dn: add_entry_by_NID ", field.as_raw(), " -> ", value, advice))?;
            return Err(errors.into());
        }
    }
    Ok(name.build())
}

fn build(
    cx: &mut Context,
    name: &X509Name,
    attributes: Option<&Array>,
    key: &PKey<Private>,
    settings: &Settings,
) -> Attempt<X509Req> {
    let mut builder = X509Req::builder()?;
    builder.set_subject_name(name)?;
    builder.set_pubkey(key)?;
    let mut request = builder.build();
    if let Some(attributes) = attributes {
        let complaint = |name: &Str| cat!("attributes: attribute name ", name, " is not recognized");
        let mut attributes = given_fields(cx, attributes, complaint)?;
        add_defaults(&mut attributes, settings, "attributes", b"_default");
        for (field, value) in attributes {
            let [name, value] = [field.short_name()?.into(), value].map(|text| CString::new(text).unwrap_or_default());
            libcrypto::add_attribute(&mut request, &name, &value)?;
        }
    }
    if let Some(section) = settings.extensions("req_extensions") {
        settings.file.extend_request(&section, &mut request).or_warn(cx, "Error loading req_extensions section")?;
    }
    settings.signer(key).sign_request(&mut request).or_warn(cx, "Error signing request")?;
    Ok(request)
}

/// The certificate that a request asks for, without extensions or a signature.
fn draft(request: &X509Req, issuer: Option<&X509Ref>, days: i64, serial: &BigNum) -> Attempt<X509> {
    let key = request.public_key()?;
    if !request.verify(&key)? {
        return Err(Failure::Warning("Signature did not match the certificate request"));
    }
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
    let mut builder = X509::builder()?;
    builder.set_version(2)?;
    builder.set_serial_number(&*serial.to_asn1_integer()?)?;
    builder.set_subject_name(request.subject_name())?;
    builder.set_issuer_name(issuer.map_or(request.subject_name(), X509Ref::subject_name))?;
    builder.set_not_before(&*Asn1Time::from_unix(now)?)?;
    builder.set_not_after(&*Asn1Time::from_unix(now.saturating_add(days.saturating_mul(86_400)))?)?;
    builder.set_pubkey(&key)?;
    Ok(builder.build())
}

fn serial_number(serial: i64, hexadecimal: Option<&Str>) -> Attempt<BigNum> {
    let Some(digits) = hexadecimal else { return Ok(BigNum::from_dec_str(&serial.to_string())?) };
    let digits = digits.as_utf8().filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    digits.and_then(|digits| BigNum::from_hex_str(digits).ok()).ok_or(Failure::Warning("Error parsing serial number"))
}

impl Functions for Natives {
    fn openssl_csr_new(
        cx: &mut Context,
        fields: &Array,
        key: &Ref,
        options: Option<&Array>,
        attributes: Option<&Array>,
    ) -> Result<Value> {
        let request = attempt(cx, |cx| {
            let settings = Settings::load(cx, options)?;
            let given = attempt(cx, |cx| keys::private(cx, 2, &key.get(), None))?;
            let signing = given.clone().map_or_else(|| key_generation::generate(cx, &settings.key_options()), Ok)?;
            let name = subject(cx, fields, &settings)?;
            let encoded = build(cx, &name, attributes, &signing, &settings)?.to_der()?;
            let object = cx.instantiate("OpenSSLCertificateSigningRequest")?;
            object.state::<RequestObject>().ok_or(Failure::Quiet)?.borrow_mut().0 = encoded;
            if given.is_none() {
                let made = Key::Private(signing).into_object(cx)?;
                cx.assign(key, made.into())?;
            }
            Ok(object)
        })?;
        Ok(request.map_or(Value::FALSE, Value::from))
    }

    fn openssl_csr_sign(
        cx: &mut Context,
        request: &Value,
        authority: &Value,
        key: &Value,
        days: i64,
        options: Option<&Array>,
        serial: i64,
        serial_hex: Option<&Str>,
    ) -> Result<Option<Object>> {
        attempt(cx, |cx| {
            let request = read(cx, request).or_warn(cx, UNREADABLE_REQUEST)?;
            let issuer = (!authority.is_null())
                .then(|| certificates::read(cx, authority).or_warn(cx, UNREADABLE))
                .transpose()?;
            let key = keys::private(cx, 3, key, None).or_warn(cx, "Cannot get private key from parameter 3")?;
            if issuer.as_ref().is_some_and(|issuer| !issuer.public_key().is_ok_and(|own| own.public_eq(&key))) {
                return Err(Failure::Warning("Private key does not correspond to signing cert"));
            }
            let settings = Settings::load(cx, options)?;
            let mut certificate = draft(&request, issuer.as_deref(), days, &serial_number(serial, serial_hex)?)?;
            if let Some(section) = settings.extensions("x509_extensions") {
                let extended = settings.file.extend_certificate(&section, &mut certificate, issuer.as_deref());
                extended.or_warn(cx, "Error loading x509_extensions section")?;
            }
            settings.signer(&key).sign_certificate(&mut certificate).or_warn(cx, "Failed to sign it")?;
            CertificateObject::wrap(cx, certificate)
        })
    }

    fn openssl_csr_export(cx: &mut Context, request: &Value, output: &Ref, no_text: bool) -> Result<bool> {
        succeeds(cx, |cx| export(cx, request, no_text).and_then(|text| Ok(cx.assign(output, text.into())?)))
    }

    fn openssl_csr_export_to_file(cx: &mut Context, request: &Value, path: &Str, no_text: bool) -> Result<bool> {
        succeeds(cx, |cx| export(cx, request, no_text).and_then(|text| files::write(cx, path, &text)))
    }

    fn openssl_csr_get_subject(cx: &mut Context, request: &Value, short_names: bool) -> Result<Option<Array>> {
        attempt(cx, |cx| name_fields(read(cx, request)?.subject_name(), short_names))
    }

    fn openssl_csr_get_public_key(cx: &mut Context, request: &Value, _: bool) -> Result<Option<Object>> {
        attempt(cx, |cx| Key::Public(read(cx, request)?.public_key()?).into_object(cx))
    }
}
