//! Building trees from HTML, as `html5ever` parses it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, ExpandedName, ParseOpts, QualName};

use super::naming::{HTML, Name, attach};
use crate::binding::{Document, Kind, Node};
use crate::dom::names::filled;

/// A node, with what the parser asks about an element.
struct Built {
    node: Node,
    name: QualName,
    holds_html: bool,
}

type Handle = Rc<Built>;

struct Builder {
    document: Document,
    /// What the parser takes for the document.
    root: Handle,
    has_html_namespace: bool,
    /// Text that is added to its node at the end, since each addition costs the whole node's length.
    additions: RefCell<Vec<(Node, String)>>,
}

fn unnamed(node: Node) -> Handle {
    Rc::new(Built { node, name: QualName::new(None, "".into(), "".into()), holds_html: false })
}

fn name_of(name: &QualName) -> Name<'_> {
    let prefix = name.prefix.as_deref().and_then(|prefix| filled(Some(prefix)));
    Name::new(filled(Some(&*name.ns)), prefix, name.local.as_bytes())
}

impl Builder {
    fn new(document: &Document, root: Node, has_html_namespace: bool) -> Self {
        Self { document: document.clone(), root: unnamed(root), has_html_namespace, additions: RefCell::default() }
    }

    fn insert(&self, parent: &Node, child: NodeOrText<Handle>, next: Option<&Node>) {
        let previous =
            next.map_or_else(|| parent.last_child(), Node::previous).filter(|node| node.kind() == Kind::Text);
        let mut additions = self.additions.borrow_mut();
        match (child, previous, additions.last_mut()) {
            (NodeOrText::AppendNode(child), ..) => _ = parent.insert(&child.node, next),
            (NodeOrText::AppendText(text), None, _) => {
                _ = parent.insert(&self.document.create_text(text.as_bytes()), next)
            }
            (NodeOrText::AppendText(text), Some(previous), Some((last, more))) if *last == previous => {
                more.push_str(&text)
            }
            (NodeOrText::AppendText(text), Some(previous), _) => additions.push((previous, text.into())),
        }
    }
}

impl TreeSink for Builder {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a> = ExpandedName<'a>;

    fn finish(self) {
        self.additions.take().iter().for_each(|(node, text)| node.append_data(text.as_bytes()));
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn get_document(&self) -> Handle {
        self.root.clone()
    }

    fn elem_name<'a>(&'a self, element: &'a Handle) -> ExpandedName<'a> {
        element.name.expanded()
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> Handle {
        let is_bare = !self.has_html_namespace && name.ns.as_bytes() == HTML;
        let node =
            if is_bare { Name::new(None, None, name.local.as_bytes()) } else { name_of(&name) }.element(&self.document);
        for Attribute { name, value } in &attributes {
            attach(&node, &name_of(name).attribute(&self.document, value.as_bytes()), None);
        }
        Rc::new(Built { node, name, holds_html: flags.mathml_annotation_xml_integration_point })
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        unnamed(self.document.create_comment(text.as_bytes()))
    }

    fn create_pi(&self, target: StrTendril, text: StrTendril) -> Handle {
        unnamed(self.document.create_instruction(target.as_bytes(), Some(text.as_bytes())))
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(&parent.node, child, None);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        if let Some(parent) = sibling.node.parent() {
            self.insert(&parent, child, Some(&sibling.node));
        }
    }

    fn append_based_on_parent_node(&self, element: &Handle, previous: &Handle, child: NodeOrText<Handle>) {
        if element.node.parent().is_some() {
            self.append_before_sibling(element, child)
        } else {
            self.append(previous, child)
        }
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        let dtd = self.document.create_dtd(name.as_bytes(), filled(Some(&*public_id)), filled(Some(&*system_id)));
        self.root.node.append(&dtd);
    }

    fn get_template_contents(&self, template: &Handle) -> Handle {
        template.clone()
    }

    fn same_node(&self, left: &Handle, right: &Handle) -> bool {
        left.node == right.node
    }

    fn add_attrs_if_missing(&self, element: &Handle, attributes: Vec<Attribute>) {
        for Attribute { name, value } in &attributes {
            if element.node.attribute(name.local.as_bytes(), None).is_none() {
                name_of(name).store(&element.node, value.as_bytes());
            }
        }
    }

    fn remove_from_parent(&self, child: &Handle) {
        child.node.detach();
    }

    fn reparent_children(&self, old: &Handle, new: &Handle) {
        old.node.children().for_each(|child| _ = new.node.append(&child));
    }

    fn is_mathml_annotation_xml_integration_point(&self, element: &Handle) -> bool {
        element.holds_html
    }
}

fn without_scripting() -> ParseOpts {
    ParseOpts { tree_builder: TreeBuilderOpts { scripting_enabled: false, ..Default::default() }, ..Default::default() }
}

/// Fills an empty document.
pub fn parse(document: &Document, page: &str, has_html_namespace: bool) {
    let builder = Builder::new(document, document.clone().into_node(), has_html_namespace);
    html5ever::parse_document(builder, without_scripting()).one(page);
}

/// The nodes that some markup would make within an element.
pub fn parse_fragment(context: &Node, text: &str) -> Vec<Node> {
    let (document, uri) = (context.document(), context.namespace_uri().unwrap_or_else(|| HTML.into()));
    let name =
        QualName::new(None, String::from_utf8_lossy(&uri).into(), String::from_utf8_lossy(context.name()).into());
    let holder = document.create_fragment();
    html5ever::parse_fragment(
        Builder::new(&document, holder.clone(), true),
        without_scripting(),
        name,
        Vec::new(),
        false,
    )
    .one(text);
    holder.children().flat_map(|root| root.children()).collect()
}

/// Replaces with their children the `html`, `head` and `body` elements for which a page has no tag.
pub fn unwrap_implied(document: &Document, page: &str) {
    let page = page.to_ascii_lowercase();
    let has_tag = |name: &[u8]| {
        let opening = format!("<{}", String::from_utf8_lossy(name));
        page.split(&opening)
            .skip(1)
            .any(|rest| rest.starts_with(|next: char| next.is_ascii_whitespace() || "/>".contains(next)))
    };
    let Some(root) = document.root() else { return };
    let parts = Vec::from_iter(root.children().filter(|child| matches!(child.name(), b"head" | b"body")));
    for element in parts.iter().chain([&root]).filter(|element| !has_tag(element.name())) {
        let Some(parent) = element.parent() else { continue };
        element.children().for_each(|child| _ = parent.insert(&child, Some(element)));
        element.detach();
    }
}
