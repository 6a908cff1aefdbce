//! Runs the `howdah` binary as a user would.

mod compile;
mod daemons;
mod extensions;
mod faults;
mod flags;
mod machine_code;
mod optimizers;
mod profile;
mod repo;
mod sdk;
mod start_up;
mod subcommands;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const HOWDAH: &str = env!("CARGO_BIN_EXE_howdah");

/// The standard output, the standard error and the exit status. In the first two, `~` stands for the home folder.
type Outcome<'a> = (&'a str, &'a str, i32);

/// A scratch folder, which is both the home and the working folder.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, program: impl Into<PathBuf>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.into());
        command.args(arguments).current_dir(&self.0).env_clear().env("HOME", self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, command: &mut Command, input: &str) -> (String, String, i32) {
        let child = command.spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let home = self.0.path().canonicalize().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).replace(home.to_str().unwrap(), "~");
        (text(&output.stdout), text(&output.stderr), output.status.code().unwrap_or(-1))
    }

    fn output(&self, arguments: &[&str]) -> String {
        let (output, errors, status) = self.run(&mut self.command(HOWDAH, arguments), "");
        assert_eq!((&*errors, status), ("", 0), "{output}");
        output
    }

    #[track_caller]
    fn check_command(&self, command: &mut Command, input: &str, expected: Outcome) {
        let (output, errors, status) = self.run(command, input);
        assert_eq!((&*output, &*errors, status), expected, "{command:?}");
    }

    #[track_caller]
    fn check(&self, arguments: &[&str], expected: Outcome) {
        self.check_command(&mut self.command(HOWDAH, arguments), "", expected);
    }
}
