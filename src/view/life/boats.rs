//! Draws the boats, and the foam of their wakes.

use glam::{DVec3, Vec3};

use super::{facing, is_ahead};
use crate::ambient::{BOAT_SPEED, Boats};
use crate::frame::{Frame, Instance, Light, Model, Sprite, Wire};

const RANGE: f32 = 1300.0;
/// The length, height and width of each kind of boat (m), and its hull's colour.
const KINDS: [([f32; 3], [u8; 3]); 3] = [
    ([22.0, 6.2, 6.0], [26, 60, 124]),
    ([13.0, 4.6, 4.2], [186, 44, 32]),
    ([17.0, 5.2, 5.0], [240, 178, 30]),
];
/// A wake is drawn in this many steps of this length (m).
const WAKE_STEPS: u32 = 14;
const WAKE_STEP: f32 = 4.0;
/// The tangent of Kelvin's angle, at which the wake of any boat spreads.
const WAKE_SPREAD: f32 = 0.354;
const FOAM: [u8; 3] = [236, 244, 248];

pub fn add(frame: &mut Frame, boats: &Boats, seconds: f64) {
    for (track, (size, tint)) in boats.tracks(seconds).zip(KINDS.into_iter().cycle()) {
        let (size, astern) =
            (Vec3::from(size), |distance: f32| DVec3::as_vec3(track(distance.into())));
        let (bow, stern) = (astern(0.0), astern(size.x));
        if !is_ahead(frame, bow, 60.0, RANGE) {
            continue;
        }
        let heading = (bow - stern).normalize();
        let roll = glam::Quat::from_rotation_x(0.025 * (1.3 * frame.seconds + size.x).sin());
        let hull = Instance::new(bow.midpoint(stern) + Vec3::Y * (0.4 * size.y), size, tint)
            .turned(facing(heading) * roll);
        frame.movers.push(
            hull.moving(heading * BOAT_SPEED as f32)
                .flagged(Instance::VEHICLE | Instance::FADES)
                .painted(Model::Boat),
        );
        frame.lights.push(
            Light::point(
                hull.center + Vec3::Y * (0.55 * size.y),
                Vec3::new(40.0, 34.0, 24.0),
                14.0,
            )
            .with_halos(0.7, Vec3::ZERO),
        );
        add_wake(frame, size, astern);
    }
}

/// Two lines of foam spread from the bow, and churned water trails from the stern.
fn add_wake(frame: &mut Frame, size: Vec3, astern: impl Fn(f32) -> Vec3) {
    let [red, green, blue] = FOAM;
    for step in 0..WAKE_STEPS {
        let [near, far] = [step, step + 1].map(|it| it as f32 * WAKE_STEP);
        let across = (astern(near) - astern(far)).normalize().cross(Vec3::Y);
        let left = 1.0 - step as f32 / WAKE_STEPS as f32;
        for side in [-across, across] {
            let ends = [near, far].map(|it| astern(it) + side * (WAKE_SPREAD * it));
            let foam = Wire::new(ends, 0.7 + 0.03 * near, FOAM);
            frame.wires.push(foam.with_alpha((170.0 * left * left) as u8));
        }
        let color = [red, green, blue, (200.0 * left) as u8];
        frame.sprites.push(Sprite {
            center: astern(size.x + 0.6 * near),
            radius: 0.4 * size.z + 0.02 * near,
            glow: 0.0,
            color,
        });
    }
}
