//! The checksums that take one byte at a time, in PHP's byte orders.

use crc::{CRC_32_BZIP2, CRC_32_ISCSI, Table};

use super::{Core, Output, Words};
use crate::serialization::{Holds, Layout, Member};

type FastCrc = crc::Crc<u32, Table<16>>;

static BZIP2: FastCrc = FastCrc::new(&CRC_32_BZIP2);
static CASTAGNOLI: FastCrc = FastCrc::new(&CRC_32_ISCSI);

fn continue_crc(algorithm: &FastCrc, register: u32, data: &[u8]) -> u32 {
    let mut crc = algorithm.digest_with_initial(register);
    crc.update(data);
    !crc.finalize()
}

/// Each row has a first value, the value after some data, and the result that a value gives.
macro_rules! checksums {
    ($($(#[$doc:meta])* $name:ident: $start:expr, |$sum:ident, $data:ident| $update:expr, $finish:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) struct $name;

        impl Core for $name {
            type Chain = [u32; 1];
            const BLOCK_SIZE: usize = 1;
            const LAYOUT: Layout = Layout::of(&[Member::Words(4, Holds::Chain(0))]);

            fn start(_: u64) -> [u32; 1] {
                [$start]
            }

            fn compress([chain]: &mut [u32; 1], $data: &[u8]) {
                let $sum = *chain;
                *chain = $update;
            }

            fn finish([$sum]: [u32; 1], _: &[u8], _: u64) -> Output {
                [$finish].big_endian()
            }
        }
    )*};
}

checksums! {
    Adler: 1, |sum, data| {
        let mut adler = adler2::Adler32::from_checksum(sum);
        adler.write_slice(data);
        adler.checksum()
    }, sum;
    Crc: !0, |sum, data| {
        let mut crc = crc32fast::Hasher::new_with_initial(!sum);
        crc.update(data);
        !crc.finalize()
    }, !sum;
    Bzip2Crc: !0, |sum, data| continue_crc(&BZIP2, sum, data), !sum.swap_bytes();
    CastagnoliCrc: !0, |sum, data| continue_crc(&CASTAGNOLI, sum.reverse_bits(), data), !sum;
    /// Jenkins's hash.
    OneAtATime: 0, |sum, data| data.iter().fold(sum, |sum, &byte| {
        let sum = sum.wrapping_add(byte.into()).wrapping_mul(1 + (1 << 10));
        sum ^ sum >> 6
    }), {
        let sum = sum.wrapping_mul(1 + (1 << 3));
        (sum ^ sum >> 11).wrapping_mul(1 + (1 << 15))
    };
}

/// Fowler-Noll-Vo with a result of `LEN` bytes. The narrow form is the low half of the same arithmetic.
pub(crate) struct Fnv<const LEN: usize, const MIXES_FIRST: bool = false>;

pub(crate) type FnvA<const LEN: usize> = Fnv<LEN, true>;

impl<const LEN: usize, const MIXES_FIRST: bool> Core for Fnv<LEN, MIXES_FIRST> {
    type Chain = [u64; 1];
    const BLOCK_SIZE: usize = 1;
    const LAYOUT: Layout = Layout::of(&[Member::Words(LEN, Holds::Chain(0))]);

    fn start(_: u64) -> [u64; 1] {
        [if LEN == 4 { 0x811c_9dc5 } else { 0xcbf2_9ce4_8422_2325 }]
    }

    fn compress([hash]: &mut [u64; 1], data: &[u8]) {
        let prime = if LEN == 4 { 0x0100_0193 } else { 0x0100_0000_01b3 };
        let add = |hash: u64, byte: u64| {
            if MIXES_FIRST { (hash ^ byte).wrapping_mul(prime) } else { hash.wrapping_mul(prime) ^ byte }
        };
        *hash = data.iter().map(|&byte| u64::from(byte)).fold(*hash, add);
    }

    fn finish([hash]: [u64; 1], _: &[u8], _: u64) -> Output {
        Output::from_slice(&hash.to_be_bytes()[8 - LEN..])
    }
}
