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
use serde::{Deserialize, Serialize};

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

/// One version, which is decoded only when its function is warm.
#[derive(Serialize, Deserialize)]
struct Version {
    func: Id,
    start: Start,
    #[serde(with = "serde_bytes")]
    encoded: Vec<u8>,
    #[serde(skip)]
    decoded: Option<Rc<StoredCode>>,
    /// Whether this process has used it.
    #[serde(skip)]
    is_taken: bool,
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
    stored: Rc<StoredCode>,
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
    Found(Recalled),
    /// There is some, but it names or assumes what the request does not have yet.
    NotYet,
    Nothing,
}

pub(crate) struct Cache {
    store: Box<dyn CodeStore>,
    /// What else shapes the code: the processor and the options. Worked out on first need.
    settings: Option<String>,
    describe_settings: Box<dyn Fn() -> String>,
    identities: Identities,
    /// The versions of all of a unit's functions, oldest first, by the unit's id.
    units: HashMap<Id, Vec<Version>>,
    fresh: Vec<Fresh>,
}

impl Cache {
    pub(crate) fn new(store: Box<dyn CodeStore>, describe_settings: Box<dyn Fn() -> String>) -> Self {
        Self {
            store,
            settings: None,
            describe_settings,
            identities: Identities::default(),
            units: HashMap::default(),
            fresh: Vec::new(),
        }
    }

    fn key(&mut self, unit: Id) -> [u8; 32] {
        let settings = self.settings.get_or_insert_with(&self.describe_settings);
        blake3::Hasher::new().update(&unit).update(settings.as_bytes()).finalize().into()
    }

    fn versions(&mut self, unit: Id) -> &mut Vec<Version> {
        if !self.units.contains_key(&unit) {
            let key = self.key(unit);
            let stored = self.store.load(&key).and_then(|bytes| postcard::from_bytes(&bytes).ok());
            self.units.insert(unit, stored.unwrap_or_default());
        }
        self.units.entry(unit).or_default()
    }

    /// The newest stored version that fits the request as it stands, and that this process has not used.
    pub(crate) fn recall(
        &mut self,
        vm: &mut Vm,
        func: &'static Func,
        start: Start,
        statistics: &Rc<Statistics>,
    ) -> Recall {
        let unit = self.identities.unit(func.unit);
        if self.versions(unit).is_empty() {
            return Recall::Nothing;
        }
        let (own, mut outcome) = (self.identities.func(func), Recall::Nothing);
        let versions = self.units.entry(unit).or_default().iter_mut().rev();
        for version in versions.filter(|version| version.func == own && version.start == start && !version.is_taken) {
            version.decoded =
                version.decoded.take().or_else(|| postcard::from_bytes(&version.encoded).ok().map(Rc::new));
            let Some(stored) = version.decoded.clone() else { continue };
            outcome = Recall::NotYet;
            if let Some((code, addresses)) = stored.bind(vm, &mut self.identities, func, start, statistics) {
                (version.is_taken, version.decoded) = (true, None);
                return Recall::Found(Recalled { code: Rc::new(code), stored, addresses });
            }
        }
        outcome
    }

    pub(crate) fn remember(&mut self, code: Rc<Compiled>, symbols: Vec<Symbol>, object: Object) {
        self.fresh.push(Fresh { code, symbols, object });
    }

    /// Stores the new code that has not proved wrong.
    pub(crate) fn save(&mut self, vm: &Vm) {
        self.fresh.retain(|fresh| fresh.code.is_storable && fresh.code.patience.get() > 0);
        if self.fresh.is_empty() {
            return;
        }
        let (mut directory, mut changed) = (Directory::of(vm), Vec::new());
        for Fresh { code, symbols, object } in std::mem::take(&mut self.fresh) {
            let stored = StoredCode::describe(&code, &symbols, object, &mut directory, &mut self.identities);
            let Some(encoded) = stored.and_then(|stored| postcard::to_stdvec(&stored).ok()) else { continue };
            let (unit, func, start) =
                (self.identities.unit(code.func.unit), self.identities.func(code.func), code.start);
            let versions = self.versions(unit);
            let is_sibling = |version: &Version| version.func == func && version.start == start;
            if let Some(oldest) = versions
                .iter()
                .position(is_sibling)
                .filter(|_| versions.iter().filter(|version| is_sibling(version)).count() >= MAX_VERSIONS)
            {
                versions.remove(oldest);
            }
            versions.push(Version { func, start, encoded, decoded: None, is_taken: true });
            changed.push(unit);
        }
        changed.sort_unstable();
        changed.dedup();
        let entries = changed
            .into_iter()
            .filter_map(|unit| Some((self.key(unit), postcard::to_stdvec(self.versions(unit)).ok()?)))
            .collect();
        self.store.store(entries);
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
        let key = |features: String| Cache::new(Box::new(Empty), Box::new(move || features.clone())).key([7; 16]);
        let own = Backend::new().unwrap().features();
        assert!(own.contains("has_sse3=1"), "{own}");
        assert_eq!(key(own.clone()), key(own.clone()));
        assert_ne!(key(own.replace("has_sse3=1", "has_sse3=0")), key(own));
    }
}
