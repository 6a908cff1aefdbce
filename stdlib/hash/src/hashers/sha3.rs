//! SHA-3: a sponge around the `keccak` crate's permutation.

use super::{Core, Output, Words};
use crate::serialization::{Holds, Layout, Member};

type Lanes = [u64; 25];

/// The lanes that PHP's implementation keeps inverted, and so serializes inverted.
const INVERTED: [usize; 6] = [1, 2, 8, 12, 17, 20];

/// With a result of `LEN` bytes.
pub(crate) struct Sha3<const LEN: usize>;

#[inline]
fn mix_in(lanes: &mut Lanes, bytes: &[u8]) {
    lanes.iter_mut().zip(bytes.chunks(8)).for_each(|(lane, word)| *lane ^= <[u64; 1]>::read(word)[0]);
}

fn inverted(mut lanes: Lanes) -> Lanes {
    INVERTED.into_iter().for_each(|index| lanes[index] = !lanes[index]);
    lanes
}

impl<const LEN: usize> Core for Sha3<LEN> {
    type Chain = Lanes;
    const BLOCK_SIZE: usize = size_of::<Lanes>() - 2 * LEN;
    // The tail is already mixed into the lanes, so it comes back as that many zeros.
    const LAYOUT: Layout =
        Layout { members: &[Member::Bytes(200, Holds::Chain(0)), Member::Words(4, Holds::TailLength)], version: 100 };

    fn start(_: u64) -> Lanes {
        Lanes::default()
    }

    fn compress(lanes: &mut Lanes, blocks: &[u8]) {
        keccak::Keccak::new().with_f1600(|permute| {
            for block in blocks.chunks_exact(Self::BLOCK_SIZE) {
                mix_in(lanes, block);
                permute(lanes);
            }
        });
    }

    fn finish(mut lanes: Lanes, tail: &[u8], _: u64) -> Output {
        let block = &mut [0; size_of::<Lanes>()][..Self::BLOCK_SIZE];
        block[..tail.len()].copy_from_slice(tail);
        block[tail.len()] = 0x06;
        block[Self::BLOCK_SIZE - 1] |= 0x80;
        Self::compress(&mut lanes, block);
        lanes.bytes().take(LEN).collect()
    }

    fn save(mut lanes: Lanes, tail: &[u8]) -> Vec<u8> {
        mix_in(&mut lanes, tail);
        inverted(lanes).bytes().collect()
    }

    fn load(saved: &[u8]) -> Lanes {
        inverted(Words::read(saved))
    }
}
