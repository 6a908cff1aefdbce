//! The one repo that all code comes from in authoritative mode.

use std::process;

use crate::database::{Database, Failure};
use crate::location::Location;
use crate::{Options, SchemaId};

/// Unlike the cache, it has no substitute: it waits for a lock, and any failure is reported.
pub(crate) struct Authority {
    location: Location,
    schema: SchemaId,
    /// With the process that opened it, since a connection must not be used across `fork`.
    open: Option<(Database, u32)>,
    has_complained: bool,
}

impl Authority {
    /// The local repo if there is meant to be one, or else the central one.
    pub fn choose(options: &Options, schema: &SchemaId) -> Option<Self> {
        let mut candidates = Location::local(options, schema).into_iter().chain(Location::central(options, schema));
        let location = candidates.find(Location::is_expected)?;
        Some(Self { location, schema: schema.clone(), open: None, has_complained: false })
    }

    pub fn ask<T>(&mut self, question: impl FnOnce(&Database) -> Result<Option<T>, Failure>) -> Option<T> {
        self.database().and_then(question).unwrap_or_else(|failure| {
            if !std::mem::replace(&mut self.has_complained, true) {
                self.location.complain(&failure);
            }
            None
        })
    }

    fn database(&mut self) -> Result<&Database, Failure> {
        let process = process::id();
        let open = match self.open.take().filter(|&(_, opener)| opener == process) {
            Some(open) => open,
            None => (self.location.open_as_authority(&self.schema)?, process),
        };
        Ok(&self.open.insert(open).0)
    }
}
