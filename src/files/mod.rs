//! File access: size-limited reads, atomic writes, zips, text, TOML and change watching. Knows none
//! of the game's own formats.
//!
//! Every error names the file and the cause.

mod archive;
mod disk;
mod hints;
mod home;
mod names;
mod text;
mod toml_file;
mod watch;

pub use archive::{
    MAX_ASSET_BYTES, enclosing_zip, first_file, is_file, is_zip, join_ignoring_case, list_zip,
    read_asset, read_text, safe_join, safe_relative_path,
};
pub use disk::{
    copy, describe_io_error, entries, make_folder, move_path, open, read, remove_oldest,
    write_atomically, write_atomically_without_sync,
};
pub use hints::{misspelling_hint, nearest};
pub use home::{cache_folder, data_folder, export_folder, require_home};
pub use names::{has_extension, is_hidden, name_of, stem_of};
pub use toml_file::{TomlFile, salvage_stored, set_in_toml};
pub use watch::Watch;
