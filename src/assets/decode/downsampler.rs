//! Downsamples a picture with a box filter as its pixels arrive, in any order.

use glam::{UVec2, Vec3, Vec4};

use super::picture::Picture;
use crate::assets::image::Image;

pub struct Downsampler {
    sums: Image<Vec4>,
    /// For each column of the source: the output column that it adds to, and its weight there.
    /// `rows` is the same for rows.
    columns: Vec<(usize, f32)>,
    rows: Vec<(usize, f32)>,
    peak: f32,
}

impl Downsampler {
    /// The bytes that [`Self::new`] allocates for its output, given the same arguments.
    pub fn bytes_needed(width: usize, height: usize, max_side: usize) -> usize {
        let factor = reduction_factor(width, height, max_side);
        width.div_ceil(factor) * height.div_ceil(factor) * size_of::<Vec4>()
    }

    pub fn new(width: usize, height: usize, max_side: usize) -> Self {
        let factor = reduction_factor(width, height, max_side);
        let [columns, rows] = [width, height].map(|side| {
            let targets: Vec<usize> =
                (0..side).map(|at| at * side.div_ceil(factor) / side).collect();
            let runs = targets.chunk_by(usize::eq);
            runs.flat_map(|run| run.iter().map(|&target| (target, 1.0 / run.len() as f32)))
                .collect()
        });
        let (width, height) = (width.div_ceil(factor), height.div_ceil(factor));
        Self {
            sums: Image { width, height, pixels: vec![Vec4::ZERO; width * height] },
            columns,
            rows,
            peak: 0.0,
        }
    }

    pub fn add(&mut self, x: usize, y: usize, pixel: Vec4) {
        let ((column, x_weight), (row, y_weight)) = (self.columns[x], self.rows[y]);
        self.sums.pixels[row * self.sums.width + column] += pixel * (x_weight * y_weight);
        if pixel.truncate().cmpgt(Vec3::splat(self.peak)).any() {
            let finite = Vec4::select(pixel.is_finite_mask(), pixel, Vec4::ZERO);
            self.peak = self.peak.max(finite.truncate().max_element());
        }
    }

    pub fn finish(self) -> Picture {
        Picture {
            image: self.sums,
            size: UVec2::new(self.columns.len() as u32, self.rows.len() as u32),
            peak: self.peak,
        }
    }
}

/// The smallest power of two that divides both sides down to `max_side` or less.
fn reduction_factor(width: usize, height: usize, max_side: usize) -> usize {
    width.max(height).div_ceil(max_side).next_power_of_two()
}
