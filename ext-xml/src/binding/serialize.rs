//! Trees as XML, HTML and canonical XML. Errors are reported only within a session.

use std::ptr::{null, null_mut};

use howdah_ext_api::loadable::Str;

use super::node::Raw;
use super::sys::{self, Opaque, XmlElement};
use super::text::{self, CText};
use super::{Document, Field, Kind, Node, Query, streams};

const SAVE_FORMATTED: i32 = 1;
const SAVE_WITHOUT_DECLARATION: i32 = 2;
const SAVE_AS_XML: i32 = 32;

/// How XML is written.
#[derive(Clone, Copy, Default)]
pub struct Format {
    pub is_indented: bool,
    pub omits_declaration: bool,
    pub expands_empty_tags: bool,
}

impl Format {
    fn apply<T>(self, write: impl FnOnce() -> T) -> T {
        // SAFETY: the flag is this thread's own.
        let set = |value| unsafe { sys::__xmlSaveNoEmptyTags().replace(value) };
        let old = set(self.expands_empty_tags.into());
        let result = write();
        set(old);
        result
    }
}

/// Which canonical form to write.
pub struct Canonical<'a> {
    pub is_exclusive: bool,
    pub has_comments: bool,
    /// The nodes to write, if not all.
    pub selection: Option<Query<'a>>,
    /// The prefixes that an exclusive form treats as an inclusive one would.
    pub prefixes: Vec<Str>,
}

/// What `write` sends to an output buffer, if it says that it has succeeded.
fn capture(write: impl FnOnce(Opaque) -> bool) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    // SAFETY: the vector outlives the output, which is closed once.
    let is_done = unsafe {
        let output = sys::xmlOutputBufferCreateIO(streams::collect, None, (&raw mut bytes).cast(), null_mut());
        !output.is_null() && write(output) & (sys::xmlOutputBufferClose(output) >= 0)
    };
    is_done.then_some(bytes)
}

impl Raw {
    /// Whether this is an attribute such as `checked`, and libxml2 takes it for empty.
    fn is_empty_boolean(self) -> bool {
        // SAFETY: the name is a C string. An attribute's child has an element's layout, with null or a C string in it.
        unsafe {
            self.kind() == Kind::Attribute
                && sys::htmlIsBooleanAttr(self.name) != 0
                && self.children.get().is_none_or(|child| {
                    let content = child.cast::<XmlElement>().content.get();
                    content.is_null() || *content == 0
                })
        }
    }
}

impl Node {
    /// Runs what writes this subtree as XML. In XHTML, libxml2 would free the children of an empty boolean attribute to
    /// make its name its value, so each is lent that value meanwhile.
    fn with_booleans_filled<T>(&self, write: impl FnOnce() -> T) -> T {
        let dtd = self.0.document().int_subset.get().and_then(Raw::as_dtd);
        // SAFETY: each identifier is null or the DTD's own C string.
        if dtd.is_none_or(|dtd| unsafe { sys::xmlIsXHTML(dtd.system_id, dtd.external_id) } != 1) {
            return write();
        }
        let (document, mut empty) = (self.document(), Vec::new());
        self.0.walk(|node| {
            if node.is_empty_boolean() {
                // SAFETY: an attribute's name is its own C string.
                let name = unsafe { text::borrow(node.name) }.unwrap_or_default();
                empty.push((node, node.children.get(), document.create_text(name)));
            }
            true
        });
        empty.iter().for_each(|(attribute, _, value)| attribute.children.set(Some(value.0)));
        let result = write();
        empty.iter().for_each(|(attribute, children, _)| attribute.children.set(*children));
        result
    }

    /// The node as XML in UTF-8.
    pub fn to_xml(&self, format: Format) -> Option<Vec<u8>> {
        // libxml2 escapes all but ASCII in the attributes of a document that names no encoding.
        let document = self.0.document();
        let encoding = document.encoding.replace(c"UTF-8".as_ptr());
        let write = |output| {
            // SAFETY: the node and the output are alive, and the borrowed encoding is not freed.
            unsafe { sys::xmlNodeDumpOutput(output, document, self.0, 0, format.is_indented.into(), null()) };
            true
        };
        let bytes = self.with_booleans_filled(|| format.apply(|| capture(write)));
        document.encoding.set(encoding);
        bytes
    }

    pub fn to_html(&self, is_indented: bool) -> Option<Vec<u8>> {
        capture(|output| {
            // SAFETY: the node and the output are alive.
            unsafe { sys::htmlNodeDumpFormatOutput(output, self.0.document(), self.0, null(), is_indented.into()) };
            true
        })
    }
}

impl Document {
    /// The whole document as XML in its own encoding.
    pub fn save(&self, format: Format) -> Option<Vec<u8>> {
        let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
        let flags = SAVE_AS_XML
            | flag(format.is_indented, SAVE_FORMATTED)
            | flag(format.omits_declaration, SAVE_WITHOUT_DECLARATION);
        let encoding = CText::optional(self.field(Field::Encoding).as_deref());
        let mut bytes = Vec::new();
        // SAFETY: the vector outlives the saver, which is closed once.
        let write = || unsafe {
            let saver = sys::xmlSaveToIO(streams::collect, None, (&raw mut bytes).cast(), encoding.get(), flags);
            !saver.is_null() && (sys::xmlSaveDoc(saver, self.raw()) >= 0) & (sys::xmlSaveClose(saver) >= 0)
        };
        let is_done = self.with_booleans_filled(|| format.apply(write));
        is_done.then_some(bytes)
    }

    /// The whole document as HTML, in the encoding that its `meta` element names.
    pub fn save_html(&self, is_indented: bool) -> Option<Vec<u8>> {
        let (mut memory, mut length) = (null(), 0);
        // SAFETY: the document is alive. The memory is the caller's, and has that length.
        unsafe {
            sys::htmlDocDumpMemoryFormat(self.raw(), &mut memory, &mut length, is_indented.into());
            let bytes = (!memory.is_null()).then(|| std::slice::from_raw_parts(memory, length as usize).to_vec());
            (sys::xmlFree)(memory.cast());
            bytes
        }
    }

    /// The outer `None` says that the selection is no set of nodes.
    pub fn canonicalize(&self, form: &Canonical) -> Option<Option<Vec<u8>>> {
        if !self.check_depth() {
            return Some(None);
        }
        let selected = match &form.selection {
            Some(query) => Some(query.run(None).filter(|result| result.is_node_set())?),
            None => None,
        };
        let nodes = selected.as_ref().map(|selected| selected.0.nodes);
        if nodes == Some(None) {
            return Some(Some(Vec::new()));
        }
        let prefixes: Vec<_> = form.prefixes.iter().map(|prefix| CText::new(prefix)).collect();
        let list: Vec<_> = prefixes.iter().map(CText::get).chain([null()]).collect();
        let list = if prefixes.is_empty() { null() } else { list.as_ptr() };
        let (mode, has_comments) = (form.is_exclusive.into(), form.has_comments.into());
        // SAFETY: the document, the nodes and the list, which ends in null, outlive the call.
        Some(capture(|output| unsafe {
            sys::xmlC14NDocSaveTo(self.raw(), nodes.flatten(), mode, list, has_comments, output) >= 0
        }))
    }
}
