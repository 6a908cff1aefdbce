//! X.509 certificates.

use howdah_ext_api::loadable::{Array, Context, NativeState, Object, Ref, Result, Str, Value, cat};
use openssl::asn1::{Asn1ObjectRef, Asn1Time, Asn1TimeRef};
use openssl::nid::Nid;
use openssl::x509::{X509, X509NameRef};

use crate::errors::{Attempt, Failure, OrWarn, attempt, succeeds};
use crate::{digests, files, keys, libcrypto};

howdah_ext_api::declarations!("certificates");

pub const UNREADABLE: &str = "X.509 Certificate cannot be retrieved";

/// Lives in each `OpenSSLCertificate`.
#[derive(Default)]
pub struct CertificateObject(Option<X509>);

impl NativeState for CertificateObject {
    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

impl CertificateObject {
    pub fn of(object: &Object) -> Option<X509> {
        object.state::<Self>()?.borrow().0.clone()
    }

    pub fn wrap(cx: &mut Context, certificate: X509) -> Attempt<Object> {
        let object = cx.instantiate("OpenSSLCertificate")?;
        object.state::<Self>().ok_or(Failure::Quiet)?.borrow_mut().0 = Some(certificate);
        Ok(object)
    }
}

/// The certificate that a first argument stands for.
pub fn read(cx: &mut Context, value: &Value) -> Attempt<X509> {
    match value.as_str() {
        Some(text) => Ok(X509::from_pem(&files::pem(cx, 1, text)?)?),
        None => value.as_object().and_then(CertificateObject::of).ok_or(Failure::Quiet),
    }
}

fn export(cx: &mut Context, value: &Value, is_pem_only: bool) -> Attempt<Vec<u8>> {
    let certificate = read(cx, value).or_warn(cx, UNREADABLE)?;
    Ok([if is_pem_only { Vec::new() } else { certificate.to_text()? }, certificate.to_pem()?].concat())
}

/// The name of an identifier that OpenSSL knows, and else its numbers.
fn label(identifier: &Asn1ObjectRef, is_short: bool) -> String {
    match identifier.nid() {
        nid if is_short && nid != Nid::UNDEF => nid.short_name().unwrap_or_default().into(),
        _ => identifier.to_string(),
    }
}

/// A field that occurs more than once is a list.
pub fn name_fields(name: &X509NameRef, is_short: bool) -> Attempt<Array> {
    let mut fields = Array::new();
    for entry in name.entries() {
        let (label, text) = (label(entry.object(), is_short), Value::from(entry.data().to_string()?));
        let value = fields.get(label.as_str()).map_or(text.clone(), |earlier| {
            let mut list = earlier.as_array().cloned().unwrap_or_else(|| Array::from_iter([&earlier]));
            list.push(text);
            list.into()
        });
        fields.set(label.as_str(), value);
    }
    Ok(fields)
}

fn timestamp(time: &Asn1TimeRef) -> Attempt<i64> {
    let since_epoch = Asn1Time::from_unix(0)?.diff(time)?;
    Ok(i64::from(since_epoch.days) * 86_400 + i64::from(since_epoch.secs))
}

fn purposes(certificate: &X509, is_short: bool) -> Array {
    let mut purposes = Array::new();
    for purpose in libcrypto::purposes(certificate) {
        let name = if is_short { purpose.short_name } else { purpose.long_name };
        let row = [Value::from(purpose.is_allowed), purpose.is_allowed_as_authority.into(), name.into()];
        purposes.set(purpose.id, Array::from_iter(row));
    }
    purposes
}

fn describe(certificate: &X509, is_short: bool) -> Attempt<Array> {
    let mut fields = Array::new();
    fields.set("name", libcrypto::one_line(certificate.subject_name()));
    fields.set("subject", name_fields(certificate.subject_name(), is_short)?);
    fields.set("hash", format!("{:08x}", certificate.subject_name_hash()));
    fields.set("issuer", name_fields(certificate.issuer_name(), is_short)?);
    fields.set("version", certificate.version());

    let serial = certificate.serial_number().to_bn()?;
    let (decimal, hexadecimal) = (serial.to_dec_str()?, serial.to_hex_str()?);
    fields.set("serialNumber", if serial.num_bits() < 128 { cat!(&**decimal) } else { cat!("0x", &**hexadecimal) });
    fields.set("serialNumberHex", &**hexadecimal);

    fields.set("validFrom", libcrypto::spelling(certificate.not_before()));
    fields.set("validTo", libcrypto::spelling(certificate.not_after()));
    fields.set("validFrom_time_t", timestamp(certificate.not_before())?);
    fields.set("validTo_time_t", timestamp(certificate.not_after())?);
    certificate.alias().inspect(|&alias| fields.set("alias", alias));

    let signature = certificate.signature_algorithm().object().nid();
    fields.set("signatureTypeSN", signature.short_name()?);
    fields.set("signatureTypeLN", signature.long_name()?);
    fields.set("signatureTypeNID", signature.as_raw());
    fields.set("purposes", purposes(certificate, is_short));

    let mut extensions = Array::new();
    for (identifier, text) in libcrypto::extensions(certificate) {
        extensions.set(label(identifier, true).as_str(), text);
    }
    fields.set("extensions", extensions);
    Ok(fields)
}

impl Functions for Natives {
    fn openssl_x509_read(cx: &mut Context, certificate: &Value) -> Result<Option<Object>> {
        attempt(cx, |cx| {
            let certificate = read(cx, certificate).or_warn(cx, UNREADABLE)?;
            CertificateObject::wrap(cx, certificate)
        })
    }

    fn openssl_x509_parse(cx: &mut Context, certificate: &Value, short_names: bool) -> Result<Option<Array>> {
        attempt(cx, |cx| describe(&read(cx, certificate)?, short_names))
    }

    fn openssl_x509_export(cx: &mut Context, certificate: &Value, output: &Ref, no_text: bool) -> Result<bool> {
        succeeds(cx, |cx| {
            let text = export(cx, certificate, no_text)?;
            Ok(cx.assign(output, text.into())?)
        })
    }

    fn openssl_x509_export_to_file(cx: &mut Context, certificate: &Value, path: &Str, no_text: bool) -> Result<bool> {
        succeeds(cx, |cx| {
            let text = export(cx, certificate, no_text)?;
            files::write(cx, path, &text)
        })
    }

    fn openssl_x509_fingerprint(cx: &mut Context, value: &Value, digest: &Str, binary: bool) -> Result<Option<Str>> {
        attempt(cx, |cx| {
            let certificate = read(cx, value).or_warn(cx, UNREADABLE)?;
            Ok(digests::present(&certificate.digest(digests::by_name(digest)?)?, binary))
        })
    }

    fn openssl_x509_check_private_key(cx: &mut Context, certificate: &Value, key: &Value) -> Result<bool> {
        let matches =
            attempt(cx, |cx| Ok(read(cx, certificate)?.public_key()?.public_eq(&*keys::private(cx, 2, key, None)?)));
        Ok(matches? == Some(true))
    }

    fn openssl_x509_verify(cx: &mut Context, certificate: &Value, key: &Value) -> Result<i64> {
        let verdict = attempt(cx, |cx| Ok(read(cx, certificate)?.verify(&*keys::public(cx, 2, key)?)?))?;
        Ok(verdict.map_or(-1, i64::from))
    }
}
