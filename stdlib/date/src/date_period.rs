//! `DatePeriod`, whose properties give a new copy of its state each time that they are read.

use howdah_ext_api::linked::*;

use crate::date_interval::{interval_object, interval_of};
use crate::date_time::{DateTime, moment_of};
use crate::interval::Interval;
use crate::moment::Moment;
use crate::objects::{called_class, create, invalid_data, restore_others, unconstructed, with_properties};
use crate::parse::parse_text;
use crate::zone::Zone;

howdah_ext_api::declarations!("date_period");

const FIELDS: [&str; 7] =
    ["start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date"];
const EXCLUDE_START_DATE: i64 = 1;
const INCLUDE_END_DATE: i64 = 2;
const MALFORMED: &str = "DateMalformedPeriodStringException";
const RECURRENCE_LIMIT: i64 = i32::MAX as i64 - 7;

/// It has no interval until a constructor has run.
#[derive(Clone, Default)]
pub struct DatePeriod {
    /// The class of the start, which the other dates get too.
    class: Option<Class>,
    start: Option<Moment>,
    current: Option<Moment>,
    end: Option<Moment>,
    interval: Option<Interval>,
    /// Counting the start and the end, where they are included.
    recurrences: i64,
    includes_start: bool,
    includes_end: bool,
}

impl NativeState for DatePeriod {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }
}

type Period<'a> = This<'a, DatePeriod>;

/// A time such as `2012-07-01T00:00:00Z`.
fn iso_moment(text: &[u8]) -> Option<Moment> {
    let parsed = parse_text(&cat!(text.strip_suffix(b"Z")?, "+00:00"));
    (parsed.problems.errors.is_empty() && text.contains(&b'T')).then(|| parsed.resolve(Moment::now(Zone::UTC)))
}

impl DatePeriod {
    fn from_iso(cx: &mut Context, text: &Str, class: &str) -> Result<Self> {
        let mut period = Self { class: Some(cx.class(class)?), ..Self::default() };
        for part in text.trim_ascii().split(|&byte| byte == b'/') {
            let is_read = match part {
                [b'P', ..] => Interval::from_iso(part).map(|interval| period.interval = Some(interval)),
                [b'R', count @ ..] => count
                    .iter()
                    .all(u8::is_ascii_digit)
                    .then(|| period.recurrences = Value::from(count).to_int_silently()),
                _ if period.start.is_none() => iso_moment(part).map(|start| period.start = Some(start)),
                _ => iso_moment(part).map(|end| period.end = Some(end)),
            };
            is_read.ok_or_else(|| cx.error(MALFORMED, cat!("Unknown or bad format (", text, ")")))?;
        }
        let missing = match period {
            Self { start: None, .. } => "a start date",
            Self { interval: None, .. } => "an interval",
            Self { end: None, recurrences: ..1, .. } => "an end date or a recurrence count",
            _ => return Ok(period),
        };
        Err(cx.error(
            MALFORMED,
            cat!(cx.function_name(), "(): ISO interval must contain ", missing, ", \"", text, "\" given"),
        ))
    }

    fn from_dates(cx: &mut Context, start: &Object, interval: &Object, limit: &Value) -> Result<Self> {
        let (end, recurrences) = match limit.as_object() {
            Some(end) => (Some(moment_of(cx, end)?), 0),
            None => (None, limit.to_int_silently()),
        };
        let (class, start) = (Some(cx.class_of(start)), Some(moment_of(cx, start)?));
        Ok(Self { class, start, end, interval: Some(interval_of(cx, interval)?), recurrences, ..Self::default() })
    }

    fn with_options(self, cx: &mut Context, options: i64) -> Result<Self> {
        if self.end.is_none() && !(1..RECURRENCE_LIMIT).contains(&self.recurrences) {
            let rule = "(): Recurrence count must be greater or equal to 1 and lower than ";
            return Err(cx.error(MALFORMED, cat!(cx.function_name(), rule, RECURRENCE_LIMIT)));
        }
        let (includes_start, includes_end) = (options & EXCLUDE_START_DATE == 0, options & INCLUDE_END_DATE != 0);
        let recurrences = self.recurrences.saturating_add(i64::from(includes_start) + i64::from(includes_end));
        Ok(Self { includes_start, includes_end, recurrences, ..self })
    }

    fn from_fields(cx: &mut Context, fields: &Array) -> Option<Self> {
        let [start, current, end, interval, recurrences, includes_start, includes_end] =
            FIELDS.map(|name| fields.get(name).map(Value::clone_unref));
        let date = |field: &Option<Value>| match field.as_ref()?.view() {
            View::Null => Some(None),
            View::Object(date) => This::<DateTime>::of(date)?.get().0.clone().map(Some),
            _ => None,
        };
        let interval =
            interval?.into_object().filter(|interval| interval.class_name().as_bytes() == b"DateInterval")?;
        Some(Self {
            class: start.as_ref().and_then(Value::as_object).map(|start| cx.class_of(start)),
            start: date(&start)?,
            current: date(&current)?,
            end: date(&end)?,
            interval: Some(crate::date_interval::stored_interval(&interval)?),
            recurrences: recurrences?.as_int().filter(|count| (0..=i32::MAX.into()).contains(count))?,
            includes_start: includes_start?.as_bool()?,
            includes_end: includes_end?.as_bool()?,
        })
    }
}

fn date_object(cx: &mut Context, this: Period<'_>, pick: fn(&DatePeriod) -> &Option<Moment>) -> Result<Option<Object>> {
    let (class, moment) = (this.get().class, pick(&this.get()).clone());
    let class = class.map_or_else(|| cx.class("DateTime"), Ok)?;
    moment.map(|moment| create(cx, class, DateTime(Some(moment)))).transpose()
}

fn fields_of(cx: &mut Context, this: Period<'_>) -> Result<Array> {
    let objects = [
        Natives::get_start(cx, this)?,
        Natives::get_current(cx, this)?,
        Natives::get_end(cx, this)?,
        Natives::get_interval(cx, this)?,
    ];
    let DatePeriod { recurrences, includes_start, includes_end, .. } = *this.get();
    let values =
        objects.map(Value::from).into_iter().chain([recurrences.into(), includes_start.into(), includes_end.into()]);
    Ok(Array::record(FIELDS.into_iter().zip(values)))
}

fn restore(cx: &mut Context, object: &Object, fields: &Array) -> Result {
    let period = DatePeriod::from_fields(cx, fields).ok_or_else(|| invalid_data(cx, object))?;
    object.state().map(|state| state.replace(period));
    Ok(())
}

/// Whether an argument can stand for an `int`. A null can, with a deprecation.
fn is_integer(cx: &mut Context, argument: Option<&Value>, parameter: &str) -> Result<bool> {
    Ok(match argument.map(Value::view) {
        Some(View::Null) => {
            cx.report(Level::DEPRECATED, cat!("Passing null to parameter ", parameter, " of type int is deprecated"))?;
            true
        }
        Some(View::Str(text)) => number::parse_prefix(text).is_some_and(|(_, is_whole)| is_whole),
        view => matches!(view, None | Some(View::Int(_) | View::Float(_) | View::Bool(_))),
    })
}

impl DatePeriodMethods for Natives {
    fn get_start(cx: &mut Context, this: Period<'_>) -> Result<Option<Object>> {
        date_object(cx, this, |period| &period.start)
    }

    fn get_current(cx: &mut Context, this: Period<'_>) -> Result<Option<Object>> {
        date_object(cx, this, |period| &period.current)
    }

    fn get_end(cx: &mut Context, this: Period<'_>) -> Result<Option<Object>> {
        date_object(cx, this, |period| &period.end)
    }

    fn get_interval(cx: &mut Context, this: Period<'_>) -> Result<Option<Object>> {
        let interval = this.get().interval;
        interval.map(|interval| interval_object(cx, &interval)).transpose()
    }

    fn get_recurrences(_: &mut Context, this: Period<'_>) -> Result<i64> {
        Ok(this.get().recurrences)
    }

    fn get_include_start_date(_: &mut Context, this: Period<'_>) -> Result<bool> {
        Ok(this.get().includes_start)
    }

    fn get_include_end_date(_: &mut Context, this: Period<'_>) -> Result<bool> {
        Ok(this.get().includes_end)
    }

    fn create_from_iso8601_string(cx: &mut Context, specification: &Str, options: i64) -> Result<Object> {
        let period = DatePeriod::from_iso(cx, specification, "DateTimeImmutable")?.with_options(cx, options)?;
        called_class(cx, "DatePeriod").and_then(|class| create(cx, class, period))
    }

    fn construct(
        cx: &mut Context,
        this: Period<'_>,
        start: &Value,
        interval: Option<&Value>,
        end: Option<&Value>,
        options: Option<&Value>,
    ) -> Result {
        let is_date = |value: &Value| value.as_object().is_some_and(|date| date.state::<DateTime>().is_some());
        let step = interval.and_then(Value::as_object).filter(|interval| cx.is_instance(interval, "DateInterval"));
        let (period, options) = match (start.view(), step, end) {
            (View::Object(first), Some(step), Some(limit))
                if is_date(start)
                    && (is_date(limit) || is_integer(cx, end, "#3 ($end)")?)
                    && is_integer(cx, options, "#4 ($options)")? =>
            {
                (DatePeriod::from_dates(cx, first, step, limit)?, options)
            }
            (View::Str(_) | View::Int(_) | View::Float(_) | View::Bool(_), _, None)
                if is_integer(cx, interval, "#2 ($interval)")? =>
            {
                let advice = "Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, \
                    use DatePeriod::createFromISO8601String() instead";
                cx.raise(Level::DEPRECATED, advice.as_bytes())?;
                (start.to_str(cx).and_then(|text| DatePeriod::from_iso(cx, &text, "DateTime"))?, interval)
            }
            _ => {
                let forms = "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), \
                    or (DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as arguments";
                return Err(cx.error("TypeError", forms));
            }
        };
        let period = period.with_options(cx, options.map_or(0, Value::to_int_silently))?;
        *this.get_mut() = period;
        Ok(())
    }

    fn get_start_date(cx: &mut Context, this: Period<'_>) -> Result<Object> {
        Self::get_start(cx, this)?.ok_or_else(|| unconstructed(cx, this.object()))
    }

    fn get_end_date(cx: &mut Context, this: Period<'_>) -> Result<Option<Object>> {
        Self::get_end(cx, this)
    }

    fn get_date_interval(cx: &mut Context, this: Period<'_>) -> Result<Object> {
        Self::get_interval(cx, this)?.ok_or_else(|| unconstructed(cx, this.object()))
    }

    fn serialize(cx: &mut Context, this: Period<'_>) -> Result<Array> {
        if this.get().start.is_none() {
            return Err(unconstructed(cx, this.object()));
        }
        fields_of(cx, this).map(|fields| with_properties(cx, this.object(), fields))
    }

    fn unserialize(cx: &mut Context, this: Period<'_>, data: &Array) -> Result {
        restore(cx, this.object(), data)?;
        restore_others(cx, this.object(), data, &FIELDS)
    }

    fn wakeup(cx: &mut Context, this: Period<'_>) -> Result {
        let fields = Self::properties(cx, this)?;
        restore(cx, this.object(), &fields)
    }

    fn set_state(cx: &mut Context, array: &Array) -> Result<Object> {
        let object = cx.class("DatePeriod").and_then(|class| cx.instantiate(class))?;
        restore(cx, &object, array).map(|()| object)
    }

    fn get_iterator(cx: &mut Context, this: Period<'_>) -> Result<Object> {
        let mut dates = Dates { period: Some(this.object().clone()), ..Dates::default() };
        dates.restart();
        cx.class("DatePeriodIterator").and_then(|class| create(cx, class, dates))
    }

    fn properties(cx: &mut Context, this: Period<'_>) -> Result<Array> {
        if this.get().start.is_some() { fields_of(cx, this) } else { Ok(Array::new()) }
    }
}

/// A walk through a period.
#[derive(Default)]
pub struct Dates {
    period: Option<Object>,
    date: Option<Moment>,
    index: i64,
}

impl NativeState for Dates {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.period.iter().for_each(|period| tracer.object(period));
    }
}

impl Dates {
    fn period(&self) -> Option<Period<'_>> {
        This::of(self.period.as_ref()?)
    }

    fn restart(&mut self) -> Option<()> {
        let DatePeriod { start, includes_start, .. } = self.period()?.get().clone();
        (self.date, self.index) = (start, 0);
        if includes_start { Some(()) } else { self.step() }
    }

    /// Unlike `add`, this goes by the wall clock and heeds `first day of`.
    fn step(&mut self) -> Option<()> {
        let interval = self.period()?.get().interval?;
        self.date.as_mut().map(|date| interval.forwards().apply(date))
    }

    /// Whether the walk is within the period, which is told where it is.
    fn is_within(&self) -> Option<bool> {
        let (mut period, date) = (self.period()?.get_mut(), self.date.as_ref()?);
        period.current = Some(date.clone());
        Some(match &period.end {
            Some(end) => date.instant() < end.instant() || period.includes_end && date.instant() == end.instant(),
            None => self.index < period.recurrences,
        })
    }
}

impl DatePeriodIteratorMethods for Natives {
    fn current(cx: &mut Context, this: This<'_, Dates>) -> Result<Value> {
        let (date, class) = (this.get().date.clone(), this.get().period().and_then(|period| period.get().class));
        let is_immutable = class.is_some_and(|class| cx.is_subclass(class, b"DateTimeImmutable"));
        let class = cx.class(if is_immutable { "DateTimeImmutable" } else { "DateTime" })?;
        Ok(date.map(|date| create(cx, class, DateTime(Some(date)))).transpose()?.into())
    }

    fn key(_: &mut Context, this: This<'_, Dates>) -> Result<Value> {
        Ok(this.get().index.into())
    }

    fn next(_: &mut Context, this: This<'_, Dates>) -> Result {
        let mut dates = this.get_mut();
        dates.index += 1;
        dates.step();
        Ok(())
    }

    fn valid(_: &mut Context, this: This<'_, Dates>) -> Result<bool> {
        Ok(this.get().is_within() == Some(true))
    }

    fn rewind(cx: &mut Context, this: This<'_, Dates>) -> Result {
        this.get_mut().restart();
        if this.get().date.is_none() {
            return Err(cx.error("DateObjectError", "DatePeriod has not been initialized correctly"));
        }
        Ok(())
    }
}
