//! What the command line asks of a game: its options, and where it starts.

use std::path::PathBuf;
use std::sync::Arc;

use crate::city::CityId;
use crate::loading::SceneOptions;
use crate::records::{self, Run};
use crate::render::Quality;
use crate::settings::Preset;
use crate::sim::TuningOverrides;

/// The command line's options. They are only read, to start the first game. An option that is also
/// a setting overrides it for this launch, and is not saved.
#[derive(Clone, Default)]
pub struct Launch {
    pub scene: SceneOptions,
    pub quality: Option<Quality>,
    pub tuning: TuningOverrides,
    /// The file that `tuning` came from, which is watched for changes.
    pub tuning_file: Option<PathBuf>,
    pub controls: Option<Preset>,
    pub comfort: bool,
    pub name: Option<String>,
    /// The address of the service that the title screen downloads scans from.
    pub api: String,
    /// Whether to print a line of JSON for each event.
    pub events: bool,
}

/// A city, and what to do on getting there.
pub struct Destination {
    pub city: CityId,
    pub opening: Opening,
}

/// The mode that a game opens in.
#[derive(Clone)]
pub enum Opening {
    Title,
    /// Plays a course, counted from 0, or free roam for `None`.
    Play(Option<usize>),
    /// Plays a run's course against its ghost.
    Race(Arc<Run>),
    Watch(Arc<Run>),
}

impl Destination {
    pub fn of(run: Run, opening: fn(Arc<Run>) -> Opening) -> Self {
        Self { city: run.header.city(), opening: opening(run.into()) }
    }
}

/// The seed of today's city: the digits of the UTC date, such as 20261225.
pub fn daily_seed() -> u64 {
    records::today()
        .chars()
        .filter_map(|letter| letter.to_digit(10))
        .fold(0, |seed, digit| seed * 10 + u64::from(digit))
}
