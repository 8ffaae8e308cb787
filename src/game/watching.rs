//! The viewer's controls, and the autopilot behind the title.

use std::sync::Arc;

use serde_json::json;

use super::Herald;
use super::key_repeat::Step;
use crate::audio::Cue;
use crate::play::{Input, SPEEDS, Session, TimeStep, Viewer};
use crate::records::{Run, Verdict};
use crate::settings::{Action, Control, Settings};
use crate::sim::Command;
use crate::ui::{Pointer, ViewerBar};

/// How far one press, or one repeat of it, scrubs (s).
const SCRUB: f64 = 0.5;
/// Slower than life, so that the title can be read over it.
const TITLE_SPEED: f64 = 0.6;

/// All that the viewer's controls may touch.
pub struct Watching<'a> {
    pub viewer: &'a mut Viewer,
    pub session: &'a mut Session,
    pub herald: &'a mut Herald,
}

pub fn begin(run: Arc<Run>, session: &mut Session, herald: &mut Herald) -> Viewer {
    let viewer = Viewer::new(run, session);
    if let Verdict::Fails(cause) = viewer.verdict {
        herald.warn(format_args!("this run does not hold, so it is shown as a ghost: {cause}"));
    }
    herald.report(json!({"event": "watching"}));
    viewer
}

/// Plays `run` over and over. Until there is one, the ball waits at the start.
pub fn fly_behind_title(
    viewer: &mut Option<Viewer>,
    run: Option<&Arc<Run>>,
    session: &mut Session,
    time_step: TimeStep,
) {
    match (viewer, run) {
        (Some(viewer), _) if !viewer.is_at_end() => viewer.seek(
            viewer.seconds + TITLE_SPEED * time_step.seconds,
            session,
            time_step.seconds,
        ),
        (viewer, Some(run)) => *viewer = Some(Viewer::new(run.clone(), session)),
        (_, None) => (0..time_step.ticks).for_each(|_| session.tick(Command::default())),
    }
}

impl Watching<'_> {
    pub fn advance(self, seconds: f64, input: &mut Input, settings: &Settings) {
        let Self { viewer, session, herald } = self;
        if let Some(camera) = &mut viewer.free {
            input.fly(camera, seconds, settings);
        }
        let played = if viewer.paused { 0.0 } else { seconds * SPEEDS[viewer.speed] };
        viewer.seek_with(viewer.seconds + played, session, seconds, |session| {
            herald.cues.extend(session.events.iter().map(Cue::of))
        });
        viewer.paused |= viewer.is_at_end();
    }

    pub fn press(&mut self, control: Control, action: Option<Action>, pointer: Option<Pointer>) {
        match (control, action) {
            (_, Some(Action::Jump)) => {
                // At the end, playing means playing again.
                if self.viewer.is_at_end() {
                    self.seek(0.0);
                }
                self.viewer.paused ^= true;
            }
            (_, Some(Action::Restart)) => self.seek(0.0),
            (_, Some(Action::LastRing)) => self.viewer.toggle_free_camera(self.session),
            (Control::MouseLeft, _) if !self.viewer.has_free_camera() => {
                self.viewer.is_scrubbing = true;
                if let Some(pointer) = pointer {
                    self.point(pointer);
                }
            }
            _ => {}
        }
        self.report();
    }

    pub fn step(&mut self, step: Step) {
        match step {
            Step::Across(by) => self.seek(self.viewer.seconds + SCRUB * f64::from(by)),
            Step::Down(by) => {
                let speed = self.viewer.speed.saturating_add_signed(-by as isize);
                self.viewer.speed = speed.min(SPEEDS.len() - 1);
            }
        }
        self.report();
    }

    pub fn point(&mut self, Pointer { place, screen }: Pointer) {
        if let Some(share) = ViewerBar::share_at(screen, place).filter(|_| self.viewer.is_scrubbing)
        {
            self.seek(self.viewer.length() * f64::from(share));
        }
    }

    fn seek(&mut self, seconds: f64) {
        self.viewer.seek(seconds, self.session, 0.0);
    }

    fn report(&mut self) {
        self.herald.report(json!({
            "event": "viewer",
            "seconds": self.viewer.seconds,
            "paused": self.viewer.paused,
            "speed": SPEEDS[self.viewer.speed],
            "free_camera": self.viewer.has_free_camera(),
        }));
    }
}
