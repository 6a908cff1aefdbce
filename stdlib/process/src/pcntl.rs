//! `pcntl`: forking, waiting, replacing the program, and scheduling.

use std::ffi::c_int;
use std::mem;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::location::check_path;
use howdah_stdlib_files::process::describe_usage;

use crate::errno::{LastError, describe};
use crate::signals;
use crate::spawn::{c_string, environ, pointers};

howdah_ext_api::declarations!("pcntl");

pub struct Pcntl;
pub type Errors = LastError<Pcntl>;

fn assign(cx: &mut Context, variable: Option<&Ref>, value: Array) -> Result {
    variable.map_or(Ok(()), |variable| cx.assign(variable, value.into()))
}

/// Warns of the last error as `Error 1: ...`.
fn complain<T: Default>(cx: &mut Context, explanations: &[(c_int, &str)]) -> Result<T> {
    let code = Errors::get(cx);
    let known = explanations.iter().find(|(known, _)| code == i64::from(*known));
    refuse(cx, cat!("Error ", code, ": ", known.map_or_else(|| describe(code), |&(_, text)| text.into())))
}

const PRIORITY_ERRORS: [(c_int, &str); 3] = [
    (libc::ESRCH, "No process was located using the given parameters"),
    (
        libc::EPERM,
        "A process was located, but neither its effective nor real user ID matched the effective user ID of the caller",
    ),
    (libc::EACCES, "Only a super user may attempt to increase the process priority"),
];

fn priority_mode(cx: &mut Context, position: usize, mode: i64) -> Result<u32> {
    if (0..=2).contains(&mode) {
        Ok(mode as u32)
    } else {
        Err(cx.argument_error(position, "must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS"))
    }
}

/// Whether a call on a process's affinity worked. An unknown process is the script's error.
fn affinity_result(cx: &mut Context, result: c_int, id: i64) -> Result<bool> {
    match Errors::check(cx, result) {
        Some(_) => Ok(true),
        None if Errors::get(cx) == libc::ESRCH.into() => Err(cx.argument_error(1, cat!("invalid process (", id, ")"))),
        None => complain(cx, &[]),
    }
}

fn processor_count() -> i64 {
    // SAFETY: the call takes only a number.
    unsafe { libc::sysconf(libc::_SC_NPROCESSORS_CONF) }.min(libc::CPU_SETSIZE.into())
}

impl Functions for Natives {
    fn pcntl_fork(cx: &mut Context) -> Result<i64> {
        cx.prepare_to_fork();
        // SAFETY: the machine has just ended its other threads.
        match Errors::check(cx, unsafe { libc::fork() }) {
            Some(id) => {
                if id == 0 {
                    signals::forget_queued();
                }
                Ok(id)
            }
            None => complain(cx, &[]).map(|()| -1),
        }
    }

    fn pcntl_waitpid(
        cx: &mut Context,
        process_id: i64,
        status: &Ref,
        flags: i64,
        resource_usage: Option<&Ref>,
    ) -> Result<i64> {
        let mut code = status.get().to_int_silently() as c_int;
        cx.flush_output();
        // SAFETY: zeros are valid in the structure, and the pointers are to locals.
        let (id, usage) = unsafe {
            let mut usage = mem::zeroed();
            (libc::wait4(process_id as c_int, &mut code, flags as c_int, &mut usage), usage)
        };
        Errors::check(cx, id);
        assign(cx, resource_usage, if id > 0 { describe_usage(usage) } else { Array::new() })?;
        cx.assign(status, i64::from(code).into()).map(|()| id.into())
    }

    fn pcntl_wait(cx: &mut Context, status: &Ref, flags: i64, resource_usage: Option<&Ref>) -> Result<i64> {
        Self::pcntl_waitpid(cx, -1, status, flags, resource_usage)
    }

    fn pcntl_waitid(
        cx: &mut Context,
        idtype: i64,
        id: Option<i64>,
        info: Option<&Ref>,
        flags: i64,
        resource_usage: Option<&Ref>,
    ) -> Result<bool> {
        cx.flush_output();
        // SAFETY: zeros are valid in the structures, and the pointers are to locals. Only the bare call reports usage.
        let (result, raw, usage) = unsafe {
            let (mut raw, mut usage): (libc::siginfo_t, libc::rusage) = mem::zeroed();
            (libc::syscall(libc::SYS_waitid, idtype, id.unwrap_or(0), &raw mut raw, flags, &raw mut usage), raw, usage)
        };
        if Errors::check(cx, result).is_none() {
            return Ok(false);
        }
        assign(cx, resource_usage, describe_usage(usage))?;
        assign(cx, info, signals::describe(signals::read_information(&raw))).map(|()| true)
    }

    fn pcntl_wifexited(_: &mut Context, status: i64) -> Result<bool> {
        Ok(libc::WIFEXITED(status as c_int))
    }

    fn pcntl_wifstopped(_: &mut Context, status: i64) -> Result<bool> {
        Ok(libc::WIFSTOPPED(status as c_int))
    }

    fn pcntl_wifcontinued(_: &mut Context, status: i64) -> Result<bool> {
        Ok(libc::WIFCONTINUED(status as c_int))
    }

    fn pcntl_wifsignaled(_: &mut Context, status: i64) -> Result<bool> {
        Ok(libc::WIFSIGNALED(status as c_int))
    }

    fn pcntl_wexitstatus(_: &mut Context, status: i64) -> Result<Option<i64>> {
        Ok(Some(libc::WEXITSTATUS(status as c_int).into()))
    }

    fn pcntl_wtermsig(_: &mut Context, status: i64) -> Result<Option<i64>> {
        Ok(Some(libc::WTERMSIG(status as c_int).into()))
    }

    fn pcntl_wstopsig(_: &mut Context, status: i64) -> Result<Option<i64>> {
        Ok(Some(libc::WSTOPSIG(status as c_int).into()))
    }

    fn pcntl_exec(cx: &mut Context, path: &Str, args: &Array, env_vars: &Array) -> Result<Value> {
        check_path(cx, 1, path)?;
        let mut checked = |position, what: &str, value: &Value| match value.unref().to_str(cx)? {
            text if text.contains(&0) => Err(cx.argument_error(position, cat!(what, " must not contain null bytes"))),
            text => Ok(text),
        };
        let (mut arguments, mut variables) = (vec![c_string(path)], Vec::new());
        for argument in args.values() {
            arguments.push(c_string(&checked(2, "individual argument", argument)?));
        }
        for (name, value) in env_vars {
            let value = checked(3, "value for environment variable", value)?;
            variables.push(c_string(&cat!(checked(3, "name for environment variable", &name.to_value())?, "=", value)));
        }
        let (list, environment, inherits) = (pointers(&arguments), pointers(&variables), cx.argument_count() < 3);
        cx.prepare_to_fork();
        // SAFETY: each list ends in a null, and its strings outlive the call.
        let result = unsafe {
            libc::execve(list[0], list.as_ptr().cast(), if inherits { environ } else { environment.as_ptr() }.cast())
        };
        Errors::check(cx, result);
        let code = Errors::get(cx);
        cx.warn(cat!("Error has occurred: (errno ", code, ") ", describe(code))).map(|()| Value::FALSE)
    }

    fn pcntl_get_last_error(cx: &mut Context) -> Result<i64> {
        Ok(Errors::get(cx))
    }

    fn pcntl_strerror(_: &mut Context, error_code: i64) -> Result<Str> {
        Ok(describe(error_code))
    }

    fn pcntl_getpriority(cx: &mut Context, process_id: Option<i64>, mode: i64) -> Result<Option<i64>> {
        let mode = priority_mode(cx, 2, mode)?;
        // SAFETY: the call takes only numbers. The bare one gives 20 less the priority, so that -1 is always a failure.
        let result = unsafe { libc::syscall(libc::SYS_getpriority, mode, process_id.unwrap_or(0)) };
        Errors::check(cx, result).map_or_else(|| complain(cx, &PRIORITY_ERRORS), |result| Ok(Some(20 - result)))
    }

    fn pcntl_setpriority(cx: &mut Context, priority: i64, process_id: Option<i64>, mode: i64) -> Result<bool> {
        let mode = priority_mode(cx, 3, mode)?;
        // SAFETY: the call takes only numbers.
        let result = unsafe { libc::setpriority(mode as _, process_id.unwrap_or(0) as u32, priority as c_int) };
        Ok(Errors::succeeded(cx, result)? || complain(cx, &PRIORITY_ERRORS)?)
    }

    fn pcntl_unshare(cx: &mut Context, flags: i64) -> Result<bool> {
        // A process that has other threads cannot enter a new user namespace.
        cx.prepare_to_fork();
        // SAFETY: the call takes only a number.
        match Errors::check(cx, unsafe { libc::unshare(flags as c_int) }) {
            Some(_) => Ok(true),
            None if Errors::get(cx) == libc::EINVAL.into() => Err(cx.argument_error(
                1,
                "must be a combination of CLONE_* flags, or at least one flag is unsupported by the kernel",
            )),
            None => complain(
                cx,
                &[(libc::EPERM, "The calling process did not have the required privileges for this operation")],
            ),
        }
    }

    fn pcntl_getcpuaffinity(cx: &mut Context, process_id: Option<i64>) -> Result<Option<Array>> {
        let id = process_id.unwrap_or(0);
        // SAFETY: a zeroed set is empty, it comes with its size, and each index is within it.
        unsafe {
            let mut set = mem::zeroed();
            let is_read = affinity_result(cx, libc::sched_getaffinity(id as c_int, size_of_val(&set), &mut set), id)?;
            Ok(is_read.then(|| (0..processor_count()).filter(|&index| libc::CPU_ISSET(index as usize, &set)).collect()))
        }
    }

    fn pcntl_setcpuaffinity(cx: &mut Context, process_id: Option<i64>, cpu_ids: &Array) -> Result<bool> {
        if cpu_ids.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        let (id, count) = (process_id.unwrap_or(0), processor_count());
        // SAFETY: a zeroed set is empty.
        let mut set = unsafe { mem::zeroed() };
        for processor in cpu_ids.values().map(Value::clone_unref) {
            let index = match processor.view() {
                View::Int(index) => index,
                View::Str(text) => Key::from(text)
                    .as_int()
                    .ok_or_else(|| cx.argument_error(2, cat!("cpu id invalid value (", text, ")")))?,
                _ => {
                    return Err(cx.argument_exception(
                        "TypeError",
                        2,
                        cat!("value must be of type int|string, ", processor.describe(), " given"),
                    ));
                }
            };
            if !(0..count).contains(&index) {
                return Err(cx.argument_error(2, cat!("cpu id must be between 0 and ", count, " (", index, ")")));
            }
            // SAFETY: the index is within the set.
            unsafe { libc::CPU_SET(index as usize, &mut set) };
        }
        // SAFETY: the set comes with its size.
        affinity_result(cx, unsafe { libc::sched_setaffinity(id as c_int, size_of_val(&set), &set) }, id)
    }

    fn pcntl_getcpu(_: &mut Context) -> Result<i64> {
        // SAFETY: the call takes nothing.
        Ok(unsafe { libc::sched_getcpu() }.into())
    }
}
