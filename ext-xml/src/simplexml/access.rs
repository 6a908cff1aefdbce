//! `->` and `[]` on a `SimpleXMLElement`.

use howdah_ext_api::loadable::*;

use super::selection::{Axis, Selection, is_root, own_text};
use crate::binding::{Kind, Namespace, Node};

/// What is asked of a selection.
pub enum Step {
    Element(Str),
    Attribute(Str),
    Index(i64),
    Append,
}

impl Step {
    pub fn property(selection: &Selection, name: &Str) -> Self {
        if selection.is_of_attributes() { Self::Attribute(name.clone()) } else { Self::Element(name.clone()) }
    }

    pub fn offset(cx: &mut Context, offset: &Value) -> Result<Self> {
        Ok(match offset.view() {
            View::Null => Self::Append,
            View::Int(index) => Self::Index(index),
            _ => Self::Attribute(offset.to_str(cx)?),
        })
    }
}

/// Adds an element that has no children yet.
pub fn add_element(parent: &Node, name: &[u8], namespace: Option<&Namespace>) -> Option<Node> {
    let element = parent.document().create_element(name);
    parent.append(&element).then(|| {
        element.set_namespace(namespace);
        element
    })
}

fn warn_of_gap(cx: &mut Context, first: &Node, index: i64, count: usize) -> Result {
    cx.warn(cat!(
        "Cannot add element ",
        first.name(),
        " number ",
        index,
        " when only ",
        count as i64,
        " such elements exist"
    ))
}

impl Selection {
    /// The element whose children and attributes are reached by name.
    fn owner(&self) -> Option<Node> {
        if matches!(self.axis, Axis::Named(_)) { self.first() } else { self.node.clone() }
    }

    fn elements_named<'a>(&'a self, name: &'a [u8]) -> impl Iterator<Item = Node> {
        let children = self.owner().into_iter().flat_map(|owner| owner.children());
        children.filter(move |child| child.is_element() && child.name() == name && self.filter.accepts(child))
    }

    /// The first node that a step leads to.
    pub fn find(&self, step: &Step) -> Option<Node> {
        match (step, &self.axis) {
            (Step::Append, _) | (Step::Attribute(_), Axis::Children) => None,
            (Step::Element(name), _) => self.elements_named(name).next(),
            (Step::Attribute(name), Axis::Attributes(_)) => {
                self.members().find(|attribute| attribute.name() == &**name)
            }
            (Step::Attribute(name), _) => self
                .owner()?
                .attributes()
                .find(|attribute| attribute.name() == &**name && self.filter.accepts(attribute)),
            (&Step::Index(index), Axis::Itself) => self.node.clone().filter(|_| index == 0),
            (&Step::Index(index), _) => self.members().nth(index.try_into().ok()?),
        }
    }

    /// What `empty` says.
    pub fn lacks_value(&self, step: &Step) -> bool {
        self.find(step).is_none_or(|node| match node.first_child() {
            Some(child) => {
                child.kind() == Kind::Text && child.next().is_none() && matches!(&*own_text(&node), b"" | b"0")
            }
            None => true,
        })
    }

    pub fn read(&self, cx: &mut Context, step: &Step) -> Result<Option<Self>> {
        match (step, &self.axis, &self.node) {
            (Step::Element(name), ..) => {
                Ok(self.owner().map(|owner| Self::new(owner, Axis::Named(name.clone()), self.filter.clone())))
            }
            (&Step::Index(index), Axis::Itself, Some(node)) => {
                if index > 0 {
                    warn_of_gap(cx, node, index, 0)?;
                }
                Ok(Some(self.single(node.clone())))
            }
            _ => Ok(self.find(step).map(|node| self.single(node))),
        }
    }

    /// Like [`Selection::read`], for a result that is about to be changed: a missing element is made.
    pub fn reach(&self, cx: &mut Context, step: &Step) -> Result<Option<Self>> {
        if matches!(step, Step::Append)
            && (self.is_of_attributes() || self.first().is_some_and(|first| is_root(&first)))
        {
            return Err(cx.error("Error", "Cannot create unnamed attribute"));
        }
        let is_of_itself = matches!((step, &self.axis), (Step::Index(_) | Step::Append, Axis::Itself));
        if is_of_itself && let Step::Append = step {
            return Ok(self.node.clone().map(|node| self.single(node)));
        }
        if is_of_itself || self.is_of_attributes() || matches!(step, Step::Attribute(_)) || self.find(step).is_some() {
            return self.read(cx, step);
        }
        Ok(self.create(cx, step)?.map(|node| self.single(node)))
    }

    /// The owner, which is made if it is a missing element.
    fn made_owner(&self) -> Option<Node> {
        self.owner().or_else(|| match (&self.axis, &self.node) {
            (Axis::Named(name), Some(parent)) => add_element(parent, name, parent.namespace().as_ref()),
            _ => None,
        })
    }

    /// Adds the node that a step has not found.
    fn create(&self, cx: &mut Context, step: &Step) -> Result<Option<Node>> {
        match step {
            Step::Element(name) => {
                Ok(self.made_owner().and_then(|owner| add_element(&owner, name, owner.namespace().as_ref())))
            }
            Step::Attribute(name) => Ok(self.made_owner().and_then(|owner| {
                let attribute = owner.document().create_attribute(name);
                owner.append(&attribute).then_some(attribute)
            })),
            &Step::Index(index) if self.is_of_attributes() => {
                let count = self.members().count() as i64;
                cx.warn(cat!("Cannot change attribute number ", index, " when only ", count, " attributes exist"))
                    .map(|()| None)
            }
            Step::Index(_) | Step::Append => {
                let Some(first) = self.first() else {
                    return Ok(self.made_owner().filter(|_| matches!(self.axis, Axis::Named(_))));
                };
                let count = if matches!(self.axis, Axis::Itself) { 0 } else { self.members().count() };
                if let &Step::Index(index) = step
                    && index > count as i64
                {
                    warn_of_gap(cx, &first, index, count)?;
                }
                Ok(first
                    .parent()
                    .filter(Node::is_element)
                    .and_then(|parent| add_element(&parent, first.name(), first.namespace().as_ref())))
            }
        }
    }

    pub fn write(&self, cx: &mut Context, step: &Step, value: &Value) -> Result {
        let is_attribute = matches!(step, Step::Attribute(_)) || self.is_of_attributes();
        match step {
            Step::Element(name) | Step::Attribute(name) if name.is_empty() => {
                let what = if is_attribute { "attribute" } else { "element" };
                return Err(cx.error("ValueError", cat!("Cannot create ", what, " with an empty name")));
            }
            Step::Append if is_attribute || self.first().is_some_and(|first| is_root(&first)) => {
                return Err(cx.error("ValueError", "Cannot append to an attribute list"));
            }
            _ => {}
        }
        let text = assigned_text(cx, value, is_attribute)?;
        if matches!(step, Step::Element(name) if self.elements_named(name).nth(1).is_some()) {
            return cx.warn("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
        }
        let node = self.find(step).map_or_else(|| self.create(cx, step), |found| Ok(Some(found)))?;
        node.inspect(|node| node.set_text(&text));
        Ok(())
    }

    pub fn remove(&self, step: &Step) {
        match step {
            Step::Element(name) => self.elements_named(name).for_each(|element| element.detach()),
            _ => self.find(step).iter().for_each(Node::detach),
        }
    }
}

fn assigned_text(cx: &mut Context, value: &Value, is_attribute: bool) -> Result<Str> {
    let selection = value.as_object().and_then(Object::state::<Selection>);
    match value.view() {
        View::Object(_) | View::Array(_) | View::Resource(_) => match selection {
            Some(selection) => Ok(selection.borrow().text()),
            None => {
                let given = cx.call_function("get_debug_type", std::slice::from_ref(value))?.to_str(cx)?;
                let target = if is_attribute { "attributes" } else { "properties" };
                Err(cx.error(
                    "TypeError",
                    cat!("It's not possible to assign a complex type to ", target, ", ", given, " given"),
                ))
            }
        },
        _ => value.to_str(cx),
    }
}
