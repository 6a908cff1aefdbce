//! Functions and closures, and what methods and hooks share with them.

use howdah_bytecode::op::Event;
use howdah_bytecode::{
    Annotations, Function, FunctionFlags, FunctionId, Op, Operand, Param, ParamFlags, Type, TypeMask,
};
use howdah_syntax::ast::{self, Body, Capture, Expr, ImportKind};

use super::attributes::{Target, has_attribute, has_checked_attribute};
use super::types::admits_generator;
use super::{member_modifiers, modifiers};
use crate::assembler::NONE;
use crate::context::{Compiler, Frame, FrameKind};
use crate::error::Result;
use crate::expr::{Dest, Value, argument, has_register, instruction, is_superglobal};
use crate::names::is_one_of;

/// A function that is compiled and not yet part of the unit.
pub(super) struct Compiled {
    pub function: Function,
    /// For a hook, whether it mentions its own property.
    pub uses_property: bool,
}

fn is_arrow(function: &ast::Function) -> bool {
    function.name.is_empty() && matches!(function.body, Body::Expr(_))
}

impl<'a> Compiler<'a> {
    pub fn named_function(&mut self, declaration: &ast::Function<'a>) -> Result<FunctionId> {
        self.code.line = declaration.line;
        let name = self.names.declare(ImportKind::Function, declaration.name).map_err(|name| {
            self.error(text!("Cannot redeclare function {}() (previously declared as local import)", name))
        })?;
        if is_one_of(&name, &["__autoload"]) {
            bail!(self, "__autoload() is no longer supported, use spl_autoload_register() instead");
        }
        if is_one_of(declaration.name, &["assert"]) && !self.is_builtin() {
            bail!(self, "Defining a custom assert() function is not allowed, as the function has special semantics");
        }
        let class = self.class.take();
        let compiled =
            self.compile_function(declaration, Frame { kind: FrameKind::Function, name, ..Frame::default() })?;
        self.class = class;
        Ok(self.add_function(compiled.function))
    }

    pub fn closure(&mut self, closure: &ast::Function<'a>, dest: Dest) -> Result<Value> {
        self.check_captures(closure)?;
        let id = match self.constant_closures.get(&closure.span.start) {
            Some(&id) => id,
            None => self.closure_function(closure)?,
        };
        let function = self.function(id);
        let uses_this = function.flags.contains(FunctionFlags::USES_THIS);
        let locals = &function.body.get().locals[function.params.len()..];
        let names = locals[..function.captures as usize].to_vec();
        if uses_this {
            self.note_this();
        }
        forbid!(self, names.len() > u16::MAX.into(), "Too many variables are captured by one closure");
        let mut captured = Vec::with_capacity(names.len());
        for (index, name) in names.iter().enumerate() {
            captured.push(argument(match closure.captures.get(index) {
                Some(&Capture { name, by_ref: true, line }) => {
                    self.code.line = line;
                    self.reference_to_local(name)
                }
                _ => self.code.local(name),
            }));
        }
        self.code.line = closure.captures.first().map_or(closure.line, |first| first.line);
        let head = instruction(Op::MakeClosure, is_arrow(closure).into(), Operand::number(id.0), NONE);
        Ok(self.finish_group(dest, head, &captured))
    }

    fn check_captures(&self, closure: &ast::Function) -> Result<()> {
        for (index, &Capture { name, .. }) in closure.captures.iter().enumerate() {
            forbid!(self, name == b"this", "Cannot use $this as lexical variable");
            forbid!(self, is_superglobal(name), "Cannot use auto-global as lexical variable");
            let is_repeated = closure.captures[..index].iter().any(|earlier| earlier.name == name);
            forbid!(self, is_repeated, "Cannot use variable ${} twice", name);
            let is_parameter = closure.parameters.iter().any(|parameter| parameter.name == name);
            forbid!(self, is_parameter, "Cannot use lexical variable ${} as a parameter name", name);
        }
        Ok(())
    }

    fn closure_function(&mut self, closure: &ast::Function<'a>) -> Result<FunctionId> {
        let owner = match self.frame.kind {
            FrameKind::TopLevel | FrameKind::ClassBody => vec![0],
            FrameKind::Closure => self.frame.name.to_vec(),
            _ => text!("{}()", self.qualified_function_name()),
        };
        let frame = Frame {
            kind: FrameKind::Closure,
            name: text!("{closure:{}:{}}", owner, closure.line.to_string()).into(),
            flags: FunctionFlags::CLOSURE,
            captures: closure.captures.iter().map(|capture| capture.name).collect(),
            ..Frame::default()
        };
        let function = self.compile_function(closure, frame)?.function;
        let id = self.add_function(function);
        if self.frame.in_constant_expression {
            self.constant_closures.insert(closure.span.start, id);
        }
        Ok(id)
    }

    pub(super) fn compile_function(
        &mut self,
        declaration: &ast::Function<'a>,
        mut frame: Frame<'a>,
    ) -> Result<Compiled> {
        self.code.line = declaration.line;
        frame.flags.set(FunctionFlags::RETURNS_REFERENCE, declaration.returns_ref);
        frame.flags.set(FunctionFlags::GENERATOR, declaration.is_generator);
        if let Body::Block(body) = declaration.body {
            frame.body = body;
        }
        let ((function, code), frame) =
            self.in_frame(frame, |compiler| compiler.in_new_code(|compiler| compiler.function_parts(declaration)))?;
        let Frame { name, flags, return_type, uses_property, .. } = frame;
        Ok(Compiled { function: Function { name, flags, return_type, body: code.finish(), ..function }, uses_property })
    }

    /// Compiles all that is not kept in the frame.
    fn function_parts(&mut self, declaration: &ast::Function<'a>) -> Result<Function> {
        let is_method = matches!(self.frame.kind, FrameKind::StaticMethod | FrameKind::InstanceMethod);
        let target = if is_method { Target::Method } else { Target::Function };
        let (mut annotations, markers) = self.annotations(declaration.attributes, declaration.doc_comment, target)?;
        self.frame.flags.set(FunctionFlags::NATIVE, markers.native);
        self.frame.flags.set(FunctionFlags::PURE, markers.pure);
        self.frame.flags.set(FunctionFlags::FRAMELESS, markers.frameless);
        self.frame.flags.set(FunctionFlags::TENTATIVE_RETURN_TYPE, markers.tentative_return_type);
        if declaration.return_type.is_some() {
            self.frame.return_type = self.declared_type(declaration.return_type)?;
        }
        let (params, required) = self.parameters(declaration.parameters)?;
        self.code.line = declaration.line;
        self.check_return_type(declaration)?;
        if has_attribute(&annotations, "NoDiscard") {
            self.check_no_discard(&mut annotations)?;
        }
        let mut function = Function {
            modifiers: if is_method {
                member_modifiers(declaration.modifiers)
            } else {
                modifiers(declaration.modifiers)
            },
            required,
            lines: (declaration.line, declaration.end_line),
            annotations,
            ..Function::default()
        };
        if !markers.native {
            function.captures = self.function_code(declaration, &params)?;
        }
        Ok(Function { params, ..function })
    }

    fn check_return_type(&mut self, declaration: &ast::Function) -> Result<()> {
        let ty: &Type = &self.frame.return_type;
        if declaration.is_generator && ty.is_declared() && !admits_generator(ty) {
            bail!(self, "Generator return type must be a supertype of Generator, {} given", ty.spelling());
        }
        if declaration.returns_ref && ty.mask == TypeMask::VOID {
            let name = self.qualified_function_name();
            self.deprecate(text!("{}(): Returning by reference from a void function is deprecated", name));
        }
        Ok(())
    }

    fn check_no_discard(&self, annotations: &mut Annotations) -> Result<()> {
        if self.frame.property.is_some() {
            const OBJECTION: &str = "#[\\NoDiscard] is not supported for property hooks";
            forbid!(self, has_checked_attribute(annotations, "NoDiscard"), OBJECTION);
            let written = annotations.attributes.iter_mut().filter(|written| is_one_of(&written.name, &["NoDiscard"]));
            written.for_each(|written| written.objection = Some(OBJECTION.as_bytes().into()));
            return Ok(());
        }
        let noun = if self.class.is_some() { "method" } else { "function" };
        let kind = match self.frame.return_type.mask {
            TypeMask::VOID => "void",
            TypeMask::NEVER => "never returning",
            _ => return Ok(()),
        };
        bail!(self, "A {} {} does not return a value, but #[\\NoDiscard] requires a return value", kind, noun)
    }

    /// Compiles the body and lays out the locals. Returns how many variables are captured.
    fn function_code(&mut self, declaration: &ast::Function<'a>, params: &[Param]) -> Result<u32> {
        for capture in declaration.captures {
            self.code.local(capture.name);
        }
        for name in declaration.mentions.iter().filter(|name| has_register(name)) {
            self.code.local(name);
        }
        if self.frame.kind == FrameKind::Closure && !is_arrow(declaration) {
            self.code.reserve_local();
        }
        if !matches!(declaration.body, Body::None) {
            self.prologue(params, declaration.parameters)?;
        }
        if declaration.is_generator {
            self.code.line = declaration.line;
            self.code.emit(Op::CreateGenerator, NONE, NONE, NONE);
        } else if !matches!(declaration.body, Body::None) {
            self.report(Event::Enter);
        }
        match declaration.body {
            Body::None => {}
            Body::Block(body) => self.block(body)?,
            Body::Expr(value) => self.expression_body(value)?,
        }
        self.code.line = declaration.end_line;
        self.fall_off_end();

        let mut captures = declaration.captures.len() as u32;
        if is_arrow(declaration) {
            // An arrow function captures every variable that it mentions, so its other locals are its captures.
            captures = self.code.local_count() - params.len() as u32;
            self.code.reserve_local();
        }
        let is_variadic = params.last().is_some_and(|last| last.flags.contains(ParamFlags::VARIADIC));
        if self.frame.flags.contains(FunctionFlags::READS_ARGUMENTS) && !is_variadic {
            self.code.reserve_local();
        }
        Ok(captures)
    }

    fn expression_body(&mut self, value: &'a Expr<'a>) -> Result<()> {
        match self.frame.property {
            Some(property) if self.frame.name.ends_with(b"::set") => self.set_own_property(property, value),
            None if self.frame.return_type.mask == TypeMask::NEVER => self.discard(value),
            _ => self.return_statement(Some(value)),
        }
    }
}
