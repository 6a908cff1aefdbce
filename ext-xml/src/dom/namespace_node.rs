//! `DOMNameSpaceNode`: a copy of a namespace, with the element where it was found.

use howdah_ext_api::loadable::*;

use super::debug;
use super::error::Fault;
use super::wrapper::{wrap, wrap_optional};
use crate::binding::{Item, Kind, Namespace, Node};

howdah_ext_api::declarations!("dom/namespace_node");

#[derive(Clone, Default)]
pub struct NamespaceNode(Option<(Node, Namespace)>);

impl NativeState for NamespaceNode {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl NamespaceNode {
    pub fn element(&self) -> Option<Node> {
        self.0.as_ref().map(|(element, _)| element.clone())
    }
}

type Dom<'a> = This<'a, NamespaceNode>;

trait HasNamespace {
    fn for_property(self, cx: &mut Context) -> Result<(Node, Namespace)>;
}

impl HasNamespace for Dom<'_> {
    fn for_property(self, cx: &mut Context) -> Result<(Node, Namespace)> {
        let held = self.get().0.clone();
        held.ok_or_else(|| Fault::InvalidState.throw(cx))
    }
}

/// The object for a node or a namespace.
pub fn wrap_item(cx: &mut Context, item: Item) -> Result<Object> {
    match item {
        Item::Node(node) => wrap(cx, node),
        Item::Namespace(element, namespace) => {
            let object = cx.instantiate("DOMNameSpaceNode")?;
            object.state().map(|state| state.replace(NamespaceNode(Some((element, namespace)))));
            Ok(object)
        }
    }
}

/// The name of the attribute that declares a namespace.
pub fn declaring_name(namespace: &Namespace) -> Str {
    namespace.prefix.as_ref().map_or_else(|| "xmlns".into(), |prefix| Str::new(&cat!("xmlns:", prefix)))
}

impl DOMNameSpaceNodeMethods for Natives {
    getters! {
        get_node_name((_, namespace)) -> Str = declaring_name(&namespace);
        get_node_value((_, namespace)) -> Option<Str> = Some(namespace.uri);
        get_node_type(_) -> i64 = Kind::Namespace as i64;
        get_prefix((_, namespace)) -> Str = namespace.prefix.unwrap_or_default();
        get_local_name((_, namespace)) -> Option<Str> = namespace.prefix.or_else(|| Some("xmlns".into()));
        get_namespace_uri((_, namespace)) -> Option<Str> = Some(namespace.uri);
        get_is_connected((element, _)) -> bool = element.is_connected();
    }

    relatives! {
        get_owner_document((element, _)) = Some(element.document().into_node());
        get_parent_node((element, _)) = Some(element);
        get_parent_element((element, _)) = Some(element);
    }

    unserializable_members!(Dom);

    fn debug_info(cx: &mut Context, this: Dom) -> Result<Value> {
        let names = "nodeName nodeValue nodeType prefix localName namespaceURI isConnected ownerDocument \
                     parentNode parentElement";
        debug::describe(cx, this.object(), names)
    }
}
