//! Finds the joints between flush solids, and makes a thin solid to fill each.
//!
//! A rope may sink a little way into any face, so two faces that touch leave a slit between them,
//! and a bend that slid into it would cut through the building. A filler lies inside the two solids
//! and overlaps both, which closes the slit and changes nothing else.

use glam::{DVec3, Vec3Swizzles};

use super::{Layer, Layers, Solid, World};
use crate::math::{Aabb, Beam, Prism, Shape, Side, Vector, at_height};

/// Faces that are this near to each other are flush (m).
const FLUSH: f64 = 1e-3;
/// How far a filler reaches into each solid (m). It is more than a rope can sink.
const DEPTH: f64 = 5e-3;

pub fn fillers(world: &World) -> Vec<Solid> {
    let mut fillers = Vec::new();
    for solid in world.solids.iter().filter(|solid| Layers::MASSIVE.contains(solid.layer)) {
        world.bvh.overlapping(solid.shape.bounds().grown(FLUSH), Layers::MASSIVE, |index| {
            let other = &world.solids[index].shape;
            let seam = |shape| Solid { shape, layer: Layer::Seam };
            match (solid.shape.as_prism(), other.as_prism()) {
                _ if std::ptr::eq(other, &solid.shape) => {}
                (Some(one), Some(another)) if is_angled(&solid.shape) || is_angled(other) => {
                    let shapes = [floor_filler(&one, &another), wall_filler(&one, &another)];
                    fillers.extend(shapes.into_iter().flatten().map(seam));
                }
                _ => fillers
                    .extend((0..3).filter_map(|axis| filler(&solid.shape, other, axis)).map(seam)),
            }
        });
    }
    fillers
}

fn is_angled(shape: &Shape) -> bool {
    matches!(shape, Shape::Prism(_) | Shape::Beam(_))
}

/// The filler for the joint at which `high` stands on `low`, if it does.
fn floor_filler(low: &Prism, high: &Prism) -> Option<Shape> {
    if (low.top - high.bottom).abs() > FLUSH {
        return None;
    }
    // Two footprints can share more corners than a polygon holds. The smaller footprint then stands
    // in, which at worst stops a rope a few millimetres above the other's top.
    let smaller = if low.footprint.area() < high.footprint.area() { low } else { high }.footprint;
    let is_crowded = low.footprint.corners().len() + high.footprint.corners().len() > 8
        && low.footprint.contains(high.footprint.center());
    let shared = low.footprint.intersection(&high.footprint).or(is_crowded.then_some(smaller))?;
    let footprint = shared.inset(DEPTH).map(|_| shared)?;
    Some(Shape::Prism(Prism { footprint, bottom: low.top - DEPTH, top: low.top + DEPTH }))
}

/// The filler for a wall of `one` that lies against a wall of `other`. Each pair of solids is met
/// twice, so only the wall that faces towards +x, or else +z, gets it.
fn wall_filler(one: &Prism, other: &Prism) -> Option<Shape> {
    let (bottom, top) = (one.bottom.max(other.bottom), one.top.min(other.top));
    let mut walls = one.footprint.sides().filter(|wall| wall.normal().to_array() > [0.0; 2]);
    let shared = walls.find_map(|wall| other.footprint.sides().find_map(|it| overlap(wall, it)))?;
    let [from, to] = [shared.start, shared.end].map(|end| at_height(end, bottom.midpoint(top)));
    (top - bottom > DEPTH).then(|| Shape::Beam(Beam::between(from, to, 2.0 * DEPTH, top - bottom)))
}

/// The stretch of `wall` that `facing` lies flush against.
fn overlap(wall: Side, facing: Side) -> Option<Side> {
    let ends = [facing.end, facing.start];
    let [from, to] = ends.map(|end| (end - wall.start).dot(wall.direction()));
    let [from, to] = [from.max(0.0), to.min(wall.length())];
    let [start, end] = [from, to].map(|along| wall.start + wall.direction() * along);
    let is_flush = ends.iter().all(|&end| wall.height_of(end).abs() < FLUSH);
    (is_flush && to - from > DEPTH).then_some(Side { start, end })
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
        Shape::Prism(_) | Shape::Beam(_) | Shape::Sphere { .. } => {
            shape.as_prism().map_or(f64::MIN, |prism| -prism.footprint.nearest_side(center.xz()).0)
        }
    };
    room > disc_radius - FLUSH
}
