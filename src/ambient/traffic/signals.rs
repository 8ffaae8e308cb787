//! The traffic lights. All of them change together, so none needs any state of its own.

use glam::DVec3;

/// How long each axis has green, then amber, and then red before the other's green (s).
const GREEN: f64 = 11.0;
const AMBER: f64 = 1.5;
const ALL_RED: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Green,
    Amber,
    Red,
}

impl Signal {
    /// What the lights show to traffic that arrives along `heading`.
    pub fn facing(heading: DVec3, seconds: f64) -> Self {
        let half_cycle = GREEN + AMBER + ALL_RED;
        let delay = if heading.x.abs() >= heading.z.abs() { 0.0 } else { half_cycle };
        match (seconds + delay) % (2.0 * half_cycle) {
            time if time < GREEN => Self::Green,
            time if time < GREEN + AMBER => Self::Amber,
            _ => Self::Red,
        }
    }
}
