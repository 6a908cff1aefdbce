//! The lists and maps of the `Dom` namespace.

use howdah_ext_api::loadable::*;

use super::{Cursor, List, Receiver, at_offset, item, refuse_change};
use crate::binding::Node;
use crate::dom::debug;
use crate::dom::living::naming::{HTML, has_attribute_name, plain_attribute};
use crate::dom::names::filled;
use crate::dom::namespace_node::wrap_item;
use crate::dom::wrapper::wrap_optional;

howdah_ext_api::declarations!("dom/list/living");

fn is_known_as(element: &Node, key: &[u8]) -> bool {
    let has = |name| plain_attribute(element, name).is_some_and(|value| *value == *key);
    !key.is_empty() && (has(b"id") || element.is_in(Some(HTML)) && has(b"name"))
}

fn first(cx: &mut Context, this: Receiver, is_wanted: impl Fn(&Node) -> bool) -> Result<Option<Object>> {
    let node = this.get_mut().find(is_wanted);
    wrap_optional(cx, node)
}

impl NodeListMethods for Natives {
    collection_members!(is_map: false, has_name: |_, _| false);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Object>> {
        item(cx, this, index)
    }
}

impl HTMLCollectionMethods for Natives {
    collection_members!(is_map: false, has_name: is_known_as);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Object>> {
        item(cx, this, index)
    }

    fn named_item(cx: &mut Context, this: Receiver, key: &Str) -> Result<Option<Object>> {
        first(cx, this, |element| is_known_as(element, key))
    }
}

impl NamedNodeMapMethods for Natives {
    collection_members!(is_map: true, has_name: has_attribute_name);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Object>> {
        item(cx, this, index)
    }

    fn get_named_item(cx: &mut Context, this: Receiver, name: &Str) -> Result<Option<Object>> {
        first(cx, this, |attribute| has_attribute_name(attribute, name))
    }

    fn get_named_item_ns(cx: &mut Context, this: Receiver, uri: Option<&Str>, name: &Str) -> Result<Option<Object>> {
        first(cx, this, |attribute| attribute.name() == name.as_bytes() && attribute.is_in(filled(uri)))
    }
}

impl DtdNamedNodeMapMethods for Natives {
    collection_members!(is_map: true, has_name: |node, name| node.name() == name);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Value> {
        item(cx, this, index).map(Value::from)
    }

    fn get_named_item(cx: &mut Context, this: Receiver, name: &Str) -> Result<Value> {
        first(cx, this, |node| node.name() == name.as_bytes()).map(Value::from)
    }

    fn get_named_item_ns(cx: &mut Context, this: Receiver, _: Option<&Str>, name: &Str) -> Result<Value> {
        <Self as DtdNamedNodeMapMethods>::get_named_item(cx, this, name)
    }
}
