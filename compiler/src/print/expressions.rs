//! Expressions. Parentheses follow from priorities, whatever the source had.

use howdah_bytecode::Constant;
use howdah_syntax::ast::{Argument, Arguments, ArrayItem, BinaryOp, CastType, Expr, ExprKind, ImportKind, IncludeKind};
use howdah_syntax::ast::{Body, LogicalOp, MagicConstant, MatchArm, Name, StepOp, UnaryOp};
use howdah_syntax::with_stack;

use super::Printer;
use crate::fold;
use crate::names::as_relative;

/// How tightly an operator binds, and which way it groups.
#[derive(Clone, Copy)]
enum Binding {
    Left(u16),
    Right(u16),
    Neither(u16),
}

use Binding::{Left, Neither, Right};

const LIST_ITEM: u16 = 20;
const YIELD: u16 = 70;
const ARRAY_ITEM: u16 = 80;
const ASSIGNMENT: Binding = Right(90);
const TERNARY: u16 = 100;
const UNARY: u16 = 240;
const SUBSCRIPT: u16 = 260;

fn binary_operator(op: BinaryOp) -> (&'static str, Binding) {
    match op {
        BinaryOp::Xor => ("xor", Left(40)),
        BinaryOp::BitOr => ("|", Left(140)),
        BinaryOp::BitXor => ("^", Left(150)),
        BinaryOp::BitAnd => ("&", Left(160)),
        BinaryOp::Equal => ("==", Neither(170)),
        BinaryOp::NotEqual => ("!=", Neither(170)),
        BinaryOp::Identical => ("===", Neither(170)),
        BinaryOp::NotIdentical => ("!==", Neither(170)),
        BinaryOp::Less => ("<", Neither(180)),
        BinaryOp::LessOrEqual => ("<=", Neither(180)),
        BinaryOp::Greater => (">", Neither(180)),
        BinaryOp::GreaterOrEqual => (">=", Neither(180)),
        BinaryOp::Spaceship => ("<=>", Neither(180)),
        BinaryOp::Concat => (".", Left(185)),
        BinaryOp::ShiftLeft => ("<<", Left(190)),
        BinaryOp::ShiftRight => (">>", Left(190)),
        BinaryOp::Add => ("+", Left(200)),
        BinaryOp::Sub => ("-", Left(200)),
        BinaryOp::Mul => ("*", Left(210)),
        BinaryOp::Div => ("/", Left(210)),
        BinaryOp::Mod => ("%", Left(210)),
        BinaryOp::Pow => ("**", Right(250)),
    }
}

fn unary_operator(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Plus => "+",
        UnaryOp::Minus => "-",
        UnaryOp::Not => "!",
        UnaryOp::BitNot => "~",
    }
}

fn cast_operator(ty: CastType) -> &'static str {
    match ty {
        CastType::Int => "(int)",
        CastType::Float => "(float)",
        CastType::String => "(string)",
        CastType::Array => "(array)",
        CastType::Object => "(object)",
        CastType::Bool => "(bool)",
        CastType::Unset => "(unset)",
        CastType::Void => "(void)",
    }
}

fn include_keyword(kind: IncludeKind) -> &'static str {
    match kind {
        IncludeKind::Include => "include",
        IncludeKind::IncludeOnce => "include_once",
        IncludeKind::Require => "require",
        IncludeKind::RequireOnce => "require_once",
        IncludeKind::Eval => "eval",
    }
}

fn magic_name(magic: MagicConstant) -> String {
    format!("__{magic:?}__").to_ascii_uppercase()
}

/// A float at PHP's default precision of 14 digits, in its notation.
fn float_text(value: f64) -> String {
    if value.is_infinite() {
        return "INF".to_owned();
    }
    let value: f64 = format!("{value:.13e}").parse().unwrap_or(value);
    let has_exponent = value != 0.0 && !(1e-4..1e14).contains(&value.abs());
    let scientific = format!("{value:e}");
    match scientific.split_once('e').filter(|_| has_exponent) {
        Some((digits, exponent)) => {
            let fraction = if digits.contains('.') { "" } else { ".0" };
            format!("{digits}{fraction}E{}{exponent}", if exponent.starts_with('-') { "" } else { "+" })
        }
        None if value.fract() == 0.0 => format!("{value}.0"),
        None => value.to_string(),
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x7f
}

fn is_name(text: &[u8]) -> bool {
    text.first().is_some_and(|first| !first.is_ascii_digit()) && text.iter().copied().all(is_name_byte)
}

impl<'a> Printer<'_, 'a> {
    /// Prints `expr` as the operand of something that binds with the priority `outer`.
    pub(super) fn expr(&mut self, expr: &Expr<'a>, outer: u16) -> &mut Self {
        with_stack(|| {
            self.operation(expr, outer);
        });
        self
    }

    pub(super) fn exprs(&mut self, exprs: &[Expr<'a>]) -> &mut Self {
        self.join(exprs, ", ", |printer, expr| printer.expr(expr, LIST_ITEM))
    }

    fn operation(&mut self, expr: &Expr<'a>, outer: u16) -> &mut Self {
        let is_operator = matches!(expr.kind, E::Binary(..) | E::Unary(..));
        match self.resolver.filter(|_| is_operator).and_then(|compiler| compiler.folded(expr)) {
            Some(Constant::Int(value)) => return self.put(value.to_string()),
            Some(Constant::Float(value)) => return self.put(float_text(value)),
            Some(Constant::Bool(value)) => return self.put(value.to_string()),
            Some(Constant::String(text)) => return self.string(&text),
            _ => {}
        }
        use ExprKind as E;
        match expr.kind {
            E::Binary(op, left, right) => {
                let (operator, binding) = binary_operator(op);
                self.infix(left, operator, right, binding, outer)
            }
            E::Logical(LogicalOp::And, left, right) => self.infix(left, "&&", right, Left(130), outer),
            E::Logical(LogicalOp::Or, left, right) => self.infix(left, "||", right, Left(120), outer),
            E::Coalesce(left, right) => self.infix(left, "??", right, Right(110), outer),
            E::Pipe(left, right) => self.infix(left, "|>", right, Left(183), outer),
            E::Assign { target, value } => self.infix(target, "=", value, ASSIGNMENT, outer),
            E::AssignRef { target, source } => self.infix(target, "=&", source, ASSIGNMENT, outer),
            E::AssignCoalesce { target, value } => self.infix(target, "??=", value, ASSIGNMENT, outer),
            E::AssignOp { op, target, value } => {
                self.infix(target, &format!("{}=", binary_operator(op).0), value, ASSIGNMENT, outer)
            }
            E::Unary(op, operand) => self.prefix(unary_operator(op), operand, UNARY, outer),
            E::Cast(ty, operand) => self.prefix(cast_operator(ty), operand, UNARY, outer),
            E::Silence(operand) => self.prefix("@", operand, UNARY, outer),
            E::Print(operand) => self.prefix("print ", operand, 60, outer),
            E::YieldFrom(operand) => self.prefix("yield from ", operand, 85, outer),
            E::Throw(operand) => {
                self.put_if(outer >= YIELD, "(").put("throw ").expr(operand, 0).put_if(outer >= YIELD, ")")
            }
            E::Step(StepOp::PreIncrement, target) => self.prefix("++", target, UNARY, outer),
            E::Step(StepOp::PreDecrement, target) => self.prefix("--", target, UNARY, outer),
            E::Step(op, target) => {
                let operator = if op == StepOp::PostIncrement { "++" } else { "--" };
                self.put_if(outer > UNARY, "(").expr(target, SUBSCRIPT).put(operator).put_if(outer > UNARY, ")")
            }
            E::Ternary { condition, then, otherwise } => {
                self.put_if(outer > TERNARY, "(").expr(condition, TERNARY).put(" ?");
                if let Some(then) = then {
                    self.put(" ").expr(then, TERNARY + 1).put(" ");
                }
                self.put(": ").expr(otherwise, TERNARY + 1).put_if(outer > TERNARY, ")")
            }
            E::Yield { key, value } => {
                self.put_if(outer > YIELD, "(").put("yield ");
                let parts: Vec<_> = key.into_iter().chain(value).collect();
                self.join(&parts, " => ", |printer, part| printer.expr(part, YIELD)).put_if(outer > YIELD, ")")
            }
            _ => self.operand(expr),
        }
    }

    fn infix(&mut self, left: &Expr<'a>, operator: &str, right: &Expr<'a>, binding: Binding, outer: u16) -> &mut Self {
        let (own, on_left, on_right) = match binding {
            Left(own) => (own, own, own + 1),
            Right(own) => (own, own + 1, own),
            Neither(own) => (own, own + 1, own + 1),
        };
        self.put_if(outer > own, "(").expr(left, on_left).put(" ").put(operator).put(" ");
        self.expr(right, on_right).put_if(outer > own, ")")
    }

    fn prefix(&mut self, operator: &str, operand: &Expr<'a>, own: u16, outer: u16) -> &mut Self {
        self.put_if(outer > own, "(").put(operator).expr(operand, own + 1).put_if(outer > own, ")")
    }

    /// The forms that never get parentheses.
    fn operand(&mut self, expr: &Expr<'a>) -> &mut Self {
        use ExprKind as E;
        let arrow = |nullsafe| if nullsafe { "?->" } else { "->" };
        match expr.kind {
            E::Int(value) => self.put(value.to_string()),
            E::Float(value) => self.put(float_text(value)),
            E::String(text) => self.string(text),
            E::Interpolated(parts) => self.interpolated(parts, b'"'),
            E::Shell(parts) => self.interpolated(parts, b'`'),
            E::DollarBrace(variable) => self.expr(variable, 0),
            E::Array(items, _) => self.put("[").join(items, ", ", Self::array_item).put("]"),
            E::Constant(name) => self.constant(&name),
            E::Magic(MagicConstant::File) if self.resolver.is_some() => self.put("'\0'"),
            E::Magic(magic) => self.put(magic_name(magic)),
            E::Name(name) => self.class_name(&name),
            E::Variable(name) => self.put("$").member(&Expr { kind: E::String(name), ..*expr }),
            E::VariableVariable(name) => self.put("$").member(name),
            E::Index { base, index } => self
                .expr(base, SUBSCRIPT)
                .put("[")
                .join(index.as_slice(), "", |printer, index| printer.expr(index, 0))
                .put("]"),
            E::Property { object, name, nullsafe } => self.expr(object, 0).put(arrow(nullsafe)).member(name),
            E::StaticProperty { class, name } => self.bare(class).put("::$").member(name),
            E::ClassConstant { class: Expr { kind: E::Name(class), .. }, name }
                if let Some(compiler) = self.resolver =>
            {
                if *compiler.names.class(class) == *class.text { self.name(class) } else { self.class_name(class) }
                    .put("::")
                    .bare(name)
            }
            E::ClassConstant { class, name } => self.bare(class).put("::").bare(name),
            E::ClassName(class) => match self.resolver.and_then(|compiler| compiler.known_value(expr)) {
                Some(Constant::String(name)) => self.string(&name),
                _ => self.bare(class).put("::class"),
            },
            E::Call { callee: Expr { kind: E::Name(name), .. }, arguments } => {
                self.function_name(name).arguments(arguments)
            }
            E::Call { callee, arguments } => {
                let is_closure = matches!(callee.kind, E::Closure(closure) if !matches!(closure.body, Body::Expr(_)));
                self.put_if(is_closure, "(").bare(callee).put_if(is_closure, ")").arguments(arguments)
            }
            E::MethodCall { object, name, arguments, nullsafe } => {
                self.expr(object, 0).put(arrow(nullsafe)).member(name).arguments(arguments)
            }
            E::StaticCall { class, name, arguments } => self.bare(class).put("::").member(name).arguments(arguments),
            E::New { class: &Expr { kind: E::AnonymousClass(class), .. }, arguments } => {
                self.anonymous_class(class, arguments)
            }
            E::New { class, arguments } => self.put("new ").bare(class).arguments(arguments),
            E::Closure(closure)
                if let Some(compiler) = self.resolver
                    && let Some(&id) = compiler.constant_closures.get(&closure.span.start) =>
            {
                self.put("Closure(").put(&compiler.function(id).name).put(")")
            }
            E::Closure(closure) => {
                let is_grouped = expr.parenthesized && matches!(closure.body, Body::Expr(_));
                self.put_if(is_grouped, "(").closure(closure).put_if(is_grouped, ")")
            }
            E::InstanceOf { value, class } => self.expr(value, 0).put(" instanceof ").bare(class),
            E::Isset(operand) => self.put("isset(").expr(operand, 0).put(")"),
            E::Empty(operand) => self.put("empty(").expr(operand, 0).put(")"),
            E::Include(kind, operand) => self.put(include_keyword(kind)).put("(").expr(operand, 0).put(")"),
            E::Match { subject, arms } => {
                self.put("match (").expr(subject, 0).put(") {\n");
                self.indented(|printer| arms.iter().for_each(|arm| printer.match_arm(arm))).indent().put("}")
            }
            _ => self,
        }
    }

    fn constant(&mut self, name: &Name<'a>) -> &mut Self {
        let Some(compiler) = self.resolver else { return self.name(name) };
        let resolved = compiler.names.resolve(ImportKind::Constant, name);
        match fold::keyword(resolved.global()) {
            Some(_) => self.put(resolved.global().to_ascii_lowercase()),
            None => self.put(resolved.name),
        }
    }

    fn function_name(&mut self, name: &Name<'a>) -> &mut Self {
        let Some(compiler) = self.resolver else { return self.name(name) };
        let resolved = compiler.names.resolve(ImportKind::Function, name);
        self.put_if(name.kind != howdah_syntax::ast::NameKind::Unqualified, "\\").put(resolved.name)
    }

    fn class_name(&mut self, name: &Name) -> &mut Self {
        match self.resolver.filter(|_| as_relative(name).is_none()) {
            Some(compiler) => self.put("\\").put(compiler.names.class(name)),
            None => self.name(name),
        }
    }

    /// An expression in a place where a string is printed without quotes.
    fn bare(&mut self, expr: &Expr<'a>) -> &mut Self {
        if let ExprKind::String(text) = expr.kind { self.put(text) } else { self.expr(expr, 0) }
    }

    /// What follows `$`, `->` or `::`.
    fn member(&mut self, name: &Expr<'a>) -> &mut Self {
        match name.kind {
            ExprKind::String(text) if is_name(text) => self.put(text),
            ExprKind::Variable(_) | ExprKind::VariableVariable(_) => self.expr(name, 0),
            _ => self.put("{").bare(name).put("}"),
        }
    }

    pub(super) fn arguments(&mut self, arguments: Arguments<'a>) -> &mut Self {
        match arguments {
            Arguments::Placeholder => self.put("(...)"),
            Arguments::List(arguments) => self.put("(").join(arguments, ", ", Self::argument).put(")"),
        }
    }

    pub(super) fn argument(&mut self, argument: &Argument<'a>) -> &mut Self {
        if let Some(name) = argument.name {
            self.put(name).put(": ");
        }
        self.put_if(argument.spread, "...").expr(argument.value, LIST_ITEM)
    }

    fn array_item(&mut self, item: &Option<ArrayItem<'a>>) -> &mut Self {
        let Some(item) = item else { return self };
        if let Some(key) = item.key {
            self.expr(key, ARRAY_ITEM).put(" => ");
        }
        self.put_if(item.by_ref, "&")
            .put_if(item.spread, "...")
            .expr(item.value, if item.spread { 0 } else { ARRAY_ITEM })
    }

    fn match_arm(&mut self, arm: &MatchArm<'a>) {
        self.indent().put_if(arm.conditions.is_empty(), "default").exprs(arm.conditions);
        self.put(" => ").expr(arm.result, 0).put(",\n");
    }

    fn string(&mut self, text: &[u8]) -> &mut Self {
        if text.iter().any(|&byte| byte < b' ') {
            return self.put("\"").escaped(text, b'"').put("\"");
        }
        self.put("'");
        for &byte in text {
            self.put_if(matches!(byte, b'\'' | b'\\'), "\\").put([byte]);
        }
        self.put("'")
    }

    fn interpolated(&mut self, parts: &[Expr<'a>], quote: u8) -> &mut Self {
        self.put([quote]);
        for (index, part) in parts.iter().enumerate() {
            let would_continue = matches!(
                parts.get(index + 1),
                Some(&Expr { kind: ExprKind::String(&[next, ..]), .. }) if is_name_byte(next) || next == b'['
            );
            match if let ExprKind::DollarBrace(variable) = part.kind { variable.kind } else { part.kind } {
                ExprKind::String(text) => self.escaped(text, quote),
                ExprKind::Variable(_) | ExprKind::VariableVariable(Expr { kind: ExprKind::String(_), .. })
                    if !would_continue =>
                {
                    self.expr(part, 0)
                }
                _ => self.put("{").expr(part, 0).put("}"),
            };
        }
        self.put([quote])
    }

    fn escaped(&mut self, text: &[u8], quote: u8) -> &mut Self {
        for &byte in text {
            match byte {
                b'\n' => self.put("\\n"),
                b'\r' => self.put("\\r"),
                b'\t' => self.put("\\t"),
                0x0c => self.put("\\f"),
                0x0b => self.put("\\v"),
                0x1b => self.put("\\e"),
                ..b' ' => self.put(format!("\\{byte:03o}")),
                _ => self.put_if(byte == quote || matches!(byte, b'$' | b'\\'), "\\").put([byte]),
            };
        }
        self
    }
}
