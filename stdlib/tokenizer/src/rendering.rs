//! Source written out again: coloured as HTML, or without its comments and spacing.

use howdah_ext_api::linked::*;
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::open::{Opening, Purpose};
use howdah_syntax::{Lexer, Options, Start, TokenKind};

use crate::tokens::lexer_options;

howdah_ext_api::declarations!("rendering");

const HTML_COLOUR: &str = "highlight.html";

/// Each token's kind and text.
fn pieces<'a>(cx: &Context, code: &'a [u8], start: Start) -> impl Iterator<Item = (TokenKind, &'a [u8])> + use<'a> {
    let lexer = Lexer::new(code, Options { start, ..lexer_options(cx) });
    lexer.map(|token| (token.kind, &code[token.span.start as usize..token.span.end as usize]))
}

/// The setting that holds a token's colour. White space takes that of the token before it.
fn colour_setting(kind: TokenKind) -> Option<&'static str> {
    use TokenKind::*;
    Some(match kind {
        Whitespace => return None,
        InlineHtml => HTML_COLOUR,
        Comment | DocComment => "highlight.comment",
        DoubleQuote | StringContent | QuotedString => "highlight.string",
        OpenTag | OpenTagWithEcho | CloseTag | Integer | Float | Variable | VariableName | OffsetNumber
        | Identifier | FullyQualifiedName | RelativeName | QualifiedName | MagicLine | MagicFile | MagicDir
        | MagicClass | MagicTrait | MagicMethod | MagicFunction | MagicProperty | MagicNamespace => "highlight.default",
        _ => "highlight.keyword",
    })
}

fn write_escaped(html: &mut StrBuf, text: &[u8]) {
    for byte in text {
        html.extend(match byte {
            b'<' => b"&lt;",
            b'>' => b"&gt;",
            b'&' => b"&amp;",
            b'\t' => b"    ",
            _ => std::slice::from_ref(byte),
        });
    }
}

/// Prints the coloured source, or returns it.
fn highlight(cx: &mut Context, code: &[u8], start: Start, is_returned: bool) -> Result<Value> {
    let opening =
        |tag: &str, setting| cat!("<", tag, " style=\"color: ", cx.setting(setting).unwrap_or_default(), "\">");
    let closing = |setting| if setting == HTML_COLOUR { &b""[..] } else { b"</span>" };
    let (mut html, mut current) = (StrBuf::default(), HTML_COLOUR);
    html.extend(&cat!("<pre>", opening("code", current)));
    for (kind, text) in pieces(cx, code, start) {
        if let Some(next) = colour_setting(kind).filter(|&next| next != current) {
            html.extend(closing(current));
            if next != HTML_COLOUR {
                html.extend(&opening("span", next));
            }
            current = next;
        }
        write_escaped(&mut html, text);
    }
    html.extend(&cat!(closing(current), "</code></pre>"));
    if is_returned { Ok(html.finish().into()) } else { cx.echo(&html).map(|()| Value::TRUE) }
}

/// Reads a file as `include` would, or warns why not.
fn read_source(cx: &mut Context, filename: &Str) -> Result<Option<Str>> {
    let opening = Opening { search: true.into(), purpose: Purpose::Include, ..Opening::new(filename, b"rb") };
    opening.open(cx)?.map(|stream| Handle::from(stream).read_all(cx, usize::MAX)).transpose()
}

impl Functions for Natives {
    fn highlight_string(cx: &mut Context, string: &Str, is_returned: bool) -> Result<Value> {
        highlight(cx, string, Start::Html, is_returned)
    }

    fn highlight_file(cx: &mut Context, filename: &Str, is_returned: bool) -> Result<Value> {
        match read_source(cx, filename)? {
            Some(code) => highlight(cx, &code, Start::Shebang, is_returned),
            None => cx.warn(cat!("Failed opening '", filename, "' for highlighting")).map(|()| Value::FALSE),
        }
    }

    fn php_strip_whitespace(cx: &mut Context, filename: &Str) -> Result<Str> {
        let code = read_source(cx, filename)?.unwrap_or_default();
        let (mut stripped, mut is_spaced) = (StrBuf::default(), false);
        let mut pieces = pieces(cx, &code, Start::Shebang);
        while let Some((kind, text)) = pieces.next() {
            match kind {
                TokenKind::Comment | TokenKind::DocComment => continue,
                TokenKind::Whitespace => stripped.extend(if is_spaced { b"" } else { b" " }),
                // The line ends after the token that follows a heredoc, as it once had to.
                TokenKind::HeredocEnd => {
                    let next = pieces.next().filter(|&(kind, _)| kind != TokenKind::Whitespace);
                    stripped.extend(&cat!(text, next.map_or(&b""[..], |(_, text)| text), "\n"));
                }
                _ => stripped.extend(text),
            }
            is_spaced = matches!(kind, TokenKind::Whitespace | TokenKind::HeredocEnd);
        }
        Ok(stripped.finish())
    }
}
