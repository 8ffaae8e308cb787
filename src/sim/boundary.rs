//! The edge of the playing area, which turns the ball back in place of stopping it like a wall.

use glam::DVec3;

use super::{DT, Tick};
use crate::math::{Vector, trig};
use crate::verlet::Particle;

/// The length of shore over which a ball that leaves the city loses its outward speed (m).
const EDGE_BAND: f64 = 40.0;
/// The cosine of the angle to the city within which a ball beyond the shore is on its way back.
const RETURNING: f64 = 0.7;

/// Turns a ball that leaves the city back towards it, without adding speed.
pub(super) fn turn_back(ball: &mut Particle, tick: &Tick) {
    let Some(half_width) = tick.world.half_width else { return };
    let level = ball.position.level();
    let (outward, beyond) = (level
        - level.clamp(DVec3::splat(-half_width), DVec3::splat(half_width)))
    .normalize_and_length();
    if beyond == 0.0 || ball.velocity.dot(outward) < -RETURNING * ball.velocity.level().length() {
        return;
    }
    let most = tick.tuning.edge_turn.to_radians() * DT;
    let angle = trig::angle_about(DVec3::Y, ball.velocity, -outward);
    ball.velocity = trig::rotated(ball.velocity, DVec3::Y, angle.clamp(-most, most));
    let firmness = (beyond / EDGE_BAND - 1.0).clamp(0.0, 1.0);
    ball.velocity -= outward * (ball.velocity.dot(outward).max(0.0) * firmness);
}
