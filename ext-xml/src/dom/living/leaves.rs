//! The nodes that hold no elements: text, comments, processing instructions, and a document's type with its parts.

use howdah_ext_api::loadable::*;

use crate::binding::{Item, Node};
use crate::dom::character_data::{character_starts, data, span, whole_text};
use crate::dom::dtd::{external_id, internal_subset};
use crate::dom::error::{Fault, insist, settle};
use crate::dom::list::Source;
use crate::dom::wrapper::*;

howdah_ext_api::declarations!("dom/living/leaves");

/// The bytes of some characters. A negative count is a large one, as in the standard.
fn range(cx: &mut Context, text: &[u8], offset: i64, count: i64) -> Result<std::ops::Range<usize>> {
    insist(cx, span(text, offset, if count < 0 { i32::MAX.into() } else { count }))
}

fn map_of(cx: &mut Context, this: Dom, members: fn(&Node) -> Vec<Node>) -> Result<Object> {
    let items = members(&this.for_property(cx)?).into_iter().map(Item::Node).collect();
    Source::Fixed(items).into_object(cx, "Dom\\DtdNamedNodeMap")
}

impl CharacterDataMethods for Natives {
    child_node_members!();

    getters! {
        get_data(node) -> Str = data(&node);
        get_length(node) -> i64 = character_starts(&data(&node)).count() as i64;
    }

    fn set_data(cx: &mut Context, this: Dom, data: &Str) -> Result {
        this.for_property(cx).map(|node| node.set_text(data))
    }

    fn substring_data(cx: &mut Context, this: Dom, offset: i64, count: i64) -> Result<Str> {
        let text = data(&this.node(cx)?);
        range(cx, &text, offset, count).map(|range| Str::new(&text[range]))
    }

    fn append_data(cx: &mut Context, this: Dom, data: &Str) -> Result {
        this.node(cx).map(|node| node.append_data(data))
    }

    fn insert_data(cx: &mut Context, this: Dom, offset: i64, data: &Str) -> Result {
        Self::replace_data(cx, this, offset, 0, data)
    }

    fn delete_data(cx: &mut Context, this: Dom, offset: i64, count: i64) -> Result {
        Self::replace_data(cx, this, offset, count, &Str::default())
    }

    fn replace_data(cx: &mut Context, this: Dom, offset: i64, count: i64, new: &Str) -> Result {
        let node = this.node(cx)?;
        let text = data(&node);
        range(cx, &text, offset, count).map(|range| node.set_text(&cat!(text[..range.start], new, text[range.end..])))
    }
}

impl TextMethods for Natives {
    getters! {
        get_whole_text(node) -> Str = whole_text(&node);
    }

    fn split_text(cx: &mut Context, this: Dom, offset: i64) -> Result<Object> {
        if offset < 0 {
            return Err(cx.argument_error(1, "must be greater than or equal to 0"));
        }
        let node = this.node(cx)?;
        let start = range(cx, &data(&node), offset, 0)?.start;
        wrap(cx, crate::dom::character_data::split(&node, start))
    }
}

impl ProcessingInstructionMethods for Natives {
    getters! {
        get_target(node) -> Str = node.name().into();
    }
}

impl DocumentTypeMethods for Natives {
    child_node_methods!();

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

impl NotationMethods for Natives {
    getters! {
        get_public_id(notation) -> Str = notation.first_child().as_ref().map(data).unwrap_or_default();
        get_system_id(notation) -> Str = notation.last_child().as_ref().map(data).unwrap_or_default();
    }
}

impl EntityMethods for Natives {
    getters! {
        get_public_id(entity) -> Option<Str> = entity.notation_name().and(external_id(&entity, 0));
        get_system_id(entity) -> Option<Str> = entity.notation_name().and(external_id(&entity, 1));
        get_notation_name(entity) -> Option<Str> = entity.notation_name();
    }
}
