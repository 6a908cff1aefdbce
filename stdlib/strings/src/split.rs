//! Taking strings apart and joining them.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Value, View};
use smallvec::SmallVec;

use crate::byte_set::ByteSet;
use crate::find::{byte_positions, occurrences};

howdah_ext_api::declarations!("split");

/// What `strtok` is working through, and how far it has got.
#[derive(Default)]
struct Tokenizer {
    string: Option<Str>,
    position: usize,
}

impl Functions for Natives {
    fn explode(cx: &mut Context, separator: &Str, string: &Str, limit: i64) -> Result<Array> {
        if separator.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let max_cuts = usize::try_from(limit).map_or(usize::MAX, |limit| limit.saturating_sub(1));
        let mut ends = SmallVec::<[usize; 64]>::new();
        match **separator {
            [byte] => byte_positions(string, byte).take(max_cuts).for_each(|at| ends.push(at)),
            _ => ends.extend(occurrences(string, separator).take(max_cuts)),
        }
        ends.push(string.len());
        let count = ends.len().saturating_sub(limit.min(0).unsigned_abs() as usize);
        cx.reserve(count, size_of::<Value>())?;
        let (ends, mut start) = (ends.as_slice(), 0);
        Ok(Array::from_fn(None, count, |index| {
            let part = string.slice(start..ends[index]);
            start = ends[index] + separator.len();
            part.into()
        }))
    }

    fn implode(cx: &mut Context, separator: &Value, array: Option<&Array>) -> Result<Str> {
        match (separator.view(), array) {
            (View::Str(separator), Some(pieces)) => join(cx, separator, pieces),
            (View::Array(pieces), None) => join(cx, b"", pieces),
            (_, Some(_)) => Err(cx.argument_type_error(1, "string", separator)),
            (_, None) => {
                let problem = "(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of type \
                               array, null given";
                Err(cx.error("TypeError", [&cx.function_name(), problem.as_bytes()].concat()))
            }
        }
    }

    fn str_split(cx: &mut Context, string: &Str, length: i64) -> Result<Array> {
        if length < 1 {
            return Err(cx.argument_error(2, "must be greater than 0"));
        }
        let chunks = string.chunks(length as usize);
        cx.reserve(chunks.len(), size_of::<Value>())?;
        Ok(chunks.collect())
    }

    fn strtok(cx: &mut Context, string: &Str, token: Option<&Str>) -> Result<Option<Str>> {
        let state = cx.request_state::<Tokenizer>();
        if token.is_some() {
            *state = Tokenizer { string: Some(string.clone()), position: 0 };
        }
        let Some(subject) = state.string.clone() else {
            return cx.warn("Both arguments must be provided when starting tokenization").map(|()| None);
        };
        if state.position >= subject.len() {
            return Ok(None);
        }
        let separators = ByteSet::of(token.unwrap_or(string));
        let start = state.position + separators.span(&subject[state.position..]);
        let end = separators.find_in(&subject[start..]).map_or(subject.len(), |len| start + len);
        state.position = end + 1;
        if start == end {
            state.string = None;
        }
        Ok((start < end).then(|| subject.slice(start..end)))
    }

    fn str_word_count(cx: &mut Context, string: &Str, format: i64, characters: Option<&Str>) -> Result<Value> {
        if !(0..=2).contains(&format) {
            return Err(cx.argument_error(2, "must be a valid format value"));
        }
        let extra = ByteSet::parse(cx, characters.filter(|_| !string.is_empty()).map_or(&[], |list| list))?;
        let words = words(string, extra);
        Ok(match format {
            0 => words.count().into(),
            1 => words.map(|(_, word)| word).collect::<Array>().into(),
            _ => {
                let mut by_offset = Array::new();
                words.for_each(|(offset, word)| by_offset.set(offset, word));
                by_offset.into()
            }
        })
    }
}

fn join(cx: &mut Context, separator: &[u8], pieces: &Array) -> Result<Str> {
    /// The room to allow for a piece that is not yet a string.
    const GUESS: usize = 8;
    let mut values = pieces.values();
    let Some(first) = values.next() else { return Ok(Str::empty()) };
    if pieces.len() == 1 {
        return first.to_str(cx);
    }
    let len: usize = pieces.slots().iter().map(|piece| piece.as_str().map_or(GUESS, |piece| piece.len())).sum();
    let mut out = StrBuf::with_capacity(cx.reserve(len + separator.len() * (pieces.len() - 1), 1)?);
    push_value(cx, &mut out, first)?;
    for piece in values {
        out.extend(separator);
        push_value(cx, &mut out, piece)?;
    }
    Ok(out.finish())
}

#[inline(always)]
fn push_value(cx: &mut Context, out: &mut StrBuf, value: &Value) -> Result {
    if let Some(string) = value.as_str() {
        out.extend(string);
    } else if let Some(number) = value.as_int() {
        out.push_int(number);
    } else {
        out.extend(&value.to_str(cx)?);
    }
    Ok(())
}

/// Each word with its offset. Unless `extra` lists them, `'` and `-` cannot start the string, nor `-` end it.
fn words(string: &[u8], extra: ByteSet) -> impl Iterator<Item = (usize, &[u8])> {
    let is_stray =
        |byte: Option<&u8>, marks: &[u8]| byte.is_some_and(|byte| marks.contains(byte) && !extra.contains(*byte));
    let mut at = usize::from(is_stray(string.first(), b"'-"));
    let string = &string[..string.len() - usize::from(is_stray(string.last(), b"-"))];
    let letters = extra.with(b"'-").with_range(b'a', b'z').with_range(b'A', b'Z');
    std::iter::from_fn(move || {
        let start = at + letters.find_in(string.get(at..)?)?;
        at = start + letters.span(&string[start..]);
        Some((start, &string[start..at]))
    })
}
