//! `SimpleXMLElement`: a tree as nested properties. Unlike the DOM's, its objects have no identity.

use howdah_ext_api::loadable::*;

use self::access::{Step, add_element};
pub use self::selection::Selection;
use self::selection::{Axis, Filter, is_root};
use crate::binding::{
    self, Document, Format, Item, Kind, Namespace, Node, Query, Source, Style, Syntax, XPathValue, session,
};
use crate::dom::names::filled;
use crate::dom::{attributes, loading, wrapper, xpath};
use crate::libxml;

mod access;
mod properties;
mod selection;

howdah_ext_api::declarations!("simplexml/mod");

const CLASS: &str = "SimpleXMLElement";

type Receiver<'a> = This<'a, Selection>;

/// A copy of the state, which PHP code may change meanwhile.
fn selected(cx: &mut Context, this: Receiver) -> Result<Selection> {
    let Selection { node, axis, filter, .. } = &*this.get();
    let selection = node.clone().map(|node| Selection::new(node, axis.clone(), filter.clone()));
    selection.ok_or_else(|| cx.error("Error", "SimpleXMLElement is not properly initialized"))
}

fn derive(cx: &mut Context, this: Receiver, selection: Option<Selection>) -> Result<Option<Object>> {
    selection.map(|selection| selection.into_object_like(cx, this.object())).transpose()
}

fn select(cx: &mut Context, this: Receiver, axis: Axis, filter: Filter) -> Result<Option<Object>> {
    let own = selected(cx, this)?;
    derive(cx, this, own.first().filter(|_| !own.is_of_attributes()).map(|node| Selection::new(node, axis, filter)))
}

fn get(cx: &mut Context, this: Receiver, step: &Step) -> Result<Value> {
    let own = selected(cx, this)?;
    let found = if cx.wants_reference() { own.reach(cx, step) } else { own.read(cx, step) }?;
    derive(cx, this, found).map(Value::from)
}

fn property(this: Receiver, name: &Str) -> Step {
    Step::property(&this.get(), name)
}

fn current(cx: &mut Context, this: Receiver) -> Result<Object> {
    let current = this.get().current.clone();
    current.ok_or_else(|| cx.error("Error", "Iterator not initialized or already consumed"))
}

fn current_node(this: Receiver) -> Option<Node> {
    this.get().current.as_ref()?.state::<Selection>()?.borrow().node.clone()
}

fn move_to(cx: &mut Context, this: Receiver, find: impl FnOnce(&Selection) -> Option<Node>) -> Result {
    let own = selected(cx, this)?;
    let next = find(&own).map(|node| own.single(node));
    this.get_mut().current = None;
    this.get_mut().current = derive(cx, this, next)?;
    Ok(())
}

/// URIs by prefix. The first with a prefix counts.
fn namespace_table(top: &Node, is_recursive: bool, namespaces_of: impl Fn(&Node) -> Vec<Namespace>) -> Array {
    let mut table = Array::new();
    let below = is_recursive.then(|| top.descendants().filter(Node::is_element)).into_iter().flatten();
    for Namespace { prefix, uri } in std::iter::once(top.clone()).chain(below).flat_map(|node| namespaces_of(&node)) {
        let prefix = prefix.unwrap_or_default();
        if !table.contains_key(&prefix) {
            table.set(&prefix, uri);
        }
    }
    table
}

/// What stands for a node that XPath has found.
fn found(item: Item) -> Option<Selection> {
    let Item::Node(node) = item else { return None };
    Some(match node.kind() {
        Kind::Text => Selection::new(node.parent()?, Axis::Itself, Filter::Unprefixed),
        Kind::Attribute => Selection::new(
            node.parent()?,
            Axis::Attributes(Some(node.name().into())),
            Filter::new(node.namespace_uri().as_ref(), false),
        ),
        _ => Selection::new(node, Axis::Itself, Filter::Unprefixed),
    })
}

fn refuse_scalar(cx: &mut Context, scalar: &XPathValue) -> Result<Value> {
    let given = match scalar {
        XPathValue::Bool(_) => "bool",
        XPathValue::Number(_) => "number",
        _ => "string",
    };
    cx.warn(cat!("XPath expression must return a node set, ", given, " returned")).map(|()| false.into())
}

/// The namespace in scope that has a URI, or else one that an element is made to declare.
fn namespace_for(element: &Node, prefix: Option<&[u8]>, uri: &[u8]) -> Option<Namespace> {
    element
        .resolve_uri(uri)
        .or_else(|| Some(Namespace::new(prefix, uri)).filter(|namespace| element.declare(namespace)))
}

fn parse(
    cx: &mut Context,
    source: Source,
    options: i64,
    options_position: usize,
    filter: Filter,
) -> Result<Option<Selection>> {
    if i32::try_from(options).is_err() {
        return Err(cx.argument_error(options_position, "is too large"));
    }
    let document = session::run(cx, Style::Full { options }, || Document::parse(source, Syntax::Xml, options, None))?;
    Ok(document.map(|document| Selection { node: document.root(), filter, ..Selection::default() }))
}

fn class_argument(cx: &mut Context, class: Option<&Str>) -> Result<Str> {
    let Some(class) = class.filter(|class| ***class != *CLASS.as_bytes()) else { return Ok(CLASS.into()) };
    if cx.call_function("is_a", &[class.into(), CLASS.into(), true.into()])?.to_bool() {
        return Ok(class.clone());
    }
    Err(cx.argument_exception(
        "TypeError",
        2,
        cat!("must be a class name derived from SimpleXMLElement, ", class, " given"),
    ))
}

fn load(cx: &mut Context, source: Source, class: Option<&Str>, options: i64, filter: Filter) -> Result<Option<Object>> {
    let class = class_argument(cx, class)?;
    parse(cx, source, options, 3, filter)?.map(|selection| selection.into_object(cx, &class)).transpose()
}

impl Functions for Natives {
    fn simplexml_load_file(
        cx: &mut Context,
        filename: &Str,
        class: Option<&Str>,
        options: i64,
        namespace: &Str,
        is_prefix: bool,
    ) -> Result<Option<Object>> {
        libxml::require_c_string(cx, 1, filename)?;
        load(cx, Source::Uri(filename), class, options, Filter::new(Some(namespace), is_prefix))
    }

    fn simplexml_load_string(
        cx: &mut Context,
        data: &Str,
        class: Option<&Str>,
        options: i64,
        namespace: &Str,
        is_prefix: bool,
    ) -> Result<Option<Object>> {
        load(cx, Source::Bytes(data), class, options, Filter::new(Some(namespace), is_prefix))
    }

    fn simplexml_import_dom(cx: &mut Context, object: &Object, class: Option<&Str>) -> Result<Option<Object>> {
        let class = class_argument(cx, class)?;
        let node =
            wrapper::import(object).ok_or_else(|| cx.argument_exception("TypeError", 1, "must be a valid XML node"))?;
        if node.document().is_placeholder() {
            return cx.warn("Imported Node must have associated Document").map(|()| None);
        }
        match if node.kind().is_document() { node.document().root() } else { Some(node).filter(Node::is_element) } {
            Some(element) => {
                Selection::new(element, Axis::Itself, Filter::Unprefixed).into_object(cx, &class).map(Some)
            }
            None => cx.warn("Invalid Nodetype to import").map(|()| None),
        }
    }
}

impl SimpleXMLElementMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Receiver,
        data: &Str,
        options: i64,
        is_url: bool,
        namespace: &Str,
        is_prefix: bool,
    ) -> Result {
        let source = if is_url { Source::Uri(data) } else { Source::Bytes(data) };
        let parsed = parse(cx, source, options, 2, Filter::new(Some(namespace), is_prefix))?;
        *this.get_mut() = parsed.ok_or_else(|| cx.error("Exception", "String could not be parsed as XML"))?;
        Ok(())
    }

    fn xpath(cx: &mut Context, this: Receiver, expression: &Str) -> Result<Value> {
        let own = selected(cx, this)?;
        let Some(context) = &own.first().filter(|_| !own.is_of_attributes()) else { return Ok(Value::NULL) };
        let namespaces = &xpath::namespaces_in_scope(context).chain(this.get().namespaces.clone()).collect::<Vec<_>>();
        let items = match session::run(cx, Style::Plain, || Query { expression, context, namespaces }.evaluate(None))? {
            Some(XPathValue::Nodes(items)) => items,
            Some(scalar) => return refuse_scalar(cx, &scalar),
            None => return Ok(false.into()),
        };
        let objects =
            items.into_iter().filter_map(found).map(|selection| selection.into_object_like(cx, this.object()));
        objects.collect::<Result<Array>>().map(Value::from)
    }

    fn register_x_path_namespace(cx: &mut Context, this: Receiver, prefix: &Str, uri: &Str) -> Result<bool> {
        selected(cx, this)?;
        Ok(xpath::register_namespace(&mut this.get_mut().namespaces, prefix, uri))
    }

    fn as_xml(cx: &mut Context, this: Receiver, filename: Option<&Str>) -> Result<Value> {
        filename.map(|filename| libxml::require_c_string(cx, 1, filename)).transpose()?;
        let write = |node: Node| {
            if is_root(&node) { node.document().save(Format::default()) } else { node.to_xml(Format::default()) }
        };
        let node = selected(cx, this)?.first();
        let bytes = session::run(cx, Style::Plain, || node.and_then(write))?;
        match filename {
            Some(filename) => Ok(libxml::save(cx, filename, bytes)?.is_some().into()),
            None => Ok(thunk::or_false(bytes)),
        }
    }

    fn save_xml(cx: &mut Context, this: Receiver, filename: Option<&Str>) -> Result<Value> {
        Self::as_xml(cx, this, filename)
    }

    fn get_namespaces(cx: &mut Context, this: Receiver, is_recursive: bool) -> Result<Array> {
        let used = |node: &Node| {
            node.namespace()
                .into_iter()
                .chain(node.attributes().filter_map(|attribute| attribute.namespace()))
                .collect()
        };
        Ok(selected(cx, this)?.first().map(|node| namespace_table(&node, is_recursive, used)).unwrap_or_default())
    }

    fn get_doc_namespaces(
        cx: &mut Context,
        this: Receiver,
        is_recursive: bool,
        is_from_root: bool,
    ) -> Result<Option<Array>> {
        let top =
            selected(cx, this)?.node.and_then(|node| if is_from_root { node.document().root() } else { Some(node) });
        Ok(top.map(|top| namespace_table(&top, is_recursive, Node::declarations)))
    }

    fn children(cx: &mut Context, this: Receiver, namespace: Option<&Str>, is_prefix: bool) -> Result<Option<Object>> {
        select(cx, this, Axis::Children, Filter::new(namespace, is_prefix))
    }

    fn attributes(
        cx: &mut Context,
        this: Receiver,
        namespace: Option<&Str>,
        is_prefix: bool,
    ) -> Result<Option<Object>> {
        select(cx, this, Axis::Attributes(None), Filter::new(namespace, is_prefix))
    }

    fn add_child(
        cx: &mut Context,
        this: Receiver,
        name: &Str,
        value: Option<&Str>,
        uri: Option<&Str>,
    ) -> Result<Option<Object>> {
        libxml::require_filled(cx, 1, name)?;
        let (own, (prefix, local)) = (selected(cx, this)?, binding::split_name(name));
        if own.is_of_attributes() {
            return cx.warn("Cannot add element to attributes").map(|()| None);
        }
        let inherited = |parent: &Node| parent.namespace().filter(|_| uri.is_none());
        let Some(element) = own.first().and_then(|parent| add_element(&parent, local, inherited(&parent).as_ref()))
        else {
            return cx.warn("Cannot add child. Parent is not a permanent member of the XML tree").map(|()| None);
        };
        match uri {
            Some(uri) if uri.is_empty() => _ = element.declare(&Namespace::new(prefix, uri)),
            Some(uri) => element.set_namespace(namespace_for(&element, prefix, uri).as_ref()),
            None => {}
        }
        loading::set_escaped_text(cx, &element, filled(value).unwrap_or_default())?;
        derive(cx, this, Some(Selection::new(element, Axis::Itself, Filter::new(prefix.map(Str::new).as_ref(), true))))
    }

    fn add_attribute(cx: &mut Context, this: Receiver, name: &Str, value: &Str, uri: Option<&Str>) -> Result {
        libxml::require_filled(cx, 1, name)?;
        let element = selected(cx, this)?.first().and_then(|node| node.self_and_ancestors().find(Node::is_element));
        let ((prefix, local), uri) = (binding::split_name(name), filled(uri));
        match element {
            None => cx.warn("Unable to locate parent Element"),
            Some(_) if prefix.is_none() && uri.is_some() => cx.warn("Attribute requires prefix for namespace"),
            Some(element) if element.attribute(local, uri).is_some() => cx.warn("Attribute already exists"),
            Some(element) => {
                attributes::store(
                    &element,
                    uri.and_then(|uri| namespace_for(&element, prefix, uri)).as_ref(),
                    local,
                    value,
                );
                Ok(())
            }
        }
    }

    fn get_name(cx: &mut Context, this: Receiver) -> Result<Str> {
        Ok(selected(cx, this)?.first().map(|node| node.name().into()).unwrap_or_default())
    }

    fn to_string(_: &mut Context, this: Receiver) -> Result<Str> {
        Ok(this.get().text())
    }

    fn to_number(cx: &mut Context, this: Receiver) -> Result<Value> {
        let text = this.get().text();
        let is_fractional = text
            .trim_ascii_start()
            .iter()
            .find(|byte| !b"+-0123456789".contains(byte))
            .is_some_and(|byte| b".eE".contains(byte));
        let (text, limits) = (Value::from(text), [i64::MIN, i64::MAX]);
        let whole = text.to_int(cx)?;
        if is_fractional || limits.contains(&whole) { text.to_float(cx).map(Value::from) } else { Ok(whole.into()) }
    }

    fn debug_info(cx: &mut Context, this: Receiver) -> Result<Option<Array>> {
        let own = this.get().clone();
        properties::to_array(cx, this.object(), &own, true).map(Some)
    }

    fn properties(cx: &mut Context, this: Receiver) -> Result<Array> {
        let own = this.get().clone();
        properties::to_array(cx, this.object(), &own, false)
    }

    fn count(cx: &mut Context, this: Receiver) -> Result<i64> {
        Ok(selected(cx, this)?.members().count() as i64)
    }

    fn rewind(cx: &mut Context, this: Receiver) -> Result {
        move_to(cx, this, |own| own.members().next())
    }

    fn valid(_: &mut Context, this: Receiver) -> Result<bool> {
        Ok(this.get().current.is_some())
    }

    fn current(cx: &mut Context, this: Receiver) -> Result<Object> {
        current(cx, this)
    }

    fn key(cx: &mut Context, this: Receiver) -> Result<Str> {
        current(cx, this).map(|_| current_node(this).map(|node| node.name().into()).unwrap_or_default())
    }

    fn next(cx: &mut Context, this: Receiver) -> Result {
        move_to(cx, this, |own| current_node(this)?.following_siblings().find(|node| own.includes(node)))
    }

    fn has_children(_: &mut Context, this: Receiver) -> Result<bool> {
        Ok(current_node(this).is_some_and(|node| node.children().any(|child| child.is_element())))
    }

    fn get_children(_: &mut Context, this: Receiver) -> Result<Option<Object>> {
        let own = this.get();
        Ok(own.current.clone().filter(|_| !own.is_of_attributes()))
    }

    fn get(cx: &mut Context, this: Receiver, name: &Str) -> Result<Value> {
        get(cx, this, &property(this, name))
    }

    fn set(cx: &mut Context, this: Receiver, name: &Str, value: &Value) -> Result<Value> {
        selected(cx, this)?.write(cx, &property(this, name), value).map(Value::from)
    }

    fn isset(cx: &mut Context, this: Receiver, name: &Str) -> Result<Value> {
        Ok(selected(cx, this)?.find(&property(this, name)).is_some().into())
    }

    fn unset(cx: &mut Context, this: Receiver, name: &Str) -> Result<Value> {
        selected(cx, this).map(|own| own.remove(&property(this, name))).map(Value::from)
    }

    fn empty(cx: &mut Context, this: Receiver, name: &Str) -> Result<bool> {
        Ok(selected(cx, this)?.lacks_value(&property(this, name)))
    }

    fn offset_get(cx: &mut Context, this: Receiver, offset: &Value) -> Result<Value> {
        Step::offset(cx, offset).and_then(|step| get(cx, this, &step))
    }

    fn offset_set(cx: &mut Context, this: Receiver, offset: &Value, value: &Value) -> Result {
        let step = Step::offset(cx, offset)?;
        selected(cx, this)?.write(cx, &step, value)
    }

    fn offset_exists(cx: &mut Context, this: Receiver, offset: &Value) -> Result<bool> {
        Ok(selected(cx, this)?.find(&Step::offset(cx, offset)?).is_some())
    }

    fn offset_unset(cx: &mut Context, this: Receiver, offset: &Value) -> Result {
        let step = Step::offset(cx, offset)?;
        selected(cx, this).map(|own| own.remove(&step))
    }

    fn offset_empty(cx: &mut Context, this: Receiver, offset: &Value) -> Result<bool> {
        Ok(selected(cx, this)?.lacks_value(&Step::offset(cx, offset)?))
    }
}
