//! Instances queued by shading and mesh. Each list becomes one draw call, however long it is.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Gpu;
use super::frame_encoder::Pass;
use super::meshes::Meshes;
use super::resident::PropMeshes;
use super::stream::Stream;
use crate::frame::{Instance, Item, Model, Shading};

#[derive(Default)]
pub struct Batches {
    lists: BTreeMap<(Shading, Model), Vec<Instance>>,
}

/// Batches that are on the GPU, end to end in one buffer.
pub struct DrawList {
    stream: Stream,
    runs: Vec<(Shading, Model, Range<u32>)>,
}

impl Batches {
    pub fn add(&mut self, shading: Shading, model: Model, instances: &[Instance]) {
        if !instances.is_empty() {
            self.lists.entry((shading, model)).or_default().extend_from_slice(instances);
        }
    }

    pub fn add_item(&mut self, item: &Item) {
        self.add(item.shading, item.model, &[item.instance]);
    }
}

impl DrawList {
    /// It has room for `count` instances before it must grow.
    pub fn new(gpu: &Gpu, label: &'static str, count: usize) -> Self {
        Self {
            stream: Stream::with_room(gpu, label, count.max(1) * size_of::<Instance>()),
            runs: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.stream.buffer.size()
    }

    /// Takes all that is queued in `batches`.
    pub fn fill(&mut self, gpu: &Gpu, Batches { lists }: &mut Batches) {
        self.runs.clear();
        let mut count = 0;
        for (&(shading, model), list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            self.runs.push((shading, model, count..count + list.len() as u32));
            count += list.len() as u32;
        }
        self.stream.fill(gpu, lists.values().map(Vec::as_slice));
        lists.values_mut().for_each(Vec::clear);
    }

    pub fn draw<'a>(
        &self,
        pass: &mut Pass,
        meshes: &Meshes,
        props: &PropMeshes,
        pipeline: impl Fn(Shading) -> &'a wgpu::RenderPipeline,
    ) {
        pass.use_instances(&self.stream.buffer);
        // Props come last, so these stay bound for all that needs them.
        pass.use_meshes(&meshes.vertices, &meshes.indices);
        for (shading, model, instances) in self.runs.iter().cloned() {
            match model {
                Model::Prop(index) => props.draw(pass, index, pipeline(shading), instances),
                _ => pass.mesh(pipeline(shading), meshes.range(model), instances),
            }
        }
    }
}
