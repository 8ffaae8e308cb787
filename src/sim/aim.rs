//! Works out each hook's target: the point that it would bite, or attach to, if it were fired now.

use glam::DVec3;

use super::assist::targeting;
use super::{Button, DT, Side, State, Tick};
use crate::math::Ray;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    None,
    Ready(Target),
    /// The target left the aim `age` seconds ago, and is still armed.
    Coyote {
        target: Target,
        age: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub point: DVec3,
    /// The surface's normal, or zero for a point in the open.
    pub normal: DVec3,
}

impl Aim {
    pub fn target(&self) -> Option<Target> {
        match *self {
            Self::None => None,
            Self::Ready(target) | Self::Coyote { target, .. } => Some(target),
        }
    }

    /// The aim one tick after it lost its target.
    fn lingering(self, ball: DVec3, tick: &Tick) -> Self {
        let (target, age) = match self {
            Self::None => return self,
            Self::Ready(target) => (target, DT),
            Self::Coyote { target, age } => (target, age + DT),
        };
        let armed = age < tick.tuning.coyote_time + DT / 2.0
            && ball.distance(target.point) <= tick.tuning.reach
            && tick.world.obstacle(ball, target.point).is_none();
        if armed { Self::Coyote { target, age } } else { Self::None }
    }
}

pub(super) fn update(state: &mut State, tick: &Tick) {
    let ball = state.ball;
    let direct = targeting::grapple_point(ball.position, tick)
        .or_else(|| bite(ball.position, tick.command.aim(), tick));
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        let automatic = tick
            .command
            .holds(Button::AutoAim)
            .then(|| targeting::auto_aim(ball, side, tick.world.rings.get(state.race.rings), tick));
        let found = automatic
            .flatten()
            .or(direct)
            .or_else(|| targeting::ring_search(ball.position, side, tick));
        hook.aim = found.map_or_else(|| hook.aim.lingering(ball.position, tick), Aim::Ready);
    }
}

/// What a hook that is fired from `ball` would hold.
pub(super) fn bite(ball: DVec3, direction: DVec3, tick: &Tick) -> Option<Target> {
    let ray = Ray { origin: ball, direction, length: tick.tuning.reach };
    let strike = tick.world.hold_along(ray)?;
    Some(Target { point: ray.at(strike.distance), normal: strike.normal })
}
