//! What the near buildings hide: for each bearing from the eye, the slope below which all is hidden.
//!
//! Buildings are solid from the ground up, so one slope a bearing is enough. Every sum errs towards
//! showing too much.

use glam::{Vec2, Vec3, Vec3Swizzles};

const BEARINGS: usize = 2048;

pub struct Horizon {
    eye: Vec3,
    slopes: [f32; BEARINGS],
}

/// A box as it is seen from the eye.
#[derive(Clone, Copy)]
pub struct Outline {
    /// The level distances to its nearest and furthest points.
    pub near: f32,
    pub far: f32,
    /// Its two sides, in steps of bearing. They may run on past a whole turn.
    sides: [f32; 2],
}

impl Horizon {
    pub fn new(eye: Vec3) -> Self {
        Self { eye, slopes: [f32::NEG_INFINITY; BEARINGS] }
    }

    /// `None` if the eye is over it or within it.
    pub fn outline(&self, [min, max]: [Vec3; 2]) -> Option<Outline> {
        let (low, high) = ((min - self.eye).xz(), (max - self.eye).xz());
        let near = Vec2::ZERO.clamp(low, high).length();
        (near > 0.5).then(|| {
            let [first, others @ ..] =
                [low, high, low.with_x(high.x), low.with_y(high.y)].map(bearing);
            let whole = BEARINGS as f32;
            let turns = others.map(|other| other - first).map(|turn| {
                turn - whole * (f32::from(turn > whole / 2.0) - f32::from(turn < -whole / 2.0))
            });
            let sides =
                [turns.into_iter().fold(0.0, f32::min), turns.into_iter().fold(0.0, f32::max)];
            Outline {
                near,
                far: low.abs().max(high.abs()).length(),
                sides: sides.map(|side| side + first + whole),
            }
        })
    }

    /// Adds a building that is `top` high. It hides only what is further than all of it.
    pub fn raise(&mut self, outline: Outline, top: f32) {
        let rise = top - self.eye.y;
        let slope = (rise / outline.near).min(rise / outline.far);
        for step in outline.sides[0] as usize + 1..outline.sides[1] as usize {
            self.slopes[step % BEARINGS] = self.slopes[step % BEARINGS].max(slope);
        }
    }

    /// The height below which everything within `outline` is hidden.
    pub fn hides_below(&self, outline: Outline) -> f32 {
        let steps = outline.sides[0] as usize..=outline.sides[1] as usize;
        let slope = steps.map(|step| self.slopes[step % BEARINGS]).fold(f32::INFINITY, f32::min);
        self.eye.y + (slope * outline.near).min(slope * outline.far)
    }
}

/// It rises with the true bearing, from 0 to [`BEARINGS`], and needs no trigonometry.
fn bearing(way: Vec2) -> f32 {
    let share = way.y / way.abs().element_sum();
    (if way.x < 0.0 { 3.0 - share } else { 1.0 + share }) * (BEARINGS / 4) as f32
}
