//! A hasher's state as PHP serializes it: the members of its C structure, as 32-bit integers and strings.
//!
//! Stored contexts outlive the runtime that made them, so the format is PHP's in both directions.

use howdah_ext_api::linked::{Array, Value};

/// A hasher's state, whatever the algorithm.
#[derive(Default)]
pub(crate) struct Snapshot {
    /// The chaining words, in little-endian order.
    pub(crate) chain: Vec<u8>,
    /// How many bytes make up the whole blocks that have been absorbed.
    pub(crate) absorbed: u64,
    /// The input after those blocks.
    pub(crate) tail: Vec<u8>,
}

/// What a member of the structure holds.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    /// The chain, from this offset.
    Chain(usize),
    /// The chain, with the bytes of each word reversed.
    SwappedChain,
    Tail,
    /// The tail as MurmurHash keeps it: a word that is not full has its bytes at the top, and the count comes last.
    Carry,
    TailLength,
    TailBits,
    Length,
    Bits,
    /// As `Bits`, with the upper 32 first.
    SwappedBits,
    BigEndianBits,
    /// As `Bits`, without the tail.
    AbsorbedBits,
    /// Whether a whole block has been absorbed.
    IsLong,
    Nothing,
}

/// A member, with its size in bytes.
#[derive(Clone, Copy)]
pub(crate) enum Member {
    Byte(Holds),
    Bytes(usize, Holds),
    Words(usize, Holds),
    /// 64-bit words, each as two integers.
    Wide(usize, Holds),
}

/// PHP's number for what is wrong with serialized data.
pub(crate) struct Defect(pub(crate) i64);

impl Defect {
    const VERSION: Self = Self(-1);
    const INCONSISTENT: Self = Self(-2000);

    fn at(offset: usize) -> Self {
        Self(-1000 - offset as i64)
    }
}

/// One algorithm's structure.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) members: &'static [Member],
    pub(crate) version: i64,
}

fn swapped(words: &[u8], size: usize) -> Vec<u8> {
    words.chunks(size).flat_map(|word| word.iter().rev()).copied().collect()
}

impl Member {
    /// Its size, the size of each of its elements, and what it holds.
    fn parts(self) -> (usize, usize, Holds) {
        match self {
            Self::Byte(holds) => (1, 1, holds),
            Self::Bytes(size, holds) => (size, size, holds),
            Self::Words(size, holds) => (size, 4, holds),
            Self::Wide(size, holds) => (size, 8, holds),
        }
    }

    fn contents(self, Snapshot { chain, absorbed, tail }: &Snapshot) -> Vec<u8> {
        let ((size, unit, holds), length) = (self.parts(), absorbed.wrapping_add(tail.len() as u64));
        let number = |value: u64| value.to_le_bytes().to_vec();
        let mut bytes = match holds {
            Holds::Chain(offset) => chain[offset..].to_vec(),
            Holds::SwappedChain => swapped(&chain[..size], unit),
            Holds::Tail | Holds::Carry => tail.clone(),
            Holds::TailLength => number(tail.len() as u64),
            Holds::TailBits => number(8 * tail.len() as u64),
            Holds::Length => number(length),
            Holds::Bits | Holds::BigEndianBits => number(length << 3),
            Holds::SwappedBits => number((length << 3).rotate_left(32)),
            Holds::AbsorbedBits => number(absorbed << 3),
            Holds::IsLong => number((*absorbed > 0).into()),
            Holds::Nothing => Vec::new(),
        };
        bytes.resize(size, 0);
        match holds {
            Holds::BigEndianBits => bytes.reverse(),
            Holds::Carry => {
                bytes[tail.len() / unit * unit..][..unit].rotate_left(tail.len() % unit);
                bytes[size - unit] = tail.len() as u8;
            }
            _ => {}
        }
        bytes
    }

    /// Takes its elements from a list. The error is the offset of one that is wrong.
    fn read(self, next: &mut impl FnMut() -> Option<Value>) -> Result<Vec<u8>, usize> {
        let ((size, unit, _), mut bytes) = (self.parts(), Vec::new());
        while bytes.len() < size {
            let (element, offset) = (next().unwrap_or(Value::NULL), bytes.len() / unit * unit);
            match self {
                Self::Bytes(..) => {
                    bytes.extend(element.as_str().filter(|text| text.len() == size).ok_or(offset)?.iter())
                }
                _ => bytes.extend(&element.as_int().ok_or(offset)?.to_le_bytes()[..unit.min(4)]),
            }
        }
        Ok(bytes)
    }
}

impl Layout {
    pub(crate) const fn of(members: &'static [Member]) -> Self {
        Self { members, version: 2 }
    }

    pub(crate) fn write(self, snapshot: &Snapshot) -> Array {
        let mut elements = Array::new();
        for &member in self.members {
            let bytes = member.contents(snapshot);
            match member {
                Member::Byte(_) => elements.push(Value::int(bytes[0].into())),
                Member::Bytes(..) => elements.push(&bytes[..]),
                _ => bytes
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|&word| elements.push(Value::int(i32::from_le_bytes(word).into()))),
            }
        }
        elements
    }

    pub(crate) fn read(self, elements: &Value, version: i64, block_size: usize) -> Result<Snapshot, Defect> {
        let elements = elements.as_array().filter(|_| version == self.version).ok_or(Defect::VERSION)?;
        let mut indexes = 0_i64..;
        let mut next = || elements.get(indexes.next()?).cloned();
        let (mut snapshot, mut offset) = (Snapshot::default(), 0);
        let (mut length, mut tail_length) = (0, None);
        for &member in self.members {
            let mut bytes = member.read(&mut next).map_err(|within| Defect::at(offset + within))?;
            let (size, unit, holds) = member.parts();
            if let Holds::BigEndianBits = holds {
                bytes.reverse();
            }
            let number = bytes.iter().take(8).rfold(0, |number, &byte| number << 8 | u64::from(byte));
            match holds {
                Holds::Chain(at) => {
                    snapshot.chain.resize(snapshot.chain.len().max(at + size), 0);
                    snapshot.chain[at..at + size].copy_from_slice(&bytes);
                }
                Holds::SwappedChain => snapshot.chain = swapped(&bytes, unit),
                Holds::Tail => snapshot.tail = bytes,
                Holds::Carry => {
                    let count = usize::from(bytes[size - unit]) % size;
                    bytes[count / unit * unit..][..unit].rotate_right(count % unit);
                    (snapshot.tail, tail_length) = (bytes, Some(count as u64));
                }
                Holds::TailLength => tail_length = Some(number),
                Holds::TailBits if tail_length != Some(number / 8) => return Err(Defect::INCONSISTENT),
                Holds::Length => length = number,
                Holds::Bits | Holds::BigEndianBits | Holds::AbsorbedBits => length = number >> 3,
                Holds::SwappedBits => length = number.rotate_left(32) >> 3,
                // The length may have wrapped around.
                Holds::IsLong if number != 0 && length < block_size as u64 => length += 1 << 32,
                Holds::TailBits | Holds::IsLong | Holds::Nothing => {}
            }
            offset += size;
        }
        let tail_length = tail_length.unwrap_or(length % block_size as u64) as usize;
        if tail_length >= block_size {
            return Err(Defect::INCONSISTENT);
        }
        snapshot.tail.resize(tail_length, 0);
        Ok(Snapshot { absorbed: length - length % block_size as u64, ..snapshot })
    }
}
