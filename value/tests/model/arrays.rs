//! An array in any of its three forms behaves as a vector of pairs does.

use howdah_value::{Array, Key, Str, Value};
use proptest::prelude::*;

use crate::{seeded, without_leaks};

#[derive(Clone, Debug, PartialEq)]
enum ModelKey {
    Int(i64),
    Name(String),
}

impl ModelKey {
    fn borrow(&self) -> Key<'_> {
        match self {
            Self::Int(index) => Key::Int(*index),
            Self::Name(name) => Key::Bytes(name.as_bytes()),
        }
    }
}

#[derive(Clone, Debug)]
enum Operation {
    Push,
    Set(ModelKey),
    /// A key written in source code, which makes records.
    SetField(String),
    /// A key from decoded data, which makes records too.
    SetDataField(ModelKey),
    Remove(ModelKey),
    Pop,
    Shift,
    Advance,
    Rewind,
    Pin(bool),
    /// Keeps a copy, which later operations must not change.
    Share,
}

#[derive(Clone, Default)]
struct Model {
    entries: Vec<(ModelKey, String)>,
    next_index: Option<i64>,
    cursor: usize,
}

impl Model {
    fn position(&self, key: &ModelKey) -> Option<usize> {
        self.entries.iter().position(|entry| entry.0 == *key)
    }

    fn set(&mut self, key: ModelKey, value: String) {
        if let Some(position) = self.position(&key) {
            self.entries[position].1 = value;
            return;
        }
        if let ModelKey::Int(index) = key {
            self.next_index = self.next_index.max(Some(index.saturating_add(1)));
        }
        self.entries.push((key, value));
    }

    fn push(&mut self, value: String) {
        let key = ModelKey::Int(self.next_index.unwrap_or(0));
        if self.position(&key).is_none() {
            self.set(key, value);
        }
    }

    fn remove(&mut self, key: &ModelKey) -> Option<String> {
        let position = self.position(key)?;
        self.cursor -= usize::from(position < self.cursor);
        Some(self.entries.remove(position).1)
    }

    fn pop(&mut self) -> Option<String> {
        let (key, value) = self.entries.pop()?;
        self.next_index = self.next_index.map(|next| next - i64::from(key == ModelKey::Int(next - 1)));
        self.cursor = 0;
        Some(value)
    }

    fn shift(&mut self) -> Option<String> {
        let mut entries = std::mem::take(&mut self.entries).into_iter();
        let first = entries.next()?.1;
        (self.next_index, self.cursor) = (Some(0), 0);
        for (key, value) in entries {
            match key {
                ModelKey::Int(_) => self.push(value),
                ModelKey::Name(_) => self.set(key, value),
            }
        }
        Some(first)
    }
}

fn text(value: &Value) -> String {
    String::from_utf8(value.as_str().unwrap().to_vec()).unwrap()
}

fn assert_same(array: &Array, model: &Model) {
    let expected = || model.entries.iter().map(|(key, value)| (key.borrow(), value.clone()));
    let actual = || array.iter().map(|(key, value)| (key, text(value)));
    assert_eq!(actual().collect::<Vec<_>>(), expected().collect::<Vec<_>>());
    assert!(actual().rev().eq(expected().rev()));
    assert!(expected().all(|(key, value)| array.get(key).map(text) == Some(value)));
    assert_eq!(array.len(), model.entries.len());
    assert_eq!(array.is_list(), expected().zip(0..).all(|((key, _), index)| key == Key::Int(index)));
    let current = array.entry_from(array.cursor()).map(|(_, key, _)| key);
    assert_eq!(current, expected().nth(model.cursor).map(|(key, _)| key), "the internal pointer");
    let next = model.next_index.unwrap_or(0);
    assert_eq!(array.next_index(), model.position(&ModelKey::Int(next)).is_none().then_some(next), "the next index");
}

/// Applies an operation to both. The value is a counted string, so that a lost or doubled count shows as a leak.
fn apply(operation: &Operation, array: &mut Array, model: &mut Model, element: String) {
    let value = Value::from(Str::new(element.as_bytes()));
    match operation {
        Operation::Push => {
            array.push(value);
            model.push(element);
        }
        Operation::Set(key) => {
            array.set(key.borrow(), value);
            model.set(key.clone(), element);
        }
        Operation::SetField(name) => {
            *array.field(&Str::intern(name.as_bytes())) = value;
            model.set(ModelKey::Name(name.clone()), element);
        }
        Operation::SetDataField(key) => {
            *array.data_field(key.borrow()) = value;
            model.set(key.clone(), element);
        }
        Operation::Remove(key) => {
            assert_eq!(array.remove(key.borrow()).as_ref().map(text), model.remove(key));
            assert!(!array.contains_key(key.borrow()));
        }
        Operation::Pop => assert_eq!(array.pop().as_ref().map(text), model.pop()),
        Operation::Shift => assert_eq!(array.shift().as_ref().map(text), model.shift()),
        Operation::Advance => {
            if let Some((position, ..)) = array.entry_from(array.cursor()) {
                array.set_cursor(position + 1);
                model.cursor += 1;
            }
        }
        Operation::Rewind => {
            array.set_cursor(0);
            model.cursor = 0;
        }
        Operation::Pin(is_pinned) => array.set_pinned(*is_pinned),
        Operation::Share => {}
    }
}

fn writes(operation: &Operation, array: &Array) -> bool {
    match operation {
        Operation::Advance | Operation::Share => false,
        Operation::Pin(is_pinned) => *is_pinned != array.is_pinned(),
        Operation::Push => array.next_index().is_some(),
        _ => true,
    }
}

fn check(operations: &[Operation]) {
    without_leaks(|| {
        let (mut array, mut model) = (Array::new(), Model::default());
        let mut copies = Vec::new();
        for (step, operation) in operations.iter().enumerate() {
            if let Operation::Share = operation {
                copies.push((array.clone(), model.clone()));
            }
            // Writing to a shared array copies it, which rewinds a pointer that is past the end.
            if !array.is_unique() && writes(operation, &array) && model.cursor == model.entries.len() {
                model.cursor = 0;
            }
            apply(operation, &mut array, &mut model, format!("element {step}"));
            assert_same(&array, &model);
        }
        copies.iter().for_each(|(array, model)| assert_same(array, model));
    });
}

fn name() -> impl Strategy<Value = String> + Clone {
    (0..48).prop_map(|number| format!("key{number}"))
}

fn any_key() -> impl Strategy<Value = ModelKey> + Clone {
    let index = prop_oneof![20 => -4..40i64, 2 => any::<i32>().prop_map(i64::from), 1 => Just(i64::MAX)];
    prop_oneof![index.prop_map(ModelKey::Int), name().prop_map(ModelKey::Name)]
}

/// Mostly `additions`, among the operations that every form has.
fn operations(
    additions: impl Strategy<Value = Operation> + 'static,
    key: impl Strategy<Value = ModelKey> + 'static,
) -> impl Strategy<Value = Vec<Operation>> {
    use Operation::*;
    let others = prop::sample::select(vec![Pop, Shift, Advance, Advance, Rewind, Pin(true), Pin(false), Share]);
    prop::collection::vec(prop_oneof![6 => additions, 2 => key.prop_map(Remove), 3 => others], 0..120)
}

fn list_operations() -> impl Strategy<Value = Vec<Operation>> {
    let index = || (0..24i64).prop_map(ModelKey::Int);
    operations(prop_oneof![8 => Just(Operation::Push), 1 => index().prop_map(Operation::Set)], index())
}

fn record_operations() -> impl Strategy<Value = Vec<Operation>> {
    let key = || name().prop_map(ModelKey::Name);
    operations(prop_oneof![name().prop_map(Operation::SetField), key().prop_map(Operation::SetDataField)], key())
}

fn mixed_operations() -> impl Strategy<Value = Vec<Operation>> {
    use Operation::*;
    let additions =
        prop_oneof![Just(Push), any_key().prop_map(Set), name().prop_map(SetField), any_key().prop_map(SetDataField)];
    operations(additions, any_key())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lists(operations in list_operations()) {
        check(&operations);
    }

    #[test]
    fn records(operations in record_operations()) {
        check(&operations);
    }

    #[test]
    fn dictionaries(operations in mixed_operations()) {
        check(&operations);
    }
}

#[test]
fn an_array_passes_through_its_three_forms() {
    without_leaks(|| {
        let form = |array: &Array| (array.has_key_table(), array.shape().is_some());
        let mut array = Array::new();
        assert_eq!(form(&array), (false, false));
        for name in ["id", "name"] {
            array.field(&Str::intern(name.as_bytes()));
        }
        assert_eq!(form(&array), (true, true));
        array.remove("id");
        assert_eq!(form(&array), (true, false));
    });
}

#[test]
fn a_large_dictionary_survives_growth_and_deletion() {
    without_leaks(|| {
        let key = |index: i64| index << 32;
        let mut array = Array::new();
        for index in 0..50_000 {
            array.set(key(index), index);
            if index % 2 == 1 {
                array.remove(key(index / 2));
            }
        }
        assert!(array.values().map(Value::as_int).eq((25_000..50_000).map(Some)));
        assert!((0..50_000).all(|index| array.contains_key(key(index)) == (index >= 25_000)));
    });
}
