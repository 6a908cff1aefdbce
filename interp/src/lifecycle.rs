//! A request from start to end, in PHP's order.

use std::io::Read;
use std::mem;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_bytecode::op::Include;
use howdah_compiler::SourceKind;
use howdah_value::{Object, Result, Str, Value, cat, heap};

use crate::diagnostics::FAILURE_STATUS;
use crate::output::Output;
use crate::superglobals::STANDARD_INPUT_NAME;
use crate::{LoadedUnit, Moment, OutputPhase, Script, Source, Vm};

/// How many exceptions in a row may come of reporting the one before.
const MAX_UNCAUGHT: u32 = 64;

/// The live objects, by rising id. It takes in those that are made meanwhile.
pub(crate) fn live_objects() -> impl Iterator<Item = Object> {
    (1..).take_while(|&id| id < heap::object_id_limit()).filter_map(heap::object)
}

/// Sees to it that no object that exists now has its destructor run.
pub(crate) fn cancel_destructors() {
    live_objects().for_each(|object| object.set_needs_destructor(false));
    while let Some(paused) = heap::take_paused() {
        paused.resume();
    }
}

impl Vm {
    /// Does `work` on a script's source as one request, and returns the exit status.
    pub(crate) fn serve(&mut self, mut script: Script, work: impl FnOnce(&mut Self, &Source) -> Result) -> i32 {
        // SAFETY: the machine holds no mortal value between requests, and the caller's are not reached from here.
        let outer = unsafe { heap::enter() };
        self.request.output = Output::new(script.output.take());
        self.bind_initial_globals(&script);
        self.run_stage(|vm| {
            vm.apply_initial_settings()?;
            vm.gateway.clone().map_or(Ok(()), |gateway| gateway.begin(vm))?;
            vm.call_start_hooks()?;
            work(vm, &script.source)
        });
        self.run_stage(Self::call_shutdown_functions);
        self.run_stage(|vm| vm.destroy_objects().inspect_err(|_| cancel_destructors()));
        while !self.output_buffers().is_empty() {
            self.run_stage(|vm| vm.drain_output_buffer(OutputPhase::FINAL));
        }
        while self.request.started_libraries > 0 {
            self.run_stage(Self::call_end_hooks);
        }
        self.run_stage(Self::start_output);
        self.flush_sink();
        self.run_stage(Self::discard_fibers);
        heap::sweep_resources(|| self.run_stage(|_| Ok(())));
        self.flush_sink();
        match self.gateway.clone() {
            // The timer runs on, since the next request may be able to use it.
            Some(gateway) => gateway.end(self),
            None => self.set_time_limit(0),
        }
        let status = self.request.exit_status;
        if self.reports_leaks() {
            self.report_leaks();
        }
        if script.is_last {
            drop(mem::take(&mut self.request.states));
            mem::forget(mem::take(&mut self.request));
        } else {
            self.request.clear_cells();
            self.global_epoch += 1;
            drop(mem::take(&mut self.request));
            // SAFETY: the request and the cells held all that pointed into its heap.
            unsafe { heap::leave(outer) };
        }
        self.jit_request_ended();
        self.loader.request_ended();
        status
    }

    /// Tells the libraries that a request starts. A script that answers many web requests does so for each.
    pub fn call_start_hooks(&mut self) -> Result {
        self.request.started_libraries = self.libraries.len();
        (0..self.libraries.len()).try_for_each(|library| self.call_hook(library, Moment::RequestStart))
    }

    /// Tells the libraries that the request has ended, last to first. None is told twice.
    pub fn call_end_hooks(&mut self) -> Result {
        while let Some(library) = self.request.started_libraries.checked_sub(1) {
            self.request.started_libraries = library;
            self.call_hook(library, Moment::RequestEnd)?;
        }
        Ok(())
    }

    pub(crate) fn call_hook(&mut self, library: usize, moment: Moment) -> Result {
        self.libraries[library].hook(moment).map_or(Ok(()), |hook| hook(self, &Value::NULL, &[]).map(drop))
    }

    /// Runs one part of a request. Whatever cuts it short ends with it.
    fn run_stage(&mut self, stage: impl FnOnce(&mut Self) -> Result) {
        let mut outcome = stage(self).and_then(|()| self.settle());
        for attempt in 1.. {
            // A fatal error or an `exit` leaves nothing to catch.
            let Some(throwable) = outcome.err().and_then(|throw| self.catch_exception(throw).ok()) else { break };
            outcome = if attempt > MAX_UNCAUGHT { Err(self.abort_request()) } else { self.handle_uncaught(throwable) };
        }
        self.request.unwind = None;
        self.frame = None;
    }

    pub(crate) fn run_source(&mut self, source: &Source) -> Result {
        self.compile_script(source)?.map_or(Ok(()), |unit| self.run_main(unit).map(drop))
    }

    /// Runs a file as the request's own script. Gives what it returns, or nothing if it cannot be read.
    pub fn run_file(&mut self, path: &Path) -> Result<Option<Value>> {
        self.compile_main_file(path)?.map(|unit| self.run_main(unit)).transpose()
    }

    fn run_main(&mut self, unit: &'static LoadedUnit) -> Result<Value> {
        self.require_configured_file("auto_prepend_file")?;
        self.hoist(unit, false)?;
        let result = self.run_top_level(unit, None, crate::FrameFlags::IS_MAIN)?;
        self.require_configured_file("auto_append_file").map(|()| result)
    }

    fn compile_main_file(&mut self, path: &Path) -> Result<Option<&'static LoadedUnit>> {
        let unit = self.locate_source(path).ok().map(|file| self.compile_file(&file)).transpose()?;
        Ok(unit.and_then(|unit| unit.ok()))
    }

    pub(crate) fn lint_source(&mut self, source: &Source) -> Result {
        let name = match source {
            Source::File(path) => path.as_os_str().as_bytes(),
            Source::Code(_) | Source::StandardInput => STANDARD_INPUT_NAME,
        };
        self.run_stage(|vm| {
            let unit = match source {
                // Messages name the file as the user did, not by its canonical path.
                Source::File(path) if let Ok(text) = std::fs::read(path) => Some(vm.compile_declarations(name, &text)?),
                _ => vm.compile_script(source)?,
            };
            unit.map_or(Ok(()), |unit| vm.hoist(unit, false))
        });
        match self.request.exit_status {
            0 => self.write_output(&cat!("No syntax errors detected in ", name, "\n")),
            FAILURE_STATUS => self.write_output(&cat!("Errors parsing ", name, "\n")),
            _ => Ok(()),
        }
    }

    /// The unit of the request's own script, unless it cannot be read.
    fn compile_script(&mut self, source: &Source) -> Result<Option<&'static LoadedUnit>> {
        let (name, unit) = match source {
            Source::Code(code) => return self.compile_source(b"Command line code", code, SourceKind::Eval).map(Some),
            Source::StandardInput => {
                let mut text = Vec::new();
                let is_read = std::io::stdin().read_to_end(&mut text).is_ok();
                (
                    STANDARD_INPUT_NAME,
                    is_read.then(|| self.compile_source(STANDARD_INPUT_NAME, &text, SourceKind::Script)).transpose()?,
                )
            }
            Source::File(path) => (path.as_os_str().as_bytes(), self.compile_main_file(path)?),
        };
        if unit.is_none() {
            self.write_standard_error(&cat!("Could not open input file: ", name, "\n"));
            self.request.exit_status = 1;
        }
        Ok(unit)
    }

    fn require_configured_file(&mut self, setting: &str) -> Result {
        let path = self.current_setting(setting).filter(|path| !path.is_empty());
        path.map_or(Ok(()), |path| self.include(Include::Require, &path.into()).map(drop))
    }

    /// Runs code that has no caller. If the script's handler deals with an exception from it, all goes on.
    pub fn at_top_level(&mut self, action: impl FnOnce(&mut Self) -> Result) -> Result {
        action(self).or_else(|throw| self.catch_exception(throw).and_then(|throwable| self.handle_uncaught(throwable)))
    }

    /// Releases the objects that only a global holds, last global first; then destroys the rest in order of creation.
    fn destroy_objects(&mut self) -> Result {
        if !live_objects().any(|object| object.needs_destructor()) {
            return Ok(());
        }
        while self.release_unshared_globals()? {}
        for object in live_objects().filter(Object::needs_destructor) {
            object.set_needs_destructor(false);
            self.at_top_level(|vm| vm.destruct(&object))?;
        }
        Ok(())
    }

    fn release_unshared_globals(&mut self) -> Result<bool> {
        let names: Vec<Str> = self.variables(None).keys().map(|name| name.to_str()).collect();
        let mut has_released = false;
        for name in names.iter().rev() {
            let object = self.read_variable(None, name).and_then(Value::into_object);
            // One count is the variable's, and one this copy's. A variable that was made a reference is passed over.
            if object.is_some_and(|object| object.ref_count() == 2) {
                self.unset_variable(None, name);
                self.at_top_level(Self::settle)?;
                has_released = true;
            }
        }
        Ok(has_released)
    }
}
