//! The flags that say how the city is drawn, and the loading of a scene with no window.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use glam::UVec2;
use serde_json::{Value, json};
use strum::VariantArray;

use super::choice::one_of;
use super::options::{NamedLookOption, path_json, size};
use super::output::tell;
use crate::assets::{Inventory, Problem, Selection};
use crate::city::City;
use crate::files;
use crate::frame::{DebugView, Effect, Effects};
use crate::game::Destination;
use crate::loading::{GpuScene, SceneOptions};
use crate::render::{Gpu, Quality, STILL_FORMAT, Sources};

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
        self.shaders.as_deref().map(check_shaders).transpose()?;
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

/// Fails if the shaders in `folder` do not compile, and warns of any there that would not be read.
fn check_shaders(folder: &Path) -> Result<()> {
    crate::loading::read_shaders(folder)?;
    let known: Vec<String> = Sources::default().files().into_keys().map(files::name_of).collect();
    for path in files::entries(folder)?.iter().filter(|it| files::has_extension(it, &["wgsl"])) {
        let name = files::name_of(path);
        if !known.contains(&name) {
            let hint = files::misspelling_hint(&name, known.iter().map(String::as_str));
            tell(format_args!("warning: {}: no shader has this name{hint}", path.display()));
        }
    }
    Ok(())
}
