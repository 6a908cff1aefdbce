//! Does what `php` would with a command line.

use std::fs;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use howdah_interp::{Library, Script, Source, Vm};
use howdah_stdlib::StandardLibrary;

use crate::flags::{Action, Flags, USAGE};
use crate::loader::RepoLoader;
use crate::settings::{Settings, builtin_constant};
use crate::{Error, warn};

pub fn run(Flags { action, ini, script, arguments }: Flags) -> Result<i32, Error> {
    // The process ends next, which frees the machine faster than dropping it would.
    let machine =
        || Settings::gather(&ini).and_then(|settings| machine(settings, script.clone())).map(ManuallyDrop::new);
    let source = match action {
        Action::Help => return print(USAGE),
        Action::Version => return print(&version()),
        Action::Lint => {
            let mut vm = machine()?;
            let paths = [script].into_iter().chain(arguments.into_iter().map(|path| Some(path.into())));
            let statuses = paths.map(|path| source(path).map_or(1, |source| vm.lint(Script::new(source))));
            return Ok(statuses.max().unwrap_or(0));
        }
        Action::RunCode(code) => Some(Source::Code(code.into_vec())),
        Action::Run => source(script.clone()),
    };
    let Some(source) = source else { return Ok(1) };
    Ok(machine()?.run(Script { arguments, is_last: true, ..Script::new(source) }))
}

fn machine(mut settings: Settings, script: Option<PathBuf>) -> Result<Vm, Error> {
    if let Some(script) = script {
        settings.repo.set_script(script);
    }
    let mut libraries: Vec<Box<dyn Library>> = vec![Box::new(StandardLibrary)];
    for path in &settings.extensions {
        libraries.push(howdah_interp::load_extension(path, &libraries)?);
    }
    let mut vm = Vm::new(libraries, Box::new(RepoLoader::new(settings.repo)?));
    for (name, value) in &settings.values {
        vm.configure(name, value);
    }
    Ok(vm)
}

/// The named file, or else standard input. A file that is not there is reported.
fn source(path: Option<PathBuf>) -> Option<Source> {
    match path {
        None => Some(Source::StandardInput),
        Some(path) if fs::metadata(&path).is_ok() => Some(Source::File(path)),
        Some(path) => {
            warn(format_args!("Could not open input file: {}", path.display()));
            None
        }
    }
}

/// Starts as PHP's does, since tools read the language's version from there.
fn version() -> String {
    let php = builtin_constant(b"PHP_VERSION").unwrap_or_default();
    format!("PHP {} (cli) (NTS)\nHowdah {}\n", php.escape_ascii(), env!("CARGO_PKG_VERSION"))
}

/// Prints the whole result of a command that succeeded.
pub fn print(text: &str) -> Result<i32, Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(0),
    }
}
