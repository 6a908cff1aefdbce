//! Runs one program in several ways and compares what they print.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{fmt, fs, io};

use howdah_phpt::process;
use tempfile::TempDir;

use crate::Node;
use crate::portable::{marks_a_spare_holder, marks_recursion, portable};

/// What every program includes.
pub const PRELUDE: &str = include_str!("prelude.php");

const SETTINGS: &[&str] = &["memory_limit=16M", "display_errors=1", "log_errors=0", "zend.exception_ignore_args=1"];
const TIMEOUT: Duration = Duration::from_secs(60);
/// A program that prints more than this, or any of the messages, has grown without bound.
const MAX_OUTPUT: usize = 1 << 20;
const RUNAWAY_MESSAGES: &[&str] = &["Allowed memory size", "Maximum execution time", "Maximum call stack"];
const FAULT_MESSAGES: &[&str] = &["panicked at", "Leaked ", "past the end of the stack"];

/// A way to run a program, whose output must be the interpreter's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    /// The interpreter itself, which must end normally.
    Off,
    /// PHP.
    Reference,
    Eager,
    Stress,
    On,
    /// `eager`, on the machine code that an earlier run left in the repo.
    Stored,
}

/// The first place at which a subject departs from the interpreter.
pub struct Difference {
    pub subject: Subject,
    expected: String,
    actual: String,
}

pub enum Verdict {
    Same,
    /// It needs too much time or memory to be compared.
    Runaway,
    Differs(Difference),
}

/// The binaries, and a folder to run them in.
pub struct Bench {
    howdah: PathBuf,
    reference: Option<PathBuf>,
    folder: TempDir,
}

impl Bench {
    pub fn new(howdah: PathBuf, reference: Option<PathBuf>) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("prelude.php"), PRELUDE)?;
        Ok(Self { howdah, reference, folder })
    }

    pub fn compare(&self, program: &Node, subjects: &[Subject]) -> io::Result<Verdict> {
        let source = program.to_string();
        fs::write(self.folder.path().join("program.php"), &source)?;
        let expected = self.run(Subject::Off)?;
        if expected.len() > MAX_OUTPUT || RUNAWAY_MESSAGES.iter().any(|message| expected.contains(message)) {
            return Ok(Verdict::Runaway);
        }
        for &subject in subjects {
            let difference = match subject {
                Subject::Off => abnormal_end(&expected),
                Subject::Reference if self.reference.is_none() || !program.is_portable() => None,
                Subject::Reference => {
                    let (own, theirs) = (portable(&expected, &source), portable(&self.run(subject)?, &source));
                    first_difference(&own, &theirs, |own, theirs| marks_a_spare_holder(own, theirs, &source))
                        .filter(|(own, theirs)| !marks_recursion(own) && !marks_recursion(theirs))
                }
                _ => first_difference(&expected, &self.run(subject)?, |_, _| false),
            };
            if let Some((expected, actual)) = difference {
                return Ok(Verdict::Differs(Difference { subject, expected, actual }));
            }
        }
        Ok(Verdict::Same)
    }

    /// What the program prints, and then how it ended.
    fn run(&self, subject: Subject) -> io::Result<String> {
        let howdah = |mode, commits| {
            let repo = self.folder.path().join("repo.hhbc");
            let own = [format!("Jit.Mode={mode}"), format!("Repo.Commit={commits}"), "Heap.ReportLeaks=1".into()];
            let mut command = Command::new(&self.howdah);
            command.env("HHVM_REPO_CENTRAL_PATH", repo).args(own.iter().flat_map(|setting| ["-d", setting]));
            command
        };
        match subject {
            Subject::Off => self.output_of(howdah("off", false), 1),
            Subject::Reference => self.output_of(Command::new(self.reference.as_ref().unwrap_or(&self.howdah)), 5),
            // A time limit would change the machine code.
            Subject::Eager => self.output_of(howdah("eager", false), 0),
            Subject::Stress => self.output_of(howdah("stress", false), 0),
            Subject::On => self.output_of(howdah("on", false), 0),
            Subject::Stored => {
                let output = self.output_of(howdah("eager", true), 0).and(self.output_of(howdah("eager", true), 0));
                fs::remove_file(self.folder.path().join("repo.hhbc")).and(output)
            }
        }
    }

    fn output_of(&self, mut command: Command, seconds: u32) -> io::Result<String> {
        command.arg("-n").args(SETTINGS.iter().flat_map(|setting| ["-d", setting]));
        command.args(["-d", &format!("max_execution_time={seconds}")]).arg(self.folder.path().join("program.php"));
        match process::run(command, b"", TIMEOUT) {
            Ok(finished) => Ok(format!("{}\n{}", String::from_utf8_lossy(&finished.output), finished.status)),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => Ok(error.to_string()),
            Err(error) => Err(error),
        }
    }
}

fn abnormal_end(output: &str) -> Option<(String, String)> {
    let fault = output.lines().find(|line| FAULT_MESSAGES.iter().any(|message| line.contains(message)));
    let end = output.lines().last().filter(|end| !matches!(*end, "exit status: 0" | "exit status: 255"));
    fault.or(end).map(|line| ("a normal end".into(), line.into()))
}

fn first_difference(expected: &str, actual: &str, is_excused: impl Fn(&str, &str) -> bool) -> Option<(String, String)> {
    let lines = |text| str::lines(text).chain(["the end"]);
    let (expected, actual) = lines(expected)
        .zip(lines(actual))
        .find(|&(expected, actual)| expected != actual && !is_excused(expected, actual))?;
    Some((expected.into(), actual.into()))
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} gives `{:.200}` in place of `{:.200}`", self.subject, self.actual, self.expected)
    }
}
