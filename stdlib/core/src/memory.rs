//! The heap's size, and the cycle collector.

use howdah_ext_api::linked::{Context, Result, heap};
use howdah_interp::Vm;

howdah_ext_api::declarations!("memory");

impl Functions for Natives {
    fn gc_collect_cycles(cx: &mut Context) -> Result<i64> {
        Ok(Vm::of(cx).collect_cycles()? as i64)
    }

    fn gc_enabled(cx: &mut Context) -> Result<bool> {
        Ok(Vm::of(cx).is_collecting())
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
