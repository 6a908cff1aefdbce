//! Parameters, and the code that gives them their defaults.

use howdah_bytecode::{Constant, Initializer, Op, Param, ParamFlags, TypeMask};
use howdah_syntax::ast::Parameter;

use super::attributes::{Target, keep_for};
use super::initializers::Place;
use super::types::fit_default;
use crate::assembler::NONE;
use crate::context::{Compiler, FrameKind};
use crate::error::Result;
use crate::expr::is_superglobal;
use crate::names::is_one_of;

pub(super) fn is_promoted(parameter: &Parameter) -> bool {
    !parameter.modifiers.is_empty() || parameter.hooks.is_some()
}

impl<'a> Compiler<'a> {
    /// Declares the parameters as the first locals. Returns them, and how many a call must pass.
    pub(super) fn parameters(&mut self, parameters: &[Parameter<'a>]) -> Result<(Vec<Param>, u32)> {
        let mut params: Vec<Param> = Vec::with_capacity(parameters.len());
        for parameter in parameters {
            self.code.line = parameter.line;
            self.declare_parameter(parameter.name)?;
            let follows_variadic = params.last().is_some_and(|last| last.flags.contains(ParamFlags::VARIADIC));
            forbid!(self, follows_variadic, "Only the last parameter can be variadic");
            params.push(self.parameter(parameter)?);
        }
        let may_be_omitted = ParamFlags::VARIADIC | ParamFlags::OPTIONAL;
        let last_required =
            params.iter().rposition(|param| param.default.is_none() && !param.flags.intersects(may_be_omitted));
        for (index, (param, parameter)) in params.iter_mut().zip(parameters).enumerate() {
            self.code.line = parameter.line;
            let later_required = last_required.filter(|&last| index < last).map(|last| parameters[last].name);
            self.settle_default(param, parameter, later_required)?;
        }
        Ok((params, last_required.map_or(0, |last| last as u32 + 1)))
    }

    fn declare_parameter(&mut self, name: &[u8]) -> Result<()> {
        forbid!(self, is_superglobal(name), "Cannot re-assign auto-global variable {}", name);
        forbid!(self, self.code.has_local(name), "Redefinition of parameter ${}", name);
        forbid!(self, name == b"this", "Cannot use $this as parameter");
        self.frame.owns_response_header |= name == b"http_response_header";
        self.code.local(name);
        Ok(())
    }

    fn parameter(&mut self, parameter: &Parameter<'a>) -> Result<Param> {
        forbid!(
            self,
            parameter.variadic && parameter.default.is_some(),
            "Variadic parameter cannot have a default value"
        );
        let default = self.optional_initializer(parameter.default, Place::Parameter)?;
        let ty = self.declared_type(parameter.ty)?;
        forbid!(self, ty.mask == TypeMask::VOID, "void cannot be used as a parameter type");
        forbid!(self, ty.mask == TypeMask::NEVER, "never cannot be used as a parameter type");
        let is_constructor = self.frame.kind != FrameKind::Function && is_one_of(&self.frame.name, &["__construct"]);
        forbid!(
            self,
            is_promoted(parameter) && !is_constructor,
            "Cannot declare promoted property outside a constructor"
        );
        let target = if is_promoted(parameter) { Target::Promoted } else { Target::Parameter };
        let (annotations, markers) = self.annotations(parameter.attributes, parameter.doc_comment, target)?;
        let mut flags = ParamFlags::empty();
        flags.set(ParamFlags::BY_REFERENCE, parameter.by_ref);
        flags.set(ParamFlags::VARIADIC, parameter.variadic);
        flags.set(ParamFlags::PROMOTED, is_promoted(parameter));
        flags.set(ParamFlags::PREFER_REFERENCE, markers.prefer_ref);
        flags.set(ParamFlags::OPTIONAL, markers.optional || (parameter.default.is_some() && default.is_none()));
        let annotations = if is_promoted(parameter) { keep_for(Target::Parameter, annotations) } else { annotations };
        Ok(Param { name: parameter.name.into(), ty, flags, default, annotations })
    }

    /// Checks a default against the type, and drops it if a required parameter comes later.
    fn settle_default(
        &mut self,
        param: &mut Param,
        parameter: &Parameter,
        later_required: Option<&[u8]>,
    ) -> Result<()> {
        let is_null = param.default == Some(Initializer::Literal(Constant::Null));
        let refuses_null = param.ty.is_declared() && !param.ty.mask.intersects(TypeMask::NULL | TypeMask::MIXED);
        let is_implicitly_nullable = is_null && refuses_null && !is_promoted(parameter);
        if is_implicitly_nullable {
            param.ty.mask |= TypeMask::NULL;
            self.deprecate(text!(
                "{}(): Implicitly marking parameter ${} as nullable is deprecated, the explicit nullable type must be \
                 used instead",
                self.name_in_deprecations(),
                param.name
            ));
        }
        if let (Err(given), false) = (fit_default(param.default.as_mut(), &param.ty), self.is_builtin()) {
            let ty = param.ty.spelling();
            bail!(self, "Cannot use {} as default value for parameter ${} of type {}", given, param.name, ty);
        }
        // `T $a = null` was once the only way to write `?T $a`, so it earns no second complaint.
        if let Some(required) = later_required
            && param.default.take().is_some()
            && !is_implicitly_nullable
        {
            self.deprecate(text!(
                "{}(): Optional parameter ${} declared before required parameter ${} is implicitly treated as a \
                 required parameter",
                self.name_in_deprecations(),
                param.name,
                required
            ));
        }
        Ok(())
    }

    /// PHP cuts the name of an anonymous class's method at the NUL byte in the class's.
    fn name_in_deprecations(&self) -> Vec<u8> {
        let is_method = matches!(self.frame.kind, FrameKind::StaticMethod | FrameKind::InstanceMethod);
        let is_cut = is_method && self.class.as_ref().is_some_and(|class| class.is_anonymous);
        if is_cut { text!("{}", self.class_name()) } else { self.qualified_function_name() }
    }

    /// The code that opens a function: defaults, then the assignments of promoted parameters.
    pub(super) fn prologue(&mut self, params: &[Param], parameters: &[Parameter<'a>]) -> Result<()> {
        for (param, parameter) in params.iter().zip(parameters) {
            let local = self.code.local(&param.name);
            self.code.line = parameter.line;
            match (&param.default, parameter.default) {
                (Some(Initializer::Literal(value)), _) => {
                    let value = self.code.constant(value.clone());
                    self.code.emit(Op::Default, local, value, NONE);
                }
                (Some(Initializer::Code(..)), Some(default)) => {
                    let passed = self.code.label();
                    self.code.branch(Op::JumpIfPassed, false, passed, local, NONE);
                    self.constant_expression(default, Place::Parameter, |compiler, expr| compiler.store(expr, local))?;
                    if param.ty.is_declared() {
                        self.code.emit(Op::CheckParam, local, NONE, NONE);
                    }
                    self.code.bind(passed);
                }
                _ => {}
            }
        }
        for parameter in parameters.iter().filter(|parameter| is_promoted(parameter)) {
            self.code.line = parameter.line;
            self.promote(parameter.name, parameter.by_ref);
        }
        Ok(())
    }
}
