//! A procedural material as a function of position, and the noise that such functions use.

use glam::{FloatExt, IVec2, Vec2, Vec3};

use crate::assets::image::Image;
use crate::assets::scan::{Scan, Texel};
use crate::math::noise;

/// A tileable material.
pub struct ProceduralMaterial {
    /// Width and height (m).
    pub size: Vec2,
    /// Evaluates the material at a position from (0, 0) at the top left to (1, 1).
    pub evaluate: fn(Vec2) -> SurfacePoint,
}

#[derive(Clone, Copy)]
pub struct SurfacePoint {
    /// The albedo, in linear light.
    pub color: Vec3,
    /// The height above the surface (m).
    pub height: f32,
    pub roughness: f32,
}

impl ProceduralMaterial {
    /// Samples the material `side` pixels a side. Normals come from central differences of the
    /// height, and hollows are occluded.
    pub fn scan(&self, side: usize) -> Scan {
        let points = Image::from_uv(side, side, self.evaluate);
        let span = 2.0 * self.size / side as f32;
        let texels = Image::from_fn(side, side, |x, y| {
            let height = |x: usize, y: usize| points.at(x % side, y % side).height;
            let slope = Vec2::new(
                height(x + 1, y) - height(x + side - 1, y),
                height(x, y + side - 1) - height(x, y + 1),
            ) / span;
            let SurfacePoint { color, height, roughness } = points.at(x, y);
            let occlusion = (1.0 + height * 45.0).clamp(0.5, 1.0);
            Texel {
                normal: (-slope).extend(1.0).normalize(),
                occlusion,
                ..Texel::flat(color, roughness)
            }
        });
        Scan { texels, heights: None, emission: None, size: self.size, windows: None }
    }
}

impl SurfacePoint {
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            color: self.color.lerp(other.color, fraction),
            height: self.height.lerp(other.height, fraction),
            roughness: self.roughness.lerp(other.roughness, fraction),
        }
    }
}

/// Fractal noise from about -1 to 1, whose coarsest octave has `cells` cells across the material.
pub fn blotches(uv: Vec2, cells: i32, seed: u32) -> f32 {
    noise::fractal(uv, IVec2::splat(cells), 4, seed)
}

/// One octave of value noise, from -1 to 1.
pub fn grain(uv: Vec2, cells: i32, seed: u32) -> f32 {
    noise::value(uv, IVec2::splat(cells), seed)
}
