//! `howdah ext`.

mod installed;
mod scaffold;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use self::tools::Profile;
use super::test::Test;
use crate::{Error, print};

#[derive(clap::Subcommand)]
pub enum ExtCommand {
    /// Make a crate for a new extension
    New {
        /// The new folder. Its last part names the extension
        path: PathBuf,
        /// A checkout of Howdah, or its git URL [default: where this Howdah was built]
        #[arg(long, value_name = "PATH_OR_GIT_URL")]
        sdk: Option<String>,
    },
    /// Build an extension, and print its file
    Build {
        /// The crate's folder
        #[arg(default_value = ".")]
        path: PathBuf,
        #[command(flatten)]
        profile: Profile,
    },
    /// Build the extension in this folder, and run .phpt files with it loaded
    #[command(name = "test", mut_arg("paths", |paths| paths.required(false).default_value("tests")))]
    RunTests {
        #[command(flatten)]
        test: Test,
        #[command(flatten)]
        profile: Profile,
    },
    /// Build an extension, and make it available to all your scripts
    Install {
        /// A crate's folder, its git URL, or a built .so
        #[arg(default_value = ".")]
        source: String,
        #[command(flatten)]
        profile: Profile,
    },
    /// List the extensions that you have installed
    List,
    /// Uninstall an extension
    Remove { name: String },
}

impl ExtCommand {
    pub fn run(self) -> Result<i32, Error> {
        match self {
            Self::New { path, sdk } => scaffold::create(&path, sdk.as_deref()),
            Self::Build { path, profile } => print(&format!("{}\n", tools::build(&path, profile)?.display())),
            Self::RunTests { test, profile } => {
                let file = tools::build(Path::new("."), profile)?;
                installed::name_of(&file, &[])?;
                let words = ["extension=\"".as_ref(), file.as_os_str(), "\"".as_ref()];
                test.with_setting(OsString::from_iter(words)).run()
            }
            Self::Install { source, profile } if tools::is_git_url(&source) => {
                let checkout = tools::clone(&source)?;
                installed::add(&tools::build(checkout.path(), profile)?)
            }
            Self::Install { source, .. } if Path::new(&source).is_file() => installed::add(source.as_ref()),
            Self::Install { source, profile } => installed::add(&tools::build(source.as_ref(), profile)?),
            Self::List => installed::list(),
            Self::Remove { name } => installed::remove(&name),
        }
    }
}
