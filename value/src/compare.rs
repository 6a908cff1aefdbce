//! `===`, `==` and `<=>`. All look through references.

use crate::number::{self, Number};
use crate::{Array, Engine, Level, Result, Str, StrBuf, Tag, Value, View, cat};

/// How two values that have no order compare, whichever way round.
const UNORDERED: i32 = 1;

impl Number {
    /// -1, 0 or 1; and 1 if either is not a number.
    #[inline(always)]
    pub fn compare(self, other: Self) -> i32 {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(&right) as i32,
            _ => self.to_float().partial_cmp(&other.to_float()).map_or(UNORDERED, |order| order as i32),
        }
    }
}

impl Str {
    /// `<=>` on two strings, which compare as numbers if both are numeric.
    #[inline]
    pub fn compare_loosely(&self, other: &Self) -> i32 {
        if let Some(left) = number::parse_numeric(self)
            && let Some(right) = number::parse_numeric(other)
        {
            // Integers too long for a float to tell apart, and infinities, compare as text.
            let is_lossy = |number, text: &[u8]| matches!(number, Number::Float(value) if value.is_infinite() || !text.iter().any(|byte| b".eE".contains(byte)));
            match (left.compare(right), is_lossy(left, self), is_lossy(right, other)) {
                (0, true, true) => {}
                (0, true, false) if matches!(right, Number::Int(_)) => return left.compare(Number::Int(0)),
                (0, false, true) if matches!(left, Number::Int(_)) => return Number::Int(0).compare(right),
                (order, ..) => return order,
            }
        }
        self.as_bytes().cmp(other) as i32
    }

    /// `==` on two strings.
    #[inline]
    pub fn equals_loosely(&self, other: &Self) -> bool {
        let may_be_numeric = |string: &Self| string.first().is_some_and(|&first| first <= b'9');
        self == other || (may_be_numeric(self) && may_be_numeric(other) && self.compare_loosely(other) == 0)
    }
}

impl Value {
    /// `===`, unless both are distinct arrays, whose comparison can recurse without end.
    #[inline(always)]
    pub fn identical_shallow(&self, other: &Self) -> Option<bool> {
        let (left, right) = (self.peek(), other.peek());
        Some(match (left.view(), right.view()) {
            (View::Null, _) => right.is_null(),
            _ if left.tag() != right.tag() => false,
            (View::Str(left), View::Str(right)) => left == right,
            (View::Float(left), View::Float(right)) => left == right,
            (View::Array(left), View::Array(right)) if left.address() != right.address() => {
                return (left.len() != right.len() || left.is_empty()).then(|| left.len() == right.len());
            }
            _ => left.payload() == right.payload(),
        })
    }

    /// `===`.
    #[inline(always)]
    pub fn identical(&self, other: &Self, engine: &mut (impl Engine + ?Sized)) -> Result<bool> {
        self.identical_shallow(other).map_or_else(|| Nesting::default().identical_arrays(self, other, engine), Ok)
    }

    /// `==`.
    #[inline]
    pub fn equals(&self, other: &Self, engine: &mut (impl Engine + ?Sized)) -> Result<bool> {
        match (self.view(), other.view()) {
            (View::Str(left), View::Str(right)) => Ok(left.equals_loosely(right)),
            _ => Ok(self.compare(other, engine)? == 0),
        }
    }

    /// `<=>`: -1, 0 or 1. Values that have no order give 1 either way round.
    #[inline(always)]
    pub fn compare(&self, other: &Self, engine: &mut (impl Engine + ?Sized)) -> Result<i32> {
        match (self.as_int(), other.as_int()) {
            (Some(left), Some(right)) => Ok(left.cmp(&right) as i32),
            _ => Nesting::default().compare(self, other, engine),
        }
    }

    #[inline(always)]
    pub fn as_number(&self) -> Option<Number> {
        self.as_int().map(Number::Int).or_else(|| self.as_float().map(Number::Float))
    }
}

/// The arrays reached through references that a comparison is inside. Meeting one again means that it would never end.
#[derive(Default)]
struct Nesting(Vec<usize>);

impl Nesting {
    fn inside<E: Engine + ?Sized, T>(
        &mut self,
        container: &Value,
        engine: &mut E,
        compare: impl FnOnce(&mut Self, &mut E) -> Result<T>,
    ) -> Result<T> {
        engine.check_stack()?;
        let Some(reference) = container.as_reference() else { return compare(self, engine) };
        if self.0.contains(&reference.address()) {
            return Err(engine.throw_new("Error", b"Nesting level too deep - recursive dependency?"));
        }
        self.0.push(reference.address());
        let result = compare(self, engine);
        self.0.pop();
        result
    }

    #[inline(never)]
    fn identical_arrays(&mut self, left: &Value, right: &Value, engine: &mut (impl Engine + ?Sized)) -> Result<bool> {
        let (container, left, right) = (left, left.unref(), right.unref());
        let (Some(left), Some(right)) = (left.as_array(), right.as_array()) else { return Ok(false) };
        self.inside(container, engine, |nesting, engine| {
            for ((left_key, left), (right_key, right)) in left.iter().zip(right) {
                let deeply = || nesting.identical_arrays(left, right, engine);
                if left_key != right_key || !left.identical_shallow(right).map_or_else(deeply, Ok)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn compare_arrays(&mut self, left: &Array, right: &Array, engine: &mut (impl Engine + ?Sized)) -> Result<i32> {
        if left.len() != right.len() {
            return Ok(left.len().cmp(&right.len()) as i32);
        }
        for (key, value) in left {
            let order = match right.get(key).map(|other| (other, value.as_number().zip(other.as_number()))) {
                Some((_, Some((value, other)))) => value.compare(other),
                Some((other, None)) => self.compare(value, other, engine)?,
                None => UNORDERED,
            };
            if order != 0 {
                return Ok(order);
            }
        }
        Ok(0)
    }

    #[inline(never)]
    fn compare(&mut self, left: &Value, right: &Value, engine: &mut (impl Engine + ?Sized)) -> Result<i32> {
        let (container, left, right) = (left, left.unref(), right.unref());
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return Ok(left.compare(right));
        }
        Ok(match (left.view(), right.view()) {
            (View::Str(left), View::Str(right)) => left.compare_loosely(right),
            (View::Array(left), View::Array(right)) if left.address() == right.address() => 0,
            (View::Array(left), View::Array(right)) => {
                self.inside(container, engine, |nesting, engine| nesting.compare_arrays(left, right, engine))?
            }
            (View::Object(left), View::Object(right)) if left == right => 0,
            (View::Object(left), View::Object(right)) => engine.compare_objects(left, right)?,
            (View::Null, View::Str(string)) => -i32::from(!string.is_empty()),
            (View::Str(string), View::Null) => i32::from(!string.is_empty()),
            (View::Null | View::Bool(_), _) | (_, View::Null | View::Bool(_)) => {
                left.to_bool().cmp(&right.to_bool()) as i32
            }
            (View::Object(_), _) | (_, View::Object(_))
                if let Some(order) = engine.compare_overloaded(&left, &right)? =>
            {
                order
            }
            (View::Object(_), _) => match object_as(&left, right.tag(), engine)? {
                Some(left) => self.compare(&left, &right, engine)?,
                None => 1,
            },
            (_, View::Object(_)) => match object_as(&right, left.tag(), engine)? {
                Some(right) => self.compare(&left, &right, engine)?,
                None => -1,
            },
            (View::Array(_), _) => 1,
            (_, View::Array(_)) => -1,
            (View::Float(value), _) | (_, View::Float(value)) if value.is_nan() => UNORDERED,
            (View::Int(_) | View::Float(_), View::Str(string)) => {
                compare_with_string(&left, string, engine.precision())
            }
            (View::Str(string), View::Int(_) | View::Float(_)) => {
                -compare_with_string(&right, string, engine.precision())
            }
            _ => left.to_number_silently().compare(right.to_number_silently()),
        })
    }
}

/// A number compares with a numeric string as a number, and with any other as text.
fn compare_with_string(value: &Value, string: &Str, precision: i32) -> i32 {
    let own = value.to_number_silently();
    if let Some(other) = number::parse_numeric(string) {
        return own.compare(other);
    }
    let mut text = StrBuf::new();
    match own {
        Number::Int(value) => text.push_int(value),
        Number::Float(value) => number::write_float(&mut text, value, precision),
    }
    (*text).cmp(string) as i32
}

/// An object converted for comparison with a value of another type, if it can be.
fn object_as(value: &Value, other: Tag, engine: &mut (impl Engine + ?Sized)) -> Result<Option<Value>> {
    let Some(object) = value.as_object() else { return Ok(None) };
    let target = match other {
        Tag::Str => return Ok(engine.object_to_string(object)?.map(Value::from)),
        Tag::Int => "int",
        Tag::Float => "float",
        _ => return Ok(None),
    };
    if let Some(number) = engine.object_to_number(object)? {
        return Ok(Some(number.into()));
    }
    engine.raise(
        Level::NOTICE,
        &cat!("Object of class ", object.display_name(), " could not be converted to ", target),
    )?;
    Ok(Some(Value::int(1)))
}
