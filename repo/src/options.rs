//! The `Repo.*` settings.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use nix::unistd::{Group, User};

/// A setting that cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("unknown setting {0}; the valid names are {names}", names = SETTINGS.map(|(name, _)| name).join(", "))]
    UnknownName(String),
    #[error("invalid value \"{value}\" for {name}; expected {expected}")]
    BadValue { name: &'static str, value: String, expected: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocalMode {
    Read,
    ReadWrite,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EvalMode {
    ReadOnly,
    Local,
    Central,
}

/// The mode and owner that the central repo's file is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Permissions {
    pub mode: u32,
    pub user: Option<u32>,
    pub group: Option<u32>,
}

/// Where the repos are and how they are used. The default names no file at all.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) local_mode: LocalMode,
    pub(crate) local_path: Option<PathBuf>,
    pub(crate) central_path: Option<PathBuf>,
    pub(crate) central_path_from_environment: Option<PathBuf>,
    pub(crate) permissions: Permissions,
    pub(crate) max_size: u64,
    pub(crate) allow_fallback_path: bool,
    pub(crate) eval_mode: EvalMode,
    /// The value of SQLite's `journal_mode`.
    pub(crate) journal: &'static str,
    pub(crate) commit: bool,
    debug_info: bool,
    is_authoritative: bool,
    pub(crate) home: Option<PathBuf>,
    pub(crate) script: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            local_mode: LocalMode::Read,
            local_path: None,
            central_path: None,
            central_path_from_environment: None,
            permissions: Permissions { mode: 0o600, user: None, group: None },
            max_size: 1 << 30,
            allow_fallback_path: true,
            eval_mode: EvalMode::ReadOnly,
            journal: "delete",
            commit: true,
            debug_info: true,
            is_authoritative: false,
            home: None,
            script: None,
        }
    }
}

/// Applies a value, or says what was expected.
type Setter = fn(&mut Options, &OsStr) -> Result<(), String>;

const SETTINGS: [(&str, Setter); 13] = [
    ("Repo.Local.Mode", |options, value| choose(value, LOCAL_MODES).map(|mode| options.local_mode = mode)),
    ("Repo.Local.Path", |options, value| path(value).map(|path| options.local_path = path)),
    ("Repo.Central.Path", |options, value| path(value).map(|path| options.central_path = path)),
    ("Repo.Central.FileMode", |options, value| file_mode(value).map(|mode| options.permissions.mode = mode)),
    ("Repo.Central.FileUser", |options, value| user(value).map(|id| options.permissions.user = Some(id))),
    ("Repo.Central.FileGroup", |options, value| group(value).map(|id| options.permissions.group = Some(id))),
    ("Repo.Central.MaxSize", |options, value| size(value).map(|size| options.max_size = size)),
    ("Repo.AllowFallbackPath", |options, value| boolean(value).map(|allow| options.allow_fallback_path = allow)),
    ("Repo.Eval.Mode", |options, value| choose(value, EVAL_MODES).map(|mode| options.eval_mode = mode)),
    ("Repo.Journal", |options, value| choose(value, JOURNALS).map(|journal| options.journal = journal)),
    ("Repo.Commit", |options, value| boolean(value).map(|commit| options.commit = commit)),
    ("Repo.DebugInfo", |options, value| boolean(value).map(|keep| options.debug_info = keep)),
    ("Repo.Authoritative", |options, value| boolean(value).map(|is| options.is_authoritative = is)),
];

const LOCAL_MODES: &[(&str, LocalMode)] =
    &[("r-", LocalMode::Read), ("rw", LocalMode::ReadWrite), ("--", LocalMode::Ignore)];
const EVAL_MODES: &[(&str, EvalMode)] =
    &[("readonly", EvalMode::ReadOnly), ("local", EvalMode::Local), ("central", EvalMode::Central)];
const JOURNALS: &[(&str, &str)] = &[("delete", "delete"), ("memory", "memory")];

impl Options {
    /// The defaults, with what the environment's variables add. `variable` looks one up.
    pub fn from_environment(variable: impl Fn(&'static str) -> Option<OsString>) -> Result<Self, OptionError> {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let mut options = Self {
            local_path: variable("HHVM_REPO_LOCAL_PATH").map(PathBuf::from),
            central_path_from_environment: variable("HHVM_REPO_CENTRAL_PATH").map(PathBuf::from),
            home: variable("HOME").map(PathBuf::from),
            ..Self::default()
        };
        let name = "HHVM_REPO_LOCAL_MODE";
        if let Some(mode) = variable(name) {
            options.local_mode = choose(&mode, LOCAL_MODES).map_err(|expected| bad_value(name, &mode, expected))?;
        }
        Ok(options)
    }

    /// Applies one setting, such as `Repo.Commit`.
    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> Result<(), OptionError> {
        let setting = SETTINGS.into_iter().find(|&(known, _)| known == name);
        let (name, setter) = setting.ok_or_else(|| OptionError::UnknownName(name.into()))?;
        setter(self, value.as_ref()).map_err(|expected| bad_value(name, value.as_ref(), expected))
    }

    /// Whether stored units are to have full source ranges, or line numbers only.
    pub fn keeps_debug_info(&self) -> bool {
        self.debug_info
    }

    /// Whether scripts are to come from the repo alone.
    pub fn is_authoritative(&self) -> bool {
        self.is_authoritative
    }

    /// Names the program's main script, beside which the local repo lies by default.
    pub fn set_script(&mut self, script: impl Into<PathBuf>) {
        self.script = Some(script.into());
    }
}

fn bad_value(name: &'static str, value: &OsStr, expected: String) -> OptionError {
    OptionError::BadValue { name, value: value.to_string_lossy().into(), expected }
}

fn choose<T: Copy>(value: &OsStr, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| value.eq_ignore_ascii_case(name));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("one of {}", names.join(", "))
    })
}

/// An ini file's parser turns `true` into "1" and `false` into nothing.
fn boolean(value: &OsStr) -> Result<bool, String> {
    match value.as_encoded_bytes() {
        b"1" => Ok(true),
        b"" | b"0" => Ok(false),
        _ => choose(value, &[("true", true), ("false", false)]),
    }
}

fn path(value: &OsStr) -> Result<Option<PathBuf>, String> {
    let is_valid = !value.as_encoded_bytes().contains(&0);
    is_valid.then(|| (!value.is_empty()).then(|| value.into())).ok_or_else(|| "a path".into())
}

fn file_mode(value: &OsStr) -> Result<u32, String> {
    let mode = value.to_str().and_then(|digits| u32::from_str_radix(digits, 8).ok());
    mode.filter(|&mode| mode <= 0o777).ok_or_else(|| "an octal mode, such as 0640".into())
}

fn size(value: &OsStr) -> Result<u64, String> {
    let text = value.to_string_lossy().to_ascii_uppercase();
    let units = [('K', 10), ('M', 20), ('G', 30)];
    let scaled = units.into_iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, shift)));
    let (digits, shift) = scaled.unwrap_or((&text, 0));
    let bytes = digits.parse::<u64>().ok().and_then(|count| count.checked_mul(1 << shift));
    bytes.ok_or_else(|| "a number of bytes, with or without K, M or G".into())
}

fn user(value: &OsStr) -> Result<u32, String> {
    let name = value.to_string_lossy();
    let id = name.parse().ok().or_else(|| Some(User::from_name(&name).ok()??.uid.as_raw()));
    id.ok_or_else(|| "a user's name or id".into())
}

fn group(value: &OsStr) -> Result<u32, String> {
    let name = value.to_string_lossy();
    let id = name.parse().ok().or_else(|| Some(Group::from_name(&name).ok()??.gid.as_raw()));
    id.ok_or_else(|| "a group's name or id".into())
}
