//! A request's CGI variables, in FastCGI's encoding: two lengths, a name and a value.

/// Names and values. Anything malformed ends them.
#[derive(Clone, Copy)]
pub struct Variables<'a>(&'a [u8]);

const LONG: u32 = 1 << 31;

impl<'a> Variables<'a> {
    pub(crate) fn new(encoded: &'a [u8]) -> Self {
        Self(encoded)
    }

    /// The first value of a name.
    pub fn get(mut self, name: &str) -> Option<&'a [u8]> {
        self.find(|(own, _)| *own == name.as_bytes()).map(|(_, value)| value)
    }

    fn length(&mut self) -> Option<usize> {
        let (length, size) = match *self.0 {
            [short @ 0..0x80, ..] => (short.into(), 1),
            _ => (u32::from_be_bytes(*self.0.first_chunk()?) & !LONG, 4),
        };
        self.0 = &self.0[size..];
        Some(length as usize)
    }
}

impl<'a> Iterator for Variables<'a> {
    type Item = (&'a [u8], &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (name, value) = (self.length()?, self.length()?);
        Some((self.0.split_off(..name)?, self.0.split_off(..value)?))
    }
}

fn push_length(encoded: &mut Vec<u8>, length: usize) {
    match u8::try_from(length) {
        Ok(short @ 0..0x80) => encoded.push(short),
        _ => encoded.extend((length as u32 | LONG).to_be_bytes()),
    }
}

/// Adds a variable whose value comes in parts.
pub(crate) fn push(encoded: &mut Vec<u8>, name: &[u8], value: &[&[u8]]) {
    push_length(encoded, name.len());
    push_length(encoded, value.iter().map(|part| part.len()).sum());
    encoded.extend_from_slice(name);
    value.iter().for_each(|part| encoded.extend_from_slice(part));
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn what_is_cut_short_reads_as_a_prefix(
            pairs in vec((vec(any::<u8>(), 0..200), vec(any::<u8>(), 0..200)), 0..6),
            cut in 0..100_usize,
        ) {
            let mut encoded = Vec::new();
            pairs.iter().for_each(|(name, value)| push(&mut encoded, name, &[value]));
            let read = |bytes| Vec::from_iter(Variables::new(bytes).map(|(name, value)| (name.to_vec(), value.to_vec())));
            prop_assert_eq!(&read(&encoded), &pairs);
            prop_assert!(pairs.starts_with(&read(&encoded[..encoded.len().saturating_sub(cut)])));
        }
    }
}
