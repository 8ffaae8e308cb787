//! A four-wide bounding volume hierarchy (BVH) over the solids. Each node tests its four children
//! at once with SIMD.
//!
//! The BVH only selects the solids that get an exact test, so its shape never affects a ray's
//! result.

mod split;

use arrayvec::ArrayVec;
use glam::DVec3;
use split::Item;
use wide::f64x4;

use super::{Layers, Solid};
use crate::math::{Aabb, Ray};

pub struct Bvh {
    /// The root is first.
    nodes: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    /// The least and the greatest x, y and z of each child.
    bounds: [[f64x4; 3]; 2],
    /// Every layer below each child, so that a hook's ray skips whole streets of clutter. A missing
    /// child has none.
    layers: [Layers; 4],
    /// Each child's index: of a node, or of a solid if the [`LEAF`] bit is set.
    children: [u32; 4],
}

const LEAF: u32 = 1 << 31;
/// The traversal stack's size. Three children wait at each level, and `split` keeps the levels
/// under 56.
const STACK_SIZE: usize = 3 * 56 + 1;

impl Bvh {
    pub fn new(solids: &[Solid]) -> Self {
        let item =
            |(solid, it): (u32, &Solid)| Item { bounds: it.shape.bounds(), layer: it.layer, solid };
        let mut items: Vec<Item> = (0..).zip(solids).map(item).collect();
        let mut bvh = Self { nodes: Vec::with_capacity(items.len() / 2) };
        bvh.grow(&mut items, 0);
        bvh
    }

    /// Calls `visit` with each solid near `ray`, roughly nearest first. `visit` returns the
    /// distance beyond which solids no longer matter.
    pub fn along(
        &self,
        ray: Ray,
        padding: f64,
        layers: Layers,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        // The inverse is kept finite, so that a ray lying in a face gives no 0 × ∞.
        let inverse = ray.direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        // The extra micrometre keeps rounding from hiding a solid that the exact test would hit.
        let margin = inverse.signum() * (padding + 1e-6);
        let [near, far] = [ray.origin + margin, ray.origin - margin];
        let entered_by = inverse.to_array().map(|part| usize::from(part < 0.0));

        let (mut reach, mut stack) = (ray.length, ArrayVec::<(u32, f64), STACK_SIZE>::new());
        stack.push((0, 0.0));
        while let Some((child, distance)) = stack.pop() {
            if distance > reach {
                continue;
            }
            if child & LEAF != 0 {
                reach = visit((child & !LEAF) as usize);
                continue;
            }
            let node = &self.nodes[child as usize];
            let (mut enter, mut leave) = (f64x4::ZERO, f64x4::splat(reach));
            for (axis, side) in entered_by.into_iter().enumerate() {
                enter = enter.fast_max((node.bounds[side][axis] - near[axis]) * inverse[axis]);
                leave = leave.fast_min((node.bounds[1 - side][axis] - far[axis]) * inverse[axis]);
            }
            let first = stack.len();
            for lane in node.lanes(enter.simd_le(leave).to_bitmask(), layers) {
                // An insertion sort puts the nearest child on top of the stack.
                let (entry, mut place) =
                    ((node.children[lane], enter.as_array()[lane]), stack.len());
                stack.push(entry);
                while place > first && stack[place - 1].1 < entry.1 {
                    stack.swap(place - 1, place);
                    place -= 1;
                }
            }
        }
    }

    pub fn overlapping(&self, region: Aabb, layers: Layers, mut visit: impl FnMut(usize)) {
        let mut stack = ArrayVec::<u32, STACK_SIZE>::from_iter([0]);
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            let overlaps = |axis: usize| {
                let [min, max] = [region.min, region.max].map(|corner| f64x4::splat(corner[axis]));
                node.bounds[0][axis].simd_le(max) & min.simd_le(node.bounds[1][axis])
            };
            for lane in node.lanes((overlaps(0) & overlaps(1) & overlaps(2)).to_bitmask(), layers) {
                match node.children[lane] {
                    leaf if leaf & LEAF != 0 => visit((leaf & !LEAF) as usize),
                    branch => stack.push(branch),
                }
            }
        }
    }

    /// Adds a node for `items`, and returns its bounds and its layers.
    fn grow(&mut self, items: &mut [Item], level: u32) -> (Aabb, Layers) {
        let index = self.nodes.len();
        self.nodes.push(Node {
            bounds: [[f64x4::ZERO; 3]; 2],
            layers: Default::default(),
            children: [0; 4],
        });
        let mut whole = (Aabb::EMPTY, Layers::default());
        for (lane, part) in split::in_four(items, level).into_iter().enumerate() {
            let (child, (bounds, layers)) = match part {
                [] => continue,
                [item] => (item.solid | LEAF, (item.bounds, Layers::of(item.layer))),
                _ => (self.nodes.len() as u32, self.grow(part, level + 1)),
            };
            let node = &mut self.nodes[index];
            (node.children[lane], node.layers[lane]) = (child, layers);
            for axis in 0..3 {
                node.bounds[0][axis].as_mut_array()[lane] = bounds.min[axis];
                node.bounds[1][axis].as_mut_array()[lane] = bounds.max[axis];
            }
            whole = (whole.0.union(bounds), whole.1.union(layers));
        }
        whole
    }
}

impl Node {
    /// The children whose bit is set in `met`, and that have any of `layers`.
    fn lanes(&self, met: u32, layers: Layers) -> impl Iterator<Item = usize> {
        let mut left = (0..4)
            .fold(0, |bits, lane| bits | u32::from(self.layers[lane].meets(layers)) << lane)
            & met;
        std::iter::from_fn(move || {
            let lane = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            (lane < 4).then_some(lane)
        })
    }
}
