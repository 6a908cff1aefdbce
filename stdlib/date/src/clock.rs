//! The system's clocks.

use howdah_ext_api::linked::*;
use rustix::time::{ClockId, clock_gettime};

use crate::format::write_padded;
use crate::moment::{MICROS_PER_SECOND, Moment};
use crate::zone::Zone;

howdah_ext_api::declarations!("clock");

fn to_float(now: &Moment) -> Value {
    (now.seconds as f64 + now.micros as f64 / MICROS_PER_SECOND as f64).into()
}

impl Functions for Natives {
    fn microtime(_: &mut Context, as_float: bool) -> Result<Value> {
        let now = Moment::now(Zone::UTC);
        if as_float {
            return Ok(to_float(&now));
        }
        let mut text = StrBuf::new();
        text.extend(b"0.");
        write_padded(&mut text, now.micros * 100, 8);
        text.push(b' ');
        text.push_int(now.seconds);
        Ok(text.finish().into())
    }

    fn hrtime(_: &mut Context, as_number: bool) -> Result<Value> {
        let now = clock_gettime(ClockId::Monotonic);
        Ok(if as_number {
            (now.tv_sec * 1_000_000_000 + now.tv_nsec).into()
        } else {
            Array::from_iter([now.tv_sec, now.tv_nsec]).into()
        })
    }

    fn gettimeofday(cx: &mut Context, as_float: bool) -> Result<Value> {
        let now = Moment::now(Zone::default_for(cx));
        if as_float {
            return Ok(to_float(&now));
        }
        let (minutes_west, is_dst) = (i64::from(-now.offset() / 60), now.zone.is_dst_at(now.seconds).into());
        Ok(Array::record([
            ("sec", Value::int(now.seconds)),
            ("usec", Value::int(now.micros)),
            ("minuteswest", Value::int(minutes_west)),
            ("dsttime", Value::int(is_dst)),
        ])
        .into())
    }
}
