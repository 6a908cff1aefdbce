//! What a daemon needs beyond `fork`: a title, and standard streams that stay redirected.

use std::ops::Range;
use std::os::fd::AsRawFd;
use std::ptr;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::c_library::set_variable;
use howdah_stdlib_files::failure::{reason, refuse};
use howdah_stdlib_files::handle::{Cast, Handle};

howdah_ext_api::declarations!("daemon");

#[derive(Default)]
struct Title(Vec<u8>);

/// The addresses from the process's first argument to the end of its original environment, which follows them.
fn argument_area() -> Option<Range<usize>> {
    // They are fields 48 to 51. The second field is a name in parentheses, and may hold anything.
    let status = std::fs::read("/proc/self/stat").ok()?;
    let fields = str::from_utf8(status.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace();
    let bounds: Vec<usize> = fields.skip(45).take(4).map_while(|field| field.parse().ok()).collect();
    let [start, end, environment_start, environment_end] = bounds[..] else { return None };
    Some(start..if environment_start == end { environment_end } else { end }).filter(|area| !area.is_empty())
}

/// The number of the standard descriptor that `$onto` names.
fn standard_descriptor(cx: &mut Context, onto: &Value) -> Result<i32> {
    let number = match onto.as_int() {
        Some(number) => i32::try_from(number).ok(),
        None => Handle::argument(cx, 2, onto)?.peek().device.descriptor().map(|descriptor| descriptor.as_raw_fd()),
    };
    number
        .filter(|number| (0..=2).contains(number))
        .ok_or_else(|| cx.argument_error(2, "must be a standard stream, or 0, 1 or 2"))
}

impl Functions for Natives {
    fn cli_set_process_title(cx: &mut Context, title: &Str) -> Result<bool> {
        let Some(area) = argument_area() else {
            return refuse(cx, "cli_set_process_title had an error: Not available on this OS");
        };
        // Setting each variable again moves it out of the area.
        let variables = std::env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().contains(&b'='));
        variables.for_each(|(name, value)| set_variable(&name, Some(&value)));
        let title = title.split(|&byte| byte == 0).next().unwrap_or_default();
        let title = &title[..title.len().min(area.len() - 1)];
        // SAFETY: the area is this process's own writable memory, and its arguments were copied at the start.
        let area = unsafe {
            &mut *ptr::slice_from_raw_parts_mut(ptr::with_exposed_provenance_mut::<u8>(area.start), area.len())
        };
        area.fill(0);
        area[..title.len()].copy_from_slice(title);
        cx.process_state::<Title>().0 = title.into();
        Ok(true)
    }

    fn cli_get_process_title(cx: &mut Context) -> Result<Option<Str>> {
        Ok(Some(Str::new(&cx.process_state::<Title>().0)))
    }

    fn dup2(cx: &mut Context, stream: &Value, onto: &Value) -> Result {
        let (source, target) = (Handle::argument(cx, 1, stream)?, standard_descriptor(cx, onto)?);
        let source = source.with_descriptor(cx, Cast::Transfer)?;
        let number = source
            .as_ref()
            .and_then(|source| source.peek().device.descriptor().map(|descriptor| descriptor.as_raw_fd()));
        let number = number.ok_or_else(|| cx.argument_error(1, "must have a file descriptor"))?;
        cx.flush_output();
        // SAFETY: a standard descriptor stays open throughout, and only comes to mean another file.
        if unsafe { libc::dup2(number, target) } == -1 {
            return Err(
                cx.error("Error", cat!("Unable to redirect the stream: ", reason(&std::io::Error::last_os_error())))
            );
        }
        // A stream that took the free number itself would close it again.
        source.filter(|_| number == target).inspect(|source| source.state().device.leave_open());
        Ok(())
    }
}
