//! The convex shapes that everything solid is made of.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3Swizzles};

use super::{Aabb, Beam, Hit, Polygon, Prism, Vector, at_height};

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
    Prism(Prism),
    Beam(Beam),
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
            Self::Prism(ref prism) => prism.bounds(),
            Self::Beam(ref beam) => beam.bounds(),
        }
    }

    /// The same solid as a prism, if its faces are all flat, and either level or upright.
    pub fn as_prism(&self) -> Option<Prism> {
        match self {
            Self::Box(Aabb { min, max }) => Some(Prism {
                footprint: Polygon::spanning(min.xz(), max.xz()),
                bottom: min.y,
                top: max.y,
            }),
            Self::Prism(prism) => Some(*prism),
            Self::Beam(beam) => beam.as_prism(),
            Self::Cylinder { .. } | Self::Sphere { .. } => None,
        }
    }

    /// The outward normals of the flat faces. A round shape gives those of its bounding box.
    pub fn face_normals(&self) -> ArrayVec<DVec3, { Polygon::MAX_CORNERS + 2 }> {
        let both_ways = |axes: [DVec3; 3]| axes.into_iter().flat_map(|it| [it, -it]).collect();
        match self {
            Self::Prism(prism) => prism.wall_normals().chain([DVec3::Y, DVec3::NEG_Y]).collect(),
            Self::Beam(Beam { axes, .. }) => both_ways([axes.x_axis, axes.y_axis, axes.z_axis]),
            _ => both_ways(DVec3::AXES),
        }
    }

    /// The plane of each flat face: its outward normal, and its distance from the origin along that.
    pub fn planes(&self) -> ArrayVec<(DVec3, f64), { Polygon::MAX_CORNERS + 2 }> {
        let Aabb { min, max } = self.bounds();
        let caps = [(DVec3::Y, max.y), (DVec3::NEG_Y, -min.y)];
        let of_box = |center: DVec3, axes: [DVec3; 3], half_size: DVec3| {
            let pair = |axis: usize| {
                [axes[axis], -axes[axis]]
                    .map(|normal| (normal, normal.dot(center) + half_size[axis]))
            };
            (0..3).flat_map(pair).collect()
        };
        match self {
            Self::Box(bounds) => of_box(bounds.center(), DVec3::AXES, bounds.size() / 2.0),
            Self::Beam(Beam { center, axes, half_size }) => {
                of_box(*center, [axes.x_axis, axes.y_axis, axes.z_axis], *half_size)
            }
            Self::Prism(prism) => {
                let sides = prism.footprint.sides();
                let walls =
                    sides.map(|it| (at_height(it.normal(), 0.0), it.normal().dot(it.start)));
                walls.chain(caps).collect()
            }
            Self::Cylinder { .. } => caps.into_iter().collect(),
            Self::Sphere { .. } => ArrayVec::new(),
        }
    }

    /// The shape with every face moved out by `margin`, which may be slightly negative.
    pub fn grown(&self, margin: f64) -> Self {
        match *self {
            Self::Box(bounds) => Self::Box(bounds.grown(margin)),
            Self::Cylinder { base, radius, height } => Self::Cylinder {
                base: base - DVec3::Y * margin,
                radius: radius + margin,
                height: height + 2.0 * margin,
            },
            Self::Sphere { center, radius } => Self::Sphere { center, radius: radius + margin },
            Self::Prism(ref prism) => Self::Prism(prism.grown(margin)),
            Self::Beam(ref beam) => Self::Beam(beam.grown(margin)),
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
            Self::Prism(Prism { ref footprint, bottom, top }) => {
                let (distance, normal) = footprint.nearest_side(point.xz());
                combine([
                    Hit { distance, normal: at_height(normal, 0.0) },
                    beyond_slab(DVec3::Y, point.y - top, bottom - point.y),
                ])
            }
            Self::Beam(ref beam) => {
                let local = beam.to_local(point - beam.center);
                let hit = Self::Box(beam.local_box()).nearest_surface(local);
                Hit { normal: beam.axes * hit.normal, ..hit }
            }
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
