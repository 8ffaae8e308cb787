//! Draws the train that shuttles along the elevated railway.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3};

use super::{facing, is_ahead};
use crate::frame::{Frame, Instance, Light, Model};

const CARS: u32 = 4;
const CAR_LENGTH: f32 = 17.0;
/// The time for a journey there and back (s). It divides the period of the frame's clock.
const ROUND_TRIP: f32 = 90.0;
const RANGE: f32 = 900.0;
const LIVERY: [u8; 3] = [206, 210, 214];

/// `ends` are those of the track.
pub fn add(frame: &mut Frame, ends: [DVec3; 2]) {
    let [from, to] = ends.map(|end| end.as_vec3());
    let (heading, length) = (to - from).normalize_and_length();
    let half_train = CAR_LENGTH * CARS as f32 / 2.0;
    let (phase, reach) = (TAU * frame.seconds / ROUND_TRIP, length / 2.0 - half_train);
    let middle = from.midpoint(to) + heading * (reach * phase.sin());
    if reach <= 0.0 || !is_ahead(frame, middle, half_train, RANGE) {
        return;
    }
    let velocity = heading * (reach * TAU / ROUND_TRIP * phase.cos());
    for car in 0..CARS {
        let center =
            middle + heading * ((car as f32 + 0.5) * CAR_LENGTH - half_train) + Vec3::Y * 2.05;
        let carriage =
            Instance::new(center, Vec3::new(CAR_LENGTH, 3.75, 2.9), LIVERY).turned(facing(heading));
        frame.movers.push(
            carriage
                .moving(velocity)
                .flagged(Instance::VEHICLE | Instance::FADES)
                .painted(Model::Carriage),
        );
    }
    let forward = heading * phase.cos().signum();
    let lamp = Light::spot(
        middle + forward * (half_train + 0.2) + Vec3::Y * 1.4,
        Vec3::new(400.0, 380.0, 320.0),
        30.0,
        forward,
        0.75,
    );
    frame.lights.push(lamp.with_halos(0.6, forward.cross(Vec3::Y) * 0.9));
}
