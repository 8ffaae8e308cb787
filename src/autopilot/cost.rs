//! How good a state is, as the metres still to fly. Bad habits are counted as more of them.

use glam::DVec3;

use super::Task;
use crate::math::{Ray, Vector};
use crate::sim::{BALL_RADIUS, Event, State};
use crate::world::Layers;

/// The pilot makes for the point of the line that is this far ahead (m).
const LOOKAHEAD: f64 = 45.0;

/// Lower is better.
pub fn cost(state: &State, task: &Task) -> f64 {
    let Task { world, guide, style, .. } = task;
    let (position, velocity) = (state.ball.position, state.ball.velocity);
    let (along, off) = guide.locate(state);
    let ahead = guide.point(along + LOOKAHEAD);
    let way = (ahead - position).normalize_or_zero();
    let pace = velocity.dot(way).max(10.0);
    let ring = world.rings[state.race.rings];
    let to_ring = guide.next_ring_at(state) - along;
    let time = to_ring / pace;

    // Far from a ring the ball may stray from the line's height, and a long swing needs more room.
    // The slack closes like a funnel.
    let soon = time.min(0.45);
    let stray = (position.y + velocity.y * soon - guide.point(along + pace * soon).y).abs();
    let [of_radius, slope, most] =
        if style.plans_swings { [0.6, 0.2, 24.0] } else { [0.4, 0.12, 18.0] };
    let slack = (of_radius * ring.radius + slope * to_ring).min(most);
    let aim = if time < 0.9 && (ring.center - position).dot(ring.normal) > 0.9 * to_ring {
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
        worth_of_speed(state, way, task)
    };

    guide.length() - along - worth
        + 1.5 * (off - 5.0).max(0.0)
        + 1.5 * (stray - slack).max(0.0)
        + 4.0 * aim.max(0.0)
        + 4.0 * (10.0 - position.y - 0.2 * velocity.y.min(0.0)).max(0.0)
        + 25.0 * f64::from(crashing)
}

/// The metres that the ball's speed along `way` is worth, once the trick in hand is over.
fn worth_of_speed(state: &State, way: DVec3, Task { tuning, .. }: &Task) -> f64 {
    /// Speed is worth this long a flight at that speed (s).
    const MOMENTUM: f64 = 0.9;
    let velocity = state.ball.velocity;
    let speed = match state.is_pulling() {
        true => tuning.pull_exit_speed(),
        false => velocity.length() + state.boost_in_hand(tuning),
    };
    MOMENTUM * speed * velocity.normalize_or_zero().dot(way)
}

/// The metres that all of the ball's energy is worth: its speed, its height over the point `ahead`,
/// and what the rules would pay for its boost and its swing.
fn worth_of_energy(state: &State, ahead: DVec3, Task { tuning, .. }: &Task) -> f64 {
    /// Energy is worth this long a flight at the speed that it would give (s).
    const ENERGY: f64 = 1.5;
    /// Level speed towards `ahead` is worth this much longer (s).
    const MOMENTUM: f64 = 0.6;
    /// The share of height that comes back as speed.
    const HEIGHT: f64 = 0.8;
    let (offset, velocity) = (ahead - state.ball.position, state.ball.velocity);
    let speed = velocity.length() + state.boost_in_hand(tuning);
    let stored = state.fling_in_hand(tuning) - HEIGHT * tuning.gravity * offset.y;
    ENERGY * (speed * speed + 2.0 * stored).max(0.0).sqrt()
        + MOMENTUM * velocity.dot(offset.level().normalize_or_zero())
}
