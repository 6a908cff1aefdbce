//! `include`, `require` and `eval`: finding the source, and starting its unit.

use std::io;
use std::os::unix::ffi::OsStrExt;

use howdah_bytecode::Diagnostic;
use howdah_bytecode::op::{Include, Intrinsic};
use howdah_bytecode::{FunctionFlags, LazyBody};
use howdah_compiler::{CompileError, ErrorKind, Options, SourceKind};
use howdah_ext_api::linked::{Context, DecodedScript, Fetched, SourceWrappers};
use howdah_ext_api::reason;
use howdah_value::{Level, Result, Str, Throw, Value, cat};

use crate::source_file::{CanonicalFolders, as_path};
use crate::{FileKind, FoundFile, FramePtr, LoadFailure, LoadedUnit, NameMap, Vm};

/// What a request has included.
#[derive(Default)]
pub(crate) struct Includes {
    files: NameMap<()>,
    pub folders: CanonicalFolders,
    /// The frame that is opening a file, and how. Warnings name the keyword meanwhile.
    pub(crate) opening: Option<(Option<FramePtr>, Include)>,
}

/// What has become of a file that was asked for.
enum Opened {
    Unit(&'static LoadedUnit),
    AlreadyIncluded,
    Unreadable,
    /// With the reason.
    Missing(String),
}

pub(crate) fn keyword(form: Include) -> &'static str {
    match form {
        Include::Include => "include",
        Include::IncludeOnce => "include_once",
        Include::Require => "require",
        Include::RequireOnce => "require_once",
        Include::Eval => "eval",
    }
}

impl Vm {
    /// The canonical paths of the request's files, in the order of their first inclusion.
    pub fn included_files(&self) -> impl Iterator<Item = &Str> {
        self.request.includes.files.keys()
    }

    /// Runs a file or a string of code in the current frame's scope.
    pub fn include(&mut self, form: Include, operand: &Value) -> Result<Value> {
        let operand = operand.to_str(self)?;
        self.check_native_stack()?;
        let includer = self.frame;
        let opened =
            if form == Include::Eval { Opened::Unit(self.compile_eval(&operand)?) } else { self.open(form, &operand)? };
        match opened {
            Opened::Unit(unit) => {
                // A handler finds a file's functions and classes declared, and autoloaders count on that.
                let has_handler = self.request.errors.error_handlers.current.is_some();
                self.hoist(unit, has_handler && form != Include::Eval)?;
                self.run_top_level(unit, includer, crate::FrameFlags::empty())
            }
            Opened::AlreadyIncluded => Ok(Value::TRUE),
            Opened::Missing(reason) => self.report_failure(form, &operand, Some(&reason)).map(|()| Value::FALSE),
            Opened::Unreadable => self.report_failure(form, &operand, None).map(|()| Value::FALSE),
        }
    }

    /// Does what PHP does while it compiles a file.
    pub(crate) fn hoist(&mut self, unit: &'static LoadedUnit, reports_last: bool) -> Result {
        let all = &unit.unit.diagnostics[..];
        let (early, late) = all.split_at(if reports_last { 0 } else { all.len() });
        self.raise_compiled(early, &unit.path)?;
        self.hoist_functions(unit)?;
        self.hoist_classes(unit)?;
        self.raise_compiled(late, &unit.path)
    }

    fn compile_eval(&mut self, code: &[u8]) -> Result<&'static LoadedUnit> {
        let (file, line) = self.script_location();
        self.compile_source(&cat!(file, "(", line, ") : eval()'d code"), code, SourceKind::Eval)
    }

    /// The unit for source that is no file, under the name that messages show.
    pub(crate) fn compile_source(
        &mut self,
        name: &[u8],
        source: &[u8],
        kind: SourceKind,
    ) -> Result<&'static LoadedUnit> {
        self.decoded_unit(name, source, self.compiler_options(kind))?.map_err(|failure| match failure {
            LoadFailure::Compile(error) => self.reject_source(&error, &Str::new(name)),
            LoadFailure::Read(error) => self.fatal_error(reason(&error)),
        })
    }

    /// The unit for source that may be in another encoding than the internal one.
    fn decoded_unit(
        &mut self,
        name: &[u8],
        source: &[u8],
        options: Options,
    ) -> Result<std::result::Result<&'static LoadedUnit, LoadFailure>> {
        let decoder = self.libraries.iter().find_map(|library| library.script_decoder());
        let Some(decode) = decoder.filter(|_| options.is_multibyte && options.kind != SourceKind::Eval) else {
            return Ok(self.source_unit(name, source, options));
        };
        let DecodedScript { text, halt_offset, warnings } = decode(self, source);
        for (message, line) in warnings {
            self.raise_at(Level::COMPILE_WARNING, &message, &Str::new(name), line)?;
        }
        Ok(self.source_unit(name, &text, Options { halt_offset, ..options }))
    }

    /// Compiles a script that is only being checked, past every cache, and keeps no more than declaring it takes.
    pub(crate) fn compile_declarations(&mut self, name: &[u8], source: &[u8]) -> Result<&'static LoadedUnit> {
        let compiled = self.loader.compile(source, &self.compiler_options(SourceKind::Script));
        let mut unit = compiled.map_err(|error| self.reject_source(&error, &Str::new(name)))?;
        for function in
            unit.functions.iter_mut().filter(|function| !function.flags.contains(FunctionFlags::INITIALIZER))
        {
            function.body = LazyBody::default();
        }
        Ok(self.keep_unit(unit, name))
    }

    /// The unit for a file, which counts as included from then on. The inner error is why it cannot be read.
    pub(crate) fn compile_file(
        &mut self,
        FoundFile { path, kind }: &FoundFile,
    ) -> Result<io::Result<&'static LoadedUnit>> {
        let name = Str::intern(path.as_os_str().as_bytes());
        // PHP skips a `#!` line in included files too.
        let options = self.compiler_options(SourceKind::Script);
        let loaded = match *kind {
            FileKind::Regular(stamp) if !options.is_multibyte || self.loader.is_authoritative() => {
                self.file_unit(path, stamp, options)
            }
            // A pipe can be read only once, and what a file decodes to depends on the request's settings.
            _ => match std::fs::read(path) {
                Ok(source) => self.decoded_unit(&name, &source, options)?,
                Err(error) => Err(LoadFailure::Read(error)),
            },
        };
        let unit = match loaded {
            Ok(unit) => Ok(unit),
            Err(LoadFailure::Read(error)) => return Ok(Err(error)),
            Err(LoadFailure::Compile(error)) => Err(self.reject_source(&error, &name)),
        };
        self.request.includes.files.insert(name, ());
        unit.map(Ok)
    }

    /// What the current settings ask of the compiler.
    pub fn compiler_options(&self, kind: SourceKind) -> Options {
        let assertions = self.integer_setting("zend.assertions") >= 0;
        let calls_intrinsics = self.request.definitions.defeats_intrinsic
            || Intrinsic::ALL.iter().any(|builtin| self.is_disabled_function(builtin.name().as_bytes()));
        let is_observed = !self.observers.is_empty();
        Options {
            kind,
            short_open_tag: self.setting_is_on("short_open_tag"),
            assertions,
            calls_intrinsics,
            is_observed,
            is_multibyte: self.setting_is_on("zend.multibyte"),
            halt_offset: None,
        }
    }

    fn reject_source(&mut self, error: &CompileError, file: &Str) -> Throw {
        if let Err(throw) = self.raise_compiled(&error.diagnostics, file) {
            return throw;
        }
        match error.kind {
            ErrorKind::Parse => self.error_at("ParseError", &error.message, file, error.line),
            ErrorKind::Compile => self.error_at("CompileError", &error.message, file, error.line),
            ErrorKind::Fatal => {
                self.fatal_at(Level::COMPILE_ERROR, &crate::unit::with_path(&error.message, file), file, error.line)
            }
        }
    }

    fn raise_compiled(&mut self, diagnostics: &[Diagnostic], file: &Str) -> Result {
        diagnostics.iter().try_for_each(|Diagnostic { level, message, line }| {
            self.raise_at(Level(*level), &crate::unit::with_path(message, file), file, *line)
        })
    }

    fn open(&mut self, form: Include, path: &Str) -> Result<Opened> {
        let is_once = matches!(form, Include::IncludeOnce | Include::RequireOnce);
        if path.is_empty() {
            return Err(self.error("ValueError", "Path must not be empty"));
        }
        if is_once && self.request.includes.files.contains_key(path) {
            return Ok(Opened::AlreadyIncluded);
        }
        if let Some((wrappers, url)) = self.on_behalf_of(form, |cx| Self::of(cx).resolve_url(path))? {
            return self.open_url(form, wrappers, &url);
        }
        let local = path.strip_prefix(b"file://").unwrap_or(path);
        let found = self.search_include_path(as_path(local));
        if !self.on_behalf_of(form, |cx| cx.may_reach(found.as_ref().map_or(as_path(local), |file| &file.path)))? {
            return Ok(Opened::Missing(reason(&io::Error::from_raw_os_error(libc::EPERM))));
        }
        let file = match found {
            // A device or a pipe may never end.
            Ok(FoundFile { kind: FileKind::Special, .. }) => return Ok(Opened::Missing("Not a regular file".into())),
            Ok(found) => found,
            Err(error) => return Ok(Opened::Missing(reason(&error))),
        };
        if is_once && self.request.includes.files.contains_key(&Str::new(file.path.as_os_str().as_bytes())) {
            return Ok(Opened::AlreadyIncluded);
        }
        let unit = self.compile_file(&file)?;
        Ok(unit.map_or_else(|error| Opened::Missing(reason(&error)), Opened::Unit))
    }

    /// Runs library code, whose warnings name the keyword.
    fn on_behalf_of<T>(&mut self, form: Include, action: impl FnOnce(&mut Context) -> T) -> T {
        let outer = self.request.includes.opening.replace((self.frame, form));
        let result = action(self);
        self.request.includes.opening = outer;
        result
    }

    /// The URL that a name stands for along `include_path`, if a stream wrapper serves it.
    pub fn resolve_url(&mut self, name: &Str) -> Result<Option<(&'static SourceWrappers, Str)>> {
        let Some(wrappers) = self.libraries.iter().find_map(|library| library.source_wrappers()) else {
            return Ok(None);
        };
        Ok((wrappers.resolve)(self, name)?.map(|url| (wrappers, url)))
    }

    /// Reads source through the library's stream wrappers.
    fn open_url(&mut self, form: Include, wrappers: &SourceWrappers, url: &Str) -> Result<Opened> {
        let is_once = matches!(form, Include::IncludeOnce | Include::RequireOnce);
        if is_once && self.request.includes.files.contains_key(url) {
            return Ok(Opened::AlreadyIncluded);
        }
        let (path, text) = match self.on_behalf_of(form, |cx| (wrappers.fetch)(cx, url))? {
            Fetched::Source { path, text } => (path, text),
            Fetched::Missing(reason) => return Ok(Opened::Missing(reason)),
            Fetched::Unreadable => return Ok(Opened::Unreadable),
        };
        if self.request.includes.files.insert(path.clone(), ()).is_some() && is_once {
            return Ok(Opened::AlreadyIncluded);
        }
        self.compile_source(&path, &text, SourceKind::File).map(Opened::Unit)
    }

    fn report_failure(&mut self, form: Include, path: &[u8], why_unopened: Option<&str>) -> Result {
        let shown = path.split(|&byte| byte == 0).next().unwrap_or_default();
        if let Some(reason) = why_unopened.filter(|_| shown.len() == path.len()) {
            self.warning(cat!(keyword(form), "(", path, "): Failed to open stream: ", reason))?;
        }
        let searched = cat!("(include_path='", self.current_setting("include_path").unwrap_or_default(), "')");
        if matches!(form, Include::Require | Include::RequireOnce) {
            return Err(self.error("Error", cat!("Failed opening required '", shown, "' ", searched)));
        }
        self.warning(cat!(keyword(form), "(): Failed opening '", shown, "' for inclusion ", searched))
    }
}
