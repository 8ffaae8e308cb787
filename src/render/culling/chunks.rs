//! Groups the scene's pieces into chunks of about one city block, which are culled as a whole.

use std::collections::BTreeMap;

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::frame::{Instance, Item, Model, Scene, Shading};

/// The side of a chunk that is on no piece of land (m). The far shores are sparse and never seen
/// from close by, so their chunks are larger.
const SQUARE: f32 = 70.0;
const BACKDROP_SQUARE: f32 = 210.0;
/// A piece that is longer than this has a chunk of its own (m).
const LONGEST_IN_A_GROUP: f32 = 260.0;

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
    /// The index of the first of them in [`Chunks::instances`].
    pub first: u32,
    /// The largest come first, so the instances that show from any distance are a prefix.
    pub instances: Vec<Instance>,
    /// The size of each instance: the square root of the area of its largest face (m).
    pub sizes: Vec<f32>,
}

/// What the pieces of one chunk have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    /// They stand on the same piece of land.
    Parcel(u32),
    /// They stand on none, and in the same square.
    Square([i32; 2]),
    /// The piece with this index is so long that it would spoil the bounds of any other chunk.
    Alone(usize),
}

impl Group {
    fn of(index: usize, item: &Item, is_backdrop: bool, scene: &Scene) -> Self {
        let ([min, max], skyline) = (item.instance.bounds(), &scene.skyline);
        match skyline.index_at(item.instance.center).map_or(0, |cell| skyline.parcels[cell]) {
            _ if (max - min).xz().max_element() > LONGEST_IN_A_GROUP => Self::Alone(index),
            0 => {
                let side = if is_backdrop { BACKDROP_SQUARE } else { SQUARE };
                Self::Square((item.instance.center.xz() / side).floor().as_ivec2().into())
            }
            parcel => Self::Parcel(parcel),
        }
    }
}

impl Chunks {
    pub fn new(scene: &Scene) -> Self {
        let chunked = |items: &[Item], is_backdrop: bool| {
            let mut groups: BTreeMap<Group, Vec<Item>> = BTreeMap::new();
            for (index, item) in items.iter().enumerate() {
                groups.entry(Group::of(index, item, is_backdrop, scene)).or_default().push(*item);
            }
            groups.into_values().map(move |items| Chunk::new(items, is_backdrop, scene))
        };
        let mut chunks: Vec<Chunk> =
            chunked(&scene.items, false).chain(chunked(&scene.backdrop, true)).collect();
        let mut count = 0;
        for list in chunks.iter_mut().flat_map(|chunk| &mut chunk.lists) {
            (list.first, count) = (count, count + list.instances.len() as u32);
        }
        Self(chunks)
    }

    /// Every instance, list by list.
    pub fn instances(&self) -> Vec<Instance> {
        self.0
            .iter()
            .flat_map(|chunk| &chunk.lists)
            .flat_map(|list| &list.instances)
            .copied()
            .collect()
    }

    /// The bounds of each chunk that is not across the water.
    pub fn island_bounds(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.0.iter().filter(|chunk| !chunk.is_backdrop).map(|chunk| chunk.bounds)
    }
}

impl Chunk {
    fn new(mut items: Vec<Item>, is_backdrop: bool, scene: &Scene) -> Self {
        let kind = |item: &Item| (item.shading, item.model);
        items.sort_by(|a, b| kind(a).cmp(&kind(b)).then_with(|| area(b).total_cmp(&area(a))));
        let list = |alike: &[Item]| InstanceList {
            shading: alike[0].shading,
            model: alike[0].model,
            first: 0,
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
            .filter(|item| kind(item) == (Shading::Windows, Model::Box) && !is_backdrop)
            .filter(|item| item.instance.rotation == Quat::IDENTITY);
        let buildings = walls
            .map(|item| item.instance.bounds())
            .filter(|[min, max]| scene.skyline.height_at(min.midpoint(*max)) > max.y - 1.0);
        Self { bounds: bounds(&items), occluders: buildings.collect(), lists, is_backdrop }
    }
}

/// The area of the item's largest face (m²), less the gaps in it.
fn area(Item { model, instance, .. }: &Item) -> f32 {
    let filled = match model {
        Model::Railing => 0.12,
        Model::Balcony => 0.25,
        _ if instance.flags & Instance::HOOP != 0 => instance.size.y / instance.size.x,
        _ => 1.0,
    };
    filled * instance.size.element_product() / instance.size.min_element()
}

fn bounds(items: &[Item]) -> [Vec3; 2] {
    let each = items.iter().map(|item| item.instance.bounds());
    each.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], [low, high]| {
        [min.min(low), max.max(high)]
    })
}
