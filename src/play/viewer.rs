//! Plays a stored run back in a session, and seeks in it.
//!
//! A run that holds is simulated from its commands, so that it can be taken over. Any other run is
//! shown as a ghost that follows its track. Verifying a long run takes seconds, so a viewer can start
//! before the verdict is known.

use std::sync::Arc;

use glam::DVec3;

use super::{FrameOptions, Session};
use crate::frame::Frame;
use crate::records::{Recorder, Run, Verdict, Verification};
use crate::sim::{Command, DT, TICKS_PER_SECOND};

/// A seek forwards of up to this many ticks is simulated. A longer one starts from a snapshot.
const MAX_CATCH_UP: u32 = 2 * TICKS_PER_SECOND;

pub struct Viewer {
    pub run: Arc<Run>,
    /// The time in the run that is shown.
    pub seconds: f64,
    /// `None` until the run has been verified.
    verdict: Option<Verdict>,
    /// The verified run's snapshots, which make any seek quick.
    recording: Option<Recorder>,
    /// Whether the ball is shown from the track, because its state at `seconds` is not to be had.
    shows_ghost: bool,
}

impl Viewer {
    /// Verifies `run`, and shows its start. `session` must be in the run's city.
    pub fn new(run: Arc<Run>, session: &mut Session) -> Self {
        let verification = Verification::of(&run, &session.city);
        let mut viewer = Self::unverified(run, session);
        viewer.accept(verification, session);
        viewer
    }

    /// Shows the start of `run` at once. Until [`Self::accept`], a long seek shows only a ghost.
    pub fn unverified(run: Arc<Run>, session: &mut Session) -> Self {
        let tuning = run.header.playable_tuning();
        let verdict = tuning.is_none().then_some(Verdict::Unknown);
        let tuning = tuning.unwrap_or_else(|| session.tuning.clone());
        session.begin(Some(run.header.course_in(&session.city)), tuning);
        let mut viewer = Self { run, seconds: 0.0, verdict, recording: None, shows_ghost: false };
        viewer.seek(0.0, session, 0.0);
        viewer
    }

    /// Takes the result of verifying the run.
    pub fn accept(&mut self, verification: Verification, session: &mut Session) {
        (self.verdict, self.recording) = (Some(verification.verdict), verification.recording);
        if self.is_only_a_ghost() && session.state.tick > 0 {
            session.restart();
        }
        self.seek(self.seconds, session, 0.0);
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether the run is known not to hold, or cannot be replayed.
    pub fn is_only_a_ghost(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Holds)
    }

    /// Where the ball is drawn, or its ghost if that is shown in its place.
    pub fn ball_position(&self, session: &Session) -> DVec3 {
        if self.shows_ghost { self.run.track.at(self.seconds).ball } else { session.ball() }
            .position
    }

    /// The command that the player gave at the moment that is shown.
    pub fn command(&self) -> Command {
        let tick = ((self.seconds / DT).ceil() as usize).checked_sub(1);
        tick.and_then(|tick| self.run.commands.get(tick)).copied().unwrap_or_default()
    }

    pub fn length(&self) -> f64 {
        self.run.length()
    }

    pub fn is_at_end(&self) -> bool {
        self.seconds >= self.length()
    }

    /// Goes to `seconds` into the run, in a frame that lasts `elapsed`.
    pub fn seek(&mut self, seconds: f64, session: &mut Session, elapsed: f64) {
        self.seek_with(seconds, session, elapsed, |_| {});
    }

    /// Seeks as [`Self::seek`] does, and calls `on_tick` after each tick that is simulated.
    pub fn seek_with(
        &mut self,
        seconds: f64,
        session: &mut Session,
        elapsed: f64,
        mut on_tick: impl FnMut(&Session),
    ) {
        self.seconds = seconds.clamp(0.0, self.length());
        let tick = ((self.seconds / DT).ceil() as u32).min(self.run.commands.len() as u32);
        let pose = self.run.track.at(self.seconds);
        self.shows_ghost = !self.bring_within_reach(tick, session);
        if self.shows_ghost {
            session.camera.look_along(pose.look);
            return session.camera.chase(pose.ball, &session.world, elapsed);
        }
        while session.state.tick < tick {
            session.tick_unrecorded(self.run.commands[session.state.tick as usize]);
            on_tick(session);
        }
        session.camera.look_along(pose.look);
        session.update_camera(1.0 - (f64::from(tick) - self.seconds / DT).max(0.0), elapsed);
    }

    /// Plays every tick up to `seconds`, so that the camera and the scenery are as they would be.
    pub fn play_to(&mut self, seconds: f64, session: &mut Session) {
        while self.seconds < seconds.min(self.length()) {
            self.seek((self.seconds + DT).min(seconds), session, DT);
        }
    }

    /// Gives `session` the recording up to the tick that is shown, so that play can go on from there.
    /// Returns false, and changes nothing, unless the run has been verified and holds.
    pub fn hand_over(&mut self, session: &mut Session) -> bool {
        let Some(mut recording) = self.recording.take() else { return false };
        recording.rewind(session.state.tick, &session.world, &session.tuning);
        session.recorder = recording;
        true
    }

    pub fn frame_options(&self) -> FrameOptions {
        let ghost = self.shows_ghost.then(|| (self.run.track.at(self.seconds), None));
        FrameOptions { ghosts: Vec::from_iter(ghost), ..FrameOptions::default() }
    }

    pub fn frame(&self, session: &Session) -> Frame {
        session.frame_with(&self.frame_options())
    }

    /// Puts the session at `tick` or shortly before it. Returns false if that is not possible.
    fn bring_within_reach(&self, tick: u32, session: &mut Session) -> bool {
        if tick.checked_sub(session.state.tick).is_some_and(|ahead| ahead <= MAX_CATCH_UP) {
            return !self.is_only_a_ghost();
        }
        let Some(recording) = &self.recording else { return false };
        // The session stops a tick short, so that there are two states to interpolate between.
        session.jump_to(recording.state_at(
            tick.saturating_sub(1),
            &session.world,
            &session.tuning,
        ));
        true
    }
}
