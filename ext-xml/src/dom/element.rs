//! `DOMElement` and `DOMAttr`.

use howdah_ext_api::loadable::*;

use super::error::{Checked, Fault, insist, settle};
use super::insertion::{self, Place};
use super::names::{self, filled};
use super::namespace_node::{declaring_name, wrap_item};
use super::wrapper::*;
use super::{attributes, loading};
use crate::binding::{Document, Item, Namespace, Node};
use crate::libxml;

howdah_ext_api::declarations!("dom/element");

fn plain_attribute(element: &Node, name: &str) -> Str {
    element.attribute(name.as_bytes(), None).and_then(|attribute| attribute.content()).unwrap_or_default()
}

fn set_plain_attribute(cx: &mut Context, this: Dom, name: &str, value: &[u8]) -> Result {
    this.for_property(cx).map(|element| _ = attributes::store(&element, None, name.as_bytes(), value))
}

fn mark_id(cx: &mut Context, element: &Node, attribute: Option<Node>, is_id: bool) -> Result {
    let attribute = attribute.filter(|attribute| attribute.parent().as_ref() == Some(element));
    settle(cx, element, attribute.map(|attribute| attribute.set_is_id(is_id)).ok_or(Fault::NotFound)).map(drop)
}

/// Returns whether there is such a place.
fn insert_adjacent(element: &Node, place: &[u8], node: Node) -> Checked<bool> {
    let place = match &place.to_ascii_lowercase()[..] {
        b"beforebegin" => Place::Before,
        b"afterbegin" => Place::Start,
        b"beforeend" => Place::End,
        b"afterend" => Place::After,
        _ => return Err(Fault::Syntax),
    };
    if matches!(place, Place::Before | Place::After) && element.parent().is_none() {
        return Ok(false);
    }
    if !node.shares_document_with(element) {
        node.move_to(&element.document());
    }
    insertion::place(element, place, &[node]).map(|()| true)
}

impl DOMElementMethods for Natives {
    parent_node_members!();
    child_node_members!();
    search_members!();

    getters! {
        get_tag_name(element) -> Str = element.qualified_name();
        get_class_name(element) -> Str = plain_attribute(&element, "class");
        get_id(element) -> Str = plain_attribute(&element, "id");
        get_schema_type_info(_) -> Value = Value::NULL;
    }

    fn set_class_name(cx: &mut Context, this: Dom, value: &Str) -> Result {
        set_plain_attribute(cx, this, "class", value)
    }

    fn set_id(cx: &mut Context, this: Dom, value: &Str) -> Result {
        set_plain_attribute(cx, this, "id", value)
    }

    fn construct(cx: &mut Context, this: Dom, name: &Str, value: Option<&Str>, uri: &Str) -> Result {
        let element = names::check(name)
            .and_then(|name| names::create_element(&Document::placeholder(), filled(Some(uri)), name));
        let element = insist(cx, element)?;
        loading::set_escaped_text(cx, &element, filled(value).unwrap_or_default())?;
        this.bind(element);
        Ok(())
    }

    fn get_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<Str> {
        let element = this.node(cx)?;
        Ok(attributes::find(&element, name)
            .map(attributes::value)
            .or_else(|| element.default_attribute(name))
            .unwrap_or_default())
    }

    fn get_attribute_names(cx: &mut Context, this: Dom) -> Result<Array> {
        let element = this.node(cx)?;
        Ok(element
            .declarations()
            .iter()
            .map(declaring_name)
            .chain(element.attributes().map(|attribute| attribute.qualified_name()))
            .collect())
    }

    fn get_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<Str> {
        Ok(attributes::find_in(&this.node(cx)?, uri, local).map(attributes::value).unwrap_or_default())
    }

    fn get_attribute_node(cx: &mut Context, this: Dom, name: &Str) -> Result<Value> {
        attributes::find(&this.node(cx)?, name).map(|item| wrap_item(cx, item)).transpose().map(thunk::or_false)
    }

    fn get_attribute_node_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<Value> {
        attributes::find_in(&this.node(cx)?, uri, local).map(|item| wrap_item(cx, item)).transpose().map(Value::from)
    }

    fn has_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<bool> {
        this.node(cx)
            .map(|element| attributes::find(&element, name).is_some() || element.default_attribute(name).is_some())
    }

    fn has_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<bool> {
        Ok(attributes::find_in(&this.node(cx)?, uri, local).is_some())
    }

    fn remove_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<bool> {
        Ok(attributes::find(&this.node(cx)?, name).map(attributes::remove).is_some())
    }

    fn remove_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result {
        let (element, prefix) = (this.node(cx)?, filled(Some(local)));
        let attribute = element.attribute(local, filled(uri));
        // A declaration goes by its prefix and the URI that it declares.
        match attributes::declaration(&element, prefix) {
            Some(declared) if filled(uri) == Some(&declared.uri) => element.undeclare(prefix),
            Some(_) => return Ok(()),
            None => {}
        }
        attribute.inspect(Node::detach);
        Ok(())
    }

    fn remove_attribute_node(cx: &mut Context, this: Dom, attribute: &Object) -> Result<Value> {
        let (element, attribute) = (this.node(cx)?, attribute.node(cx)?);
        let owned = Fault::NotFound.unless(attribute.parent().as_ref() == Some(&element));
        wrap_checked(cx, &element, owned.map(|()| attribute).inspect(Node::detach))
    }

    fn set_attribute(cx: &mut Context, this: Dom, name: &Str, value: &Str) -> Result<Value> {
        libxml::require_filled(cx, 1, name)?;
        insist(cx, names::check(name))?;
        let element = this.node(cx)?;
        if let Some(Item::Namespace(..)) = attributes::find(&element, name) {
            return Ok(false.into());
        }
        if **name == *b"xmlns" {
            return Ok(element.declare(&Namespace::new(None, value)).into());
        }
        wrap(cx, attributes::set(&element, name, value)).map(Value::from)
    }

    fn set_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str, value: &Str) -> Result {
        libxml::require_filled(cx, 2, name)?;
        let element = this.node(cx)?;
        settle(cx, &element, attributes::set_in(&element, filled(uri), name, value)).map(drop)
    }

    fn set_attribute_node(cx: &mut Context, this: Dom, attribute: &Object) -> Result<Value> {
        let (element, attribute) = (this.node(cx)?, attribute.node(cx)?);
        let is_welcome = attribute.shares_document_with(&element) || attribute.document().is_placeholder();
        match settle(cx, &element, Fault::WrongDocument.unless(is_welcome))? {
            Some(()) if attribute.parent().as_ref() == Some(&element) => Ok(Value::NULL),
            Some(()) => wrap_or_null(cx, attributes::attach(&element, &attribute, None)),
            None => Ok(false.into()),
        }
    }

    fn set_attribute_node_ns(cx: &mut Context, this: Dom, attribute: &Object) -> Result<Value> {
        Self::set_attribute_node(cx, this, attribute)
    }

    fn set_id_attribute(cx: &mut Context, this: Dom, name: &Str, is_id: bool) -> Result {
        let element = this.node(cx)?;
        mark_id(cx, &element, element.attribute(name, None), is_id)
    }

    fn set_id_attribute_ns(cx: &mut Context, this: Dom, uri: &Str, name: &Str, is_id: bool) -> Result {
        let element = this.node(cx)?;
        mark_id(cx, &element, element.attribute(name, Some(uri)), is_id)
    }

    fn set_id_attribute_node(cx: &mut Context, this: Dom, attribute: &Object, is_id: bool) -> Result {
        let (element, attribute) = (this.node(cx)?, attribute.node(cx)?);
        mark_id(cx, &element, Some(attribute), is_id)
    }

    fn toggle_attribute(cx: &mut Context, this: Dom, name: &Str, force: Option<bool>) -> Result<bool> {
        insist(cx, names::check(name))?;
        let element = this.node(cx)?;
        let existing = attributes::find(&element, name);
        let is_wanted = force.unwrap_or(existing.is_none());
        match existing {
            Some(item) if !is_wanted => attributes::remove(item),
            None if is_wanted => _ = attributes::set(&element, name, b""),
            _ => {}
        }
        Ok(is_wanted)
    }

    fn insert_adjacent_element(cx: &mut Context, this: Dom, place: &Str, other: &Object) -> Result<Option<Object>> {
        let (element, node) = (this.node(cx)?, other.node(cx)?);
        Ok((settle(cx, &element, insert_adjacent(&element, place, node))? == Some(true)).then(|| other.clone()))
    }

    fn insert_adjacent_text(cx: &mut Context, this: Dom, place: &Str, text: &Str) -> Result {
        let element = this.node(cx)?;
        settle(cx, &element, insert_adjacent(&element, place, element.document().create_text(text))).map(drop)
    }
}

impl DOMAttrMethods for Natives {
    getters! {
        get_name(attribute) -> Str = attribute.name().into();
        get_specified(_) -> bool = true;
        get_value(attribute) -> Str = attribute.content().unwrap_or_default();
        get_schema_type_info(_) -> Value = Value::NULL;
    }

    relatives! {
        get_owner_element(attribute) = attribute.parent();
    }

    fn set_value(cx: &mut Context, this: Dom, value: &Str) -> Result {
        let attribute = this.for_property(cx)?;
        loading::set_escaped_text(cx, &attribute, value)
    }

    fn construct(cx: &mut Context, this: Dom, name: &Str, value: &Str) -> Result {
        let attribute = Document::placeholder().create_attribute(insist(cx, names::check(name))?);
        attribute.set_text(value);
        this.bind(attribute);
        Ok(())
    }

    fn is_id(cx: &mut Context, this: Dom) -> Result<bool> {
        Ok(this.node(cx)?.is_id())
    }
}
