//! A buffer that is filled again every frame, and grows when it must.

use super::gpu::Gpu;

pub struct DynamicBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl DynamicBuffer {
    /// Replaces the contents with `parts`, laid end to end.
    pub fn fill<'a, T: bytemuck::Pod>(
        &mut self,
        gpu: &Gpu,
        parts: impl Iterator<Item = &'a [T]> + Clone,
    ) {
        let size: usize = parts.clone().map(size_of_val).sum();
        self.reserve(gpu, size);
        let staging = wgpu::BufferSize::new(size as u64)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size));
        let (Some(mut staging), mut start) = (staging, 0) else { return };
        for bytes in parts.map(bytemuck::cast_slice::<T, u8>) {
            staging.slice(start..start + bytes.len()).copy_from_slice(bytes);
            start += bytes.len();
        }
    }

    /// Makes sure of room for `bytes`. The contents are lost if the buffer has to grow.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) {
        if bytes as u64 > self.buffer.size() {
            *self = Self::with_capacity(gpu, self.label, bytes.next_power_of_two());
        }
    }

    /// The buffer can hold vertices, and a compute shader can read and write it.
    pub fn with_capacity(gpu: &Gpu, label: &'static str, bytes: usize) -> Self {
        let storage = if gpu.has_compute() {
            wgpu::BufferUsages::STORAGE
        } else {
            wgpu::BufferUsages::empty()
        };
        let buffer = gpu.counted_device().create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST | storage,
            mapped_at_creation: false,
        });
        Self { label, buffer }
    }
}
