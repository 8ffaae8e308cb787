//! Simulates the small things that answer what the ball does: chips from a bite, sparks from a hit,
//! drops of water, feathers, and the pieces of a ring that has been taken. None collides.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::{DT, Flock, TickChange};
use crate::math::Random;
use crate::sim::{BALL_RADIUS, Event};
use crate::world::Ring;

const MAX_FRAGMENTS: usize = 384;
/// A ball that scrapes along a surface faster than this throws sparks (m/s).
const SCRAPE_SPEED: f32 = 22.0;
const SHARDS_PER_RING: u8 = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FragmentKind {
    Chip,
    Spark,
    Droplet,
    Feather,
    Shard,
}

pub struct Fragment {
    pub kind: FragmentKind,
    pub position: DVec3,
    pub velocity: Vec3,
    /// The fraction of its lifetime that has passed.
    pub age: f32,
    /// A random number from 0 to 1, which varies its size, its tumble and its lifetime.
    pub variation: f32,
}

pub struct Debris {
    pub fragments: ArrayVec<Fragment, MAX_FRAGMENTS>,
    random: Random,
    /// One bit for each pigeon that was flying in the last tick.
    flying: u64,
}

impl FragmentKind {
    /// The mean lifetime (s), the acceleration downwards (m/s²) and the drag (1/s).
    fn flight(self) -> [f32; 3] {
        match self {
            Self::Chip => [1.0, 20.0, 1.5],
            Self::Spark => [0.4, 14.0, 1.2],
            Self::Droplet => [0.9, 20.0, 0.6],
            Self::Feather => [3.0, 2.0, 2.0],
            Self::Shard => [0.8, 3.0, 1.3],
        }
    }
}

impl Default for Debris {
    fn default() -> Self {
        Self { fragments: ArrayVec::new(), random: Random::new(0, "debris", 0), flying: 0 }
    }
}

impl Debris {
    pub fn step(&mut self, change: &TickChange, flock: &Flock) {
        self.fragments.retain(|fragment| {
            let [lifetime, gravity, drag] = fragment.kind.flight();
            fragment.velocity += (Vec3::NEG_Y * gravity - fragment.velocity * drag) * DT;
            fragment.position += (fragment.velocity * DT).as_dvec3();
            fragment.age += DT / (lifetime * (0.7 + 0.6 * fragment.variation));
            fragment.age < 1.0
        });
        change.events.iter().for_each(|event| self.react_to(event, change));

        let (ball, velocity) = (change.now.ball.position, change.now.ball.velocity.as_vec3());
        if change.now.grounded && velocity.length() > SCRAPE_SPEED {
            let contact = ball - DVec3::Y * BALL_RADIUS;
            self.scatter(FragmentKind::Spark, 1, contact, velocity * 0.85 + Vec3::Y * 3.0, 3.0);
        }
        let was_flying = std::mem::take(&mut self.flying);
        for (index, bird) in flock.birds.iter().enumerate().filter(|(_, bird)| bird.flying) {
            self.flying |= 1 << index;
            if was_flying >> index & 1 == 0 {
                let draught = velocity * 0.3 + Vec3::Y * 3.0;
                self.scatter(FragmentKind::Feather, 1, bird.position, draught, 3.0);
            }
        }
    }

    /// Sparks, drops and shards leave with much of the ball's velocity, or the camera would pass
    /// them before they could be seen.
    fn react_to(&mut self, event: &Event, TickChange { now, world, .. }: &TickChange) {
        let (ball, velocity) = (now.ball.position, now.ball.velocity.as_vec3());
        match *event {
            Event::Bit { side, anchor } => {
                let normal = now.hooks[side as usize].rope().map_or(DVec3::ZERO, |it| it.normal);
                // An anchor in the open, such as a line, has no normal and no wall to chip.
                if normal != DVec3::ZERO {
                    self.scatter(FragmentKind::Chip, 16, anchor, normal.as_vec3() * 8.0, 8.0);
                }
                self.scatter(FragmentKind::Spark, 10, anchor, normal.as_vec3() * 7.0, 12.0);
            }
            Event::Hit { point, normal, speed } => {
                let (speed, scrape) = (speed as f32, velocity.length() / SCRAPE_SPEED);
                let count = ((speed - 5.0).max(0.0) * 2.5).max(scrape).min(48.0);
                let mean = velocity * 0.9 + normal.as_vec3() * (2.0 + 0.2 * speed);
                self.scatter(FragmentKind::Spark, count as u32, point, mean, 3.0 + 0.35 * speed);
            }
            Event::Skipped { point, .. } => {
                let mean = velocity.with_y(0.0) * 0.9 + Vec3::Y * 8.0;
                self.scatter(FragmentKind::Droplet, 70, point, mean, 7.0);
            }
            Event::Splashed { point, .. } => {
                self.scatter(FragmentKind::Droplet, 90, point, Vec3::Y * 10.0, 6.0)
            }
            Event::Ring { .. } => {
                // The ball is in the plane of the ring that it has just taken.
                let gap = |ring: &&Ring| ring.center.distance(ball) / ring.radius;
                let taken = world.rings.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
                taken.into_iter().for_each(|ring| self.shatter(ring, velocity));
            }
            _ => {}
        }
    }

    fn shatter(&mut self, ring: &Ring, ball_velocity: Vec3) {
        let (u, v) = ring.normal.as_vec3().any_orthonormal_pair();
        for index in 0..SHARDS_PER_RING {
            let angle = std::f32::consts::TAU * f32::from(index) / f32::from(SHARDS_PER_RING);
            let outward = u * angle.cos() + v * angle.sin();
            let on_rim = ring.center + outward.as_dvec3() * ring.radius;
            self.scatter(FragmentKind::Shard, 1, on_rim, ball_velocity * 2.2 + outward * 3.0, 4.0);
        }
    }

    /// Adds `count` fragments, whose velocities are within `spread` of `mean` (m/s).
    fn scatter(&mut self, kind: FragmentKind, count: u32, at: DVec3, mean: Vec3, spread: f32) {
        for _ in (0..count).take(self.fragments.remaining_capacity()) {
            let scatter = self.random.direction() * self.random.between(0.3, 1.0);
            self.fragments.push(Fragment {
                kind,
                position: at,
                velocity: mean + scatter.as_vec3() * spread,
                age: 0.0,
                variation: self.random.unit() as f32,
            });
        }
    }
}
