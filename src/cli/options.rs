//! Defines and parses the flags that several commands share.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use glam::{DVec3, UVec2};
use serde_json::{Value, json};
use strum::VariantArray;

use super::choice::one_of;
use crate::assets::{
    AssetFolder, ChangedAssets, Inventory, Library, Look, Problem, Prop, Selection, Sky, Surfaces,
    UsedAssets, fetch,
};
use crate::city::{self, City, CityId};
use crate::edition::Edition;
use crate::files;
use crate::frame::{DebugView, Effect, Effects};
use crate::game::Destination;
use crate::loading::{GpuScene, SceneOptions};
use crate::records::Day;
use crate::render::{Gpu, Quality, STILL_FORMAT};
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(city::MOST_BLOCKS)))]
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
    look: Option<String>,
}

#[derive(Args)]
pub struct ApiOption {
    /// Where downloads come from
    #[arg(long, value_name = "URL", default_value = fetch::POLY_HAVEN)]
    pub api: String,
}

#[derive(Args)]
pub struct LookOptions {
    #[command(flatten)]
    pub named: NamedLookOption,
    /// golden, noon, dusk, night, rain, a sky in the assets folder, or an .hdr or .exr file [default: the look's, or else the course's]
    #[arg(long, value_name = "NAME|FILE")]
    sky: Option<PathBuf>,
    /// The picture's quality [default: high; in play, the setting, which a first launch measures]
    #[arg(long, value_parser = one_of::<Quality>())]
    pub quality: Option<Quality>,
    /// The picture's size in pixels [default: 1280x720; in play, times the desktop's scale factor]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Turn an effect or an optimisation off; repeat it, or list several with commas
    #[arg(long, value_name = "EFFECT", value_delimiter = ',', value_parser = one_of::<Effect>())]
    pub off: Vec<Effect>,
    /// Take WGSL from this folder; in play, it is read again whenever it is saved
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
    /// Show a debug view in place of the picture
    #[arg(long, value_name = "VIEW", value_parser = one_of::<DebugView>())]
    debug: Option<DebugView>,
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
        let blocks = crate::math::within(key.blocks, &(1..=city::MOST_BLOCKS));
        self.blocks = Some(blocks.map_err(|rule| in_city(format!("its blocks {rule}")))?);
        self.seed = Some(key.seed);
        Ok(())
    }

    /// Whether each flag either agrees with `city` or has been left at its default.
    pub fn allows(&self, city: CityId) -> bool {
        (!self.names_a_seed() || self.id().seed == city.seed)
            && [city::DEFAULT_BLOCKS, city.blocks].contains(&self.id().blocks)
            && [Edition::NEWEST, city.edition].contains(&self.id().edition)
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

impl LookOptions {
    /// The size of a picture that is drawn with no window.
    pub fn picture_size(&self) -> UVec2 {
        self.size.unwrap_or(UVec2::new(1280, 720))
    }

    fn picture_quality(&self) -> Quality {
        self.quality.unwrap_or(Quality::High)
    }

    /// The value of each flag, for a picture that is drawn with no window.
    pub fn settings(&self) -> [(&'static str, Value); 8] {
        let size = self.picture_size();
        let off: Vec<&str> = Effect::VARIANTS
            .iter()
            .filter(|it| self.off.contains(it))
            .map(|it| it.name())
            .collect();
        [
            ("assets", path_json(&self.named.folder.assets)),
            ("look", json!(self.named.look)),
            ("sky", path_json(&self.sky)),
            ("quality", json!(<&str>::from(self.picture_quality()))),
            ("size", json!(format!("{}x{}", size.x, size.y))),
            ("off", json!((!off.is_empty()).then(|| off.join(",")))),
            ("shaders", path_json(&self.shaders)),
            ("debug", json!(self.debug.map(<&str>::from))),
        ]
    }

    pub fn scene_options(&self) -> Result<SceneOptions> {
        let (folder, selection) = self.named.locate()?;
        // Check the sky file and the shaders now, so that an error comes before a window opens.
        if let Some(file) = self.sky.as_deref().filter(|sky| {
            sky.extension().is_some()
                && Inventory::of_folder(&folder, &mut Vec::new()).sky(sky).is_none()
        }) {
            files::open(file)?;
        }
        self.shaders.as_deref().map(crate::loading::read_shaders).transpose()?;
        Ok(SceneOptions {
            shaders: self.shaders.clone(),
            folder,
            cache: files::cache_folder(),
            selection: Selection { sky: self.sky.clone(), ..selection },
            effects: Effects::without(&self.off),
            debug: self.debug,
        })
    }

    /// Loads a city for drawing with no window, and prints any problems with the assets. The city is
    /// generated only after the options and the GPU have been checked.
    pub fn load_scene(&self, destination: &Destination) -> Result<LoadedScene> {
        let steps = RefCell::new(Vec::new());
        let begin = |step: &str| steps.borrow_mut().push((step.to_owned(), Instant::now()));
        begin("Opening the GPU");
        let (look, gpu) = (self.scene_options()?.under(destination.sky()), Gpu::headless()?);
        begin("Building the city");
        let city = Arc::new(City::generate(destination.city));
        let (scene, report) = GpuScene::new(
            &gpu,
            &look,
            self.picture_quality(),
            STILL_FORMAT,
            city.clone(),
            &|_, step| begin(step),
        )?;
        super::output::warn_of(&report.problems);
        Ok(LoadedScene {
            scene,
            city,
            effects: look.effects,
            problems: report.problems,
            steps: steps.take(),
        })
    }
}

/// A city that is ready to be drawn with no window.
pub struct LoadedScene {
    pub scene: GpuScene,
    pub city: Arc<City>,
    pub effects: Effects,
    /// The problems found in the assets, which have already been printed as warnings.
    pub problems: Vec<Problem>,
    /// Each step of the load, and when it began.
    pub steps: Vec<(String, Instant)>,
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

pub fn point(text: &str) -> Result<DVec3, &'static str> {
    let parts: Option<Vec<f64>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|it: &f64| it.abs() <= 1e5))
        .collect();
    let point = parts.and_then(|parts| parts.try_into().ok()).map(DVec3::from_array);
    point.ok_or("write three numbers of metres, each within 100 km of 0, such as 0,50,-120")
}
