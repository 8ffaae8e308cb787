//! Adds a course's rings to a frame, with the signs that lead from one to the next.

use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec3};

use crate::city::Course;
use crate::frame::{Frame, Instance, Light, Model, Wire};
use crate::math::Vector;
use crate::math::noise::smoothstep;
use crate::sim::Race;
use crate::world::Ring;

pub const NEXT_RING: [u8; 3] = [255, 124, 8];
const LATER_RING: [u8; 3] = [70, 170, 255];
const HOUSING: [u8; 3] = [52, 58, 72];
const LAMP: [u8; 3] = [255, 240, 205];
/// A ring's housing has this many sections. Every third has a clamp, and the others a lamp.
const SECTIONS: u8 = 24;
/// This many groups of lit lamps run round the next ring, at this many turns a second. Each lamp
/// therefore flashes twice a second, and three times is the limit.
const RUNNING_GROUPS: f32 = 4.0;
const RUNNING_RATE: f32 = 0.5;
/// The radiant intensity of the next ring, and how far beyond its rim it lights the city (m).
const RING_INTENSITY: f32 = 900.0;
const RING_REACH: f32 = 34.0;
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
    let dash = |dash: u32| {
        let ends = [0.0, 0.6].map(|fraction| point(dash as f32 + fraction));
        Wire::new(ends, 0.3, LATER_RING).glowing(1.0)
    };
    frame.wires.extend((0..DASHES).map(dash));
}

fn add_ring(frame: &mut Frame, ring: &Ring, is_next: bool, is_finish: bool) {
    let first_part = frame.movers.len();
    let pulse = 0.3 + 0.06 * (frame.seconds * 5.0).sin();
    let (tint, glow) = if is_next { (NEXT_RING, pulse) } else { (LATER_RING, 0.14) };
    let (center, radius) = (ring.center.as_vec3(), ring.radius as f32);
    let rotation = Quat::from_rotation_arc(Vec3::Y, ring.normal.as_vec3());
    // A nearby ring is dimmed, because its full glow would flash as it passes.
    let glow = glow * (0.25 + 0.75 * smoothstep(10.0, 50.0, center.distance(frame.eye.position)));
    let hoop = Instance::new(center, Vec3::splat(2.0 * radius), tint).flagged(Instance::COLLIDES);
    frame.movers.push(hoop.turned(rotation).glowing(glow).painted(Model::Ring));
    add_housing(frame, center, radius, rotation, is_next);
    if is_next {
        add_far_outline(frame, center, radius, rotation);
    }
    if is_finish {
        add_chequers(frame, center, radius, rotation);
    }
    frame.movers[first_part..].iter_mut().for_each(|part| part.instance.flags |= Instance::SHARP);
    let intensity = crate::assets::color::linear(tint)
        * if is_next { RING_INTENSITY } else { RING_INTENSITY / 2.0 };
    frame.lights.push(Light { radius, ..Light::point(center, intensity, radius + RING_REACH) });
}

/// Draws a far ring again as a thick line with dark edges, because its hoop is then only a pixel or
/// two wide, and is lost against sunlit stone.
fn add_far_outline(frame: &mut Frame, center: Vec3, radius: f32, rotation: Quat) {
    let (to_eye, distance) = (frame.eye.position - center).normalize_and_length();
    let shown = smoothstep(5.0 * radius, 9.0 * radius, distance);
    // The line is moved towards the eye, or the ring's own housing would hide it.
    let point = |section: u8| {
        let turn = rotation * Quat::from_rotation_y(TAU * f32::from(section) / f32::from(SECTIONS));
        center + (turn * Vec3::X * 1.04 + to_eye * 0.2) * radius
    };
    for (angle, glow, tint) in [(0.017, 0.0, [0; 3]), (0.009, 2.4, NEXT_RING)] {
        let width = (angle * distance).min(30.0 * angle * radius);
        let wire = |section: u8| {
            let line = Wire::new([section, section + 1].map(point), width, tint);
            line.glowing(glow * shown).with_alpha((255.0 * shown) as u8)
        };
        frame.wires.extend((0..SECTIONS).filter(|_| shown > 0.0).map(wire));
    }
}

/// Draws the casing and the lamps round a ring's hoop. Only the next ring's lamps are lit, and
/// only it has the four arrows that point in, so it does not differ from the others by colour alone.
fn add_housing(frame: &mut Frame, center: Vec3, radius: f32, rotation: Quat, is_next: bool) {
    let seconds = frame.seconds;
    let casing = Instance::new(center, Vec3::splat(2.0 * radius), HOUSING).turned(rotation);
    frame.movers.push(casing.flagged(Instance::FADES).painted(Model::RingCasing));
    for section in 0..SECTIONS {
        let around = f32::from(section) / f32::from(SECTIONS);
        let turn = rotation * Quat::from_rotation_y(TAU * around);
        // Lengths are in radii, with x outwards, y through the ring and z round it.
        let part = |out: f32, size: [f32; 3], tint: [u8; 3]| {
            let place = center + turn * Vec3::X * (out * radius);
            Instance::new(place, Vec3::from(size) * radius, tint).turned(turn)
        };
        let mut add = |part: Instance, model: Model| {
            frame.movers.push(part.flagged(Instance::FADES).painted(model))
        };
        if !section.is_multiple_of(3) {
            let ahead = (RUNNING_GROUPS * (around - RUNNING_RATE * seconds)).rem_euclid(1.0);
            let glow = f32::from(is_next) * (0.06 + 0.55 * ahead.powi(4));
            let tint = if is_next { LAMP } else { LATER_RING };
            add(part(1.122, [0.022, 0.088, 0.17], tint).lit(glow), Model::Box);
        }
        if is_next && section.is_multiple_of(6) {
            for side in [-1.0, 1.0] {
                let stroke = part(1.29, [0.19, 0.02, 0.04], NEXT_RING);
                let center = stroke.center + turn * Vec3::Z * (side * 0.053 * radius);
                let slant = turn * Quat::from_rotation_y(-side * TAU / 8.0);
                add(Instance { center, ..stroke }.turned(slant).lit(0.25), Model::Box);
            }
        }
    }
}

/// Draws two rows of black and white squares round the outside of the last ring.
fn add_chequers(frame: &mut Frame, center: Vec3, radius: f32, rotation: Quat) {
    const SQUARES: u32 = 48;
    let side = TAU * radius * 1.3 / SQUARES as f32;
    for (row, square) in (0..2).flat_map(|row| (0..SQUARES).map(move |square| (row, square))) {
        let turn = rotation * Quat::from_rotation_y(TAU * square as f32 / SQUARES as f32);
        let distance = 1.2 * radius + side * (row as f32 + 0.5);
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
        for (width, glow, tint) in [(1.7, 0.0, [0; 3]), (1.0, 0.6 * glow, NEXT_RING)] {
            let stroke = |rise: f32| {
                let line = Wire::new([tip, tip - way * 2.6 + Vec3::Y * rise], width, tint);
                line.glowing(glow).with_alpha((255.0 * shown) as u8)
            };
            frame.wires.extend([-3.0, 3.0].map(stroke));
        }
    }
}
