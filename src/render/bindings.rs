//! The one bind group that all scene shaders read, in the order of shaders/globals.wgsl.

use glam::UVec3;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};
use wgpu::TextureViewDimension::{self, Cube, D2, D2Array, D3};
use wgpu::{BindingType, BufferUsages};

use super::textures::{self, Upload};
use super::uniforms::{self, Camera, Setting};
use super::{Gpu, Quality, ShadowMap};
use crate::assets::{Image, Layer, Sky, Surfaces};
use crate::frame::{Scene, Visibility};

pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    pub setting: wgpu::Buffer,
    camera: wgpu::Buffer,
}

pub const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub const fn texture(view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

impl Bindings {
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        sky: &Sky,
        surfaces: &Surfaces,
        scene: &Scene,
        shadow: &ShadowMap,
    ) -> Self {
        let layers = &surfaces.layers;
        let setting = gpu.buffer(
            "setting",
            BufferUsages::UNIFORM,
            &[Setting::new(sky, surfaces, scene, shadow)],
        );
        let camera =
            gpu.buffer::<Camera>("camera", BufferUsages::UNIFORM, &[bytemuck::Zeroable::zeroed()]);
        let materials =
            gpu.buffer("materials", BufferUsages::UNIFORM, &uniforms::materials(layers));
        let backdrop = Upload::whole(
            gpu,
            "backdrop",
            sky.backdrop.size().extend(1),
            Rgba16Float,
            &sky.backdrop.pixels,
        );
        let reflections = cube(gpu, sky);
        let colors = array(gpu, "colors", Rgba8UnormSrgb, layers, |layer| &layer.color);
        let details = array(gpu, "details", Rgba8Unorm, layers, |layer| &layer.detail);
        let square = |side: usize, depth: usize| UVec3::new(side as u32, side as u32, depth as u32);
        let visibility = Upload::whole(
            gpu,
            "visibility",
            square(scene.visibility.side, Visibility::LEVELS),
            Rgba8Unorm,
            &scene.visibility.cells,
        );
        let skyline = Upload::whole(
            gpu,
            "skyline",
            square(scene.skyline.side, 1),
            Rgba8UnormSrgb,
            &scene.skyline.cells,
        );
        let facades = Upload::whole(
            gpu,
            "facades",
            square(scene.skyline.side, 1),
            R8Unorm,
            &scene.skyline.layers,
        );
        let clamped = textures::clamped(gpu);
        let [panoramic, tiled, comparing] = [
            textures::smooth("panoramic", Repeat, ClampToEdge),
            wgpu::SamplerDescriptor {
                anisotropy_clamp: quality.anisotropy(gpu).0,
                ..textures::smooth("tiled", Repeat, Repeat)
            },
            wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..textures::smooth("comparing", ClampToEdge, ClampToEdge)
            },
        ]
        .map(|descriptor| gpu.device.create_sampler(&descriptor));

        let depth = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: D2,
            multisampled: false,
        };
        let (kinds, resources): (Vec<_>, Vec<_>) = [
            (UNIFORM, setting.as_entire_binding()),
            (UNIFORM, camera.as_entire_binding()),
            (UNIFORM, materials.as_entire_binding()),
            (texture(D2), TextureView(&backdrop)),
            (texture(Cube), TextureView(&reflections)),
            (texture(D2Array), TextureView(&colors)),
            (texture(D2Array), TextureView(&details)),
            (depth, TextureView(&shadow.view)),
            (texture(D3), TextureView(&visibility)),
            (texture(D2), TextureView(&skyline)),
            (texture(D2), TextureView(&facades)),
            (SAMPLER, Sampler(&clamped)),
            (SAMPLER, Sampler(&panoramic)),
            (SAMPLER, Sampler(&tiled)),
            (BindingType::Sampler(wgpu::SamplerBindingType::Comparison), Sampler(&comparing)),
        ]
        .into_iter()
        .unzip();
        let layout = gpu.layout("scene", &kinds);
        let group = gpu.bind("scene", &layout, &resources);
        Self { layout, group, setting, camera }
    }

    pub fn set_camera(&self, gpu: &Gpu, camera: &Camera) {
        gpu.queue.write_buffer(&self.camera, 0, bytemuck::bytes_of(camera));
    }
}

fn cube(gpu: &Gpu, sky: &Sky) -> wgpu::TextureView {
    let upload = Upload::new(
        gpu,
        "reflections",
        Cube,
        sky.reflections[0][0].size().extend(6),
        sky.reflections.len(),
        Rgba16Float,
    );
    for (mip, faces) in sky.reflections.iter().enumerate() {
        faces.iter().enumerate().for_each(|(face, image)| upload.write_image(face, mip, image));
    }
    upload.view()
}

fn array(
    gpu: &Gpu,
    label: &str,
    format: wgpu::TextureFormat,
    layers: &[Layer],
    mips: impl Fn(&Layer) -> &[Image<[u8; 4]>],
) -> wgpu::TextureView {
    // GL takes a square array of any multiple of six layers for cubes, and draws it black.
    let count = layers.len() + usize::from(layers.len().is_multiple_of(6));
    let first = mips(&layers[0]);
    let upload =
        Upload::new(gpu, label, D2Array, first[0].size().extend(count as u32), first.len(), format);
    for (index, layer) in layers.iter().enumerate() {
        mips(layer)
            .iter()
            .enumerate()
            .for_each(|(mip, image)| upload.write_image(index, mip, image));
    }
    upload.view()
}
