//! Counts the floors in a picture of a whole facade, so that it can be given its real height.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::assets::color::luminance;
use crate::assets::image::Image;

const MAX_FLOORS: u32 = 32;

/// Returns the fundamental frequency of the rows' brightness, from a discrete Fourier transform.
pub fn count_floors(colors: &Image<Vec3>) -> u32 {
    let rows: Vec<f32> = colors.rows().map(|row| luminance(row.iter().sum())).collect();
    let amplitude = |count: u32| {
        let phase_step = TAU * count as f32 / rows.len() as f32;
        (0..)
            .zip(&rows)
            .map(|(y, row)| Vec2::from_angle(phase_step * y as f32) * *row)
            .sum::<Vec2>()
            .length()
    };
    let strongest = (2..=MAX_FLOORS).map(amplitude).fold(0.0, f32::max);
    // Thin lines have harmonics as strong as their fundamental, so the lowest strong frequency is
    // taken.
    (2..=MAX_FLOORS).find(|&count| amplitude(count) >= 0.6 * strongest).unwrap_or(1)
}
