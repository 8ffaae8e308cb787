//! Finds the joints between flush solids, and makes a thin solid to fill each.
//!
//! A rope may sink a little way into any face, so two faces that touch leave a slit between them,
//! and a bend that slid into it would cut through the building. A filler lies inside the two solids
//! and overlaps both, which closes the slit and changes nothing else.

use glam::DVec3;

use super::{Layer, Layers, Solid, World};
use crate::math::{Aabb, Shape, Vector};

/// Faces that are this near to each other are flush (m).
const FLUSH: f64 = 1e-3;
/// How far a filler reaches into each solid (m). It is more than a rope can sink.
const DEPTH: f64 = 5e-3;

pub fn fillers(world: &World) -> Vec<Solid> {
    let mut fillers = Vec::new();
    for solid in world.solids.iter().filter(|solid| Layers::MASSIVE.contains(solid.layer)) {
        world.bvh.overlapping(solid.shape.bounds().grown(FLUSH), Layers::MASSIVE, |index| {
            let other = &world.solids[index].shape;
            let shapes = (0..3).filter_map(|axis| filler(&solid.shape, other, axis));
            fillers.extend(shapes.map(|shape| Solid { shape, layer: Layer::Seam }));
        });
    }
    fillers
}

/// The filler for the joint at which `low` ends and `high` begins along `axis`, if there is one.
fn filler(low: &Shape, high: &Shape, axis: usize) -> Option<Shape> {
    let (below, above) = (low.bounds(), high.bounds());
    let joint = below.max[axis];
    let mut shared = Aabb { min: below.min.max(above.min), max: below.max.min(above.max) };
    shared.min[axis] = (joint - DEPTH).max(below.min[axis]);
    shared.max[axis] = (joint + DEPTH).min(above.max[axis]);
    if (joint - above.min[axis]).abs() > FLUSH || shared.size().min_element() < DEPTH {
        return None;
    }
    if let (Shape::Box(_), Shape::Box(_)) = (low, high) {
        return Some(Shape::Box(shared));
    }
    // A cylinder is flat only at its ends, so its joint is a disc that lies within the other solid.
    [(low, high), (high, low)].into_iter().find_map(|(inner, outer)| match *inner {
        Shape::Cylinder { base, radius, .. } if axis == 1 && covers(outer, base, radius) => {
            Some(Shape::Cylinder {
                base: base.with_y(shared.min.y),
                radius,
                height: shared.size().y,
            })
        }
        _ => None,
    })
}

/// Whether the footprint of `shape` holds the whole of a level disc.
fn covers(shape: &Shape, center: DVec3, disc_radius: f64) -> bool {
    let room = match *shape {
        Shape::Box(bounds) => {
            let gaps = (center - bounds.min).min(bounds.max - center);
            gaps.x.min(gaps.z)
        }
        Shape::Cylinder { base, radius, .. } => radius - (center - base).level().length(),
        Shape::Sphere { .. } => return false,
    };
    room > disc_radius - FLUSH
}
