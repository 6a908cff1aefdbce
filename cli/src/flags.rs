//! `php`'s command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short, Value};
use lexopt::ValueExt;

use crate::Error;

pub const USAGE: &str = "\
Usage: howdah [options] [-f] <file> [--] [arguments...]
       howdah [options] -r <code> [--] [arguments...]
       howdah [options] [-- arguments...]      run standard input
       howdah [options] -S <host>:<port> [-t <docroot>] [router]
       howdah serve [docroot]                  serve a site in production
       howdah test <path>...                   run .phpt files
       howdah compile <dir> -o <file>          compile a tree ahead of time
       howdah repo stats|list|verify|gc [file] inspect or trim a repo
       howdah repo dump <script>               show a script's bytecode
       howdah ext new|build|test|install|list|remove
                                               make and manage extensions

Options:
  -a                 Run an interactive shell
  -c <path>          Read this ini file, or the php.ini in this folder
  -d <name>[=value]  Set an ini setting
  -f <file>          Run this file
  -h                 Show this help
  -i                 Show the configuration
  -l                 Only check the syntax of each file
  -m                 List the extensions
  -n                 Read no ini file but the one that -c names
  -r <code>          Run this code, which has no opening tag
  -S <host>:<port>   Serve the web for development
  -t <docroot>       The folder that -S serves
  -v                 Show the version
  --ini              Show which ini files are read
  --profile <file>   Draw a flame graph of the script in this SVG file
  --rf <name>        Describe a function
  --rc <name>        Describe a class
  --re <name>        Describe an extension
  --ri <name>        Show an extension's settings
";

/// The options in [`USAGE`], for tools that describe a command.
pub fn described_options() -> impl Iterator<Item = clap::Arg> {
    let lines = USAGE.lines().filter_map(|line| line.strip_prefix("  -"));
    lines.map(|line| {
        let (usage, help) = line.split_at(HELP_COLUMN);
        let (name, value) = usage.trim_end().split_once(' ').unzip();
        let name = name.unwrap_or(usage.trim_end());
        let option = clap::Arg::new(name).help(help).long(name.strip_prefix('-'));
        let option = option.short(name.chars().next().filter(|&letter| letter != '-'));
        match value {
            Some(value) => option.value_name(value.trim_matches(['<', '>'])).value_hint(clap::ValueHint::AnyPath),
            None => option.action(clap::ArgAction::SetTrue),
        }
    })
}

/// Where an option's description starts, counted from after its first dash.
const HELP_COLUMN: usize = 18;

/// What the command is to do.
#[derive(Debug, Default)]
pub enum Action {
    #[default]
    Run,
    RunCode(OsString),
    Lint,
    Shell,
    Serve,
    /// With the flag that names the report, and any subject.
    Report(&'static str, Option<OsString>),
    Version,
    Help,
}

/// Where settings come from.
#[derive(Debug, Default)]
pub struct IniFlags {
    pub path: Option<PathBuf>,
    pub skip_default_files: bool,
    /// The arguments of `-d`.
    pub definitions: Vec<OsString>,
}

/// What `-S` is to serve.
#[derive(Debug, Default)]
pub struct ServerFlags {
    pub address: Option<String>,
    pub root: Option<PathBuf>,
    pub is_quiet: bool,
}

/// A command line without a subcommand.
#[derive(Debug, Default)]
pub struct Flags {
    pub action: Action,
    pub ini: IniFlags,
    pub server: ServerFlags,
    pub profile: Option<PathBuf>,
    pub script: Option<PathBuf>,
    pub arguments: Vec<OsString>,
}

impl Flags {
    /// Options end at `--` or at the first argument that is none. The rest belongs to the script.
    pub fn parse(arguments: Vec<OsString>) -> Result<Self, Error> {
        let mut flags = Self::default();
        let mut parser = lexopt::Parser::from_iter(arguments);
        while parser.try_raw_args().and_then(|mut rest| rest.next_if(|next| next == "--")).is_none() {
            match parser.next()? {
                Some(Short('c') | Long("php-ini")) => flags.ini.path = Some(parser.value()?.into()),
                Some(Short('d') | Long("define")) => flags.ini.definitions.push(parser.value()?),
                Some(Short('n') | Long("no-php-ini")) => flags.ini.skip_default_files = true,
                Some(Short('f') | Long("file")) if flags.script.is_some() => return Err("-f is given twice".into()),
                Some(Short('f') | Long("file")) => flags.script = Some(parser.value()?.into()),
                Some(Short('r') | Long("run")) => flags.choose(Action::RunCode(parser.value()?))?,
                Some(Short('l') | Long("syntax-check")) => flags.choose(Action::Lint)?,
                Some(Short('a') | Long("interactive")) => flags.choose(Action::Shell)?,
                Some(Short('i') | Long("info")) => flags.choose(Action::Report("-i", None))?,
                Some(Short('m') | Long("modules")) => flags.choose(Action::Report("-m", None))?,
                Some(Long("profile")) => flags.profile = Some(parser.value()?.into()),
                Some(Long("ini")) => flags.choose(Action::Report("--ini", None))?,
                Some(Long("rf" | "rfunction")) => flags.choose(Action::Report("--rf", Some(parser.value()?)))?,
                Some(Long("rc" | "rclass")) => flags.choose(Action::Report("--rc", Some(parser.value()?)))?,
                Some(Long("re" | "rextension")) => flags.choose(Action::Report("--re", Some(parser.value()?)))?,
                Some(Long("ri" | "rextinfo")) => flags.choose(Action::Report("--ri", Some(parser.value()?)))?,
                Some(Short('v') | Long("version")) => return Ok(Self { action: Action::Version, ..flags }),
                Some(Short('h' | '?') | Long("help" | "usage")) => return Ok(Self { action: Action::Help, ..flags }),
                Some(Short('S') | Long("server")) => {
                    flags.choose(Action::Serve)?;
                    flags.server.address = Some(parser.value()?.string()?);
                }
                Some(Short('t') | Long("docroot")) => flags.server.root = Some(parser.value()?.into()),
                // Left from CGI, and common in shebang lines, where it changes nothing.
                Some(Short('q') | Long("no-header")) => flags.server.is_quiet = true,
                Some(Value(first)) => {
                    match (&flags.script, &flags.action) {
                        (None, Action::Run | Action::Lint | Action::Serve) => flags.script = Some(first.into()),
                        _ => flags.arguments.push(first),
                    }
                    break;
                }
                Some(unknown) => return Err(format!("{}; -h lists the options", unknown.unexpected()).into()),
                None => break,
            }
        }
        flags.arguments.extend(parser.raw_args()?);
        Ok(flags)
    }

    fn choose(&mut self, action: Action) -> Result<(), Error> {
        match std::mem::replace(&mut self.action, action) {
            Action::Run => Ok(()),
            _ => Err("only one action, such as -r or -l, may be given".into()),
        }
    }
}
