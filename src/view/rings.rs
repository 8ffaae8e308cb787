//! Adds a course's rings to a frame, with the signs that lead from one to the next.

use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec3};

use crate::city::Course;
use crate::frame::{Frame, Instance, Model, Wire};
use crate::math::Vector;
use crate::math::noise::smoothstep;
use crate::sim::Race;
use crate::world::Ring;

const NEXT_RING: [u8; 3] = [255, 124, 8];
const LATER_RING: [u8; 3] = [70, 170, 255];
/// The cosine of the gentlest bend that gets a sign.
const SIGNED_BEND: f64 = 0.95;

/// Draws the rings that count now, and the one after them. Only a ring that counts pulses.
pub fn add_race_rings(frame: &mut Frame, course: &Course, race: &Race) {
    let (rings, any_order) = (&course.data.rings, course.data.any_order);
    let left = rings.len() - race.rings;
    for (_, ring) in race.open_rings(&course.world) {
        add_ring(frame, ring, true, left == 1);
    }
    if let Some(later) = rings.get(race.rings + 1).filter(|_| !any_order) {
        add_ring(frame, later, false, left == 2);
    }
    if let Some(next) = rings.get(race.rings).filter(|_| !any_order) {
        let from = race.rings.checked_sub(1).map_or(course.start, |last| rings[last].center);
        let route = [&[from], &course.via[race.rings][..], &[next.center]].concat();
        route.array_windows().for_each(|&points| add_turn_sign(frame, points));
    }
}

/// Draws every ring. Those for which `is_lit` is true are drawn as the next ring is in a race.
pub fn add_all_rings(
    frame: &mut Frame,
    rings: &[Ring],
    any_order: bool,
    is_lit: impl Fn(usize) -> bool,
) {
    for (index, ring) in rings.iter().enumerate() {
        add_ring(frame, ring, is_lit(index), index + 1 == rings.len() && !any_order);
    }
}

/// Draws a ring as a dashed line.
pub fn add_ring_outline(frame: &mut Frame, ring: &Ring) {
    const DASHES: u32 = 24;
    let (center, rotation) =
        (ring.center.as_vec3(), Quat::from_rotation_arc(Vec3::Y, ring.normal.as_vec3()));
    let point = |dashes: f32| {
        center
            + rotation
                * Quat::from_rotation_y(TAU * dashes / DASHES as f32)
                * Vec3::X
                * ring.radius as f32
    };
    let [red, green, blue] = LATER_RING;
    let dash = |dash: u32| {
        let [start, end] = [0.0, 0.6].map(|fraction| point(dash as f32 + fraction));
        Wire { start, end, width: 0.3, glow: 1.0, color: [red, green, blue, 255] }
    };
    frame.wires.extend((0..DASHES).map(dash));
}

fn add_ring(frame: &mut Frame, ring: &Ring, is_next: bool, is_finish: bool) {
    let pulse = 0.3 + 0.06 * (frame.seconds * 5.0).sin();
    let (tint, glow, spin) =
        if is_next { (NEXT_RING, pulse, 0.5) } else { (LATER_RING, 0.14, 0.0) };
    let (center, radius) = (ring.center.as_vec3(), ring.radius as f32);
    let rotation = Quat::from_rotation_arc(Vec3::Y, ring.normal.as_vec3())
        * Quat::from_rotation_y(frame.seconds * spin);
    // A nearby ring is dimmed, because its full glow would dazzle.
    let glow = glow * (0.6 + 0.4 * smoothstep(10.0, 60.0, center.distance(frame.eye.position)));
    let hoop = Instance {
        flags: Instance::COLLIDES,
        ..Instance::new(center, Vec3::splat(2.0 * radius), tint)
    };
    frame.movers.push(hoop.turned(rotation).glowing(glow).painted(Model::Ring));
    if is_finish {
        add_chequers(frame, center, radius, rotation);
    }
}

/// Draws two rows of black and white squares round the outside of the last ring.
fn add_chequers(frame: &mut Frame, center: Vec3, radius: f32, rotation: Quat) {
    const SQUARES: u32 = 36;
    let side = TAU * radius * 1.2 / SQUARES as f32;
    for (row, square) in (0..2).flat_map(|row| (0..SQUARES).map(move |square| (row, square))) {
        let turn = rotation * Quat::from_rotation_y(TAU * square as f32 / SQUARES as f32);
        let distance = 1.08 * radius + side * (row as f32 + 0.5);
        let size = Vec3::new(side, 0.15, TAU * distance / SQUARES as f32);
        let tint = if (row + square) % 2 == 0 { [255; 3] } else { [12; 3] };
        let tile = Instance::new(center + turn * Vec3::X * distance, size, tint);
        // A white square is a lamp, so that the pattern also shows at night.
        let flags = if tint[0] > 128 { Instance::LAMP } else { 0 };
        frame.movers.push(Instance { flags, ..tile }.turned(turn).painted(Model::Box));
    }
}

/// Draws chevrons at the middle of three points if the route turns there, since buildings hide the
/// ring that it turns towards.
fn add_turn_sign(frame: &mut Frame, [before, at, after]: [DVec3; 3]) {
    let [arriving, leaving] = [at - before, after - at].map(|way| way.level().normalize_or_zero());
    if arriving.dot(leaving) > SIGNED_BEND {
        return;
    }
    let (center, way) = (at.as_vec3(), leaving.as_vec3());
    let shown = smoothstep(12.0, 35.0, center.distance(frame.eye.position));
    for step in [-1.0, 0.0, 1.0] {
        let tip = center + way * (1.5 + 4.0 * step);
        let glow = shown * (1.6 + 0.8 * (frame.seconds * 6.0 - 1.5 * step).sin());
        // A dark outline is drawn first, so that the chevron shows against the sun.
        for (width, glow, [red, green, blue]) in [(1.7, 0.0, [0; 3]), (1.0, 0.6 * glow, NEXT_RING)]
        {
            let color = [red, green, blue, (255.0 * shown) as u8];
            let end = |rise: f32| tip - way * 2.6 + Vec3::Y * rise;
            frame.wires.extend([-3.0, 3.0].map(|rise| Wire {
                start: tip,
                end: end(rise),
                width,
                glow,
                color,
            }));
        }
    }
}
