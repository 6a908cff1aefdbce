//! Does what `php` would with a command line.

use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use howdah_interp::{Library, Script, Source, Vm, load_extension, locate_extension, register_extensions};
use howdah_optimizer::Optimizers;
use howdah_server::Routing;
use howdah_stdlib::StandardLibrary;

use crate::flags::{Action, Flags, USAGE};
use crate::loader::RepoLoader;
use crate::settings::{Settings, builtin_constant};
use crate::{Error, print, warn};

pub fn run(Flags { action, ini, server, profile, script, mut arguments }: Flags) -> Result<i32, Error> {
    // The process ends next, which frees the machine faster than dropping it would.
    let machine =
        || Settings::gather(&ini).and_then(|settings| machine(settings, script.clone())).map(ManuallyDrop::new);
    let source = match action {
        Action::Help => return print(USAGE),
        Action::Version => return print(&version()),
        Action::Serve => return crate::web::develop(server, script.as_deref(), &ini),
        Action::Lint => {
            let first = script.clone().map_or(Source::StandardInput, Source::File);
            let rest = arguments.into_iter().map(|path| Source::File(path.into()));
            return crate::lint::run([first].into_iter().chain(rest).collect(), machine);
        }
        Action::Shell => embedded(include_bytes!("shell.php")),
        Action::Report(flag, subject) => {
            arguments = [flag.into()].into_iter().chain(subject).collect();
            embedded(include_bytes!("reports.php"))
        }
        Action::RunCode(code) => Source::Code(code.into_vec()),
        Action::Run => script.clone().map_or(Source::StandardInput, Source::File),
    };
    let main = Script { arguments, is_last: true, ..Script::new(source) };
    let Some(profile) = profile else { return Ok(machine()?.run(main)) };
    let mut settings = Settings::gather(&ini)?;
    settings.jit.sample();
    crate::profile::run(&mut ManuallyDrop::new(self::machine(settings, script)?), main, &profile)
}

pub fn machine(mut settings: Settings, script: Option<PathBuf>) -> Result<Vm, Error> {
    if let Some(script) = script {
        settings.repo.set_script(script);
    }
    machine_for(settings, None)
}

/// A machine for a kind of server, or with none, for the command line.
pub fn machine_for(settings: Settings, routing: Option<&Routing>) -> Result<Vm, Error> {
    let libraries = libraries(&settings);
    let loader = RepoLoader::new(settings.repo, Optimizers::of(&libraries))?;
    let code_store = loader.code_store();
    let mut vm = Vm::new(libraries, Box::new(loader));
    vm.withhold(&howdah_stdlib_web::absent_builtins(routing));
    if let Some(options) = settings.jit.options() {
        vm.set_jit(Box::new(howdah_jit::Jit::new(options).with_store(Box::new(code_store))));
    }
    for (name, value) in &settings.values {
        vm.configure(name, value);
    }
    Ok(vm)
}

/// The standard library, the extensions that settings name, and those that are installed.
fn libraries(settings: &Settings) -> Vec<Box<dyn Library>> {
    // As in PHP, the script runs without an extension that fails.
    let report = |error| warn(format_args!("howdah: {error}"));
    let mut libraries: Vec<Box<dyn Library>> = vec![Box::new(StandardLibrary)];
    let extension_dir = settings.extension_dir();
    let named: Vec<_> = settings.extensions.iter().map(|name| locate_extension(name, extension_dir)).collect();
    for path in &named {
        load_extension(path, &libraries).map_or_else(report, |extension| libraries.push(extension));
    }
    register_extensions(&mut libraries, extension_dir, &named).into_iter().for_each(report);
    libraries
}

/// One of the command's own scripts.
fn embedded(script: &[u8]) -> Source {
    Source::Code(script.strip_prefix(b"<?php").unwrap_or(script).to_vec())
}

/// Starts as PHP's does, since tools read the language's version from there.
fn version() -> String {
    let php = builtin_constant(b"PHP_VERSION").unwrap_or_default();
    format!("PHP {} (cli) (NTS)\nHowdah {}\n", php.escape_ascii(), env!("CARGO_PKG_VERSION"))
}
