//! Casts the benchmark's rays in Rapier. Rapier's world holds only what a hook can hit, so it has
//! no clutter to skip.

use std::hint::black_box;
use std::time::Instant;

use rapier3d::prelude::*;

/// A solid's kind, centre and size.
pub type Solid = (String, [f32; 3], [f32; 3]);
/// A ray's origin, direction and length, and the distance at which it hit in the game.
pub type Cast = ([f32; 3], [f32; 3], f32, Option<f32>);

/// Two hits agree within this distance (m). Rapier uses f32, and intersects a cylinder by
/// iteration.
const TOLERANCE: f32 = 0.05;

pub struct Rays {
    world: PhysicsWorld,
    casts: Vec<Cast>,
}

impl Rays {
    pub fn new(solids: &[Solid], hulls: &[Vec<[f32; 3]>], floor: f32, casts: Vec<Cast>) -> Self {
        let mut world = PhysicsWorld::new();
        let ground = ("box".into(), [0.0, floor - 1.0, 0.0], [1e4, 2.0, 1e4]);
        for (kind, center, size) in solids.iter().chain([&ground]) {
            let [x, y, z] = size.map(|side| side / 2.0);
            let shape = match kind.as_str() {
                "cylinder" => ColliderBuilder::cylinder(y, x),
                "sphere" => ColliderBuilder::ball(x),
                _ => ColliderBuilder::cuboid(x, y, z),
            };
            world.insert_collider(shape.translation((*center).into()), None);
        }
        for corners in hulls {
            // The corners are measured from the first, so that an f32 holds them precisely.
            let origin = Vector::from(corners[0]);
            let points: Vec<Vector> = corners.iter().map(|&it| Vector::from(it) - origin).collect();
            let shape = ColliderBuilder::convex_hull(&points).expect("a prism or a beam is convex");
            world.insert_collider(shape.translation(origin), None);
        }
        // Rapier builds its BVH while stepping, and improves it a little with each step.
        (0..120).for_each(|_| world.step());
        Self { world, casts }
    }

    /// The time of one ray cast, as the median of nine passes over all the rays.
    pub fn cast_ns(&self) -> f64 {
        crate::median((0..9).map(|_| {
            let began = Instant::now();
            self.hits().for_each(|hit| _ = black_box(hit));
            began.elapsed().as_secs_f64() * 1e9 / self.count() as f64
        }))
    }

    pub fn disagreements(&self) -> usize {
        let differs = |(hit, cast): &(Option<f32>, &Cast)| {
            (hit.unwrap_or(cast.2) - cast.3.unwrap_or(cast.2)).abs() > TOLERANCE
        };
        self.hits().zip(&self.casts).filter(differs).count()
    }

    pub fn count(&self) -> usize {
        self.casts.len()
    }

    fn hits(&self) -> impl Iterator<Item = Option<f32>> {
        let queries = self.world.query_pipeline();
        self.casts.iter().map(move |&(origin, direction, length, _)| {
            Some(queries.cast_ray(&Ray::new(origin.into(), direction.into()), length, true)?.1)
        })
    }
}
