//! `Dom\XPath`, which differs from `DOMXPath` in its lists and in throwing.

use howdah_ext_api::loadable::*;

use super::{DOMXPathMethods as _, Natives as Classic, Receiver, XPath, evaluate, to_php};
use crate::binding::{Item, XPathValue};
use crate::dom::error::Fault;
use crate::dom::list::Source;

howdah_ext_api::declarations!("dom/xpath/living");

fn list_of(cx: &mut Context, items: Vec<Item>) -> Result<Object> {
    if items.iter().any(|item| matches!(item, Item::Namespace(..))) {
        let advice = "The namespace axis is not well-defined in the living DOM specification. \
            Use Dom\\Element::getInScopeNamespaces() or Dom\\Element::getDescendantNamespaces() instead.";
        return Err(Fault::NotSupported.explain(cx, advice));
    }
    Source::Fixed(items).into_object(cx, "Dom\\NodeList")
}

fn value_of(
    cx: &mut Context,
    this: Receiver,
    text: &Str,
    context: Option<&Object>,
    uses_scope: bool,
) -> Result<XPathValue> {
    evaluate(cx, this, text, context, uses_scope)?
        .ok_or_else(|| cx.error("Error", "Could not evaluate XPath expression"))
}

impl XPathMethods for Natives {
    fn get_document(cx: &mut Context, this: Receiver) -> Result<Object> {
        Classic::get_document(cx, this)
    }

    fn get_register_node_namespaces(cx: &mut Context, this: Receiver) -> Result<bool> {
        Classic::get_register_node_namespaces(cx, this)
    }

    fn set_register_node_namespaces(cx: &mut Context, this: Receiver, value: bool) -> Result {
        Classic::set_register_node_namespaces(cx, this, value)
    }

    fn construct(cx: &mut Context, this: Receiver, document: &Object, uses_scope: bool) -> Result {
        Classic::construct(cx, this, document, uses_scope)
    }

    fn evaluate(
        cx: &mut Context,
        this: Receiver,
        text: &Str,
        context: Option<&Object>,
        uses_scope: bool,
    ) -> Result<Value> {
        match value_of(cx, this, text, context, uses_scope)? {
            XPathValue::Nodes(items) => list_of(cx, items).map(Value::from),
            scalar => to_php(cx, scalar),
        }
    }

    fn query(
        cx: &mut Context,
        this: Receiver,
        text: &Str,
        context: Option<&Object>,
        uses_scope: bool,
    ) -> Result<Object> {
        match value_of(cx, this, text, context, uses_scope)? {
            XPathValue::Nodes(items) => list_of(cx, items),
            _ => list_of(cx, Vec::new()),
        }
    }

    fn register_namespace(cx: &mut Context, this: Receiver, prefix: &Str, uri: &Str) -> Result<bool> {
        Classic::register_namespace(cx, this, prefix, uri)
    }

    fn register_php_functions(cx: &mut Context, this: Receiver, allowed: &Value) -> Result {
        Classic::register_php_functions(cx, this, allowed)
    }

    fn register_php_function_ns(
        cx: &mut Context,
        this: Receiver,
        uri: &Str,
        name: &Str,
        callback: &Callable,
    ) -> Result {
        Classic::register_php_function_ns(cx, this, uri, name, callback)
    }

    fn quote(cx: &mut Context, text: &Str) -> Result<Str> {
        Classic::quote(cx, text)
    }

    fn debug_info(cx: &mut Context, this: Receiver) -> Result<Value> {
        Classic::debug_info(cx, this)
    }
}
