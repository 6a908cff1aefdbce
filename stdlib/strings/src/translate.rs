//! `strtr`: replacing many things in one pass.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Value};
use smallvec::SmallVec;

use crate::byte_set::ByteSet;
use crate::find::find_byte;
use crate::rewrite::map_bytes;

howdah_ext_api::declarations!("translate");

/// Up to this many keys are compared one by one, which is cheaper than hashing pieces of the subject.
const FEW_KEYS: usize = 12;

impl Functions for Natives {
    fn strtr(cx: &mut Context, string: &Str, from: &Value, to: Option<&Str>) -> Result<Str> {
        match (from.as_array(), from.as_str(), to) {
            (Some(pairs), _, None) => translate_pairs(cx, string, pairs),
            (_, Some(from), Some(to)) => Ok(translate_bytes(string, from, to)),
            _ => Err(cx.argument_type_error(2, if to.is_some() { "string" } else { "array" }, from)),
        }
    }
}

fn translate_bytes(string: &Str, from: &[u8], to: &[u8]) -> Str {
    if let (&[from], &[to]) = (from, to) {
        return map_bytes(string, |byte| if byte == from { to } else { byte });
    }
    let mut table: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    from.iter().zip(to).for_each(|(&from, &to)| table[usize::from(from)] = to);
    map_bytes(string, |byte| table[usize::from(byte)])
}

fn translate_pairs(cx: &mut Context, string: &Str, pairs: &Array) -> Result<Str> {
    if string.is_empty() {
        return Ok(Str::empty());
    }
    let mut starts = Starts { set: ByteSet::EMPTY, count: 0, latest: 0 };
    let mut few = SmallVec::<[(Str, &Value); FEW_KEYS]>::new();
    let mut lengths = SmallVec::<[usize; 16]>::new();
    for (key, with) in pairs {
        let key = key.to_str();
        let Some(&first) = key.first() else {
            cx.warn("Ignoring replacement of empty string")?;
            continue;
        };
        starts.insert(first);
        if pairs.len() <= FEW_KEYS {
            few.push((key, with));
        } else if let Err(at) = lengths.binary_search(&key.len()) {
            lengths.insert(at, key.len());
        }
    }
    if pairs.len() <= FEW_KEYS {
        substitute(cx, string, &starts, |rest| {
            let may_match = |key: &[u8]| key[0] == rest[0] && rest.get(key.len() - 1) == key.last();
            let matches = few.iter().filter(|(key, _)| may_match(key) && (key.len() <= 2 || rest.starts_with(key)));
            matches.map(|(key, with)| (key.len(), *with)).max_by_key(|found| found.0)
        })
    } else {
        substitute(cx, string, &starts, |rest| {
            lengths.iter().rev().find_map(|&len| Some((len, pairs.get(rest.get(..len)?)?)))
        })
    }
}

/// The bytes that keys start with.
struct Starts {
    set: ByteSet,
    count: usize,
    latest: u8,
}

impl Starts {
    fn insert(&mut self, byte: u8) {
        self.count += usize::from(!self.set.contains(byte));
        self.set.insert(byte);
        self.latest = byte;
    }

    fn find_in(&self, bytes: &[u8]) -> Option<usize> {
        if self.count == 1 { find_byte(bytes, self.latest) } else { self.set.find_in(bytes) }
    }
}

/// `longest` gives the length and replacement of the longest key that some bytes start with.
fn substitute<'a>(
    cx: &mut Context,
    string: &Str,
    starts: &Starts,
    longest: impl Fn(&[u8]) -> Option<(usize, &'a Value)>,
) -> Result<Str> {
    let mut pieces = SmallVec::<[(&[u8], Str); 16]>::new();
    let (mut copied, mut at, mut len) = (0, 0, string.len());
    while let Some(skipped) = starts.find_in(&string[at..]) {
        at += skipped;
        let Some((key_len, with)) = longest(&string[at..]) else {
            at += 1;
            continue;
        };
        let with = with.to_str(cx)?;
        len = len - key_len + with.len();
        pieces.push((&string[copied..at], with));
        at += key_len;
        copied = at;
    }
    if pieces.is_empty() {
        return Ok(string.clone());
    }
    let mut out = StrBuf::with_capacity(cx.reserve(len, 1)?);
    for (kept, with) in &pieces {
        out.extend(kept);
        out.extend(with);
    }
    out.extend(&string[copied..]);
    Ok(out.finish())
}
