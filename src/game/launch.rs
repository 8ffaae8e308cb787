//! What the command line asks of a game: its options, and where it starts.

use std::path::PathBuf;
use std::sync::Arc;

use glam::UVec2;

use crate::city::CityId;
use crate::loading::SceneOptions;
use crate::records::{self, Run};
use crate::render::Quality;
use crate::settings::Preset;
use crate::sim::TuningOverrides;

/// What the command line says about a game. Each option stands in for a setting, for this once.
#[derive(Clone, Default)]
pub struct Launch {
    pub look: SceneOptions,
    pub quality: Option<Quality>,
    pub size: UVec2,
    pub tuning: TuningOverrides,
    /// Where `tuning` came from, to be watched.
    pub tuning_file: Option<PathBuf>,
    pub controls: Option<Preset>,
    pub comfort: bool,
    pub name: Option<String>,
    /// Where the title screen's download comes from.
    pub api: String,
    /// Whether to print what happens.
    pub events: bool,
}

/// A city, and what to do on getting there.
pub struct Destination {
    pub city: CityId,
    pub opening: Opening,
}

#[derive(Clone)]
pub enum Opening {
    Title,
    /// A course, counted from 0, or else free roam.
    Play(Option<usize>),
    Race(Arc<Run>),
    Watch(Arc<Run>),
}

impl Destination {
    pub fn of(run: Run, opening: fn(Arc<Run>) -> Opening) -> Self {
        Self { city: run.header.city(), opening: opening(run.into()) }
    }
}

/// The UTC date's digits.
pub fn daily_seed() -> u64 {
    records::today()
        .chars()
        .filter_map(|letter| letter.to_digit(10))
        .fold(0, |seed, digit| seed * 10 + u64::from(digit))
}
