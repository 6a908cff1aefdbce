//! A `SimpleXMLElement` as an array, for casts and dumps.

use std::collections::HashMap;
use std::iter::successors;

use howdah_ext_api::loadable::*;

use super::selection::{Axis, Selection, own_text};
use crate::binding::{Kind, Node};

enum Entry {
    Text(Str),
    Listed(Node),
    Named(Node),
}

fn attributes(selection: &Selection) -> Vec<Node> {
    let element = match selection.axis {
        Axis::Attributes(_) => return selection.members().collect(),
        Axis::Named(_) => selection.first(),
        Axis::Itself | Axis::Children => selection.node.clone(),
    };
    element.iter().flat_map(Node::attributes).filter(|attribute| selection.filter.accepts(attribute)).collect()
}

/// Elements of one name show as a list if the first holds just one leaf, and is no only child.
fn is_shown_as_list(first: &Node) -> bool {
    let has_siblings = first.previous().is_some() || first.next().is_some();
    has_siblings && first.first_child().is_some_and(|child| child.next().is_none() && child.first_child().is_none())
}

fn entry(selection: &Selection, node: Node) -> Option<Entry> {
    match node.kind() {
        Kind::Text if node.previous().is_some() || node.next().is_some() || node.is_blank() => None,
        Kind::Text => node.content().map(Entry::Text),
        Kind::Element if !selection.filter.accepts(&node) => None,
        _ => (!node.name().is_empty()).then_some(Entry::Named(node)),
    }
}

fn entries(selection: &Selection) -> Box<dyn Iterator<Item = Entry> + '_> {
    let start = match (selection.first(), &selection.axis) {
        (None, _) | (_, Axis::Attributes(_)) => None,
        (Some(first), _) if first.kind() == Kind::Attribute => {
            return Box::new([Entry::Text(own_text(&first))].into_iter());
        }
        (Some(first), Axis::Named(_)) if is_shown_as_list(&first) => {
            return Box::new(selection.members().map(Entry::Listed));
        }
        (first, Axis::Children) => first,
        (Some(first), _) => first.first_child(),
    };
    let nodes = successors(start, |node| node.next().filter(|_| node.kind() != Kind::Entity));
    Box::new(nodes.filter_map(|node| entry(selection, node)))
}

pub fn has_any(selection: &Selection) -> bool {
    entries(selection).next().is_some()
        || !matches!(selection.axis, Axis::Children) && !attributes(selection).is_empty()
}

/// A dump shows the attributes of the element whose children are selected, which a cast does not.
pub fn to_array(cx: &mut Context, object: &Object, selection: &Selection, is_dump: bool) -> Result<Array> {
    let mut value_of = |node: Node| {
        let starts_with_text = node.first_child().is_some_and(|child| child.kind() == Kind::Text && !child.is_blank());
        if starts_with_text {
            Ok(own_text(&node).into())
        } else {
            selection.single(node).into_object_like(cx, object).map(Value::from)
        }
    };
    let (mut table, mut shown) = (Array::new(), Array::new());
    attributes(selection).iter().for_each(|attribute| shown.set(attribute.name(), own_text(attribute)));
    if !shown.is_empty() && (is_dump || !matches!(selection.axis, Axis::Children)) {
        table.set("@attributes", shown);
    }
    let mut groups = HashMap::<Vec<u8>, Array>::new();
    for entry in entries(selection) {
        match entry {
            Entry::Text(text) => table.push(text),
            Entry::Listed(node) => table.push(value_of(node)?),
            Entry::Named(node) => match (table.get(node.name()), value_of(node.clone())?) {
                (None, value) => table.set(node.name(), value),
                (Some(first), value) => {
                    groups.entry(node.name().to_vec()).or_insert_with(|| Array::from_iter([first])).push(value)
                }
            },
        }
    }
    groups.into_iter().for_each(|(name, group)| table.set(&name[..], group));
    Ok(table)
}
