//! A request's own ini settings: those that a web server passes over FastCGI, and those in `.user.ini` files.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use howdah_ext_api::linked::{Result, Str};
use howdah_ini::{Item, Name, Parser};
use howdah_interp::{Setting, Vm};
use howdah_server::{Variables, log};
use howdah_stdlib_files::location::as_path;

/// A web server may name any number of folders, and they need not exist.
const MAX_FOLDERS: usize = 4096;

type Assignments = Vec<(&'static Setting, Vec<u8>)>;

/// The settings in an ini text, up to any syntax error. Unknown names are dropped.
fn parse(vm: &mut Vm, text: &[u8], origin: &Path) -> Assignments {
    let vm = RefCell::new(vm);
    let resolve = |name: Name<'_>| match name {
        Name::Constant(name) => {
            let vm = &mut **vm.borrow_mut();
            Some(vm.find_constant(name).ok()??.to_str(vm).ok()?.to_vec())
        }
        Name::Variable(name) => std::env::var_os(OsStr::from_bytes(name)).map(OsStringExt::into_vec),
    };
    let (mut parser, mut assignments) = (Parser::new(text), Vec::new());
    while let Some(item) = parser.next_item(&resolve) {
        match item {
            Ok(Item::Setting { name, value, .. }) => {
                assignments.extend(vm.borrow().find_setting(name).zip(Some(value)))
            }
            Ok(Item::Section(_)) => {}
            Err(error) => log(format_args!("{error} in {} on line {}", origin.display(), error.line)),
        }
    }
    assignments
}

/// Applies `PHP_VALUE`, and then `PHP_ADMIN_VALUE`, whose settings nothing may change. No client can send either.
pub(crate) fn apply_parameters(vm: &mut Vm, variables: Variables<'_>) -> Result {
    let (mut plain, mut administrative) = (None, None);
    for (name, value) in variables {
        match name {
            b"PHP_VALUE" => plain = Some(value),
            b"PHP_ADMIN_VALUE" => administrative = Some(value),
            _ => {}
        }
    }
    for (setting, value) in plain.map(|text| parse(vm, text, "PHP_VALUE".as_ref())).unwrap_or_default() {
        if setting.folders_may_change() {
            vm.override_setting(setting, Str::new(&value))?;
        }
    }
    for (setting, value) in administrative.map(|text| parse(vm, text, "PHP_ADMIN_VALUE".as_ref())).unwrap_or_default() {
        if setting.name == "disable_functions" {
            // Builtins are bound once in each worker. To run the script unrestricted would be worse than to refuse it.
            return Err(vm.fatal_error("disable_functions cannot be set by PHP_ADMIN_VALUE; set it in php.ini"));
        }
        vm.override_setting(setting, Str::new(&value))?;
        vm.lock_setting(setting);
    }
    Ok(())
}

pub(crate) fn apply_folder_settings(vm: &mut Vm, assignments: &Assignments) -> Result {
    assignments.iter().try_for_each(|(setting, value)| vm.change_setting_quietly(setting, Str::new(value)).map(drop))
}

/// What the `.user.ini` files said for one folder, under one root.
struct Reading {
    assignments: Rc<Assignments>,
    root: Box<OsStr>,
    expiry: Instant,
}

/// The latest reading for each folder of scripts.
#[derive(Default)]
pub(crate) struct FolderSettings(foldhash::HashMap<Box<[u8]>, Reading>);

impl FolderSettings {
    /// The settings of each folder from the root down to the script's.
    pub fn of_script(&mut self, vm: &mut Vm, root: &Path, script: &Path) -> Rc<Assignments> {
        let script = script.as_os_str().as_bytes();
        let (folder, now) = (&script[..memchr::memrchr(b'/', script).unwrap_or(0)], Instant::now());
        if let Some(known) = self.0.get(folder).filter(|known| now < known.expiry && *known.root == *root.as_os_str()) {
            return Rc::clone(&known.assignments);
        }
        if self.0.len() >= MAX_FOLDERS {
            self.0.clear();
        }
        let assignments = Rc::new(read_folders(vm, root, as_path(folder)));
        let lifetime = Duration::from_secs(vm.integer_setting("user_ini.cache_ttl").clamp(0, u32::MAX.into()) as u64);
        let reading =
            Reading { assignments: Rc::clone(&assignments), root: root.as_os_str().into(), expiry: now + lifetime };
        self.0.insert(folder.into(), reading);
        assignments
    }
}

fn read_folders(vm: &mut Vm, root: &Path, folder: &Path) -> Assignments {
    let Some(name) = vm.current_setting("user_ini.filename").filter(|name| !name.is_empty()) else { return Vec::new() };
    let above = folder.ancestors().skip(1).take_while(|above| root.is_absolute() && above.starts_with(root));
    let files = Vec::from_iter([folder].into_iter().chain(above).map(|folder| folder.join(as_path(&name))));
    let read = |file: &std::path::PathBuf| std::fs::read(file).map(|text| parse(vm, &text, file)).unwrap_or_default();
    files.iter().rev().flat_map(read).filter(|(setting, _)| setting.folders_may_change()).collect()
}
