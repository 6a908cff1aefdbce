//! Evaluates operators on constants, where the result is certain and no diagnostic is due.

use std::cmp::Ordering;

use foldhash::HashMap;
use howdah_bytecode::Constant::{self, Bool, Float, Int, List, Map, Null};
use howdah_bytecode::{Bytes, TypeMask};
use howdah_syntax::ast::{BinaryOp, UnaryOp};

pub(crate) fn string(text: impl Into<Bytes>) -> Constant {
    Constant::String(text.into())
}

pub(crate) fn is_true(value: &Constant) -> bool {
    match value {
        Null => false,
        Bool(value) => *value,
        Int(value) => *value != 0,
        Float(value) => *value != 0.0,
        Constant::String(text) => !matches!(**text, [] | [b'0']),
        List(items) => !items.is_empty(),
        Map(entries) => !entries.is_empty(),
    }
}

/// The value as a string. A float's depends on the `precision` setting.
pub(crate) fn to_text(value: &Constant) -> Option<Bytes> {
    match value {
        Null | Bool(false) => Some(Bytes::default()),
        Bool(true) => Some(b"1"[..].into()),
        Int(value) => Some(value.to_string().into_bytes().into()),
        Constant::String(text) => Some(text.clone()),
        Float(_) | List(_) | Map(_) => None,
    }
}

/// The value's type, and what messages call that.
pub(crate) fn type_of(value: &Constant) -> (TypeMask, &'static str) {
    match value {
        Null => (TypeMask::NULL, "null"),
        Bool(true) => (TypeMask::TRUE, "bool"),
        Bool(false) => (TypeMask::FALSE, "bool"),
        Int(_) => (TypeMask::INT, "int"),
        Float(_) => (TypeMask::FLOAT, "float"),
        Constant::String(_) => (TypeMask::STRING, "string"),
        List(_) | Map(_) => (TypeMask::ARRAY, "array"),
    }
}

/// The integer that `text` becomes as an array key.
pub(crate) fn integer_key(text: &[u8]) -> Option<i64> {
    let number: i64 = str::from_utf8(text).ok()?.parse().ok()?;
    (number.to_string().as_bytes() == text).then_some(number)
}

/// Whether `==` might compare `text` as a number.
pub(crate) fn may_be_numeric(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit) && text.iter().all(|byte| b"0123456789.eE+- \t\n\r\x0b\x0c".contains(byte))
}

/// The predefined constants that are the same in every run.
pub(crate) fn predefined(name: &[u8]) -> Option<Constant> {
    Some(match name {
        b"PHP_INT_MAX" => Int(i64::MAX),
        b"PHP_INT_MIN" => Int(i64::MIN),
        b"PHP_INT_SIZE" => Int(8),
        b"PHP_EOL" => string(*b"\n"),
        b"DIRECTORY_SEPARATOR" => string(*b"/"),
        b"INF" => Float(f64::INFINITY),
        b"M_PI" => Float(std::f64::consts::PI),
        _ => return None,
    })
}

/// `true`, `false` or `null`, in any case.
pub(crate) fn keyword(name: &[u8]) -> Option<Constant> {
    [("true", Bool(true)), ("false", Bool(false)), ("null", Null)]
        .into_iter()
        .find_map(|(word, value)| name.eq_ignore_ascii_case(word.as_bytes()).then_some(value))
}

pub(crate) fn unary(op: UnaryOp, operand: &Constant) -> Option<Constant> {
    match (op, operand) {
        (UnaryOp::Not, _) => Some(Bool(!is_true(operand))),
        (UnaryOp::BitNot, Int(value)) => Some(Int(!value)),
        (UnaryOp::BitNot, _) => None,
        (UnaryOp::Plus, _) => binary(BinaryOp::Mul, operand, &Int(1)),
        (UnaryOp::Minus, _) => binary(BinaryOp::Mul, operand, &Int(-1)),
    }
}

pub(crate) fn binary(op: BinaryOp, left: &Constant, right: &Constant) -> Option<Constant> {
    let is_scalar = |value: &Constant| !matches!(value, List(_) | Map(_));
    match (op, left, right) {
        (BinaryOp::Xor, ..) => Some(Bool(is_true(left) != is_true(right))),
        (BinaryOp::Identical, ..) if is_scalar(left) => Some(Bool(left == right)),
        (BinaryOp::NotIdentical, ..) if is_scalar(left) => Some(Bool(left != right)),
        (_, Int(left), Int(right)) => integers(op, *left, *right),
        _ => floats(op, to_float(left)?, to_float(right)?),
    }
}

fn to_float(value: &Constant) -> Option<f64> {
    match *value {
        Int(value) => Some(value as f64),
        Float(value) => Some(value),
        _ => None,
    }
}

fn integers(op: BinaryOp, left: i64, right: i64) -> Option<Constant> {
    let or_float = |exact: Option<i64>| exact.map(Int).or_else(|| floats(op, left as f64, right as f64));
    match op {
        BinaryOp::Add => or_float(left.checked_add(right)),
        BinaryOp::Sub => or_float(left.checked_sub(right)),
        BinaryOp::Mul => or_float(left.checked_mul(right)),
        BinaryOp::Div => or_float(left.checked_div(right).filter(|_| left % right == 0)),
        BinaryOp::Mod => left.checked_rem(right).map(Int),
        BinaryOp::Pow => left.checked_pow(right.try_into().ok()?).map(Int),
        BinaryOp::ShiftLeft => left.checked_shl(right.try_into().ok()?).map(Int),
        BinaryOp::ShiftRight => left.checked_shr(right.try_into().ok()?).map(Int),
        BinaryOp::BitAnd => Some(Int(left & right)),
        BinaryOp::BitOr => Some(Int(left | right)),
        BinaryOp::BitXor => Some(Int(left ^ right)),
        _ => comparison(op, left.cmp(&right)),
    }
}

fn floats(op: BinaryOp, left: f64, right: f64) -> Option<Constant> {
    let result = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div if right != 0.0 => left / right,
        _ => return comparison(op, left.partial_cmp(&right)?),
    };
    // Whatever converts NAN warns, so it is never a constant.
    (!result.is_nan()).then_some(Float(result))
}

fn comparison(op: BinaryOp, order: Ordering) -> Option<Constant> {
    Some(Bool(match op {
        BinaryOp::Equal => order.is_eq(),
        BinaryOp::NotEqual => order.is_ne(),
        BinaryOp::Less => order.is_lt(),
        BinaryOp::LessOrEqual => order.is_le(),
        BinaryOp::Greater => order.is_gt(),
        BinaryOp::GreaterOrEqual => order.is_ge(),
        BinaryOp::Spaceship => return Some(Int(order as i64)),
        _ => return None,
    }))
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Int(i64),
    String(Bytes),
}

/// The constant elements that an array literal starts with.
#[derive(Default)]
pub(crate) struct ArrayBuilder {
    values: Vec<Constant>,
    /// The position of each key. Empty for as long as the array is a list.
    positions: HashMap<Key, usize>,
    greatest_index: Option<i64>,
}

impl ArrayBuilder {
    /// Adds an element, or hands its value back if only the running program can say what that does.
    pub fn add(&mut self, key: Option<&Constant>, value: Constant) -> Result<(), Constant> {
        let key = match (key, self.greatest_index) {
            (None, None) => Key::Int(0),
            (None, Some(index)) if index < i64::MAX => Key::Int(index + 1),
            (Some(Int(index)), _) => Key::Int(*index),
            (Some(Bool(value)), _) => Key::Int(i64::from(*value)),
            (Some(Constant::String(text)), _) => integer_key(text).map_or_else(|| Key::String(text.clone()), Key::Int),
            _ => return Err(value),
        };
        if let Key::Int(index) = key {
            self.greatest_index = self.greatest_index.max(Some(index));
        }
        let mut position = self.values.len();
        if !self.positions.is_empty() || key != Key::Int(position as i64) {
            if self.positions.is_empty() {
                self.positions.extend((0..position).map(|index| (Key::Int(index as i64), index)));
            }
            position = *self.positions.entry(key).or_insert(position);
        }
        match self.values.get_mut(position) {
            Some(slot) => *slot = value,
            None => self.values.push(value),
        }
        Ok(())
    }

    /// The keys and values, in order.
    pub fn into_entries(self) -> Vec<(Constant, Constant)> {
        let mut entries: Vec<_> = (0..).map(Int).zip(self.values).collect();
        for (key, position) in self.positions {
            entries[position].0 = match key {
                Key::Int(index) => Int(index),
                Key::String(text) => Constant::String(text),
            };
        }
        entries
    }

    pub fn finish(self) -> Constant {
        if self.positions.iter().all(|(key, &position)| *key == Key::Int(position as i64)) {
            List(self.values)
        } else {
            Map(self.into_entries())
        }
    }
}
