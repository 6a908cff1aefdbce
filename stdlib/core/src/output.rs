//! Output buffering.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Value, cat};
use howdah_interp::{BufferFlags, OutputBuffer, OutputPhase, Vm};

use crate::callbacks::callable_name;

howdah_ext_api::declarations!("output");

const DISCARD: OutputPhase = OutputPhase::CLEAN.union(OutputPhase::FINAL);

fn innermost(cx: &mut Context) -> Option<&OutputBuffer> {
    Vm::of(cx).output_buffers().last()
}

/// Whether there is a buffer. If not, says what could not be done.
fn require_buffer(cx: &mut Context, attempt: &str, action: &str) -> Result<bool> {
    let exists = innermost(cx).is_some();
    if !exists {
        cx.report(Level::NOTICE, cat!("Failed to ", attempt, " buffer. No buffer to ", action))?;
    }
    Ok(exists)
}

fn refuse(cx: &mut Context, action: &str) -> Result {
    let buffers = Vm::of(cx).output_buffers();
    let Some(buffer) = buffers.last() else { return Ok(()) };
    let message = cat!("Failed to ", action, " buffer of ", buffer.name, " (", buffers.len() - 1, ")");
    cx.report(Level::NOTICE, message)
}

/// Drains the innermost buffer if it allows that, and otherwise reports it.
fn drain(cx: &mut Context, needed: BufferFlags, phase: OutputPhase, action: &str) -> Result<bool> {
    let is_allowed = innermost(cx).is_some_and(|buffer| buffer.flags.contains(needed));
    if is_allowed { Vm::of(cx).drain_output_buffer(phase) } else { refuse(cx, action) }.map(|()| is_allowed)
}

/// Returns the innermost buffer's content, and ends the buffer if it allows that.
fn get_and_end(cx: &mut Context, phase: OutputPhase, action: &str) -> Result<Option<Str>> {
    let content = Natives::ob_get_contents(cx)?;
    if !drain(cx, BufferFlags::REMOVABLE, phase, action)? {
        refuse(cx, "delete")?;
    }
    Ok(content)
}

fn status(level: usize, buffer: &OutputBuffer) -> Array {
    let step = if buffer.chunk_size > 1 { (buffer.chunk_size + 1).next_multiple_of(4096) } else { 16384 };
    let size = |bytes: usize| Value::int(bytes as i64);
    Array::record([
        ("name", Value::from(&buffer.name)),
        ("type", Value::int(buffer.flags.contains(BufferFlags::HAS_HANDLER).into())),
        ("flags", buffer.flags.bits().into()),
        ("level", size(level)),
        ("chunk_size", size(buffer.chunk_size)),
        ("buffer_size", size((buffer.content.len() + 1).next_multiple_of(step))),
        ("buffer_used", size(buffer.content.len())),
    ])
}

/// Starts the buffer that the `output_handler` setting asks for, where no gateway has.
pub fn start_output_handler(cx: &mut Context) -> Result {
    let Some(handler) = cx.setting("output_handler").filter(|handler| !handler.is_empty() && !Vm::of(cx).has_gateway())
    else {
        return Ok(());
    };
    let flags = BufferFlags::CLEANABLE | BufferFlags::FLUSHABLE | BufferFlags::REMOVABLE;
    Natives::ob_start(cx, &handler.into(), 0, flags.bits()).map(drop)
}

impl Functions for Natives {
    fn ob_start(cx: &mut Context, callback: &Value, chunk_size: i64, flags: i64) -> Result<bool> {
        let mut flags = BufferFlags::from_bits_retain(flags & !0xF00F);
        let (name, handler) = if callback.is_null() {
            (Str::intern(b"default output handler"), None)
        } else {
            flags |= BufferFlags::HAS_HANDLER;
            let alias = callback.as_str().filter(|name| name.as_bytes() == b"ob_iconv_handler");
            let function = alias.map_or_else(|| callback.clone(), |name| Str::concat(&[b"Howdah\\", name]).into());
            match Vm::of(cx).resolve_target(&function)? {
                Ok(target) => (callable_name(cx, callback)?, Some(target)),
                Err(reason) => {
                    return cx
                        .warn(reason)
                        .and_then(|()| cx.report(Level::NOTICE, "Failed to create buffer"))
                        .map(|()| false);
                }
            }
        };
        let chunk_size = usize::try_from(chunk_size).unwrap_or(0);
        Vm::of(cx)
            .push_output_buffer(OutputBuffer { content: StrBuf::new(), name, handler, chunk_size, flags })
            .map(|()| true)
    }

    fn ob_flush(cx: &mut Context) -> Result<bool> {
        Ok(require_buffer(cx, "flush", "flush")? && drain(cx, BufferFlags::FLUSHABLE, OutputPhase::FLUSH, "flush")?)
    }

    fn ob_clean(cx: &mut Context) -> Result<bool> {
        Ok(require_buffer(cx, "delete", "delete")? && drain(cx, BufferFlags::CLEANABLE, OutputPhase::CLEAN, "delete")?)
    }

    fn ob_end_flush(cx: &mut Context) -> Result<bool> {
        Ok(require_buffer(cx, "delete and flush", "delete or flush")?
            && drain(cx, BufferFlags::REMOVABLE, OutputPhase::FINAL, "send")?)
    }

    fn ob_end_clean(cx: &mut Context) -> Result<bool> {
        Ok(require_buffer(cx, "delete", "delete")? && drain(cx, BufferFlags::REMOVABLE, DISCARD, "discard")?)
    }

    fn ob_get_flush(cx: &mut Context) -> Result<Option<Str>> {
        require_buffer(cx, "delete and flush", "delete or flush")?;
        get_and_end(cx, OutputPhase::FINAL, "send")
    }

    fn ob_get_clean(cx: &mut Context) -> Result<Option<Str>> {
        if innermost(cx).is_some_and(|buffer| buffer.flags.contains(BufferFlags::REMOVABLE)) {
            return Vm::of(cx).take_output_buffer().map(Some);
        }
        get_and_end(cx, DISCARD, "discard")
    }

    fn ob_get_contents(cx: &mut Context) -> Result<Option<Str>> {
        Ok(innermost(cx).map(|buffer| Str::new(&buffer.content)))
    }

    fn ob_get_level(cx: &mut Context) -> Result<i64> {
        Ok(Vm::of(cx).output_buffers().len() as i64)
    }

    fn ob_get_length(cx: &mut Context) -> Result<Option<i64>> {
        Ok(innermost(cx).map(|buffer| buffer.content.len() as i64))
    }

    fn ob_list_handlers(cx: &mut Context) -> Result<Array> {
        Ok(Vm::of(cx).output_buffers().iter().map(|buffer| &buffer.name).collect())
    }

    fn ob_get_status(cx: &mut Context, full_status: bool) -> Result<Array> {
        let mut levels = Vm::of(cx).output_buffers().iter().enumerate().map(|(level, buffer)| status(level, buffer));
        Ok(if full_status { levels.collect() } else { levels.next_back().unwrap_or_default() })
    }

    fn ob_implicit_flush(cx: &mut Context, enable: bool) -> Result {
        Vm::of(cx).set_implicit_flush(enable);
        Ok(())
    }

    fn flush(cx: &mut Context) -> Result {
        Vm::of(cx).flush_to_reader()
    }
}
