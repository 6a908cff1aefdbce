//! Registering autoloaders, and the default one.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_bytecode::op::Include;
use howdah_ext_api::linked::{Array, Callable, Context, Level, Result, Str, Value, cat};
use howdah_interp::class::Class;
use howdah_interp::{Target, Vm};

howdah_ext_api::declarations!("autoload");

/// The endings that `spl_autoload` tries, separated by commas.
struct FileExtensions(Str);

impl Default for FileExtensions {
    fn default() -> Self {
        Self(".inc,.php".into())
    }
}

/// Whether it is the function that runs all the autoloaders.
fn is_dispatcher(loader: &Target) -> bool {
    loader.func.scope.is_none() && loader.func.name.as_bytes() == b"spl_autoload_call"
}

/// A loader as a script would write it.
fn as_written(loader: &Target) -> Value {
    let name = loader.magic_name.as_ref().unwrap_or(&loader.func.name);
    let is_invocable = loader.func.is_closure() || name.as_bytes() == b"__invoke";
    let name = Value::from(name);
    match Class::of_receiver(&loader.this) {
        _ if is_invocable => loader.this.clone(),
        Some(_) if loader.this.as_object().is_some() => Array::from_iter([loader.this.clone(), name]).into(),
        Some(class) => Array::from_iter([class.name().into(), name]).into(),
        None => name,
    }
}

impl Functions for Natives {
    fn spl_autoload(cx: &mut Context, class: &Str, file_extensions: Option<&Str>) -> Result {
        let extensions = file_extensions.unwrap_or_else(|| &cx.request_state::<FileExtensions>().0).clone();
        let stem: Vec<u8> =
            class.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }).collect();
        let vm = Vm::of(cx);
        for extension in extensions.split(|&byte| byte == b',').filter(|_| !extensions.is_empty()) {
            let file = cat!(stem, extension);
            if vm.search_include_path(Path::new(OsStr::from_bytes(&file))).is_ok_and(|file| file.is_regular()) {
                vm.include(Include::RequireOnce, &Str::new(&file).into())?;
                if vm.loaded_class(class).is_some() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn spl_autoload_call(cx: &mut Context, class: &Str) -> Result {
        Vm::of(cx).run_autoloaders(class).map(drop)
    }

    fn spl_autoload_extensions(cx: &mut Context, file_extensions: Option<&Str>) -> Result<Option<Str>> {
        let FileExtensions(current) = cx.request_state();
        let Some(extensions) = file_extensions else { return Ok(Some(current.clone())) };
        *current = extensions.clone();
        Ok(None)
    }

    fn spl_autoload_functions(cx: &mut Context) -> Result<Array> {
        Ok(Vm::of(cx).autoloaders().iter().map(as_written).collect())
    }

    fn spl_autoload_register(
        cx: &mut Context,
        callback: Option<&Callable>,
        throw: bool,
        prepend: bool,
    ) -> Result<bool> {
        if !throw {
            cx.report(
                Level::NOTICE,
                "Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw",
            )?;
        }
        let loader = match callback {
            Some(callback) => Target::from(callback),
            None => Target::from(&cx.callable_argument(1, &"spl_autoload".into(), true)?),
        };
        if is_dispatcher(&loader) {
            return Err(cx.argument_error(1, "must not be the spl_autoload_call() function"));
        }
        let loaders = Vm::of(cx).autoloaders();
        if prepend {
            loaders.prepend(loader);
        } else {
            loaders.append(loader);
        }
        Ok(true)
    }

    fn spl_autoload_unregister(cx: &mut Context, callback: &Callable) -> Result<bool> {
        let (vm, loader) = (Vm::of(cx), Target::from(callback));
        if !is_dispatcher(&loader) {
            return Ok(vm.autoloaders().remove(&loader));
        }
        vm.deprecated(
            "spl_autoload_unregister(): Using spl_autoload_call() as a callback for spl_autoload_unregister() is \
             deprecated, to remove all registered autoloaders, call spl_autoload_unregister() for all values returned \
             from spl_autoload_functions()",
        )?;
        vm.autoloaders().clear();
        Ok(true)
    }
}
