//! The files that describe play. Knows nothing of drawing or devices.

mod scenario;
mod scenario_format;

pub use scenario::{Playback, Scenario};
