//! A sky on the GPU.

use wgpu::TextureFormat::Rgba16Float;
use wgpu::TextureViewDimension::Cube;

use crate::assets::sky::{Sky, SkyLight};
use crate::render::Gpu;
use crate::render::textures::Upload;

/// The fields are those of [`Sky`].
pub struct SkyMaps {
    pub backdrop: wgpu::TextureView,
    pub reflections: wgpu::TextureView,
    pub light: SkyLight,
}

impl SkyMaps {
    pub fn new(gpu: &Gpu, sky: &Sky) -> Self {
        let cube = Upload::new(
            gpu,
            "reflections",
            Cube,
            sky.reflections[0][0].size().extend(6),
            sky.reflections.len(),
            Rgba16Float,
        );
        for (mip, faces) in sky.reflections.iter().enumerate() {
            faces.iter().enumerate().for_each(|(face, image)| cube.write_image(face, mip, image));
        }
        let backdrop = Upload::whole(
            gpu,
            "backdrop",
            sky.backdrop.size().extend(1),
            Rgba16Float,
            &sky.backdrop.pixels,
        );
        Self { backdrop, reflections: cube.view(), light: sky.light }
    }
}
