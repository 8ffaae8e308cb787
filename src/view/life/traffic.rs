//! Draws the vehicles with their lamps, and the traffic lights.

use glam::{DVec3, Vec3};

use super::{facing, is_ahead};
use crate::ambient::{Signal, Traffic, Vehicle, VehicleKind};
use crate::city::Plan;
use crate::frame::{Frame, Instance, Light, Model};
use crate::math::noise::smoothstep;

const CARS: [[u8; 3]; 11] = [
    [232, 232, 228],
    [226, 228, 232],
    [24, 26, 30],
    [150, 154, 160],
    [182, 186, 190],
    [170, 26, 24],
    [28, 62, 132],
    [66, 70, 78],
    [44, 92, 74],
    [104, 30, 44],
    [120, 156, 190],
];
const VANS: [[u8; 3]; 5] =
    [[238, 238, 234], [238, 238, 234], [96, 62, 36], [222, 96, 26], [40, 90, 160]];
const BUSES: [[u8; 3]; 2] = [[196, 34, 30], [24, 104, 176]];
const TAXI: [u8; 3] = [248, 184, 16];
/// The radiant intensity of both head lamps together, and of both tail lamps.
const HEAD_LAMPS: Vec3 = Vec3::new(230.0, 215.0, 175.0);
const TAIL_LAMPS: Vec3 = Vec3::new(7.0, 0.25, 0.12);
/// Vehicles and signals are drawn out to these distances (m).
const VEHICLE_RANGE: f32 = 520.0;
const SIGNAL_RANGE: f32 = 170.0;

pub fn add_vehicles(frame: &mut Frame, traffic: &Traffic, blend: f64) {
    for vehicle in &traffic.vehicles {
        let [nose, tail] = [0, 1].map(|end| {
            vehicle.previous_ends[end].lerp(vehicle.ends[end], traffic.blend(blend)).as_vec3()
        });
        if is_ahead(frame, nose, 12.0, VEHICLE_RANGE) {
            add_vehicle(frame, vehicle, nose.midpoint(tail), (nose - tail).normalize());
        }
    }
}

fn add_vehicle(frame: &mut Frame, vehicle: &Vehicle, foot: Vec3, heading: Vec3) {
    let pick = |tints: &[[u8; 3]]| tints[(vehicle.variation & 0xffff) as usize % tints.len()];
    let (model, tint) = match vehicle.kind {
        VehicleKind::Car => (Model::Car, pick(&CARS)),
        VehicleKind::Taxi => (Model::Car, TAXI),
        VehicleKind::Van => (Model::Van, pick(&VANS)),
        VehicleKind::Bus => (Model::Bus, pick(&BUSES)),
    };
    // A new vehicle grows to its size, which is noticed less than its popping up.
    let grown = smoothstep(0.0, 0.7, vehicle.age as f32).max(0.01);
    let (size, rotation) = (vehicle.kind.size().as_vec3() * grown, facing(heading));
    let part = |height: f32, size: Vec3, tint| {
        let instance =
            Instance::new(foot + rotation * Vec3::Y * height, size, tint).turned(rotation);
        instance.moving(heading * vehicle.speed as f32).flagged(Instance::FADES)
    };
    let body = part(size.y / 2.0, size, tint)
        .flagged(Instance::VEHICLE)
        .glowing(vehicle.is_braking.into());
    frame.movers.push(body.painted(model));
    if vehicle.kind == VehicleKind::Taxi && is_ahead(frame, foot, 0.0, SIGNAL_RANGE) {
        let sign = part(size.y + 0.05, Vec3::new(0.2, 0.17, 0.55) * grown, [255, 236, 170]);
        frame.movers.push(sign.flagged(Instance::LAMP).painted(Model::Box));
    }

    let [front, back] =
        [1.0, -1.0].map(|end| foot + heading * (end * (size.x / 2.0 + 0.1)) + Vec3::Y * 0.75);
    let tail = TAIL_LAMPS * if vehicle.is_braking { 2.2 } else { 1.0 };
    let spread = rotation * Vec3::Z * (0.32 * size.z);
    frame.lights.extend([
        Light::spot(front, HEAD_LAMPS * grown, 22.0, (heading - Vec3::Y * 0.16).normalize(), 0.72)
            .with_halos(0.42, spread),
        Light::spot(back, tail * grown, 5.0, -heading, 0.0).with_halos(0.3, spread),
    ]);
}

pub fn add_signals(frame: &mut Frame, plan: &Plan, traffic: &Traffic) {
    for &(head, arm) in &plan.signals {
        if !is_ahead(frame, head.as_vec3(), 1.0, SIGNAL_RANGE) {
            continue;
        }
        let (rise, tint) = match Signal::facing(arm.cross(DVec3::Y), traffic.seconds) {
            Signal::Green => (-0.32, [40, 255, 140]),
            Signal::Amber => (0.0, [255, 160, 20]),
            Signal::Red => (0.32, [255, 36, 20]),
        };
        let lamp =
            Instance::new(head.as_vec3() + Vec3::Y * rise, Vec3::new(0.24, 0.24, 0.44), tint);
        frame.movers.push(lamp.turned(facing(arm.as_vec3())).lit(0.5).painted(Model::Box));
    }
}
