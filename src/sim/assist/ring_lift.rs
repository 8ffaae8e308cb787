//! Keeps an auto-aimed swing from sinking under the next ring. With auto-aim the player cannot
//! choose a higher anchor, so the winch shortens the rope instead. A fast ball pays for the height
//! with speed.

use crate::math::Vector;
use crate::sim::{Button, State, Tick};

/// The fraction of the ring's radius by which the foot of a swing may pass under its centre.
const UNDER: f64 = 0.4;

/// The height that the foot of a swing should stay above, if any. It rises towards the ring.
pub fn floor(state: &State, tick: &Tick) -> Option<f64> {
    let (_, ring) = state.race.next_ring(tick.world, state.ball.position)?;
    let distance = (ring.center - state.ball.position).level().length();
    let is_wanted = tick.command.holds(Button::AutoAim) && distance < tick.tuning.ring_lift;
    is_wanted
        .then_some(ring.center.y - UNDER * ring.radius - tick.tuning.ring_lift_slope * distance)
}
