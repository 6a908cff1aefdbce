//! Matching and splitting, and the defaults for every pattern.

use howdah_ext_api::linked::{Array, Context, Ref, Result, Str, Value, cat};
use onig::RegexOptions;

use super::options::{Charset, Defaults, Options};
use super::pattern::{Pattern, filled_or_false};
use crate::encoding::Encoding;

howdah_ext_api::declarations!("regex/matching");

impl Constants for Natives {
    fn mb_oniguruma_version(_: &mut Context) -> Result<Value> {
        Ok(onig::version().as_str().into())
    }
}

pub(super) fn is_valid(cx: &mut Context, subject: &Str) -> bool {
    Charset::current(cx).encoding.is_valid(subject)
}

fn find(cx: &mut Context, source: &Str, subject: &Str, groups: Option<&Ref>, flags: RegexOptions) -> Result<bool> {
    if source.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    groups.map_or(Ok(()), |groups| cx.assign(groups, Array::new().into()))?;
    if !is_valid(cx, subject) {
        return Ok(false);
    }
    let options = Options::argument(cx, None)?.with(flags);
    let Some(pattern) = Pattern::compile(cx, source, options)? else { return Ok(false) };
    let Ok(Some(found)) = pattern.search(cx, subject, 0) else { return Ok(false) };
    groups.map_or(Ok(()), |groups| cx.assign(groups, found.to_array(filled_or_false).into())).map(|()| true)
}

impl Functions for Natives {
    fn mb_regex_encoding(cx: &mut Context, name: Option<&Str>) -> Result<Value> {
        let Some(name) = name else { return Ok(Charset::current(cx).name.into()) };
        let charset = Encoding::find(name).and_then(Charset::of).ok_or_else(|| Encoding::refuse(cx, 1, name))?;
        cx.request_state::<Defaults>().charset = Some(charset);
        Ok(Value::TRUE)
    }

    fn mb_regex_set_options(cx: &mut Context, letters: Option<&Str>) -> Result<Str> {
        let options = Options::argument(cx, letters)?;
        Ok(std::mem::replace(&mut cx.request_state::<Defaults>().options, options).spelling())
    }

    fn mb_ereg(cx: &mut Context, source: &Str, subject: &Str, groups: Option<&Ref>) -> Result<bool> {
        find(cx, source, subject, groups, RegexOptions::empty())
    }

    fn mb_eregi(cx: &mut Context, source: &Str, subject: &Str, groups: Option<&Ref>) -> Result<bool> {
        find(cx, source, subject, groups, RegexOptions::REGEX_OPTION_IGNORECASE)
    }

    fn mb_ereg_match(cx: &mut Context, source: &Str, subject: &Str, letters: Option<&Str>) -> Result<bool> {
        let options = Options::argument(cx, letters)?;
        Ok(is_valid(cx, subject)
            && Pattern::compile(cx, source, options)?.is_some_and(|pattern| pattern.starts(cx, subject)))
    }

    fn mb_split(cx: &mut Context, source: &Str, subject: &Str, limit: i64) -> Result<Option<Array>> {
        if !is_valid(cx, subject) {
            return Ok(None);
        }
        let options = Options::argument(cx, None)?;
        let Some(pattern) = Pattern::compile(cx, source, options)? else { return Ok(None) };
        let (mut pieces, mut start, mut position) = (Array::new(), 0, 0);
        while position < subject.len() && pieces.len() + 1 < limit as usize {
            match pattern.search(cx, subject, position).map(|found| found.map(|found| found.range())) {
                Ok(None) => break,
                Ok(Some(found)) if found.end <= position => position += 1,
                Ok(Some(found)) if (start..subject.len()).contains(&found.start) => {
                    pieces.push(subject.slice(start..found.start));
                    (start, position) = (found.end, found.end);
                }
                failure => {
                    let reason = failure
                        .err()
                        .map_or("no support in this configuration".into(), |error| error.description().to_owned());
                    return cx.warn(cat!("mbregex search failure in mbsplit(): ", reason)).map(|()| None);
                }
            }
        }
        pieces.push(subject.slice(start..));
        Ok(Some(pieces))
    }
}
