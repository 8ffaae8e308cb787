//! Upright prisms: a convex footprint, raised between two heights.

use glam::DVec3;

use super::{Aabb, Polygon, at_height};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prism {
    pub footprint: Polygon,
    /// The heights of the underside and of the top (m).
    pub bottom: f64,
    pub top: f64,
}

impl Prism {
    pub fn bounds(&self) -> Aabb {
        let [min, max] = self.footprint.bounds();
        Aabb { min: at_height(min, self.bottom), max: at_height(max, self.top) }
    }

    /// The prism with every face moved out by `margin`, which may be slightly negative.
    pub fn grown(&self, margin: f64) -> Self {
        Self {
            footprint: self.footprint.grown(margin),
            bottom: self.bottom - margin,
            top: self.top + margin,
        }
    }

    /// The outward normal of each wall.
    pub fn wall_normals(&self) -> impl Iterator<Item = DVec3> {
        self.footprint.sides().map(|side| at_height(side.normal(), 0.0))
    }
}
