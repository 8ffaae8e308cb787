//! The one bind group that all scene shaders read. Its order is that of shaders/uniforms.wgsl and
//! then shaders/globals.wgsl.

use bytemuck::Zeroable;
use glam::{Vec3, Vec3Swizzles};
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;
use wgpu::TextureViewDimension::{Cube, D2, D2Array, D3};

use super::binding_types::{
    COMPARISON_SAMPLER, DEPTH_TEXTURE, SAMPLER, UNFILTERED_TEXTURE, UNIFORM, texture,
};
use super::gpu::Gpu;
use super::light_grid::LightGrid;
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
    pub lights: LightGrid,
    materials: wgpu::Buffer,
    samplers: [wgpu::Sampler; 4],
}

impl SceneBindings {
    /// The bindings of shaders/uniforms.wgsl, with which the screen-space passes' groups begin too.
    pub const COMMON_ENTRIES: [wgpu::BindingType; 4] =
        [UNIFORM, UNIFORM, DEPTH_TEXTURE, COMPARISON_SAMPLER];

    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let [image, cube, array, volume] = [D2, Cube, D2Array, D3].map(texture);
        // With the shadow map and a prop's three, these are the 16 textures that OpenGL allows.
        let textures = [
            image,
            cube,
            array,
            array,
            volume,
            array,
            image,
            array,
            array,
            image,
            UNFILTERED_TEXTURE,
            image,
        ];
        let entries = [&Self::COMMON_ENTRIES[..], &[UNIFORM; 2], &textures, &[SAMPLER; 3]].concat();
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
            lights: LightGrid::new(gpu),
            materials: gpu.buffer(
                "materials",
                usage,
                &[MaterialUniforms::zeroed(); Material::MAX_COUNT],
            ),
            samplers: samplers.map(|descriptor| gpu.counted_device().create_sampler(&descriptor)),
        }
    }

    pub fn common_resources<'a>(
        &'a self,
        shadow_map: &'a wgpu::TextureView,
    ) -> [wgpu::BindingResource<'a>; 4] {
        [
            self.scene_uniforms.as_entire_binding(),
            self.camera_uniforms.as_entire_binding(),
            TextureView(shadow_map),
            Sampler(&self.samplers[3]),
        ]
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        Resident { sky, surfaces, city, signs, .. }: &Resident,
        shadow_map: &wgpu::TextureView,
        screen_light: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let tables = [&self.materials, &surfaces.glazings].map(wgpu::Buffer::as_entire_binding);
        let textures = [
            &sky.panorama,
            &sky.cube,
            &surfaces.colors,
            &surfaces.details,
            &city.visibility,
            &city.maps,
            &city.lamplight,
            &surfaces.extras,
            &surfaces.windows,
            &signs.0,
            &self.lights.texture,
            screen_light,
        ];
        let samplers = self.samplers.each_ref().map(Sampler);
        let resources = [
            &self.common_resources(shadow_map)[..],
            &tables,
            &textures.map(TextureView),
            &samplers[..3],
        ]
        .concat();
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
            wetness: sky.light.is_raining.into(),
            padding: 0.0,
        };
        gpu.write(&self.scene_uniforms, &uniforms);
        let material =
            |it: &Material| MaterialUniforms::new(it, &surfaces.layers[usize::from(it.layer)]);
        let materials: Vec<_> = city.materials.iter().map(material).collect();
        gpu.queue.write_buffer(&self.materials, 0, bytemuck::cast_slice(&materials));
    }
}
