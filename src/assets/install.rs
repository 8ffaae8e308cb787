//! Copies what was dropped on the window into the assets folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::credit::Credit;
use super::folder::{AssetFolder, files_under};
use super::inventory::Inventory;
use super::problem::Severity;
use super::prop;
use super::role::Role;
use super::scan::ScanFiles;
use super::staging::{move_into_place, replaced_path, staging_folder};
use crate::files;

/// One sky, scan or model with all its files, or a folder or zip of them.
#[derive(Clone, PartialEq)]
pub struct DroppedAsset {
    /// The name of the folder that it will be installed in.
    pub name: String,
    /// The roles that the user may choose from.
    pub roles: &'static [Role],
    /// The sky's name, if the asset is a sky.
    pub sky: Option<String>,
    /// Each file's present path, and its path relative to the installed folder.
    files: Vec<(PathBuf, PathBuf)>,
}

impl DroppedAsset {
    /// Works out what kind of asset is at `path`, and which files belong to it.
    pub fn of(path: &Path) -> Result<Self> {
        let mut problems = Vec::new();
        let found = Inventory::of_path(path, &mut problems);
        let (roles, name, main): (&[Role], _, _) = match (
            &found.props[..],
            &found.scans[..],
            &found.skies[..],
        ) {
            ([(_, model), ..], [], []) => (&Role::PROPS, prop::name_of(model), model),
            ([], [(_, scan), ..], []) => (&Role::SCANS, scan.name.clone(), &scan.color),
            ([], [], [sky, ..]) => (&[Role::Sky], files::stem_of(sky), sky),
            ([], [], []) => {
                problems.sort_by_key(|problem| problem.severity == Severity::Error);
                bail!("{}", problems.pop().map(|problem| problem.message).unwrap_or_default())
            }
            _ => bail!(
                "{}: it holds several kinds of asset; drop them one at a time, or name it with --assets",
                path.display()
            ),
        };

        let (name, base, mut sources) = if path.is_dir() {
            let on_disk =
                |file: PathBuf| files::enclosing_zip(&file).map_or(file.clone(), Path::to_owned);
            (
                files::name_of(path),
                Some(path),
                files_under(path, &mut problems).into_iter().map(on_disk).collect(),
            )
        } else if files::is_zip(path) {
            (files::stem_of(path), path.parent(), vec![path.to_owned()])
        } else {
            let sources =
                if prop::is_model(path) { prop::files_of(path)? } else { ScanFiles::beside(path) };
            (name, path.parent(), sources)
        };
        let sidecars = found.overrides().into_iter().chain(Credit::beside(main));
        sources.extend(sidecars.filter(|file| files::enclosing_zip(file).is_none()));
        sources.sort();
        sources.dedup();
        let with_relative_path = |source: PathBuf| {
            let relative = base
                .and_then(|base| source.strip_prefix(base).ok())
                .map_or(files::name_of(&source).into(), Path::to_owned);
            (source, relative)
        };
        let sky = found.skies.first().map(|sky| files::stem_of(sky));
        // A leading dot is dropped, because the game does not read hidden folders.
        let name = Some(name.trim_start_matches('.'))
            .filter(|name| !name.is_empty())
            .unwrap_or("asset")
            .into();
        Ok(Self { name, roles, sky, files: sources.into_iter().map(with_relative_path).collect() })
    }

    /// Copies the asset into the folder of `role`, completely or not at all. An existing asset of
    /// the same name is moved to `.replaced`.
    pub fn install(&self, folder: &AssetFolder, role: Role) -> Result<PathBuf> {
        let root = folder.ensure_exists()?;
        let destination = root.join(role.folder()).join(&self.name);
        self.copy_into_place(root, &destination, &replaced_path(root, &self.name))
            .map_err(|error| anyhow!("{} was not installed: {error:#}", self.name))?;
        Ok(destination)
    }

    /// Copies the files to a hidden folder in `root`, then renames that folder to `destination`.
    fn copy_into_place(&self, root: &Path, destination: &Path, replaced: &Path) -> Result<()> {
        let temporary = staging_folder(root)?;
        let staging = temporary.path().join("asset");
        for (source, relative) in &self.files {
            files::copy(source, &staging.join(relative))?;
        }
        move_into_place(&staging, destination, replaced)
    }
}
