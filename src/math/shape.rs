//! The convex shapes that everything solid is made of.

use glam::DVec3;

use super::{Aabb, Hit, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box(Aabb),
    /// An upright cylinder that stands on `base`.
    Cylinder {
        base: DVec3,
        radius: f64,
        height: f64,
    },
    Sphere {
        center: DVec3,
        radius: f64,
    },
}

impl Shape {
    pub fn bounds(&self) -> Aabb {
        match *self {
            Self::Box(bounds) => bounds,
            Self::Cylinder { base, radius, height } => Aabb {
                min: base - DVec3::new(radius, 0.0, radius),
                max: base + DVec3::new(radius, height, radius),
            },
            Self::Sphere { center, radius } => Aabb::around(center, DVec3::splat(radius)),
        }
    }

    /// The signed distance from the surface to `point`, negative inside, and the outward normal.
    pub fn nearest_surface(&self, point: DVec3) -> Hit {
        match *self {
            Self::Box(Aabb { min, max }) => combine([0, 1, 2].map(|axis| {
                beyond_slab(DVec3::AXES[axis], point[axis] - max[axis], min[axis] - point[axis])
            })),
            Self::Cylinder { base, radius, height } => combine([
                beyond_radius((point - base).level(), radius),
                beyond_slab(DVec3::Y, point.y - base.y - height, base.y - point.y),
            ]),
            Self::Sphere { center, radius } => beyond_radius(point - center, radius),
        }
    }
}

fn beyond_slab(axis: DVec3, above: f64, below: f64) -> Hit {
    Hit { distance: above.max(below), normal: if above > below { axis } else { -axis } }
}

fn beyond_radius(offset: DVec3, radius: f64) -> Hit {
    let (normal, distance) = offset.normalize_and_length();
    Hit { distance: distance - radius, normal }
}

/// The signed distance to the intersection of regions whose normals are at right angles.
fn combine<const N: usize>(regions: [Hit; N]) -> Hit {
    let outside: DVec3 = regions.iter().map(|hit| hit.normal * hit.distance.max(0.0)).sum();
    let (normal, distance) = outside.normalize_and_length();
    if distance > 0.0 {
        return Hit { distance, normal };
    }
    regions.into_iter().fold(regions[0], |a, b| if b.distance > a.distance { b } else { a })
}
