//! Between documents and text: parsing, validating and canonicalizing, with PHP's warnings.

use howdah_ext_api::loadable::*;

use super::wrapper::{Dom, HasNode};
use crate::binding::{
    Canonical, Document, Namespace, Node, Query, Schema, SchemaLanguage, Settings, Source, Style, Syntax, options,
    session,
};
use crate::libxml::{self, PATH_MAX};

const SCHEMA_CREATE: i64 = 1;

/// Sets text in which references count, and warns of those that are malformed.
pub fn set_escaped_text(cx: &mut Context, node: &Node, text: &[u8]) -> Result {
    session::run(cx, Style::Plain, || node.set_escaped_text(text))
}

fn options_of(settings: &Settings) -> i64 {
    let choices = [
        (settings.validates_on_parse, options::VALIDATE),
        (settings.resolves_externals, options::DEFAULT_ATTRIBUTES),
        (settings.substitutes_entities, options::SUBSTITUTE_ENTITIES),
        (!settings.preserves_white_space, options::NO_BLANKS),
        (settings.recovers, options::RECOVER),
    ];
    choices.iter().filter(|(is_chosen, _)| *is_chosen).map(|(_, option)| option).sum()
}

/// Gives a `DOMDocument` a new tree, which keeps the old one's settings.
pub fn load(cx: &mut Context, this: Dom, source: Source, syntax: Syntax, requested: i64) -> Result<bool> {
    match source {
        Source::Bytes(bytes) => libxml::require_filled(cx, 1, bytes)?,
        Source::Uri(uri) if uri.len() >= PATH_MAX => return Ok(false),
        Source::Uri(uri) => libxml::require_path(cx, uri)?,
    }
    if i32::try_from(requested).is_err() {
        return cx.warn("Invalid options").map(|()| false);
    }
    let settings = this.held().map(|old| old.document().settings().borrow().clone()).unwrap_or_default();
    let options = if syntax == Syntax::Xml { requested | options_of(&settings) } else { requested };
    let (path, directory) = match (source, syntax) {
        (Source::Uri(uri), Syntax::Xml) => (Some(libxml::absolute(cx, uri)?), None),
        (Source::Bytes(_), Syntax::Xml) => (None, Some(libxml::working_directory(cx)?)),
        (_, Syntax::Html) => (None, None),
    };
    let source = path.as_deref().map_or(source, Source::Uri);
    let parsed =
        session::run(cx, Style::Brief { options }, || Document::parse(source, syntax, options, directory.as_deref()))?;
    let Some(document) = parsed else { return Ok(false) };
    document.settings().replace(settings);
    this.bind(document.into_node());
    Ok(true)
}

/// Compiles a schema from a first argument.
pub fn parse_schema(cx: &mut Context, language: SchemaLanguage, source: Source) -> Result<Option<Schema>> {
    let path = match source {
        Source::Bytes(bytes) => libxml::require_filled(cx, 1, bytes).map(|()| None)?,
        Source::Uri(uri) => libxml::require_path(cx, uri).and_then(|()| libxml::absolute(cx, uri)).map(Some)?,
    };
    session::run(cx, Style::Plain, || Schema::parse(language, path.as_deref().map_or(source, Source::Uri)))
}

pub fn validate(cx: &mut Context, this: Dom, language: SchemaLanguage, source: Source, flags: i64) -> Result<bool> {
    let document = this.document(cx)?;
    validate_document(cx, &document, language, source, flags)
}

pub fn validate_document(
    cx: &mut Context,
    document: &Document,
    language: SchemaLanguage,
    source: Source,
    flags: i64,
) -> Result<bool> {
    let name = if language == SchemaLanguage::Xsd { "Schema" } else { "RelaxNG" };
    if matches!(source, Source::Uri(path) if path.len() >= PATH_MAX) {
        return cx.warn(cat!("Invalid ", name, " file source")).map(|()| false);
    }
    match parse_schema(cx, language, source)? {
        Some(schema) => session::run(cx, Style::Plain, || schema.accepts(document, flags & SCHEMA_CREATE != 0)),
        None => cx.warn(cat!("Invalid ", name)).map(|()| false),
    }
}

/// The arguments of `C14N`.
pub struct CanonicalRequest<'a> {
    pub is_exclusive: bool,
    pub has_comments: bool,
    pub xpath: Option<&'a Array>,
    pub xpath_position: usize,
    pub prefixes: Option<&'a Array>,
}

impl CanonicalRequest<'_> {
    fn expression(&self, cx: &mut Context, node: &Node) -> Result<Option<Str>> {
        let Some(xpath) = self.xpath else {
            return Ok((!node.kind().is_document()).then(|| "(.//. | .//@* | .//namespace::*)".into()));
        };
        let query =
            xpath.get("query").ok_or_else(|| cx.argument_error(self.xpath_position, "must have a \"query\" key"))?;
        if query.as_str().is_none() {
            let given = cx.call_function("get_debug_type", &[query])?.to_str(cx)?;
            let problem = cat!("\"query\" option must be a string, ", given, " given");
            return Err(cx.argument_exception("TypeError", self.xpath_position, problem));
        }
        Ok(query.into_str())
    }

    pub fn write(&self, cx: &mut Context, node: &Node) -> Result<Option<Vec<u8>>> {
        let Self { is_exclusive, has_comments, xpath, prefixes, .. } = *self;
        let document = node.document();
        if document.is_placeholder() {
            return Err(cx.error("Error", "Node must be associated with a document"));
        }
        let expression = self.expression(cx, node)?;
        let namespaces = xpath.and_then(|xpath| xpath.get("namespaces")?.into_array()).unwrap_or_default();
        let to_namespace =
            |(prefix, uri): (Value, Value)| Some(Namespace { prefix: prefix.into_str(), uri: uri.into_str()? });
        let namespaces: Vec<_> = namespaces.iter().filter_map(to_namespace).collect();
        if prefixes.is_some() && !is_exclusive {
            cx.report(Level::NOTICE, "Inclusive namespace prefixes only allowed in exclusive mode.")?;
        }
        let prefixes =
            prefixes.filter(|_| is_exclusive).into_iter().flat_map(Array::values).filter_map(Value::into_str).collect();
        let selection =
            expression.as_ref().map(|expression| Query { expression, context: node, namespaces: &namespaces });
        let form = Canonical { is_exclusive, has_comments, selection, prefixes };
        let written = session::run(cx, Style::Plain, || document.canonicalize(&form))?;
        written.ok_or_else(|| cx.error("Error", "XPath query did not return a nodeset"))
    }
}
