//! The running process: its environment, identity, machine and sleep.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, SystemTime};

use howdah_ext_api::linked::*;
use rustix::fs::Stat;
use rustix::thread::{NanosleepRelativeResult, Timespec, nanosleep};

use crate::c_library;
use crate::failure::{natural, reason, refuse};
use crate::location::{as_path, path_argument};

howdah_ext_api::declarations!("process");

/// What the variables that a request changed were before. Its end puts them back.
#[derive(Default)]
struct OriginalEnvironment(HashMap<OsString, Option<OsString>>);

impl Drop for OriginalEnvironment {
    fn drop(&mut self) {
        self.0.iter().for_each(|(name, value)| c_library::set_variable(name, value.as_deref()));
    }
}

/// Sleeps, and gives the time left if a signal cut that short.
fn pause(cx: &mut Context, seconds: i64, nanoseconds: i64) -> Option<Timespec> {
    cx.flush_output();
    match nanosleep(&Timespec { tv_sec: seconds, tv_nsec: nanoseconds }) {
        NanosleepRelativeResult::Interrupted(remaining) => Some(remaining),
        NanosleepRelativeResult::Ok | NanosleepRelativeResult::Err(_) => None,
    }
}

/// The array that `getrusage` returns.
pub fn describe_usage(usage: libc::rusage) -> Array {
    let mut counts = Array::new();
    macro_rules! report {
                ($($($field:ident).+),*) => { $(counts.set(stringify!($($field).+), usage.$($field).+);)* };
            }
    report!(ru_oublock, ru_inblock, ru_msgsnd, ru_msgrcv, ru_maxrss, ru_ixrss, ru_idrss, ru_minflt, ru_majflt);
    report!(ru_nsignals, ru_nvcsw, ru_nivcsw, ru_nswap);
    report!(ru_utime.tv_usec, ru_utime.tv_sec, ru_stime.tv_usec, ru_stime.tv_sec);
    counts
}

/// The status of the script that the request began with.
fn script_status(cx: &mut Context) -> Result<Option<Stat>> {
    let files = cx.call_function("get_included_files", &[])?;
    let script = files.as_array().and_then(|files| files.get(0)?.as_str());
    Ok(script.and_then(|script| rustix::fs::stat(as_path(script)).ok()))
}

fn script_owner(cx: &mut Context) -> Result<u32> {
    Ok(script_status(cx)?.map_or_else(|| rustix::process::getuid().as_raw(), |status| status.st_uid))
}

impl Functions for Natives {
    fn getenv(cx: &mut Context, name: Option<&Str>, local_only: bool) -> Result<Value> {
        let request = cx.request_state::<crate::web_input::CurrentInput>().0.as_ref().filter(|_| !local_only);
        if let Some(value) = request.zip(name).and_then(|(request, name)| request.variable(name)) {
            return Ok(value.into());
        }
        if let Some(name) = name {
            return Ok(c_library::variable(name).map_or(Value::FALSE, Value::from));
        }
        let mut variables = Array::new();
        std::env::vars_os().for_each(|(name, value)| variables.set(name.as_bytes(), value.as_bytes()));
        Ok(variables.into())
    }

    fn putenv(cx: &mut Context, assignment: &Str) -> Result<bool> {
        let until_nul = assignment.split(|&byte| byte == 0).next().unwrap_or_default();
        let mut parts = until_nul.splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        let name = parts.next().filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| cx.argument_error(1, "must have a valid syntax"))?;
        cx.request_state::<OriginalEnvironment>().0.entry(name.into()).or_insert_with(|| std::env::var_os(name));
        c_library::set_variable(name, parts.next());
        Ok(true)
    }

    fn getmypid(_: &mut Context) -> Result<Option<i64>> {
        Ok(Some(std::process::id().into()))
    }

    fn gethostname(_: &mut Context) -> Result<Option<Str>> {
        Ok(Some(rustix::system::uname().nodename().to_bytes().into()))
    }

    fn php_uname(cx: &mut Context, mode: &Str) -> Result<Str> {
        let system = rustix::system::uname();
        let fields = [system.sysname(), system.nodename(), system.release(), system.version(), system.machine()];
        let fields = fields.map(std::ffi::CStr::to_bytes);
        match **mode {
            [b'a'] => Ok(Str::new(&fields.join(&b' '))),
            [letter] => match b"snrvm".iter().position(|&known| known == letter) {
                Some(index) => Ok(fields[index].into()),
                None => Err(cx.argument_error(1, r#"must be one of "a", "m", "n", "r", "s", or "v""#)),
            },
            _ => Err(cx.argument_error(1, "must be a single character")),
        }
    }

    fn getrusage(_: &mut Context, mode: i64) -> Result<Option<Array>> {
        let who = if mode == 1 { libc::RUSAGE_CHILDREN } else { libc::RUSAGE_SELF };
        Ok(c_library::resource_usage(who).map(describe_usage))
    }

    fn sys_getloadavg(_: &mut Context) -> Result<Option<Array>> {
        Ok(c_library::load_averages().map(Array::from_iter))
    }

    fn sleep(cx: &mut Context, seconds: i64) -> Result<i64> {
        natural(cx, 1, seconds)?;
        Ok(pause(cx, seconds, 0).map_or(0, |remaining| remaining.tv_sec))
    }

    fn usleep(cx: &mut Context, microseconds: i64) -> Result {
        natural(cx, 1, microseconds)?;
        pause(cx, microseconds / 1_000_000, microseconds % 1_000_000 * 1000);
        Ok(())
    }

    fn time_nanosleep(cx: &mut Context, seconds: i64, nanoseconds: i64) -> Result<Value> {
        natural(cx, 1, seconds)?;
        if natural(cx, 2, nanoseconds)? >= 1_000_000_000 {
            return Err(
                cx.error("ValueError", "Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative")
            );
        }
        Ok(pause(cx, seconds, nanoseconds).map_or(Value::TRUE, |remaining| {
            let mut left = Array::new();
            left.set("seconds", remaining.tv_sec);
            left.set("nanoseconds", remaining.tv_nsec);
            left.into()
        }))
    }

    fn time_sleep_until(cx: &mut Context, timestamp: f64) -> Result<bool> {
        const LATEST: u64 = u64::MAX / 1_000_000_000;
        if !(0.0..=LATEST as f64).contains(&timestamp) {
            return Err(cx.argument_error(1, cat!("must be between 0 and ", LATEST)));
        }
        cx.flush_output();
        match (SystemTime::UNIX_EPOCH + Duration::from_secs_f64(timestamp)).duration_since(SystemTime::now()) {
            Ok(delay) => std::thread::sleep(delay),
            Err(_) => return refuse(cx, "Argument #1 ($timestamp) must be greater than or equal to the current time"),
        }
        Ok(true)
    }

    fn uniqid(cx: &mut Context, prefix: &Str, more_entropy: bool) -> Result<Str> {
        #[derive(Default)]
        struct LastUsed(u128);
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let last = &mut cx.process_state::<LastUsed>().0;
        *last = std::iter::repeat_with(now).find(|time| time != last).unwrap_or_default();
        let mut id = format!("{:08x}{:05x}", *last / 1_000_000, *last % 1_000_000);
        if more_entropy {
            let random = RandomState::new().hash_one(&id) % 1_000_000_000;
            id += &format!("{}.{:08}", random / 100_000_000, random % 100_000_000);
        }
        Ok(Str::concat(&[prefix, id.as_bytes()]))
    }

    fn ftok(cx: &mut Context, filename: &Str, project_id: &Str) -> Result<i64> {
        if filename.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let Some(path) = path_argument(cx, 1, filename)? else { return Ok(-1) };
        let &[project] = &project_id[..] else { return cx.warn("Project identifier is invalid").map(|()| -1) };
        match rustix::fs::stat(path) {
            Ok(file) => {
                Ok(i32::from_le_bytes([file.st_ino as u8, (file.st_ino >> 8) as u8, file.st_dev as u8, project]).into())
            }
            Err(error) => cx.warn(cat!("ftok() failed - ", reason(&error.into()))).map(|()| -1),
        }
    }

    fn getmyuid(cx: &mut Context) -> Result<Option<i64>> {
        Ok(Some(script_owner(cx)?.into()))
    }

    fn getmygid(cx: &mut Context) -> Result<Option<i64>> {
        Ok(Some(script_status(cx)?.map_or_else(|| rustix::process::getgid().as_raw(), |status| status.st_gid).into()))
    }

    fn getmyinode(cx: &mut Context) -> Result<Option<i64>> {
        Ok(script_status(cx)?.map(|status| status.st_ino as i64))
    }

    fn getlastmod(cx: &mut Context) -> Result<Option<i64>> {
        Ok(script_status(cx)?.map(|status| status.st_mtime))
    }

    fn get_current_user(cx: &mut Context) -> Result<Str> {
        Ok(c_library::user_with_id(script_owner(cx)?).map(|user| user.name).unwrap_or_default())
    }
}
