//! `get_meta_tags`, which reads HTML as loosely as PHP does.

use howdah_ext_api::linked::*;
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::open::Opening;

howdah_ext_api::declarations!("meta_tags");

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    Mark(u8),
}

fn next_token<'a>(text: &mut &'a [u8]) -> Option<Token<'a>> {
    let start = text.iter().position(|byte| !b"\n\r\t".contains(byte))?;
    let (first, rest) = (text[start], &text[start + 1..]);
    let (token, length) = match first {
        0 => return None,
        b'"' | b'\'' => {
            // A quote that is not closed within the tag was only an apostrophe.
            let length = memchr::memchr3(first, b'<', b'>', rest).unwrap_or(rest.len());
            (Token::Quoted(&rest[..length]), length + usize::from(rest.get(length) == Some(&first)))
        }
        _ if first.is_ascii_alphanumeric() => {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte)).count();
            (Token::Word(&text[start..=start + length]), length)
        }
        _ => (Token::Mark(first), 0),
    };
    *text = &rest[length..];
    Some(token)
}

#[derive(Clone, Copy)]
enum Attribute {
    Name,
    Content,
}

/// What is known of the tag that is being read.
#[derive(Default)]
struct Tag<'a> {
    is_open: bool,
    is_meta: bool,
    /// By [`Attribute`].
    values: [Option<&'a [u8]>; 2],
    awaited: Option<Attribute>,
}

fn key_of(name: &[u8]) -> Vec<u8> {
    name.iter().map(|byte| if br".\+*?[^]$() ".contains(byte) { b'_' } else { byte.to_ascii_lowercase() }).collect()
}

fn meta_tags(mut page: &[u8]) -> Array {
    let (mut found, mut tag, mut previous) = (Array::new(), Tag::default(), Token::Mark(b' '));
    while let Some(token) = next_token(&mut page) {
        let is = |name: &str| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(name.as_bytes()));
        match (previous, token) {
            (Token::Mark(b'<'), Token::Word(_)) => tag.is_meta = is("meta"),
            (Token::Mark(b'/'), Token::Word(_)) if tag.is_open && is("head") => break,
            (Token::Mark(b'/'), Token::Word(_)) if tag.is_open => {}
            (Token::Mark(b'='), Token::Word(value) | Token::Quoted(value)) if let Some(attribute) = tag.awaited => {
                (tag.values[attribute as usize], tag.awaited) = (Some(value), None);
            }
            _ if tag.is_meta && is("name") => tag.awaited = Some(Attribute::Name),
            _ if tag.is_meta && is("content") => tag.awaited = Some(Attribute::Content),
            (_, Token::Mark(b'<')) => {
                tag.is_open = true;
                tag.awaited.take().inspect(|_| tag.values = [None; 2]);
            }
            (_, Token::Mark(b'>')) => {
                if let [Some(name), content] = std::mem::take(&mut tag).values {
                    found.set(&key_of(name)[..], content.unwrap_or_default());
                }
            }
            _ => {}
        }
        previous = token;
    }
    found
}

impl Functions for Natives {
    fn get_meta_tags(cx: &mut Context, filename: &Str, use_include_path: bool) -> Result<Option<Array>> {
        let opening = Opening { search: use_include_path.into(), ..Opening::new(filename, b"rb") };
        let Some(stream) = opening.open(cx)? else { return Ok(None) };
        Ok(Some(meta_tags(&Handle::from(stream).read_all(cx, usize::MAX)?)))
    }
}
