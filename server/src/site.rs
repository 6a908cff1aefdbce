//! What a request's path leads to.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use crate::exchange::Refusal;
use crate::{Options, Routing, StoredScripts};

const INDEX: &[u8] = b"index.php";

/// What marks a file as code or as a repo, anywhere among its extensions: `config.php.bak` is no less secret.
const SECRET_EXTENSIONS: [&[u8]; 11] =
    [b"php", b"php3", b"php4", b"php5", b"php7", b"php8", b"phps", b"phpt", b"phtml", b"phar", b"hhbc"];
/// Included code, and what SQLite keeps beside a database.
const SECRET_ENDINGS: [&[u8]; 4] = [b".inc", b"-journal", b"-wal", b"-shm"];

/// Names are paths as a URL has them: they start with a slash, and count from the root.
#[derive(Debug, PartialEq, Eq)]
pub enum Route<'a> {
    Script {
        name: Cow<'a, [u8]>,
        path_info: &'a [u8],
    },
    File {
        name: Cow<'a, [u8]>,
        canonical: PathBuf,
    },
    /// A folder with an index, named without its final slash.
    Folder,
    Missing,
}

/// What is at a path.
#[derive(PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
}

pub struct Site {
    /// Canonical, without a final slash.
    root: Vec<u8>,
    pub routing: Routing,
    stored_scripts: Option<StoredScripts>,
    follows_symlinks: bool,
    /// The scripts that were lately found fit to run.
    known_scripts: foldhash::HashSet<Box<[u8]>>,
}

/// Decodes a target's path, and drops its empty and `.` segments. One with `..` or a NUL is refused.
pub fn normalize(raw: &[u8]) -> Result<Cow<'_, [u8]>, Refusal> {
    let decoded = Cow::from(percent_encoding::percent_decode(raw));
    if !decoded.starts_with(b"/") || decoded.contains(&0) {
        return Err(Refusal::MALFORMED);
    }
    if !decoded.windows(2).any(|pair| matches!(pair, b"//" | b"/.")) {
        return Ok(decoded);
    }
    let mut path = Vec::with_capacity(decoded.len());
    for segment in segments(&decoded) {
        if !path.ends_with(b"/") {
            path.push(b'/');
        }
        match segment {
            b".." => return Err(Refusal::MALFORMED),
            b"." => {}
            _ => path.extend_from_slice(segment),
        }
    }
    Ok(path.into())
}

fn segments(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/')
}

fn is_hidden(name: &[u8]) -> bool {
    segments(name).any(|segment| segment.starts_with(b".") && segment != b".well-known")
}

fn is_secret(name: &[u8]) -> bool {
    let file = segments(name).next_back().unwrap_or_default().to_ascii_lowercase();
    let mut extensions = file.split(|&byte| byte == b'.').skip(1);
    let is_marked = |extension: &[u8]| {
        let stem = extension.split(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
        SECRET_EXTENSIONS.contains(&stem)
    };
    extensions.any(is_marked) || SECRET_ENDINGS.iter().any(|ending| file.ends_with(ending))
}

fn is_script_name(name: &[u8]) -> bool {
    name.ends_with(b".php")
}

impl Site {
    pub fn new(options: &Options) -> io::Result<Self> {
        // A repo's tree need not exist on disk.
        let root = match options.root.canonicalize() {
            Err(_) if options.stored_scripts.is_some() => std::path::absolute(&options.root)?,
            Ok(root) if !root.is_dir() => return Err(io::ErrorKind::NotADirectory.into()),
            root => root?,
        };
        let mut root = root.into_os_string().into_vec();
        root.pop_if(|last| *last == b'/');
        Ok(Self {
            root,
            routing: options.routing.clone(),
            stored_scripts: options.stored_scripts.clone(),
            follows_symlinks: options.limits.follows_symlinks,
            known_scripts: Default::default(),
        })
    }

    pub fn root(&self) -> &[u8] {
        &self.root
    }

    /// Makes the next request for each script look at the disk again.
    pub fn forget_scripts(&mut self) {
        self.known_scripts.clear();
    }

    fn path(&self, name: &[u8]) -> PathBuf {
        std::ffi::OsString::from_vec([&self.root, name].concat()).into()
    }

    fn entry(&self, name: &[u8]) -> Option<Entry> {
        let path = self.path(name);
        let on_disk = path.metadata().ok().map(|metadata| if metadata.is_dir() { Entry::Folder } else { Entry::File });
        on_disk.or_else(|| self.stored_scripts.as_ref()?(&path))
    }

    /// A regular file's canonical path, unless it is hidden, or a link has led to something hidden or out of the root.
    fn reach(&self, name: &[u8]) -> Option<PathBuf> {
        let canonical = self.path(name).canonicalize().ok().filter(|path| path.is_file() && !is_hidden(name))?;
        let inside =
            canonical.as_os_str().as_bytes().strip_prefix(&self.root[..]).filter(|rest| rest.starts_with(b"/"));
        inside.map_or(self.follows_symlinks, |inside| !is_hidden(inside)).then_some(canonical)
    }

    fn may_run(&mut self, name: &[u8]) -> bool {
        if self.known_scripts.contains(name) {
            return true;
        }
        let is_fit = match &self.stored_scripts {
            Some(stored) => stored(&self.path(name)) == Some(Entry::File) && !is_hidden(name),
            None => self.reach(name).is_some(),
        };
        is_fit && self.known_scripts.insert(name.into())
    }

    fn static_file<'a>(&self, name: Cow<'a, [u8]>) -> Option<Route<'a>> {
        let canonical =
            self.reach(&name).filter(|path| !is_secret(&name) && !is_secret(path.as_os_str().as_bytes()))?;
        Some(Route::File { name, canonical })
    }

    /// The index of a folder that is named without its final slash.
    fn index<'a>(&mut self, folder: &[u8], path_info: &'a [u8]) -> Option<Route<'a>> {
        let name = [folder, b"/", INDEX].concat();
        if self.may_run(&name) {
            return Some(Route::Script { name: name.into(), path_info });
        }
        self.static_file([folder, b"/index.html"].concat().into())
    }

    /// Takes a path that has been [normalized](normalize).
    pub fn route<'a>(&mut self, path: &'a [u8]) -> Route<'a> {
        if self.known_scripts.contains(path) {
            return Route::Script { name: path.into(), path_info: b"" };
        }
        if let Some(index) = path.strip_suffix(b"/").and_then(|folder| self.index(folder, b"")) {
            return index;
        }
        let mut folder = 0;
        for end in memchr::memchr_iter(b'/', path).skip(1).chain((!path.ends_with(b"/")).then_some(path.len())) {
            match self.entry(&path[..end]) {
                Some(Entry::Folder) => folder = end,
                Some(Entry::File) => return self.route_to_file(&path[..end], &path[end..]),
                None => break,
            }
        }
        self.route_below(path, folder).unwrap_or(Route::Missing)
    }

    fn route_to_file<'a>(&mut self, name: &'a [u8], path_info: &'a [u8]) -> Route<'a> {
        if is_script_name(name) && self.may_run(name) {
            return Route::Script { name: name.into(), path_info };
        }
        self.static_file(name.into()).filter(|_| path_info.is_empty()).unwrap_or(Route::Missing)
    }

    /// Routes a path of which only the first `folder` bytes exist.
    fn route_below<'a>(&mut self, path: &'a [u8], folder: usize) -> Option<Route<'a>> {
        if matches!(self.routing, Routing::NearestIndex | Routing::Router(_)) {
            let mut ends = [folder].into_iter().chain(memchr::memrchr_iter(b'/', &path[..folder]));
            return ends.find_map(|end| self.index(&path[..end], &path[end..]));
        }
        if folder == path.len() && self.index(path, b"").is_some() {
            return Some(Route::Folder);
        }
        let name = [b"/", INDEX].concat();
        let is_served = matches!(self.routing, Routing::WorkerScript(_)) || self.may_run(&name);
        is_served.then(|| Route::Script { name: name.into(), path_info: b"" })
    }
}

pub fn as_path(bytes: &[u8]) -> &Path {
    OsStr::from_bytes(bytes).as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_normalized_or_refused() {
        for (raw, expected) in [
            ("/a%20b/c", Some("/a b/c")),
            ("//a/./b//", Some("/a/b/")),
            ("/a/.", Some("/a/")),
            ("/.well-known/..a", Some("/.well-known/..a")),
            ("/%252e%252e/a", Some("/%2e%2e/a")),
            ("/a/../b", None),
            ("/a/%2e%2E", None),
            ("/a%2f..%2fb", None),
            ("/a%00.php", None),
            ("a", None),
        ] {
            assert_eq!(normalize(raw.as_bytes()).ok().as_deref(), expected.map(str::as_bytes), "{raw}");
        }
    }

    #[test]
    fn code_and_repos_are_secret_under_any_ending() {
        for name in ["/a.PHP", "/a.php~", "/a.php.bak", "/a.inc", "/a.php.hhbc", "/a.hhbc-journal", "/app.db-wal"] {
            assert!(is_secret(name.as_bytes()), "{name}");
        }
        for name in ["/php.js", "/a.phpunit.png", "/a.php/logo.png", "/mode-php.js"] {
            assert!(!is_secret(name.as_bytes()), "{name}");
        }
    }
}
