//! Evaluating XPath, within a session.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::null_mut;

use howdah_ext_api::loadable::{Context, Result, Str};

use super::edit::removed_attributes;
use super::errors::Diagnostic;
use super::sys::{self, Chars, Opaque, Ptr, XPathContext, XPathFunction, XPathObject, XPathParser, XmlNs};
use super::text::{self, CText};
use super::{Kind, Namespace, Node, session};

const NODE_SET: c_int = 1;
const BOOLEAN: c_int = 2;
const NUMBER: c_int = 3;
const EXPRESSION_ERROR: c_int = 7;

/// A member of a set of nodes.
#[derive(Clone)]
pub enum Item {
    Node(Node),
    /// A namespace that is in scope at an element.
    Namespace(Node, Namespace),
}

/// The value of an expression.
pub enum Outcome {
    Nodes(Vec<Item>),
    Bool(bool),
    Number(f64),
    String(Str),
}

/// Functions that an expression may call, besides XPath's own.
pub trait Functions {
    fn exists(&self, uri: &[u8], name: &[u8]) -> bool;

    /// Each argument comes with its value as a string. Of a set of nodes, only the first is returned to XPath.
    fn call(&self, cx: &mut Context, uri: &[u8], name: &[u8], arguments: Vec<(Outcome, Str)>) -> Result<Outcome>;
}

/// An expression, and what it is evaluated against.
pub struct Query<'a> {
    pub expression: &'a [u8],
    pub context: &'a Node,
    /// The first with a prefix counts.
    pub namespaces: &'a [Namespace],
}

/// Making a context registers every function, which takes longer than most queries.
struct Evaluator(Ptr<XPathContext>);

thread_local! {
    static SPARE: Cell<Option<Evaluator>> = const { Cell::new(None) };
}

impl Drop for Evaluator {
    fn drop(&mut self) {
        // SAFETY: the context is not used again.
        unsafe { sys::xmlXPathFreeContext(self.0) }
    }
}

/// A value of libxml2's.
pub(super) struct Owned(pub(super) Ptr<XPathObject>);

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the value is not used again, and the session has kept its nodes alive.
        unsafe { sys::xmlXPathFreeObject(self.0) }
    }
}

impl Owned {
    pub(super) fn is_node_set(&self) -> bool {
        self.0.kind == NODE_SET
    }

    fn string(&self) -> Str {
        // SAFETY: the value is alive, and the result is the caller's.
        unsafe { text::take(sys::xmlXPathCastToString(self.0)) }.unwrap_or_default()
    }

    fn items(&self) -> Vec<Item> {
        let Some(set) = self.0.nodes.filter(|set| set.count > 0) else { return Vec::new() };
        // SAFETY: the set has this many members. A namespace among them is a copy, whose `next` is its element.
        unsafe {
            let item = |&node: &super::node::Raw| {
                if node.kind() != Kind::Namespace {
                    return Node::hold(Some(node)).map(Item::Node);
                }
                let ns = node.cast::<XmlNs>();
                Some(Item::Namespace(Node::hold(Some(ns.next.get()?.cast()))?, Namespace::of(ns)))
            };
            std::slice::from_raw_parts(set.nodes, set.count as usize).iter().filter_map(item).collect()
        }
    }

    fn outcome(&self) -> Outcome {
        match self.0.kind {
            NODE_SET => Outcome::Nodes(self.items()),
            BOOLEAN => Outcome::Bool(self.0.boolean != 0),
            NUMBER => Outcome::Number(self.0.number),
            _ => Outcome::String(self.string()),
        }
    }
}

/// Whether the node is, or is in, an attribute that has no element.
fn is_in_loose_attribute(node: &Node) -> bool {
    let top = node.0.parent.get().unwrap_or(node.0);
    top.kind() == Kind::Attribute && top.parent.get().is_none()
}

/// Says whether an expression may meet an attribute that has no element, and if not, reports that to the session.
/// On the `preceding` axis, libxml2 takes the element for granted.
fn check_axes(expression: &[u8]) -> bool {
    let is_preceding = |at: usize| {
        expression[at..].strip_prefix(b"preceding").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"::"))
    };
    let is_found = (0..expression.len()).any(is_preceding);
    if is_found {
        session::add_diagnostic(Diagnostic::new(
            b"The preceding axis needs each attribute to have an element\n".to_vec(),
        ));
    }
    !is_found
}

impl Query<'_> {
    pub fn evaluate(&self, functions: Option<&dyn Functions>) -> Option<Outcome> {
        self.run(functions).map(|result| result.outcome())
    }

    pub(super) fn run(&self, mut functions: Option<&dyn Functions>) -> Option<Owned> {
        if is_in_loose_attribute(self.context) && !check_axes(self.expression) {
            return None;
        }
        let prefixed =
            self.namespaces.iter().filter_map(|ns| Some([ns.prefix.as_ref()?, &ns.uri].map(|text| CText::new(text))));
        let strings: Vec<_> = prefixed.collect();
        let describe = |[prefix, uri]: &[CText; 2]| XmlNs {
            next: Cell::new(None),
            kind: Kind::Namespace as c_int,
            href: uri.get(),
            prefix: prefix.get(),
        };
        let namespaces: Vec<_> = strings.iter().map(describe).collect();
        let list: Vec<_> = namespaces.iter().map(std::ptr::from_ref).collect();
        // SAFETY: all that the context is pointed at outlives the evaluation, and is set again before the next.
        unsafe {
            let evaluator = SPARE.take().or_else(|| sys::xmlXPathNewContext(None).map(Evaluator))?;
            let (context, functions) = (evaluator.0, functions.as_mut().map_or(null_mut(), std::ptr::from_mut).cast());
            context.doc.set(Some(self.context.0.document()));
            context.node.set(Some(self.context.0));
            context.namespaces.set(list.as_ptr());
            context.namespace_count.set(list.len().try_into().ok()?);
            context.user.set(functions);
            sys::xmlXPathRegisterFuncLookup(context, look_up, functions);
            let result = sys::xmlXPathEval(CText::new(self.expression).get(), context).map(Owned)?;
            // An error can leave a context in the middle of its work, so only a success hands it on.
            SPARE.set(Some(evaluator));
            Some(result)
        }
    }
}

unsafe extern "C" fn look_up(functions: Opaque, name: Chars, uri: Chars) -> Option<XPathFunction> {
    // SAFETY: `Query::run` has lent the functions, and each string is null or a C string.
    unsafe {
        functions.cast::<&dyn Functions>().as_ref()?.exists(text::borrow(uri)?, text::borrow(name)?).then_some(call)
    }
}

unsafe extern "C" fn call(parser: Ptr<XPathParser>, argument_count: c_int) {
    let context = parser.context;
    // SAFETY: `look_up` has found lent functions, and the context names the one that is called. Its arguments are on
    // the stack, for it to take. The session keeps a returned node alive. The expression is a C string.
    unsafe {
        let functions = *context.user.get().cast::<&dyn Functions>();
        let [uri, name] =
            [&context.function_uri, &context.function].map(|chars| text::copy(chars.get()).unwrap_or_default());
        let popped = (0..argument_count).filter_map(|_| sys::valuePop(parser).map(Owned));
        let mut arguments: Vec<_> = popped.map(|value| (value.outcome(), value.string())).collect();
        arguments.reverse();
        let removed_before = removed_attributes();
        let outcome = session::call_back(|cx| functions.call(cx, &uri, &name, arguments));
        let is_loose = |item: &Item| matches!(item, Item::Node(node) if is_in_loose_attribute(node));
        let may_meet_loose = removed_attributes() != removed_before
            || matches!(&outcome, Some(Outcome::Nodes(items)) if items.iter().any(is_loose));
        if may_meet_loose && !check_axes(text::borrow(parser.expression.get()).unwrap_or_default()) {
            return parser.error.set(EXPRESSION_ERROR);
        }
        let result = match outcome {
            Some(Outcome::Bool(value)) => sys::xmlXPathNewBoolean(value.into()),
            Some(Outcome::Number(value)) => sys::xmlXPathNewFloat(value),
            Some(Outcome::String(text)) => sys::xmlXPathNewString(CText::new(&text).get()),
            Some(Outcome::Nodes(items)) => {
                sys::xmlXPathNewNodeSet(items.first().map(|(Item::Node(node) | Item::Namespace(node, _))| node.0))
            }
            None => return parser.error.set(EXPRESSION_ERROR),
        };
        sys::valuePush(parser, result);
    }
}
