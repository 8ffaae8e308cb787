//! Resolves a model's URIs to files, and keeps them inside the download that the model came in.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::assets::role::Role;
use crate::files;

/// Returns the zip or folder that `model` was downloaded in: its zip, or else the outermost folder
/// of its own below a role's folder, or else `loose`, or else the folder that it is in.
pub fn root_of<'a>(model: &'a Path, loose: Option<&'a Path>) -> &'a Path {
    let is_in_a_role = |folder: &&Path| {
        let parent = folder.parent().map(|it| PathBuf::from(it.as_os_str().to_ascii_lowercase()));
        parent.is_some_and(|parent| Role::PROPS.iter().any(|role| parent.ends_with(role.folder())))
    };
    let leads_down_to_model = |root: &&Path| {
        let is_name = |part| matches!(part, Component::Normal(_));
        *root != model && model.strip_prefix(root).is_ok_and(|it| it.components().all(is_name))
    };
    files::enclosing_zip(model)
        .or_else(|| model.ancestors().find(is_in_a_role))
        .or(loose)
        .filter(leads_down_to_model)
        .or(model.parent())
        .unwrap_or(model)
}

/// Returns the file that `uri` names, in any letter case. Fails if the URI, or a link along it,
/// leads out of `root`.
pub fn resolve(model: &Path, root: &Path, uri: &str) -> Result<PathBuf> {
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let folder = model.parent().and_then(|folder| folder.strip_prefix(root).ok());
    let path = folder
        .and_then(|folder| files::safe_join(folder, &name))
        .map(|relative| files::join_ignoring_case(root, &relative));
    // A missing file, or one in a zip, is judged by the nearest thing above it on the disk.
    let real = |path: &Path| {
        std::path::absolute(Path::new(".").join(path))
            .ok()?
            .ancestors()
            .find_map(|place| place.canonicalize().ok())
    };
    let stays_inside = |path: &PathBuf| {
        real(path).zip(real(root)).is_some_and(|(path, root)| path.starts_with(root))
    };
    path.filter(stays_inside).ok_or_else(|| {
        anyhow!(
            "{}: it refers to {:?}, which is outside its folder or zip; use the whole download, or export it again as a .glb",
            model.display(),
            uri.chars().take(80).collect::<String>()
        )
    })
}
