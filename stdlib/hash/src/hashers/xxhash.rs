//! Collet's xxHash family.

use xxhash_rust::xxh3;

use super::{Core, Hasher, Output, Words};
use crate::algorithm::Tuning;
use crate::serialization::Holds::{Chain, IsLong, Length, Nothing, Tail, TailLength};
use crate::serialization::Layout;
use crate::serialization::Member::{Wide, Words as Narrow};

/// The part that XXH32 and XXH64 share: four accumulators, each taking every fourth word.
macro_rules! stripes {
    ($word:ty) => {
        type Chain = [$word; 4];
        const BLOCK_SIZE: usize = size_of::<Self::Chain>();

        fn start(seed: u64) -> Self::Chain {
            let [first, second, ..] = Self::PRIMES;
            [first.wrapping_add(second), second, 0, first.wrapping_neg()].map(|start| start.wrapping_add(seed as $word))
        }

        fn compress(chain: &mut Self::Chain, blocks: &[u8]) {
            *chain = blocks
                .chunks_exact(Self::BLOCK_SIZE)
                .map(Self::Chain::read)
                .fold(*chain, |chain, words| std::array::from_fn(|index| Self::round(chain[index], words[index])));
        }
    };
}

/// How far each accumulator turns before they are summed.
const ROTATIONS: [u32; 4] = [1, 7, 12, 18];

pub(crate) struct Xxh32;

impl Xxh32 {
    const PRIMES: [u32; 5] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f, 0x1656_67b1];

    #[inline(always)]
    fn step(hash: u32, addend: u32, rotation: u32, factor: u32) -> u32 {
        hash.wrapping_add(addend).rotate_left(rotation).wrapping_mul(factor)
    }

    #[inline(always)]
    fn round(hash: u32, word: u32) -> u32 {
        Self::step(hash, word.wrapping_mul(Self::PRIMES[1]), 13, Self::PRIMES[0])
    }
}

impl Core for Xxh32 {
    stripes!(u32);

    const LAYOUT: Layout = Layout::of(&[
        Narrow(4, Length),
        Narrow(4, IsLong),
        Narrow(16, Chain(0)),
        Narrow(16, Tail),
        Narrow(4, TailLength),
        Narrow(4, Nothing),
    ]);

    fn finish(chain: [u32; 4], tail: &[u8], length: u64) -> Output {
        let [p1, p2, p3, p4, p5] = Self::PRIMES;
        let merged =
            || chain.into_iter().zip(ROTATIONS).map(|(word, by)| word.rotate_left(by)).fold(0, u32::wrapping_add);
        let mut hash = if length < 16 { chain[2].wrapping_add(p5) } else { merged() }.wrapping_add(length as u32);
        let (words, bytes) = tail.as_chunks();
        hash =
            words.iter().fold(hash, |hash, &word| Self::step(hash, u32::from_le_bytes(word).wrapping_mul(p3), 17, p4));
        hash = bytes.iter().fold(hash, |hash, &byte| Self::step(hash, p5.wrapping_mul(byte.into()), 11, p1));
        hash = (hash ^ hash >> 15).wrapping_mul(p2);
        hash = (hash ^ hash >> 13).wrapping_mul(p3);
        [hash ^ hash >> 16].big_endian()
    }
}

pub(crate) struct Xxh64;

impl Xxh64 {
    const PRIMES: [u64; 5] = [
        0x9e37_79b1_85eb_ca87,
        0xc2b2_ae3d_27d4_eb4f,
        0x1656_67b1_9e37_79f9,
        0x85eb_ca77_c2b2_ae63,
        0x27d4_eb2f_1656_67c5,
    ];

    #[inline(always)]
    fn round(hash: u64, word: u64) -> u64 {
        hash.wrapping_add(word.wrapping_mul(Self::PRIMES[1])).rotate_left(31).wrapping_mul(Self::PRIMES[0])
    }
}

impl Core for Xxh64 {
    stripes!(u64);

    const LAYOUT: Layout =
        Layout::of(&[Wide(8, Length), Wide(32, Chain(0)), Wide(32, Tail), Narrow(4, TailLength), Narrow(12, Nothing)]);

    fn finish(chain: [u64; 4], tail: &[u8], length: u64) -> Output {
        let [p1, p2, p3, p4, p5] = Self::PRIMES;
        let step = |mixed: u64, rotation, factor, addend| {
            mixed.rotate_left(rotation).wrapping_mul(factor).wrapping_add(addend)
        };
        let merged = || {
            let sum =
                chain.into_iter().zip(ROTATIONS).fold(0, |sum, (word, by)| word.rotate_left(by).wrapping_add(sum));
            chain.into_iter().fold(sum, |hash, word| step(hash ^ Self::round(0, word), 0, p1, p4))
        };
        let mut hash = if length < 32 { chain[2].wrapping_add(p5) } else { merged() }.wrapping_add(length);
        let (words, rest) = tail.as_chunks();
        let (halves, bytes) = rest.as_chunks();
        hash = words.iter().fold(hash, |hash, &word| step(hash ^ Self::round(0, u64::from_le_bytes(word)), 27, p1, p4));
        hash = halves
            .iter()
            .fold(hash, |hash, &half| step(hash ^ p1.wrapping_mul(u32::from_le_bytes(half).into()), 23, p2, p3));
        hash = bytes.iter().fold(hash, |hash, &byte| step(hash ^ p5.wrapping_mul(byte.into()), 11, p1, 0));
        hash = (hash ^ hash >> 33).wrapping_mul(p2);
        hash = (hash ^ hash >> 29).wrapping_mul(p3);
        [hash ^ hash >> 32].big_endian()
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
    const BLOCK_SIZE: usize = 64;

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
