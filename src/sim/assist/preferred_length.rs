//! Winches a long rope in, which gives a swing its first speed and keeps it off the street.

use crate::sim::{DT, Rope, Tuning, cutoff};
use crate::verlet::Particle;

/// What the winch keeps a swing above.
#[derive(Clone, Copy)]
pub struct Floors {
    /// The height of the street or the water that lies under the ball (m).
    pub ground: f64,
    /// The height that the next ring asks for, if any (m).
    pub ring: Option<f64>,
}

/// How fast the winch runs in this tick (m/s).
pub fn winch_speed(
    rope: &mut Rope,
    ball: Particle,
    grounded: bool,
    floors: Floors,
    tuning: &Tuning,
) -> f64 {
    let too_low = floors.ring.map_or(0.0, |floor| {
        rope.free_length() - (rope.pivot().y - floor).max(tuning.shortest_swing)
    });
    let excess = if rope.winch.manual {
        0.0
    } else {
        excess(rope, ball, grounded, floors.ground, tuning).max(too_low)
    };
    // A critically damped spring: x'' = -ω² x - 2 ω x'
    let (omega, speed) = (tuning.winch_spring, rope.winch.speed);
    let eased = speed + (omega * omega * excess - 2.0 * omega * speed) * DT;
    // A stall leaves the spring's speed ahead of the rope, so it is capped by what is left.
    rope.winch.speed = eased.min(tuning.winch_speed).min(omega * excess).max(0.0);
    rope.winch.speed
}

/// How much more rope there is than the swing wants.
fn excess(rope: &Rope, ball: Particle, grounded: bool, ground: f64, tuning: &Tuning) -> f64 {
    let over = |strength: f64, excess: f64| if strength > 0.0 { excess.max(0.0) } else { 0.0 };
    // Under a low anchor the clearance gives way, or the ball would be wound right up to it.
    let height = rope.pivot().y - ground;
    let clear = (height - tuning.street_clearance).max(height * tuning.low_anchor_rope);
    // On the ground any rope is too long, so one click always gets the ball going.
    let preferred = tuning.preferred_length.min(if grounded {
        rope.length * tuning.ground_winch
    } else {
        f64::INFINITY
    });
    // A fast ball keeps its long rope, since a long arc is what earns speed.
    let wanted = if grounded { 1.0 } else { 1.0 - cutoff::fraction(ball, tuning) };
    over(tuning.preferred_length, (rope.length - preferred) * wanted)
        .max(over(tuning.street_clearance, rope.free_length() - clear))
}
