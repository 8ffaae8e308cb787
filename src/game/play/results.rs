//! Gathers what the results show: the time, the medal, the gap to the next one, and the splits.

use super::PlayMode;
use crate::game::GameContext;
use crate::game::progress::AceRun;
use crate::records::{Header, Medal, to_seconds};
use crate::ui::Results;

/// The results have room for this many splits. A longer course shows evenly spaced ones.
const MAX_SPLITS: usize = 8;

impl PlayMode {
    pub(super) fn results(&self, context: &GameContext) -> Results {
        let (session, finish) = (&context.session, self.finish.as_deref());
        let run = self.attempt.finished.as_ref().map(|run| &run.header);
        let ace_run = context.progress.medal_worker.ace_run(session.start.id.slot);
        let taken = session.recorder.splits.len();
        let shown = taken.min(MAX_SPLITS);
        let split = |index: usize| self.attempt.split_at(index * taken / shown - 1, session);
        Results {
            course: session.start.data.name.clone(),
            seconds: session.state.race.seconds,
            remark: run.map_or("This run was not saved".into(), |run| self.remark(run, ace_run)),
            medal: finish.and_then(|finish| finish.medal),
            next_medal: run.and_then(|run| next_medal(run, ace_run)),
            splits: (1..=shown).map(split).collect(),
            rival: self.attempt.rival().map(|(_, name)| name.into()),
            age: finish.map_or(0.0, |finish| finish.age as f32),
        }
    }

    fn remark(&self, run: &Header, ace_run: &AceRun) -> String {
        if !run.labels().is_empty() {
            return format!("Ranked apart: {}", run.labels().join(", "));
        }
        if ace_run.run().is_some_and(|ace_run| ace_run.header.fit != run.fit) {
            return "No medals: this course has another route now".into();
        }
        let best = self.attempt.best.as_ref().map(Header::milliseconds);
        let record = match best.map(|best| best.saturating_sub(run.milliseconds())) {
            None => Some("Your first finish".into()),
            Some(0) => None,
            Some(gain) => Some(format!("Your best yet, by {:.3}", to_seconds(gain))),
        };
        let medals = match ace_run {
            AceRun::Unfinished(_) => Some("This course has no medals".into()),
            AceRun::Flown(run) if run.header.medals.is_some() => None,
            _ => Some("Timing the medals…".into()),
        };
        record.into_iter().chain(medals).collect::<Vec<String>>().join(". ")
    }
}

/// The next medal above what `run` has won, and how much faster it is (ms).
fn next_medal(run: &Header, ace_run: &AceRun) -> Option<(Medal, u32)> {
    let ace_run = ace_run.run().filter(|ace_run| ace_run.header.fit == run.fit)?;
    let medals = Medal::times(&ace_run.header).filter(|_| run.labels().is_empty())?;
    let (medal, limit) = medals.into_iter().rfind(|&(_, limit)| limit < run.milliseconds())?;
    Some((medal, run.milliseconds() - limit))
}
