//! The life of the scene. It watches the game and never changes it.

mod cables;
mod dust;
mod pigeons;
mod rope;
mod spin;
#[cfg(test)]
mod tests;
mod trail;
mod wind;

pub use cables::{Cables, Line};
pub use dust::Dust;
pub use pigeons::{Flock, Pigeon};
pub use rope::VisibleRope;
pub use spin::Spin;
pub use trail::Trail;
pub use wind::wind;

use crate::city::City;
use crate::sim::{Event, State, Tuning};
use crate::world::World;

/// The length of a tick, for scenery's f32 sums (s).
const DT: f32 = crate::sim::DT as f32;

pub struct Ambient {
    pub ropes: [VisibleRope; 2],
    pub spin: Spin,
    /// `None` when the scenery is turned off.
    pub scenery: Option<Scenery>,
}

/// What the game could be played without.
pub struct Scenery {
    pub cables: Cables,
    pub flock: Flock,
    pub dust: Dust,
    pub trail: Trail,
}

/// One tick of the game, as the scenery sees it.
pub struct Moment<'a> {
    pub before: &'a State,
    pub now: &'a State,
    pub events: &'a [Event],
    pub world: &'a World,
    pub tuning: &'a Tuning,
}

impl Ambient {
    pub fn new(scenery: Option<Scenery>) -> Self {
        Self { ropes: Default::default(), spin: Spin::default(), scenery }
    }

    pub fn step(&mut self, moment: &Moment) {
        for (rope, hook) in self.ropes.iter_mut().zip(&moment.now.hooks) {
            rope.step(hook, moment.now.ball.position, moment.world, moment.tuning.gravity as f32);
        }
        self.spin.step(moment.now);
        if let Some(Scenery { cables, flock, dust, trail }) = &mut self.scenery {
            cables.step(moment);
            flock.step(moment.now.ball, moment.world);
            dust.step(moment.events);
            trail.step(moment.before.ball, moment.now.ball);
        }
    }
}

impl Scenery {
    pub fn new(city: &City) -> Self {
        Self {
            cables: Cables::new(&city.plan.cables),
            flock: Flock::new(city.course.deck, &city.plan.roofs, &city.world),
            dust: Dust::default(),
            trail: Trail::default(),
        }
    }
}
