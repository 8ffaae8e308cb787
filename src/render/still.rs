//! Draws a frame with no window, and reads the picture back to the CPU.

use anyhow::{Result, ensure};
use glam::{UVec2, Vec3};
use half::f16;

use super::draw_call::Counts;
use super::read_back::read_back;
use super::renderer::Renderer;
use super::textures;
use crate::assets::{Image, color};
use crate::frame::Frame;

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

    /// Calls `draw` with `factor` times the size.
    pub fn supersampled<T>(
        &mut self,
        size: UVec2,
        factor: u32,
        draw: impl FnOnce(&mut Self, UVec2) -> T,
    ) -> T {
        // Low quality limits the pixels that are drawn, and the scale lifts that limit by the factor.
        let drawn_width = |size: UVec2| self.options.quality.render_size(size, 1.0).x as f32;
        let scale = factor as f32 * drawn_width(size) / drawn_width(size * factor);
        let scale_before = std::mem::replace(&mut self.scale, scale);
        let result = draw(self, size * factor);
        self.scale = scale_before;
        result
    }

    /// Draws `frame` with `factor` times the pixels each way, and averages them in linear light.
    pub fn supersampled_still(&mut self, frame: &Frame, size: UVec2, factor: u32) -> Result<Still> {
        if factor == 1 {
            return self.still(frame, size);
        }
        let Still { picture, linear, counts } =
            self.supersampled(size, factor, |it, size| it.still(frame, size))?;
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
        let targets = &self.bound_targets.targets;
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
