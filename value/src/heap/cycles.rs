//! The cycle collector: trial deletion over every object and reference.
//!
//! A cycle must pass through one of those, and the heap lists them all. So no buffer of possible roots is kept, and
//! lowering a count costs nothing beyond the subtraction. Collections are spaced by the heap's growth instead.

use std::collections::HashMap;

use super::{needs, object_id_limit, with};
use crate::array::ArrayData;
use crate::header::flags;
use crate::object::{Edge, ObjectData};
use crate::reference::RefData;
use crate::{Header, Object, Tag, Tracer, Value};

const UNMARKED: u8 = 0;
const SUSPECT: u8 = 1;

/// What a collection came to.
pub enum Collection {
    /// This many objects and arrays were freed.
    Freed(usize),
    /// Nothing was freed, because these unreachable objects have destructors. Run them and collect again.
    Destructors(Vec<Object>),
}

/// Calls `visit` with each mortal array, object and reference that a block holds. Returns how many values it looked at.
///
/// # Safety
/// `block` must be a live array, object or reference.
unsafe fn for_each_child(block: *mut Header, mut visit: impl FnMut(*mut Header, Edge)) -> usize {
    let mut visit = |child: *mut Header, edge| {
        // SAFETY: a live block's children are live.
        if !unsafe { (*child).has(flags::IMMORTAL) } {
            visit(child, edge);
        }
    };
    // SAFETY: the kind says which layout the block has.
    let values: &[Value] = unsafe {
        match (*block).kind {
            Tag::Array => (*block.cast::<ArrayData>()).slots(),
            Tag::Ref => std::slice::from_ref(&*(*block.cast::<RefData>()).value.get()),
            _ => {
                let object = block.cast::<ObjectData>();
                let mut tracer = Tracer(&mut visit);
                if let Some(properties) = &(*object).dynamic {
                    tracer.table(properties);
                }
                if let Some(native) = (*(*object).class).native {
                    (native.trace)(ObjectData::native_state(object), &mut tracer);
                }
                std::slice::from_raw_parts(ObjectData::slots(object), (*object).slot_count as usize)
            }
        }
    };
    for value in values.iter().filter(|value| matches!(value.tag(), Tag::Array | Tag::Object | Tag::Ref)) {
        visit(value.payload() as *mut Header, Edge::Plain);
    }
    values.len()
}

/// Finds the blocks that only other unreachable blocks refer to. All counts and marks end as they began.
fn find_garbage() -> Vec<*mut Header> {
    let ids = 1..object_id_limit();
    let mut nodes: Vec<*mut Header> = with(|heap| {
        let objects = ids.filter_map(|id| heap.objects.entry(id)).map(<*mut _>::cast);
        objects.chain(heap.references.iter().map(<*mut _>::cast)).collect()
    });
    // SAFETY: the lists hold allocated blocks. Those with a count of zero are being released, and are left alone;
    // the rest are whole, and nothing changes or frees them until this function returns.
    unsafe {
        nodes.retain(|&node| (*node).count.get() > 0);
        nodes.iter().for_each(|&node| (*node).mark.set(SUSPECT));

        // Subtract every reference that comes from within the graph.
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            next += 1;
            for_each_child(node, |child, _| {
                (*child).release();
                if (*child).mark.replace(SUSPECT) == UNMARKED {
                    nodes.push(child);
                }
            });
        }

        // What still has a count is held from outside. Clear it and all that it reaches.
        let (mut reached, mut live_values) = (Vec::new(), 0);
        // The values that a reachable block keeps under each key that is not known to be reachable.
        let mut waiting: HashMap<*mut Header, Vec<*mut Header>> = HashMap::new();
        let reach = |child: *mut Header, reached: &mut Vec<_>| {
            (*child).retain();
            if (*child).mark.replace(UNMARKED) == SUSPECT {
                reached.push(child);
            }
        };
        for &root in &nodes {
            if (*root).count.get() > 0 && (*root).mark.replace(UNMARKED) == SUSPECT {
                reached.push(root);
            }
            while let Some(node) = reached.pop() {
                live_values += for_each_child(node, |child, edge| match edge {
                    Edge::Keyed(key) if (*key).mark.get() == SUSPECT => waiting.entry(key).or_default().push(child),
                    _ => reach(child, &mut reached),
                });
                if (*node).has(flags::WEAKLY_HELD) && !waiting.is_empty() {
                    waiting.remove(&node).into_iter().flatten().for_each(|child| reach(child, &mut reached));
                }
            }
        }
        waiting.into_values().flatten().for_each(|child| (*child).retain());

        let mut survivors = 0;
        nodes.retain(|&node| {
            let is_garbage = (*node).mark.replace(UNMARKED) == SUSPECT;
            survivors += usize::from(!is_garbage && (*node).kind == Tag::Object);
            is_garbage
        });
        for &node in &nodes {
            for_each_child(node, |child, _| (*child).retain());
        }
        with(|heap| heap.objects.schedule_collection(survivors, live_values));
    }
    nodes
}

/// Frees unreachable cycles.
pub fn collect_cycles() -> Collection {
    let garbage = find_garbage().into_iter().map(|block| {
        // SAFETY: the block is live, and the new count is the value's own.
        unsafe {
            (*block).retain();
            Value::from_parts((*block).kind, block as u64)
        }
    });
    let garbage: Vec<Value> = garbage.collect();
    let objects = || garbage.iter().filter_map(Value::as_object);
    let undestructed: Vec<Object> = objects().filter(|object| object.needs_destructor()).cloned().collect();
    let outcome = if undestructed.is_empty() {
        let mut tables = 0;
        for object in objects() {
            // One count of a table that is garbage is its object's, and one is the list's.
            // SAFETY: the object and its children are live.
            unsafe {
                for_each_child(object.address() as *mut Header, |child, edge| {
                    tables += usize::from(edge == Edge::Table && (*child).count.get() <= 2);
                })
            };
        }
        let references = || garbage.iter().filter_map(Value::as_reference);
        references().for_each(|reference| drop(reference.take()));
        objects().for_each(Object::clear);
        Collection::Freed(garbage.len().saturating_sub(references().count() + tables))
    } else {
        Collection::Destructors(undestructed)
    };
    drop(garbage);
    with(|heap| {
        heap.allocator.schedule_collection();
        heap.attention &= !needs::COLLECTION;
    });
    outcome
}
