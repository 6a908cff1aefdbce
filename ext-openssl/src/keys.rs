//! Asymmetric keys: reading them in each form that PHP accepts, describing them, writing them, and agreeing on secrets.

use std::ffi::CStr;
use std::io::Write;

use howdah_ext_api::loadable::{Array, Context, Level, NativeState, Object, Ref, Result, Str, Value, View};
use openssl::bn::BigNum;
use openssl::nid::Nid;
use openssl::pkey::{Id, PKey, Private, Public};
use openssl::pkey_ctx::PkeyCtx;
use openssl::symm::Cipher;
use openssl::x509::X509;

use crate::certificates::CertificateObject;
use crate::errors::{Attempt, Failure, OrWarn, attempt, check_length, succeeds};
use crate::files;
use crate::libcrypto::{dotted, key_number, public_half};

howdah_ext_api::declarations!("keys");

/// A key of either sort.
#[derive(Clone)]
pub enum Key {
    Private(PKey<Private>),
    Public(PKey<Public>),
}

impl Key {
    pub fn into_object(self, cx: &mut Context) -> Attempt<Object> {
        let object = cx.instantiate("OpenSSLAsymmetricKey")?;
        object.state::<KeyObject>().ok_or(Failure::Quiet)?.borrow_mut().0 = Some(self);
        Ok(object)
    }

    fn of(object: &Object) -> Option<Self> {
        object.state::<KeyObject>()?.borrow().0.clone()
    }

    fn public_half(&self) -> PKey<Public> {
        match self {
            Self::Private(key) => public_half(key),
            Self::Public(key) => key.clone(),
        }
    }
}

/// Lives in each `OpenSSLAsymmetricKey`.
#[derive(Default)]
pub struct KeyObject(Option<Key>);

impl NativeState for KeyObject {
    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

/// The types of key, in the order of `OPENSSL_KEYTYPE_*`, by the names that arrays of their parts go under.
pub const TYPES: [(Id, &str); 8] = [
    (Id::RSA, "rsa"),
    (Id::DSA, "dsa"),
    (Id::DH, "dh"),
    (Id::EC, "ec"),
    (Id::X25519, "x25519"),
    (Id::ED25519, "ed25519"),
    (Id::X448, "x448"),
    (Id::ED448, "ed448"),
];

/// What an argument holds, once `[$key, $passphrase]` is taken apart.
enum Source {
    Key(Key),
    Certificate(X509),
    Pem { text: Vec<u8>, passphrase: Option<Str> },
}

fn source(cx: &mut Context, position: usize, value: &Value) -> Attempt<Source> {
    let (value, passphrase) = match value.as_array().map(|pair| (pair.get(0), pair.get(1))) {
        None => (value.clone(), None),
        Some((Some(key), Some(passphrase))) => (key, Some(passphrase.to_str(cx)?)),
        Some(_) => {
            return Err(cx.error("ValueError", "Key array must be of the form array(0 => key, 1 => phrase)").into());
        }
    };
    match value.view() {
        View::Object(object) if let Some(key) = Key::of(object) => Ok(Source::Key(key)),
        View::Object(object) if let Some(it) = CertificateObject::of(object) => Ok(Source::Certificate(it)),
        View::Object(_) | View::Str(_) => {
            let text = value.to_str(cx)?;
            Ok(Source::Pem { text: files::pem(cx, position, &text)?, passphrase })
        }
        _ => Err(Failure::Quiet),
    }
}

/// The public key that an argument stands for.
pub fn public(cx: &mut Context, position: usize, value: &Value) -> Attempt<PKey<Public>> {
    match source(cx, position, value)? {
        Source::Key(Key::Public(key)) => Ok(key),
        Source::Key(Key::Private(_)) => Err(Failure::Warning("Don't know how to get public key from this private key")),
        Source::Certificate(certificate) => Ok(certificate.public_key()?),
        Source::Pem { text, .. } => match X509::from_pem(&text) {
            Ok(certificate) => Ok(certificate.public_key()?),
            // Without a callback, OpenSSL would ask the terminal for an encrypted key's passphrase.
            Err(_) => Ok(PKey::public_key_from_pem_callback(&text, |_| Ok(0))?),
        },
    }
}

/// The private key that an argument stands for.
pub fn private(cx: &mut Context, position: usize, value: &Value, fallback: Option<&Str>) -> Attempt<PKey<Private>> {
    match source(cx, position, value)? {
        Source::Key(Key::Private(key)) => Ok(key),
        Source::Key(Key::Public(_)) => Err(Failure::Warning("Supplied key param is a public key")),
        Source::Certificate(_) => Err(Failure::Quiet),
        Source::Pem { text, passphrase } => {
            let passphrase = passphrase.as_ref().or(fallback).map_or(&[][..], Str::as_bytes);
            Ok(PKey::private_key_from_pem_callback(&text, |mut room| Ok(room.write(passphrase).unwrap_or(0)))?)
        }
    }
}

fn parts(key: &Key) -> Attempt<Array> {
    let (public, mut parts) = (key.public_half(), Array::new());
    let numbers: &[(&str, &CStr)] = match public.id() {
        Id::RSA => &[
            ("n", c"n"),
            ("e", c"e"),
            ("d", c"d"),
            ("p", c"rsa-factor1"),
            ("q", c"rsa-factor2"),
            ("dmp1", c"rsa-exponent1"),
            ("dmq1", c"rsa-exponent2"),
            ("iqmp", c"rsa-coefficient1"),
        ],
        Id::DSA => &[("p", c"p"), ("q", c"q"), ("g", c"g"), ("priv_key", c"priv"), ("pub_key", c"pub")],
        Id::DH => &[("p", c"p"), ("g", c"g"), ("priv_key", c"priv"), ("pub_key", c"pub")],
        Id::EC => {
            if let Some(curve) = public.ec_key()?.group().curve_name() {
                parts.set("curve_name", curve.short_name()?);
                parts.set("curve_oid", dotted(curve));
            }
            &[("x", c"qx"), ("y", c"qy"), ("d", c"priv")]
        }
        _ => {
            if let Key::Private(key) = key {
                parts.set("priv_key", key.raw_private_key()?);
            }
            parts.set("pub_key", public.raw_public_key()?);
            &[]
        }
    };
    for &(name, parameter) in numbers {
        key_number(&public, parameter).inspect(|number| parts.set(name, number.to_vec()));
    }
    Ok(parts)
}

/// The cipher of an `OPENSSL_CIPHER_*` constant.
pub fn numbered_cipher(number: i64) -> Option<Cipher> {
    const CIPHERS: [Nid; 8] = [
        Nid::RC2_40_CBC,
        Nid::RC2_CBC,
        Nid::RC2_64_CBC,
        Nid::DES_CBC,
        Nid::DES_EDE3_CBC,
        Nid::AES_128_CBC,
        Nid::AES_192_CBC,
        Nid::AES_256_CBC,
    ];
    Cipher::from_nid(*CIPHERS.get(number as usize)?)
}

fn export(cx: &mut Context, key: &Value, passphrase: Option<&Str>, options: Option<&Array>) -> Attempt<Vec<u8>> {
    check_length(cx, 3, passphrase.map_or(0, |passphrase| passphrase.len()))?;
    let key = private(cx, 1, key, passphrase).or_warn(cx, "Cannot get key from parameter 1")?;
    let option = |name| options.and_then(|options| options.get(name));
    let wants_encryption = option("encrypt_key").is_none_or(|value| value.as_bool() == Some(true));
    let Some(passphrase) = passphrase.filter(|_| wants_encryption) else { return Ok(key.private_key_to_pem_pkcs8()?) };
    let chosen = option("encrypt_key_cipher").and_then(|value| value.as_int());
    let cipher = chosen.map_or(Some(Cipher::des_ede3_cbc()), numbered_cipher);
    let cipher = cipher.ok_or(Failure::Warning("Unknown cipher algorithm for private key"))?;
    Ok(key.private_key_to_pem_pkcs8_passphrase(cipher, passphrase)?)
}

/// A length of zero is the secret's own.
fn shared_secret(key: &PKey<Private>, peer: &PKey<Public>, length: usize) -> Attempt<Str> {
    let mut context = PkeyCtx::new(key)?;
    context.derive_init()?;
    context.derive_set_peer(peer)?;
    let longest = context.derive(None)?;
    let mut secret = vec![0; if length == 0 { longest } else { length.min(longest) }];
    let length = context.derive(Some(&mut secret))?;
    Ok(Str::new(&secret[..length]))
}

impl Functions for Natives {
    fn openssl_pkey_get_public(cx: &mut Context, key: &Value) -> Result<Option<Object>> {
        attempt(cx, |cx| Key::Public(public(cx, 1, key)?).into_object(cx))
    }

    fn openssl_pkey_get_private(cx: &mut Context, key: &Value, passphrase: Option<&Str>) -> Result<Option<Object>> {
        attempt(cx, |cx| Key::Private(private(cx, 1, key, passphrase)?).into_object(cx))
    }

    fn openssl_pkey_get_details(cx: &mut Context, key: &Object) -> Result<Option<Array>> {
        attempt(cx, |_| {
            let key = Key::of(key).ok_or(Failure::Quiet)?;
            let (public, mut details) = (key.public_half(), Array::new());
            details.set("bits", public.bits());
            details.set("key", public.public_key_to_pem()?);
            let index = TYPES.iter().position(|&(id, _)| id == public.id());
            if let Some(index) = index {
                details.set(TYPES[index].1, parts(&key)?);
            }
            details.set("type", index.map_or(-1, |index| index as i64));
            Ok(details)
        })
    }

    fn openssl_pkey_export(
        cx: &mut Context,
        key: &Value,
        output: &Ref,
        passphrase: Option<&Str>,
        options: Option<&Array>,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let pem = export(cx, key, passphrase, options)?;
            Ok(cx.assign(output, pem.into())?)
        })
    }

    fn openssl_pkey_export_to_file(
        cx: &mut Context,
        key: &Value,
        path: &Str,
        passphrase: Option<&Str>,
        options: Option<&Array>,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let pem = export(cx, key, passphrase, options)?;
            std::fs::write(files::checked(cx, 2, path)?, pem).map_err(|_| Failure::Quiet)
        })
    }

    fn openssl_pkey_derive(cx: &mut Context, peer: &Value, key: &Value, length: i64) -> Result<Option<Str>> {
        if cx.argument_count() == 3 {
            let message = "the $key_length parameter is deprecated as it is either ignored or truncates the key";
            cx.report(Level::DEPRECATED, message)?;
        }
        let length = usize::try_from(length).map_err(|_| cx.argument_error(3, "must be greater than or equal to 0"))?;
        attempt(cx, |cx| shared_secret(&private(cx, 2, key, None)?, &public(cx, 1, peer)?, length))
    }

    fn openssl_dh_compute_key(cx: &mut Context, peer: &Str, key: &Object) -> Result<Option<Str>> {
        check_length(cx, 1, peer.len())?;
        attempt(cx, |_| match Key::of(key) {
            Some(Key::Private(key)) if key.id() == Id::DH => {
                Ok(Str::new(&key.dh()?.compute_key(&*BigNum::from_slice(peer)?)?))
            }
            _ => Err(Failure::Quiet),
        })
    }
}
