//! A rival that is raced: a run's track, with a name.

use std::sync::Arc;

use crate::records::{Medal, Pose, Run};

#[derive(Clone)]
pub struct Ghost {
    pub name: String,
    /// The medal that it stands for, if any.
    pub medal: Option<Medal>,
    /// Its clock at each ring (ms).
    pub splits: Vec<u32>,
    run: Arc<Run>,
    /// The seconds of its track that it flies in each second.
    pace: f64,
}

impl Ghost {
    pub fn of(run: Arc<Run>, name: &str) -> Self {
        Self { name: name.into(), medal: None, splits: run.header.splits.clone(), run, pace: 1.0 }
    }

    /// A pilot's `run`, sped up or slowed to finish in exactly `time` (ms). To beat the ghost is then
    /// to win the medal.
    pub fn for_medal(medal: Medal, time: u32, run: Arc<Run>) -> Self {
        let pace = f64::from(run.header.milliseconds().max(1)) / f64::from(time.max(1));
        let splits =
            run.header.splits.iter().map(|&split| (f64::from(split) / pace).round() as u32);
        Self { name: medal.name().into(), medal: Some(medal), splits: splits.collect(), run, pace }
    }

    pub fn pose(&self, seconds: f64) -> Pose {
        self.run.track.at(seconds * self.pace)
    }
}
