//! The objects that stand for nodes. A node has at most one at a time.
//!
//! An object holds its node. The node only remembers the object's id, which another object may have by now, so the id
//! counts only if the object that has it holds this very node.

use howdah_ext_api::loadable::*;

use super::error::{Checked, Fault, settle};
use super::living;
use crate::binding::{Document, Flavor, Kind, Node};

/// The state of a `DOMNode`. It is empty until a constructor has run.
#[derive(Default)]
pub struct Wrapper(Option<Node>);

impl NativeState for Wrapper {
    fn duplicate(&self) -> Option<Self> {
        Some(Self(self.0.as_ref().and_then(|node| duplicate(node, true))))
    }
}

/// The receiver of a node's method.
pub type Dom<'a> = This<'a, Wrapper>;

pub fn duplicate(node: &Node, is_deep: bool) -> Option<Node> {
    let document = node.document();
    if node.flavor() != Flavor::Classic {
        living::tree::duplicate(node, is_deep)
    } else if node.kind().is_document() {
        document.duplicate(is_deep).map(Document::into_node)
    } else {
        node.copy_to(&document, is_deep)
    }
}

/// Ways from an object to its node.
pub trait HasNode {
    fn wrapper(&self) -> &Object;

    fn held(&self) -> Option<Node> {
        let node = self.wrapper().state::<Wrapper>()?.borrow().0.clone()?;
        // A clone's state is made before its object, and nothing leads to its node but through here.
        if node.wrapper_id() == 0 {
            node.set_wrapper_id(self.wrapper().id());
        }
        Some(node)
    }

    fn node(&self, cx: &mut Context) -> Result<Node> {
        self.held().ok_or_else(|| cx.error("Error", cat!("Couldn't fetch ", self.wrapper().class_name())))
    }

    fn for_property(&self, cx: &mut Context) -> Result<Node> {
        self.held().ok_or_else(|| Fault::InvalidState.throw(cx))
    }

    fn document(&self, cx: &mut Context) -> Result<Document> {
        self.node(cx).map(|node| node.document())
    }

    /// Makes the object stand for another node.
    fn bind(&self, node: Node) {
        node.set_wrapper_id(self.wrapper().id());
        self.wrapper().state().map(|state| state.replace(Wrapper(Some(node))));
    }
}

impl HasNode for Object {
    fn wrapper(&self) -> &Object {
        self
    }
}

impl HasNode for Dom<'_> {
    fn wrapper(&self) -> &Object {
        self.object()
    }
}

/// The node behind an object of any of the extensions.
pub fn import(object: &Object) -> Option<Node> {
    object.held().or_else(|| object.state::<crate::simplexml::Selection>()?.borrow().first())
}

pub fn class_of(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Element => "DOMElement",
        Kind::Attribute => "DOMAttr",
        Kind::Text => "DOMText",
        Kind::CData => "DOMCdataSection",
        Kind::Comment => "DOMComment",
        Kind::Instruction => "DOMProcessingInstruction",
        Kind::Document | Kind::HtmlDocument => "DOMDocument",
        Kind::Fragment => "DOMDocumentFragment",
        Kind::Dtd => "DOMDocumentType",
        Kind::Entity | Kind::ElementDeclaration => "DOMEntity",
        Kind::EntityReference => "DOMEntityReference",
        Kind::Notation => "DOMNotation",
        _ => return None,
    })
}

fn existing(node: &Node) -> Option<Object> {
    let id = Some(node.wrapper_id()).filter(|&id| id != 0)?;
    Object::with_id(id)
        .filter(|object| object.state::<Wrapper>().is_some_and(|state| state.borrow().0.as_ref() == Some(node)))
}

/// The node's object, which is made if it has none.
pub fn wrap(cx: &mut Context, node: Node) -> Result<Object> {
    if let Some(object) = existing(&node) {
        return Ok(object);
    }
    let class = match node.flavor() {
        Flavor::Classic => class_of(node.kind()),
        flavor => living::class_of(&node, flavor),
    };
    let class = class.ok_or_else(|| cx.error("Error", cat!("Unsupported node type: ", node.kind() as i64)))?;
    let is_for_class = |(base, _): &&(String, String)| base.eq_ignore_ascii_case(class);
    let registered =
        node.document().settings().borrow().classes.iter().find(is_for_class).map(|(_, class)| class.clone());
    let object = cx.instantiate(registered.as_deref().unwrap_or(class))?;
    object.bind(node);
    Ok(object)
}

pub fn wrap_optional(cx: &mut Context, node: Option<Node>) -> Result<Option<Object>> {
    node.map(|node| wrap(cx, node)).transpose()
}

pub fn wrap_or_null(cx: &mut Context, node: Option<Node>) -> Result<Value> {
    wrap_optional(cx, node).map(Value::from)
}

pub fn wrap_or_false(cx: &mut Context, node: Option<Node>) -> Result<Value> {
    wrap_optional(cx, node).map(thunk::or_false)
}

/// The object for a result, or false after a fault that `near`'s document lets pass.
pub fn wrap_checked(cx: &mut Context, near: &Node, result: Checked<Node>) -> Result<Value> {
    let node = settle(cx, near, result)?;
    wrap_or_false(cx, node)
}
