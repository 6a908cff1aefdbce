//! Gathers ini settings from files and flags, and sorts out those that configure Howdah itself.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::{env, fs};

use howdah_bytecode::{Constant, Initializer};
use howdah_ext_api::linked::Kind;
use howdah_ini::{Item, Name};
use howdah_interp::Library;
use howdah_stdlib::StandardLibrary;

use crate::flags::IniFlags;
use crate::{Error, warn};

/// The `Jit.*` settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct JitSettings {
    is_off: bool,
    options: howdah_jit::Options,
}

/// Every setting that the process starts with.
pub struct Settings {
    /// In the order given, so that a later one wins.
    pub values: Vec<(String, Vec<u8>)>,
    pub extensions: Vec<PathBuf>,
    pub repo: howdah_repo::Options,
    pub jit: JitSettings,
    pub server: howdah_server::Limits,
}

impl Settings {
    /// The last value that a name was given.
    pub fn value(&self, name: &str) -> Option<&[u8]> {
        self.values.iter().rfind(|(own, _)| own == name).map(|(_, value)| &value[..])
    }

    pub fn extension_dir(&self) -> Option<&Path> {
        Some(OsStr::from_bytes(self.value("extension_dir")?).as_ref())
    }

    /// Reads the ini files and then the `-d` flags.
    pub fn gather(flags: &IniFlags) -> Result<Self, Error> {
        let repo = howdah_repo::Options::from_environment(env::var_os)?;
        let mut settings = Self {
            values: Vec::new(),
            extensions: Vec::new(),
            repo,
            jit: JitSettings::default(),
            server: Default::default(),
        };
        let (main, scanned) = (main_file(flags).and_then(|path| path.canonicalize().ok()), scanned_files(flags));
        let names = Vec::from_iter(scanned.iter().map(|path| path.as_os_str().as_bytes()));
        // `php_ini_loaded_file` and `php_ini_scanned_files` answer from these.
        settings.values.extend(main.as_ref().map(|path| ("cfg_file_path".into(), path.as_os_str().as_bytes().into())));
        settings.values.extend(
            (!names.is_empty()).then(|| ("cfg_scanned_files".into(), [&names.join(&b",\n"[..])[..], b"\n"].concat())),
        );
        for path in main.iter().chain(&scanned) {
            if let Ok(text) = fs::read(path) {
                settings.read(&text, path)?;
            }
        }
        for definition in &flags.definitions {
            settings.read(&definition_line(definition.as_bytes()), Path::new("Unknown"))?;
        }
        Ok(settings)
    }

    /// As in PHP, a syntax error ends the text but not the program.
    fn read(&mut self, text: &[u8], origin: &Path) -> Result<(), Error> {
        let mut parser = howdah_ini::Parser::new(text);
        let mut applies = true;
        while let Some(item) = parser.next_item(&|name| self.resolve(name)) {
            match item {
                Ok(Item::Section(name)) => applies &= !is_for_web_requests(&name),
                Ok(Item::Setting { name, value, .. }) if applies => {
                    self.set(String::from_utf8_lossy(name).into(), value)?
                }
                Ok(Item::Setting { .. }) => {}
                Err(error) => warn(format_args!("PHP:  {error} in {} on line {}", origin.display(), error.line)),
            }
        }
        Ok(())
    }

    fn resolve(&self, name: Name) -> Option<Vec<u8>> {
        match name {
            Name::Constant(name) => builtin_constant(name),
            Name::Variable(name) => match self.values.iter().rfind(|(earlier, _)| earlier.as_bytes() == name) {
                Some((_, value)) => Some(value.clone()),
                None => env::var_os(OsStr::from_bytes(name)).map(OsString::into_vec),
            },
        }
    }

    fn set(&mut self, name: String, value: Vec<u8>) -> Result<(), Error> {
        let text = OsStr::from_bytes(&value);
        match name.split_once('.') {
            Some(("Repo", _)) => self.repo.set(&name, text)?,
            Some(("Jit", _)) => self.jit.set(&name, &text.to_string_lossy())?,
            Some(("Heap", check)) if !matches!(check, "CollectAlways" | "ReportLeaks") => {
                return Err(format!(
                    "unknown setting {name}; the valid names are Heap.CollectAlways, Heap.ReportLeaks"
                )
                .into());
            }
            Some(("Server", _)) => {
                let (number, complaint) = howdah_interp::parse_quantity(&value);
                self.server.set(&name, number.try_into().ok().filter(|_| complaint.is_none()))?;
            }
            None if name == "extension" => self.extensions.push(text.into()),
            _ => {}
        }
        self.values.push((name, value));
        Ok(())
    }
}

impl JitSettings {
    /// The JIT's options, unless it is off.
    pub fn options(self) -> Option<howdah_jit::Options> {
        (!self.is_off).then_some(self.options)
    }

    /// Asks for machine code that can be profiled.
    pub fn sample(&mut self) {
        self.options.sampled = true;
    }

    /// The ini syntax has turned `on` and `true` into "1", and `off` and `false` into nothing, unless they were quoted.
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let invalid = |choices| format!("invalid value \"{value}\" for {name}; expected one of {choices}");
        let boolean = || match value {
            "1" | "true" => Ok(true),
            "" | "0" | "false" => Ok(false),
            _ => Err(invalid("true, false")),
        };
        match (name, value) {
            ("Jit.Mode", "1" | "on") => (self.is_off, self.options.mode) = (false, howdah_jit::Mode::On),
            ("Jit.Mode", "" | "0" | "off") => self.is_off = true,
            ("Jit.Mode", "eager") => (self.is_off, self.options.mode) = (false, howdah_jit::Mode::Eager),
            ("Jit.Mode", "stress") => (self.is_off, self.options.mode) = (false, howdah_jit::Mode::Stress),
            ("Jit.Mode", _) => return Err(invalid("on, off, eager, stress")),
            ("Jit.Stats", _) => self.options.stats = boolean()?,
            ("Jit.PerfMap", _) => self.options.perf_map = boolean()?,
            _ => return Err(format!("unknown setting {name}; the valid names are Jit.Mode, Jit.Stats, Jit.PerfMap")),
        }
        Ok(())
    }
}

/// The value of an integer or string constant of the standard library, as text.
pub fn builtin_constant(name: &[u8]) -> Option<Vec<u8>> {
    let constants = StandardLibrary.find(Kind::Constant, name)?.unit.constants;
    match constants.into_iter().find(|constant| *constant.name == *name)?.value? {
        Initializer::Literal(Constant::Int(int)) => Some(int.to_string().into_bytes()),
        Initializer::Literal(Constant::String(bytes)) => Some(bytes.to_vec()),
        _ => None,
    }
}

/// `[PATH=...]` and `[HOST=...]` start the part of a file that the command line does not read.
fn is_for_web_requests(section: &[u8]) -> bool {
    section.get(..5).is_some_and(|start| matches!(&start.to_ascii_uppercase()[..], b"PATH=" | b"HOST="))
}

/// The ini line for an argument of `-d`. A value that starts with punctuation, such as a path, is taken as quoted.
fn definition_line(definition: &[u8]) -> Vec<u8> {
    let Some(equals) = definition.iter().position(|&byte| byte == b'=') else { return [definition, b"=1"].concat() };
    match definition.split_at(equals + 1) {
        (name, value @ [first, ..]) if !first.is_ascii_alphanumeric() && !b"\"'".contains(first) => {
            [name, b"\"", value, b"\""].concat()
        }
        _ => definition.to_vec(),
    }
}

/// The file that `-c` or `PHPRC` names, or one in the folder that they name, or one beside the binary.
fn main_file(flags: &IniFlags) -> Option<PathBuf> {
    let places = match &flags.path {
        Some(path) => vec![path.clone()],
        None if flags.skip_default_files => return None,
        None => {
            let own_folder = env::current_exe().ok().and_then(|binary| Some(binary.parent()?.into()));
            env::var_os("PHPRC")
                .filter(|path| !path.is_empty())
                .map(PathBuf::from)
                .into_iter()
                .chain(own_folder)
                .collect()
        }
    };
    let mut candidates =
        places.iter().flat_map(|place| [place.clone(), place.join("php-cli.ini"), place.join("php.ini")]);
    candidates.find(|path| fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir()))
}

/// The `.ini` files in each folder of `PHP_INI_SCAN_DIR`, in order of name.
fn scanned_files(flags: &IniFlags) -> Vec<PathBuf> {
    let Some(folders) = env::var_os("PHP_INI_SCAN_DIR").filter(|_| !flags.skip_default_files) else {
        return Vec::new();
    };
    let files_in = |folder| {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending == "ini")).collect();
        files.sort();
        files
    };
    env::split_paths(&folders).flat_map(files_in).collect()
}
