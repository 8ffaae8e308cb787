//! Reads and saves `look.toml`, in which an artist sets the lighting, the colour grade and each
//! district's assets. Knows no studio or renderer.

mod districts;
mod params;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use districts::Districts;
pub use districts::{DistrictAssets, DistrictName};
use params::RawLookFile;
pub use params::{LOOK_PARAM_SPECS, LookParamSpec, LookParams};

use super::folder::{AssetFolder, LOOK_FILE};
use super::inventory::Inventory;
use super::problem::Problem;
use crate::files::{self, TomlFile};
use crate::math::within;

#[derive(Clone, Default, PartialEq)]
pub struct LookFile {
    pub params: LookParams,
    pub districts: Districts,
}

impl LookFile {
    /// Reads the folder's `look.toml`, or returns the defaults if it has none. Returns `None` if
    /// the file has a mistake, which is added to `problems`.
    pub fn read(
        folder: &AssetFolder,
        inventory: &Inventory,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let Some(path) =
            folder.root().map(|root| root.join(LOOK_FILE)).filter(|path| path.exists())
        else {
            return Some(Self::default());
        };
        let look = Problem::or_default(
            TomlFile::read(&path).and_then(|file| Self::parse(&file)).map(Some),
            &path,
            problems,
        )?;
        let scans: Vec<String> = inventory
            .scans
            .iter()
            .map(|(_, scan)| scan.name.clone())
            .chain(super::builtin::names())
            .collect();
        let props: Vec<String> =
            inventory.props.iter().map(|(_, file)| super::prop::name_of(file)).collect();
        for choices in look.districts.values() {
            problems.extend(
                warn_of_unknown_names(&choices.scans, &scans, &path).chain(warn_of_unknown_names(
                    &choices.props,
                    &props,
                    &path,
                )),
            );
        }
        Some(look)
    }

    /// Writes the values that differ between `before` and `after` into `look.toml`, and keeps
    /// everything else in it. A file with a mistake is left unchanged.
    pub fn save_params(
        folder: &AssetFolder,
        before: LookParams,
        after: LookParams,
    ) -> Result<PathBuf> {
        let path = folder.ensure_exists()?.join(LOOK_FILE);
        let file =
            if path.exists() { TomlFile::read(&path)? } else { TomlFile::from_bytes(&path, b"") };
        Self::parse(&file)?;
        let mut document: toml_edit::DocumentMut = file
            .editable_text()?
            .parse()
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
        for spec in LOOK_PARAM_SPECS {
            let number = spec.get(after);
            if number != spec.get(before) {
                let rounded = (f64::from(number) * 1000.0).round() / 1000.0;
                files::set_in_toml(document.as_item_mut(), spec.key, rounded.into());
            }
        }
        files::write_atomically(&path, document.to_string().as_bytes()).map(|()| path)
    }

    fn parse(file: &TomlFile) -> Result<Self> {
        let (raw, mut params) = (file.parse::<RawLookFile>()?, LookParams::default());
        for (spec, number) in LOOK_PARAM_SPECS.iter().zip(raw.numbers()) {
            let Some(number) = number else { continue };
            *(spec.value)(&mut params) = within(*number.get_ref(), &spec.range)
                .map_err(|rule| file.error_at(number.span(), rule))?;
        }
        Ok(Self { params, districts: raw.districts })
    }
}

fn warn_of_unknown_names<'a>(
    names: &'a [String],
    known: &'a [String],
    path: &'a Path,
) -> impl Iterator<Item = Problem> {
    names.iter().filter(|name| !known.contains(name)).map(|name| {
        let hint = files::nearest(name, known.iter().map(String::as_str))
            .map(|near| format!("; the nearest is `{near}`"));
        Problem::warning(
            path,
            format_args!("nothing is called `{name}`{}", hint.unwrap_or_default()),
        )
    })
}

#[test]
fn a_look_file_with_a_latin_1_comment_opens_and_is_left_as_it_is_by_a_save() {
    let root = tempfile::tempdir().unwrap();
    let (folder, bytes) = (AssetFolder::at(root.path()), b"fog = 2 # fum\xe9e\n");
    std::fs::write(root.path().join(LOOK_FILE), bytes).unwrap();
    let before = LookFile::read(&folder, &Inventory::default(), &mut Vec::new()).unwrap().params;
    assert_eq!(before.fog, 2.0);
    assert!(LookFile::save_params(&folder, before, LookParams::default()).is_err());
    assert_eq!(std::fs::read(root.path().join(LOOK_FILE)).unwrap(), bytes);
}
