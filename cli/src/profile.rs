//! `--profile`: a flame graph of a script's functions.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use howdah_interp::{Script, Vm};
use inferno::flamegraph;

use crate::Error;

/// Runs a script and returns its exit status. A file that cannot be written is refused before the script starts.
pub fn run(vm: &mut Vm, script: Script, path: &Path) -> Result<i32, Error> {
    let unwritable = |error| format!("cannot write {}: {error}", path.display());
    let (file, process) = (File::create(path).map_err(unwritable)?, std::process::id());
    if !vm.start_sampling() {
        return Err("the system has no timer for profiling".into());
    }
    let status = vm.run(script);
    // A child that the script has forked ends here too.
    if std::process::id() != process {
        return Ok(status);
    }
    let line = |(stack, samples): (Vec<String>, u64)| {
        let names: Vec<_> = stack.iter().map(|name| name.replace(|c: char| c == ';' || c.is_control(), " ")).collect();
        format!("{} {samples}", names.join(";"))
    };
    let mut lines: Vec<_> = vm.finish_sampling().into_iter().filter(|&(_, samples)| samples > 0).map(line).collect();
    if lines.is_empty() {
        lines.push("(the script ended before the first sample) 1".into());
    }
    let mut options = flamegraph::Options::default();
    options.title = "Processor time by PHP function".into();
    flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), BufWriter::new(file)).map_err(unwritable)?;
    Ok(status)
}
