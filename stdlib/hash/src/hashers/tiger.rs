//! Anderson and Biham's Tiger, with any number of passes.

use std::num::Wrapping;
use std::sync::LazyLock;

use super::{Core, Output, Words, padded};
use crate::serialization::Holds::{AbsorbedBits, Chain, Tail, TailLength};
use crate::serialization::{Layout, Member};

type Boxes = [[u64; 256]; 4];
type Word = Wrapping<u64>;

const START: [u64; 3] = [0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210, 0xf096_a5b4_c3b2_e187];

/// The S-boxes, made as the designers made them: each byte column is shuffled by hashing their paper's title.
static BOXES: LazyLock<Box<Boxes>> = LazyLock::new(|| {
    const TITLE: &[u8; 64] = b"Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham";
    const SHUFFLES: usize = 5;
    let mut boxes = Box::new([std::array::from_fn(|byte| byte as u64 * 0x0101_0101_0101_0101); 4]);
    let mut chain = START;
    for step in 0..SHUFFLES * 256 * 4 {
        if step % 3 == 0 {
            compress::<3>(&boxes, &mut chain, TITLE);
        }
        let (table, row) = (&mut boxes[step % 4], step / 4 % 256);
        for (column, other) in chain[step % 3].to_le_bytes().into_iter().map(usize::from).enumerate() {
            let difference = (table[row] ^ table[other]) & 0xff << (8 * column);
            table[row] ^= difference;
            table[other] ^= difference;
        }
    }
    boxes
});

#[inline(always)]
fn pass(boxes: &Boxes, [mut a, mut b, mut c]: [Word; 3], words: &[Word; 8], factor: u64) -> [Word; 3] {
    for word in words {
        c ^= word;
        let entry = |table: usize, byte: usize| boxes[table][usize::from(c.0.to_le_bytes()[byte])];
        a -= entry(0, 0) ^ entry(1, 2) ^ entry(2, 4) ^ entry(3, 6);
        b += entry(3, 1) ^ entry(2, 3) ^ entry(1, 5) ^ entry(0, 7);
        b *= factor;
        (a, b, c) = (b, c, a);
    }
    // Eight rounds leave the registers in the order that the next pass wants.
    [a, b, c]
}

#[inline(always)]
fn schedule(x: &mut [Word; 8]) {
    x[0] -= x[7] ^ Wrapping(0xa5a5_a5a5_a5a5_a5a5);
    x[1] ^= x[0];
    x[2] += x[1];
    x[3] -= x[2] ^ (!x[1] << 19);
    x[4] ^= x[3];
    x[5] += x[4];
    x[6] -= x[5] ^ (!x[4] >> 23);
    x[7] ^= x[6];
    x[0] += x[7];
    x[1] -= x[0] ^ (!x[7] << 19);
    x[2] ^= x[1];
    x[3] += x[2];
    x[4] -= x[3] ^ (!x[2] >> 23);
    x[5] ^= x[4];
    x[6] += x[5];
    x[7] -= x[6] ^ Wrapping(0x0123_4567_89ab_cdef);
}

fn compress<const PASSES: u64>(boxes: &Boxes, chain: &mut [u64; 3], block: &[u8; 64]) {
    let mut words = <[u64; 8]>::read(block).map(Wrapping);
    let mut registers = pass(boxes, chain.map(Wrapping), &words, 5);
    for number in 1..PASSES {
        schedule(&mut words);
        registers = pass(boxes, registers, &words, if number == 1 { 7 } else { 9 });
    }
    let [a, b, c] = registers.map(|register| register.0);
    *chain = [a ^ chain[0], b.wrapping_sub(chain[1]), c.wrapping_add(chain[2])];
}

/// Cut to `LEN` bytes.
pub(crate) struct Tiger<const LEN: usize, const PASSES: u64>;

impl<const LEN: usize, const PASSES: u64> Core for Tiger<LEN, PASSES> {
    type Chain = [u64; 3];
    const BLOCK_SIZE: usize = 64;
    const LAYOUT: Layout = Layout::of(&[
        Member::Wide(24, Chain(0)),
        Member::Wide(8, AbsorbedBits),
        Member::Bytes(64, Tail),
        Member::Words(4, TailLength),
    ]);

    fn start(_: u64) -> [u64; 3] {
        START
    }

    fn compress(chain: &mut [u64; 3], blocks: &[u8]) {
        blocks.as_chunks().0.iter().for_each(|block| compress::<PASSES>(&BOXES, chain, block));
    }

    fn finish(mut chain: [u64; 3], tail: &[u8], length: u64) -> Output {
        Self::compress(&mut chain, &padded(tail, &(length << 3).to_le_bytes(), Self::BLOCK_SIZE));
        chain.bytes().take(LEN).collect()
    }
}
