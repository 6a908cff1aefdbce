//! A document's type, its entities and notations, and references to entities.

use howdah_ext_api::loadable::*;

use super::debug::deprecate_property;
use super::error::insist;
use super::list::Source;
use super::names;
use super::wrapper::*;
use crate::binding::{Document, Format, Item, Node};

howdah_ext_api::declarations!("dom/dtd");

pub fn external_id(node: &Node, index: usize) -> Option<Str> {
    node.external_ids().into_iter().nth(index)?
}

pub fn internal_subset(dtd: &Node) -> Option<Str> {
    let declarations: Vec<_> = dtd.children().filter_map(|child| child.to_xml(Format::default())).collect();
    (!declarations.is_empty()).then(|| Str::new(&declarations.concat()))
}

fn map_of(cx: &mut Context, this: Dom, members: fn(&Node) -> Vec<Node>) -> Result<Object> {
    Source::Fixed(members(&this.for_property(cx)?).into_iter().map(Item::Node).collect()).into_map(cx)
}

impl DOMDocumentTypeMethods for Natives {
    getters! {
        get_name(dtd) -> Str = dtd.name().into();
        get_public_id(dtd) -> Str = external_id(&dtd, 0).unwrap_or_default();
        get_system_id(dtd) -> Str = external_id(&dtd, 1).unwrap_or_default();
        get_internal_subset(dtd) -> Option<Str> = internal_subset(&dtd);
    }

    fn get_entities(cx: &mut Context, this: Dom) -> Result<Object> {
        map_of(cx, this, Node::entities)
    }

    fn get_notations(cx: &mut Context, this: Dom) -> Result<Object> {
        map_of(cx, this, Node::notations)
    }
}

impl DOMNotationMethods for Natives {
    getters! {
        get_public_id(notation) -> Str = notation.first_child().and_then(|id| id.content()).unwrap_or_default();
        get_system_id(notation) -> Str = notation.last_child().and_then(|id| id.content()).unwrap_or_default();
    }
}

impl DOMEntityMethods for Natives {
    getters! {
        get_public_id(entity) -> Option<Str> = entity.notation_name().and(external_id(&entity, 0));
        get_system_id(entity) -> Option<Str> = entity.notation_name().and(external_id(&entity, 1));
        get_notation_name(entity) -> Option<Str> = entity.notation_name();
    }

    fn get_actual_encoding(cx: &mut Context, _: Dom) -> Result<Option<Str>> {
        deprecate_property(cx, "DOMEntity::$actualEncoding").map(|()| None)
    }

    fn get_encoding(cx: &mut Context, _: Dom) -> Result<Option<Str>> {
        deprecate_property(cx, "DOMEntity::$encoding").map(|()| None)
    }

    fn get_version(cx: &mut Context, _: Dom) -> Result<Option<Str>> {
        deprecate_property(cx, "DOMEntity::$version").map(|()| None)
    }
}

impl DOMEntityReferenceMethods for Natives {
    fn construct(cx: &mut Context, this: Dom, name: &Str) -> Result {
        this.bind(Document::placeholder().create_reference(insist(cx, names::check(name))?));
        Ok(())
    }
}
