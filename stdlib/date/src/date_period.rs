//! The steps of `DatePeriod` that a script could not take.

use howdah_ext_api::linked::*;

use crate::date_interval::{interval_object, interval_of};
use crate::date_time::update;

howdah_ext_api::declarations!("date_period");

impl DatePeriodMethods for Natives {
    fn copy_of(cx: &mut Context, interval: &Object) -> Result<Object> {
        let interval = interval_of(cx, interval)?;
        interval_object(cx, &interval)
    }

    fn step(cx: &mut Context, date: &Object, interval: &Object) -> Result<Object> {
        let relative = interval_of(cx, interval)?.forwards();
        update(cx, date, |moment| relative.apply(moment))
    }
}
