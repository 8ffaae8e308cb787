//! Tells the panoramas in a download from the tone-mapped copies and previews that come with them.

use std::path::{Path, PathBuf};

use super::decode;
use super::naming::{SEPARATORS, asset_name};
use crate::files::has_extension;

/// The words that tell a panorama's formats apart, in lower case.
const FORMAT_WORDS: [&str; 6] = ["hdr", "hdri", "tonemapped", "preview", "thumb", "thumbnail"];

/// Returns the skies among `files`, with those of high range first.
pub fn panoramas(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut skies: Vec<PathBuf> =
        files.iter().filter(|file| is_high_range(file)).cloned().collect();
    let is_sky = |file: &&PathBuf| {
        !is_high_range(file)
            && has_extension(file, decode::EXTENSIONS)
            && !is_copy_of_any(file, &skies)
            // A picture that cannot be read stays, so that loading it reports the cause.
            && (has_panorama_shape(file) || decode::size(file).is_none())
    };
    let low_range: Vec<PathBuf> = files.iter().filter(is_sky).cloned().collect();
    skies.extend(low_range);
    skies
}

pub fn is_high_range(file: &Path) -> bool {
    has_extension(file, &["hdr", "exr"])
}

/// Whether `file` is a picture that is twice as wide as it is high.
pub fn has_panorama_shape(file: &Path) -> bool {
    has_extension(file, decode::EXTENSIONS)
        && decode::size(file).is_some_and(|size| size.x.abs_diff(2 * size.y) <= size.x / 100)
}

/// Whether `file` is a picture with the name of one of `skies`, in the same folder.
pub fn is_copy_of_any(file: &Path, skies: &[PathBuf]) -> bool {
    let words = |file: &Path| -> Vec<String> {
        let name = asset_name(file).to_lowercase();
        name.split(SEPARATORS)
            .filter(|word| !FORMAT_WORDS.contains(word))
            .map(String::from)
            .collect()
    };
    has_extension(file, decode::EXTENSIONS)
        && skies.iter().any(|sky| sky.parent() == file.parent() && words(sky) == words(file))
}
