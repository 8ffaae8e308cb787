//! Water: a fast, shallow ball skips off it, and any other ball splashes and is put back.

use glam::DVec3;

use super::{BALL_RADIUS, Event, State, Tick, checkpoint};
use crate::math::{Ray, Vector, trig};
use crate::verlet::Particle;
use crate::world::{Layer, Layers};

/// A ball that is this near to the surface is on it (m).
const TOUCHING: f64 = 1e-3;

/// Applies the water to a ball that has just moved, and that began the tick at the velocity
/// `arriving`. The solver has already stopped the ball at the surface, as it would at a floor.
pub(super) fn meet(state: &mut State, arriving: DVec3, tick: &mut Tick) {
    let Some(level) = tick.world.water_level() else { return };
    let (Particle { position, velocity }, tuning) = (state.ball, tick.tuning);
    if position.y > level + BALL_RADIUS + TOUCHING {
        return;
    }
    state.grounded = false;
    tick.events.retain(|it| !matches!(it, Event::Hit { point, .. } if point.y < level + TOUCHING));

    let (point, sinking) = (position.with_y(level), (-arriving.y).max(0.0));
    let (heading, pace) = velocity.level().normalize_and_length();
    let (speed, angle) = ((pace * pace + sinking * sinking).sqrt(), trig::atan2(sinking, pace));
    if pace > tuning.skip_speed && angle < tuning.skip_angle.to_radians() {
        // The ball leaves as steeply as it came, or steeply enough to clear the water for a moment.
        let rise = angle.max(tuning.skip_lift.to_radians());
        state.ball.velocity = trig::raised(heading, rise) * (speed * tuning.skip_keep);
        tick.events.push(Event::Skipped { point, speed });
    } else {
        tick.events.push(Event::Splashed { point, speed });
    }
}

/// Puts a ball that has splashed back: at the last ring in a race, and otherwise on the nearest
/// landing.
pub(super) fn rescue(state: &mut State, tick: &mut Tick) {
    if !tick.events.iter().any(|event| matches!(event, Event::Splashed { .. })) {
        return;
    }
    let is_racing = state.race.rings < tick.world.rings.len();
    let gap = |landing: &&DVec3| landing.distance_squared(state.ball.position);
    let nearest = tick.world.landings.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let checkpoint = state.checkpoint;
    if let Some(&landing) = nearest.filter(|_| !is_racing) {
        let position = landing + DVec3::Y * BALL_RADIUS;
        state.checkpoint = Particle { position, velocity: DVec3::ZERO };
    }
    checkpoint::go_back(state, tick);
    state.checkpoint = checkpoint;
}

/// The height of the streets, or of the water if that is what lies under `point`.
pub(super) fn ground_level(point: DVec3, tick: &Tick) -> f64 {
    let Some(level) = tick.world.water_level() else { return 0.0 };
    let length = point.y - level - TOUCHING;
    let down = Ray { origin: point, direction: DVec3::NEG_Y, length };
    tick.world.ray(down, Layers::of(Layer::Terrain)).map_or(level, |_| 0.0)
}
