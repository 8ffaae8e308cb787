//! One attempt at a course: the clock, input turned into commands, replays, and pilots that fly it.
//! Knows no window, menu or GPU.

pub mod autopilot_run;
mod bench_pilot;
mod clock;
mod frame_builder;
mod input;
mod place_visit;
mod replay_camera;
mod run_stats;
mod session;
mod viewer;

pub use bench_pilot::BenchPilot;
pub use clock::{Clock, TimeStep};
pub use frame_builder::{FrameOptions, Overview};
pub use input::Input;
pub use run_stats::RunStats;
pub use session::Session;
pub use viewer::Viewer;
