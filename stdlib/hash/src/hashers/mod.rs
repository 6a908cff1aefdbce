//! The algorithms, and what they have in common.
//!
//! An algorithm comes from a library if the library shows its state, which a serialized `HashContext` holds.

pub(crate) mod checksums;
pub(crate) mod haval;
pub(crate) mod library;
pub(crate) mod murmur;
pub(crate) mod sha3;
pub(crate) mod snefru;
pub(crate) mod tiger;
pub(crate) mod xxhash;

use howdah_ext_api::linked::{Array, Value};
use smallvec::SmallVec;

use crate::algorithm::Tuning;
use crate::serialization::{Defect, Layout, Snapshot};

/// A digest's bytes.
pub(crate) type Output = SmallVec<[u8; 64]>;

/// An algorithm at work.
pub(crate) trait Hasher: Clone + 'static {
    const BLOCK_SIZE: usize;
    /// Without one, its state is never asked for.
    const LAYOUT: Option<Layout> = None;

    fn start(tuning: &Tuning) -> Self;
    fn update(&mut self, data: &[u8]);
    fn finish(self) -> Output;

    fn snapshot(&self) -> Snapshot {
        Snapshot::default()
    }

    fn resume(&mut self, _snapshot: Snapshot) {}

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
    /// Its serialized form and that form's version, if it has one.
    fn save(&self) -> Option<(Array, i64)>;
    fn load(&mut self, saved: &Value, version: i64) -> Option<Result<(), Defect>>;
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

    fn save(&self) -> Option<(Array, i64)> {
        H::LAYOUT.map(|layout| (layout.write(&self.snapshot()), layout.version))
    }

    fn load(&mut self, saved: &Value, version: i64) -> Option<Result<(), Defect>> {
        H::LAYOUT.map(|layout| layout.read(saved, version, H::BLOCK_SIZE).map(|snapshot| self.resume(snapshot)))
    }
}

/// A fixed count of unsigned words, which have a little-endian form.
pub(crate) trait Words: Copy {
    /// Bytes that are missing are zeros.
    fn read(bytes: &[u8]) -> Self;
    fn bytes(self) -> impl Iterator<Item = u8>;
    fn big_endian(self) -> Output;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl<const COUNT: usize> Words for [$word; COUNT] {
            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                let (whole, rest) = bytes.as_chunks();
                std::array::from_fn(|index| match whole.get(index) {
                    Some(&word) => <$word>::from_le_bytes(word),
                    None if index == whole.len() => rest.iter().rfold(0, |word, &byte| word << 8 | <$word>::from(byte)),
                    None => 0,
                })
            }

            fn bytes(self) -> impl Iterator<Item = u8> {
                self.into_iter().flat_map(<$word>::to_le_bytes)
            }

            #[inline]
            fn big_endian(self) -> Output {
                Output::from_slice(self.map(<$word>::to_be_bytes).as_flattened())
            }
        }
    )*};
}

words!(u32, u64);

/// An algorithm that takes whole blocks.
pub(crate) trait Core: 'static {
    type Chain: Words;
    const BLOCK_SIZE: usize;
    const LAYOUT: Layout;

    fn start(seed: u64) -> Self::Chain;
    fn compress(chain: &mut Self::Chain, blocks: &[u8]);
    /// `length` counts all the input, and `tail` is what of it filled no block.
    fn finish(chain: Self::Chain, tail: &[u8], length: u64) -> Output;

    fn save(chain: Self::Chain, _tail: &[u8]) -> Vec<u8> {
        chain.bytes().collect()
    }

    fn load(saved: &[u8]) -> Self::Chain {
        Words::read(saved)
    }
}

/// A [`Core`] with the input that does not fill a block yet.
pub(crate) struct Buffered<C: Core> {
    chain: C::Chain,
    absorbed: u64,
    tail: SmallVec<[u8; 128]>,
}

impl<C: Core> Clone for Buffered<C> {
    fn clone(&self) -> Self {
        Self { tail: SmallVec::from_slice(&self.tail), ..*self }
    }
}

fn split_blocks<C: Core>(data: &[u8]) -> (&[u8], &[u8]) {
    data.split_at(data.len() - data.len() % C::BLOCK_SIZE)
}

impl<C: Core> Hasher for Buffered<C> {
    const BLOCK_SIZE: usize = C::BLOCK_SIZE;
    const LAYOUT: Option<Layout> = Some(C::LAYOUT);

    fn start(tuning: &Tuning) -> Self {
        Self { chain: C::start(tuning.seed), absorbed: 0, tail: SmallVec::new() }
    }

    fn update(&mut self, data: &[u8]) {
        let missing = (C::BLOCK_SIZE - self.tail.len()) % C::BLOCK_SIZE;
        let Some((completion, rest)) = data.split_at_checked(missing) else { return self.tail.extend_from_slice(data) };
        self.tail.extend_from_slice(completion);
        let (blocks, tail) = split_blocks::<C>(rest);
        for blocks in [&self.tail, blocks].into_iter().filter(|blocks| !blocks.is_empty()) {
            C::compress(&mut self.chain, blocks);
            self.absorbed = self.absorbed.wrapping_add(blocks.len() as u64);
        }
        self.tail = SmallVec::from_slice(tail);
    }

    fn finish(self) -> Output {
        C::finish(self.chain, &self.tail, self.absorbed.wrapping_add(self.tail.len() as u64))
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { chain: C::save(self.chain, &self.tail), absorbed: self.absorbed, tail: self.tail.to_vec() }
    }

    fn resume(&mut self, Snapshot { chain, absorbed, tail }: Snapshot) {
        *self = Self { chain: C::load(&chain), absorbed, tail: tail.into() };
    }

    fn digest(tuning: &Tuning, data: &[u8]) -> Output {
        let (mut chain, (blocks, tail)) = (C::start(tuning.seed), split_blocks::<C>(data));
        C::compress(&mut chain, blocks);
        C::finish(chain, tail, data.len() as u64)
    }
}

/// The last blocks of Tiger and HAVAL: the tail, a one, zeros and a trailer.
fn padded(tail: &[u8], trailer: &[u8], block_size: usize) -> SmallVec<[u8; 256]> {
    let mut blocks = SmallVec::from_slice(tail);
    blocks.push(1);
    blocks.resize((blocks.len() + trailer.len()).next_multiple_of(block_size) - trailer.len(), 0);
    blocks.extend_from_slice(trailer);
    blocks
}
