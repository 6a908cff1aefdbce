//! The compiler's state: the file, class and function that it is in.

use std::mem;

use foldhash::{HashMap, HashSet};
use howdah_bytecode::{Bytes, ClassKind, Constant, Diagnostic, Function, FunctionFlags, FunctionId, Type, Unit};
use howdah_syntax::ErrorKind;
use howdah_syntax::ast::{Block, Member, Program};

use crate::assembler::{Assembler, Label};
use crate::error::{CompileError, Level, Result};
use crate::names::Names;
use crate::optimizer::CallOptimizer;
use crate::stmt::{GotoLabel, Scope};
use crate::{Options, SourceKind};

pub(crate) struct Compiler<'a> {
    pub program: Program<'a>,
    pub options: Options,
    pub optimizer: Option<&'a dyn CallOptimizer>,
    pub unit: Unit,
    pub names: Names<'a>,
    pub strict_types: bool,
    /// The period that `declare(ticks)` has set, or zero.
    pub ticks: u32,
    /// The hoisted functions so far that take nothing by reference, by lower-case name.
    pub by_value_functions: HashSet<Vec<u8>>,
    pub class: Option<ClassScope<'a>>,
    pub frame: Frame<'a>,
    pub code: Assembler,
    /// The closures in constant expressions, by offset. A parameter's default is compiled twice, but they are not.
    pub constant_closures: HashMap<u32, FunctionId>,
}

/// The class whose members are being compiled.
pub(crate) struct ClassScope<'a> {
    pub name: Bytes,
    pub kind: ClassKind,
    pub is_anonymous: bool,
    pub parent: Option<Bytes>,
    pub members: &'a [Member<'a>],
    /// The constants so far whose values are known, and can stand in for them.
    pub literals: HashMap<&'a [u8], Constant>,
}

/// The kinds of code that a [`Frame`] stands for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FrameKind {
    #[default]
    TopLevel,
    /// The constant expressions of a class, outside its methods.
    ClassBody,
    Function,
    StaticMethod,
    /// Also a hook.
    InstanceMethod,
    Closure,
}

/// The function whose body is being compiled.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    pub kind: FrameKind,
    pub name: Bytes,
    pub flags: FunctionFlags,
    pub return_type: Type,
    /// The declared type of what takes the result of the intercepted call that is compiled next.
    pub destination: Option<Type>,
    pub body: Block<'a>,
    /// The names in a closure's `use` list.
    pub captures: Vec<&'a [u8]>,
    /// The property whose hook or default this is.
    pub property: Option<&'a [u8]>,
    /// Whether a hook mentions its own property, which then needs storage.
    pub uses_property: bool,
    /// The loops and `try` statements around the current statement, innermost last.
    pub scopes: Vec<Scope>,
    /// Found on the first `goto` or label.
    pub labels: Option<HashMap<&'a [u8], GotoLabel>>,
    /// Where a `?->` on null goes, in the innermost chain that has one.
    pub null_exit: Option<Label>,
    /// The temporary with the call's result that is being destructured.
    pub destructured_call: Option<howdah_bytecode::Operand>,
    /// How many array literals enclose the current expression.
    pub array_depth: u32,
    /// The line of the outermost one, or of the constant expression that holds it.
    pub array_line: u32,
    pub in_constant_expression: bool,
    /// Whether the current expression is in an argument that PHP compiles twice.
    pub in_repeated_argument: bool,
    /// Set for a parameter's default, where Reflection shows the names of constants.
    pub keeps_constants: bool,
    /// Whether `$http_response_header` is a parameter or has been assigned.
    pub owns_response_header: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(program: Program<'a>, options: Options, optimizer: Option<&'a dyn CallOptimizer>) -> Self {
        Self {
            program,
            options,
            optimizer,
            unit: Unit::default(),
            names: Names::default(),
            strict_types: false,
            ticks: 0,
            by_value_functions: HashSet::default(),
            class: None,
            frame: Frame { body: program.statements, flags: FunctionFlags::TOP_LEVEL, ..Frame::default() },
            code: Assembler::new(1),
            constant_closures: HashMap::default(),
        }
    }

    pub fn is_builtin(&self) -> bool {
        self.options.kind == SourceKind::Builtin
    }

    #[cold]
    pub fn error(&self, message: Vec<u8>) -> Box<CompileError> {
        Box::new(CompileError { kind: ErrorKind::Fatal, message, line: self.code.line, diagnostics: Vec::new() })
    }

    pub fn warn(&mut self, level: Level, message: impl Into<Vec<u8>>) {
        let diagnostic = Diagnostic { level: level as u32, message: message.into().into(), line: self.code.line };
        self.unit.diagnostics.push(diagnostic);
    }

    pub fn deprecate(&mut self, message: impl Into<Vec<u8>>) {
        self.warn(Level::Deprecated, message);
    }

    /// Runs `compile` in `frame`, and returns the frame as that leaves it.
    pub fn in_frame<T>(
        &mut self,
        frame: Frame<'a>,
        compile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Frame<'a>)> {
        let outer = mem::replace(&mut self.frame, frame);
        let result = compile(self)?;
        Ok((result, mem::replace(&mut self.frame, outer)))
    }

    /// Runs `compile` on a new body, and returns that.
    pub fn in_new_code<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Assembler)> {
        let fresh = Assembler::new(self.code.line);
        let outer = mem::replace(&mut self.code, fresh);
        let result = compile(self)?;
        Ok((result, mem::replace(&mut self.code, outer)))
    }

    pub fn add_function(&mut self, mut function: Function) -> FunctionId {
        function.flags.set(FunctionFlags::STRICT_TYPES, self.strict_types);
        self.unit.functions.push(function);
        FunctionId(self.unit.functions.len() as u32 - 1)
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.unit.functions[id.0 as usize]
    }

    /// Whether `self` is certain to mean the enclosing class, or certain to mean none.
    pub fn is_scope_known(&self) -> bool {
        match &self.class {
            _ if self.frame.kind == FrameKind::Closure => false,
            Some(class) => class.kind != ClassKind::Trait,
            None => self.frame.kind == FrameKind::Function,
        }
    }

    /// The name of the enclosing class, for messages.
    pub fn class_name(&self) -> &[u8] {
        self.class.as_ref().map_or(&[], |class| &class.name)
    }

    /// The current function's name, after its class's if it is a method.
    pub fn qualified_function_name(&self) -> Vec<u8> {
        match self.frame.kind {
            FrameKind::StaticMethod | FrameKind::InstanceMethod => text!("{}::{}", self.class_name(), self.frame.name),
            _ => self.frame.name.to_vec(),
        }
    }
}
