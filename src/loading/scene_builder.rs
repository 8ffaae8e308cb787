//! Builds the renderer's textures and meshes from a city and an assets folder. On a reload, only
//! the parts whose sources changed are built again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::{ProgressReporter, SceneOptions};
use crate::assets::{
    BakeSettings, Catalogue, ChangedAssets, DistrictAssets, DistrictName, Library, LookParams,
    Problem, Prop, sky,
};
use crate::city::City;
use crate::frame::{DebugView, Effect, Visibility};
use crate::render::{CityMaps, Gpu, PropMeshes, Quality, SkyMaps, SurfaceMaps, Swap};
use crate::view::{self, DistrictMaterials, MaterialPicker, PlacedProps};

pub struct SceneBuilder {
    gpu: Gpu,
    city: Arc<City>,
    library: Library,
    quality: Quality,
    debug: Option<DebugView>,
    catalogue: Catalogue,
    props: Vec<Prop>,
    /// The districts' material choices at the last build.
    districts: BTreeMap<DistrictName, DistrictAssets>,
    material_picker: Option<Arc<MaterialPicker>>,
    visibility: Option<Arc<Visibility>>,
}

/// What a load tells the game about the assets.
pub struct LoadReport {
    pub look_params: LookParams,
    pub skies: Vec<String>,
    pub material_picker: Arc<MaterialPicker>,
    pub problems: Vec<Problem>,
    /// How many assets were baked because the cache did not have them.
    pub baked: usize,
}

impl SceneBuilder {
    pub fn new(gpu: &Gpu, city: Arc<City>, options: &SceneOptions, quality: Quality) -> Self {
        let bake = BakeSettings {
            fold_variance: options.effects.has(Effect::Variance),
            ..view::bake_settings(quality.texture_size())
        };
        Self {
            library: Library::new(options.folder.clone(), bake, options.cache.as_deref()),
            gpu: gpu.clone(),
            debug: options.debug,
            catalogue: Catalogue::default(),
            props: Vec::new(),
            districts: BTreeMap::new(),
            material_picker: None,
            visibility: None,
            city,
            quality,
        }
    }

    /// Reads the assets and uploads them. The first call returns every resource; later calls
    /// return only what changed.
    pub fn build(
        &mut self,
        sky: Option<&Path>,
        progress: ProgressReporter,
    ) -> Result<(Swap, LoadReport)> {
        progress(0.15, "Painting the sky and the windows");
        let ChangedAssets { sky, surfaces, props, problems, baked } = self.library.refresh(sky)?;
        let Self { gpu, city, library: Library { look_file, inventory, .. }, .. } = self;
        let sky = sky.map(|sky| gpu.upload(|| SkyMaps::new(gpu, &sky)));
        let mut swap = Swap { sky, ..Swap::default() };
        if let Some(surfaces) = surfaces {
            swap.surfaces = Some(gpu.upload(|| SurfaceMaps::new(gpu, &surfaces)));
            self.catalogue = surfaces.catalogue;
        }

        progress(0.7, "Bouncing the light");
        let props_changed = props.is_some() || self.districts != look_file.districts;
        if let Some(props) = props {
            self.props = props;
        }
        self.districts.clone_from(&look_file.districts);
        let district_materials =
            DistrictMaterials::new(&city.plan.districts, &self.catalogue, look_file);
        let material_picker = match self.material_picker.take().filter(|_| !props_changed) {
            Some(material_picker) if material_picker.district_materials == district_materials => {
                material_picker
            }
            previous => {
                let placed_props =
                    previous.map(|previous| previous.placed_props.clone()).unwrap_or_else(|| {
                        let PlacedProps { items, models } = view::place_props(
                            city,
                            &district_materials,
                            look_file,
                            &self.props,
                            self.quality.prop_triangles(),
                        );
                        swap.props = Some(gpu.upload(|| PropMeshes::new(gpu, &models)));
                        items
                    });
                let mut scene = view::scene(
                    &city.plan,
                    &district_materials,
                    self.visibility.take(),
                    self.debug,
                );
                // The layers view shows colliders, and props have none.
                scene
                    .items
                    .extend(placed_props.iter().filter(|_| self.debug != Some(DebugView::Layers)));
                swap.city = Some(gpu.upload(|| CityMaps::new(gpu, &scene)));
                self.visibility = Some(scene.visibility);
                Arc::new(MaterialPicker {
                    district_materials,
                    placed_props,
                    prop_names: self.props.iter().map(|prop| prop.name.clone()).collect(),
                })
            }
        };
        self.material_picker = Some(material_picker.clone());
        Ok((
            swap,
            LoadReport {
                look_params: look_file.params,
                skies: sky::names(inventory),
                material_picker,
                problems,
                baked,
            },
        ))
    }
}
