//! The values of ini settings: those that the machine was given, and a request's changes to them.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::is_on;
use howdah_ext_api::linked::{Context, StateMap};
use howdah_value::text::Piece;
use howdah_value::{Result, Str, cat, heap, number, same_bytes};

use crate::diagnostics::ALL_LEVELS;
use crate::{Setting, Vm};

type KnownSetting = (&'static Setting, Option<Str>);

/// What the machine was configured with. Names that are no [`Setting`] are kept too.
#[derive(Default)]
pub(crate) struct Configuration {
    values: foldhash::HashMap<Box<[u8]>, Str>,
    /// The settings that have been asked for, each with the value that a request starts with.
    known: RefCell<foldhash::HashMap<&'static [u8], KnownSetting>>,
    /// Whether a request has reported what is wrong with it, which only the first does.
    is_reviewed: bool,
}

impl Configuration {
    pub(crate) fn set(&mut self, name: &str, value: &[u8]) {
        self.values.insert(name.as_bytes().into(), Str::intern(value));
        self.known.get_mut().clear();
    }
}

/// A request's settings.
#[derive(Default)]
pub(crate) struct Settings {
    changes: Vec<(&'static Setting, Str)>,
    /// Values that take the place of the machine's for this request.
    overrides: Vec<(&'static Setting, Str)>,
    /// The settings that the server has forbidden this request to change.
    locked: Vec<&'static Setting>,
    /// What native code has worked out from them.
    pub(crate) states: StateMap,
    // These are read too often to be looked up.
    pub(crate) precision: i32,
    pub(crate) traces_omit_arguments: bool,
    pub(crate) collects_always: bool,
    pub(crate) is_asserting: bool,
}

/// The settings that the machine acts on as soon as they change.
const LIVE: [&str; 7] = [
    "error_reporting",
    "precision",
    "memory_limit",
    "max_execution_time",
    "zend.assertions",
    "zend.enable_gc",
    "zend.exception_ignore_args",
];

/// How PHP words the deprecation of a setting.
#[derive(Clone, Copy)]
enum Retirement {
    Setting,
    Directive,
    BareDirective,
    Name,
}

const RETIRED: [(&str, Retirement); 8] = [
    ("auto_detect_line_endings", Retirement::Name),
    ("assert.active", Retirement::Setting),
    ("assert.bail", Retirement::Setting),
    ("assert.warning", Retirement::Setting),
    ("assert.callback", Retirement::Setting),
    ("assert.exception", Retirement::Setting),
    ("report_memleaks", Retirement::Directive),
    ("allow_url_include", Retirement::BareDirective),
];

/// The functions that are part of the syntax, and so cannot be disabled.
const KEYWORD_FUNCTIONS: [&str; 3] = ["exit", "die", "clone"];

/// PHP takes memory from the system in pieces of this size, and refuses a limit below what it has taken.
const SMALLEST_MEMORY_LIMIT: usize = 2 << 20;

#[inline]
fn leading_integer(value: &[u8]) -> i64 {
    let leading = || number::parse_prefix(value).map(|(number, _)| howdah_value::Value::from(number).to_int_silently());
    number::parse_index(value).or_else(leading).unwrap_or(0)
}

/// A size such as `128M` or `0x10k`, and PHP's complaint if it is malformed.
pub fn parse_quantity(text: &[u8]) -> (i64, Option<Vec<u8>>) {
    let trimmed = text.trim_ascii();
    let invalid =
        |problem: Vec<u8>| Some(cat!("Invalid quantity \"", text, "\"", problem, " for backwards compatibility"));
    let unsigned = trimmed.strip_prefix(b"-").or(trimmed.strip_prefix(b"+")).unwrap_or(trimmed);
    let (radix, digits) = match unsigned {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [b'0', b'o' | b'O', rest @ ..] => (8, rest),
        [b'0', b'b' | b'B', rest @ ..] => (2, rest),
        [b'0', b'0'..=b'9', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let values = digits.iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let rest = &digits[values.clone().count()..];
    if rest.len() == digits.len() && !trimmed.is_empty() {
        let problem = if radix == 10 { "no valid leading digits" } else { "no digits after base prefix" };
        return (0, invalid(cat!(": ", problem, ", interpreting as \"0\"")));
    }
    let magnitude =
        values.fold(0_i128, |sum, digit| (sum * i128::from(radix) + i128::from(digit)).min(u64::MAX.into()));
    let (read, suffix) = (&trimmed[..trimmed.len() - rest.len()], rest.trim_ascii());
    let value = if trimmed.starts_with(b"-") { -magnitude } else { magnitude };
    let shift = match suffix.last().map(u8::to_ascii_lowercase) {
        None => 0,
        Some(b'k') => 10,
        Some(b'm') => 20,
        Some(b'g') => 30,
        Some(_) => {
            let multiplier = &suffix[suffix.len() - 1..];
            return (
                value as i64,
                invalid(cat!(": unknown multiplier \"", multiplier, "\", interpreting as \"", read, "\"")),
            );
        }
    };
    let value = value << shift;
    let complaint = match suffix {
        [_, .., multiplier] => {
            invalid(cat!(", interpreting as \"", &trimmed[..trimmed.len() - suffix.len()], [*multiplier], "\""))
        }
        _ if i64::try_from(value).is_err() => invalid(cat!(": value is out of range, using overflow result")),
        _ => None,
    };
    (value as i64, complaint)
}

impl Vm {
    /// The machine's own settings, then those of its libraries.
    pub fn all_settings(&self) -> impl Iterator<Item = &'static Setting> {
        Setting::all().iter().chain(self.libraries.iter().flat_map(|library| library.settings()))
    }

    pub fn find_setting(&self, name: &[u8]) -> Option<&'static Setting> {
        // A setting that has been changed is likely to be changed back.
        let changed = self.request.settings.changes.last().filter(|last| same_bytes(last.0.name.as_bytes(), name));
        changed.map(|last| last.0).or_else(|| self.setting_at_start(name).map(|(setting, _)| setting))
    }

    #[inline]
    fn setting_at_start(&self, name: &[u8]) -> Option<(&'static Setting, Option<Str>)> {
        let known = self.configuration.known.borrow().get(name).cloned();
        known.or_else(|| self.look_setting_up(name))
    }

    fn look_setting_up(&self, name: &[u8]) -> Option<(&'static Setting, Option<Str>)> {
        let mut added = self.libraries.iter().flat_map(|library| library.settings());
        let setting = Setting::find(name).or_else(|| added.find(|setting| setting.name.as_bytes() == name))?;
        let value = self.configured(name).or_else(|| Some(Str::intern(setting.default?.as_bytes())));
        self.configuration.known.borrow_mut().insert(setting.name.as_bytes(), (setting, value.clone()));
        Some((setting, value))
    }

    /// What the machine was configured with under a name, be it a setting or not.
    pub fn configured(&self, name: &[u8]) -> Option<Str> {
        self.configuration.values.get(name).cloned()
    }

    /// The value that a setting has when a request starts.
    pub fn initial_setting(&self, name: &[u8]) -> Option<Str> {
        let own = self.request.settings.overrides.iter().rfind(|(setting, _)| setting.name.as_bytes() == name);
        let usual = || self.setting_at_start(name).map_or_else(|| self.configured(name), |(_, value)| value);
        own.map_or_else(usual, |(_, value)| Some(value.clone()))
    }

    /// Gives a setting another initial value for this request, as a web server may.
    pub fn override_setting(&mut self, setting: &'static Setting, value: Str) -> Result {
        self.request.settings.overrides.push((setting, value.clone()));
        self.forget_change(setting);
        self.apply_setting(setting.name, Some(&value)).map(drop)
    }

    /// Refuses every change to a setting until the request ends.
    pub fn lock_setting(&mut self, setting: &'static Setting) {
        self.request.settings.locked.push(setting);
    }

    /// A setting's current value.
    pub fn current_setting(&self, name: &str) -> Option<Str> {
        let change =
            self.request.settings.changes.iter().rfind(|change| same_bytes(change.0.name.as_bytes(), name.as_bytes()));
        change.map(|(_, value)| value.clone()).or_else(|| self.initial_setting(name.as_bytes()))
    }

    pub fn setting_is_on(&self, name: &str) -> bool {
        self.current_setting(name).is_some_and(|value| is_on(&value))
    }

    pub fn integer_setting(&self, name: &str) -> i64 {
        self.current_setting(name).map_or(0, |value| leading_integer(&value))
    }

    /// Changes a setting until the request ends, unless the value is refused.
    pub fn change_setting(&mut self, setting: &'static Setting, value: Str) -> Result<bool> {
        if let Some(&(name, retirement)) = RETIRED.iter().find(|(name, _)| *name == setting.name) {
            let origin = self.frame.map(|frame| cat!(frame.func.full_name(), "(): ")).unwrap_or_default();
            self.report_retired(name, retirement, &value, origin)?;
        }
        self.change_setting_quietly(setting, value)
    }

    /// As [`Vm::change_setting`], with no word about a deprecated setting.
    pub fn change_setting_quietly(&mut self, setting: &'static Setting, value: Str) -> Result<bool> {
        if self.request.settings.locked.iter().any(|locked| std::ptr::eq(*locked, setting)) {
            return Ok(false);
        }
        let Some(value) = self.confine_setting(setting.name, value)? else { return Ok(false) };
        let ceiling = if setting.name == "memory_limit" { self.memory_ceiling(&value)? } else { None };
        let value = ceiling.unwrap_or(value);
        let is_accepted = self.apply_setting(setting.name, Some(&value))?;
        if is_accepted {
            self.request.settings.states.clear();
            match self.request.settings.changes.iter_mut().rfind(|(changed, _)| std::ptr::eq(*changed, setting)) {
                Some((_, old)) => *old = value,
                None => self.request.settings.changes.push((setting, value)),
            }
        }
        Ok(is_accepted)
    }

    /// Gives a setting back the value that the request started with.
    pub fn restore_setting(&mut self, setting: &'static Setting) -> Result {
        let initial = self.initial_setting(setting.name.as_bytes());
        // A script can narrow its reach, but never widen it again.
        if setting.name != "open_basedir" && self.apply_setting(setting.name, initial.as_deref())? {
            self.forget_change(setting);
        }
        Ok(())
    }

    /// The value to use for a setting that names paths, unless it would take the script outside `open_basedir`.
    #[inline(always)]
    fn confine_setting(&mut self, name: &str, value: Str) -> Result<Option<Str>> {
        let cx: &mut Context = self;
        Ok(match name {
            "open_basedir" => cx.narrowed_base_directories(&value),
            "error_log" if !matches!(&value[..], b"" | b"syslog") => {
                cx.may_reach(OsStr::from_bytes(&value).as_ref())?.then_some(value)
            }
            _ => Some(value),
        })
    }

    fn forget_change(&mut self, setting: &Setting) {
        self.request.settings.states.clear();
        self.request.settings.changes.retain(|(changed, _)| !std::ptr::eq(*changed, setting));
    }

    /// The error level as it would be without any `@`.
    pub(crate) fn unsilenced_error_level(&self) -> i64 {
        self.current_setting("error_reporting").map_or(ALL_LEVELS, |level| leading_integer(&level))
    }

    pub(crate) fn apply_initial_settings(&mut self) -> Result {
        self.request.error_level = ALL_LEVELS;
        let is_first = !std::mem::replace(&mut self.configuration.is_reviewed, true);
        for (name, retirement) in RETIRED.into_iter().filter(|_| is_first) {
            if let Some(value) = self.configured(name.as_bytes()) {
                self.report_retired(name, retirement, &value, "PHP Startup: ")?;
            }
        }
        self.start_heap_checks();
        for name in LIVE {
            let value = self.initial_setting(name.as_bytes());
            self.apply_setting(name, value.as_deref())?;
        }
        if is_first
            && let Some(zone) = self.configured(b"date.timezone")
            && !self.apply_setting("date.timezone", Some(&zone))?
        {
            self.configuration.set("date.timezone", b"UTC");
        }
        if let Some(ceiling) = self.memory_ceiling(&self.initial_setting(b"memory_limit").unwrap_or_default())? {
            self.configuration.set("memory_limit", &ceiling);
            self.apply_memory_limit(&ceiling)?;
        }
        for keyword in KEYWORD_FUNCTIONS.into_iter().filter(|_| is_first) {
            if self.lists_as_disabled(keyword.as_bytes()) {
                self.warning(cat!("Cannot disable function ", keyword, "()"))?;
            }
        }
        Ok(())
    }

    /// Deprecates a value other than the default.
    fn report_retired(&mut self, name: &str, retirement: Retirement, value: &[u8], origin: impl Piece) -> Result {
        let is_default = match Setting::find(name.as_bytes()).and_then(|setting| setting.default) {
            Some(default) => is_on(value) == is_on(default.as_bytes()),
            None => value.is_empty(),
        };
        match retirement {
            _ if is_default => Ok(()),
            Retirement::Setting => self.deprecated(cat!(origin, name, " INI setting is deprecated")),
            Retirement::Directive => self.deprecated(cat!(origin, "Directive '", name, "' is deprecated")),
            Retirement::Name => self.deprecated(cat!(name, " is deprecated")),
            Retirement::BareDirective => self.deprecated(cat!("Directive '", name, "' is deprecated")),
        }
    }

    /// Whether `disable_functions` takes a function away, whose name is given in lower case.
    pub fn is_disabled_function(&self, name: &[u8]) -> bool {
        self.lists_as_disabled(name) && !KEYWORD_FUNCTIONS.iter().any(|keyword| keyword.as_bytes() == name)
    }

    fn lists_as_disabled(&self, name: &[u8]) -> bool {
        self.configured(b"disable_functions")
            .is_some_and(|list| list.split(|byte| b" ,".contains(byte)).any(|entry| entry == name))
    }

    /// Acts on a setting's new value, and says whether it is acceptable.
    fn apply_setting(&mut self, name: &str, value: Option<&[u8]>) -> Result<bool> {
        let text = value.unwrap_or_default();
        match name {
            "error_reporting" => self.request.error_level = value.map_or(ALL_LEVELS, leading_integer),
            "precision" => match leading_integer(text) {
                ..-1 => return Ok(false),
                digits => self.request.settings.precision = digits.min(i32::MAX.into()) as i32,
            },
            "serialize_precision" if leading_integer(text) < -1 => return Ok(false),
            "memory_limit" => return self.apply_memory_limit(text),
            "max_execution_time" => self.set_time_limit(leading_integer(text)),
            "include_path" | "arg_separator.output" => return Ok(!text.is_empty()),
            "default_charset" | "default_mimetype" => return Ok(!text.iter().any(|byte| b"\0\r\n".contains(byte))),
            "syslog.filter" => return Ok(matches!(text, b"all" | b"no-ctrl" | b"ascii" | b"raw")),
            "zend.enable_gc" => self.set_collecting(is_on(text)),
            "zend.exception_ignore_args" => self.request.settings.traces_omit_arguments = is_on(text),
            "zend.exception_string_param_max_len" => return Ok((0..=1_000_000).contains(&leading_integer(text))),
            "zend.assertions" if (leading_integer(text) < 0) != (self.integer_setting(name) < 0) => {
                self.warning("zend.assertions may be completely enabled or disabled only in php.ini")?;
                return Ok(false);
            }
            "bcmath.scale" => return Ok((0..=i32::MAX.into()).contains(&parse_quantity(text).0)),
            "zend.assertions" => self.request.settings.is_asserting = leading_integer(text) > 0,
            "fiber.stack_size" if parse_quantity(text).0 < 0 => {
                return self.warning("fiber.stack_size must be a positive number").map(|()| false);
            }
            _ if let Some(review) = self.libraries.iter().find_map(|library| library.setting_review(name)) => {
                return review(self, name, text);
            }
            _ => {}
        }
        Ok(true)
    }

    /// `max_memory_limit`, if that must take the place of a value for `memory_limit`.
    fn memory_ceiling(&mut self, limit: &[u8]) -> Result<Option<Str>> {
        let Some(ceiling) = self.configured(b"max_memory_limit") else { return Ok(None) };
        let (limit, most) = (parse_quantity(limit).0, parse_quantity(&ceiling).0);
        if limit.cast_unsigned() <= most.cast_unsigned() {
            return Ok(None);
        }
        if limit != -1 {
            let outcome = cat!("Setting to max_memory_limit instead (currently: ", most, " bytes)");
            self.warning(cat!("Failed to set memory_limit to ", limit, " bytes. ", outcome))?;
        }
        Ok(Some(ceiling))
    }

    fn apply_memory_limit(&mut self, text: &[u8]) -> Result<bool> {
        let (limit, complaint) = parse_quantity(text);
        if let Some(complaint) = complaint {
            self.warning(cat!("Invalid \"memory_limit\" setting. ", complaint))?;
        }
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        let usage = heap::usage().used.max(1).next_multiple_of(SMALLEST_MEMORY_LIMIT);
        if limit < usage {
            self.warning(cat!(
                "Failed to set memory limit to ",
                limit,
                " bytes (Current memory usage is ",
                usage,
                " bytes)"
            ))?;
            return Ok(false);
        }
        self.set_memory_limit(limit);
        Ok(true)
    }
}
