//! The coach compares a run with another of the same course, finds where the time went, and says
//! why. Knows no menu, key or camera.
//!
//! Both runs are replayed into `telemetry`. `gap` lines them up by place, which gives how far behind
//! the run is at every moment, and so the stretches that lost most. `diagnosis` then names each
//! stretch's cause from the energy ledger.

mod diagnosis;
mod gap;
mod mistake;
mod telemetry;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use gap::Gap;
use glam::DVec3;
pub use mistake::Mistake;
use serde::Serialize;
use telemetry::Telemetry;

use crate::city::{City, Course};
use crate::records::{Run, to_seconds};

const MAX_TIPS: usize = 3;

/// The coach's comparison of two runs. The field names, here and in [`Segment`] and [`Tip`], are the
/// keys of `coach --json`.
#[derive(Clone, Serialize)]
pub struct Report {
    /// How much slower the run is than the other (s). It is negative for a faster run.
    pub behind: f64,
    pub segments: Vec<Segment>,
    /// The costliest comes first.
    pub tips: Vec<Tip>,
}

/// The part of a run that leads to one ring.
#[derive(Clone, Serialize)]
pub struct Segment {
    /// The ring's number in the order that they were taken, from 1.
    pub ring: usize,
    /// The run's clock at each end (s).
    pub from: f64,
    pub to: f64,
    pub lost: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tip {
    pub cause: Mistake,
    /// The cause in plain words, with its figures and what to do.
    pub text: String,
    /// When and where the mistake was made, and the number of the ring that came next.
    pub seconds: f64,
    pub position: DVec3,
    pub ring: usize,
    /// The run's clock at each end of the stretch that it spoilt, and the time lost there (s).
    pub from: f64,
    pub to: f64,
    pub lost: f64,
    /// Where practice starts, and how far behind the run then was (s).
    #[serde(skip)]
    pub practice_tick: u32,
    #[serde(skip)]
    pub practice_gap: f64,
}

impl Report {
    /// `city` must be the one that `run` names.
    pub fn new(run: &Run, against: &Run, city: &City) -> Result<Self> {
        let [own, other] = [run, against].map(|run| (run.header.city(), run.header.course_id()));
        ensure!(own == other, "the two runs are not of the same course, city and edition");
        Self::on_course(run, against, &run.header.course_in(city))
    }

    fn on_course(run: &Run, against: &Run, course: &Course) -> Result<Self> {
        let own = Telemetry::of(run, course).context("the run cannot be coached")?;
        let other =
            Telemetry::of(against, course).context("the other run cannot be compared with")?;

        let gap = Gap::between(&own, &other);
        let stretches = gap.worst_stretches(MAX_TIPS).into_iter();
        let tips = stretches.map(|stretch| diagnosis::diagnose(stretch, &own, &other, &gap));
        let times = run.header.segments().zip(against.header.segments()).zip(&run.header.splits);
        let segments = times.zip(1..).map(|(((own, other), &split), ring)| Segment {
            ring,
            from: to_seconds(split - own),
            to: to_seconds(split),
            lost: (f64::from(own) - f64::from(other)) / 1000.0,
        });
        let [own, other] = [run, against].map(|run| f64::from(run.header.milliseconds()));
        Ok(Self {
            behind: (own - other) / 1000.0,
            segments: segments.collect(),
            tips: tips.collect(),
        })
    }
}

impl Tip {
    /// The cause and the place in a few words, such as "Let go early before ring 3".
    pub fn summary(&self) -> String {
        format!("{} before ring {}", self.cause.name(), self.ring)
    }
}
