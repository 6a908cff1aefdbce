//! Finding the compiled form of a pattern.

use std::rc::Rc;

use foldhash::HashMap;
use howdah_ext_api::linked::{Context, Result, Str, Value, cat};

use crate::binding::{self, Matcher};
use crate::failure::{self, Failure};
use crate::pattern::Pattern;

const MAX_COMPILED: usize = 4096;
const RECENT_SLOTS: usize = 512;

/// Every pattern that the machine has compiled.
#[derive(Default)]
struct Compiled {
    patterns: HashMap<Box<[u8]>, Rc<Pattern>>,
    matcher: Rc<Matcher>,
}

/// The patterns that this request used lately, by the hash that their strings remember. A string that was used before,
/// literal or not, is found without reading its bytes. Changing a setting empties this, so a hit implies that the
/// matcher has the current limits.
struct Recent([Option<(Str, Rc<Pattern>)>; RECENT_SLOTS]);

impl Default for Recent {
    fn default() -> Self {
        Self([const { None }; RECENT_SLOTS])
    }
}

/// Where every function starts: forgets the last failure, and compiles a pattern or warns why not.
#[inline]
pub(crate) fn pattern(cx: &mut Context, source: &Str) -> Result<Option<Rc<Pattern>>> {
    failure::clear(cx);
    let slot = source.hash_code() as usize % RECENT_SLOTS;
    match &cx.settings_state::<Recent>().0[slot] {
        Some((known, pattern)) if known == source => Ok(Some(pattern.clone())),
        _ => load(cx, source, slot),
    }
}

#[inline(never)]
fn load(cx: &mut Context, source: &Str, slot: usize) -> Result<Option<Rc<Pattern>>> {
    let known = cx.process_state::<Compiled>().patterns.get(source.as_bytes()).cloned();
    let Some(pattern) = known.map_or_else(|| compile(cx, source), |known| Ok(Some(known)))? else { return Ok(None) };
    if !std::mem::replace(&mut cx.settings_state::<HasLimits>().0, true) {
        let limit = |name| Value::from(cx.setting(name)).to_int_silently() as u32;
        let (backtracking, recursion) = (limit("pcre.backtrack_limit"), limit("pcre.recursion_limit"));
        cx.process_state::<Compiled>().matcher.set_limits(backtracking, recursion);
    }
    cx.settings_state::<Recent>().0[slot] = Some((source.clone(), pattern.clone()));
    Ok(Some(pattern))
}

/// Whether the matcher has been given the current settings.
#[derive(Default)]
struct HasLimits(bool);

fn compile(cx: &mut Context, source: &[u8]) -> Result<Option<Rc<Pattern>>> {
    let mut pattern = match Pattern::compile(source, cx.process_state::<Compiled>().matcher.clone()) {
        Ok(pattern) => pattern,
        Err(problem) => return cx.warn(problem).and_then(|()| Failure::Internal.record(cx)),
    };
    if wants_jit(cx)
        && let Err(problem) = pattern.regex.want_jit()
    {
        cx.warn(cat!("JIT compilation failed: ", problem))?;
    }
    let (pattern, patterns) = (Rc::new(pattern), &mut cx.process_state::<Compiled>().patterns);
    if patterns.len() >= MAX_COMPILED {
        // What the request used lately is shared with `Recent`, and stays.
        patterns.retain(|_, pattern| Rc::strong_count(pattern) > 1);
    }
    patterns.insert(source.into(), pattern.clone());
    Ok(Some(pattern))
}

fn wants_jit(cx: &Context) -> bool {
    binding::has_jit() && cx.is_on("pcre.jit")
}
