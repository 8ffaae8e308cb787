//! A 2D image of any pixel type, with bilinear sampling and mipmaps. Row 0 is the top.

use std::ops::{Add, Mul};

use bytemuck::Pod;
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::math::noise;

#[derive(Clone)]
pub struct Image<T> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<T>,
}

/// Serialises the pixels as one block of bytes. Pixel by pixel, loading from the cache would be
/// slower than baking again.
impl<T: Pod> Serialize for Image<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width, self.height, serde_bytes::Bytes::new(bytemuck::cast_slice(&self.pixels)))
            .serialize(serializer)
    }
}

impl<'de, T: Pod> Deserialize<'de> for Image<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, bytes): (_, _, &[u8]) = Deserialize::deserialize(deserializer)?;
        Ok(Self { width, height, pixels: bytemuck::pod_collect_to_vec(bytes) })
    }
}

impl<T: Copy + Send + Sync> Image<T> {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> T + Sync) -> Self {
        let indices = (0..width * height).into_par_iter().with_min_len(1024);
        Self { width, height, pixels: indices.map(|at| pixel(at % width, at / width)).collect() }
    }

    /// Calls `pixel` at the middle of each pixel, from (0, 0) at the top left to (1, 1).
    pub fn from_uv(width: usize, height: usize, pixel: impl Fn(Vec2) -> T + Sync) -> Self {
        let size = Vec2::new(width as f32, height as f32);
        Self::from_fn(width, height, |x, y| pixel((Vec2::new(x as f32, y as f32) + 0.5) / size))
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width as u32, self.height as u32)
    }

    pub fn at(&self, x: usize, y: usize) -> T {
        self.pixels[y * self.width + x]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.pixels.chunks_exact(self.width)
    }

    pub fn to_rgb(&self, bytes: impl Fn(T) -> [u8; 3]) -> image::RgbImage {
        image::RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            bytes(self.at(x as usize, y as usize)).into()
        })
    }

    pub fn map<U: Send>(&self, convert: impl Fn(T) -> U + Sync) -> Image<U> {
        let pixels = self.pixels.par_iter().map(|&pixel| convert(pixel)).collect();
        Image { width: self.width, height: self.height, pixels }
    }
}

impl<T: Copy + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Image<T> {
    /// Samples with bilinear filtering, wrapping in both directions.
    pub fn sample(&self, uv: Vec2) -> T {
        let (cell, fraction) = noise::split(uv * self.size().as_vec2() - 0.5);
        let pair = |first: i32, count: usize| {
            let first = first.rem_euclid(count as i32) as usize;
            (first, if first + 1 == count { 0 } else { first + 1 })
        };
        let ((left, right), (top, bottom)) = (pair(cell.x, self.width), pair(cell.y, self.height));
        let row = |y: usize| self.at(left, y) * (1.0 - fraction.x) + self.at(right, y) * fraction.x;
        row(top) * (1.0 - fraction.y) + row(bottom) * fraction.y
    }

    /// Returns the image at half the size, with a 2 by 2 box filter.
    pub fn halved(&self) -> Self {
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let (right, below) =
                ((2 * x + 1).min(self.width - 1), (2 * y + 1).min(self.height - 1));
            let row = |y: usize| self.at(2 * x, y) + self.at(right, y);
            (row(2 * y) + row(below)) * 0.25
        })
    }

    /// Returns the mean of each square of `factor` pixels a side.
    pub fn averaged(&self, factor: usize) -> Self {
        Self::from_fn((self.width / factor).max(1), (self.height / factor).max(1), |x, y| {
            let pixel = |index: usize| {
                let (x, y) = (factor * x + index % factor, factor * y + index / factor);
                self.at(x.min(self.width - 1), y.min(self.height - 1))
            };
            (1..factor * factor).map(pixel).fold(pixel(0), Add::add) * (factor as f32).powi(-2)
        })
    }

    /// Halves the image until neither side is over `max_side`.
    pub fn shrunk_to(mut self, max_side: usize) -> Self {
        while self.width.max(self.height) > max_side.max(1) {
            self = self.halved();
        }
        self
    }

    /// Resamples the image to a square of `side` pixels.
    pub fn resized(self, side: usize) -> Self {
        if (self.width, self.height) == (side, side) {
            return self;
        }
        let shrunk = self.shrunk_to(2 * side - 1);
        Self::from_uv(side, side, |uv| shrunk.sample(uv))
    }

    /// Returns the mip chain: this image, then each halving down to one pixel.
    pub fn mip_chain(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |image| (image.pixels.len() > 1).then(|| image.halved()))
    }
}

impl<const N: usize> Image<[u8; N]> {
    /// Returns a tiling image at twice the size, with bilinear filtering.
    pub fn doubled(&self) -> Self {
        // The nearer and the further of the two source pixels along one axis.
        let pair = |at: usize, count: usize| [at / 2, (at / 2 + count - 1 + at % 2 * 2) % count];
        Self::from_fn(2 * self.width, 2 * self.height, |x, y| {
            let ([x0, x1], [y0, y1]) = (pair(x, self.width), pair(y, self.height));
            let taps = [(x0, y0, 9), (x1, y0, 3), (x0, y1, 3), (x1, y1, 1)];
            std::array::from_fn(|channel| {
                let weighted =
                    taps.map(|(x, y, weight)| u16::from(self.at(x, y)[channel]) * weight);
                ((weighted.iter().sum::<u16>() + 8) / 16) as u8
            })
        })
    }
}
