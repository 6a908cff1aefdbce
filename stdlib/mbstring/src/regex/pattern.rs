//! Compiled patterns, and what they match.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use howdah_ext_api::linked::{Array, Context, Result, Str, Value, cat};
use onig::{EncodedBytes, MatchParam, Regex, RegexOptions, Region, SearchOptions, Syntax};

use super::options::{Charset, Options};

/// How many compiled patterns are kept. When there are more, all are dropped.
const CACHE_SIZE: usize = 4096;

#[derive(Default)]
struct Cache(HashMap<(Vec<u8>, Options, &'static str), Rc<Pattern>>);

pub(super) struct Pattern {
    regex: Regex,
    /// Each name's groups.
    names: Vec<(Vec<u8>, Vec<u32>)>,
}

/// The limits on backtracking, once they have been read from the settings.
#[derive(Default)]
struct Limits(Option<[u32; 2]>);

fn limits(cx: &mut Context) -> MatchParam {
    let read = |cx: &Context, name| u32::try_from(Value::from(cx.setting(name)).to_int_silently()).unwrap_or(0);
    let known = cx.settings_state::<Limits>().0;
    let [stack, retries] = known
        .unwrap_or_else(|| ["mbstring.regex_stack_limit", "mbstring.regex_retry_limit"].map(|name| read(cx, name)));
    cx.settings_state::<Limits>().0 = Some([stack, retries]);
    let mut limits = MatchParam::default();
    limits.set_match_stack_limit(stack);
    limits.set_retry_limit_in_match(retries);
    limits
}

/// Whether an ASCII pattern matches anywhere in a text, in either case.
pub(crate) fn finds(pattern: &[u8], text: &[u8]) -> bool {
    let regex = Regex::with_options_and_encoding(
        EncodedBytes::ascii(pattern),
        RegexOptions::REGEX_OPTION_IGNORECASE,
        Syntax::perl(),
    );
    let search = |regex: Regex| {
        regex.search_with_param(
            EncodedBytes::ascii(text),
            0,
            text.len(),
            SearchOptions::empty(),
            None,
            MatchParam::default(),
        )
    };
    matches!(regex.and_then(search), Ok(Some(_)))
}

impl Pattern {
    /// Gives nothing, after a warning, for a pattern that is wrong.
    pub(super) fn compile(cx: &mut Context, source: &Str, options: Options) -> Result<Option<Rc<Self>>> {
        let charset = Charset::current(cx);
        if !charset.encoding.is_valid(source) {
            return cx.warn(cat!("Pattern is not valid under ", charset.name, " encoding")).map(|()| None);
        }
        let (key, cache) = ((source.to_vec(), options, charset.name), &mut cx.process_state::<Cache>().0);
        if let Some(pattern) = cache.get(&key) {
            return Ok(Some(Rc::clone(pattern)));
        }
        let regex = match Regex::with_options_and_encoding(
            EncodedBytes::from_parts(source, charset.native),
            options.flags,
            options.syntax(),
        ) {
            Ok(regex) => regex,
            Err(error) => return cx.warn(cat!("mbregex compile err: ", error.description())).map(|()| None),
        };
        let mut names = Vec::new();
        regex.foreach_name(|name, groups| {
            names.push((name.as_bytes().to_vec(), groups.to_vec()));
            true
        });
        if cache.len() == CACHE_SIZE {
            cache.clear();
        }
        Ok(Some(Rc::clone(cache.entry(key).or_insert(Rc::new(Self { regex, names })))))
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    fn encoded<'a>(&self, subject: &'a [u8]) -> EncodedBytes<'a> {
        EncodedBytes::from_parts(subject, self.regex.encoding())
    }

    /// Whether it matches at the very start.
    pub(super) fn starts(&self, cx: &mut Context, subject: &Str) -> bool {
        matches!(
            self.regex.match_with_param(self.encoded(subject), 0, SearchOptions::empty(), None, limits(cx)),
            Ok(Some(_))
        )
    }

    /// The first match from a position on. The error is Oniguruma's, as when a limit is passed.
    pub(super) fn search(
        self: &Rc<Self>,
        cx: &mut Context,
        subject: &Str,
        from: usize,
    ) -> std::result::Result<Option<Match>, onig::Error> {
        let (mut groups, text) = (Region::new(), self.encoded(subject));
        let start = self.regex.search_with_param(
            text,
            from,
            subject.len(),
            SearchOptions::empty(),
            Some(&mut groups),
            limits(cx),
        )?;
        Ok(start.map(|_| Match { pattern: Rc::clone(self), subject: subject.clone(), groups }))
    }
}

pub(super) struct Match {
    pub(super) pattern: Rc<Pattern>,
    subject: Str,
    groups: Region,
}

impl Match {
    pub(super) fn range(&self) -> Range<usize> {
        // `\K` in a look-ahead can put the start after the end.
        self.groups.pos(0).map_or(0..0, |(start, end)| start.min(end)..end)
    }

    pub(super) fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Nothing if the group took no part in the match.
    pub(super) fn group(&self, number: usize) -> Option<&[u8]> {
        self.groups.pos(number).and_then(|(start, end)| self.subject.get(start..end))
    }

    /// Of the groups with a name, the last that took part, or else the last.
    pub(super) fn named(&self, name: &[u8]) -> Option<usize> {
        let mut numbers =
            self.pattern.names.iter().find(|known| known.0 == name)?.1.iter().map(|&number| number as usize);
        numbers.clone().rfind(|&number| self.group(number).is_some()).or(numbers.next_back())
    }

    /// Each group as `present` shows it, and then those with names, where an empty one is false.
    pub(super) fn to_array(&self, present: impl Fn(Option<&[u8]>) -> Value) -> Array {
        let mut groups: Array = (0..self.group_count()).map(|number| present(self.group(number))).collect();
        for (name, _) in &self.pattern.names {
            groups.set(&Str::new(name), filled_or_false(self.named(name).and_then(|number| self.group(number))));
        }
        groups
    }
}

pub(super) fn filled_or_false(group: Option<&[u8]>) -> Value {
    group.filter(|text| !text.is_empty()).map_or(Value::FALSE, Value::from)
}
