//! Builds the renderer's textures and meshes from a city and an assets folder. On a reload, only
//! the parts whose sources changed are built again.

use std::sync::Arc;

use anyhow::Result;

use super::gpu_scene::catch_gpu_errors;
use super::{ProgressReporter, SceneOptions};
use crate::assets::look::LookContents;
use crate::assets::{
    BakeSettings, Catalogue, ChangedAssets, Library, Look, Problem, Prop, Role, Selection,
    Surfaces, sky,
};
use crate::city::City;
use crate::frame::{DebugView, Effect, Visibility};
use crate::render::{CityMaps, Gpu, PropMeshes, Quality, SignMap, SkyMaps, SurfaceMaps, Swap};
use crate::view::{self, CityStyle, MaterialTable, Picker, PropLayout};

pub struct SceneBuilder {
    gpu: Gpu,
    city: Arc<City>,
    library: Library,
    quality: Quality,
    debug: Option<DebugView>,
    catalogue: Arc<Catalogue>,
    props: Vec<Prop>,
    /// What the scene was last built from.
    picker: Option<Arc<Picker>>,
    visibility: Option<Arc<Visibility>>,
    /// What the last build found wrong with the look, so that it is not reported for every edit.
    warnings: Vec<String>,
}

/// What a build starts from.
pub enum Reload {
    /// The files in the assets folder.
    Files,
    /// A look that is being edited, and the assets that are already loaded.
    Look(Box<LookContents>),
}

/// What a load tells the game about the assets.
pub struct LoadReport {
    /// The look as its file had it. `None` if the file was not read, or has a mistake.
    pub look: Option<Look>,
    /// The names of the looks, the skies and the props.
    pub looks: Vec<String>,
    pub skies: Vec<String>,
    pub props: Vec<(String, Role)>,
    pub picker: Arc<Picker>,
    pub problems: Vec<Problem>,
    /// How many assets were baked because the cache did not have them.
    pub baked: usize,
}

impl SceneBuilder {
    pub fn new(gpu: &Gpu, city: Arc<City>, options: &SceneOptions, quality: Quality) -> Self {
        let bake = BakeSettings {
            fold_variance: options.effects.has(Effect::Variance),
            memory_for_double_size: quality.memory_for_double_size(),
            ..view::bake_settings(quality.texture_size())
        };
        Self {
            library: Library::new(options.folder.clone(), bake, options.cache.as_deref()),
            gpu: gpu.clone(),
            debug: options.debug,
            catalogue: Arc::default(),
            props: Vec::new(),
            picker: None,
            visibility: None,
            warnings: Vec::new(),
            city,
            quality,
        }
    }

    pub fn set_debug_view(&mut self, debug: Option<DebugView>) {
        let [was_layers, is_layers] = [self.debug, debug].map(|it| it == Some(DebugView::Layers));
        self.picker.take_if(|_| was_layers != is_layers);
        self.debug = debug;
    }

    /// Reads the assets and uploads them. The first call must be for `Reload::Files`, and returns
    /// every resource; later calls return only what changed.
    pub fn build(
        &mut self,
        reload: Reload,
        selection: &Selection,
        progress: ProgressReporter,
    ) -> Result<(Swap, LoadReport)> {
        progress(0.15, "Painting the sky and the windows");
        let (changes, look) = match reload {
            Reload::Files => {
                let changes = self.library.refresh(selection)?;
                (changes, (!self.library.is_look_stale).then(|| self.library.look.clone()))
            }
            Reload::Look(look) => (self.library.set_look(*look, selection)?, None),
        };
        let ChangedAssets { sky, surfaces, props, mut problems, baked } = changes;
        let sky = sky.map(|sky| self.gpu.upload(|| SkyMaps::new(&self.gpu, &sky)));
        let mut swap = Swap { sky, ..Swap::default() };
        if let Some(mut surfaces) = surfaces {
            swap.surfaces = Some(self.upload_surfaces(&mut surfaces, &mut problems));
            self.catalogue = surfaces.catalogue.into();
        }

        progress(0.7, "Bouncing the light");
        let has_new_props = props.map(|props| self.props = props).is_some();
        let is_current = |last: &Arc<Picker>| {
            last.style.look == self.library.look.contents
                && swap.surfaces.is_none()
                && !has_new_props
        };
        let picker = match self.picker.clone().filter(is_current) {
            Some(picker) => picker,
            None => self.build_city(has_new_props, &mut swap, &mut problems).into(),
        };
        self.picker = Some(picker.clone());
        let report = LoadReport {
            look,
            looks: self.library.look_names.clone(),
            skies: sky::names(&self.library.inventory),
            props: self.props.iter().map(|prop| (prop.name.clone(), prop.role)).collect(),
            picker,
            problems,
            baked,
        };
        Ok((swap, report))
    }

    /// If the GPU has no room for layers of double size, the usual size is uploaded instead.
    fn upload_surfaces(&self, surfaces: &mut Surfaces, problems: &mut Vec<Problem>) -> SurfaceMaps {
        let (gpu, usual) = (&self.gpu, self.quality.texture_size());
        if surfaces.side() > usual {
            match catch_gpu_errors(gpu, || Ok(gpu.upload(|| SurfaceMaps::new(gpu, surfaces)))) {
                Ok(maps) => return maps,
                Err(_) => surfaces.shrink_to(usual),
            }
            let cause = format!(
                "the scans are drawn at {usual} pixels, because the GPU has no room for more"
            );
            problems.push(Problem::warning(&self.library.look.path, cause));
        }
        gpu.upload(|| SurfaceMaps::new(gpu, surfaces))
    }

    /// Builds the city's instances, and the props' meshes and the signs if they have changed.
    fn build_city(
        &mut self,
        has_new_props: bool,
        swap: &mut Swap,
        problems: &mut Vec<Problem>,
    ) -> Picker {
        let Self { gpu, city, library: Library { look, .. }, picker: last, .. } = self;
        let style = CityStyle::new(
            &city.plan,
            Some(city.id),
            self.catalogue.clone(),
            look.contents.clone(),
        );
        if last.as_ref().is_none_or(|last| last.style.look.signs != style.look.signs) {
            swap.signs = Some(gpu.upload(|| SignMap::new(gpu, &style.look.signs)));
        }
        let props = PropLayout::new(city, &style, &self.props, self.quality.prop_triangles());
        if has_new_props || last.as_ref().is_none_or(|last| last.props.models != props.models) {
            let models = props.build_models(&self.props);
            swap.props = Some(gpu.upload(|| PropMeshes::new(gpu, &models)));
        }
        swap.keeps_shadows = last.as_ref().is_some_and(|last| last.props.stands_like(&props));

        let mut table = MaterialTable::new(&style);
        let mut scene = view::scene(&city.plan, &mut table, self.visibility.take(), self.debug);
        // The layers view shows colliders, and props have none.
        if self.debug != Some(DebugView::Layers) {
            props.add_to(&mut scene);
        }
        swap.city = Some(gpu.upload(|| CityMaps::new(gpu, &scene)));
        self.visibility = Some(scene.visibility);

        let (warnings, last_warnings) = (table.warnings(), std::mem::take(&mut self.warnings));
        let new = warnings.iter().filter(|cause| !last_warnings.contains(cause));
        problems.extend(new.map(|cause| Problem::warning(&look.path, cause)));
        self.warnings = warnings;
        Picker { style, props }
    }
}

#[test]
fn an_edit_reads_no_file_and_rebuilds_only_the_citys_instances() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("facade")).unwrap();
    image::RgbImage::new(8, 8).save(root.path().join("facade/mine_diff.png")).unwrap();
    let options =
        SceneOptions { folder: crate::assets::AssetFolder::at(root.path()), ..Default::default() };
    let (gpu, selection) = (Gpu::headless().unwrap(), Selection::default());
    let mut builder = SceneBuilder::new(&gpu, City::newest(1, 1).into(), &options, Quality::Low);
    let look = builder.build(Reload::Files, &selection, &|_, _| {}).unwrap().1.look.unwrap();

    root.close().unwrap();
    let edit =
        crate::assets::look::Edit::set(&["everywhere".into(), "roofs".into()], "scan", "mine");
    let edited = look.edited(&[edit]).unwrap().0.contents;
    let (swap, report) =
        builder.build(Reload::Look(edited.into()), &selection, &|_, _| {}).unwrap();
    assert!(
        swap.city.is_some()
            && swap.keeps_shadows
            && report.problems.is_empty()
            && report.baked == 0
    );
    assert!(
        swap.sky.is_none()
            && swap.surfaces.is_none()
            && swap.props.is_none()
            && swap.signs.is_none()
    );
}
