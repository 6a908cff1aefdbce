//! Keeps machine code between processes, so that a second run starts at full speed.
//!
//! Stored code has no address in it: each is a [`names::Name`], which is looked up again in the process that loads it.
//! A class or function is named together with a hash of all that it was made from (see [`identity`]), so code is never
//! bound to anything but what it was compiled against. Its assumptions are then checked as for any other code.

mod identity;
mod names;
mod stored;

use std::rc::Rc;

use foldhash::HashMap;
use howdah_interp::{Func, Vm};
use serde_bytes::ByteBuf;

use self::identity::{Id, Identities};
use self::names::Directory;
use self::stored::StoredCode;
use crate::Statistics;
use crate::backend::Object;
use crate::exit::Compiled;
use crate::symbol::Symbol;
use crate::tiering::Start;

/// How many versions of one function and start are kept. A later one may assume what is true only late in a run.
const MAX_VERSIONS: usize = 3;

/// Where machine code is kept. It must return exactly the bytes that it was given, and only to the same build.
pub trait CodeStore {
    fn load(&mut self, key: &[u8; 32]) -> Option<Vec<u8>>;

    /// Replaces what is stored under each key. Called once a request has ended.
    fn store(&mut self, entries: Vec<([u8; 32], Vec<u8>)>);
}

/// The encoded versions of one function and start, oldest first.
type Versions = Vec<ByteBuf>;

/// What this process knows of the stored versions of one function and start.
#[derive(Default)]
struct Stock {
    /// The hashes of those that it has used or made.
    used: Vec<blake3::Hash>,
    /// The others, oldest first, while it waits for one to fit.
    unused: Option<Vec<(blake3::Hash, StoredCode)>>,
}

/// Code that this process has made.
struct Fresh {
    code: Rc<Compiled>,
    symbols: Vec<Symbol>,
    object: Object,
}

/// Stored code, bound to this process.
pub(crate) struct Recalled {
    pub(crate) code: Rc<Compiled>,
    stored: StoredCode,
    /// The address of each name.
    pub(crate) addresses: Vec<usize>,
}

impl Recalled {
    pub(crate) fn object(&self) -> &Object {
        &self.stored.object
    }
}

/// What looking for stored code came to.
pub(crate) enum Recall {
    Found(Box<Recalled>),
    /// There is some, but it names or assumes what the request does not have yet.
    NotYet,
    Nothing,
}

pub(crate) struct Cache {
    store: Box<dyn CodeStore>,
    /// What else shapes the code: the processor and the options. Worked out on first need.
    settings: Option<blake3::Hash>,
    describe_settings: Box<dyn Fn() -> String>,
    identities: Identities,
    stocks: HashMap<(usize, Start), Stock>,
    fresh: Vec<Fresh>,
}

impl Cache {
    pub(crate) fn new(store: Box<dyn CodeStore>, describe_settings: Box<dyn Fn() -> String>) -> Self {
        Self {
            store,
            settings: None,
            describe_settings,
            identities: Identities::default(),
            stocks: HashMap::default(),
            fresh: Vec::new(),
        }
    }

    fn key(&mut self, func: Id, start: Start) -> [u8; 32] {
        let settings = self.settings.get_or_insert_with(|| blake3::hash((self.describe_settings)().as_bytes()));
        let start = if let Start::At(pc) = start { pc } else { u32::MAX };
        blake3::hash(&[&func[..], &start.to_le_bytes(), settings.as_bytes()].concat()).into()
    }

    fn load(&mut self, func: &Func, start: Start) -> ([u8; 32], Versions) {
        let id = self.identities.func(func);
        let key = self.key(id, start);
        (key, self.store.load(&key).and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default())
    }

    /// The newest stored version that fits the request as it stands, and that this process has not used.
    pub(crate) fn recall(
        &mut self,
        vm: &mut Vm,
        func: &'static Func,
        start: Start,
        statistics: &Rc<Statistics>,
    ) -> Recall {
        let mut stock = self.stocks.remove(&(func.address(), start)).unwrap_or_default();
        let mut unused = stock.unused.take().unwrap_or_else(|| {
            let hashed = self.load(func, start).1.into_iter().map(|encoded| (blake3::hash(&encoded), encoded));
            let unused = hashed.filter(|(hash, _)| !stock.used.contains(hash));
            unused.filter_map(|(hash, encoded)| Some((hash, postcard::from_bytes(&encoded).ok()?))).collect()
        });
        let fitting = unused.iter().enumerate().rev().find_map(|(position, (_, stored))| {
            Some((position, stored.bind(vm, &mut self.identities, func, start, statistics)?))
        });
        let outcome = match fitting {
            Some((position, (code, addresses))) => {
                let (hash, stored) = unused.swap_remove(position);
                stock.used.push(hash);
                Recall::Found(Box::new(Recalled { code: Rc::new(code), stored, addresses }))
            }
            None if stock.unused.insert(unused).is_empty() => Recall::Nothing,
            None => Recall::NotYet,
        };
        self.stocks.insert((func.address(), start), stock);
        outcome
    }

    pub(crate) fn remember(&mut self, code: Rc<Compiled>, symbols: Vec<Symbol>, object: Object) {
        self.stocks.entry((code.func.address(), code.start)).or_default().unused = Some(Vec::new());
        self.fresh.push(Fresh { code, symbols, object });
    }

    /// Stores the new code that has not proved wrong.
    pub(crate) fn save(&mut self, vm: &Vm) {
        self.fresh.retain(|fresh| fresh.code.is_storable && fresh.code.patience.get() > 0);
        if self.fresh.is_empty() {
            return;
        }
        let (mut directory, mut changed) = (Directory::of(vm), HashMap::default());
        for Fresh { code, symbols, object } in std::mem::take(&mut self.fresh) {
            let stored = StoredCode::describe(&code, &symbols, object, &mut directory, &mut self.identities);
            let Some(encoded) = stored.and_then(|stored| postcard::to_stdvec(&stored).ok()) else { continue };
            let place = (code.func.address(), code.start);
            self.stocks.entry(place).or_default().used.push(blake3::hash(&encoded));
            let (_, versions) = changed.entry(place).or_insert_with(|| self.load(code.func, code.start));
            versions.drain(..versions.len().saturating_sub(MAX_VERSIONS - 1));
            versions.push(encoded.into());
        }
        let entries =
            changed.into_values().filter_map(|(key, versions)| Some((key, postcard::to_stdvec(&versions).ok()?)));
        self.store.store(entries.collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Backend;

    struct Empty;

    impl CodeStore for Empty {
        fn load(&mut self, _: &[u8; 32]) -> Option<Vec<u8>> {
            None
        }

        fn store(&mut self, _: Vec<([u8; 32], Vec<u8>)>) {}
    }

    #[test]
    fn another_processor_looks_under_another_key() {
        let key = |features: String| {
            Cache::new(Box::new(Empty), Box::new(move || features.clone())).key([7; 16], Start::Call)
        };
        let own = Backend::new().unwrap().features();
        assert!(own.contains("has_sse3=1"), "{own}");
        assert_eq!(key(own.clone()), key(own.clone()));
        assert_ne!(key(own.replace("has_sse3=1", "has_sse3=0")), key(own));
    }
}
