//! The heap's size, its resources, and the cycle collector.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, heap};
use howdah_interp::{Collector, Vm};

howdah_ext_api::declarations!("memory");

/// The types of resource that exist even while there is none of them.
const RESOURCE_TYPES: [&str; 8] = [
    "Unknown",
    "stream",
    "persistent stream",
    "stream filter",
    "stream-context",
    "process",
    "userfilter.bucket",
    "userfilter.bucket brigade",
];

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

    fn get_resources(cx: &mut Context, r#type: Option<&Str>) -> Result<Array> {
        // The standard streams are opened when they are first named.
        ["STDIN", "STDOUT", "STDERR"].iter().try_for_each(|name| cx.constant(name.as_bytes()).map(drop))?;
        let mut resources = Array::new();
        for resource in howdah_ext_api::linked::Resource::all() {
            if r#type.is_none_or(|name| name.as_bytes() == resource.type_name().as_bytes()) {
                resources.set(resource.id(), resource);
            }
        }
        match r#type {
            Some(name)
                if resources.is_empty() && !RESOURCE_TYPES.iter().any(|known| known.as_bytes() == name.as_bytes()) =>
            {
                Err(cx.argument_error(1, "must be a valid resource type"))
            }
            _ => Ok(resources),
        }
    }

    fn memory_reset_peak_usage(_: &mut Context) -> Result {
        heap::reset_peak();
        Ok(())
    }
}
