//! One hook, as a state machine: idle, flying, attached, and idle again.

use glam::DVec3;
use serde::Serialize;

use super::{Aim, Button, Cause, DT, Event, Rope, State, Tick, assist, boost, count_down, pull};
use crate::math::Ray;
use crate::world::Layers;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hook {
    pub phase: Phase,
    pub aim: Aim,
    /// The time until the hook can fire again (s).
    cooldown: f64,
    /// Whether the button was pressed and the hook has yet to fire. This keeps a press during the
    /// cooldown from being lost.
    triggered: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Idle,
    /// The tip is on its way to the anchor of `rope`, which bears no load yet but already bends.
    Flying {
        rope: Rope,
        tip: DVec3,
        bites: bool,
    },
    Attached(Rope),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn button(self) -> Button {
        match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
        }
    }

    /// -1 for left, 1 for right.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

impl Hook {
    /// The rope, once it has bitten.
    pub fn rope(&self) -> Option<&Rope> {
        match &self.phase {
            Phase::Attached(rope) => Some(rope),
            _ => None,
        }
    }

    pub(super) fn rope_mut(&mut self) -> Option<&mut Rope> {
        match &mut self.phase {
            Phase::Attached(rope) => Some(rope),
            _ => None,
        }
    }

    /// The rope, whether it has bitten or is still in flight.
    pub(super) fn any_rope_mut(&mut self) -> Option<&mut Rope> {
        match &mut self.phase {
            Phase::Attached(rope) | Phase::Flying { rope, .. } => Some(rope),
            Phase::Idle => None,
        }
    }

    /// The aim as the crosshair shows it: nothing during the cooldown.
    pub fn armed(&self) -> Aim {
        if self.cooldown > 0.0 { Aim::None } else { self.aim }
    }

    pub(super) fn retract(&mut self, tick: &Tick) {
        self.phase = Phase::Idle;
        self.cooldown = tick.tuning.cooldown;
    }

    fn fire(&mut self, from: DVec3, tick: &Tick) {
        let rope = match self.aim.target() {
            Some(target) => Rope::tied_to(target),
            None => {
                let ray =
                    Ray { origin: from, direction: tick.command.aim(), length: tick.tuning.reach };
                let stop =
                    tick.world.ray(ray, Layers::MASSIVE).map_or(ray.length, |it| it.distance);
                Rope::new(ray.at(stop), DVec3::ZERO)
            }
        };
        self.triggered = false;
        self.phase = Phase::Flying { rope, tip: from, bites: self.aim.target().is_some() };
    }
}

/// Fires, flies and releases both hooks.
pub(super) fn operate(state: &mut State, tick: &mut Tick) {
    // Letting go comes first, so that swapping hands in one tick is a release and then a bite.
    for side in Side::BOTH {
        if !tick.command.holds(side.button()) {
            let_go(state, side, tick);
        }
    }
    for side in Side::BOTH {
        let hook = &mut state.hooks[side as usize];
        let idle = hook.phase == Phase::Idle;
        hook.triggered |= idle && tick.pressed(side.button());
        if idle && hook.triggered && hook.cooldown == 0.0 {
            hook.fire(state.ball.position, tick);
            tick.events.push(Event::Fired { side });
        }
        count_down(&mut hook.cooldown);
        fly(state, side, tick);
    }
}

fn let_go(state: &mut State, side: Side, tick: &mut Tick) {
    state.account(Cause::Boost, |state| boost::drop_spring(state, side, tick));
    let earned = state.hooks[side as usize].rope().map(|rope| rope.charge.earned(tick.tuning));
    // The grace comes before the fling, which would otherwise hide the speed that was lost.
    if let Some(earned) = earned.filter(|_| state.ropes().count() == 1) {
        if state.is_pulling() {
            state.account(Cause::Pull, |state| pull::leave_early(state, tick));
        } else {
            state.account(Cause::ReleaseGrace, |state| assist::on_release(state, earned, tick));
        }
    }
    state.account(Cause::Fling, |state| assist::fling::release(state, side, tick));
    let hook = &mut state.hooks[side as usize];
    hook.triggered = false;
    if hook.phase != Phase::Idle {
        hook.retract(tick);
        tick.events.push(Event::Released { side });
    }
}

fn fly(state: &mut State, side: Side, tick: &mut Tick) {
    let hook = &mut state.hooks[side as usize];
    let Phase::Flying { rope, tip, bites } = &mut hook.phase else { return };
    // With no flight time this is infinite, and the hook bites at once.
    let travel = tick.tuning.reach / tick.tuning.hook_flight * DT;
    if tip.distance(rope.anchor) > travel {
        *tip = tip.move_towards(rope.anchor, travel);
    } else if *bites {
        let mut rope = std::mem::take(rope);
        rope.length = rope.path_length(state.ball.position);
        tick.events.push(Event::Bit { side, anchor: rope.anchor });
        hook.phase = Phase::Attached(rope);
        assist::on_bite(state);
    } else {
        hook.retract(tick);
        tick.events.push(Event::Missed { side });
    }
}
