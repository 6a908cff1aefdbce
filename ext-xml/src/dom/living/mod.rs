//! The `Dom` namespace, which follows WHATWG's living standard.
//!
//! Its trees are libxml2's too, with one difference: no element declares a namespace. Each node has its own from the
//! document's pool, an `xmlns` is an ordinary attribute, and declarations are worked out when a tree is written.

use howdah_ext_api::loadable::*;

use self::naming::{HTML, Name};
use super::error::{self, Fault, insist};
use super::names::filled;
use super::wrapper::{self, HasNode, wrap};
use crate::binding::{Document, Field, Flavor, Kind, Node};

#[macro_use]
mod members;

pub(crate) mod document;
pub(crate) mod element;
pub(crate) mod formats;
mod html_parser;
mod html_writer;
mod insertion;
pub(crate) mod leaves;
mod markup;
pub(crate) mod naming;
pub(crate) mod node;
mod selector;
pub(crate) mod tokens;
pub(crate) mod tree;
mod xml_writer;

howdah_ext_api::declarations!("dom/living/mod");

/// The class of a node's object.
pub fn class_of(node: &Node, flavor: Flavor) -> Option<&'static str> {
    Some(match node.kind() {
        Kind::Element if node.is_in(Some(HTML)) => "Dom\\HTMLElement",
        Kind::Element => "Dom\\Element",
        Kind::Attribute => "Dom\\Attr",
        Kind::Text => "Dom\\Text",
        Kind::CData => "Dom\\CDATASection",
        Kind::Comment => "Dom\\Comment",
        Kind::Instruction => "Dom\\ProcessingInstruction",
        Kind::Document if flavor == Flavor::Html => "Dom\\HTMLDocument",
        Kind::Document | Kind::HtmlDocument => "Dom\\XMLDocument",
        Kind::Fragment => "Dom\\DocumentFragment",
        Kind::Dtd => "Dom\\DocumentType",
        Kind::Entity | Kind::ElementDeclaration => "Dom\\Entity",
        Kind::EntityReference => "Dom\\EntityReference",
        Kind::Notation => "Dom\\Notation",
        _ => return None,
    })
}

fn new_document(flavor: Flavor, encoding: &[u8]) -> Document {
    let document = Document::new(b"1.0");
    document.set_flavor(flavor);
    document.set_field(Field::Encoding, encoding);
    document
}

fn html_element(document: &Document, name: &[u8]) -> Node {
    Name::new(Some(HTML), None, name).element(document)
}

impl Functions for Natives {
    fn import_simplexml(cx: &mut Context, object: &Object) -> Result<Value> {
        let node = wrapper::import(object).filter(|node| matches!(node.kind(), Kind::Element | Kind::Attribute));
        let node = node.ok_or_else(|| cx.argument_exception("TypeError", 1, "is not a valid node type"))?;
        let document = node.document();
        if document.flavor() == Flavor::Classic {
            if document.descendants().chain([document.clone().into_node()]).any(|node| node.wrapper_id() != 0) {
                return Err(cx.argument_exception("TypeError", 1, "must not be already imported as a DOMNode"));
            }
            tree::modernize(&document);
        }
        wrap(cx, node).map(Value::from)
    }
}

impl ImplementationMethods for Natives {
    fn create_document_type(
        cx: &mut Context,
        _: &Object,
        name: &Str,
        public_id: &Str,
        system_id: &Str,
    ) -> Result<Object> {
        insist(cx, Fault::Namespace.unless(crate::binding::is_qualified_name(name)))?;
        let home = Document::placeholder();
        home.set_flavor(Flavor::Xml);
        wrap(cx, home.create_dtd(name, filled(Some(public_id)), filled(Some(system_id))))
    }

    fn create_document(
        cx: &mut Context,
        _: &Object,
        uri: Option<&Str>,
        name: &Str,
        dtd: Option<&Object>,
    ) -> Result<Object> {
        let document = new_document(Flavor::Xml, b"UTF-8");
        let name = insist(cx, filled(Some(name)).map(|name| Name::checked(filled(uri), name)).transpose())?;
        let dtd = dtd.map(|dtd| dtd.node(cx)).transpose()?;
        // A type cannot leave a document whose entity references may point into it.
        let dtd = dtd.and_then(|dtd| if dtd.move_to(&document) { Some(dtd) } else { dtd.copy_to(&document, true) });
        dtd.iter().chain(&name.map(|name| name.element(&document))).for_each(|child| _ = document.append(child));
        wrap(cx, document.into_node())
    }

    fn create_html_document(cx: &mut Context, _: &Object, title: Option<&Str>) -> Result<Object> {
        let document = new_document(Flavor::Html, b"UTF-8");
        let [root, head, body] = ["html", "head", "body"].map(|name| html_element(&document, name.as_bytes()));
        document.append(&document.create_dtd(b"html", None, None));
        for (parent, child) in [(&*document, &root), (&root, &head), (&root, &body)] {
            parent.append(child);
        }
        if let Some(title) = title {
            let element = html_element(&document, b"title");
            element.append(&document.create_text(title));
            head.append(&element);
        }
        wrap(cx, document.into_node())
    }
}
