//! New keys: random ones, and ones made of given parts.

use howdah_ext_api::loadable::{Array, Context, Object, Result, Value, cat};
use openssl::bn::{BigNum, BigNumContext};
use openssl::dh::Dh;
use openssl::dsa::Dsa;
use openssl::ec::{EcGroup, EcKey, EcPoint};
use openssl::nid::Nid;
use openssl::pkey::{Id, PKey, Private};
use openssl::pkey_ctx::PkeyCtx;
use openssl::rsa::{Rsa, RsaPrivateKeyBuilder};

use crate::configuration::Settings;
use crate::errors::{Attempt, Failure, attempt};
use crate::keys::{Key, TYPES};
use crate::libcrypto;

howdah_ext_api::declarations!("key_generation");

const DEFAULT_BITS: i64 = 2048;
const FEWEST_BITS: i64 = 384;

impl Functions for Natives {
    fn openssl_pkey_new(cx: &mut Context, options: Option<&Array>) -> Result<Option<Object>> {
        let options = options.cloned().unwrap_or_default();
        attempt(cx, |cx| {
            let given = TYPES.iter().find_map(|&(id, name)| Some((id, Parts(options.get(name)?.into_array()?))));
            let key = match given {
                None if options.contains_key("config") => {
                    let options = Settings::load(cx, Some(&options))?.key_options();
                    Key::Private(generate(cx, &options)?)
                }
                None => Key::Private(generate(cx, &options)?),
                Some((Id::RSA, parts)) => parts.rsa()?,
                Some((Id::DSA, parts)) => parts.dsa()?,
                Some((Id::DH, parts)) => parts.diffie_hellman()?,
                Some((Id::EC, parts)) => parts.elliptic(cx)?,
                Some((id, parts)) => parts.raw(id)?,
            };
            reloaded(key)?.into_object(cx)
        })
    }

    fn openssl_get_curve_names(_: &mut Context) -> Result<Option<Array>> {
        Ok(Some(libcrypto::curves().iter().filter_map(|curve| curve.short_name().ok()).collect()))
    }
}

/// OpenSSL 3.0 keeps back some numbers of a DSA or EC key that it has not decoded itself.
fn reloaded(key: Key) -> Attempt<Key> {
    Ok(match key {
        Key::Private(key) if matches!(key.id(), Id::DSA | Id::EC) => {
            Key::Private(PKey::private_key_from_pkcs8(&key.private_key_to_pkcs8()?)?)
        }
        Key::Public(key) if key.id() == Id::EC => Key::Public(PKey::public_key_from_der(&key.public_key_to_der()?)?),
        key => key,
    })
}

pub fn generate(cx: &mut Context, options: &Array) -> Attempt<PKey<Private>> {
    let integer = |name| options.get(name).and_then(|value| value.as_int());
    let kind = TYPES.get(integer("private_key_type").unwrap_or(0) as usize);
    let &(id, _) = kind.ok_or(Failure::Warning("Unsupported private key type"))?;
    let bits = integer("private_key_bits").unwrap_or(DEFAULT_BITS);
    if bits < FEWEST_BITS && [Id::RSA, Id::DSA, Id::DH].contains(&id) {
        cx.warn(format!("Private key length must be at least {FEWEST_BITS} bits, configured to {bits}"))?;
        return Err(Failure::Quiet);
    }
    let bits = bits.clamp(0, i32::MAX.into()) as u32;
    Ok(match id {
        Id::RSA => PKey::from_rsa(Rsa::generate(bits)?)?,
        Id::DSA => PKey::from_dsa(Dsa::generate(bits)?)?,
        Id::DH => PKey::from_dh(Dh::generate_params(bits, 2)?.generate_key()?)?,
        Id::EC => {
            let name = options.get("curve_name").and_then(Value::into_str);
            let name = name.ok_or(Failure::Warning("Missing configuration value: \"curve_name\" not set"))?;
            PKey::from_ec_key(EcKey::generate(&*named_group(cx, &name)?)?)?
        }
        _ => generate_raw(id)?,
    })
}

/// A key of a type that has no parameters.
fn generate_raw(id: Id) -> Attempt<PKey<Private>> {
    let mut context = PkeyCtx::new_id(id)?;
    context.keygen_init()?;
    Ok(context.keygen()?)
}

fn named_group(cx: &mut Context, name: &[u8]) -> Attempt<EcGroup> {
    let is_named = |curve: &Nid| curve.short_name().is_ok_and(|known| known.as_bytes() == name);
    let Some(curve) = libcrypto::curves().into_iter().find(is_named) else {
        cx.warn(cat!("Unknown elliptic curve (short) name ", name))?;
        return Err(Failure::Quiet);
    };
    Ok(EcGroup::from_curve_name(curve)?)
}

/// The parts of a key, as big-endian strings by name.
struct Parts(Array);

impl Parts {
    fn optional(&self, name: &str) -> Option<BigNum> {
        let bytes = self.0.get(name)?.into_str().filter(|bytes| i32::try_from(bytes.len()).is_ok())?;
        BigNum::from_slice(&bytes).ok()
    }

    fn required(&self, name: &str) -> Attempt<BigNum> {
        self.optional(name).ok_or(Failure::Quiet)
    }

    fn rsa(&self) -> Attempt<Key> {
        let mut builder = RsaPrivateKeyBuilder::new(self.required("n")?, self.required("e")?, self.required("d")?)?;
        if let [Some(p), Some(q)] = ["p", "q"].map(|name| self.optional(name)) {
            builder = builder.set_factors(p, q)?;
        }
        if let [Some(dmp1), Some(dmq1), Some(iqmp)] = ["dmp1", "dmq1", "iqmp"].map(|name| self.optional(name)) {
            builder = builder.set_crt_params(dmp1, dmq1, iqmp)?;
        }
        Ok(Key::Private(PKey::from_rsa(builder.build())?))
    }

    fn dsa(&self) -> Attempt<Key> {
        let (p, q, g) = (self.required("p")?, self.required("q")?, self.required("g")?);
        Ok(match (self.optional("priv_key"), self.optional("pub_key")) {
            (Some(private), Some(public)) => {
                Key::Private(PKey::from_dsa(Dsa::from_private_components(p, q, g, private, public)?)?)
            }
            (None, Some(public)) => Key::Public(PKey::from_dsa(Dsa::from_public_components(p, q, g, public)?)?),
            (_, None) => Key::Private(PKey::from_dsa(Dsa::from_pqg(p, q, g)?.generate_key()?)?),
        })
    }

    fn diffie_hellman(&self) -> Attempt<Key> {
        let group = Dh::from_pqg(self.required("p")?, self.optional("q"), self.required("g")?)?;
        Ok(match (self.optional("priv_key"), self.optional("pub_key")) {
            (Some(private), Some(public)) => Key::Private(PKey::from_dh(group.set_key(public, private)?)?),
            (Some(private), None) => Key::Private(PKey::from_dh(group.set_private_key(private)?)?),
            (None, Some(public)) => Key::Public(PKey::from_dh(group.set_public_key(public)?)?),
            (None, None) => Key::Private(PKey::from_dh(group.generate_key()?)?),
        })
    }

    fn elliptic(&self, cx: &mut Context) -> Attempt<Key> {
        let group = match self.0.get("curve_name").and_then(Value::into_str) {
            Some(name) => named_group(cx, &name)?,
            None => self.explicit_group()?,
        };
        if let Some(private) = self.optional("d") {
            let mut public = EcPoint::new(&group)?;
            public.mul_generator2(&group, &private, &mut *BigNumContext::new()?)?;
            return Ok(Key::Private(PKey::from_ec_key(EcKey::from_private_components(&group, &private, &public)?)?));
        }
        Ok(match (self.optional("x"), self.optional("y")) {
            (Some(x), Some(y)) => {
                Key::Public(PKey::from_ec_key(EcKey::from_public_key_affine_coordinates(&group, &x, &y)?)?)
            }
            _ => Key::Private(PKey::from_ec_key(EcKey::generate(&group)?)?),
        })
    }

    fn explicit_group(&self) -> Attempt<EcGroup> {
        let [Some(p), Some(a), Some(b), Some(order)] = ["p", "a", "b", "order"].map(|name| self.optional(name)) else {
            return Err(Failure::Warning("Missing params: curve_name"));
        };
        let mut scratch = BigNumContext::new()?;
        let mut group = EcGroup::from_components(p, a, b, &mut scratch)?;
        let mut generator = EcPoint::new(&group)?;
        match (self.0.get("generator").and_then(Value::into_str), self.optional("g_x"), self.optional("g_y")) {
            (Some(encoded), ..) => generator = EcPoint::from_bytes(&group, &encoded, &mut scratch)?,
            (None, Some(x), Some(y)) => generator.set_affine_coordinates_gfp(&group, &x, &y, &mut scratch)?,
            _ => return Err(Failure::Warning("Missing params: generator (or g_x and g_y)")),
        }
        group.set_generator(generator, order, self.optional("cofactor").map_or_else(|| BigNum::from_u32(1), Ok)?)?;
        Ok(group)
    }

    fn raw(&self, id: Id) -> Attempt<Key> {
        let bytes = |name| self.0.get(name).and_then(Value::into_str).filter(|bytes| !bytes.is_empty());
        Ok(match (bytes("priv_key"), bytes("pub_key")) {
            (Some(private), _) => Key::Private(PKey::private_key_from_raw_bytes(&private, id)?),
            (None, Some(public)) => Key::Public(PKey::public_key_from_raw_bytes(&public, id)?),
            (None, None) => Key::Private(generate_raw(id)?),
        })
    }
}
