//! The daily course's calendar: which city is today's, and the player's streak of days.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::{Header, Store};
use crate::city::{CityId, DEFAULT_BLOCKS};
use crate::edition::Edition;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// A day in UTC, by a moment within it.
#[derive(Clone, Copy)]
pub struct Day(pub SystemTime);

/// How the player stands with the daily course. It is worked out from their stored runs.
#[derive(Clone)]
pub struct DailyRecord {
    pub day: Day,
    /// The day's best run. A standard run beats any that used a practice aid.
    pub best: Option<Header>,
    /// The number of days in a row with a finish. A streak that reached yesterday is still alive.
    pub streak: u32,
}

impl Day {
    pub fn today() -> Self {
        Self(SystemTime::now())
    }

    /// The date, as 2026-12-25.
    pub fn date(self) -> String {
        humantime::format_rfc3339_seconds(self.0.max(SystemTime::UNIX_EPOCH)).to_string()[..10]
            .into()
    }

    /// The seed of the day's city: the digits of the date, such as 20261225.
    pub fn seed(self) -> u64 {
        let date = self.date();
        date.chars()
            .filter_map(|it| it.to_digit(10))
            .fold(0, |seed, digit| seed * 10 + u64::from(digit))
    }

    /// The city of the day's course.
    pub fn city(self) -> CityId {
        CityId { seed: self.seed(), blocks: DEFAULT_BLOCKS, edition: Edition::NEWEST }
    }

    fn before(self) -> Option<Self> {
        self.0.checked_sub(DAY).filter(|&time| time >= SystemTime::UNIX_EPOCH).map(Self)
    }
}

impl DailyRecord {
    /// Only a run that was made on its own day counts.
    pub fn read(data: Option<&Path>, day: Day) -> Self {
        let best_on = |day: &Day| {
            let runs = Store::within(data.map(Into::into), None, day.city()).daily_runs();
            runs.filter(|run| run.date == day.date())
                .min_by_key(|run| (run.class(), run.milliseconds()))
        };
        let best = best_on(&day);
        let earlier_days = std::iter::successors(day.before(), |day| day.before());
        let earlier = earlier_days.take_while(|day| best_on(day).is_some()).count() as u32;
        Self { day, streak: earlier + u32::from(best.is_some()), best }
    }
}
