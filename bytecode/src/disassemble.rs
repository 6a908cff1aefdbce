//! Shows a unit as text.
//!
//! A local is `$name`, or `$#index` if it has no name. A temporary is `t` and its register, with `&` before it where
//! it stays live. A jump target is `@` and an instruction's index. An absent operand is `_`.

use std::fmt::{self, Display, Formatter, from_fn};

use crate::op::{CallResult, Cast, Event, Include, Intrinsic, Magic, ReadMode, Step};
use crate::*;

/// A unit's classes and functions as text. The unit need not be valid.
pub fn disassemble(unit: &Unit) -> String {
    from_fn(|f| write_unit(f, unit)).to_string()
}

/// One body's instructions, handlers and jump tables as text.
pub fn disassemble_body(body: &Body) -> String {
    from_fn(|f| write_body(f, body)).to_string()
}

fn write_unit(f: &mut Formatter, unit: &Unit) -> fmt::Result {
    for Diagnostic { level, message, line } in &unit.diagnostics {
        writeln!(f, "diagnostic {level} on line {line}: {}", text(message))?;
    }
    for (id, class) in (0..).map(ClassId).zip(&unit.classes) {
        let hoisted = if unit.hoisted_classes.contains(&id) { "hoisted " } else { "" };
        write!(f, "{hoisted}{}{} #{} ", flags(class.modifiers), lower_case(class.kind), id.0)?;
        write_class(f, class)?;
        writeln!(f)?;
    }
    for (id, function) in (0..).map(FunctionId).zip(&unit.functions) {
        let separator = if id.0 == 0 { "" } else { "\n" };
        let hoisted = if unit.hoisted_functions.contains(&id) { "hoisted " } else { "" };
        write!(f, "{separator}{hoisted}{}{}function #{} ", flags(function.modifiers), flags(function.flags), id.0)?;
        write_function(f, function)?;
    }
    Ok(())
}

fn write_class(f: &mut Formatter, class: &Class) -> fmt::Result {
    write!(f, "{}", text(&class.name))?;
    let relations = [("extends", class.parent.as_slice()), ("implements", &class.interfaces), ("uses", &class.traits)];
    for (relation, names) in relations.into_iter().filter(|(_, names)| !names.is_empty()) {
        write!(f, " {relation} {}", list(names.iter().map(|name| text(name))))?;
    }
    writeln!(f)?;
    for ClassConstant { name, modifiers, ty, is_case, value, .. } in &class.constants {
        let keyword = if *is_case { "case" } else { "const" };
        writeln!(f, "  {}{keyword} {}{}{}", flags(*modifiers), type_prefix(ty), text(name), initializer(value))?;
    }
    for Property { name, modifiers, ty, default, get_hook, set_hook, .. } in &class.properties {
        write!(f, "  {}{}${}{}", flags(*modifiers), type_prefix(ty), text(name), initializer(default))?;
        get_hook.iter().try_for_each(|hook| write!(f, " get #{}", hook.0))?;
        set_hook.iter().try_for_each(|hook| write!(f, " set #{}", hook.0))?;
        writeln!(f)?;
    }
    class.methods.iter().try_for_each(|method| writeln!(f, "  method #{}", method.0))
}

fn write_function(f: &mut Formatter, function: &Function) -> fmt::Result {
    let params = function.params.iter().map(|Param { name, ty, flags: passing, default, .. }| {
        format!("{}{}${}{}", flags(*passing), type_prefix(ty), text(name), initializer(default))
    });
    write!(f, "{}({})", text(&function.name), list(params))?;
    if function.return_type.is_declared() {
        write!(f, ": {}", text(&function.return_type.spelling()))?;
    }
    writeln!(f)?;
    match function.body.try_get() {
        Ok(body) => write_body(f, body),
        Err(error) => writeln!(f, "  {error}"),
    }
}

fn write_body(f: &mut Formatter, body: &Body) -> fmt::Result {
    let mut extensions = 0;
    let mut last_line = None;
    for (pc, instruction) in body.code.iter().enumerate() {
        let indent = if extensions > 0 { "  " } else { "" };
        extensions = if extensions > 0 { extensions - 1 } else { instruction.n };
        let row = format!("{pc:4}  {indent}{}", InstructionText(body, instruction));
        let line = body.lines.get(pc);
        match line.filter(|_| line != last_line) {
            Some(line) => writeln!(f, "{row:47} ; line {line}")?,
            None => writeln!(f, "{row}")?,
        }
        last_line = line;
    }
    for Handler { start, end, kind, target, register } in &body.handlers {
        write!(f, "  {kind:?} @{start}..@{end} t{register}")?;
        match kind {
            HandlerKind::Catch | HandlerKind::Finally => writeln!(f, " => @{target}")?,
            HandlerKind::InFinally | HandlerKind::Silence => writeln!(f)?,
        }
    }
    for (index, table) in body.jump_tables.iter().enumerate() {
        let cases: Vec<_> = match table {
            JumpTable::Ints(cases) => cases.iter().map(|(case, pc)| format!("{case} => @{pc}")).collect(),
            JumpTable::Strings(cases) => cases.iter().map(|(case, pc)| format!("{} => @{pc}", quoted(case))).collect(),
        };
        writeln!(f, "  table {index}: {}", cases.join(", "))?;
    }
    Ok(())
}

/// An instruction, with its operands named from the body's tables.
pub(crate) struct InstructionText<'a>(pub &'a Body, pub &'a Instruction);

impl Display for InstructionText<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(body, instruction) = *self;
        write!(f, "{:?}", instruction.op)?;
        write_mode(f, instruction)?;
        let mut operands = instruction.operands().to_vec();
        operands.retain(|&(role, operand)| role != Role::No || !operand.is_none());
        while operands.pop_if(|(_, operand)| operand.is_none()).is_some() {}
        for (index, (role, operand)) in operands.into_iter().enumerate() {
            f.write_str(if index == 0 { " " } else { ", " })?;
            write_operand(f, body, role, operand)?;
        }
        Ok(())
    }
}

fn write_mode(f: &mut Formatter, instruction: &Instruction) -> fmt::Result {
    fn named(f: &mut Formatter, modes: &[impl fmt::Debug], x: u8) -> fmt::Result {
        match modes.get(usize::from(x)) {
            Some(mode) => write!(f, ".{mode:?}"),
            None => write!(f, ".{x}"),
        }
    }
    let x = instruction.x;
    match instruction.op {
        Op::Magic => named(f, Magic::ALL, x),
        Op::Cast => named(f, Cast::ALL, x),
        Op::Step | Op::StepPath => named(f, Step::ALL, x),
        Op::ReadPath => named(f, ReadMode::ALL, x),
        Op::UpdatePath => named(f, Op::ALL, x),
        Op::Call | Op::CallPacked => named(f, CallResult::ALL, x),
        Op::Report => named(f, Event::ALL, x),
        Op::Include => named(f, Include::ALL, x),
        Op::Intrinsic => named(f, Intrinsic::ALL, x),
        Op::Equal | Op::Identical | Op::Less | Op::LessEqual => named(f, &[false, true], x),
        Op::JumpIf | Op::JumpEqual | Op::JumpIdentical | Op::JumpLess | Op::JumpLessEqual => {
            named(f, &[false, true], x)
        }
        _ if x == 0 => Ok(()),
        _ => write!(f, ".{x}"),
    }
}

fn write_operand(f: &mut Formatter, body: &Body, role: Role, operand: Operand) -> fmt::Result {
    match operand.kind() {
        OperandKind::None => f.write_str("_"),
        OperandKind::Temp(register) => write!(f, "t{register}"),
        OperandKind::Borrowed(_) if operand == Operand::THIS => f.write_str("$this"),
        OperandKind::Borrowed(register) => {
            let local = register.wrapping_sub(HEADER_REGISTERS);
            match body.locals.get(local as usize) {
                Some(name) if name.is_empty() => write!(f, "$#{local}"),
                Some(name) => write!(f, "${}", text(name)),
                None => write!(f, "&t{register}"),
            }
        }
        OperandKind::Const(index) => match body.constants.get(index as usize) {
            Some(constant) => constant.fmt(f),
            None => write!(f, "constant#{index}"),
        },
        OperandKind::Number(pc) if role == Role::Target => write!(f, "@{pc}"),
        OperandKind::Number(number) => write!(f, "#{number}"),
        OperandKind::Relative(RelativeClass::SelfClass) => f.write_str("self"),
        OperandKind::Relative(class) => f.write_str(&lower_case(class)),
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::String(bytes) => quoted(bytes).fmt(f),
            Self::List(items) => write!(f, "[{}]", list(items)),
            Self::Map(entries) => {
                write!(f, "[{}]", list(entries.iter().map(|(key, value)| format!("{key} => {value}"))))
            }
        }
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace('\0', "\\0")
}

fn quoted(bytes: &[u8]) -> impl Display {
    from_fn(move |f| write!(f, "\"{}\"", bytes.escape_ascii()))
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn lower_case(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// Each flag's name in lower case, with a space after it.
fn flags(flags: impl bitflags::Flags) -> String {
    flags.iter_names().map(|(name, _)| name.to_lowercase() + " ").collect()
}

fn type_prefix(ty: &Type) -> String {
    if ty.is_declared() { text(&ty.spelling()) + " " } else { String::new() }
}

fn initializer(initializer: &Option<Initializer>) -> String {
    match initializer {
        None => String::new(),
        Some(Initializer::Literal(constant)) => format!(" = {constant}"),
        Some(Initializer::Code(function, source)) => format!(" = {} (#{})", text(source), function.0),
    }
}
