//! Adds chips, sparks, drops, feathers and the shards of rings to a frame.

use glam::{Quat, Vec3};

use super::rings::NEXT_RING;
use crate::ambient::{Fragment, FragmentKind};
use crate::frame::{Frame, Instance, Model, Wire};
use crate::sim::DT;

const CHIP: [u8; 3] = [176, 164, 148];
const SPARK: [u8; 3] = [255, 190, 90];
const WATER: [u8; 3] = [225, 240, 255];
const FEATHER: [u8; 3] = [226, 228, 236];
/// A spark or a drop is drawn as the streak that it makes in this time (s).
const STREAK_TIME: f32 = 0.035;

/// `ball_velocity` stands for the camera's, against which a streak is measured.
pub fn add_fragment(frame: &mut Frame, fragment: &Fragment, ball_velocity: Vec3, blend: f32) {
    let &Fragment { kind, velocity, age, variation, .. } = fragment;
    let center = fragment.position.as_vec3() - velocity * ((1.0 - blend) * DT as f32);
    let (left, distance) = (1.0 - age, center.distance(frame.eye.position));
    let streak =
        [center, center - ((velocity - ball_velocity) * STREAK_TIME).clamp_length_max(1.2)];
    // A solid fragment shrinks away at the end of its life.
    let scale = (0.6 + 0.8 * variation) * (4.0 * left).clamp(0.01, 1.0);
    let tumbling = |size: Vec3, tint: [u8; 3]| {
        let axis = Vec3::new(variation - 0.5, 0.3, (40.0 * variation).sin()).normalize();
        let turn = Quat::from_axis_angle(axis, 50.0 * variation + 9.0 * age);
        Instance::new(center, size * scale, tint).turned(turn).flagged(Instance::FADES)
    };
    match kind {
        FragmentKind::Spark => {
            let width = 0.02 + 0.002 * distance;
            frame.wires.push(Wire::of_light(streak, width, 9.0 * left * left, SPARK))
        }
        FragmentKind::Droplet => {
            let wire = Wire::new(streak, 0.07 * scale, WATER).glowing(0.5 * left);
            frame.wires.push(wire.with_alpha((200.0 * left) as u8))
        }
        // A chip grows with distance, because most bites are 40 m away or more.
        FragmentKind::Chip => {
            let size = Vec3::new(1.0, 0.5, 0.8) * (0.08 + 0.008 * distance);
            frame.movers.push(tumbling(size, CHIP).painted(Model::Box))
        }
        FragmentKind::Feather => {
            frame.movers.push(tumbling(Vec3::new(0.3, 0.012, 0.09), FEATHER).painted(Model::Sphere))
        }
        FragmentKind::Shard => {
            let shard = tumbling(Vec3::new(0.4, 0.08, 0.12), NEXT_RING).lit(0.1 + 0.3 * left);
            frame.movers.push(shard.painted(Model::Sphere));
            let tail = [center, center - velocity * (0.07 * age.sqrt())];
            frame.wires.push(Wire::of_light(tail, 0.05 * left, 0.8 * left, NEXT_RING));
        }
    }
}
