//! The digests that come from RustCrypto.

use digest::Digest;
use digest::common::BlockSizeUser;
use digest::common::hazmat::SerializableState;
use digest::typenum::Unsigned;

use super::{Hasher, Output, Words};
use crate::algorithm::Tuning;
use crate::serialization::Holds::{
    BigEndianBits, Bits, Chain, Length, Nothing, SwappedChain, Tail, TailBits, TailLength,
};
use crate::serialization::Member::{Byte, Bytes, Wide, Words as Narrow};
use crate::serialization::{Layout, Snapshot};

/// How a digest keeps count of its input, and where in its own serialized form.
pub(crate) enum Counter {
    Absent,
    Blocks(usize),
    Bits(usize),
}

/// A digest whose serialized form is its chain and its counter, then the length of the tail, and the tail.
pub(crate) trait Described: Digest + BlockSizeUser + SerializableState + Clone + 'static {
    const COUNTER: Counter;
    const LAYOUT: Layout;
}

macro_rules! described {
    ($($($digest:ty),*: $counter:expr, $members:expr;)*) => {$($(
        impl Described for $digest {
            const COUNTER: Counter = $counter;
            const LAYOUT: Layout = Layout::of(&$members);
        }
    )*)*};
}

described! {
    md2::Md2: Counter::Absent, [Bytes(48, Chain(0)), Bytes(16, Chain(48)), Bytes(16, Tail), Byte(TailLength)];
    md5::Md5: Counter::Blocks(16), [Narrow(8, Length), Narrow(16, Chain(0)), Bytes(64, Tail), Narrow(64, Nothing)];
    md4::Md4, ripemd::Ripemd128: Counter::Blocks(16), [Narrow(16, Chain(0)), Narrow(8, Bits), Bytes(64, Tail)];
    sha1::Sha1, ripemd::Ripemd160: Counter::Blocks(20), [Narrow(20, Chain(0)), Narrow(8, Bits), Bytes(64, Tail)];
    sha2::Sha224, sha2::Sha256, ripemd::Ripemd256: Counter::Blocks(32),
        [Narrow(32, Chain(0)), Narrow(8, Bits), Bytes(64, Tail)];
    ripemd::Ripemd320: Counter::Blocks(40), [Narrow(40, Chain(0)), Narrow(8, Bits), Bytes(64, Tail)];
    sha2::Sha384, sha2::Sha512, sha2::Sha512_224, sha2::Sha512_256: Counter::Blocks(64),
        [Wide(64, Chain(0)), Wide(16, Bits), Bytes(128, Tail)];
    whirlpool::Whirlpool: Counter::Blocks(64),
        [Wide(64, SwappedChain), Bytes(32, BigEndianBits), Narrow(4, TailLength), Narrow(4, TailBits), Bytes(64, Tail)];
    gost94::Gost94Test, gost94::Gost94CryptoPro: Counter::Bits(32),
        [Narrow(32, Chain(0)), Narrow(32, Chain(64)), Narrow(8, Bits), Byte(TailLength), Bytes(32, Tail)];
}

#[derive(Clone)]
pub(crate) struct Library<D>(D);

impl<D: Described> Hasher for Library<D> {
    const BLOCK_SIZE: usize = D::BlockSize::USIZE;
    const LAYOUT: Option<Layout> = Some(D::LAYOUT);

    fn start(_: &Tuning) -> Self {
        Self(D::new())
    }

    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(self) -> Output {
        Output::from_slice(&self.0.finalize())
    }

    fn snapshot(&self) -> Snapshot {
        let state = self.0.serialize();
        let (chain, buffer) = state.split_at(state.len() - Self::BLOCK_SIZE);
        let counter = |at: usize| <[u64; 1]>::read(&chain[at..])[0];
        let absorbed = match D::COUNTER {
            Counter::Absent => 0,
            Counter::Blocks(at) => counter(at).wrapping_mul(Self::BLOCK_SIZE as u64),
            Counter::Bits(at) => counter(at) / 8,
        };
        Snapshot { chain: chain.into(), absorbed, tail: buffer[1..=buffer[0].into()].into() }
    }

    fn resume(&mut self, Snapshot { chain, absorbed, tail }: Snapshot) {
        let mut state = D::new().serialize();
        state[..chain.len()].copy_from_slice(&chain);
        // A length has 61 bits, and a forged one must not overflow the library's count of bits.
        let absorbed = absorbed % (1 << 60);
        let mut set_counter = |at: usize, count: u64| state[at..at + 8].copy_from_slice(&count.to_le_bytes());
        match D::COUNTER {
            Counter::Absent => {}
            Counter::Blocks(at) => set_counter(at, absorbed / Self::BLOCK_SIZE as u64),
            Counter::Bits(at) => set_counter(at, absorbed * 8),
        }
        self.0 = D::deserialize(&state).expect("any chain is valid, and the buffer is a new hasher's");
        self.0.update(tail);
    }
}
