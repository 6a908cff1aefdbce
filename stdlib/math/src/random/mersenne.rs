//! The Mersenne Twister, MT19937.

use std::hash::{BuildHasher, RandomState};

use howdah_ext_api::linked::*;

use super::source::Source;

pub(super) const STATE_LEN: usize = 624;
/// How far ahead the word lies that each new one is mixed with.
const REACH: usize = 397;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Standard,
    /// As before PHP 7.1: it tests the wrong word's low bit, and scales into a range with a bias.
    Legacy,
}

impl Variant {
    pub(super) fn of(cx: &mut Context, is_legacy: bool) -> Result<Self> {
        if !is_legacy {
            return Ok(Self::Standard);
        }
        cx.raise(Level::DEPRECATED, b"The MT_RAND_PHP variant of Mt19937 is deprecated").map(|()| Self::Legacy)
    }
}

#[derive(Clone)]
pub(crate) struct MersenneTwister {
    pub(super) state: [u32; STATE_LEN],
    /// How many words of the state have been given out.
    pub(super) used: usize,
    pub(super) variant: Variant,
}

impl Default for MersenneTwister {
    fn default() -> Self {
        Self::unseeded(Variant::Standard)
    }
}

impl MersenneTwister {
    pub(super) fn new(seed: u32, variant: Variant) -> Self {
        let mut state = [seed; STATE_LEN];
        for index in 1..STATE_LEN {
            let previous = state[index - 1];
            state[index] = (previous ^ (previous >> 30)).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        let mut twister = Self { state, used: 0, variant };
        twister.twist();
        twister
    }

    pub(super) fn unseeded(variant: Variant) -> Self {
        Self::new(getrandom::u32().unwrap_or_else(|_| RandomState::new().hash_one(std::process::id()) as u32), variant)
    }

    /// Makes the next state. The loops are split where the indices wrap round, so that they vectorise.
    #[cold]
    fn twist(&mut self) {
        let (state, is_legacy) = (&mut self.state, self.variant == Variant::Legacy);
        let mix = |ahead: u32, own: u32, next: u32| {
            let low_bit = if is_legacy { own & 1 } else { next & 1 };
            ahead ^ ((own & 0x8000_0000 | next & 0x7fff_ffff) >> 1) ^ (low_bit.wrapping_neg() & 0x9908_b0df)
        };
        for index in 0..STATE_LEN - REACH {
            state[index] = mix(state[index + REACH], state[index], state[index + 1]);
        }
        for index in STATE_LEN - REACH..STATE_LEN - 1 {
            state[index] = mix(state[index + REACH - STATE_LEN], state[index], state[index + 1]);
        }
        state[STATE_LEN - 1] = mix(state[REACH - 1], state[STATE_LEN - 1], state[0]);
        self.used = 0;
    }

    #[inline(always)]
    pub(super) fn next_word(&mut self) -> u32 {
        if self.used >= STATE_LEN {
            self.twist();
        }
        let mut word = self.state[self.used];
        self.used += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// What `mt_rand($min, $max)` gives.
    #[inline(always)]
    pub(super) fn between(&mut self, min: i64, max: i64) -> i64 {
        if self.variant == Variant::Standard {
            return self.range(min, max).unwrap_or(min);
        }
        let fraction = f64::from(self.next_word() >> 1) / 2f64.powi(31);
        min.wrapping_add_unsigned(((max as f64 - min as f64 + 1.0) * fraction) as u64)
    }
}

impl Source for MersenneTwister {
    #[inline(always)]
    fn next_u32(&mut self) -> Result<u32> {
        Ok(self.next_word())
    }
}
