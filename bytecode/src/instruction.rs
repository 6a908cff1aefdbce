//! The form of one instruction and of its operands.

use crate::Op;

/// Registers that a frame's header takes. The last of them is [`Operand::THIS`].
pub const HEADER_REGISTERS: u32 = 3;

/// One instruction. [`Op`] says what `x`, `a`, `b` and `c` mean; unused operands are [`Operand::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// A small mode, one of the enums in [`crate::op`] or a boolean.
    pub x: u8,
    /// How many of the following instructions are this one's extensions: path steps or [`Op::Arg`]s.
    pub n: u16,
    pub a: Operand,
    pub b: Operand,
    pub c: Operand,
}

impl Instruction {
    pub const fn new(op: Op, a: Operand, b: Operand, c: Operand) -> Self {
        Self { op, x: 0, n: 0, a, b, c }
    }

    /// Each operand with the role that the opcode table gives it.
    pub fn operands(&self) -> [(crate::Role, Operand); 3] {
        let [a, b, c] = self.op.roles();
        [(a, self.a), (b, self.b), (c, self.c)]
    }
}

/// An index above four bits that give its kind, so that masking a register yields its byte offset in the frame.
///
/// Registers are numbered from the start of the frame: the header, then the locals (parameters first), then the
/// temporaries. A local may be undefined or hold a reference, and is released when its function returns. A temporary
/// is written once, owns its value, and stays live until one instruction consumes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Operand(pub u32);

/// What an [`Operand`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    None,
    /// A local, or a temporary that is read and stays live.
    Borrowed(u32),
    /// A temporary: consumed when read, made live when written.
    Temp(u32),
    /// An index into [`crate::Body::constants`].
    Const(u32),
    /// A jump target, count or table index.
    Number(u32),
    Relative(RelativeClass),
}

/// A class named by its relation to the running code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelativeClass {
    SelfClass,
    Parent,
    Static,
}

impl Operand {
    pub const CONST_BIT: u32 = 1;
    pub const TEMP_BIT: u32 = 2;
    pub const KIND_MASK: u32 = 15;
    pub const MAX_INDEX: u32 = (1 << 27) - 1;
    const NUMBER: u32 = 8;
    const RELATIVE: u32 = 12;

    pub const NONE: Self = Self(4);
    /// `$this`. Outside a non-static method, an [`Op::CheckThis`] must come first. Never written, but may be a path's base.
    pub const THIS: Self = Self::borrowed(HEADER_REGISTERS - 1);

    /// The local with this index in [`crate::Body::locals`].
    pub const fn local(index: u32) -> Self {
        Self::borrowed(HEADER_REGISTERS + index)
    }

    pub const fn borrowed(register: u32) -> Self {
        Self(register << 4)
    }

    pub const fn temp(register: u32) -> Self {
        Self(register << 4 | Self::TEMP_BIT)
    }

    pub const fn constant(index: u32) -> Self {
        Self(index << 4 | Self::CONST_BIT)
    }

    pub const fn number(number: u32) -> Self {
        Self(number << 4 | Self::NUMBER)
    }

    pub const fn relative(class: RelativeClass) -> Self {
        Self((class as u32) << 4 | Self::RELATIVE)
    }

    #[inline(always)]
    pub const fn index(self) -> u32 {
        self.0 >> 4
    }

    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.0 == Self::NONE.0
    }

    #[inline(always)]
    pub const fn is_temp(self) -> bool {
        self.0 & Self::TEMP_BIT != 0
    }

    #[inline(always)]
    pub const fn is_const(self) -> bool {
        self.0 & Self::CONST_BIT != 0
    }

    #[inline]
    pub const fn kind(self) -> OperandKind {
        let index = self.index();
        match self.0 & Self::KIND_MASK {
            0 => OperandKind::Borrowed(index),
            Self::TEMP_BIT => OperandKind::Temp(index),
            Self::CONST_BIT => OperandKind::Const(index),
            Self::NUMBER => OperandKind::Number(index),
            Self::RELATIVE => OperandKind::Relative(match index {
                0 => RelativeClass::SelfClass,
                1 => RelativeClass::Parent,
                _ => RelativeClass::Static,
            }),
            _ => OperandKind::None,
        }
    }

    /// The register that the operand names, if it names one.
    #[inline]
    pub const fn register(self) -> Option<u32> {
        if self.0 & (Self::KIND_MASK & !Self::TEMP_BIT) == 0 { Some(self.index()) } else { None }
    }
}

impl std::fmt::Debug for Operand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}
