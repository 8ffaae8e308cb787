//! Bounded reads, atomic writes and tolerant text. Knows no format of the game's.
//!
//! Every error names the file and the cause.

mod archive;
mod disk;
mod home;
mod names;
mod text;
mod toml_file;
mod watch;

pub use archive::{
    LARGEST_ASSET, enclosed, first_file, is_zip, list_zip, read_asset, read_text, zip_around,
};
pub use disk::{
    copy, describe, entries, make_folder, open, read, relocate, write_atomically,
    write_atomically_without_sync,
};
pub use home::{at_home, cache_folder, data_folder};
pub use names::{has_extension, is_litter, name_of, stem_of};
pub use toml_file::{TomlFile, nearest, set_in_toml};
pub use watch::Watch;
