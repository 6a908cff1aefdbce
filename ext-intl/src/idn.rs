//! International domain names, by UTS #46.

use howdah_ext_api::loadable::*;

use crate::error::{Explain, attempt};
use crate::icu::{self, Idna, IdnaInfo, Status};

howdah_ext_api::declarations!("idn");

const UTS46: i64 = 1;

struct Direction {
    convert: fn(&Idna, &[u8], &mut [u8], &mut IdnaInfo, &mut Status) -> i32,
    /// PHP refuses a result of this many bytes.
    too_long: usize,
}

impl Direction {
    fn convert(
        self,
        cx: &mut Context,
        domain: &Str,
        flags: i64,
        variant: i64,
        details: Option<&Ref>,
    ) -> Result<Option<Str>> {
        if domain.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        if variant != UTS46 {
            return Err(cx.argument_error(2, "must be INTL_IDNA_VARIANT_UTS46"));
        }
        details.map_or(Ok(()), |details| cx.assign(details, Array::new().into()))?;
        let mut info = IdnaInfo::default();
        let name = attempt(cx, |_| {
            let idna = icu::require(|status| icu::uidna_openUTS46(flags as u32, status))
                .or_say("failed to open UIDNA instance")?;
            icu::fill(|out, status| (self.convert)(&idna, domain, out, &mut info, status))
                .or_say("failed to convert name")
        })?;
        let Some(name) = name.filter(|name| name.len() < self.too_long).map(|name| Str::new(&name)) else {
            return Ok(None);
        };
        if let Some(details) = details {
            let mut entries = Array::new();
            entries.set("result", &name);
            entries.set("isTransitionalDifferent", info.is_transitional_different != 0);
            entries.set("errors", info.errors);
            cx.assign(details, entries.into())?;
        }
        Ok((info.errors == 0).then_some(name))
    }
}

impl Functions for Natives {
    fn idn_to_ascii(
        cx: &mut Context,
        domain: &Str,
        flags: i64,
        variant: i64,
        info: Option<&Ref>,
    ) -> Result<Option<Str>> {
        Direction { convert: icu::uidna_nameToASCII_UTF8, too_long: 255 }.convert(cx, domain, flags, variant, info)
    }

    fn idn_to_utf8(
        cx: &mut Context,
        domain: &Str,
        flags: i64,
        variant: i64,
        info: Option<&Ref>,
    ) -> Result<Option<Str>> {
        Direction { convert: icu::uidna_nameToUnicodeUTF8, too_long: 1008 }.convert(cx, domain, flags, variant, info)
    }
}
