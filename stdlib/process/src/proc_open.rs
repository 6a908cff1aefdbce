//! `proc_open` and the functions on what it returns.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use howdah_ext_api::linked::*;
use howdah_stdlib_files::c_library::duplicate;
use howdah_stdlib_files::device::{Child, Device};
use howdah_stdlib_files::failure::{reason, refuse};
use howdah_stdlib_files::handle::{Cast, Handle};
use howdah_stdlib_files::open::{Opening, register};
use howdah_stdlib_files::socket::Socket;
use howdah_stdlib_files::stream::{Origin, Stream};
use rustix::fs::{Mode, OFlags};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, WaitOptions, WaitStatus, waitpid};
use rustix::pty::{self, OpenptFlags};

use crate::spawn::{Program, c_string};

howdah_ext_api::declarations!("proc_open");

/// The state of a `process` resource.
struct Process {
    id: Option<Pid>,
    command: Str,
    pipes: Vec<Resource>,
    /// How it ended, once that has been seen.
    ending: Option<WaitStatus>,
}

impl ResourceType for Process {
    const NAME: &'static str = "process";
}

impl Process {
    /// Any change of state, without waiting for one. An error means that there is no such child any more.
    fn poll(&mut self) -> rustix::io::Result<Option<WaitStatus>> {
        if self.ending.is_some() {
            return Ok(self.ending);
        }
        let status = waitpid(self.id, WaitOptions::NOHANG | WaitOptions::UNTRACED)?.map(|(_, status)| status);
        self.ending = status.filter(|status| status.exited());
        Ok(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes.iter().for_each(Resource::close);
        let _ = self.id.map(|_| self.poll());
    }
}

/// The descriptors that a specification has asked for so far.
#[derive(Default)]
struct Plumbing {
    theirs: Vec<(i32, OwnedFd)>,
    ours: Vec<(i32, Stream)>,
    /// The controlling and the other side of the one terminal.
    terminal: Option<(OwnedFd, OwnedFd)>,
}

fn pipe_end(descriptor: OwnedFd, mode: &str) -> Stream {
    Stream::new(Device::File(descriptor), Origin::Process, mode.into(), None)
}

fn open_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let controller = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    pty::unlockpt(&controller)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let other = rustix::fs::open(pty::ptsname(&controller, Vec::new())?, flags, Mode::empty())?;
    Ok((controller, other))
}

fn text_at(cx: &mut Context, specification: &Array, index: i64, what: &str) -> Result<Str> {
    specification.get(index).ok_or_else(|| cx.error("ValueError", cat!("Missing ", what)))?.unref().to_str(cx)
}

/// A descriptor of its own for what a stream has, or a warning.
fn descriptor_of(cx: &mut Context, handle: &Handle) -> Result<Option<OwnedFd>> {
    Ok(handle
        .require_descriptor(cx, Cast::Transfer)?
        .and_then(|handle| handle.peek().device.descriptor()?.try_clone_to_owned().ok()))
}

impl Plumbing {
    /// Makes a channel that has an end for each side, and gives the child's.
    fn channel(&mut self, cx: &mut Context, number: i32, kind: &[u8], child_writes: bool) -> io::Result<OwnedFd> {
        let (ours, theirs) = match kind {
            b"socket" => {
                let (ours, theirs) = socketpair(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
                (Socket::stream(cx, ours, "generic_socket"), theirs)
            }
            b"pty" => {
                let terminal = self.terminal.take().map_or_else(open_terminal, Ok)?;
                let (controller, other) = self.terminal.insert(terminal);
                (pipe_end(controller.try_clone()?, "r+"), other.try_clone()?)
            }
            _ => match pipe_with(PipeFlags::CLOEXEC)? {
                (reader, writer) if child_writes => (pipe_end(reader, "r"), writer),
                (reader, writer) => (pipe_end(writer, "w"), reader),
            },
        };
        self.ours.push((number, ours));
        Ok(theirs)
    }

    fn redirection(&self, cx: &mut Context, specification: &Array) -> Result<Option<OwnedFd>> {
        let target =
            specification.get(1).ok_or_else(|| cx.error("ValueError", "Missing redirection target"))?.clone_unref();
        let Some(target) = target.as_int() else {
            return Err(
                cx.error("TypeError", cat!("Redirection target must be of type int, ", target.describe(), " given"))
            );
        };
        match self.theirs.iter().find(|(number, _)| i64::from(*number) == target) {
            Some((_, descriptor)) => Ok(descriptor.as_fd().try_clone_to_owned().ok()),
            None if matches!(target, 1 | 2) => Ok(duplicate(target as i32).ok()),
            None => refuse(cx, cat!("Redirection target ", target, " not found")),
        }
    }

    /// What the child gets for one element of the specification, or a warning.
    fn descriptor_for(&mut self, cx: &mut Context, number: i32, element: &Value) -> Result<Option<OwnedFd>> {
        let specification = match element.view() {
            View::Array(specification) => specification,
            View::Resource(_) => {
                let handle = Handle::of(element).ok_or_else(|| cx.resource_error(2, "stream", element))?;
                return descriptor_of(cx, &handle);
            }
            _ => return Err(cx.argument_error(2, "must only contain arrays and streams")),
        };
        let kind = text_at(cx, specification, 0, "handle qualifier")?;
        let made = match &kind[..] {
            b"pipe" => {
                let mode = text_at(cx, specification, 1, "mode parameter for 'pipe'")?;
                self.channel(cx, number, &kind, mode.starts_with(b"w"))
            }
            b"socket" | b"pty" => self.channel(cx, number, &kind, true),
            b"null" => std::fs::File::options().read(true).write(true).open("/dev/null").map(Into::into),
            b"redirect" => return self.redirection(cx, specification),
            b"file" => {
                let name = text_at(cx, specification, 1, "file name parameter for 'file'")?;
                let mode = text_at(cx, specification, 2, "mode parameter for 'file'")?;
                return Opening::new(&name, &mode).open(cx)?.map_or(Ok(None), |file| descriptor_of(cx, &file.into()));
            }
            _ => return refuse(cx, cat!(kind, " is not a valid descriptor spec/mode")),
        };
        made.map(Some).or_else(|error| refuse(cx, cat!("Unable to create ", kind, " ", reason(&error))))
    }
}

fn argument_list(cx: &mut Context, words: &Array) -> Result<Vec<CString>> {
    if words.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    let words = words.values().enumerate().map(|(index, word)| match word.unref().to_str(cx)? {
        word if index == 0 && word.is_empty() => {
            Err(cx.error("ValueError", "First element must contain a non-empty program name"))
        }
        word if word.contains(&0) => {
            Err(cx.error("ValueError", cat!("Command array element ", index + 1, " contains a null byte")))
        }
        word => Ok(c_string(&word)),
    });
    words.collect()
}

/// As in PHP, a variable that is empty is left out.
fn environment(cx: &mut Context, variables: &Array) -> Result<Vec<CString>> {
    let mut assignments = Vec::new();
    for (name, value) in variables {
        let value = value.unref().to_str(cx)?;
        let prefix = name.as_bytes().filter(|name| !name.is_empty()).map(|name| cat!(name, "=")).unwrap_or_default();
        assignments.extend((!value.is_empty()).then(|| c_string(&cat!(prefix, value))));
    }
    Ok(assignments)
}

impl Functions for Natives {
    fn proc_open(
        cx: &mut Context,
        command: &Value,
        descriptor_spec: &Array,
        pipes: &Ref,
        cwd: Option<&Str>,
        env_vars: Option<&Array>,
        _options: Option<&Array>,
    ) -> Result<Value> {
        let mut program = match command.as_array() {
            Some(words) => Program { arguments: argument_list(cx, words)?, ..Program::default() },
            None => Program::shell(&command.to_str(cx)?),
        };
        let command = command.as_str().cloned().unwrap_or_else(|| program.arguments[0].to_bytes().into());
        program.environment = env_vars.map(|variables| environment(cx, variables)).transpose()?;
        program.directory = cwd.map(|path| c_string(path));
        let mut plumbing = Plumbing::default();
        for (key, element) in descriptor_spec {
            let number = key.as_int().ok_or_else(|| cx.argument_error(2, "must be an integer indexed array"))? as i32;
            let Some(descriptor) = plumbing.descriptor_for(cx, number, &element.clone_unref())? else {
                return Ok(Value::FALSE);
            };
            plumbing.theirs.push((number, descriptor));
        }
        cx.flush_output();
        let id = match (Program { descriptors: plumbing.theirs, ..program }).spawn() {
            Ok(id) => id,
            Err(error) => return cx.warn(cat!("posix_spawn() failed: ", reason(&error))).map(|()| Value::FALSE),
        };
        let (mut process, mut ends) = (Process { id, command, pipes: Vec::new(), ending: None }, Array::new());
        for (number, stream) in plumbing.ours {
            let resource = register(cx, stream);
            ends.set(number, &resource);
            process.pipes.push(resource);
        }
        cx.assign(pipes, ends.into())?;
        Ok(register(cx, process).into())
    }

    fn proc_close(cx: &mut Context, process: &Value) -> Result<i64> {
        let state = cx.resource_argument::<Process>(1, process)?;
        let id = state.borrow_mut().id.take();
        let (pipes, ending) = (state.borrow().pipes.clone(), state.borrow().ending);
        process.as_resource().inspect(|resource| resource.close());
        for handle in pipes.into_iter().filter_map(|pipe| Handle::of(&pipe.into())) {
            handle.close(cx)?;
        }
        cx.flush_output();
        Ok(ending.and_then(WaitStatus::exit_status).map_or_else(|| Child(id).wait(), i64::from))
    }

    fn proc_terminate(cx: &mut Context, process: &Value, signal: i64) -> Result<bool> {
        let state = cx.resource_argument::<Process>(1, process)?;
        // Once the child is reaped, its id may be another process's.
        let id = state.borrow().id.filter(|_| state.borrow().ending.is_none());
        // SAFETY: the call takes only numbers.
        Ok(id.is_some_and(|id| unsafe { libc::kill(id.as_raw_nonzero().get(), signal as i32) } == 0))
    }

    fn proc_get_status(cx: &mut Context, process: &Value) -> Result<Array> {
        let state = cx.resource_argument::<Process>(1, process)?;
        let process = &mut *state.borrow_mut();
        let polled = process.poll();
        let part = |read: fn(WaitStatus) -> Option<i32>| polled.ok().flatten().and_then(read).map(i64::from);
        let (code, killer, stopper) =
            (part(WaitStatus::exit_status), part(WaitStatus::terminating_signal), part(WaitStatus::stopping_signal));
        let mut status = Array::new();
        status.set("command", &process.command);
        status.set("pid", i64::from(Pid::as_raw(process.id)));
        status.set("cached", process.ending.is_some());
        status.set("running", polled.is_ok() && code.or(killer).is_none());
        status.set("signaled", killer.is_some());
        status.set("stopped", stopper.is_some());
        status.set("exitcode", code.unwrap_or(-1));
        status.set("termsig", killer.unwrap_or(0));
        status.set("stopsig", stopper.unwrap_or(0));
        Ok(status)
    }

    fn proc_nice(cx: &mut Context, priority: i64) -> Result<bool> {
        Ok(rustix::process::nice(priority.clamp(-40, 40) as i32).is_ok()
            || refuse(cx, "Only a super user may attempt to increase the priority of a process")?)
    }
}
