//! CSS selectors, and which elements they accept.

mod parser;

use std::iter::successors;

use howdah_ext_api::loadable::*;

use super::naming::{HTML, find_attribute, is_html, plain_attribute};
use super::tokens::{has_class, is_same_name, split};
use crate::binding::{Kind, Node};
use crate::dom::character_data::data;
use crate::dom::error::Fault;

/// Alternatives, as between commas.
pub struct Selectors(Vec<Chain>);

/// Each element's tests, with how it stands to the element before. The first's relation counts only within `:has`.
type Chain = Vec<(Relation, Vec<Test>)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

enum Test {
    Name(Vec<u8>),
    Id(Vec<u8>),
    Class(Vec<u8>),
    /// With the first byte of any operator, the operand, and whether case is ignored.
    Attribute(Vec<u8>, Option<(u8, Vec<u8>, bool)>),
    Position(Position),
    State(fn(&Node) -> bool),
    Any(Selectors),
    None(Selectors),
    Has(Selectors),
}

/// `:nth-child` and its kin: the element's number is `step * n + offset` for some natural `n`.
struct Position {
    step: i64,
    offset: i64,
    counts_backwards: bool,
    counts_own_type: bool,
    among: Option<Selectors>,
}

pub fn parse(cx: &mut Context, text: &[u8]) -> Result<Selectors> {
    parser::parse(text)
        .map_err(|token| Fault::Syntax.explain(cx, &format!("Invalid selector (Selectors. Unexpected token: {token})")))
}

fn is_html_one_of(element: &Node, names: &[&str]) -> bool {
    names.iter().any(|name| name.as_bytes() == element.name()) && element.is_in(Some(HTML))
}

fn has(element: &Node, attribute: &str) -> bool {
    element.attribute(attribute.as_bytes(), None).is_some()
}

fn is_field(element: &Node) -> bool {
    is_html_one_of(element, &["input", "select", "textarea"])
}

fn is_disabled(element: &Node) -> bool {
    let is_control = is_field(element) || is_html_one_of(element, &["button", "fieldset"]);
    let disables = |node: Node| has(&node, "disabled") && (node == *element || is_html_one_of(&node, &["fieldset"]));
    is_control && element.self_and_ancestors().any(disables)
}

fn is_checked(element: &Node) -> bool {
    let kind = plain_attribute(element, b"type").unwrap_or_default().to_ascii_lowercase();
    is_html_one_of(element, &["input"]) && matches!(&kind[..], b"checkbox" | b"radio") && has(element, "checked")
        || is_html_one_of(element, &["option"]) && has(element, "selected")
}

fn is_writable(element: &Node) -> bool {
    is_html_one_of(element, &["input", "textarea"]) && !has(element, "readonly") && !is_disabled(element)
}

/// The test for a pseudo-class that takes no argument and counts no siblings.
fn state_named(name: &[u8]) -> Option<fn(&Node) -> bool> {
    Some(match name {
        b"root" => |element| {
            element.parent().is_some_and(|parent| parent.kind().is_document() || parent.kind() == Kind::Fragment)
        },
        b"empty" => |element| element.children().all(|child| matches!(child.kind(), Kind::Comment | Kind::Instruction)),
        b"link" | b"any-link" => |element| is_html_one_of(element, &["a", "area"]) && has(element, "href"),
        b"checked" => is_checked,
        b"disabled" => is_disabled,
        b"enabled" => |element| !is_disabled(element),
        b"required" => |element| is_field(element) && has(element, "required"),
        b"optional" => |element| is_field(element) && !has(element, "required"),
        b"read-write" => is_writable,
        b"read-only" => |element| !is_writable(element),
        b"placeholder-shown" => {
            |element| is_html_one_of(element, &["input", "textarea"]) && has(element, "placeholder")
        }
        // Nobody points at a document here.
        b"active" | b"focus" | b"hover" => |_| false,
        _ => return None,
    })
}

fn compares(own: &[u8], operator: u8, wanted: &[u8]) -> bool {
    match operator {
        b'=' => own == wanted,
        b'|' => own.strip_prefix(wanted).is_some_and(|rest| matches!(rest, [] | [b'-', ..])),
        _ if wanted.is_empty() => false,
        b'~' => split(own).any(|word| word == wanted),
        b'^' => own.starts_with(wanted),
        b'$' => own.ends_with(wanted),
        _ => own.windows(wanted.len()).any(|window| window == wanted),
    }
}

impl Position {
    fn accepts(&self, element: &Node) -> bool {
        let counts = |node: &Node| {
            let is_own_type = || node.name() == element.name() && node.is_in(element.namespace_uri().as_deref());
            node.is_element()
                && (!self.counts_own_type || is_own_type())
                && self.among.as_ref().is_none_or(|it| it.accepts(node))
        };
        let step = if self.counts_backwards { Node::next } else { Node::previous };
        // Without a step, counting can stop at the one number that is wanted.
        let most = if self.step == 0 { self.offset.max(0) as usize } else { usize::MAX };
        let distance = successors(step(element), step).filter(counts).take(most).count() as i64 + 1 - self.offset;
        counts(element)
            && if self.step == 0 { distance == 0 } else { distance % self.step == 0 && distance / self.step >= 0 }
    }
}

impl Test {
    fn accepts(&self, element: &Node) -> bool {
        match self {
            Self::Name(name) => element.name() == name || element.name().eq_ignore_ascii_case(name) && is_html(element),
            Self::Id(id) => plain_attribute(element, b"id").is_some_and(|own| is_same_name(element, &own, id)),
            Self::Class(name) => has_class(element, name),
            Self::Attribute(name, comparison) => {
                find_attribute(element, name).is_some_and(|attribute| match comparison {
                    None => true,
                    Some((operator, wanted, false)) => compares(&data(&attribute), *operator, wanted),
                    Some((operator, wanted, true)) => {
                        compares(&data(&attribute).to_ascii_lowercase(), *operator, &wanted.to_ascii_lowercase())
                    }
                })
            }
            Self::Position(position) => position.accepts(element),
            Self::State(test) => test(element),
            Self::Any(selectors) => selectors.accepts(element),
            Self::None(selectors) => !selectors.accepts(element),
            Self::Has(selectors) => selectors.0.iter().any(|chain| is_followed_by(element, chain)),
        }
    }
}

fn passes(node: &Node, tests: &[Test]) -> bool {
    node.is_element() && tests.iter().all(|test| test.accepts(node))
}

/// How a chain fares at an element.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Yes,
    No,
    /// Nor would it at any ancestor, which keeps a search from taking exponential time.
    NorAbove,
}

/// Whether a chain can end at an element.
fn fit(element: &Node, chain: &[(Relation, Vec<Test>)]) -> Fit {
    let Some(((relation, tests), before)) = chain.split_last() else { return Fit::Yes };
    if !passes(element, tests) {
        return Fit::No;
    }
    let mut earlier = element.preceding_siblings().filter(Node::is_element).map(|node| fit(&node, before));
    let mut above = element.self_and_ancestors().skip(1).map(|node| fit(&node, before));
    match relation {
        _ if before.is_empty() => Fit::Yes,
        Relation::Descendant => above.find(|&fit| fit != Fit::No).unwrap_or(Fit::NorAbove),
        Relation::Child => above.next().unwrap_or(Fit::NorAbove),
        Relation::NextSibling => earlier.next().unwrap_or(Fit::No),
        Relation::LaterSibling => earlier.find(|&fit| fit != Fit::No).unwrap_or(Fit::No),
    }
}

/// Whether a chain can start from an element, which its first relation refers to.
fn is_followed_by(element: &Node, chain: &[(Relation, Vec<Test>)]) -> bool {
    let Some(((relation, tests), rest)) = chain.split_first() else { return true };
    let goes_on = |node: Node| passes(&node, tests) && is_followed_by(&node, rest);
    match relation {
        Relation::Descendant => element.descendants().any(goes_on),
        Relation::Child => element.children().any(goes_on),
        Relation::NextSibling => element.following_siblings().find(Node::is_element).is_some_and(goes_on),
        Relation::LaterSibling => element.following_siblings().any(goes_on),
    }
}

impl Selectors {
    pub fn accepts(&self, node: &Node) -> bool {
        self.0.iter().any(|chain| fit(node, chain) == Fit::Yes)
    }
}
