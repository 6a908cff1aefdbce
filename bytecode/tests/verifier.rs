//! Small bodies, and what the verifier and the disassembler say of them.

use howdah_bytecode::Op::*;
use howdah_bytecode::{Body, Constant, Function, Handler, HandlerKind, Instruction, LazyBody, Op, Operand, Unit};
use howdah_bytecode::{disassemble, verify};

const __: Operand = Operand::NONE;
const X: Operand = Operand::local(0);
const ONE: Operand = Operand::constant(0);
const NAME: Operand = Operand::constant(1);
const RETURN: Instruction = op(Return, __, __, __);

const fn op(op: Op, a: Operand, b: Operand, c: Operand) -> Instruction {
    Instruction::new(op, a, b, c)
}

/// The temporaries are 4 to 11.
fn t(register: u32) -> Operand {
    Operand::temp(register)
}

fn n(number: u32) -> Operand {
    Operand::number(number)
}

fn unit(code: &[Instruction], handlers: &[Handler]) -> Unit {
    let body = Body {
        code: code.to_vec(),
        lines: vec![1; code.len()],
        constants: vec![Constant::Int(1), Constant::String(b"f"[..].into())],
        locals: vec![b"x"[..].into()],
        registers: 12,
        handlers: handlers.to_vec(),
        ..Body::default()
    };
    let function = Function { name: b"main"[..].into(), body: LazyBody::new(body), ..Function::default() };
    Unit { functions: vec![function], ..Unit::default() }
}

#[track_caller]
fn check(code: &[Instruction], handlers: &[Handler], problem: &str) {
    assert_eq!(verify(&unit(code, handlers)).map_err(|error| error.problem), Err(problem.into()));
}

fn catch(start: u32, end: u32, target: u32, register: u32) -> Handler {
    Handler { start, end, kind: HandlerKind::Catch, target, register }
}

#[test]
fn a_loop_with_a_call_in_a_try_block_is_valid() {
    let code = [
        op(IterInit, t(4), X, __),
        op(Jump, n(6), __, __),
        op(InitCall, t(6), NAME, __),
        Instruction { n: 1, ..op(SendPath, t(9), X, n(6)) },
        op(Dim, __, ONE, __),
        Instruction { x: 1, ..op(Call, t(6), n(1), n(0)) },
        op(IterNext, n(2), Operand::borrowed(4), X),
        op(IterFree, t(4), __, __),
        RETURN,
        op(Throw, __, t(6), __),
    ];
    let unit = unit(&code, &[catch(2, 6, 9, 6)]);
    assert_eq!(verify(&unit), Ok(()));
    let text = "\
function #0 main()
   0  IterInit t4, $x                           ; line 1
   1  Jump @6
   2  InitCall t6, \"f\"
   3  SendPath t9, $x, #6
   4    Dim 1
   5  Call.Discard t6, #1, #0
   6  IterNext @2, &t4, $x
   7  IterFree t4
   8  Return
   9  Throw t6
  Catch @2..@6 t6 => @9
";
    assert_eq!(disassemble(&unit), text);
}

#[test]
fn an_error_shows_the_instruction() {
    let error = verify(&unit(&[op(Add, X, t(4), ONE), RETURN], &[])).unwrap_err();
    let text = "invalid bytecode in \"main\", function #0 at 0 `Add $x, t4, 1`: t4 is not live; [] are";
    assert_eq!(error.to_string(), text);
}

#[test]
fn operands_must_fit_their_roles() {
    for (instruction, problem) in [
        (op(Move, ONE, X, __), "Move's operand a, Const(0), is no Dst"),
        (op(Move, Operand::THIS, X, __), "Move's operand a, Borrowed(2), is no Dst"),
        (op(Move, t(12), X, __), "Move's operand a, Temp(12), is no Dst"),
        (op(Echo, __, Operand::constant(2), __), "Echo's operand b, Const(2), is no Src"),
        (op(GetConst, X, ONE, __), "GetConst's operand b, Const(0), is no Name"),
        (op(InitCall, t(10), NAME, __), "InitCall's operand a, Temp(10), is no Window"),
        (op(Jump, n(2), __, __), "Jump's operand a, Number(2), is no Target"),
    ] {
        check(&[instruction, RETURN], &[], &format!("{problem} of this function"));
    }
}

#[test]
fn instructions_must_be_well_formed() {
    let extended = |head| Instruction { n: 1, ..head };
    check(&[op(Echo, __, X, __)], &[], "control runs past the last instruction");
    check(&[Instruction { x: 7, ..op(Cast, X, X, __) }, RETURN], &[], "Cast has no mode 7");
    check(&[op(Dim, __, X, __), RETURN], &[], "it is an extension of no instruction");
    check(&[extended(RETURN)], &[], "its extensions run past the end");
    check(&[op(SetPath, __, X, ONE), RETURN], &[], "its path needs a step");
    let rootless = [extended(op(UnsetPath, __, __, __)), op(Dim, __, ONE, __), RETURN];
    check(&rootless, &[], "a path needs either a base or a root step");
    check(&[op(MakeClosure, X, n(0), __), RETURN], &[], "the function is no closure");
    check(&[op(DeclareClass, n(0), __, __), RETURN], &[], "there is no class #0");
    check(&[op(Yield, __, __, __), RETURN], &[], "the function is no generator");
}

#[test]
fn temporaries_are_written_once_and_consumed_once() {
    let define = |register| op(Move, t(register), ONE, __);
    check(&[define(4), define(4), RETURN], &[], "t4 is written while it is live");
    check(&[define(4), op(Add, X, t(4), t(4)), RETURN], &[], "t4 is not live; [] are");
    check(&[define(4), RETURN], &[], "temporaries [4] are still live");
    let above = [op(InitCall, t(4), NAME, __), define(7), op(Call, t(4), n(0), n(0)), RETURN];
    check(&above, &[], "temporaries [7] are live where the callee's frame goes");
    let growing = [op(Echo, __, X, __), define(4), op(Jump, n(0), __, __)];
    check(&growing, &[], "it reaches 0 with [4] live, another path with []");
    let freed = [define(4), op(Echo, __, X, __), op(Free, __, t(4), __), RETURN, op(Throw, __, t(5), __)];
    check(&freed, &[catch(1, 3, 4, 5)], "it leaves [] live for the handler at 4, which expects [4]");
}
