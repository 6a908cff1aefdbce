//! Builds one function's body: instructions, registers, constants and labels.

use foldhash::HashMap;
use howdah_bytecode::{Body, Bytes, Constant, Handler, HandlerKind, Instruction, JumpTable, LazyBody, Op, Operand};
use howdah_bytecode::{OperandKind, Role};

pub(crate) const NONE: Operand = Operand::NONE;

/// Temporaries follow the locals, whose count is known only at the end. Until then they are numbered from here.
const FIRST_TEMP: u32 = 1 << 26;

/// A temporary register. They are allocated as a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Temp(u32);

impl Temp {
    /// As an operand that is written, or read and consumed.
    pub fn owned(self) -> Operand {
        Operand::temp(self.0)
    }

    /// As an operand that is read and stays live.
    pub fn borrowed(self) -> Operand {
        Operand::borrowed(self.0)
    }

    /// As a register number.
    pub fn number(self) -> Operand {
        Operand::number(self.0)
    }

    pub fn plus(self, count: u32) -> Self {
        Self(self.0 + count)
    }
}

/// `operand` in the form that does not consume it.
pub(crate) fn borrow(operand: Operand) -> Operand {
    if operand.is_temp() { Operand::borrowed(operand.index()) } else { operand }
}

/// Whether `operand` is a variable, which later code could change.
pub(crate) fn is_local(operand: Operand) -> bool {
    matches!(operand.kind(), OperandKind::Borrowed(register) if register < FIRST_TEMP) && operand != Operand::THIS
}

/// A place in the code, which can be jumped to before it is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(u32);

impl Label {
    /// What stands for the label in a [`JumpTable`].
    pub fn id(self) -> u32 {
        self.0
    }

    fn operand(self) -> Operand {
        Operand::number(self.0)
    }
}

#[derive(Clone, Copy, Default)]
struct LabelState {
    pc: u32,
    is_used: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Scalar {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
}

pub(crate) struct Assembler {
    body: Body,
    locals: HashMap<Bytes, u32>,
    scalars: HashMap<Scalar, u32>,
    strings: HashMap<Bytes, u32>,
    labels: Vec<LabelState>,
    top: Temp,
    peak: u32,
    /// While false, instructions are dropped.
    is_reachable: bool,
    /// The source line of the next instruction, and of any error.
    pub line: u32,
}

impl Assembler {
    pub fn new(line: u32) -> Self {
        Self {
            body: Body::default(),
            locals: HashMap::default(),
            scalars: HashMap::default(),
            strings: HashMap::default(),
            labels: Vec::new(),
            top: Temp(FIRST_TEMP),
            peak: FIRST_TEMP,
            is_reachable: true,
            line,
        }
    }

    pub fn pc(&self) -> u32 {
        self.body.code.len() as u32
    }

    pub fn last_op(&self) -> Option<Op> {
        self.body.code.last().map(|instruction| instruction.op)
    }

    pub fn emit(&mut self, op: Op, a: Operand, b: Operand, c: Operand) {
        self.emit_mode(op, 0, a, b, c);
    }

    pub fn emit_mode(&mut self, op: Op, x: u8, a: Operand, b: Operand, c: Operand) {
        self.emit_group(Instruction { x, ..Instruction::new(op, a, b, c) }, &[]);
    }

    /// Emits an instruction with its extensions, of which there are at most `u16::MAX`.
    pub fn emit_group(&mut self, head: Instruction, extensions: &[Instruction]) {
        if !self.is_reachable {
            return;
        }
        self.body.code.push(Instruction { n: extensions.len() as u16, ..head });
        self.body.code.extend_from_slice(extensions);
        self.body.lines.resize(self.body.code.len(), self.line);
        if head.op.roles()[0] == Role::Target {
            self.mark_used(Label(head.a.index()));
        }
        self.is_reachable = !head.op.is_terminator();
    }

    /// Notes which bytes of the source the code from `start` on came from.
    pub fn mark_range(&mut self, start: u32, source: (u32, u32)) {
        if start < self.pc() {
            self.body.ranges.push(howdah_bytecode::SourceRange { code: (start, self.pc()), source });
        }
    }

    /// Gives the extensions of the last instruction lines of their own.
    pub fn set_extension_lines(&mut self, lines: &[u32]) {
        if self.is_reachable {
            let start = self.body.lines.len() - lines.len();
            self.body.lines[start..].copy_from_slice(lines);
        }
    }

    pub fn copy(&mut self, destination: Operand, source: Operand) {
        self.emit(Op::Move, destination, source, NONE);
    }

    /// Releases `operand` if it is a temporary.
    pub fn free(&mut self, operand: Operand) {
        if operand.is_temp() {
            self.emit(Op::Free, NONE, operand, NONE);
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState::default());
        Label(self.labels.len() as u32 - 1)
    }

    fn mark_used(&mut self, label: Label) {
        self.labels[label.0 as usize].is_used = true;
    }

    /// Binds a label that only earlier code jumps to.
    pub fn bind(&mut self, label: Label) {
        let pc = self.pc();
        let state = &mut self.labels[label.0 as usize];
        state.pc = pc;
        self.is_reachable |= state.is_used;
    }

    /// Binds a label that later code may jump back to.
    pub fn bind_loop(&mut self, label: Label) {
        self.mark_used(label);
        self.bind(label);
    }

    pub fn jump(&mut self, label: Label) {
        self.emit(Op::Jump, label.operand(), NONE, NONE);
    }

    /// Emits a conditional jump.
    pub fn branch(&mut self, op: Op, when: bool, label: Label, b: Operand, c: Operand) {
        self.branch_with(op, when, label, [b, c], &[]);
    }

    pub fn branch_with(&mut self, op: Op, when: bool, label: Label, [b, c]: [Operand; 2], extensions: &[Instruction]) {
        // No branch may be its own target: compiled code takes a distance of zero for a throw.
        let target = &self.labels[label.0 as usize];
        if target.is_used && target.pc == self.pc() {
            let here = self.label();
            self.jump(here);
            self.bind(here);
        }
        self.emit_group(Instruction { x: when.into(), ..Instruction::new(op, label.operand(), b, c) }, extensions);
    }

    /// Jumps if whether `value` is null equals `when`.
    pub fn branch_on_null(&mut self, value: Operand, when: bool, label: Label) {
        let null = self.constant(Constant::Null);
        self.branch(Op::JumpIdentical, when, label, value, null);
    }

    /// Emits a [`Op::Switch`] on a table whose targets are the ids of labels.
    pub fn switch(&mut self, subject: Operand, table: JumpTable, is_match: bool, default: Label) {
        if !self.is_reachable {
            return;
        }
        table.targets().into_iter().for_each(|id| self.mark_used(Label(id)));
        let index = Operand::number(self.body.jump_tables.len() as u32);
        self.body.jump_tables.push(table);
        self.branch(Op::Switch, is_match, default, subject, index);
    }

    /// Covers the code from `start` to here with a handler.
    pub fn guard(&mut self, start: u32, kind: HandlerKind, target: Option<Label>, register: Temp) {
        if start == self.pc() {
            return;
        }
        target.into_iter().for_each(|label| self.mark_used(label));
        let target = target.map_or(0, Label::id);
        self.body.handlers.push(Handler { start, end: self.pc(), kind, target, register: register.0 });
    }

    /// The lowest free temporary.
    pub fn top(&self) -> Temp {
        self.top
    }

    /// Makes `top` the lowest free temporary.
    pub fn set_top(&mut self, top: Temp) {
        self.top = top;
        self.peak = self.peak.max(top.0);
    }

    pub fn temp(&mut self) -> Temp {
        self.temps(1)
    }

    /// Allocates consecutive temporaries, and returns the first.
    pub fn temps(&mut self, count: u32) -> Temp {
        let first = self.top;
        self.set_top(first.plus(count));
        first
    }

    pub fn has_local(&self, name: &[u8]) -> bool {
        self.locals.contains_key(name)
    }

    pub fn local(&mut self, name: &[u8]) -> Operand {
        if let Some(&index) = self.locals.get(name) {
            return Operand::local(index);
        }
        let index = self.body.locals.len() as u32;
        self.locals.insert(name.into(), index);
        self.body.locals.push(name.into());
        Operand::local(index)
    }

    /// Adds a local that the machine keeps for itself.
    pub fn reserve_local(&mut self) {
        self.body.locals.push(Bytes::default());
    }

    pub fn local_count(&self) -> u32 {
        self.body.locals.len() as u32
    }

    /// Adds a static variable and returns its number, unless there is one of that name.
    pub fn static_variable(&mut self, name: &[u8]) -> Option<Operand> {
        let statics = &mut self.body.statics;
        if statics.iter().any(|known| **known == *name) {
            return None;
        }
        statics.push(name.into());
        Some(Operand::number(statics.len() as u32 - 1))
    }

    pub fn constant(&mut self, constant: Constant) -> Operand {
        let next = self.body.constants.len() as u32;
        let index = match &constant {
            Constant::Null => *self.scalars.entry(Scalar::Null).or_insert(next),
            Constant::Bool(value) => *self.scalars.entry(Scalar::Bool(*value)).or_insert(next),
            Constant::Int(value) => *self.scalars.entry(Scalar::Int(*value)).or_insert(next),
            Constant::Float(value) => *self.scalars.entry(Scalar::Float(value.to_bits())).or_insert(next),
            Constant::String(text) => return self.string(text),
            Constant::List(_) | Constant::Map(_) => next,
        };
        if index == next {
            self.body.constants.push(constant);
        }
        Operand::constant(index)
    }

    pub fn string(&mut self, text: &[u8]) -> Operand {
        if let Some(&index) = self.strings.get(text) {
            return Operand::constant(index);
        }
        let index = self.body.constants.len() as u32;
        self.strings.insert(text.into(), index);
        self.body.constants.push(Constant::String(text.into()));
        Operand::constant(index)
    }

    pub fn optional_string(&mut self, text: Option<&[u8]>) -> Operand {
        text.map_or(NONE, |text| self.string(text))
    }

    /// Gives the temporaries their registers and the labels their places.
    pub fn finish(self) -> LazyBody {
        let Self { mut body, labels, peak, .. } = self;
        let first_temp = body.first_temp();
        let register = |number: u32| number.checked_sub(FIRST_TEMP).map_or(number, |index| first_temp + index);
        let places: Vec<_> = labels.iter().map(|label| skip_jumps(&body.code, &labels, label.pc)).collect();
        for (instruction, pc) in body.code.iter_mut().zip(0..) {
            for operand in [&mut instruction.a, &mut instruction.b, &mut instruction.c] {
                *operand = match operand.kind() {
                    OperandKind::Temp(number) => Operand::temp(register(number)),
                    OperandKind::Borrowed(number) => Operand::borrowed(register(number)),
                    OperandKind::Number(number) => Operand::number(register(number)),
                    _ => continue,
                };
            }
            if instruction.op.roles()[0] == Role::Target {
                let label = instruction.a.index() as usize;
                // Skipping jumps must not make a branch its own target either.
                instruction.a = Operand::number(if places[label] == pc { labels[label].pc } else { places[label] });
            }
        }
        for table in &mut body.jump_tables {
            match table {
                JumpTable::Ints(cases) => cases.iter_mut().for_each(|case| case.1 = places[case.1 as usize]),
                JumpTable::Strings(cases) => cases.iter_mut().for_each(|case| case.1 = places[case.1 as usize]),
            }
        }
        for handler in &mut body.handlers {
            handler.register = register(handler.register);
            if matches!(handler.kind, HandlerKind::Catch | HandlerKind::Finally) {
                handler.target = labels[handler.target as usize].pc;
            }
        }
        body.registers = register(peak);
        LazyBody::new(body)
    }
}

/// Where control that arrives at `pc` first does some work. Backward jumps stay, as loops are counted there.
fn skip_jumps(code: &[Instruction], labels: &[LabelState], mut pc: u32) -> u32 {
    const MAX_HOPS: usize = 8;
    for _ in 0..MAX_HOPS {
        match code.get(pc as usize) {
            Some(jump) if jump.op == Op::Jump && labels[jump.a.index() as usize].pc > pc => {
                pc = labels[jump.a.index() as usize].pc;
            }
            _ => break,
        }
    }
    pc
}
