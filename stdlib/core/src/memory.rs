//! The heap's size, and the cycle collector.

use howdah_ext_api::linked::{Array, Context, Result, Value, heap};
use howdah_interp::{Collector, Vm};

howdah_ext_api::declarations!("memory");

impl Functions for Natives {
    fn gc_collect_cycles(cx: &mut Context) -> Result<i64> {
        Ok(Vm::of(cx).collect_cycles()? as i64)
    }

    fn gc_enabled(cx: &mut Context) -> Result<bool> {
        Ok(Vm::of(cx).is_collecting())
    }

    /// The collector keeps no buffer of possible roots, and does not free as a step apart, so those figures are zero.
    fn gc_status(cx: &mut Context) -> Result<Array> {
        let collector = cx.request_state::<Collector>().clone();
        Ok(Array::record([
            ("running", collector.is_running.into()),
            ("protected", Value::FALSE),
            ("full", Value::FALSE),
            ("runs", Value::int(collector.runs as i64)),
            ("collected", Value::int(collector.collected as i64)),
            ("threshold", Value::int(0)),
            ("buffer_size", Value::int(0)),
            ("roots", Value::int(0)),
            ("application_time", Vm::of(cx).request_age().as_secs_f64().into()),
            ("collector_time", collector.time.as_secs_f64().into()),
            ("destructor_time", collector.destructor_time.as_secs_f64().into()),
            ("free_time", Value::float(0.0)),
        ]))
    }

    fn memory_get_usage(_: &mut Context, real_usage: bool) -> Result<i64> {
        let usage = heap::usage();
        Ok(if real_usage { usage.reserved } else { usage.used } as i64)
    }

    fn memory_get_peak_usage(_: &mut Context, real_usage: bool) -> Result<i64> {
        let usage = heap::usage();
        Ok(usage.peak.max(if real_usage { usage.reserved } else { usage.used }) as i64)
    }

    fn memory_reset_peak_usage(_: &mut Context) -> Result {
        heap::reset_peak();
        Ok(())
    }
}
