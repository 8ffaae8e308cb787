//! What is written over live play, and over a run that is being watched.

use super::profile::Profile;
use super::{Attempt, Progress};
use crate::math::Vector;
use crate::play::{SPEEDS, Session, Viewer};
use crate::records::{Label, Verdict};
use crate::settings::{Action, Preset};
use crate::sim::SwingCharge;
use crate::ui::{ChargeRing, Hud, ViewerBar};

/// How long a split stays under the clock (ms).
const SPLIT_SHOWN: u32 = 2500;
/// In free roam, the marker points to a find that is this near (m).
const SCENT: f64 = 220.0;
/// A ball this far beyond the next ring, and this near its line, has missed it (m).
const OVERSHOOT: std::ops::Range<f64> = 6.0..120.0;
const OFF_LINE: f64 = 14.0;

pub fn live<'a>(
    session: &'a Session,
    attempt: &Attempt,
    progress: &Progress,
    prompt: Option<String>,
) -> Hud<'a> {
    let (ball, is_roaming) = (session.state.ball.position, session.course.is_none());
    let finds = progress.unfound().map(|(_, place)| place);
    let scented = finds.filter(|place| is_roaming && place.distance(ball) < SCENT);
    let nearest = scented.min_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball)));
    let practice = session.recorder.practice.iter().copied().map(Label::Practice);
    let is_standard = session.tuning.is_standard(session.city.id.edition);
    let labels = practice.chain((!is_standard).then_some(Label::OtherTuning));
    let Session { state, tuning, .. } = session;
    Hud {
        state,
        rings: session.world.rings.len(),
        goal: session.next_ring().map(|ring| ring.center).or(nearest),
        eye: session.camera.eye(),
        boost: session.stored_boost(),
        charge_ring: ChargeRing {
            // With the fling turned off, there is no moment to let go at.
            swing: state.swing_charge(tuning).map(|swing| SwingCharge {
                timing: swing.timing * f64::from(tuning.fling > 0.0),
                ..swing
            }),
            fling: session.last_fling(),
            can_pull: tuning.pull_needs_charge.then(|| state.can_pull()),
        },
        split: split_against_best(session, attempt),
        heading: if is_roaming { progress.tally() } else { session.start().idea.name.into() },
        labels: labels.filter(|_| !is_roaming).map(Label::words).collect(),
        prompt,
    }
}

pub fn prompt(session: &Session, attempt: &Attempt, profile: &Profile) -> Option<String> {
    let ball = session.state.ball;
    let has_missed = session.next_ring().is_some_and(|ring| {
        let offset = ball.position - ring.center;
        OVERSHOOT.contains(&offset.dot(ring.normal))
            && offset.across(ring.normal).level().length() < OFF_LINE
            && ball.velocity.dot(ring.normal) > 0.0
    });
    if has_missed {
        let key = profile.keys(&[Action::LastRing]);
        return Some(format!("Missed the ring? {key} goes back to the last one"));
    }
    attempt.lesson.words(profile, &session.tuning)
}

pub fn viewer_bar<'a>(viewer: &'a Viewer, session: &Session, profile: &Profile) -> ViewerBar<'a> {
    let header = &viewer.run.header;
    let mut title = vec![header.name.as_str(), session.start().idea.name];
    title.extend(header.labels());
    title.extend(matches!(viewer.verdict, Verdict::Fails(_)).then_some("does not hold"));
    let arrows = if profile.preset() == Preset::Pad { "[D-pad]" } else { "[Arrows]" };
    let [pause, free, take] =
        [Action::Jump, Action::LastRing, Action::Rewind].map(|action| profile.keys(&[action]));
    ViewerBar {
        title: title.join(", "),
        seconds: viewer.seconds.min(header.seconds()),
        splits: &header.splits,
        speed: Some(SPEEDS[viewer.speed]).filter(|_| !viewer.paused),
        hint: format!(
            "{pause} pause   {arrows} scrub, speed   {free} free camera   {take} take over"
        ),
    }
}

fn split_against_best(session: &Session, attempt: &Attempt) -> Option<[u32; 2]> {
    let (ring, &split) = session.recorder.splits.iter().enumerate().next_back()?;
    let age = ((session.state.race.seconds * 1000.0) as u32).saturating_sub(split);
    let best = *attempt.best.as_ref()?.splits.get(ring)?;
    (age < SPLIT_SHOWN).then_some([split, best])
}
