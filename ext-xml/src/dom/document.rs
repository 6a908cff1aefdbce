//! `DOMDocument`.

use howdah_ext_api::loadable::*;

use super::debug::deprecate_property;
use super::error::{Checked, Fault, settle};
use super::names::{self, filled};
use super::wrapper::*;
use super::{insertion, loading};
use crate::binding::{self, Document, Field, Format, Kind, Node, SchemaLanguage, Source, Style, Syntax, session};
use crate::libxml;

howdah_ext_api::declarations!("dom/document");

const NO_XML_DECLARATION: i64 = 2;
const NO_EMPTY_TAGS: i64 = 4;

/// Properties that are one of the document's settings.
macro_rules! settings {
    ($($get:ident $set:ident => $field:ident;)*) => {$(
        fn $get(cx: &mut Context, this: Dom) -> Result<bool> {
            Ok(this.for_property(cx)?.document().settings().borrow().$field)
        }

        fn $set(cx: &mut Context, this: Dom, value: bool) -> Result {
            this.for_property(cx)?.document().settings().borrow_mut().$field = value;
            Ok(())
        }
    )*};
}

pub fn format(document: &Document, options: i64) -> Format {
    let is_indented = document.settings().borrow().formats_output;
    Format {
        is_indented,
        omits_declaration: options & NO_XML_DECLARATION != 0,
        expands_empty_tags: options & NO_EMPTY_TAGS != 0,
    }
}

/// Has a class stand in for a built-in one that descends from `root`.
pub fn register_class(cx: &mut Context, this: Dom, root: &str, base: &Str, class: Option<&Str>) -> Result {
    if !is_a(cx, base, root.as_bytes())? {
        return Err(cx.argument_exception(
            "TypeError",
            1,
            cat!("must be a class name derived from ", root, ", ", base, " given"),
        ));
    }
    class.map(|class| check_node_class(cx, class, base)).transpose()?;
    let spell = |name: &Str| String::from_utf8_lossy(name).trim_start_matches('\\').to_owned();
    let (document, base) = (this.document(cx)?, spell(base).to_ascii_lowercase());
    let classes = &mut document.settings().borrow_mut().classes;
    classes.retain(|(registered, _)| *registered != base);
    classes.extend(class.map(|class| (base, spell(class))));
    Ok(())
}

fn set_field(cx: &mut Context, this: Dom, field: Field, value: Option<&Str>) -> Result {
    this.for_property(cx).map(|node| node.document().set_field(field, filled(value).unwrap_or_default()))
}

fn create(cx: &mut Context, this: Dom, make: impl FnOnce(&Document) -> Node) -> Result<Object> {
    let node = make(&this.document(cx)?);
    wrap(cx, node)
}

/// Makes a node whose name may be refused, with text in which references count.
fn create_named(
    cx: &mut Context,
    this: Dom,
    text: &[u8],
    make: impl FnOnce(&Document) -> Checked<Node>,
) -> Result<Value> {
    let document = this.document(cx)?;
    let node = settle(cx, &document, make(&document))?;
    if let Some(node) = node.as_ref().filter(|_| !text.is_empty()) {
        loading::set_escaped_text(cx, node, text)?;
    }
    wrap_or_false(cx, node)
}

/// Writes the document, or one of its nodes.
fn serialize(
    cx: &mut Context,
    this: Dom,
    part: Option<&Object>,
    write: impl FnOnce(&Document, &Node) -> Option<Vec<u8>>,
) -> Result<Option<Vec<u8>>> {
    let document = this.document(cx)?;
    let node = part.unwrap_or(this.object()).node(cx)?;
    match settle(cx, &document, Fault::WrongDocument.unless(node.shares_document_with(&document)))? {
        Some(()) => session::run(cx, Style::Plain, || write(&document, &node)),
        None => Ok(None),
    }
}

fn to_html(document: &Document, node: &Node) -> Option<Vec<u8>> {
    let is_indented = format(document, 0).is_indented;
    match node.kind() {
        Kind::Fragment => node
            .children()
            .map(|child| child.to_html(is_indented))
            .collect::<Option<Vec<_>>>()
            .map(|parts| parts.concat()),
        _ => node.to_html(is_indented),
    }
}

fn is_a(cx: &mut Context, class: &Str, base: &[u8]) -> Result<bool> {
    Ok(cx.call_function("is_a", &[class.into(), base.into(), true.into()])?.to_bool())
}

fn check_node_class(cx: &mut Context, class: &Str, base: &Str) -> Result {
    if !is_a(cx, class, base)? {
        let problem = cat!("must be a class name derived from ", base, " or null, ", class, " given");
        return Err(cx.argument_exception("Error", 2, problem));
    }
    let reflection = cx.construct("ReflectionClass", &[class.into()])?;
    if cx.call_method(&reflection, "isAbstract", &[])?.to_bool() {
        return Err(cx.argument_error(2, "must not be an abstract class"));
    }
    Ok(())
}

impl DOMDocumentMethods for Natives {
    parent_node_members!();
    search_members!();

    getters! {
        get_encoding(node) -> Option<Str> = node.document().field(Field::Encoding);
        get_xml_encoding(node) -> Option<Str> = node.document().field(Field::Encoding);
        get_version(node) -> Option<Str> = node.document().field(Field::Version);
        get_xml_version(node) -> Option<Str> = node.document().field(Field::Version);
        get_document_uri(node) -> Option<Str> = node.document().field(Field::Url);
        get_standalone(node) -> bool = node.document().is_standalone();
        get_xml_standalone(node) -> bool = node.document().is_standalone();
    }

    relatives! {
        get_doctype(node) = node.document().dtd();
        get_document_element(node) = node.document().root();
    }

    settings! {
        get_strict_error_checking set_strict_error_checking => is_strict;
        get_format_output set_format_output => formats_output;
        get_validate_on_parse set_validate_on_parse => validates_on_parse;
        get_resolve_externals set_resolve_externals => resolves_externals;
        get_preserve_white_space set_preserve_white_space => preserves_white_space;
        get_recover set_recover => recovers;
        get_substitute_entities set_substitute_entities => substitutes_entities;
    }

    fn get_implementation(cx: &mut Context, _: Dom) -> Result<Object> {
        cx.instantiate("DOMImplementation")
    }

    fn get_actual_encoding(cx: &mut Context, this: Dom) -> Result<Option<Str>> {
        deprecate_property(cx, "DOMDocument::$actualEncoding")?;
        Self::get_encoding(cx, this)
    }

    fn get_config(cx: &mut Context, _: Dom) -> Result<Value> {
        deprecate_property(cx, "DOMDocument::$config").map(Value::from)
    }

    fn set_encoding(cx: &mut Context, this: Dom, encoding: Option<&Str>) -> Result {
        if !filled(encoding).is_some_and(binding::is_encoding) {
            return Err(cx.error("ValueError", "Invalid document encoding"));
        }
        set_field(cx, this, Field::Encoding, encoding)
    }

    fn set_version(cx: &mut Context, this: Dom, version: Option<&Str>) -> Result {
        set_field(cx, this, Field::Version, version)
    }

    fn set_xml_version(cx: &mut Context, this: Dom, version: Option<&Str>) -> Result {
        set_field(cx, this, Field::Version, version)
    }

    fn set_document_uri(cx: &mut Context, this: Dom, uri: Option<&Str>) -> Result {
        set_field(cx, this, Field::Url, uri)
    }

    fn set_standalone(cx: &mut Context, this: Dom, is_standalone: bool) -> Result {
        this.for_property(cx).map(|node| node.document().set_standalone(is_standalone))
    }

    fn set_xml_standalone(cx: &mut Context, this: Dom, is_standalone: bool) -> Result {
        Self::set_standalone(cx, this, is_standalone)
    }

    fn construct(_: &mut Context, this: Dom, version: &Str, encoding: &Str) -> Result {
        let document = Document::new(version);
        if !encoding.is_empty() {
            document.set_field(Field::Encoding, encoding);
        }
        this.bind(document.into_node());
        Ok(())
    }

    fn create_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<Value> {
        create_named(cx, this, b"", |document| Ok(document.create_attribute(names::check(name)?)))
    }

    fn create_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result<Value> {
        let Some(root) = this.document(cx)?.root() else {
            return cx.warn("Document Missing Root Element").map(|()| false.into());
        };
        create_named(cx, this, b"", |document| {
            let (prefix, local) = names::split(name, filled(uri))?;
            let attribute = document.create_attribute(local);
            if let Some(uri) = filled(uri) {
                names::check_reserved(
                    prefix.or(Some(local).filter(|&local| local == b"xmlns" || uri == names::XMLNS)),
                    uri,
                )?;
                let namespace = match uri {
                    names::XMLNS => binding::Namespace::new(prefix, uri),
                    _ => names::for_attribute(&root, prefix, uri),
                };
                attribute.set_namespace(Some(&namespace));
            }
            Ok(attribute)
        })
    }

    fn create_cdata_section(cx: &mut Context, this: Dom, data: &Str) -> Result<Value> {
        create(cx, this, |document| document.create_cdata(data)).map(Value::from)
    }

    fn create_comment(cx: &mut Context, this: Dom, data: &Str) -> Result<Object> {
        create(cx, this, |document| document.create_comment(data))
    }

    fn create_document_fragment(cx: &mut Context, this: Dom) -> Result<Object> {
        create(cx, this, Document::create_fragment)
    }

    fn create_text_node(cx: &mut Context, this: Dom, data: &Str) -> Result<Object> {
        create(cx, this, |document| document.create_text(data))
    }

    fn create_element(cx: &mut Context, this: Dom, name: &Str, value: &Str) -> Result<Value> {
        create_named(cx, this, value, |document| Ok(document.create_element(names::check(name)?)))
    }

    fn create_element_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str, value: &Str) -> Result<Value> {
        create_named(cx, this, value, |document| names::create_element(document, uri.map(Str::as_bytes), name))
    }

    fn create_entity_reference(cx: &mut Context, this: Dom, name: &Str) -> Result<Value> {
        create_named(cx, this, b"", |document| Ok(document.create_reference(names::check(name)?)))
    }

    fn create_processing_instruction(cx: &mut Context, this: Dom, target: &Str, data: &Str) -> Result<Value> {
        let data = (cx.argument_count() > 1).then_some(data.as_bytes());
        create_named(cx, this, b"", |document| Ok(document.create_instruction(names::check(target)?, data)))
    }

    fn get_element_by_id(cx: &mut Context, this: Dom, id: &Str) -> Result<Option<Object>> {
        let element = this.document(cx)?.element_with_id(id);
        wrap_optional(cx, element)
    }

    fn import_node(cx: &mut Context, this: Dom, node: &Object, is_deep: bool) -> Result<Value> {
        let (document, node) = (this.document(cx)?, node.node(cx)?);
        if node.kind().is_document() {
            return cx.warn("Cannot import: Node Type Not Supported").map(|()| false.into());
        }
        if node.shares_document_with(&document) {
            return wrap(cx, node).map(Value::from);
        }
        let copy = node.copy_to(&document, is_deep).filter(|copy| copy.kind() != Kind::Dtd);
        wrap_or_false(cx, copy)
    }

    fn adopt_node(cx: &mut Context, this: Dom, object: &Object) -> Result<Option<Object>> {
        let (document, node) = (this.document(cx)?, object.node(cx)?);
        let is_moved = !matches!(node.kind(), Kind::Dtd | Kind::Notation) && node.move_to(&document);
        Ok(settle(cx, &node, Fault::NotSupported.unless(is_moved))?.map(|()| object.clone()))
    }

    fn normalize_document(cx: &mut Context, this: Dom) -> Result {
        this.node(cx).map(|node| insertion::normalize(&node))
    }

    fn register_node_class(cx: &mut Context, this: Dom, base: &Str, class: Option<&Str>) -> Result {
        register_class(cx, this, "DOMNode", base, class)
    }

    fn load(cx: &mut Context, this: Dom, filename: &Str, options: i64) -> Result<bool> {
        loading::load(cx, this, Source::Uri(filename), Syntax::Xml, options)
    }

    fn load_xml(cx: &mut Context, this: Dom, source: &Str, options: i64) -> Result<bool> {
        loading::load(cx, this, Source::Bytes(source), Syntax::Xml, options)
    }

    fn load_html(cx: &mut Context, this: Dom, source: &Str, options: i64) -> Result<bool> {
        loading::load(cx, this, Source::Bytes(source), Syntax::Html, options)
    }

    fn load_html_file(cx: &mut Context, this: Dom, filename: &Str, options: i64) -> Result<bool> {
        loading::load(cx, this, Source::Uri(filename), Syntax::Html, options)
    }

    fn save(cx: &mut Context, this: Dom, filename: &Str, options: i64) -> Result<Option<i64>> {
        libxml::require_path(cx, filename)?;
        let bytes = serialize(cx, this, None, |document, _| document.save(format(document, options & NO_EMPTY_TAGS)))?;
        libxml::save(cx, filename, bytes)
    }

    fn save_xml(cx: &mut Context, this: Dom, node: Option<&Object>, options: i64) -> Result<Option<Str>> {
        let write = |document: &Document, part: &Node| match node {
            Some(_) => part.to_xml(format(document, options)),
            None => document.save(format(document, options)),
        };
        Ok(serialize(cx, this, node, write)?.map(|bytes| Str::new(&bytes)))
    }

    fn save_html(cx: &mut Context, this: Dom, node: Option<&Object>) -> Result<Option<Str>> {
        let bytes = match node {
            Some(_) => serialize(cx, this, node, to_html)?,
            None => serialize(cx, this, None, |document, _| document.save_html(format(document, 0).is_indented))?,
        };
        Ok(bytes.map(|bytes| Str::new(&bytes)))
    }

    fn save_html_file(cx: &mut Context, this: Dom, filename: &Str) -> Result<Option<i64>> {
        libxml::require_path(cx, filename)?;
        let bytes = serialize(cx, this, None, |document, _| document.save_html(format(document, 0).is_indented))?;
        libxml::save(cx, filename, bytes)
    }

    fn schema_validate(cx: &mut Context, this: Dom, filename: &Str, flags: i64) -> Result<bool> {
        loading::validate(cx, this, SchemaLanguage::Xsd, Source::Uri(filename), flags)
    }

    fn schema_validate_source(cx: &mut Context, this: Dom, source: &Str, flags: i64) -> Result<bool> {
        loading::validate(cx, this, SchemaLanguage::Xsd, Source::Bytes(source), flags)
    }

    fn relax_ng_validate(cx: &mut Context, this: Dom, filename: &Str) -> Result<bool> {
        loading::validate(cx, this, SchemaLanguage::RelaxNg, Source::Uri(filename), 0)
    }

    fn relax_ng_validate_source(cx: &mut Context, this: Dom, source: &Str) -> Result<bool> {
        loading::validate(cx, this, SchemaLanguage::RelaxNg, Source::Bytes(source), 0)
    }

    fn validate(cx: &mut Context, this: Dom) -> Result<bool> {
        let document = this.document(cx)?;
        session::run(cx, Style::Plain, || document.is_valid())
    }

    fn xinclude(cx: &mut Context, this: Dom, options: i64) -> Result<Option<i64>> {
        if i32::try_from(options).is_err() {
            return cx.warn("Invalid flags").map(|()| None);
        }
        let document = this.document(cx)?;
        session::run(cx, Style::Plain, || Some(document.include(options)).filter(|&count| count != 0))
    }
}
