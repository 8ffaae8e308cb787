//! Adds a rope and its grapnel to a frame.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec3};

use super::hand_colors;
use crate::ambient::VisibleRope;
use crate::frame::{Frame, Instance, Model, Wire};
use crate::settings::RopeStyle;
use crate::sim::Side;
use crate::verlet::LINKS;

const SHANK: [u8; 3] = [30, 34, 44];
const FLUKE: [u8; 3] = [235, 238, 245];
/// The number of straight pieces that the free span is drawn with.
const SEGMENTS: u8 = 90;
/// The turns in the spiral of a shot, and its greatest radius as a fraction of the rope's length.
const SPIRAL_TURNS: f32 = 6.0;
const SPIRAL_RADIUS: f32 = 0.03;
/// One turn of the braid is this many widths long in a slack rope, and under the hardest load.
const BRAID_PITCH: [f32; 2] = [3.5, 6.5];

/// Draws the rope of one hand, which leaves the ball at `muzzle`.
pub fn add_rope(
    frame: &mut Frame,
    rope: &VisibleRope,
    side: Side,
    style: RopeStyle,
    muzzle: Vec3,
    blend: f32,
) {
    let Some(span) = rope.free_span(blend).map(|span| span.map(|it| it.as_vec3())) else { return };
    let (axis, length) = (span[0] - muzzle).normalize_and_length();
    let across = axis.cross(Vec3::Y).normalize_or(Vec3::X);
    let free_point = |step: u8| {
        // The points crowd towards the ball, where the rope is largest in the picture.
        let turn = f32::from(step) / f32::from(SEGMENTS);
        let out = turn * turn;
        let place = (1.0 - out) * LINKS as f32;
        let link = (place as usize).min(LINKS - 1);
        let point = span[link].lerp(span[link + 1], place - link as f32);
        let angle = side.sign() as f32 * (TAU * SPIRAL_TURNS * turn - 30.0 * frame.seconds);
        let radius = rope.coil * SPIRAL_RADIUS * length * (PI * out).sin();
        let spiral = Quat::from_axis_angle(axis, angle) * across * radius;
        point + spiral + (muzzle - span[LINKS]) * (1.0 - out)
    };
    let bends = rope.span_starts.iter().rev().map(|point| point.as_vec3());
    let points: Vec<Vec3> = (0..=SEGMENTS).map(free_point).chain(bends).collect();

    // A loaded rope is thinner and brighter, and its braid is drawn out.
    let color @ [red, green, blue] = hand_colors(style)[side as usize];
    let (glow, pitch) =
        (0.25 + 1.1 * rope.tension, BRAID_PITCH[0].lerp(BRAID_PITCH[1], rope.tension));
    let mut turns = 1.0;
    for &[start, end] in points.array_windows() {
        // The rope widens with distance, so that the player can always see where it is anchored.
        let distance = frame.eye.apparent_distance(start.midpoint(end));
        let width = (0.075 + 0.0075 * distance) * (1.0 - 0.25 * rope.tension);
        let braid = [turns, turns + start.distance(end) / (pitch * width)];
        frame.wires.push(Wire { start, end, width, glow, color: [red, green, blue, 255], braid });
        turns = braid[1];
    }
    if let Some(&[before, tip]) = points.last_chunk() {
        // The grapnel spins in flight, and comes to rest as the spiral straightens.
        let spin = 0.3 * length * rope.coil;
        add_grapnel(frame, tip, (tip - before).normalize_or(axis), spin, color);
    }
}

/// Draws a shank with four curved flukes, whose head is at `tip`.
fn add_grapnel(frame: &mut Frame, tip: Vec3, forward: Vec3, spin: f32, color: [u8; 3]) {
    // The grapnel grows with distance, so that it is more than a few pixels at the end of its rope.
    let size = 0.25 + 0.044 * frame.eye.apparent_distance(tip);
    let turn = Quat::from_rotation_arc(Vec3::Y, forward) * Quat::from_rotation_y(spin);
    // It has dark, pale and coloured parts, so that some of it shows against any wall.
    let (dark, pale, colored) = ((SHANK, 0.0), (FLUKE, 0.07), (color, 0.3));
    let mut add = |turn: Quat, ends: [[f32; 2]; 2], width: f32, model: Model, (tint, glow)| {
        let ends = ends.map(|[out, ahead]| tip + turn * Vec3::new(out, ahead, 0.0) * size);
        frame.movers.push(Instance::rod(ends, width * size, tint).lit(glow).painted(model));
    };
    add(turn, [[0.0, -1.1], [0.0, 0.0]], 0.2, Model::Cylinder, dark);
    add(turn, [[0.0, -0.75], [0.0, -0.45]], 0.4, Model::Cylinder, dark);
    for fluke in 0..4_u8 {
        let turn = turn * Quat::from_rotation_y(TAU * f32::from(fluke) / 4.0);
        add(turn, [[0.0, -0.6], [0.55, -0.55]], 0.16, Model::Cylinder, pale);
        add(turn, [[0.52, -0.6], [0.7, -0.25]], 0.16, Model::Cylinder, pale);
        add(turn, [[0.7, -0.3], [0.55, 0.25]], 0.24, Model::Cone, colored);
    }
}
