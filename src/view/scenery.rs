//! Adds the ambient scenery to a frame: cables, flags, pigeons, dust and the ball's trail.

use glam::{DVec3, Quat, Vec3};

use super::cables::add_slack_cable;
use crate::ambient::{Pigeon, Plucks, Scenery, Trail};
use crate::frame::{Frame, Instance, Model, Sprite, Wire};
use crate::math::noise::smoothstep;

const FEATHERS: [[u8; 3]; 5] =
    [[150, 158, 176], [126, 132, 150], [176, 180, 192], [236, 234, 230], [150, 124, 108]];
const TRAIL: [u8; 4] = [120, 215, 255, 0];

/// Draws the scenery, interpolated by `blend` from the last tick to this one.
pub fn add_scenery(frame: &mut Frame, scenery: &Scenery, plucks: &Plucks, ball: DVec3, blend: f32) {
    scenery.cables.lines.iter().for_each(|line| add_slack_cable(frame, line, plucks, blend));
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
