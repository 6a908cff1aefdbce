//! Counted handles on nodes, and reading through them.

use std::iter::successors;

use howdah_ext_api::loadable::{Str, cat};

use super::sys::{self, Ptr, XmlAttr, XmlDoc, XmlDtd, XmlElement, XmlEntity, XmlNode};
use super::text::{self, CText};
use super::{Document, session};

/// In a node's count: libxml2 is about to free the node, so it must get no handle.
pub(super) const SEALED: u32 = 1 << 31;

const UNPARSED_ENTITY: i32 = 3;

/// libxml2's types of node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Other = 0,
    Element = 1,
    Attribute = 2,
    Text = 3,
    CData = 4,
    EntityReference = 5,
    Instruction = 7,
    Comment = 8,
    Document = 9,
    Fragment = 11,
    Notation = 12,
    HtmlDocument = 13,
    Dtd = 14,
    ElementDeclaration = 15,
    AttributeDeclaration = 16,
    Entity = 17,
    Namespace = 18,
    IncludeStart = 19,
    IncludeEnd = 20,
}

impl Kind {
    #[inline]
    fn of(code: i32) -> Self {
        match code {
            1 => Self::Element,
            2 => Self::Attribute,
            3 => Self::Text,
            4 => Self::CData,
            5 => Self::EntityReference,
            7 => Self::Instruction,
            8 => Self::Comment,
            9 => Self::Document,
            11 => Self::Fragment,
            12 => Self::Notation,
            13 => Self::HtmlDocument,
            14 => Self::Dtd,
            15 => Self::ElementDeclaration,
            16 => Self::AttributeDeclaration,
            17 => Self::Entity,
            18 => Self::Namespace,
            19 => Self::IncludeStart,
            20 => Self::IncludeEnd,
            _ => Self::Other,
        }
    }

    pub fn is_document(self) -> bool {
        matches!(self, Self::Document | Self::HtmlDocument)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::CData)
    }

    /// Whether such a node holds a string, and no children.
    pub fn has_data(self) -> bool {
        matches!(self, Self::Text | Self::CData | Self::Comment | Self::Instruction)
    }

    pub fn is_declaration(self) -> bool {
        matches!(self, Self::ElementDeclaration | Self::AttributeDeclaration | Self::Entity)
    }
}

/// A node without a count, for use while nothing can be freed.
pub(super) type Raw = Ptr<XmlNode>;

impl Raw {
    #[inline]
    pub(super) fn kind(self) -> Kind {
        Kind::of(self.kind.get())
    }

    pub(super) fn document(self) -> Ptr<XmlDoc> {
        self.doc.get().expect("every node has a document")
    }

    pub(super) fn as_element(self) -> Option<Ptr<XmlElement>> {
        // SAFETY: the kind tells the layout.
        matches!(self.kind(), Kind::Element | Kind::IncludeStart).then(|| unsafe { self.cast() })
    }

    pub(super) fn as_attribute(self) -> Option<Ptr<XmlAttr>> {
        // SAFETY: the kind tells the layout.
        (self.kind() == Kind::Attribute).then(|| unsafe { self.cast() })
    }

    pub(super) fn as_dtd(self) -> Option<Ptr<XmlDtd>> {
        // SAFETY: the kind tells the layout.
        (self.kind() == Kind::Dtd).then(|| unsafe { self.cast() })
    }

    /// The string of a node that has one in place of children. It lasts until the node is changed.
    fn data(&self) -> Option<&[u8]> {
        // SAFETY: the kind tells the layout, and the content is null or the node's own C string.
        self.kind().has_data().then(|| unsafe { text::borrow(self.cast::<XmlElement>().content.get()) })?
    }

    pub(super) fn ancestors(self) -> impl Iterator<Item = Raw> {
        successors(self.parent.get(), |node| node.parent.get())
    }

    /// Visits this node and all that it owns, attributes too. `visit` says whether to go below a node.
    pub(super) fn walk(self, mut visit: impl FnMut(Raw) -> bool) {
        let mut next = Some(self);
        while let Some(node) = next {
            let is_entered = visit(node) && node.kind() != Kind::EntityReference;
            let first = || node.as_element().and_then(|element| element.properties.get()).or(node.children.get());
            next = is_entered.then(first).flatten().or_else(|| self.after(node));
        }
    }

    /// Where a walk goes on from a node that it is done with.
    fn after(self, mut node: Raw) -> Option<Raw> {
        while node != self {
            let parent = node.parent.get()?;
            let content = || parent.children.get().filter(|_| node.kind() == Kind::Attribute);
            match node.next.get().or_else(content) {
                Some(next) => return Some(next),
                None => node = parent,
            }
        }
        None
    }
}

impl Ptr<XmlDoc> {
    pub(super) fn as_node(self) -> Raw {
        // SAFETY: a document begins as every node does.
        unsafe { self.cast() }
    }
}

/// Keeps a node and its document alive. Handles are equal when they name the same node.
#[derive(PartialEq, Eq)]
pub struct Node(pub(super) Raw);

impl Clone for Node {
    #[inline]
    fn clone(&self) -> Self {
        self.0.handles.update(|count| count + 1);
        Self(self.0)
    }
}

impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        let count = self.0.handles.get();
        if count > 1 { self.0.handles.set(count - 1) } else { self.release() }
    }
}

impl Node {
    /// None for what no document owns, such as a predefined entity.
    #[inline]
    pub(super) fn hold(raw: Option<Raw>) -> Option<Self> {
        let raw = raw?;
        let (count, document) = (raw.handles.get(), raw.doc.get()?.as_node());
        if count & SEALED != 0 {
            return None;
        }
        if count == 0 && document != raw {
            document.handles.update(|count| count + 1);
        }
        raw.handles.set(count + 1);
        Some(Self(raw))
    }

    /// Takes charge of what libxml2 has just allocated.
    pub(super) fn created(raw: Option<Raw>) -> Self {
        Self::hold(raw).expect("libxml2 is out of memory")
    }

    /// Gives up the last handle.
    fn release(&mut self) {
        let (raw, is_owner) = (self.0, self.0.parent.get().is_none());
        if is_owner && session::is_running() {
            return session::keep_until_done(Self(raw));
        }
        raw.handles.set(0);
        let document = raw.document();
        if document.as_node() == raw {
            // SAFETY: with no count of the document left, none of its nodes has a handle.
            return unsafe { Document::free(document) };
        }
        let _count_of_document = Self(document.as_node());
        if is_owner {
            // SAFETY: the node has neither parent nor handles.
            unsafe { raw.free() }
        }
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    pub fn is_element(&self) -> bool {
        self.kind() == Kind::Element
    }

    /// A number that no other live node has.
    pub fn address(&self) -> usize {
        std::ptr::from_ref(&*self.0).addr()
    }

    /// The id of the object that last stood for this node, or 0.
    pub fn wrapper_id(&self) -> u32 {
        self.0.wrapper.get()
    }

    pub fn set_wrapper_id(&self, id: u32) {
        self.0.wrapper.set(id);
    }

    /// The local name.
    pub fn name(&self) -> &[u8] {
        // SAFETY: a name stays where it is for as long as its node.
        unsafe { text::borrow(self.0.name) }.unwrap_or_default()
    }

    pub fn qualified_name(&self) -> Str {
        self.prefix().map_or_else(|| Str::new(self.name()), |prefix| Str::new(&cat!(prefix, ":", self.name())))
    }

    pub fn document(&self) -> Document {
        Document(Self::created(Some(self.0.document().as_node())))
    }

    pub fn shares_document_with(&self, other: &Self) -> bool {
        self.0.doc == other.0.doc
    }

    pub fn parent(&self) -> Option<Self> {
        Self::hold(self.0.parent.get())
    }

    pub fn first_child(&self) -> Option<Self> {
        Self::hold(self.0.children.get())
    }

    pub fn last_child(&self) -> Option<Self> {
        Self::hold(self.0.last.get())
    }

    pub fn next(&self) -> Option<Self> {
        Self::hold(self.0.next.get())
    }

    pub fn previous(&self) -> Option<Self> {
        Self::hold(self.0.prev.get())
    }

    pub fn first_attribute(&self) -> Option<Self> {
        Self::hold(self.0.as_element()?.properties.get())
    }

    /// The iterator is one step ahead, so the node that it has just given may be moved.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<> {
        let first = self.first_child();
        // What a reference points at is a declaration, whose siblings are no business of the reference's.
        let is_reference = self.kind() == Kind::EntityReference;
        successors(first, move |child| child.next().filter(|_| !is_reference))
    }

    pub fn attributes(&self) -> impl Iterator<Item = Self> + use<> {
        successors(self.first_attribute(), Self::next)
    }

    pub fn following_siblings(&self) -> impl Iterator<Item = Self> + use<> {
        successors(self.next(), Self::next)
    }

    pub fn preceding_siblings(&self) -> impl Iterator<Item = Self> + use<> {
        successors(self.previous(), Self::previous)
    }

    pub fn self_and_ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        successors(Some(self.clone()), Self::parent)
    }

    /// The next node in document order that is within `root`. Only the root and elements are entered.
    pub fn next_within(&self, root: &Self) -> Option<Self> {
        let child = self.0.children.get().filter(|_| self == root || self.is_element());
        Self::hold(child.or_else(|| root.0.after(self.0)))
    }

    pub fn descendants(&self) -> impl Iterator<Item = Self> {
        successors(self.next_within(self), |node| node.next_within(self))
    }

    /// Whether the other is this node or lies below it.
    pub fn contains(&self, other: &Self) -> bool {
        let has_nodes_below = self.0.children.get().is_some() || self.first_attribute().is_some();
        self == other || has_nodes_below && other.0.ancestors().any(|ancestor| ancestor == self.0)
    }

    pub fn is_connected(&self) -> bool {
        self.0.ancestors().last().unwrap_or(self.0).kind().is_document()
    }

    /// A node's own string, or all the text below it.
    pub fn content(&self) -> Option<Str> {
        let is_plain_text = |child: &Raw| child.kind() == Kind::Text && child.next.get().is_none();
        let holder = self.0.children.get().filter(is_plain_text).filter(|_| self.kind() != Kind::Dtd).unwrap_or(self.0);
        // SAFETY: the node is alive, and the result is the caller's.
        holder.data().map(Str::new).or_else(|| unsafe { text::take(sys::xmlNodeGetContent(self.0)) })
    }

    /// Whether this is text of white space alone.
    pub fn is_blank(&self) -> bool {
        self.kind().is_text() && self.0.data().unwrap_or_default().iter().all(|byte| b" \t\r\n".contains(byte))
    }

    pub fn line(&self) -> i64 {
        // SAFETY: the node is alive.
        unsafe { sys::xmlGetLineNo(self.0) }
    }

    /// An XPath that leads here.
    pub fn path(&self) -> Option<Str> {
        // SAFETY: the node is alive, and the result is the caller's.
        unsafe { text::take(sys::xmlGetNodePath(self.0)) }
    }

    pub fn base_uri(&self) -> Option<Str> {
        // SAFETY: the node is alive, and the result is the caller's.
        unsafe { text::take(sys::xmlNodeGetBase(self.0.document(), self.0)) }
    }

    /// The public and the system identifier of a DTD or an entity.
    pub fn external_ids(&self) -> [Option<Str>; 2] {
        let of_entity = || self.as_entity().map(|entity| [entity.external_id, entity.system_id]);
        let ids = self.0.as_dtd().map(|dtd| [dtd.external_id, dtd.system_id]).or_else(of_entity);
        // SAFETY: each is null or the node's own C string.
        ids.map_or([None, None], |ids| ids.map(|id| unsafe { text::copy(id) }))
    }

    fn as_entity(&self) -> Option<Ptr<XmlEntity>> {
        // SAFETY: the kind tells the layout.
        (self.kind() == Kind::Entity).then(|| unsafe { self.0.cast() })
    }

    /// The notation of an unparsed entity.
    pub fn notation_name(&self) -> Option<Str> {
        let entity = self.as_entity().filter(|entity| entity.etype == UNPARSED_ENTITY)?;
        // SAFETY: the content is null or the entity's own C string.
        unsafe { text::copy(entity.content) }
    }

    /// The value that the DTD gives to an attribute which this element lacks.
    pub fn default_attribute(&self, name: &[u8]) -> Option<Str> {
        let document = self.0.document();
        let mut subsets = [document.int_subset.get(), document.ext_subset.get()].into_iter().flatten();
        subsets.find_map(|dtd| {
            let (prefix, name) = text::split_name(name);
            let [element, name, prefix] = [Some(&self.qualified_name()[..]), Some(name), prefix].map(CText::optional);
            // SAFETY: the DTD is alive, and the strings outlive the call.
            unsafe { text::copy(sys::xmlGetDtdQAttrDesc(dtd, element.get(), name.get(), prefix.get())?.default_value) }
        })
    }
}
