//! Averages a picture down as its pixels arrive, in any order.

use glam::{UVec2, Vec3, Vec4};

use super::picture::Picture;
use crate::assets::image::Image;

pub struct Shrinker {
    sums: Image<Vec4>,
    /// For each column and row of the source: where it goes, and one over how many go there.
    columns: Vec<(usize, f32)>,
    rows: Vec<(usize, f32)>,
    peak: f32,
}

impl Shrinker {
    /// The bytes that [`Self::new`] allocates for its output, given the same arguments.
    pub fn bytes_needed(width: usize, height: usize, most: usize) -> usize {
        let factor = reduction_factor(width, height, most);
        width.div_ceil(factor) * height.div_ceil(factor) * size_of::<Vec4>()
    }

    pub fn new(width: usize, height: usize, most: usize) -> Self {
        let factor = reduction_factor(width, height, most);
        let [columns, rows] = [width, height].map(|side| {
            let places: Vec<usize> =
                (0..side).map(|at| at * side.div_ceil(factor) / side).collect();
            let runs = places.chunk_by(usize::eq);
            runs.flat_map(|run| run.iter().map(|&place| (place, 1.0 / run.len() as f32))).collect()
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
        let ((column, across), (row, down)) = (self.columns[x], self.rows[y]);
        self.sums.pixels[row * self.sums.width + column] += pixel * (across * down);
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

/// The smallest power of two that divides both sides down to `most` or less.
fn reduction_factor(width: usize, height: usize, most: usize) -> usize {
    width.max(height).div_ceil(most).next_power_of_two()
}
