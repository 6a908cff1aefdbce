//! What joins the machine to a web server, in place of the command line.

use std::mem;
use std::rc::Rc;

use howdah_value::{Array, Result};

use crate::{Script, Source, Vm};

/// A web server, as the machine sees it.
pub trait Gateway {
    /// `PHP_SAPI`.
    fn name(&self) -> &'static str;

    /// Applies the request's own settings and binds its input. The libraries' hooks run next.
    fn begin(&self, vm: &mut Vm) -> Result;

    /// Runs the request's scripts, with [`Vm::run_file`].
    fn run(&self, vm: &mut Vm) -> Result;

    /// `$_SERVER`, but for the request's time.
    fn server_variables(&self) -> Array;

    /// Called on a fatal error, before it is shown.
    fn note_failure(&self, vm: &mut Vm);

    /// Sends the status and headers. Called once for each response, before any of its body.
    fn send_head(&self, vm: &mut Vm);

    /// Takes part of the body, and says whether the client is still there.
    fn write(&self, bytes: &[u8]) -> bool;

    /// Sends the body so far, and says whether the client is still there.
    fn flush(&self) -> bool;

    /// Called when the request has no more to say, before its memory is freed.
    fn end(&self, vm: &mut Vm);
}

impl Vm {
    /// Makes this a server's machine, whose requests are run by [`Vm::answer`].
    pub fn set_gateway(&mut self, gateway: Rc<dyn Gateway>) {
        self.gateway = Some(gateway);
        // Without inotify, each path is looked up anew.
        self.watched_paths = howdah_watch::WatchedPaths::new().ok();
    }

    /// Whether requests come from a web server.
    pub fn has_gateway(&self) -> bool {
        self.gateway.is_some()
    }

    /// `PHP_SAPI`.
    pub fn sapi_name(&self) -> &'static str {
        self.gateway.as_ref().map_or("cli", |gateway| gateway.name())
    }

    /// Hides builtin functions and constants from scripts, which may then declare those names themselves.
    pub fn withhold(&mut self, names: &[&'static str]) {
        self.withheld.extend(names);
    }

    /// Runs the gateway's request, and returns its exit status.
    pub fn answer(&mut self) -> i32 {
        self.serve(Script::new(Source::StandardInput), |vm, _| vm.gateway.clone().map_or(Ok(()), |web| web.run(vm)))
    }

    /// Lets a script that is still running answer another web request: nothing has been sent, the superglobals are
    /// fresh, and the time limit starts again.
    pub fn start_next_response(&mut self) {
        self.reopen_output();
        self.reset_superglobals();
        drop(mem::take(&mut self.request.errors.last));
        self.set_time_limit(self.integer_setting("max_execution_time"));
    }
}
