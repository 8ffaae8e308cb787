//! Picks what a frame draws: frustum culling, occlusion culling, front-to-back sorting and level of
//! detail. All of it runs on the CPU, and it knows nothing of pipelines or textures.

mod chunks;
pub mod false_color;
mod frustum;
mod horizon;

pub use chunks::Chunks;
use chunks::{Chunk, InstanceList};
pub use frustum::ViewFrustum;
use glam::{Vec3, Vec3Swizzles};
use horizon::{OcclusionHorizon, Silhouette};

use super::batches::Batches;
use super::options::Options;
use crate::frame::{Effect, Instance, Model, Shading};

/// Buildings further away than this hide too little to be worth using as occluders (m).
const OCCLUDER_RANGE: f32 = 420.0;
/// In a chunk nearer than this, each piece is tested separately, because the chunk's own distance
/// and bounds say little about its pieces (m).
const PER_PIECE_RANGE: f32 = 60.0;
/// In a chunk nearer than this, the walls with windows are sorted too, because they are the costliest
/// to shade and they hide much of each other (m).
const WALL_SORTING_RANGE: f32 = 150.0;

/// What culling makes of a piece.
#[derive(Clone, Copy, PartialEq)]
pub enum CullResult {
    /// It is drawn, with this model.
    Drawn(Model),
    OutOfView,
    Occluded,
    TooSmall,
}

/// How many pieces were drawn, out of view, occluded and too small.
#[derive(Clone, Copy, Debug, Default)]
pub struct CullCounts(pub [usize; 4]);

/// Holds only scratch lists, which are kept between frames to avoid allocating.
#[derive(Default)]
pub struct Culler {
    in_view: Vec<ChunkInView>,
    /// The silhouette and height of each near building, with the furthest first.
    occluders: Vec<(Silhouette, f32)>,
    /// The distance and the index of each instance of one list.
    by_distance: Vec<(f32, usize)>,
}

struct ChunkInView {
    index: usize,
    /// The horizontal distance from the eye (m).
    distance: f32,
    /// Nearer buildings hide everything in the chunk below this height (m).
    hidden_below: f32,
}

impl Culler {
    /// Adds every instance that may be visible to `batches`: its index if `is_resident`, or a copy.
    pub fn queue_visible(
        &mut self,
        chunks: &Chunks,
        frustum: &ViewFrustum,
        options: Options,
        is_resident: bool,
        batches: &mut Batches,
    ) {
        self.cull::<false>(chunks, frustum, options, |result, list, instances| {
            let (CullResult::Drawn(model), [first, ..]) = (result, instances) else { return };
            match list.instances.element_offset(first).filter(|_| is_resident) {
                Some(offset) => batches.add_resident(
                    list.shading,
                    model,
                    list.first + offset as u32,
                    instances.len(),
                ),
                None => batches.add(list.shading, model, instances),
            }
        });
    }

    /// Calls `report` with each run of instances that is drawn. With `REPORTS_ALL`, it is also called
    /// with every other run, and the reason that it is not.
    fn cull<const REPORTS_ALL: bool>(
        &mut self,
        Chunks(chunks): &Chunks,
        frustum: &ViewFrustum,
        options: Options,
        mut report: impl FnMut(CullResult, &InstanceList, &[Instance]),
    ) {
        if REPORTS_ALL {
            let outside = chunks.iter().filter(|chunk| !frustum.intersects(chunk.bounds));
            outside
                .flat_map(|chunk| &chunk.lists)
                .for_each(|it| report(CullResult::OutOfView, it, &it.instances));
        }
        self.in_view.clear();
        let in_view =
            chunks.iter().enumerate().filter(|(_, chunk)| frustum.intersects(chunk.bounds));
        self.in_view.extend(in_view.map(|(index, chunk)| ChunkInView {
            index,
            distance: frustum.offset_to(chunk.bounds).xz().length(),
            hidden_below: f32::NEG_INFINITY,
        }));
        // The bits of floats that are not negative sort in the same order as the floats.
        self.in_view.sort_unstable_by_key(|chunk| chunk.distance.to_bits());
        if options.has(Effect::Culling) && options.has(Effect::Occlusion) {
            self.find_hidden_heights(chunks, frustum.eye);
        }
        if !options.has(Effect::Sorting) {
            self.in_view.sort_unstable_by_key(|chunk| chunk.index);
        }

        for &ChunkInView { index, hidden_below, .. } in &self.in_view {
            let chunk = &chunks[index];
            if REPORTS_ALL || chunk.bounds[1].y > hidden_below {
                let distance = frustum.offset_to(chunk.bounds).length();
                let min_size = frustum.min_size(distance);
                let sorts_walls = options.has(Effect::Sorting) && distance < WALL_SORTING_RANGE;
                for list in
                    chunk.lists.iter().take_while(|it| REPORTS_ALL || it.sizes[0] >= min_size)
                {
                    if list.top <= hidden_below {
                        report(CullResult::Occluded, list, &list.instances);
                    } else if sorts_walls && list.shading == Shading::Windows {
                        cull_nearest_first(list, frustum, &mut self.by_distance, &mut report);
                    } else {
                        cull_list(list, distance, frustum, &mut report);
                    }
                }
            }
        }
    }

    /// Sweeps outwards from the eye, raising the horizon with each building that has been passed.
    fn find_hidden_heights(&mut self, chunks: &[Chunk], eye: Vec3) {
        let mut horizon = OcclusionHorizon::new(eye);
        let near = self.in_view.iter().take_while(|chunk| chunk.distance < OCCLUDER_RANGE);
        let boxes = near.flat_map(|chunk| &chunks[chunk.index].occluders);
        self.occluders.clear();
        self.occluders
            .extend(boxes.filter_map(|&bounds| Some((horizon.silhouette(bounds)?, bounds[1].y))));
        self.occluders
            .sort_unstable_by_key(|(silhouette, _)| std::cmp::Reverse(silhouette.far.to_bits()));

        for chunk in &mut self.in_view {
            while let Some((silhouette, top)) =
                self.occluders.pop_if(|(silhouette, _)| silhouette.far <= chunk.distance)
            {
                horizon.raise(silhouette, top);
            }
            chunk.hidden_below = horizon
                .silhouette(chunks[chunk.index].bounds)
                .map_or(f32::NEG_INFINITY, |silhouette| horizon.hidden_below(silhouette));
        }
    }
}

/// Reports the result for each instance of `list`. `distance` is that of the list's chunk.
fn cull_list(
    list: &InstanceList,
    distance: f32,
    frustum: &ViewFrustum,
    report: &mut impl FnMut(CullResult, &InstanceList, &[Instance]),
) {
    let min_size = frustum.min_size(distance);
    let (large, small) =
        list.instances.split_at(list.sizes.partition_point(|&size| size >= min_size));
    report(CullResult::TooSmall, list, small);
    let finest = frustum.level_of_detail(list.model, list.sizes[0], distance);
    let coarsest = frustum.level_of_detail(list.model, 0.0, distance);
    if distance > PER_PIECE_RANGE && finest == coarsest {
        return report(CullResult::Drawn(finest), list, large);
    }
    for (instance, &size) in large.iter().zip(&list.sizes) {
        report(
            frustum.cull_result(list.model, instance, size),
            list,
            std::slice::from_ref(instance),
        );
    }
}

/// Reports the result for each instance of `list`, from the nearest to the furthest.
fn cull_nearest_first(
    list: &InstanceList,
    frustum: &ViewFrustum,
    by_distance: &mut Vec<(f32, usize)>,
    report: &mut impl FnMut(CullResult, &InstanceList, &[Instance]),
) {
    by_distance.clear();
    let distances = list.instances.iter().map(|it| frustum.offset_to(it.bounds()).length());
    by_distance.extend(distances.zip(0..));
    by_distance.sort_unstable_by_key(|&(distance, index)| (distance.to_bits(), index));
    for &(_, index) in by_distance.iter() {
        let result = frustum.cull_result(list.model, &list.instances[index], list.sizes[index]);
        report(result, list, &list.instances[index..=index]);
    }
}
