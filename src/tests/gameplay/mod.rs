//! Tests that need the rules, a city and the camera together, and the fixtures that they share.

mod allocations;
mod button_mashing;
mod chase_camera;
mod clumsy_player;
mod courses;
mod energy_ledger;
mod framing;
mod no_traps;
pub mod pad_player;
mod random_play;
mod rope_work;
mod style_score;
mod swing_effects;
mod timing;

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::autopilot::Moves;
use crate::city::{City, DEFAULT_BLOCKS, DEFAULT_SEED};
use crate::files::TomlFile;
use crate::frame::{Effect, Effects};
use crate::play::Session;
use crate::play::autopilot_run::{self, AutopilotRun, NEVER_CANCEL};
use crate::records::{Run, Scenario};
use crate::settings::CameraSettings;
use crate::sim::Tuning;

pub static CITY: LazyLock<Arc<City>> =
    LazyLock::new(|| City::newest(DEFAULT_SEED, DEFAULT_BLOCKS).into());
/// The autopilot's run of the default city's first course.
pub static FIRST_RUN: LazyLock<Arc<Run>> = LazyLock::new(|| ace(0).run.clone().unwrap().into());

/// The autopilot's flight of one of the default city's courses, counted from 0.
pub fn ace(course: usize) -> &'static AutopilotRun {
    static FLIGHTS: [OnceLock<AutopilotRun>; 24] = [const { OnceLock::new() }; 24];
    FLIGHTS[course]
        .get_or_init(|| autopilot_run::fly(&CITY.numbered(course), &Tuning::default(), Moves::ALL))
}

/// The gold, silver and bronze times (s) of one of the default city's courses.
pub fn medals(course: usize) -> [f64; 3] {
    static MEDALS: [OnceLock<[u32; 3]>; 24] = [const { OnceLock::new() }; 24];
    let times = MEDALS[course].get_or_init(|| {
        let mut run = ace(course).run.clone().unwrap();
        autopilot_run::set_medals(&mut run, &CITY.numbered(course), NEVER_CANCEL);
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
    let city = Arc::new(City::newest(1, 8));
    Session::new(
        city.clone(),
        Some(city.numbered(0)),
        Tuning::default(),
        CameraSettings::default(),
        Effects::without(off),
    )
}
