//! Keeping entities from containing themselves, since libxml2 follows references with no check.
//!
//! Its parser refuses such an entity, but only when a document uses it. A script can refer to one that was not used,
//! and can add a reference to an entity's content.

use std::collections::HashMap;

use super::node::Raw;
use super::{Kind, Node, sys};

impl Raw {
    fn references(self) -> Vec<Node> {
        let mut references = Vec::new();
        self.walk(|node| {
            if node.kind() == Kind::EntityReference {
                references.extend(Node::hold(Some(node)));
            }
            true
        });
        references
    }

    /// Removes each reference that closes a loop among the entities which this subtree leads to.
    pub(super) fn break_entity_loops(self) {
        let document = self.document();
        let subsets = [document.int_subset.get(), document.ext_subset.get()];
        if subsets.into_iter().flatten().filter_map(Raw::as_dtd).all(|dtd| dtd.entities.is_null()) {
            return;
        }
        let mut is_on_path = HashMap::new();
        let mut path = vec![(self, self.references())];
        while let Some((holder, pending)) = path.last_mut() {
            let Some(reference) = pending.pop() else {
                is_on_path.insert(holder.as_ptr(), false);
                path.pop();
                continue;
            };
            // SAFETY: the document is alive, and the name is the reference's own C string.
            let Some(entity) = (unsafe { sys::xmlGetDocEntity(document, reference.0.name) }) else { continue };
            match is_on_path.get(&entity.as_ptr()).copied() {
                Some(true) => reference.detach(),
                Some(false) => {}
                None => {
                    is_on_path.insert(entity.as_ptr(), true);
                    path.push((entity, entity.references()));
                }
            }
        }
    }
}
