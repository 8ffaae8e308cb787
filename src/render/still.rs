//! Draws a frame with no window, and reads the picture back to the CPU.

use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec3};
use half::f16;

use super::frame_encoder::Counts;
use super::gpu::Gpu;
use super::renderer::Renderer;
use super::textures;
use crate::assets::{Image, color};
use crate::frame::Frame;

pub const STILL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Still {
    /// The finished picture, in sRGB.
    pub picture: Image<[u8; 4]>,
    /// The scene pass's own output, before bloom and the tone map, with any NaN still in it.
    pub linear: Image<Vec3>,
    pub counts: Counts,
}

impl Renderer {
    /// Makes a texture to draw into, in place of a window.
    pub fn output(&self, size: UVec2) -> Result<wgpu::TextureView> {
        let max_side = self.gpu().largest_side();
        ensure!(
            size.max_element() <= max_side,
            "{} draws at most {max_side} pixels a side; use a smaller --size",
            self.gpu().name()
        );
        Ok(textures::render_target(self.gpu(), "still", size, self.options.format, 1))
    }

    /// Draws `frame` with `factor` times the pixels each way, and averages them in linear light.
    pub fn supersampled_still(&mut self, frame: &Frame, size: UVec2, factor: u32) -> Result<Still> {
        if factor == 1 {
            return self.still(frame, size);
        }
        // Low quality limits the pixels that are drawn, and the scale lifts that limit by the factor.
        let drawn_width = |size: UVec2| self.options.quality.render_size(size, 1.0).x as f32;
        let scale = factor as f32 * drawn_width(size) / drawn_width(size * factor);
        let scale_before = std::mem::replace(&mut self.scale, scale);
        let large = self.still(frame, size * factor);
        self.scale = scale_before;
        let Still { picture, linear, counts } = large?;
        let light = picture.map(|[red, green, blue, _]| color::linear([red, green, blue]));
        let picture = light.averaged(factor as usize).map(|mean| {
            let [red, green, blue] = color::encode(mean);
            [red, green, blue, u8::MAX]
        });
        Ok(Still { picture, linear: linear.averaged(factor as usize), counts })
    }

    pub fn still(&mut self, frame: &Frame, size: UVec2) -> Result<Still> {
        let output = self.output(size)?;
        let counts = self.draw(frame, &output).passes.total();
        self.gpu().check()?;
        let targets = &self.bound_targets.as_ref().context("nothing has been drawn")?.targets;
        let linear = read_back::<[f16; 4]>(self.gpu(), targets.hdr.texture())?;
        let is_bgra = self.options.format.remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let to_rgba = |[first, green, third, alpha]: [u8; 4]| {
            if is_bgra { [third, green, first, alpha] } else { [first, green, third, alpha] }
        };
        Ok(Still {
            picture: read_back(self.gpu(), output.texture())?.map(to_rgba),
            linear: linear
                .map(|[red, green, blue, _]| Vec3::new(red.into(), green.into(), blue.into())),
            counts,
        })
    }
}

impl Still {
    pub fn rgb(&self) -> image::RgbImage {
        self.picture.to_rgb(|[red, green, blue, _]| [red, green, blue])
    }

    /// The number of pixels that a shader gave a NaN or an infinity. The picture shows them dark.
    pub fn nonfinite_pixels(&self) -> usize {
        self.linear.pixels.iter().filter(|pixel| !pixel.is_finite()).count()
    }
}

fn read_back<T: bytemuck::Pod>(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Image<T>> {
    let (width, height) = (texture.width() as usize, texture.height() as usize);
    let stride =
        (width * size_of::<T>()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let buffer = gpu.counted_device().create_buffer(&wgpu::BufferDescriptor {
        label: Some("read back"),
        size: (stride * height) as u64,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(stride as u32),
        rows_per_image: None,
    };
    let mut encoder = gpu
        .device
        .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read back") });
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);

    // The callback ignores errors, because `get_mapped_range` fails if the mapping did.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.finish()?;
    let bytes = buffer.get_mapped_range(..)?;
    let rows =
        bytes.chunks_exact(stride).flat_map(|row| row.chunks_exact(size_of::<T>()).take(width));
    Ok(Image { width, height, pixels: rows.map(bytemuck::pod_read_unaligned).collect() })
}
