//! How the C locale writes dates and amounts, and reading dates by its rules.

use std::ops::RangeInclusive;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::refuse;

use crate::c_library;

howdah_ext_api::declarations!("locale");

const CODESET: i64 = 14;
/// The items that have constants, all of which are strings.
const ITEMS: [RangeInclusive<i64>; 4] =
    [0x1_0000..=0x1_0002, 0x2_0000..=0x2_0031, 0x4_0000..=0x4_000f, 0x5_0000..=0x5_0003];

impl Functions for Natives {
    fn nl_langinfo(cx: &mut Context, item: i64) -> Result<Option<Str>> {
        if item == CODESET {
            // A script's choice of locale never reaches the C library.
            let locale = cx.call_function("setlocale", &[i64::from(libc::LC_CTYPE).into(), "0".into()])?.to_str(cx)?;
            return Ok(Some(if locale.contains(&b'.') { "UTF-8" } else { "ANSI_X3.4-1968" }.into()));
        }
        if !ITEMS.iter().any(|known| known.contains(&item)) {
            return refuse(cx, cat!("Item '", item, "' is not valid"));
        }
        Ok(Some(c_library::locale_item(item as libc::nl_item)))
    }

    fn strptime(_: &mut Context, timestamp: &Str, format: &Str) -> Result<Option<Array>> {
        let Some((time, unparsed)) = c_library::parse_time(timestamp, format) else { return Ok(None) };
        let names = ["tm_sec", "tm_min", "tm_hour", "tm_mday", "tm_mon", "tm_year", "tm_wday", "tm_yday"];
        let numbers = [
            time.tm_sec,
            time.tm_min,
            time.tm_hour,
            time.tm_mday,
            time.tm_mon,
            time.tm_year,
            time.tm_wday,
            time.tm_yday,
        ];
        let mut fields = Array::new();
        names.into_iter().zip(numbers).for_each(|(name, number)| fields.set(name, i64::from(number)));
        fields.set("unparsed", unparsed);
        Ok(Some(fields))
    }
}
