//! What turns a replay into a film: the choice of camera, and a soundtrack.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::{FrameOptions, Session, Viewer};
use crate::audio::{MixState, Synth, Volumes};
use crate::settings::Settings;
use crate::sim::{DT, TICKS_PER_SECOND};
use crate::view::{OrbitCamera, TracksideCameras};

/// The orbit camera's distance from the ball (m).
const ORBIT_DISTANCE: f64 = 7.0;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Camera {
    /// Behind the ball, as the player saw it
    #[default]
    Chase,
    /// Circles the ball
    Orbit,
    /// Cuts between cameras that stand beside the route
    Trackside,
}

/// Films a replay with one of the cameras.
#[derive(Default)]
pub struct Director {
    pub camera: Camera,
    orbit: Option<OrbitCamera>,
    trackside: TracksideCameras,
    eye: Option<crate::frame::Eye>,
}

impl Director {
    pub fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }

    /// Follows `viewer` through a frame of `seconds`. `turn` steers the orbit camera (degrees).
    pub fn advance(&mut self, viewer: &Viewer, session: &Session, turn: DVec2, seconds: f64) {
        let (ball, world) = (viewer.ball_position(session), &session.world);
        self.eye = match self.camera {
            Camera::Chase => None,
            Camera::Orbit => {
                let start = || OrbitCamera::new(session.camera.eye(), ball, ORBIT_DISTANCE);
                let orbit = self.orbit.get_or_insert_with(start);
                orbit.advance(turn, seconds, ball, world);
                Some(orbit.eye(ball))
            }
            Camera::Trackside => Some(self.trackside.eye(&viewer.run.track, viewer.seconds, world)),
        };
    }

    pub fn frame_options(&self, viewer: &Viewer) -> FrameOptions {
        FrameOptions { eye: self.eye, ..viewer.frame_options() }
    }
}

/// Plays `viewer` from its start, and hands `write` the stereo samples of each tick within `seconds`.
/// `sample_rate` must be a whole number of samples a tick.
pub fn soundtrack<E>(
    viewer: &mut Viewer,
    session: &mut Session,
    seconds: Range<f64>,
    sample_rate: u32,
    mut write: impl FnMut(&[Vec2]) -> Result<(), E>,
) -> Result<(), E> {
    /// The sound fades in and out over this long, so that neither end clicks (s).
    const FADE: f64 = 0.05;
    /// The synthesiser starts this long before the film does, so that the music has built up (s).
    const PRE_ROLL: f64 = 4.0;
    let (mut synth, volumes) = (Synth::default(), Volumes::of(&Settings::default()));
    let (samples_per_tick, sample_time) =
        (sample_rate / TICKS_PER_SECOND, 1.0 / f64::from(sample_rate));
    let [first, end] = [seconds.start, seconds.end].map(|time| (time / DT).round() as u32);
    for tick in 0..end {
        let (now, mut cues) = (f64::from(tick) * DT, MixState::default().cues);
        viewer.seek_with(now + DT, session, DT, |session| {
            cues.extend(session.cues().take(cues.remaining_capacity()))
        });
        if now < seconds.start - PRE_ROLL {
            continue;
        }
        synth.set_mix(MixState { cues, volumes, ..session.mix_state() });
        let sample = |index: u32| {
            let time = now + f64::from(index) * sample_time;
            let gain = ((time - seconds.start).min(seconds.end - time) / FADE).clamp(0.0, 1.0);
            synth.next_sample(sample_time as f32) * gain as f32
        };
        let samples: Vec<Vec2> = (0..samples_per_tick).map(sample).collect();
        if tick >= first {
            write(&samples)?;
        }
    }
    Ok(())
}
