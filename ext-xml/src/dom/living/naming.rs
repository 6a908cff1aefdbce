//! Names and namespaces, as the living standard checks, compares and resolves them.

use howdah_ext_api::loadable::*;

use crate::binding::{self, Document, Flavor, Namespace, Node};
use crate::dom::error::{Checked, Fault, insist};
use crate::dom::names::{XML, XMLNS, filled};

pub const HTML: &[u8] = b"http://www.w3.org/1999/xhtml";
pub const SVG: &[u8] = b"http://www.w3.org/2000/svg";
pub const MATHML: &[u8] = b"http://www.w3.org/1998/Math/MathML";

pub struct Name<'a> {
    namespace: Option<Namespace>,
    local: &'a [u8],
}

impl<'a> Name<'a> {
    pub fn new(uri: Option<&[u8]>, prefix: Option<&[u8]>, local: &'a [u8]) -> Self {
        Self { namespace: uri.map(|uri| Namespace::new(prefix, uri)), local }
    }

    pub fn of(node: &'a Node) -> Self {
        Self { namespace: node.namespace(), local: node.name() }
    }

    /// The standard's "validate and extract".
    pub fn checked(uri: Option<&[u8]>, name: &'a [u8]) -> Checked<Self> {
        Fault::InvalidCharacter.unless(binding::is_qualified_name(name))?;
        let (prefix, local) = binding::split_name(name);
        let is_declaration = prefix.unwrap_or(local) == b"xmlns";
        let fits = prefix.is_none_or(|prefix| uri.is_some() && (prefix != b"xml" || uri == Some(XML)));
        Fault::Namespace.unless(fits && is_declaration == (uri == Some(XMLNS))).map(|()| Self::new(uri, prefix, local))
    }

    fn uri(&self) -> Option<&[u8]> {
        self.namespace.as_ref().map(|namespace| &*namespace.uri)
    }

    fn given_to(&self, node: Node) -> Node {
        self.namespace.as_ref().inspect(|namespace| node.set_namespace(Some(namespace)));
        node
    }

    pub fn element(&self, document: &Document) -> Node {
        self.given_to(document.create_element(self.local))
    }

    pub fn attribute(&self, document: &Document, value: &[u8]) -> Node {
        let attribute = self.given_to(document.create_attribute(self.local));
        attribute.set_text(value);
        attribute
    }

    /// Gives an element's attribute of this name a value, and makes it if it is missing.
    pub fn store(&self, element: &Node, value: &[u8]) {
        match element.attribute(self.local, self.uri()) {
            Some(attribute) => attribute.set_text(value),
            None => attach(element, &self.attribute(&element.document(), value), None),
        }
    }
}

/// Adds an attribute, which is an ID if its name is `id`.
pub fn attach(element: &Node, attribute: &Node, next: Option<&Node>) {
    element.insert(attribute, next);
    if attribute.name() == b"id" && attribute.is_in(None) {
        attribute.set_is_id(true);
    }
}

/// Whether an element's names ignore case: it is HTML, in an HTML document.
pub fn is_html(element: &Node) -> bool {
    element.is_in(Some(HTML)) && element.flavor() == Flavor::Html
}

pub fn is_element_named(node: &Node, uri: &[u8], name: &str) -> bool {
    node.is_element() && node.name() == name.as_bytes() && node.is_in(Some(uri))
}

pub fn tag_name(element: &Node) -> Str {
    let name = element.qualified_name();
    if is_html(element) { Str::new(&name.to_ascii_uppercase()) } else { name }
}

/// Whether a node's qualified name is one that a script has given, which for HTML is first put in lower case.
fn answers_to(node: &Node, name: &[u8], is_html: bool) -> bool {
    let is_equal = |own: &[u8]| {
        own == name && !is_html || is_html && own.iter().copied().eq(name.iter().map(u8::to_ascii_lowercase))
    };
    if node.has_prefix(None) { is_equal(node.name()) } else { is_equal(&node.qualified_name()) }
}

pub fn has_tag_name(element: &Node, name: &[u8]) -> bool {
    answers_to(element, name, is_html(element))
}

pub fn has_attribute_name(attribute: &Node, name: &[u8]) -> bool {
    answers_to(attribute, name, attribute.parent().is_some_and(|element| is_html(&element)))
}

pub fn find_attribute(element: &Node, name: &[u8]) -> Option<Node> {
    let is_html = is_html(element);
    element.attributes().find(|attribute| answers_to(attribute, name, is_html))
}

/// The value of an attribute that is in no namespace.
pub fn plain_attribute(element: &Node, name: &[u8]) -> Option<Str> {
    Some(element.attribute(name, None)?.content().unwrap_or_default())
}

/// What an attribute declares, if it is an `xmlns`. An empty URI undeclares.
pub fn declared_by(attribute: &Node) -> Option<Namespace> {
    let prefix = (!attribute.has_prefix(None)).then(|| attribute.name());
    attribute.is_in(Some(XMLNS)).then(|| Namespace::new(prefix, &attribute.content().unwrap_or_default()))
}

/// The namespaces that a node and its ancestors are in or declare, the nearest first.
pub fn namespaces_around(node: &Node) -> impl Iterator<Item = Namespace> + use<> {
    let start = if node.kind().is_document() { node.document().root() } else { Some(node.clone()) };
    let elements = start.into_iter().flat_map(|node| node.self_and_ancestors()).filter(Node::is_element);
    elements.flat_map(|element| {
        element.namespace().into_iter().chain(element.attributes().filter_map(|it| declared_by(&it)))
    })
}

pub fn lookup_uri(node: &Node, prefix: Option<&[u8]>) -> Option<Str> {
    let nearest = || namespaces_around(node).find(|namespace| namespace.prefix.as_deref() == prefix);
    match prefix {
        Some(b"xml") => Some(XML.into()),
        Some(b"xmlns") => Some(XMLNS.into()),
        _ => nearest().map(|namespace| namespace.uri).filter(|uri| filled(Some(uri)).is_some()),
    }
}

pub fn rename(cx: &mut Context, node: &Node, uri: Option<&[u8]>, name: &[u8]) -> Result {
    let name = insist(cx, Name::checked(uri, name))?;
    let rival = node.parent().and_then(|element| element.attribute(name.local, uri));
    if !node.is_element() && rival.is_some_and(|rival| rival != *node) {
        let problem = "An attribute with the given name in the given namespace already exists";
        return Err(Fault::InvalidModification.explain(cx, problem));
    }
    if node.is_element() && node.is_in(Some(HTML)) != (uri == Some(HTML)) {
        let way = if uri == Some(HTML) { "into" } else { "out of" };
        let reason = "the HTML namespace because the HTML namespace is tied to the HTMLElement class";
        return Err(
            Fault::InvalidModification.explain(cx, &format!("It is not possible to move an element {way} {reason}"))
        );
    }
    node.set_name(name.local);
    node.set_namespace(name.namespace.as_ref());
    Ok(())
}
