//! Makes textures and samplers.

use glam::{UVec2, UVec3};
use wgpu::{AddressMode, TextureFormat, TextureUsages, TextureViewDimension};

use super::gpu::Gpu;
use crate::assets::Image;

/// A texture that is filled once and then only read.
pub struct TextureUpload<'a> {
    label: &'static str,
    gpu: &'a Gpu,
    texture: wgpu::Texture,
    dimension: TextureViewDimension,
}

impl<'a> TextureUpload<'a> {
    pub fn new(
        gpu: &'a Gpu,
        label: &'static str,
        dimension: TextureViewDimension,
        size: UVec3,
        mips: usize,
        format: TextureFormat,
    ) -> Self {
        let texture = gpu.counted_device().create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: mips as u32,
            sample_count: 1,
            dimension: dimension.compatible_texture_dimension(),
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { label, gpu, texture, dimension }
    }

    /// Makes and fills a texture that has no mips. A `size` deeper than 1 makes a 3D texture.
    pub fn from_texels<T: bytemuck::Pod>(
        gpu: &'a Gpu,
        label: &'static str,
        size: UVec3,
        format: TextureFormat,
        texels: &[T],
    ) -> wgpu::TextureView {
        let dimension =
            if size.z > 1 { TextureViewDimension::D3 } else { TextureViewDimension::D2 };
        let upload = Self::new(gpu, label, dimension, size, 1, format);
        upload.write(0, 0, size, texels);
        upload.into_view()
    }

    pub fn write_image<T: bytemuck::Pod + Send + Sync>(
        &self,
        layer: usize,
        mip: usize,
        image: &Image<T>,
    ) {
        self.write(layer, mip, image.size().extend(1), &image.pixels);
    }

    pub fn write_mips<T: bytemuck::Pod + Send + Sync>(&self, layer: usize, mips: &[Image<T>]) {
        mips.iter().enumerate().for_each(|(mip, image)| self.write_image(layer, mip, image));
    }

    pub fn into_view(self) -> wgpu::TextureView {
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(self.label),
            dimension: Some(self.dimension),
            ..Default::default()
        })
    }

    pub fn write<T: bytemuck::Pod>(&self, layer: usize, mip: usize, size: UVec3, texels: &[T]) {
        let origin = wgpu::Origin3d { z: layer as u32, ..wgpu::Origin3d::ZERO };
        let destination = wgpu::TexelCopyTextureInfo {
            mip_level: mip as u32,
            origin,
            ..self.texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.x * size_of::<T>() as u32),
            rows_per_image: Some(size.y),
        };
        self.gpu.queue.write_texture(
            destination,
            bytemuck::cast_slice(texels),
            layout,
            extent(size),
        );
    }
}

/// Makes a texture to draw into.
pub fn render_target(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    samples: u32,
) -> wgpu::TextureView {
    let read_usage = match (samples, format.is_depth_stencil_format()) {
        (1, false) => TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        (1, true) => TextureUsages::TEXTURE_BINDING,
        _ => TextureUsages::empty(),
    };
    let texture = gpu.counted_device().create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size.extend(1)),
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | read_usage,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
}

/// Describes a trilinear sampler with these address modes for u and v.
pub fn linear_sampler(label: &str, u: AddressMode, v: AddressMode) -> wgpu::SamplerDescriptor<'_> {
    wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: u,
        address_mode_v: v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

pub fn clamp_sampler(gpu: &Gpu) -> wgpu::Sampler {
    gpu.counted_device().create_sampler(&linear_sampler(
        "clamp",
        AddressMode::ClampToEdge,
        AddressMode::ClampToEdge,
    ))
}

/// The memory that the textures behind `views` take, counting every mip and sample.
pub fn bytes<'a>(views: impl IntoIterator<Item = &'a wgpu::TextureView>) -> u64 {
    let of_texture = |texture: &wgpu::Texture| {
        let mips = (0..texture.mip_level_count())
            .map(|mip| texture.size().mip_level_size(mip, texture.dimension()));
        mips.map(|size| texture.format().theoretical_memory_footprint(size)).sum::<u64>()
            * u64::from(texture.sample_count())
    };
    views.into_iter().map(|view| of_texture(view.texture())).sum()
}

pub fn size(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn extent(size: UVec3) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z }
}
