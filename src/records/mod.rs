//! The files that describe play: scenarios, runs and scores. Knows nothing of drawing or devices.

mod board;
mod medal;
mod recorder;
mod run;
mod run_file;
mod scenario;
mod scenario_format;
mod scenario_world;
mod store;
#[cfg(test)]
mod tests;
mod times;
mod track;
mod verdict_cache;
mod verify;

pub use board::{Board, Entry, Proof};
pub use medal::Medal;
pub use recorder::Recorder;
pub use run::{Class, Header, Label, Practice, Run, plain_name, today};
pub use run_file::NewerRun;
pub use scenario::{Playback, Scenario};
pub use store::Store;
pub use times::{difference, time};
pub use track::Pose;
pub use verdict_cache::Fingerprint;
pub use verify::{Verdict, Verification, verify};
