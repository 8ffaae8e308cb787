//! Tests that need the rules, a city and the camera together, and the fixtures that they share.

mod allocations;
mod button_mashing;
mod chase_camera;
mod clumsy_player;
mod courses;
mod energy_ledger;
mod no_traps;
pub mod pad_player;
mod random_play;
mod rope_work;
mod timing;

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::autopilot::Moves;
use crate::city::{City, DEFAULT_BLOCKS, DEFAULT_SEED};
use crate::files::TomlFile;
use crate::frame::{Effect, Effects};
use crate::play::{Session, autopilot_run};
use crate::records::{Run, Scenario};
use crate::settings::CameraSettings;
use crate::sim::Tuning;

pub static CITY: LazyLock<Arc<City>> =
    LazyLock::new(|| City::newest(DEFAULT_SEED, DEFAULT_BLOCKS).into());
/// The autopilot's run of the default city's first course.
pub static FIRST_RUN: LazyLock<Arc<Run>> = LazyLock::new(|| {
    autopilot_run::fly(&CITY, 0, &Tuning::default(), Moves::ALL).run.unwrap().into()
});

/// The gold, silver and bronze times (s) of one of the default city's first three courses.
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

/// Loads the file `name` of tests/scenarios, with the TOML in `heading` put before it.
fn scenario(name: &str, heading: &str) -> Scenario {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/scenarios/{name}.toml"));
    let text = format!("{heading}\n{}", std::fs::read_to_string(&path).unwrap());
    Scenario::load(&TomlFile::from_bytes(&path, text.as_bytes()), &Default::default()).unwrap()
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
