//! Warns of files that an artist meant to be used, but that are in a format or a folder that the
//! game does not read them from.

use std::path::{Path, PathBuf};

use super::panoramas::{has_panorama_shape, is_copy_of_any, is_high_range};
use super::problem::Problem;
use super::role::Role;
use super::{decode, prop};
use crate::files::has_extension;

const PICTURE_FORMATS: &[&str] =
    &["avif", "bmp", "dds", "gif", "heic", "jxl", "ktx", "ktx2", "psd", "sbsar", "tx"];
/// A zip is among the files only if it is inside another zip.
const ARCHIVE_FORMATS: &[&str] = &["zip", "7z", "rar", "gz", "tar", "unitypackage"];

/// `found` holds the files in the folder of `role`, or those of a loose download.
pub fn warnings(role: Option<Role>, found: &[PathBuf]) -> Vec<Problem> {
    let high_range: Vec<PathBuf> =
        found.iter().filter(|file| is_high_range(file)).cloned().collect();
    let has_readable_copy = |file: &Path| {
        found
            .iter()
            .any(|it| it.file_stem() == file.file_stem() && has_extension(it, decode::EXTENSIONS))
    };
    let is_for_props = role.is_some_and(|role| Role::PROPS.contains(&role));
    let cause = |file: &Path| -> Option<String> {
        let format = file.extension()?.to_string_lossy().to_uppercase();
        Some(match role {
            _ if has_extension(file, ARCHIVE_FORMATS) => {
                format!("a {format} archive is not opened here; unpack it")
            }
            _ if has_extension(file, PICTURE_FORMATS)
                && !is_for_props
                && !has_readable_copy(file) =>
            {
                format!("{format} files cannot be read; save it as PNG, JPEG or EXR")
            }
            Some(_) if prop::is_model(file) && !is_for_props => {
                "a model is read only from props/roof, props/street or props/placed".into()
            }
            Some(role) if role != Role::Sky && has_extension(file, &["hdr"]) => {
                "a panorama is read only from the sky folder".into()
            }
            Some(Role::Sky)
                if !is_high_range(file)
                    && has_extension(file, decode::EXTENSIONS)
                    && !is_copy_of_any(file, &high_range)
                    && !has_panorama_shape(file)
                    && decode::size(file).is_some() =>
            {
                "it is not twice as wide as it is high, so it is not taken for a panorama".into()
            }
            _ => return None,
        })
    };
    found.iter().filter_map(|file| Some(Problem::warning(file, cause(file)?))).collect()
}
