//! Uploads a baked sky's textures.

use wgpu::TextureFormat::Rgba16Float;
use wgpu::TextureViewDimension::Cube;

use crate::assets::sky::{Sky, SkyLight};
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;

pub struct SkyMaps {
    /// The sky as the eye sees it.
    pub panorama: wgpu::TextureView,
    /// The sky without its sun, prefiltered for one roughness in each mip.
    pub cube: wgpu::TextureView,
    pub light: SkyLight,
}

impl SkyMaps {
    pub fn new(gpu: &Gpu, sky: &Sky) -> Self {
        let cube = TextureUpload::new(
            gpu,
            "sky cube",
            Cube,
            sky.reflections[0][0].size().extend(6),
            sky.reflections.len(),
            Rgba16Float,
        );
        for (mip, faces) in sky.reflections.iter().enumerate() {
            faces.iter().enumerate().for_each(|(face, image)| cube.write_image(face, mip, image));
        }
        let panorama = TextureUpload::from_texels(
            gpu,
            "sky panorama",
            sky.backdrop.size().extend(1),
            Rgba16Float,
            &sky.backdrop.pixels,
        );
        Self { panorama, cube: cube.into_view(), light: sky.light }
    }
}
