//! The one bind group that all scene shaders read, in the order of shaders/globals.wgsl.

use bytemuck::Zeroable;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureViewDimension::{self, Cube, D2, D2Array, D3};
use wgpu::{BindingType, BufferUsages};

use super::uniforms::{Camera, SceneUniforms};
use super::{Gpu, Quality, Resident, textures};

pub struct SceneBindGroup {
    pub layout: wgpu::BindGroupLayout,
    pub setting: wgpu::Buffer,
    pub camera: wgpu::Buffer,
    samplers: [wgpu::Sampler; 4],
}

pub const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
const COMPARING: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
const DEPTH: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: D2,
    multisampled: false,
};

pub const fn texture(view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

impl SceneBindGroup {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let [flat, layers] = [D2, D2Array].map(texture);
        let maps = [flat, texture(Cube), layers, layers, DEPTH, texture(D3), flat, flat, layers];
        let samplers = [
            textures::smooth("clamped", ClampToEdge, ClampToEdge),
            textures::smooth("panoramic", Repeat, ClampToEdge),
            wgpu::SamplerDescriptor {
                anisotropy_clamp: quality.anisotropy(gpu).0,
                mipmap_filter: quality.mip_filter(),
                ..textures::smooth("tiled", Repeat, Repeat)
            },
            wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..textures::smooth("comparing", ClampToEdge, ClampToEdge)
            },
        ];
        Self {
            layout: gpu
                .layout("scene", &[&[UNIFORM; 3][..], &maps, &[SAMPLER; 3], &[COMPARING]].concat()),
            setting: gpu.buffer("setting", BufferUsages::UNIFORM, &[SceneUniforms::zeroed()]),
            camera: gpu.buffer("camera", BufferUsages::UNIFORM, &[Camera::zeroed()]),
            samplers: samplers.map(|descriptor| gpu.create().create_sampler(&descriptor)),
        }
    }

    pub fn group(
        &self,
        gpu: &Gpu,
        resident: &Resident,
        shadow: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let Resident { sky, surfaces, city, .. } = resident;
        let buffers =
            [&self.setting, &self.camera, &surfaces.materials].map(wgpu::Buffer::as_entire_binding);
        let maps = [
            &sky.backdrop,
            &sky.reflections,
            &surfaces.colors,
            &surfaces.details,
            shadow,
            &city.visibility,
            &city.skyline,
            &city.facades,
            &surfaces.metals,
        ];
        gpu.bind(
            "scene",
            &self.layout,
            &[&buffers[..], &maps.map(TextureView), &self.samplers.each_ref().map(Sampler)]
                .concat(),
        )
    }
}
