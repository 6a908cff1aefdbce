//! `Dom\Node`.

use howdah_ext_api::loadable::*;

use super::naming::{lookup_uri, namespaces_around, tag_name};
use super::{insertion, markup, tree};
use crate::binding::{Field, Flavor, Kind, Node};
use crate::dom::error::{Fault, insist};
use crate::dom::insertion::{may_have_children, normalize};
use crate::dom::list::Source;
use crate::dom::loading::CanonicalRequest;
use crate::dom::names::filled;
use crate::dom::node::{node_name, node_type, owner};
use crate::dom::wrapper::*;
use crate::dom::{comparison, debug};
use crate::libxml;

howdah_ext_api::declarations!("dom/living/node");

const HTML_DOCUMENT_NODE: i64 = 13;

/// Each class's own properties, subclasses first.
const PROPERTIES: [(&str, &str); 12] = [
    ("Dom\\XMLDocument", "xmlEncoding xmlStandalone xmlVersion formatOutput"),
    (
        "Dom\\Document",
        "implementation URL documentURI characterSet charset inputEncoding doctype documentElement children \
         firstElementChild lastElementChild childElementCount body head title",
    ),
    ("Dom\\DocumentFragment", "children firstElementChild lastElementChild childElementCount"),
    (
        "Dom\\Element",
        "namespaceURI prefix localName tagName id className classList attributes children firstElementChild \
         lastElementChild childElementCount previousElementSibling nextElementSibling innerHTML outerHTML \
         substitutedNodeValue",
    ),
    ("Dom\\Attr", "namespaceURI prefix localName name value ownerElement specified"),
    ("Dom\\Text", "wholeText"),
    ("Dom\\ProcessingInstruction", "target"),
    ("Dom\\CharacterData", "data length previousElementSibling nextElementSibling"),
    ("Dom\\DocumentType", "name entities notations publicId systemId internalSubset"),
    ("Dom\\Notation", "publicId systemId"),
    ("Dom\\Entity", "publicId systemId notationName"),
    (
        "Dom\\Node",
        "nodeType nodeName baseURI isConnected ownerDocument parentNode parentElement childNodes firstChild lastChild \
         previousSibling nextSibling nodeValue textContent",
    ),
];

/// A live collection of the elements below a node that pass a test.
pub fn search(cx: &mut Context, this: Dom, test: impl Fn(&Node) -> bool + 'static) -> Result<Object> {
    Source::Matching(this.node(cx)?, Box::new(test)).into_object(cx, "Dom\\HTMLCollection")
}

pub fn url_of(node: &Node) -> Str {
    node.document().field(Field::Url).unwrap_or_else(|| "about:blank".into())
}

fn has_value(node: &Node) -> bool {
    node.kind().has_data() || node.kind() == Kind::Attribute
}

fn has_text(node: &Node) -> bool {
    has_value(node) || matches!(node.kind(), Kind::Element | Kind::Fragment)
}

/// Sets a node's text, if it is of a kind that lets this property do so.
fn set_text(cx: &mut Context, this: Dom, property: &str, allows: fn(&Node) -> bool, text: Option<&Str>) -> Result {
    let node = Some(this.for_property(cx)?).filter(allows);
    let problem = || cat!("Cannot modify readonly property ", this.object().class_name(), "::$", property);
    node.map(|node| node.set_text(filled(text).unwrap_or_default())).ok_or_else(|| cx.error("Error", problem()))
}

fn canonical(cx: &mut Context, this: Dom, request: &CanonicalRequest<'_>) -> Result<Option<Vec<u8>>> {
    let node = this.node(cx)?;
    if !node.is_connected() {
        return Err(Fault::Hierarchy.explain(cx, "Canonicalization can only happen on nodes attached to a document."));
    }
    let twin = markup::classic_twin(cx, &node)?;
    request.write(cx, &twin)
}

impl NodeMethods for Natives {
    getters! {
        get_node_type(node) -> i64 =
            if node.kind().is_document() && node.flavor() == Flavor::Html { HTML_DOCUMENT_NODE } else { node_type(&node) };
        get_node_name(node) -> Str = if node.is_element() { tag_name(&node) } else { node_name(&node) };
        get_base_uri(node) -> Str = node.base_uri().unwrap_or_else(|| url_of(&node));
        get_is_connected(node) -> bool = node.is_connected();
        get_node_value(node) -> Option<Str> = has_value(&node).then(|| node.content().unwrap_or_default());
        get_text_content(node) -> Option<Str> = has_text(&node).then(|| node.content().unwrap_or_default());
        has_child_nodes(node) -> bool = may_have_children(&node) && node.first_child().is_some();
        get_line_no(node) -> i64 = node.line().max(0);
        get_node_path(node) -> Str = node.path().unwrap_or_default();
    }

    relatives! {
        get_owner_document(node) = owner(&node);
        get_parent_node(node) = node.parent();
        get_parent_element(node) = node.parent().filter(Node::is_element);
        get_first_child(node) = node.first_child().filter(|_| may_have_children(&node));
        get_last_child(node) = node.last_child().filter(|_| may_have_children(&node));
        get_previous_sibling(node) = node.previous();
        get_next_sibling(node) = node.next();
    }

    unserializable_members!(Dom);

    fn get_child_nodes(cx: &mut Context, this: Dom) -> Result<Object> {
        Source::Children(this.for_property(cx)?).into_object(cx, "Dom\\NodeList")
    }

    fn set_node_value(cx: &mut Context, this: Dom, value: Option<&Str>) -> Result {
        set_text(cx, this, "nodeValue", has_value, value)
    }

    fn set_text_content(cx: &mut Context, this: Dom, text: Option<&Str>) -> Result {
        set_text(cx, this, "textContent", has_text, text)
    }

    fn get_root_node(cx: &mut Context, this: Dom, _options: &Array) -> Result<Object> {
        let node = this.node(cx)?;
        wrap(cx, node.self_and_ancestors().last().unwrap_or(node))
    }

    fn normalize(cx: &mut Context, this: Dom) -> Result {
        this.node(cx).map(|node| normalize(&node))
    }

    fn clone_node(cx: &mut Context, this: Dom, is_deep: bool) -> Result<Object> {
        let copy = tree::duplicate(&this.node(cx)?, is_deep).ok_or_else(|| Fault::NotSupported.throw(cx))?;
        wrap(cx, copy)
    }

    fn is_equal_node(cx: &mut Context, this: Dom, other: Option<&Object>) -> Result<bool> {
        other.map_or(Ok(false), |other| Ok(comparison::is_equal(&this.node(cx)?, &other.node(cx)?)))
    }

    fn is_same_node(cx: &mut Context, this: Dom, other: Option<&Object>) -> Result<bool> {
        other.map_or(Ok(false), |other| Ok(this.node(cx)? == other.node(cx)?))
    }

    fn compare_document_position(cx: &mut Context, this: Dom, other: &Object) -> Result<i64> {
        Ok(comparison::position(&this.node(cx)?, &other.node(cx)?))
    }

    fn contains(cx: &mut Context, this: Dom, other: Option<&Object>) -> Result<bool> {
        other.map_or(Ok(false), |other| Ok(this.node(cx)?.contains(&other.node(cx)?)))
    }

    fn lookup_prefix(cx: &mut Context, this: Dom, uri: Option<&Str>) -> Result<Option<Str>> {
        let mut around = namespaces_around(&this.node(cx)?);
        Ok(around.find_map(|namespace| namespace.prefix.filter(|_| Some(&*namespace.uri) == filled(uri))))
    }

    fn lookup_namespace_uri(cx: &mut Context, this: Dom, prefix: Option<&Str>) -> Result<Option<Str>> {
        Ok(lookup_uri(&this.node(cx)?, filled(prefix)))
    }

    fn is_default_namespace(cx: &mut Context, this: Dom, uri: Option<&Str>) -> Result<bool> {
        Ok(lookup_uri(&this.node(cx)?, None).as_deref() == filled(uri))
    }

    fn insert_before(cx: &mut Context, this: Dom, node: &Object, next: Option<&Object>) -> Result<Object> {
        let (parent, child, next) = (this.node(cx)?, node.node(cx)?, next.map(|next| next.node(cx)).transpose()?);
        insertion::splice(cx, &parent, &[child], next.as_ref(), &[]).map(|()| node.clone())
    }

    fn append_child(cx: &mut Context, this: Dom, node: &Object) -> Result<Object> {
        Self::insert_before(cx, this, node, None)
    }

    fn replace_child(cx: &mut Context, this: Dom, node: &Object, old: &Object) -> Result<Object> {
        let (parent, child, leaving) = (this.node(cx)?, node.node(cx)?, [old.node(cx)?]);
        insertion::splice(cx, &parent, &[child], leaving.first(), &leaving).map(|()| old.clone())
    }

    fn remove_child(cx: &mut Context, this: Dom, child: &Object) -> Result<Object> {
        let removed = insertion::remove(&this.node(cx)?, &child.node(cx)?);
        insist(cx, removed).map(|()| child.clone())
    }

    fn c14n(
        cx: &mut Context,
        this: Dom,
        is_exclusive: bool,
        has_comments: bool,
        xpath: Option<&Array>,
        prefixes: Option<&Array>,
    ) -> Result<Option<Str>> {
        let request = CanonicalRequest { is_exclusive, has_comments, xpath, xpath_position: 3, prefixes };
        Ok(canonical(cx, this, &request)?.map(|bytes| Str::new(&bytes)))
    }

    fn c14n_file(
        cx: &mut Context,
        this: Dom,
        uri: &Str,
        is_exclusive: bool,
        has_comments: bool,
        xpath: Option<&Array>,
        prefixes: Option<&Array>,
    ) -> Result<Option<i64>> {
        libxml::require_c_string(cx, 1, uri)?;
        let bytes =
            canonical(cx, this, &CanonicalRequest { is_exclusive, has_comments, xpath, xpath_position: 4, prefixes })?;
        libxml::save(cx, uri, bytes)
    }

    fn debug_info(cx: &mut Context, this: Dom) -> Result<Value> {
        let lists = PROPERTIES.iter().filter(|(class, _)| cx.is_instance(this.object(), class));
        let names = Vec::from_iter(lists.map(|(_, names)| *names)).join(" ");
        debug::describe(cx, this.object(), &names)
    }
}
