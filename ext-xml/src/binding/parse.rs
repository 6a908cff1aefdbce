//! Parsing whole documents, fragments and inclusions.

use std::ptr::null_mut;

use super::edit::count_revision;
use super::node::{Raw, SEALED};
use super::text::{self, CText};
use super::{Document, Field, Kind, Node, sys};

/// The parser's options.
pub mod options {
    pub const RECOVER: i64 = 1;
    pub const SUBSTITUTE_ENTITIES: i64 = 2;
    pub const DEFAULT_ATTRIBUTES: i64 = 8;
    pub const VALIDATE: i64 = 16;
    pub const NO_ERRORS: i64 = 32;
    pub const NO_WARNINGS: i64 = 64;
    pub const NO_BLANKS: i64 = 256;
    pub const NO_DICTIONARY: i64 = 1 << 12;
    pub const COMPACT: i64 = 1 << 16;
    pub const HUGE: i64 = 1 << 19;
}

const INCLUDE_NAMESPACES: [&[u8]; 2] = [b"http://www.w3.org/2001/XInclude", b"http://www.w3.org/2003/XInclude"];
const NO_INCLUDE_MARKERS: i64 = 1 << 15;

/// Where a document or a schema comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Bytes(&'a [u8]),
    Uri(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Html,
}

/// Options under which each node owns its strings.
fn with_own_strings(requested: i64) -> i32 {
    (requested & !options::COMPACT | options::NO_DICTIONARY) as i32
}

impl Document {
    /// Parses, within a session. XML in memory takes `directory` for its URL.
    pub fn parse(source: Source, syntax: Syntax, requested: i64, directory: Option<&[u8]>) -> Option<Self> {
        let chosen = with_own_strings(requested);
        // libxml2 makes no parser for no bytes, and so would not say that the document is empty.
        let source = if let Source::Bytes([]) = source { Source::Bytes(b"\0") } else { source };
        // SAFETY: the source outlives the parser, which is freed once, after its document is taken.
        unsafe {
            let parser = match (source, syntax) {
                (Source::Bytes(bytes), Syntax::Xml) => {
                    sys::xmlCreateMemoryParserCtxt(bytes.as_ptr(), bytes.len().try_into().ok()?)
                }
                (Source::Bytes(bytes), Syntax::Html) => {
                    sys::htmlCreateMemoryParserCtxt(bytes.as_ptr(), bytes.len().try_into().ok()?)
                }
                (Source::Uri(uri), Syntax::Xml) => sys::xmlCreateURLParserCtxt(CText::new(uri).get(), chosen),
                (Source::Uri(uri), Syntax::Html) => {
                    sys::htmlCreateFileParserCtxt(CText::new(uri).get(), std::ptr::null())
                }
            }?;
            if let Some(directory) = directory.filter(|_| parser.directory.get().is_null()) {
                parser.directory.set(sys::xmlCanonicPath(CText::new(directory).get()));
            }
            if syntax == Syntax::Html {
                sys::htmlCtxtUseOptions(parser, chosen);
                sys::htmlParseDocument(parser);
            } else {
                sys::xmlCtxtUseOptions(parser, chosen);
                sys::xmlParseDocument(parser);
            }
            let is_usable =
                syntax == Syntax::Html || parser.well_formed.get() != 0 || requested & options::RECOVER != 0;
            let (document, base) = (parser.my_doc.take(), text::copy(parser.directory.get()));
            sys::xmlFreeParserCtxt(parser);
            let document = Some(Self::own(document?)).filter(|_| is_usable)?;
            if let Some(base) = base.filter(|_| directory.is_some() && document.field(Field::Url).is_none()) {
                document.set_field(Field::Url, &base);
            }
            Some(document)
        }
    }

    /// Parses balanced markup, within a session, to nodes that have no parent.
    pub fn parse_fragment(&self, markup: &[u8]) -> Option<Vec<Node>> {
        let mut first = None;
        // SAFETY: the document is alive, and the string outlives the call.
        let status = unsafe {
            sys::xmlParseBalancedChunkMemory(
                self.raw(),
                null_mut(),
                null_mut(),
                0,
                CText::new(markup).get(),
                &mut first,
            )
        };
        let list = std::iter::successors(first, |node| {
            node.prev.set(None);
            node.next.take()
        });
        let nodes = list.filter_map(|node| Node::hold(Some(node))).collect();
        (status == 0).then_some(nodes)
    }

    /// Carries out the document's XIncludes, within a session. Returns how many there were, or -1.
    pub fn include(&self, requested: i64) -> i64 {
        // An entity loader or a stream may ask while libxml2 is at work on these very elements.
        if self.has_sealed_nodes() || !self.check_depth() {
            return -1;
        }
        let sealed = self.seal_inclusions();
        // SAFETY: the document is alive, and what libxml2 frees of it is sealed.
        let count =
            unsafe { sys::xmlXIncludeProcessFlags(self.raw(), with_own_strings(requested & !NO_INCLUDE_MARKERS)) };
        count_revision();
        let mut markers = Vec::new();
        // PHP may have moved an inclusion out of the document. The session has kept it, and libxml2 only marks it.
        for root in sealed.into_iter().chain([self.0.0]) {
            root.walk(|node| {
                node.handles.update(|count| count & !SEALED);
                if matches!(node.kind(), Kind::IncludeStart | Kind::IncludeEnd) {
                    markers.extend(Node::hold(Some(node)));
                }
                true
            });
        }
        markers.iter().for_each(Node::detach);
        count.into()
    }

    fn has_sealed_nodes(&self) -> bool {
        let mut is_found = false;
        self.0.0.walk(|node| {
            is_found |= node.handles.get() & SEALED != 0;
            !is_found
        });
        is_found
    }

    /// libxml2 frees what is in an `include` element, so each gives way to a copy on which no handle can be had.
    fn seal_inclusions(&self) -> Vec<Raw> {
        let is_inclusion = |node: &Node| INCLUDE_NAMESPACES.iter().any(|uri| node.is_in(Some(uri)));
        let is_outermost =
            |node: &Node| is_inclusion(node) && !node.self_and_ancestors().skip(1).any(|above| is_inclusion(&above));
        let originals: Vec<_> = self.descendants().filter(is_outermost).collect();
        let replace = |original: &Node| {
            let copy = original.copy_to(self, true)?;
            original.parent()?.insert(&copy, Some(original)).then(|| {
                original.detach();
                copy.0
            })
        };
        let copies: Vec<_> = originals.iter().filter_map(replace).collect();
        for copy in &copies {
            copy.walk(|node| {
                node.handles.update(|count| count | SEALED);
                true
            });
        }
        copies
    }
}
