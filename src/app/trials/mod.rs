//! Tests that need the rules, a city and the camera together.

mod camera;
mod clumsy_player;
mod random_play;
mod timing;

use super::Session;
use crate::city::City;
use crate::frame::{Effect, Effects};
use crate::settings::CameraSettings;
use crate::sim::Tuning;

fn session(off: &[Effect]) -> Session {
    Session::new(
        City::generate(1, 8),
        Tuning::default(),
        CameraSettings::default(),
        Effects::without(off),
    )
}
