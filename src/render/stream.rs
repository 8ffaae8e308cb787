//! A vertex buffer that is filled again every frame, and grows when it must.

use super::Gpu;

pub struct Stream {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl Stream {
    /// With `parts`, end to end.
    pub fn fill<'a, T: bytemuck::Pod>(
        &mut self,
        gpu: &Gpu,
        parts: impl Iterator<Item = &'a [T]> + Clone,
    ) {
        let size: usize = parts.clone().map(size_of_val).sum();
        if size as u64 > self.buffer.size() {
            *self = Self::with_room(gpu, self.label, size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size as u64)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size));
        let (Some(mut staging), mut start) = (staging, 0) else { return };
        for bytes in parts.map(bytemuck::cast_slice::<T, u8>) {
            staging.slice(start..start + bytes.len()).copy_from_slice(bytes);
            start += bytes.len();
        }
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
