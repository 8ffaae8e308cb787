//! The measures that every city is built to, in metres.

use glam::DVec3;

/// Every wall with windows is a whole number of bays wide and floors high.
pub const BAY: f64 = 3.0;
pub const FLOOR: f64 = 3.6;
pub const GROUND_FLOOR: f64 = 5.4;
/// A wall at an odd angle is seldom a multiple of [`BAY`] long, so its bays are stretched to fit.
/// These are the least and the greatest factor by which they may be.
pub const BAY_STRETCH: [f64; 2] = [0.8, 1.25];

pub const LANE_WIDTH: f64 = 2.625;
/// Traffic waits this far short of a junction.
pub const STOP_LINE: f64 = 5.7;

/// The height of a pavement above the road.
pub const KERB: f64 = 0.14;
/// The side of the smallest lot that a landmark or a wide tower fits on, in bays.
pub const TOWER_BAYS: u32 = 15;

/// The directions of the two level axes, each way.
pub const COMPASS: [DVec3; 4] = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z];

/// Whether a wall of this `length` holds a whole number of bays, within [`BAY_STRETCH`].
pub fn holds_whole_bays(length: f64) -> bool {
    (BAY_STRETCH[0]..=BAY_STRETCH[1]).contains(&(length / BAY / (length / BAY).round()))
}
