//! Chooses the eight points of a route that get rings, and turns and sizes each ring.

use glam::DVec3;

use super::route::Route;
use crate::city::City;
use crate::city::plan::Mark;
use crate::math::{Aabb, Vector, trig};
use crate::world::{Layers, Ring};

pub const RINGS: usize = 8;
/// The least distance from one ring to the next, unless a passage asks for both (m).
const CLOSEST: f64 = 55.0;
/// No ring is smaller than this, however tight its place (m).
const SMALLEST: f64 = 3.0;
/// The sine of the gentlest climb or fall on which a ring lies flat.
const FLAT: f64 = 0.8;
/// A ring on a slope is tilted by this many times the slope, so that the slope can be seen from afar.
const TILT_GAIN: f64 = 2.0;
const MAX_TILT: f64 = 32.0;

pub struct Placement {
    /// The index in the route of each ring.
    pub indices: Vec<usize>,
    pub rings: Vec<Ring>,
    /// The index of the ring that a picture of the course shows.
    pub highlight: usize,
    /// Whether some ring has no room even at the smallest size.
    pub is_blocked: bool,
    /// How badly the rings are placed (m). Lower is better.
    pub cost: f64,
}

pub fn place(route: &Route, radius: f64, city: &City) -> Placement {
    let positions = route.positions();
    let candidates: Vec<Ring> =
        (0..positions.len()).map(|it| ring_at(&positions, it, radius, city)).collect();
    let indices = spread(route, &candidates, radius);
    let rings: Vec<Ring> = indices.iter().map(|&index| candidates[index]).collect();

    let is_highlight = |&index: &usize| route.points[index].mark == Mark::Highlight;
    let crowded = rings.iter().enumerate().filter(|&(index, ring)| {
        rings[..index].iter().any(|earlier| earlier.center.distance(ring.center) < 28.0)
    });
    let is_blocked = rings.iter().any(|ring| ring.radius > room_at(ring.center, radius, city));
    let cost = 1500.0 * (crowded.count() + 3 * usize::from(is_blocked)) as f64
        + rings
            .iter()
            .map(|ring| 25.0 * (radius - ring.radius) - 70.0 * interest(ring))
            .sum::<f64>();
    Placement {
        highlight: indices.iter().position(is_highlight).unwrap_or(2),
        indices,
        rings,
        is_blocked,
        cost,
    }
}

/// The indices of the points that make the gaps between rings most even, by dynamic programming. The
/// cost is the sum of the squared gaps, less a reward for each ring that is in a good place.
fn spread(route: &Route, candidates: &[Ring], radius: f64) -> Vec<usize> {
    let (distances, count) = (route.distances(), candidates.len());
    let reward = |index: usize| match route.points[index].mark {
        Mark::Highlight => 4e6,
        Mark::Ring => 1e6,
        Mark::Spare => {
            3500.0 * interest(&candidates[index]) - 2500.0 * (radius - candidates[index].radius)
        }
        Mark::Via => -1e6,
    };
    let gap_cost = |from: usize, to: usize| {
        let (gap, straight) = (
            distances[to] - distances[from],
            candidates[to].center.distance(candidates[from].center),
        );
        gap * gap + if straight < CLOSEST { 2e5 } else { 0.0 }
    };
    // Each layer has, for every point, the least cost with one more ring there, and the ring before.
    let mut layers = vec![
        (0..count).map(|it| (if it == 0 { 0.0 } else { f64::INFINITY }, 0)).collect::<Vec<_>>(),
    ];
    for ring in 0..RINGS {
        let best_before = |to: usize| {
            let costs =
                (0..to).map(|from| (layers[ring][from].0 + gap_cost(from, to) - reward(to), from));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, 0))
        };
        layers.push((0..count).map(best_before).collect());
    }
    // The route is cut off after its last ring, so what is left over has a cost too.
    let total =
        |&last: &usize| layers[RINGS][last].0 + 1200.0 * (distances[count - 1] - distances[last]);
    let mut indices = Vec::from_iter((0..count).min_by(|a, b| total(a).total_cmp(&total(b))));
    for layer in layers[2..].iter().rev() {
        indices.insert(0, layer[indices[0]].1);
    }
    indices
}

/// Counts 1 for a ring that faces off the grid, and 1 for a ring that is tilted.
fn interest(ring: &Ring) -> f64 {
    let level = ring.normal.level().normalize_or_zero().abs();
    f64::from(level.x.min(level.z) > 0.25) + f64::from(ring.normal.y.abs() > 0.36)
}

/// A ring that faces halfway between the way in and the way out, and is as large as there is room for.
fn ring_at(positions: &[DVec3], index: usize, radius: f64, city: &City) -> Ring {
    let center = positions[index];
    let [before, after] = [index.saturating_sub(1), (index + 1).min(positions.len() - 1)];
    let ways =
        [center - positions[before], positions[after] - center].map(DVec3::normalize_or_zero);
    let way = (ways[0] + ways[1]).normalize_or(DVec3::X);
    let normal = if way.y.abs() > FLAT {
        DVec3::Y * way.y.signum()
    } else {
        let (slope, most) = (trig::angles(way).y, MAX_TILT.to_radians());
        let tilt = (TILT_GAIN * slope.abs()).min(most).max(slope.abs()).copysign(slope);
        trig::raised(way.level().normalize(), tilt)
    };
    Ring { center, normal, radius: (room_at(center, radius + 0.3, city) - 0.3).max(SMALLEST) }
}

/// The distance from `point` to the nearest solid, up to `most`. A ring may stand in water.
fn room_at(point: DVec3, most: f64, city: &City) -> f64 {
    let (mut room, water) = (most, city.plan.water_level.unwrap_or(f64::MIN));
    city.world.visit(Aabb::around(point, DVec3::splat(most)), Layers::SOLID, |solid| {
        if solid.shape.bounds().max.y > water {
            room = room.min(solid.shape.nearest_surface(point).distance);
        }
    });
    room
}
