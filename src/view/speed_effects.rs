//! Adds what shows the camera's speed to a frame: wind streaks, loose paper, rain and motion blur.
//!
//! The streaks, the paper and the rain keep no state. Each has a fixed place in a cube that tiles
//! all space, and the copy of it that is just ahead of the camera is drawn.

use glam::{IVec2, Quat, Vec3};

use crate::frame::{Frame, Instance, Model, Wire};
use crate::math::noise::{hash, smoothstep};

/// The speeds between which the effects grow from nothing to their full strength (m/s).
const SPEEDS: [f32; 2] = [16.0, 64.0];
/// How long the picture is exposed at full speed (s).
const EXPOSURE: f32 = 0.022;
/// The number of streaks at full speed, and the side of their cube (m).
const STREAKS: i32 = 300;
const STREAK_CUBE: f32 = 30.0;
/// At full speed, a streak is as long as the camera's travel in this time (s).
const STREAK_TIME: f32 = 0.085;
const SHEETS: i32 = 22;
const SHEET_CUBE: f32 = 44.0;
/// The paper thins out between these heights (m).
const PAPER_HEIGHTS: [f32; 2] = [50.0, 110.0];
/// The wind that carries the paper (m/s).
const DRIFT: Vec3 = Vec3::new(1.6, -0.5, 0.9);
const PAPER: [[u8; 3]; 3] = [[240, 238, 230], [226, 218, 196], [214, 224, 236]];

pub fn add_motion_blur(frame: &mut Frame, velocity: Vec3) {
    frame.exposure_time = EXPOSURE * strength(velocity).powf(1.6);
    frame.eye_travel = velocity * frame.exposure_time;
}

pub fn add_wind_streaks(frame: &mut Frame, velocity: Vec3) {
    let (strength, direction) = (strength(velocity), velocity.normalize_or_zero());
    let count = STREAKS as f32 * strength * strength.sqrt();
    for index in 0..count.ceil() as i32 {
        let (head, inside) = tiled(frame, index, STREAK_CUBE, Vec3::ZERO);
        // No streak crosses the middle of the picture, where the player aims.
        let off_path = (head - frame.eye.position).reject_from_normalized(direction).length();
        let shown = inside * smoothstep(2.5, 5.0, off_path) * (count - index as f32).min(1.0);
        // A streak is three pieces that fade towards its tail.
        let piece = velocity * (STREAK_TIME * strength / 3.0);
        for (step, fade) in [(0.0, 1.0), (1.0, 0.6), (2.0, 0.25)] {
            let ends = [step, step + 1.0].map(|step| head + piece * step);
            let opacity = shown * fade * (0.03 + 0.04 * strength);
            let streak = Wire::new(ends, 0.075, [255; 3])
                .glowing(0.7 * opacity)
                .with_alpha((255.0 * opacity) as u8);
            frame.wires.extend((opacity > 0.004).then_some(streak));
        }
    }
}

/// Draws sheets of paper that tumble on the wind, and that the ball's wake pushes aside.
pub fn add_loose_paper(frame: &mut Frame, ball: Vec3) {
    for index in 0..SHEETS {
        let phase = frame.seconds * (1.2 + 0.1 * index as f32) + index as f32;
        let flutter = Vec3::new(phase.sin(), 0.6 * (1.7 * phase).sin(), phase.cos()) * 0.6;
        let (center, inside) =
            tiled(frame, STREAKS + index, SHEET_CUBE, DRIFT * frame.seconds + flutter);
        let (away, gap) = (center - ball).normalize_and_length();
        let center = center + away * (1.8 * smoothstep(5.0, 0.0, gap));
        // A sheet shrinks away before it is near enough to be dithered out.
        let scale = inside
            * smoothstep(PAPER_HEIGHTS[1], PAPER_HEIGHTS[0], center.y)
            * smoothstep(4.0, 7.0, center.distance(frame.eye.position));
        if scale > 0.05 {
            let size = Vec3::new(0.42, 0.004, 0.3) * scale;
            let turn = Quat::from_rotation_y(0.7 * phase) * Quat::from_rotation_x(1.9 * phase);
            let sheet = Instance::new(center, size, PAPER[index as usize % PAPER.len()]);
            frame.movers.push(sheet.turned(turn).flagged(Instance::FADES).painted(Model::Box));
        }
    }
}

/// Each drop is drawn as the streak that it makes past the moving eye.
pub fn add_rain(frame: &mut Frame) {
    const DROPS: i32 = 2600;
    const DROP_CUBE: f32 = 36.0;
    const FALL: Vec3 = Vec3::new(2.0, -11.0, 1.0);
    /// How long a drop is seen for (s).
    const BLUR: f32 = 0.06;
    let streak = FALL * BLUR - frame.eye_travel * 0.35;
    for index in 0..DROPS {
        let (start, inside) =
            tiled(frame, STREAKS + SHEETS + index, DROP_CUBE, FALL * frame.seconds);
        let opacity = 0.4 * inside * smoothstep(1.5, 4.0, start.distance(frame.eye.position));
        let drop = Wire::new([start, start + streak], 0.011, [205, 220, 245])
            .glowing(0.55 * opacity)
            .with_alpha((255.0 * opacity) as u8);
        frame.wires.extend((opacity > 0.03).then_some(drop));
    }
}

fn strength(velocity: Vec3) -> f32 {
    ((velocity.length() - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).clamp(0.0, 1.0)
}

/// The place of one streak or sheet in the cube of `side` that is ahead of the eye, after it has
/// moved by `shift`. Also returns a weight that falls to 0 at the cube's faces, where it wraps round.
fn tiled(frame: &Frame, index: i32, side: f32, shift: Vec3) -> (Vec3, f32) {
    let center = frame.eye.position + frame.eye.rotation * Vec3::NEG_Z * (0.35 * side);
    let home = Vec3::from([0, 1, 2].map(|axis| hash(IVec2::new(index, axis), 0)));
    let offset = (home + (shift - center) / side).fract_gl() - 0.5;
    (center + offset * side, smoothstep(0.5, 0.36, offset.abs().max_element()))
}
