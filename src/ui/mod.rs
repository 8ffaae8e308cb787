//! What is drawn over the picture, with egui. It reads the game and never changes it.

mod crosshair;
mod hud;
mod marker;
mod notice;
mod overlay;
mod prompts;
mod style;

pub use hud::{Hud, paint_loading};
pub use notice::Notice;
pub use overlay::Overlay;
