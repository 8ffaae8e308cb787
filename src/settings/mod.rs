//! The player's settings and key bindings, and the files that hold them. Knows no menu or window.
//! The simulation sees none of this except the tuning.

mod bindings;
mod camera;
mod control;
mod file;
mod outfit;
mod preferences;
mod tuning;
mod value;

pub use bindings::{Action, Bindings};
pub use camera::CameraSettings;
pub(crate) use control::every_key;
pub use control::{Control, Device};
pub use file::SettingsFile;
pub use outfit::{BallStyle, Outfit, RopeStyle, TrailStyle};
pub use preferences::{Detail, MedalGhosts, Preset, Rival, Settings};
pub use tuning::{WatchedTuning, load_tuning};
pub use value::Adjust;
