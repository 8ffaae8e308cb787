//! Steers a flock of pigeons that pecks about a roof, scatters from the ball, and settles on
//! another roof. In flight the birds follow Reynolds's boids rules.

use glam::DVec3;

use super::pigeon::{BODY_RADIUS, Pigeon};
use crate::math::{Aabb, Random, Ray, Vector};
use crate::verlet::Particle;
use crate::world::{Layers, World};

const COUNT: usize = 60;
/// The flock takes off when a moving ball comes this near to any standing bird (m).
const ALARM_DISTANCE: f64 = 12.0;
/// A fast ball alarms them from as far off as it travels in this time (s).
const ALARM_TIME: f64 = 0.9;
/// The top speed of a bird that flies straight to its perch (m/s).
const CRUISE_SPEED: f64 = 14.0;
/// Birds within this distance fly together (m).
const NEIGHBOURHOOD: f64 = 6.0;
/// A bird steers once in this many ticks, because its collision queries are costly. The birds take
/// turns, which spreads the cost evenly.
const TICKS_PER_STEER: usize = 15;
/// How far a bird looks for walls when it steers (m). It must exceed the distance that the bird
/// flies before it steers again.
const WALL_SEARCH_RADIUS: f64 = 2.5;

pub struct Flock {
    pub birds: Vec<Pigeon>,
    roofs: Vec<Aabb>,
    /// The roof that the flock stands on or is flying to.
    roof: Aabb,
    /// A height that clears every building on the way to `roof` (m).
    cruising_height: f64,
    random: Random,
    ticks: usize,
}

impl Flock {
    pub fn new(home: Aabb, roofs: &[Aabb], world: &World) -> Self {
        let mut random = Random::new(0, "pigeons", 0);
        let bird = |_| Pigeon::standing(perch(home, world, &mut random), &mut random);
        let birds = (0..COUNT).map(bird).collect();
        Self {
            birds,
            roofs: [roofs, &[home]].concat(),
            roof: home,
            cruising_height: 0.0,
            random,
            ticks: 0,
        }
    }

    pub fn step(&mut self, ball: Particle, world: &World) {
        let range = ALARM_DISTANCE.max(ALARM_TIME * ball.velocity.length());
        let alarmed = |bird: &Pigeon| {
            !bird.flying && !bird.startled && bird.position.distance(ball.position) < range
        };
        if ball.velocity.length() > 3.0 && self.birds.iter().any(alarmed) {
            self.scatter(ball.position, world);
        }
        self.ticks += 1;
        for index in (self.ticks % TICKS_PER_STEER..COUNT).step_by(TICKS_PER_STEER) {
            if self.birds[index].flying {
                self.steer(index, ball.position, world);
            }
        }
        for bird in &mut self.birds {
            bird.previous = bird.position;
            if bird.flying {
                bird.fly(world);
            } else {
                bird.stand(ball.position, self.roof, world, &mut self.random);
            }
        }
    }

    fn steer(&mut self, index: usize, ball: DVec3, world: &World) {
        let bird = &self.birds[index];
        let wall = world.nearest_surface(bird.position, WALL_SEARCH_RADIUS, Layers::SOLID);
        self.birds[index] = Pigeon {
            wanted_velocity: self.velocity_to_perch(bird, world) + self.flocking(bird, ball),
            room: wall.map_or(WALL_SEARCH_RADIUS, |wall| wall.distance) - BODY_RADIUS,
            ..*bird
        };
    }

    /// Chooses another roof, gives each bird a perch on it, and startles the standing birds.
    fn scatter(&mut self, ball: DVec3, world: &World) {
        let (here, nearness) = (self.roof.center(), self.roof.center().distance(ball));
        let top = |roof: &Aabb| {
            let mut top = here.y.max(roof.min.y);
            let way = Aabb {
                min: self.roof.min.min(roof.min),
                max: self.roof.max.max(roof.max).with_y(f64::MAX),
            };
            world.visit(way.grown(3.0), Layers::MASSIVE, |solid| {
                top = top.max(solid.shape.bounds().max.y)
            });
            top
        };
        // Prefer a short flight with little climbing that ends well away from the ball.
        let effort = |roof: &Aabb| {
            let too_near = (nearness + 70.0 - roof.center().distance(ball)).max(0.0);
            roof.center().distance(here) + 2.0 * top(roof) - roof.min.y + 20.0 * too_near
        };
        let roomy = |roof: &&Aabb| {
            **roof != self.roof
                && roof.size().x * roof.size().z > 90.0
                && roof.center().distance(here) < 260.0
        };
        let scored = self.roofs.iter().filter(roomy).map(|roof| (effort(roof), *roof));
        let roof = scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.roof, |(_, roof)| roof);
        self.cruising_height = top(&roof) + 5.0;
        self.roof = roof;
        for bird in &mut self.birds {
            bird.perch = perch(roof, world, &mut self.random);
            // Alarm spreads outwards from the ball.
            bird.wait = bird.position.distance(ball) / 40.0 + self.random.between(0.0, 0.25);
            bird.startled = !bird.flying;
            // A startled bird stands still, because its walk was checked for obstacles only up to
            // its old `wait`.
            bird.velocity *= f64::from(bird.flying);
        }
    }

    /// The velocity towards a bird's perch: direct if the path is clear, or else over the
    /// buildings.
    fn velocity_to_perch(&self, bird: &Pigeon, world: &World) -> DVec3 {
        let clear = |to: DVec3| {
            world.sweep(Ray::between(bird.position, to), BODY_RADIUS, Layers::SOLID).is_none()
        };
        let distance = (bird.perch - bird.position).level().length();
        let approach = bird.perch + DVec3::Y * (distance * 0.35).min(6.0);
        if clear(approach) {
            return ((approach - bird.position) * 2.5).clamp_length_max(CRUISE_SPEED);
        }
        let onward = (bird.perch - bird.position).level().clamp_length_max(10.0);
        let climb = (self.cruising_height - bird.position.y).clamp(-3.0, 9.0);
        match [onward, DVec3::Y * 2.0].map(|way| clear(bird.position + way)) {
            [true, _] => (onward * 1.1).with_y(climb),
            // A bird that has strayed from the way may meet a wall above its cruising height.
            [false, true] => DVec3::Y * climb.max(4.0),
            // A bird under an overhang must back out before it can climb.
            [false, false] => (onward * -0.4).with_y(climb),
        }
    }

    /// Reynolds's boids rules (separation, alignment and cohesion), plus avoidance of the ball.
    fn flocking(&self, bird: &Pigeon, ball: DVec3) -> DVec3 {
        let (mut apart, mut together, mut count) = (DVec3::ZERO, DVec3::ZERO, 0.0);
        for other in self.birds.iter().filter(|other| other.flying) {
            let offset = other.position - bird.position;
            if offset.length_squared() < NEIGHBOURHOOD * NEIGHBOURHOOD {
                apart -= offset / (offset.length_squared() + 0.1) * 1.2;
                together += (other.velocity - bird.velocity) * 0.4 + offset * 0.5;
                count += 1.0;
            }
        }
        let (away, gap) = (bird.position - ball).normalize_and_length();
        let fear = away * (ALARM_DISTANCE - gap).max(0.0);
        // Flocking fades out near the perch, so that the bird can land on its own spot.
        let flocking_weight = (bird.position.distance(bird.perch) / 12.0 - 0.5).clamp(0.0, 1.0);
        (apart.clamp_length_max(6.0) + together / f64::max(count, 1.0) + fear) * flocking_weight
    }
}

/// Picks a random unobstructed point on `roof` with open sky above it.
fn perch(roof: Aabb, world: &World, random: &mut Random) -> DVec3 {
    let mut spot = || roof.min + roof.size() * DVec3::new(random.unit(), 0.0, random.unit());
    let is_free = |spot: &DVec3| {
        let up = Ray { origin: *spot + DVec3::Y * 0.6, direction: DVec3::Y, length: 60.0 };
        world.nearest_surface(up.origin, 0.55, Layers::SOLID).is_none()
            && world.sweep(up, 0.5, Layers::SOLID).is_none()
    };
    // The fallback is a corner of the roof, where rooftop equipment never stands.
    std::iter::repeat_with(&mut spot).take(40).find(is_free).unwrap_or(roof.min)
        + DVec3::Y * BODY_RADIUS
}
