//! `DOMXPath`, and calls of PHP functions from an expression.

use std::collections::HashMap;

use howdah_ext_api::loadable::*;

use super::debug;
use super::list::Source;
use super::namespace_node::wrap_item;
use super::wrapper::{HasNode, wrap};
use crate::binding::{self, Document, Item, Namespace, Node, Query, Style, XPathFunctions, XPathValue, session};
use crate::libxml;

pub(crate) mod living;

howdah_ext_api::declarations!("dom/xpath");

const PHP_NAMESPACE: &[u8] = b"http://php.net/xpath";

/// The PHP functions that expressions may call.
#[derive(Clone, Default)]
struct Callbacks {
    allows_any: bool,
    /// By namespace and name.
    registered: HashMap<(Vec<u8>, Vec<u8>), Callable>,
}

#[derive(Default)]
pub struct XPath {
    /// The object is held so that `$document` stays the same one, with its class and properties.
    document: Option<(Document, Object)>,
    namespaces: Vec<Namespace>,
    uses_node_namespaces: bool,
    callbacks: Callbacks,
}

impl NativeState for XPath {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.document.iter().for_each(|(_, object)| tracer.object(object));
        self.callbacks.registered.values().for_each(|callable| callable.trace(tracer));
    }
}

type Receiver<'a> = This<'a, XPath>;

/// The namespaces in scope at a node, the nearest first.
pub fn namespaces_in_scope(node: &Node) -> impl Iterator<Item = Namespace> + use<> {
    node.self_and_ancestors().flat_map(|node| {
        let as_attributes = node.attributes().filter_map(|attribute| super::living::naming::declared_by(&attribute));
        node.declarations().into_iter().chain(as_attributes)
    })
}

/// Binds a prefix anew, unless it is empty.
pub fn register_namespace(namespaces: &mut Vec<Namespace>, prefix: &[u8], uri: &[u8]) -> bool {
    namespaces.retain(|namespace| namespace.prefix.as_deref() != Some(prefix));
    namespaces.push(Namespace::new(Some(prefix), uri));
    !prefix.is_empty()
}

fn to_php(cx: &mut Context, value: XPathValue) -> Result<Value> {
    Ok(match value {
        XPathValue::Nodes(items) => {
            items.into_iter().map(|item| wrap_item(cx, item)).collect::<Result<Array>>()?.into()
        }
        XPathValue::Bool(value) => value.into(),
        XPathValue::Number(value) => value.into(),
        XPathValue::String(value) => value.into(),
    })
}

fn from_php(cx: &mut Context, value: Value) -> Result<XPathValue> {
    match value.view() {
        View::Bool(value) => Ok(XPathValue::Bool(value)),
        View::Object(object) => match object.held() {
            Some(node) => Ok(XPathValue::Nodes(vec![Item::Node(node)])),
            None => Err(cx.error(
                "TypeError",
                "Only objects that are instances of DOM nodes can be converted to an XPath expression",
            )),
        },
        _ => value.to_str(cx).map(XPathValue::String),
    }
}

impl Callbacks {
    fn get(&self, uri: &[u8], name: &[u8]) -> Option<Callable> {
        self.registered.get(&(uri.to_vec(), name.to_vec())).cloned()
    }

    /// Calls what `php:function` names in its first argument.
    fn call_by_name(&self, cx: &mut Context, arguments: &[Value]) -> Result<Value> {
        let (name, arguments) = arguments
            .split_first()
            .ok_or_else(|| cx.error("Error", "Function name must be passed as the first argument"))?;
        let name = name.as_str().ok_or_else(|| cx.error("TypeError", "Handler name must be a string"))?;
        match self.get(PHP_NAMESPACE, name) {
            Some(callable) => cx.call(&callable, arguments),
            None if self.allows_any => {
                cx.call_function("call_user_func_array", &[name.into(), Array::from_iter(arguments.to_vec()).into()])
            }
            None if self.registered.is_empty() => Err(cx.error("Error", "No callbacks were registered")),
            None => Err(cx.error("Error", cat!("No callback handler \"", name, "\" registered"))),
        }
    }
}

impl XPathFunctions for Callbacks {
    fn exists(&self, uri: &[u8], name: &[u8]) -> bool {
        if uri == PHP_NAMESPACE {
            matches!(name, b"function" | b"functionString")
        } else {
            self.get(uri, name).is_some()
        }
    }

    fn call(&self, cx: &mut Context, uri: &[u8], name: &[u8], arguments: Vec<(XPathValue, Str)>) -> Result<XPathValue> {
        let wants_strings = uri == PHP_NAMESPACE && name == b"functionString";
        let convert = |(value, text): (XPathValue, Str)| match value {
            XPathValue::Nodes(_) if wants_strings => Ok(text.into()),
            value => to_php(cx, value),
        };
        let arguments: Vec<_> = arguments.into_iter().map(convert).collect::<Result<_>>()?;
        let result = match self.get(uri, name).filter(|_| uri != PHP_NAMESPACE) {
            Some(callable) => cx.call(&callable, &arguments)?,
            None => self.call_by_name(cx, &arguments)?,
        };
        from_php(cx, result)
    }
}

fn document(cx: &mut Context, this: Receiver) -> Result<Document> {
    let document = this.get().document.as_ref().map(|(document, _)| document.clone());
    document.ok_or_else(|| cx.error("Error", "Invalid XPath Context"))
}

fn evaluate(
    cx: &mut Context,
    this: Receiver,
    expression: &[u8],
    context: Option<&Object>,
    uses_node_namespaces: bool,
) -> Result<Option<XPathValue>> {
    let document = document(cx, this)?;
    let context = context.map(|context| context.node(cx)).transpose()?;
    let context = &context.or_else(|| document.root()).unwrap_or_else(|| document.clone().into_node());
    if !context.shares_document_with(&document) {
        return Err(cx.error("Error", "Node from wrong document"));
    }
    let uses_node_namespaces =
        if cx.argument_count() > 2 { uses_node_namespaces } else { this.get().uses_node_namespaces };
    let in_scope = uses_node_namespaces.then(|| namespaces_in_scope(context)).into_iter().flatten();
    let namespaces = &in_scope.chain(this.get().namespaces.iter().cloned()).collect::<Vec<_>>();
    let callbacks = this.get().callbacks.clone();
    session::run(cx, Style::Plain, || Query { expression, context, namespaces }.evaluate(Some(&callbacks)))
}

fn register(cx: &mut Context, this: Receiver, name: &Value, callback: &Value, expected: &str) -> Result {
    let callable = cx.callable_argument(1, callback, false).or_else(|throw| {
        let error = cx.catch(throw)?;
        let message = cx.call_method(&error, "getMessage", &[])?.to_str(cx)?;
        Err(match message.as_utf8().and_then(|message| message.split_once("must be a valid callback")) {
            Some((_, reason)) => cx.argument_exception("TypeError", 1, cat!("must be ", expected, reason)),
            None => cx.throw(error),
        })
    })?;
    let name = name.to_str(cx)?;
    if name.is_empty() || name.contains(&0) {
        return Err(cx.argument_error(1, "must be a valid callback name"));
    }
    this.get_mut().callbacks.registered.insert((PHP_NAMESPACE.to_vec(), name.to_vec()), callable);
    Ok(())
}

impl DOMXPathMethods for Natives {
    fn get_document(cx: &mut Context, this: Receiver) -> Result<Object> {
        let document = document(cx, this)?;
        wrap(cx, document.into_node())
    }

    fn get_register_node_namespaces(_: &mut Context, this: Receiver) -> Result<bool> {
        Ok(this.get().uses_node_namespaces)
    }

    fn set_register_node_namespaces(_: &mut Context, this: Receiver, value: bool) -> Result {
        this.get_mut().uses_node_namespaces = value;
        Ok(())
    }

    fn construct(cx: &mut Context, this: Receiver, object: &Object, uses_node_namespaces: bool) -> Result {
        let document = Some((object.document(cx)?, object.clone()));
        *this.get_mut() = XPath { document, uses_node_namespaces, ..XPath::default() };
        Ok(())
    }

    fn evaluate(
        cx: &mut Context,
        this: Receiver,
        expression: &Str,
        context: Option<&Object>,
        uses_node_namespaces: bool,
    ) -> Result<Value> {
        match evaluate(cx, this, expression, context, uses_node_namespaces)? {
            Some(XPathValue::Nodes(items)) => Source::Fixed(items).into_list(cx).map(Value::from),
            Some(scalar) => to_php(cx, scalar),
            None => Ok(false.into()),
        }
    }

    fn query(
        cx: &mut Context,
        this: Receiver,
        expression: &Str,
        context: Option<&Object>,
        uses_node_namespaces: bool,
    ) -> Result<Value> {
        let items = match evaluate(cx, this, expression, context, uses_node_namespaces)? {
            Some(XPathValue::Nodes(items)) => items,
            Some(_) => Vec::new(),
            None => return Ok(false.into()),
        };
        Source::Fixed(items).into_list(cx).map(Value::from)
    }

    fn register_namespace(cx: &mut Context, this: Receiver, prefix: &Str, uri: &Str) -> Result<bool> {
        document(cx, this)?;
        Ok(register_namespace(&mut this.get_mut().namespaces, prefix, uri))
    }

    fn register_php_functions(cx: &mut Context, this: Receiver, allowed: &Value) -> Result {
        this.get_mut().callbacks.allows_any = allowed.is_null();
        match allowed.view() {
            View::Null => Ok(()),
            View::Array(list) => list.iter().try_for_each(|(key, callback)| {
                register(
                    cx,
                    this,
                    if key.as_str().is_some() { &key } else { &callback },
                    &callback,
                    "an array with valid callbacks as values",
                )
            }),
            _ => register(cx, this, allowed, allowed, "a callable"),
        }
    }

    fn register_php_function_ns(
        cx: &mut Context,
        this: Receiver,
        uri: &Str,
        name: &Str,
        callable: &Callable,
    ) -> Result {
        libxml::require_c_string(cx, 1, uri)?;
        libxml::require_c_string(cx, 2, name)?;
        if **uri == *PHP_NAMESPACE {
            return Err(cx.argument_error(1, "must not be \"http://php.net/xpath\" because it is reserved by PHP"));
        }
        if !binding::is_name(name) || name.contains(&b':') {
            return Err(cx.argument_error(2, "must be a valid callback name"));
        }
        this.get_mut().callbacks.registered.insert((uri.to_vec(), name.to_vec()), callable.clone());
        Ok(())
    }

    fn quote(cx: &mut Context, text: &Str) -> Result<Str> {
        libxml::require_c_string(cx, 1, text)?;
        let (mut parts, mut rest) = (Vec::new(), text.as_bytes());
        while !rest.is_empty() || parts.is_empty() {
            // Each part is the longest that one kind of quote can enclose.
            let [single, double] =
                [b'\'', b'"'].map(|quote| rest.iter().position(|&byte| byte == quote).unwrap_or(rest.len()));
            let (quote, length) = if single >= double { ("'", single) } else { ("\"", double) };
            parts.push(cat!(quote, rest[..length], quote));
            rest = &rest[length..];
        }
        let joined = parts.join(&b","[..]);
        Ok(Str::new(&if parts.len() > 1 { cat!("concat(", joined, ")") } else { joined }))
    }

    fn debug_info(cx: &mut Context, this: Receiver) -> Result<Value> {
        debug::describe(cx, this.object(), "document registerNodeNamespaces")
    }
}
