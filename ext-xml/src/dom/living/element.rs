//! `Dom\Element` and `Dom\Attr`.

use howdah_ext_api::loadable::*;

use super::insertion::{Place, place};
use super::naming::{Name, attach, declared_by, find_attribute, is_html, plain_attribute, tag_name};
use super::tree::{Visit, walk};
use super::{markup, selector, tokens};
use crate::binding::{Namespace, Node};
use crate::dom::character_data::data;
use crate::dom::error::{Fault, insist, settle};
use crate::dom::list::Source;
use crate::dom::loading;
use crate::dom::names::{self, filled};
use crate::dom::wrapper::*;

howdah_ext_api::declarations!("dom/living/element");

fn named(cx: &mut Context, this: Dom, name: &Str) -> Result<Option<Node>> {
    Ok(find_attribute(&this.node(cx)?, name))
}

fn named_in(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<Option<Node>> {
    Ok(this.node(cx)?.attribute(local, filled(uri)))
}

fn set_plain(cx: &mut Context, this: Dom, name: &[u8], value: &[u8]) -> Result {
    this.node(cx).map(|element| Name::new(None, None, name).store(&element, value))
}

fn mark_as_id(cx: &mut Context, attribute: Option<Node>, is_id: bool) -> Result {
    attribute.map(|attribute| attribute.set_is_id(is_id)).ok_or_else(|| Fault::NotFound.throw(cx))
}

fn place_of(cx: &mut Context, position: &Object) -> Result<Place> {
    Ok(match cx.get_property(position, b"value", None)?.as_str().map(Str::as_bytes) {
        Some(b"beforebegin") => Place::Before,
        Some(b"afterbegin") => Place::Start,
        Some(b"beforeend") => Place::End,
        _ => Place::After,
    })
}

/// Adds a `Dom\NamespaceInfo` to a list for each prefix that is declared at an element, the outermost first.
fn list_namespaces(cx: &mut Context, element: &Node, list: &mut Array) -> Result {
    const CLASS: &str = "Dom\\NamespaceInfo";
    let mut in_scope: Vec<Namespace> = Vec::new();
    for ancestor in element.self_and_ancestors() {
        for declared in Vec::from_iter(ancestor.attributes()).iter().rev().filter_map(declared_by) {
            if in_scope.iter().all(|nearer| nearer.prefix.as_deref() != declared.prefix.as_deref()) {
                in_scope.push(declared);
            }
        }
    }
    for Namespace { prefix, uri } in in_scope.into_iter().rev().filter(|namespace| !namespace.uri.is_empty()) {
        let (info, element) = (cx.instantiate(CLASS)?, wrap(cx, element.clone())?);
        for (name, value) in
            [("prefix", Value::from(prefix)), ("namespaceURI", uri.into()), ("element", element.into())]
        {
            cx.set_property(&info, name.as_bytes(), value, Some(CLASS))?;
        }
        list.push(info);
    }
    Ok(())
}

impl AttrMethods for Natives {
    name_members!();

    getters! {
        get_name(attribute) -> Str = attribute.qualified_name();
        get_value(attribute) -> Str = data(&attribute);
        get_specified(_) -> bool = true;
        is_id(attribute) -> bool = attribute.is_id();
    }

    relatives! {
        get_owner_element(attribute) = attribute.parent();
    }

    fn set_value(cx: &mut Context, this: Dom, value: &Str) -> Result {
        this.for_property(cx).map(|attribute| attribute.set_text(value))
    }
}

impl ElementMethods for Natives {
    name_members!();
    parent_node_members!();
    selection_members!();
    child_node_members!();
    collection_searches!();

    getters! {
        get_tag_name(element) -> Str = tag_name(&element);
        get_id(element) -> Str = plain_attribute(&element, b"id").unwrap_or_default();
        get_class_name(element) -> Str = plain_attribute(&element, b"class").unwrap_or_default();
        get_substituted_node_value(element) -> Str = data(&element);
        get_inner_html(element) -> Str = Str::new(&markup::write(element.children()));
        get_outer_html(element) -> Str = Str::new(&markup::write([element]));
        has_attributes(element) -> bool = element.first_attribute().is_some();
        get_attribute_names(element) -> Array = element.attributes().map(|it| it.qualified_name()).collect();
    }

    fn set_id(cx: &mut Context, this: Dom, id: &Str) -> Result {
        set_plain(cx, this, b"id", id)
    }

    fn set_class_name(cx: &mut Context, this: Dom, names: &Str) -> Result {
        set_plain(cx, this, b"class", names)
    }

    fn get_class_list(cx: &mut Context, this: Dom) -> Result<Object> {
        let element = this.for_property(cx)?;
        tokens::list_of(cx, element)
    }

    fn get_attributes(cx: &mut Context, this: Dom) -> Result<Object> {
        Source::Attributes(this.for_property(cx)?).into_object(cx, "Dom\\NamedNodeMap")
    }

    fn set_substituted_node_value(cx: &mut Context, this: Dom, text: &Str) -> Result {
        let element = this.for_property(cx)?;
        loading::set_escaped_text(cx, &element, text)
    }

    fn set_inner_html(cx: &mut Context, this: Dom, text: &Str) -> Result {
        let element = this.for_property(cx)?;
        markup::insert(cx, &element, Place::Content, text)
    }

    fn set_outer_html(cx: &mut Context, this: Dom, text: &Str) -> Result {
        let element = this.for_property(cx)?;
        insist(cx, Fault::InvalidModification.unless(element.parent().is_none_or(|it| !it.kind().is_document())))?;
        element.parent().map_or(Ok(()), |_| markup::insert(cx, &element, Place::Instead, text))
    }

    fn get_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<Option<Str>> {
        Ok(named(cx, this, name)?.as_ref().map(data))
    }

    fn get_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<Option<Str>> {
        Ok(named_in(cx, this, uri, local)?.as_ref().map(data))
    }

    fn set_attribute(cx: &mut Context, this: Dom, name: &Str, value: &Str) -> Result {
        insist(cx, names::check(name))?;
        let name = if is_html(&this.node(cx)?) { Str::new(&name.to_ascii_lowercase()) } else { name.clone() };
        let existing = named(cx, this, &name)?.map(|attribute| attribute.set_text(value));
        existing.map_or_else(|| set_plain(cx, this, &name, value), Ok)
    }

    fn set_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str, value: &Str) -> Result {
        let element = this.node(cx)?;
        insist(cx, Name::checked(filled(uri), name)).map(|name| name.store(&element, value))
    }

    fn remove_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result {
        named(cx, this, name).map(|attribute| attribute.iter().for_each(Node::detach))
    }

    fn remove_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result {
        named_in(cx, this, uri, local).map(|attribute| attribute.iter().for_each(Node::detach))
    }

    fn toggle_attribute(cx: &mut Context, this: Dom, name: &Str, force: Option<bool>) -> Result<bool> {
        insist(cx, names::check(name))?;
        let attribute = named(cx, this, name)?;
        let is_wanted = force.unwrap_or(attribute.is_none());
        match attribute {
            Some(attribute) if !is_wanted => attribute.detach(),
            None if is_wanted => Self::set_attribute(cx, this, name, &Str::default())?,
            _ => {}
        }
        Ok(is_wanted)
    }

    fn has_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<bool> {
        Ok(named(cx, this, name)?.is_some())
    }

    fn has_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<bool> {
        Ok(named_in(cx, this, uri, local)?.is_some())
    }

    fn get_attribute_node(cx: &mut Context, this: Dom, name: &Str) -> Result<Option<Object>> {
        named(cx, this, name).and_then(|attribute| wrap_optional(cx, attribute))
    }

    fn get_attribute_node_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str) -> Result<Option<Object>> {
        named_in(cx, this, uri, local).and_then(|attribute| wrap_optional(cx, attribute))
    }

    fn set_attribute_node(cx: &mut Context, this: Dom, attribute: &Object) -> Result<Option<Object>> {
        let (element, attribute) = (this.node(cx)?, attribute.node(cx)?);
        insist(cx, Fault::AttributeInUse.unless(attribute.parent().is_none_or(|owner| owner == element)))?;
        let old =
            element.attribute(attribute.name(), attribute.namespace_uri().as_deref()).filter(|old| *old != attribute);
        if attribute.parent().is_none() {
            let next = old.as_ref().and_then(Node::next);
            old.iter().for_each(Node::detach);
            attach(&element, &attribute, next.as_ref());
        }
        wrap_optional(cx, old)
    }

    fn set_attribute_node_ns(cx: &mut Context, this: Dom, attribute: &Object) -> Result<Option<Object>> {
        Self::set_attribute_node(cx, this, attribute)
    }

    fn remove_attribute_node(cx: &mut Context, this: Dom, object: &Object) -> Result<Object> {
        let (element, attribute) = (this.node(cx)?, object.node(cx)?);
        insist(cx, Fault::NotFound.unless(attribute.parent() == Some(element)))?;
        attribute.detach();
        Ok(object.clone())
    }

    fn insert_adjacent_element(
        cx: &mut Context,
        this: Dom,
        position: &Object,
        object: &Object,
    ) -> Result<Option<Object>> {
        let (origin, at, element) = (this.node(cx)?, place_of(cx, position)?, object.node(cx)?);
        if !element.shares_document_with(&origin) {
            element.move_to(&origin.document());
        }
        Ok(place(cx, &origin, at, &[element])?.then(|| object.clone()))
    }

    fn insert_adjacent_text(cx: &mut Context, this: Dom, position: &Object, text: &Str) -> Result {
        let (origin, at) = (this.node(cx)?, place_of(cx, position)?);
        place(cx, &origin, at, &[origin.document().create_text(text)]).map(drop)
    }

    fn insert_adjacent_html(cx: &mut Context, this: Dom, position: &Object, text: &Str) -> Result {
        let (origin, at) = (this.node(cx)?, place_of(cx, position)?);
        let has_room =
            matches!(at, Place::Start | Place::End) || origin.parent().is_some_and(|it| !it.kind().is_document());
        insist(cx, Fault::NoModification.unless(has_room))?;
        markup::insert(cx, &origin, at, text)
    }

    fn set_id_attribute(cx: &mut Context, this: Dom, name: &Str, is_id: bool) -> Result {
        named(cx, this, name).and_then(|attribute| mark_as_id(cx, attribute, is_id))
    }

    fn set_id_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, local: &Str, is_id: bool) -> Result {
        named_in(cx, this, uri, local).and_then(|attribute| mark_as_id(cx, attribute, is_id))
    }

    fn set_id_attribute_node(cx: &mut Context, this: Dom, attribute: &Object, is_id: bool) -> Result {
        let (element, attribute) = (Some(this.node(cx)?), attribute.node(cx)?);
        mark_as_id(cx, Some(attribute).filter(|attribute| attribute.parent() == element), is_id)
    }

    fn closest(cx: &mut Context, this: Dom, text: &Str) -> Result<Option<Object>> {
        let (element, selectors) = (this.node(cx)?, selector::parse(cx, text)?);
        wrap_optional(cx, element.self_and_ancestors().find(|node| selectors.accepts(node)))
    }

    fn matches(cx: &mut Context, this: Dom, text: &Str) -> Result<bool> {
        Ok(selector::parse(cx, text)?.accepts(&this.node(cx)?))
    }

    fn get_in_scope_namespaces(cx: &mut Context, this: Dom) -> Result<Array> {
        let (element, mut list) = (this.node(cx)?, Array::new());
        list_namespaces(cx, &element, &mut list).map(|()| list)
    }

    fn get_descendant_namespaces(cx: &mut Context, this: Dom) -> Result<Array> {
        let (root, mut list) = (this.node(cx)?, Array::new());
        for (_, element) in walk(&root).filter(|(visit, node)| *visit == Visit::Enter && node.is_element()) {
            list_namespaces(cx, &element, &mut list)?;
        }
        Ok(list)
    }
}
