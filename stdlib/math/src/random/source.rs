//! Turning random bits into unbiased numbers, in the way that PHP's seeded sequences depend on.

use howdah_ext_api::linked::*;

macro_rules! at_most {
    ($name:ident, $word:ty, $next:ident) => {
        /// A number from 0 to `max`. Words from the last, partial run of that size are drawn again.
        #[inline(always)]
        fn $name(&mut self, max: $word) -> Result<$word> {
            let mut word = self.$next()?;
            let Some(count) = max.checked_add(1) else { return Ok(word) };
            let mut attempts = 0;
            // The first test spares nearly every call a division.
            while word >= <$word>::MAX - max && !count.is_power_of_two() && word >= <$word>::MAX - <$word>::MAX % count
            {
                self.retry(&mut attempts)?;
                word = self.$next()?;
            }
            Ok(word % count)
        }
    };
}

/// A supply of random bits.
pub(super) trait Source {
    fn next_u32(&mut self) -> Result<u32>;

    fn next_u64(&mut self) -> Result<u64> {
        Ok(u64::from(self.next_u32()?) | u64::from(self.next_u32()?) << 32)
    }

    /// Counts one more unusable draw. Only a source that a script controls needs to give up.
    fn retry(&mut self, _attempts: &mut u32) -> Result {
        Ok(())
    }

    at_most!(u32_at_most, u32, next_u32);
    at_most!(u64_at_most, u64, next_u64);

    /// A number from `min` to `max`.
    #[inline(always)]
    fn range(&mut self, min: i64, max: i64) -> Result<i64> {
        let span = max.abs_diff(min);
        let offset = match u32::try_from(span) {
            Ok(span) => self.u32_at_most(span)?.into(),
            Err(_) => self.u64_at_most(span)?,
        };
        Ok(min.wrapping_add_unsigned(offset))
    }

    /// An index below `len`, which is not zero.
    #[inline(always)]
    fn index(&mut self, len: usize) -> Result<usize> {
        Ok(self.range(0, len as i64 - 1)? as usize)
    }

    /// The Fisher-Yates shuffle.
    fn shuffle<T>(&mut self, items: &mut [T]) -> Result {
        (1..items.len()).rev().try_for_each(|last| self.index(last + 1).map(|other| items.swap(last, other)))
    }
}

/// The operating system's generator. Nothing is buffered, so a forked process shares no bits with its parent.
pub(super) struct Secure<'a>(pub(super) &'a mut Context);

impl Secure<'_> {
    pub(super) fn fill(&mut self, bytes: &mut [u8]) -> Result {
        getrandom::fill(bytes)
            .map_err(|_| self.0.error("Random\\RandomException", "Could not gather sufficient random data"))
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }
}

impl Source for Secure<'_> {
    fn next_u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn next_u64(&mut self) -> Result<u64> {
        self.bytes().map(u64::from_le_bytes)
    }
}
