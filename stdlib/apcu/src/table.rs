//! A hash table of byte strings, inside a fixed piece of memory that starts as zeros.
//!
//! The memory has the totals, then the buckets, then the entries one after another. When those reach its end, the live
//! ones slide down; and if that would leave less than a quarter free, those that were used longest ago go first. So the
//! memory never fragments, and sliding costs a constant for each byte stored.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;

const WORD: usize = 8;
/// There is a bucket for so many bytes of memory.
const BYTES_PER_BUCKET: usize = 512;

/// The words at the start of the memory.
#[derive(Clone, Copy)]
pub(crate) enum Total {
    /// The bytes of all entries, dead ones too.
    Extent,
    /// The bytes of the live ones.
    Size,
    Entries,
    Hits,
    Misses,
    Inserts,
    /// How many times entries have been dropped for want of room.
    Evictions,
    Started,
}

const TOTALS: usize = (Total::Started as usize + 1) * WORD;

/// The words at the start of an entry. Its key and its value follow.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    /// The next entry of the bucket, or zero. It comes first, so that a link is an entry's own offset.
    Next,
    Size,
    KeyLength,
    ValueLength,
    /// What the value's bytes mean to the caller. A dead entry has zero.
    Kind,
    /// Seconds from its creation to its end, or zero for no end.
    Lifetime,
    Created,
    Modified,
    Accessed,
    Hits,
}

const HEADING: usize = (Field::Hits as usize + 1) * WORD;

/// Valid until the next insertion.
#[derive(Clone, Copy)]
pub(crate) struct Entry(usize);

pub(crate) struct Table<'a> {
    pub(crate) memory: &'a mut [u8],
    pub(crate) hasher: &'a RandomState,
    /// In seconds.
    pub(crate) now: i64,
}

impl Table<'_> {
    fn word(&self, offset: usize) -> i64 {
        self.memory[offset..].first_chunk().map_or(0, |&bytes| i64::from_ne_bytes(bytes))
    }

    fn set_word(&mut self, offset: usize, word: i64) {
        self.memory[offset..][..WORD].copy_from_slice(&word.to_ne_bytes());
    }

    pub(crate) fn total(&self, total: Total) -> i64 {
        self.word(total as usize * WORD)
    }

    pub(crate) fn count(&mut self, total: Total, change: i64) {
        self.set_word(total as usize * WORD, self.total(total) + change);
    }

    pub(crate) fn get(&self, entry: Entry, field: Field) -> i64 {
        self.word(entry.0 + field as usize * WORD)
    }

    pub(crate) fn set(&mut self, entry: Entry, field: Field, word: i64) {
        self.set_word(entry.0 + field as usize * WORD, word);
    }

    fn length(&self, entry: Entry, field: Field) -> usize {
        self.get(entry, field) as usize
    }

    pub(crate) fn key(&self, entry: Entry) -> &[u8] {
        &self.memory[entry.0 + HEADING..][..self.length(entry, Field::KeyLength)]
    }

    pub(crate) fn value(&mut self, entry: Entry) -> &mut [u8] {
        let (start, length) = (entry.0 + HEADING + self.key(entry).len(), self.length(entry, Field::ValueLength));
        &mut self.memory[start..][..length]
    }

    pub(crate) fn buckets(&self) -> usize {
        self.memory.len() / BYTES_PER_BUCKET
    }

    fn first_entry(&self) -> usize {
        TOTALS + self.buckets() * WORD
    }

    /// The bytes that entries can take.
    pub(crate) fn capacity(&self) -> usize {
        self.memory.len() - self.first_entry()
    }

    fn bucket(&self, key: &[u8]) -> usize {
        TOTALS + self.hasher.hash_one(key) as usize % self.buckets() * WORD
    }

    /// A key's entry, even an expired one, and the offset of the link to it.
    fn locate(&self, key: &[u8]) -> Option<(usize, Entry)> {
        let follow = |link: usize| Some((link, Entry(self.word(link) as usize))).filter(|(_, entry)| entry.0 != 0);
        std::iter::successors(follow(self.bucket(key)), |(_, entry)| follow(entry.0))
            .find(|&(_, entry)| self.key(entry) == key)
    }

    fn is_live(&self, entry: Entry) -> bool {
        let lifetime = self.get(entry, Field::Lifetime);
        self.get(entry, Field::Kind) != 0 && (lifetime == 0 || self.now - self.get(entry, Field::Created) <= lifetime)
    }

    pub(crate) fn find(&self, key: &[u8]) -> Option<Entry> {
        self.locate(key).map(|(_, entry)| entry).filter(|&entry| self.is_live(entry))
    }

    /// The live entries, oldest first.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        let end = self.first_entry() + self.total(Total::Extent) as usize;
        let at = move |offset| (offset < end).then_some(Entry(offset));
        let all =
            std::iter::successors(at(self.first_entry()), move |&entry| at(entry.0 + self.length(entry, Field::Size)));
        all.filter(|&entry| self.is_live(entry))
    }

    /// How many live entries each bucket has that has any.
    pub(crate) fn distribution(&self) -> BTreeMap<usize, i64> {
        let mut counts = BTreeMap::new();
        self.entries()
            .for_each(|entry| *counts.entry((self.bucket(self.key(entry)) - TOTALS) / WORD).or_default() += 1);
        counts
    }

    /// Says whether the key had a live entry.
    pub(crate) fn remove(&mut self, key: &[u8]) -> bool {
        let Some((link, entry)) = self.locate(key) else { return false };
        let was_live = self.is_live(entry);
        self.set_word(link, self.get(entry, Field::Next));
        self.set(entry, Field::Kind, 0);
        self.count(Total::Entries, -1);
        self.count(Total::Size, -self.get(entry, Field::Size));
        was_live
    }

    /// Replaces a key's entry, unless the new one is larger than the table. `kind` is not zero.
    pub(crate) fn insert(&mut self, key: &[u8], kind: i64, value: &[u8], lifetime: i64) -> Option<Entry> {
        let size =
            Some((HEADING + key.len() + value.len()).next_multiple_of(WORD)).filter(|&size| size <= self.capacity())?;
        self.remove(key);
        if self.total(Total::Extent) as usize + size > self.capacity() {
            self.make_room(size);
        }
        let entry = Entry(self.first_entry() + self.total(Total::Extent) as usize);
        let heading =
            [0, size as i64, key.len() as i64, value.len() as i64, kind, lifetime, self.now, self.now, self.now, 0];
        heading.into_iter().enumerate().for_each(|(index, word)| self.set_word(entry.0 + index * WORD, word));
        self.memory[entry.0 + HEADING..][..key.len()].copy_from_slice(key);
        self.value(entry).copy_from_slice(value);
        self.count(Total::Inserts, 1);
        self.link(entry);
        Some(entry)
    }

    /// Takes in the entry that stands after all the others.
    fn link(&mut self, entry: Entry) {
        let (bucket, size) = (self.bucket(self.key(entry)), self.get(entry, Field::Size));
        self.set(entry, Field::Next, self.word(bucket));
        self.set_word(bucket, entry.0 as i64);
        [(Total::Extent, size), (Total::Size, size), (Total::Entries, 1)]
            .into_iter()
            .for_each(|(total, change)| self.count(total, change));
    }

    fn make_room(&mut self, needed: usize) {
        let mut kept: Vec<_> = self.entries().collect();
        kept.sort_by_key(|&entry| std::cmp::Reverse((self.get(entry, Field::Accessed), entry.0)));
        let (count, mut room) = (kept.len(), Some((self.capacity() / 4 * 3).min(self.capacity() - needed)));
        kept.retain(|&entry| {
            room = room.and_then(|room| room.checked_sub(self.length(entry, Field::Size)));
            room.is_some()
        });
        kept.sort_by_key(|entry| entry.0);
        self.count(Total::Evictions, i64::from(kept.len() < count));
        [Total::Extent, Total::Size, Total::Entries]
            .into_iter()
            .for_each(|total| self.count(total, -self.total(total)));
        let start = self.first_entry();
        self.memory[TOTALS..start].fill(0);
        for entry in kept {
            let (size, place) = (self.length(entry, Field::Size), start + self.total(Total::Extent) as usize);
            self.memory.copy_within(entry.0..entry.0 + size, place);
            self.link(Entry(place));
        }
    }

    /// Empties the table, whatever state it is in.
    pub(crate) fn clear(&mut self) {
        let end = self.first_entry();
        self.memory[..end].fill(0);
        self.count(Total::Started, self.now);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Field, RandomState, Table, Total};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// Each step stores so many bytes under a key, or removes it.
        #[test]
        fn it_agrees_with_a_map_but_for_what_it_evicts(
            steps in prop::collection::vec((0..24_u8, prop::option::of(0..500_usize)), 0..300),
        ) {
            let (mut memory, hasher, mut model) = (vec![0; 6000], RandomState::default(), HashMap::new());
            let mut table = Table { memory: &mut memory, hasher: &hasher, now: 0 };
            for (key, length) in steps {
                let evictions = table.total(Total::Evictions);
                if let Some(value) = length.map(|length| vec![length as u8; length]) {
                    prop_assert!(table.insert(&[key], 1, &value, 0).is_some());
                    model.insert(key, value);
                } else {
                    prop_assert_eq!(table.remove(&[key]), model.remove(&key).is_some());
                }
                if table.total(Total::Evictions) > evictions {
                    model.retain(|&other, _| other == key || table.find(&[other]).is_some());
                }
                for (&key, value) in &model {
                    prop_assert_eq!(table.find(&[key]).map(|entry| table.value(entry).to_vec()), Some(value.clone()));
                }
                prop_assert_eq!(table.entries().count(), model.len());
                let size: i64 = table.entries().map(|entry| table.get(entry, Field::Size)).sum();
                prop_assert_eq!(size, table.total(Total::Size));
            }
        }
    }

    #[test]
    fn rewriting_one_key_evicts_no_other_and_expiry_is_by_the_second() {
        let (mut memory, hasher) = (vec![0; 4096], RandomState::default());
        let mut table = Table { memory: &mut memory, hasher: &hasher, now: 100 };
        table.insert(b"quiet", 1, b"value", 5);
        (0..1000).for_each(|_| assert!(table.insert(b"busy", 1, &[0; 200], 0).is_some()));
        assert!(table.insert(b"huge", 1, &[0; 4096], 0).is_none());
        for (now, is_live) in [(105, true), (106, false)] {
            table.now = now;
            assert_eq!(table.find(b"quiet").is_some(), is_live);
        }
    }
}
