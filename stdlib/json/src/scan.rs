//! Finding the end of a run of ordinary characters, eight bytes at a time.

const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// How many bytes at the start are printable ASCII other than the `stops`.
#[inline(always)]
pub(crate) fn plain_len<const N: usize>(bytes: &[u8], stops: [u8; N]) -> usize {
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        // A byte that is too low borrows, which sets its high bit. That may mark later bytes too, but never earlier ones.
        let word = u64::from_le_bytes(*word);
        let matches = |marks, stop| marks | (word ^ (LOW_BITS * u64::from(stop))).wrapping_sub(LOW_BITS);
        let marks = stops.into_iter().fold(word | word.wrapping_sub(LOW_BITS * 0x20), matches) & HIGH_BITS;
        if marks != 0 {
            return 8 * index + marks.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len()
        + tail
            .iter()
            .take_while(|&&byte| (0x20..0x80).contains(&byte) && stops.iter().all(|&stop| stop != byte))
            .count()
}

/// The character that the bytes start with, if that is valid UTF-8.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<char> {
    let len = (bytes.first()?.leading_ones() as usize).max(1);
    std::str::from_utf8(bytes.get(..len)?).ok()?.chars().next()
}

#[cfg(test)]
mod tests {
    #[test]
    fn stops_at_each_special_byte_in_each_place() {
        for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..19).map(move |place| (byte, place))) {
            let mut text = [b' '; 19];
            text[place] = byte;
            let is_plain = (0x20..0x80).contains(&byte) && byte != b'"';
            assert_eq!(super::plain_len(&text, [b'"']), if is_plain { text.len() } else { place });
        }
    }
}
