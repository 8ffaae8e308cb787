//! What is drawn over the picture, with egui. It reads the game and never changes it: a panel with
//! widgets returns the player's edit to its caller.
//!
//! The HUD and the menus are only painted, because they are driven by the game's own keys and pads.
//! The tools, which are the studio and the profiler, use egui's widgets.

mod card;
mod charge_ring;
mod course_card;
mod crosshair;
mod editor_hud;
mod glyphs;
mod hud;
mod input_display;
mod layout;
mod loading;
mod logo;
mod map;
mod marker;
mod medal;
mod menu_panel;
mod name_box;
mod name_tag;
mod notice;
mod overlay;
mod profiler;
mod results;
mod roam_map;
mod row;
mod split;
mod studio;
mod style;
mod style_meter;
mod text;
mod tool_window;
mod viewer_bar;

pub use card::Card;
pub use charge_ring::ChargeRing;
pub use editor_hud::{EditorHud, Handle};
pub use hud::Hud;
pub use input_display::InputDisplay;
pub use layout::{Layout, Pointer};
pub use loading::{paint_loading, paint_progress_line};
#[cfg(test)]
pub use marker::Marker;
pub use medal::STAMP_TIME;
pub use menu_panel::{MenuLayout, MenuPanel};
pub use name_box::show_name_box;
pub use name_tag::NameTag;
pub use notice::paint_notice;
pub use overlay::Overlay;
pub use profiler::{
    DrawFilter, ProfilerAction, ProfilerPanel, ProfilerState, ProfilerTab, Readings,
};
pub use results::Results;
pub use roam_map::RoamMap;
pub use row::Row;
pub use split::Split;
pub use studio::{PanelState, StudioAction, StudioPanel, Tab};
pub use style_meter::StyleMeter;
pub use text::egui_context;
pub use viewer_bar::ViewerBar;
