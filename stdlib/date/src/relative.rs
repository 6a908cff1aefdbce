//! Moves through the calendar, such as `+1 month`, `next friday` and `last day of`.

use crate::calendar::{Civil, clock_seconds, weekday};
use crate::moment::Moment;

/// Which day a weekday's name means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    #[default]
    AfterToday,
    FromToday,
    /// The one in the same week, from Monday to Sunday.
    ThisWeek,
}

/// A day that is fixed within the month that the other fields lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    FirstDay,
    LastDay,
    /// The search for a weekday starts on the first of the month.
    NthWeekday,
    /// The search goes back from the first of the month after.
    LastWeekday,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relative {
    /// How far to move in each unit.
    pub amounts: Civil,
    pub micros: i64,
    /// From 0 for Sunday; negative after `ago`.
    pub weekday: Option<i64>,
    pub search: Search,
    /// How many days to move, passing over weekends.
    pub working_days: Option<i64>,
    pub anchor: Option<Anchor>,
}

impl Relative {
    /// The same amounts in the other direction.
    pub fn reversed(mut self) -> Self {
        let Civil { year, month, day, hour, minute, second } = &mut self.amounts;
        for amount in
            [year, month, day, hour, minute, second, &mut self.micros].into_iter().chain(&mut self.working_days)
        {
            *amount = amount.wrapping_neg();
        }
        self
    }

    /// Moves a moment by its wall clock.
    pub fn apply(&self, moment: &mut Moment) {
        moment.set_civil(self.move_wall_clock(moment.civil()));
        moment.advance(0, self.micros);
    }

    /// Moves a moment's date by its wall clock, and then lets the hours and smaller units elapse.
    pub fn apply_as_elapsed(&self, moment: &mut Moment) {
        moment.set_civil(self.move_date(moment.civil()));
        moment.advance(self.seconds(), self.micros);
    }

    /// Everything but the microseconds.
    pub fn move_wall_clock(&self, start: Civil) -> Civil {
        let moved = self.move_date(start);
        Civil { second: moved.second.wrapping_add(self.seconds()), ..moved }
    }

    fn seconds(&self) -> i64 {
        clock_seconds(self.amounts.hour, self.amounts.minute, self.amounts.second)
    }

    /// Whether the move depends on days of the week, and so cannot be undone.
    pub fn is_irregular(&self) -> bool {
        self.weekday.is_some() || self.working_days.is_some()
    }

    fn move_date(&self, mut date: Civil) -> Civil {
        let mut months = self.amounts.month;
        match self.anchor {
            Some(Anchor::NthWeekday | Anchor::LastWeekday) => {
                let extra = i64::from(self.anchor == Some(Anchor::LastWeekday));
                (date.month, date.day, months) = (date.month.wrapping_add(months).wrapping_add(extra), 1, 0);
            }
            _ => self.pin(&mut date),
        }
        date = Civil::from_seconds(date.to_seconds());
        date = date.on_day(date.day_number() + self.weekday.map_or(0, |wanted| self.days_to(wanted, date.weekday())));
        date.year = date.year.wrapping_add(self.amounts.year);
        date.month = date.month.wrapping_add(months);
        date.day = date.day.wrapping_add(self.amounts.day);
        self.pin(&mut date);
        self.working_days.map_or(date, |count| date.on_day(after_working_days(date.day_number(), count)))
    }

    fn pin(&self, date: &mut Civil) {
        match self.anchor {
            Some(Anchor::FirstDay) => date.day = 1,
            Some(Anchor::LastDay) => (date.month, date.day) = (date.month.wrapping_add(1), 0),
            _ => {}
        }
    }

    fn days_to(&self, wanted: i64, today: i64) -> i64 {
        let from_monday = |day: i64| if day == 0 { 7 } else { day };
        match wanted - today {
            _ if self.search == Search::ThisWeek => from_monday(wanted) - from_monday(today),
            _ if wanted < 0 => -wanted - today - 7,
            0 if self.amounts.day >= 0 && self.search == Search::AfterToday => 7,
            difference => difference.rem_euclid(7),
        }
    }
}

fn after_working_days(day: i64, count: i64) -> i64 {
    let since_monday = (weekday(day) + 6) % 7;
    // A weekend counts as its Friday when going forwards, and otherwise as the Monday after.
    let target = since_monday.min(if count > 0 { 4 } else { 5 }).wrapping_add(count);
    day.wrapping_sub(since_monday).wrapping_add(target.div_euclid(5).wrapping_mul(7)).wrapping_add(target.rem_euclid(5))
}
