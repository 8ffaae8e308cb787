//! The viewer's controls, and the autopilot behind the title.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::menu::Step;
use super::{Game, Screen};
use crate::app::sound::Cue;
use crate::app::viewer::{SPEEDS, Viewer};
use crate::records::{Practice, Run, Verdict};
use crate::settings::{Action, Control};
use crate::ui::Notice;

/// How far one press, or one repeat of it, scrubs (s).
const SCRUB: f64 = 0.5;

impl Game {
    pub(super) fn watch(&mut self, run: Arc<Run>) {
        self.menus.close();
        let viewer = Viewer::new(run, &mut self.session);
        if let Verdict::Fails(cause) = viewer.verdict {
            self.warn(&format!("this run does not hold, so it is shown as a ghost: {cause}"));
        }
        (self.viewer, self.attempt.ghost) = (Some(viewer), None);
        self.report(json!({"event": "watching"}));
    }

    pub(super) fn advance_viewer(&mut self, elapsed: Duration) {
        let Some(viewer) = self.viewer.as_mut().filter(|_| self.menus.top().is_none()) else {
            return;
        };
        let (seconds, settings) =
            (self.clock.advance(elapsed, 1.0).seconds, &self.profile.settings);
        if let Some(camera) = &mut viewer.free {
            camera.fly(
                self.input.take_turn(seconds, settings),
                self.input.flight(settings),
                seconds,
            );
        }
        let played = if viewer.paused { 0.0 } else { seconds * SPEEDS[viewer.speed] };
        viewer.seek_with(viewer.seconds + played, &mut self.session, seconds, |session| {
            self.cues.extend(session.events.iter().map(Cue::of))
        });
        viewer.paused |= viewer.seconds >= viewer.length();
    }

    pub(super) fn fly_behind_title(&mut self, elapsed: Duration) {
        let seconds = self.clock.advance(elapsed, 1.0).seconds;
        match (&mut self.viewer, self.planner.proof(0).run()) {
            (Some(viewer), _) if viewer.seconds < viewer.length() => {
                viewer.seek(viewer.seconds + 0.6 * seconds, &mut self.session, seconds)
            }
            (_, Some(run)) => self.viewer = Some(Viewer::new(run.clone(), &mut self.session)),
            (_, None) => {
                for _ in 0..(seconds / crate::sim::DT) as u32 {
                    self.session.tick(Default::default());
                }
            }
        }
    }

    /// A press while a run is being watched.
    pub(super) fn press_in_viewer(&mut self, control: Control) {
        let (Some(viewer), action) =
            (&mut self.viewer, self.profile.settings.bindings.action(control))
        else {
            return;
        };
        match (control.name(), action) {
            (_, Some(Action::Jump)) => {
                // At the end, playing means playing again.
                let from = if viewer.seconds < viewer.length() { viewer.seconds } else { 0.0 };
                viewer.seek(from, &mut self.session, 0.0);
                viewer.paused ^= true;
            }
            (_, Some(Action::Restart)) => viewer.seek(0.0, &mut self.session, 0.0),
            (_, Some(Action::LastRing)) => viewer.toggle_free_camera(&self.session),
            (_, Some(Action::Rewind)) => return self.take_over(),
            ("MouseLeft", _) if !viewer.has_free_camera() => {
                self.menus.scrubbing = true;
                self.scrub_to_pointer();
            }
            _ => {}
        }
        self.report_viewer();
    }

    pub(super) fn step_viewer(&mut self, step: Step) {
        let Some(viewer) = &mut self.viewer else { return };
        match step {
            Step::Across(by) => {
                viewer.seek(viewer.seconds + SCRUB * f64::from(by), &mut self.session, 0.0)
            }
            Step::Down(by) => {
                viewer.speed =
                    viewer.speed.saturating_add_signed(-by as isize).min(SPEEDS.len() - 1)
            }
        }
        self.report_viewer();
    }

    pub(super) fn scrub_to_pointer(&mut self) {
        let share = self
            .menus
            .pointer
            .and_then(|(place, screen)| crate::ui::ViewerBar::share_at(screen, place));
        if let Some((viewer, share)) =
            self.viewer.as_mut().zip(share).filter(|_| self.menus.scrubbing)
        {
            viewer.seek(viewer.length() * f64::from(share), &mut self.session, 0.0);
        }
    }

    /// The game waits on the pause screen, so that the player can get ready.
    pub(super) fn take_over(&mut self) {
        if self.viewer.as_ref().is_some_and(|viewer| viewer.verdict != Verdict::Holds) {
            self.notice = Notice::new("A run that is only a ghost cannot be taken over");
        } else if self.session.state.race.finished {
            self.notice = Notice::new("Go back a little first: this run is over");
        } else {
            self.session.recorder.note(Practice::Takeover);
            self.enter_live();
            self.report(json!({"event": "taken_over"}));
            self.show(Screen::Pause);
        }
    }

    fn report_viewer(&self) {
        if let Some(viewer) = &self.viewer {
            self.report(json!({"event": "viewer", "seconds": viewer.seconds, "paused": viewer.paused, "speed": SPEEDS[viewer.speed], "free_camera": viewer.has_free_camera()}));
        }
    }
}
