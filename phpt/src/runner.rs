//! Finds cases and runs them, several at a time.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use tempfile::TempPath;
use walkdir::WalkDir;

use crate::Case;
use crate::process::{self, Finished};

/// The settings that every case starts with, so that no ini file or build default changes its output.
const BASE_INI: [&str; 14] = [
    "date.timezone=UTC",
    "display_errors=1",
    "display_startup_errors=1",
    "error_reporting=E_ALL",
    "fatal_error_backtraces=0",
    "html_errors=0",
    "log_errors=0",
    "memory_limit=128M",
    "precision=14",
    "serialize_precision=-1",
    "short_open_tag=1",
    "zend.assertions=1",
    "zend.exception_ignore_args=0",
    "zend.exception_string_param_max_len=15",
];

/// How a case went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// With the reason.
    Skipped(String),
    /// With the difference from the expected output, or whatever else went wrong.
    Failed(String),
}

/// The files among `paths`, and the `.phpt` files below the folders among them, in order of name.
pub fn find_cases(paths: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut cases = Vec::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let entry = entry?;
        let is_wanted = entry.depth() == 0 || entry.path().extension().is_some_and(|extension| extension == "phpt");
        if is_wanted && entry.path().is_file() {
            cases.push(entry.into_path());
        }
    }
    Ok(cases)
}

/// Runs cases against one binary.
#[derive(Clone, Debug)]
pub struct Runner {
    pub php: PathBuf,
    /// Settings as `-d` takes them. A case's own `INI` section overrides them.
    pub settings: Vec<OsString>,
    pub jobs: NonZeroUsize,
    /// The longest that one script may take.
    pub timeout: Duration,
}

impl Runner {
    /// Runs all the cases, and reports each as it ends.
    pub fn run_all(&self, cases: &[PathBuf], mut report: impl FnMut(&Path, Verdict)) {
        let next = &AtomicUsize::new(0);
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs.get().min(cases.len())] {
                scope.spawn(move || {
                    while let Some(path) = cases.get(next.fetch_add(1, Ordering::Relaxed)) {
                        _ = sender.send((path, self.run(path)));
                    }
                });
            }
            receiver.into_iter().for_each(|(path, verdict)| report(path, verdict));
        });
    }

    /// Runs one case.
    pub fn run(&self, path: &Path) -> Verdict {
        self.try_run(path).unwrap_or_else(|error| Verdict::Failed(format!("{error}\n")))
    }

    fn try_run(&self, path: &Path) -> io::Result<Verdict> {
        let path = &std::path::absolute(path)?;
        let case = &Case::parse(&fs::read(path)?).map_err(io::Error::other)?;
        if let Some(reason) = self.reason_to_skip(case, path)? {
            return Ok(Verdict::Skipped(reason));
        }
        let finished = self.run_script(case, &path.with_extension("php"), &case.script);
        if let Some(clean) = &case.clean {
            self.run_script(case, &path.with_extension("clean.php"), clean)?;
        }
        let Finished { status, output } = finished?;
        Ok(match status.signal() {
            Some(signal) => Verdict::Failed(format!("killed by signal {signal}\n{}", case.expectation.diff(&output))),
            None if case.expectation.matches(&output) => Verdict::Passed,
            None => Verdict::Failed(case.expectation.diff(&output)),
        })
    }

    fn reason_to_skip(&self, case: &Case, path: &Path) -> io::Result<Option<String>> {
        let probes = case.extensions.iter().map(|name| {
            format!("<?php if (!extension_loaded('{name}')) echo 'skip needs the extension {name}';").into_bytes()
        });
        for script in probes.chain(case.skip_if.clone()) {
            let output = self.run_script(case, &path.with_extension("skip.php"), &script)?.output;
            match String::from_utf8_lossy(&output).trim() {
                "" => {}
                text => match text.split_at_checked("skip".len()) {
                    Some((word, reason)) if word.eq_ignore_ascii_case("skip") => return Ok(Some(reason.trim().into())),
                    _ => return Err(io::Error::other(format!("SKIPIF printed: {text}"))),
                },
            }
        }
        Ok(None)
    }

    /// The script lies beside its case while it runs, so that it finds fixtures through `__DIR__`.
    fn run_script(&self, case: &Case, path: &Path, script: &[u8]) -> io::Result<Finished> {
        // An identical file is what an interrupted run left behind.
        if fs::read(path).is_ok_and(|existing| existing != script) {
            return Err(io::Error::other(format!("{} is in the way of the case's script", path.display())));
        }
        fs::write(path, script)?;
        let _removed_afterwards = TempPath::try_from_path(path)?;

        let folder = path.parent().unwrap_or(path).to_string_lossy();
        let expand = |value: &str| value.replace("{PWD}", &folder);
        let own = case.ini.iter().map(|(name, value)| format!("{name}={}", expand(value)).into());
        let mut command = Command::new(&self.php);
        command.arg("-n");
        for setting in BASE_INI.map(OsString::from).into_iter().chain(self.settings.iter().cloned()).chain(own) {
            command.arg("-d").arg(setting);
        }
        command.arg("-f").arg(path).arg("--").args(&case.arguments).env("TEST_PHP_EXECUTABLE", &self.php);
        command.envs(case.environment.iter().map(|(name, value)| (name, expand(value))));
        process::run(command, &case.stdin, self.timeout)
    }
}
