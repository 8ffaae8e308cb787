//! Which surfaces each block may wear, by its district and the artist's direction.

use std::collections::BTreeMap;

use glam::{DVec3, UVec2, Vec3Swizzles};

use crate::assets::{Catalogue, DistrictName, LookFile};
use crate::city::grid::{Grid, PITCH};
use crate::city::{District, Zoning};

#[derive(Clone, PartialEq)]
pub struct DistrictMaterials {
    pub grid: Grid,
    /// Of each block, row by row.
    quarters: Vec<DistrictName>,
    outfits: BTreeMap<DistrictName, Catalogue>,
}

impl DistrictMaterials {
    pub fn new(zoning: &Zoning, catalogue: &Catalogue, direction: &LookFile) -> Self {
        let quarter = |block: UVec2| match zoning.district(block) {
            District::Downtown | District::Landmark(_) => DistrictName::Downtown,
            District::Avenue => DistrictName::Avenues,
            District::Midtown => DistrictName::Midtown,
            District::OldTown => DistrictName::OldTown,
            District::Park => DistrictName::Park,
        };
        let outfit = |quarter: DistrictName| {
            catalogue
                .narrowed(direction.districts.get(&quarter).map_or(&[], |choices| &choices.scans))
        };
        Self {
            grid: zoning.grid,
            quarters: zoning.grid.all_blocks().map(quarter).collect(),
            outfits: DistrictName::ALL.map(|quarter| (quarter, outfit(quarter))).into(),
        }
    }

    /// One in which every block may wear anything.
    pub fn even(grid: Grid, catalogue: &Catalogue) -> Self {
        Self::new(&Zoning::new(0, grid), catalogue, &LookFile::default())
    }

    /// Past the edge of the city, it is that of the nearest block.
    pub fn quarter_at(&self, place: DVec3) -> DistrictName {
        let block = ((place.xz() - self.grid.street(0)) / PITCH)
            .as_uvec2()
            .min(UVec2::splat(self.grid.blocks - 1));
        self.quarters[(block.y * self.grid.blocks + block.x) as usize]
    }

    pub fn outfit_at(&self, place: DVec3) -> &Catalogue {
        &self.outfits[&self.quarter_at(place)]
    }

    /// A district's roads are all of one scan.
    pub fn road_at(&self, place: DVec3) -> u16 {
        let roads = &self.outfit_at(place).roads;
        roads[self.quarter_at(place) as usize % roads.len()]
    }
}
