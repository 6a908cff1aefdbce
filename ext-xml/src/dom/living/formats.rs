//! `Dom\HTMLDocument` and `Dom\XMLDocument`: reading and saving whole documents.

use encoding_rs::{Encoding, UTF_8};
use howdah_ext_api::loadable::*;

use super::document::{create, encoding_of};
use super::markup::{self, MALFORMED, encoding_named};
use super::{html_parser, html_writer, new_document, tree, xml_writer};
use crate::binding::{self, Document, Field, Flavor, Node, Source, Style, Syntax, session};
use crate::dom::document::format;
use crate::dom::error::{Fault, insist};
use crate::dom::names;
use crate::dom::wrapper::*;
use crate::libxml;

howdah_ext_api::declarations!("dom/living/formats");

const NO_IMPLIED_ELEMENTS: i64 = 1 << 13;
const NO_DEFAULT_NAMESPACE: i64 = 1 << 31;
const HTML_OPTIONS: (i64, &str) = (
    32 | 1 << 16 | NO_IMPLIED_ELEMENTS | NO_DEFAULT_NAMESPACE,
    "LIBXML_NOERROR, LIBXML_COMPACT, LIBXML_HTML_NOIMPLIED, Dom\\HTML_NO_DEFAULT_NS",
);
const XML_OPTIONS: (i64, &str) = (
    0x49_6dff,
    "LIBXML_RECOVER, LIBXML_NOENT, LIBXML_DTDLOAD, LIBXML_DTDATTR, LIBXML_DTDVALID, LIBXML_NOERROR, LIBXML_NOWARNING, \
     LIBXML_NOBLANKS, LIBXML_XINCLUDE, LIBXML_NSCLEAN, LIBXML_NOCDATA, LIBXML_NONET, LIBXML_PEDANTIC, LIBXML_COMPACT, \
     LIBXML_PARSEHUGE, LIBXML_BIGLINES",
);
/// libxml2's option to pay no heed to a declared encoding.
const IGNORE_ENCODING: i64 = 1 << 21;

fn check_options(cx: &mut Context, options: i64, (allowed, names): (i64, &str)) -> Result {
    if options & !allowed == 0 {
        return Ok(());
    }
    Err(cx.argument_error(2, cat!("contains invalid flags (allowed flags: ", names, ")")))
}

fn encoding_argument(cx: &mut Context, position: usize, label: &Str) -> Result<&'static Encoding> {
    encoding_named(label).ok_or_else(|| cx.argument_error(position, "must be a valid document encoding"))
}

/// A file's URL and contents.
fn read_file(cx: &mut Context, path: &Str) -> Result<(Vec<u8>, Str)> {
    libxml::require_path(cx, path)?;
    let Some(stream) = libxml::open_input(cx, path)? else {
        return Err(cx.error("Exception", cat!("Cannot open file '", path, "'")));
    };
    let url = if libxml::scheme(path).is_some() { path.to_vec() } else { cat!("file://", libxml::absolute(cx, path)?) };
    Ok((url, cx.call_function("stream_get_contents", &[stream])?.to_str(cx)?))
}

/// The encoding that a `meta` element near the start of a page names.
fn declared_encoding(page: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&page[..page.len().min(1024)]).to_ascii_lowercase();
    let label_in = |tag: &str| {
        let value = tag.split('>').next()?.split_once("charset")?.1.trim_start().strip_prefix('=')?;
        let mut words = value.split(|letter: char| letter.is_ascii_whitespace() || "\"';/".contains(letter));
        encoding_named(words.find(|word| !word.is_empty())?.as_bytes())
    };
    start.split("<meta").skip(1).find_map(label_in).map(Encoding::output_encoding)
}

fn read_html(cx: &mut Context, page: &[u8], options: i64, label: Option<&Str>) -> Result<Document> {
    check_options(cx, options, HTML_OPTIONS)?;
    let chosen = label.map(|label| encoding_argument(cx, 3, label)).transpose()?;
    let (text, encoding, _) = chosen.or_else(|| declared_encoding(page)).unwrap_or(UTF_8).decode(page);
    let document = new_document(Flavor::Html, encoding.name().as_bytes());
    html_parser::parse(&document, &text, options & NO_DEFAULT_NAMESPACE == 0);
    if options & NO_IMPLIED_ELEMENTS != 0 {
        html_parser::unwrap_implied(&document, &text);
    }
    Ok(document)
}

fn read_xml(cx: &mut Context, text: &[u8], url: &[u8], options: i64, label: Option<&Str>) -> Result<Object> {
    check_options(cx, options, XML_OPTIONS)?;
    let chosen = label.map(|label| encoding_argument(cx, 3, label)).transpose()?;
    let decoded = chosen.map(|encoding| encoding.decode(text).0);
    let (text, options) = decoded.as_ref().map_or((text, options), |text| (text.as_bytes(), options | IGNORE_ENCODING));
    let parsed = session::run(cx, Style::Brief { options }, || {
        Document::parse(Source::Bytes(text), Syntax::Xml, options, Some(url))
    })?;
    let document = parsed.ok_or_else(|| Fault::Syntax.explain(cx, MALFORMED))?;
    document.set_field(Field::Encoding, &label.cloned().unwrap_or_else(|| encoding_of(&document)));
    tree::modernize(&document);
    wrap(cx, document.into_node())
}

/// UTF-8 in a document's encoding. What that lacks becomes a character reference.
fn encoded(document: &Node, text: Vec<u8>) -> Vec<u8> {
    match encoding_named(&encoding_of(document)).filter(|&encoding| encoding != UTF_8) {
        Some(encoding) => encoding.encode(&String::from_utf8_lossy(&text)).0.into_owned(),
        None => text,
    }
}

/// The node that is to be saved, which must be the document's.
fn subject(cx: &mut Context, this: Dom, node: Option<&Object>) -> Result<Node> {
    let (document, node) = (this.node(cx)?, node.unwrap_or(this.object()).node(cx)?);
    insist(cx, Fault::WrongDocument.unless(node.shares_document_with(&document))).map(|()| node)
}

fn to_xml(cx: &mut Context, this: Dom, node: Option<&Object>, options: i64) -> Result<Vec<u8>> {
    let (document, subject) = (this.document(cx)?, subject(cx, this, node)?);
    let format = format(&document, options);
    let mut text = Vec::new();
    if node.is_none() && !format.omits_declaration {
        let is_standalone = document.is_standalone() || document.flavor() == Flavor::Html;
        let (version, standalone) = (
            document.field(Field::Version).unwrap_or_default(),
            if is_standalone { " standalone=\"yes\"" } else { "" },
        );
        text = cat!("<?xml version=\"", version, "\" encoding=\"", encoding_of(&document), "\"", standalone, "?>\n");
    }
    text.extend(xml_writer::write(&subject, format));
    Ok(encoded(&document, text))
}

fn save(cx: &mut Context, path: &Str, bytes: Vec<u8>) -> Result<Option<i64>> {
    libxml::require_path(cx, path)?;
    libxml::save(cx, path, Some(bytes))
}

/// Saving as XML, which both kinds of document can.
macro_rules! xml_savers {
    () => {
        fn save_xml(cx: &mut Context, this: Dom, node: Option<&Object>, options: i64) -> Result<Option<Str>> {
            to_xml(cx, this, node, options).map(|text| Some(Str::new(&text)))
        }

        fn save_xml_file(cx: &mut Context, this: Dom, path: &Str, options: i64) -> Result<Option<i64>> {
            to_xml(cx, this, None, options).and_then(|text| save(cx, path, text))
        }
    };
}

impl HTMLDocumentMethods for Natives {
    xml_savers!();

    fn create_empty(cx: &mut Context, label: &Str) -> Result<Object> {
        encoding_argument(cx, 1, label)?;
        wrap(cx, new_document(Flavor::Html, label).into_node())
    }

    fn create_from_file(cx: &mut Context, path: &Str, options: i64, label: Option<&Str>) -> Result<Object> {
        let (url, page) = read_file(cx, path)?;
        let document = read_html(cx, &page, options, label)?;
        document.set_field(Field::Url, &url);
        wrap(cx, document.into_node())
    }

    fn create_from_string(cx: &mut Context, page: &Str, options: i64, label: Option<&Str>) -> Result<Object> {
        read_html(cx, page, options, label).and_then(|document| wrap(cx, document.into_node()))
    }

    fn save_html(cx: &mut Context, this: Dom, node: Option<&Object>) -> Result<Str> {
        subject(cx, this, node).map(|node| Str::new(&encoded(&node, html_writer::write(&node))))
    }

    fn save_html_file(cx: &mut Context, this: Dom, path: &Str) -> Result<Option<i64>> {
        Self::save_html(cx, this, None).and_then(|text| save(cx, path, text.to_vec()))
    }
}

impl XMLDocumentMethods for Natives {
    xml_savers!();

    getters! {
        get_xml_encoding(document) -> Str = encoding_of(&document);
        get_xml_standalone(document) -> bool = document.document().is_standalone();
        get_xml_version(document) -> Str = document.document().field(Field::Version).unwrap_or_default();
        get_format_output(document) -> bool = format(&document.document(), 0).is_indented;
    }

    fn set_xml_standalone(cx: &mut Context, this: Dom, is_standalone: bool) -> Result {
        this.document(cx).map(|document| document.set_standalone(is_standalone))
    }

    fn set_xml_version(cx: &mut Context, this: Dom, version: &Str) -> Result {
        if !matches!(version.as_bytes(), b"1.0" | b"1.1") {
            return Err(cx.error("ValueError", "Invalid XML version"));
        }
        this.document(cx).map(|document| document.set_field(Field::Version, version))
    }

    fn set_format_output(cx: &mut Context, this: Dom, is_formatted: bool) -> Result {
        this.document(cx).map(|document| document.settings().borrow_mut().formats_output = is_formatted)
    }

    fn create_empty(cx: &mut Context, version: &Str, label: &Str) -> Result<Object> {
        if !binding::is_encoding(label) {
            return Err(cx.argument_error(2, "is not a valid document encoding"));
        }
        let document = new_document(Flavor::Xml, label);
        document.set_field(Field::Version, version);
        wrap(cx, document.into_node())
    }

    fn create_from_file(cx: &mut Context, path: &Str, options: i64, label: Option<&Str>) -> Result<Object> {
        let (url, text) = read_file(cx, path)?;
        read_xml(cx, &text, &url, options, label)
    }

    fn create_from_string(cx: &mut Context, text: &Str, options: i64, label: Option<&Str>) -> Result<Object> {
        libxml::require_filled(cx, 1, text)?;
        let directory = libxml::working_directory(cx)?;
        read_xml(cx, text, &directory, options, label)
    }

    fn create_entity_reference(cx: &mut Context, this: Dom, name: &Str) -> Result<Object> {
        insist(cx, names::check(name))?;
        create(cx, this, |document| document.create_reference(name))
    }

    fn validate(cx: &mut Context, this: Dom) -> Result<bool> {
        let node = this.node(cx)?;
        let twin = markup::classic_twin(cx, &node)?.document();
        session::run(cx, Style::Plain, || twin.is_valid())
    }

    fn xinclude(cx: &mut Context, this: Dom, options: i64) -> Result<i64> {
        if i32::try_from(options).is_err() {
            return Err(cx.argument_error(1, "is too large"));
        }
        let document = this.document(cx)?;
        let count = session::run(cx, Style::Plain, || document.include(options))?;
        tree::modernize(&document);
        insist(cx, Fault::InvalidModification.unless(count >= 0)).map(|()| count)
    }
}
