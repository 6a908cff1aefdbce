//! Text, comments, CDATA sections and processing instructions. Offsets count characters.

use std::ops::Range;

use howdah_ext_api::loadable::*;

use super::error::{Checked, Fault, insist, settle};
use super::names;
use super::wrapper::*;
use crate::binding::{Document, Node};

howdah_ext_api::declarations!("dom/character_data");

pub fn data(node: &Node) -> Str {
    node.content().unwrap_or_default()
}

/// Where each character of UTF-8 starts.
pub fn character_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    text.iter().enumerate().filter(|(_, byte)| *byte & 0xC0 != 0x80).map(|(index, _)| index)
}

/// The bytes of `count` characters, or of as many as there are.
pub fn span(text: &[u8], offset: i64, count: i64) -> Checked<Range<usize>> {
    let [offset, count] =
        [offset, count].map(|number| i32::try_from(number).ok().and_then(|number| usize::try_from(number).ok()));
    let (offset, count) = offset.zip(count).ok_or(Fault::IndexSize)?;
    let start = character_starts(text).chain([text.len()]).nth(offset).ok_or(Fault::IndexSize)?;
    Ok(start..character_starts(&text[start..]).nth(count).map_or(text.len(), |length| start + length))
}

pub fn whole_text(node: &Node) -> Str {
    let is_text = |node: &Node| node.kind().is_text();
    let first = node.preceding_siblings().take_while(is_text).last().unwrap_or_else(|| node.clone());
    let run = std::iter::successors(Some(first), Node::next).take_while(is_text);
    Str::new(&run.flat_map(|node| data(&node).to_vec()).collect::<Vec<_>>())
}

/// Moves a text's bytes from `start` on to a new node after it.
pub fn split(node: &Node, start: usize) -> Node {
    let text = data(node);
    let rest = node.document().create_text(&text[start..]);
    node.set_text(&text[..start]);
    node.parent().map(|parent| parent.insert(&rest, node.next().as_ref()));
    rest
}

fn construct(this: Dom, make: fn(&Document, &[u8]) -> Node, data: &[u8]) -> Result {
    this.bind(make(&Document::placeholder(), data));
    Ok(())
}

impl DOMCharacterDataMethods for Natives {
    child_node_members!();

    getters! {
        get_data(node) -> Str = data(&node);
        get_length(node) -> i64 = character_starts(&data(&node)).count() as i64;
    }

    fn set_data(cx: &mut Context, this: Dom, data: &Str) -> Result {
        this.for_property(cx).map(|node| node.set_text(data))
    }

    fn append_data(cx: &mut Context, this: Dom, data: &Str) -> Result {
        this.node(cx).map(|node| node.append_data(data))
    }

    fn substring_data(cx: &mut Context, this: Dom, offset: i64, count: i64) -> Result<Value> {
        let node = this.node(cx)?;
        let text = data(&node);
        settle(cx, &node, span(&text, offset, count).map(|span| Str::new(&text[span]))).map(thunk::or_false)
    }

    fn insert_data(cx: &mut Context, this: Dom, offset: i64, data: &Str) -> Result<bool> {
        Self::replace_data(cx, this, offset, 0, data)
    }

    fn delete_data(cx: &mut Context, this: Dom, offset: i64, count: i64) -> Result<bool> {
        Self::replace_data(cx, this, offset, count, &Str::default())
    }

    fn replace_data(cx: &mut Context, this: Dom, offset: i64, count: i64, new: &Str) -> Result<bool> {
        let node = this.node(cx)?;
        let text = data(&node);
        let replaced =
            span(&text, offset, count).map(|span| node.set_text(&cat!(text[..span.start], new, text[span.end..])));
        Ok(settle(cx, &node, replaced)?.is_some())
    }
}

impl DOMTextMethods for Natives {
    getters! {
        get_whole_text(node) -> Str = whole_text(&node);
    }

    fn construct(_: &mut Context, this: Dom, data: &Str) -> Result {
        construct(this, Document::create_text, data)
    }

    fn is_whitespace_in_element_content(cx: &mut Context, this: Dom) -> Result<bool> {
        Ok(this.node(cx)?.is_blank())
    }

    fn is_element_content_whitespace(cx: &mut Context, this: Dom) -> Result<bool> {
        Self::is_whitespace_in_element_content(cx, this)
    }

    fn split_text(cx: &mut Context, this: Dom, offset: i64) -> Result<Value> {
        let node = this.node(cx)?;
        if offset < 0 {
            return Err(cx.argument_error(1, "must be greater than or equal to 0"));
        }
        let Ok(Range { start, .. }) = span(&data(&node), offset, 0) else { return Ok(false.into()) };
        wrap(cx, split(&node, start)).map(Value::from)
    }
}

impl DOMCommentMethods for Natives {
    fn construct(_: &mut Context, this: Dom, data: &Str) -> Result {
        construct(this, Document::create_comment, data)
    }
}

impl DOMCdataSectionMethods for Natives {
    fn construct(_: &mut Context, this: Dom, data: &Str) -> Result {
        construct(this, Document::create_cdata, data)
    }
}

impl DOMProcessingInstructionMethods for Natives {
    getters! {
        get_target(node) -> Str = node.name().into();
        get_data(node) -> Str = data(&node);
    }

    fn set_data(cx: &mut Context, this: Dom, data: &Str) -> Result {
        <Self as DOMCharacterDataMethods>::set_data(cx, this, data)
    }

    fn construct(cx: &mut Context, this: Dom, name: &Str, value: &Str) -> Result {
        let data = (cx.argument_count() > 1).then_some(value.as_bytes());
        this.bind(Document::placeholder().create_instruction(insist(cx, names::check(name))?, data));
        Ok(())
    }
}
