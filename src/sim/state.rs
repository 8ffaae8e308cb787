//! Everything that changes in a run.

use glam::DVec3;

use super::assist::{Memory, fling};
use super::checkpoint::Hover;
use super::pull::Pull;
use super::{BALL_RADIUS, Command, DT, Hook, Ledger, Race, Rope, Tuning, boost};
use crate::math::{Digest, Ray};
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// A ball that starts this near a surface is resting on it (m).
const RESTING_GAP: f64 = 1e-3;

/// The state is small and cheap to clone, so that a caller can try a move on a copy.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub tick: u32,
    pub ball: Particle,
    pub grounded: bool,
    /// The left hook, and then the right.
    pub hooks: [Hook; 2],
    pub race: Race,
    /// The last tick's command, which tells a new press from a held button.
    pub command: Command,
    pub ledger: Ledger,
    /// The ball as it left the last ring, or as it started.
    pub(super) checkpoint: Particle,
    pub(super) hover: Option<Hover>,
    pub(super) pull: Option<Pull>,
    /// Whether the pull's charge has been used since it was last refilled.
    pub(super) pull_spent: bool,
    /// A jump pressed while a hook was in flight becomes a pull when it bites.
    pub(super) pull_queued: bool,
    pub(super) assists: Memory,
}

/// What the player is shown of a swing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SwingCharge {
    /// How full the charge is, from 0 to 1.
    pub level: f64,
    /// How good a moment this is to let go, from 0 to 1.
    pub timing: f64,
}

impl State {
    pub fn new(position: DVec3, velocity: DVec3, world: &World) -> Self {
        let below =
            Ray { origin: position, direction: DVec3::NEG_Y, length: BALL_RADIUS + RESTING_GAP };
        Self {
            tick: 0,
            ball: Particle { position, velocity },
            grounded: velocity.y <= 0.0 && world.ray(below, Layers::SOLID).is_some(),
            hooks: Default::default(),
            race: Race::default(),
            command: Command::default(),
            checkpoint: Particle { position, velocity },
            ledger: Ledger::default(),
            hover: None,
            pull: None,
            pull_spent: false,
            pull_queued: false,
            assists: Memory::default(),
        }
    }

    /// A state with the ball at rest on the point `ground`.
    pub fn resting_on(ground: DVec3, world: &World) -> Self {
        Self::new(ground + DVec3::Y * BALL_RADIUS, DVec3::ZERO, world)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.tick) * DT
    }

    pub fn is_pulling(&self) -> bool {
        self.pull.is_some()
    }

    pub fn can_pull(&self) -> bool {
        !self.pull_spent
    }

    /// The ball's velocity, or the one that it will leave with if it hovers after going back.
    pub fn intended_velocity(&self) -> DVec3 {
        self.hover.as_ref().map_or(self.ball.velocity, |hover| hover.velocity)
    }

    /// The ball's kinetic and potential energy (J/kg).
    pub fn energy(&self, gravity: f64) -> f64 {
        self.ball.velocity.length_squared() / 2.0 + gravity * self.ball.position.y
    }

    /// What letting go of boost at a good moment would add (m/s).
    pub fn pending_boost(&self, tuning: &Tuning) -> f64 {
        let Particle { position, velocity } = self.ball;
        let gain = |rope: &Rope| {
            let bonus = boost::earned(rope, tuning);
            boost::gain(velocity.length(), rope.boost_slack(position), bonus, tuning)
        };
        self.ropes().map(gain).fold(0.0, f64::max)
    }

    /// What letting go of every rope at a good moment would add (J/kg).
    pub fn pending_fling(&self, tuning: &Tuning) -> f64 {
        let strengths = |rope: &Rope| fling::strength(rope, tuning);
        let strength = match self.hooks.each_ref().map(Hook::rope) {
            [Some(left), Some(right)] => {
                let [one, other] = [left, right].map(strengths);
                one.max(other)
                    + one.min(other) * fling::pair_fraction([left, right], self.ball, tuning)
            }
            [left, right] => left.or(right).map_or(0.0, strengths),
        };
        strength * tuning.fling
    }

    /// The charge of the rope that has the most. `None` with no rope, during a pull, or under rules
    /// with no charge.
    pub fn swing_charge(&self, tuning: &Tuning) -> Option<SwingCharge> {
        let fullest = self.ropes().max_by(|a, b| a.charge.level.total_cmp(&b.charge.level));
        let rope = fullest.filter(|_| tuning.charge_time > 0.0 && !self.is_pulling())?;
        let timing = fling::timing(rope, self.ball, tuning);
        Some(SwingCharge { level: rope.charge.level, timing })
    }

    /// The ropes that have bitten.
    pub fn ropes(&self) -> impl Iterator<Item = &Rope> {
        self.hooks.iter().filter_map(Hook::rope)
    }

    /// The load on the ropes, from 0 when they are slack to 1 in the hardest swing. It is only for
    /// picture and sound.
    pub fn rope_load(&self) -> f64 {
        /// The centripetal acceleration of the hardest swing (m/s²).
        const HARDEST: f64 = 110.0;
        let Particle { position, velocity } = self.ball;
        let taut = self.ropes().filter(|rope| rope.is_taut(position));
        let acceleration =
            |rope: &Rope| velocity.length_squared() / rope.pivot().distance(position);
        (taut.map(acceleration).fold(0.0, f64::max) / HARDEST).min(1.0)
    }

    pub fn is_hooked(&self) -> bool {
        self.ropes().next().is_some()
    }

    /// A hash of all that a player can observe. Hidden timers show in it as soon as they act.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.integer(self.tick.into()).vector(self.ball.position).vector(self.ball.velocity);
        digest.integer(self.race.rings as u64).number(self.race.seconds);
        for hook in &self.hooks {
            digest.number(hook.rope().map_or(-1.0, |rope| rope.length));
            for point in hook.rope().into_iter().flat_map(Rope::points) {
                digest.vector(point);
            }
        }
        digest.finish()
    }
}
