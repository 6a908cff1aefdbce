//! An instant in a time zone.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use crate::calendar::Civil;
use crate::zone::Zone;

pub const MICROS_PER_SECOND: i64 = 1_000_000;

/// How long ago 1970 began.
#[inline]
pub fn since_epoch() -> Duration {
    let now = clock_gettime(ClockId::Realtime);
    Duration::new(now.tv_sec.max(0) as u64, now.tv_nsec as u32)
}

#[derive(Clone)]
pub struct Moment {
    pub seconds: i64,
    /// From 0 up to a million.
    pub micros: i64,
    pub zone: Zone,
}

impl Moment {
    pub fn now(zone: Zone) -> Self {
        let now = since_epoch();
        Self { seconds: now.as_secs() as i64, micros: now.subsec_micros().into(), zone }
    }

    /// A whole second: the given one, or else the present.
    pub fn at(timestamp: Option<i64>, zone: Zone) -> Self {
        Self { seconds: timestamp.unwrap_or_else(|| since_epoch().as_secs() as i64), micros: 0, zone }
    }

    /// What moments are ordered by.
    pub fn instant(&self) -> (i64, i64) {
        (self.seconds, self.micros)
    }

    pub fn offset(&self) -> i32 {
        self.zone.offset_at(self.seconds)
    }

    pub fn civil(&self) -> Civil {
        Civil::from_seconds(self.seconds.wrapping_add(self.offset().into()))
    }

    /// Sets the wall clock. In an hour that is repeated, the moment stays on its side of the change.
    pub fn set_civil(&mut self, civil: Civil) {
        self.seconds = self.zone.instant_of(civil.to_seconds(), Some(self.offset()));
    }

    /// Lets time pass, whatever the zone's clocks do meanwhile.
    pub fn advance(&mut self, seconds: i64, micros: i64) {
        let micros = self.micros.wrapping_add(micros);
        self.seconds = self.seconds.wrapping_add(seconds).wrapping_add(micros.div_euclid(MICROS_PER_SECOND));
        self.micros = micros.rem_euclid(MICROS_PER_SECOND);
    }
}
