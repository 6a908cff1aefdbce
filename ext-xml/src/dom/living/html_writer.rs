//! The HTML standard's way to write a tree.

use howdah_ext_api::loadable::{Str, cat};

use super::naming::{HTML, MATHML, SVG};
use super::tree::{Visit, walk};
use crate::binding::{Kind, Node};
use crate::dom::character_data::data;

const VOID: &str = "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr";
const RAW_TEXT: &str = "style script xmp iframe noembed noframes plaintext";

fn is_one_of(element: &Node, names: &str) -> bool {
    names.split(' ').any(|name| name.as_bytes() == element.name()) && element.is_in(Some(HTML))
}

/// Whether an element is one of HTML's that have no end tag.
pub fn is_void(element: &Node) -> bool {
    is_one_of(element, VOID)
}

fn escape(output: &mut Vec<u8>, mut text: &[u8], is_attribute: bool) {
    loop {
        let (replacement, length) = match text {
            [] => return,
            [b'&', ..] => (&b"&amp;"[..], 1),
            [0xc2, 0xa0, ..] => (&b"&nbsp;"[..], 2),
            [b'"', ..] if is_attribute => (&b"&quot;"[..], 1),
            [b'<', ..] if !is_attribute => (&b"&lt;"[..], 1),
            [b'>', ..] if !is_attribute => (&b"&gt;"[..], 1),
            [_, rest @ ..] => {
                let length = 1 + rest.iter().take_while(|byte| !b"&\"<>\xc2".contains(byte)).count();
                (&text[..length], length)
            }
        };
        output.extend(replacement);
        text = &text[length..];
    }
}

fn tag_of(element: &Node) -> Str {
    let is_known = [HTML, SVG, MATHML].into_iter().any(|uri| element.is_in(Some(uri)));
    if is_known { element.name().into() } else { element.qualified_name() }
}

fn write_start_tag(output: &mut Vec<u8>, element: &Node) {
    output.extend(cat!("<", tag_of(element)));
    for attribute in element.attributes() {
        output.extend(cat!(" ", attribute.qualified_name(), "=\""));
        escape(output, &data(&attribute), true);
        output.push(b'"');
    }
    output.push(b'>');
}

/// A node and all below it, in UTF-8.
pub fn write(root: &Node) -> Vec<u8> {
    let (mut output, mut void) = (Vec::new(), None);
    for (visit, node) in walk(root) {
        match (visit, node.kind()) {
            // What a script has put into a void element is not written.
            _ if void.is_some() => _ = void.take_if(|void| *void == node),
            (Visit::Enter, Kind::Element) => {
                write_start_tag(&mut output, &node);
                void = Some(node).filter(is_void);
            }
            (Visit::Leave, Kind::Element) => output.extend(cat!("</", tag_of(&node), ">")),
            (Visit::Enter, Kind::Text | Kind::CData) if node.parent().is_some_and(|it| is_one_of(&it, RAW_TEXT)) => {
                output.extend(data(&node).as_bytes());
            }
            (Visit::Enter, Kind::Text | Kind::CData) => escape(&mut output, &data(&node), false),
            (Visit::Enter, Kind::Comment) => output.extend(cat!("<!--", data(&node), "-->")),
            (Visit::Enter, Kind::Instruction) => output.extend(cat!("<?", node.name(), " ", data(&node), ">")),
            (Visit::Enter, Kind::Dtd) => output.extend(cat!("<!DOCTYPE ", node.name(), ">")),
            (Visit::Enter, Kind::EntityReference) => output.extend(cat!("&", node.name(), ";")),
            _ => {}
        }
    }
    output
}
