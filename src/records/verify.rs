//! Plays a run's commands again, to see whether they do what it says.

use std::fmt::{self, Display};

use glam::DVec2;

use super::{Header, Recorder, Run};
use crate::city::City;
use crate::math::hex;
use crate::sim::Command;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Holds,
    Fails(Failure),
    /// It was made under other rules or in another layout, so nothing can be said.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    cause: &'static str,
    /// The first ring, from 1, that the commands do not reach at the time and in the state that the
    /// header gives.
    pub diverges_at: Option<usize>,
}

/// `city` is the one that the run names.
pub fn verify(run: &Run, city: &City) -> Verdict {
    let Some(tuning) = run.header.playable_tuning() else { return Verdict::Unknown };
    if !run.commands.first().is_some_and(Command::acts) {
        let cause = "it does not begin with its first input";
        return Verdict::Fails(Failure { cause, diverges_at: None });
    }
    let course = run.header.course - 1;
    let recorder =
        Recorder::replay(city, course, &tuning, &run.commands, |_| DVec2::ZERO, |_, _| {});
    let diverges_at = first_divergence(&run.header, &recorder);
    let path = |run: &Run| run.track.0.iter().map(|sample| sample.ball).collect::<Vec<_>>();
    let cause = match recorder.run("", city, course, &tuning) {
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
