//! Simulates what is only for show: the visible ropes, the ball's spin and expression, cables,
//! pigeons, traffic, boats, dust, debris and the trail. It reads the game's state and never changes it.

mod boats;
mod cables;
mod character;
mod course_cables;
mod debris;
mod dust;
mod flock;
mod pigeon;
mod plucks;
mod rope;
mod spin;
mod surroundings;
#[cfg(test)]
mod tests;
mod traffic;
mod trail;
mod wind;

pub use boats::{BOAT_SPEED, Boats};
pub use cables::{Cables, HangingCable};
pub use character::{Character, Expression};
pub use debris::{Debris, Fragment, FragmentKind};
pub use dust::Dust;
pub use flock::Flock;
pub use pigeon::Pigeon;
pub use plucks::Plucks;
pub use rope::VisibleRope;
pub use spin::Spin;
pub use surroundings::Surroundings;
pub use traffic::{Signal, Traffic, Vehicle, VehicleKind};
pub use trail::Trail;
pub use wind::wind;

use crate::city::{City, Course, Slot};
use crate::math::Aabb;
use crate::sim::{Event, State, Tuning};
use crate::verlet::Particle;
use crate::world::World;

/// The length of a tick as an f32, which is the precision that the scenery uses (s).
const DT: f32 = crate::sim::DT as f32;

pub struct Ambient {
    pub ropes: [VisibleRope; 2],
    pub spin: Spin,
    pub character: Character,
    pub surroundings: Surroundings,
    pub plucks: Plucks,
    /// `None` when the scenery is turned off.
    pub scenery: Option<Scenery>,
}

/// The optional effects. The game plays the same without them.
pub struct Scenery {
    pub cables: Cables,
    /// The ends of cables that hang from bunches of balloons.
    pub balloons: Vec<glam::DVec3>,
    pub flock: Flock,
    pub traffic: Traffic,
    pub boats: Boats,
    pub dust: Dust,
    pub debris: Debris,
    pub trail: Trail,
}

/// One tick of the game: the ball before it, the state after it, and its events.
pub struct TickChange<'a> {
    pub before: Particle,
    pub now: &'a State,
    pub events: &'a [Event],
    pub world: &'a World,
    pub tuning: &'a Tuning,
}

impl Ambient {
    pub fn new(scenery: Option<Scenery>) -> Self {
        Self {
            ropes: Default::default(),
            spin: Spin::default(),
            character: Character::default(),
            surroundings: Surroundings::default(),
            plucks: Plucks::default(),
            scenery,
        }
    }

    /// Resets the ropes and the trail after the ball teleports, so that neither stretches back to
    /// its old position.
    pub fn cut(&mut self, state: &State, world: &World) {
        self.ropes = Default::default();
        for (rope, hook) in self.ropes.iter_mut().zip(&state.hooks) {
            rope.step(hook, state, world, 0.0);
        }
        if let Some(scenery) = &mut self.scenery {
            scenery.trail = Trail::default();
        }
    }

    pub fn step(&mut self, change: &TickChange) {
        for (rope, hook) in self.ropes.iter_mut().zip(&change.now.hooks) {
            rope.step(hook, change.now, change.world, change.tuning.gravity as f32);
        }
        self.spin.step(change.now);
        self.character.step(change);
        self.surroundings.step(change);
        if let Some(Scenery { cables, flock, traffic, dust, debris, trail, .. }) = &mut self.scenery
        {
            cables.step(change);
            flock.step(change.now.ball, change.world);
            traffic.tick(change.now.ball.position, change.now.ball.position, change.world);
            dust.step(change.events);
            debris.step(change, flock);
            trail.step(change.before, change.now.ball);
        }
        self.plucks.step(change, self.scenery.as_ref().map(|scenery| &scenery.cables));
    }
}

impl Scenery {
    /// The flock starts where the ball will pass: on the gate for the first course, and otherwise
    /// on the roof nearest to one of the course's rings.
    pub fn new(city: &City, course: &Course) -> Self {
        let (roofs, gate) = (&city.plan.roofs, city.gate);
        let gap = |roof: &Aabb| {
            let gaps = course
                .data
                .rings
                .iter()
                .map(|ring| ring.center.distance(ring.center.clamp(roof.min, roof.max)));
            gaps.fold(f64::MAX, f64::min)
        };
        let is_first = course.id.slot == Slot::Numbered(0);
        let nearest = roofs.iter().filter(|_| !is_first).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let (strung, balloons) = course_cables::across(course);
        Self {
            cables: Cables::new(&city.plan.cables).with(strung.into_iter()),
            balloons,
            traffic: Traffic::new(&city.plan.streets, course.start, &course.world),
            boats: Boats::new(&city.plan, &city.world),
            flock: Flock::new(nearest.copied().unwrap_or(gate), roofs, &city.world),
            dust: Dust::default(),
            debris: Debris::default(),
            trail: Trail::default(),
        }
    }
}
