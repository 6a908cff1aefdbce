//! Warnings and fatal errors: the script's handlers for them, and how they are shown and logged.

use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;

use howdah_bytecode::op::Include;
use howdah_ext_api::is_on;
use howdah_ext_api::linked::Host;
use howdah_value::heap::Charge;
use howdah_value::text::Piece;
use howdah_value::{Array, Level, Result, Str, Throw, Value, cat};

use crate::{Target, TraceOptions, Unwind, Vm};

/// `E_ALL`.
pub(crate) const ALL_LEVELS: i64 = 30719;

/// The exit status after a fatal error.
pub(crate) const FAILURE_STATUS: i32 = 255;

/// A callback that the script has installed.
#[derive(Clone)]
pub struct Handler {
    /// As the script gave it.
    pub callback: Value,
    pub target: Target,
    /// For an error handler, the levels that it takes.
    pub levels: i64,
}

/// The handler in force, and those that it replaced.
#[derive(Default)]
pub struct HandlerStack {
    pub current: Option<Handler>,
    replaced: Vec<(Option<Handler>, Charge)>,
}

impl HandlerStack {
    pub fn push(&mut self, handler: Option<Handler>) {
        self.replaced.push((std::mem::replace(&mut self.current, handler), Charge::of(size_of::<Handler>())));
    }

    pub fn pop(&mut self) {
        self.current = self.replaced.pop().and_then(|(handler, _)| handler);
    }
}

/// One diagnostic.
#[derive(Clone)]
pub struct Report {
    pub level: Level,
    pub message: Str,
    pub file: Str,
    pub line: u32,
    /// Of a fatal error, if `fatal_error_backtraces` is on.
    pub trace: Option<Array>,
}

/// How a request deals with errors.
#[derive(Default)]
pub struct Errors {
    pub error_handlers: HandlerStack,
    pub exception_handlers: HandlerStack,
    /// The last diagnostic that no handler took.
    pub last: Option<Report>,
}

impl Report {
    pub(crate) fn new(level: Level, message: &[u8], file: &Str, line: u32) -> Self {
        Self { level, message: Str::new(message), file: file.clone(), line, trace: None }
    }

    fn label(&self) -> &'static str {
        match self.level {
            Level::ERROR | Level::CORE_ERROR | Level::COMPILE_ERROR | Level::USER_ERROR => "Fatal error",
            Level::RECOVERABLE_ERROR => "Recoverable fatal error",
            Level::PARSE => "Parse error",
            Level::NOTICE | Level::USER_NOTICE => "Notice",
            Level::DEPRECATED | Level::USER_DEPRECATED => "Deprecated",
            _ => "Warning",
        }
    }
}

fn is_fatal(level: Level) -> bool {
    matches!(
        level,
        Level::ERROR
            | Level::PARSE
            | Level::CORE_ERROR
            | Level::COMPILE_ERROR
            | Level::USER_ERROR
            | Level::RECOVERABLE_ERROR
    )
}

fn reaches_handlers(level: Level) -> bool {
    !matches!(
        level,
        Level::ERROR
            | Level::PARSE
            | Level::CORE_ERROR
            | Level::CORE_WARNING
            | Level::COMPILE_ERROR
            | Level::COMPILE_WARNING
    )
}

fn escape_html(text: &[u8]) -> Vec<u8> {
    let escaped = text.iter().flat_map(|byte| match byte {
        b'&' => b"&amp;",
        b'<' => &b"&lt;"[..],
        b'>' => b"&gt;",
        b'"' => b"&quot;",
        _ => std::slice::from_ref(byte),
    });
    escaped.copied().collect()
}

/// The time as a log line starts with it.
fn log_timestamp() -> Vec<u8> {
    let mut text = [0_u8; 40];
    // SAFETY: each pointer is to a local of the right type, and `strftime` is told the buffer's size.
    let length = unsafe {
        let mut time = std::mem::zeroed();
        libc::gmtime_r(&libc::time(std::ptr::null_mut()), &mut time);
        libc::strftime(text.as_mut_ptr().cast(), text.len(), c"[%d-%b-%Y %H:%M:%S UTC] ".as_ptr(), &time)
    };
    text[..length].to_vec()
}

impl Vm {
    /// The file and line that the script has reached.
    pub fn script_location(&self) -> (Str, u32) {
        self.script_frame()
            .map_or_else(|| (Str::intern(b"Unknown"), 0), |frame| (frame.func.unit.path.clone(), frame.line()))
    }

    #[cold]
    pub fn warning(&mut self, message: impl Piece) -> Result {
        self.raise_here(Level::WARNING, &cat!(message))
    }

    #[cold]
    pub fn notice(&mut self, message: impl Piece) -> Result {
        self.raise_here(Level::NOTICE, &cat!(message))
    }

    #[cold]
    pub fn deprecated(&mut self, message: impl Piece) -> Result {
        self.raise_here(Level::DEPRECATED, &cat!(message))
    }

    pub(crate) fn raise_here(&mut self, level: Level, message: &[u8]) -> Result {
        let (file, line) = self.script_location();
        self.raise_at(level, self.as_html(message).as_deref().unwrap_or(message), &file, line)
    }

    /// What `html_errors` makes of a message that starts with the builtin which reports it: escaped, and linked to its manual page.
    fn as_html(&self, message: &[u8]) -> Option<Vec<u8>> {
        let end = memchr::memmem::find(message, b"): ").filter(|_| self.setting_is_on("html_errors"))? + 1;
        let name = &message[..memchr::memchr(b'(', message)?];
        let is_include = Include::ALL.iter().any(|&form| crate::include::keyword(form).as_bytes() == name);
        (is_include || self.called_name() == name).then_some(())?;
        let link = self.current_setting("docref_root").filter(|root| !root.is_empty()).map(|root| {
            let page = String::from_utf8_lossy(name).to_lowercase();
            let page = if page.contains("::") {
                page.replace("::__", "::").replace("::", ".")
            } else {
                format!("function.{page}")
            };
            let page = cat!(page.replace('_', "-"), self.current_setting("docref_ext").unwrap_or_default());
            cat!(" [<a href='", root, page, "'>", page, "</a>]")
        });
        Some(cat!(escape_html(&message[..end]), link.unwrap_or_default(), escape_html(&message[end..])))
    }

    /// Gives a diagnostic to the script's handler, or else shows it. A fatal one that is not handled ends the request.
    pub fn raise_at(&mut self, level: Level, message: &[u8], file: &Str, line: u32) -> Result {
        let report = Report::new(level, message, file, line);
        if self.offer_to_handler(&report)? {
            Ok(())
        } else if is_fatal(level) {
            Err(self.fail_with_trace(report))
        } else {
            self.publish(report)
        }
    }

    /// Shows a diagnostic about the configuration. It is the process's output, so it starts no response, and ends none.
    pub fn report_at_start_up(&mut self, level: Level, message: impl Piece) -> Result {
        let ((file, line), response) = (self.script_location(), std::mem::take(&mut self.request.output));
        let outcome = self.publish(Report::new(level, &cat!("PHP Startup: ", message), &file, line));
        self.flush_sink();
        self.request.output = response;
        outcome
    }

    /// Ends the request with a fatal error.
    #[cold]
    pub fn fatal_error(&mut self, message: impl Piece) -> Throw {
        let (file, line) = self.script_location();
        self.fatal_at(Level::ERROR, &cat!(message), &file, line)
    }

    #[cold]
    pub fn fatal_at(&mut self, level: Level, message: &[u8], file: &Str, line: u32) -> Throw {
        self.fail_with_trace(Report::new(level, message, file, line))
    }

    fn fail_with_trace(&mut self, mut report: Report) -> Throw {
        if self.setting_is_on("fatal_error_backtraces") {
            let trace = self.capture_trace(0, self.exception_trace_options());
            report.trace = self.trace_to_array(&trace).ok();
        }
        self.request.unwind = None;
        // Whatever an output handler throws now gives way to the error.
        let _ = self.publish(report);
        self.abort_request()
    }

    /// Ends the request as a fatal error does, but in silence.
    pub(crate) fn abort_request(&mut self) -> Throw {
        crate::lifecycle::cancel_destructors();
        self.request.exit_status = FAILURE_STATUS;
        self.request.unwind = Some(Unwind::Fatal);
        Throw
    }

    /// Whether the script's handler has dealt with a diagnostic.
    fn offer_to_handler(&mut self, report: &Report) -> Result<bool> {
        let Report { level, message, file, line, .. } = report;
        let takes = |handler: &mut Handler| handler.levels & i64::from(level.0) != 0 && reaches_handlers(*level);
        // It is out of the way while it runs, so that its own warnings do not come back to it.
        let Some(handler) = self.request.errors.error_handlers.current.take_if(takes) else { return Ok(false) };
        let arguments = [Value::int(level.0.into()), message.into(), file.into(), Value::int((*line).into())];
        let result = self.call_target(&handler.target, &arguments);
        self.request.errors.error_handlers.current.get_or_insert(handler);
        Ok(result?.as_bool() != Some(false))
    }

    /// Records a diagnostic as the last one, and logs and shows it as the settings say.
    pub(crate) fn publish(&mut self, report: Report) -> Result {
        let is_core = matches!(report.level, Level::CORE_ERROR | Level::CORE_WARNING);
        let is_wanted =
            (is_core || self.request.error_level & i64::from(report.level.0) != 0) && !self.is_ignored_repeat(&report);
        self.request.errors.last = Some(report.clone());
        if let Some(gateway) = self.gateway.clone().filter(|_| is_fatal(report.level)) {
            gateway.note_failure(self);
        }
        if !is_wanted {
            return Ok(());
        }
        let trace = match &report.trace {
            Some(trace) => cat!("\nStack trace:\n", self.format_trace(trace)?),
            None => Vec::new(),
        };
        let (label, place) = (report.label(), cat!(" in ", report.file, " on line ", report.line, trace));
        let is_logged = self.setting_is_on("log_errors");
        if is_logged {
            self.log(&cat!("PHP ", label, ":  ", report.message, place));
        }
        let display = self.current_setting("display_errors").unwrap_or_default();
        if display.eq_ignore_ascii_case(b"stderr") || *display == *b"2" {
            if !is_logged || self.log_path().is_some() {
                self.write_standard_error(&cat!(label, ": ", report.message, place, "\n"));
            }
            return Ok(());
        }
        if !is_on(&display) && !display.eq_ignore_ascii_case(b"stdout") {
            return Ok(());
        }
        let body = if self.setting_is_on("html_errors") {
            let is_escaped = matches!(report.level, Level::ERROR | Level::PARSE);
            let message = if is_escaped { escape_html(&report.message) } else { report.message.to_vec() };
            let place = cat!(" in <b>", report.file, "</b> on line <b>", report.line, "</b><br />", trace);
            cat!("<br />\n<b>", label, "</b>:  ", message, place)
        } else {
            cat!("\n", label, ": ", report.message, place)
        };
        let [before, after] =
            ["error_prepend_string", "error_append_string"].map(|name| self.current_setting(name).unwrap_or_default());
        self.write_output(&cat!(before, body, "\n", after))
    }

    fn is_ignored_repeat(&self, report: &Report) -> bool {
        self.request.errors.last.as_ref().is_some_and(|last| {
            last.message == report.message
                && self.setting_is_on("ignore_repeated_errors")
                && ((last.line == report.line && last.file == report.file)
                    || self.setting_is_on("ignore_repeated_source"))
        })
    }

    /// Calls a builtin that does not throw, even while the request is unwinding. `None` if there is no such builtin.
    fn ask_builtin(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        self.find_function(name.as_bytes()).filter(|func| func.unit.is_builtin())?;
        let pending = self.request.unwind.take();
        let result = (self as &mut howdah_ext_api::linked::Context).call_function(name, arguments).ok();
        self.request.unwind = pending;
        result
    }

    fn log_path(&self) -> Option<Str> {
        self.current_setting("error_log").filter(|path| !path.is_empty())
    }

    /// Adds a line to the file or system log that `error_log` names, or failing that to standard error.
    pub fn log(&mut self, message: &[u8]) {
        self.flush_sink();
        let mode = self.current_setting("error_log_mode").and_then(|mode| u32::from_str_radix(mode.as_utf8()?, 8).ok());
        let mode = mode.filter(|mode| (1..=0o777).contains(mode)).unwrap_or(0o644);
        let path = self.log_path();
        if path.as_deref() == Some(b"syslog")
            && self.ask_builtin("syslog", &[i64::from(libc::LOG_NOTICE).into(), message.into()]).is_some()
        {
            return;
        }
        let local_time = path.as_ref().and_then(|_| self.ask_builtin("date", &["[d-M-Y H:i:s e] ".into()])?.into_str());
        let append = |path: Str| {
            let time = local_time.map_or_else(log_timestamp, |time| time.to_vec());
            let mut file =
                OpenOptions::new().create(true).append(true).mode(mode).open(OsStr::from_bytes(&path)).ok()?;
            file.write_all(&cat!(time, message, "\n")).ok()
        };
        if path.and_then(append).is_none() {
            let time = if self.has_gateway() { log_timestamp() } else { Vec::new() };
            self.write_standard_error(&cat!(time, message, "\n"));
        }
    }

    /// Writes to descriptor 2, after whatever is waiting for descriptor 1.
    pub fn write_standard_error(&mut self, bytes: &[u8]) {
        self.flush_sink();
        // There is nowhere left to report a failure.
        let _ = std::io::stderr().write_all(bytes);
    }

    /// How much an exception's trace holds.
    pub(crate) fn exception_trace_options(&self) -> TraceOptions {
        TraceOptions { has_arguments: !self.request.settings.traces_omit_arguments, has_objects: false, limit: None }
    }
}
