//! What this runtime is, and which extensions it has.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_ext_api::linked::{Array, Context, Kind, Result, Str, Value};
use howdah_interp::Vm;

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

impl Constants for Natives {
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
