//! The `mb_ereg_search` functions, which step through one subject.

use std::rc::Rc;

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, cat};

use super::matching::is_valid;
use super::options::Options;
use super::pattern::{Match, Pattern};

howdah_ext_api::declarations!("regex/search");

#[derive(Default)]
struct Search {
    subject: Option<Str>,
    pattern: Option<Rc<Pattern>>,
    position: usize,
    last: Option<Match>,
}

/// Takes a new pattern, if there is one, and says whether it is sound.
fn set_pattern(cx: &mut Context, source: Option<&Str>, letters: Option<&Str>) -> Result<bool> {
    let options = Options::argument(cx, letters)?;
    let Some(source) = source else { return Ok(true) };
    let pattern = Pattern::compile(cx, source, options)?;
    cx.request_state::<Search>().pattern = pattern;
    Ok(cx.request_state::<Search>().pattern.is_some())
}

/// Moves to the next match.
fn step<'a>(cx: &'a mut Context, source: Option<&Str>, letters: Option<&Str>) -> Result<Option<&'a Match>> {
    cx.request_state::<Search>().last = None;
    if !set_pattern(cx, source, letters)? {
        return Ok(None);
    }
    let Search { subject, pattern, position, .. } = cx.request_state();
    let (subject, pattern, position) = (subject.clone(), pattern.clone(), *position);
    let pattern = pattern.ok_or_else(|| cx.error("Error", "No pattern was provided"))?;
    let subject = subject.ok_or_else(|| cx.error("Error", "No string was provided"))?;
    let found = match if position > subject.len() { Ok(None) } else { pattern.search(cx, &subject, position) } {
        Ok(found) => found,
        Err(error) => {
            return cx.warn(cat!("mbregex search failure in mbregex_search(): ", error.description())).map(|()| None);
        }
    };
    let search = cx.request_state::<Search>();
    search.position = found.as_ref().map_or(subject.len(), |found| found.range().end);
    search.last = found;
    Ok(search.last.as_ref())
}

fn groups(found: &Match) -> Array {
    found.to_array(|group| group.map_or(Value::FALSE, Value::from))
}

impl Functions for Natives {
    fn mb_ereg_search(cx: &mut Context, source: Option<&Str>, letters: Option<&Str>) -> Result<bool> {
        Ok(step(cx, source, letters)?.is_some())
    }

    fn mb_ereg_search_pos(cx: &mut Context, source: Option<&Str>, letters: Option<&Str>) -> Result<Option<Array>> {
        let range = step(cx, source, letters)?.map(Match::range);
        Ok(range.map(|range| Array::from_iter([range.start as i64, range.len() as i64])))
    }

    fn mb_ereg_search_regs(cx: &mut Context, source: Option<&Str>, letters: Option<&Str>) -> Result<Option<Array>> {
        Ok(step(cx, source, letters)?.map(groups))
    }

    fn mb_ereg_search_init(
        cx: &mut Context,
        subject: &Str,
        source: Option<&Str>,
        letters: Option<&Str>,
    ) -> Result<bool> {
        if source.is_some_and(|source| source.is_empty()) {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        if !set_pattern(cx, source, letters)? {
            return Ok(false);
        }
        let (is_valid, search) = (is_valid(cx, subject), cx.request_state::<Search>());
        (search.subject, search.last) = (Some(subject.clone()), None);
        search.position = if is_valid { 0 } else { subject.len() };
        Ok(is_valid)
    }

    fn mb_ereg_search_getregs(cx: &mut Context) -> Result<Option<Array>> {
        Ok(cx.request_state::<Search>().last.as_ref().map(groups))
    }

    fn mb_ereg_search_getpos(cx: &mut Context) -> Result<i64> {
        Ok(cx.request_state::<Search>().position as i64)
    }

    fn mb_ereg_search_setpos(cx: &mut Context, offset: i64) -> Result<bool> {
        let len = cx.request_state::<Search>().subject.as_ref().map(|subject| subject.len());
        let position = if offset < 0 {
            len.and_then(|len| len.checked_add_signed(offset as isize))
        } else {
            Some(offset as usize)
        };
        let position = position.filter(|&position| len.is_none_or(|len| position <= len));
        cx.request_state::<Search>().position = position.ok_or_else(|| cx.argument_error(1, "is out of range"))?;
        Ok(true)
    }
}
