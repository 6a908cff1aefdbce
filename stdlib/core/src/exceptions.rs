//! `Exception`, `Error` and `ErrorException`.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str, Tag, This, Value, cat};
use howdah_interp::class::Class;
use howdah_interp::{Backtrace, ThrowableField as Field, Vm, exception_chain};

howdah_ext_api::declarations!("exceptions");

type Throwable<'a> = This<'a, Backtrace>;

fn read(cx: &mut Context, throwable: &Object, field: Field, name: &str) -> Result<Value> {
    match field.get(throwable) {
        value if value.is_undef() => Vm::of(cx).read_property(throwable, &name.into(), Some(Class::of(throwable))),
        value => Ok(value),
    }
}

fn write(cx: &mut Context, throwable: &Object, name: &str, value: impl Into<Value>) -> Result {
    Vm::of(cx).write_property(throwable, &name.into(), value.into(), Some(Class::of(throwable))).map(drop)
}

fn initialize(cx: &mut Context, throwable: &Object, message: &Str, code: i64, previous: Option<&Object>) -> Result {
    // What is not passed keeps the default that a subclass may have declared.
    let (message_slot, code_slot) = (Field::Message as u32, Field::Code as u32);
    if !message.is_empty() || cx.argument_count() > 0 {
        match throwable.slot(message_slot).tag() {
            Tag::Str => Field::Message.set(throwable, message),
            _ => write(cx, throwable, "message", message)?,
        }
    }
    if code != 0 {
        match throwable.slot(code_slot).tag() {
            Tag::Int => Field::Code.set(throwable, code),
            _ => write(cx, throwable, "code", code)?,
        }
    }
    previous.inspect(|&previous| Field::Previous.set(throwable, previous));
    Ok(())
}

fn trace_of(cx: &mut Context, throwable: &Object) -> Result<Array> {
    Vm::of(cx).complete_trace(throwable)?;
    Ok(Field::Trace.get(throwable).into_array().unwrap_or_default())
}

/// One link of a chain, as `__toString` shows it.
fn describe(cx: &mut Context, throwable: &Object) -> Result<Vec<u8>> {
    let mut message = read(cx, throwable, Field::Message, "message")?.to_str(cx)?.to_vec();
    let file = read(cx, throwable, Field::File, "file")?.to_str(cx)?;
    let line = read(cx, throwable, Field::Line, "line")?.to_int(cx)?;
    let is_about_arguments = matches!(throwable.class_name().as_bytes(), b"TypeError" | b"ArgumentCountError");
    if is_about_arguments && message.windows(12).any(|part| part == b", called in ") {
        message.extend(b" and defined");
    }
    let separator = if message.is_empty() { "" } else { ": " };
    let trace = trace_of(cx, throwable)?;
    let trace = Vm::of(cx).format_trace(&trace)?;
    Ok(cat!(throwable.class_name(), separator, message, " in ", file, ":", line, "\nStack trace:\n", trace))
}

impl ExceptionMethods for Natives {
    fn construct(cx: &mut Context, this: Throwable<'_>, message: &Str, code: i64, previous: Option<&Object>) -> Result {
        initialize(cx, this.object(), message, code, previous)
    }

    fn wakeup(_: &mut Context, this: Throwable<'_>) -> Result {
        for (field, expected) in [(Field::Message, Tag::Str), (Field::Code, Tag::Int)] {
            if ![expected, Tag::Null].contains(&field.get(this.object()).tag()) {
                field.set(this.object(), Value::UNSET);
            }
        }
        Ok(())
    }

    fn get_message(cx: &mut Context, this: Throwable<'_>) -> Result<Str> {
        read(cx, this.object(), Field::Message, "message")?.to_str(cx)
    }

    fn get_code(cx: &mut Context, this: Throwable<'_>) -> Result<Value> {
        read(cx, this.object(), Field::Code, "code")
    }

    fn get_file(cx: &mut Context, this: Throwable<'_>) -> Result<Str> {
        read(cx, this.object(), Field::File, "file")?.to_str(cx)
    }

    fn get_line(cx: &mut Context, this: Throwable<'_>) -> Result<i64> {
        read(cx, this.object(), Field::Line, "line")?.to_int(cx)
    }

    fn get_trace(cx: &mut Context, this: Throwable<'_>) -> Result<Array> {
        trace_of(cx, this.object())
    }

    fn get_previous(_: &mut Context, this: Throwable<'_>) -> Result<Option<Object>> {
        Ok(Field::Previous.get(this.object()).into_object())
    }

    fn get_trace_as_string(cx: &mut Context, this: Throwable<'_>) -> Result<Str> {
        let trace = trace_of(cx, this.object())?;
        Vm::of(cx).format_trace(&trace)
    }

    fn to_string(cx: &mut Context, this: Throwable<'_>) -> Result<Str> {
        let mut links =
            exception_chain(this.object()).iter().map(|link| describe(cx, link)).collect::<Result<Vec<_>>>()?;
        links.reverse();
        let text = Str::new(&links.join(&b"\n\nNext "[..]));
        Field::Text.set(this.object(), &text);
        Ok(text)
    }
}

impl ErrorExceptionMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Throwable<'_>,
        message: &Str,
        code: i64,
        severity: i64,
        filename: Option<&Str>,
        line: Option<i64>,
        previous: Option<&Object>,
    ) -> Result {
        let throwable = this.object();
        initialize(cx, throwable, message, code, previous)?;
        write(cx, throwable, "severity", severity)?;
        if let Some(filename) = filename {
            write(cx, throwable, "file", filename)?;
        }
        line.or(filename.map(|_| 0)).map_or(Ok(()), |line| write(cx, throwable, "line", line))
    }
}
