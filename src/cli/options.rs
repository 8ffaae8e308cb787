//! Defines and parses the flags that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use glam::UVec2;
use serde_json::{Value, json};

use crate::assets::{
    AssetFolder, ChangedAssets, Library, Look, Problem, Prop, Selection, Sky, Surfaces, UsedAssets,
    fetch,
};
use crate::city::{self, City, CityId};
use crate::edition::Edition;
use crate::files;
use crate::records::Day;
use crate::settings::load_tuning;
use crate::sim::Tuning;

#[derive(Args)]
pub struct CityOptions {
    /// The city: any whole number up to 2^64 - 1 [default: 35]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Today's city: its seed is the UTC date, as 20261225
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// Blocks a side, from 1 to 64 [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(city::MAX_BLOCKS)))]
    blocks: Option<u32>,
    /// The rules and the layout of the city: 1 is the first release's [default: the newest]
    #[arg(long, value_name = "N")]
    edition: Option<Edition>,
}

#[derive(Args)]
pub struct TuningOption {
    /// A TOML file that overrides values of the tuning, which sets how the game feels
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
}

#[derive(Args)]
pub struct FolderOption {
    /// A folder of skies, scans and props, or a packed look; whatever it lacks is built in
    #[arg(long, value_name = "DIR|ZIP")]
    pub assets: Option<PathBuf>,
}

#[derive(Args)]
pub struct NamedLookOption {
    #[command(flatten)]
    pub folder: FolderOption,
    /// A look in the assets folder: looks/NAME.toml [default: look.toml]
    #[arg(long, value_name = "NAME")]
    pub look: Option<String>,
}

#[derive(Args)]
pub struct ApiOption {
    /// Where downloads come from
    #[arg(long, value_name = "URL", default_value = fetch::POLY_HAVEN)]
    pub api: String,
}

impl CityOptions {
    pub fn id(&self) -> CityId {
        let seed =
            if self.daily { Day::today().seed() } else { self.seed.unwrap_or(city::DEFAULT_SEED) };
        CityId {
            seed,
            blocks: self.blocks.unwrap_or(city::DEFAULT_BLOCKS),
            edition: self.edition.unwrap_or(Edition::NEWEST),
        }
    }

    pub fn names_a_seed(&self) -> bool {
        self.daily || self.seed.is_some()
    }

    /// Whether any flag names the city, or a part of what makes it.
    pub fn names_a_city(&self) -> bool {
        self.names_a_seed() || self.blocks.is_some() || self.edition.is_some()
    }

    /// Makes the flags name the city that a look calls `key`.
    pub fn set(&mut self, key: crate::assets::look::CityKey) -> Result<()> {
        let in_city = |cause: String| anyhow::anyhow!("the city {key}: {cause}");
        self.edition = Some(i64::from(key.edition).try_into().map_err(in_city)?);
        let blocks = crate::math::within(key.blocks, &(1..=city::MAX_BLOCKS));
        self.blocks = Some(blocks.map_err(|rule| in_city(format!("its blocks {rule}")))?);
        self.seed = Some(key.seed);
        Ok(())
    }

    /// Whether each flag that was given agrees with `city`.
    pub fn allows(&self, city: CityId) -> bool {
        (!self.names_a_seed() || self.id().seed == city.seed)
            && self.blocks.is_none_or(|blocks| blocks == city.blocks)
            && self.edition.is_none_or(|edition| edition == city.edition)
    }

    pub fn generate(&self) -> City {
        City::generate(self.id())
    }
}

impl TuningOption {
    pub fn load(&self, edition: Edition) -> Result<Tuning> {
        Ok(load_tuning(self.tuning.as_deref())?.in_edition(edition))
    }
}

impl FolderOption {
    pub fn locate(&self) -> Result<AssetFolder> {
        AssetFolder::locate(self.assets.as_deref())
    }
}

impl NamedLookOption {
    /// Fails if the folder has no such look.
    pub fn locate(&self) -> Result<(AssetFolder, Selection)> {
        let folder = self.folder.locate()?;
        Look::locate(&folder, self.look.as_deref())?;
        Ok((folder, Selection { look: self.look.clone(), ..Selection::default() }))
    }

    pub fn read(&self) -> Result<Look> {
        Look::read_named(&self.folder.locate()?, self.look.as_deref())
    }

    /// Loads the look and its assets with no GPU, with maps of `size` pixels a side.
    pub fn load(&self, size: usize) -> Result<LoadedLook> {
        let (folder, selection) = self.locate()?;
        let (bake, cache) = (crate::view::bake_settings(size), files::cache_folder());
        let mut library = Library::new(folder.clone(), bake, cache.as_deref());
        let ChangedAssets { sky, surfaces, props, problems, .. } = library.refresh(&selection)?;
        super::output::warn_of(&problems);
        let ((sky, surfaces), props) =
            sky.zip(surfaces).zip(props).context("the assets were not wholly read")?;
        let used = UsedAssets::of(&library, &selection, &surfaces.catalogue, &props)?;
        Ok(LoadedLook { folder, look: library.look, sky, surfaces, props, used, problems })
    }
}

/// A look and all that its folder holds, on the CPU.
pub struct LoadedLook {
    pub folder: AssetFolder,
    pub look: Look,
    pub sky: Sky,
    pub surfaces: Surfaces,
    pub props: Vec<Prop>,
    pub used: UsedAssets,
    /// The problems found in the assets, which have already been printed as warnings.
    pub problems: Vec<Problem>,
}

/// A usage error that clap's own rules cannot express. The program exits with status 2.
#[derive(Debug)]
pub struct UsageError(pub &'static str);

impl std::fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0)
    }
}

pub fn path_json(path: &Option<PathBuf>) -> Value {
    json!(path.as_deref().map(Path::to_string_lossy))
}

pub fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    path_with(text, &["png", "jpg", "jpeg"]).ok_or("end the name with .png or .jpg")
}

/// `text` as a path, if it has one of `extensions`.
pub fn path_with(text: &str, extensions: &[&str]) -> Option<PathBuf> {
    Some(PathBuf::from(text)).filter(|path| files::has_extension(path, extensions))
}

/// Replaces a placeholder such as `{view}` in a file name.
pub fn fill_placeholder(path: &Path, placeholder: &str, with: &str) -> PathBuf {
    path.to_str().map_or(path.into(), |name| name.replace(placeholder, with).into())
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=16_384).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or("write a width and a height, each from 1 to 16384, such as 1280x720")
}

#[test]
fn a_flag_that_is_given_its_default_value_still_names_a_city() {
    let small = CityId { seed: 7, blocks: 4, edition: Edition::NEWEST };
    let allows =
        |blocks| CityOptions { seed: None, daily: false, blocks, edition: None }.allows(small);
    assert_eq!([None, Some(4), Some(city::DEFAULT_BLOCKS)].map(allows), [true, true, false]);
}
