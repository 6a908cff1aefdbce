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
use crate::backend::{Object, Relocation};
use crate::exit::Compiled;
use crate::symbol::Symbol;
use crate::tiering::Start;

/// How many versions of one function and start are kept. A later one may assume what is true only late in a run.
const MAX_VERSIONS: usize = 3;

/// Where machine code is kept. It must return exactly the bytes that it was given, and only to the same build.
pub trait CodeStore {
    fn load(&mut self, key: &[u8; 32]) -> Option<Vec<u8>>;

    /// Replaces what is stored under a key. Called once a request has ended.
    fn store(&mut self, key: &[u8; 32], code: &[u8]);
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
    relocations: Vec<Relocation>,
    /// Of the machine code, which is in the arena alone.
    size: usize,
}

impl Fresh {
    /// `None` if the code found no room in the arena, or uses an address that has no name.
    fn encode(self, directory: &mut Directory, identities: &mut Identities) -> Option<Vec<u8>> {
        // SAFETY: the entry is the start of the code in the arena, which is readable and outlives the cache's use.
        let installed = unsafe { std::slice::from_raw_parts(self.code.entry.get()? as *const u8, self.size) };
        let object = Object::from_relocated(installed, self.relocations);
        postcard::to_stdvec(&StoredCode::describe(&self.code, &self.symbols, object, directory, identities)?).ok()
    }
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
        self.fresh.push(Fresh { code, symbols, size: object.code.len(), relocations: object.relocations });
    }

    /// Stores the new code that has not proved wrong.
    pub(crate) fn save(&mut self, vm: &Vm) {
        self.fresh.retain(|fresh| fresh.code.is_storable && fresh.code.patience.get() > 0);
        if self.fresh.is_empty() {
            return;
        }
        let (mut directory, mut places) = (Directory::of(vm), HashMap::<_, Vec<Fresh>>::default());
        for fresh in std::mem::take(&mut self.fresh) {
            places.entry((fresh.code.func.address(), fresh.code.start)).or_default().push(fresh);
        }
        for (place, made) in places {
            let (func, start) = (made[0].code.func, made[0].code.start);
            let encoded: Vec<_> =
                made.into_iter().filter_map(|fresh| fresh.encode(&mut directory, &mut self.identities)).collect();
            if encoded.is_empty() {
                continue;
            }
            self.stocks.entry(place).or_default().used.extend(encoded.iter().map(|version| blake3::hash(version)));
            let (key, mut versions) = self.load(func, start);
            versions.extend(encoded.into_iter().map(ByteBuf::from));
            let newest = &versions[versions.len().saturating_sub(MAX_VERSIONS)..];
            postcard::to_stdvec(newest).iter().for_each(|code| self.store.store(&key, code));
        }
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

        fn store(&mut self, _: &[u8; 32], _: &[u8]) {}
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
