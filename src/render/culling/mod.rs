//! Picks what a frame needs: chunks that are in view and not behind buildings, nearest first, less
//! the pieces too small to show.

mod chunks;
mod horizon;

pub use chunks::Chunks;
use chunks::{Chunk, List};
use glam::{Vec3, Vec3Swizzles};
use horizon::{Horizon, Outline};

use super::Options;
use super::batches::Batches;
use super::uniforms::Camera;
use crate::frame::{Effect, Model};

/// Buildings further off than this hide too little to be worth their sums (m).
const OCCLUDING_RANGE: f32 = 420.0;

/// Its lists are kept from frame to frame only so that they need not be made again.
#[derive(Default)]
pub struct Culler {
    /// The index of each chunk in view, its level distance, and the height below which it is hidden.
    seen: Vec<(usize, f32, f32)>,
    /// Near buildings and their heights, the furthest first.
    occluders: Vec<(Outline, f32)>,
}

impl Culler {
    pub fn queue(
        &mut self,
        Chunks(chunks): &Chunks,
        camera: &Camera,
        options: Options,
        batches: &mut Batches,
    ) {
        let has = |effect: Effect| options.effects.has(effect);
        let sides =
            [(camera.right, 1.0), (camera.right, -1.0), (camera.up, 1.0), (camera.up, -1.0)];
        let inwards =
            sides.map(|(edge, sign)| camera.forward + edge * (sign / edge.length_squared()));
        let is_in_view = |[min, max]: [Vec3; 2]| {
            inwards.iter().all(|&normal| {
                normal.dot(Vec3::select(normal.cmpgt(Vec3::ZERO), max, min) - camera.eye) >= 0.0
            })
        };
        let offset = |[min, max]: [Vec3; 2]| camera.eye.clamp(min, max) - camera.eye;

        self.seen.clear();
        let in_view = chunks
            .iter()
            .enumerate()
            .filter(|(_, chunk)| !has(Effect::Culling) || is_in_view(chunk.bounds));
        self.seen.extend(
            in_view.map(|(index, chunk)| {
                (index, offset(chunk.bounds).xz().length(), f32::NEG_INFINITY)
            }),
        );
        // Distances are not negative, so their bits are in the same order.
        self.seen.sort_unstable_by_key(|&(_, distance, _)| distance.to_bits());
        if has(Effect::Culling) && has(Effect::Occlusion) {
            self.occlude(chunks, camera.eye);
        }
        if !has(Effect::Sorting) {
            self.seen.sort_unstable_by_key(|&(index, ..)| index);
        }

        for &(index, _, hidden_below) in self
            .seen
            .iter()
            .filter(|&&(index, _, hidden_below)| chunks[index].bounds[1].y > hidden_below)
        {
            let pixel = offset(chunks[index].bounds).length()
                * camera.pixel_angle
                * f32::from(has(Effect::Dropping));
            let showing = chunks[index]
                .lists
                .iter()
                .take_while(|list| list.breadths[0] >= options.quality.least_piece() * pixel);
            showing
                .filter(|list| list.top > hidden_below)
                .for_each(|list| queue_list(list, pixel, options, batches));
        }
    }

    fn occlude(&mut self, chunks: &[Chunk], eye: Vec3) {
        let mut horizon = Horizon::new(eye);
        let near = self.seen.iter().take_while(|&&(_, distance, _)| distance < OCCLUDING_RANGE);
        let buildings = near.flat_map(|&(index, ..)| &chunks[index].buildings);
        self.occluders.clear();
        self.occluders
            .extend(buildings.filter_map(|&bounds| Some((horizon.outline(bounds)?, bounds[1].y))));
        self.occluders
            .sort_unstable_by_key(|(outline, _)| std::cmp::Reverse(outline.far.to_bits()));

        for (index, distance, hidden_below) in &mut self.seen {
            while let Some((outline, top)) =
                self.occluders.pop_if(|(outline, _)| outline.far <= *distance)
            {
                horizon.raise(outline, top);
            }
            *hidden_below = horizon
                .outline(chunks[*index].bounds)
                .map_or(f32::NEG_INFINITY, |outline| horizon.hides_below(outline));
        }
    }
}

/// `pixel` is the size of one at the list's distance (m).
fn queue_list(list: &List, pixel: f32, Options { quality, .. }: Options, batches: &mut Batches) {
    let over = |pixels: f32| list.breadths.partition_point(|&breadth| breadth >= pixels * pixel);
    let (mut first, end, mut model) = (0, over(quality.least_piece()), list.model);
    while let Some((simpler, share)) = stand_in(model) {
        let last = over(share * quality.least_detail()).clamp(first, end);
        batches.add(list.shading, model, &list.instances[first..last]);
        (first, model) = (last, simpler);
    }
    batches.add(list.shading, model, &list.instances[first..end]);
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
