//! What the near buildings hide: for each bearing from the eye, the slope below which all is hidden.
//!
//! Buildings are solid from the ground up, so one slope a bearing is enough. Every sum errs towards
//! showing too much.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

const BEARINGS: usize = 1024;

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
        for steps in wrapped(outline.sides[0] as usize + 1..outline.sides[1] as usize) {
            // Unlike `max`, a plain comparison is done several at a time.
            self.slopes[steps]
                .iter_mut()
                .for_each(|it| *it = if slope > *it { slope } else { *it });
        }
    }

    /// The height below which everything within `outline` is hidden.
    pub fn hides_below(&self, outline: Outline) -> f32 {
        let steps = wrapped(outline.sides[0] as usize..outline.sides[1] as usize + 1);
        let slopes = steps.into_iter().flat_map(|steps| &self.slopes[steps]);
        let slope = slopes.fold(f32::INFINITY, |least, &it| if it < least { it } else { least });
        self.eye.y + (slope * outline.near).min(slope * outline.far)
    }
}

/// `steps`, of less than a turn, as those before a whole turn and those after it.
fn wrapped(steps: Range<usize>) -> [Range<usize>; 2] {
    let first = steps.start % BEARINGS;
    let end = first + steps.len();
    [first..end.min(BEARINGS), 0..end.saturating_sub(BEARINGS)]
}

/// It rises with the true bearing, from 0 to [`BEARINGS`], and needs no trigonometry.
fn bearing(way: Vec2) -> f32 {
    let share = way.y / way.abs().element_sum();
    (if way.x < 0.0 { 3.0 - share } else { 1.0 + share }) * (BEARINGS / 4) as f32
}
