//! Reading scripts that are not in the internal encoding, under `zend.multibyte`.

use howdah_ext_api::linked::{Context, DecodedScript, Str, Value, cat, number};
use howdah_syntax::{Lexer, Options, Token, TokenKind};

use crate::codec::Substitute;
use crate::detect::{Detection, Order};
use crate::encoding::{Encoding, Form, UTF8, known};
use crate::settings;

/// How a string literal spells a byte that would otherwise be syntax.
type Escape = fn(u8) -> Vec<u8>;

/// Longer marks come first, as UTF-32LE's starts with UTF-16LE's.
const MARKS: [(&[u8], &str); 5] = [
    (b"\0\0\xfe\xff", "UTF-32BE"),
    (b"\xff\xfe\0\0", "UTF-32LE"),
    (b"\xfe\xff", "UTF-16BE"),
    (b"\xff\xfe", "UTF-16LE"),
    (b"\xef\xbb\xbf", "UTF-8"),
];

/// The Unicode form that a byte order mark, or the zeros around a first ASCII character, give away. With the mark's length.
fn unicode_form(source: &[u8]) -> Option<(&'static Encoding, usize)> {
    let marked = MARKS.iter().find(|(mark, _)| source.starts_with(mark)).map(|(mark, name)| (known(name), mark.len()));
    marked.or(match source {
        [0, 0, 0, 1..=255, ..] => Some((known("UTF-32BE"), 0)),
        [1..=255, 0, 0, 0, ..] => Some((known("UTF-32LE"), 0)),
        [0, 1..=255, ..] => Some((known("UTF-16BE"), 0)),
        [1..=255, 0, ..] => Some((known("UTF-16LE"), 0)),
        _ => None,
    })
}

fn tokens<'a>(cx: &Context, source: &'a [u8]) -> Lexer<'a> {
    Lexer::new(source, Options { short_open_tag: cx.is_on("short_open_tag"), ..Options::default() })
}

fn meaningful_tokens(cx: &Context, source: &[u8]) -> Vec<Token> {
    tokens(cx, source)
        .filter(|token| !matches!(token.kind, TokenKind::Whitespace | TokenKind::Comment | TokenKind::DocComment))
        .collect()
}

/// Each name that `declare(encoding=...)` gives, with its line.
fn declarations(cx: &mut Context, source: &[u8]) -> Vec<(Str, u32)> {
    let (tokens, mut names, mut is_declaring) = (meaningful_tokens(cx, source), Vec::new(), false);
    for [name, sign, value] in tokens.array_windows() {
        is_declaring = name.kind == TokenKind::Declare || is_declaring && name.kind != TokenKind::CloseParen;
        if is_declaring && sign.kind == TokenKind::Assign && name.span.text(source).eq_ignore_ascii_case(b"encoding") {
            let given = match value.span.text(source) {
                [_, quoted @ .., _] if value.kind == TokenKind::QuotedString => Some(quoted.into()),
                digits => number::parse_numeric(digits).and_then(|number| Value::from(number).to_str(cx).ok()),
            };
            names.extend(given.map(|given| (given, value.line)));
        }
    }
    names
}

fn recode(text: &[u8], from: &Encoding, to: &Encoding) -> Str {
    from.convert(&text.into(), to, Substitute::QUESTION_MARK).0
}

/// Brings the strings and the text of a UTF-8 script into an encoding whose bytes could be taken for PHP's syntax.
fn recode_literals(cx: &Context, source: &[u8], to: &Encoding) -> Vec<u8> {
    let (mut out, mut is_nowdoc) = (Vec::with_capacity(source.len()), false);
    for token in tokens(cx, source) {
        let text = token.span.text(source);
        let (specials, escape): (&[u8], Escape) = match token.kind {
            TokenKind::QuotedString => (b"\\", |byte| vec![b'\\', byte]),
            TokenKind::StringContent if !is_nowdoc => (b"\\{`", |byte| format!("\\x{byte:02x}").into()),
            TokenKind::StringContent | TokenKind::InlineHtml => (b"", |byte| vec![byte]),
            kind => {
                is_nowdoc = kind == TokenKind::HeredocStart && text.contains(&b'\'');
                out.extend(text);
                continue;
            }
        };
        for run in text.chunk_by(|left, right| left.is_ascii() == right.is_ascii()) {
            for &byte in recode(run, UTF8, to).iter() {
                if specials.contains(&byte) && !run.is_ascii() { out.extend(escape(byte)) } else { out.push(byte) }
            }
        }
    }
    out
}

/// Where the data after `__halt_compiler();` starts.
fn halt_offset(cx: &Context, source: &[u8]) -> Option<usize> {
    let tokens = meaningful_tokens(cx, source);
    tokens.iter().skip_while(|token| token.kind != TokenKind::HaltCompiler).nth(3).map(|token| token.span.end as usize)
}

/// Converts a script from the encoding that it declares or gives away, or that `zend.script_encoding` names.
pub fn decode_script(cx: &mut Context, file: &[u8]) -> DecodedScript {
    let (evident, mark_len) = unicode_form(file).filter(|_| cx.is_on("zend.detect_unicode")).unzip();
    let (mark, source) = file.split_at(mark_len.unwrap_or(0));
    let listed = settings::parse_list(cx, &cx.setting("zend.script_encoding").unwrap_or_default()).unwrap_or_default();
    let detection = Detection { is_strict: false, order: Order::Significant };
    let (mut from, mut warnings) = (evident.or_else(|| detection.guess(&[source.into()], &listed)), Vec::new());
    for (name, line) in declarations(cx, source) {
        match Encoding::find(&name) {
            Some(declared) => from = Some(declared),
            None => warnings.push((cat!("Unsupported encoding [", name, "]"), line)),
        }
    }
    let to = settings::internal_encoding(cx);
    let Some(from) = from.filter(|&from| from != to || to.hides_ascii() || !mark.is_empty()) else {
        return DecodedScript { text: source.into(), halt_offset: None, warnings };
    };
    let unicode = recode(source, from, UTF8);
    let text = match to.form {
        Form::Units(..) => unicode.to_vec(),
        _ if to.hides_ascii() => recode_literals(cx, &unicode, to),
        _ => recode(source, from, to).to_vec(),
    };
    let halt_offset =
        halt_offset(cx, &unicode).map(|end| (mark.len() + recode(&unicode[..end], UTF8, from).len()) as u32);
    DecodedScript { text, halt_offset, warnings }
}
