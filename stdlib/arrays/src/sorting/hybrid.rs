//! A quicksort that finishes with insertion, and makes the same comparisons in the same order as PHP's.
//!
//! Scripts can see that order, and where a comparison is inconsistent it decides the result. Whatever the answers,
//! the sort ends and leaves a permutation.

/// Up to this many items are sorted by insertion.
const MAX_INSERTION: usize = 16;
/// From this many items on, the pivot is the median of five and not of three.
const MIN_FIVE_SAMPLES: usize = 1024;
/// From this index on, insertion looks back two items at a time.
const FIRST_STRIDING: usize = 6;

/// Says whether the first item belongs after the second.
pub(crate) trait IsAfter<T, E>: FnMut(T, T) -> Result<bool, E> {}

impl<T, E, F: FnMut(T, T) -> Result<bool, E>> IsAfter<T, E> for F {}

pub(crate) fn sort<T: Copy, E>(
    mut items: &mut [T],
    is_after: &mut impl FnMut(T, T) -> Result<bool, E>,
) -> Result<(), E> {
    while items.len() > MAX_INSERTION {
        let pivot = partition(items, is_after)?;
        let (before, rest) = items.split_at_mut(pivot);
        let after = &mut rest[1..];
        // Recursing only into the smaller side bounds the depth.
        let (smaller, larger) = if before.len() < after.len() { (before, after) } else { (after, before) };
        sort(smaller, is_after)?;
        items = larger;
    }
    match items.len() {
        len @ 3..=5 => sort_few(items, &[0, 1, 2, 3, 4][..len], is_after),
        len => (1..len).try_for_each(|index| insert(items, index, is_after)),
    }
}

/// Sorts the items at three or more indices among themselves.
fn sort_few<T: Copy, E>(items: &mut [T], indices: &[usize], is_after: &mut impl IsAfter<T, E>) -> Result<(), E> {
    let (first, second, third) = (indices[0], indices[1], indices[2]);
    let mut sorted = 3;
    if !is_after(items[first], items[second])? {
        sorted = 2;
    } else if !is_after(items[third], items[second])? {
        items.swap(first, third);
    } else {
        items.swap(first, second);
        if is_after(items[second], items[third])? {
            items.swap(second, third);
        }
    }
    for end in sorted..indices.len() {
        for pair in indices[..=end].windows(2).rev() {
            if !is_after(items[pair[0]], items[pair[1]])? {
                break;
            }
            items.swap(pair[0], pair[1]);
        }
    }
    Ok(())
}

/// Moves an item back to its place among the sorted ones before it.
#[inline]
fn insert<T: Copy, E>(items: &mut [T], index: usize, is_after: &mut impl IsAfter<T, E>) -> Result<(), E> {
    let (item, mut place) = (items[index], index);
    while place > 0 {
        if index < FIRST_STRIDING || place == index {
            if !is_after(items[place - 1], item)? {
                break;
            }
            place -= 1;
        } else if place == 1 {
            place = usize::from(is_after(item, items[0])?);
            break;
        } else if is_after(items[place - 2], item)? {
            place -= 2;
        } else {
            place -= usize::from(is_after(items[place - 1], item)?);
            break;
        }
    }
    items.copy_within(place..index, place + 1);
    items[place] = item;
    Ok(())
}

/// Splits the items around a pivot, and returns where that ends up.
fn partition<T: Copy, E>(items: &mut [T], is_after: &mut impl IsAfter<T, E>) -> Result<usize, E> {
    let (middle, last) = (items.len() / 2, items.len() - 1);
    if items.len() >= MIN_FIVE_SAMPLES {
        sort_few(items, &[0, middle / 2, middle, middle + middle / 2, last], is_after)?;
    } else {
        sort_few(items, &[0, middle, last], is_after)?;
    }
    items.swap(1, middle);
    let (pivot, mut low, mut high) = (items[1], 2, last);
    while low < high {
        if is_after(pivot, items[low])? {
            low += 1;
            continue;
        }
        high -= 1;
        while low < high && is_after(items[high], pivot)? {
            high -= 1;
        }
        if low < high {
            items.swap(low, high);
            low += 1;
        }
    }
    items.swap(1, low - 1);
    Ok(low - 1)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn sorted_by(mut items: Vec<u16>, mut is_after: impl FnMut(u16, u16) -> bool) -> Vec<u16> {
        let Ok(()) = super::sort(&mut items, &mut |left, right| Ok::<_, Infallible>(is_after(left, right)));
        items
    }

    fn sorted(mut items: Vec<u16>) -> Vec<u16> {
        items.sort_unstable();
        items
    }

    fn items() -> impl Strategy<Value = Vec<u16>> {
        prop_oneof![prop::collection::vec(0..8u16, 0..20), prop::collection::vec(any::<u16>(), 0..1500)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn sorts(items in items()) {
            prop_assert_eq!(sorted_by(items.clone(), |left, right| left > right), sorted(items));
        }

        #[test]
        fn loses_nothing_under_any_answers(items in items(), answers in prop::collection::vec(any::<bool>(), 1..50)) {
            let mut answers = answers.into_iter().cycle();
            let shuffled = sorted_by(items.clone(), |_, _| answers.next() == Some(true));
            prop_assert_eq!(sorted(shuffled), sorted(items));
        }
    }
}
