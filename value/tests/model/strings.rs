//! Strings and string buffers behave as vectors of bytes do.

use howdah_value::{Str, StrBuf};
use proptest::prelude::*;

use crate::{seeded, without_leaks};

/// Lengths on both sides of the one-byte strings and of the largest size class.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let long = (any::<u8>(), 0..5000usize).prop_map(|(byte, length)| vec![byte; length]);
    prop_oneof![3 => prop::collection::vec(any::<u8>(), 0..3), 3 => "\\PC{0,12}".prop_map(String::into_bytes), 1 => long]
}

#[derive(Clone, Debug)]
enum Operation {
    Append(Vec<u8>),
    Overwrite(prop::sample::Index, u8),
    KeepPrefix(prop::sample::Index),
    Lower,
    Intern,
    Share,
}

fn operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        3 => bytes().prop_map(Operation::Append),
        2 => any::<(prop::sample::Index, u8)>().prop_map(|(at, byte)| Operation::Overwrite(at, byte)),
        1 => any::<prop::sample::Index>().prop_map(Operation::KeepPrefix),
        2 => prop::sample::select(vec![Operation::Lower, Operation::Intern, Operation::Share]),
    ]
}

/// Also fills the string's caches, so that the next operation has to clear them.
fn assert_same(string: &Str, model: &[u8]) {
    assert_eq!(string.as_bytes(), model);
    assert_eq!(*string, Str::new(model));
    assert_eq!(string.hash_code(), Str::new(model).hash_code());
    assert_eq!(string.as_utf8(), str::from_utf8(model).ok());
}

fn check(operations: Vec<Operation>) {
    let (mut string, mut model) = (Str::empty(), Vec::new());
    let mut copies = Vec::new();
    for operation in operations {
        match operation {
            Operation::Append(bytes) => {
                string.append(&bytes);
                model.extend(bytes);
            }
            Operation::Overwrite(..) if model.is_empty() => {}
            Operation::Overwrite(at, byte) => {
                *at.get_mut(string.make_mut()) = byte;
                *at.get_mut(&mut model) = byte;
            }
            Operation::KeepPrefix(end) => {
                model.truncate(end.index(model.len() + 1));
                string = string.slice(..model.len());
            }
            Operation::Lower => {
                string = string.to_lower();
                model.make_ascii_lowercase();
            }
            Operation::Intern => string = Str::intern(&string),
            Operation::Share => copies.push((string.clone(), model.clone())),
        }
        assert_same(&string, &model);
    }
    copies.iter().for_each(|(string, model)| assert_same(string, model));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn strings(operations in prop::collection::vec(operation(), 0..24)) {
        without_leaks(|| check(operations));
    }

    #[test]
    fn buffers_and_concatenation_join_their_parts(parts in prop::collection::vec(bytes(), 0..12), number: i64) {
        without_leaks(|| {
            let digits = number.to_string();
            let parts: Vec<&[u8]> = parts.iter().map(Vec::as_slice).chain([digits.as_bytes()]).collect();
            let mut buffer = StrBuf::new();
            parts[..parts.len() - 1].iter().for_each(|part| buffer.extend(part));
            buffer.push_int(number);
            assert_same(&buffer.finish(), &parts.concat());
            assert_same(&Str::concat(&parts), &parts.concat());
        });
    }
}
