//! What the player sees: the frame, and the interface over it.

use super::Game;
use crate::app::viewer::SPEEDS;
use crate::frame::Frame;
use crate::math::Vector;
use crate::records::Verdict;
use crate::settings::{Action, Preset};
use crate::ui::{self, Hud, ViewerBar};
use crate::view;

/// How long a split stays under the clock (ms).
const SPLIT_SHOWN: u32 = 2500;
/// In free roam, the marker points to a find that is this near (m).
const SCENT: f64 = 220.0;

impl Game {
    pub fn frame(&self) -> Frame {
        if let Some(studio) = &self.studio {
            return self.session.frame_from(studio.camera.eye());
        }
        if let Some(viewer) = &self.viewer {
            return viewer.frame(&self.session);
        }
        let mut frame = self.session.frame();
        if let Some(ghost) =
            self.attempt.ghost.as_ref().filter(|_| self.session.state.race.has_started())
        {
            view::add_ghost(&mut frame, &ghost.track.at(self.session.run_seconds()));
        }
        if self.session.course.is_none() {
            self.unfound().for_each(|(_, &place)| view::add_find(&mut frame, place));
        }
        frame
    }

    pub fn paint(&self, painter: &egui::Painter) {
        match (self.page(), &self.viewer) {
            _ if let Some(panel) = self.studio_panel() => panel.paint(painter),
            (Some((page, _)), _) => page.paint(painter),
            (None, None) => self.hud().paint(painter),
            (None, Some(viewer)) => {
                let (header, key) = (&viewer.run.header, |action| self.key(action));
                let labels = header
                    .labels()
                    .into_iter()
                    .chain(matches!(viewer.verdict, Verdict::Fails(_)).then_some("does not hold"));
                let arrows = if self.preset() == Preset::Pad { "[D-pad]" } else { "[Arrows]" };
                ViewerBar {
                    title: [header.name.as_str(), self.session.start().idea.name]
                        .into_iter()
                        .chain(labels)
                        .collect::<Vec<_>>()
                        .join(", "),
                    seconds: viewer.seconds.min(header.seconds()),
                    splits: &header.splits,
                    speed: Some(SPEEDS[viewer.speed]).filter(|_| !viewer.paused),
                    hint: format!(
                        "{} pause   {arrows} scrub, speed   {} free camera   {} take over",
                        key(Action::Jump),
                        key(Action::LastRing),
                        key(Action::Rewind)
                    ),
                }
                .paint(painter);
            }
        }
        self.paint_profiler(painter);
        self.notice.paint(painter);
    }

    /// The player's own control for `action`.
    pub(super) fn key(&self, action: Action) -> String {
        self.profile.labels.prompt(&self.profile.settings.bindings, action, self.preset())
    }

    pub(super) fn prompt(&self) -> Option<String> {
        let (state, is_live) =
            (&self.session.state, self.menus.top().is_none() && self.viewer.is_none());
        let has_missed = self.session.world.rings.get(state.race.rings).is_some_and(|ring| {
            let offset = state.ball.position - ring.center;
            (6.0..120.0).contains(&offset.dot(ring.normal))
                && offset.across(ring.normal).level().length() < 14.0
                && state.ball.velocity.dot(ring.normal) > 0.0
        });
        match has_missed {
            _ if !is_live => None,
            true => Some(format!(
                "Missed the ring? {} goes back to the last one",
                self.key(Action::LastRing)
            )),
            false => self.lesson.words(
                self.preset(),
                self.is_guided(),
                self.profile.settings.toggle_hooks,
                |action| self.key(action),
            ),
        }
    }

    fn hud(&self) -> Hud<'_> {
        let session = &self.session;
        let (ball, splits) = (session.state.ball.position, &session.recorder.splits);
        let recent = splits.last().filter(|&&split| {
            ((session.state.race.seconds * 1000.0) as u32).saturating_sub(split) < SPLIT_SHOWN
        });
        let finds = self
            .unfound()
            .map(|(_, &place)| place)
            .filter(|place| session.course.is_none() && place.distance(ball) < SCENT);
        let nearest = finds.min_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball)));
        let practice = session.recorder.practice.iter().map(|practice| practice.label());
        Hud {
            state: &session.state,
            rings: session.world.rings.len(),
            goal: session
                .world
                .rings
                .get(session.state.race.rings)
                .map(|ring| ring.center)
                .or(nearest),
            eye: session.camera.eye(),
            charge: session.charge(),
            split: recent.and_then(|&split| {
                Some(ui::difference(
                    split,
                    *self.attempt.best.as_ref()?.splits.get(splits.len() - 1)?,
                ))
            }),
            heading: session.course.map_or(self.tally(), |_| session.start().idea.name.into()),
            labels: practice
                .chain((!session.tuning.is_standard()).then_some("other tuning"))
                .filter(|_| session.course.is_some())
                .collect(),
            prompt: self.prompt(),
        }
    }
}
