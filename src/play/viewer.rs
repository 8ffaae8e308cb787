//! Plays a run back in a session. One that still holds is simulated from its commands, so that it can
//! be taken over; any other is shown from its track, as a ghost.

use std::sync::Arc;

use super::Session;
use crate::frame::Frame;
use crate::records::{self, Run, Verdict};
use crate::sim::DT;
use crate::view::{self, FreeCamera};

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub struct Viewer {
    pub run: Arc<Run>,
    pub verdict: Verdict,
    pub seconds: f64,
    pub paused: bool,
    /// While its timeline is being dragged.
    pub is_scrubbing: bool,
    /// An index of [`SPEEDS`].
    pub speed: usize,
    pub free: Option<FreeCamera>,
}

impl Viewer {
    /// `session` must be in the run's city.
    pub fn new(run: Arc<Run>, session: &mut Session) -> Self {
        let verdict = records::verify(&run, &session.city);
        let tuning = run.header.playable_tuning().unwrap_or_else(|| session.tuning.clone());
        session.begin(Some(run.header.course - 1), tuning);
        let mut viewer = Self {
            run,
            verdict,
            seconds: 0.0,
            paused: false,
            is_scrubbing: false,
            speed: 3,
            free: None,
        };
        viewer.seek(0.0, session, 0.0);
        viewer
    }

    pub fn length(&self) -> f64 {
        self.run.length()
    }

    pub fn is_at_end(&self) -> bool {
        self.seconds >= self.length()
    }

    /// Goes to `seconds` into the run, in a frame that lasts `elapsed`. Shows `listen` each tick.
    pub fn seek_with(
        &mut self,
        seconds: f64,
        session: &mut Session,
        elapsed: f64,
        mut listen: impl FnMut(&Session),
    ) {
        self.seconds = seconds.clamp(0.0, self.length());
        let pose = self.run.track.at(self.seconds);
        if self.verdict != Verdict::Holds {
            session.camera.look_along(pose.look);
            return session.camera.chase(pose.ball, &session.world, elapsed);
        }
        let tick = ((self.seconds / DT).ceil() as u32).min(self.run.commands.len() as u32);
        if tick < session.state.tick {
            // A tick short, so that there are two to draw between.
            session.rewind(tick.saturating_sub(1));
        }
        while session.state.tick < tick {
            // The camera is recorded too, in case the run is taken over.
            session.camera.look_along(self.run.track.at(session.state.seconds()).look);
            session.tick(self.run.commands[session.state.tick as usize]);
            listen(session);
        }
        session.camera.look_along(pose.look);
        session.watch(1.0 - (f64::from(tick) - self.seconds / DT).max(0.0), elapsed);
    }

    pub fn seek(&mut self, seconds: f64, session: &mut Session, elapsed: f64) {
        self.seek_with(seconds, session, elapsed, |_| {});
    }

    /// Plays from the start to `seconds`, so that the camera and the scenery are as they would be.
    pub fn play_to(&mut self, seconds: f64, session: &mut Session) {
        while self.seconds < seconds.min(self.length()) {
            self.seek((self.seconds + DT).min(seconds), session, DT);
        }
    }

    pub fn has_free_camera(&self) -> bool {
        self.free.is_some()
    }

    pub fn toggle_free_camera(&mut self, session: &Session) {
        self.free = self.free.is_none().then(|| FreeCamera::from(session.camera.eye()));
    }

    pub fn frame(&self, session: &Session) -> Frame {
        let mut frame = self
            .free
            .as_ref()
            .map_or_else(|| session.frame(), |free| session.frame_from(free.eye()));
        if self.verdict != Verdict::Holds {
            view::add_ghost(&mut frame, &self.run.track.at(self.seconds));
        }
        frame
    }
}
