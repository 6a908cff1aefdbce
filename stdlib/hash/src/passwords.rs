//! Password hashes: bcrypt, Argon2, and the older schemes of `crypt`.

use argon2::password_hash::{PasswordHash, PasswordHasher, PasswordVerifier, SaltString};
use argon2::{Argon2, Params, Version};
use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};
use subtle::ConstantTimeEq;

use crate::{blowfish_crypt, digest_crypt};

howdah_ext_api::declarations!("passwords");

const SALT_LEN: i64 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    Bcrypt,
    Argon2(argon2::Algorithm),
}

/// With their identifiers, in the order of the numbers that once stood for them.
const SCHEMES: [(&str, Scheme); 3] = [
    ("2y", Scheme::Bcrypt),
    ("argon2i", Scheme::Argon2(argon2::Algorithm::Argon2i)),
    ("argon2id", Scheme::Argon2(argon2::Algorithm::Argon2id)),
];

impl Scheme {
    fn named(identifier: &[u8]) -> Option<Self> {
        SCHEMES.iter().find(|known| known.0.as_bytes() == identifier).map(|known| known.1)
    }

    fn chosen(choice: &Value) -> Option<Self> {
        match choice.view() {
            View::Str(identifier) => Self::named(identifier),
            View::Int(number) if number != 0 => SCHEMES.get((number as usize) - 1).map(|known| known.1),
            _ => Some(Self::Bcrypt),
        }
    }

    /// The names of its options, and their defaults.
    fn options(self) -> &'static [(&'static str, i64)] {
        match self {
            Self::Bcrypt => &[("cost", 12)],
            Self::Argon2(_) => &[("memory_cost", 65536), ("time_cost", 4), ("threads", 1)],
        }
    }

    fn costs(self, cx: &mut Context, options: &Array) -> Result<Vec<i64>> {
        self.options()
            .iter()
            .map(|&(name, default)| options.get(name).map_or(Ok(default), |cost| cost.to_int(cx)))
            .collect()
    }

    /// The scheme of a hash, its identifier, and the costs that it was made with.
    fn of(hash: &Str) -> Option<(Self, &str, Vec<i64>)> {
        let mut fields = hash.as_utf8()?.strip_prefix('$')?.split('$').filter(|field| !field.starts_with("v="));
        let identifier = fields.next()?;
        let scheme = Self::named(identifier.as_bytes()).filter(|&scheme| scheme != Self::Bcrypt || hash.len() == 60)?;
        let mut costs = fields.next()?.split(',').map_while(|cost| cost.rsplit('=').next()?.parse().ok());
        Some((scheme, identifier, scheme.options().iter().map(|option| costs.next().unwrap_or(option.1)).collect()))
    }
}

impl Functions for Natives {
    fn crypt(_: &mut Context, password: &Str, salt: &Str) -> Result<Str> {
        // The sign of failure must differ from the salt, or it would verify.
        let failure = if salt.starts_with(b"*0") { "*1" } else { "*0" };
        Ok(crypt(password, salt).as_deref().unwrap_or(failure.as_bytes()).into())
    }

    fn password_hash(cx: &mut Context, password: &Str, scheme: &Value, options: &Array) -> Result<Str> {
        let scheme =
            Scheme::chosen(scheme).ok_or_else(|| cx.argument_error(2, "must be a valid password hashing algorithm"))?;
        let costs = scheme.costs(cx, options)?;
        if options.contains_key("salt") {
            cx.warn("The \"salt\" option has been ignored, since providing a custom salt is no longer supported")?;
        }
        let hash = match scheme {
            Scheme::Bcrypt => {
                bcrypt(password, &cx.call_function("random_bytes", &[SALT_LEN.into()])?.to_str(cx)?, costs[0])
            }
            Scheme::Argon2(variant) => {
                argon2(variant, password, &cx.call_function("random_bytes", &[SALT_LEN.into()])?.to_str(cx)?, &costs)
            }
        };
        hash.map(|hash| hash.as_str().into()).map_err(|problem| cx.error("ValueError", problem))
    }

    fn password_verify(_: &mut Context, password: &Str, hash: &Str) -> Result<bool> {
        if hash.starts_with(b"$argon2") {
            let hash = hash.as_utf8().and_then(|hash| PasswordHash::new(hash).ok());
            let hash = hash.filter(|hash| Params::try_from(hash).is_ok_and(|params| can_allocate(params.m_cost())));
            return Ok(hash.is_some_and(|hash| Argon2::default().verify_password(password, &hash).is_ok()));
        }
        Ok(crypt(password, hash).is_some_and(|again| again.ct_eq(hash).into()))
    }

    fn password_needs_rehash(cx: &mut Context, hash: &Str, scheme: &Value, options: &Array) -> Result<bool> {
        let Some(wanted) = Scheme::chosen(scheme) else { return Ok(false) };
        match Scheme::of(hash) {
            Some((scheme, _, costs)) if scheme == wanted => Ok(costs != scheme.costs(cx, options)?),
            _ => Ok(true),
        }
    }

    fn password_get_info(_: &mut Context, hash: &Str) -> Result<Array> {
        let (mut info, mut options, mut name) = (Array::new(), Array::new(), "unknown");
        info.set("algo", ());
        if let Some((scheme, identifier, costs)) = Scheme::of(hash) {
            info.set("algo", identifier);
            name = if scheme == Scheme::Bcrypt { "bcrypt" } else { identifier };
            scheme.options().iter().zip(costs).for_each(|(option, cost)| options.set(option.0, cost));
        }
        info.set("algoName", name);
        info.set("options", options);
        Ok(info)
    }

    fn password_algos(_: &mut Context) -> Result<Array> {
        Ok(SCHEMES.iter().map(|known| known.0).collect())
    }
}

/// As in C, the password ends at its first NUL.
fn crypt(password: &[u8], setting: &Str) -> Option<Vec<u8>> {
    let [password, setting] = [password, setting].map(|text| text.split(|&byte| byte == 0).next().unwrap_or_default());
    match setting {
        [b'$', b'1', b'$', salt @ ..] => Some(digest_crypt::md5(password, salt)),
        [b'$', b'5', b'$', rest @ ..] => digest_crypt::sha256(password, rest),
        [b'$', b'6', b'$', rest @ ..] => digest_crypt::sha512(password, rest),
        [b'$', b'2', ..] => blowfish_crypt::hash(password, setting),
        [] | [_] | [b'$', ..] => None,
        _ => pwhash::unix::crypt(password, str::from_utf8(setting).ok().filter(|salt| salt.is_ascii())?)
            .ok()
            .map(Vec::from),
    }
}

fn bcrypt(password: &[u8], salt: &[u8], cost: i64) -> std::result::Result<String, Vec<u8>> {
    if password.contains(&0) {
        return Err("Bcrypt password must not contain null character".into());
    }
    if !(4..=31).contains(&cost) {
        return Err(cat!("Invalid bcrypt cost parameter specified: ", cost));
    }
    let hash = blowfish_crypt::hash(password, &blowfish_crypt::setting(cost, salt));
    hash.and_then(|hash| String::from_utf8(hash).ok()).ok_or_else(|| "Unable to generate salt".into())
}

fn argon2(
    variant: argon2::Algorithm,
    password: &[u8],
    salt: &[u8],
    costs: &[i64],
) -> std::result::Result<String, Vec<u8>> {
    let cost = |index: usize, allowed: std::ops::RangeInclusive<u32>, problem: &'static str| {
        u32::try_from(costs[index]).ok().filter(|cost| allowed.contains(cost)).ok_or(problem)
    };
    let memory = cost(0, Params::MIN_M_COST..=Params::MAX_M_COST, "Memory cost is outside of allowed memory range")?;
    let time = cost(1, Params::MIN_T_COST..=Params::MAX_T_COST, "Time cost is outside of allowed time range")?;
    let threads = cost(2, Params::MIN_P_COST..=Params::MAX_P_COST, "Invalid number of threads")?;
    if !can_allocate(memory) {
        return Err("Memory allocation error".into());
    }
    let hash = || -> argon2::password_hash::Result<_> {
        let hasher = Argon2::new(variant, Version::V0x13, Params::new(memory, time, threads, None)?);
        Ok(hasher.hash_password(password, &SaltString::encode_b64(salt)?)?.to_string())
    };
    hash().map_err(|error| error.to_string().into())
}

/// The library would abort the process if it could not have the memory that a cost asks for.
fn can_allocate(kibibytes: u32) -> bool {
    let mut trial = Vec::<[u8; 1024]>::new();
    std::hint::black_box(&mut trial).try_reserve_exact(kibibytes as usize).is_ok()
}
