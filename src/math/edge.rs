//! The edges that a rope can bend over. To a rope, a round tower is a many-sided prism.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::{Aabb, Beam, Prism, Shape, at_height, trig};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub start: DVec3,
    /// A unit vector.
    pub direction: DVec3,
    pub length: f64,
    /// The outward normals of the two faces that meet here.
    pub faces: [DVec3; 2],
}

/// How far a side of the prism lies inside its cylinder (m). A smaller value gives a rope more
/// bends for each turn round a tower.
const FACET_DEPTH: f64 = 0.02;
/// How far a rope may sink into a face before it counts as blocked (m). At zero, rounding would
/// block every span that lies along a face.
const GRAZE_DEPTH: f64 = 1e-4;

impl Edge {
    fn between(start: DVec3, end: DVec3, faces: [DVec3; 2]) -> Self {
        let (direction, length) = (end - start).normalize_and_length();
        Self { start, direction, length, faces }
    }

    pub fn at(&self, along: f64) -> DVec3 {
        self.start + self.direction * along
    }

    /// The unit vector that points away from both faces.
    pub fn outward(&self) -> DVec3 {
        (self.faces[0] + self.faces[1]).normalize()
    }

    /// Where the edge passes through the plane through `point` with `normal`.
    pub fn crossing(&self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let along = (point - self.start).dot(normal) / self.direction.dot(normal);
        (-1e-9..=self.length + 1e-9).contains(&along).then(|| self.at(along))
    }
}

impl Shape {
    /// The shape's edges. A sphere has none, so it can only be clutter.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let count = match *self {
            Self::Box(_) | Self::Beam(_) => 12,
            Self::Prism(ref prism) => 3 * prism.footprint.corners().len(),
            Self::Cylinder { radius, .. } => 3 * facet_count(radius),
            Self::Sphere { .. } => 0,
        };
        (0..count).filter_map(move |index| match *self {
            Self::Box(bounds) => Some(box_edge(bounds, index)),
            Self::Cylinder { base, radius, height } => {
                Some(cylinder_edge(base, radius, height, index))
            }
            Self::Prism(ref prism) => Some(prism_edge(prism, index)),
            Self::Beam(ref beam) => Some(beam_edge(beam, index)),
            Self::Sphere { .. } => None,
        })
    }

    /// The shape shrunk slightly, to the part that no rope may enter. A span between two edges of
    /// one face stays outside it.
    pub fn core(&self) -> Self {
        match *self {
            Self::Box(_) | Self::Prism(_) | Self::Beam(_) => self.grown(-GRAZE_DEPTH),
            Self::Cylinder { base, radius, height } => Self::Cylinder {
                base: base + DVec3::Y * GRAZE_DEPTH,
                radius: (radius - FACET_DEPTH - GRAZE_DEPTH).max(radius * 0.9),
                height: height - 2.0 * GRAZE_DEPTH,
            },
            Self::Sphere { .. } => *self,
        }
    }
}

/// The number of sides of the prism for a cylinder. A side that spans an angle 2a lies r (1 - cos
/// a) <= r a² / 2 inside the circle.
fn facet_count(radius: f64) -> usize {
    ((PI * (radius / (2.0 * FACET_DEPTH)).sqrt()).ceil() as usize).max(8)
}

fn box_edge(bounds: Aabb, index: usize) -> Edge {
    let axis = index / 4;
    let mut start = bounds.min;
    let faces = [1, 2].map(|turn| {
        let side = (axis + turn) % 3;
        if index & turn == 0 {
            return -DVec3::AXES[side];
        }
        start[side] = bounds.max[side];
        DVec3::AXES[side]
    });
    Edge { start, direction: DVec3::AXES[axis], length: bounds.size()[axis], faces }
}

fn beam_edge(beam: &Beam, index: usize) -> Edge {
    let local = box_edge(beam.local_box(), index);
    Edge {
        start: beam.center + beam.axes * local.start,
        direction: beam.axes * local.direction,
        length: local.length,
        faces: local.faces.map(|normal| beam.axes * normal),
    }
}

/// Each side of the footprint gives three edges: the upright one at its end, and then those along
/// the bottom and the top.
fn prism_edge(&Prism { ref footprint, bottom, top }: &Prism, index: usize) -> Edge {
    let side = footprint.side(index / 3);
    let wall = at_height(side.normal(), 0.0);
    let level = |height: f64, cap: DVec3| Edge {
        start: at_height(side.start, height),
        direction: at_height(side.direction(), 0.0),
        length: side.length(),
        faces: [wall, cap],
    };
    match index % 3 {
        0 => Edge {
            start: at_height(side.end, bottom),
            direction: DVec3::Y,
            length: top - bottom,
            faces: [wall, at_height(footprint.side(index / 3 + 1).normal(), 0.0)],
        },
        1 => level(bottom, DVec3::NEG_Y),
        _ => level(top, DVec3::Y),
    }
}

fn cylinder_edge(base: DVec3, radius: f64, height: f64, index: usize) -> Edge {
    let step = TAU / facet_count(radius) as f64;
    let outward = |offset: f64| trig::heading(((index / 3) as f64 + offset) * step);
    let (foot, up) = (base + outward(0.0) * radius, DVec3::Y * height);
    let next_foot = || base + outward(1.0) * radius;
    match index % 3 {
        0 => Edge::between(foot, foot + up, [outward(-0.5), outward(0.5)]),
        1 => Edge::between(foot, next_foot(), [outward(0.5), DVec3::NEG_Y]),
        _ => Edge::between(foot + up, next_foot() + up, [outward(0.5), DVec3::Y]),
    }
}
