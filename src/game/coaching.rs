//! The coach's study of one run, which is made on a background task.

use std::sync::Arc;

use super::GameEvent;
use super::feedback::Feedback;
use super::progress::{AceRun, Progress};
use crate::city::City;
use crate::coach::{Report, Tip};
use crate::loading::BackgroundTask;
use crate::records::Run;

/// A ghost that leads by less than this has little to teach (s).
const MIN_LEAD: f64 = 1.0;

pub struct Coaching {
    pub run: Arc<Run>,
    city: Arc<City>,
    /// The ghost that was raced, if it was well ahead. It is the first choice to compare with.
    ghost: Option<Arc<Run>>,
    stage: Stage,
}

enum Stage {
    /// The autopilot has yet to fly the course.
    Waiting,
    Studying(BackgroundTask<Option<Study>>),
    Done(Option<Study>),
}

pub struct Study {
    pub against: Arc<Run>,
    pub report: Report,
}

impl Coaching {
    pub fn new(run: Arc<Run>, ghost: Option<Arc<Run>>, city: Arc<City>) -> Self {
        let ghost = ghost.filter(|ghost| ghost.header.seconds() + MIN_LEAD < run.header.seconds());
        Self { run, city, ghost, stage: Stage::Waiting }
    }

    pub fn poll(&mut self, progress: &Progress, feedback: &mut Feedback) {
        let ace_run = progress.medal_worker.ace_run(self.run.header.course_id().slot);
        match &self.stage {
            Stage::Waiting if self.ghost.is_some() || !matches!(ace_run, AceRun::Unknown) => {
                let (run, city) = (self.run.clone(), self.city.clone());
                // A ghost that cannot be replayed is passed over for the autopilot.
                let choices = [self.ghost.clone(), ace_run.run().cloned()];
                self.stage = Stage::Studying(BackgroundTask::start(move |_| {
                    let study = |against: Arc<Run>| {
                        Some(Study { report: Report::new(&run, &against, &city).ok()?, against })
                    };
                    choices.into_iter().flatten().find_map(study)
                }));
            }
            Stage::Studying(task) => {
                let Some(study) = task.take() else { return };
                if let Some(Study { report: Report { behind, tips, .. }, .. }) = &study {
                    feedback.events.log(GameEvent::Coached { behind: *behind, tips: tips.clone() });
                }
                self.stage = Stage::Done(study);
            }
            Stage::Waiting | Stage::Done(_) => {}
        }
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.stage, Stage::Done(_))
    }

    pub fn study(&self) -> Option<&Study> {
        if let Stage::Done(study) = &self.stage { study.as_ref() } else { None }
    }

    pub fn tips(&self) -> &[Tip] {
        self.study().map_or(&[], |study| &study.report.tips)
    }
}
