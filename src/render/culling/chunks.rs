//! Groups the scene's pieces into chunks of about one city block, which are culled as a whole.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use crate::frame::{Instance, Item, Model, Occluder, Scene, Shading, Skyline};

/// The side of a chunk that is on no piece of land (m). The far shores are sparse and never seen
/// from close by, so their chunks are larger.
const SQUARE: f32 = 70.0;
const BACKDROP_SQUARE: f32 = 210.0;
/// A piece that is longer than this has a chunk of its own (m).
const LONGEST_IN_A_GROUP: f32 = 260.0;
/// Leaves and fittings reach out of their instance's box by up to this fraction of its size.
const OVERHANG: f32 = 0.2;
/// The wind moves a tree's crown by up to this much (m).
const SWAY: f32 = 0.4;

pub struct Chunks(pub(super) Vec<Chunk>);

/// The pieces of about one block.
pub struct Chunk {
    pub bounds: [Vec3; 2],
    /// The lists are sorted by their largest piece, with the largest first.
    pub lists: Vec<InstanceList>,
    pub occluders: Vec<Occluder>,
    is_backdrop: bool,
}

/// The instances in one chunk that have the same shading and mesh.
pub struct InstanceList {
    pub shading: Shading,
    pub model: Model,
    /// A box round all of `piece_bounds`.
    pub bounds: [Vec3; 2],
    /// The index of the first of them in [`Chunks::instances`].
    pub first: u32,
    /// The largest come first, so the instances that show from any distance are a prefix.
    pub instances: Vec<Instance>,
    /// The size of each instance: the square root of the area of its largest face (m).
    pub sizes: Vec<f32>,
    /// A box round all that each instance can draw.
    pub piece_bounds: Vec<[Vec3; 2]>,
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
    fn of(index: usize, item: &Item, square: f32, skyline: &Skyline) -> Self {
        let [min, max] = item.instance.bounds();
        match (max - min).xz().max_element() > LONGEST_IN_A_GROUP {
            true => Self::Alone(index),
            false => Self::at(item.instance.center, square, skyline),
        }
    }

    fn at(place: Vec3, square: f32, skyline: &Skyline) -> Self {
        match skyline.index_at(place).map_or(0, |cell| skyline.parcels[cell]) {
            0 => Self::Square((place.xz() / square).floor().as_ivec2().into()),
            parcel => Self::Parcel(parcel),
        }
    }
}

impl Chunks {
    pub fn new(Scene { items, backdrop, occluders, skyline, .. }: &Scene) -> Self {
        let chunked = |items: &[Item], occluders: &[Occluder], is_backdrop: bool| {
            let square = if is_backdrop { BACKDROP_SQUARE } else { SQUARE };
            let mut groups: BTreeMap<Group, (Vec<Item>, Vec<Occluder>)> = BTreeMap::new();
            for (index, item) in items.iter().enumerate() {
                groups.entry(Group::of(index, item, square, skyline)).or_default().0.push(*item);
            }
            for wall in occluders {
                let middle = wall.ends[0].midpoint(wall.ends[1]).extend(0.0).xzy();
                groups.entry(Group::at(middle, square, skyline)).and_modify(|it| it.1.push(*wall));
            }
            groups.into_values().map(move |(items, walls)| Chunk::new(items, walls, is_backdrop))
        };
        let mut chunks: Vec<Chunk> =
            chunked(items, occluders, false).chain(chunked(backdrop, &[], true)).collect();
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
    fn new(mut items: Vec<Item>, occluders: Vec<Occluder>, is_backdrop: bool) -> Self {
        let kind = |item: &Item| (item.shading, item.model);
        items.sort_by(|a, b| kind(a).cmp(&kind(b)).then_with(|| area(b).total_cmp(&area(a))));
        let list = |alike: &[Item]| InstanceList {
            shading: alike[0].shading,
            model: alike[0].model,
            first: 0,
            bounds: enclosing(alike.iter().map(drawn_bounds)),
            piece_bounds: alike.iter().map(drawn_bounds).collect(),
            instances: alike.iter().map(|item| item.instance).collect(),
            sizes: alike.iter().map(|item| area(item).sqrt()).collect(),
        };
        let mut lists: Vec<InstanceList> =
            items.chunk_by(|a, b| kind(a) == kind(b)).map(list).collect();
        lists.sort_by(|a, b| b.sizes[0].total_cmp(&a.sizes[0]));

        let bounds = enclosing(items.iter().map(|item| item.instance.bounds()));
        Self { bounds, lists, occluders, is_backdrop }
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

fn drawn_bounds(&Item { model, instance, .. }: &Item) -> [Vec3; 2] {
    let size = match model {
        Model::Box | Model::Panel | Model::Tower | Model::Cylinder => instance.size,
        _ => instance.size * (1.0 + 2.0 * OVERHANG) + 2.0 * SWAY,
    };
    Instance { size, ..instance }.bounds()
}

fn enclosing(boxes: impl Iterator<Item = [Vec3; 2]>) -> [Vec3; 2] {
    boxes.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], [low, high]| {
        [min.min(low), max.max(high)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::meshes::mesh_of;

    #[test]
    fn every_mesh_lies_within_its_drawn_bounds() {
        // A flag hangs from its origin. It moves, so it is in no chunk.
        for model in Model::BUILT_IN.into_iter().filter(|&model| model != Model::Flag) {
            let instance = Instance::new(Vec3::ZERO, Vec3::splat(100.0), [0; 3]);
            let [_, max] = drawn_bounds(&instance.painted(model));
            for vertex in mesh_of(model).vertices {
                let reach = (vertex.position * instance.size).abs();
                assert!(reach.cmple(max + 1e-3).all(), "{model:?} reaches {reach}");
            }
        }
    }
}
