//! What this runtime is, and which extensions it has.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_ext_api::linked::{Array, Context, Kind, Level, Result, Str, Value, cat};
use howdah_interp::{Vm, locate_extension};

howdah_ext_api::declarations!("platform");

fn extension_names(vm: &Vm) -> impl Iterator<Item = &str> {
    vm.libraries().iter().flat_map(|library| library.extension_names())
}

/// The extensions' names in lower case, as keys.
#[derive(Default)]
struct Loaded(Array);

pub(crate) fn is_loaded(cx: &mut Context, extension: &Str) -> bool {
    if cx.request_state::<Loaded>().0.is_empty() {
        let mut names = Array::dictionary(0);
        extension_names(Vm::of(cx)).for_each(|name| names.set(&Str::from(name).to_lower(), true));
        cx.request_state::<Loaded>().0 = names;
    }
    cx.request_state::<Loaded>().0.contains_key(&extension.to_lower())
}

fn path_value(path: Option<&Path>) -> Value {
    path.map(|path| Str::new(path.as_os_str().as_bytes())).unwrap_or_default().into()
}

/// Loads an extension from the folders where they are installed, or says why not.
fn add_extension(cx: &mut Context, name: &[u8]) -> Result<std::result::Result<(), String>> {
    let folder = cx.setting("extension_dir").filter(|folder| !folder.is_empty());
    let (name, folder) = (Path::new(OsStr::from_bytes(name)), folder.as_deref().map(OsStr::from_bytes).map(Path::new));
    let path = locate_extension(name, folder);
    if path == name {
        return Ok(Err("no such extension is installed".into()));
    }
    Ok(Vm::of(cx).add_extension(&path)?.map_err(|error| error.to_string()))
}

/// Constants for the folders of an installation that has the binary in `bin`.
macro_rules! installed_folders {
    ($($name:ident = $folder:literal;)*) => {$(
        fn $name(_: &mut Context) -> Result<Value> {
            let binary = std::env::current_exe().unwrap_or_default();
            let folder = binary.ancestors().nth(2).map(|prefix| prefix.join($folder));
            Ok(path_value(folder.as_deref().map(|folder| folder.components().as_path())))
        }
    )*};
}

impl Constants for Natives {
    installed_folders! {
        php_prefix = "";
        php_sbindir = "sbin";
        php_libdir = "lib";
        php_extension_dir = "lib/howdah";
        php_datadir = "share";
        php_mandir = "share/man";
        php_sysconfdir = "etc";
        php_localstatedir = "var";
    }

    fn php_sapi(cx: &mut Context) -> Result<Value> {
        Ok(Str::intern(Vm::of(cx).sapi_name().as_bytes()).into())
    }

    fn php_binary(_: &mut Context) -> Result<Value> {
        Ok(path_value(std::env::current_exe().ok().as_deref()))
    }

    fn php_bindir(_: &mut Context) -> Result<Value> {
        Ok(path_value(std::env::current_exe().ok().as_deref().and_then(Path::parent)))
    }

    fn howdah_version(_: &mut Context) -> Result<Value> {
        Ok(env!("CARGO_PKG_VERSION").into())
    }
}

impl Functions for Natives {
    fn dl(cx: &mut Context, name: &Str) -> Result<bool> {
        // A server's worker would keep the extension for other requests.
        let is_command_line = cx.constant(b"PHP_SAPI")?.and_then(Value::into_str).is_some_and(|sapi| *sapi == *b"cli");
        let problem = match &name[..] {
            _ if name.contains(&0) => return Err(cx.argument_error(1, "must not contain any null bytes")),
            _ if !is_command_line || !cx.is_on("enable_dl") => cat!("Dynamically loaded extensions aren't enabled"),
            _ if name.len() >= 4096 => cat!("Filename exceeds the maximum allowed length of 4096 characters"),
            _ if name.contains(&b'/') => cat!("Temporary module name should contain only filename"),
            module if is_loaded(cx, &Str::new(module.strip_suffix(b".so").unwrap_or(module))) => {
                let module = module.strip_suffix(b".so").unwrap_or(module);
                return cx.raise(Level::WARNING, &cat!("Module \"", module, "\" is already loaded")).map(|()| true);
            }
            _ => match add_extension(cx, name)? {
                Ok(()) => return Ok(true),
                Err(cause) => cat!("Unable to load dynamic library '", name, "' (", cause, ")"),
            },
        };
        cx.warn(problem).map(|()| false)
    }

    fn extension_loaded(cx: &mut Context, extension: &Str) -> Result<bool> {
        Ok(is_loaded(cx, extension))
    }

    fn get_loaded_extensions(cx: &mut Context, zend_extensions: bool) -> Result<Array> {
        Ok(extension_names(Vm::of(cx)).filter(|_| !zend_extensions).collect())
    }

    fn get_extension_funcs(cx: &mut Context, extension: &Str) -> Result<Option<Array>> {
        let extension: &[u8] = if extension.eq_ignore_ascii_case(b"zend") { b"core" } else { extension };
        let vm = Vm::of(cx);
        let names: Vec<_> =
            vm.libraries().iter().flat_map(|library| library.names(Kind::Function)).map(Str::new).collect();
        let is_member = |name: &Str| {
            let builtin = vm.find_function(name).and_then(|func| func.unit.builtin);
            builtin.is_some_and(|(_, owner)| extension.eq_ignore_ascii_case(owner.as_bytes()))
        };
        Ok(Some(names.into_iter().filter(is_member).collect()).filter(|members: &Array| !members.is_empty()))
    }
}
