//! Plays a run's commands again, to see whether they do what it says.

use glam::DVec2;

use super::{Recorder, Run};
use crate::city::City;
use crate::sim::Command;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Holds,
    /// With what does not.
    Fails(&'static str),
    /// It was made under other rules or in another layout, so nothing can be said.
    Unknown,
}

/// `city` is the one that the run names.
pub fn verify(run: &Run, city: &City) -> Verdict {
    let Some(tuning) = run.header.playable_tuning() else { return Verdict::Unknown };
    if !run.commands.first().is_some_and(Command::acts) {
        return Verdict::Fails("it does not begin with its first input");
    }
    let course = run.header.course - 1;
    let recorder =
        Recorder::replay(city, course, &tuning, &run.commands, |_| DVec2::ZERO, |_, _| {});
    let Some(again) = recorder.run("", city, course, &tuning) else {
        return Verdict::Fails("its commands do not finish the course");
    };
    let path = |run: &Run| run.track.0.iter().map(|sample| sample.ball).collect::<Vec<_>>();
    if again.header.splits != run.header.splits {
        Verdict::Fails("its commands give other times")
    } else if again.header.hash != run.header.hash || again.commands.len() != run.commands.len() {
        Verdict::Fails("its commands end in another state")
    } else if path(&again) != path(run) {
        Verdict::Fails("its ghost is not where its commands lead")
    } else {
        Verdict::Holds
    }
}
