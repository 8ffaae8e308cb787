//! The title mode: the autopilot's run of the first course plays in a loop behind the title menu.

pub mod pages;

use std::time::Duration;

use super::GameContext;
use crate::city::Slot;
use crate::play::{Clock, Viewer};
use crate::sim::Command;

/// The run plays slower than life, so that the menu can be read over it.
const PLAYBACK_SPEED: f64 = 0.6;
const COURSE: Slot = Slot::Numbered(0);

#[derive(Default)]
pub struct TitleMode {
    clock: Clock,
    /// `None` until the autopilot has planned its run.
    viewer: Option<Viewer>,
}

impl TitleMode {
    pub fn enter(context: &mut GameContext) -> Self {
        context.session.begin(Some(context.progress.course(COURSE)), context.player_tuning());
        Self::default()
    }

    pub fn advance(&mut self, elapsed: Duration, context: &mut GameContext) {
        let (step, session) = (self.clock.advance(elapsed, 1.0), &mut context.session);
        match (&mut self.viewer, context.progress.medal_worker.ace_run(COURSE).run()) {
            (Some(viewer), _) if !viewer.is_at_end() => {
                viewer.seek(viewer.seconds + PLAYBACK_SPEED * step.seconds, session, step.seconds)
            }
            // The run only ever plays forwards, so it needs no verifying.
            (viewer, Some(run)) => *viewer = Some(Viewer::unverified(run.clone(), session)),
            // Until there is a run, the ball waits at the start while the scenery moves.
            (_, None) => (0..step.ticks).for_each(|_| session.tick(Command::default())),
        }
    }
}
