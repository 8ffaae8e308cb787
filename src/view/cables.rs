//! Adds cables to a frame: power lines, strings of flags, and steel cables with their hangers.

use glam::{DVec3, Mat3, Quat, Vec3};

use crate::ambient::{HangingCable, Plucks, wind};
use crate::city::{Cable, CableKind};
use crate::frame::{Frame, Instance, Model, Wire};
use crate::verlet::LINKS;

const CABLE: [u8; 3] = [34, 32, 32];
const FLAGS: [[u8; 3]; 5] =
    [[226, 56, 44], [246, 200, 56], [44, 124, 206], [240, 238, 230], [52, 160, 96]];
/// The draw distances of cables and of flags (m). Further away, they are too thin to see.
const CABLE_RANGE: f32 = 600.0;
const FLAG_RANGE: f32 = 320.0;
/// A steel cable is drawn to this many times its width away. Further off, it is too faint to see.
const STEEL_RANGE: f64 = 4000.0;
/// The distance between two hangers, and their width (m).
const HANGER_PITCH: f64 = 6.0;
const HANGER_WIDTH: f32 = 0.13;

/// Draws the steel cables among `cables`. They hold things up, so they are not optional scenery.
pub fn add_steel_cables(frame: &mut Frame, cables: &[Cable], plucks: &Plucks, blend: f32) {
    let eye = frame.eye.position.as_dvec3();
    for (index, Cable { line, kind }) in cables.iter().enumerate() {
        let &CableKind::Steel { width, tint, deck } = kind else { continue };
        if line.ends[0].distance(eye) > STEEL_RANGE * width {
            continue;
        }
        let mut add = |start: DVec3, end: DVec3, width: f32| {
            frame.wires.push(Wire::new([start.as_vec3(), end.as_vec3()], width, tint));
        };
        let spans = match deck {
            Some(deck) => (deck.ends[0].distance(deck.ends[1]) / HANGER_PITCH).ceil() as u32,
            None if plucks.moves(index) => LINKS as u32,
            None => (2.0 * line.sag).sqrt().ceil() as u32 + 1,
        };
        let point = |fraction: f64| line.point(fraction) + plucks.offset(index, fraction, blend);
        for span in 0..spans {
            let [from, to] = [span, span + 1].map(|end| f64::from(end) / f64::from(spans));
            add(point(from), point(to), width as f32);
            if let Some(deck) = deck.filter(|_| span > 0) {
                add(point(from), deck.point(from), HANGER_WIDTH);
            }
        }
    }
}

/// Draws a power line or a string of flags.
pub fn add_slack_cable(frame: &mut Frame, line: &HangingCable, plucks: &Plucks, blend: f32) {
    let point = |index: usize| {
        let drawn = plucks.offset(line.index, index as f64 / LINKS as f64, blend);
        (line.chain.blended_point(index, blend) + drawn).as_vec3()
    };
    let offset = line.ends[0].midpoint(line.ends[1]).as_vec3() - frame.eye.position;
    let distance = offset.length();
    if distance > CABLE_RANGE || offset.dot(frame.eye.rotation * Vec3::Z) > line.chain.length {
        return;
    }
    let stride = match distance {
        ..120.0 => 1,
        ..300.0 => 3,
        _ => 6,
    };
    let width = if line.has_flags { 0.03 } else { 0.055 };
    for link in (0..LINKS).step_by(stride) {
        frame.wires.push(Wire::new([point(link), point(link + stride)], width, CABLE));
    }
    if !line.has_flags || distance > FLAG_RANGE {
        return;
    }
    let gust = wind(line.ends[0], frame.seconds.into());
    for (link, &tint) in (1..LINKS - 1).zip(FLAGS.iter().cycle()) {
        let (along, length) = (point(link + 1) - point(link)).normalize_and_length();
        let across = along.cross(Vec3::Y).normalize_or(Vec3::Z);
        let flutter =
            0.2 * gust.dot(across) + 0.22 * (frame.seconds * 5.0 + link as f32 * 1.9).sin();
        let hanging = Quat::from_mat3(&Mat3::from_cols(along, across.cross(along), across));
        let flag = Instance::new(
            point(link).midpoint(point(link + 1)),
            Vec3::new(0.8 * length, 0.85, 1.0),
            tint,
        );
        frame
            .movers
            .push(flag.turned(hanging * Quat::from_rotation_x(-flutter)).painted(Model::Flag));
    }
}
