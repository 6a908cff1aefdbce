//! `posix`: identities, sessions, limits, terminals and special files.

use std::ffi::{CString, c_int};
use std::mem;
use std::os::fd::AsRawFd;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::c_library::{self, Group, User, copy_string};
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::handle::{Cast, Handle};
use howdah_stdlib_files::location::{as_path, check_path, path_string};

use crate::errno::{LastError, describe};
use crate::spawn::c_string;

howdah_ext_api::declarations!("posix");

struct Posix;
type Errors = LastError<Posix>;

/// Calls a C function that takes only numbers.
macro_rules! numeric {
    ($function:ident($($argument:expr),*)) => {{
        $(let _: i64 = $argument;)*
        // SAFETY: the function takes no pointer.
        i64::from(unsafe { libc::$function($($argument as _),*) })
    }};
}

const LIMITS: [(&str, i64); 10] = [
    ("core", libc::RLIMIT_CORE as i64),
    ("data", libc::RLIMIT_DATA as i64),
    ("stack", libc::RLIMIT_STACK as i64),
    ("totalmem", libc::RLIMIT_AS as i64),
    ("rss", libc::RLIMIT_RSS as i64),
    ("maxproc", libc::RLIMIT_NPROC as i64),
    ("memlock", libc::RLIMIT_MEMLOCK as i64),
    ("cpu", libc::RLIMIT_CPU as i64),
    ("filesize", libc::RLIMIT_FSIZE as i64),
    ("openfiles", libc::RLIMIT_NOFILE as i64),
];

fn describe_user(User { name, password, id, group, description, home, shell }: User) -> Array {
    let (id, group) = (i64::from(id).into(), i64::from(group).into());
    Array::record([
        ("name", name.into()),
        ("passwd", password.into()),
        ("uid", id),
        ("gid", group),
        ("gecos", description.into()),
        ("dir", home.into()),
        ("shell", shell.into()),
    ])
}

fn describe_group(Group { name, password, members, id }: Group) -> Array {
    Array::record([
        ("name", name.into()),
        ("passwd", password.into()),
        ("members", Array::from_iter(members).into()),
        ("gid", i64::from(id).into()),
    ])
}

/// The soft and the hard limit.
fn limits_of(cx: &mut Context, resource: i64) -> Option<[Value; 2]> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a local.
    Errors::check(cx, unsafe { libc::getrlimit(resource as _, &mut limit) })?;
    Some(
        [limit.rlim_cur, limit.rlim_max]
            .map(|limit| if limit == libc::RLIM_INFINITY { "unlimited".into() } else { (limit as i64).into() }),
    )
}

/// A process id in an argument.
fn id_argument(cx: &mut Context, position: usize, id: i64, lowest: c_int) -> Result<i64> {
    let is_valid = c_int::try_from(id).is_ok_and(|id| id >= lowest);
    if is_valid {
        Ok(id)
    } else {
        Err(cx.argument_error(position, cat!("must be between ", lowest, " and ", c_int::MAX)))
    }
}

/// The path in a first argument, unless it is out of reach.
fn path_argument(cx: &mut Context, name: &Str) -> Result<Option<CString>> {
    check_path(cx, 1, name)?;
    let is_within_reach = cx.is_within_reach(as_path(name));
    if !is_within_reach {
        Errors::set(cx, libc::EPERM);
    }
    Ok(is_within_reach.then(|| c_string(name)))
}

fn access(cx: &mut Context, name: &Str, mode: i64, flags: c_int) -> Result<bool> {
    let Some(path) = path_argument(cx, name)? else { return Ok(false) };
    // SAFETY: the path ends in a NUL.
    Errors::succeeded(cx, unsafe { libc::faccessat(libc::AT_FDCWD, path.as_ptr(), mode as c_int, flags) })
}

fn require_text(cx: &mut Context, text: &Str) -> Result {
    if text.is_empty() { Err(cx.argument_error(1, "must not be empty")) } else { Ok(()) }
}

/// The descriptor in a first argument, which is a stream or a number. `None` comes after a warning.
fn descriptor_argument(cx: &mut Context, value: &Value) -> Result<Option<i64>> {
    match value.view() {
        View::Resource(_) => {
            let handle = Handle::of(value).ok_or_else(|| cx.resource_error(1, "stream", value))?;
            let found = handle.with_descriptor(cx, Cast::Select)?;
            let number = found
                .and_then(|found| found.peek().device.descriptor().map(|descriptor| descriptor.as_raw_fd().into()));
            let type_name = handle.peek().origin.type_name();
            if number.is_some() {
                Ok(number)
            } else {
                refuse(cx, cat!("Could not use stream of type '", type_name, "'"))
            }
        }
        View::Str(text) if number::parse_prefix(text).is_some() => Ok(Some(value.to_int_silently())),
        View::Array(_) | View::Object(_) | View::Str(_) => {
            cx.warn(cat!("Argument #1 ($file_descriptor) must be of type int|resource, ", value.describe(), " given"))?;
            value.to_int(cx).map(Some)
        }
        View::Null => {
            let advice = "Passing null to parameter #1 ($file_descriptor) of type int is deprecated";
            cx.report(Level::DEPRECATED, advice).map(|()| Some(0))
        }
        View::Float(number) => Value::float_to_int_implicitly(number, cx).map(Some),
        _ => Ok(Some(value.to_int_silently())),
    }
}

/// Any number that is too large for a descriptor becomes one that is never open.
fn narrowed(descriptor: i64) -> i64 {
    c_int::try_from(descriptor).unwrap_or(-1).into()
}

impl Functions for Natives {
    fn posix_getpid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getpid()))
    }

    fn posix_getppid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getppid()))
    }

    fn posix_getuid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getuid()))
    }

    fn posix_geteuid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(geteuid()))
    }

    fn posix_getgid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getgid()))
    }

    fn posix_getegid(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getegid()))
    }

    fn posix_getpgrp(_: &mut Context) -> Result<i64> {
        Ok(numeric!(getpgrp()))
    }

    fn posix_setuid(cx: &mut Context, id: i64) -> Result<bool> {
        Errors::succeeded(cx, numeric!(setuid(id)))
    }

    fn posix_seteuid(cx: &mut Context, id: i64) -> Result<bool> {
        Errors::succeeded(cx, numeric!(seteuid(id)))
    }

    fn posix_setgid(cx: &mut Context, id: i64) -> Result<bool> {
        Errors::succeeded(cx, numeric!(setgid(id)))
    }

    fn posix_setegid(cx: &mut Context, id: i64) -> Result<bool> {
        Errors::succeeded(cx, numeric!(setegid(id)))
    }

    fn posix_kill(cx: &mut Context, process_id: i64, signal: i64) -> Result<bool> {
        let id = id_argument(cx, 1, process_id, c_int::MIN)?;
        cx.flush_output();
        Errors::succeeded(cx, numeric!(kill(id, signal)))
    }

    fn posix_setsid(cx: &mut Context) -> Result<i64> {
        Ok(Errors::check(cx, numeric!(setsid())).unwrap_or(-1))
    }

    fn posix_setpgid(cx: &mut Context, process_id: i64, process_group_id: i64) -> Result<bool> {
        let (id, group) = (id_argument(cx, 1, process_id, 0)?, id_argument(cx, 2, process_group_id, 0)?);
        Errors::succeeded(cx, numeric!(setpgid(id, group)))
    }

    fn posix_getpgid(cx: &mut Context, process_id: i64) -> Result<Option<i64>> {
        Ok(Errors::check(cx, numeric!(getpgid(process_id))))
    }

    fn posix_getsid(cx: &mut Context, process_id: i64) -> Result<Option<i64>> {
        let id = id_argument(cx, 1, process_id, 0)?;
        Ok(Errors::check(cx, numeric!(getsid(id))))
    }

    fn posix_getgroups(_: &mut Context) -> Result<Option<Array>> {
        Ok(rustix::process::getgroups().ok().map(|groups| groups.iter().map(|id| i64::from(id.as_raw())).collect()))
    }

    fn posix_initgroups(_: &mut Context, username: &Str, group_id: i64) -> Result<bool> {
        // SAFETY: the name ends in a NUL.
        Ok(!username.is_empty() && unsafe { libc::initgroups(c_string(username).as_ptr(), group_id as u32) } == 0)
    }

    fn posix_getlogin(cx: &mut Context) -> Result<Option<Str>> {
        // SAFETY: the result is null or a string, which is copied at once.
        let name = unsafe { copy_string(libc::getlogin()) };
        Ok(Errors::check(cx, if name.is_empty() { -1 } else { 0 }).map(|_| name))
    }

    fn posix_uname(_: &mut Context) -> Result<Option<Array>> {
        let system = rustix::system::uname();
        let fields = [
            ("sysname", system.sysname()),
            ("nodename", system.nodename()),
            ("release", system.release()),
            ("version", system.version()),
            ("machine", system.machine()),
            ("domainname", system.domainname()),
        ];
        Ok(Some(Array::record(fields.map(|(name, text)| (name, text.to_bytes().into())))))
    }

    fn posix_times(cx: &mut Context) -> Result<Option<Array>> {
        // SAFETY: zeros are valid in the structure, and the pointer is to a local.
        let (ticks, times) = unsafe {
            let mut times: libc::tms = mem::zeroed();
            (libc::times(&mut times), times)
        };
        let fields = [
            ("ticks", ticks),
            ("utime", times.tms_utime),
            ("stime", times.tms_stime),
            ("cutime", times.tms_cutime),
            ("cstime", times.tms_cstime),
        ];
        Ok(Errors::check(cx, ticks).map(|_| Array::record(fields.map(|(name, ticks)| (name, ticks.into())))))
    }

    fn posix_ctermid(_: &mut Context) -> Result<Option<Str>> {
        // SAFETY: given null, the function returns a string of its own.
        Ok(Some(unsafe { copy_string(libc::ctermid(std::ptr::null_mut())) }))
    }

    fn posix_ttyname(cx: &mut Context, file_descriptor: &Value) -> Result<Option<Str>> {
        let Some(number) = descriptor_argument(cx, file_descriptor)? else { return Ok(None) };
        if narrowed(number) < 0 {
            Errors::set(cx, libc::EBADF);
            return refuse(cx, cat!("Argument #1 ($file_descriptor) must be between 0 and ", c_int::MAX));
        }
        let mut name = [0; 256];
        // SAFETY: the buffer comes with its size, and after a success it holds a string.
        match unsafe { libc::ttyname_r(number as c_int, name.as_mut_ptr(), name.len()) } {
            // SAFETY: as above.
            0 => return Ok(Some(unsafe { copy_string(name.as_ptr()) })),
            code => Errors::set(cx, code),
        }
        Ok(None)
    }

    fn posix_isatty(cx: &mut Context, file_descriptor: &Value) -> Result<bool> {
        let Some(number) = descriptor_argument(cx, file_descriptor)?.map(narrowed) else { return Ok(false) };
        Errors::succeeded(cx, numeric!(isatty(number)) - 1)
    }

    fn posix_getcwd(_: &mut Context) -> Result<Option<Str>> {
        Ok(std::env::current_dir().ok().map(path_string))
    }

    fn posix_mkfifo(cx: &mut Context, filename: &Str, permissions: i64) -> Result<bool> {
        Self::posix_mknod(cx, filename, permissions & 0o7777 | i64::from(libc::S_IFIFO), 0, 0)
    }

    fn posix_mknod(cx: &mut Context, filename: &Str, flags: i64, major: i64, minor: i64) -> Result<bool> {
        let Some(path) = path_argument(cx, filename)? else { return Ok(false) };
        if matches!(flags as u32 & libc::S_IFMT, libc::S_IFCHR | libc::S_IFBLK) && major == 0 {
            return Err(cx.argument_error(3, "cannot be 0 for the POSIX_S_IFCHR and POSIX_S_IFBLK modes"));
        }
        // SAFETY: the path ends in a NUL.
        Errors::succeeded(cx, unsafe {
            libc::mknod(path.as_ptr(), flags as u32, libc::makedev(major as u32, minor as u32))
        })
    }

    fn posix_access(cx: &mut Context, filename: &Str, flags: i64) -> Result<bool> {
        access(cx, filename, flags, 0)
    }

    fn posix_eaccess(cx: &mut Context, filename: &Str, flags: i64) -> Result<bool> {
        require_text(cx, filename)?;
        access(cx, filename, flags, libc::AT_EACCESS)
    }

    fn posix_getgrnam(_: &mut Context, name: &Str) -> Result<Option<Array>> {
        Ok(c_library::group_named(name).map(describe_group))
    }

    fn posix_getgrgid(_: &mut Context, group_id: i64) -> Result<Option<Array>> {
        Ok(c_library::group_with_id(group_id as u32).map(describe_group))
    }

    fn posix_getpwnam(_: &mut Context, username: &Str) -> Result<Option<Array>> {
        Ok(c_library::user_named(username).map(describe_user))
    }

    fn posix_getpwuid(_: &mut Context, user_id: i64) -> Result<Option<Array>> {
        Ok(c_library::user_with_id(user_id as u32).map(describe_user))
    }

    fn posix_getrlimit(cx: &mut Context, resource: Option<i64>) -> Result<Option<Array>> {
        if let Some(resource) = resource {
            return Ok(limits_of(cx, resource).map(Array::from_iter));
        }
        let mut all = Array::new();
        for (name, resource) in LIMITS {
            for (kind, limit) in ["soft ", "hard "].into_iter().zip(limits_of(cx, resource).into_iter().flatten()) {
                all.set(&cat!(kind, name)[..], limit);
            }
        }
        Ok(Some(all))
    }

    fn posix_setrlimit(cx: &mut Context, resource: i64, soft_limit: i64, hard_limit: i64) -> Result<bool> {
        if let Some(index) = [soft_limit, hard_limit].iter().position(|&limit| limit < -1) {
            return Err(cx.argument_error(index + 2, "must be greater or equal to -1"));
        }
        if hard_limit > -1 && soft_limit > hard_limit {
            return Err(cx.argument_error(2, cat!("must be lower or equal to ", hard_limit)));
        }
        let limit = libc::rlimit { rlim_cur: soft_limit as u64, rlim_max: hard_limit as u64 };
        // SAFETY: the pointer is to a local.
        Errors::succeeded(cx, unsafe { libc::setrlimit(resource as _, &limit) })
    }

    fn posix_get_last_error(cx: &mut Context) -> Result<i64> {
        Ok(Errors::get(cx))
    }

    fn posix_strerror(_: &mut Context, error_code: i64) -> Result<Str> {
        Ok(describe(error_code))
    }

    fn posix_sysconf(_: &mut Context, conf_id: i64) -> Result<i64> {
        Ok(numeric!(sysconf(conf_id)))
    }

    fn posix_pathconf(cx: &mut Context, path: &Str, name: i64) -> Result<Option<i64>> {
        require_text(cx, path)?;
        let Some(path) = path_argument(cx, path)? else { return refuse(cx, cat!("Invalid path supplied: ", path)) };
        // SAFETY: the path ends in a NUL.
        Ok(Errors::check(cx, unsafe { libc::pathconf(path.as_ptr(), name as c_int) }))
    }

    fn posix_fpathconf(cx: &mut Context, file_descriptor: &Value, name: i64) -> Result<Option<i64>> {
        if matches!(file_descriptor.view(), View::Array(_) | View::Object(_) | View::Str(_)) {
            return Err(cx.argument_type_error(1, "int|resource", file_descriptor));
        }
        let number = descriptor_argument(cx, file_descriptor)?.map(narrowed);
        Ok(number.and_then(|number| Errors::check(cx, numeric!(fpathconf(number, name)))))
    }
}
