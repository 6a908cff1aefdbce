//! Between living trees and markup, in whichever syntax their document has.

use encoding_rs::Encoding;
use howdah_ext_api::loadable::*;

use super::insertion::{Place, place};
use super::naming::{HTML, is_element_named, namespaces_around};
use super::{html_element, html_parser, html_writer, tree, xml_writer};
use crate::binding::{Document, Field, Flavor, Format, Node, Source, Style, Syntax, options, session};
use crate::dom::error::Fault;

pub const MALFORMED: &str = "XML fragment is not well-formed";

pub fn encoding_named(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label)
}

/// Some nodes in UTF-8.
pub fn write(nodes: impl IntoIterator<Item = Node>) -> Vec<u8> {
    let write = |node: Node| match node.flavor() {
        Flavor::Html => html_writer::write(&node),
        _ => xml_writer::write(&node, Format::default()),
    };
    nodes.into_iter().map(write).collect::<Vec<_>>().concat()
}

fn parse_quietly(cx: &mut Context, text: &[u8], url: Option<&[u8]>) -> Result<Document> {
    let options = options::NO_ERRORS | options::NO_WARNINGS;
    let parsed =
        session::run(cx, Style::Brief { options }, || Document::parse(Source::Bytes(text), Syntax::Xml, options, url))?;
    parsed.ok_or_else(|| Fault::Syntax.explain(cx, MALFORMED))
}

fn parse_xml_within(cx: &mut Context, context: &Node, text: &[u8]) -> Result<Vec<Node>> {
    let (mut wrapped, mut declared) = (cat!("<context"), Vec::new());
    for namespace in namespaces_around(context) {
        let name = namespace.prefix.map_or_else(|| cat!("xmlns"), |prefix| cat!("xmlns:", prefix));
        if !declared.contains(&name) {
            xml_writer::write_attribute(&mut wrapped, &name, &namespace.uri);
            declared.push(name);
        }
    }
    let parsed = parse_quietly(cx, &cat!(wrapped, ">", text, "</context>"), None)?;
    let children = parsed.root().into_iter().flat_map(|root| root.children());
    Ok(children.filter_map(|child| tree::copy(&child, &context.document(), true)).collect())
}

/// Parses markup as the content of whichever element holds a place, and puts it there.
pub fn insert(cx: &mut Context, origin: &Node, at: Place, text: &[u8]) -> Result {
    let holder =
        if matches!(at, Place::Start | Place::End | Place::Content) { Some(origin.clone()) } else { origin.parent() };
    let is_context = |node: &Node| {
        node.is_element() && (matches!(at, Place::Content | Place::Instead) || !is_element_named(node, HTML, "html"))
    };
    let context = holder.filter(is_context).unwrap_or_else(|| html_element(&origin.document(), b"body"));
    let nodes = match origin.flavor() {
        Flavor::Html => html_parser::parse_fragment(&context, &String::from_utf8_lossy(text)),
        _ => parse_xml_within(cx, &context, text)?,
    };
    place(cx, origin, at, &nodes).map(drop)
}

/// The same node in a classic copy of its document, for the parts of libxml2 that need declarations.
pub fn classic_twin(cx: &mut Context, node: &Node) -> Result<Node> {
    let document = node.document();
    let text = xml_writer::write(&document, Format::default());
    let twin = parse_quietly(cx, &text, document.field(Field::Url).as_deref())?.into_node();
    // Parsing joins neighbouring texts, so only elements can be counted on.
    let path = Vec::from_iter(node.self_and_ancestors().filter(Node::is_element));
    let steps = path.iter().rev().map(|element| element.preceding_siblings().filter(Node::is_element).count());
    let found = steps.into_iter().try_fold(twin, |parent, index| parent.children().filter(Node::is_element).nth(index));
    let found = found.filter(|_| node.is_element() || node.kind().is_document());
    found.ok_or_else(|| Fault::NotSupported.throw(cx))
}
