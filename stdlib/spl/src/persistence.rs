//! What the containers share for dumps and serialization.

use howdah_ext_api::linked::*;

/// A list of the given values.
pub fn list_of<const N: usize>(values: [Value; N]) -> Array {
    values.into_iter().collect()
}

/// The result of `__debugInfo`: an object's properties, then its contents as if they were private to `class`.
pub fn debug_info<const N: usize>(cx: &mut Context, object: &Object, class: &str, fields: [(&str, Value); N]) -> Array {
    let mut info = cx.stored_properties(object);
    fields.into_iter().for_each(|(name, value)| info.set(cat!("\0", class, "\0", name).as_slice(), value));
    info
}

/// An element of the array that `__unserialize` was given.
pub fn part(data: &Array, index: i64) -> Value {
    data.get(index).map_or(Value::UNDEF, Value::clone_unref)
}

/// Throws for data that `__serialize` cannot have made.
pub fn ill_typed(cx: &mut Context) -> Throw {
    cx.error("UnexpectedValueException", "Incomplete or ill-typed serialization data")
}

/// `serialize($value)`.
pub fn serialized(cx: &mut Context, value: impl Into<Value>) -> Result<Str> {
    cx.call_function("serialize", &[value.into()])?.to_str(cx)
}

/// Reads the format of `Serializable::serialize`, which is serialized values between punctuation.
pub struct Reader<'a> {
    data: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self { data, position: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.position == self.data.len()
    }

    /// Passes over some text, if it comes next.
    pub fn accept(&mut self, text: &str) -> bool {
        let is_next = self.data[self.position..].starts_with(text.as_bytes());
        self.position += if is_next { text.len() } else { 0 };
        is_next
    }

    pub fn expect(&mut self, cx: &mut Context, text: &str) -> Result {
        if self.accept(text) { Ok(()) } else { Err(self.error(cx)) }
    }

    /// The next value, which `convert` must accept.
    pub fn value<T>(&mut self, cx: &mut Context, convert: fn(Value) -> Option<T>) -> Result<T> {
        let rest = &self.data[self.position..];
        let text = &rest[..value_length(rest).ok_or_else(|| self.error(cx))?];
        let value = cx.call_function("unserialize", &[text.into()])?;
        self.position += text.len();
        convert(value).ok_or_else(|| self.error(cx))
    }

    pub fn error(&self, cx: &mut Context) -> Throw {
        cx.error("UnexpectedValueException", cat!("Error at offset ", self.position, " of ", self.data.len(), " bytes"))
    }
}

/// How many bytes the first serialized value takes.
fn value_length(data: &[u8]) -> Option<usize> {
    let past = |start: usize, end: u8| Some(start + data.get(start..)?.iter().position(|&byte| byte == end)? + 1);
    // A length, a colon, and that many bytes between two delimiters.
    let past_counted = |start: usize| {
        let opening = past(start, b':')?;
        str::from_utf8(&data[start..opening - 1]).ok()?.parse::<usize>().ok()?.checked_add(opening + 2)
    };
    let (mut position, mut depth) = (0, 0_usize);
    loop {
        position = match data.get(position)? {
            b'N' | b'b' | b'i' | b'd' | b'r' | b'R' => past(position, b';')?,
            b's' | b'E' => past_counted(position + 2)?.checked_add(1)?,
            b'C' => past_counted(past_counted(position + 2)?.checked_add(1)?)?,
            b'a' | b'O' => {
                depth += 1;
                past(position, b'{')?
            }
            b'}' => {
                depth = depth.checked_sub(1)?;
                position + 1
            }
            _ => return None,
        };
        if depth == 0 {
            return (position <= data.len()).then_some(position);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::value_length;

    fn check(value: &str, is_whole: bool) {
        assert_eq!(value_length(format!("{value},").as_bytes()), is_whole.then_some(value.len()), "{value}");
    }

    #[test]
    fn a_serialized_value_is_measured_without_being_built() {
        check("N;", true);
        check(r#"a:1:{i:0;s:2:"};";}"#, true);
        check(r#"O:1:"A":1:{s:1:"b";C:1:"B":2:{}}}}"#, true);
        check(r#"s:18446744073709551615:"";"#, false);
        check("a:1:{i:0;", false);
    }
}
