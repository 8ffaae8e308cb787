//! The one bind group that all scene shaders read. Its order is that of shaders/globals.wgsl.

use bytemuck::Zeroable;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;
use wgpu::TextureViewDimension::{Cube, D2, D2Array, D3};

use super::binding_types::{COMPARISON_SAMPLER, DEPTH_TEXTURE, SAMPLER, UNIFORM, texture};
use super::gpu::Gpu;
use super::quality::Quality;
use super::resident::Resident;
use super::shadow_frustum::ShadowFrustum;
use super::textures::linear_sampler;
use super::uniforms::{CameraUniforms, MaterialUniforms, SceneUniforms};
use crate::assets::LookParams;
use crate::frame::Material;

/// The parts of the bind group that stay the same when textures are swapped.
pub struct SceneBindings {
    pub layout: wgpu::BindGroupLayout,
    pub scene_uniforms: wgpu::Buffer,
    pub camera_uniforms: wgpu::Buffer,
    materials: wgpu::Buffer,
    samplers: [wgpu::Sampler; 4],
}

impl SceneBindings {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let [image, cube, array, volume] = [D2, Cube, D2Array, D3].map(texture);
        let textures = [
            image,
            cube,
            array,
            array,
            DEPTH_TEXTURE,
            volume,
            image,
            image,
            image,
            image,
            array,
            array,
            image,
        ];
        let entries = [&[UNIFORM; 4][..], &textures, &[SAMPLER; 3], &[COMPARISON_SAMPLER]].concat();
        let samplers = [
            linear_sampler("clamp", ClampToEdge, ClampToEdge),
            linear_sampler("panorama", Repeat, ClampToEdge),
            wgpu::SamplerDescriptor {
                anisotropy_clamp: quality.sampler_anisotropy(gpu),
                mipmap_filter: quality.mip_filter(),
                ..linear_sampler("repeat", Repeat, Repeat)
            },
            wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..linear_sampler("shadow", ClampToEdge, ClampToEdge)
            },
        ];
        let usage = BufferUsages::UNIFORM;
        Self {
            layout: gpu.bind_group_layout("scene", &entries),
            scene_uniforms: gpu.buffer("scene uniforms", usage, &[SceneUniforms::zeroed()]),
            camera_uniforms: gpu.buffer("camera uniforms", usage, &[CameraUniforms::zeroed()]),
            materials: gpu.buffer(
                "materials",
                usage,
                &[MaterialUniforms::zeroed(); Material::MOST],
            ),
            samplers: samplers.map(|descriptor| gpu.counted_device().create_sampler(&descriptor)),
        }
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        Resident { sky, surfaces, city, signs, .. }: &Resident,
        shadow_map: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let buffers =
            [&self.scene_uniforms, &self.camera_uniforms, &self.materials, &surfaces.glazings]
                .map(wgpu::Buffer::as_entire_binding);
        let textures = [
            &sky.panorama,
            &sky.cube,
            &surfaces.colors,
            &surfaces.details,
            shadow_map,
            &city.visibility,
            &city.skyline,
            &city.facades,
            &city.plateaus,
            &city.lamplight,
            &surfaces.extras,
            &surfaces.windows,
            &signs.0,
        ];
        let samplers = self.samplers.each_ref().map(Sampler);
        let resources = [&buffers[..], &textures.map(TextureView), &samplers].concat();
        gpu.bind_group("scene", &self.layout, &resources)
    }

    /// Fills the scene uniforms and the table of materials.
    pub fn write_scene(
        &self,
        gpu: &Gpu,
        Resident { sky, surfaces, city, .. }: &Resident,
        look_params: &LookParams,
        shadow: ShadowFrustum,
    ) {
        let uniforms = SceneUniforms {
            shadow_projection: shadow.projection,
            diffuse_sh: sky.light.diffuse.map(|term| term.extend(0.0)),
            haze_series: sky.light.haze.map(|term| term.extend(0.0)),
            sun_direction: shadow.to_sun,
            haze_top: sky.light.haze_top,
            sun_irradiance: sky.light.sun_irradiance,
            city_lights: sky.light.lights,
            shadow_texel_size: shadow.texel_size,
            water_level: city.water_level,
            far_shore: city.far_shore,
            map_origin: city.map_origin,
            map_cell_size: city.map_cell_size,
            map_ceiling: city.map_ceiling,
            grime: look_params.grime,
            water_layer: surfaces.water_layer.into(),
            noise_layer: surfaces.noise_layer.into(),
            sky_rotation: (look_params.sky_turn().inverse() * Vec3::X).xz(),
            fog_density: look_params.fog,
            fog_height: look_params.fog_height,
            lit_windows: look_params.lit_windows,
            padding: Vec2::ZERO,
        };
        gpu.write(&self.scene_uniforms, &uniforms);
        let material =
            |it: &Material| MaterialUniforms::new(it, &surfaces.layers[usize::from(it.layer)]);
        let materials: Vec<_> = city.materials.iter().map(material).collect();
        gpu.queue.write_buffer(&self.materials, 0, bytemuck::cast_slice(&materials));
    }
}
