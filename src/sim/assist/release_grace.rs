//! Release grace: letting go a little late gives back the best speed of the last moments.

use glam::DVec3;

use crate::math::Vector;
use crate::sim::{DT, Tuning};

const SLOTS: usize = 30;

/// The best speed in each slice of the last moments of a swing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecentSpeeds {
    slots: [f64; SLOTS],
    ticks: usize,
}

impl RecentSpeeds {
    /// Records one tick's speed. Anything but a free swing clears the record, so speed lost to a
    /// wall never comes back.
    pub fn record(&mut self, speed: f64, swinging_freely: bool, tuning: &Tuning) {
        let window = (tuning.release_grace / DT).round() as usize;
        if !swinging_freely || window == 0 {
            *self = Self::default();
            return;
        }
        let ticks_a_slot = window.div_ceil(SLOTS);
        let slot = &mut self.slots[self.ticks / ticks_a_slot % (window / ticks_a_slot)];
        *slot = if self.ticks.is_multiple_of(ticks_a_slot) { speed } else { slot.max(speed) };
        self.ticks += 1;
    }

    /// Speeds `velocity` up by the fraction `earned` of its gap to the best recent speed. The extra
    /// speed is all horizontal, so the ball gains no height.
    pub fn restore(&mut self, velocity: DVec3, earned: f64, tuning: &Tuning) -> DVec3 {
        let best = std::mem::take(self).slots.into_iter().fold(0.0, f64::max);
        let level = velocity.level();
        if best <= velocity.length() || level == DVec3::ZERO {
            return velocity;
        }
        let best = best - (best - velocity.length()) * (1.0 - earned);
        let gain = (best * best - velocity.y * velocity.y).sqrt() / level.length();
        (level * gain.min(tuning.release_grace_gain)).with_y(velocity.y)
    }
}
