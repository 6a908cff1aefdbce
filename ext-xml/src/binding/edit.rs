//! Changing trees, in ways that free no node which has a handle.

use std::cell::Cell;
use std::ptr::null_mut;

use super::node::{Raw, SEALED};
use super::sys::{self, Link, Ptr, XmlDoc, XmlElement, XmlId, XmlNode};
use super::text::CText;
use super::{Document, Flavor, Kind, Node, document, session};

const ID_ATTRIBUTE: i32 = 2;

thread_local! {
    static REVISION: Cell<u64> = const { Cell::new(0) };
    static REMOVED_ATTRIBUTES: Cell<u64> = const { Cell::new(0) };
}

/// How many times an attribute has left its element.
pub(super) fn removed_attributes() -> u64 {
    REMOVED_ATTRIBUTES.get()
}

/// Tells caches that some tree has changed its shape or its names.
pub(super) fn count_revision() {
    REVISION.set(REVISION.get() + 1);
}

impl Raw {
    /// # Safety
    /// The node must have neither a parent nor handles.
    pub(super) unsafe fn free(self) {
        if self.kind() == Kind::Dtd {
            return self.document().retire(self);
        }
        let mut survivors = Vec::new();
        self.walk(|node| {
            let is_held = node.handles.get() & !SEALED != 0;
            if is_held {
                survivors.push(node)
            } else {
                _ = node.forget_id()
            }
            !is_held
        });
        survivors.into_iter().for_each(Raw::unlink);
        // SAFETY: nothing outside the subtree points into it any longer.
        unsafe { sys::xmlFreeNode(self) }
    }

    /// Calls `change` with the head of the list that holds this node under a parent, and its tail if it has one.
    fn with_list_of(self, parent: Raw, change: impl FnOnce(&Link<XmlNode>, Option<&Link<XmlNode>>)) {
        match parent.as_element().filter(|_| self.kind() == Kind::Attribute) {
            Some(element) => change(&element.properties, None),
            None => change(&parent.children, Some(&parent.last)),
        }
    }

    /// A declaration stays in its DTD, and a DTD in its document while a validator may be waiting for PHP.
    fn is_fixed(self) -> bool {
        self.kind().is_declaration() || self.kind() == Kind::Dtd && self.parent.get().is_some() && session::is_running()
    }

    pub(super) fn unlink(self) {
        let Some(parent) = self.parent.get().filter(|_| !self.is_fixed()) else { return };
        count_revision();
        if self.kind() == Kind::Attribute {
            REMOVED_ATTRIBUTES.set(REMOVED_ATTRIBUTES.get() + 1);
        }
        self.forget_id();
        self.pool_inherited_namespaces();
        let document = self.document();
        document.int_subset.update(|dtd| dtd.filter(|&dtd| dtd != self));
        parent.changing_value(|| {
            let (previous, next) = (self.prev.take(), self.next.take());
            self.parent.set(None);
            self.with_list_of(parent, |head, tail| {
                previous.as_ref().map_or(head, |previous| &previous.next).set(next);
                next.as_ref().map(|next| &next.prev).or(tail).inspect(|link| link.set(previous));
            });
        });
    }

    /// Puts a node that has no parent before `next`, or else last.
    pub(super) fn link(self, parent: Raw, next: Option<Raw>) {
        count_revision();
        parent.changing_value(|| {
            self.with_list_of(parent, |head, tail| {
                let find_last = || std::iter::successors(head.get(), |node| node.next.get()).last();
                let previous = next.map_or_else(|| tail.map_or_else(find_last, Cell::get), |next| next.prev.get());
                self.parent.set(Some(parent));
                self.prev.set(previous);
                self.next.set(next);
                previous.as_ref().map_or(head, |previous| &previous.next).set(Some(self));
                next.as_ref().map(|next| &next.prev).or(tail).inspect(|link| link.set(Some(self)));
            });
        });
    }

    fn is_id(self) -> bool {
        self.as_attribute().is_some_and(|attribute| attribute.atype.get() == ID_ATTRIBUTE)
    }

    /// Takes an attribute out of the table of IDs, and says whether it was an ID.
    fn forget_id(self) -> bool {
        let Some(attribute) = self.as_attribute().filter(|_| self.is_id()) else { return false };
        let document = self.document();
        // SAFETY: the attribute and its document are alive, and the table holds `XmlId`s.
        unsafe {
            // libxml2 looks the entry up by a normalized value, and so misses one with odd spacing.
            if sys::xmlRemoveID(document, self) != 0 {
                for id in document::entries::<XmlId>(document.ids.get()) {
                    id.attr.update(|listed| listed.filter(|&listed| listed != self));
                }
            }
        }
        attribute.atype.set(0);
        true
    }

    fn record_id(self) {
        let Some(attribute) = self.as_attribute() else { return };
        let value = Node::hold(Some(self)).and_then(|node| node.content()).unwrap_or_default();
        // SAFETY: the attribute and its document are alive, and the value is copied.
        unsafe { sys::xmlAddID(null_mut(), self.document(), CText::new(&value).get(), self) };
        attribute.atype.set(ID_ATTRIBUTE);
    }

    /// Runs what changes the text below this node, which may be an ID.
    fn changing_value(self, change: impl FnOnce()) {
        // An attribute that is being freed is an ID no longer, so it gets no handle here.
        let was_id = self.forget_id();
        change();
        if was_id {
            self.record_id();
        }
    }

    /// Hands a node that has no parent over to another document.
    fn move_to(self, target: Ptr<XmlDoc>) {
        let source = self.document();
        source.reinstate(self);
        let pooled: Vec<_> = source.pooled_namespaces().collect();
        self.pool_namespaces(&pooled, target);
        let mut counts_of_source = Vec::new();
        self.walk(|node| {
            node.forget_id();
            node.doc.set(Some(target));
            if node.handles.get() & !SEALED != 0 {
                target.node.handles.update(|count| count + 1);
                counts_of_source.push(Node(source.as_node()));
            }
            if node.kind() == Kind::EntityReference {
                // SAFETY: the document is alive, and a reference has an element's layout.
                let (entity, reference) =
                    unsafe { (sys::xmlGetDocEntity(target, node.name), node.cast::<XmlElement>()) };
                node.children.set(entity);
                node.last.set(entity);
                reference.content.set(std::ptr::null());
            }
            true
        });
    }
}

impl Document {
    /// Leaves each attribute in the table of IDs marked as one, and listed once. A validator may give a listed
    /// attribute another type, and then it would stay in the table after it is freed.
    pub(super) fn restore_ids(&self) {
        // SAFETY: the table is null or holds `XmlId`s.
        let ids = unsafe { document::entries::<XmlId>(self.raw().ids.get()) };
        let listed = |id: &Ptr<XmlId>| id.attr.get().and_then(Raw::as_attribute);
        ids.iter().filter_map(listed).for_each(|attribute| attribute.atype.set(0));
        for id in &ids {
            if listed(id).is_some_and(|attribute| attribute.atype.replace(ID_ATTRIBUTE) == ID_ATTRIBUTE) {
                id.attr.set(None);
            }
        }
    }
}

impl Node {
    /// Changes whenever any tree changes its shape or its names.
    pub fn revision() -> u64 {
        REVISION.get()
    }

    /// Takes the node out of its parent, if it can leave.
    pub fn detach(&self) {
        self.0.unlink();
    }

    /// Detaches the node and makes it a document's. Fails for what cannot leave its own.
    pub fn move_to(&self, document: &Document) -> bool {
        let is_foreign = !self.shares_document_with(document);
        let kind = self.kind();
        let is_referred_to = kind == Kind::Dtd && !self.document().is_placeholder();
        if kind.is_document() || self.0.is_fixed() || is_foreign && is_referred_to {
            return false;
        }
        self.detach();
        if is_foreign {
            self.0.move_to(document.raw());
        }
        true
    }

    /// Whether libxml2 can cope with the other node as a child or an attribute of this one.
    pub fn can_hold(&self, child: &Self) -> bool {
        let is_container = self.kind().is_document() || matches!(self.kind(), Kind::Element | Kind::Fragment);
        let fits = match child.kind() {
            Kind::Attribute => self.is_element(),
            Kind::Text | Kind::EntityReference => is_container || self.kind() == Kind::Attribute,
            Kind::Element | Kind::CData | Kind::Comment | Kind::Instruction => is_container,
            Kind::Dtd => self.kind().is_document() && self.document().dtd().is_none_or(|dtd| dtd == *child),
            _ => false,
        };
        fits && !child.contains(self)
    }

    /// Moves a node here: before `next` if that is in the same list, or else to the end. Says whether it could.
    pub fn insert(&self, child: &Self, next: Option<&Self>) -> bool {
        let is_attribute = |node: Raw| node.kind() == Kind::Attribute;
        let next = next.and_then(|next| if next == child { next.0.next.get() } else { Some(next.0) });
        let next =
            next.filter(|&next| next.parent.get() == Some(self.0) && is_attribute(next) == is_attribute(child.0));
        let document = self.document();
        if !self.can_hold(child) || !child.move_to(&document) {
            return false;
        }
        child.0.link(self.0, next);
        match child.kind() {
            Kind::Element if self.flavor() == Flavor::Classic => child.0.reconcile_namespaces(),
            Kind::Dtd => document.raw().int_subset.set(Some(child.0)),
            // SAFETY: all three are alive.
            Kind::Attribute if unsafe { sys::xmlIsID(document.raw(), self.0, child.0) } == 1 => child.0.record_id(),
            _ => {}
        }
        child.0.break_entity_loops();
        true
    }

    pub fn append(&self, child: &Self) -> bool {
        self.insert(child, None)
    }

    pub fn remove_children(&self) {
        if self.kind() != Kind::EntityReference {
            self.children().for_each(|child| child.detach());
        }
    }

    /// Gives an element or an attribute another local name.
    pub fn set_name(&self, name: &[u8]) {
        if matches!(self.kind(), Kind::Element | Kind::Attribute) {
            count_revision();
            // SAFETY: the name is the node's own. The old one may be borrowed, so it stays with the document.
            let old =
                unsafe { std::mem::replace(&mut (*self.0.as_ptr()).name, sys::xmlStrdup(CText::new(name).get())) };
            self.0.document().retire_name(old);
        }
    }

    /// Sets a node's own string, or replaces its children with this text.
    pub fn set_text(&self, text: &[u8]) {
        if self.kind().has_data() {
            // SAFETY: the node has no children to free, and the text is copied.
            return self.changing_data(|| unsafe { sys::xmlNodeSetContent(self.0, CText::new(text).get()) });
        }
        self.remove_children();
        if !text.is_empty() || self.kind() == Kind::Attribute {
            self.append(&self.document().create_text(text));
        }
    }

    /// Like [`Node::set_text`], but in children the references to entities and characters count as such.
    pub fn set_escaped_text(&self, text: &[u8]) {
        if self.kind().has_data() || !text.contains(&b'&') {
            return self.set_text(text);
        }
        self.remove_children();
        // SAFETY: the document is alive, and the strings are copied.
        let parsed = unsafe { sys::xmlNewDocNode(self.0.document(), None, c"text".as_ptr(), CText::new(text).get()) };
        let parsed = Self::created(parsed);
        // The value of an ID is read as soon as it gains a child.
        parsed.0.break_entity_loops();
        parsed.children().for_each(|child| _ = self.append(&child));
    }

    /// Adds to a node's own string.
    pub fn append_data(&self, text: &[u8]) {
        if self.kind().has_data() {
            // SAFETY: the node has no children to merge, and the text is copied.
            self.changing_data(|| unsafe { sys::xmlNodeAddContent(self.0, CText::new(text).get()) });
        }
    }

    fn changing_data(&self, change: impl FnOnce()) {
        self.0.parent.get().unwrap_or(self.0).changing_value(change);
    }

    pub fn is_id(&self) -> bool {
        self.0.is_id()
    }

    pub fn set_is_id(&self, is_id: bool) {
        self.0.forget_id();
        if is_id {
            self.0.record_id();
        }
    }

    /// A copy that belongs to a document. A shallow copy of an element keeps its attributes.
    pub fn copy_to(&self, document: &Document, is_deep: bool) -> Option<Self> {
        // SAFETY: the node is alive, and stays as it is meanwhile.
        unsafe { self.0.copy_to(document, is_deep) }
    }
}

impl Raw {
    /// # Safety
    /// The node must be alive. It need not follow this module's rules, and gets no handle.
    pub(super) unsafe fn copy_to(self, document: &Document, is_deep: bool) -> Option<Node> {
        let (kind, target) = (self.kind(), document.raw());
        if kind == Kind::Dtd {
            // SAFETY: the node is a DTD.
            let copy = unsafe { sys::xmlCopyDtd(self) }?;
            copy.walk(|node| {
                node.doc.set(Some(target));
                true
            });
            return Node::hold(Some(copy));
        }
        if kind.is_document() || kind.is_declaration() || kind == Kind::Notation {
            return None;
        }
        let recurses = is_deep && !self.is_too_deep();
        // SAFETY: the node and the document are alive.
        let copy = Node::hold(unsafe { sys::xmlDocCopyNode(self, target, if recurses { 1 } else { 2 }) })?;
        if is_deep && !recurses {
            // SAFETY: the node is alive, and the copy is the document's.
            unsafe { self.copy_content(copy.0, document) };
        }
        if let Some((original, copy)) = self.as_attribute().zip(copy.0.as_attribute()) {
            copy.ns.set(original.ns.get().and_then(|ns| target.pooled(ns.href, ns.prefix)));
        }
        Some(copy)
    }
}
