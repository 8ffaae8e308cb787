//! An equirectangular panorama. Its left edge faces +x, and a quarter of the way along faces +z.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec2, Vec3};

use crate::assets::color::luminance;
use crate::assets::image::Image;

/// A panorama's radiance. Every value is finite and not negative.
#[derive(Clone)]
pub struct Panorama(Image<Vec3>);

/// Values are clamped to this, so that no sum of them overflows.
const MAX_RADIANCE: f32 = 1e18;

/// One pixel, as a patch of sky.
#[derive(Clone, Copy)]
pub struct Patch {
    pub index: usize,
    pub direction: Vec3,
    pub solid_angle: f32,
    pub radiance: Vec3,
}

impl Panorama {
    /// Repairs invalid pixels. An infinite or NaN value has probably overflowed, so it takes its
    /// brightest neighbour's value. A negative value becomes zero.
    pub fn new(image: &Image<Vec3>) -> Self {
        let Image { width, height, .. } = *image;
        let finite_or_zero = |pixel: Vec3| Vec3::select(pixel.is_finite_mask(), pixel, Vec3::ZERO);
        Self(Image::from_fn(width, height, |x, y| {
            let mut pixel = image.at(x, y);
            if !pixel.is_finite() {
                let rows = [y.saturating_sub(1), y, (y + 1).min(height - 1)];
                let neighbours = rows
                    .into_iter()
                    .flat_map(|y| [x + width - 1, x, x + 1].map(|x| image.at(x % width, y)));
                pixel = Vec3::select(
                    pixel.is_finite_mask(),
                    pixel,
                    neighbours.map(finite_or_zero).fold(Vec3::ZERO, Vec3::max),
                );
            }
            pixel.clamp(Vec3::ZERO, Vec3::splat(MAX_RADIANCE))
        }))
    }

    pub fn from_directions(width: usize, radiance: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        let height = width.div_ceil(2);
        let (columns, rows) = (bearings(width), elevations(height));
        Self(Image::from_fn(width, height, |x, y| radiance(direction(columns[x], rows[y]))))
    }

    pub fn image(&self) -> &Image<Vec3> {
        &self.0
    }

    pub fn pixels_mut(&mut self) -> &mut [Vec3] {
        &mut self.0.pixels
    }

    pub fn mapped(&self, convert: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        Self(self.0.map(convert))
    }

    pub fn shrunk_to(self, width: usize) -> Self {
        Self(self.0.shrunk_to(width))
    }

    pub fn mip_chain(self) -> Vec<Self> {
        self.0.mip_chain().map(Self).collect()
    }

    /// Rotates the panorama about the vertical, from +x towards +z, by a whole number of columns.
    pub fn turned(mut self, angle: f32) -> Self {
        let width = self.0.width;
        let columns = ((angle / TAU).rem_euclid(1.0) * width as f32).round() as usize % width;
        self.0.pixels.chunks_exact_mut(width).for_each(|row| row.rotate_right(columns));
        self
    }

    pub fn sample(&self, direction: Vec3) -> Vec3 {
        let edge = 0.5 / self.0.height as f32;
        self.0.sample(uv_of(direction).clamp(Vec2::new(0.0, edge), Vec2::new(1.0, 1.0 - edge)))
    }

    /// Returns the pixels of each row for which `wanted(sine of its elevation)` is true, from the
    /// top down.
    pub fn patches_where(&self, wanted: impl Fn(f32) -> bool) -> impl Iterator<Item = Patch> {
        let Image { width, height, .. } = self.0;
        let columns = bearings(width);
        let area = TAU / width as f32 * PI / height as f32;
        let rows = elevations(height).into_iter().enumerate().filter(move |(_, row)| wanted(row.y));
        rows.flat_map(move |(y, row)| {
            columns.clone().into_iter().zip(y * width..).map(move |(column, index)| Patch {
                index,
                direction: direction(column, row),
                solid_angle: area * row.x,
                radiance: self.0.pixels[index],
            })
        })
    }

    /// The light that falls on a surface with this normal.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        self.patches_where(|_| true).map(|patch| patch.irradiance(normal)).sum::<DVec3>().as_vec3()
    }

    /// The median luminance of the upper half.
    pub fn median(&self) -> f32 {
        let upper = &self.0.pixels[..self.0.pixels.len().div_ceil(2)];
        let stride = (upper.len() / 20_000) | 1;
        let mut values: Vec<f32> = upper.iter().step_by(stride).copied().map(luminance).collect();
        let middle = values.len() / 2;
        *values.select_nth_unstable_by(middle, f32::total_cmp).1
    }
}

impl Patch {
    /// The result is f64 because it is summed over millions of patches. In f32, the sky's small
    /// terms would be lost once the sun had been added.
    pub fn irradiance(&self, normal: Vec3) -> DVec3 {
        (self.radiance * (self.solid_angle * self.direction.dot(normal).max(0.0))).as_dvec3()
    }
}

/// The unit vector at `bearing` from +x towards +z, and `elevation` above the horizon.
pub fn direction_at(bearing: f32, elevation: f32) -> Vec3 {
    direction(Vec2::from_angle(bearing), Vec2::from_angle(elevation))
}

/// Where a direction lies in the image, from (0, 0) at the top left to (1, 1).
pub fn uv_of(direction: Vec3) -> Vec2 {
    Vec2::new(
        (direction.z.atan2(direction.x) / TAU).rem_euclid(1.0),
        direction.y.clamp(-1.0, 1.0).acos() / PI,
    )
}

/// The unit vector for a bearing and an elevation, each given as its cosine and sine.
fn direction(bearing: Vec2, elevation: Vec2) -> Vec3 {
    Vec3::new(bearing.x * elevation.x, elevation.y, bearing.y * elevation.x)
}

fn bearings(width: usize) -> Vec<Vec2> {
    (0..width).map(|x| Vec2::from_angle(TAU * (x as f32 + 0.5) / width as f32)).collect()
}

fn elevations(height: usize) -> Vec<Vec2> {
    (0..height).map(|y| Vec2::from_angle(PI * (0.5 - (y as f32 + 0.5) / height as f32))).collect()
}
