//! Reads an asset's name, and hints about what it is, from the name of its file.

use std::path::Path;

use crate::files;

/// The characters that separate the words of a file's name.
pub const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// The name of the sky or model in `file`: `dawn` for `dawn_4k (1).hdr`.
pub fn asset_name(file: &Path) -> String {
    strip_download_tags(&files::stem_of(file))
}

/// Removes a size tag, such as `1k` or `2K-JPG`, and the ` (1)` that a browser adds to a second
/// download.
pub fn strip_download_tags(stem: &str) -> String {
    let bracketed = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let stem = bracketed
        .filter(|(_, count)| count.parse::<u32>().is_ok())
        .map_or(stem, |(name, _)| name.trim_end());
    let mut after_size = false;
    let kept = stem.split_inclusive(SEPARATORS).filter(|word| {
        let word = word.trim_end_matches(SEPARATORS).to_ascii_lowercase();
        let is_size = word.strip_suffix('k').is_some_and(|count| count.parse::<u8>().is_ok());
        let is_format = std::mem::replace(&mut after_size, is_size)
            && ["jpg", "png", "exr"].contains(&word.as_str());
        !is_size && !is_format
    });
    kept.collect::<String>().trim_end_matches(SEPARATORS).to_owned()
}

/// Returns the first value that has one of its space-separated keywords in `text`. A keyword may be
/// part of a longer word, because scans have names such as `Bricks075A`.
pub fn match_keywords<'a, T>(
    text: &str,
    keywords: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let text = text.to_lowercase();
    let is_there = |(_, words): &(T, &str)| words.split(' ').any(|word| text.contains(word));
    keywords.into_iter().find(is_there).map(|(meaning, _)| meaning)
}
