//! Connects the game to the operating system: the window, the frame loop, the surface, the cursor
//! and the pads. Knows none of the rules.
//!
//! `event_loop` receives winit's events. It hands input to `window_input`, and calls `frame_loop`
//! whenever a frame is due.

mod cursor;
mod dialogs;
mod display;
mod dynamic_resolution;
mod event_loop;
mod frame_loop;
mod gui;
mod hot_reload;
mod icon;
mod keyboard_layout;
mod loaded_game;
mod loading_screen;
mod memory;
#[cfg(feature = "pads")]
mod pad;
mod scene_load;
mod screenshot;
mod window_input;

pub use dialogs::show_error_box;
pub use event_loop::play;
pub use memory::set_mmap_threshold;
