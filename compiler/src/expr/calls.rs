//! Calls, `new`, and the builtins that have instructions of their own.

use howdah_bytecode::op::{CallResult, Intrinsic, Magic, ReadMode};
use howdah_bytecode::{Constant, FunctionFlags, HEADER_REGISTERS, Op, Operand, RelativeClass};
use howdah_syntax::ast::{Argument, Arguments, Body, Expr, ExprKind, ExprRef, ImportKind, Name, NameKind};

use super::frameless::is_frameless;
use super::paths::{Access, Path};
use super::{Dest, Sink, Value, binds_references, is_call, is_named, is_nullsafe, is_variable, is_writable_chain};
use crate::assembler::{NONE, Temp};
use crate::context::Compiler;
use crate::error::Result;
use crate::names::{Resolved, is_one_of};
use crate::print;

/// How many arguments the mask of an [`Op::Call`] describes.
const MASKED_ARGUMENTS: u32 = 24;

/// The arguments of a call: those written, then perhaps one that the compiler supplies.
#[derive(Clone, Copy)]
struct Actuals<'a> {
    written: Arguments<'a>,
    /// With its name, if it must be passed by name.
    supplied: Option<(Option<&'static [u8]>, Operand)>,
    /// Whether the callee is certain to take nothing by reference.
    are_by_value: bool,
    /// Whether plain variables are read after the other arguments.
    variables_go_last: bool,
}

impl<'a> Actuals<'a> {
    fn written(written: Arguments<'a>) -> Self {
        Self { written, supplied: None, are_by_value: false, variables_go_last: false }
    }

    fn only(operand: Operand) -> Self {
        Self { supplied: Some((None, operand)), ..Self::written(Arguments::List(&[])) }
    }
}

fn arguments_of<'a>(call: &Expr<'a>) -> Option<Arguments<'a>> {
    match call.kind {
        ExprKind::Call { arguments, .. }
        | ExprKind::MethodCall { arguments, .. }
        | ExprKind::StaticCall { arguments, .. } => Some(arguments),
        _ => None,
    }
}

pub(super) fn makes_closure(call: &Expr) -> bool {
    matches!(arguments_of(call), Some(Arguments::Placeholder))
}

/// Whether an argument is passed by reference if its callee asks.
fn is_referenceable(argument: &Expr) -> bool {
    is_variable(argument)
        && is_writable_chain(argument)
        && !is_named(argument, "this")
        && !is_named(argument, "GLOBALS")
}

/// The elements and properties that make up a variable, outermost first, then what they start from.
fn links<'e, 'a>(expr: &'e Expr<'a>) -> impl Iterator<Item = &'e Expr<'a>> {
    std::iter::successors(Some(expr), |link| match link.kind {
        ExprKind::Index { base: inner, .. } | ExprKind::Property { object: inner, .. } => Some(inner),
        _ => None,
    })
}

/// Whether an argument is an element or property of an array literal.
fn is_in_literal(argument: &Expr) -> bool {
    let starts_at_literal = || links(argument).last().is_some_and(|base| matches!(base.kind, ExprKind::Array(..)));
    is_variable(argument) && !is_nullsafe(argument) && starts_at_literal()
}

impl<'a> Compiler<'a> {
    /// The function that `call` names, if it names one.
    pub(super) fn called_function(&self, call: &Expr<'a>) -> Option<Resolved<'a>> {
        let ExprKind::Call { callee: Expr { kind: ExprKind::Name(name), .. }, .. } = call.kind else { return None };
        Some(self.names.resolve(ImportKind::Function, name))
    }

    /// The function and the argument of a call such as `f($x)`.
    fn as_unary_call(&self, call: &Expr<'a>) -> Option<(Resolved<'a>, ExprRef<'a>)> {
        let Arguments::List(&[Argument { name: None, spread: false, value }]) = arguments_of(call)? else {
            return None;
        };
        Some((self.called_function(call)?, value))
    }

    /// Whether PHP compiles this call to an opcode, and so refuses to write to its result.
    pub(super) fn is_opcode_in_php(&self, call: &Expr<'a>) -> bool {
        let opcodes = ["strlen", "count", "sizeof", "clone", "gettype", "get_class", "intval", "strval"];
        self.as_unary_call(call).is_some_and(|(function, _)| is_one_of(&function.name, &opcodes))
    }

    pub(super) fn call_for_value(&mut self, call: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if let Some(value) = self.optimized_call(call, dest)? {
            return Ok(value);
        }
        if let Some((function, argument)) = self.as_unary_call(call) {
            if is_one_of(&function.name, &["clone"]) {
                let object = self.operand(argument)?;
                return Ok(self.finish(dest, Op::Clone, 0, object, NONE));
            }
            if let Some(intrinsic) = Intrinsic::named(function.global()).filter(|_| !self.options.calls_intrinsics) {
                return self.intrinsic(intrinsic, &function, argument, call.line, dest);
            }
        }
        let result = if dest.sink == Sink::Discard { CallResult::Discard } else { CallResult::Value };
        self.call(call, result).map(Value::Reg)
    }

    fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        function: &Resolved,
        argument: ExprRef<'a>,
        line: u32,
        dest: Dest,
    ) -> Result<Value> {
        let argument = match (intrinsic, function.fallback, self.value(argument)?) {
            (Intrinsic::Strlen, None, Value::Const(Constant::String(text))) => {
                return Ok(Value::Const(Constant::Int(text.len() as i64)));
            }
            (Intrinsic::Ord, None, Value::Const(Constant::String(text))) if text.len() == 1 => {
                return Ok(Value::Const(Constant::Int(text[0].into())));
            }
            (.., argument) => self.place(argument),
        };
        let rival = self.code.optional_string(function.fallback.and(Some(&function.name)));
        // Where PHP has an opcode for the builtin, that takes the line of its argument.
        if function.fallback.is_some() || !matches!(intrinsic, Intrinsic::Strlen | Intrinsic::Count) {
            self.code.line = line;
        }
        Ok(self.finish(dest, Op::Intrinsic, intrinsic as u8, argument, rival))
    }

    /// `(void) operand`
    pub(super) fn void(&mut self, operand: ExprRef<'a>) -> Result<Value> {
        if is_call(operand) && !is_nullsafe(operand) {
            return self.call(operand, CallResult::Void).map(Value::Reg);
        }
        if self.as_local(operand).is_some() {
            return Ok(Value::NULL);
        }
        self.temporary(operand).map(|unused| Value::Reg(unused.owned()))
    }

    /// Compiles a call in the next temporaries, and returns the first of them unless there is no result.
    pub(super) fn call(&mut self, call: ExprRef<'a>, result: CallResult) -> Result<Operand> {
        let window = self.code.top();
        self.code.line = call.line;
        if let ExprKind::Pipe(value, callable) = call.kind {
            return self.piped_call(value, callable, result);
        }
        let mut actuals = Actuals::written(arguments_of(call).unwrap_or(Arguments::List(&[])));
        if let (Some(function), Arguments::List(arguments)) = (self.called_function(call), actuals.written) {
            if is_one_of(function.global(), &["assert"]) {
                return self.assertion(call, arguments, result);
            }
            // A function does not know its own parameters in time to refuse `$a[]` as an argument.
            let appends = |argument: &Argument| {
                links(argument.value).any(|link| matches!(link.kind, ExprKind::Index { index: None, .. }))
            };
            let is_undecided = function.name.eq_ignore_ascii_case(&self.frame.name) && arguments.iter().any(appends);
            actuals.are_by_value =
                !is_undecided && self.by_value_functions.contains(&function.name.to_ascii_lowercase());
            let is_positional = arguments.iter().all(|argument| argument.name.is_none() && !argument.spread);
            actuals.variables_go_last = is_positional && self.reads_variables_last(&function, arguments);
            let is_repeated =
                is_positional && function.fallback.is_some_and(|name| is_frameless(name, arguments.len()));
            if is_repeated && !std::mem::replace(&mut self.frame.in_repeated_argument, true) {
                let (earlier, line) = (self.unit.diagnostics.len(), self.start_call(call)?);
                let returned = self.finish_call(window, actuals, result, line)?;
                self.unit.diagnostics.extend_from_within(earlier..);
                self.frame.in_repeated_argument = false;
                return Ok(returned);
            }
        }
        let line = self.start_call(call)?;
        self.finish_call(window, actuals, result, line)
    }

    /// A call of `assert`, which is true without being made unless `zend.assertions` is 1.
    fn assertion(&mut self, call: ExprRef<'a>, arguments: &'a [Argument<'a>], result: CallResult) -> Result<Operand> {
        let (window, skipped, end) = (self.code.top(), self.code.label(), self.code.label());
        if self.options.assertions {
            let is_asserting = self.run_time_magic(Magic::Asserting, self.anywhere());
            let is_asserting = self.place(is_asserting);
            self.code.branch(Op::JumpIf, false, skipped, is_asserting, NONE);
            self.code.set_top(window);
            let mut actuals = Actuals::written(Arguments::List(arguments));
            if let [only @ Argument { spread: false, .. }] = arguments {
                let description = self.code.string(&print::assertion(only));
                actuals.supplied = Some((only.name.and(Some(b"description")), description));
            }
            let line = self.start_call(call)?;
            self.finish_call(window, actuals, result, line)?;
        }
        if matches!(result, CallResult::Discard | CallResult::Void) {
            self.code.bind(skipped);
            return Ok(NONE);
        }
        if self.options.assertions {
            self.code.jump(end);
        }
        self.code.bind(skipped);
        let passed = self.code.constant(Constant::Bool(true));
        self.move_to_temp(window, passed);
        self.code.bind(end);
        Ok(window.owned())
    }

    /// Emits the `Init` instruction of a call, and returns the line that traces show for it.
    fn start_call(&mut self, call: ExprRef<'a>) -> Result<u32> {
        let dest = self.anywhere();
        let (op, b, c, line) = match call.kind {
            ExprKind::Call { callee: &Expr { kind: ExprKind::Name(name), .. }, .. } => {
                let (name, fallback) = self.function_name(&name);
                (Op::InitCall, name, fallback, call.line)
            }
            ExprKind::MethodCall { object, name, nullsafe, .. } => {
                let is_refused = makes_closure(call) && is_nullsafe(call);
                forbid!(self, is_refused, "Cannot combine nullsafe operator with Closure creation");
                let mut object = self.link(object)?;
                if nullsafe {
                    object = self.skip_if_null(Value::Reg(object), dest);
                }
                (Op::InitMethod, object, self.method_name(name)?, name.line)
            }
            ExprKind::StaticCall { class, name, .. } => match self.parent_hook(class, name, call)? {
                Some((parent, hook)) => (Op::InitStatic, parent, hook, name.line),
                None => (Op::InitStatic, self.linked_class(class)?, self.method_name(name)?, name.line),
            },
            ExprKind::Call { callee, .. } if let Some(name) = self.function_in_string(callee) => {
                self.note_called(&name);
                (Op::InitCall, self.code.string(&name), NONE, call.line)
            }
            ExprKind::Call { callee, .. } => (Op::InitDynamic, self.operand(callee)?, NONE, call.line),
            _ => (Op::InitDynamic, self.operand(call)?, NONE, call.line),
        };
        let is_detached = op == Op::InitStatic && self.frame.in_constant_expression;
        self.code.emit_mode(op, is_detached.into(), dest.base.owned(), b, c);
        Ok(line)
    }

    /// The function that a callee names, if that is a string which the compiler can work out.
    fn function_in_string(&self, callee: &Expr<'a>) -> Option<howdah_bytecode::Bytes> {
        self.folded_text(callee).filter(|name| !name.contains(&b':') || self.frame.in_constant_expression)
    }

    /// The operands of [`Op::InitCall`].
    fn function_name(&mut self, name: &Name<'a>) -> (Operand, Operand) {
        let function = self.names.resolve(ImportKind::Function, name);
        self.note_called(function.global());
        (self.code.string(&function.name), self.code.optional_string(function.fallback))
    }

    /// Notes the builtins that look into their caller's frame.
    fn note_called(&mut self, name: &[u8]) {
        if is_one_of(name, &["compact", "extract", "get_defined_vars"]) {
            self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
        }
        if is_one_of(name, &["func_get_args", "func_get_arg", "func_num_args"]) {
            self.frame.flags |= FunctionFlags::READS_ARGUMENTS;
        }
    }

    fn method_name(&mut self, name: ExprRef<'a>) -> Result<Operand> {
        match self.value(name)? {
            Value::Const(constant) if !matches!(constant, Constant::String(_)) => {
                bail!(self, "Method name must be a string")
            }
            name => Ok(self.place(name)),
        }
    }

    /// The class and method that `parent::$property::get()` or `set()` calls, if this is such a call.
    fn parent_hook(&mut self, class: &Expr<'a>, method: &Expr, call: &Expr) -> Result<Option<(Operand, Operand)>> {
        let (ExprKind::StaticProperty { class: owner, name }, false) = (class.kind, class.parenthesized) else {
            return Ok(None);
        };
        let property = self.known_value(name).as_ref().and_then(crate::fold::to_text);
        let (ExprKind::Name(parent), Some(property), ExprKind::String(hook)) =
            (owner.kind, property.as_deref(), method.kind)
        else {
            return Ok(None);
        };
        if !is_one_of(parent.text, &["parent"])
            || parent.kind != NameKind::Unqualified
            || !is_one_of(hook, &["get", "set"])
        {
            return Ok(None);
        }
        forbid!(self, self.class.is_none(), "Cannot use \"parent\" when no class scope is active");
        forbid!(self, makes_closure(call), "Cannot create Closure for parent property hook call");
        let name = text!("${}::{}", property, hook.to_ascii_lowercase());
        match self.frame.property {
            None => bail!(self, "Must not use parent::{}() outside a property hook", name),
            Some(own) if own != property => {
                bail!(self, "Must not use parent::{}() in a different property (${})", name, own)
            }
            Some(_) if *self.frame.name != *name => {
                let own = &self.frame.name[self.frame.name.len().saturating_sub(3)..];
                bail!(self, "Must not use parent::{}() in a different property hook ({})", name, own)
            }
            Some(_) => Ok(Some((Operand::relative(RelativeClass::Parent), self.code.string(&name)))),
        }
    }

    /// Passes the arguments of the call that was started at `window`, and makes it.
    fn finish_call(&mut self, window: Temp, actuals: Actuals<'a>, result: CallResult, line: u32) -> Result<Operand> {
        self.code.set_top(window.plus(HEADER_REGISTERS));
        let (op, x, b, c) = match actuals.written {
            Arguments::Placeholder => (Op::MakeCallable, 0, NONE, NONE),
            Arguments::List(arguments)
                if arguments.iter().any(|argument| argument.name.is_some() || argument.spread) =>
            {
                let (count, names) = self.pass_packed(window, arguments, actuals)?;
                (Op::CallPacked, result as u8, Operand::number(count as u32), names)
            }
            Arguments::List(arguments) => {
                let mask = if actuals.are_by_value {
                    arguments.iter().try_for_each(|argument| self.temporary(argument.value).map(drop))?;
                    0
                } else if actuals.variables_go_last {
                    self.pass_variables_last(window, arguments)?
                } else {
                    self.pass_arguments(window, arguments)?
                };
                if let Some((_, operand)) = actuals.supplied {
                    self.move_to_temp(self.code.top(), operand);
                }
                let count = arguments.len() + usize::from(actuals.supplied.is_some());
                (Op::Call, result as u8, Operand::number(count as u32), Operand::number(mask))
            }
        };
        self.code.line = line;
        self.code.emit_mode(op, x, window.owned(), b, c);
        let has_result = op == Op::MakeCallable || !matches!(result, CallResult::Discard | CallResult::Void);
        self.code.set_top(window.plus(has_result.into()));
        Ok(if has_result { window.owned() } else { NONE })
    }

    /// Returns the mask of the arguments that are the results of calls.
    fn pass_arguments(&mut self, window: Temp, arguments: &[Argument<'a>]) -> Result<u32> {
        (0..).zip(arguments).try_fold(0, |mask, (index, argument)| Ok(mask | self.pass(window, index, argument.value)?))
    }

    /// The same, but a plain variable that comes before any other code is read after that.
    fn pass_variables_last(&mut self, window: Temp, arguments: &[Argument<'a>]) -> Result<u32> {
        let is_code = |argument: &Argument<'a>| {
            !matches!(argument.value.kind, ExprKind::Variable(_)) && self.known_value(argument.value).is_none()
        };
        let (last_code, mut mask, mut waiting) = (arguments.iter().rposition(is_code).unwrap_or(0), 0, Vec::new());
        for (index, &Argument { value, .. }) in (0..).zip(arguments) {
            if (index as usize) < last_code && self.as_local(value).is_some() {
                waiting.push((self.code.temp(), index, value));
            } else {
                mask |= self.pass(window, index, value)?;
            }
        }
        let top = self.code.top();
        for (register, index, variable) in waiting {
            self.code.set_top(register);
            self.pass(window, index, variable)?;
        }
        self.code.set_top(top);
        Ok(mask)
    }

    /// Puts an argument in the next temporary, and returns its bit of the mask.
    fn pass(&mut self, window: Temp, index: u32, value: ExprRef<'a>) -> Result<u32> {
        let dest = self.anywhere();
        if let Some(local) = self.bound_local(value) {
            self.discard(value)?;
            self.finish_path(dest, Op::SendPath, 0, &Path::at(local), window.number());
            return Ok(0);
        }
        if is_referenceable(value) || is_in_literal(value) {
            let path = self.path(value, Access::Argument)?;
            self.finish_path(dest, Op::SendPath, is_in_literal(value).into(), &path, window.number());
            return Ok(0);
        }
        if self.may_return_reference(value) {
            let result = self.call(value, CallResult::Argument)?;
            self.move_to_temp(dest.base, result);
        } else {
            self.temporary(value)?;
        }
        let is_result = is_call(value) || matches!(value.kind, ExprKind::New { .. } | ExprKind::AssignRef { .. });
        Ok(if index < MASKED_ARGUMENTS && (is_result || is_named(value, "this")) { 1 << index } else { 0 })
    }

    /// The local that holds the reference which `$a = &$b` or `[&$a] = $b` evaluates to, if one does.
    fn bound_local(&mut self, expr: &Expr) -> Option<Operand> {
        match expr.kind {
            ExprKind::AssignRef { target, source } => self.as_local(target).or_else(|| self.as_local(source)),
            ExprKind::Assign { target, value } if binds_references(target) => self.as_local(value),
            _ => None,
        }
    }

    fn may_return_reference(&self, expr: &Expr<'a>) -> bool {
        let is_inlined = |(function, _): (Resolved, _)| {
            Intrinsic::named(function.global()).is_some() || is_one_of(&function.name, &["clone"])
        };
        let is_replaced = self.as_unary_call(expr).is_some_and(is_inlined) || self.intercepted(expr).is_some();
        arguments_of(expr).is_some() && !is_nullsafe(expr) && !is_replaced
    }

    /// Returns how many registers the arguments take, and the names of the last ones unless those are in a pack.
    fn pass_packed(&mut self, window: Temp, arguments: &[Argument<'a>], actuals: Actuals) -> Result<(usize, Operand)> {
        let leading = arguments.iter().take_while(|argument| argument.name.is_none() && !argument.spread).count();
        let (positional, rest) = arguments.split_at(leading);
        self.pass_arguments(window, positional)?;
        let mut names = foldhash::HashSet::default();
        if actuals.supplied.is_some()
            || !rest.iter().all(|argument| argument.name.is_some_and(|name| names.insert(name)))
        {
            return self.pack_arguments(window, rest, actuals).map(|()| (leading + 1, NONE));
        }
        for argument in rest {
            let (register, name) = (self.code.top(), self.code.optional_string(argument.name));
            let value = self.packed_argument(window, name, argument.value)?;
            self.move_to_temp(register, value);
        }
        let names = rest.iter().filter_map(|argument| argument.name).map(|name| Constant::String(name.into()));
        Ok((arguments.len(), self.code.constant(Constant::List(names.collect()))))
    }

    fn pack_arguments(&mut self, window: Temp, arguments: &[Argument<'a>], actuals: Actuals) -> Result<()> {
        let (array, empty) = (self.code.top(), self.code.constant(Constant::List(Vec::new())));
        self.move_to_temp(array, empty);
        let (mut after_name, mut after_spread) = (false, false);
        for (index, argument) in arguments.iter().enumerate() {
            if argument.spread {
                forbid!(self, after_name, "Cannot use argument unpacking after named arguments");
                let spread = self.operand(argument.value)?;
                let has_more = index + 1 < arguments.len();
                self.code.emit_mode(Op::SpreadArgs, has_more.into(), array.borrowed(), window.number(), spread);
            } else {
                let is_positional = argument.name.is_none();
                forbid!(self, is_positional && after_spread, "Cannot use positional argument after argument unpacking");
                forbid!(self, is_positional && after_name, "Cannot use positional argument after named argument");
                let name = self.code.optional_string(argument.name);
                let value = self.packed_argument(window, name, argument.value)?;
                let may_repeat = after_spread || arguments[..index].iter().any(|earlier| earlier.name == argument.name);
                self.code.emit_mode(Op::ArrayAdd, may_repeat.into(), array.borrowed(), value, name);
            }
            after_name |= argument.name.is_some();
            after_spread |= argument.spread;
            self.code.set_top(array.plus(1));
        }
        if let Some((name, value)) = actuals.supplied {
            let name = self.code.optional_string(name);
            self.code.emit_mode(Op::ArrayAdd, 1, array.borrowed(), value, name);
        }
        Ok(())
    }

    fn packed_argument(&mut self, window: Temp, name: Operand, value: ExprRef<'a>) -> Result<Operand> {
        if !is_referenceable(value) {
            return self.operand(value);
        }
        let (dest, by_ref, end) = (self.anywhere(), self.code.label(), self.code.label());
        let path = self.path(value, Access::Argument)?;
        self.code.branch(Op::JumpIfByRef, false, by_ref, window.number(), name);
        self.finish_path(dest, Op::ReadPath, ReadMode::Read as u8, &path, NONE);
        self.code.jump(end);
        self.code.bind(by_ref);
        self.finish_path(dest, Op::RefPath, 0, &path, NONE);
        self.code.bind(end);
        Ok(dest.base.owned())
    }

    pub(super) fn instantiate(&mut self, new: &Expr, class: ExprRef<'a>, arguments: Arguments<'a>) -> Result<Value> {
        forbid!(self, matches!(arguments, Arguments::Placeholder), "Cannot create Closure for new expression");
        let object = self.code.top();
        let class = self.class_operand(class)?;
        self.code.line = new.line;
        self.code.emit(Op::New, object.owned(), class, NONE);
        self.finish_call(object.plus(1), Actuals::written(arguments), CallResult::Discard, new.line)?;
        Ok(Value::Reg(object.owned()))
    }

    /// `throw new Error(message)`
    pub(super) fn throw_error(&mut self, message: &str) {
        self.throw_new(b"Error", message.as_bytes());
    }

    /// `throw new class(message)`
    pub(super) fn throw_new(&mut self, class: &[u8], message: &[u8]) {
        let (error, class, message) = (self.code.top(), self.code.string(class), self.code.string(message));
        self.code.emit(Op::New, error.owned(), class, NONE);
        self.move_to_temp(error.plus(1 + HEADER_REGISTERS), message);
        let (window, none) = (error.plus(1).owned(), Operand::number(0));
        self.code.emit_mode(Op::Call, CallResult::Discard as u8, window, Operand::number(1), none);
        self.code.emit(Op::Throw, NONE, error.owned(), NONE);
    }

    fn piped_call(&mut self, value: ExprRef<'a>, callable: ExprRef<'a>, result: CallResult) -> Result<Operand> {
        if let (ExprKind::Closure(function), false) = (callable.kind, callable.parenthesized) {
            let is_arrow = matches!(function.body, Body::Expr(_));
            forbid!(self, is_arrow, "Arrow functions on the right hand side of |> must be parenthesized");
        }
        let value = self.temporary(value)?;
        let window = self.code.top();
        self.code.line = callable.line;
        let line = if makes_closure(callable) {
            // `f(...)` is called directly, and no closure is made.
            self.start_call(callable)?
        } else {
            let callee = self.operand(callable)?;
            self.code.emit(Op::InitDynamic, window.owned(), callee, NONE);
            callable.line
        };
        let returned = self.finish_call(window, Actuals::only(value.owned()), result, line)?;
        if returned.is_none() {
            return Ok(NONE);
        }
        self.move_to_temp(value, returned);
        Ok(value.owned())
    }

    pub(super) fn shell(&mut self, command: &Expr, parts: &'a [Expr<'a>], dest: Dest) -> Result<Value> {
        self.deprecate("The backtick (`) operator is deprecated, use shell_exec() instead");
        let (window, name) = (dest.base, self.code.string(b"shell_exec"));
        self.code.emit(Op::InitCall, window.owned(), name, NONE);
        self.code.set_top(window.plus(HEADER_REGISTERS));
        let text = self.interpolation(parts)?;
        let text = self.place(text);
        self.finish_call(window, Actuals::only(text), CallResult::Value, command.line).map(Value::Reg)
    }
}
