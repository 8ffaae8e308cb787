//! Works out each hook's target: the point that it would bite, or attach to, if it were fired now.

use glam::DVec3;

use super::assist::targeting;
use super::{Button, DT, LineBite, Side, State, Tick, line};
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
    /// Set if the point is on a line.
    pub line: Option<LineBite>,
}

impl Target {
    /// A point that does not give.
    pub fn fixed(point: DVec3, normal: DVec3) -> Self {
        Self { point, normal, line: None }
    }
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
    let direct =
        targeting::grapple_point(ball.position, tick).or_else(|| on_the_aim(ball.position, tick));
    let ring = state.race.next_ring(tick.world, ball.position).map(|(_, ring)| ring);
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        let automatic = tick
            .command
            .holds(Button::AutoAim)
            .then(|| targeting::auto_aim(ball, side, ring, tick));
        let found = automatic
            .flatten()
            .or(direct)
            .or_else(|| targeting::ring_search(ball.position, side, tick));
        hook.aim = found.map_or_else(|| without_a_wall(hook.aim, ball.position, tick), Aim::Ready);
    }
}

/// What the aim itself points at. A line never takes a shot from a wall that is near enough for a
/// good swing, even if the line is in front of it.
fn on_the_aim(ball: DVec3, tick: &Tick) -> Option<Target> {
    let wall = bite(ball, tick.command.aim(), tick);
    wall.filter(|wall| wall.point.distance(ball) < tick.tuning.line_yield)
        .or_else(|| line::nearest_to_aim(ball, tick.tuning.line_angle, tick))
        .or(wall)
}

/// The aim when the ring search has found no wall. Only then does that search look for lines, and a
/// wall that is still armed comes before them.
fn without_a_wall(last: Aim, ball: DVec3, tick: &Tick) -> Aim {
    let lingering = last.lingering(ball, tick);
    if lingering.target().is_some_and(|target| target.line.is_none()) {
        return lingering;
    }
    line::nearest_to_aim(ball, tick.tuning.ring_search, tick).map_or(lingering, Aim::Ready)
}

/// What a hook that is fired from `ball` would hold.
pub(super) fn bite(ball: DVec3, direction: DVec3, tick: &Tick) -> Option<Target> {
    let ray = Ray { origin: ball, direction, length: tick.tuning.reach };
    let strike = tick.world.hold_along(ray)?;
    Some(Target::fixed(ray.at(strike.distance), strike.normal))
}
