//! What a `SimpleXMLElement` stands for: one node, or some of its children or attributes.

use std::iter::successors;

use howdah_ext_api::loadable::*;

use crate::binding::{Kind, Namespace, Node};

/// Which nodes count, by their namespace.
#[derive(Clone, Default)]
pub enum Filter {
    #[default]
    Unprefixed,
    Prefix(Str),
    Uri(Str),
}

impl Filter {
    pub fn new(text: Option<&Str>, is_prefix: bool) -> Self {
        text.filter(|text| !text.is_empty())
            .cloned()
            .map_or(Self::Unprefixed, if is_prefix { Self::Prefix } else { Self::Uri })
    }

    pub fn accepts(&self, node: &Node) -> bool {
        match self {
            Self::Unprefixed => node.has_prefix(None),
            Self::Prefix(prefix) => node.has_prefix(Some(prefix)),
            Self::Uri(uri) => node.is_in(Some(uri)),
        }
    }
}

#[derive(Clone, Default)]
pub enum Axis {
    /// The node itself. Its members are its child elements.
    #[default]
    Itself,
    Children,
    /// The child elements that have a name.
    Named(Str),
    /// All attributes, or those that have a name.
    Attributes(Option<Str>),
}

#[derive(Clone, Default)]
pub struct Selection {
    pub node: Option<Node>,
    pub axis: Axis,
    pub filter: Filter,
    /// Where an iteration is.
    pub current: Option<Object>,
    /// For XPath.
    pub namespaces: Vec<Namespace>,
}

impl NativeState for Selection {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.current.iter().for_each(|current| tracer.object(current));
    }

    fn duplicate(&self) -> Option<Self> {
        let copy = |node: &Node| {
            let document = node.document();
            if is_root(node) { document.duplicate(true)?.root() } else { node.copy_to(&document, true) }
        };
        Some(Self {
            node: self.node.as_ref().and_then(copy),
            axis: self.axis.clone(),
            filter: self.filter.clone(),
            ..Self::default()
        })
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        Some((self.node != other.node).into())
    }

    fn truth(&self) -> Option<bool> {
        let is_filled_list = !matches!(self.axis, Axis::Itself) && self.first().is_some();
        Some(is_filled_list || super::properties::has_any(self))
    }
}

pub fn is_root(node: &Node) -> bool {
    node.parent().is_some_and(|parent| parent.kind().is_document())
}

/// The text that is directly in a node.
pub fn own_text(node: &Node) -> Str {
    let is_textual = |child: &Node| child.kind().is_text() || child.kind() == Kind::EntityReference;
    let mut parts = node.children().filter(is_textual).filter_map(|child| child.content());
    match (parts.next(), parts.next()) {
        (Some(first), Some(second)) => Str::new(&parts.fold(cat!(first, second), |mut text, part| {
            text.extend_from_slice(&part);
            text
        })),
        (only, _) => only.unwrap_or_default(),
    }
}

impl Selection {
    pub fn new(node: Node, axis: Axis, filter: Filter) -> Self {
        Self { node: Some(node), axis, filter, ..Self::default() }
    }

    /// One node, with the same filter.
    pub fn single(&self, node: Node) -> Self {
        Self::new(node, Axis::Itself, self.filter.clone())
    }

    pub fn is_of_attributes(&self) -> bool {
        matches!(self.axis, Axis::Attributes(_))
    }

    pub fn includes(&self, node: &Node) -> bool {
        let is_match = match &self.axis {
            Axis::Itself | Axis::Children => node.is_element(),
            Axis::Named(name) => node.is_element() && node.name() == &**name,
            Axis::Attributes(name) => name.as_ref().is_none_or(|name| node.name() == &**name),
        };
        is_match && self.filter.accepts(node)
    }

    /// What an iteration visits.
    pub fn members(&self) -> impl Iterator<Item = Node> {
        let first = self.node.as_ref().and_then(if self.is_of_attributes() {
            Node::first_attribute
        } else {
            Node::first_child
        });
        successors(first, Node::next).filter(|node| self.includes(node))
    }

    /// The node that methods work on.
    pub fn first(&self) -> Option<Node> {
        if matches!(self.axis, Axis::Itself) { self.node.clone() } else { self.members().next() }
    }

    pub fn text(&self) -> Str {
        self.first().map(|node| own_text(&node)).unwrap_or_default()
    }

    /// A new object of the same class as another.
    pub fn into_object_like(self, cx: &mut Context, model: &Object) -> Result<Object> {
        self.into_object(cx, &model.class_name())
    }

    pub fn into_object(self, cx: &mut Context, class: &[u8]) -> Result<Object> {
        let object = cx.instantiate(&String::from_utf8_lossy(class))?;
        object.state().map(|state| state.replace(self));
        Ok(object)
    }
}
