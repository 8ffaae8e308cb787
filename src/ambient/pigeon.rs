//! Moves one pigeon: standing, walking, and flying at the velocity that its flock chooses.

use glam::{DVec3, Vec3};

use super::DT;
use crate::math::{Aabb, Random, Ray, Vector};
use crate::world::{Layers, World};

#[derive(Clone, Copy, Debug)]
pub struct Pigeon {
    pub position: DVec3,
    pub previous: DVec3,
    pub flying: bool,
    pub facing: Vec3,
    /// The bird's roll, positive to the right (rad).
    pub bank: f32,
    /// The phase of the bird's wingbeat in flight, or of its pecking on a roof (rad).
    pub beat: f32,
    /// How hard the bird flaps, from 0 in a glide to 1 in a climb.
    pub effort: f32,
    pub(super) velocity: DVec3,
    /// The velocity that the bird is steering towards.
    pub(super) wanted_velocity: DVec3,
    /// How far the bird can still move before it needs collision tests again (m).
    pub(super) room: f64,
    pub(super) perch: DVec3,
    /// The time until a startled bird takes off, or until a calm one next decides where to walk
    /// (s).
    pub(super) wait: f64,
    pub(super) startled: bool,
}

/// A bird's collision radius, which is also the height of its centre when it stands (m).
pub const BODY_RADIUS: f64 = 0.16;
/// The most that a bird can accelerate (m/s²).
const MAX_ACCELERATION: f64 = 30.0;
const STEP: f64 = DT as f64;

impl Pigeon {
    pub(super) fn standing(position: DVec3, random: &mut Random) -> Self {
        Self {
            position,
            previous: position,
            flying: false,
            facing: random.direction().level().normalize_or(DVec3::X).as_vec3(),
            bank: 0.0,
            beat: random.between(0.0, 6.0) as f32,
            effort: 0.0,
            velocity: DVec3::ZERO,
            wanted_velocity: DVec3::ZERO,
            room: 0.0,
            perch: position,
            wait: random.between(0.0, 4.0),
            startled: false,
        }
    }

    pub(super) fn fly(&mut self, world: &World) {
        let acceleration =
            ((self.wanted_velocity - self.velocity) * 6.0).clamp_length_max(MAX_ACCELERATION);
        self.velocity += acceleration * STEP;
        self.advance(world);

        let velocity = self.velocity.as_vec3();
        self.facing = self
            .facing
            .lerp((velocity * Vec3::new(1.0, 0.4, 1.0)).normalize_or(self.facing), 8.0 * DT)
            .normalize_or(Vec3::X);
        let sideways = acceleration.as_vec3().dot(self.facing.cross(Vec3::Y));
        self.bank += ((sideways / 14.0).atan() - self.bank) * 5.0 * DT;
        let labouring = velocity.y > -0.5 || velocity.length() < 7.0;
        self.effort += (f32::from(labouring) - self.effort) * 6.0 * DT;
        self.beat = (self.beat + 42.0 * DT) % std::f32::consts::TAU;
        if self.position.distance(self.perch) < 0.05 {
            *self = Self {
                flying: false,
                bank: 0.0,
                room: 0.0,
                velocity: DVec3::ZERO,
                facing: self.facing.level().normalize_or(Vec3::X),
                ..*self
            };
        }
    }

    pub(super) fn stand(&mut self, ball: DVec3, roof: Aabb, world: &World, random: &mut Random) {
        self.wait -= STEP;
        self.beat = (self.beat + 4.0 * DT) % std::f32::consts::TAU;
        if self.wait <= 0.0 && self.startled {
            self.velocity = (self.position - ball).level().normalize_or_zero() * 5.0
                + DVec3::Y * 7.0
                + random.direction() * 2.0;
            (self.flying, self.startled, self.effort) = (true, false, 1.0);
            self.wanted_velocity = self.velocity;
            return;
        }
        if self.wait <= 0.0 {
            self.wait = random.between(1.0, 4.0);
            let goal = (self.position + random.direction() * 1.2).clamp(roof.min, roof.max);
            let strolling = f64::from(random.chance(0.5));
            let way = Ray::between(self.position, goal.with_y(self.position.y));
            // Sweeping the whole walk now saves a collision test on every tick of it.
            let is_clear = world.sweep(way, BODY_RADIUS * 0.8, Layers::SOLID).is_none();
            let fraction = strolling * f64::from(is_clear);
            self.velocity = way.direction * (way.length * fraction / self.wait);
        }
        self.facing = self
            .facing
            .lerp(self.velocity.as_vec3().normalize_or(self.facing), 6.0 * DT)
            .normalize_or(Vec3::X);
        self.position += self.velocity * STEP.min(self.wait.max(0.0));
    }

    /// Moves the bird by one tick. Near a surface a sphere sweep makes it slide, so that it stays
    /// out of walls however it steers.
    fn advance(&mut self, world: &World) {
        self.room -= self.velocity.length() * STEP;
        if self.room > 0.0 {
            return self.position += self.velocity * STEP;
        }
        for _ in 0..2 {
            let path = Ray::between(self.position, self.position + self.velocity * STEP);
            match world.sweep(path, BODY_RADIUS * 0.8, Layers::SOLID) {
                Some(strike) => {
                    self.velocity = self.velocity.across(strike.normal) + strike.normal * 0.01
                }
                None => return self.position = path.at(path.length),
            }
        }
    }
}
