//! Keeps the JIT's machine code in the repo.

use std::sync::Arc;

use howdah_interp::FileStamp;
use howdah_jit::CodeStore;
use howdah_repo::{CodeKey, Repo};
use parking_lot::Mutex;

pub struct RepoCodeStore {
    repo: Arc<Mutex<Repo>>,
    /// Tells this binary from every other, once it has been looked at.
    build: Option<Option<FileStamp>>,
}

impl RepoCodeStore {
    pub fn new(repo: Arc<Mutex<Repo>>) -> Self {
        Self { repo, build: None }
    }

    /// Machine code relies on the layouts of one build, which the schema id does not pin down.
    fn key(&mut self, key: &[u8]) -> Option<CodeKey> {
        let build = self.build.get_or_insert_with(|| FileStamp::of(&std::fs::metadata("/proc/self/exe").ok()?));
        Some(CodeKey::new(build.as_ref()?.as_bytes(), key))
    }
}

impl CodeStore for RepoCodeStore {
    fn load(&mut self, key: &[u8; 32]) -> Option<Vec<u8>> {
        let key = self.key(key)?;
        self.repo.lock().find_code(&key)
    }

    fn store(&mut self, entries: Vec<([u8; 32], Vec<u8>)>) {
        for (key, code) in entries {
            self.key(&key).into_iter().for_each(|key| self.repo.lock().store_code(key, &code));
        }
    }
}
