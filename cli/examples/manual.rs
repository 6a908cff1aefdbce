//! Writes the manual pages and shell completions that packages hold, into the folder that is its argument.

use std::path::PathBuf;
use std::{env, fs, io};

use clap_complete::Shell;

fn main() -> io::Result<()> {
    let share = env::args_os().nth(1).map(PathBuf::from).ok_or_else(|| io::Error::other("usage: manual FOLDER"))?;
    let folder = |name: &str| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    clap_mangen::generate_to(howdah_cli::description(), folder("man/man1")?)?;
    for (shell, parent, name) in [
        (Shell::Bash, "bash-completion/completions", "howdah"),
        (Shell::Zsh, "zsh/vendor-completions", "_howdah"),
        (Shell::Fish, "fish/vendor_completions.d", "howdah.fish"),
    ] {
        let mut file = fs::File::create(folder(parent)?.join(name))?;
        clap_complete::generate(shell, &mut howdah_cli::description(), "howdah", &mut file);
    }
    Ok(())
}
