//! `DOMNodeList` and `DOMNamedNodeMap`, most of which follow their tree as it changes.

use std::iter::successors;

use howdah_ext_api::loadable::*;

use super::debug;
use super::insertion::may_have_children;
use super::names::filled;
use super::namespace_node::wrap_item;
use super::wrapper::wrap_optional;
use crate::binding::{Item, Kind, Node};

howdah_ext_api::declarations!("dom/list");

/// What is in a list.
pub enum Source {
    Children(Node),
    Attributes(Node),
    /// Without a URI, the namespace does not matter. `*` matches anything.
    Elements {
        root: Node,
        name: Vec<u8>,
        uri: Option<Vec<u8>>,
    },
    ChildElements(Node),
    /// The elements below a node that pass a test.
    Matching(Node, Box<dyn Fn(&Node) -> bool>),
    Fixed(Vec<Item>),
}

impl Default for Source {
    fn default() -> Self {
        Self::Fixed(Vec::new())
    }
}

impl Source {
    pub fn into_list(self, cx: &mut Context) -> Result<Object> {
        self.into_object(cx, "DOMNodeList")
    }

    pub fn into_map(self, cx: &mut Context) -> Result<Object> {
        self.into_object(cx, "DOMNamedNodeMap")
    }

    pub fn into_object(self, cx: &mut Context, class: &str) -> Result<Object> {
        let object = cx.instantiate(class)?;
        object.state().map(|state| state.replace(List { source: self, ..List::default() }));
        Ok(object)
    }

    /// In a live list, the first node or the one after another.
    fn step(&self, from: Option<&Node>) -> Option<Node> {
        match (self, from) {
            (Self::Children(parent), None) => parent.first_child().filter(|_| may_have_children(parent)),
            (Self::Children(parent), Some(_)) if parent.kind() == Kind::EntityReference => None,
            (Self::Attributes(element), None) => element.first_attribute(),
            (Self::Children(_) | Self::Attributes(_), Some(node)) => node.next(),
            (Self::Elements { root, name, uri }, _) => {
                let is_in_namespace =
                    |node: &Node, uri: &[u8]| uri == b"*" || node.is_in(filled(Some(uri))) || node.is_in(Some(uri));
                successors(from.unwrap_or(root).next_within(root), |node| node.next_within(root)).find(|node| {
                    node.is_element()
                        && (name == b"*" || node.name() == name)
                        && uri.as_ref().is_none_or(|uri| is_in_namespace(node, uri))
                })
            }
            (Self::ChildElements(parent), None) => parent.children().find(Node::is_element),
            (Self::ChildElements(_), Some(node)) => node.following_siblings().find(Node::is_element),
            (Self::Matching(root, is_wanted), _) => {
                successors(from.unwrap_or(root).next_within(root), |node| node.next_within(root))
                    .find(|node| node.is_element() && is_wanted(node))
            }
            (Self::Fixed(_), _) => None,
        }
    }

    fn nodes_from(&self, first: Option<Node>) -> impl Iterator<Item = Node> {
        std::iter::from_fn({
            let (mut first, mut last) = (first, None);
            move || {
                last = first.take().or_else(|| self.step(Some(last.as_ref()?)));
                last.clone()
            }
        })
    }
}

/// A list, and what it has learned since any tree last changed. That makes a loop over its indexes linear.
#[derive(Default)]
pub struct List {
    source: Source,
    revision: u64,
    length: Option<usize>,
    last_read: Option<(usize, Node)>,
}

impl NativeState for List {}

impl List {
    fn refresh(&mut self) {
        if std::mem::replace(&mut self.revision, Node::revision()) != self.revision {
            (self.length, self.last_read) = (None, None);
        }
    }

    fn length(&mut self) -> i64 {
        self.refresh();
        let length = match &self.source {
            Source::Fixed(items) => items.len(),
            live => *self.length.get_or_insert_with(|| live.nodes_from(live.step(None)).count()),
        };
        length as i64
    }

    fn item(&mut self, index: i64) -> Option<Item> {
        let index = usize::try_from(index).ok()?;
        if let Source::Fixed(items) = &self.source {
            return items.get(index).cloned();
        }
        self.refresh();
        let node = match self.last_read.take() {
            Some((known, node)) if known <= index => self.source.nodes_from(Some(node)).nth(index - known),
            Some((known, node)) if known - index < index && matches!(self.source, Source::Children(_)) => {
                node.preceding_siblings().nth(known - index - 1)
            }
            _ => self.source.nodes_from(self.source.step(None)).nth(index),
        }?;
        self.last_read = Some((index, node.clone()));
        Some(Item::Node(node))
    }

    fn find(&mut self, is_wanted: impl Fn(&Node) -> bool) -> Option<Node> {
        (0..).map_while(|index| self.item(index)).find_map(|item| match item {
            Item::Node(node) if is_wanted(&node) => Some(node),
            _ => None,
        })
    }
}

type Receiver<'a> = This<'a, List>;

fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Object>> {
    let item = this.get_mut().item(index);
    item.map(|item| wrap_item(cx, item)).transpose()
}

/// A string that is no number is a name, which only some lists know.
fn at_offset(
    cx: &mut Context,
    this: Receiver,
    offset: &Value,
    has_name: fn(&Node, &[u8]) -> bool,
) -> Result<Option<Item>> {
    let is_name = offset.as_str().is_some() && !cx.call_function("is_numeric", std::slice::from_ref(offset))?.to_bool();
    match offset.as_str().filter(|_| is_name) {
        Some(name) => Ok(this.get_mut().find(|node| has_name(node, name)).map(Item::Node)),
        None => offset.to_int(cx).map(|index| this.get_mut().item(index)),
    }
}

fn refuse_change(cx: &mut Context, this: Receiver) -> Throw {
    cx.error("Error", cat!("Cannot use object of type ", this.object().class_name(), " as array"))
}

/// The members that lists and maps share.
macro_rules! collection_members {
    (is_map: $is_map:literal, has_name: $has_name:expr) => {
        fn get_length(_: &mut Context, this: Receiver) -> Result<i64> {
            Ok(this.get_mut().length())
        }

        fn count(_: &mut Context, this: Receiver) -> Result<i64> {
            Ok(this.get_mut().length())
        }

        fn get_iterator(cx: &mut Context, this: Receiver) -> Result<Object> {
            let iterator = cx.instantiate("DOMListIterator")?;
            let mut cursor = Cursor { list: Some(this.object().clone()), is_map: $is_map, ..Cursor::default() };
            cursor.go_to(0);
            iterator.state().map(|state| state.replace(cursor));
            Ok(iterator)
        }

        fn offset_get(cx: &mut Context, this: Receiver, offset: &Value) -> Result<Value> {
            if offset.is_null() {
                return Err(cx.error("Error", cat!("Cannot access ", this.object().class_name(), " without offset")));
            }
            at_offset(cx, this, offset, $has_name)?.map(|item| wrap_item(cx, item)).transpose().map(Value::from)
        }

        fn offset_exists(cx: &mut Context, this: Receiver, offset: &Value) -> Result<bool> {
            Ok(at_offset(cx, this, offset, $has_name)?.is_some())
        }

        fn offset_set(cx: &mut Context, this: Receiver, _: &Value, _: &Value) -> Result {
            Err(refuse_change(cx, this))
        }

        fn offset_unset(cx: &mut Context, this: Receiver, _: &Value) -> Result {
            Err(refuse_change(cx, this))
        }

        fn debug_info(cx: &mut Context, this: Receiver) -> Result<Value> {
            debug::describe(cx, this.object(), "length")
        }
    };
}

pub(crate) mod living;

impl DOMNodeListMethods for Natives {
    collection_members!(is_map: false, has_name: |_, _| false);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Value> {
        item(cx, this, index).map(Value::from)
    }
}

impl DOMNamedNodeMapMethods for Natives {
    collection_members!(is_map: true, has_name: |node, name| node.name() == name);

    fn item(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Object>> {
        if !(0..=i64::from(i32::MAX)).contains(&index) {
            return Err(cx.argument_error(1, "must be between 0 and 2147483647"));
        }
        item(cx, this, index)
    }

    fn get_named_item(cx: &mut Context, this: Receiver, name: &Str) -> Result<Option<Object>> {
        let node = this.get_mut().find(|node| node.name() == name.as_bytes());
        wrap_optional(cx, node)
    }

    fn get_named_item_ns(cx: &mut Context, this: Receiver, uri: Option<&Str>, name: &Str) -> Result<Option<Object>> {
        let node = this.get_mut().find(|node| {
            node.name() == name.as_bytes() && (node.kind() != Kind::Attribute || node.is_in(uri.map(Str::as_bytes)))
        });
        wrap_optional(cx, node)
    }
}

/// A place in a list.
#[derive(Default)]
pub struct Cursor {
    list: Option<Object>,
    is_map: bool,
    index: i64,
    current: Option<Item>,
}

impl NativeState for Cursor {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.list.iter().for_each(|list| tracer.object(list));
    }
}

impl Cursor {
    fn go_to(&mut self, index: i64) {
        let Some(list) = self.list.as_ref().and_then(Object::state::<List>) else { return };
        let mut list = list.borrow_mut();
        self.index = index;
        self.current = match (&list.source, &self.current) {
            // PHP follows the chain of siblings, wherever the loop's body has put the current one.
            (siblings @ (Source::Children(_) | Source::Attributes(_)), Some(Item::Node(node))) if index > 0 => {
                siblings.step(Some(node)).map(Item::Node)
            }
            _ => list.item(index),
        };
    }
}

impl DOMListIteratorMethods for Natives {
    fn current(cx: &mut Context, this: This<Cursor>) -> Result<Value> {
        let current = this.get().current.clone();
        current.map(|item| wrap_item(cx, item)).transpose().map(Value::from)
    }

    fn key(_: &mut Context, this: This<Cursor>) -> Result<Value> {
        Ok(match &*this.get() {
            Cursor { is_map: true, current: Some(Item::Node(node)), .. } => node.name().into(),
            Cursor { index, .. } => (*index).into(),
        })
    }

    fn next(_: &mut Context, this: This<Cursor>) -> Result {
        let cursor = &mut *this.get_mut();
        if cursor.current.is_some() {
            cursor.go_to(cursor.index + 1);
        }
        Ok(())
    }

    fn valid(_: &mut Context, this: This<Cursor>) -> Result<bool> {
        Ok(this.get().current.is_some())
    }

    fn rewind(_: &mut Context, this: This<Cursor>) -> Result {
        this.get_mut().go_to(0);
        Ok(())
    }
}
