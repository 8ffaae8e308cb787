//! What is drawn over the picture, with egui. It reads the game and never changes it.

mod card;
mod charge_ring;
mod crosshair;
mod hud;
mod layout;
mod loading;
mod map;
mod marker;
mod notice;
mod overlay;
mod page;
mod profiler;
mod studio;
mod style;
mod viewer_bar;

pub use card::Card;
pub use charge_ring::ChargeRing;
pub use hud::Hud;
pub use layout::{Layout, Pointer};
pub use loading::{paint_loading, paint_progress_line};
pub use notice::Notice;
pub use overlay::Overlay;
pub use page::{Page, Row};
pub use profiler::{Profiler, Readings};
pub use studio::StudioPanel;
pub use viewer_bar::ViewerBar;
