//! The colours of each ball, rope and trail that can be worn, and the hats of the balls.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::frame::{Instance, Item, Model};
use crate::settings::{BallStyle, RopeStyle, TrailStyle};

const GOLD: [u8; 3] = [255, 196, 40];
const BLACK: [u8; 3] = [22, 22, 28];

/// The colours of the left hand and of the right. Each pair differs in lightness too.
pub const fn hand_colors(style: RopeStyle) -> [[u8; 3]; 2] {
    match style {
        RopeStyle::Classic => [[0, 216, 255], [255, 44, 120]],
        RopeStyle::Citrus => [[190, 255, 20], [0, 168, 96]],
        RopeStyle::Glacier => [[215, 245, 255], [50, 96, 255]],
        RopeStyle::Lava => [[255, 214, 0], [240, 24, 16]],
        RopeStyle::Gilded => [GOLD, [150, 50, 255]],
    }
}

/// The colours of the shell's panels and of the iris.
pub fn ball_colors(style: BallStyle) -> [[u8; 3]; 2] {
    match style {
        BallStyle::Classic => [[246, 88, 8], [225, 250, 255]],
        BallStyle::Scout => [[20, 110, 240], [255, 240, 170]],
        BallStyle::Alley => [[40, 42, 52], [170, 255, 80]],
        BallStyle::Scholar => [[16, 150, 96], [225, 250, 255]],
        BallStyle::Imp => [[200, 12, 28], [255, 220, 60]],
        BallStyle::Champion => [GOLD, [140, 236, 255]],
    }
}

/// The trail's colour at `along`, which runs from 0 at the ball to 1 at the tail.
pub fn trail_color(style: TrailStyle, along: f32) -> [u8; 3] {
    let stops: &[[u8; 3]] = match style {
        TrailStyle::Amber => &[[255, 196, 96]; 2],
        TrailStyle::Mint => &[[110, 255, 190]; 2],
        TrailStyle::Comet => &[[210, 240, 255], [70, 130, 255], [170, 60, 255]],
        TrailStyle::Flame => &[[255, 235, 130], [255, 96, 16], [230, 10, 10]],
        TrailStyle::Rainbow => {
            &[[255, 40, 40], [255, 200, 0], [30, 255, 60], [0, 170, 255], [190, 50, 255]]
        }
    };
    let place = along.clamp(0.0, 0.999) * (stops.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| Vec3::from(stops[place as usize + next].map(f32::from)));
    from.lerp(to, place.fract()).to_array().map(|part| part as u8)
}

/// The parts of the ball's hat, if it has one. The hat stays upright while the shell spins.
pub fn hat(style: BallStyle, center: Vec3, right: Vec3) -> Vec<Item> {
    let right = right.with_y(0.0).normalize_or(Vec3::X);
    // A point is given by its distances to the right of the ball's centre, and above it (m).
    let at = |[across, up]: [f32; 2]| center + right * across + Vec3::Y * up;
    let rod = |ends: [[f32; 2]; 2], width, tint| Instance::rod(ends.map(at), width, tint);
    let pair = |[[x0, y0], [x1, y1]]: [[f32; 2]; 2], width: f32, tint: [u8; 3]| {
        let cone = |side: f32| rod([[side * x0, y0], [side * x1, y1]], width, tint);
        [-1.0, 1.0].map(|side| cone(side).painted(Model::Cone)).into()
    };
    match style {
        BallStyle::Classic => Vec::new(),
        BallStyle::Scout => vec![
            rod([[0.1, 0.45], [0.2, 0.85]], 0.04, [214, 218, 226]).painted(Model::Cylinder),
            Instance::new(at([0.2, 0.88]), Vec3::splat(0.14), [255, 60, 40])
                .lit(0.25)
                .painted(Model::Sphere),
        ],
        BallStyle::Alley => pair([[0.22, 0.36], [0.38, 0.76]], 0.32, [40, 42, 52]),
        BallStyle::Imp => pair([[0.22, 0.38], [0.44, 0.8]], 0.17, [244, 240, 230]),
        BallStyle::Scholar => {
            let turn = Quat::from_rotation_arc(Vec3::X, right) * Quat::from_rotation_y(TAU / 8.0);
            let board = Instance::new(at([0.0, 0.6]), Vec3::new(0.7, 0.04, 0.7), BLACK);
            vec![
                rod([[0.0, 0.42], [0.0, 0.6]], 0.48, BLACK).painted(Model::Cylinder),
                board.turned(turn).painted(Model::Box),
                rod([[0.46, 0.62], [0.48, 0.36]], 0.06, GOLD).painted(Model::Cylinder),
            ]
        }
        BallStyle::Champion => {
            let point = |index: u8| {
                let outward = Quat::from_rotation_y(TAU * f32::from(index) / 7.0) * right;
                let ends =
                    [(0.19, 0.55), (0.27, 0.8)].map(|(out, up)| at([0.0, up]) + outward * out);
                Instance::rod(ends, 0.15, GOLD).lit(0.04).painted(Model::Cone)
            };
            let band = rod([[0.0, 0.42], [0.0, 0.57]], 0.52, GOLD).painted(Model::Cylinder);
            (0..7).map(point).chain([band]).collect()
        }
    }
}
