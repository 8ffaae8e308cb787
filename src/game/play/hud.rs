//! Gathers what the HUD shows during play, including the prompt.

use super::instructions::with_controls;
use super::{Activity, PlayMode, is_superseded};
use crate::game::GameContext;
use crate::math::Vector;
use crate::play::Session;
use crate::records::Label;
use crate::school::Drill;
use crate::settings::Action;
use crate::sim::SwingCharge;
use crate::ui::{ChargeRing, Hud, NameTag, Split};
use crate::view::ghost_color;

/// How long a split stays under the clock (ms).
const SPLIT_SHOWN: u32 = 2500;
/// A ghost has its name over it between these distances from the ball (m).
const TAG_DISTANCES: std::ops::Range<f64> = 3.0..220.0;
/// A ball that is flying away from the next ring has missed it if it is this far beyond it (m).
const MISS_DISTANCE: std::ops::Range<f64> = 6.0..120.0;
/// A ball that is further than this to the side of the ring's axis was not aimed at it (m).
const MISS_OFFSET: f64 = 14.0;

impl PlayMode {
    pub fn hud<'a>(&'a self, context: &'a GameContext) -> Hud<'a> {
        let session = self.shown_session(context);
        let hud = Hud {
            state: &session.state,
            rings: session.world.rings.len(),
            goal: session.next_ring().map(|ring| session.world.rings[ring].center),
            eye: session.camera.eye(),
            crosshair: session.camera.crosshair(session.ball().position, &session.world),
            boost: session.stored_boost(),
            charge_ring: charge_ring(session),
            split: self.fresh_split(session),
            heading: session.start.data.name.clone(),
            labels: self.labels(context),
            prompt: self.prompt(context),
            has_notice: context.feedback.notices.text().is_some(),
            rope_style: context.profile.settings.rope,
            tags: self.ghost_tags(session),
            inputs: None,
            style: None,
        };
        match &self.activity {
            Activity::Race | Activity::Test(_) => hud,
            Activity::Practice(practice) => Hud { heading: practice.heading(), ..hud },
            Activity::Drill(drill) => Hud {
                rings: 0,
                heading: drill.heading(),
                labels: drill.labels(),
                inputs: drill.inputs(),
                ..hud
            },
            Activity::Roam(roam) => Hud {
                goal: roam.goal(context),
                heading: context.progress.finds.tally(),
                tags: roam.tags(context),
                style: Some(roam.meter(context)),
                ..hud
            },
        }
    }

    /// The way back after a missed ring, or else what the activity has to say.
    pub fn prompt(&self, context: &GameContext) -> Option<String> {
        let GameContext { session, profile, progress, .. } = context;
        let is_beginner =
            self.attempt.best.is_none() && !progress.career.get().has_passed(Drill::Swing.key());
        match &self.activity {
            Activity::Drill(drill) => Some(drill.prompt(context)),
            _ if has_missed_ring(session) && !self.is_waiting() => {
                let key = profile.keys(&[Action::LastRing]);
                Some(format!("Missed the ring? {key} goes back to the last one"))
            }
            Activity::Test(test) => test.prompt(context),
            Activity::Roam(roam) => roam.prompt(context),
            Activity::Practice(practice) => practice.prompt(context),
            Activity::Race if session.state.race.rings > 0 => None,
            Activity::Race if session.world.any_order => Some("Take the rings in any order".into()),
            // A player who has skipped school is still told how to set off.
            Activity::Race => {
                (is_beginner && session.start.id.slot.number() == Some(1)).then(|| {
                    with_controls(
                        "Hold {hook} to swing, let go as you rise, and steer with {steer}",
                        profile,
                    )
                })
            }
        }
    }

    /// The names of the ghosts that are in sight.
    fn ghost_tags(&self, session: &Session) -> Vec<NameTag> {
        let (ball, eye) = (session.ball().position, session.camera.eye().position.as_dvec3());
        let tags = self.ghosts(session).into_iter().map(|(pose, name, medal)| NameTag {
            name: name.into(),
            position: pose.ball.position,
            color: ghost_color(medal),
        });
        let is_in_sight = |tag: &NameTag| {
            TAG_DISTANCES.contains(&tag.position.distance(ball))
                && session.world.obstacle(eye, tag.position).is_none()
        };
        tags.filter(is_in_sight).collect()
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
