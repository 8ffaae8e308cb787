//! The running game: window, devices and the loop that ties the other modules together.

mod bindings;
mod clock;
mod display;
mod game;
mod input;
#[cfg(feature = "pads")]
mod pad;
mod pose;
#[cfg(test)]
mod probes;
mod session;
mod stage;
#[cfg(test)]
mod trials;
mod window;

use std::path::PathBuf;

use glam::UVec2;
pub use session::Session;
pub use stage::{Look, Stage};
pub use window::play;

use crate::render::Quality;
use crate::settings::{CameraSettings, Preset};
use crate::sim::Tuning;

/// All that the command line says about a game.
pub struct Launch {
    pub seed: u64,
    pub blocks: u32,
    pub look: Look,
    /// `None` leaves it to the adapter.
    pub quality: Option<Quality>,
    pub size: UVec2,
    pub tuning: Tuning,
    /// Where `tuning` came from, to be watched.
    pub tuning_file: Option<PathBuf>,
    pub controls: Preset,
    pub camera: CameraSettings,
    /// Whether to print what happens.
    pub events: bool,
}
