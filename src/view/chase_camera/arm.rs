//! The straight arm from the ball to the camera, which keeps the camera out of solids and the ball
//! on the screen.
//!
//! Shortening the arm does not move the ball on the screen, but it brings the camera close. So a
//! blocked arm first slides along the obstacle, as far as the ball can move without leaving the
//! picture, and only then shortens.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::ease;
use crate::math::Ray;
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// The radius of the sphere that is swept along the arm (m). It encloses the near plane at the
/// widest view on a 32:9 screen, and is smaller than the ball, so no sweep starts inside a solid.
pub const CLEARANCE: f64 = 0.4;
/// The ball's centre stays within this fraction of the way from the picture's centre to its top,
/// in every direction. The rest is room for roll and shake.
const BALL_LIMIT: f64 = 0.72;
/// The arm starts to give way this long before an obstacle will block it, so that it seldom jumps (s).
const LOOK_AHEAD: f64 = 0.16;
/// It gives up at most this fraction of its length early, because the ball may yet turn away.
const MAX_EARLY_CUT: f64 = 0.55;

#[derive(Clone, Default)]
pub struct Arm {
    /// How far obstacles have turned the arm right and up, as tangents.
    slide: DVec2,
    /// The fraction of the arm that obstacles have cut off.
    cut: f64,
}

impl Arm {
    /// Returns the camera's position. `wanted` is the arm in open air, in the frame of `axes`, which
    /// are the camera's right, up and backward directions. `half_view` is the tangent of half the
    /// field of view.
    pub fn place(
        &mut self,
        ball: Particle,
        wanted: DVec3,
        (axes, half_view): (DMat3, f64),
        world: &World,
        seconds: f64,
    ) -> DVec3 {
        let sweep = |from: DVec3, way: DVec3| {
            world.sweep(Ray::between(from, from + way), CLEARANCE, Layers::MASSIVE)
        };
        // The fraction of `way` that is blocked.
        let blocked = |from: DVec3, way: DVec3| {
            sweep(from, way).map_or(0.0, |it| 1.0 - (it.distance - 0.01).max(0.0) / way.length())
        };
        let (now, travel) = (ball.position, ball.velocity * LOOK_AHEAD + DVec3::Y * 1e-3);
        let soon = now + travel * (1.0 - blocked(now, travel));
        let limit = DVec2::splat(BALL_LIMIT * half_view);
        let tangents = |arm: DVec3| (arm.xy() / arm.z.max(1e-3)).clamp(-limit, limit);

        let strike = [now, soon].into_iter().find_map(|from| sweep(from, axes * wanted));
        let slid = strike.map_or(wanted, |strike| {
            let normal = axes.transpose() * strike.normal;
            wanted - normal * (normal.dot(wanted) * (1.0 - strike.distance / wanted.length()))
        });
        self.slide = self.slide.lerp(tangents(slid) - tangents(wanted), ease(12.0, seconds));

        let turned = (tangents(wanted) + self.slide).clamp(-limit, limit);
        let arm = axes * turned.extend(1.0) * wanted.z;
        let expected = blocked(soon, arm).min(MAX_EARLY_CUT);
        let rate = if expected > self.cut { 12.0 } else { 4.0 };
        self.cut = (self.cut + (expected - self.cut) * ease(rate, seconds)).max(blocked(now, arm));
        now + arm * (1.0 - self.cut)
    }
}
