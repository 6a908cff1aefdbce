//! The table of algorithms, and what they have in common.

use digest::Digest;
use digest::core_api::BlockSizeUser;
use digest::typenum::Unsigned;
use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Value, cat};

use crate::checksums::{self, Xxh3};

/// A digest's bytes.
pub(crate) type Output = smallvec::SmallVec<[u8; 64]>;

/// An algorithm at work.
pub(crate) trait Hasher: Clone + 'static {
    fn start(tuning: &Tuning) -> Self;
    fn update(&mut self, data: &[u8]);
    fn finish(self) -> Output;

    fn digest(tuning: &Tuning, data: &[u8]) -> Output {
        let mut hasher = Self::start(tuning);
        hasher.update(data);
        hasher.finish()
    }
}

/// A [`Hasher`] of any type.
pub(crate) trait State {
    fn absorb(&mut self, data: &[u8]);
    /// The digest if this came next and last. The state is unchanged.
    fn digest_with(&self, data: &[u8]) -> Output;
    fn duplicate(&self) -> Box<dyn State>;
}

impl<H: Hasher> State for H {
    fn absorb(&mut self, data: &[u8]) {
        self.update(data);
    }

    fn digest_with(&self, data: &[u8]) -> Output {
        let mut hasher = self.clone();
        hasher.update(data);
        hasher.finish()
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }
}

/// One of RustCrypto's digests, cut to at most `LEN` bytes.
#[derive(Clone)]
struct Cryptographic<D, const LEN: usize>(D);

impl<D: Digest + Clone + 'static, const LEN: usize> Hasher for Cryptographic<D, LEN> {
    fn start(_: &Tuning) -> Self {
        Self(D::new())
    }

    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(self) -> Output {
        Output::from_slice(&self.0.finalize()[..LEN])
    }
}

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

const fn checksum<H: Hasher>(name: &'static str) -> Algorithm {
    Algorithm { name, block_size: None, start: |tuning| Box::new(H::start(tuning)), digest: H::digest }
}

const fn cryptographic<D: Digest + BlockSizeUser + Clone + 'static, const LEN: usize>(name: &'static str) -> Algorithm {
    Algorithm { block_size: Some(D::BlockSize::USIZE), ..checksum::<Cryptographic<D, LEN>>(name) }
}

/// In the order that `hash_algos` gives.
pub(crate) static ALGORITHMS: &[Algorithm] = &[
    cryptographic::<md2::Md2, 16>("md2"),
    cryptographic::<md4::Md4, 16>("md4"),
    cryptographic::<md5::Md5, 16>("md5"),
    cryptographic::<sha1::Sha1, 20>("sha1"),
    cryptographic::<sha2::Sha224, 28>("sha224"),
    cryptographic::<sha2::Sha256, 32>("sha256"),
    cryptographic::<sha2::Sha384, 48>("sha384"),
    cryptographic::<sha2::Sha512_224, 28>("sha512/224"),
    cryptographic::<sha2::Sha512_256, 32>("sha512/256"),
    cryptographic::<sha2::Sha512, 64>("sha512"),
    cryptographic::<sha3::Sha3_224, 28>("sha3-224"),
    cryptographic::<sha3::Sha3_256, 32>("sha3-256"),
    cryptographic::<sha3::Sha3_384, 48>("sha3-384"),
    cryptographic::<sha3::Sha3_512, 64>("sha3-512"),
    cryptographic::<ripemd::Ripemd128, 16>("ripemd128"),
    cryptographic::<ripemd::Ripemd160, 20>("ripemd160"),
    cryptographic::<ripemd::Ripemd256, 32>("ripemd256"),
    cryptographic::<ripemd::Ripemd320, 40>("ripemd320"),
    cryptographic::<whirlpool::Whirlpool, 64>("whirlpool"),
    cryptographic::<tiger::Tiger, 16>("tiger128,3"),
    cryptographic::<tiger::Tiger, 20>("tiger160,3"),
    cryptographic::<tiger::Tiger, 24>("tiger192,3"),
    cryptographic::<gost94::Gost94Test, 32>("gost"),
    cryptographic::<gost94::Gost94CryptoPro, 32>("gost-crypto"),
    checksum::<adler2::Adler32>("adler32"),
    checksum::<checksums::Bzip2Crc>("crc32"),
    checksum::<crc32fast::Hasher>("crc32b"),
    checksum::<checksums::CastagnoliCrc>("crc32c"),
    checksum::<checksums::Fnv<4>>("fnv132"),
    checksum::<checksums::FnvA<4>>("fnv1a32"),
    checksum::<checksums::Fnv<8>>("fnv164"),
    checksum::<checksums::FnvA<8>>("fnv1a64"),
    checksum::<checksums::OneAtATime>("joaat"),
    checksum::<checksums::Murmur<1>>("murmur3a"),
    checksum::<checksums::Murmur<4>>("murmur3c"),
    checksum::<checksums::Murmur<2>>("murmur3f"),
    checksum::<xxhash_rust::xxh32::Xxh32>("xxh32"),
    checksum::<xxhash_rust::xxh64::Xxh64>("xxh64"),
    checksum::<Xxh3<8>>("xxh3"),
    checksum::<Xxh3<16>>("xxh128"),
];

impl Algorithm {
    pub(crate) fn find(name: &[u8]) -> Option<&'static Self> {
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
