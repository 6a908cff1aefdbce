//! `token_get_all`, `token_name` and `PhpToken::tokenize`.

use howdah_ext_api::linked::*;
use howdah_syntax::{Arena, ErrorKind, Lexer, Options, SyntaxError, Token, TokenKind, parse};

howdah_ext_api::declarations!("tokens");

const TOKEN_PARSE: i64 = 1;

pub(crate) fn lexer_options(cx: &Context) -> Options {
    Options { short_open_tag: cx.is_on("short_open_tag"), ..Options::default() }
}

/// The tokens of a source. With `TOKEN_PARSE` it must be valid, and reserved words that serve as names are `T_STRING`.
fn tokens<'a>(cx: &mut Context, code: &'a [u8], flags: i64) -> Result<impl Iterator<Item = Token> + use<'a>> {
    let options = lexer_options(cx);
    let mut names = Vec::new();
    if flags & TOKEN_PARSE != 0 {
        names = parse(&Arena::new(), code, options)
            .map(|tree| tree.keywords_as_names.to_vec())
            .or_else(|error| reject(cx, &error))?;
        names.sort_unstable();
    }
    Ok(Lexer::new(code, options).map(move |token| match names.binary_search(&token.span.start) {
        Ok(_) => Token { kind: TokenKind::Identifier, ..token },
        Err(_) => token,
    }))
}

#[cold]
fn reject<T>(cx: &mut Context, error: &SyntaxError) -> Result<T> {
    let class = if error.kind == ErrorKind::Parse { "ParseError" } else { "CompileError" };
    let exception = cx.construct(class, &[error.message.as_slice().into()])?;
    let scope = Some(cx.class("Error")?);
    cx.set_property(&exception, &"file".into(), "".into(), scope)?;
    cx.set_property(&exception, &"line".into(), error.line.into(), scope)?;
    Err(cx.throw(exception))
}

#[inline]
fn text_of(code: &[u8], token: Token) -> Value {
    code[token.span.start as usize..token.span.end as usize].into()
}

#[inline]
fn id_of(token: Token) -> Value {
    i64::from(token.kind.id()).into()
}

impl Functions for Natives {
    fn token_get_all(cx: &mut Context, code: &Str, flags: i64) -> Result<Array> {
        let described = tokens(cx, code, flags)?.map(|token| match token.kind.id() {
            ..256 => text_of(code, token),
            _ => {
                let mut fields = [id_of(token), text_of(code, token), token.line.into()];
                Array::from_fn(None, fields.len(), |index| fields[index].take()).into()
            }
        });
        Ok(described.collect())
    }

    fn token_name(_: &mut Context, id: i64) -> Result<Str> {
        let kind = TokenKind::ALL.iter().find(|kind| i64::from(kind.id()) == id);
        Ok(kind.and_then(|kind| kind.name()).unwrap_or("UNKNOWN").into())
    }
}

impl PhpTokenMethods for Natives {
    fn tokenize(cx: &mut Context, code: &Str, flags: i64) -> Result<Array> {
        let class = cx.called_class().map_or_else(|| cx.class("PhpToken"), Ok)?;
        let mut objects = Array::new();
        for token in tokens(cx, code, flags)? {
            let object = cx.instantiate(class)?;
            // The four declared properties keep their slots in every subclass.
            for (slot, field) in
                (0..).zip([id_of(token), text_of(code, token), token.line.into(), token.span.start.into()])
            {
                object.replace_slot(slot, field);
            }
            objects.push(object);
        }
        Ok(objects)
    }
}
