//! `zlib.deflate` and `zlib.inflate`.

use std::ops::RangeInclusive;

use howdah_deflate::{self as deflate, Coder, Parameters, Status};
use howdah_ext_api::linked::*;

use super::builtin::{Created, created};
use super::{Codec, Converted, Fault, Flush};

struct Deflate {
    coder: Coder,
    /// Whether all input so far has come out.
    is_flushed: bool,
}

/// `None` once the data has ended.
struct Inflate(Option<Coder>);

/// Puts a parameter in place, or warns that it is out of range.
fn set(
    cx: &mut Context,
    place: &mut i32,
    given: Option<&Value>,
    range: RangeInclusive<i64>,
    complaint: &str,
) -> Result {
    match given.map(|value| value.unref().to_int_silently()) {
        Some(number) if range.contains(&number) => *place = number as i32,
        Some(number) => cx.warn(cat!(complaint, " (", number, ")"))?,
        None => {}
    }
    Ok(())
}

pub(super) fn create(cx: &mut Context, name: &[u8], given: Option<&Value>) -> Created {
    const BAD_WINDOW: &str = "Invalid parameter given for window size";
    let is_table = given.is_some_and(|given| matches!(given.view(), View::Array(_) | View::Object(_)));
    let table = given.filter(|_| is_table).map(|given| given.to_array(cx)).transpose()?.unwrap_or_default();
    let mut parameters = Parameters::new(deflate::RAW);
    if name.eq_ignore_ascii_case(b"zlib.inflate") {
        set(cx, &mut parameters.window, table.get("window"), -15..=47, BAD_WINDOW)?;
        return Coder::inflater(parameters.window).map_or(Ok(None), |coder| created(Inflate(Some(coder))));
    }
    if !name.eq_ignore_ascii_case(b"zlib.deflate") {
        return Ok(None);
    }
    set(cx, &mut parameters.memory, table.get("memory"), 1..=9, "Invalid parameter given for memory level")?;
    set(cx, &mut parameters.window, table.get("window"), -15..=31, BAD_WINDOW)?;
    match given.filter(|_| !is_table) {
        Some(level) if !matches!(level.view(), View::Str(_) | View::Int(_) | View::Float(_)) => {
            cx.warn("Invalid filter parameter, ignored")?;
        }
        level => set(
            cx,
            &mut parameters.level,
            level.or(table.get("level")),
            -1..=9,
            "Invalid compression level specified.",
        )?,
    }
    Coder::deflater(parameters).map_or(Ok(None), |coder| created(Deflate { coder, is_flushed: true }))
}

fn checked(status: Status) -> Converted {
    if status.is_failure() { Err(Fault(Level::NOTICE, cat!("zlib: ", status.message()))) } else { Ok(()) }
}

impl Codec for Deflate {
    fn convert(&mut self, mut input: &[u8], flush: Flush, output: &mut Vec<u8>) -> Converted {
        let mode = match flush {
            Flush::No => deflate::Flush::NONE,
            Flush::Incremental if self.is_flushed && input.is_empty() => return Ok(()),
            Flush::Incremental => deflate::Flush::SYNC,
            Flush::Closing | Flush::Removal => deflate::Flush::FINISH,
        };
        if mode == deflate::Flush::FINISH && !input.is_empty() {
            // PHP ends a block here, which shows in the bytes.
            checked(self.coder.run(&mut input, deflate::Flush::FULL, output, usize::MAX))?;
        }
        self.is_flushed = flush != Flush::No;
        checked(self.coder.run(&mut input, mode, output, usize::MAX))
    }
}

impl Codec for Inflate {
    fn convert(&mut self, mut input: &[u8], _: Flush, output: &mut Vec<u8>) -> Converted {
        let Some(coder) = &mut self.0 else { return Ok(()) };
        let status = coder.run(&mut input, deflate::Flush::SYNC, output, heap::usage().limit);
        self.0.take_if(|_| status == Status::END);
        checked(status)
    }
}
