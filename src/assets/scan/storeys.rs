//! Counts the storeys in a picture of a whole facade.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::assets::color::luminance;
use crate::assets::image::Image;

const MOST_STOREYS: u32 = 32;

/// How many times the brightness of the rows repeats from top to bottom.
pub fn count_storeys(colors: &Image<Vec3>) -> u32 {
    let rows: Vec<f32> = colors.rows().map(|row| luminance(row.iter().sum())).collect();
    let strength = |count: u32| {
        let turn = TAU * count as f32 / rows.len() as f32;
        (0..)
            .zip(&rows)
            .map(|(y, row)| Vec2::from_angle(turn * y as f32) * *row)
            .sum::<Vec2>()
            .length()
    };
    let strongest = (2..=MOST_STOREYS).map(strength).fold(0.0, f32::max);
    // Thin lines ring as strongly at every multiple of their count, so the first is taken.
    (2..=MOST_STOREYS).find(|&count| strength(count) >= 0.6 * strongest).unwrap_or(1)
}
