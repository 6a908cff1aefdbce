//! O'Neill's permuted congruential generator with 128 bits of state and the XSL-RR output function.

const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
const INCREMENT: u128 = 0x5851_f42d_4c95_7f2d_1405_7b7e_f767_814f;

#[derive(Clone, Default)]
pub(crate) struct Pcg(u128);

impl Pcg {
    pub(super) fn seeded(seed: u128) -> Self {
        let mut generator = Self(INCREMENT.wrapping_add(seed));
        generator.next_word();
        generator
    }

    /// The state, high half first.
    pub(super) fn words(&self) -> [u64; 2] {
        [(self.0 >> 64) as u64, self.0 as u64]
    }

    pub(super) fn join([high, low]: [u64; 2]) -> u128 {
        u128::from(high) << 64 | u128::from(low)
    }

    pub(super) fn from_words(words: [u64; 2]) -> Self {
        Self(Self::join(words))
    }

    pub(super) fn next_word(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        let [high, low] = self.words();
        (high ^ low).rotate_right((high >> 58) as u32)
    }

    /// Skips words in logarithmic time, by composing the step with itself.
    pub(super) fn advance(&mut self, mut count: u64) {
        let (mut multiplier, mut increment) = (MULTIPLIER, INCREMENT);
        while count > 0 {
            if count & 1 == 1 {
                self.0 = self.0.wrapping_mul(multiplier).wrapping_add(increment);
            }
            increment = increment.wrapping_mul(multiplier.wrapping_add(1));
            multiplier = multiplier.wrapping_mul(multiplier);
            count >>= 1;
        }
    }
}
