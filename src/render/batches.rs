//! Batches instances by shading and mesh. Each batch becomes one instanced draw call.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draw_call::{DrawCall, Subject};
use super::dynamic_buffer::DynamicBuffer;
use super::gpu::Gpu;
use super::meshes::Meshes;
use super::pipeline::Pipeline;
use super::prop_meshes::PropMeshes;
use crate::frame::{Instance, Item, Model, Shading};

/// The instances that have been queued on the CPU.
#[derive(Default)]
pub struct Batches {
    lists: BTreeMap<(Shading, Model), Vec<Instance>>,
}

/// Batches that are on the GPU, end to end in one buffer.
pub struct DrawList {
    instances: DynamicBuffer,
    /// The range of `instances` that each draw call takes.
    draws: Vec<(Shading, Model, Range<u32>)>,
}

impl Batches {
    pub fn add(&mut self, shading: Shading, model: Model, instances: &[Instance]) {
        if !instances.is_empty() {
            self.lists.entry((shading, model)).or_default().extend_from_slice(instances);
        }
    }

    /// Each batch's shading and mesh, and its instances, in the order that they are drawn in.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&(Shading, Model), &mut Vec<Instance>)> {
        self.lists.iter_mut()
    }

    pub fn add_item(&mut self, item: &Item) {
        self.add(item.shading, item.model, &[item.instance]);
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

    /// Uploads everything that is queued in the batches, and empties them.
    pub fn fill(&mut self, gpu: &Gpu, Batches { lists }: &mut Batches) {
        self.draws.clear();
        let mut count = 0;
        for (&(shading, model), list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            self.draws.push((shading, model, count..count + list.len() as u32));
            count += list.len() as u32;
        }
        self.instances.fill(gpu, lists.values().map(Vec::as_slice));
        lists.values_mut().for_each(Vec::clear);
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
