//! The DOM Parsing standard's way to write a tree as XML, which declares whichever namespaces are needed.

use howdah_ext_api::loadable::{Str, cat};

use super::html_writer::is_void;
use super::naming::{HTML, declared_by};
use super::tree::{Visit, walk};
use crate::binding::{Format, Kind, Namespace, Node};
use crate::dom::character_data::data;
use crate::dom::names::XML;

fn escape(output: &mut Vec<u8>, text: &[u8], is_attribute: bool) {
    for &byte in text {
        match byte {
            b'&' => output.extend(b"&amp;"),
            b'<' => output.extend(b"&lt;"),
            b'>' => output.extend(b"&gt;"),
            b'"' if is_attribute => output.extend(b"&quot;"),
            b'\t' | b'\n' | b'\r' if is_attribute => output.extend(cat!("&#", i64::from(byte), ";")),
            _ => output.push(byte),
        }
    }
}

pub fn write_attribute(output: &mut Vec<u8>, name: &[u8], value: &[u8]) {
    output.extend(cat!(" ", name, "=\""));
    escape(output, value, true);
    output.push(b'"');
}

fn qualified(prefix: Option<&Str>, local: &[u8]) -> Vec<u8> {
    prefix.map_or_else(|| local.to_vec(), |prefix| cat!(prefix, ":", local))
}

/// An element whose end tag is still to come.
struct Open {
    tag: Vec<u8>,
    /// How many namespaces were in scope outside it.
    outer_scope: usize,
    indents_children: bool,
}

struct Writer {
    output: Vec<u8>,
    format: Format,
    /// The declarations that have been written, the nearest last. An empty URI undeclares.
    scope: Vec<Namespace>,
    open: Vec<Open>,
    invented_prefixes: i64,
}

impl Writer {
    fn uri_of(&self, prefix: Option<&[u8]>) -> &[u8] {
        self.scope.iter().rfind(|known| known.prefix.as_deref() == prefix).map_or(&[], |known| &known.uri)
    }

    /// A prefix that stands for a namespace here: its own if that does, else the nearest.
    fn prefix_for(&self, Namespace { prefix, uri }: &Namespace) -> Option<Str> {
        let mut candidates = prefix.iter().chain(self.scope.iter().rev().filter_map(|known| known.prefix.as_ref()));
        candidates.find(|candidate| self.uri_of(Some(candidate)) == uri.as_bytes()).cloned()
    }

    fn write_declaration(output: &mut Vec<u8>, Namespace { prefix, uri }: &Namespace) {
        write_attribute(output, &prefix.as_ref().map_or_else(|| cat!("xmlns"), |prefix| cat!("xmlns:", prefix)), uri);
    }

    /// Declares a namespace under its own prefix, or under a new one if the element has another use for that.
    fn declare(&mut self, namespace: Namespace, outer_scope: usize, output: &mut Vec<u8>) -> Option<Str> {
        let is_taken = |own: &Str| self.scope[outer_scope..].iter().any(|it| it.prefix.as_deref() == Some(own));
        let mut prefix = namespace.prefix.filter(|own| !is_taken(own));
        while prefix.is_none() {
            self.invented_prefixes += 1;
            prefix =
                Some(Str::new(&cat!("ns", self.invented_prefixes))).filter(|new| self.uri_of(Some(new)).is_empty());
        }
        let declared = Namespace { prefix: prefix.clone(), uri: namespace.uri };
        Self::write_declaration(output, &declared);
        self.scope.push(declared);
        prefix
    }

    /// Writes a start tag up to its `>`, and gives its name.
    fn start_tag(&mut self, element: &Node, outer_scope: usize) -> Vec<u8> {
        let own = element.namespace().unwrap_or_else(|| Namespace::new(None, b""));
        let inherits = self.uri_of(None) == own.uri.as_bytes();
        // A declaration is dropped if it changes nothing, or would take the element out of its namespace.
        let is_kept = |declared: &Namespace| match &declared.prefix {
            Some(prefix) => self.uri_of(Some(prefix)) != declared.uri.as_bytes(),
            None => !inherits && (*declared.uri == *own.uri || own.prefix.is_some()),
        };
        let attributes = element.attributes().map(|attribute| (declared_by(&attribute), attribute));
        let attributes = Vec::from_iter(attributes.filter(|(declared, _)| declared.as_ref().is_none_or(is_kept)));
        self.scope.extend(attributes.iter().filter_map(|(declared, _)| declared.clone()));

        let mut rest = Vec::new();
        let prefix = match self.prefix_for(&own).filter(|_| !own.uri.is_empty()) {
            _ if inherits || own.prefix.is_none() && self.uri_of(None) == own.uri.as_bytes() => None,
            Some(prefix) => Some(prefix),
            None if own.prefix.is_some() => self.declare(own, outer_scope, &mut rest),
            None => {
                Self::write_declaration(&mut rest, &own);
                self.scope.push(own);
                None
            }
        };
        for (declared, attribute) in attributes {
            let prefix = match attribute.namespace() {
                Some(namespace) if declared.is_none() => {
                    self.prefix_for(&namespace).or_else(|| self.declare(namespace, outer_scope, &mut rest))
                }
                _ => attribute.prefix(),
            };
            write_attribute(&mut rest, &qualified(prefix.as_ref(), attribute.name()), &data(&attribute));
        }
        let tag = qualified(prefix.as_ref(), element.name());
        self.output.extend(cat!("<", tag, rest));
        tag
    }

    fn indent(&mut self, depth: usize) {
        self.output.extend(cat!("\n", "  ".repeat(depth)));
    }

    fn enter(&mut self, node: &Node) {
        if self.open.last().is_some_and(|parent| parent.indents_children) {
            self.indent(self.open.len());
        }
        match node.kind() {
            Kind::Element => {
                let outer_scope = self.scope.len();
                let is_text = |child: Node| child.kind().is_text() || child.kind() == Kind::EntityReference;
                let may_indent = self.open.last().map_or(self.format.is_indented, |parent| parent.indents_children);
                let (tag, indents_children) =
                    (self.start_tag(node, outer_scope), may_indent && !node.children().any(is_text));
                self.open.push(Open { tag, outer_scope, indents_children });
                self.output.push(b'>');
            }
            Kind::Text => escape(&mut self.output, &data(node), false),
            Kind::Attribute => write_attribute(&mut self.output, &node.qualified_name(), &data(node)),
            Kind::Fragment | Kind::Document | Kind::HtmlDocument => {}
            _ => self.output.extend(node.to_xml(self.format).unwrap_or_default()),
        }
    }

    fn leave_element(&mut self, element: &Node) {
        let Some(Open { tag, outer_scope, indents_children }) = self.open.pop() else { return };
        self.scope.truncate(outer_scope);
        let is_empty = element.first_child().is_none();
        if is_empty && !self.format.expands_empty_tags && (is_void(element) || !element.is_in(Some(HTML))) {
            self.output.pop();
            return self.output.extend(if is_void(element) { " />" } else { "/>" }.bytes());
        }
        if indents_children && !is_empty {
            self.indent(self.open.len());
        }
        self.output.extend(cat!("</", tag, ">"));
    }
}

/// A node and all below it, in UTF-8.
pub fn write(root: &Node, format: Format) -> Vec<u8> {
    let scope = vec![Namespace::new(Some(b"xml"), XML)];
    let mut writer = Writer { output: Vec::new(), format, scope, open: Vec::new(), invented_prefixes: 0 };
    for (visit, node) in walk(root) {
        match (visit, node.kind()) {
            (Visit::Enter, _) => writer.enter(&node),
            (Visit::Leave, Kind::Element) => writer.leave_element(&node),
            (Visit::Leave, Kind::Dtd) if node != *root => writer.output.push(b'\n'),
            (Visit::Leave, _) => {}
        }
    }
    writer.output
}
