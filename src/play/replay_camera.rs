//! Aims the camera for the autopilot's runs, whose whole path is known in advance.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::city::Course;
use crate::math::trig;
use crate::sim::State;

/// The camera looks at where the ball will be in this many ticks, and is smoothed over as many
/// before and after.
const LOOK_AHEAD: usize = 60;

/// The camera's bearing and elevation at each tick. The camera looks along the ball's path, and
/// towards the next ring when nothing hides it.
pub fn looks(states: &[State], course: &Course) -> Vec<DVec2> {
    let wanted = |(tick, state): (usize, &State)| {
        let (ball, later) =
            (state.ball.position, states[(tick + LOOK_AHEAD).min(states.len() - 1)].ball);
        let onward = (later.position + later.velocity * 0.2 - ball) * DVec3::new(1.0, 0.3, 1.0);
        let next = (!state.race.finished).then(|| course.facing_ring(state.race.first_left));
        let ring = next.map(|ring| ring.center + ring.normal * 15.0);
        let in_sight = ring.filter(|&ring| course.world.obstacle(ball, ring).is_none());
        onward.normalize_or(course.data.heading)
            + in_sight.map_or(DVec3::ZERO, |ring| (ring - ball).normalize_or_zero())
    };
    let wanted: Vec<DVec3> = states.iter().enumerate().map(wanted).collect();
    let smoothed = (0..wanted.len()).map(|tick| {
        let near = tick.saturating_sub(LOOK_AHEAD)..(tick + LOOK_AHEAD).min(wanted.len());
        near.map(|other| wanted[other] * (LOOK_AHEAD - other.abs_diff(tick)) as f64).sum::<DVec3>()
    });
    // The bearing is unwrapped past a whole turn, so that interpolating two samples never spins it.
    let look = |bearing: &mut f64, way: DVec3| {
        let angles = trig::angles(way);
        *bearing += (angles.x - *bearing + PI).rem_euclid(TAU) - PI;
        Some(angles.with_x(*bearing))
    };
    smoothed.scan(0.0, look).collect()
}
