//! Lowering: one pass of abstract interpretation over the bytecode that has run, which emits SSA as it goes.
//!
//! The pass knows, for each register, its type and where its value is (see [`state`]). An instruction is either
//! specialised to its feedback, with guards that all come before its first effect, or left to the interpreter's
//! handler. A function with loops is lowered again until what it assumes at their headers holds on the way back.

mod accessors;
mod arguments;
mod arithmetic;
mod calls;
mod compare;
mod counts;
mod direct;
mod elements;
mod emit;
mod entry;
mod flow;
mod general;
mod generators;
mod guards;
mod inline;
mod instruction;
mod intrinsics;
mod iteration;
mod loops;
mod members;
mod operands;
mod paths;
mod state;
mod strings;
mod writes;

use cranelift_codegen::cursor::FuncCursor;
use cranelift_codegen::ir::{self, AbiParam, Block, Function, SigRef, Signature, UserFuncName, types};
use cranelift_codegen::isa::CallConv;
use foldhash::{HashMap, HashSet};
use howdah_interp::{Code, FramePtr, Func, Vm};

use self::loops::LoopShape;
use self::operands::Destination;
use self::state::State;
use crate::Statistics;
use crate::assumption::Assumption;
use crate::exit_table::{ExitTable, ExitTableBuilder};
use crate::helpers::Returns;
use crate::symbol::Symbol;
use crate::tiering::Start;

const CALL_CONV: CallConv = CallConv::SystemV;

/// What to compile, and how boldly.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) start: Start,
    /// Whether code that has not run is compiled, and not left to an exit.
    pub(crate) is_thorough: bool,
    /// Whether a loop's locals are expected to have the types that they have now.
    pub(crate) trusts_entry: bool,
    pub(crate) is_stressed: bool,
    /// Whether the profiler is to be able to tell the functions apart.
    pub(crate) is_sampled: bool,
}

/// A function in SSA form, and what its machine code will need.
pub(crate) struct Lowered {
    pub(crate) function: Function,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) exits: ExitTable,
    pub(crate) assumptions: Vec<Assumption>,
    /// Whether another process may use the code.
    pub(crate) is_storable: bool,
}

/// A block that has no terminator yet, and the state at its end.
struct Edge {
    block: Block,
    state: State,
}

/// The function that is compiled, or one that is inlined in it.
struct Activation {
    func: &'static Func,
    code: &'static Code,
    /// The number of its first register, counted from the outermost frame's.
    base: u32,
    /// The instruction that is being lowered.
    pc: u32,
    argument_count: u32,
    /// How many arguments the running call has, if they have been moved about.
    arranged: Option<u32>,
    /// The register that has the result of the running instruction's accessor.
    scratch: Option<u32>,
    /// The edges that wait at later instructions.
    waiting: HashMap<u32, Vec<Edge>>,
    /// The edges on which an inlined function has returned.
    returned: Vec<Edge>,
}

struct Lowering<'a> {
    vm: &'a mut Vm,
    plan: Plan,
    statistics: &'a Statistics,
    cursor: FuncCursor<'a>,
    /// The two parameters: the machine and the outermost frame.
    machine: ir::Value,
    frame: ir::Value,
    state: State,
    /// Outermost first.
    activations: Vec<Activation>,
    /// Where the running instruction's result goes, if that is through a reference.
    destination: Destination,
    /// The value that the running instruction stores along a path, if that may be an array.
    array_to_store: Option<state::Val>,
    /// How many more instructions may be inlined.
    inlining_budget: usize,

    loops: &'a mut HashMap<u32, LoopShape>,
    headers: HashMap<u32, loops::Header>,
    access: Option<accessors::Access>,
    /// The instructions whose accessors cannot be inlined, by function.
    refused: &'a mut HashSet<(usize, u32)>,
    /// For each register at which a call of a missing method starts: what stands in for it, and its name.
    missing_methods: HashMap<u32, (&'static Func, &'static howdah_value::Str)>,
    /// No instruction of the outermost function before this one is compiled.
    first_compiled: u32,
    is_storable: bool,
    must_repeat: bool,
    /// How many places that may run PHP code have been lowered.
    calls_made: u32,
    /// How many instructions have been lowered; and for each register, that count when it was last stored.
    clock: u32,
    stored_at: HashMap<u32, u32>,

    symbols: Vec<Symbol>,
    symbol_names: HashMap<usize, ir::UserExternalNameRef>,
    signatures: HashMap<(usize, Returns), SigRef>,
    assumptions: Vec<Assumption>,
    exits: ExitTableBuilder,
    /// The exit that guards share until the state changes.
    current_exit: Option<Block>,
    /// Set while a failed guard means something other than that the instruction's feedback is wrong.
    exit_reason: Option<crate::exit::Reason>,
    tails: guards::Tails,
    /// The context that direct calls share, once there is one.
    direct_context: Option<ir::StackSlot>,
}

/// Lowers the function of a frame that is at the plan's start.
pub(crate) fn lower(vm: &mut Vm, frame: FramePtr, plan: Plan, statistics: &Statistics) -> Lowered {
    let (mut loops, mut refused) = Default::default();
    loop {
        let mut signature = Signature::new(CALL_CONV);
        signature.params.extend([AbiParam::new(types::I64); 2]);
        signature.returns.push(AbiParam::new(types::I8));
        let mut function = Function::with_name_signature(UserFuncName::default(), signature);
        let first = function.dfg.make_block();
        function.layout.append_block(first);
        let [machine, frame_value] = [(); 2].map(|()| function.dfg.append_block_param(first, types::I64));

        let mut lowering = Lowering {
            vm,
            plan,
            statistics,
            cursor: FuncCursor::new(&mut function),
            machine,
            frame: frame_value,
            state: State::default(),
            activations: Vec::new(),
            destination: Destination::default(),
            array_to_store: None,
            inlining_budget: inline::BUDGET,
            loops: &mut loops,
            headers: HashMap::default(),
            access: None,
            refused: &mut refused,
            missing_methods: HashMap::default(),
            first_compiled: 0,
            is_storable: true,
            must_repeat: false,
            calls_made: 0,
            clock: 0,
            stored_at: HashMap::default(),
            symbols: Vec::new(),
            symbol_names: HashMap::default(),
            signatures: HashMap::default(),
            assumptions: Vec::new(),
            exits: ExitTableBuilder::default(),
            current_exit: None,
            exit_reason: None,
            tails: guards::Tails::default(),
            direct_context: None,
        };
        lowering.switch_to(first);
        lowering.lower_root(frame);
        let Lowering { must_repeat, symbols, exits, mut assumptions, is_storable, .. } = lowering;
        if !must_repeat {
            // Each request checks them again.
            assumptions.sort_unstable_by_key(|assumption| assumption.subject());
            assumptions.dedup_by_key(|assumption| assumption.subject());
            return Lowered { function, symbols, exits: exits.finish(), assumptions, is_storable };
        }
    }
}
