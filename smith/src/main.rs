//! The `howdah-smith` command.
#![forbid(unsafe_code)]

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io};

use clap::Parser;
use howdah_smith::{Bench, Grammar, Node, PRELUDE, Subject, Verdict, shrink};

/// Runs generated PHP programs in each mode of Howdah's JIT, and shrinks those whose output differs.
#[derive(Parser)]
struct Flags {
    /// The binary under test.
    howdah: PathBuf,
    /// A PHP 8.5 binary to compare with as well.
    #[arg(long)]
    php: Option<PathBuf>,
    /// The first program's seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many programs to try.
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// What to compare with the interpreter.
    #[arg(long, value_delimiter = ',', default_value = "off,reference,eager,stress,on,stored")]
    subjects: Vec<Subject>,
    /// Where the programs that differ go.
    #[arg(long, default_value = "target/smith")]
    out: PathBuf,
    /// Keeps those programs whole.
    #[arg(long)]
    no_shrink: bool,
    /// Prints the first program, and runs none.
    #[arg(long)]
    print: bool,
}

fn main() -> io::Result<ExitCode> {
    let flags = Flags::parse();
    let (grammar, bench) = (Grammar::php(), Bench::new(flags.howdah, flags.php)?);
    if flags.print {
        println!("{}", Node::generate(&grammar, flags.seed));
        return Ok(ExitCode::SUCCESS);
    }
    let (mut runaways, mut faults) = (0, 0);
    for seed in (flags.seed..).take(flags.count as usize) {
        let mut program = Node::generate(&grammar, seed);
        match bench.compare(&program, &flags.subjects)? {
            Verdict::Same => {}
            Verdict::Runaway => runaways += 1,
            Verdict::Differs(mut difference) => {
                if !flags.no_shrink {
                    program = shrink(&grammar, program, |smaller| {
                        let Ok(Verdict::Differs(found)) = bench.compare(smaller, &[difference.subject]) else {
                            return false;
                        };
                        difference = found;
                        true
                    });
                }
                let path = flags.out.join(format!("{seed}.php"));
                fs::create_dir_all(&flags.out)?;
                fs::write(flags.out.join("prelude.php"), PRELUDE)?;
                fs::write(&path, program.to_string())?;
                println!("{}: {difference}", path.display());
                faults += 1;
            }
        }
    }
    println!("{} programs: {faults} differ, {runaways} grew too large to compare", flags.count);
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
