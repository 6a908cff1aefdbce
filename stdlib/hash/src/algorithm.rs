//! The table of algorithms, and their options.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Value, cat};

use crate::hashers::checksums::{Adler, Bzip2Crc, CastagnoliCrc, Crc, Fnv, FnvA, OneAtATime};
use crate::hashers::haval::Haval;
use crate::hashers::library::Library;
use crate::hashers::murmur::{Murmur3A, Murmur3C, Murmur3F};
use crate::hashers::sha3::Sha3;
use crate::hashers::snefru::Snefru;
use crate::hashers::tiger::Tiger;
use crate::hashers::xxhash::{Xxh3, Xxh32, Xxh64};
use crate::hashers::{Buffered, Core, Hasher, Output, State};

/// What the `$options` argument asks for.
#[derive(Default)]
pub(crate) struct Tuning {
    pub(crate) seed: u64,
    pub(crate) secret: Option<Box<[u8]>>,
}

pub(crate) struct Algorithm {
    pub(crate) name: &'static str,
    /// Only a cryptographic algorithm has one.
    pub(crate) block_size: Option<usize>,
    pub(crate) start: fn(&Tuning) -> Box<dyn State>,
    pub(crate) digest: fn(&Tuning, &[u8]) -> Output,
}

const fn plain<H: Hasher>(name: &'static str) -> Algorithm {
    Algorithm { name, block_size: None, start: |tuning| Box::new(H::start(tuning)), digest: H::digest }
}

const fn checksum<C: Core>(name: &'static str) -> Algorithm {
    plain::<Buffered<C>>(name)
}

const fn cryptographic<H: Hasher>(name: &'static str) -> Algorithm {
    Algorithm { block_size: Some(H::BLOCK_SIZE), ..plain::<H>(name) }
}

/// In the order that `hash_algos` gives.
pub(crate) static ALGORITHMS: &[Algorithm] = &[
    cryptographic::<Library<md2::Md2>>("md2"),
    cryptographic::<Library<md4::Md4>>("md4"),
    cryptographic::<Library<md5::Md5>>("md5"),
    cryptographic::<Library<sha1::Sha1>>("sha1"),
    cryptographic::<Library<sha2::Sha224>>("sha224"),
    cryptographic::<Library<sha2::Sha256>>("sha256"),
    cryptographic::<Library<sha2::Sha384>>("sha384"),
    cryptographic::<Library<sha2::Sha512_224>>("sha512/224"),
    cryptographic::<Library<sha2::Sha512_256>>("sha512/256"),
    cryptographic::<Library<sha2::Sha512>>("sha512"),
    cryptographic::<Buffered<Sha3<28>>>("sha3-224"),
    cryptographic::<Buffered<Sha3<32>>>("sha3-256"),
    cryptographic::<Buffered<Sha3<48>>>("sha3-384"),
    cryptographic::<Buffered<Sha3<64>>>("sha3-512"),
    cryptographic::<Library<ripemd::Ripemd128>>("ripemd128"),
    cryptographic::<Library<ripemd::Ripemd160>>("ripemd160"),
    cryptographic::<Library<ripemd::Ripemd256>>("ripemd256"),
    cryptographic::<Library<ripemd::Ripemd320>>("ripemd320"),
    cryptographic::<Library<whirlpool::Whirlpool>>("whirlpool"),
    cryptographic::<Buffered<Tiger<16, 3>>>("tiger128,3"),
    cryptographic::<Buffered<Tiger<20, 3>>>("tiger160,3"),
    cryptographic::<Buffered<Tiger<24, 3>>>("tiger192,3"),
    cryptographic::<Buffered<Tiger<16, 4>>>("tiger128,4"),
    cryptographic::<Buffered<Tiger<20, 4>>>("tiger160,4"),
    cryptographic::<Buffered<Tiger<24, 4>>>("tiger192,4"),
    cryptographic::<Buffered<Snefru>>("snefru"),
    cryptographic::<Buffered<Snefru>>("snefru256"),
    cryptographic::<Library<gost94::Gost94Test>>("gost"),
    cryptographic::<Library<gost94::Gost94CryptoPro>>("gost-crypto"),
    checksum::<Adler>("adler32"),
    checksum::<Bzip2Crc>("crc32"),
    checksum::<Crc>("crc32b"),
    checksum::<CastagnoliCrc>("crc32c"),
    checksum::<Fnv<4>>("fnv132"),
    checksum::<FnvA<4>>("fnv1a32"),
    checksum::<Fnv<8>>("fnv164"),
    checksum::<FnvA<8>>("fnv1a64"),
    checksum::<OneAtATime>("joaat"),
    checksum::<Murmur3A>("murmur3a"),
    checksum::<Murmur3C>("murmur3c"),
    checksum::<Murmur3F>("murmur3f"),
    checksum::<Xxh32>("xxh32"),
    checksum::<Xxh64>("xxh64"),
    plain::<Xxh3<8>>("xxh3"),
    plain::<Xxh3<16>>("xxh128"),
    cryptographic::<Buffered<Haval<16, 3>>>("haval128,3"),
    cryptographic::<Buffered<Haval<20, 3>>>("haval160,3"),
    cryptographic::<Buffered<Haval<24, 3>>>("haval192,3"),
    cryptographic::<Buffered<Haval<28, 3>>>("haval224,3"),
    cryptographic::<Buffered<Haval<32, 3>>>("haval256,3"),
    cryptographic::<Buffered<Haval<16, 4>>>("haval128,4"),
    cryptographic::<Buffered<Haval<20, 4>>>("haval160,4"),
    cryptographic::<Buffered<Haval<24, 4>>>("haval192,4"),
    cryptographic::<Buffered<Haval<28, 4>>>("haval224,4"),
    cryptographic::<Buffered<Haval<32, 4>>>("haval256,4"),
    cryptographic::<Buffered<Haval<16, 5>>>("haval128,5"),
    cryptographic::<Buffered<Haval<20, 5>>>("haval160,5"),
    cryptographic::<Buffered<Haval<24, 5>>>("haval192,5"),
    cryptographic::<Buffered<Haval<28, 5>>>("haval224,5"),
    cryptographic::<Buffered<Haval<32, 5>>>("haval256,5"),
];

impl Algorithm {
    pub(crate) fn find(name: &[u8]) -> Option<&'static Self> {
        // An alias, which contexts do not remember.
        let name = if name.eq_ignore_ascii_case(b"snefru256") { b"snefru" } else { name };
        ALGORITHMS.iter().find(|algorithm| name.eq_ignore_ascii_case(algorithm.name.as_bytes()))
    }

    /// The algorithm that a function's first argument names.
    pub(crate) fn argument(cx: &mut Context, name: &[u8]) -> Result<&'static Self> {
        Self::find(name).ok_or_else(|| cx.argument_error(1, "must be a valid hashing algorithm"))
    }

    pub(crate) fn tuning(&self, cx: &mut Context, options: &Array) -> Result<Tuning> {
        if options.is_empty() || !(self.name.starts_with("xxh") || self.name.starts_with("murmur")) {
            return Ok(Tuning::default());
        }
        let takes_secret = matches!(self.name, "xxh3" | "xxh128");
        let (seed, secret) = (options.get("seed"), options.get("secret").filter(|_| takes_secret));
        if seed.is_some() && secret.is_some() {
            return Err(
                cx.error("Error", cat!(self.name, ": Only one of seed or secret is to be passed for initialization"))
            );
        }
        let seed = seed.map(|seed| seed.unref().as_int());
        if seed == Some(None) {
            let effect = if takes_secret { "ignored" } else { "the same as setting the seed to 0" };
            let message = cat!("Passing a seed of a type other than int is deprecated because it is ", effect);
            cx.report(Level::DEPRECATED, message)?;
        }
        let secret = secret.map(|secret| self.secret(cx, &secret.unref())).transpose()?;
        Ok(Tuning { seed: seed.flatten().unwrap_or(0) as u64, secret })
    }

    fn secret(&self, cx: &mut Context, secret: &Value) -> Result<Box<[u8]>> {
        const MIN_LEN: usize = 136;
        const MAX_LEN: usize = 256;
        if secret.as_str().is_none() {
            cx.report(
                Level::DEPRECATED,
                "Passing a secret of a type other than string is deprecated because it implicitly converts to a \
                 string, potentially hiding bugs",
            )?;
        }
        let secret = secret.to_str(cx)?;
        if secret.len() < MIN_LEN {
            let message =
                cat!(self.name, ": Secret length must be >= ", MIN_LEN, " bytes, ", secret.len(), " bytes passed");
            return Err(cx.error("Error", message));
        }
        if secret.len() > MAX_LEN {
            cx.warn(cat!(self.name, ": Secret content exceeding ", MAX_LEN, " bytes discarded"))?;
        }
        Ok(secret[..secret.len().min(MAX_LEN)].into())
    }
}

/// A digest as it is, or in hexadecimal.
pub(crate) fn present(digest: &[u8], is_binary: bool) -> Str {
    if is_binary {
        return Str::new(digest);
    }
    let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
    let mut text = StrBuf::with_capacity(2 * digest.len());
    text.fill(0, 2 * digest.len());
    text.as_chunks_mut().0.iter_mut().zip(digest).for_each(|(pair, byte)| *pair = [digit(byte >> 4), digit(byte & 15)]);
    text.finish()
}
