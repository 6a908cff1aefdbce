//! `cargo xtask compare`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const OPCACHE: &str = "-dopcache.enable_cli=1 -dopcache.file_update_protection=0";

#[derive(clap::Args)]
pub struct Compare {
    /// Programs, or folders of them. Each takes a scale as its argument
    #[arg(default_values = ["benches/programs", "benches/libraries"])]
    paths: Vec<PathBuf>,
    /// The PHP to compare with, which needs opcache
    #[arg(long, default_value = "php")]
    php: PathBuf,
    /// How many times to run each; the fastest counts
    #[arg(long, default_value_t = 3)]
    runs: u32,
    /// How much work each program does
    #[arg(long, default_value = "1")]
    scale: String,
}

impl Compare {
    pub fn run(self, shell: &Shell) -> Result<()> {
        cmd!(shell, "cargo build --release --workspace").run()?;
        let (howdah, cache) = (crate::target(shell).join("release/howdah"), shell.create_temp_dir()?);
        let cache = cache.path().display();
        let rivals = [
            String::new(),
            format!("{OPCACHE} -dopcache.jit=tracing -dopcache.jit_buffer_size=128M"),
            format!("{OPCACHE} -dopcache.file_cache_only=1 -dopcache.file_cache={cache}"),
        ];
        println!("| program | Howdah, ms | PHP, ms | speed-up |\n| --- | --: | --: | --: |");
        let mut logarithms = Vec::new();
        for program in self.programs(shell)? {
            let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
            for _ in 0..self.runs {
                let (output, time) = self.time(shell, &howdah, "", &program)?;
                ours = ours.min(time);
                for flags in &rivals {
                    let (expected, time) = self.time(shell, &self.php, flags, &program)?;
                    ensure!(output == expected, "{} prints something else in `php {flags}`", program.display());
                    theirs = theirs.min(time);
                }
            }
            let (name, ratio) = (program.file_stem().unwrap_or_default().display(), theirs.div_duration_f64(ours));
            println!("| {name} | {} | {} | {ratio:.2} |", ours.as_millis(), theirs.as_millis());
            logarithms.push(ratio.ln());
        }
        println!(
            "| geometric mean | | | **{:.2}** |",
            (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
        );
        Ok(())
    }

    fn programs(&self, shell: &Shell) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for path in &self.paths {
            programs.extend(if shell.current_dir().join(path).is_dir() {
                shell.read_dir(path)?
            } else {
                vec![path.clone()]
            });
        }
        programs.retain(|path| path.extension().is_some_and(|extension| extension == "php"));
        ensure!(!programs.is_empty(), "there is no .php file to time");
        Ok(programs)
    }

    fn time(&self, shell: &Shell, binary: &Path, flags: &str, program: &Path) -> Result<(Vec<u8>, Duration)> {
        let (flags, scale, start) = (flags.split_whitespace(), &self.scale, Instant::now());
        let ran = cmd!(shell, "{binary} -dmemory_limit=2G {flags...} {program} {scale}").quiet().output()?;
        Ok((ran.stdout, start.elapsed()))
    }
}
