//! The algorithms that are not cryptographic, in PHP's byte orders.

use crc::{CRC_32_BZIP2, CRC_32_ISCSI, Crc};
use xxhash_rust::xxh3;

use crate::algorithm::{Hasher, Output, Tuning};

static BZIP2: Crc<u32> = Crc::<u32>::new(&CRC_32_BZIP2);
static CASTAGNOLI: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

#[derive(Clone)]
pub(crate) struct Bzip2Crc(crc::Digest<'static, u32>);

#[derive(Clone)]
pub(crate) struct CastagnoliCrc(crc::Digest<'static, u32>);

/// Jenkins's hash.
#[derive(Clone)]
pub(crate) struct OneAtATime(u32);

impl OneAtATime {
    fn add(hash: u32, &byte: &u8) -> u32 {
        let hash = hash.wrapping_add(byte.into()).wrapping_mul(1 + (1 << 10));
        hash ^ hash >> 6
    }

    fn avalanche(self) -> u32 {
        let hash = self.0.wrapping_mul(1 + (1 << 3));
        (hash ^ hash >> 11).wrapping_mul(1 + (1 << 15))
    }
}

/// Each row says how to start from a tuning, take in data, and give an array of bytes.
macro_rules! hashers {
    ($($type:ty: |$tuning:pat_param| $start:expr, |$this:ident, $data:ident| $update:expr, $finish:expr;)*) => {$(
        impl Hasher for $type {
            fn start($tuning: &Tuning) -> Self {
                $start
            }

            fn update(&mut self, $data: &[u8]) {
                let $this = self;
                $update
            }

            fn finish(self) -> Output {
                let $this = self;
                Output::from_slice(&$finish)
            }
        }
    )*};
}

hashers! {
    adler2::Adler32: |_| Self::new(), |sum, data| sum.write_slice(data), sum.checksum().to_be_bytes();
    crc32fast::Hasher: |_| Self::new(), |crc, data| crc.update(data), crc.finalize().to_be_bytes();
    Bzip2Crc: |_| Self(BZIP2.digest()), |crc, data| crc.0.update(data), crc.0.finalize().to_le_bytes();
    CastagnoliCrc: |_| Self(CASTAGNOLI.digest()), |crc, data| crc.0.update(data), crc.0.finalize().to_be_bytes();
    OneAtATime: |_| Self(0), |hash, data| hash.0 = data.iter().fold(hash.0, Self::add), hash.avalanche().to_be_bytes();
    xxhash_rust::xxh32::Xxh32: |tuning| Self::new(tuning.seed as u32),
        |hash, data| hash.update(data), Self::digest(&hash).to_be_bytes();
    xxhash_rust::xxh64::Xxh64: |tuning| Self::new(tuning.seed),
        |hash, data| hash.update(data), Self::digest(&hash).to_be_bytes();
}

/// MurmurHash3, as four words of 32 bits, two of 64, or one of 32. The library cannot pause, so the input is kept.
#[derive(Clone)]
pub(crate) struct Murmur<const WORDS: usize> {
    seed: u32,
    input: Vec<u8>,
}

impl<const WORDS: usize> Hasher for Murmur<WORDS> {
    fn start(tuning: &Tuning) -> Self {
        Self { seed: tuning.seed as u32, input: Vec::new() }
    }

    fn update(&mut self, data: &[u8]) {
        self.input.extend_from_slice(data);
    }

    fn finish(self) -> Output {
        let input = &mut self.input.as_slice();
        let digest = match WORDS {
            1 => murmur3::murmur3_32(input, self.seed).map(|hash| Output::from_slice(&hash.to_le_bytes())),
            2 => murmur3::murmur3_x64_128(input, self.seed).map(|hash| Output::from_slice(&hash.to_le_bytes())),
            _ => murmur3::murmur3_x86_128(input, self.seed).map(|hash| Output::from_slice(&hash.to_le_bytes())),
        };
        let mut digest = digest.expect("reading from memory");
        let word_len = digest.len() / WORDS;
        digest.chunks_mut(word_len).for_each(<[u8]>::reverse);
        digest
    }
}

/// Fowler-Noll-Vo with a result of `LEN` bytes. The narrow form is the low half of the same arithmetic.
#[derive(Clone)]
pub(crate) struct Fnv<const LEN: usize, const MIXES_FIRST: bool = false>(u64);

pub(crate) type FnvA<const LEN: usize> = Fnv<LEN, true>;

impl<const LEN: usize, const MIXES_FIRST: bool> Hasher for Fnv<LEN, MIXES_FIRST> {
    fn start(_: &Tuning) -> Self {
        Self(if LEN == 4 { 0x811c_9dc5 } else { 0xcbf2_9ce4_8422_2325 })
    }

    fn update(&mut self, data: &[u8]) {
        let prime = if LEN == 4 { 0x0100_0193 } else { 0x0100_0000_01b3 };
        let add = |hash: u64, byte: u64| {
            if MIXES_FIRST { (hash ^ byte).wrapping_mul(prime) } else { hash.wrapping_mul(prime) ^ byte }
        };
        self.0 = data.iter().map(|&byte| u64::from(byte)).fold(self.0, add);
    }

    fn finish(self) -> Output {
        Output::from_slice(&self.0.to_be_bytes()[8 - LEN..])
    }
}

/// XXH3 with a result of `LEN` bytes.
#[derive(Clone)]
pub(crate) enum Xxh3<const LEN: usize> {
    Seeded(Box<xxh3::Xxh3>),
    /// The library streams only with secrets of one length, so the input is kept.
    Secret {
        secret: Box<[u8]>,
        input: Vec<u8>,
    },
}

impl<const LEN: usize> Xxh3<LEN> {
    fn output(narrow: impl FnOnce() -> u64, wide: impl FnOnce() -> u128) -> Output {
        if LEN == 8 { Output::from_slice(&narrow().to_be_bytes()) } else { Output::from_slice(&wide().to_be_bytes()) }
    }
}

impl<const LEN: usize> Hasher for Xxh3<LEN> {
    fn start(tuning: &Tuning) -> Self {
        match &tuning.secret {
            Some(secret) => Self::Secret { secret: secret.clone(), input: Vec::new() },
            None => Self::Seeded(xxh3::Xxh3::with_seed(tuning.seed).into()),
        }
    }

    fn update(&mut self, data: &[u8]) {
        match self {
            Self::Seeded(state) => state.update(data),
            Self::Secret { input, .. } => input.extend_from_slice(data),
        }
    }

    fn finish(self) -> Output {
        match self {
            Self::Seeded(state) => Self::output(|| state.digest(), || state.digest128()),
            Self::Secret { secret, input } => Self::digest(&Tuning { seed: 0, secret: Some(secret) }, &input),
        }
    }

    fn digest(Tuning { seed, secret }: &Tuning, data: &[u8]) -> Output {
        match secret {
            Some(key) => {
                Self::output(|| xxh3::xxh3_64_with_secret(data, key), || xxh3::xxh3_128_with_secret(data, key))
            }
            None => Self::output(|| xxh3::xxh3_64_with_seed(data, *seed), || xxh3::xxh3_128_with_seed(data, *seed)),
        }
    }
}
