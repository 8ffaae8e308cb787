//! Adds the ambient scenery to a frame: cables, flags, pigeons, dust, debris and the ball's trail.

use glam::{FloatExt, Quat, Vec3};

use super::cables::add_slack_cable;
use super::debris::add_fragment;
use super::outfit::trail_color;
use crate::ambient::{Pigeon, Plucks, Scenery, Trail};
use crate::frame::{Frame, Instance, Model, Sprite, Wire};
use crate::math::noise::smoothstep;
use crate::settings::TrailStyle;
use crate::verlet::Particle;

const FEATHERS: [[u8; 3]; 5] =
    [[150, 158, 176], [126, 132, 150], [176, 180, 192], [236, 234, 230], [150, 124, 108]];
const DUST: [u8; 3] = [206, 197, 184];
const SPRAY: [u8; 3] = [240, 248, 255];
/// A trail of several colours runs through them over this length (m).
const TRAIL_GRADIENT: f32 = 5.0;
/// The distance between two of the trail's discs (m). They overlap, to make one soft band.
const TRAIL_SPACING: f32 = 0.22;

/// Draws the scenery, interpolated by `blend` from the last tick to this one.
pub fn add_scenery(
    frame: &mut Frame,
    scenery: &Scenery,
    plucks: &Plucks,
    ball: Particle,
    trail_style: TrailStyle,
    blend: f32,
) {
    add_cables_and_pigeons(frame, scenery, plucks, blend);
    let puffs = scenery.dust.puffs.iter();
    frame.sprites.extend(puffs.map(|puff| {
        let tint = if puff.is_spray { SPRAY } else { DUST };
        Sprite::puff(puff.position.as_vec3(), puff.radius, puff.age, tint)
    }));
    for fragment in &scenery.debris.fragments {
        add_fragment(frame, fragment, ball.velocity.as_vec3(), blend);
    }
    add_trail(frame, &scenery.trail, trail_style, ball.position.as_vec3());
}

/// Draws the part of the scenery that the ball does not make: cables, flags and pigeons.
pub fn add_cables_and_pigeons(frame: &mut Frame, scenery: &Scenery, plucks: &Plucks, blend: f32) {
    scenery.cables.lines.iter().for_each(|line| add_slack_cable(frame, line, plucks, blend));
    scenery
        .flock
        .birds
        .iter()
        .zip(FEATHERS.iter().cycle())
        .for_each(|(bird, &tint)| add_pigeon(frame, bird, tint, blend));
    scenery.balloons.iter().for_each(|knot| add_balloons(frame, knot.as_vec3()));
}

/// A bunch of toy balloons, which bob on their strings above `knot`.
fn add_balloons(frame: &mut Frame, knot: Vec3) {
    const TINTS: [[u8; 3]; 5] =
        [[226, 44, 40], [250, 200, 40], [240, 240, 236], [50, 120, 220], [60, 180, 100]];
    for (index, tint) in (0_u8..).zip(TINTS) {
        let turn = 1.26 * f32::from(index) + 0.2 * (frame.seconds + f32::from(index)).sin();
        let center =
            knot + Vec3::new(0.6 * turn.cos(), 2.2 + 0.5 * f32::from(index % 2), 0.6 * turn.sin());
        let balloon = Instance::new(center, Vec3::new(0.85, 1.05, 0.85), tint);
        if center.distance(frame.eye.position) < 220.0 {
            frame
                .movers
                .push(balloon.flagged(Instance::GLOSS | Instance::FADES).painted(Model::Sphere));
            frame.wires.push(Wire::new([knot, center], 0.015, [230; 3]));
        }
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
            .flagged(Instance::FADES)
            .turned(heading * Quat::from_rotation_z(pitch) * Quat::from_rotation_x(bird.bank))
            .painted(Model::Pigeon),
    );
}

/// Draws the trail as a row of soft discs that are wider than the ball. They only add light, and
/// fade near the camera, so they hide nothing.
fn add_trail(frame: &mut Frame, trail: &Trail, style: TrailStyle, ball: Vec3) {
    /// The trail starts this far behind the ball's centre, and reaches its full glow at this (m).
    const HEAD: [f32; 2] = [0.3, 1.6];
    let (mut last, mut covered, mut next_disc) = ((ball, 0.0), 0.0, HEAD[0]);
    for (point, glow) in trail.points().map(|(point, glow)| (point.as_vec3(), glow)) {
        let length = last.0.distance(point);
        while next_disc < covered + length {
            let fraction = (next_disc - covered) / length;
            let center = last.0.lerp(point, fraction);
            // Seen from behind, the first discs lie over the ball, and would wash out its eye.
            let (to_disc, distance) = (center - frame.eye.position).normalize_and_length();
            let off_ball = (ball - frame.eye.position).reject_from_normalized(to_disc).length();
            let glow = last.1.lerp(glow, fraction)
                * smoothstep(HEAD[0], HEAD[1], next_disc)
                * smoothstep(0.3, 1.0, off_ball)
                * smoothstep(2.5, 5.5, distance);
            if glow > 0.01 {
                let [red, green, blue] = trail_color(style, next_disc / TRAIL_GRADIENT);
                let color = [red, green, blue, 0];
                frame.sprites.push(Sprite { center, radius: 0.42, glow: 0.3 * glow, color });
            }
            next_disc += TRAIL_SPACING;
        }
        (last, covered) = ((point, glow), covered + length);
    }
}
