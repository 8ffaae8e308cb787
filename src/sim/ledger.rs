//! The energy ledger: what has added to the ball's energy since the start, and what has taken from
//! it.
//!
//! The energy is v² / 2 + g y, in J/kg. No rule reads the ledger, so it never changes a run.

use serde::Serialize;

use super::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Fling,
    Boost,
    Reel,
    Winch,
    Pull,
    Pump,
    /// The assists that change gravity: weight, float and the lift of a wall roll.
    Weight,
    Dive,
    ReleaseGrace,
    /// Jumps and wall kicks.
    Jump,
    /// Rolling, drifting in the air and nudging, and the assists that steer.
    Steering,
    Drag,
    /// A rope that takes the ball's weight, or runs out under it.
    Catch,
    /// Meeting a surface.
    Impact,
    /// Being put back, by the Back button or after a splash.
    Back,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger([f64; Cause::SOURCES.len() + Cause::LOSSES.len()]);

impl Cause {
    pub const SOURCES: [Self; 11] = [
        Self::Fling,
        Self::Boost,
        Self::Reel,
        Self::Winch,
        Self::Pull,
        Self::Pump,
        Self::Weight,
        Self::Dive,
        Self::ReleaseGrace,
        Self::Jump,
        Self::Steering,
    ];
    pub const LOSSES: [Self; 4] = [Self::Drag, Self::Catch, Self::Impact, Self::Back];
}

impl Ledger {
    /// What `cause` has added, less what it has taken.
    pub fn of(&self, cause: Cause) -> f64 {
        self.0[cause as usize]
    }

    pub(super) fn add(&mut self, cause: Cause, energy: f64) {
        self.0[cause as usize] += energy;
    }
}

impl State {
    /// Runs `rule`, which may change the ball's velocity but does not move it, and enters the
    /// change of energy in the ledger.
    pub(super) fn account<T>(&mut self, cause: Cause, rule: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.ball.velocity.length_squared();
        let result = rule(self);
        self.ledger.add(cause, (self.ball.velocity.length_squared() - before) / 2.0);
        result
    }
}
