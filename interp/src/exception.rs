//! Making, throwing and chaining exceptions, and what becomes of one that nothing catches.

use std::cell::RefCell;

use howdah_value::text::Piece;
use howdah_value::{Engine, Level, Object, Result, Str, Throw, Value, cat};

use crate::class::Class;
use crate::diagnostics::{FAILURE_STATUS, Report};
use crate::{Backtrace, Unwind, Vm};

/// The properties that `Exception` and `Error` both declare, in this order, and so their slots.
#[derive(Clone, Copy)]
pub enum ThrowableField {
    Message,
    /// What `__toString` returned last.
    Text,
    Code,
    File,
    Line,
    /// Undefined until [`Vm::complete_trace`].
    Trace,
    Previous,
}

impl ThrowableField {
    /// The stored value, with no hook or magic method run.
    pub fn get(self, throwable: &Object) -> Value {
        throwable.slot(self as u32).into_unref()
    }

    /// Stores a value, with no check. Only a private property is sure to be in its slot.
    pub fn set(self, throwable: &Object, value: impl Into<Value>) {
        throwable.replace_slot(self as u32, value.into());
    }
}

/// A throwable and those that led to it. A script can tie the chain into a loop, which is followed once.
pub fn exception_chain(throwable: &Object) -> Vec<Object> {
    let mut seen = foldhash::HashSet::default();
    let previous = |link: &Object| ThrowableField::Previous.get(link).into_object();
    std::iter::successors(Some(throwable.clone()), previous).take_while(|link| seen.insert(link.id())).collect()
}

fn place(throwable: &Object, file: &Str, line: u32) {
    ThrowableField::File.set(throwable, file);
    ThrowableField::Line.set(throwable, i64::from(line));
}

impl Vm {
    /// Whether the stack is unwinding for something that a script can catch.
    pub(crate) fn is_throwing_exception(&self) -> bool {
        matches!(self.request.unwind, Some(Unwind::Exception(_)))
    }

    /// Notes in a new throwable where it was made.
    pub fn initialize_throwable(&mut self, throwable: &Object) -> Result {
        let (file, line) = self.script_frame().map_or_else(
            || (Str::intern(b"[no active file]"), 0),
            |frame| (frame.func.unit.path.clone(), frame.line()),
        );
        if let Some(state) = throwable.state::<Backtrace>() {
            state.replace(self.capture_trace(0, self.exception_trace_options()));
            ThrowableField::Trace.set(throwable, Value::UNDEF);
        }
        let class = Class::of(throwable);
        if class.flags.contains(crate::class::ClassFlags::HAS_HOOKS) {
            self.write_property(throwable, &"file".into(), file.into(), Some(class))?;
            return self.write_property(throwable, &"line".into(), line.into(), Some(class)).map(drop);
        }
        place(throwable, &file, line);
        Ok(())
    }

    /// Builds the array in a throwable's `trace` property, and says whether that was due. Whatever may show the
    /// property calls this first.
    pub fn complete_trace(&mut self, object: &Object) -> Result<bool> {
        let Some(trace) = object.state::<Backtrace>().map(RefCell::take) else { return Ok(false) };
        let is_due = ThrowableField::Trace.get(object).is_undef();
        if is_due {
            ThrowableField::Trace.set(object, self.trace_to_array(&trace)?);
        }
        Ok(is_due)
    }

    /// Throws a new exception of a builtin class.
    #[cold]
    pub fn error(&mut self, class: &str, message: impl Piece) -> Throw {
        self.throw_message(class, &cat!(message), None)
    }

    /// As [`Vm::error`], for a fault that lies elsewhere than in the running code.
    #[cold]
    pub fn error_at(&mut self, class: &str, message: impl Piece, file: &Str, line: u32) -> Throw {
        self.throw_message(class, &cat!(message), Some((file, line)))
    }

    pub(crate) fn throw_message(&mut self, class: &str, message: &[u8], origin: Option<(&Str, u32)>) -> Throw {
        let throwable = match self.require_class(class.as_bytes()).and_then(|class| self.instantiate(class)) {
            Ok(throwable) => throwable,
            Err(throw) => return throw,
        };
        if throwable.state::<Backtrace>().is_some() {
            ThrowableField::Message.set(&throwable, Str::new(message));
            origin.inspect(|&(file, line)| place(&throwable, file, line));
        }
        self.throw_object(throwable)
    }

    /// Throws an exception. One that is pending becomes its previous; an `exit` or fatal error goes on.
    pub fn throw_object(&mut self, throwable: Object) -> Throw {
        if throwable.state::<Backtrace>().is_none() {
            return self.error("Error", "Cannot throw objects that do not implement Throwable");
        }
        self.request.unwind = Some(match self.request.unwind.take() {
            Some(Unwind::Exception(pending)) => {
                self.chain_exception(&throwable, pending);
                Unwind::Exception(throwable)
            }
            Some(unwind @ (Unwind::Exit | Unwind::Fatal)) => unwind,
            Some(Unwind::Abandon) | None => Unwind::Exception(throwable),
        });
        Throw
    }

    /// Puts `previous` at the end of an exception's chain, unless that would make a loop.
    pub fn chain_exception(&mut self, throwable: &Object, previous: Object) {
        let (chain, older) = (exception_chain(throwable), exception_chain(&previous));
        // Chains that share any link share their last.
        if let Some(last) = chain.last().filter(|last| !older.contains(last)) {
            ThrowableField::Previous.set(last, previous);
        }
    }

    /// Stops a pending exception and returns it. An `exit` or a fatal error goes on.
    pub fn catch_exception(&mut self, throw: Throw) -> Result<Object> {
        match self.request.unwind.take_if(|unwind| matches!(unwind, Unwind::Exception(_))) {
            Some(Unwind::Exception(throwable)) => Ok(throwable),
            _ => Err(throw),
        }
    }

    /// Unwinds every frame, as `exit` does.
    pub fn exit(&mut self, status: Option<i32>) -> Throw {
        self.request.exit_status = status.unwrap_or(self.request.exit_status);
        self.request.unwind = Some(Unwind::Exit);
        Throw
    }

    /// Gives an exception that has left the last frame to the script's handler, or else reports it as a fatal error.
    pub(crate) fn handle_uncaught(&mut self, mut throwable: Object) -> Result {
        while let Some(handler) = self.request.errors.exception_handlers.current.clone() {
            self.request.errors.exception_handlers.push(None);
            match self.call_target(&handler.target, &[throwable.into()]) {
                Ok(_) => {
                    let handlers = &mut self.request.errors.exception_handlers;
                    if handlers.current.is_none() {
                        handlers.pop();
                    }
                    return self.settle();
                }
                Err(throw) => throwable = self.catch_exception(throw)?,
            }
        }
        let report = self.describe_uncaught(&throwable, Level::ERROR)?;
        self.publish(report)?;
        // Unlike other fatal errors, this one leaves destructors to be run.
        Err(self.exit(Some(FAILURE_STATUS)))
    }

    /// Shows an exception as uncaught, but only as a warning.
    pub fn warn_uncaught(&mut self, throwable: &Object) -> Result {
        let report = self.describe_uncaught(throwable, Level::WARNING)?;
        self.publish(report)
    }

    /// If the exception's `__toString` throws, that is passed up.
    fn describe_uncaught(&mut self, throwable: &Object, level: Level) -> Result<Report> {
        let text = |field: ThrowableField| field.get(throwable).into_str().unwrap_or_default();
        let (level, message) = match Class::of(throwable).name().as_bytes() {
            b"ParseError" => (Level::PARSE, text(ThrowableField::Message).to_vec()),
            b"CompileError" => (Level::COMPILE_ERROR, text(ThrowableField::Message).to_vec()),
            _ => (level, cat!("Uncaught ", self.object_to_string(throwable)?.unwrap_or_default(), "\n  thrown")),
        };
        let mut read = |name: &str| self.read_property_quietly(throwable, &name.into(), Some(Class::of(throwable)));
        let (file, line) = (read("file")?.and_then(Value::into_str), read("line")?.unwrap_or_default());
        let file = file.filter(|file| !file.is_empty()).unwrap_or_else(|| "Unknown".into());
        Ok(Report::new(level, &message, &file, line.to_int_silently() as u32))
    }
}
