//! Draws the steam that rises from some of the roofs and crossings.

use glam::{IVec2, Vec3};

use super::is_ahead;
use crate::city::Plan;
use crate::frame::{Frame, Sprite};
use crate::math::noise::{hash, smoothstep};

const RANGE: f32 = 380.0;
/// One in this many roofs, and one in this many crossings, has a plume.
const EVERY: [usize; 2] = [13, 7];
const PUFFS: i32 = 12;
/// How long a puff lasts (s). It divides the period of the frame's clock.
const LIFETIME: f32 = 6.0;
/// How far a puff has risen, and has been blown, at the end of its life (m).
const RISE: f32 = 9.0;
const DRIFT: Vec3 = Vec3::new(5.0, 0.0, 2.8);

pub fn add(frame: &mut Frame, plan: &Plan) {
    let on_roofs = plan.roofs.iter().step_by(EVERY[0]).map(|roof| (roof.center(), 1.0));
    let in_streets = plan
        .streets
        .crossings
        .iter()
        .step_by(EVERY[1])
        .filter(|it| it.y == 0.0)
        .map(|&it| (it, 0.6));
    for (number, (vent, scale)) in (0..).zip(on_roofs.chain(in_streets)) {
        let vent = vent.as_vec3();
        if !is_ahead(frame, vent, RISE, RANGE) {
            continue;
        }
        let shown = smoothstep(RANGE, 0.7 * RANGE, vent.distance(frame.eye.position));
        for puff in 0..PUFFS {
            let random = |seed: u32| hash(IVec2::new(number, puff), seed) - 0.5;
            let age = (frame.seconds / LIFETIME + (puff as f32 + random(0)) / PUFFS as f32)
                .rem_euclid(1.0);
            let wander = Vec3::new(random(1), random(2), random(3)) * (2.6 * age);
            let center =
                vent + (Vec3::Y * (0.6 + RISE * age) + DRIFT * (age * age) + wander) * scale;
            let opacity = 150.0 * shown * smoothstep(0.0, 0.1, age) * (1.0 - age).powf(1.5);
            frame.sprites.push(Sprite {
                center,
                radius: (0.7 + 3.2 * age) * scale,
                glow: 0.0,
                color: [245, 245, 248, opacity as u8],
            });
        }
    }
}
