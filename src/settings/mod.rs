//! What a player may prefer. None of it is seen by the rules except the tuning.

mod camera;
mod controls;
mod tuning;

pub use camera::CameraSettings;
pub use controls::{LookSettings, Preset};
pub use tuning::{WatchedTuning, load_tuning};
