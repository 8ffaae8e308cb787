//! A bounding-volume hierarchy over the solids.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Layers, Solid};
use crate::math::{Aabb, Ray};

pub struct Tree {
    /// Depth first: a branch's first child follows it.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Aabb,
    /// Every layer below, so that a hook's ray skips whole streets of clutter.
    layers: Layers,
    kind: Kind,
}

enum Kind {
    Leaf { solid: u32 },
    Branch { second: u32, axis: u8 },
}

struct Item {
    bounds: Aabb,
    layers: Layers,
    solid: u32,
}

/// Splitting at the median keeps the depth to the logarithm of the count.
type Stack = ArrayVec<u32, 64>;

impl Tree {
    pub fn new(solids: &[Solid]) -> Self {
        let item = |(solid, it): (u32, &Solid)| Item {
            bounds: it.shape.bounds(),
            layers: Layers::of(it.layer),
            solid,
        };
        let mut items: Vec<Item> = (0..).zip(solids).map(item).collect();
        let mut tree = Self { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.grow(&mut items);
        }
        tree
    }

    /// Offers each solid near `ray` to `visit`, near ones first. It answers how far still matters.
    pub fn along(
        &self,
        ray: Ray,
        padding: f64,
        layers: Layers,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        // Finite, so that a ray lying in a face gives no 0 × ∞.
        let inverse = ray.direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        // The extra keeps rounding from hiding a solid that the exact test would hit.
        let padding = padding + 1e-6;
        let (mut reach, mut stack) = (ray.length, self.root());
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            let low = (node.bounds.min - padding - ray.origin) * inverse;
            let high = (node.bounds.max + padding - ray.origin) * inverse;
            let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
            if !node.layers.meets(layers) || enter > leave || enter > reach || leave < 0.0 {
                continue;
            }
            match node.kind {
                Kind::Leaf { solid } => reach = visit(solid as usize),
                Kind::Branch { second, axis } if inverse[usize::from(axis)] < 0.0 => {
                    stack.extend([index + 1, second]);
                }
                Kind::Branch { second, .. } => stack.extend([second, index + 1]),
            }
        }
    }

    pub fn overlapping(&self, region: Aabb, layers: Layers, mut visit: impl FnMut(usize)) {
        let mut stack = self.root();
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            if node.layers.meets(layers) && node.bounds.overlaps(&region) {
                match node.kind {
                    Kind::Leaf { solid } => visit(solid as usize),
                    Kind::Branch { second, .. } => stack.extend([second, index + 1]),
                }
            }
        }
    }

    fn root(&self) -> Stack {
        self.nodes.first().map(|_| 0).into_iter().collect()
    }

    fn grow(&mut self, items: &mut [Item]) {
        let bounds = items.iter().map(|item| item.bounds).fold(Aabb::EMPTY, Aabb::union);
        let layers = items.iter().map(|item| item.layers).fold(Layers::default(), Layers::union);
        let index = self.nodes.len();
        self.nodes.push(Node { bounds, layers, kind: Kind::Leaf { solid: items[0].solid } });
        if items.len() == 1 {
            return;
        }
        let centers = items.iter().map(|item| Aabb::around(item.bounds.center(), DVec3::ZERO));
        let axis = centers.fold(Aabb::EMPTY, Aabb::union).size().max_position();
        let middle = items.len() / 2;
        let place = |item: &Item| item.bounds.center()[axis];
        items.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)));
        let (low, high) = items.split_at_mut(middle);
        self.grow(low);
        self.nodes[index].kind = Kind::Branch { second: self.nodes.len() as u32, axis: axis as u8 };
        self.grow(high);
    }
}
