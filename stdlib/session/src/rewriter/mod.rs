//! Adds variables to the links and forms in a page, for `output_add_rewrite_var` and `session.use_trans_sid`.

pub(crate) mod functions;
mod scanner;

use std::mem;

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Value, cat};
use howdah_interp::{BufferFlags, OutputBuffer, Target, Vm};

use self::scanner::{Scanner, Token};
use crate::settings::text;
use crate::state::request_field;

/// Each has a rewriter, an output buffer and settings of its own.
#[derive(Clone, Copy)]
enum Purpose {
    Variables,
    Session,
}

#[derive(Default)]
struct Rewriter {
    has_buffer: bool,
    /// What is added to a link's query.
    query: Vec<u8>,
    /// What is added to a form.
    fields: Vec<u8>,
    place: Place,
}

/// How far the page has been read.
#[derive(Default)]
struct Place {
    scanner: Scanner,
    /// In lower case.
    tag: Vec<u8>,
    attribute: Vec<u8>,
    /// Where the form is sent. As in PHP, one that does not say is taken to be like the one before.
    action: Vec<u8>,
}

/// Has the rest of the page carry a session's id, in place of any earlier one.
pub(crate) fn carry_session(cx: &mut Context, name: &Str, id: &Str) -> Result {
    Purpose::Session.clear(cx);
    Purpose::Session.add(cx, name, id)
}

pub(crate) fn reset(cx: &mut Context) {
    *cx.request_state::<[Rewriter; 2]>() = Default::default();
}

fn list(setting: &[u8]) -> impl Iterator<Item = &[u8]> {
    setting.split(|&byte| byte == b',').filter(|entry| !entry.is_empty())
}

/// A URL's parts, if it names no host or a listed one. No other may learn the variables.
fn own_url(cx: &mut Context, url: &[u8], hosts: &[u8]) -> Result<Option<Array>> {
    let Some(parts) = cx.call_function("parse_url", &[url.into()])?.into_array() else { return Ok(None) };
    let part = |name: &str| parts.get(name).and_then(Value::as_str).map(Str::to_lower);
    let is_web = part("scheme").is_none_or(|scheme| matches!(&scheme[..], b"http" | b"https"));
    let is_own = part("host").is_none_or(|host| list(hosts).any(|own| own.eq_ignore_ascii_case(&host)));
    Ok((is_web && is_own).then_some(parts))
}

impl Purpose {
    fn rewriter(self, cx: &mut Context) -> &mut Rewriter {
        &mut cx.request_state::<[Rewriter; 2]>()[self as usize]
    }

    /// The output handler, and the settings for tags and hosts.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Variables => ["Howdah\\rewrite_variables", "url_rewriter.tags", "url_rewriter.hosts"],
            Self::Session => ["Howdah\\rewrite_session", "session.trans_sid_tags", "session.trans_sid_hosts"],
        }
    }

    fn clear(self, cx: &mut Context) {
        let rewriter = self.rewriter(cx);
        rewriter.query.clear();
        rewriter.fields.clear();
    }

    fn add(self, cx: &mut Context, name: &Str, value: &Str) -> Result {
        let mut encode = |function, text: &Str| cx.call_function(function, &[text.into()])?.to_str(cx);
        let pair = cat!(encode("rawurlencode", name)?, "=", encode("rawurlencode", value)?);
        let (name, value) = (encode("htmlspecialchars", name)?, encode("htmlspecialchars", value)?);
        let separator = text(cx, "arg_separator.output");
        let rewriter = self.rewriter(cx);
        rewriter.query.extend(if rewriter.query.is_empty() { pair } else { cat!(separator, pair) });
        rewriter.fields.extend(cat!("<input type=\"hidden\" name=\"", name, "\" value=\"", value, "\" />"));
        if mem::replace(&mut rewriter.has_buffer, true) {
            return Ok(());
        }
        let vm = Vm::of(cx);
        let handler = vm.find_function(self.names()[0].as_bytes()).map(Target::function);
        let flags = BufferFlags::CLEANABLE | BufferFlags::FLUSHABLE | BufferFlags::REMOVABLE;
        let name = Str::intern(b"URL-Rewriter");
        vm.push_output_buffer(OutputBuffer { content: StrBuf::new(), name, handler, chunk_size: 0, flags })
    }

    fn rewrite(self, cx: &mut Context, chunk: &Str) -> Result<Str> {
        let [_, tags, hosts] = self.names();
        let [tags, hosts, separator] = [tags, hosts, "arg_separator.output"].map(|setting| text(cx, setting));
        let rewriter = self.rewriter(cx);
        if rewriter.query.is_empty() {
            return Ok(chunk.clone());
        }
        let (query, fields, mut place) =
            (rewriter.query.clone(), rewriter.fields.clone(), mem::take(&mut rewriter.place));
        let page = Page { tags, hosts, separator, query, fields }.rewrite(cx, &mut place, chunk);
        self.rewriter(cx).place = place;
        page
    }
}

/// What to add, and where.
struct Page {
    /// `tag=attribute,...`
    tags: Str,
    hosts: Str,
    separator: Str,
    query: Vec<u8>,
    fields: Vec<u8>,
}

impl Page {
    fn rewrite(&self, cx: &mut Context, place: &mut Place, mut rest: &[u8]) -> Result<Str> {
        let mut output = StrBuf::with_capacity(rest.len());
        while !rest.is_empty() {
            match place.scanner.next(&mut rest) {
                Token::Text(text) => output.extend(text),
                Token::Tag(name) => {
                    output.extend(name);
                    place.tag = name.to_ascii_lowercase();
                    if self.link_attribute(&place.tag).is_none() {
                        place.scanner = Scanner::Text;
                    }
                }
                Token::Attribute(name) => {
                    output.extend(name);
                    place.attribute = name.into();
                }
                Token::Value(value) => {
                    if place.tag == b"form" && place.attribute.eq_ignore_ascii_case(b"action") {
                        place.action = value.into();
                    }
                    let is_link =
                        self.link_attribute(&place.tag).is_some_and(|own| own.eq_ignore_ascii_case(&place.attribute));
                    let link = if is_link { self.link(cx, value)? } else { None };
                    output.extend(link.as_deref().unwrap_or(value));
                }
                Token::End(text) => {
                    output.extend(text);
                    if place.tag == b"form" && self.is_own_form(cx, &place.action)? {
                        output.extend(&self.fields);
                    }
                }
            }
        }
        Ok(output.finish())
    }

    /// The attribute that holds a tag's link, if the tag is one to rewrite.
    fn link_attribute(&self, tag: &[u8]) -> Option<&[u8]> {
        list(&self.tags).find_map(|entry| {
            let (name, attribute) = entry.split_at_checked(tag.len())?;
            attribute.strip_prefix(b"=").filter(|_| name.eq_ignore_ascii_case(tag))
        })
    }

    /// Unlike a link, a form may name this site's host when none is listed.
    fn is_own_form(&self, cx: &mut Context, action: &[u8]) -> Result<bool> {
        let site = request_field(cx, "_SERVER", b"HTTP_HOST").and_then(Value::into_str).unwrap_or_default();
        let host = site.split(|&byte| byte == b':').next().filter(|_| self.hosts.is_empty());
        Ok(own_url(cx, action, host.unwrap_or(&self.hosts))?.is_some())
    }

    /// A link with the variables in its query, unless it is to stay as it is.
    fn link(&self, cx: &mut Context, url: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(parts) = own_url(cx, url, &self.hosts)?.filter(|_| !url.starts_with(b"#")) else { return Ok(None) };
        let url: Vec<u8> = url.iter().map(|&byte| if byte.is_ascii_control() { b'_' } else { byte }).collect();
        let (address, fragment) = url.split_at(memchr::memchr(b'#', &url).unwrap_or(url.len()));
        let joint: &[u8] = match parts.get("query") {
            Some(_) => &self.separator,
            None if parts.contains_key("path") || !fragment.is_empty() => b"?",
            None => b"/?",
        };
        Ok(Some(cat!(address, joint, self.query, fragment)))
    }
}
