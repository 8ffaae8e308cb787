//! Lifts a ball over a parapet that it would just miss.

use glam::DVec3;

use crate::math::{Ray, Vector};
use crate::sim::{BALL_RADIUS, Tick};
use crate::verlet::Particle;
use crate::world::Layers;

/// The gap left above the ledge (m).
const MARGIN: f64 = 0.15;
/// The cosine of the most glancing approach that is still heading into the wall.
const FACING: f64 = 0.3;
/// How far behind the wall's face a ray looks for its top (m).
const BEHIND: f64 = 0.1;
/// The room that the ball needs beyond the edge (m).
const LANDING_ROOM: f64 = 3.0 * BALL_RADIUS;
/// The largest fraction of the ball's speed that may be turned upwards. More would stop it dead.
const STEEPEST: f64 = 0.8;

pub fn lift(ball: &mut Particle, tick: &Tick) {
    let (heading, pace) = ball.velocity.level().normalize_and_length();
    if tick.tuning.ledge_pop == 0.0 || pace < tick.tuning.ledge_pop_speed {
        return;
    }
    let (gravity, foresight) = (tick.tuning.gravity, tick.tuning.ledge_pop_foresight);
    let path = Ray::between(ball.position, ball.drift(DVec3::NEG_Y * gravity, foresight));
    let Some(strike) = tick.world.sweep(path, BALL_RADIUS, Layers::MASSIVE) else { return };
    if strike.normal.dot(heading) > -FACING {
        return;
    }
    // Cast a ray down onto the top of the wall, just behind its face.
    let touch = path.at(strike.distance);
    let above = touch + heading * BEHIND - strike.normal.level() * BALL_RADIUS
        + DVec3::Y * tick.tuning.ledge_pop;
    let down =
        Ray { origin: above, direction: DVec3::NEG_Y, length: tick.tuning.ledge_pop + BALL_RADIUS };
    let Some(top) = tick.world.ray(down, Layers::MASSIVE) else { return };
    let over = touch.with_y(down.at(top.distance).y + BALL_RADIUS + MARGIN);
    let onward = Ray { origin: over, direction: heading, length: LANDING_ROOM };
    if tick.world.sweep(onward, BALL_RADIUS, Layers::MASSIVE).is_some() {
        return;
    }

    // y = v t - g t² / 2. The climb comes out of the level speed, so the ball gains nothing.
    let time = foresight * strike.distance / path.length;
    let climb = (over.y - ball.position.y) / time + 0.5 * gravity * time;
    let speed = ball.velocity.length();
    if climb > ball.velocity.y && climb < STEEPEST * speed {
        ball.velocity = (heading * (speed * speed - climb * climb).sqrt().min(pace)).with_y(climb);
    }
}
