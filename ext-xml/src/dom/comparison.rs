//! Whether two nodes are alike, and which comes first.

use howdah_ext_api::loadable::Str;

use crate::binding::{Kind, Namespace, Node};

const DISCONNECTED: i64 = 1;
const PRECEDING: i64 = 2;
const FOLLOWING: i64 = 4;
const CONTAINS: i64 = 8;
const CONTAINED_BY: i64 = 16;
const IMPLEMENTATION_SPECIFIC: i64 = 32;

fn is_same_text(left: Option<Str>, right: Option<Str>) -> bool {
    left.as_deref() == right.as_deref()
}

fn is_same_set<T>(left: Vec<T>, right: Vec<T>, is_same: impl Fn(&T, &T) -> bool) -> bool {
    left.len() == right.len() && left.iter().all(|one| right.iter().any(|other| is_same(one, other)))
}

/// Compares all but children.
fn is_alike(left: &Node, right: &Node) -> bool {
    let is_same_namespace = |left: &Namespace, right: &Namespace| {
        left.prefix.as_deref() == right.prefix.as_deref() && *left.uri == *right.uri
    };
    let has_value = left.kind().has_data() || left.kind() == Kind::Attribute;
    left.kind() == right.kind()
        && left.name() == right.name()
        && left.is_in(right.namespace_uri().as_deref())
        && (!left.is_element() || left.has_prefix(right.prefix().as_deref()))
        && (!has_value || is_same_text(left.content(), right.content()))
        && left.external_ids().into_iter().zip(right.external_ids()).all(|(left, right)| is_same_text(left, right))
        && is_same_set(left.attributes().collect(), right.attributes().collect(), is_alike)
        && is_same_set(left.declarations(), right.declarations(), is_same_namespace)
}

pub fn is_equal(left: &Node, right: &Node) -> bool {
    let mut pending = vec![(left.clone(), right.clone())];
    while let Some((left, right)) = pending.pop() {
        let has_children = !matches!(left.kind(), Kind::Attribute | Kind::EntityReference | Kind::Dtd | Kind::Entity);
        if !is_alike(&left, &right) || has_children && left.children().count() != right.children().count() {
            return false;
        }
        pending.extend(left.children().zip(right.children()).filter(|_| has_children));
    }
    true
}

/// Where `other` is, as seen from `node`.
pub fn position(node: &Node, other: &Node) -> i64 {
    let [own_path, other_path] = [node, other].map(|node| node.self_and_ancestors().collect::<Vec<_>>());
    let direction = |is_following| if is_following { FOLLOWING } else { PRECEDING };
    match own_path.iter().rev().zip(other_path.iter().rev()).find(|(own, other)| own != other) {
        None if node == other => 0,
        None if own_path.len() < other_path.len() => CONTAINED_BY | FOLLOWING,
        None => CONTAINS | PRECEDING,
        Some((own, other)) if own.parent().is_none() => {
            DISCONNECTED | IMPLEMENTATION_SPECIFIC | direction(own.address() < other.address())
        }
        Some((own, other)) => {
            let is_later = own.following_siblings().any(|sibling| sibling == *other);
            match [own, other].map(|node| node.kind() == Kind::Attribute) {
                [true, true] => IMPLEMENTATION_SPECIFIC | direction(is_later),
                [false, false] => direction(is_later),
                [is_attribute, _] => direction(is_attribute),
            }
        }
    }
}
