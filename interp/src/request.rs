//! What belongs to one request.

use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;

use howdah_ext_api::linked::{Context, StateMap};
use howdah_value::{Array, Object, Value};

use crate::{FramePtr, Vm};

/// Why frames are being unwound.
pub enum Unwind {
    Exception(Object),
    /// `exit`. No `catch` or `finally` runs, but frames release their variables.
    Exit,
    /// A fatal error, already reported. Nothing more runs, not even destructors.
    Fatal,
    /// A suspended generator or fiber is being destroyed: only its `finally` blocks run.
    Abandon,
}

/// Everything that a script can change. It is dropped whole, and the next request starts from the default.
#[derive(Default)]
pub struct Request {
    /// What the [`howdah_value::Throw`] that is being passed up stands for.
    pub(crate) unwind: Option<Unwind>,
    pub(crate) scopes: crate::scope::Scopes,
    pub(crate) definitions: crate::bindings::Definitions,
    pub(crate) classes: crate::class::RequestState,
    pub(crate) typed_references: crate::typed_reference::Sources,
    pub(crate) guards: crate::property::Guards,
    /// The generator whose frame is innermost.
    pub(crate) generator: Option<Object>,
    pub(crate) delegations: Vec<crate::generator::Delegation>,
    /// The fibers that are active, outermost first.
    pub(crate) fibers: Vec<crate::fiber::ActiveFiber>,
    pub(crate) suspended_fibers: usize,
    /// The names of methods that were called through `__call`, kept alive for the frames that point to them.
    pub(crate) magic_names: Array,
    pub(crate) recent_callables: crate::call::RecentCallables,
    /// For each native frame that has them, the named arguments that its variadic parameter collected.
    pub(crate) named_arguments: Vec<(FramePtr, Array)>,
    pub(crate) surplus: crate::call::Surplus,
    /// The error level that `@` and `error_reporting()` work on.
    pub error_level: i64,
    pub errors: crate::Errors,
    pub shutdown_functions: crate::ShutdownFunctions,
    /// Called soon after an object that is held weakly has died.
    pub on_weak_death: Option<fn(&mut Vm)>,
    pub ticks: crate::Ticks,
    /// How many libraries, from the first, are due to hear of the request's end.
    pub(crate) started_libraries: usize,
    /// Called soon after a signal handler has asked for [`howdah_value::heap::needs::SIGNAL`].
    pub(crate) on_signal: Option<fn(&mut Context) -> howdah_value::Result>,
    /// Whether `max_execution_time` has passed.
    pub has_timed_out: bool,
    pub(crate) exit_status: i32,
    pub(crate) output: crate::output::Output,
    pub(crate) settings: crate::configuration::Settings,
    pub(crate) includes: crate::include::Includes,
    pub(crate) invocation: crate::superglobals::Invocation,
    /// The ids of the objects that a comparison is inside.
    pub(crate) compared_objects: foldhash::HashSet<u32>,
    pub(crate) states: StateMap,
    /// What to empty when the request ends.
    cells: Vec<&'static RequestCell>,
    slots: Vec<&'static Cell<usize>>,
}

impl Request {
    /// Releases what the request's cells hold.
    pub(crate) fn release_cells(&mut self) {
        // SAFETY: no script is running, so nothing is borrowing a cell.
        self.cells.iter().for_each(|cell| drop(unsafe { (*cell.as_ptr()).replace(Value::UNDEF) }));
    }

    /// Empties every cell and slot that the request filled, without releasing anything: its heap is about to go.
    pub(crate) fn clear_cells(&mut self) {
        // SAFETY: no script is running, so nothing is borrowing a cell.
        self.cells.drain(..).for_each(|cell| unsafe { Value::UNDEF.write(cell.as_ptr()) });
        self.slots.drain(..).for_each(|slot| slot.set(0));
    }
}

/// A value at a fixed address in the `Vm`, which inline caches and machine code can name, but whose content is
/// a request's: undefined until [`Vm::fill`], and again afterwards.
#[repr(transparent)]
pub struct RequestCell(UnsafeCell<ManuallyDrop<Value>>);

impl RequestCell {
    pub const fn empty() -> Self {
        Self(UnsafeCell::new(ManuallyDrop::new(Value::UNDEF)))
    }

    /// A cell that holds the same immortal value in every request.
    pub fn permanent(value: Value) -> Self {
        let cell = Self::empty();
        cell.fill_permanently(value);
        cell
    }

    pub fn fill_permanently(&self, value: Value) {
        assert!(value.is_immortal());
        // SAFETY: no borrow of a cell outlives the method that takes it.
        unsafe { value.write(self.as_ptr()) }
    }

    #[inline(always)]
    pub fn as_ptr(&self) -> *mut Value {
        self.0.get().cast()
    }

    #[inline(always)]
    pub fn is_filled(&self) -> bool {
        // SAFETY: no borrow of a cell outlives the method that takes it.
        !unsafe { &*self.as_ptr() }.is_undef()
    }

    #[inline(always)]
    pub fn get(&self) -> Option<Value> {
        // SAFETY: no borrow of a cell outlives the method that takes it.
        self.is_filled().then(|| unsafe { (*self.as_ptr()).clone() })
    }
}

impl Default for RequestCell {
    fn default() -> Self {
        Self::empty()
    }
}

impl Vm {
    /// Gives a cell its value for this request. An undefined value just marks it to be emptied at the end.
    pub fn fill(&mut self, cell: &'static RequestCell, value: Value) {
        if !cell.is_filled() {
            self.request.cells.push(cell);
        }
        // SAFETY: no borrow of a cell outlives the method that takes it.
        drop(unsafe { (*cell.as_ptr()).replace(value) });
    }

    /// Sets a word until the request ends.
    pub(crate) fn fill_slot(&mut self, slot: &'static Cell<usize>, word: usize) {
        if slot.replace(word) == 0 {
            self.request.slots.push(slot);
        }
    }
}
