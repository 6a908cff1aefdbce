//! A script's output: the stack of buffers that `ob_start` builds, and the sink below it.

mod sink;

use std::io::Write;

use howdah_value::{Result, Str, StrBuf, Throw, Value, cat, heap};

use self::sink::Sink;
use crate::{Target, Vm};

bitflags::bitflags! {
    /// Why a buffer's handler is called, as it is told. No bit is set when a chunk has filled.
    #[derive(Clone, Copy)]
    pub struct OutputPhase: i64 {
        const START = 1;
        const CLEAN = 2;
        const FLUSH = 4;
        const FINAL = 8;
    }

    /// What may be done with a buffer and what has been, as `ob_get_status` shows it.
    #[derive(Clone, Copy)]
    pub struct BufferFlags: i64 {
        const HAS_HANDLER = 1;
        const CLEANABLE = 0x10;
        const FLUSHABLE = 0x20;
        const REMOVABLE = 0x40;
        const STARTED = 0x1000;
        /// Its handler has failed, so output passes it by.
        const DISABLED = 0x2000;
        const PROCESSED = 0x4000;
    }
}

/// One level of output buffering.
pub struct OutputBuffer {
    pub content: StrBuf,
    pub name: Str,
    pub handler: Option<Target>,
    /// The size at which it is flushed, or zero.
    pub chunk_size: usize,
    pub flags: BufferFlags,
}

#[derive(Default)]
pub(crate) struct Output {
    buffers: Vec<OutputBuffer>,
    /// The level whose handler is running.
    running: Option<usize>,
    sink: Sink,
    /// The file and line that first wrote to the sink.
    start: Option<(Str, u32)>,
    before_start: Option<Target>,
    /// Whether each write goes to a gateway's client at once.
    flushes_implicitly: bool,
}

impl Output {
    pub(crate) fn new(writer: Option<Box<dyn Write>>) -> Self {
        Self { sink: Sink::new(writer), ..Self::default() }
    }
}

impl Vm {
    /// Writes to the script's output, through its buffers.
    #[inline]
    pub fn write_output(&mut self, bytes: &[u8]) -> Result {
        self.write_below(self.request.output.buffers.len(), bytes)
    }

    /// Adds to the innermost output buffer, if that is all that writing takes.
    #[inline(always)]
    pub(crate) fn buffer_output(&mut self, bytes: &[u8]) -> bool {
        let buffer = self.request.output.buffers.last_mut();
        let buffer = buffer.filter(|buffer| buffer.chunk_size == 0 && !buffer.flags.contains(BufferFlags::DISABLED));
        buffer.map(|buffer| buffer.content.extend(bytes)).is_some()
    }

    /// Hands the system what has passed every buffer. Call it before blocking, or writing to the same place otherwise.
    pub fn flush_sink(&mut self) {
        self.request.output.sink.flush();
    }

    /// Whether each write that passes every buffer goes to the system at once.
    pub fn set_implicit_flush(&mut self, is_on: bool) {
        self.request.output.sink.set_eager(is_on);
        self.request.output.flushes_implicitly = is_on;
    }

    /// Does what `flush()` does. A gateway's client gets the headers, and all that has passed every buffer.
    pub fn flush_to_reader(&mut self) -> Result {
        self.flush_sink();
        let Some(gateway) = self.gateway.clone() else { return Ok(()) };
        self.start_output()?;
        self.check_client(gateway.flush())
    }

    fn check_client(&mut self, is_there: bool) -> Result {
        if is_there || std::mem::replace(&mut self.request.output.sink.is_broken, true) {
            return Ok(());
        }
        self.lose_reader()
    }

    /// Forgets that there has been any output.
    pub(crate) fn reopen_output(&mut self) {
        self.request.output = Output::default();
    }

    /// The file and line at which output first passed every buffer.
    pub fn output_start(&self) -> Option<&(Str, u32)> {
        self.request.output.start.as_ref()
    }

    /// Sets what is called just before that, or at the request's end if there is no output.
    pub fn call_before_output(&mut self, callback: Target) {
        self.request.output.before_start = self.output_start().is_none().then_some(callback);
    }

    /// Sends the headers, unless they have been sent.
    #[cold]
    pub fn start_output(&mut self) -> Result {
        if self.output_start().is_some() {
            return Ok(());
        }
        let (location, callback) = (self.script_location(), self.request.output.before_start.take());
        let outcome = callback.map_or(Ok(()), |callback| self.call_target(&callback, &[]).map(drop));
        // The callback's own output may have sent them.
        if self.request.output.start.replace(location).is_none() {
            self.gateway.clone().into_iter().for_each(|gateway| gateway.send_head(self));
        }
        outcome
    }

    /// Whether a write has found that nothing reads the output any more.
    pub fn has_lost_reader(&self) -> bool {
        self.request.output.sink.is_broken
    }

    /// Outermost first.
    pub fn output_buffers(&self) -> &[OutputBuffer] {
        &self.request.output.buffers
    }

    pub fn push_output_buffer(&mut self, buffer: OutputBuffer) -> Result {
        self.forbid_in_output_handler()?;
        self.request.output.buffers.push(buffer);
        Ok(())
    }

    /// Runs the innermost buffer's content through its handler. The result is passed down unless the phase has `CLEAN`,
    /// and the buffer is removed if it has `FINAL`.
    pub fn drain_output_buffer(&mut self, phase: OutputPhase) -> Result {
        self.forbid_in_output_handler()?;
        let Some(level) = self.request.output.buffers.len().checked_sub(1) else { return Ok(()) };
        let (result, outcome) = self.process(level, phase);
        if phase.contains(OutputPhase::FINAL) {
            self.request.output.buffers.truncate(level);
        }
        if !phase.contains(OutputPhase::CLEAN) {
            self.write_below(level, &result)?;
        }
        outcome
    }

    /// Removes the innermost buffer and returns its content, which is not copied unless a handler must see it too.
    pub fn take_output_buffer(&mut self) -> Result<Str> {
        self.forbid_in_output_handler()?;
        let buffers = &mut self.request.output.buffers;
        if let Some(buffer) = buffers.pop_if(|buffer| buffer.handler.is_none()) {
            return Ok(buffer.content.finish());
        }
        let content = buffers.last().map(|buffer| Str::new(&buffer.content)).unwrap_or_default();
        self.drain_output_buffer(OutputPhase::CLEAN | OutputPhase::FINAL).map(|()| content)
    }

    /// Drops every buffer, with no handler run, to make way for a fatal error.
    pub(crate) fn discard_output_buffers(&mut self) {
        self.request.output.buffers.clear();
    }

    /// Writes to the first working buffer below a level, or to the sink.
    fn write_below(&mut self, level: usize, bytes: &[u8]) -> Result {
        let output = &mut self.request.output;
        let mut below = output.buffers.iter_mut().take(level).enumerate();
        let Some((level, buffer)) = below.rfind(|(_, buffer)| !buffer.flags.contains(BufferFlags::DISABLED)) else {
            return if bytes.is_empty() { Ok(()) } else { self.write_to_sink(bytes) };
        };
        buffer.content.extend(bytes);
        if buffer.chunk_size == 0 || buffer.content.len() < buffer.chunk_size || output.running.is_some() {
            return if heap::attention() & heap::needs::MEMORY == 0 { Ok(()) } else { self.settle() };
        }
        self.check_native_stack()?;
        let (result, outcome) = self.process(level, OutputPhase::empty());
        self.write_below(level, &result).and(outcome)
    }

    #[inline]
    fn write_to_sink(&mut self, bytes: &[u8]) -> Result {
        if self.output_start().is_none() {
            self.start_output()?;
        }
        let Some(gateway) = &self.gateway else {
            return self.request.output.sink.write(bytes).or_else(|_| self.lose_reader());
        };
        let is_there = gateway.write(bytes) && (!self.request.output.flushes_implicitly || gateway.flush());
        self.check_client(is_there)
    }

    #[cold]
    fn lose_reader(&mut self) -> Result {
        if self.setting_is_on("ignore_user_abort") { Ok(()) } else { Err(self.abort_request()) }
    }

    /// Empties a buffer, and returns what its handler makes of the content. If the handler fails, that is the content itself.
    fn process(&mut self, level: usize, mut phase: OutputPhase) -> (Str, Result) {
        let buffer = &mut self.request.output.buffers[level];
        let content = std::mem::take(&mut buffer.content).finish();
        phase.set(OutputPhase::START, !buffer.flags.contains(BufferFlags::STARTED));
        let result = match buffer.handler.clone() {
            _ if buffer.flags.contains(BufferFlags::DISABLED) => Ok(None),
            Some(handler) => self.run_output_handler(level, &handler, &content, phase),
            None => Ok(Some(content.clone())),
        };
        if let Some(buffer) = self.request.output.buffers.get_mut(level) {
            let verdict = if matches!(result, Ok(Some(_))) { BufferFlags::PROCESSED } else { BufferFlags::DISABLED };
            buffer.flags |= BufferFlags::STARTED | verdict;
        }
        match result {
            Ok(replacement) => (replacement.unwrap_or(content), Ok(())),
            Err(throw) if self.request.output.buffers.is_empty() => (Str::empty(), Err(throw)),
            Err(throw) => (content, Err(throw)),
        }
    }

    fn run_output_handler(
        &mut self,
        level: usize,
        handler: &Target,
        content: &Str,
        phase: OutputPhase,
    ) -> Result<Option<Str>> {
        self.request.output.running = Some(level);
        let result = self.call_target(handler, &[content.into(), Value::int(phase.bits())]);
        self.request.output.running = None;
        let result = result?;
        if let Some(buffer) = self.request.output.buffers.get_mut(level).filter(|buffer| !buffer.content.is_empty()) {
            buffer.content.truncate(0);
            let (name, flags) = (buffer.name.clone(), buffer.flags);
            // Disabled for the moment, so that the message gets past it.
            buffer.flags |= BufferFlags::DISABLED;
            let message = cat!(self.origin(), ": Producing output from user output handler ", name, " is deprecated");
            let outcome = self.deprecated(message);
            self.request.output.buffers.get_mut(level).into_iter().for_each(|buffer| buffer.flags = flags);
            outcome?;
        }
        match result.as_bool() {
            Some(is_handled) => Ok(is_handled.then(Str::empty)),
            None => result.to_str(self).map(Some),
        }
    }

    /// The running function, as a message that starts with it has it.
    pub(crate) fn origin(&self) -> Vec<u8> {
        match self.frame {
            Some(frame) if frame.func.name.is_empty() => b"main()".to_vec(),
            Some(frame) => cat!(frame.func.full_name(), "()"),
            None => b"PHP Request Shutdown".to_vec(),
        }
    }

    fn forbid_in_output_handler(&mut self) -> Result {
        self.request.output.running.map_or(Ok(()), |_| Err(self.reject_nested_buffering()))
    }

    #[cold]
    fn reject_nested_buffering(&mut self) -> Throw {
        self.discard_output_buffers();
        self.fatal_error(cat!(self.origin(), ": Cannot use output buffering in output buffering display handlers"))
    }
}
