//! Queues and tints instances for the views that show the culler's work: whether each piece was
//! culled, its level of detail, or its batch.

use super::frustum::simpler_model;
use super::{Chunks, CullCounts, CullResult, Culler, ViewFrustum};
use crate::frame::{Instance, Wire};
use crate::render::batches::Batches;
use crate::render::options::Options;
use crate::render::uniforms::CameraUniforms;

/// The colours of a model as it was made, and simplified once and twice, in sRGB.
const DETAIL_COLORS: [[u8; 3]; 3] = [[70, 220, 90], [255, 220, 40], [255, 60, 50]];
const ONLY_DETAIL: [u8; 3] = [150; 3];
const FRUSTUM_COLOR: [u8; 3] = [255; 3];
/// The frustum has no far plane, so it is outlined at these depths (m).
const FRUSTUM_DEPTHS: [f32; 3] = [10.0, 100.0, 600.0];

impl CullCounts {
    /// The name of each result, and its colour in sRGB.
    pub const LEGEND: [(&str, [u8; 3]); 4] = [
        ("drawn", [60, 220, 80]),
        ("out of view", [80, 100, 170]),
        ("occluded", [255, 50, 40]),
        ("too small", [255, 220, 30]),
    ];
}

/// Queues every piece that shows to `viewer`, in the colour of its result in the `frozen` frustum.
pub fn queue_by_cull_result(
    culler: &mut Culler,
    chunks: &Chunks,
    [frozen, viewer]: [&ViewFrustum; 2],
    options: Options,
    batches: &mut Batches,
) -> CullCounts {
    let mut counts = CullCounts::default();
    culler.cull::<true>(chunks, frozen, options, |result, list, instances| {
        let index = match result {
            CullResult::Drawn(_) => 0,
            CullResult::OutOfView => 1,
            CullResult::Occluded => 2,
            CullResult::TooSmall => 3,
        };
        counts.0[index] += instances.len();
        // The ground would hide the colours under one sheet, so it is dimmed.
        let tint = CullCounts::LEGEND[index]
            .1
            .map(|it| if list.shading.is_ground() { it / 3 } else { it });
        for instance in instances {
            let size = (instance.size.element_product() / instance.size.min_element()).sqrt();
            if let CullResult::Drawn(model) = viewer.cull_result(list.model, instance, size) {
                batches.add(list.shading, model, &[tinted(instance, tint)]);
            }
        }
    });
    counts
}

pub fn queue_by_detail(
    culler: &mut Culler,
    chunks: &Chunks,
    frustum: &ViewFrustum,
    options: Options,
    batches: &mut Batches,
) {
    batches.change_uploaded(|_, mover| tinted(mover, ONLY_DETAIL));
    culler.cull::<false>(chunks, frustum, options, |result, list, instances| {
        let CullResult::Drawn(model) = result else { return };
        let simpler =
            |model: &_| simpler_model(*model, options.quality).map(|(simpler, _)| simpler);
        let level = std::iter::successors(Some(list.model), simpler).position(|it| it == model);
        let tint =
            simpler(&list.model).and(level).map_or(ONLY_DETAIL, |level| DETAIL_COLORS[level]);
        instances.iter().for_each(|it| batches.add(list.shading, model, &[tinted(it, tint)]));
    });
}

/// Each batch has a hue of its own, which stays the same from frame to frame.
pub fn tint_by_batch(batches: &mut Batches) {
    use std::hash::BuildHasher;
    batches.change_uploaded(|key, instance| {
        let [red, green, blue, ..] =
            xxhash_rust::xxh3::Xxh3Builder::new().hash_one(key).to_le_bytes();
        tinted(instance, [red, green, blue].map(|channel| 55 + channel / 64 * 66))
    });
}

pub fn frustum_edges(camera: &CameraUniforms) -> impl Iterator<Item = Wire> {
    let corner = |index: usize, depth: f32| {
        let [x, y] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][index % 4];
        camera.eye + (camera.forward + camera.right * x + camera.up * y) * depth
    };
    let edge = |ends, depth: f32| Wire::new(ends, 0.1 * depth.sqrt(), FRUSTUM_COLOR).glowing(3.0);
    let spans = [0.0].into_iter().chain(FRUSTUM_DEPTHS).zip(FRUSTUM_DEPTHS);
    spans.flat_map(move |(near, far)| {
        (0..4).flat_map(move |it| {
            [[corner(it, near), corner(it, far)], [corner(it, far), corner(it + 1, far)]]
                .map(|ends| edge(ends, far))
        })
    })
}

fn tinted(instance: &Instance, [red, green, blue]: [u8; 3]) -> Instance {
    Instance { tint: [red, green, blue, 0], ..*instance }
}
