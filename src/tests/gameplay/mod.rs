//! Tests that need the rules, a city and the camera together.

mod camera;
mod canyon;
mod clumsy_player;
mod courses;
mod evenness;
mod ledger;
pub mod pad_player;
mod random_play;
mod timing;

use std::sync::{Arc, LazyLock, OnceLock};

use crate::autopilot::Moves;
use crate::city::{City, DEFAULT_BLOCKS, DEFAULT_SEED};
use crate::frame::{Effect, Effects};
use crate::play::{Session, autopilot_run};
use crate::records::Run;
use crate::settings::CameraSettings;
use crate::sim::Tuning;

pub static CITY: LazyLock<Arc<City>> =
    LazyLock::new(|| City::newest(DEFAULT_SEED, DEFAULT_BLOCKS).into());
/// The autopilot's run of its first course.
pub static FIRST_RUN: LazyLock<Arc<Run>> = LazyLock::new(|| {
    autopilot_run::fly(&CITY, 0, &Tuning::default(), Moves::ALL).run.unwrap().into()
});

/// Gold, silver and bronze (s), for one of its first three courses.
pub fn medals(course: usize) -> [f64; 3] {
    static MEDALS: [OnceLock<[u32; 3]>; 3] = [const { OnceLock::new() }; 3];
    let times = MEDALS[course].get_or_init(|| {
        let mut run =
            autopilot_run::fly(&CITY, course, &Tuning::default(), Moves::ALL).run.unwrap();
        autopilot_run::set_medals(&mut run, &CITY);
        run.header.medals.unwrap()
    });
    times.map(|milliseconds| f64::from(milliseconds) / 1000.0)
}

fn session(off: &[Effect]) -> Session {
    Session::new(
        City::newest(1, 8).into(),
        Some(0),
        Tuning::default(),
        CameraSettings::default(),
        Effects::without(off),
    )
}
