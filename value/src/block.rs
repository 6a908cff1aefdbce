//! Searching sixteen bytes at once, inline. Most of a script's strings are too short to repay a call of `memchr`.

/// How many bytes a block has.
pub const LEN: usize = 16;

/// A bit for each byte of the block, from the lowest, that is set if the byte is this one.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn matches(block: &[u8; LEN], byte: u8) -> u32 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    // SAFETY: each x86-64 has SSE2, and the load takes just the block.
    unsafe {
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(block.as_ptr().cast()), _mm_set1_epi8(byte as i8))) as u32
    }
}

/// A bit for each byte of the block, from the lowest, that is set if the byte is this one.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn matches(block: &[u8; LEN], byte: u8) -> u32 {
    block.iter().enumerate().fold(0, |mask, (index, &own)| mask | u32::from(own == byte) << index)
}

/// As [`matches()`], for the up to sixteen bytes from `start` on.
#[inline(always)]
pub fn matches_from(bytes: &[u8], start: usize, byte: u8) -> u32 {
    let rest = &bytes[start..];
    match (rest.first_chunk(), bytes.last_chunk()) {
        (Some(block), _) => matches(block, byte),
        (None, Some(last)) => matches(last, byte) >> (LEN - rest.len()),
        (None, None) => rest.iter().rev().fold(0, |mask, &own| mask << 1 | u32::from(own == byte)),
    }
}

/// Each place at which `mask_from` sets a bit, given the start of each block of `len` bytes.
#[inline(always)]
pub fn positions(len: usize, mut mask_from: impl FnMut(usize) -> u32) -> impl Iterator<Item = usize> {
    let (mut end, mut mask) = (0, 0u32);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while mask == 0 {
                mask = (end < len).then(|| mask_from(end))?;
                end += LEN;
            }
            let position = end - LEN + mask.trailing_zeros() as usize;
            mask &= mask - 1;
            Some(position)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_match_is_found_at_any_length() {
        for len in 0..50 {
            let bytes: Vec<u8> = (0..len).map(|index| (index * index % 5) as u8).collect();
            let found: Vec<_> = positions(len, |start| matches_from(&bytes, start, 1)).collect();
            assert_eq!(found, (0..len).filter(|&index| bytes[index] == 1).collect::<Vec<_>>());
        }
    }
}
