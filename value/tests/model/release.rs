//! The order of destructors and of object ids, deep structures, and cycles.

use std::cell::Cell;
use std::collections::BTreeSet;

use howdah_value::heap::{self, Collection};
use howdah_value::{Array, ClassLayout, NativeState, NativeType, Object, Ref, Str, Tracer, Value};
use proptest::prelude::*;

use crate::{seeded, without_leaks};

const NAME: u32 = 0;
const CHILD: u32 = 1;

/// A native state that owns a value.
#[derive(Default)]
struct Holder(Value);

impl NativeState for Holder {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(&self.0);
    }
}

/// Where an object keeps its child.
#[derive(Clone, Copy, Debug)]
enum Link {
    Slot,
    Dynamic,
    Native,
}

struct Class(&'static ClassLayout);

impl Class {
    fn new(has_destructor: bool) -> Self {
        let layout = ClassLayout::new(Str::intern(b"Node"), 2, Some(NativeType::of::<Holder>()), has_destructor);
        Self(Box::leak(Box::new(layout)))
    }

    fn instance(&self, name: i64) -> Object {
        // SAFETY: the layout is never freed, and has two slots.
        unsafe { Object::new(self.0, &[name.into(), Value::NULL]) }
    }
}

fn attach(parent: &Object, link: Link, child: Value) {
    match link {
        Link::Slot => drop(parent.replace_slot(CHILD, child)),
        Link::Dynamic => {
            let mut properties = Array::new();
            properties.set("child", child);
            parent.replace_dynamic_properties(Some(properties));
        }
        Link::Native => parent.state::<Holder>().unwrap().borrow_mut().0 = child,
    }
}

fn name(object: &Object) -> i64 {
    object.slot(NAME).as_int().unwrap()
}

/// Does the machine's part: runs each destructor that is due. Returns the objects' names in that order.
fn run_destructors(mut destructor: impl FnMut(&Object)) -> Vec<i64> {
    let mut order = Vec::new();
    while let Some(paused) = heap::take_paused() {
        let object = paused.object().unwrap();
        order.push(name(object));
        destructor(object);
        paused.resume();
    }
    order
}

#[derive(Clone, Debug)]
enum Tree {
    Leaf,
    List(Vec<Tree>),
    Reference(Box<Tree>),
    Object(Link, Box<Tree>),
}

fn link() -> impl Strategy<Value = Link> {
    prop::sample::select(vec![Link::Slot, Link::Dynamic, Link::Native])
}

fn tree() -> impl Strategy<Value = Tree> {
    Just(Tree::Leaf).prop_recursive(8, 64, 4, |inner| {
        prop_oneof![
            2 => prop::collection::vec(inner.clone(), 0..5).prop_map(Tree::List),
            1 => inner.clone().prop_map(|tree| Tree::Reference(tree.into())),
            4 => (link(), inner).prop_map(|(link, tree)| Tree::Object(link, tree.into())),
        ]
    })
}

/// Names objects in the order in which a recursive release would reach them.
fn build(tree: &Tree, class: &Class, count: &mut i64) -> Value {
    match tree {
        Tree::Leaf => Str::new(b"a counted leaf").into(),
        Tree::List(items) => items.iter().map(|item| build(item, class, count)).collect::<Array>().into(),
        Tree::Reference(inner) => build(inner, class, count).make_reference().into(),
        Tree::Object(link, child) => {
            let object = class.instance(*count);
            *count += 1;
            attach(&object, *link, build(child, class, count));
            object.into()
        }
    }
}

/// Each node's way of holding its edges, their targets, and whether the node is held from outside.
type Graph = Vec<(Link, Vec<prop::sample::Index>, bool)>;

fn reachable(graph: &Graph) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    let mut work: Vec<_> = (0..graph.len()).filter(|&node| graph[node].2).collect();
    while let Some(node) = work.pop() {
        if reached.insert(node) {
            work.extend(graph[node].1.iter().map(|edge| edge.index(graph.len())));
        }
    }
    reached
}

fn check_collection(graph: &Graph) {
    let class = Class::new(false);
    let mut nodes: Vec<_> = (0..graph.len() as i64).map(|node| class.instance(node)).collect();
    for (node, (link, edges, _)) in nodes.iter().zip(graph) {
        attach(node, *link, edges.iter().map(|edge| edge.get(&nodes).clone()).collect::<Array>().into());
    }
    nodes.retain(|node| graph[name(node) as usize].2);
    heap::collect_cycles();
    let alive = (1..heap::object_id_limit()).filter_map(heap::object).map(|node| name(&node) as usize);
    assert_eq!(alive.collect::<BTreeSet<_>>(), reachable(graph));
    drop(nodes);
    heap::collect_cycles();
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn destructors_run_depth_first_in_order_of_release(trees in prop::collection::vec(tree(), 1..4)) {
        without_leaks(|| {
            let (class, mut count) = (Class::new(true), 0);
            drop(trees.iter().map(|tree| build(tree, &class, &mut count)).collect::<Vec<_>>());
            assert_eq!(run_destructors(|_| {}), Vec::from_iter(0..count));
        });
    }

    #[test]
    fn a_collection_frees_exactly_what_is_unreachable(
        graph in prop::collection::vec((link(), prop::collection::vec(any::<prop::sample::Index>(), 0..3), prop::bool::weighted(0.15)), 1..24)
    ) {
        without_leaks(|| check_collection(&graph));
    }
}

#[test]
fn a_destructor_releases_its_own_garbage_first_and_may_keep_its_object() {
    without_leaks(|| {
        let class = Class::new(true);
        let (first, second) = (class.instance(1), class.instance(2));
        attach(&first, Link::Slot, class.instance(3).into());
        drop(Array::from_iter([first, second]));
        let mut kept = None;
        let order = run_destructors(|object| {
            drop(class.instance(4));
            assert_eq!(run_destructors(|_| {}), [4]);
            kept.get_or_insert_with(|| object.clone());
        });
        assert_eq!(order, [1, 2]);
        drop(kept);
        assert_eq!(run_destructors(|_| {}), [3], "a destructor runs once");
    });
}

#[test]
fn no_id_is_reused_while_a_release_is_paused() {
    without_leaks(|| {
        let (plain, destructed) = (Class::new(false), Class::new(true));
        drop([destructed.instance(0), plain.instance(0)]);
        let next = plain.instance(0);
        assert_eq!(next.id(), 3);
        run_destructors(|_| {});
        assert_eq!([plain.instance(0), plain.instance(0)].each_ref().map(Object::id), [2, 1]);
    });
}

#[test]
fn a_chain_of_a_million_nodes_is_traced_and_freed_without_recursion() {
    without_leaks(|| {
        let class = Class::new(false);
        let head = (0..1_000_000).fold(Value::NULL, |tail, node| match node % 4 {
            0 => Array::from_iter([tail]).into(),
            1 => Ref::new(tail).into(),
            kind => {
                let object = class.instance(node);
                attach(&object, if kind == 2 { Link::Slot } else { Link::Native }, tail);
                object.into()
            }
        });
        assert!(matches!(heap::collect_cycles(), Collection::Freed(0)));
        drop(head);
    });
}

#[test]
fn an_array_that_holds_itself_is_collected() {
    without_leaks(|| {
        let variable = Ref::new(Value::NULL);
        variable.set(Array::from_iter([variable.clone()]));
        drop(variable);
        assert!(matches!(heap::collect_cycles(), Collection::Freed(1)));
    });
}

#[test]
fn a_cycle_waits_for_its_destructors() {
    without_leaks(|| {
        let object = Class::new(true).instance(7);
        attach(&object, Link::Slot, object.clone().into());
        drop(object);
        let Collection::Destructors(due) = heap::collect_cycles() else { panic!("freed before its destructor") };
        assert_eq!(due.iter().map(name).collect::<Vec<_>>(), [7]);
        due.into_iter().for_each(|object| object.set_needs_destructor(false));
        assert!(matches!(heap::collect_cycles(), Collection::Freed(1)));
    });
}

/// A fiber that is suspended in a destructor when its request fails leaves such a release.
#[test]
fn a_release_that_never_resumes_drops_a_state_once() {
    thread_local!(static DROPS: Cell<u32> = const { Cell::new(0) });

    #[derive(Default)]
    struct Counted(Value);

    impl NativeState for Counted {}

    impl Drop for Counted {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + u32::from(!self.0.is_null()));
        }
    }

    let layout = ClassLayout::new(Str::intern(b"Owner"), 0, Some(NativeType::of::<Counted>()), false);
    // SAFETY: the layout outlives the heap and has no slots, and no value of the heap is used once that is left.
    unsafe {
        let outer = heap::enter();
        let owner = Object::new(&layout, &[]);
        owner.state::<Counted>().unwrap().borrow_mut().0 = Class::new(true).instance(0).into();
        drop(owner);
        std::mem::forget(heap::take_paused().unwrap());
        heap::leave(outer);
    }
    assert_eq!(DROPS.get(), 1);
}
