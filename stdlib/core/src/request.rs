//! The request's files and its end, and the keywords that are also functions.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::linked::{Array, Callable, Context, Object, Result, Str, Value};
use howdah_interp::{Target, Vm};

howdah_ext_api::declarations!("request");

impl Functions for Natives {
    fn exit(cx: &mut Context, status: &Value) -> Result {
        status.as_str().map_or(Ok(()), |message| cx.echo(message))?;
        Err(Vm::of(cx).exit(status.as_int().map(|status| status as i32)))
    }

    fn clone(cx: &mut Context, object: &Object, with_properties: &Array) -> Result<Object> {
        Vm::of(cx).clone_object(object, (!with_properties.is_empty()).then_some(with_properties))
    }

    fn register_shutdown_function(cx: &mut Context, callback: &Callable, args: &[Value]) -> Result {
        Vm::of(cx).request.shutdown_functions.add(Target::from(callback), args.iter().cloned().collect());
        Ok(())
    }

    fn register_tick_function(cx: &mut Context, callback: &Callable, args: &[Value]) -> Result<bool> {
        Vm::of(cx).request.ticks.add(Target::from(callback), args.iter().cloned().collect());
        Ok(true)
    }

    fn unregister_tick_function(cx: &mut Context, callback: &Callable) -> Result {
        if Vm::of(cx).request.ticks.remove(&Target::from(callback)) {
            return Ok(());
        }
        Err(cx.error("Error", "Registered tick function cannot be unregistered while it is being executed"))
    }

    fn get_included_files(cx: &mut Context) -> Result<Array> {
        Ok(Vm::of(cx).included_files().collect())
    }

    fn stream_resolve_include_path(cx: &mut Context, filename: &Str) -> Result<Option<Str>> {
        if filename.contains(&0) {
            return Err(cx.argument_error(1, "must not contain any null bytes"));
        }
        if let Some((_, url)) = Vm::of(cx).resolve_url(filename)? {
            return Ok(cx.call_function("file_exists", &[(&url).into()])?.to_bool().then_some(url));
        }
        let found = Vm::of(cx).resolve_include_path(OsStr::from_bytes(filename).as_ref()).ok();
        Ok(found.filter(|file| cx.is_within_reach(&file.path)).map(|file| Str::new(file.path.as_os_str().as_bytes())))
    }
}
