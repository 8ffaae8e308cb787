//! Replays a run's commands, to check that they give the times, hashes and track that it claims.

use std::fmt::{self, Display};

use super::{Header, Recorder, Run};
use crate::city::{City, Course};
use crate::math::hex;
use crate::sim::{Command, Tuning};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Holds,
    Fails(Failure),
    /// The run was made under other rules or in another layout, so it cannot be replayed.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    cause: &'static str,
    /// The first ring, from 1, that the commands do not reach at the time and in the state that the
    /// header gives.
    pub diverges_at: Option<usize>,
}

/// A verdict, with the recording that was made on the way to it.
pub struct Verification {
    pub verdict: Verdict,
    /// The replayed run, from which any tick's state is quickly rebuilt. `None` unless it holds.
    pub recording: Option<Recorder>,
}

/// `city` must be the one that the run names.
pub fn verify(run: &Run, city: &City) -> Verdict {
    Verification::of(run, city).verdict
}

impl Verification {
    /// `city` must be the one that the run names.
    pub fn of(run: &Run, city: &City) -> Self {
        let unplayed = |verdict| Self { verdict, recording: None };
        let Some(tuning) = run.header.playable_tuning() else { return unplayed(Verdict::Unknown) };
        if !run.commands.first().is_some_and(Command::acts) {
            let cause = "it does not begin with its first input";
            return unplayed(Verdict::Fails(Failure { cause, diverges_at: None }));
        }
        let (course, look) = (run.header.course_in(city), |tick| run.track.look_at(tick));
        let recorder = Recorder::replay(&course, &tuning, &run.commands, look, |_, _| {});
        let verdict = compare(run, &recorder, &course, &tuning);
        Self { verdict, recording: (verdict == Verdict::Holds).then_some(recorder) }
    }
}

/// Compares what `run` claims with the recording of its replay.
fn compare(run: &Run, recorder: &Recorder, course: &Course, tuning: &Tuning) -> Verdict {
    let diverges_at = first_divergence(&run.header, recorder);
    let path = |run: &Run| run.track.0.iter().map(|sample| sample.ball).collect::<Vec<_>>();
    let cause = match recorder.run("", course, tuning) {
        None => "its commands do not finish the course",
        Some(again) if again.header.splits != run.header.splits => "its commands give other times",
        Some(again)
            if again.header.hash != run.header.hash
                || again.commands.len() != run.commands.len() =>
        {
            "its commands end in another state"
        }
        Some(_) if diverges_at.is_some() => "its commands pass a ring in another state",
        Some(again) if path(&again) != path(run) => "its ghost is not where its commands lead",
        Some(_) => return Verdict::Holds,
    };
    Verdict::Fails(Failure { cause, diverges_at })
}

/// A run that stores no hashes is judged by its splits alone.
fn first_divergence(header: &Header, replayed: &Recorder) -> Option<usize> {
    let agrees = |ring: usize| {
        let hash = replayed.ring_hashes.get(ring).copied().map(hex);
        header.splits.get(ring) == replayed.splits.get(ring)
            && (header.ring_hashes.is_empty() || header.ring_hashes.get(ring) == hash.as_ref())
    };
    let rings = header.splits.len().max(replayed.splits.len());
    (0..rings).find(|&ring| !agrees(ring)).map(|ring| ring + 1)
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.cause)?;
        match self.diverges_at {
            None => Ok(()),
            Some(1) => write!(formatter, "; it diverges between the start and ring 1"),
            Some(ring) => {
                write!(formatter, "; it diverges between ring {} and ring {ring}", ring - 1)
            }
        }
    }
}
