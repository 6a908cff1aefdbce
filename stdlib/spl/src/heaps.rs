//! `SplHeap` and `SplPriorityQueue`: one binary heap, which sifts as PHP's does so that ties come out in the same order.

use howdah_ext_api::linked::*;

use crate::persistence::{debug_info, list_of, part};

howdah_ext_api::declarations!("heaps");

const EXTRACT_DATA: i64 = 1;
const EXTRACT_PRIORITY: i64 = 2;
const EXTRACT_BOTH: i64 = 3;

/// A plain heap's values are priorities with no data.
#[derive(Clone)]
struct Entry {
    priority: Value,
    data: Value,
}

/// Which priority is on top.
#[derive(Clone, Copy)]
enum Order {
    Greatest,
    Least,
    /// A subclass's `compare` decides.
    Custom,
}

#[derive(Clone, Default)]
pub struct Heap {
    entries: Vec<Entry>,
    /// For the entries that there were when their buffer last grew.
    charge: heap::Charge,
    /// Depends on the class, so it is worked out on first use.
    order: Option<Order>,
    /// The type of all the priorities, if they are known to share one.
    common_type: Option<Tag>,
    /// What a priority queue gives out, if it has been told.
    extraction: Option<i64>,
    /// A comparison threw, so the entries may be out of order.
    is_corrupted: bool,
    /// How many entries there are, while they are out being sifted.
    on_loan: Option<usize>,
}

impl NativeState for Heap {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for entry in &self.entries {
            tracer.value(&entry.priority);
            tracer.value(&entry.data);
        }
    }

    fn duplicate(&self) -> Option<Self> {
        Some(Self { on_loan: None, ..self.clone() })
    }
}

impl Entry {
    #[inline]
    fn present(self, extraction: Option<i64>) -> Value {
        match extraction {
            _ if self.data.is_undef() => self.priority,
            Some(EXTRACT_PRIORITY) => self.priority,
            Some(EXTRACT_BOTH) => Array::record([("data", self.data), ("priority", self.priority)]).into(),
            _ => self.data,
        }
    }
}

impl Heap {
    fn len(&self) -> usize {
        self.on_loan.unwrap_or(self.entries.len())
    }

    fn top(&self) -> Option<Value> {
        self.entries.first().map(|entry| entry.clone().present(self.extraction))
    }

    fn to_array(&self) -> Value {
        self.entries.iter().map(|entry| entry.clone().present(Some(EXTRACT_BOTH))).collect::<Array>().into()
    }
}

/// Compares priorities. After an exception all are equal, so that a sift ends with every entry in place.
struct Judge<'a> {
    cx: &'a mut Context,
    order: Order,
    method: Option<Callable>,
    outcome: Result,
}

impl Judge<'_> {
    /// Above zero if `left` belongs nearer the top.
    fn compare(&mut self, left: &Value, right: &Value) -> i64 {
        let verdict = match (&self.method, self.order) {
            _ if self.outcome.is_err() => return 0,
            (Some(method), _) => {
                self.cx.call(method, &[left.clone(), right.clone()]).map(|result| result.to_int_silently())
            }
            (None, Order::Least) => right.compare(left, self.cx).map(i64::from),
            (None, _) => left.compare(right, self.cx).map(i64::from),
        };
        verdict.unwrap_or_else(|throw| {
            self.outcome = Err(throw);
            0
        })
    }
}

/// One of the two ways in which a heap changes.
trait Change {
    type Output;

    /// `compare` is above zero if its first entry belongs nearer the top.
    fn apply(self, entries: &mut Vec<Entry>, compare: impl FnMut(&Entry, &Entry) -> i64) -> Self::Output;
}

/// Adds the entry.
impl Change for Entry {
    type Output = ();

    #[inline(always)]
    fn apply(self, entries: &mut Vec<Entry>, mut compare: impl FnMut(&Entry, &Entry) -> i64) {
        let mut index = entries.len();
        entries.push(self);
        while index > 0 && compare(&entries[(index - 1) / 2], &entries[index]) < 0 {
            entries.swap(index, (index - 1) / 2);
            index = (index - 1) / 2;
        }
    }
}

struct RemoveTop;

impl Change for RemoveTop {
    type Output = Option<Entry>;

    /// The top sinks to where the last entry belongs, and changes places with it.
    #[inline(always)]
    fn apply(self, entries: &mut Vec<Entry>, mut compare: impl FnMut(&Entry, &Entry) -> i64) -> Option<Entry> {
        let (last, mut index) = (entries.len().checked_sub(1)?, 0);
        while index < last / 2 {
            let left = index * 2 + 1;
            let child = left + usize::from(compare(&entries[left + 1], &entries[left]) > 0);
            if compare(&entries[last], &entries[child]) >= 0 || child == last {
                break;
            }
            entries.swap(index, child);
            index = child;
        }
        Some(entries.swap_remove(index))
    }
}

#[cold]
fn order_of(cx: &mut Context, heap: &Object) -> Order {
    if cx.is_overridden(heap, "compare") {
        Order::Custom
    } else if cx.is_instance(heap, "SplMinHeap") {
        Order::Least
    } else {
        Order::Greatest
    }
}

#[inline]
fn check_usable(cx: &mut Context, this: This<'_, Heap>) -> Result {
    let problem = match *this.get() {
        Heap { is_corrupted: true, .. } => "Heap is corrupted, heap properties are no longer ensured.",
        Heap { on_loan: Some(_), .. } => "Heap cannot be changed when it is already being modified.",
        _ => return Ok(()),
    };
    Err(cx.error("RuntimeException", problem))
}

#[inline(always)]
fn sift<C: Change>(cx: &mut Context, this: This<'_, Heap>, change: C) -> Result<C::Output> {
    check_usable(cx, this)?;
    let mut heap = this.get_mut();
    let int = |entry: &Entry| entry.priority.payload() as i64;
    let float = |entry: &Entry| f64::from_bits(entry.priority.payload());
    Ok(match (heap.order, heap.common_type) {
        (Some(Order::Greatest), Some(Tag::Int)) => change.apply(&mut heap.entries, |a, b| rank(int(a), int(b))),
        (Some(Order::Least), Some(Tag::Int)) => change.apply(&mut heap.entries, |a, b| rank(int(b), int(a))),
        (Some(Order::Greatest), Some(Tag::Float)) => change.apply(&mut heap.entries, |a, b| rank(float(a), float(b))),
        (Some(Order::Least), Some(Tag::Float)) => change.apply(&mut heap.entries, |a, b| rank(float(b), float(a))),
        _ => {
            drop(heap);
            return sift_generally(cx, this, change);
        }
    })
}

/// `<=>` on numbers, for which `NAN` is the greater on either side.
#[inline(always)]
fn rank<T: PartialOrd>(left: T, right: T) -> i64 {
    left.partial_cmp(&right).map_or(1, |order| order as i64)
}

/// The entries leave the object meanwhile, because a comparison can run PHP code.
#[inline(never)]
fn sift_generally<C: Change>(cx: &mut Context, this: This<'_, Heap>, change: C) -> Result<C::Output> {
    let mut heap = this.get_mut();
    let order = *heap.order.get_or_insert_with(|| order_of(cx, this.object()));
    let mut entries = std::mem::take(&mut heap.entries);
    heap.on_loan = Some(entries.len());
    drop(heap);

    let method = if matches!(order, Order::Custom) { cx.method(this.object(), "compare") } else { None };
    let mut judge = Judge { cx, order, method, outcome: Ok(()) };
    let result = change.apply(&mut entries, |left, right| judge.compare(&left.priority, &right.priority));

    let mut heap = this.get_mut();
    (heap.entries, heap.on_loan, heap.is_corrupted) = (entries, None, judge.outcome.is_err());
    judge.outcome.map(|()| result)
}

#[inline]
fn insert(cx: &mut Context, this: This<'_, Heap>, priority: &Value, data: Value) -> Result {
    let mut heap = this.get_mut();
    if heap.entries.len() == heap.entries.capacity() {
        let bytes = heap.len() * size_of::<Entry>();
        heap.charge.set(bytes);
    }
    heap.common_type = Some(priority.tag()).filter(|&tag| heap.len() == 0 || heap.common_type == Some(tag));
    drop(heap);
    sift(cx, this, Entry { priority: priority.clone(), data })
}

/// The class that declares a heap's contents, and its flags.
fn identify(cx: &mut Context, this: This<'_, Heap>) -> (&'static str, Value) {
    if cx.is_instance(this.object(), "SplPriorityQueue") {
        ("SplPriorityQueue", this.get().extraction.unwrap_or(EXTRACT_DATA).into())
    } else {
        ("SplHeap", Value::int(0))
    }
}

/// Refills a heap from the result of `__serialize`. Gives `None` if that is malformed.
fn restore(cx: &mut Context, this: This<'_, Heap>, data: &Array) -> Result<Option<()>> {
    let (Some(properties), Some(state), 2) = (part(data, 0).into_array(), part(data, 1).into_array(), data.len())
    else {
        return Ok(None);
    };
    cx.restore_properties(this.object(), &properties)?;
    let flags = state.get("flags").and_then(Value::as_int);
    let is_queue = cx.is_instance(this.object(), "SplPriorityQueue");
    let flags = flags
        .map(|flags| if is_queue { flags & EXTRACT_BOTH } else { flags })
        .filter(|&flags| is_queue == (flags != 0));
    let (Some(flags), Some(elements)) = (flags, state.get("heap_elements").and_then(Value::as_array)) else {
        return Ok(None);
    };
    this.get_mut().extraction = Some(flags);
    for element in elements.values() {
        let field = |name| element.as_array().filter(|pair| pair.len() == 2)?.get(name).map(Value::clone_unref);
        match (is_queue, field("priority"), field("data")) {
            (false, ..) => insert(cx, this, &element.unref(), Value::UNDEF)?,
            (true, Some(priority), Some(data)) => insert(cx, this, &priority, data)?,
            (true, ..) => return Ok(None),
        }
    }
    Ok(Some(()))
}

impl SplHeapMethods for Natives {
    fn extract(cx: &mut Context, this: This<'_, Heap>) -> Result<Value> {
        let top = sift(cx, this, RemoveTop)?;
        let top = top.ok_or_else(|| cx.error("RuntimeException", "Can't extract from an empty heap"))?;
        Ok(top.present(this.get().extraction))
    }

    fn insert(cx: &mut Context, this: This<'_, Heap>, value: &Value) -> Result {
        insert(cx, this, value, Value::UNDEF)
    }

    fn top(cx: &mut Context, this: This<'_, Heap>) -> Result<Value> {
        check_usable(cx, this)?;
        let top = this.get().top();
        top.ok_or_else(|| cx.error("RuntimeException", "Can't peek at an empty heap"))
    }

    fn count(_: &mut Context, this: This<'_, Heap>) -> Result<i64> {
        Ok(this.get().len() as i64)
    }

    fn is_empty(_: &mut Context, this: This<'_, Heap>) -> Result<bool> {
        Ok(this.get().len() == 0)
    }

    fn rewind(_: &mut Context, _: This<'_, Heap>) -> Result {
        // Iteration consumes a heap, so it is always at its start.
        Ok(())
    }

    fn current(_: &mut Context, this: This<'_, Heap>) -> Result<Value> {
        Ok(this.get().top().into())
    }

    fn key(_: &mut Context, this: This<'_, Heap>) -> Result<i64> {
        Ok(this.get().len() as i64 - 1)
    }

    fn next(cx: &mut Context, this: This<'_, Heap>) -> Result {
        sift(cx, this, RemoveTop).map(drop)
    }

    fn valid(_: &mut Context, this: This<'_, Heap>) -> Result<bool> {
        Ok(this.get().len() > 0)
    }

    fn recover_from_corruption(_: &mut Context, this: This<'_, Heap>) -> Result {
        this.get_mut().is_corrupted = false;
        Ok(())
    }

    fn is_corrupted(_: &mut Context, this: This<'_, Heap>) -> Result<bool> {
        Ok(this.get().is_corrupted)
    }

    fn debug_info(cx: &mut Context, this: This<'_, Heap>) -> Result<Array> {
        let (class, flags) = identify(cx, this);
        let fields =
            [("flags", flags), ("isCorrupted", this.get().is_corrupted.into()), ("heap", this.get().to_array())];
        Ok(debug_info(cx, this.object(), class, fields))
    }

    fn serialize(cx: &mut Context, this: This<'_, Heap>) -> Result<Array> {
        if this.get().on_loan.is_some() {
            return Err(cx.error("RuntimeException", "Cannot serialize heap while it is being modified."));
        }
        check_usable(cx, this)?;
        let state = Array::record([("flags", identify(cx, this).1), ("heap_elements", this.get().to_array())]);
        Ok(list_of([cx.stored_properties(this.object()).into(), state.into()]))
    }

    fn unserialize(cx: &mut Context, this: This<'_, Heap>, data: &Array) -> Result {
        check_usable(cx, this)?;
        let class = this.object().display_name();
        restore(cx, this, data)?
            .ok_or_else(|| cx.error("Exception", cat!("Invalid serialization data for ", class, " object")))
    }
}

impl SplMinHeapMethods for Natives {
    fn compare(cx: &mut Context, _: This<'_, Heap>, value1: &Value, value2: &Value) -> Result<i64> {
        value2.compare(value1, cx).map(i64::from)
    }
}

impl SplMaxHeapMethods for Natives {
    fn compare(cx: &mut Context, _: This<'_, Heap>, value1: &Value, value2: &Value) -> Result<i64> {
        value1.compare(value2, cx).map(i64::from)
    }
}

impl SplPriorityQueueMethods for Natives {
    fn compare(cx: &mut Context, _: This<'_, Heap>, priority1: &Value, priority2: &Value) -> Result<i64> {
        priority1.compare(priority2, cx).map(i64::from)
    }

    fn insert(cx: &mut Context, this: This<'_, Heap>, value: &Value, priority: &Value) -> Result {
        insert(cx, this, priority, value.clone())
    }

    fn set_extract_flags(cx: &mut Context, this: This<'_, Heap>, flags: i64) -> Result<i64> {
        match flags & EXTRACT_BOTH {
            0 => Err(cx.error("RuntimeException", "Must specify at least one extract flag")),
            flags => Ok(*this.get_mut().extraction.insert(flags)),
        }
    }

    fn get_extract_flags(_: &mut Context, this: This<'_, Heap>) -> Result<i64> {
        Ok(this.get().extraction.unwrap_or(EXTRACT_DATA))
    }
}
