//! Gathers what the HUD shows during play, including the prompt.

use glam::DVec3;

use super::{PlayMode, is_superseded};
use crate::game::GameContext;
use crate::math::Vector;
use crate::play::Session;
use crate::records::Label;
use crate::settings::Action;
use crate::sim::SwingCharge;
use crate::ui::{ChargeRing, Hud, Split};

/// How long a split stays under the clock (ms).
const SPLIT_SHOWN: u32 = 2500;
/// In free roam, the marker points to the nearest find within this distance (m).
const FIND_MARKER_RANGE: f64 = 220.0;
/// The ball has missed the next ring if it is this far beyond it (m), and still flying away...
const MISS_DISTANCE: std::ops::Range<f64> = 6.0..120.0;
/// ...while it is within this level distance of the ring's axis (m).
const MISS_OFFSET: f64 = 14.0;

impl PlayMode {
    pub fn hud<'a>(&'a self, context: &'a GameContext) -> Hud<'a> {
        let session = &context.session;
        let (goal, heading) = match &session.course {
            Some(course) => (
                session.next_ring().map(|it| course.data.rings[it].center),
                course.data.name.clone(),
            ),
            None => (nearest_find(context), context.progress.finds.tally()),
        };
        Hud {
            state: &session.state,
            rings: session.world.rings.len(),
            goal,
            eye: session.camera.eye(),
            crosshair: session.camera.crosshair(session.ball().position, &session.world),
            boost: session.stored_boost(),
            charge_ring: charge_ring(session),
            split: self.fresh_split(session),
            heading,
            labels: self.labels(context),
            prompt: self.prompt(context),
        }
    }

    /// The way back after a missed ring, or else the current lesson.
    pub fn prompt(&self, context: &GameContext) -> Option<String> {
        let GameContext { session, profile, .. } = context;
        if has_missed_ring(session) {
            let key = profile.keys(&[Action::LastRing]);
            return Some(format!("Missed the ring? {key} goes back to the last one"));
        }
        match &self.test {
            Some(test) => test.prompt(context),
            None if session.world.any_order && session.state.race.rings == 0 => {
                Some("Take the rings in any order".into())
            }
            None => self.attempt.lesson.prompt(profile, &session.tuning),
        }
    }

    /// The reasons that this run will be ranked apart, or cannot be rewound or saved.
    fn labels(&self, context: &GameContext) -> Vec<&'static str> {
        let session = &context.session;
        match (&session.course, self.attempt.tuning_changed) {
            _ if !self.is_whole_run() => Vec::new(),
            _ if is_superseded(context) => {
                vec!["this course has a better route now: restart to fly it"]
            }
            (None, false) => Vec::new(),
            (None, true) => vec!["assists or rules changed: restart to rewind"],
            (Some(_), true) => vec!["assists or rules changed: restart to rewind or save"],
            (Some(_), false) if session.recorder.is_too_long() => {
                vec!["over an hour: restart to save"]
            }
            (Some(_), false) => {
                let practice = session.recorder.practice.iter().copied().map(Label::Practice);
                let is_standard = session.tuning.is_standard(session.city.id.edition);
                let other_tuning = (!is_standard).then_some(Label::OtherTuning);
                practice.chain(other_tuning).map(Label::words).collect()
            }
        }
    }

    /// The split at the ring that was just taken, and the name of the run that it is compared with.
    fn fresh_split(&self, session: &Session) -> Option<(Split, &str)> {
        let split = self.attempt.split(session)?;
        let age = ((session.state.race.seconds * 1000.0) as u32).saturating_sub(split.time);
        (age < SPLIT_SHOWN).then_some((split, self.attempt.rival()?.1))
    }
}

fn charge_ring(session: &Session) -> ChargeRing {
    let Session { state, tuning, .. } = session;
    // With the fling turned off there is no best moment to let go, so the ring never shows one.
    let has_fling = f64::from(tuning.fling > 0.0);
    let swing = state.swing_charge(tuning);
    ChargeRing {
        swing: swing.map(|swing| SwingCharge { timing: swing.timing * has_fling, ..swing }),
        fling: session.last_fling(),
        can_pull: tuning.pull_needs_charge.then(|| state.can_pull()),
    }
}

fn nearest_find(context: &GameContext) -> Option<DVec3> {
    let distance = |find: &DVec3| find.distance(context.session.state.ball.position);
    let finds = context.progress.finds.remaining().map(|(_, position)| position);
    finds
        .filter(|find| distance(find) < FIND_MARKER_RANGE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn has_missed_ring(session: &Session) -> bool {
    let ball = session.state.ball;
    session.next_ring().filter(|_| !session.world.any_order).is_some_and(|index| {
        let ring = session.start.facing_ring(index);
        let offset = ball.position - ring.center;
        MISS_DISTANCE.contains(&offset.dot(ring.normal))
            && offset.across(ring.normal).level().length() < MISS_OFFSET
            && ball.velocity.dot(ring.normal) > 0.0
    })
}
