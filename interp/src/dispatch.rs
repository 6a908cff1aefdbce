//! The interpreter's loop. Each arm names an opcode's handler; only those that change the frame have code here.

use howdah_bytecode::Op;
use howdah_bytecode::op::CallResult;
use howdah_value::{Result, Throw};

use crate::at::{At, Next, threw};
use crate::call::Entered;
use crate::fast::{arithmetic, calls, control, elements, iteration, members, paths, strings};
use crate::general::{self, declarations, expressions};
use crate::{FrameFlags, FramePtr, FuncKind, Instr, Status, Vm, generator};

/// Runs one instruction for compiled code. Returns the byte offset to the next, or [`THREW`].
pub type Handler = extern "C" fn(&mut Vm, FramePtr, *const Instr) -> isize;

/// No instruction lies at this offset from another.
pub const THREW: isize = 1;

/// Calls a macro with the handler of each opcode that stays in its frame.
macro_rules! for_each_handler {
    ($callback:ident!($($context:tt)*)) => {
        $callback! { ($($context)*)
            Move => control::copy,
            Free => control::free,
            BindRef => general::paths::bind_local,
            CheckThis => control::check_this,
            Magic => expressions::magic,
            Add => arithmetic::add,
            Sub => arithmetic::subtract,
            Mul => arithmetic::multiply,
            Div => arithmetic::divide,
            Mod => arithmetic::integers::<{ Op::Mod as u8 }>,
            Pow => arithmetic::power,
            BitAnd => arithmetic::integers::<{ Op::BitAnd as u8 }>,
            BitOr => arithmetic::integers::<{ Op::BitOr as u8 }>,
            BitXor => arithmetic::integers::<{ Op::BitXor as u8 }>,
            Shl => arithmetic::integers::<{ Op::Shl as u8 }>,
            Shr => arithmetic::integers::<{ Op::Shr as u8 }>,
            Concat => strings::concat,
            Join => strings::join,
            BitNot => arithmetic::bit_not,
            Not => control::not,
            Cast => arithmetic::cast,
            Step => arithmetic::step,
            Equal => control::compare::<{ Op::Equal as u8 }>,
            Identical => control::compare::<{ Op::Identical as u8 }>,
            Less => control::compare::<{ Op::Less as u8 }>,
            LessEqual => control::compare::<{ Op::LessEqual as u8 }>,
            Spaceship => arithmetic::spaceship,
            InstanceOf => members::instance_of,
            Jump => control::jump,
            JumpIf => control::jump_if,
            JumpEqual => control::jump_compare::<{ Op::Equal as u8 }>,
            JumpIdentical => control::jump_compare::<{ Op::Identical as u8 }>,
            JumpLess => control::jump_compare::<{ Op::Less as u8 }>,
            JumpLessEqual => control::jump_compare::<{ Op::LessEqual as u8 }>,
            Switch => control::switch,
            MatchError => expressions::match_error,
            GetDim => elements::get,
            GetProp => members::get_property,
            GetConst => members::get_constant,
            GetClassConst => members::get_class_constant,
            ReadPath => paths::read,
            SetPath => paths::set,
            UpdatePath => paths::update,
            StepPath => paths::step,
            RefPath => paths::reference,
            BindPath => general::paths::bind,
            UnsetPath => paths::unset,
            SendPath => paths::send,
            NewList => elements::new_list,
            NewRecord => elements::new_record,
            NewArray => elements::new_array,
            ArrayAdd => elements::add,
            ArraySpread => general::arrays::spread,
            IterInit => iteration::start,
            IterNext => iteration::next,
            IterFree => iteration::finish,
            InitCall => calls::init_function,
            InitMethod => calls::init_method,
            InitStatic => calls::init_static,
            InitDynamic => calls::init_dynamic,
            New => calls::new,
            JumpIfByRef => general::calls::jump_if_by_reference,
            SpreadArgs => general::calls::spread_arguments,
            MakeCallable => general::calls::make_callable,
            Intrinsic => calls::intrinsic,
            Default => calls::default,
            JumpIfFunction => calls::jump_if_function,
            JumpIfPassed => calls::jump_if_passed,
            CheckParam => general::calls::check_parameter,
            CheckReturn => general::calls::check_return,
            MakeClosure => declarations::make_closure,
            BindStatic => declarations::bind_static,
            DefineStatic => declarations::define_static,
            Throw => expressions::throw,
            EndFinally => expressions::end_finally,
            BeginSilence => expressions::begin_silence,
            EndSilence => expressions::end_silence,
            FetchClass => expressions::fetch_class,
            AnonymousClass => declarations::anonymous_class,
            ClassName => expressions::class_name,
            ObjectClassName => expressions::object_class_name,
            Clone => expressions::clone,
            DeclareFunction => declarations::function,
            DeclareClass => declarations::class,
            DeclareConst => declarations::constant,
            Include => declarations::include,
            Echo => strings::echo,
            Report => declarations::report,
            Tick => declarations::tick,
        }
    };
}

macro_rules! match_handler {
    (($op:expr) $($name:ident => $handler:expr,)*) => {
        match $op {
            $(Op::$name => {
                extern "C" fn handle(vm: &mut Vm, frame: FramePtr, ip: *const Instr) -> isize {
                    let next = $handler(vm, At { frame, ip });
                    if next == threw(Throw) { THREW } else { next as isize - ip as isize }
                }
                Some(handle)
            })*
            _ => None,
        }
    };
}

/// The function that runs an opcode, unless the opcode calls, returns, suspends or is an extension.
pub fn handler(op: Op) -> Option<Handler> {
    for_each_handler!(match_handler!(op))
}

macro_rules! dispatch {
    (($op:expr, $vm:ident, $at:ident, { $($others:tt)* }) $($name:ident => $handler:expr,)*) => {
        match $op {
            $(Op::$name => $handler($vm, $at),)*
            $($others)*
        }
    };
}

/// The [`crate::Entry`] of a function that has no machine code.
pub(crate) extern "C" fn interpret(vm: &mut Vm, frame: FramePtr) -> Status {
    if frame.func.kind.get() == FuncKind::Native {
        return vm.call_native(frame).map_or(Status::Unwind, |()| Status::Returned);
    }
    if vm.is_magic_call(frame) && !frame.flags.is_irregular() {
        vm.redirect_to_magic(frame, None);
        // SAFETY: the frame has its header and arguments.
        return unsafe { frame.func.entry.get()(vm, frame) };
    }
    vm.frame = Some(frame);
    if vm.is_too_deep_for_machine_code() {
        return Status::Enter;
    }
    let was_timed = crate::is_timed();
    let status = vm.execute(frame, Status::Enter).map_or(Status::Unwind, |()| Status::Returned);
    if !was_timed && crate::is_timed() {
        crate::time_limit::stop_untimed_caller();
    }
    status
}

/// Goes on in the caller of a frame that has returned.
#[inline(always)]
fn back_in_caller(vm: &mut Vm, call: At) -> Next {
    if call.x == CallResult::Discard as u8 {
        call.release(call.a);
    }
    call.settled(vm, call.next())
}

impl Vm {
    /// Takes over at the current frame, which is in the state that `status` says, and runs until `base` is left.
    /// A PHP-to-PHP call in here uses no native stack.
    #[inline(never)]
    pub(crate) fn execute(&mut self, base: FramePtr, mut status: Status) -> Result {
        let vm = self;
        let mut frame = vm.current_frame();
        loop {
            let mut ip = match status {
                Status::Exit => frame.pc,
                Status::Enter if !frame.flags.is_irregular() && calls::enter(vm, frame) => frame.code().start,
                Status::Enter => {
                    let caller = frame.caller;
                    match vm.enter(frame) {
                        Ok(Entered::Bytecode) => frame.code().start,
                        Ok(Entered::Finished) if frame == base => return Ok(()),
                        Err(throw) if frame == base => return Err(throw),
                        outcome => {
                            frame = caller.expect("only the base frame may be the first");
                            outcome.map_or_else(threw, |_| back_in_caller(vm, At { frame, ip: frame.pc }))
                        }
                    }
                }
                Status::Unwind => {
                    frame = vm.unwind(base)?;
                    frame.pc
                }
                Status::Returned => return Ok(()),
            };

            /// Goes on after `$left`, a frame that `$run` may finish.
            macro_rules! leave {
                ($label:lifetime, $left:expr, $run:expr) => {{
                    let (left, caller) = ($left, $left.caller);
                    match $run {
                        Status::Returned if left == base => return Ok(()),
                        Status::Returned => {
                            // SAFETY: any frame above the base has a caller.
                            frame = unsafe { caller.unwrap_unchecked() };
                            back_in_caller(vm, At { frame, ip: frame.pc })
                        }
                        other => {
                            (status, frame) = (other, vm.current_frame());
                            break $label;
                        }
                    }
                }};
            }

            'run: loop {
                let mut at = At { frame, ip };
                let mut op = at.op.get();
                ip = loop {
                    break for_each_handler!(dispatch!(op, vm, at, {
                        Op::Call => {
                            let callee = at.window(at.a);
                            frame.set_pc(ip);
                            callee.link(Some(frame), at.b.index(), FrameFlags::empty());
                            match callee.func.kind.get() {
                                FuncKind::Native => vm.call_native(callee).map_or_else(threw, |()| back_in_caller(vm, at)),
                                // SAFETY: the frame has its header and arguments.
                                FuncKind::Compiled => leave!('run, callee, unsafe { callee.func.entry.get()(vm, callee) }),
                                _ if calls::enter(vm, callee) => {
                                    frame = callee;
                                    callee.code().start
                                }
                                _ => {
                                    (status, frame) = (Status::Enter, callee);
                                    break 'run;
                                }
                            }
                        }
                        Op::CallPacked => match vm.unpack_call(at) {
                            Ok(callee) => leave!('run, callee, vm.start_call(callee)),
                            Err(throw) => threw(throw),
                        },
                        Op::Return => leave!('run, frame, calls::leave(vm, at)),
                        Op::CreateGenerator => leave!('run, frame, generator::create(vm, at)),
                        Op::Yield => leave!('run, frame, generator::suspend(vm, at)),
                        Op::YieldFrom => leave!('run, frame, generator::delegate(vm, at)),
                        Op::GeneratorReturn => leave!('run, frame, generator::finish(vm, at)),
                        // Opaque, or the optimiser would make this test before every instruction.
                        Op::Observe if std::hint::black_box(ip) == threw(Throw) => {
                            status = Status::Unwind;
                            break 'run;
                        }
                        Op::Observe => match vm.observe(at) {
                            Ok(observed) => {
                                (op, at) = (observed, At { frame, ip });
                                continue;
                            }
                            // SAFETY: the code was compiled to start at this instruction.
                            Err(entry) => leave!('run, frame, unsafe { vm.run_machine_code(entry, frame) }),
                        },
                        // SAFETY: an extension is never reached: its instruction steps over it.
                        Op::Dim | Op::Append | Op::Prop | Op::StaticProp | Op::Var | Op::Global | Op::Arg => unsafe {
                            std::hint::unreachable_unchecked()
                        },
                    }));
                };
            }
        }
    }

    /// The innermost frame, while code is running.
    #[inline(always)]
    pub(crate) fn current_frame(&self) -> FramePtr {
        self.frame.expect("code is running")
    }

    /// Runs a frame's machine code if there is any; else says that the frame is to be entered.
    #[inline(always)]
    pub(crate) fn start_call(&mut self, callee: FramePtr) -> Status {
        if callee.func.kind.get() == FuncKind::Compiled && !callee.flags.is_irregular() {
            // SAFETY: the frame has its header and arguments.
            return unsafe { callee.func.entry.get()(self, callee) };
        }
        self.frame = Some(callee);
        Status::Enter
    }
}
