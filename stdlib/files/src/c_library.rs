//! Safe wrappers for what only the C library offers.

use std::ffi::{CStr, CString, OsStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::{io, ptr};

use howdah_ext_api::linked::Str;

/// Room for the strings of one entry in the user or group database.
const ENTRY_SIZE: usize = 1 << 16;

/// Runs a C function that may recurse `depth` times, on a stack of its own unless that is shallow.
fn with_stack_for<T>(depth: usize, call: impl FnOnce() -> T) -> T {
    const SHALLOW: usize = 16;
    /// glibc's `glob` takes up to 4 KB a level, and some buffers besides.
    const BYTES_PER_LEVEL: usize = 8 << 10;
    const BUFFERS: usize = 256 << 10;
    if depth <= SHALLOW { call() } else { stacker::grow(BUFFERS + depth * BYTES_PER_LEVEL, call) }
}

/// Whether a name matches a shell pattern. Neither may hold a NUL.
pub fn matches_pattern(pattern: &[u8], name: &[u8], flags: c_int) -> bool {
    /// glibc's flag for groups such as `+(a|b)`, which recurse as they nest and as they repeat.
    const EXTENDED: c_int = 1 << 5;
    let depth = if flags & EXTENDED == 0 { 0 } else { pattern.len() + name.len() };
    let (Ok(pattern), Ok(name)) = (CString::new(pattern), CString::new(name)) else { return false };
    // SAFETY: both strings end in a NUL.
    with_stack_for(depth, || unsafe { libc::fnmatch(pattern.as_ptr(), name.as_ptr(), flags) == 0 })
}

/// The paths that match a shell pattern, or `None` after a read error or if the pattern is longer than any path.
pub fn glob(pattern: &[u8], flags: c_int) -> Option<Vec<Vec<u8>>> {
    if pattern.len() >= libc::PATH_MAX as usize {
        return None;
    }
    let depth = memchr::memchr2_iter(b'/', b'{', pattern).count();
    let pattern = CString::new(pattern).ok()?;
    // SAFETY: a zeroed `glob_t` is empty. `glob` leaves it with `gl_pathc` strings, which are copied before it is freed.
    with_stack_for(depth, || unsafe {
        let mut found: libc::glob_t = std::mem::zeroed();
        let status = libc::glob(pattern.as_ptr(), flags, None, &raw mut found);
        let paths = (0..found.gl_pathc).map(|index| CStr::from_ptr(*found.gl_pathv.add(index)).to_bytes().to_vec());
        let paths = matches!(status, 0 | libc::GLOB_NOMATCH).then(|| paths.collect());
        libc::globfree(&raw mut found);
        paths
    })
}

/// Runs one of the `getpwnam_r` family, and reads the entry while its strings are alive.
///
/// # Safety
/// `lookup` must be of that family: it sets its last argument only after it fills in the first.
unsafe fn find_entry<Key, Entry, T>(
    lookup: unsafe extern "C" fn(Key, *mut Entry, *mut c_char, usize, *mut *mut Entry) -> c_int,
    key: Key,
    read: impl FnOnce(&Entry) -> T,
) -> Option<T> {
    let (mut entry, mut strings, mut found) = (MaybeUninit::uninit(), vec![0; ENTRY_SIZE], ptr::null_mut());
    // SAFETY: the buffers have the sizes given, and `found` is null or points to the filled entry.
    unsafe {
        lookup(key, entry.as_mut_ptr(), strings.as_mut_ptr(), strings.len(), &raw mut found);
        found.as_ref().map(read)
    }
}

/// An entry in the user database.
pub struct User {
    pub name: Str,
    pub password: Str,
    pub id: u32,
    pub group: u32,
    pub description: Str,
    pub home: Str,
    pub shell: Str,
}

/// An entry in the group database.
pub struct Group {
    pub name: Str,
    pub password: Str,
    pub members: Vec<Str>,
    pub id: u32,
}

/// # Safety
/// The pointer must be null, or to a string that ends in a NUL.
pub unsafe fn copy_string(text: *const c_char) -> Str {
    // SAFETY: as the caller promises.
    if text.is_null() { Str::empty() } else { unsafe { CStr::from_ptr(text) }.to_bytes().into() }
}

fn read_user(user: &libc::passwd) -> User {
    let fields = [user.pw_name, user.pw_passwd, user.pw_gecos, user.pw_dir, user.pw_shell];
    // SAFETY: only `find_entry` calls this, while the entry's strings are alive.
    let [name, password, description, home, shell] = fields.map(|field| unsafe { copy_string(field) });
    User { name, password, id: user.pw_uid, group: user.pw_gid, description, home, shell }
}

fn read_group(group: &libc::group) -> Group {
    // SAFETY: only `find_entry` calls this, while the entry's strings are alive. The list of members ends in a null.
    unsafe {
        let members = (0..).map(|index| *group.gr_mem.add(index)).take_while(|member| !member.is_null());
        let members = members.map(|member| copy_string(member)).collect();
        Group { name: copy_string(group.gr_name), password: copy_string(group.gr_passwd), members, id: group.gr_gid }
    }
}

pub fn user_named(name: &[u8]) -> Option<User> {
    let name = CString::new(name).ok()?;
    // SAFETY: the function is of the right family, and the name ends in a NUL.
    unsafe { find_entry(libc::getpwnam_r, name.as_ptr(), read_user) }
}

pub fn group_named(name: &[u8]) -> Option<Group> {
    let name = CString::new(name).ok()?;
    // SAFETY: the function is of the right family, and the name ends in a NUL.
    unsafe { find_entry(libc::getgrnam_r, name.as_ptr(), read_group) }
}

pub fn user_with_id(id: u32) -> Option<User> {
    // SAFETY: the function is of the right family.
    unsafe { find_entry(libc::getpwuid_r, id, read_user) }
}

pub fn group_with_id(id: u32) -> Option<Group> {
    // SAFETY: the function is of the right family.
    unsafe { find_entry(libc::getgrgid_r, id, read_group) }
}

/// An environment variable's value.
#[inline]
pub fn variable(name: &[u8]) -> Option<Str> {
    let read = |name: &CStr| {
        // SAFETY: only this thread changes the environment, and the value is copied before it can.
        Ok(unsafe { libc::getenv(name.as_ptr()).as_ref().map(|value| Str::new(CStr::from_ptr(value).to_bytes())) })
    };
    rustix::path::Arg::into_with_c_str(name, read).ok()?
}

/// Sets or removes an environment variable. The name must be valid.
pub fn set_variable(name: &OsStr, value: Option<&OsStr>) {
    // SAFETY: Rust's readers share a lock with these calls, and the runtime's other threads run no C code that reads
    // the environment.
    unsafe {
        match value {
            Some(value) => std::env::set_var(name, value),
            None => std::env::remove_var(name),
        }
    }
}

/// Closes descriptor 0, 1 or 2, so that the next file to be opened takes its place.
pub fn close_standard(descriptor: BorrowedFd<'static>) {
    // SAFETY: no `OwnedFd` holds a standard descriptor while its standard stream is open, and later uses of the bare
    // number fail or reach the replacement, as the script intends.
    unsafe { libc::close(descriptor.as_raw_fd()) };
}

pub fn resource_usage(who: c_int) -> Option<libc::rusage> {
    let mut usage = MaybeUninit::uninit();
    // SAFETY: a call that succeeds fills in the structure.
    unsafe { (libc::getrusage(who, usage.as_mut_ptr()) == 0).then(|| usage.assume_init()) }
}

pub fn load_averages() -> Option<[f64; 3]> {
    let mut loads = [0.0; 3];
    // SAFETY: the array has room for three samples.
    (unsafe { libc::getloadavg(loads.as_mut_ptr(), 3) } == 3).then_some(loads)
}

/// A new descriptor for whatever a number names.
pub fn duplicate(descriptor: c_int) -> io::Result<OwnedFd> {
    // SAFETY: `fcntl` checks the number, and a result that is not negative is a descriptor that nothing else owns.
    unsafe {
        match libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 3) {
            ..0 => Err(io::Error::last_os_error()),
            copy => Ok(OwnedFd::from_raw_fd(copy)),
        }
    }
}
