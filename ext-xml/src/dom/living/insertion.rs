//! The living standard's rules for where a node may go.

use howdah_ext_api::loadable::*;

use crate::binding::{Kind, Node};
use crate::dom::error::{Fault, insist};
pub use crate::dom::insertion::{Place, remove};
use crate::dom::insertion::{is_read_only, members};
use crate::dom::wrapper::HasNode;

/// What is wrong with putting nodes into a document before `next`, where `leaving` makes way.
fn fault_in_document(document: &Node, nodes: &[Node], next: Option<&Node>, leaving: &[Node]) -> Option<&'static str> {
    let staying = Vec::from_iter(document.children().filter(|child| !leaving.contains(child)));
    let split = next.and_then(|next| document.children().position(|child| child == *next)).unwrap_or(usize::MAX);
    let before = document.children().take(split).filter(|child| staying.contains(child)).count();
    let kinds = Vec::from_iter(staying[..before].iter().chain(nodes).chain(&staying[before..]).map(Node::kind));
    let position = |wanted| kinds.iter().position(|&kind| kind == wanted);
    let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();
    Some(match (position(Kind::Dtd), position(Kind::Element)) {
        _ if kinds.iter().any(|kind| kind.is_text()) => "Cannot insert text as a child of a document",
        _ if count(Kind::Element) > 1 => "Cannot have more than one element child in a document",
        _ if count(Kind::Dtd) > 1 => "Cannot have more than one document type",
        (Some(dtd), Some(element)) if dtd > element => "Document types must be the first child in a document",
        _ => return None,
    })
}

fn check(cx: &mut Context, parent: &Node, node: &Node, next: Option<&Node>) -> Result {
    let is_container = parent.kind().is_document() || matches!(parent.kind(), Kind::Element | Kind::Fragment);
    let is_homeless = node.kind() == Kind::Dtd && node.document().is_placeholder();
    let is_child = node.kind().has_data()
        || matches!(node.kind(), Kind::Element | Kind::Fragment | Kind::Dtd | Kind::EntityReference);
    let verdict = Fault::NoModification
        .unless(!node.parent().is_some_and(|old| is_read_only(&old)))
        .and(Fault::Hierarchy.unless(is_container))
        .and(Fault::WrongDocument.unless(node.shares_document_with(parent) || is_homeless))
        .and(Fault::Hierarchy.unless(!node.contains(parent)))
        .and(Fault::NotFound.unless(next.is_none_or(|next| next.parent().as_ref() == Some(parent))))
        .and(Fault::Hierarchy.unless(is_child));
    insist(cx, verdict)?;
    if node.kind() == Kind::Dtd && !parent.kind().is_document() {
        return Err(Fault::Hierarchy.explain(cx, "Cannot insert a document type into anything other than a document"));
    }
    Ok(())
}

/// Puts nodes before `next`, or last, in place of those that are `leaving`. A fragment stands for its children.
pub fn splice(cx: &mut Context, parent: &Node, nodes: &[Node], next: Option<&Node>, leaving: &[Node]) -> Result {
    nodes.iter().try_for_each(|node| check(cx, parent, node, next))?;
    let nodes = Vec::from_iter(nodes.iter().flat_map(members));
    if let Some(problem) =
        parent.kind().is_document().then(|| fault_in_document(parent, &nodes, next, leaving)).flatten()
    {
        return Err(Fault::Hierarchy.explain(cx, problem));
    }
    let moving = std::collections::HashSet::<_>::from_iter(nodes.iter().chain(leaving).map(Node::address));
    let next = std::iter::successors(next.cloned(), Node::next).find(|node| !moving.contains(&node.address()));
    leaving.iter().for_each(Node::detach);
    insist(cx, Fault::Hierarchy.unless(nodes.iter().all(|node| parent.insert(node, next.as_ref()))))
}

/// Puts nodes at a place. A place beside a node that has no parent takes none, and gives false.
pub fn place(cx: &mut Context, origin: &Node, at: Place, nodes: &[Node]) -> Result<bool> {
    let (parent, next, leaving) = match at {
        Place::Before => (origin.parent(), Some(origin.clone()), Vec::new()),
        Place::After => (origin.parent(), origin.next(), Vec::new()),
        Place::Instead => (origin.parent(), origin.next(), vec![origin.clone()]),
        Place::Start => (Some(origin.clone()), origin.first_child(), Vec::new()),
        Place::End => (Some(origin.clone()), None, Vec::new()),
        Place::Content => (Some(origin.clone()), None, origin.children().collect()),
    };
    parent.map_or(Ok(false), |parent| splice(cx, &parent, nodes, next.as_ref(), &leaving).map(|()| true))
}

/// Puts nodes and strings at a place, as `append`, `before` and their like do.
pub fn place_all(cx: &mut Context, origin: &Node, at: Place, arguments: &[Value]) -> Result {
    let to_node = |argument: &Value| match argument.as_object() {
        Some(object) => object.node(cx),
        None => Ok(origin.document().create_text(&argument.to_str(cx)?)),
    };
    let nodes: Vec<_> = arguments.iter().map(to_node).collect::<Result<_>>()?;
    place(cx, origin, at, &nodes).map(drop)
}
