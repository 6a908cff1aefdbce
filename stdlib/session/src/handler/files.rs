//! Sessions in files. A request holds an exclusive lock on its file from the first read until the session closes.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use howdah_ext_api::linked::{Context, Level, Result, Str, Value, cat};
use rustix::fs::{FlockOperation, Mode, OFlags};

use super::{Attempt, Handler, reported, system_failure};
use crate::id;
use crate::report::report;

const PREFIX: &[u8] = b"sess_";
const MAX_PATH: usize = 4096;

#[derive(Default)]
pub(super) struct Files(RefCell<Store>);

#[derive(Default)]
struct Store {
    folder: Vec<u8>,
    /// How many of an id's first characters name a subfolder each.
    depth: usize,
    mode: u32,
    locked: Option<(Str, File)>,
}

impl Store {
    /// From `[depth;[mode;]]folder`.
    fn parse(path: &[u8]) -> std::result::Result<Self, &'static str> {
        let mut parts: Vec<_> = path.splitn(3, |&byte| byte == b';').collect();
        let folder = parts.pop().unwrap_or_default().to_vec();
        let depth = parts.first().map_or(0, |&depth| Value::from(depth).to_int_silently());
        let depth = (depth < i64::MAX).then_some(depth as usize).ok_or("first")?;
        let mode = parts.get(1).map_or(0o600, |mode| {
            let digits = mode.iter().map_while(|&digit| char::from(digit).to_digit(8));
            digits.fold(if mode.starts_with(b"-") { u32::MAX } else { 0 }, |mode, digit| mode.saturating_mul(8) | digit)
        });
        if mode > 0o7777 { Err("second") } else { Ok(Self { folder, depth, mode, locked: None }) }
    }

    fn path(&self, id: &[u8]) -> Option<PathBuf> {
        let subfolders = id.get(..self.depth).filter(|_| id.len() > self.depth && id::is_well_formed(id))?;
        let subfolders: Vec<u8> = subfolders.iter().flat_map(|&letter| [letter, b'/']).collect();
        let path = cat!(self.folder, "/", subfolders, PREFIX, id);
        (path.len() < MAX_PATH).then(|| OsStr::from_bytes(&path).into())
    }

    /// A session's file, made if need be, and locked.
    fn file(&mut self, id: &Str) -> Attempt<&File> {
        let kept = self.locked.take().filter(|(own, _)| own == id);
        let file = kept.map_or_else(|| self.lock(id), |(_, file)| Ok(file))?;
        Ok(&self.locked.insert((id.clone(), file)).1)
    }

    fn lock(&self, id: &[u8]) -> Attempt<File> {
        if !id::is_well_formed(id) {
            return Err(cat!("Session ID is too long or contains illegal characters. ", id::ALLOWED));
        }
        let path = self.path(id).ok_or_else(|| {
            let causes = "Too short session ID, invalid save_path or path length exceeds ";
            cat!("Failed to create session data file path. ", causes, MAX_PATH, " characters")
        })?;
        let flags = OFlags::CREATE | OFlags::RDWR | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let file = rustix::fs::open(&path, flags, Mode::from_raw_mode(self.mode))
            .map(File::from)
            .map_err(|error| system_failure(cat!("open(", path.as_os_str().as_bytes(), ", O_RDWR)"), error))?;
        // In a shared folder, another user could have planted the file.
        let user = rustix::process::getuid();
        let owners = [0, user.as_raw(), rustix::process::geteuid().as_raw()];
        if !user.is_root() && !file.metadata().is_ok_and(|file| owners.contains(&file.uid())) {
            return Err(cat!("Session data file is not created by your uid"));
        }
        // As in PHP, a file system with no locks is used without them.
        _ = rustix::io::retry_on_intr(|| rustix::fs::flock(&file, FlockOperation::LockExclusive));
        Ok(file)
    }

    fn read(&mut self, id: &Str) -> Attempt<Str> {
        let file = self.file(id)?;
        let mut data = vec![0; file.metadata().map_or(0, |file| file.len() as usize)];
        file.read_exact_at(&mut data, 0).map_err(|error| system_failure("Read", error))?;
        Ok(Str::new(&data))
    }

    fn write(&mut self, id: &Str, data: &[u8]) -> Attempt<()> {
        let file = self.file(id)?;
        let outcome = file.write_all_at(data, 0).and_then(|()| file.set_len(data.len() as u64));
        outcome.map_err(|error| system_failure("Write", error))
    }

    fn collect(&self, lifetime: i64) -> Attempt<i64> {
        let entries = fs::read_dir(OsStr::from_bytes(&self.folder))
            .map_err(|error| system_failure(cat!("ps_files_cleanup_dir: opendir(", self.folder, ")"), error))?;
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
        let sessions = entries.flatten().filter(|entry| entry.file_name().as_bytes().starts_with(PREFIX));
        let expired = sessions.filter(|entry| entry.metadata().is_ok_and(|file| now - file.mtime() > lifetime));
        Ok(expired.filter(|entry| fs::remove_file(entry.path()).is_ok()).count() as i64)
    }
}

impl Handler for Files {
    fn open(&self, cx: &mut Context, path: &Str, _: &Str) -> Result<bool> {
        let mut path = path.clone();
        if path.is_empty() {
            path = cx.call_function("sys_get_temp_dir", &[])?.to_str(cx)?;
            if !cx.may_reach(OsStr::from_bytes(&path).as_ref())? {
                return Ok(false);
            }
        }
        match Store::parse(&path) {
            Ok(store) => *self.0.borrow_mut() = store,
            Err(which) => {
                let message = cat!("The ", which, " parameter in session.save_path is invalid");
                return cx.raise(Level::WARNING, &message).map(|()| false);
            }
        }
        Ok(true)
    }

    fn close(&self, _: &mut Context) -> Result<bool> {
        self.0.borrow_mut().locked = None;
        Ok(true)
    }

    fn read(&self, cx: &mut Context, id: &Str) -> Result<Option<Str>> {
        let attempt = self.0.borrow_mut().read(id);
        reported(cx, attempt)
    }

    fn write(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool> {
        let attempt = self.0.borrow_mut().write(id, data);
        Ok(reported(cx, attempt)?.is_some())
    }

    fn touch(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool> {
        let is_touched = self.0.borrow_mut().file(id).is_ok_and(|file| file.set_modified(SystemTime::now()).is_ok());
        Ok(is_touched || self.write(cx, id, data)?)
    }

    fn destroy(&self, _: &mut Context, id: &Str) -> Result<bool> {
        let mut store = self.0.borrow_mut();
        let Some(path) = store.path(id) else { return Ok(false) };
        // The lock goes after the file, so that whoever comes next finds none.
        let lock = store.locked.take();
        Ok(lock.is_none() || fs::remove_file(&path).is_ok() || !path.exists())
    }

    fn collect(&self, cx: &mut Context, lifetime: i64) -> Result<Option<i64>> {
        // A tree of folders is left to a job that runs apart from requests.
        let attempt = Some(self.0.borrow()).filter(|store| store.depth == 0).map(|store| store.collect(lifetime));
        attempt.transpose().or_else(|problem| report(cx, Level::NOTICE, problem).map(|()| None))
    }

    fn has(&self, _: &mut Context, id: &Str) -> Result<Option<bool>> {
        Ok(Some(self.0.borrow().path(id).is_some_and(|path| path.exists())))
    }
}
