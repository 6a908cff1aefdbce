//! `DOMNode`.

use howdah_ext_api::loadable::*;

use super::error::{Fault, settle};
use super::insertion::{self, may_have_children};
use super::list::Source;
use super::names::{self, filled};
use super::namespace_node::NamespaceNode;
use super::wrapper::*;
use super::{attributes, comparison, debug, implementation, loading};
use crate::binding::{Kind, Namespace, Node};
use crate::libxml;

howdah_ext_api::declarations!("dom/node");

const DOCUMENT_TYPE_NODE: i64 = 10;

pub fn node_name(node: &Node) -> Str {
    match node.kind() {
        Kind::Text => "#text".into(),
        Kind::CData => "#cdata-section".into(),
        Kind::Comment => "#comment".into(),
        Kind::Document | Kind::HtmlDocument => "#document".into(),
        Kind::Fragment => "#document-fragment".into(),
        _ => node.qualified_name(),
    }
}

fn has_name(node: &Node) -> bool {
    matches!(node.kind(), Kind::Element | Kind::Attribute)
}

fn has_value(node: &Node) -> bool {
    has_name(node) || node.kind().has_data()
}

pub fn node_type(node: &Node) -> i64 {
    if node.kind() == Kind::Dtd { DOCUMENT_TYPE_NODE } else { node.kind() as i64 }
}

pub fn owner(node: &Node) -> Option<Node> {
    Some(node.document()).filter(|owner| **owner != *node && !owner.is_placeholder()).map(|owner| owner.into_node())
}

/// The node whose namespaces are in scope here.
fn scope(node: Node) -> Option<Node> {
    if node.kind().is_document() { node.document().root() } else { Some(node) }
}

/// The parent and the new child of an insertion, unless there is nothing to insert or no room for it.
fn insertion_parties(cx: &mut Context, this: Dom, child: &Object) -> Result<Option<(Node, Node)>> {
    let (parent, child) = (this.node(cx)?, child.node(cx)?);
    if !may_have_children(&parent) || settle(cx, &parent, insertion::check(&parent, &child))?.is_none() {
        return Ok(None);
    }
    if child.kind() == Kind::Fragment && child.first_child().is_none() {
        return cx.warn("Document Fragment is empty").map(|()| None);
    }
    Ok(Some((parent, child)))
}

impl DOMNodeMethods for Natives {
    getters! {
        get_node_name(node) -> Str = node_name(&node);
        get_node_value(node) -> Option<Str> = has_value(&node).then(|| node.content().unwrap_or_default());
        get_node_type(node) -> i64 = node_type(&node);
        get_is_connected(node) -> bool = node.is_connected();
        get_namespace_uri(node) -> Option<Str> = node.namespace_uri();
        get_prefix(node) -> Str = node.prefix().unwrap_or_default();
        get_local_name(node) -> Option<Str> = has_name(&node).then(|| node.name().into());
        get_base_uri(node) -> Option<Str> = node.base_uri();
        get_text_content(node) -> Str = node.content().unwrap_or_default();
    }

    relatives! {
        get_parent_node(node) = node.parent();
        get_parent_element(node) = node.parent().filter(Node::is_element);
        get_first_child(node) = node.first_child().filter(|_| may_have_children(&node));
        get_last_child(node) = node.last_child().filter(|_| may_have_children(&node));
        get_previous_sibling(node) = node.previous();
        get_next_sibling(node) = node.next();
        get_owner_document(node) = owner(&node);
    }

    unserializable_members!(Dom);

    fn get_child_nodes(cx: &mut Context, this: Dom) -> Result<Object> {
        Source::Children(this.for_property(cx)?).into_list(cx)
    }

    fn get_attributes(cx: &mut Context, this: Dom) -> Result<Option<Object>> {
        Some(this.for_property(cx)?)
            .filter(Node::is_element)
            .map(|node| Source::Attributes(node).into_map(cx))
            .transpose()
    }

    fn set_node_value(cx: &mut Context, this: Dom, value: Option<&Str>) -> Result {
        let node = this.for_property(cx)?;
        if has_value(&node) {
            loading::set_escaped_text(cx, &node, filled(value).unwrap_or_default())?;
        }
        Ok(())
    }

    fn set_text_content(cx: &mut Context, this: Dom, text: &Str) -> Result {
        let node = this.for_property(cx)?;
        if has_value(&node) || node.kind() == Kind::Fragment {
            node.set_text(text);
        }
        Ok(())
    }

    fn set_prefix(cx: &mut Context, this: Dom, prefix: &Str) -> Result {
        let (node, prefix) = (this.for_property(cx)?, filled(Some(prefix)));
        let holder =
            if node.is_element() { Some(node.clone()) } else { node.parent().or_else(|| node.document().root()) };
        let Some((holder, uri)) = holder.zip(node.namespace_uri()).filter(|_| !node.has_prefix(prefix)) else {
            return Ok(());
        };
        let namespace = Namespace::new(prefix, &uri);
        let is_declared = attributes::declaration(&holder, prefix).is_some_and(|declared| *declared.uri == *uri);
        let changed = names::check_reserved(prefix, &uri)
            .and_then(|()| Fault::Namespace.unless(is_declared || holder.declare(&namespace)))
            .map(|()| node.set_namespace(Some(&namespace)));
        settle(cx, &node, changed).map(drop)
    }

    fn append_child(cx: &mut Context, this: Dom, node: &Object) -> Result<Value> {
        Self::insert_before(cx, this, node, None)
    }

    fn insert_before(cx: &mut Context, this: Dom, node: &Object, next: Option<&Object>) -> Result<Value> {
        let Some((parent, node)) = insertion_parties(cx, this, node)? else { return Ok(false.into()) };
        let next = next.map(|next| next.node(cx)).transpose()?;
        wrap_checked(cx, &parent, insertion::insert(&parent, &node, next.as_ref()))
    }

    fn replace_child(cx: &mut Context, this: Dom, node: &Object, old: &Object) -> Result<Value> {
        let (parent, node, old) = (this.node(cx)?, node.node(cx)?, old.node(cx)?);
        if !may_have_children(&parent) || parent.first_child().is_none() {
            return Ok(false.into());
        }
        wrap_checked(cx, &parent, insertion::replace(&parent, &node, &old).map(|()| old))
    }

    fn remove_child(cx: &mut Context, this: Dom, child: &Object) -> Result<Value> {
        let (parent, child) = (this.node(cx)?, child.node(cx)?);
        wrap_checked(cx, &parent, insertion::remove(&parent, &child).map(|()| child))
    }

    fn c14n(
        cx: &mut Context,
        this: Dom,
        is_exclusive: bool,
        has_comments: bool,
        xpath: Option<&Array>,
        prefixes: Option<&Array>,
    ) -> Result<Option<Str>> {
        let request = loading::CanonicalRequest { is_exclusive, has_comments, xpath, xpath_position: 3, prefixes };
        let node = this.node(cx)?;
        Ok(request.write(cx, &node)?.map(|bytes| Str::new(&bytes)))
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
        let request = loading::CanonicalRequest { is_exclusive, has_comments, xpath, xpath_position: 4, prefixes };
        let node = this.node(cx)?;
        let bytes = request.write(cx, &node)?;
        libxml::save(cx, uri, bytes)
    }

    fn clone_node(cx: &mut Context, this: Dom, is_deep: bool) -> Result<Value> {
        let copy = duplicate(&this.node(cx)?, is_deep);
        wrap_or_false(cx, copy)
    }

    fn get_line_no(cx: &mut Context, this: Dom) -> Result<i64> {
        Ok(this.node(cx)?.line())
    }

    fn get_node_path(cx: &mut Context, this: Dom) -> Result<Option<Str>> {
        Ok(this.node(cx)?.path())
    }

    fn has_attributes(cx: &mut Context, this: Dom) -> Result<bool> {
        Ok(this.node(cx)?.first_attribute().is_some())
    }

    fn has_child_nodes(cx: &mut Context, this: Dom) -> Result<bool> {
        this.node(cx).map(|node| may_have_children(&node) && node.first_child().is_some())
    }

    fn is_default_namespace(cx: &mut Context, this: Dom, uri: &Str) -> Result<bool> {
        Ok(!uri.is_empty() && Self::lookup_namespace_uri(cx, this, None)?.is_some_and(|default| *default == **uri))
    }

    fn is_same_node(cx: &mut Context, this: Dom, other: &Object) -> Result<bool> {
        Ok(this.node(cx)? == other.node(cx)?)
    }

    fn is_equal_node(cx: &mut Context, this: Dom, other: Option<&Object>) -> Result<bool> {
        other.map_or(Ok(false), |other| Ok(comparison::is_equal(&this.node(cx)?, &other.node(cx)?)))
    }

    fn is_supported(_: &mut Context, _: Dom, feature: &Str, version: &Str) -> Result<bool> {
        Ok(implementation::has_feature(feature, version))
    }

    fn lookup_namespace_uri(cx: &mut Context, this: Dom, prefix: Option<&Str>) -> Result<Option<Str>> {
        Ok(scope(this.node(cx)?).and_then(|scope| scope.resolve_prefix(filled(prefix))).map(|namespace| namespace.uri))
    }

    fn lookup_prefix(cx: &mut Context, this: Dom, uri: &Str) -> Result<Option<Str>> {
        Ok(scope(this.node(cx)?).filter(|_| !uri.is_empty()).and_then(|scope| scope.resolve_uri(uri)?.prefix))
    }

    fn normalize(cx: &mut Context, this: Dom) -> Result {
        this.node(cx).map(|node| insertion::normalize(&node))
    }

    fn contains(cx: &mut Context, this: Dom, other: &Value) -> Result<bool> {
        let Some(other) = other.as_object() else { return Ok(false) };
        let declarer = other.state::<NamespaceNode>().and_then(|state| state.borrow().element());
        let other = declarer.map_or_else(|| other.node(cx), Ok)?;
        Ok(this.node(cx)?.contains(&other))
    }

    fn get_root_node(cx: &mut Context, this: Dom, _options: Option<&Array>) -> Result<Object> {
        let node = this.node(cx)?;
        wrap(cx, node.self_and_ancestors().last().unwrap_or(node))
    }

    fn compare_document_position(cx: &mut Context, this: Dom, other: &Object) -> Result<i64> {
        Ok(comparison::position(&this.node(cx)?, &other.node(cx)?))
    }

    fn debug_info(cx: &mut Context, this: Dom) -> Result<Value> {
        debug::describe_node(cx, this.object())
    }
}
