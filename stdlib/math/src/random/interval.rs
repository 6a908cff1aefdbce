//! Drawing a float evenly from an interval, by Goualard's γ-section: the interval is cut into equal steps that are all floats.

use howdah_ext_api::linked::Result;

use super::source::Source;

pub(super) struct Interval {
    pub(super) min: f64,
    pub(super) max: f64,
    pub(super) includes_min: bool,
    pub(super) includes_max: bool,
}

impl Interval {
    /// A float in the interval, if there is one.
    pub(super) fn draw(&self, source: &mut impl Source) -> Result<Option<f64>> {
        let Self { min, max, includes_min, includes_max } = *self;
        // Steps go from the end that is further from zero, where floats are furthest apart.
        let descends = min.abs() <= max.abs();
        let (start, end, includes_start, includes_end) =
            if descends { (max, min, includes_max, includes_min) } else { (min, max, includes_min, includes_max) };
        let step = if descends { max.next_down().max(f64::MIN) - max } else { min.next_up() - min };
        let steps = step_count(start / step, end / step);
        let first = u64::from(!includes_start);
        let Some(span) = steps.checked_sub(first + u64::from(!includes_end)) else { return Ok(None) };
        let taken = first + source.u64_at_most(span)?;
        // In quarters, so that neither the count nor the distance overflows what a float holds.
        let stepped = 4.0 * (start / 4.0 + (taken >> 2) as f64 * step) + (taken & 3) as f64 * step;
        Ok(Some(if taken == steps { end } else { stepped }))
    }
}

/// The exact difference of two positions, rounded up.
fn step_count(start: f64, end: f64) -> u64 {
    let difference = end - start;
    let rounding_error = end - (difference + start);
    difference.ceil() as u64 + u64::from(difference.fract() == 0.0 && rounding_error > 0.0)
}
