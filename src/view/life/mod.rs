//! Adds the city's life to a frame. Only the traffic is simulated; the place of everything else here
//! follows from the time.

mod boats;
mod people;
mod steam;
mod traffic;
mod train;

use glam::{Quat, Vec3};

use crate::ambient::Scenery;
use crate::city::Plan;
use crate::frame::Frame;

/// `seconds` is the time since the session began. People and boats are placed by it, because
/// `frame.seconds` goes back to zero every hour and they would jump.
/// `blend` is how far the picture is from the last tick to this one.
pub fn add_city_life(frame: &mut Frame, plan: &Plan, scenery: &Scenery, seconds: f64, blend: f64) {
    traffic::add_vehicles(frame, &scenery.traffic, blend);
    traffic::add_signals(frame, plan, &scenery.traffic);
    people::add(frame, plan, seconds);
    plan.track.into_iter().for_each(|track| train::add(frame, track));
    boats::add(frame, &scenery.boats, seconds);
    steam::add(frame, plan);
}

/// The rotation that turns a mesh, which faces +x, to face along the unit vector `heading`.
fn facing(heading: Vec3) -> Quat {
    Quat::from_rotation_y(f32::atan2(-heading.z, heading.x))
        * Quat::from_rotation_z(heading.y.asin())
}

/// Whether any of a sphere is ahead of the eye, and within `range` of it.
fn is_ahead(frame: &Frame, center: Vec3, radius: f32, range: f32) -> bool {
    let offset = center - frame.eye.position;
    offset.length_squared() < (range + radius).powi(2)
        && offset.dot(frame.eye.rotation * Vec3::NEG_Z) > -radius
}
