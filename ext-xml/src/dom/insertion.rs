//! The DOM's rules for adding, moving and removing nodes.

use std::collections::HashSet;
use std::iter::successors;

use howdah_ext_api::loadable::*;

use super::attributes;
use super::error::{Checked, Fault, settle};
use super::wrapper::{HasNode, Wrapper};
use crate::binding::{Kind, Node};

/// Where nodes go, as seen from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Before,
    After,
    Instead,
    Start,
    End,
    Content,
}

pub fn may_have_children(node: &Node) -> bool {
    !node.kind().has_data() && !matches!(node.kind(), Kind::Dtd | Kind::Notation)
}

pub fn is_read_only(node: &Node) -> bool {
    let kind = node.kind();
    kind.is_declaration()
        || matches!(kind, Kind::EntityReference | Kind::Dtd | Kind::Notation)
        || node.document().is_placeholder()
}

/// A fragment stands for its children.
pub fn members(node: &Node) -> impl Iterator<Item = Node> + use<> {
    let is_fragment = node.kind() == Kind::Fragment;
    successors(if is_fragment { node.first_child() } else { Some(node.clone()) }, move |member| {
        member.next().filter(|_| is_fragment)
    })
}

/// Whether a node may become a child or an attribute of `parent`.
pub fn check(parent: &Node, node: &Node) -> Checked {
    Fault::NoModification.unless(!is_read_only(parent) && !node.parent().is_some_and(|old| is_read_only(&old)))?;
    Fault::Hierarchy.unless(!node.contains(parent))?;
    Fault::WrongDocument.unless(node.shares_document_with(parent) || node.document().is_placeholder())?;
    let replaces_dtd = node.kind() == Kind::Dtd && parent.kind().is_document();
    Fault::Hierarchy.unless(replaces_dtd || members(node).all(|member| parent.can_hold(&member)))
}

/// Inserts a node that has been checked. Returns it, or the first of a fragment's.
pub fn insert(parent: &Node, node: &Node, next: Option<&Node>) -> Checked<Node> {
    Fault::NotFound.unless(next.is_none_or(|next| next.parent().as_ref() == Some(parent)))?;
    let first = members(node).next().unwrap_or_else(|| node.clone());
    if node.kind() == Kind::Attribute {
        attributes::attach(parent, node, next);
    } else {
        Fault::Hierarchy.unless(members(node).all(|member| parent.insert(&member, next)))?;
    }
    Ok(first)
}

pub fn replace(parent: &Node, node: &Node, old: &Node) -> Checked {
    Fault::WrongDocument.unless(node.shares_document_with(parent) || node.document().is_placeholder())?;
    check(parent, node)?;
    Fault::Hierarchy.unless((node.kind() == Kind::Attribute) == (old.kind() == Kind::Attribute))?;
    Fault::NotFound.unless(old.parent().as_ref() == Some(parent))?;
    if node != old {
        let next = old.next();
        old.detach();
        insert(parent, node, next.as_ref())?;
    }
    Ok(())
}

pub fn remove(parent: &Node, child: &Node) -> Checked {
    Fault::NotFound.unless(child.parent().as_ref() == Some(parent) && child.kind() != Kind::Attribute)?;
    Fault::NoModification.unless(!is_read_only(parent))?;
    child.detach();
    Ok(())
}

/// Puts nodes and strings at a place, as `append`, `before` and their like do.
pub fn place_all(cx: &mut Context, origin: &Node, at: Place, arguments: &[Value]) -> Result {
    let to_node = |(index, argument): (usize, &Value)| match argument.view() {
        View::Str(text) => Ok(origin.document().create_text(text)),
        View::Object(object) if object.state::<Wrapper>().is_some() => object.for_property(cx),
        _ => Err(cx.argument_type_error(index + 1, "DOMNode|string", argument)),
    };
    let nodes: Vec<_> = arguments.iter().enumerate().map(to_node).collect::<Result<_>>()?;
    settle(cx, origin, place(origin, at, &nodes)).map(drop)
}

pub fn place(origin: &Node, at: Place, nodes: &[Node]) -> Checked {
    let is_sibling = matches!(at, Place::Before | Place::After | Place::Instead);
    let parent = if is_sibling { origin.parent().ok_or(Fault::Hierarchy)? } else { origin.clone() };
    for node in nodes {
        Fault::WrongDocument.unless(node.shares_document_with(&parent))?;
        Fault::Hierarchy.unless(node.kind() != Kind::Attribute)?;
        check(&parent, node)?;
    }
    let nodes: Vec<_> = nodes.iter().flat_map(members).collect();
    let moving: HashSet<_> = nodes.iter().map(Node::address).collect();
    let first_candidate = match at {
        Place::Before => Some(origin.clone()),
        Place::After | Place::Instead => origin.next(),
        Place::Start => origin.first_child(),
        Place::End | Place::Content => None,
    };
    let next = successors(first_candidate, Node::next).find(|node| !moving.contains(&node.address()));
    match at {
        Place::Instead => origin.detach(),
        Place::Content => origin.remove_children(),
        _ => {}
    }
    Fault::Hierarchy.unless(nodes.iter().all(|node| parent.insert(node, next.as_ref())))
}

/// Joins neighbouring text nodes and drops empty ones, throughout a subtree.
pub fn normalize(root: &Node) {
    let is_text = |node: &Node| node.kind() == Kind::Text;
    let mut pending = vec![root.clone()];
    while let Some(parent) = pending.pop() {
        pending.extend(parent.attributes().chain(parent.children().filter(Node::is_element)));
        let mut next = parent.first_child();
        while let Some(child) = next {
            if is_text(&child) {
                let run: Vec<_> = child.following_siblings().take_while(is_text).inspect(Node::detach).collect();
                child.append_data(
                    &run.iter().filter_map(Node::content).flat_map(|text| text.to_vec()).collect::<Vec<_>>(),
                );
            }
            next = child.next();
            if is_text(&child) && child.content().is_none_or(|text| text.is_empty()) {
                child.detach();
            }
        }
    }
}
