//! Finding and setting an element's attributes, among which the DOM counts its declarations of namespaces.

use howdah_ext_api::loadable::Str;

use super::error::Checked;
use super::names::{self, XMLNS, filled};
use crate::binding::{self, Item, Namespace, Node};

/// The prefix that an attribute of this name would declare.
fn declared_prefix(name: &[u8]) -> Option<Option<&[u8]>> {
    if name == b"xmlns" { Some(None) } else { name.strip_prefix(b"xmlns:").map(Some) }
}

pub fn declaration(element: &Node, prefix: Option<&[u8]>) -> Option<Namespace> {
    element.declarations().into_iter().find(|namespace| namespace.prefix.as_deref() == prefix)
}

/// The namespace and local name that a qualified name stands for. One with an unknown prefix is all local.
fn resolve<'a>(element: &Node, name: &'a [u8]) -> (Option<Namespace>, &'a [u8]) {
    let (prefix, local) = binding::split_name(name);
    prefix
        .and_then(|prefix| element.resolve_prefix(Some(prefix)))
        .map_or((None, name), |namespace| (Some(namespace), local))
}

pub fn find(element: &Node, name: &[u8]) -> Option<Item> {
    if let Some(namespace) = declared_prefix(name).and_then(|prefix| declaration(element, prefix)) {
        return Some(Item::Namespace(element.clone(), namespace));
    }
    let (namespace, local) = resolve(element, name);
    element.attribute(local, namespace.as_ref().map(|namespace| &*namespace.uri)).map(Item::Node)
}

pub fn find_in(element: &Node, uri: Option<&Str>, local: &[u8]) -> Option<Item> {
    let declared = || declaration(element, filled(Some(local))).filter(|_| filled(uri) == Some(XMLNS));
    element
        .attribute(local, filled(uri))
        .map(Item::Node)
        .or_else(|| Some(Item::Namespace(element.clone(), declared()?)))
}

pub fn value(item: Item) -> Str {
    match item {
        Item::Node(attribute) => attribute.content().unwrap_or_default(),
        Item::Namespace(_, namespace) => namespace.uri,
    }
}

pub fn remove(item: Item) {
    match item {
        Item::Node(attribute) => attribute.detach(),
        Item::Namespace(element, namespace) => element.undeclare(namespace.prefix.as_deref()),
    }
}

/// Gives an attribute a value, and makes it if it is missing.
pub fn store(element: &Node, namespace: Option<&Namespace>, local: &[u8], value: &[u8]) -> Node {
    let existing = element.attribute(local, namespace.map(|namespace| &*namespace.uri));
    let attribute = existing.clone().unwrap_or_else(|| element.document().create_attribute(local));
    attribute.set_text(value);
    if existing.is_none() {
        element.append(&attribute);
    }
    if namespace.is_some() {
        attribute.set_namespace(namespace);
    }
    attribute
}

pub fn set(element: &Node, name: &[u8], value: &[u8]) -> Node {
    let (namespace, local) = resolve(element, name);
    store(element, namespace.as_ref(), local, value)
}

pub fn set_in(element: &Node, uri: Option<&[u8]>, name: &[u8], value: &[u8]) -> Checked {
    if uri.is_none() {
        names::check(name)?;
    }
    let (prefix, local) = names::split(name, uri)?;
    match (uri, declared_prefix(name)) {
        (None, _) => _ = store(element, None, local, value),
        (Some(XMLNS), Some(declared)) => element.redeclare(&Namespace::new(declared, value)),
        (Some(uri), _) => {
            // PHP takes the name's own prefix, or lack of one, only for a namespace that is new here.
            let requested = Some(Namespace::new(prefix, uri)).filter(|_| element.resolve_uri(uri).is_none());
            let namespace = requested.filter(|namespace| element.declare(namespace));
            store(element, Some(&namespace.unwrap_or_else(|| names::for_attribute(element, None, uri))), local, value);
        }
    }
    Ok(())
}

/// Adds an attribute to an element, and returns the one that it has replaced.
pub fn attach(element: &Node, attribute: &Node, next: Option<&Node>) -> Option<Node> {
    let namespace = attribute.namespace();
    let old = element.attribute(attribute.name(), namespace.as_ref().map(|namespace| &*namespace.uri));
    let old = old.filter(|old| old != attribute).inspect(Node::detach);
    element.insert(attribute, next);
    if let Some(Namespace { prefix, uri }) = namespace {
        attribute.set_namespace(Some(&names::for_attribute(element, prefix.as_deref(), &uri)));
    }
    old
}
