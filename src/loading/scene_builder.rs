//! Turns a city and an assets folder into what the renderer holds, redoing only what has changed.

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
    /// What the city was last dressed by.
    districts: BTreeMap<DistrictName, DistrictAssets>,
    material_picker: Option<Arc<MaterialPicker>>,
    visibility: Option<Arc<Visibility>>,
}

/// What the game should know of the assets as they now are.
pub struct LoadReport {
    pub look_params: LookParams,
    pub skies: Vec<String>,
    pub material_picker: Arc<MaterialPicker>,
    pub problems: Vec<Problem>,
    /// How many things had to be baked.
    pub baked: usize,
}

impl SceneBuilder {
    pub fn new(gpu: &Gpu, city: Arc<City>, look: &SceneOptions, quality: Quality) -> Self {
        let bake = BakeSettings {
            fold_variance: look.effects.has(Effect::Variance),
            ..view::bake_settings(quality.texture_size())
        };
        Self {
            library: Library::new(look.folder.clone(), bake, look.cache.as_deref()),
            gpu: gpu.clone(),
            debug: look.debug,
            catalogue: Catalogue::default(),
            props: Vec::new(),
            districts: BTreeMap::new(),
            material_picker: None,
            visibility: None,
            city,
            quality,
        }
    }

    /// The first swap is whole.
    pub fn refresh(
        &mut self,
        sky: Option<&Path>,
        progress: ProgressReporter,
    ) -> Result<(Swap, LoadReport)> {
        progress(0.15, "Painting the sky and the windows");
        let ChangedAssets { sky, surfaces, props, problems, baked } = self.library.refresh(sky)?;
        let Self { gpu, city, library: Library { look_file, inventory, .. }, .. } = self;
        let mut swap = Swap { sky: sky.map(|sky| SkyMaps::new(gpu, &sky)), ..Swap::default() };
        if let Some(surfaces) = surfaces {
            swap.surfaces = Some(SurfaceMaps::new(gpu, &surfaces));
            self.catalogue = surfaces.catalogue;
        }

        progress(0.7, "Bouncing the light");
        let is_refurnished = props.is_some() || self.districts != look_file.districts;
        if let Some(props) = props {
            self.props = props;
        }
        self.districts.clone_from(&look_file.districts);
        let district_materials = DistrictMaterials::new(&city.zoning, &self.catalogue, look_file);
        let material_picker = match self.material_picker.take().filter(|_| !is_refurnished) {
            Some(material_picker) if material_picker.district_materials == district_materials => {
                material_picker
            }
            older => {
                let placed_props =
                    older.map(|older| older.placed_props.clone()).unwrap_or_else(|| {
                        let PlacedProps { items, models } = view::place_props(
                            city,
                            &district_materials,
                            look_file,
                            &self.props,
                            self.quality.prop_triangles(),
                        );
                        swap.props = Some(PropMeshes::new(gpu, &models));
                        items
                    });
                let mut scene =
                    view::scene(city, &district_materials, self.visibility.take(), self.debug);
                // That view shows what is collided with, and a prop never is.
                scene
                    .items
                    .extend(placed_props.iter().filter(|_| self.debug != Some(DebugView::Layers)));
                (swap.city, self.visibility) =
                    (Some(CityMaps::new(gpu, &scene)), Some(scene.visibility));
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
