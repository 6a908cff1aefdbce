//! `howdah test`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use howdah_phpt::{Runner, Verdict, find_cases};

use crate::{Error, print};

#[derive(clap::Args)]
pub struct Test {
    /// Cases, or folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Give every case an ini setting
    #[arg(short = 'd', value_name = "NAME=VALUE")]
    settings: Vec<OsString>,
    /// How many cases run at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    /// The seconds that one case may take
    #[arg(long, default_value_t = 60)]
    timeout: u32,
    /// Test another PHP binary
    #[arg(long, value_name = "BINARY")]
    php: Option<PathBuf>,
}

impl Test {
    /// Has every case run with one more `NAME=VALUE`.
    pub fn with_setting(mut self, setting: OsString) -> Self {
        self.settings.push(setting);
        self
    }

    pub fn run(self) -> Result<i32, Error> {
        let cases = find_cases(&self.paths)?;
        if cases.is_empty() {
            return Err("no .phpt file found".into());
        }
        let runner = Runner {
            php: self.php.map_or_else(env::current_exe, Ok)?,
            settings: self.settings,
            jobs: self.jobs.map_or_else(thread::available_parallelism, Ok)?,
            timeout: Duration::from_secs(self.timeout.into()),
        };
        let (mut failed, mut skipped) = (0, 0);
        runner.run_all(&cases, |case, verdict| match verdict {
            Verdict::Passed => {}
            Verdict::Skipped(reason) => {
                skipped += 1;
                _ = print(&format!("SKIP {}: {reason}\n", case.display()));
            }
            Verdict::Failed(detail) => {
                failed += 1;
                _ = print(&format!("FAIL {}\n{detail}\n", case.display()));
            }
        });
        print(&format!("{} passed, {failed} failed, {skipped} skipped\n", cases.len() - failed - skipped))?;
        Ok((failed > 0).into())
    }
}
