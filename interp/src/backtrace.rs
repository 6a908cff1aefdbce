//! Stack traces. Taking one copies a few words of each frame; the array that scripts see is built only on demand.

use howdah_bytecode::{ClassKind, FunctionFlags, Op, op::Include};
use howdah_value::{Array, NativeState, Object, Result, Str, StrBuf, Tracer, Value, View, cat, interned, number};

use crate::class::{Class, ClassFlags};
use crate::{FramePtr, Func, Instr, Vm};

/// How many calls a trace has room for at first.
const USUAL_DEPTH: usize = 16;
const MAX_ENTRY_KEYS: usize = 7;

/// What a trace holds beyond functions and lines.
#[derive(Clone, Copy)]
pub struct TraceOptions {
    pub has_arguments: bool,
    /// Each method's `$this`.
    pub has_objects: bool,
    /// The most calls to show.
    pub limit: Option<usize>,
}

/// The frames at one moment, innermost first. It is the native state of every throwable.
#[derive(Default)]
pub struct Backtrace {
    calls: Vec<Call>,
    /// For each call, its object if those are kept, then its arguments.
    values: Array,
    has_arguments: bool,
    has_objects: bool,
}

/// An instruction of a script's function.
#[derive(Clone, Copy)]
struct Site(&'static Func, *const Instr);

struct Call {
    func: &'static Func,
    /// Absent if the library made the call.
    site: Option<Site>,
    argument_count: u32,
    has_this: bool,
    /// Whether the arguments are followed by the array of a variadic parameter that collected named ones.
    has_named: bool,
}

impl NativeState for Backtrace {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.array(&self.values);
    }
}

impl Site {
    fn of(frame: FramePtr) -> Option<Self> {
        frame.is_script().then(|| Self(frame.func, frame.pc))
    }

    /// The form of `include` at this site, if it is one.
    fn include(self) -> Option<Include> {
        let code = self.0.code()?;
        let instruction = &code.body().code[code.index_of(self.1)? as usize];
        (instruction.op == Op::Include).then(|| Include::ALL[usize::from(instruction.x)])
    }
}

/// The frame that a trace says has made a call. Constant expressions that read each other count as one.
fn site_of(frame: FramePtr) -> Option<FramePtr> {
    let is_initializer = |frame: &FramePtr| frame.func.flags.contains(FunctionFlags::INITIALIZER);
    if is_initializer(&frame) { frame.chain().find(|caller| !is_initializer(caller)) } else { frame.apparent_caller() }
}

/// Whether traces show the call of a frame.
fn is_shown(frame: FramePtr, is_innermost: bool) -> bool {
    let flags = frame.func.flags;
    if flags.contains(FunctionFlags::INITIALIZER) {
        let is_elsewhere =
            |caller: FramePtr| (caller.line(), &caller.func.unit.path) != (frame.line(), &frame.func.unit.path);
        let has_begun = is_innermost && frame.is_script() && !frame.pc.is_null();
        return has_begun && site_of(frame).is_some_and(|caller| caller.is_script() && is_elsewhere(caller));
    }
    match frame.caller {
        _ if frame.is_forwarding() => false,
        None => !flags.contains(FunctionFlags::TOP_LEVEL),
        // What library code in PHP asks of the library is part of its own work.
        Some(caller) if caller.func.native.is_none() => frame.is_script() || caller.is_script(),
        // So is stepping a generator.
        Some(_) => !frame.func.scope.is_some_and(|class| class.flags.contains(ClassFlags::GENERATOR)),
    }
}

impl Vm {
    /// The calls that are under way, but for the innermost `skipped`. A fiber's are followed by its resumer's.
    pub fn capture_trace(&self, skipped: usize, options: TraceOptions) -> Backtrace {
        self.trace_of(self.frames_across_fibers(self.frames().nth(skipped)), options)
    }

    /// The calls of some frames, which come innermost first.
    pub fn trace_of(&self, frames: impl Iterator<Item = FramePtr>, options: TraceOptions) -> Backtrace {
        let mut frames = frames.peekable();
        let innermost = frames.peek().copied();
        let TraceOptions { has_arguments, has_objects, limit } = options;
        let mut trace =
            Backtrace { calls: Vec::with_capacity(USUAL_DEPTH), values: Array::new(), has_arguments, has_objects };
        let limit = limit.unwrap_or(usize::MAX);
        for frame in frames.filter(|&frame| is_shown(frame, Some(frame) == innermost)) {
            if trace.calls.len() >= limit {
                break;
            }
            let surplus = self.surplus_of(frame).map(Value::clone_unref);
            trace.add(frame.func, frame.this_object(), frame.argument_values().chain(surplus));
            if has_arguments && frame.func.is_variadic() {
                trace.add_named(frame.variadic_arguments());
            }
            // A generator that waits in `yield from` has no frame, but shows as the caller.
            for waiting in self.delegators(frame).iter().filter_map(|generator| self.generator_progress(generator)) {
                trace.set_last_site(Some(Site(waiting.func, waiting.pc)).filter(|site| !site.0.unit.is_builtin()));
                trace.add(waiting.func, waiting.this.as_ref(), waiting.arguments.values().cloned());
            }
            trace.set_last_site(site_of(frame).and_then(Site::of));
        }
        trace.calls.truncate(limit);
        trace
    }
}

impl Backtrace {
    #[inline]
    fn add(&mut self, func: &'static Func, this: Option<&Object>, arguments: impl Iterator<Item = Value>) {
        if let Some(this) = this.filter(|_| self.has_objects) {
            self.values.push(this);
        }
        let before = self.values.len();
        if self.has_arguments {
            arguments.for_each(|argument| self.values.push(argument));
        }
        let argument_count = (self.values.len() - before) as u32;
        self.calls.push(Call { func, site: None, argument_count, has_this: this.is_some(), has_named: false });
    }

    fn add_named(&mut self, variadic: Option<Array>) {
        if let (Some(call), Some(variadic)) = (self.calls.last_mut(), variadic.filter(|variadic| !variadic.is_list())) {
            call.has_named = true;
            self.values.push(variadic);
        }
    }

    fn set_last_site(&mut self, site: Option<Site>) {
        self.calls.last_mut().into_iter().for_each(|call| call.site = site);
    }
}

/// Sets an entry's key. The keys recur, so entries share a shape.
#[inline(always)]
fn set(entry: &mut Array, key: Str, value: impl Into<Value>) {
    *entry.field(&key) = value.into();
}

impl Vm {
    /// A trace as `debug_backtrace` returns it.
    pub fn trace_to_array(&mut self, trace: &Backtrace) -> Result<Array> {
        let mut values = trace.values.values();
        let mut entries = Array::with_capacity(trace.calls.len());
        for call in &trace.calls {
            let mut entry = Array::with_capacity(MAX_ENTRY_KEYS);
            if let Some(site) = call.site {
                set(&mut entry, interned!("file"), &site.0.unit.path);
                set(&mut entry, interned!("line"), i64::from(site.0.line_at(site.1)));
            }
            let object = if call.has_this && trace.has_objects { values.next() } else { None };
            let arguments: Vec<_> = values.by_ref().take(call.argument_count as usize).collect();
            let variadic = if call.has_named { values.next().and_then(Value::as_array) } else { None };
            if call.func.flags.contains(FunctionFlags::TOP_LEVEL) {
                let form = call.site.and_then(Site::include).unwrap_or(Include::Include);
                if form != Include::Eval && trace.has_arguments && !entries.is_empty() {
                    set(&mut entry, interned!("args"), Array::from_iter([&call.func.unit.path]));
                }
                set(&mut entry, interned!("function"), crate::include::keyword(form));
            } else if call.func.flags.contains(FunctionFlags::INITIALIZER) {
                set(&mut entry, interned!("function"), "[constant expression]");
            } else {
                set(&mut entry, interned!("function"), &call.func.name);
                if let Some(class) = call.func.scope {
                    set(&mut entry, interned!("class"), class.name());
                    object.inspect(|&object| set(&mut entry, interned!("object"), object.clone()));
                    set(&mut entry, interned!("type"), if call.has_this { interned!("->") } else { interned!("::") });
                }
                if trace.has_arguments {
                    set(&mut entry, interned!("args"), self.trace_arguments(call.func, &arguments, variadic)?);
                }
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn trace_arguments(&mut self, func: &Func, positional: &[&Value], variadic: Option<&Array>) -> Result<Array> {
        let mut arguments = Array::with_capacity(positional.len());
        for (argument, position) in positional.iter().zip(0..) {
            arguments.push(self.conceal_sensitive(func, position, argument)?);
        }
        for (name, argument) in variadic.into_iter().flatten().filter(|(key, _)| key.as_int().is_none()) {
            arguments.set(name, self.conceal_sensitive(func, func.param_count, argument)?);
        }
        Ok(arguments)
    }

    /// Wraps an argument if its parameter is marked `#[\SensitiveParameter]`.
    fn conceal_sensitive(&mut self, func: &Func, position: u32, argument: &Value) -> Result<Value> {
        let mut attributes = func.parameter(position).into_iter().flat_map(|param| &param.annotations.attributes);
        if !attributes.any(|attribute| attribute.name.eq_ignore_ascii_case(b"SensitiveParameter")) {
            return Ok(argument.clone_unref());
        }
        let class = self.builtin_class("SensitiveParameterValue");
        let wrapper = self.instantiate(class)?;
        wrapper.replace_slot(0, argument.clone_unref());
        Ok(wrapper.into())
    }

    /// A trace as `getTraceAsString` gives it.
    pub fn format_trace(&mut self, trace: &Array) -> Result<Str> {
        let mut text = StrBuf::new();
        let count = self.write_trace_entries(&mut text, trace)?;
        text.extend(&cat!("#", count, " {main}"));
        Ok(text.finish())
    }

    /// Writes a line for each entry of a trace, which a script may have tampered with, and returns their number.
    pub fn write_trace_entries(&mut self, text: &mut StrBuf, trace: &Array) -> Result<usize> {
        let mut count = 0;
        for (key, entry) in trace {
            let Some(entry) = entry.as_array() else {
                self.warning(cat!("Expected array for frame ", key.as_int().unwrap_or(0)))?;
                continue;
            };
            text.extend(&cat!("#", count, " "));
            self.write_trace_location(text, entry)?;
            for key in ["class", "type", "function"] {
                match entry.get(key).map(Value::as_str) {
                    Some(Some(part)) => text.extend(part.split(|&byte| byte == 0).next().unwrap_or_default()),
                    Some(None) => {
                        self.warning(cat!("Value for ", key, " is not a string")).map(|()| text.extend(b"[unknown]"))?
                    }
                    None => {}
                }
            }
            text.push(b'(');
            match entry.get("args").map(Value::as_array) {
                Some(Some(arguments)) => self.write_trace_arguments(text, arguments),
                Some(None) => self.warning("args element is not an array")?,
                None => {}
            }
            text.extend(b")\n");
            count += 1;
        }
        Ok(count)
    }

    fn write_trace_location(&mut self, text: &mut StrBuf, entry: &Array) -> Result {
        match entry.get("file").map(Value::as_str) {
            None => text.extend(b"[internal function]: "),
            Some(None) => self.warning("File name is not a string").map(|()| text.extend(b"[unknown file]: "))?,
            Some(Some(file)) => {
                let line = entry.get("line").map(Value::as_int);
                if line == Some(None) {
                    self.warning("Line is not an int")?;
                }
                text.extend(&cat!(file, "(", line.flatten().unwrap_or(0), "): "));
            }
        }
        Ok(())
    }

    fn write_trace_arguments(&self, text: &mut StrBuf, arguments: &Array) {
        for (position, (key, argument)) in arguments.iter().enumerate() {
            if position > 0 {
                text.extend(b", ");
            }
            if let Some(name) = key.as_bytes() {
                text.extend(&cat!(name, ": "));
            }
            self.write_summary(text, &argument.unref());
        }
    }

    /// Writes a value in brief, as a trace shows an argument.
    pub fn write_summary(&self, text: &mut StrBuf, value: &Value) {
        self.write_scalar(text, value, self.integer_setting("zend.exception_string_param_max_len") as usize);
    }

    /// As [`Vm::write_summary`], showing at most `limit` bytes of a string.
    pub fn write_scalar(&self, text: &mut StrBuf, value: &Value, limit: usize) {
        match value.view() {
            View::Bool(flag) => text.extend(if flag { b"true" } else { b"false" }),
            View::Int(int) => text.push_int(int),
            View::Float(float) => {
                let start = text.len();
                number::write_float(text, float, self.request.settings.precision);
                if float.is_finite() && !text[start..].contains(&b'.') {
                    text.extend(b".0");
                }
            }
            View::Str(string) => {
                let shown = string.len().min(limit);
                text.push(b'\'');
                string[..shown].iter().for_each(|&byte| write_escaped(text, byte));
                text.extend(if shown < string.len() { b"...'" } else { b"'" });
            }
            View::Array(_) => text.extend(b"Array"),
            View::Object(object) => text.extend(&summarize_object(object)),
            View::Resource(resource) => text.extend(&cat!("Resource id #", resource.id())),
            _ => text.extend(b"NULL"),
        }
    }
}

fn summarize_object(object: &Object) -> Vec<u8> {
    let case = (Class::of(object).kind == ClassKind::Enum).then(|| object.slot(0).into_str()).flatten();
    case.map_or_else(|| cat!("Object(", object.display_name(), ")"), |case| cat!(object.class_name(), "::", case))
}

fn write_escaped(text: &mut StrBuf, byte: u8) {
    match byte {
        b'\n' => text.extend(b"\\n"),
        b'\r' => text.extend(b"\\r"),
        b'\t' => text.extend(b"\\t"),
        0x0B => text.extend(b"\\v"),
        0x0C => text.extend(b"\\f"),
        0x1B => text.extend(b"\\e"),
        b'\\' => text.extend(b"\\\\"),
        b' '..=b'~' => text.push(byte),
        _ => text.extend(format!("\\x{byte:02X}").as_bytes()),
    }
}
