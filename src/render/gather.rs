//! Runs shaders/gather.wgsl, which builds a frame's instance buffer on the GPU from a list of indices.

use super::dynamic_buffer::DynamicBuffer;
use super::gpu::Gpu;
use super::shaders::compile;
use super::sources::Sources;
use crate::frame::Instance;

/// The instances that one workgroup copies.
pub const GROUP_SIZE: usize = 64;
/// The buffers start with room for this many, so that a usual frame never has to grow them.
const INITIAL_INDICES: usize = 1 << 17;
const INITIAL_UPLOADS: usize = 1 << 13;

pub struct Gather {
    pipeline: wgpu::ComputePipeline,
    indices: DynamicBuffer,
    uploaded: DynamicBuffer,
    /// The bind group, and the buffers that it was made for.
    bound: Option<(wgpu::BindGroup, [wgpu::Buffer; 4])>,
    /// How many instances the next `dispatch` copies.
    count: usize,
}

impl Gather {
    /// Returns `None` if the adapter has no compute shaders.
    pub fn new(gpu: &Gpu, sources: &Sources) -> Option<Self> {
        gpu.has_compute().then(|| {
            let (label, module) = (Some("gather"), compile(gpu, "gather", &sources.gather));
            let descriptor = wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module: &module,
                entry_point: label,
                compilation_options: Default::default(),
                cache: None,
            };
            Self {
                pipeline: gpu.counted_device().create_compute_pipeline(&descriptor),
                indices: DynamicBuffer::with_capacity(
                    gpu,
                    "instance indices",
                    INITIAL_INDICES * size_of::<u32>(),
                ),
                uploaded: DynamicBuffer::with_capacity(
                    gpu,
                    "uploaded instances",
                    INITIAL_UPLOADS * size_of::<Instance>(),
                ),
                bound: None,
                count: 0,
            }
        })
    }

    pub fn bytes(&self) -> u64 {
        self.indices.buffer.size() + self.uploaded.buffer.size()
    }

    /// Uploads `indices` and `uploaded`, for `dispatch` to copy those instances into `gathered`.
    pub fn prepare<'a>(
        &mut self,
        gpu: &Gpu,
        indices: impl Iterator<Item = &'a [u32]> + Clone,
        resident: &wgpu::Buffer,
        uploaded: &[Instance],
        gathered: &mut DynamicBuffer,
    ) {
        self.count = indices.clone().map(<[u32]>::len).sum::<usize>().next_multiple_of(GROUP_SIZE);
        self.indices.fill(gpu, indices);
        self.uploaded.fill(gpu, std::iter::once(uploaded));
        gathered.reserve(gpu, self.count * size_of::<Instance>());
        let buffers = [&self.indices.buffer, resident, &self.uploaded.buffer, &gathered.buffer];
        if self.bound.as_ref().is_none_or(|(_, bound)| bound.each_ref() != buffers) {
            let group = gpu.bind_group(
                "gather",
                &self.pipeline.get_bind_group_layout(0),
                &buffers.map(wgpu::Buffer::as_entire_binding),
            );
            self.bound = Some((group, buffers.map(Clone::clone)));
        }
    }

    /// Drops the bind group, which would otherwise keep a replaced city's instances on the GPU for
    /// as long as the gather is not in use.
    pub fn unbind(&mut self) {
        self.bound = None;
    }

    /// Records the copy that was last prepared, once.
    pub fn dispatch(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (Some((group, _)), count @ 1..) = (&self.bound, std::mem::take(&mut self.count)) else {
            return;
        };
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("gather"),
            timestamp_writes: None,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups((count / GROUP_SIZE) as u32, 1, 1);
    }
}
