//! Picks what a frame needs: chunks in view, nearest first, less the pieces too small to show.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Quality;
use super::batches::Batches;
use super::uniforms::Camera;
use crate::frame::{Instance, Item, Model, Scene, Shading};

pub struct Chunks(Vec<Chunk>);

/// The pieces of about one block.
struct Chunk {
    min: Vec3,
    max: Vec3,
    is_backdrop: bool,
    /// Each largest first, so that what shows from a distance is a prefix.
    lists: BTreeMap<(Shading, Model), Vec<Instance>>,
}

impl Chunks {
    pub fn new(scene: &Scene) -> Self {
        let streets = scene.streets;
        let mut chunks: BTreeMap<[i32; 2], Chunk> = BTreeMap::new();
        for (index, &Item { shading, model, instance }) in
            scene.items.iter().chain(&scene.backdrop).enumerate()
        {
            let cell = ((instance.center - streets.first) / streets.pitch).floor().as_ivec3();
            let [min, max] = instance.bounds();
            let chunk = chunks.entry([cell.x, cell.z]).or_insert(Chunk {
                min,
                max,
                is_backdrop: index >= scene.items.len(),
                lists: BTreeMap::new(),
            });
            (chunk.min, chunk.max) = (chunk.min.min(min), chunk.max.max(max));
            chunk.lists.entry((shading, model)).or_default().push(instance);
        }
        for list in chunks.values_mut().flat_map(|chunk| chunk.lists.values_mut()) {
            list.sort_by(|a, b| breadth(b).total_cmp(&breadth(a)));
        }
        Self(chunks.into_values().collect())
    }

    /// The bounds of each chunk that is not across the water.
    pub fn island(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.0.iter().filter(|chunk| !chunk.is_backdrop).map(|chunk| [chunk.min, chunk.max])
    }

    pub fn queue_visible(&self, camera: &Camera, quality: Quality, batches: &mut Batches) {
        let sides =
            [(camera.right, 1.0), (camera.right, -1.0), (camera.up, 1.0), (camera.up, -1.0)];
        let inwards =
            sides.map(|(edge, sign)| camera.forward + edge * (sign / edge.length_squared()));
        let in_view = |chunk: &&Chunk| {
            let furthest =
                |normal: Vec3| Vec3::select(normal.cmpgt(Vec3::ZERO), chunk.max, chunk.min);
            inwards.iter().all(|&normal| normal.dot(furthest(normal) - camera.eye) >= 0.0)
        };
        let distance = |chunk: &Chunk| camera.eye.clamp(chunk.min, chunk.max).distance(camera.eye);
        let mut visible: Vec<_> =
            self.0.iter().filter(in_view).map(|chunk| (distance(chunk), chunk)).collect();
        visible.sort_by(|a, b| a.0.total_cmp(&b.0));

        for (distance, chunk) in visible {
            let pixel = distance * camera.pixel_angle;
            for (&(shading, model), list) in &chunk.lists {
                let over = |pixels: f32| {
                    list.partition_point(|instance| breadth(instance) >= pixels * pixel)
                };
                let (mut first, end, mut model) = (0, over(quality.least_piece()), model);
                while let Some((simpler, share)) = stand_in(model) {
                    let last = over(share * quality.least_detail()).clamp(first, end);
                    batches.add(shading, model, &list[first..last]);
                    (first, model) = (last, simpler);
                }
                batches.add(shading, model, &list[first..end]);
            }
        }
    }
}

/// A simpler model, and the multiple of the quality's least detail below which it is drawn instead.
fn stand_in(model: Model) -> Option<(Model, f32)> {
    match model {
        Model::Foliage => Some((Model::MiddleFoliage, 5.0)),
        Model::MiddleFoliage => Some((Model::FarFoliage, 1.0)),
        Model::Car => Some((Model::Box, 0.25)),
        _ => None,
    }
}

/// The side of a square as large as the instance's largest face.
fn breadth(instance: &Instance) -> f32 {
    (instance.size.element_product() / instance.size.min_element()).sqrt()
}
