//! Measures what is beside the ball, for the sound: how far off the walls are, and which poles it
//! passes.

use glam::DVec3;

use super::TickChange;
use crate::math::{Aabb, Ray, Vector};
use crate::world::Layers;

/// A wall further off than this counts as open air (m).
const WALL_RANGE: f64 = 60.0;
/// The walls are measured once in this many ticks.
const TICKS_PER_PROBE: u32 = 4;
/// A pole is heard within this distance (m), and above this speed (m/s).
const POLE_RANGE: f64 = 6.0;
const MIN_PASSING_SPEED: f64 = 14.0;
/// A pole is a solid that is no wider than this, and taller (m).
const POLE_WIDTH: f64 = 3.0;
/// After one pole, others are not heard for this many ticks. A tree or a mast is several solids.
const TICKS_BETWEEN_POLES: u32 = 12;

pub struct Surroundings {
    /// The distances to the walls on the left and on the right of the ball's travel (m).
    pub walls: [f64; 2],
    /// The level unit vector to the right of the ball's travel.
    pub right: DVec3,
    /// The vector to a pole that the ball passed in this tick, as a fraction of the hearing range.
    pub pole: Option<DVec3>,
    ticks_since_pole: u32,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self { walls: [WALL_RANGE; 2], right: DVec3::Z, pole: None, ticks_since_pole: 0 }
    }
}

impl Surroundings {
    pub fn step(&mut self, &TickChange { before, now, world, .. }: &TickChange) {
        let (ball, travel) = (now.ball.position, now.ball.velocity.level());
        self.right = travel.cross(DVec3::Y).normalize_or(self.right);
        if now.tick.is_multiple_of(TICKS_PER_PROBE) {
            self.walls = [-self.right, self.right].map(|direction| {
                let ray = Ray { origin: ball, direction, length: WALL_RANGE };
                world.ray(ray, Layers::MASSIVE).map_or(WALL_RANGE, |strike| strike.distance)
            });
        }

        (self.pole, self.ticks_since_pole) = (None, self.ticks_since_pole.saturating_add(1));
        if travel.length() < MIN_PASSING_SPEED || self.ticks_since_pole < TICKS_BETWEEN_POLES {
            return;
        }
        world.visit(Aabb::spanning(ball, ball).grown(POLE_RANGE), Layers::SOLID, |solid| {
            let bounds = solid.shape.bounds();
            let (size, center) = (bounds.size(), bounds.center());
            let is_ahead_of = |point: DVec3| (center - point).dot(travel) > 0.0;
            let offset = (ball.clamp(bounds.min, bounds.max) - ball) / POLE_RANGE;
            let is_pole = size.level().max_element() < POLE_WIDTH && size.y > POLE_WIDTH;
            let is_passed = is_ahead_of(before.position) && !is_ahead_of(ball);
            if is_pole && is_passed && offset.length() < 1.0 {
                (self.pole, self.ticks_since_pole) = (Some(offset), 0);
            }
        });
    }
}
