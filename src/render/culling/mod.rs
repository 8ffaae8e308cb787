//! Picks what a frame needs: chunks that are in view and not behind buildings, nearest first, less
//! the pieces too small to show.

mod chunks;
mod horizon;
mod sight;

pub use chunks::Chunks;
use chunks::{Chunk, List};
use glam::{Vec3, Vec3Swizzles};
use horizon::{Horizon, Outline};
pub use sight::Sight;

use super::Options;
use super::batches::Batches;
use crate::frame::Effect;

/// Buildings further off than this hide too little to be worth their sums (m).
const OCCLUDING_RANGE: f32 = 420.0;
/// A nearer chunk is so much deeper and wider than it is far that each piece is judged by itself (m).
const SIFTING_RANGE: f32 = 60.0;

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
        sight: &Sight,
        options: Options,
        batches: &mut Batches,
    ) {
        let has = |effect: Effect| options.has(effect);

        self.seen.clear();
        let in_view = chunks.iter().enumerate().filter(|(_, chunk)| sight.takes_in(chunk.bounds));
        self.seen.extend(in_view.map(|(index, chunk)| {
            (index, sight.offset(chunk.bounds).xz().length(), f32::NEG_INFINITY)
        }));
        // Distances are not negative, so their bits are in the same order.
        self.seen.sort_unstable_by_key(|&(_, distance, _)| distance.to_bits());
        if has(Effect::Culling) && has(Effect::Occlusion) {
            self.occlude(chunks, sight.eye);
        }
        if !has(Effect::Sorting) {
            self.seen.sort_unstable_by_key(|&(index, ..)| index);
        }

        for &(index, _, hidden_below) in self
            .seen
            .iter()
            .filter(|&&(index, _, hidden_below)| chunks[index].bounds[1].y > hidden_below)
        {
            let distance = sight.offset(chunks[index].bounds).length();
            let least = sight.least_breadth(distance);
            let showing = chunks[index].lists.iter().take_while(|list| list.breadths[0] >= least);
            showing
                .filter(|list| list.top > hidden_below)
                .for_each(|list| queue_list(list, distance, sight, batches));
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

/// `distance` is that of the list's chunk.
fn queue_list(list: &List, distance: f32, sight: &Sight, batches: &mut Batches) {
    let least = sight.least_breadth(distance);
    let count = list.breadths.partition_point(|&breadth| breadth >= least);
    let finest = sight.simplified(list.model, list.breadths[0], distance);
    if distance > SIFTING_RANGE && finest == sight.simplified(list.model, 0.0, distance) {
        return batches.add(list.shading, finest, &list.instances[..count]);
    }
    for (instance, &breadth) in list.instances.iter().zip(&list.breadths[..count]) {
        if let Some(model) = sight.model_for(list.model, instance, breadth) {
            batches.add(list.shading, model, std::slice::from_ref(instance));
        }
    }
}
