//! Groups the scene's pieces into chunks of about one city block, which are culled as a whole.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::frame::{Instance, Item, Model, Scene, Shading};

pub struct Chunks(pub(super) Vec<Chunk>);

/// The pieces of about one block.
pub struct Chunk {
    pub bounds: [Vec3; 2],
    /// The lists are sorted by their largest piece, with the largest first.
    pub lists: Vec<InstanceList>,
    /// The chunk's boxes that are solid from the ground up, and so hide what is behind them.
    pub occluders: Vec<[Vec3; 2]>,
    is_backdrop: bool,
}

/// The instances in one chunk that have the same shading and mesh.
pub struct InstanceList {
    pub shading: Shading,
    pub model: Model,
    /// The height of the highest instance's top (m).
    pub top: f32,
    /// The largest come first, so the instances that show from any distance are a prefix.
    pub instances: Vec<Instance>,
    /// The size of each instance: the square root of the area of its largest face (m).
    pub sizes: Vec<f32>,
}

impl Chunks {
    pub fn new(scene: &Scene) -> Self {
        let chunked = |items: &[Item], is_backdrop: bool| {
            let mut cells: BTreeMap<_, Vec<Item>> = BTreeMap::new();
            // The far shores are sparse and never seen from close by, so their chunks are larger.
            let side = scene.streets.pitch * if is_backdrop { 3.0 } else { 1.0 };
            for item in items {
                let cell = ((item.instance.center - scene.streets.first) / side).floor().as_ivec3();
                cells.entry([cell.x, cell.z]).or_default().push(*item);
            }
            cells.into_values().map(move |items| Chunk::new(items, is_backdrop, scene))
        };
        Self(chunked(&scene.items, false).chain(chunked(&scene.backdrop, true)).collect())
    }

    /// The bounds of each chunk that is not across the water.
    pub fn island_bounds(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.0.iter().filter(|chunk| !chunk.is_backdrop).map(|chunk| chunk.bounds)
    }
}

impl Chunk {
    fn new(mut items: Vec<Item>, is_backdrop: bool, scene: &Scene) -> Self {
        let area =
            |item: &Item| item.instance.size.element_product() / item.instance.size.min_element();
        let kind = |item: &Item| (item.shading, item.model);
        items.sort_by(|a, b| kind(a).cmp(&kind(b)).then_with(|| area(b).total_cmp(&area(a))));
        let list = |alike: &[Item]| InstanceList {
            shading: alike[0].shading,
            model: alike[0].model,
            top: bounds(alike)[1].y,
            instances: alike.iter().map(|item| item.instance).collect(),
            sizes: alike.iter().map(|item| area(item).sqrt()).collect(),
        };
        let mut lists: Vec<InstanceList> =
            items.chunk_by(|a, b| kind(a) == kind(b)).map(list).collect();
        lists.sort_by(|a, b| b.sizes[0].total_cmp(&a.sizes[0]));

        // A bridge has windows too, but is open below. The skyline has no bridges, so a box counts
        // only if the skyline reaches its top.
        let walls = items
            .iter()
            .filter(|item| kind(item) == (Shading::Windows, Model::Box) && !is_backdrop);
        let buildings = walls
            .map(|item| item.instance.bounds())
            .filter(|[min, max]| scene.skyline.height_at(min.midpoint(*max)) > max.y - 1.0);
        Self { bounds: bounds(&items), occluders: buildings.collect(), lists, is_backdrop }
    }
}

fn bounds(items: &[Item]) -> [Vec3; 2] {
    let each = items.iter().map(|item| item.instance.bounds());
    each.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], [low, high]| {
        [min.min(low), max.max(high)]
    })
}
