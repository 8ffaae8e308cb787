//! Districts, and the map that says which one each point of the city is in.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::math::Polygon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum District {
    /// Towers, most of which fill a whole block.
    Downtown,
    /// An unbroken wall of tall buildings, for long chains of swings.
    Avenue,
    Midtown,
    /// Low streets, for quick short swings.
    #[default]
    OldTown,
    Park,
    /// A block that one of the tallest towers has to itself.
    Landmark,
}

/// A raster of square cells, centred on the origin.
#[derive(Clone, Default, PartialEq)]
pub struct DistrictMap {
    /// The side of a cell (m).
    cell: f64,
    /// The number of cells along each side of the map.
    side: u32,
    cells: Vec<District>,
}

impl DistrictMap {
    pub fn new(cell: f64, side: u32) -> Self {
        Self { cell, side, cells: vec![District::default(); (side * side) as usize] }
    }

    /// Puts the cells whose centres are inside `area` in `district`.
    pub fn paint(&mut self, area: &Polygon, district: District) {
        let [min, max] = area.bounds().map(|corner| self.cell_of(corner));
        for (x, z) in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
            let center = (UVec2::new(x, z).as_dvec2() + 0.5) * self.cell + self.origin();
            if area.contains(center) {
                self.cells[(z * self.side + x) as usize] = district;
            }
        }
    }

    /// Outside the map, this is the district of the nearest cell.
    pub fn at(&self, point: DVec3) -> District {
        let cell = self.cell_of(point.xz());
        self.cells.get((cell.y * self.side + cell.x) as usize).copied().unwrap_or_default()
    }

    fn origin(&self) -> f64 {
        -self.cell * f64::from(self.side) / 2.0
    }

    fn cell_of(&self, point: DVec2) -> UVec2 {
        let last = UVec2::splat(self.side.saturating_sub(1));
        ((point - self.origin()) / self.cell).as_uvec2().min(last)
    }
}
