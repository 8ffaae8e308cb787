//! Decides which materials each block may use, from its district and the choices in `look.toml`.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::assets::{Catalogue, DistrictName, LookFile};
use crate::city::{District, DistrictMap};

#[derive(Clone, PartialEq)]
pub struct DistrictMaterials {
    districts: DistrictMap,
    /// The materials that each district may use.
    catalogues: BTreeMap<DistrictName, Catalogue>,
}

impl DistrictMaterials {
    pub fn new(districts: &DistrictMap, catalogue: &Catalogue, look: &LookFile) -> Self {
        let narrowed = |district: DistrictName| {
            catalogue.narrowed(look.districts.get(&district).map_or(&[], |choices| &choices.scans))
        };
        Self {
            districts: districts.clone(),
            catalogues: DistrictName::ALL.map(|district| (district, narrowed(district))).into(),
        }
    }

    /// Lets every block use any material in `catalogue`.
    pub fn unrestricted(catalogue: &Catalogue) -> Self {
        Self::new(&DistrictMap::default(), catalogue, &LookFile::default())
    }

    /// The district at `place`, by its name in `look.toml`.
    pub fn district_at(&self, place: DVec3) -> DistrictName {
        match self.districts.at(place) {
            District::Downtown | District::Landmark => DistrictName::Downtown,
            District::Avenue => DistrictName::Avenues,
            District::Midtown => DistrictName::Midtown,
            District::OldTown => DistrictName::OldTown,
            District::Park => DistrictName::Park,
        }
    }

    /// The materials that the district at `place` may use.
    pub fn catalogue_at(&self, place: DVec3) -> &Catalogue {
        &self.catalogues[&self.district_at(place)]
    }

    /// The texture layer of the road at `place`. All the roads of a district use the same one.
    pub fn road_at(&self, place: DVec3) -> u16 {
        let roads = &self.catalogue_at(place).roads;
        roads[self.district_at(place) as usize % roads.len()]
    }
}
