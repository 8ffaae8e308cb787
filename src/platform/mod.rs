//! The window, the frame loop, the surface, the cursor and the pads. Knows none of the rules.

mod cursor;
mod display;
mod dynamic_resolution;
mod frame_loop;
mod hot_reload;
mod icon;
mod keyboard_layout;
#[cfg(feature = "pads")]
mod pad;
mod scene_load;
mod screenshot;
mod window;

pub use window::play;
