//! Batches instances by shading and mesh. Each batch becomes one instanced draw call.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draw_call::{DrawCall, Subject};
use super::dynamic_buffer::DynamicBuffer;
use super::gather::Gather;
use super::gpu::Gpu;
use super::meshes::Meshes;
use super::pipeline::Pipeline;
use super::prop_meshes::PropMeshes;
use crate::frame::{Instance, Item, Model, Shading};

/// An index with this bit is into the instances that are uploaded for the frame, and any other is
/// into the city's, which stay on the GPU. shaders/gather.wgsl has the same.
pub const UPLOADED: u32 = 1 << 31;

/// The instances that have been queued on the CPU.
#[derive(Default)]
pub struct Batches {
    /// The indices in each batch. The order is by mesh first, so that the prepass, which has no
    /// shading, can draw all the instances of a mesh in one call.
    lists: BTreeMap<(Model, Shading), Vec<u32>>,
    uploaded: Vec<Instance>,
}

/// Batches that are on the GPU, end to end in one buffer.
pub struct DrawList {
    instances: DynamicBuffer,
    /// The range of `instances` that each draw call takes, in the order that they are drawn in.
    draws: Vec<(Shading, Model, Range<u32>)>,
}

impl Batches {
    pub fn add(&mut self, shading: Shading, model: Model, instances: &[Instance]) {
        self.add_resident(shading, model, UPLOADED + self.uploaded.len() as u32, instances.len());
        self.uploaded.extend_from_slice(instances);
    }

    /// Adds `count` of the city's instances, from the one with the index `first`.
    pub fn add_resident(&mut self, shading: Shading, model: Model, first: u32, count: usize) {
        self.lists.entry((model, shading)).or_default().extend(first..first + count as u32);
    }

    pub fn add_item(&mut self, item: &Item) {
        self.add(item.shading, item.model, &[item.instance]);
    }

    /// Replaces each instance that is not resident. `change` is also given its batch.
    pub fn change_uploaded(&mut self, change: impl Fn((Shading, Model), &Instance) -> Instance) {
        for (&(model, shading), list) in &self.lists {
            for index in list.iter().filter_map(|index| index.checked_sub(UPLOADED)) {
                let instance = &mut self.uploaded[index as usize];
                *instance = change((shading, model), instance);
            }
        }
    }

    /// The instances in the order of a draw list's buffer. None may be resident.
    pub fn in_order(&self) -> impl Iterator<Item = Instance> {
        self.lists.values().flatten().map(|index| self.uploaded[(index - UPLOADED) as usize])
    }
}

impl DrawList {
    /// Makes a list with room for `count` instances. The list grows if it is given more.
    pub fn with_capacity(gpu: &Gpu, label: &'static str, count: usize) -> Self {
        Self {
            instances: DynamicBuffer::with_capacity(
                gpu,
                label,
                count.max(1) * size_of::<Instance>(),
            ),
            draws: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.instances.buffer.size()
    }

    /// Uploads everything that is queued in the batches, and empties them. None may be resident.
    pub fn fill(&mut self, gpu: &Gpu, batches: &mut Batches) {
        let instances: Vec<Instance> = batches.in_order().collect();
        self.instances.fill(gpu, std::iter::once(instances.as_slice()));
        self.take_ranges(batches);
    }

    /// The same as `fill`, but `gather` copies the instances on the GPU, some of them from `resident`.
    pub fn fill_by(
        &mut self,
        gpu: &Gpu,
        gather: &mut Gather,
        resident: &wgpu::Buffer,
        batches: &mut Batches,
    ) {
        let indices = batches.lists.values().map(Vec::as_slice);
        gather.prepare(gpu, indices, resident, &batches.uploaded, &mut self.instances);
        self.take_ranges(batches);
    }

    fn take_ranges(&mut self, Batches { lists, uploaded }: &mut Batches) {
        self.draws.clear();
        let mut count = 0;
        for (&(model, shading), list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            self.draws.push((shading, model, count..count + list.len() as u32));
            count += list.len() as u32;
        }
        self.draws.sort_unstable_by_key(|&(shading, model, _)| (shading, model));
        lists.values_mut().for_each(Vec::clear);
        uploaded.clear();
    }

    /// One draw of all the instances of a built-in `model`, whatever their shading, if there are any.
    pub fn draw_of<'a>(
        &'a self,
        model: Model,
        meshes: &'a Meshes,
        pipeline: &'a Pipeline,
    ) -> Option<DrawCall<'a>> {
        let ranges = self.draws.iter().filter(|draw| draw.1 == model).map(|draw| draw.2.clone());
        Some(DrawCall {
            mesh: Some([&meshes.vertices, &meshes.indices]),
            instance_buffer: Some(&self.instances.buffer),
            elements: meshes.index_range(model),
            instances: ranges.reduce(|first, last| first.start..last.end)?,
            ..DrawCall::fullscreen(Subject::Mesh(model), pipeline)
        })
    }

    pub fn draws<'a>(
        &'a self,
        meshes: &'a Meshes,
        props: &'a PropMeshes,
        pipeline: impl Fn(Shading) -> &'a Pipeline,
    ) -> Vec<DrawCall<'a>> {
        let mut calls = Vec::with_capacity(self.draws.len() + 4);
        for (shading, model, instances) in self.draws.iter().cloned() {
            let batch = DrawCall {
                instance_buffer: Some(&self.instances.buffer),
                instances,
                ..DrawCall::fullscreen(Subject::Batch(shading, model), pipeline(shading))
            };
            match model {
                Model::Prop(index) => calls.extend(props.draws(index, batch)),
                _ => calls.push(DrawCall {
                    mesh: Some([&meshes.vertices, &meshes.indices]),
                    elements: meshes.index_range(model),
                    ..batch
                }),
            }
        }
        calls
    }
}
