//! Pictures of the renderer's textures. Each is drawn by a shader that reads it as the scene does,
//! because not every back end can copy a depth map, a cube or an array to the CPU.

use anyhow::{Context, Result};
use glam::{UVec2, Vec3};
use half::f16;
use image::RgbImage;
use strum::VariantArray;

use crate::assets::{WindowStyle, color};
use crate::frame::{Effect, Visibility};
use crate::render::draw_call::{DrawCall, Subject};
use crate::render::frame_encoder::FrameEncoder;
use crate::render::options::STILL_FORMAT;
use crate::render::pass_spec::{PassSpec, target};
use crate::render::read_back::read_back;
use crate::render::renderer::Renderer;
use crate::render::textures;
use crate::render::uniforms::LayerInfo;

/// The discriminants match the `TEXTURE_` constants in shaders/texture_view.wgsl.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TextureKind {
    #[default]
    Shadow,
    Color,
    Normal,
    Roughness,
    Occlusion,
    Metal,
    Height,
    Window,
    SkyCube,
    Visibility,
    Bloom,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct TextureId {
    pub kind: TextureKind,
    pub layer: usize,
    pub mip: u32,
}

#[derive(Clone)]
pub struct TextureInfo {
    pub kind: TextureKind,
    /// The index and the name of each layer.
    pub layers: Vec<(usize, String)>,
    pub mips: u32,
    /// The size of the largest mip's picture (pixels).
    pub size: UVec2,
}

impl TextureKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl TextureInfo {
    /// `id`, or the nearest layer and mip to it that this texture has.
    pub fn nearest(&self, id: TextureId) -> TextureId {
        let layer =
            self.layers.iter().map(|layer| layer.0).min_by_key(|layer| layer.abs_diff(id.layer));
        TextureId { kind: self.kind, layer: layer.unwrap_or(0), mip: id.mip.min(self.mips - 1) }
    }

    pub fn size_of_mip(&self, mip: u32) -> UVec2 {
        (self.size >> mip).max(UVec2::ONE)
    }
}

impl Renderer {
    /// The textures that the last frame was drawn with.
    pub fn textures(&self) -> Vec<TextureInfo> {
        TextureKind::VARIANTS.iter().filter_map(|&kind| self.texture_info(kind)).collect()
    }

    /// A picture of one texture, halved until neither side is over `max_side`.
    pub fn read_texture(
        &self,
        TextureId { kind, layer, mip }: TextureId,
        max_side: u32,
    ) -> Result<RgbImage> {
        let info = self
            .texture_info(kind)
            .with_context(|| format!("this frame has no {} texture", kind.name()))?;
        let mip = mip.min(info.mips - 1);
        if kind == TextureKind::Bloom {
            let level = read_back::<[f16; 4]>(
                self.gpu(),
                self.bound_targets.targets.bloom_levels[mip as usize].texture(),
            )?;
            let light =
                level.map(|[red, green, blue, _]| Vec3::from([red, green, blue].map(f32::from)));
            return Ok(light.to_rgb(|light| color::encode(light / (light + 1.0))));
        }
        let mut size = info.size_of_mip(mip);
        while size.max_element() > max_side {
            size = (size / 2).max(UVec2::ONE);
        }
        let output = textures::render_target(self.gpu(), "texture view", size, STILL_FORMAT, 1);
        // The shader reads which texture to show from the index of its instance.
        let id = kind as u32 | mip << 8 | (layer as u32) << 16;
        let fullscreen =
            DrawCall::fullscreen(Subject::Named("texture"), &self.passes.debug.texture_view);
        let mut encoder = FrameEncoder::new(self.gpu(), None, None);
        let spec = PassSpec::post("texture view", target(&output, false), &self.bind_group);
        encoder.pass(&spec, &[DrawCall { instances: id..id + 1, ..fullscreen }], None);
        encoder.submit();
        Ok(read_back::<[u8; 4]>(self.gpu(), output.texture())?
            .to_rgb(|[red, green, blue, _]| [red, green, blue]))
    }

    fn texture_info(&self, kind: TextureKind) -> Option<TextureInfo> {
        let (surfaces, one) = (&self.resident.surfaces, || vec![(0, String::new())]);
        let scans = |has_map: fn(&LayerInfo) -> bool| {
            let layers = surfaces.layers.iter().enumerate().filter(|(_, layer)| has_map(layer));
            layers.map(|(index, layer)| (index, layer.name.clone())).collect::<Vec<_>>()
        };
        let (view, layers) = match kind {
            TextureKind::Shadow => (&self.passes.shadow.map, one()),
            TextureKind::Color
            | TextureKind::Normal
            | TextureKind::Roughness
            | TextureKind::Occlusion => (&surfaces.colors, scans(|_| true)),
            TextureKind::Metal => (&surfaces.extras, scans(|layer| layer.has_metal)),
            TextureKind::Height => (&surfaces.extras, scans(|layer| layer.has_height)),
            TextureKind::Window => {
                let names = WindowStyle::VARIANTS.iter().map(|style| <&str>::from(style).into());
                (&surfaces.windows, names.enumerate().skip(1).collect())
            }
            TextureKind::SkyCube => (&self.resident.sky.cube, one()),
            TextureKind::Visibility => {
                let level = |level: usize| {
                    let height = Visibility::level_height(level, self.resident.city.map_ceiling);
                    (level, format!("{height:.0} m up"))
                };
                (&self.resident.city.visibility, (0..Visibility::LEVELS).map(level).collect())
            }
            TextureKind::Bloom if !self.options.has_bloom() => return None,
            TextureKind::Bloom => (&self.bound_targets.targets.bloom_levels[0], one()),
        };
        let (size, mips) = match kind {
            // The cube's six faces are laid out three by two.
            TextureKind::SkyCube => {
                (textures::size(view) * UVec2::new(3, 2), view.texture().mip_level_count())
            }
            TextureKind::Bloom => {
                (textures::size(view), self.bound_targets.targets.bloom_levels.len() as u32)
            }
            _ => (textures::size(view), view.texture().mip_level_count()),
        };
        let exists = !layers.is_empty()
            && (kind != TextureKind::Shadow || self.options.has(Effect::Shadows));
        exists.then_some(TextureInfo { kind, layers, mips, size })
    }
}
