//! Decides which materials each block may use, from its district and the choices in `look.toml`.

use std::collections::BTreeMap;

use glam::{DVec3, UVec2, Vec3Swizzles};

use crate::assets::{Catalogue, DistrictName, LookFile};
use crate::city::grid::{Grid, PITCH};
use crate::city::{District, Zoning};

#[derive(Clone, PartialEq)]
pub struct DistrictMaterials {
    pub grid: Grid,
    /// The district of each block, row by row.
    districts: Vec<DistrictName>,
    /// The materials that each district may use.
    catalogues: BTreeMap<DistrictName, Catalogue>,
}

impl DistrictMaterials {
    pub fn new(zoning: &Zoning, catalogue: &Catalogue, look: &LookFile) -> Self {
        let district = |block: UVec2| match zoning.district(block) {
            District::Downtown | District::Landmark(_) => DistrictName::Downtown,
            District::Avenue => DistrictName::Avenues,
            District::Midtown => DistrictName::Midtown,
            District::OldTown => DistrictName::OldTown,
            District::Park => DistrictName::Park,
        };
        let narrowed = |district: DistrictName| {
            catalogue.narrowed(look.districts.get(&district).map_or(&[], |choices| &choices.scans))
        };
        Self {
            grid: zoning.grid,
            districts: zoning.grid.all_blocks().map(district).collect(),
            catalogues: DistrictName::ALL.map(|district| (district, narrowed(district))).into(),
        }
    }

    /// Lets every block use any material in `catalogue`.
    pub fn unrestricted(grid: Grid, catalogue: &Catalogue) -> Self {
        Self::new(&Zoning::new(0, grid), catalogue, &LookFile::default())
    }

    /// The district at `place`. Outside the city, this is the district of the nearest block.
    pub fn district_at(&self, place: DVec3) -> DistrictName {
        let block = ((place.xz() - self.grid.street(0)) / PITCH)
            .as_uvec2()
            .min(UVec2::splat(self.grid.blocks - 1));
        self.districts[(block.y * self.grid.blocks + block.x) as usize]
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
