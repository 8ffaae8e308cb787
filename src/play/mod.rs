//! One attempt at a course: the clock, input turned into commands, replays, and pilots that fly it.
//! Knows no window, menu or GPU.

pub mod autopilot_run;
mod bench_pilot;
mod clock;
mod film;
mod frame_builder;
mod ghost;
mod input;
mod place_visit;
mod replay_camera;
mod run_stats;
mod session;
mod sound;
mod style_score;
mod viewer;

pub use bench_pilot::BenchPilot;
pub use clock::{Clock, TimeStep};
pub use film::{Camera, Director, soundtrack};
pub use frame_builder::{FrameOptions, Overview};
pub use ghost::Ghost;
pub use input::Input;
pub use run_stats::RunStats;
pub use session::Session;
pub use style_score::StyleScore;
pub use viewer::Viewer;
