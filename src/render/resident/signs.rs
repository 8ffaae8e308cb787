//! Uploads the atlas of the words on the shops' signs.

use crate::assets::{color, lettering};
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;

pub struct SignMap(pub wgpu::TextureView);

impl SignMap {
    /// With no `words`, the built-in ones are used.
    pub fn new(gpu: &Gpu, words: &[String]) -> Self {
        let mips: Vec<_> = lettering::shop_atlas(words)
            .mip_chain()
            .map(|it| it.map(|inks| inks.to_array().map(color::byte)))
            .collect();
        let (dimension, size) = (wgpu::TextureViewDimension::D2, mips[0].size().extend(1));
        let upload = TextureUpload::new(
            gpu,
            "signs",
            dimension,
            size,
            mips.len(),
            wgpu::TextureFormat::Rgba8Unorm,
        );
        upload.write_mips(0, &mips);
        Self(upload.into_view())
    }
}
