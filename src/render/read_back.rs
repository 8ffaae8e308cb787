//! Copies a texture or a buffer from the GPU to the CPU, and waits for it.

use anyhow::Result;

use super::gpu::Gpu;
use crate::assets::Image;

pub fn read_back<T: bytemuck::Pod>(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Image<T>> {
    let (width, height) = (texture.width() as usize, texture.height() as usize);
    let stride =
        (width * size_of::<T>()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(stride as u32),
        rows_per_image: None,
    };
    let bytes = read_buffer(gpu, (stride * height) as u64, |encoder, buffer| {
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size())
    })?;
    let rows =
        bytes.chunks_exact(stride).flat_map(|row| row.chunks_exact(size_of::<T>()).take(width));
    Ok(Image { width, height, pixels: rows.map(bytemuck::pod_read_unaligned).collect() })
}

/// Makes a buffer of `size` bytes, has `fill` record a copy into it, and waits for those bytes.
pub fn read_buffer(
    gpu: &Gpu,
    size: u64,
    fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>> {
    let buffer = gpu.counted_device().create_buffer(&wgpu::BufferDescriptor {
        label: Some("read back"),
        size,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let mut encoder = gpu
        .device
        .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read back") });
    fill(&mut encoder, &buffer);
    gpu.queue.submit([encoder.finish()]);

    // The callback ignores errors, because `get_mapped_range` fails if the mapping did.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.finish()?;
    Ok(buffer.get_mapped_range(..)?.to_vec())
}
