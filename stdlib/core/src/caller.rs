//! Functions that work on their caller's arguments and variables.

use howdah_bytecode::FunctionFlags;
use howdah_ext_api::linked::{Array, Context, Key, Result, Str, Value, View, cat};
use howdah_interp::{FramePtr, Vm};

howdah_ext_api::declarations!("caller");

const EXTR_REFS: i64 = 256;

/// The calling frame. The compiler gives a function the flag only where it sees such a call by name.
#[inline(always)]
fn caller(cx: &mut Context, needed: FunctionFlags) -> Result<FramePtr> {
    let frame = Vm::of(cx)
        .frames()
        .next()
        .filter(|own| !own.is_dynamic_call())
        .and_then(|own| own.caller)
        .filter(|frame| frame.func.flags.intersects(needed | FunctionFlags::TOP_LEVEL));
    frame.ok_or_else(|| cx.error("Error", cat!("Cannot call ", cx.function_name(), "() dynamically")))
}

#[inline(always)]
fn calling_function(cx: &mut Context, complaint: &str) -> Result<FramePtr> {
    if Vm::of(cx).frames().nth(1).is_some_and(|frame| frame.func.flags.contains(FunctionFlags::TOP_LEVEL)) {
        return Err(cx.error("Error", cat!(cx.function_name(), "() ", complaint)));
    }
    caller(cx, FunctionFlags::READS_ARGUMENTS)
}

/// Gathers variables for `compact`.
struct Compactor {
    frame: FramePtr,
    variables: Array,
    /// The addresses of the arrays of names that it is inside.
    nesting: Vec<usize>,
}

impl Compactor {
    fn add(&mut self, cx: &mut Context, position: usize, names: &Value) -> Result {
        match names.unref().view() {
            View::Str(name) => match Vm::of(cx).read_variable(Some(self.frame), name) {
                Some(value) => *self.variables.data_field(Key::Str(name)) = value.into_unref(),
                None if name.as_bytes() != b"this" => cx.warn(cat!("Undefined variable $", name))?,
                None => self.frame.this_object().into_iter().for_each(|this| self.variables.set(name, this)),
            },
            View::Array(names) if self.nesting.contains(&names.address()) => {
                return Err(cx.error("Error", "Recursion detected"));
            }
            View::Array(names) => {
                cx.check_stack()?;
                self.nesting.push(names.address());
                names.values().try_for_each(|names| self.add(cx, position, names))?;
                self.nesting.pop();
            }
            _ => cx.warn(cat!(
                "Argument #",
                position,
                " must be string or array of strings, ",
                names.unref().describe(),
                " given"
            ))?,
        }
        Ok(())
    }
}

/// What `extract` does about names that are taken or invalid, in the order of the `EXTR_*` constants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Policy {
    Overwrite,
    Skip,
    PrefixSame,
    PrefixAll,
    PrefixInvalid,
    PrefixIfExists,
    IfExists,
}

fn is_identifier(name: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_' || !byte.is_ascii();
    name.first().is_some_and(is_letter) && name.iter().all(|byte| is_letter(byte) || byte.is_ascii_digit())
}

impl Policy {
    fn from_flags(flags: i64) -> Option<Self> {
        use Policy::*;
        let all = [Overwrite, Skip, PrefixSame, PrefixAll, PrefixInvalid, PrefixIfExists, IfExists];
        all.get(usize::try_from(flags & !EXTR_REFS).ok()?).copied()
    }

    fn needs_prefix(self) -> bool {
        !matches!(self, Self::Overwrite | Self::Skip | Self::IfExists)
    }

    /// The variable that a key is extracted to, if any.
    #[inline]
    fn variable(self, key: Key<'_>, prefix: &[u8], exists: impl FnOnce(&Str) -> bool) -> Option<Str> {
        let name = key.to_str();
        let is_this = name.as_bytes() == b"this";
        let is_prefixed = match self {
            Self::PrefixAll => (!name.is_empty()).then_some(true),
            Self::PrefixInvalid => Some(is_this || !is_identifier(&name)),
            _ if key.as_int().is_some() => None,
            Self::Overwrite => Some(false),
            Self::Skip => (!is_this && !exists(&name)).then_some(false),
            Self::PrefixSame => (!name.is_empty()).then(|| is_this || exists(&name)),
            Self::PrefixIfExists => (!is_this && exists(&name)).then_some(true),
            Self::IfExists => (!is_this && name.as_bytes() != b"GLOBALS" && exists(&name)).then_some(false),
        }?;
        let name = if is_prefixed { Str::concat(&[prefix, b"_", &name]) } else { name };
        is_identifier(&name).then_some(name)
    }
}

impl Functions for Natives {
    fn func_num_args(cx: &mut Context) -> Result<i64> {
        Ok(calling_function(cx, "must be called from a function context")?.argument_count.into())
    }

    fn func_get_arg(cx: &mut Context, position: i64) -> Result<Value> {
        let position =
            usize::try_from(position).map_err(|_| cx.argument_error(1, "must be greater than or equal to 0"))?;
        let argument = calling_function(cx, "cannot be called from the global scope")?.argument_values().nth(position);
        let problem = "must be less than the number of the arguments passed to the currently executed function";
        argument.ok_or_else(|| cx.argument_error(1, problem))
    }

    fn func_get_args(cx: &mut Context) -> Result<Array> {
        let frame = calling_function(cx, "cannot be called from the global scope")?;
        if frame.argument_count <= frame.func.param_count {
            return Ok(Array::from_fn(None, frame.argument_count as usize, |index| frame.argument_value(index as u32)));
        }
        let mut arguments = Array::with_capacity(frame.argument_count as usize);
        frame.argument_values().for_each(
            #[inline(always)]
            |argument| arguments.push(argument),
        );
        Ok(arguments)
    }

    fn get_defined_vars(cx: &mut Context) -> Result<Array> {
        let frame = caller(cx, FunctionFlags::DYNAMIC_SCOPE)?;
        Ok(Vm::of(cx).variables(Some(frame)))
    }

    fn compact(cx: &mut Context, var_name: &Value, var_names: &[Value]) -> Result<Array> {
        let frame = caller(cx, FunctionFlags::DYNAMIC_SCOPE)?;
        let mut compactor =
            Compactor { frame, variables: Array::with_capacity(1 + var_names.len()), nesting: Vec::new() };
        (1..)
            .zip([var_name].into_iter().chain(var_names))
            .try_for_each(|(position, names)| compactor.add(cx, position, names))?;
        Ok(compactor.variables)
    }

    fn extract(cx: &mut Context, array: &Value, flags: i64, prefix: &Str) -> Result<i64> {
        let policy = Policy::from_flags(flags).ok_or_else(|| cx.argument_error(2, "must be a valid extract type"))?;
        if policy.needs_prefix() && cx.argument_count() < 3 {
            return Err(cx.argument_error(3, "is required when using this extract type"));
        }
        if !prefix.is_empty() && !is_identifier(prefix) {
            return Err(cx.argument_error(3, "must be a valid identifier"));
        }
        let frame = caller(cx, FunctionFlags::DYNAMIC_SCOPE)?;
        let (vm, shares) = (Vm::of(cx), flags & EXTR_REFS != 0);
        if let Some(variable) = array.as_reference().filter(|_| shares) {
            variable.with_array(|array| array.values_mut().for_each(|value| drop(value.make_reference())));
        }
        let mut count = 0;
        for (key, value) in &array.clone_unref().into_array().unwrap_or_default() {
            let Some(name) = policy.variable(key, prefix, |name| vm.read_variable(Some(frame), name).is_some()) else {
                continue;
            };
            match name.as_bytes() {
                b"this" => return Err(vm.error("Error", "Cannot re-assign $this")),
                b"GLOBALS" => {}
                _ if shares => vm.bind_variable(Some(frame), &name, value.clone()),
                _ => vm.assign_variable(Some(frame), &name, value.clone_unref())?,
            }
            count += 1;
        }
        Ok(count)
    }
}
