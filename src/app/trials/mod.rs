//! Tests that need the rules, a city and the camera together.

mod camera;
mod clumsy_player;
mod courses;
mod evenness;
mod random_play;
mod timing;

use std::sync::{Arc, LazyLock};

use super::{Session, flight};
use crate::autopilot::Moves;
use crate::city::{City, DEFAULT_BLOCKS, DEFAULT_SEED};
use crate::frame::{Effect, Effects};
use crate::records::Run;
use crate::settings::CameraSettings;
use crate::sim::Tuning;

pub static CITY: LazyLock<Arc<City>> =
    LazyLock::new(|| City::newest(DEFAULT_SEED, DEFAULT_BLOCKS).into());
/// The autopilot's run of its first course.
pub static FIRST_RUN: LazyLock<Arc<Run>> =
    LazyLock::new(|| flight::fly(&CITY, 0, &Tuning::default(), Moves::ALL).run.unwrap().into());

fn session(off: &[Effect]) -> Session {
    Session::new(
        City::newest(1, 8).into(),
        Some(0),
        Tuning::default(),
        CameraSettings::default(),
        Effects::without(off),
    )
}
