//! Turning characters into references.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, cat};

use super::charset::Charset;
use super::doctype::{Flags, Scope};
use super::entities::Reference;
use crate::byte_set::ByteSet;
use crate::rewrite::{escape, rewrite};

howdah_ext_api::declarations!("html/escape");

const SPECIAL_CHARACTERS: &[u8] = b"\"&'<>";
static SPECIAL: ByteSet = ByteSet::of(SPECIAL_CHARACTERS);
/// Letters, digits and spaces stay as they are under any flags, but for the ligature "fj" of HTML5.
static NOTABLE: ByteSet = ByteSet::ALPHANUMERIC.with(b" ").complement().with(b"f");

impl Functions for Natives {
    fn htmlspecialchars(
        cx: &mut Context,
        string: &Str,
        flags: i64,
        charset: Option<&Str>,
        double_encode: bool,
    ) -> Result<Str> {
        let escaper = Escaper { flags: Flags(flags), charset: Charset::resolve(cx, charset)?, scope: Scope::Special };
        let needs_decoding = escaper.flags.has(Flags::SUBSTITUTE_DISALLOWED)
            || !matches!(escaper.charset, Charset::Utf8)
            || string.as_utf8().is_none();
        Ok(if needs_decoding || !double_encode {
            escaper.escape(string, double_encode)
        } else {
            escape(string, &SPECIAL, |out, byte| escaper.write_special(out, byte))
        })
    }

    fn htmlentities(
        cx: &mut Context,
        string: &Str,
        flags: i64,
        charset: Option<&Str>,
        double_encode: bool,
    ) -> Result<Str> {
        let escaper = Escaper::new(Flags(flags), Charset::resolve(cx, charset)?, Scope::All);
        if escaper.scope != Scope::All {
            cx.report(
                Level::NOTICE,
                "Only basic entities substitution is supported for multi-byte encodings other than UTF-8; \
                 functionality is equivalent to htmlspecialchars",
            )?;
        }
        Ok(escaper.escape(string, double_encode))
    }

    fn get_html_translation_table(cx: &mut Context, table: i64, flags: i64, charset: &Str) -> Result<Array> {
        let given_charset = (cx.argument_count() > 2).then_some(charset);
        let charset = Charset::resolve(cx, given_charset)?;
        let escaper = Escaper::new(Flags(flags), charset, if table == 0 { Scope::Special } else { Scope::All });
        let named =
            escaper.flags.doctype().entities(escaper.scope).names.iter().filter_map(|(&(first, second), name)| {
                let mut text = StrBuf::new();
                std::iter::once(first).chain(second).try_for_each(|code| charset.write(&mut text, code))?;
                (!escaper.flags.spares(first)).then(|| (text.finish(), cat!("&", name, ";")))
            });
        let mut entries: Vec<_> = named.collect();
        if !escaper.flags.spares(b'\''.into()) {
            entries.push((Str::byte(b'\''), escaper.flags.doctype().apostrophe(escaper.scope).to_vec()));
        }
        entries.sort_by(|left, right| left.0.cmp(&right.0));
        let mut table = Array::with_capacity(entries.len());
        entries.into_iter().for_each(|(text, reference)| table.set(&text, reference));
        Ok(table)
    }
}

struct Escaper {
    flags: Flags,
    charset: Charset,
    scope: Scope,
}

impl Escaper {
    fn new(flags: Flags, charset: Charset, scope: Scope) -> Self {
        Self { flags, charset, scope: if matches!(charset, Charset::EastAsian(_)) { Scope::Special } else { scope } }
    }

    /// Gives the empty string for invalid text, unless a flag says what to do with it.
    fn escape(&self, string: &Str, double_encode: bool) -> Str {
        let mut is_refused = false;
        let replace = |out: &mut StrBuf, rest: &[u8]| {
            if let Some(len) = (rest[0] == b'&' && !double_encode).then(|| self.reference_len(rest)).flatten() {
                out.extend(&rest[..len]);
                return len;
            }
            match self.charset.next(rest) {
                (Some(code), len) => return self.write_character(out, code, rest, len),
                _ if self.flags.has(Flags::IGNORE_INVALID) => {}
                _ if self.flags.has(Flags::SUBSTITUTE_INVALID) => out.extend(self.replacement()),
                _ => is_refused = true,
            }
            self.charset.next(rest).1
        };
        let escaped = rewrite(string, |bytes| NOTABLE.find_in(bytes), replace);
        if is_refused { Str::empty() } else { escaped }
    }

    #[inline]
    fn write_special(&self, out: &mut StrBuf, byte: u8) {
        match byte {
            b'&' => out.extend(b"&amp;"),
            b'<' => out.extend(b"&lt;"),
            b'>' => out.extend(b"&gt;"),
            _ if self.flags.spares(byte.into()) => out.push(byte),
            b'"' => out.extend(b"&quot;"),
            _ => out.extend(self.flags.doctype().apostrophe(self.scope)),
        }
    }

    /// Deals with the character in the first `len` bytes of `text`, and says how many bytes that took.
    fn write_character(&self, out: &mut StrBuf, code: u32, text: &[u8], len: usize) -> usize {
        let unicode = self.charset.to_unicode(code);
        let is_disallowed = |code| self.flags.has(Flags::SUBSTITUTE_DISALLOWED) && !self.flags.doctype().allows(code);
        if let Some((name, extra_len)) = unicode.and_then(|code| self.name_of(code, &text[len..])) {
            [b"&", name.as_bytes(), b";"].into_iter().for_each(|part| out.extend(part));
            return len + extra_len;
        } else if SPECIAL.contains(text[0]) {
            self.write_special(out, text[0]);
        } else if unicode.is_some_and(is_disallowed) {
            out.extend(self.replacement());
        } else {
            out.extend(&text[..len]);
        }
        len
    }

    /// The name for a character, or for it and the next one, whose length is then given.
    fn name_of(&self, code: u32, following: &[u8]) -> Option<(&'static str, usize)> {
        if self.scope == Scope::Special || self.flags.spares(code) {
            return None;
        }
        let names = self.flags.doctype().entities(self.scope).names.range((code, None)..(code + 1, None));
        let (next, next_len) = if following.is_empty() { (None, 0) } else { self.charset.next(following) };
        let (&(_, second), name) = names.rev().find(|((_, second), _)| second.is_none() || *second == next)?;
        Some((name, second.map_or(0, |_| next_len)))
    }

    /// The length of the valid reference at the start of some text.
    fn reference_len(&self, text: &[u8]) -> Option<usize> {
        let (reference, len) = Reference::parse(text)?;
        let doctype = self.flags.doctype();
        let is_valid = match reference {
            Reference::Named(name) => doctype.resolve(Scope::All, name).is_some(),
            Reference::Numeric(code) => {
                !self.flags.has(Flags::SUBSTITUTE_DISALLOWED) || doctype.allows_reference_to(code)
            }
        };
        is_valid.then_some(len)
    }

    fn replacement(&self) -> &'static [u8] {
        if matches!(self.charset, Charset::Utf8) { "\u{fffd}".as_bytes() } else { b"&#xFFFD;" }
    }
}
