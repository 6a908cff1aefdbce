//! The script's autoloaders, and asking them for a class.

use howdah_value::{Result, Str, Value};

use super::Class;
use crate::{Target, Vm};

/// The functions that `spl_autoload_register` has been given.
#[derive(Default)]
pub struct Autoloaders {
    /// Sorted by rank. A walk remembers a rank, not a position, since loaders add and remove loaders.
    ranked: Vec<(i64, Target)>,
    registrations: i64,
    /// The names that are being loaded.
    loading: Vec<Str>,
}

impl Autoloaders {
    /// In the order that they are tried.
    pub fn iter(&self) -> impl Iterator<Item = &Target> {
        self.ranked.iter().map(|(_, loader)| loader)
    }

    /// Adds a loader after the others, unless it is among them.
    pub fn append(&mut self, loader: Target) {
        if self.position(&loader).is_none() {
            self.registrations += 1;
            self.ranked.push((self.registrations, loader));
        }
    }

    /// Adds a loader before the others, unless it is among them.
    pub fn prepend(&mut self, loader: Target) {
        if self.position(&loader).is_none() {
            self.registrations += 1;
            self.ranked.insert(0, (-self.registrations, loader));
        }
    }

    /// Returns whether the loader was there.
    pub fn remove(&mut self, loader: &Target) -> bool {
        self.position(loader).map(|position| self.ranked.remove(position)).is_some()
    }

    pub fn clear(&mut self) {
        self.ranked.clear();
    }

    fn position(&self, loader: &Target) -> Option<usize> {
        let receiver = |target: &Target| (!target.this.is_undef()).then(|| target.this.payload());
        self.iter().position(|other| {
            std::ptr::eq(other.func, loader.func)
                && receiver(other) == receiver(loader)
                && other.magic_name == loader.magic_name
        })
    }

    fn after(&self, rank: i64) -> Option<(i64, Target)> {
        self.ranked.iter().find(|entry| entry.0 > rank).cloned()
    }
}

fn could_name_class(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\\' | 0x80..))
}

impl Vm {
    pub fn autoloaders(&mut self) -> &mut Autoloaders {
        &mut self.request.classes.autoloaders
    }

    /// Calls each autoloader until the class is declared.
    pub fn run_autoloaders(&mut self, name: &Str) -> Result<Option<&'static Class>> {
        let (mut rank, arguments) = (i64::MIN, [Value::from(name)]);
        while let Some((next, loader)) = self.autoloaders().after(rank) {
            rank = next;
            self.call_target(&loader, &arguments)?;
            if let Some(class) = self.bound_class(name) {
                return Ok(Some(class));
            }
        }
        Ok(None)
    }

    /// Loads a class that is not declared, unless that is already under way.
    pub(crate) fn autoload(&mut self, name: &[u8]) -> Result<Option<&'static Class>> {
        if self.autoloaders().ranked.is_empty() || !could_name_class(name) {
            return Ok(None);
        }
        let name = name.strip_prefix(b"\\").unwrap_or(name);
        if self.unfinished(name).is_some()
            || self.autoloaders().loading.iter().any(|other| other.eq_ignore_ascii_case(name))
        {
            return Ok(None);
        }
        let name = Str::new(name);
        self.autoloaders().loading.push(name.clone());
        let class = self.run_autoloaders(&name);
        // Fibers can end their loads in any order.
        self.autoloaders().loading.retain(|other| *other != name);
        class
    }
}
