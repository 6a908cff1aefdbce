//! Checking names, and making nodes that have one.

use super::error::{Checked, Fault};
use crate::binding::{self, Document, Namespace, Node};

pub const XML: &[u8] = b"http://www.w3.org/XML/1998/namespace";
pub const XMLNS: &[u8] = b"http://www.w3.org/2000/xmlns/";

/// An empty string stands for none.
pub fn filled<T: AsRef<[u8]> + ?Sized>(text: Option<&T>) -> Option<&[u8]> {
    text.map(T::as_ref).filter(|text| !text.is_empty())
}

pub fn check(name: &[u8]) -> Checked<&[u8]> {
    Fault::InvalidCharacter.unless(binding::is_name(name)).map(|()| name)
}

/// The prefix and the local name. A prefix needs a namespace.
pub fn split<'a>(name: &'a [u8], uri: Option<&[u8]>) -> Checked<(Option<&'a [u8]>, &'a [u8])> {
    let (prefix, local) = binding::split_name(name);
    Fault::Namespace.unless(binding::is_qualified_name(name) && (prefix.is_none() || filled(uri).is_some()))?;
    Ok((prefix, local))
}

/// Refuses to part a reserved prefix from its namespace.
pub fn check_reserved(prefix: Option<&[u8]>, uri: &[u8]) -> Checked {
    Fault::Namespace
        .unless(prefix.is_none_or(|prefix| (prefix != b"xml" || uri == XML) && (prefix == b"xmlns") == (uri == XMLNS)))
}

/// An element that declares its own namespace.
pub fn create_element(document: &Document, uri: Option<&[u8]>, name: &[u8]) -> Checked<Node> {
    let (prefix, local) = split(name, uri)?;
    let element = document.create_element(local);
    if let Some(uri) = uri {
        check_reserved(prefix, uri)?;
        let namespace = element.resolve_uri(uri).unwrap_or_else(|| Namespace::new(prefix, uri));
        element.declare(&namespace);
        element.set_namespace(Some(&namespace));
    }
    Ok(element)
}

/// A prefixed namespace for an attribute of an element, which declares it if none is in scope.
pub fn for_attribute(element: &Node, prefix: Option<&[u8]>, uri: &[u8]) -> Namespace {
    let is_usable = |namespace: &Namespace| namespace.prefix.is_some() && *namespace.uri == *uri;
    let in_scope =
        element.resolve_uri(uri).filter(is_usable).or_else(|| element.declarations().into_iter().find(is_usable));
    let requested =
        || prefix.map(|prefix| Namespace::new(Some(prefix), uri)).filter(|namespace| element.declare(namespace));
    in_scope.or_else(requested).unwrap_or_else(|| {
        let mut prefixes = (0..).map(|number| if number == 0 { "default".into() } else { format!("default{number}") });
        let unused = prefixes.find(|prefix| element.resolve_prefix(Some(prefix.as_bytes())).is_none());
        let namespace = Namespace::new(unused.as_ref().map(String::as_bytes), uri);
        element.declare(&namespace);
        namespace
    })
}
