//! PHP's operators and casts, on any values.

use howdah_bytecode::Op;
use howdah_bytecode::op::{Cast, Step};
use howdah_value::number::{self, Number};
use howdah_value::{Array, Result, Str, Tag, Throw, Value, View, cat};

use crate::Vm;

/// An operator on two integers, where the result is an integer too and there is no error.
#[inline(always)]
pub(crate) fn on_integers(op: Op, left: i64, right: i64) -> Option<i64> {
    match op {
        Op::Add => left.checked_add(right),
        Op::Sub => left.checked_sub(right),
        Op::Mul => left.checked_mul(right),
        Op::Div => left.checked_rem(right).filter(|&rest| rest == 0).map(|_| left / right),
        Op::Mod => (right != 0).then(|| left.wrapping_rem(right)),
        Op::BitAnd => Some(left & right),
        Op::BitOr => Some(left | right),
        Op::BitXor => Some(left ^ right),
        Op::Shl => (right >= 0).then(|| left.unbounded_shl(right.min(64) as u32)),
        Op::Shr => (right >= 0).then(|| left >> right.min(63)),
        _ => None,
    }
}

/// An operator on two numbers, where that needs no conversion and gives no error.
#[inline(always)]
pub(crate) fn numeric(op: Op, left: &Value, right: &Value) -> Option<Value> {
    let (left, right) = (left.as_number()?, right.as_number()?);
    if let (Number::Int(left), Number::Int(right)) = (left, right)
        && let Some(result) = on_integers(op, left, right)
    {
        return Some(result.into());
    }
    if op == Op::Pow {
        return (left.to_float() != 0.0 || right.to_float() >= 0.0).then(|| left.power(right).into());
    }
    let (left, right) = (left.to_float(), right.to_float());
    Some(Value::float(match op {
        Op::Add => left + right,
        Op::Sub => left - right,
        Op::Mul => left * right,
        Op::Div if right != 0.0 => left / right,
        _ => return None,
    }))
}

/// `$left += $right` on arrays.
pub(crate) fn add_missing(left: &mut Array, right: &Array) {
    // The result has its own pointer and next index, so it is `right` only if those would be the same.
    let fresh_index = if right.is_list() { right.len() as i64 } else { 0 };
    if left.is_empty() && left.next_index() == Some(0) && right.cursor() == 0 && right.next_index() == Some(fresh_index)
    {
        return left.clone_from(right);
    }
    left.make_unique();
    let is_record = right.shape().is_some();
    for (key, value) in right {
        match key {
            _ if left.contains_key(key) => {}
            howdah_value::Key::Str(name) if is_record => *left.field(name) = value.clone_element(),
            _ => left.set(key, value.clone_element()),
        }
    }
}

fn symbol(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Mod => "%",
        Op::Pow => "**",
        Op::BitAnd => "&",
        Op::BitOr => "|",
        Op::BitXor => "^",
        Op::Shl => "<<",
        _ => ">>",
    }
}

fn bitwise_on_strings(op: Op, left: &Str, right: &Str) -> Str {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let (mut result, other) = if op == Op::BitOr { (long.clone(), short) } else { (short.clone(), long) };
    for (byte, &other) in result.make_mut().iter_mut().zip(other.iter()) {
        *byte = on_integers(op, (*byte).into(), other.into()).unwrap_or(0) as u8;
    }
    result
}

/// Counts a string up as an odometer of letters and digits does: `Az` to `Ba`, `zz` to `aaa`.
fn increment_text(text: &Str) -> Str {
    let mut bytes = text.to_vec();
    for position in (0..bytes.len()).rev() {
        let (wrapped, carried) = match bytes[position] {
            b'z' => (b'a', b'a'),
            b'Z' => (b'A', b'A'),
            b'9' => (b'0', b'1'),
            byte => {
                bytes[position] += u8::from(byte.is_ascii_alphanumeric());
                break;
            }
        };
        bytes[position] = wrapped;
        if position == 0 {
            bytes.insert(0, carried);
        }
    }
    Str::new(if bytes.is_empty() { b"1" } else { &bytes })
}

impl Vm {
    /// `(bool) $value`.
    #[inline]
    pub fn truth(&mut self, value: &Value) -> Result<bool> {
        self.warn_if_nan(value, "bool")?;
        Ok(value.to_bool())
    }

    #[inline]
    fn warn_if_nan(&mut self, value: &Value, target: &str) -> Result {
        if value.as_float().is_some_and(f64::is_nan) {
            self.warning(cat!("unexpected NAN value was coerced to ", target))
        } else {
            Ok(())
        }
    }

    pub fn cast(&mut self, cast: Cast, value: Value) -> Result<Value> {
        Ok(match cast {
            Cast::Bool => self.truth(&value)?.into(),
            Cast::Int => value.to_int(self)?.into(),
            Cast::Float => value.to_float(self)?.into(),
            Cast::Part if value.as_int().is_some() => value,
            Cast::String | Cast::Part => value.to_str(self)?.into(),
            Cast::Array => self.warn_if_nan(&value, "array").and_then(|()| value.to_array(self))?.into(),
            Cast::Object => self.warn_if_nan(&value, "object").and_then(|()| self.cast_to_object(value))?.into(),
        })
    }

    /// A binary operator, from `Add` to `Concat`. Neither operand is a reference.
    pub fn binary(&mut self, op: Op, mut left: Value, right: &Value) -> Result<Value> {
        if let Some(result) = numeric(op, &left, right) {
            return Ok(result);
        }
        match (op, left.view(), right.view()) {
            (Op::Concat, ..) => {
                let mut text = left.to_str(self)?;
                drop(left);
                text.append(&right.to_str(self)?);
                return Ok(text.into());
            }
            (Op::Add, View::Array(_), View::Array(right)) => {
                left.as_array_mut().into_iter().for_each(|left| add_missing(left, right));
                return Ok(left);
            }
            (Op::BitAnd | Op::BitOr | Op::BitXor, View::Str(left), View::Str(right)) => {
                return Ok(bitwise_on_strings(op, left, right).into());
            }
            _ if let Some(result) = self.overloaded(symbol(op), &left, right)? => return Ok(result),
            _ => {}
        }
        let takes_floats = matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Pow);
        let mut operand = |value: &Value| match self.operand(value)? {
            Some(Number::Float(float)) if !takes_floats => self.integer_operand(value, float).map(Number::Int),
            Some(number) => Ok(number),
            None => Err(self.unsupported_operands(op, &left, right)),
        };
        let (left, right) = (operand(&left)?, operand(right)?);
        if op == Op::Pow {
            if left.to_float() == 0.0 && right.to_float() < 0.0 {
                self.deprecated("Power of base 0 and negative exponent is deprecated")?;
            }
            return Ok(left.power(right).into());
        }
        numeric(op, &left.into(), &right.into()).ok_or_else(|| match op {
            Op::Div => self.error("DivisionByZeroError", "Division by zero"),
            Op::Mod => self.error("DivisionByZeroError", "Modulo by zero"),
            _ => self.error("ArithmeticError", "Bit shift by negative number"),
        })
    }

    fn unsupported_operands(&mut self, op: Op, left: &Value, right: &Value) -> Throw {
        self.error(
            "TypeError",
            cat!(
                "Unsupported operand types: ",
                left.type_or_class_name(),
                " ",
                symbol(op),
                " ",
                right.type_or_class_name()
            ),
        )
    }

    /// The number that a value stands for in arithmetic, if any.
    fn operand(&mut self, value: &Value) -> Result<Option<Number>> {
        match value.view() {
            View::Str(string) => {
                let parsed = number::parse_prefix(string);
                if let Some((_, false)) = parsed {
                    self.warning("A non-numeric value encountered")?;
                }
                Ok(parsed.map(|(number, _)| number))
            }
            View::Array(_) | View::Object(_) | View::Resource(_) => Ok(None),
            _ => Ok(Some(value.to_number_silently())),
        }
    }

    fn integer_operand(&mut self, source: &Value, float: f64) -> Result<i64> {
        if source.tag() != Tag::Str {
            return Value::float_to_int_implicitly(float, self);
        }
        let int = source.to_int_silently();
        if int as f64 != float {
            self.deprecate_lost_fraction(source)?;
        }
        Ok(int)
    }

    pub(crate) fn bit_not(&mut self, mut value: Value) -> Result<Value> {
        if let Some(string) = value.as_str_mut() {
            string.make_mut().iter_mut().for_each(|byte| *byte = !*byte);
            return Ok(value);
        }
        match value.as_number() {
            Some(Number::Int(int)) => Ok((!int).into()),
            Some(Number::Float(float)) => Ok((!Value::float_to_int_implicitly(float, self)?).into()),
            None => Err(self.error("TypeError", cat!("Cannot perform bitwise not on ", value.describe()))),
        }
    }

    /// A value after `++` or `--`.
    pub(crate) fn stepped(&mut self, value: &Value, step: Step) -> Result<Value> {
        let is_increment = step.delta() > 0;
        let verb = if is_increment { "Increment" } else { "Decrement" };
        if let Some(number) = value.as_number().or_else(|| number::parse_numeric(value.as_str()?)) {
            return Ok(number.plus(Number::Int(step.delta())).into());
        }
        match value.view() {
            View::Null if is_increment => return Ok(Value::int(1)),
            View::Null | View::Bool(_) => {
                self.warning(cat!(
                    verb,
                    " on type ",
                    value.type_name(),
                    " has no effect, this will change in the next major version of PHP"
                ))?;
            }
            View::Str(text) if is_increment => {
                self.deprecated("Increment on non-numeric string is deprecated, use str_increment() instead")?;
                return Ok(increment_text(text).into());
            }
            View::Str(text) if text.is_empty() => {
                self.deprecated("Decrement on empty string is deprecated as non-numeric")?;
                return Ok(Value::int(-1));
            }
            View::Str(_) => self.deprecated("Decrement on non-numeric string has no effect and is deprecated")?,
            _ if let Some(result) = self.overloaded(if is_increment { "+" } else { "-" }, value, &Value::int(1))? => {
                return Ok(result);
            }
            _ => {
                return Err(
                    self.error("TypeError", cat!("Cannot ", verb.to_lowercase(), " ", value.type_or_class_name()))
                );
            }
        }
        Ok(value.clone())
    }
}
