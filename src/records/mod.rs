//! The files that describe play: courses, scenarios, runs and scores. Knows nothing of drawing or devices.

mod board;
mod career;
mod course_code;
mod course_file;
mod course_library;
mod daily;
mod export;
mod last_city;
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
mod text;
mod times;
mod track;
mod verdict_cache;
mod verify;

pub use board::{Board, Entry, Proof};
pub use career::{Career, CareerFile};
pub use course_code::{course_code, is_course_code, read_course_code};
pub use course_file::{NAME_LENGTH, UserCourse, course_text};
pub use course_library::CourseLibrary;
pub use daily::{DailyRecord, Day};
pub use export::export_run;
pub use last_city::LastCity;
pub use medal::Medal;
pub use recorder::Recorder;
pub use run::{Class, Header, Label, Practice, Run};
pub use run_file::NewerRun;
pub use scenario::{Playback, Scenario};
pub use store::Store;
pub use text::{PLAYER_NAME_LENGTH, plain_name, plain_text};
pub use times::{difference, time, to_seconds};
pub use track::{Pose, Track};
pub use verdict_cache::Fingerprint;
pub use verify::{Verdict, Verification, verify};
