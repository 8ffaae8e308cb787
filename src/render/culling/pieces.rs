//! Culls the pieces of a chunk that may be visible, a whole list or one piece at a time.

use glam::Vec3;

use super::CullResult;
use super::chunks::InstanceList;
use super::frustum::ViewFrustum;
use super::horizon::OcclusionHorizon;
use crate::frame::Instance;
use crate::render::quality::Quality;

pub struct PieceCuller<'a> {
    pub frustum: &'a ViewFrustum,
    pub horizon: &'a OcclusionHorizon,
}

impl PieceCuller<'_> {
    /// The reason that nothing inside `bounds` can be seen, if there is one.
    pub fn rejection(&self, bounds: [Vec3; 2]) -> Option<CullResult> {
        if !self.frustum.intersects(bounds) {
            return Some(CullResult::OutOfView);
        }
        self.horizon.hides(bounds).then_some(CullResult::Occluded)
    }

    fn cull_piece(&self, list: &InstanceList, index: usize) -> CullResult {
        match self.frustum.cull_result(list.model, &list.instances[index], list.sizes[index]) {
            drawn @ CullResult::Drawn(_) => {
                self.rejection(list.piece_bounds[index]).unwrap_or(drawn)
            }
            culled => culled,
        }
    }

    /// Reports the result for each instance of `list`. `distance` is that of the list's chunk.
    pub fn cull_list(
        &self,
        list: &InstanceList,
        distance: f32,
        quality: Quality,
        report: &mut impl FnMut(CullResult, &InstanceList, &[Instance]),
    ) {
        let min_size = self.frustum.min_size(distance);
        let (large, small) =
            list.instances.split_at(list.sizes.partition_point(|&size| size >= min_size));
        report(CullResult::TooSmall, list, small);
        let finest = self.frustum.level_of_detail(list.model, list.sizes[0], distance);
        let coarsest = self.frustum.level_of_detail(list.model, 0.0, distance);
        if distance > quality.per_piece_range() && finest == coarsest {
            return report(CullResult::Drawn(finest), list, large);
        }
        for index in 0..large.len() {
            report(self.cull_piece(list, index), list, &large[index..=index]);
        }
    }

    /// Reports the result for each instance of `list`, from the nearest to the furthest.
    pub fn cull_nearest_first(
        &self,
        list: &InstanceList,
        by_distance: &mut Vec<(f32, usize)>,
        report: &mut impl FnMut(CullResult, &InstanceList, &[Instance]),
    ) {
        by_distance.clear();
        let distances = list.piece_bounds.iter().map(|&it| self.frustum.offset_to(it).length());
        by_distance.extend(distances.zip(0..));
        by_distance.sort_unstable_by_key(|&(distance, index)| (distance.to_bits(), index));
        for &(_, index) in by_distance.iter() {
            report(self.cull_piece(list, index), list, &list.instances[index..=index]);
        }
    }
}
