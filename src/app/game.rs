//! Live play: what each press does, and what a frame's worth of time does.

use std::time::Duration;

use anyhow::Result;
use glam::DVec2;
use serde_json::{Value, json};
use winit::keyboard::KeyCode;

use super::bindings::{Action, Control};
use super::clock::Clock;
use super::input::Input;
use super::{Launch, Session};
use crate::cli::output;
use crate::settings::{Preset, WatchedTuning};
use crate::ui::{Hud, Notice};

pub struct Game {
    pub session: Session,
    pub input: Input,
    pub paused: bool,
    pub full_screen: bool,
    pub quitting: bool,
    pub notice: Notice,
    clock: Clock,
    /// The preset that was asked for, and the one in the player's hands now.
    preferred: Preset,
    controls: Preset,
    tuning: Option<WatchedTuning>,
    prints_events: bool,
}

impl Game {
    pub fn new(session: Session, launch: &Launch) -> Result<Self> {
        Ok(Self {
            session,
            input: Input::default(),
            paused: false,
            full_screen: false,
            quitting: false,
            notice: Notice::default(),
            clock: Clock::default(),
            preferred: launch.controls,
            controls: launch.controls,
            tuning: launch.tuning_file.as_deref().map(WatchedTuning::new).transpose()?,
            prints_events: launch.events,
        })
    }

    pub fn press(&mut self, control: Control, down: bool) {
        if down {
            self.controls = if matches!(control, Control::Key(_) | Control::Mouse(_)) {
                self.preferred
            } else {
                Preset::Pad
            };
        }
        match (control.action(), down) {
            (Some(Action::Pause), true) if self.paused => self.resume(),
            (Some(Action::Pause), true) => self.pause(),
            (Some(Action::FullScreen), true) => self.full_screen ^= true,
            (Some(Action::Restart), true) => {
                self.session.restart();
                self.resume();
                self.report(json!({"event": "restarted"}));
            }
            // The click that comes back to the game fires nothing.
            (_, true) if self.paused && matches!(control, Control::Mouse(_)) => self.resume(),
            (_, true) if self.paused => self.quitting |= control == Control::Key(KeyCode::KeyQ),
            _ => self.input.set(control, down),
        }
    }

    pub fn move_mouse(&mut self, counts: DVec2) {
        if !self.paused {
            self.input.move_mouse(counts);
        }
    }

    /// `stick` is 0 for the left and 1 for the right, and `axis` is 0 for across and 1 for up.
    #[cfg(feature = "pads")]
    pub fn tilt(&mut self, stick: usize, axis: usize, value: f64) {
        self.input.sticks[stick][axis] = value;
        if value.abs() > 0.5 {
            self.controls = Preset::Pad;
        }
    }

    pub fn pause(&mut self) {
        self.input.clear();
        if !std::mem::replace(&mut self.paused, true) {
            self.report(json!({"event": "paused"}));
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.reload_tuning();
        self.notice.age(elapsed);
        if self.paused {
            return;
        }
        let step = self.clock.advance(elapsed);
        let guided = self.controls.is_guided();
        self.session.camera.turn(self.input.take_turn(step.seconds));
        if guided {
            self.session.camera.follow_travel(self.session.state.ball.velocity, step.seconds);
        }
        let (aim, heading) = (self.session.aim(), self.session.camera.heading());
        for _ in 0..step.ticks {
            self.session.tick(self.input.take_command(aim, heading, guided));
            self.session.events.iter().for_each(|event| self.report(json!(event)));
        }
        self.session.watch(step.blend, step.seconds);
    }

    pub fn hud(&self) -> Hud<'_> {
        let session = &self.session;
        Hud {
            state: &session.state,
            rings: &session.city.world.rings,
            eye: session.camera.eye(),
            charge: session.charge(),
            controls: self.controls,
            paused: self.paused,
            notice: &self.notice,
        }
    }

    /// Prints `event`, with where the ball is, if `--events` was given.
    pub fn report(&self, mut event: Value) {
        if self.prints_events {
            let state = &self.session.state;
            event["t"] = json!(state.seconds());
            event["position"] = json!(state.ball.position);
            event["velocity"] = json!(state.ball.velocity);
            // The game goes on when its listener has left.
            let _ = output::print(event);
        }
    }

    fn resume(&mut self) {
        if std::mem::take(&mut self.paused) {
            self.report(json!({"event": "resumed"}));
        }
    }

    fn reload_tuning(&mut self) {
        match self.tuning.as_mut().and_then(WatchedTuning::poll) {
            None => {}
            Some(Ok(tuning)) => {
                self.session.tuning = tuning;
                self.notice = Notice::new("Tuning reloaded");
                self.report(json!({"event": "tuning_reloaded"}));
            }
            Some(Err(error)) => {
                let message = format!("{error:#}. The last good tuning stays.");
                output::tell(format_args!("warning: {message}"));
                self.report(json!({"event": "tuning_refused", "message": message}));
                self.notice = Notice::new(message);
            }
        }
    }
}
