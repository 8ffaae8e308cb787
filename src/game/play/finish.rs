//! What follows the last ring: slow motion, the medal's stamp, and then the replay behind the results.

use super::Attempt;
use crate::audio::Cue;
use crate::frame::Effects;
use crate::game::GameContext;
use crate::math::ramp;
use crate::play::{Session, Viewer};
use crate::records::Medal;

/// The rate of game time just after the last ring.
const SLOW_MOTION: f64 = 0.14;
/// Game time returns to its usual rate between these times after the last ring (s).
const SPEED_UP: [f64; 2] = [1.3, 2.6];
/// When the medal starts to come down, and when the replay starts (s).
const MEDAL_TIME: f64 = 0.6;
const REPLAY_TIME: f64 = 2.6;

#[derive(Default)]
pub struct Finish {
    /// The time since the last ring (s).
    pub age: f64,
    /// The medal that was won, and the time since it started to come down (s). It comes late if the
    /// medals were still being timed at the finish.
    pub medal: Option<(Medal, f64)>,
    /// The replay has a session of its own, so that the player's run stays as it ended.
    replay: Option<(Session, Viewer)>,
}

impl Finish {
    pub fn game_speed(&self) -> f64 {
        SLOW_MOTION + (1.0 - SLOW_MOTION) * ramp(self.age, SPEED_UP[0], SPEED_UP[1])
    }

    pub fn replay(&self) -> Option<&Session> {
        self.replay.as_ref().map(|(session, _)| session)
    }

    pub fn advance(&mut self, seconds: f64, attempt: &Attempt, context: &mut GameContext) {
        self.age += seconds;
        let Some(run) = &attempt.finished else { return };
        match &mut self.medal {
            Some((medal, age)) => {
                let has_landed = |age: f64| age >= f64::from(crate::ui::STAMP_TIME);
                if has_landed(*age + seconds) && !has_landed(*age) {
                    context.feedback.cues.push(Cue::Medal(medal.rank()));
                }
                *age += seconds;
            }
            None if self.age >= MEDAL_TIME => {
                let ace_run = context.progress.medal_worker.ace_run(run.header.course_id().slot);
                self.medal = ace_run.medal_for(&run.header).map(|medal| (medal, 0.0));
            }
            None => {}
        }
        match &mut self.replay {
            Some((session, viewer)) if !viewer.is_at_end() => {
                viewer.seek(viewer.seconds + seconds, session, seconds)
            }
            replay if self.age >= REPLAY_TIME => {
                let mut session = empty_copy(&context.session, context.profile.scene.effects);
                // The run only ever plays forwards, so it needs no verifying.
                let viewer = Viewer::unverified(run.clone(), &mut session);
                *replay = Some((session, viewer));
            }
            _ => {}
        }
    }
}

/// A new session in the same city, with the same tuning and camera.
fn empty_copy(Session { city, tuning, camera, .. }: &Session, effects: Effects) -> Session {
    Session::new(city.clone(), None, tuning.clone(), camera.settings, effects)
}
