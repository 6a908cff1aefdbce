//! Merkle's Snefru-256, with eight passes.

use super::{Core, Output, Words};
use crate::serialization::Holds::{Chain, Nothing, SwappedBits, Tail, TailLength};
use crate::serialization::{Layout, Member};

/// The standard S-boxes, which Merkle drew from RAND's million random digits: 16 tables of 256 little-endian words.
static BOXES: &[u8; 16 * 256 * 4] = include_bytes!("snefru.sboxes");

fn mix(chain: &mut [u32; 8], input: [u32; 8]) {
    let mut words: [u32; 16] = std::array::from_fn(|index| if index < 8 { chain[index] } else { input[index - 8] });
    for tables in BOXES.as_chunks::<4>().0.as_chunks::<512>().0 {
        for rotation in [16, 8, 16, 24] {
            for index in 0..16 {
                let entry = u32::from_le_bytes(tables[index / 2 % 2 * 256 + words[index] as usize % 256]);
                words[(index + 15) % 16] ^= entry;
                words[(index + 1) % 16] ^= entry;
            }
            words = words.map(|word| word.rotate_right(rotation));
        }
    }
    chain.iter_mut().zip(words.iter().rev()).for_each(|(word, mixed)| *word ^= mixed);
}

pub(crate) struct Snefru;

impl Core for Snefru {
    type Chain = [u32; 8];
    const BLOCK_SIZE: usize = 32;
    const LAYOUT: Layout = Layout::of(&[
        Member::Words(32, Chain(0)),
        Member::Words(32, Nothing),
        Member::Words(8, SwappedBits),
        Member::Byte(TailLength),
        Member::Bytes(32, Tail),
    ]);

    fn start(_: u64) -> [u32; 8] {
        [0; 8]
    }

    fn compress(chain: &mut [u32; 8], blocks: &[u8]) {
        blocks.chunks(Self::BLOCK_SIZE).for_each(|block| mix(chain, <[u32; 8]>::read(block).map(u32::swap_bytes)));
    }

    fn finish(mut chain: [u32; 8], tail: &[u8], length: u64) -> Output {
        Self::compress(&mut chain, tail);
        mix(&mut chain, [0, 0, 0, 0, 0, 0, (length >> 29) as u32, (length << 3) as u32]);
        chain.big_endian()
    }
}
