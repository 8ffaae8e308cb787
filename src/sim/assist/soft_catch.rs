//! Spreads the jolt of a rope coming taut over a moment, and turns some of it into the swing.

use crate::math::Vector;
use crate::sim::{DT, Rope, Tuning, count_down};
use crate::verlet::Particle;

/// A catch slower than this is no jolt (m/s).
const GENTLE: f64 = 1.5;
/// The most that the swing gains for each m/s taken from the fall. It keeps a ball that drops
/// almost straight from being flung sideways.
const MAX_GAIN: f64 = 1.0;
/// The catch begins this many ticks before the rope would run out, so that no jolt slips through.
const WARNING_TICKS: f64 = 1.5;

/// Slows a ball that is running out of rope. Returns how fast rope must pay out meanwhile.
pub fn give(rope: &mut Rope, ball: &mut Particle, tuning: &Tuning) -> Option<f64> {
    let tug = rope.tug(ball.position);
    let outward = -ball.velocity.dot(tug);
    let slack = -rope.stretch(ball.position);
    if rope.winch.catching == 0.0
        && outward > GENTLE
        && slack < outward * DT * WARNING_TICKS
        && tuning.stiffness == 0.0
        && rope.line.is_none()
    {
        rope.winch.catching = tuning.soft_catch;
    }
    if rope.winch.catching == 0.0 || outward <= 0.0 {
        rope.winch.catching = 0.0;
        return None;
    }
    let left = outward * (1.0 - DT / rope.winch.catching).max(0.0);
    count_down(&mut rope.winch.catching);

    // swing'² = swing² + fraction (outward² - left²), so the speed never rises.
    let (way, swing) = ball.velocity.across(tug).normalize_and_length();
    let turned =
        (swing * swing + tuning.soft_catch_share * (outward * outward - left * left)).sqrt();
    let most = swing + MAX_GAIN * (outward - left) * (swing / GENTLE).min(1.0);
    ball.velocity = way * turned.min(most) - tug * left;
    Some(left)
}
