//! The scene's pieces, gathered by block.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::frame::{Instance, Item, Model, Scene, Shading};

pub struct Chunks(pub(super) Vec<Chunk>);

/// The pieces of about one block.
pub struct Chunk {
    pub bounds: [Vec3; 2],
    /// The one with the largest piece first.
    pub lists: Vec<List>,
    /// The boxes in it that are solid from the ground up.
    pub buildings: Vec<[Vec3; 2]>,
    is_backdrop: bool,
}

pub struct List {
    pub shading: Shading,
    pub model: Model,
    /// The height of its highest point.
    pub top: f32,
    /// Largest first, so that what shows from a distance is a prefix.
    pub instances: Vec<Instance>,
    /// Of each instance: the side of a square as large as its largest face.
    pub breadths: Vec<f32>,
}

impl Chunks {
    pub fn new(scene: &Scene) -> Self {
        let gathered = |items: &[Item], is_backdrop: bool| {
            let mut cells: BTreeMap<_, Vec<Item>> = BTreeMap::new();
            // The far shores are sparse, and are never seen from close by.
            let side = scene.streets.pitch * if is_backdrop { 3.0 } else { 1.0 };
            for item in items {
                let cell = ((item.instance.center - scene.streets.first) / side).floor().as_ivec3();
                cells.entry([cell.x, cell.z]).or_default().push(*item);
            }
            cells.into_values().map(move |items| Chunk::new(items, is_backdrop, scene))
        };
        Self(gathered(&scene.items, false).chain(gathered(&scene.backdrop, true)).collect())
    }

    /// The bounds of each chunk that is not across the water.
    pub fn island(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.0.iter().filter(|chunk| !chunk.is_backdrop).map(|chunk| chunk.bounds)
    }
}

impl Chunk {
    fn new(mut items: Vec<Item>, is_backdrop: bool, scene: &Scene) -> Self {
        let area =
            |item: &Item| item.instance.size.element_product() / item.instance.size.min_element();
        let kind = |item: &Item| (item.shading, item.model);
        items.sort_by(|a, b| kind(a).cmp(&kind(b)).then_with(|| area(b).total_cmp(&area(a))));
        let list = |alike: &[Item]| List {
            shading: alike[0].shading,
            model: alike[0].model,
            top: bounds(alike)[1].y,
            instances: alike.iter().map(|item| item.instance).collect(),
            breadths: alike.iter().map(|item| area(item).sqrt()).collect(),
        };
        let mut lists: Vec<List> = items.chunk_by(|a, b| kind(a) == kind(b)).map(list).collect();
        lists.sort_by(|a, b| b.breadths[0].total_cmp(&a.breadths[0]));

        // The skyline leaves out bridges, which have windows too.
        let walls = items
            .iter()
            .filter(|item| kind(item) == (Shading::Windows, Model::Box) && !is_backdrop);
        let buildings = walls
            .map(|item| item.instance.bounds())
            .filter(|[min, max]| scene.skyline.height_at(min.midpoint(*max)) > max.y - 1.0);
        Self { bounds: bounds(&items), buildings: buildings.collect(), lists, is_backdrop }
    }
}

fn bounds(items: &[Item]) -> [Vec3; 2] {
    let each = items.iter().map(|item| item.instance.bounds());
    each.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], [low, high]| {
        [min.min(low), max.max(high)]
    })
}
