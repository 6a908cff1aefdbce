//! Whole subtrees: walking, copying, and turning a classic one into a living one.

use super::naming::{Name, attach};
use crate::binding::{Document, Flavor, Kind, Node};
use crate::dom::names::XMLNS;

/// A moment in a walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Enter,
    Leave,
}

fn first_below(node: &Node) -> Option<Node> {
    node.first_child().filter(|_| node.kind().is_document() || matches!(node.kind(), Kind::Element | Kind::Fragment))
}

/// Enters and leaves each node of a subtree, in order, without recursion.
pub fn walk(root: &Node) -> impl Iterator<Item = (Visit, Node)> {
    std::iter::successors(Some((Visit::Enter, root.clone())), move |(visit, node)| match visit {
        Visit::Enter => Some(first_below(node).map_or((Visit::Leave, node.clone()), |child| (Visit::Enter, child))),
        Visit::Leave if node == root => None,
        Visit::Leave => node.next().map(|next| (Visit::Enter, next)).or_else(|| Some((Visit::Leave, node.parent()?))),
    })
}

/// The attribute that stands for each of a classic element's declarations.
fn declarations_as_attributes(element: &Node, document: &Document) -> Vec<Node> {
    let declare = |declared: crate::binding::Namespace| match &declared.prefix {
        Some(prefix) => Name::new(Some(XMLNS), Some(b"xmlns"), prefix).attribute(document, &declared.uri),
        None => Name::new(Some(XMLNS), None, b"xmlns").attribute(document, &declared.uri),
    };
    element.declarations().into_iter().map(declare).collect()
}

/// Makes a document that libxml2 has built or added to one of the `Dom` namespace.
pub fn modernize(document: &Document) {
    if document.flavor() == Flavor::Classic {
        document.set_flavor(Flavor::Xml);
    }
    modernize_below(document, document);
}

pub fn modernize_below(root: &Node, document: &Document) {
    for (_, element) in walk(root).filter(|(visit, node)| *visit == Visit::Enter && node.is_element()) {
        let (first, declarations) = (element.first_attribute(), declarations_as_attributes(&element, document));
        element.pool_declarations();
        declarations.iter().for_each(|attribute| attach(&element, attribute, first.as_ref()));
        element.attribute(b"id", None).inspect(|id| id.set_is_id(true));
    }
}

fn copy_alone(node: &Node, document: &Document) -> Option<Node> {
    let copy_attribute = |it: &Node| Name::of(it).attribute(document, &it.content().unwrap_or_default());
    match node.kind() {
        Kind::Attribute => Some(copy_attribute(node)),
        Kind::Element => {
            let copy = Name::of(node).element(document);
            let own = node.attributes().map(|attribute| copy_attribute(&attribute));
            declarations_as_attributes(node, document).into_iter().chain(own).for_each(|it| attach(&copy, &it, None));
            Some(copy)
        }
        kind if kind.is_document() => Some(document.clone().into_node()),
        _ => node.copy_to(document, false),
    }
}

/// A copy, of a classic or a living node, that belongs to a living document.
pub fn copy(root: &Node, document: &Document, is_deep: bool) -> Option<Node> {
    if !is_deep {
        return copy_alone(root, document);
    }
    // A copy is joined to its parent only when it is complete, so that the parent has no ancestors to search.
    let mut open = Vec::new();
    for (visit, node) in walk(root) {
        if visit == Visit::Enter {
            open.push(copy_alone(&node, document));
        } else if open.len() > 1
            && let (Some(child), Some(Some(parent))) = (open.pop().flatten(), open.last())
        {
            parent.append(&child);
        }
    }
    open.pop().flatten()
}

/// `cloneNode`.
pub fn duplicate(node: &Node, is_deep: bool) -> Option<Node> {
    let document = if node.kind().is_document() { node.document().duplicate(false)? } else { node.document() };
    copy(node, &document, is_deep)
}
