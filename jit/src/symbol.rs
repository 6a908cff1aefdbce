//! Every address that machine code uses. The code itself holds only relocations against these.

use std::cell::Cell;
use std::ptr;

use howdah_bytecode::Op;
use howdah_interp::class::Class;
use howdah_interp::direct::DirectCall;
use howdah_interp::{Cases, Func, RequestCell, TypeCheck, support};
use howdah_value::{Shape, Str, Value, heap};

use crate::helpers::Helper;

/// Something that has an address.
#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    Helper(Helper),
    /// The interpreter's function for an opcode.
    Handler(Op),
    Instr(&'static Func, u32),
    Func(&'static Func),
    Class(&'static Class),
    Shape(&'static Shape),
    /// An immortal string or array.
    Literal(howdah_value::Tag, u64),
    Cell(&'static RequestCell),
    Binding(&'static howdah_interp::ClassBinding),
    Check(&'static TypeCheck),
    Cases(&'static Cases),
    /// A native function's direct entry.
    Direct(&'static Func),
    /// What makes a [`DirectCall`] a context.
    DirectCallTable,
    Heap,
    /// The byte that says whether the time limit has passed.
    Expiry,
    /// The string of the byte zero, which those of the other bytes follow.
    ByteStrings,
    /// An undefined value whose payload is zero. It stands for what is missing.
    Undefined,
    /// Where a count goes for a value that has none. It is never read.
    Scratch,
    /// The count of an instruction's handler calls.
    Counter(&'static Func, u32, *const Cell<u64>),
    /// The code's own [`crate::exit::Compiled`].
    Own,
}

pub(crate) static UNDEFINED: [u64; 2] = [0; 2];
const _: () = assert!(howdah_value::Tag::Undef as u8 == 0 && size_of::<Value>() == size_of::<[u64; 2]>());

thread_local! {
    static SCRATCH: Cell<u64> = const { Cell::new(0) };
}

fn address<T>(item: &T) -> usize {
    ptr::from_ref(item) as usize
}

impl Symbol {
    /// The address on this thread, given that of the code's own record.
    pub(crate) fn resolve(self, own: usize) -> usize {
        match self {
            Self::Helper(helper) => helper.address(),
            Self::Handler(op) => {
                let handler = support::handler(op).map(|handler| handler as usize);
                handler
                    .or(support::frame_handler(op).map(|handler| handler as usize))
                    .expect("the opcode has a handler")
            }
            Self::Instr(func, pc) => address(func.code().expect("the function is linked").instr(pc)),
            Self::Func(func) => func.address(),
            Self::Class(class) => class.address(),
            Self::Shape(shape) => shape.keys_address(),
            Self::Literal(_, payload) => payload as usize,
            Self::Cell(cell) => address(cell),
            Self::Binding(binding) => binding.address(),
            Self::Check(check) => address(check),
            Self::Cases(cases) => address(cases),
            Self::Direct(func) => func.direct_entry().expect("the function has a direct entry").address(),
            Self::DirectCallTable => DirectCall::vtable(),
            Self::Heap => heap::address() as usize,
            Self::Expiry => support::expiry_address(),
            Self::ByteStrings => Str::byte(0).address(),
            Self::Undefined => address(&UNDEFINED),
            Self::Scratch => SCRATCH.with(address),
            Self::Counter(.., counter) => counter as usize,
            Self::Own => own,
        }
    }
}
