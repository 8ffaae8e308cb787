//! Copies what was dropped on the window into the assets folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};

use super::folder::files_under;
use super::{Credit, Folder, Inventory, Role, ScanFiles, Severity, prop};
use crate::files;

/// One sky, scan or model with all its files, or a folder or zip of them.
#[derive(Clone, PartialEq)]
pub struct DroppedAsset {
    /// Of the folder that it is to be given.
    pub name: String,
    /// What it could be for.
    pub roles: &'static [Role],
    /// The name of its sky, if it is one.
    pub sky: Option<String>,
    /// Where each file is, and its path within the parcel.
    files: Vec<(PathBuf, PathBuf)>,
}

impl DroppedAsset {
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
                |file: PathBuf| files::zip_around(&file).map_or(file.clone(), Path::to_owned);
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
        let records = found.overrides().into_iter().chain(Credit::beside(main));
        sources.extend(records.filter(|file| files::zip_around(file).is_none()));
        sources.sort();
        sources.dedup();
        let within = |source: PathBuf| {
            let inner = base
                .and_then(|base| source.strip_prefix(base).ok())
                .map_or(files::name_of(&source).into(), Path::to_owned);
            (source, inner)
        };
        let sky = found.skies.first().map(|sky| files::stem_of(sky));
        // A hidden folder would never be read.
        let name = Some(name.trim_start_matches('.'))
            .filter(|name| !name.is_empty())
            .unwrap_or("asset")
            .into();
        Ok(Self { name, roles, sky, files: sources.into_iter().map(within).collect() })
    }

    /// It appears whole or not at all. One of the same name is moved to `.replaced`, not lost.
    pub fn install(&self, folder: &Folder, role: Role) -> Result<PathBuf> {
        let root = folder.made()?;
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let draft = root.join(format!(".installing-{stamp}"));
        let home = root.join(role.folder()).join(&self.name);
        let installed = self
            .files
            .iter()
            .try_for_each(|(source, inner)| files::copy(source, &draft.join(inner)))
            .and_then(|()| {
                if home.exists() {
                    files::relocate(
                        &home,
                        &root.join(".replaced").join(format!("{}-{stamp}", self.name)),
                    )?;
                }
                files::relocate(&draft, &home)
            });
        // Only a failure leaves it, and that error is the one to report.
        let _ = std::fs::remove_dir_all(&draft);
        installed
            .map(|()| home)
            .map_err(|error| anyhow!("{} was not installed: {error:#}", self.name))
    }
}
