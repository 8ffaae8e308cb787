//! Bounded reads, atomic writes and tolerant text. Knows no format of the game's.
//!
//! Every error names the file and the cause.

mod disk;
mod home;
mod text;
mod toml_file;

pub use disk::{describe, make_folder, open, read, write_atomically};
pub use home::{cache_folder, data_folder};
pub use toml_file::TomlFile;
