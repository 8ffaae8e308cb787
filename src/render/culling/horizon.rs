//! Occlusion horizons: for each bearing from the eye, the slope below which buildings hide all.
//!
//! Buildings are solid from the ground up, so one slope for each bearing is enough. Every rounding
//! is conservative, so nothing that is visible is culled.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

/// The number of sectors that a whole turn is cut into.
const BEARINGS: usize = 1024;
/// A box that is horizontally nearer than this may span half a turn, and has no silhouette (m).
const MIN_DISTANCE: f32 = 0.5;

pub struct OcclusionHorizon {
    eye: Vec3,
    slopes: [f32; BEARINGS],
}

/// A box as it is seen from the eye.
#[derive(Clone, Copy)]
pub struct Silhouette {
    /// The horizontal distances to the box's nearest and furthest points (m).
    pub near: f32,
    pub far: f32,
    /// The bearings of the box's two sides, in sectors. They may exceed a whole turn.
    sides: [f32; 2],
}

impl OcclusionHorizon {
    pub fn new(eye: Vec3) -> Self {
        Self { eye, slopes: [f32::NEG_INFINITY; BEARINGS] }
    }

    /// Returns `None` if the eye is inside the box, or straight above or below it.
    pub fn silhouette(&self, [min, max]: [Vec3; 2]) -> Option<Silhouette> {
        let (low, high) = ((min - self.eye).xz(), (max - self.eye).xz());
        let near = Vec2::ZERO.clamp(low, high).length();
        (near > MIN_DISTANCE).then(|| {
            let [first, others @ ..] =
                [low, high, low.with_x(high.x), low.with_y(high.y)].map(bearing);
            let full_turn = BEARINGS as f32;
            let turns = others.map(|other| other - first).map(|turn| {
                turn - full_turn
                    * (f32::from(turn > full_turn / 2.0) - f32::from(turn < -full_turn / 2.0))
            });
            let sides =
                [turns.into_iter().fold(0.0, f32::min), turns.into_iter().fold(0.0, f32::max)];
            Silhouette {
                near,
                far: low.abs().max(high.abs()).length(),
                sides: sides.map(|side| side + first + full_turn),
            }
        })
    }

    /// Adds a building that is `top` high. Later queries must lie wholly beyond that building.
    pub fn raise(&mut self, silhouette: Silhouette, top: f32) {
        let rise = top - self.eye.y;
        let slope = (rise / silhouette.near).min(rise / silhouette.far);
        for sectors in wrapped(silhouette.sides[0] as usize + 1..silhouette.sides[1] as usize) {
            // A plain comparison is vectorised by the compiler, and `f32::max` is not.
            self.slopes[sectors]
                .iter_mut()
                .for_each(|it| *it = if slope > *it { slope } else { *it });
        }
    }

    /// The height below which everything within `silhouette` is hidden.
    pub fn hidden_below(&self, silhouette: Silhouette) -> f32 {
        let sectors = wrapped(silhouette.sides[0] as usize..silhouette.sides[1] as usize + 1);
        let slopes = sectors.into_iter().flat_map(|sectors| &self.slopes[sectors]);
        let slope = slopes.fold(f32::INFINITY, |least, &it| if it < least { it } else { least });
        self.eye.y + (slope * silhouette.near).min(slope * silhouette.far)
    }
}

/// Splits a range of less than one turn at the point where it wraps round to sector 0.
fn wrapped(sectors: Range<usize>) -> [Range<usize>; 2] {
    let first = sectors.start % BEARINGS;
    let end = first + sectors.len();
    [first..end.min(BEARINGS), 0..end.saturating_sub(BEARINGS)]
}

/// A pseudo-angle from 0 to [`BEARINGS`], which rises with the true angle but needs no `atan2`.
fn bearing(direction: Vec2) -> f32 {
    let fraction = direction.y / direction.abs().element_sum();
    (if direction.x < 0.0 { 3.0 - fraction } else { 1.0 + fraction }) * (BEARINGS / 4) as f32
}
