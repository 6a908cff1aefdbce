//! The machine.

use std::any::{Any, TypeId};
use std::rc::Rc;

use howdah_ext_api::linked::{Context, StateMap};
use howdah_value::Value;

use crate::arena::Arena;
use crate::bindings::Bindings;
use crate::direct::DirectCall;
use crate::frame::Stack;
use crate::site_cache::SiteCache;
use crate::{FramePtr, Jit, Library, Request, UnitLoader};

/// A PHP virtual machine. It runs one request at a time, on the thread that made it.
pub struct Vm {
    /// The innermost frame. Fast paths let it go stale; each general path sets it first.
    pub(crate) frame: Option<FramePtr>,
    /// No frame may end past this.
    pub(crate) stack_limit: *mut Value,
    pub(crate) native_stack: crate::limits::NativeStack,
    pub(crate) site_cache: SiteCache,
    /// Rises whenever a global variable may move, and with each request. Never zero.
    pub(crate) global_epoch: usize,
    pub request: Request,
    pub(crate) stack: Stack,
    pub(crate) bindings: Bindings,
    pub(crate) spellings: crate::spellings::Spellings,
    pub(crate) script_units: Vec<&'static crate::LoadedUnit>,
    pub(crate) classes: crate::class::Registry,
    pub(crate) libraries: Vec<Box<dyn Library>>,
    /// The names of the classes that observe scripts.
    pub(crate) observers: Vec<&'static str>,
    /// The builtins that scripts do not see.
    pub(crate) withheld: Vec<&'static str>,
    pub(crate) gateway: Option<Rc<dyn crate::Gateway>>,
    pub(crate) timer: Option<crate::time_limit::Timer>,
    pub(crate) watched_paths: Option<howdah_watch::WatchedPaths>,
    /// Seeded hashes of names that no library has. Each request asks again about all that it declares.
    pub(crate) absent_names: std::collections::HashSet<u64, foldhash::quality::RandomState>,
    pub(crate) loader: Box<dyn UnitLoader>,
    pub(crate) units: crate::unit_cache::UnitCache,
    pub(crate) configuration: crate::configuration::Configuration,
    pub(crate) jit: Option<Box<dyn Jit>>,
    pub(crate) sampler: Option<crate::sampler::Sampler>,
    pub(crate) tiering: crate::profile::Tiering,
    pub(crate) stand_ins: crate::call::StandIns,
    pub(crate) states: StateMap,
    /// Last, since the other fields point into it.
    pub(crate) arena: Arena,
}

impl Vm {
    /// A machine that finds builtins in `libraries`, first to last, and gets its units from `loader`.
    pub fn new(libraries: Vec<Box<dyn Library>>, loader: Box<dyn UnitLoader>) -> Self {
        let stack = Stack::new();
        Self {
            frame: None,
            stack_limit: stack.base().wrapping_byte_add(Stack::CAPACITY),
            native_stack: crate::limits::NativeStack::of_this_thread(),
            site_cache: SiteCache::new(),
            global_epoch: 1,
            absent_names: Default::default(),
            request: Request::default(),
            stack,
            bindings: Bindings::default(),
            spellings: Default::default(),
            script_units: Vec::new(),
            classes: Default::default(),
            observers: crate::observers::classes(&libraries),
            libraries,
            withheld: Vec::new(),
            gateway: None,
            timer: None,
            watched_paths: None,
            loader,
            units: Default::default(),
            configuration: Default::default(),
            jit: None,
            sampler: None,
            tiering: Default::default(),
            stand_ins: Default::default(),
            states: StateMap::default(),
            arena: Arena::default(),
        }
    }

    /// The machine behind a builtin's context, for the builtins that inspect it.
    #[inline]
    pub fn of(context: &mut Context) -> &mut Self {
        match Self::behind(context) {
            Ok(vm) => vm,
            Err(call) => call.machine(),
        }
    }

    /// As [`Vm::of`], for a builtin that needs only the request, and so no frame.
    #[inline]
    pub fn request_of(context: &mut Context) -> &mut Request {
        Self::behind(context).map_or_else(DirectCall::request, |vm| &mut vm.request)
    }

    #[inline(always)]
    fn behind(context: &mut Context) -> Result<&mut Self, &mut DirectCall> {
        let (id, address) = ((&*context as &dyn Any).type_id(), std::ptr::from_mut(context));
        assert!(id == TypeId::of::<Self>() || id == TypeId::of::<DirectCall>(), "the context is a machine's");
        // SAFETY: the type has just been checked.
        unsafe { if id == TypeId::of::<Self>() { Ok(&mut *address.cast()) } else { Err(&mut *address.cast()) } }
    }

    pub fn libraries(&self) -> &[Box<dyn Library>] {
        &self.libraries
    }

    /// What the pending [`Throw`](howdah_value::Throw) stands for.
    pub fn unwinding(&self) -> Option<&crate::Unwind> {
        self.request.unwind.as_ref()
    }

    /// The frames, innermost first. While a builtin runs, the first is its own.
    pub fn frames(&self) -> impl Iterator<Item = FramePtr> + use<> {
        self.frame.into_iter().flat_map(FramePtr::chain)
    }

    /// An argument of the running builtin as it was given, counting from 1.
    pub fn given_argument(&self, position: usize) -> Value {
        self.frame.and_then(|frame| frame.arguments().into_iter().nth(position - 1)).unwrap_or(Value::NULL)
    }

    /// The innermost frame that runs a script's code.
    pub fn script_frame(&self) -> Option<FramePtr> {
        self.frames_across_fibers(self.frame).find(|frame| frame.is_script())
    }

    /// The innermost frame that is not a native function's, whose class scope decides what is visible.
    pub fn bytecode_frame(&self) -> Option<FramePtr> {
        self.frames().find(|frame| frame.func.native.is_none())
    }
}
