//! Trees that are too deep for those of libxml2's functions which recurse.

use std::iter::successors;

use super::errors::Diagnostic;
use super::node::Raw;
use super::{Document, Flavor, Kind, session};

/// The most levels that PHP's parser accepts, even with `LIBXML_PARSEHUGE`.
const MAX_DEPTH: usize = 2048;

impl Raw {
    fn first_of_content(self) -> Option<Raw> {
        self.children
            .get()
            .filter(|_| self.kind().is_document() || matches!(self.kind(), Kind::Element | Kind::Fragment))
    }

    pub(super) fn is_too_deep(self) -> bool {
        let (mut node, mut depth) = (self, 0);
        loop {
            if depth > MAX_DEPTH && node.kind() == Kind::Element {
                return true;
            }
            if let Some(child) = node.first_of_content() {
                (node, depth) = (child, depth + 1);
                continue;
            }
            while node != self && node.next.get().is_none() {
                let Some(parent) = node.parent.get() else { return false };
                (node, depth) = (parent, depth - 1);
            }
            let Some(next) = node.next.get().filter(|_| node != self) else { return false };
            node = next;
        }
    }

    /// Says whether libxml2 may recurse from this node, and if not, reports that to the session.
    pub(super) fn check_depth(self) -> bool {
        let is_too_deep = self.is_too_deep();
        if is_too_deep {
            let message = format!("The document is over {MAX_DEPTH} levels deep\n");
            session::add_diagnostic(Diagnostic::new(message.into_bytes()));
        }
        !is_too_deep
    }

    /// Makes a shallow copy of this node a deep one, without recursion.
    ///
    /// # Safety
    /// As for [`Raw::copy_to`]. The copy must be the document's.
    pub(super) unsafe fn copy_content(self, copy: Raw, document: &Document) {
        let mut pending = vec![(self, copy)];
        while let Some((original, parent)) = pending.pop() {
            for child in successors(original.first_of_content(), |child| child.next.get()) {
                // SAFETY: the child lives as long as this node.
                let Some(copy) = (unsafe { child.copy_to(document, false) }) else { continue };
                copy.0.link(parent, None);
                match copy.kind() {
                    Kind::Element if document.flavor() == Flavor::Classic => copy.0.reconcile_namespaces(),
                    Kind::Dtd => document.raw().int_subset.set(Some(copy.0)),
                    _ => {}
                }
                pending.push((child, copy.0));
            }
        }
    }
}

impl Document {
    pub(super) fn check_depth(&self) -> bool {
        self.0.0.check_depth()
    }
}
