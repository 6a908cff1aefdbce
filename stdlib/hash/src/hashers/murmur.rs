//! Appleby's MurmurHash3, in its three forms.

use super::{Core, Output, Words};
use crate::serialization::Holds::{Carry, Chain, Length};
use crate::serialization::{Layout, Member};

/// One lane's constants: the factor and rotation of its input, then the rotation and addend of its state.
type Lane<Word> = (Word, u32, u32, Word);

/// Each row has a form's word, its lanes, and the factor that follows the last lane's.
macro_rules! forms {
    ($($name:ident: [$word:ty; $count:literal], $member:path, $avalanche:ident, $lanes:expr, $last:expr;)*) => {$(
        pub(crate) struct $name;

        impl $name {
            const LANES: [Lane<$word>; $count] = $lanes;

            #[inline(always)]
            fn scrambled(block: &[u8]) -> [$word; $count] {
                let words = <[$word; $count]>::read(block);
                std::array::from_fn(|index| {
                    let (factor, rotation, ..) = Self::LANES[index];
                    let next = Self::LANES.get(index + 1).map_or($last, |lane| lane.0);
                    words[index].wrapping_mul(factor).rotate_left(rotation).wrapping_mul(next)
                })
            }

            fn blend(chain: &mut [$word; $count]) {
                let sum = chain.iter().copied().fold(0, <$word>::wrapping_add);
                *chain = std::array::from_fn(|index| if index == 0 { sum } else { chain[index].wrapping_add(sum) });
            }
        }

        impl Core for $name {
            type Chain = [$word; $count];
            const BLOCK_SIZE: usize = size_of::<Self::Chain>();
            const LAYOUT: Layout = Layout::of(&[
                $member(Self::BLOCK_SIZE, Chain(0)),
                $member(Self::BLOCK_SIZE, Carry),
                Member::Words(4, Length),
            ]);

            fn start(seed: u64) -> Self::Chain {
                [(seed as u32).into(); $count]
            }

            fn compress(chain: &mut Self::Chain, blocks: &[u8]) {
                for block in blocks.chunks_exact(Self::BLOCK_SIZE) {
                    for (index, word) in Self::scrambled(block).into_iter().enumerate() {
                        let (.., rotation, addend) = Self::LANES[index];
                        let neighbour = (1..$count).next().map_or(0, |step| chain[(index + step) % chain.len()]);
                        let mixed = (chain[index] ^ word).rotate_left(rotation).wrapping_add(neighbour);
                        chain[index] = mixed.wrapping_mul(5).wrapping_add(addend);
                    }
                }
            }

            fn finish(mut chain: Self::Chain, tail: &[u8], length: u64) -> Output {
                let length = <$word>::from(length as u32);
                chain.iter_mut().zip(Self::scrambled(tail)).for_each(|(word, last)| *word ^= last ^ length);
                Self::blend(&mut chain);
                chain = chain.map($avalanche);
                Self::blend(&mut chain);
                chain.big_endian()
            }
        }
    )*};
}

forms! {
    Murmur3A: [u32; 1], Member::Words, avalanche, [(0xcc9e_2d51, 15, 13, 0xe654_6b64)], 0x1b87_3593;
    Murmur3C: [u32; 4], Member::Words, avalanche, [
        (0x239b_961b, 15, 19, 0x561c_cd1b),
        (0xab0e_9789, 16, 17, 0x0bca_a747),
        (0x38b3_4ae5, 17, 15, 0x96cd_1c35),
        (0xa1e3_8b93, 18, 13, 0x32ac_3b17),
    ], 0x239b_961b;
    Murmur3F: [u64; 2], Member::Wide, wide_avalanche, [
        (0x87c3_7b91_1142_53d5, 31, 27, 0x52dc_e729),
        (0x4cf5_ad43_2745_937f, 33, 31, 0x3849_5ab5),
    ], 0x87c3_7b91_1142_53d5;
}

fn avalanche(hash: u32) -> u32 {
    let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

fn wide_avalanche(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
    let hash = (hash ^ hash >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
    hash ^ hash >> 33
}
