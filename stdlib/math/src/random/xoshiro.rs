//! Blackman and Vigna's xoshiro256** generator.

/// Skips 2^128 words.
pub(super) const JUMP: [u64; 4] =
    [0x180e_c6d3_3cfd_0aba, 0xd5a6_1266_f0c9_392c, 0xa958_2618_e03f_c9aa, 0x39ab_dc45_29b1_661c];
/// Skips 2^192 words.
pub(super) const LONG_JUMP: [u64; 4] =
    [0x76e1_5d3e_fefd_cbbf, 0xc500_4e44_1c52_2fb3, 0x7771_0069_854e_e241, 0x3910_9bb0_2acb_e635];

#[derive(Clone, Default)]
pub(crate) struct Xoshiro(pub(super) [u64; 4]);

impl Xoshiro {
    /// Spreads a seed over the state with SplitMix64.
    pub(super) fn seeded(mut seed: u64) -> Self {
        Self(std::array::from_fn(|_| {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let word = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ (word >> 31)
        }))
    }

    /// An all-zero state would stay so for ever.
    pub(super) fn from_words(words: [u64; 4]) -> Option<Self> {
        (words != [0; 4]).then_some(Self(words))
    }

    pub(super) fn next_word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    pub(super) fn jump(&mut self, polynomial: [u64; 4]) {
        let mut sum = [0; 4];
        for bit in 0..256 {
            if polynomial[bit / 64] >> (bit % 64) & 1 == 1 {
                sum = std::array::from_fn(|index| sum[index] ^ self.0[index]);
            }
            self.next_word();
        }
        self.0 = sum;
    }
}
