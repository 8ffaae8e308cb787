//! Turns a swing down the street. Nearly every anchor is on a wall, and a bare swing ends in it.

use glam::DVec3;

use crate::math::Vector;
use crate::sim::{State, Target, Tick, count_down, drive};

/// The wall that was last swung from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Street {
    wall: Option<Target>,
    /// Seconds for which it still counts after a release.
    remembered: f64,
}

/// Below this speed the ball is hanging about, and is left alone (m/s).
const TRAVELLING: f64 = 8.0;
/// The slope at which a ball right at the wall is led away from it.
const AWAY: f64 = 0.45;
/// The sine of the steepest heading into a wall that still means "along it".
const ALONG: f64 = 0.8;

pub fn steer(state: &mut State, rope_axis: Option<DVec3>, tick: &Tick) {
    let tuning = tick.tuning;
    remember_wall(state, tick);
    let (ball, street) = (state.ball, &state.assists.street);
    if state.grounded || (rope_axis.is_none() && street.remembered == 0.0) {
        return;
    }
    let held = tick.command.movement().try_normalize();
    // An aim that is nearly straight up or down has no heading to speak of.
    let aimed = Some(tick.command.aim().level()).filter(|level| level.length() > 0.2);
    let Some(mut heading) = held.or(aimed.map(DVec3::normalize)) else { return };

    if let Some(Target { point, normal }) = street.wall
        && heading.dot(normal).abs() < ALONG
    {
        let gap = (ball.position - point).dot(normal);
        let crowding = if tuning.wall_berth > 0.0 {
            (1.0 - gap / tuning.wall_berth).clamp(0.0, 1.0)
        } else {
            0.0
        };
        // A held direction may lead away from the wall. The aim may not: it is usually on the
        // next wall already, which is no wish to go there.
        let leaving = if held.is_some() { heading.dot(normal).max(0.0) } else { 0.0 };
        heading = heading.across(normal).normalize() + normal * leaving.max(AWAY * crowding);
    } else if rope_axis.is_none() {
        return;
    }

    // On the rope, the one swing whose level part is `heading` lies in that upright plane.
    let axis = rope_axis.unwrap_or(DVec3::Y);
    let along = axis.cross(heading.cross(DVec3::Y));
    let pace = (ball.velocity.length() / TRAVELLING - 0.5).clamp(0.0, 1.0);
    state.ball.velocity = drive::steer(
        ball.velocity,
        axis,
        along,
        tuning.street_keeping * pace * axis.y.clamp(0.0, 0.3) / 0.3,
    );
}

fn remember_wall(state: &mut State, tick: &Tick) {
    let walls =
        || state.ropes().filter(|rope| !rope.is_bent() && rope.normal.level().length() > 0.7);
    let gap = |rope: &&crate::sim::Rope| (state.ball.position - rope.anchor).dot(rope.normal);
    let nearest = walls().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let wall = nearest.map(|rope| Target { point: rope.anchor, normal: rope.normal });
    if state.is_hooked() {
        state.assists.street = Street { wall, remembered: tick.tuning.street_memory };
    } else {
        count_down(&mut state.assists.street.remembered);
    }
}
