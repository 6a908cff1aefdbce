//! What machine code takes for granted.
//!
//! Each is a fact about what a name is bound to. Within a request a binding never changes, so none has to be watched:
//! all code is uninstalled when a request ends, and installed again in the next once its assumptions hold there too.

use howdah_interp::class::Class;
use howdah_interp::{ClassBinding, Func, FunctionBinding, RequestCell};
use howdah_value::Tag;

/// One fact about the request.
#[derive(Clone, Copy)]
pub(crate) enum Assumption {
    Class(&'static ClassBinding, &'static Class),
    /// A call by this name finds this function.
    Function(&'static FunctionBinding, &'static Func),
    /// No function of this name hides the global one. As in PHP, a call site that has run keeps what it found.
    NoFunction(&'static FunctionBinding),
    /// The cell holds a value of this tag, and if one is given, this payload.
    Filled(&'static RequestCell, Tag, Option<u64>),
    /// The cell holds an instance of this very class.
    Instance(&'static RequestCell, &'static Class),
    /// No time limit has been set. This alone can end within a request, and the machine says when it does.
    Untimed,
}

impl Assumption {
    /// What it is about. Two with the same subject, made at one time, say the same.
    pub(crate) fn subject(self) -> (u8, usize) {
        match self {
            Self::Class(binding, _) => (0, binding.address()),
            Self::Function(binding, _) => (1, binding.resolved.address()),
            Self::NoFunction(binding) => (2, binding.defined.address()),
            Self::Filled(cell, ..) | Self::Instance(cell, _) => (3, cell.as_ptr() as usize),
            Self::Untimed => (4, 0),
        }
    }
    pub(crate) fn holds(self) -> bool {
        match self {
            Self::Class(binding, class) => binding.get() == Some(class),
            Self::Function(binding, func) => {
                binding.resolved.get().is_some_and(|bound| bound.address() == func.address())
            }
            Self::Untimed => !howdah_interp::is_timed(),
            Self::NoFunction(binding) => binding.defined.get().is_none(),
            Self::Filled(cell, tag, payload) => cell
                .get()
                .is_some_and(|value| value.tag() == tag && payload.is_none_or(|payload| payload == value.payload())),
            Self::Instance(cell, class) => {
                cell.get().is_some_and(|value| value.as_object().map(Class::of) == Some(class))
            }
        }
    }
}
