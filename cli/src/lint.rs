//! `-l`. Many files are shared among threads, each with a machine of its own, and reported in order.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use howdah_interp::{Capture, Script, Source, Vm};

use crate::Error;

/// With fewer files than this for each, another thread costs more than it saves.
const FILES_PER_THREAD: usize = 64;
/// As much as the main thread has, so that source may nest as deeply.
const STACK_SIZE: usize = 8 << 20;

/// Checks each source, and returns the worst exit status.
pub fn run(sources: Vec<Source>, machine: impl Fn() -> Result<ManuallyDrop<Vm>, Error> + Sync) -> Result<i32, Error> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(sources.len() / FILES_PER_THREAD);
    let mut vm = machine()?;
    if threads < 2 {
        return Ok(sources.into_iter().map(|source| vm.lint(Script::new(source))).fold(0, i32::max));
    }
    let jobs: Vec<_> = sources.into_iter().map(|source| (source, Capture::default())).collect();
    let next = AtomicUsize::new(0);
    let work = |vm: &mut Vm| {
        let taken = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
        let script = |(source, report): &(Source, Capture)| Script {
            output: Some(Box::new(report.clone())),
            ..Script::new(source.clone())
        };
        taken.map(|job| vm.lint(script(job))).fold(0, i32::max)
    };
    let status = thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let assist = || machine().map_or(0, |mut vm| work(&mut vm));
        let start = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, assist).ok();
        let others: Vec<_> = (1..threads).filter_map(start).collect();
        let own = work(&mut vm);
        others.into_iter().map(|other| other.join().expect("linting does not panic")).fold(own, i32::max)
    });
    let output: Vec<u8> = jobs.iter().flat_map(|(_, report)| report.take()).collect();
    // As when a script's reader goes away, the status still tells the result.
    _ = io::stdout().write_all(&output);
    Ok(status)
}
