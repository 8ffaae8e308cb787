//! Divides solids among a BVH node's children, by the binned surface area heuristic (SAH).

use crate::math::Aabb;
use crate::world::Layer;

pub struct Item {
    pub bounds: Aabb,
    pub layer: Layer,
    pub solid: u32,
}

const BINS: usize = 8;
/// A cut is chosen from a sample of about this many items.
const SAMPLES: usize = 48;
/// Below this level every cut is in half, so that no arrangement of solids can make the tree deep.
const MAX_SAH_DEPTH: u32 = 24;

pub fn in_four(items: &mut [Item], level: u32) -> [&mut [Item]; 4] {
    let [[a, b], [c, d]] = match items.len() {
        ..=4 => {
            let mut singles = items.chunks_mut(1);
            return std::array::from_fn(|_| singles.next().unwrap_or_default());
        }
        _ => in_two(items, level).map(|half| in_two(half, level)),
    };
    [a, b, c, d]
}

fn in_two(items: &mut [Item], level: u32) -> [&mut [Item]; 2] {
    // The root separates the clutter from the rest, because a hook's ray ignores clutter.
    let mut count =
        if level == 0 { partition(items, |item| item.layer == Layer::Clutter) } else { 0 };
    if (count == 0 || count == items.len()) && level < MAX_SAH_DEPTH {
        count = cheapest_cut(items)
            .map_or(0, |(axis, place)| partition(items, |item| item.bounds.center()[axis] < place));
    }
    let count = if count == 0 || count == items.len() { items.len() / 2 } else { count };
    items.split_at_mut(count).into()
}

/// The axis and position of the cut with the lowest SAH cost. A ray hits a box in proportion to its
/// surface area, so the cost is the sum over both sides of area × count.
fn cheapest_cut(items: &[Item]) -> Option<(usize, f64)> {
    let samples = || items.iter().step_by(items.len() / SAMPLES + 1).map(|item| item.bounds);
    let span = samples().fold(Aabb::EMPTY, |span, bounds| {
        span.union(Aabb::spanning(bounds.center(), bounds.center()))
    });
    let (mut bins, step) = ([[(Aabb::EMPTY, 0.0); BINS]; 3], span.size() / BINS as f64);
    for bounds in samples() {
        let places = ((bounds.center() - span.min) / step).to_array();
        for (bins, place) in bins.iter_mut().zip(places) {
            let bin = &mut bins[(place as usize).min(BINS - 1)];
            *bin = (bin.0.union(bounds), bin.1 + 1.0);
        }
    }
    let running_cost = |sum: &mut (Aabb, f64), bin: &(Aabb, f64)| {
        *sum = (sum.0.union(bin.0), sum.1 + bin.1);
        let size = sum.0.size();
        if sum.1 == 0.0 {
            f64::INFINITY
        } else {
            (size.x * size.y + size.y * size.z + size.z * size.x) * sum.1
        }
    };
    let mut best = (f64::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let (mut low, mut high) = ((Aabb::EMPTY, 0.0), (Aabb::EMPTY, 0.0));
        let below: [f64; BINS] = std::array::from_fn(|bin| running_cost(&mut low, &bins[bin]));
        for cut in (1..BINS).rev() {
            let cost = below[cut - 1] + running_cost(&mut high, &bins[cut]);
            if cost < best.0 {
                best = (cost, Some((axis, span.min[axis] + step[axis] * cut as f64)));
            }
        }
    }
    best.1
}

/// Moves the items for which `is_first` is true to the front, and counts them.
fn partition(items: &mut [Item], is_first: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        if is_first(&items[index]) {
            items.swap(count, index);
            count += 1;
        }
    }
    count
}
