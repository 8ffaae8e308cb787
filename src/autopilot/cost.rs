//! The beam search's cost function. A state costs the metres that are still to fly, less the worth
//! of the ball's speed, plus penalties that are also expressed in metres.

use glam::DVec3;

use super::{CourseTask, Moves, Trick};
use crate::math::{Ray, Vector, trig};
use crate::sim::{BALL_RADIUS, Event, State};
use crate::world::{Layers, Ring};

/// The pilot heads for the point on the centre line that is this far ahead (m).
const LOOKAHEAD: f64 = 45.0;
/// The pilot keeps above this height, unless the line itself is about as low (m).
const SAFE_HEIGHT: f64 = 10.0;

/// The cost of `state` (m). Lower is better. Energy beyond that of `top_speed` is worth nothing.
pub fn cost(state: &State, top_speed: f64, moves: Moves, task: &CourseTask) -> f64 {
    let may_skip = !moves.forbidden.contains(&Trick::Skip);
    let CourseTask { world, centerline, style, .. } = task;
    let (position, velocity) = (state.ball.position, state.ball.velocity);
    let (along, side_distance) = centerline.locate(state);
    let ahead = centerline.point(along + LOOKAHEAD);
    let direction = (ahead - position).normalize_or_zero();
    let closing_speed = velocity.dot(direction).max(10.0);
    let ring = centerline.next_ring(state);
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
    let ring_miss = if style.leaves_streets {
        miss_at_plane(state, ring, to_ring)
    } else if time < 0.9 && (ring.center - position).dot(ring.normal) > 0.9 * to_ring {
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
        let climb = if style.leaves_streets { ahead.y - centerline.point(along).y } else { 0.0 };
        worth_of_energy(state, ahead, climb, top_speed, task)
    } else {
        worth_of_speed(state, direction, task)
    };

    let floor = match style.leaves_streets {
        true => SAFE_HEIGHT.min(ahead.y.min(centerline.point(along).y) - ring.radius),
        false => SAFE_HEIGHT,
    };

    // The penalties are for leaving the line sideways, straying from the line's height, heading
    // wide of the ring, flying low, being about to crash, and being about to splash.
    centerline.length() - along - worth
        + 1.5 * (side_distance - 5.0).max(0.0)
        + 1.5 * (height_error - allowance).max(0.0)
        + 4.0 * ring_miss.max(0.0)
        + 4.0 * (floor - position.y - 0.2 * velocity.y.min(0.0)).max(0.0)
        + 25.0 * f64::from(crashing)
        + 4.0 * f64::from(may_skip) * too_steep_to_skip(state, ring, to_ring, task)
}

/// If the next ring stands in water, the degrees by which a free fall from here would be too steep to
/// skip. A fall takes longer than a pilot looks ahead, so the search would not find this by itself.
fn too_steep_to_skip(state: &State, ring: Ring, to_ring: f64, task: &CourseTask) -> f64 {
    /// The pilot lines up for a skip within this distance of the ring (m).
    const APPROACH: f64 = 160.0;
    /// The pilot allows this much for drag and for its own errors (degrees).
    const MARGIN: f64 = 5.0;
    let (ball, tuning) = (state.ball, task.tuning);
    let water = task.world.water_level().filter(|&level| ring.center.y - ring.radius < level);
    let Some(level) = water.filter(|_| to_ring < APPROACH) else { return 0.0 };
    let sinking =
        ball.velocity.y * ball.velocity.y + 2.0 * tuning.gravity * (ball.position.y - level);
    let angle = trig::atan2(sinking.sqrt(), ball.velocity.level().length()).to_degrees();
    (angle + MARGIN - tuning.skip_angle).max(0.0)
}

/// How far the ball's present course would pass outside the middle of `ring`, less what there is
/// still time to correct (m). The ring is `to_ring` away along the line.
fn miss_at_plane(state: &State, ring: Ring, to_ring: f64) -> f64 {
    let (offset, velocity) = (ring.center - state.ball.position, state.ball.velocity);
    let time = offset.dot(ring.normal) / velocity.dot(ring.normal).max(10.0);
    let is_in_line = offset.length() > 0.9 * to_ring;
    if (0.0..0.9).contains(&time) && is_in_line && to_ring < LOOKAHEAD {
        (velocity * time - offset).across(ring.normal).length() - 0.6 * ring.radius - 14.0 * time
    } else {
        0.0
    }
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
/// what releasing its boost and its swing would add. The line rises by `climb` on the way there.
fn worth_of_energy(
    state: &State,
    ahead: DVec3,
    climb: f64,
    top_speed: f64,
    task: &CourseTask,
) -> f64 {
    /// Energy is converted to a speed, which is worth the distance that it covers in this time (s).
    const ENERGY_SECONDS: f64 = 1.5;
    /// Speed towards `ahead` also earns the distance that it covers in this time (s).
    const SPEED_SECONDS: f64 = 0.6;
    /// The fraction of potential energy that is expected to come back as speed.
    const HEIGHT_RECOVERY: f64 = 0.8;
    let tuning = task.tuning;
    let (offset, velocity) = (ahead - state.ball.position, state.ball.velocity);
    let speed = velocity.length() + state.pending_boost(tuning);
    let stored = state.pending_fling(tuning) - HEIGHT_RECOVERY * tuning.gravity * offset.y;
    ENERGY_SECONDS * (speed * speed + 2.0 * stored).max(0.0).sqrt().min(top_speed)
        + SPEED_SECONDS * velocity.dot(offset.with_y(climb).normalize_or_zero())
}
