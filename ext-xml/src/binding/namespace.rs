//! Namespaces: what a node is in, what an element declares, and the document's pool.

use std::iter::successors;

use howdah_ext_api::loadable::Str;

use super::Node;
use super::edit::count_revision;
use super::node::Raw;
use super::sys::{self, Chars, Link, Ptr, XmlDoc, XmlNs};
use super::text::{self, CText};

type Ns = Ptr<XmlNs>;

/// A prefix and what it stands for.
#[derive(Clone)]
pub struct Namespace {
    pub prefix: Option<Str>,
    pub uri: Str,
}

impl Namespace {
    pub fn new(prefix: Option<&[u8]>, uri: &[u8]) -> Self {
        Self { prefix: prefix.map(Str::new), uri: Str::new(uri) }
    }

    pub(super) fn of(ns: Ns) -> Self {
        Self::new(ns.prefix(), ns.uri().unwrap_or_default())
    }
}

impl XmlNs {
    fn prefix(&self) -> Option<&[u8]> {
        // SAFETY: the prefix is null or the namespace's own C string.
        unsafe { text::borrow(self.prefix) }
    }

    fn uri(&self) -> Option<&[u8]> {
        // SAFETY: the URI is null or the namespace's own C string.
        unsafe { text::borrow(self.href) }
    }
}

fn list(first: Option<Ns>) -> impl Iterator<Item = Ns> {
    successors(first, |ns| ns.next.get())
}

impl Ptr<XmlDoc> {
    pub(super) fn pooled_namespaces(self) -> impl Iterator<Item = Ns> {
        list(self.old_ns.get())
    }

    /// The pool's entry for two strings, each null or a C string.
    pub(super) fn pooled(self, uri: Chars, prefix: Chars) -> Option<Ns> {
        // SAFETY: the document is alive, and the strings are copied.
        unsafe {
            // libxml2 takes the pool's first entry for the namespace of `xml`, and this search puts it there.
            let first = sys::xmlSearchNs(self, self.as_node(), c"xml".as_ptr())?;
            let wanted = (text::borrow(uri), text::borrow(prefix));
            self.pooled_namespaces().find(|ns| (ns.uri(), ns.prefix()) == wanted).or_else(|| {
                let added = sys::xmlNewNs(None, uri, prefix)?;
                added.next.set(first.next.replace(Some(added)));
                Some(added)
            })
        }
    }
}

impl Raw {
    fn with_namespace_link<T>(self, action: impl FnOnce(&Link<XmlNs>) -> T) -> Option<T> {
        match self.as_element() {
            Some(element) => Some(action(&element.ns)),
            None => self.as_attribute().map(|attribute| action(&attribute.ns)),
        }
    }

    fn namespace(self) -> Option<Ns> {
        self.with_namespace_link(Link::get)?
    }

    fn declarations(self) -> impl Iterator<Item = Ns> {
        list(self.as_element().and_then(|element| element.ns_def.get()))
    }

    /// Changes the namespace of each node in this subtree that has one.
    fn map_namespaces(self, change: impl Fn(Ns) -> Option<Ns>) {
        self.walk(|node| {
            node.with_namespace_link(|link| link.update(|ns| ns.and_then(&change)));
            true
        });
    }

    /// Makes this subtree use a document's pool in place of the given namespaces.
    pub(super) fn pool_namespaces(self, leaving: &[Ns], document: Ptr<XmlDoc>) {
        if !leaving.is_empty() {
            self.map_namespaces(
                |ns| if leaving.contains(&ns) { document.pooled(ns.href, ns.prefix) } else { Some(ns) },
            );
        }
    }

    pub(super) fn pool_inherited_namespaces(self) {
        if self.with_namespace_link(|_| ()).is_some() {
            let inherited: Vec<_> = self.ancestors().flat_map(Raw::declarations).collect();
            self.pool_namespaces(&inherited, self.document());
        }
    }

    /// Removes one of this element's declarations. What was in it is then in `replacement`.
    fn undeclare(self, declaration: Ns, replacement: Option<Ns>) {
        let Some(element) = self.as_element() else { return };
        self.map_namespaces(|ns| if ns == declaration { replacement } else { Some(ns) });
        let previous = self.declarations().find(|ns| ns.next.get() == Some(declaration));
        previous.as_ref().map_or(&element.ns_def, |previous| &previous.next).set(declaration.next.take());
        // SAFETY: only this subtree could use the declaration.
        unsafe { sys::xmlFreeNs(declaration) }
    }

    /// After a move, drops the declarations that the new ancestors repeat, and adds those that they lack.
    pub(super) fn reconcile_namespaces(self) {
        let (document, parent) = (self.document(), self.parent.get().unwrap_or(self));
        for ns in self.declarations().filter(|ns| ns.uri().is_some() && parent != self) {
            // SAFETY: all three are alive.
            let outer = unsafe { sys::xmlSearchNsByHref(document, parent, ns.href) };
            if outer.is_some_and(|outer| ns.prefix().is_none() || outer.prefix() == ns.prefix()) {
                self.undeclare(ns, outer);
            }
        }
        // SAFETY: both are alive, and this only adds declarations and points nodes at those in scope.
        unsafe { sys::xmlReconciliateNs(document, self) };
    }
}

impl Node {
    pub fn namespace(&self) -> Option<Namespace> {
        self.0.namespace().map(Namespace::of)
    }

    pub fn prefix(&self) -> Option<Str> {
        self.0.namespace()?.prefix().map(Str::new)
    }

    pub fn namespace_uri(&self) -> Option<Str> {
        self.0.namespace()?.uri().map(Str::new)
    }

    pub fn has_prefix(&self, prefix: Option<&[u8]>) -> bool {
        self.0.namespace().as_deref().and_then(XmlNs::prefix) == prefix
    }

    pub fn is_in(&self, uri: Option<&[u8]>) -> bool {
        self.0.namespace().as_deref().and_then(XmlNs::uri) == uri
    }

    /// The attribute with this local name, in this namespace or in none.
    pub fn attribute(&self, name: &[u8], uri: Option<&[u8]>) -> Option<Self> {
        self.attributes().find(|attribute| attribute.name() == name && attribute.is_in(uri))
    }

    /// What this element declares.
    pub fn declarations(&self) -> Vec<Namespace> {
        self.0.declarations().map(Namespace::of).collect()
    }

    /// The namespace that a prefix stands for here.
    pub fn resolve_prefix(&self, prefix: Option<&[u8]>) -> Option<Namespace> {
        self.search(prefix).map(Namespace::of)
    }

    fn search(&self, prefix: Option<&[u8]>) -> Option<Ns> {
        // SAFETY: the node is alive, and the string outlives the call.
        unsafe { sys::xmlSearchNs(self.0.document(), self.0, CText::optional(prefix).get()) }
    }

    /// The nearest namespace in scope that has this URI.
    pub fn resolve_uri(&self, uri: &[u8]) -> Option<Namespace> {
        // SAFETY: the node is alive, and the string outlives the call.
        unsafe { sys::xmlSearchNsByHref(self.0.document(), self.0, CText::new(uri).get()) }.map(Namespace::of)
    }

    /// Adds a declaration to an element, unless it has one for the prefix.
    pub fn declare(&self, namespace: &Namespace) -> bool {
        let (uri, prefix) = (CText::new(&namespace.uri), CText::optional(namespace.prefix.as_deref()));
        // SAFETY: the element is alive, and the strings are copied.
        self.is_element() && unsafe { sys::xmlNewNs(Some(self.0), uri.get(), prefix.get()) }.is_some()
    }

    /// Removes this element's declaration of a prefix. What used it is then in no namespace.
    pub fn undeclare(&self, prefix: Option<&[u8]>) {
        if let Some(declaration) = self.0.declarations().find(|ns| ns.prefix() == prefix) {
            count_revision();
            self.0.undeclare(declaration, None);
        }
    }

    /// Removes this element's declarations. What used them keeps its namespace, from the pool.
    pub fn pool_declarations(&self) {
        for ns in Vec::from_iter(self.0.declarations()) {
            let is_empty = ns.uri().is_none_or(<[u8]>::is_empty);
            self.0.undeclare(ns, if is_empty { None } else { self.0.document().pooled(ns.href, ns.prefix) });
        }
    }

    /// Declares a prefix on this element, or gives its declaration there a new URI.
    pub fn redeclare(&self, namespace: &Namespace) {
        let Some(ns) = self.0.declarations().find(|ns| ns.prefix() == namespace.prefix.as_deref()) else {
            self.declare(namespace);
            return;
        };
        count_revision();
        // SAFETY: the URI is the declaration's own, and nothing borrows it.
        unsafe {
            let uri = sys::xmlStrdup(CText::new(&namespace.uri).get());
            (sys::xmlFree)(std::mem::replace(&mut (*ns.as_ptr()).href, uri).cast());
        }
    }

    /// Puts an element or attribute in a namespace. This declares nothing.
    pub fn set_namespace(&self, namespace: Option<&Namespace>) {
        count_revision();
        let ns = namespace.and_then(|Namespace { prefix, uri }| {
            let in_scope = self.search(prefix.as_deref()).filter(|ns| ns.uri() == Some(uri));
            in_scope
                .or_else(|| self.0.document().pooled(CText::new(uri).get(), CText::optional(prefix.as_deref()).get()))
        });
        self.0.with_namespace_link(|link| link.set(ns));
    }
}
