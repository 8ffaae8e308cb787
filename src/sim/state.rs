//! Everything that changes in a run.

use glam::DVec3;

use super::assist::Memory;
use super::pull::Pull;
use super::{BALL_RADIUS, Command, DT, Hook, Race, Rope, Tuning, boost};
use crate::math::{Digest, Ray};
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// Small and cheap to clone, so that a caller can try a move on a copy.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub tick: u32,
    pub ball: Particle,
    pub grounded: bool,
    /// Left, then right.
    pub hooks: [Hook; 2],
    pub race: Race,
    /// The last command, against which the next one's presses are told.
    pub command: Command,
    /// The ball as it left the last ring, or as it started.
    pub(super) checkpoint: Particle,
    pub(super) pull: Option<Pull>,
    /// A jump pressed while a hook was in flight becomes a pull when it bites.
    pub(super) pull_queued: bool,
    pub(super) assists: Memory,
}

impl State {
    pub fn new(position: DVec3, velocity: DVec3, world: &World) -> Self {
        let below = Ray { origin: position, direction: DVec3::NEG_Y, length: BALL_RADIUS + 1e-3 };
        Self {
            tick: 0,
            ball: Particle { position, velocity },
            grounded: velocity.y <= 0.0 && world.ray(below, Layers::SOLID).is_some(),
            hooks: Default::default(),
            race: Race::default(),
            command: Command::default(),
            checkpoint: Particle { position, velocity },
            pull: None,
            pull_queued: false,
            assists: Memory::default(),
        }
    }

    /// At rest on the point `ground`.
    pub fn resting_on(ground: DVec3, world: &World) -> Self {
        Self::new(ground + DVec3::Y * BALL_RADIUS, DVec3::ZERO, world)
    }

    /// Puts the ball back at its checkpoint. The race goes on.
    pub(super) fn go_back(&mut self, world: &World) {
        let fresh = Self::new(self.checkpoint.position, self.checkpoint.velocity, world);
        *self = Self { tick: self.tick, race: self.race.clone(), command: self.command, ..fresh };
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.tick) * DT
    }

    pub fn is_pulling(&self) -> bool {
        self.pull.is_some()
    }

    /// What letting go of boost now would add (m/s).
    pub fn boost_in_hand(&self, tuning: &Tuning) -> f64 {
        let slack =
            self.ropes().map(|rope| rope.boost_slack(self.ball.position)).fold(0.0, f64::max);
        boost::gain(self.ball.velocity.length(), slack, tuning)
    }

    /// The ropes that have bitten.
    pub fn ropes(&self) -> impl Iterator<Item = &Rope> {
        self.hooks.iter().filter_map(Hook::rope)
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
