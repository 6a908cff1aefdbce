//! Starting a program with `posix_spawn`, which copies no page tables and so costs the same whatever the heap's size.

use std::ffi::{CString, c_char, c_int};
use std::os::fd::{AsRawFd, OwnedFd};
use std::{io, mem, ptr};

use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::Pid;

unsafe extern "C" {
    pub static environ: *const *mut c_char;
}

/// A string for C, which ends at its first NUL.
pub fn c_string(bytes: &[u8]) -> CString {
    CString::new(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// The list that `exec` takes. It points into the strings.
pub fn pointers(strings: &[CString]) -> Vec<*mut c_char> {
    strings.iter().map(|string| string.as_ptr().cast_mut()).chain([ptr::null_mut()]).collect()
}

/// A program to start.
#[derive(Default)]
pub struct Program {
    /// The first is looked for along `PATH`.
    pub arguments: Vec<CString>,
    pub environment: Option<Vec<CString>>,
    pub directory: Option<CString>,
    /// What it gets under each number.
    pub descriptors: Vec<(c_int, OwnedFd)>,
}

fn checked(code: c_int) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
}

impl Program {
    pub fn shell(command: &[u8]) -> Self {
        Self { arguments: [b"/bin/sh", &b"-c"[..], command].map(c_string).into(), ..Self::default() }
    }

    pub fn spawn(mut self) -> io::Result<Option<Pid>> {
        // No descriptor may have a number that an earlier one is moved to.
        let above = self.descriptors.iter().map(|(number, _)| number.saturating_add(1)).max().unwrap_or(0);
        for (_, descriptor) in &mut self.descriptors {
            *descriptor = fcntl_dupfd_cloexec(&*descriptor, above)?;
        }
        let name = self.arguments.first().ok_or(io::ErrorKind::InvalidInput)?;
        let (arguments, environment) = (pointers(&self.arguments), self.environment.as_deref().map(pointers));
        let mut id = 0;
        // SAFETY: the actions are set up before use and destroyed after it. Each list ends in a null, and its strings
        // outlive the call.
        unsafe {
            let mut actions = mem::zeroed();
            checked(libc::posix_spawn_file_actions_init(&mut actions))?;
            let mut codes = Vec::new();
            for (number, descriptor) in &self.descriptors {
                codes.push(libc::posix_spawn_file_actions_adddup2(&mut actions, descriptor.as_raw_fd(), *number));
            }
            codes.extend(
                self.directory
                    .as_ref()
                    .map(|path| libc::posix_spawn_file_actions_addchdir_np(&mut actions, path.as_ptr())),
            );
            let environment = environment.as_ref().map_or(environ, Vec::as_ptr);
            let outcome = codes.into_iter().try_for_each(checked).and_then(|()| {
                checked(libc::posix_spawnp(
                    &mut id,
                    name.as_ptr(),
                    &actions,
                    ptr::null(),
                    arguments.as_ptr(),
                    environment,
                ))
            });
            libc::posix_spawn_file_actions_destroy(&mut actions);
            outcome.map(|()| Pid::from_raw(id))
        }
    }
}
