//! Keeps the JIT's machine code in the repo.

use std::sync::Arc;

use howdah_jit::CodeStore;
use howdah_repo::{CodeKey, Repo};
use parking_lot::Mutex;

pub struct RepoCodeStore {
    repo: Arc<Mutex<Repo>>,
}

impl RepoCodeStore {
    pub fn new(repo: Arc<Mutex<Repo>>) -> Self {
        Self { repo }
    }

    /// Machine code relies on the layouts of one build, which the schema id does not pin down.
    fn key(&self, key: &[u8]) -> Option<CodeKey> {
        Some(CodeKey::new(buildid::build_id()?, key))
    }
}

impl CodeStore for RepoCodeStore {
    fn load(&mut self, key: &[u8; 32]) -> Option<Vec<u8>> {
        let key = self.key(key)?;
        self.repo.lock().find_code(&key)
    }

    fn store(&mut self, key: &[u8; 32], code: &[u8]) {
        self.key(key).into_iter().for_each(|key| self.repo.lock().store_code(key, code));
    }
}
