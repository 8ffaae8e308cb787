//! The beam search's cost function. A state costs the metres that are still to fly, less the worth
//! of the ball's speed, plus penalties that are also expressed in metres.

use glam::DVec3;

use super::CourseTask;
use crate::math::{Ray, Vector};
use crate::sim::{BALL_RADIUS, Event, State};
use crate::world::Layers;

/// The pilot heads for the point on the centre line that is this far ahead (m).
const LOOKAHEAD: f64 = 45.0;

/// The cost of `state` (m). Lower is better.
pub fn cost(state: &State, task: &CourseTask) -> f64 {
    let CourseTask { world, centerline, style, .. } = task;
    let (position, velocity) = (state.ball.position, state.ball.velocity);
    let (along, side_distance) = centerline.locate(state);
    let ahead = centerline.point(along + LOOKAHEAD);
    let direction = (ahead - position).normalize_or_zero();
    let closing_speed = velocity.dot(direction).max(10.0);
    let ring = world.rings[state.race.rings];
    let to_ring = centerline.next_ring_at(state) - along;
    let time = to_ring / closing_speed;

    // Far from a ring the ball may stray from the centre line's height, and a long swing needs more
    // room. The allowance narrows as the ring approaches.
    let lead_time = time.min(0.45);
    let height_error = (position.y + velocity.y * lead_time
        - centerline.point(along + closing_speed * lead_time).y)
        .abs();
    let [of_radius, slope, most] =
        if style.plans_swings { [0.6, 0.2, 24.0] } else { [0.4, 0.12, 18.0] };
    let allowance = (of_radius * ring.radius + slope * to_ring).min(most);
    let ring_miss = if time < 0.9 && (ring.center - position).dot(ring.normal) > 0.9 * to_ring {
        (position + velocity * time - ring.center).across(ring.normal).length()
            - 0.6 * ring.radius
            - 14.0 * time
    } else {
        0.0
    };
    let crashing = world
        .sweep(Ray::between(position, position + velocity * 0.3), BALL_RADIUS, Layers::SOLID)
        .is_some_and(|it| -velocity.dot(it.normal) > Event::HARD_HIT);
    let worth = if style.plans_swings {
        worth_of_energy(state, ahead, task)
    } else {
        worth_of_speed(state, direction, task)
    };

    // The penalties are for leaving the street's middle, straying from the line's height, heading
    // wide of the ring, flying low, and being about to crash.
    centerline.length() - along - worth
        + 1.5 * (side_distance - 5.0).max(0.0)
        + 1.5 * (height_error - allowance).max(0.0)
        + 4.0 * ring_miss.max(0.0)
        + 4.0 * (10.0 - position.y - 0.2 * velocity.y.min(0.0)).max(0.0)
        + 25.0 * f64::from(crashing)
}

/// The metres that the ball's speed along `direction` is worth, once any pull or boost has ended.
fn worth_of_speed(state: &State, direction: DVec3, CourseTask { tuning, .. }: &CourseTask) -> f64 {
    /// Speed is worth the distance that it covers in this time (s).
    const SPEED_SECONDS: f64 = 0.9;
    let velocity = state.ball.velocity;
    let speed = match state.is_pulling() {
        true => tuning.pull_exit_speed(),
        false => velocity.length() + state.pending_boost(tuning),
    };
    SPEED_SECONDS * speed * velocity.normalize_or_zero().dot(direction)
}

/// The metres that the ball's energy is worth: its speed, its height above the point `ahead`, and
/// what releasing its boost and its swing would add.
fn worth_of_energy(state: &State, ahead: DVec3, CourseTask { tuning, .. }: &CourseTask) -> f64 {
    /// Energy is converted to a speed, which is worth the distance that it covers in this time (s).
    const ENERGY_SECONDS: f64 = 1.5;
    /// Horizontal speed towards `ahead` also earns the distance that it covers in this time (s).
    const SPEED_SECONDS: f64 = 0.6;
    /// The fraction of potential energy that is expected to come back as speed.
    const HEIGHT_RECOVERY: f64 = 0.8;
    let (offset, velocity) = (ahead - state.ball.position, state.ball.velocity);
    let speed = velocity.length() + state.pending_boost(tuning);
    let stored = state.pending_fling(tuning) - HEIGHT_RECOVERY * tuning.gravity * offset.y;
    ENERGY_SECONDS * (speed * speed + 2.0 * stored).max(0.0).sqrt()
        + SPEED_SECONDS * velocity.dot(offset.level().normalize_or_zero())
}
