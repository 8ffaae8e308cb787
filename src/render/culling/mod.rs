//! Picks what a frame draws: frustum culling, occlusion culling, front-to-back sorting and level of
//! detail. All of it runs on the CPU, and it knows nothing of pipelines or textures.

mod chunks;
pub mod false_color;
mod frustum;
mod horizon;
mod pieces;

pub use chunks::Chunks;
use chunks::{Chunk, InstanceList};
pub use frustum::ViewFrustum;
use glam::Vec3Swizzles;
use horizon::OcclusionHorizon;
use pieces::PieceCuller;

use super::batches::Batches;
use super::options::Options;
use crate::frame::{Effect, Instance, Model};

/// Buildings further away than this hide too little to be worth using as occluders (m).
const OCCLUDER_RANGE: f32 = 420.0;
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
    horizon: OcclusionHorizon,
    /// The distance and the index of each instance of one list.
    by_distance: Vec<(f32, usize)>,
}

struct ChunkInView {
    index: usize,
    /// The horizontal distance from the eye (m).
    distance: f32,
    /// Whether nearer buildings hide the whole chunk.
    is_hidden: bool,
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
        self.find_chunks(chunks, frustum, options);

        let pieces = PieceCuller { frustum, horizon: &self.horizon };
        for &ChunkInView { index, is_hidden, .. } in &self.in_view {
            if is_hidden && !REPORTS_ALL {
                continue;
            }
            let chunk = &chunks[index];
            let distance = frustum.offset_to(chunk.bounds).length();
            let min_size = frustum.min_size(distance);
            let sorts_walls = options.has(Effect::Sorting) && distance < WALL_SORTING_RANGE;
            for list in chunk.lists.iter().take_while(|it| REPORTS_ALL || it.sizes[0] >= min_size) {
                if is_hidden {
                    report(CullResult::Occluded, list, &list.instances);
                } else if let Some(result) = pieces.rejection(list.bounds) {
                    report(result, list, &list.instances);
                } else if sorts_walls && list.shading.has_windows() {
                    pieces.cull_nearest_first(list, &mut self.by_distance, &mut report);
                } else {
                    pieces.cull_list(list, distance, options.quality, &mut report);
                }
            }
        }
    }

    /// Lists the chunks that are in view, in the order to draw them in, and builds the horizon.
    fn find_chunks(&mut self, chunks: &[Chunk], frustum: &ViewFrustum, options: Options) {
        self.in_view.clear();
        let in_view =
            chunks.iter().enumerate().filter(|(_, chunk)| frustum.intersects(chunk.bounds));
        self.in_view.extend(in_view.map(|(index, chunk)| ChunkInView {
            index,
            distance: frustum.offset_to(chunk.bounds).xz().length(),
            is_hidden: false,
        }));
        // The bits of floats that are not negative sort in the same order as the floats.
        self.in_view.sort_unstable_by_key(|chunk| chunk.distance.to_bits());

        self.horizon.reset(frustum.eye);
        if options.has(Effect::Culling) && options.has(Effect::Occlusion) {
            for ChunkInView { index, distance, is_hidden } in &mut self.in_view {
                *is_hidden = self.horizon.hides(chunks[*index].bounds);
                if !*is_hidden && *distance < OCCLUDER_RANGE {
                    chunks[*index].occluders.iter().for_each(|&wall| self.horizon.raise(wall));
                }
            }
        }
        if !options.has(Effect::Sorting) {
            self.in_view.sort_unstable_by_key(|chunk| chunk.index);
        }
    }
}
