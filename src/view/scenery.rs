//! Adds the ambient scenery to a frame: cables, flags, pigeons, dust and the ball's trail.

use glam::{DVec3, Mat3, Quat, Vec3};

use crate::ambient::{HangingCable, Pigeon, Scenery, Trail, wind};
use crate::frame::{Frame, Instance, Model, Sprite, Wire};
use crate::math::noise::smoothstep;
use crate::verlet::LINKS;

const CABLE: [u8; 4] = [34, 32, 32, 255];
const FLAGS: [[u8; 3]; 5] =
    [[226, 56, 44], [246, 200, 56], [44, 124, 206], [240, 238, 230], [52, 160, 96]];
const FEATHERS: [[u8; 3]; 5] =
    [[150, 158, 176], [126, 132, 150], [176, 180, 192], [236, 234, 230], [150, 124, 108]];
const TRAIL: [u8; 4] = [120, 215, 255, 0];
/// The draw distances of cables and of flags (m). Further away, they are too thin to see.
const CABLE_RANGE: f32 = 600.0;
const FLAG_RANGE: f32 = 320.0;

/// Draws the scenery, interpolated by `blend` from the last tick to this one.
pub fn add_scenery(frame: &mut Frame, scenery: &Scenery, ball: DVec3, blend: f32) {
    scenery.cables.lines.iter().for_each(|line| add_line(frame, line, blend));
    scenery
        .flock
        .birds
        .iter()
        .zip(FEATHERS.iter().cycle())
        .for_each(|(bird, &tint)| add_pigeon(frame, bird, tint, blend));
    let puffs = scenery.dust.puffs.iter();
    frame.sprites.extend(puffs.map(|puff| Sprite {
        center: puff.position.as_vec3(),
        radius: puff.radius,
        age: puff.age,
    }));
    add_trail(frame, &scenery.trail, ball.as_vec3());
}

fn add_line(frame: &mut Frame, line: &HangingCable, blend: f32) {
    let point = |index: usize| line.chain.blended_point(index, blend).as_vec3();
    let offset = line.cable.ends[0].midpoint(line.cable.ends[1]).as_vec3() - frame.eye.position;
    let distance = offset.length();
    if distance > CABLE_RANGE || offset.dot(frame.eye.rotation * Vec3::Z) > line.chain.length {
        return;
    }
    let stride = match distance {
        ..120.0 => 1,
        ..300.0 => 3,
        _ => 6,
    };
    let width = if line.cable.flags { 0.03 } else { 0.055 };
    for link in (0..LINKS).step_by(stride) {
        frame.wires.push(Wire {
            start: point(link),
            end: point(link + stride),
            width,
            glow: 0.0,
            color: CABLE,
        });
    }
    if !line.cable.flags || distance > FLAG_RANGE {
        return;
    }
    let gust = wind(line.cable.ends[0], frame.seconds.into());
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

fn add_pigeon(frame: &mut Frame, bird: &Pigeon, tint: [u8; 3], blend: f32) {
    let (pitch, pose) = if bird.flying {
        (
            bird.facing.y.asin(),
            [
                0.08 + 0.36 * bird.effort * bird.beat.sin(),
                0.2 * bird.effort * bird.beat.sin().powi(2),
            ],
        )
    } else {
        (0.2 - smoothstep(0.5, 1.0, bird.beat.sin()), [0.0, 0.92])
    };
    let heading = Quat::from_rotation_y(f32::atan2(-bird.facing.z, bird.facing.x));
    let center = bird.previous.lerp(bird.position, blend.into()).as_vec3();
    let pigeon = Instance { pose, ..Instance::new(center, Vec3::splat(0.8), tint) };
    frame.movers.push(
        pigeon
            .turned(heading * Quat::from_rotation_z(pitch) * Quat::from_rotation_x(bird.bank))
            .painted(Model::Pigeon),
    );
}

/// Draws the trail. It is blended additively and fades near the camera, so it hides nothing.
fn add_trail(frame: &mut Frame, trail: &Trail, ball: Vec3) {
    let mut start = ball;
    for (point, glow) in trail.points() {
        let end = point.as_vec3();
        let glow = glow * smoothstep(1.8, 5.0, end.distance(frame.eye.position));
        if glow > 0.01 && start != end {
            frame.wires.push(Wire {
                start,
                end,
                width: 0.05 + 0.2 * glow,
                glow: 1.6 * glow,
                color: TRAIL,
            });
        }
        start = end;
    }
}
