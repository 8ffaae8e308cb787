//! A vertex buffer that is filled again every frame, and grows when it must.

use super::Gpu;

pub struct Stream {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, contents: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(contents);
        if bytes.len() as u64 > self.buffer.size() {
            *self = Self::with_room(gpu, self.label, bytes.len().next_power_of_two());
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    pub fn with_room(gpu: &Gpu, label: &'static str, bytes: usize) -> Self {
        let buffer = gpu.create().create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { label, buffer }
    }
}
