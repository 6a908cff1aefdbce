//! `Dom\Document` and `Dom\DocumentFragment`.

use howdah_ext_api::loadable::*;

use super::insertion::splice;
use super::naming::{HTML, Name, SVG, is_element_named};
use super::node::url_of;
use super::{html_element, markup, tokens, tree};
use crate::binding::{Document, Field, Flavor, Kind, Node, SchemaLanguage, Source, Style, session};
use crate::dom::character_data::data;
use crate::dom::error::{Fault, insist};
use crate::dom::loading;
use crate::dom::names::{self, filled};
use crate::dom::wrapper::*;

howdah_ext_api::declarations!("dom/living/document");

pub fn encoding_of(node: &Node) -> Str {
    node.document().field(Field::Encoding).unwrap_or_else(|| "UTF-8".into())
}

/// The first child of the `html` element that has one of some names.
fn part(document: &Node, names: &[&str]) -> Option<Node> {
    let root = document.document().root().filter(|root| is_element_named(root, HTML, "html"))?;
    root.children().find(|child| names.iter().any(|name| is_element_named(child, HTML, name)))
}

const BODIES: [&str; 2] = ["body", "frameset"];

fn svg_root(document: &Node) -> Option<Node> {
    document.document().root().filter(|root| is_element_named(root, SVG, "svg"))
}

fn title_element(document: &Node) -> Option<Node> {
    match svg_root(document) {
        Some(root) => root.children().find(|child| is_element_named(child, SVG, "title")),
        None => document.descendants().find(|node| is_element_named(node, HTML, "title")),
    }
}

fn title_of(document: &Node) -> Str {
    let texts = title_element(document).into_iter().flat_map(|title| title.children()).filter(|it| it.kind().is_text());
    let text = Vec::from_iter(texts.flat_map(|text| data(&text).to_vec()));
    Str::new(&Vec::from_iter(tokens::split(&text)).join(&b' '))
}

fn add_title(document: &Document) -> Option<Node> {
    let (parent, title, next) = match svg_root(document) {
        Some(root) => (root.clone(), Name::new(Some(SVG), None, b"title").element(document), root.first_child()),
        None => (part(document, &["head"])?, html_element(document, b"title"), None),
    };
    parent.insert(&title, next.as_ref()).then_some(title)
}

pub fn create(cx: &mut Context, this: Dom, make: impl FnOnce(&Document) -> Node) -> Result<Object> {
    let node = make(&this.document(cx)?);
    wrap(cx, node)
}

/// A valid name, in lower case if the document is HTML.
fn plain_name(cx: &mut Context, this: Dom, name: &Str) -> Result<Vec<u8>> {
    insist(cx, names::check(name))?;
    Ok(if this.node(cx)?.flavor() == Flavor::Html { name.to_ascii_lowercase() } else { name.to_vec() })
}

fn forbid(cx: &mut Context, text: &[u8], ending: &str, place: &str) -> Result {
    if text.windows(ending.len()).any(|window| window == ending.as_bytes()) {
        return Err(Fault::InvalidCharacter.explain(cx, &format!("Invalid character sequence \"{ending}\" in {place}")));
    }
    Ok(())
}

fn validate(cx: &mut Context, this: Dom, language: SchemaLanguage, source: Source) -> Result<bool> {
    let node = this.node(cx)?;
    let twin = markup::classic_twin(cx, &node)?.document();
    loading::validate_document(cx, &twin, language, source, 0)
}

impl DocumentFragmentMethods for Natives {
    parent_node_members!();
    selection_members!();

    fn append_xml(cx: &mut Context, this: Dom, text: &Str) -> Result<bool> {
        let (fragment, document) = (this.node(cx)?, this.document(cx)?);
        let Some(nodes) = session::run(cx, Style::Plain, || document.parse_fragment(text))? else { return Ok(false) };
        nodes.iter().for_each(|node| tree::modernize_below(node, &document));
        Ok(nodes.iter().all(|node| fragment.append(node)))
    }
}

impl DocumentMethods for Natives {
    parent_node_members!();
    selection_members!();
    collection_searches!();

    getters! {
        get_url(document) -> Str = url_of(&document);
        get_document_uri(document) -> Str = url_of(&document);
        get_character_set(document) -> Str = encoding_of(&document);
        get_charset(document) -> Str = encoding_of(&document);
        get_input_encoding(document) -> Str = encoding_of(&document);
        get_title(document) -> Str = title_of(&document);
    }

    relatives! {
        get_doctype(document) = document.document().dtd();
        get_document_element(document) = document.document().root();
        get_body(document) = part(&document, &BODIES);
        get_head(document) = part(&document, &["head"]);
    }

    fn get_implementation(cx: &mut Context, _: Dom) -> Result<Object> {
        cx.instantiate("Dom\\Implementation")
    }

    fn set_url(cx: &mut Context, this: Dom, url: &Str) -> Result {
        this.document(cx).map(|document| document.set_field(Field::Url, url))
    }

    fn set_document_uri(cx: &mut Context, this: Dom, url: &Str) -> Result {
        Self::set_url(cx, this, url)
    }

    fn set_character_set(cx: &mut Context, this: Dom, label: &Str) -> Result {
        let encoding =
            markup::encoding_named(label).ok_or_else(|| cx.error("ValueError", "Invalid document encoding"))?;
        this.document(cx).map(|document| document.set_field(Field::Encoding, encoding.name().as_bytes()))
    }

    fn set_charset(cx: &mut Context, this: Dom, label: &Str) -> Result {
        Self::set_character_set(cx, this, label)
    }

    fn set_input_encoding(cx: &mut Context, this: Dom, label: &Str) -> Result {
        Self::set_character_set(cx, this, label)
    }

    fn set_body(cx: &mut Context, this: Dom, body: Option<&Object>) -> Result {
        let document = this.document(cx)?;
        let body =
            body.and_then(HasNode::held).filter(|body| BODIES.iter().any(|name| is_element_named(body, HTML, name)));
        let body =
            body.ok_or_else(|| Fault::Hierarchy.explain(cx, "The new body must either be a body or a frameset tag"))?;
        let problem = "A body can only be set if there is a document element";
        let (root, old) =
            (document.root().ok_or_else(|| Fault::Hierarchy.explain(cx, problem))?, part(&document, &BODIES));
        if !body.shares_document_with(&document) {
            body.move_to(&document);
        }
        splice(cx, &root, &[body], old.as_ref(), old.as_slice())
    }

    fn set_title(cx: &mut Context, this: Dom, text: &Str) -> Result {
        let document = this.document(cx)?;
        title_element(&document).or_else(|| add_title(&document)).inspect(|title| title.set_text(text));
        Ok(())
    }

    fn create_element(cx: &mut Context, this: Dom, name: &Str) -> Result<Object> {
        let (name, is_html) = (plain_name(cx, this, name)?, this.node(cx)?.flavor() == Flavor::Html);
        create(cx, this, |document| Name::new(is_html.then_some(HTML), None, &name).element(document))
    }

    fn create_element_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result<Object> {
        let name = insist(cx, Name::checked(filled(uri), name))?;
        create(cx, this, |document| name.element(document))
    }

    fn create_attribute(cx: &mut Context, this: Dom, name: &Str) -> Result<Object> {
        let name = plain_name(cx, this, name)?;
        create(cx, this, |document| document.create_attribute(&name))
    }

    fn create_attribute_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result<Object> {
        let name = insist(cx, Name::checked(filled(uri), name))?;
        create(cx, this, |document| name.attribute(document, b""))
    }

    fn create_document_fragment(cx: &mut Context, this: Dom) -> Result<Object> {
        create(cx, this, Document::create_fragment)
    }

    fn create_text_node(cx: &mut Context, this: Dom, text: &Str) -> Result<Object> {
        create(cx, this, |document| document.create_text(text))
    }

    fn create_cdata_section(cx: &mut Context, this: Dom, text: &Str) -> Result<Object> {
        if this.node(cx)?.flavor() == Flavor::Html {
            return Err(Fault::NotSupported.explain(cx, "This operation is not supported for HTML documents"));
        }
        forbid(cx, text, "]]>", "CDATA section")?;
        create(cx, this, |document| document.create_cdata(text))
    }

    fn create_comment(cx: &mut Context, this: Dom, text: &Str) -> Result<Object> {
        create(cx, this, |document| document.create_comment(text))
    }

    fn create_processing_instruction(cx: &mut Context, this: Dom, target: &Str, text: &Str) -> Result<Object> {
        insist(cx, names::check(target))?;
        forbid(cx, text, "?>", "processing instruction")?;
        create(cx, this, |document| document.create_instruction(target, Some(text)))
    }

    fn import_node(cx: &mut Context, this: Dom, node: Option<&Object>, is_deep: bool) -> Result<Object> {
        let node = node.ok_or_else(|| cx.argument_type_error(1, "Dom\\Node", &Value::NULL))?;
        let (document, node) = (this.document(cx)?, Some(node.node(cx)?).filter(|node| !node.kind().is_document()));
        let copy = node.and_then(|node| {
            if node.shares_document_with(&document) { Some(node) } else { tree::copy(&node, &document, is_deep) }
        });
        let copy = copy.ok_or_else(|| Fault::NotSupported.throw(cx))?;
        wrap(cx, copy)
    }

    fn import_legacy_node(cx: &mut Context, this: Dom, node: &Object, is_deep: bool) -> Result<Object> {
        Self::import_node(cx, this, Some(node), is_deep)
    }

    fn adopt_node(cx: &mut Context, this: Dom, object: &Object) -> Result<Object> {
        let (document, node) = (this.document(cx)?, object.node(cx)?);
        let is_moved = node.kind() != Kind::Notation && node.move_to(&document);
        insist(cx, Fault::NotSupported.unless(is_moved)).map(|()| object.clone())
    }

    fn get_element_by_id(cx: &mut Context, this: Dom, id: &Str) -> Result<Option<Object>> {
        let document = this.document(cx)?;
        // The table holds only the first use of an ID, and none that came from another document.
        let has_id = |node: &Node| node.attribute(b"id", None).is_some_and(|own| *data(&own) == **id);
        let found = document.element_with_id(id).or_else(|| document.descendants().find(has_id));
        wrap_optional(cx, found.filter(|_| !id.is_empty()))
    }

    fn register_node_class(cx: &mut Context, this: Dom, base: &Str, class: Option<&Str>) -> Result {
        crate::dom::document::register_class(cx, this, "Dom\\Node", base, class)
    }

    fn schema_validate(cx: &mut Context, this: Dom, path: &Str, _flags: i64) -> Result<bool> {
        validate(cx, this, SchemaLanguage::Xsd, Source::Uri(path))
    }

    fn schema_validate_source(cx: &mut Context, this: Dom, text: &Str, _flags: i64) -> Result<bool> {
        validate(cx, this, SchemaLanguage::Xsd, Source::Bytes(text))
    }

    fn relax_ng_validate(cx: &mut Context, this: Dom, path: &Str) -> Result<bool> {
        validate(cx, this, SchemaLanguage::RelaxNg, Source::Uri(path))
    }

    fn relax_ng_validate_source(cx: &mut Context, this: Dom, text: &Str) -> Result<bool> {
        validate(cx, this, SchemaLanguage::RelaxNg, Source::Bytes(text))
    }
}
