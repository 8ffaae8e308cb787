//! The collision world: solids and rings, with ray, sweep and overlap queries. It knows neither how
//! it was generated nor who queries it.

mod bvh;
mod layer;
mod ring;
mod seams;

use std::sync::Arc;

use bvh::Bvh;
use glam::DVec3;
pub use layer::{Layer, Layers};
pub use ring::Ring;

use crate::math::{Aabb, Hit, Ray, Shape};

/// Everything that the ball can hit or fly through. Cloning is cheap, because the solids are
/// shared.
#[derive(Clone)]
pub struct World {
    solids: Arc<[Solid]>,
    bvh: Arc<Bvh>,
    /// The course's rings, in the order in which they must be taken.
    pub rings: Vec<Ring>,
    pub grapple_points: Vec<DVec3>,
    /// How far from the origin, along x and z, the ball may go before it is turned back.
    pub half_width: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub shape: Shape,
    pub layer: Layer,
}

/// Where a ray or a sweep hit a solid.
#[derive(Clone, Copy, Debug)]
pub struct Strike<'a> {
    pub distance: f64,
    pub normal: DVec3,
    pub solid: &'a Solid,
}

/// The ground. It is wider than the ball can travel in an hour at its greatest speed.
const GROUND: Solid = Solid {
    shape: Shape::Box(Aabb { min: DVec3::splat(-1e7), max: DVec3::new(1e7, 0.0, 1e7) }),
    layer: Layer::Terrain,
};

impl World {
    /// A world of `solids` and the ground at y = 0.
    pub fn new(solids: Vec<Solid>) -> Self {
        let (bvh, solids) = (Arc::new(Bvh::new(&solids)), solids.into());
        Self { solids, bvh, rings: Vec::new(), grapple_points: Vec::new(), half_width: None }
    }

    /// This world with its seams filled, so that flush solids are one solid to a rope.
    pub fn with_seams_filled(self) -> Self {
        let solids: Vec<Solid> = self.solids.iter().copied().chain(seams::fillers(&self)).collect();
        Self { bvh: Arc::new(Bvh::new(&solids)), solids: solids.into(), ..self }
    }

    pub fn ray(&self, ray: Ray, layers: Layers) -> Option<Strike<'_>> {
        self.first_along(ray, 0.0, layers, |shape| ray.cast(shape))
    }

    /// The first thing that a sphere moving along `ray` touches.
    pub fn sweep(&self, ray: Ray, radius: f64, layers: Layers) -> Option<Strike<'_>> {
        self.first_along(ray, radius, layers, |shape| ray.sweep(radius, shape))
    }

    /// Where a hook along `ray` would hold: on the first surface, if that is a building's.
    pub fn hold_along(&self, ray: Ray) -> Option<Strike<'_>> {
        self.ray(ray, Layers::MASSIVE).filter(|strike| strike.solid.layer == Layer::Building)
    }

    /// The first solid that a straight span of rope would cut into.
    pub fn obstacle(&self, from: DVec3, to: DVec3) -> Option<&Solid> {
        let ray = Ray::between(from, to);
        self.first_along(ray, 0.0, Layers::ROPE, |shape| ray.cast(&shape.core())).map(|it| it.solid)
    }

    /// Calls `visit` with every solid whose bounds overlap `region`, in no set order.
    pub fn visit<'a>(&'a self, region: Aabb, layers: Layers, mut visit: impl FnMut(&'a Solid)) {
        if layers.contains(GROUND.layer) && region.min.y <= 0.0 {
            visit(&GROUND);
        }
        self.bvh.overlapping(region, layers, |index| visit(&self.solids[index]));
    }

    /// The closest surface within `radius` of `point`. Its distance is negative from inside.
    pub fn nearest_surface(&self, point: DVec3, radius: f64, layers: Layers) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        self.visit(Aabb::around(point, DVec3::splat(radius)), layers, |solid| {
            let surface = solid.shape.nearest_surface(point);
            if surface.distance < nearest.map_or(radius, |hit| hit.distance) {
                nearest = Some(surface);
            }
        });
        nearest
    }

    fn first_along(
        &self,
        ray: Ray,
        padding: f64,
        layers: Layers,
        test: impl Fn(&Shape) -> Option<Hit>,
    ) -> Option<Strike<'_>> {
        let ground = layers.contains(GROUND.layer).then(|| test(&GROUND.shape)).flatten();
        let mut first: Option<(Hit, Option<usize>)> = ground.map(|hit| (hit, None));
        self.bvh.along(ray, padding, layers, |index| {
            // Ties go to the earlier solid, so the result does not depend on the tree's shape.
            if let Some(hit) = test(&self.solids[index].shape)
                && first.is_none_or(|(best, at)| (hit.distance, Some(index)) < (best.distance, at))
            {
                first = Some((hit, Some(index)));
            }
            first.map_or(ray.length, |(hit, _)| hit.distance)
        });
        first.map(|(Hit { distance, normal }, index)| {
            let solid = index.map_or(&GROUND, |index| &self.solids[index]);
            Strike { distance, normal, solid }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn the_bvh_finds_what_trying_every_solid_finds() {
        let mut random = Random::new(3, "world", 0);
        let mut place = move |spread: f64| random.direction() * random.between(0.0, spread);
        let solid = |layer: Layer| Solid {
            shape: Shape::Box(Aabb::around(place(80.0) + DVec3::Y * 99.0, place(9.0).abs())),
            layer,
        };
        let layers = [Layer::Building, Layer::Clutter].into_iter().cycle();
        let world = World::new(layers.take(500).map(solid).collect());
        let massive = || world.solids.iter().filter(|solid| solid.layer == Layer::Building);
        let mut hits = 0;
        for _ in 0..500 {
            let ray = Ray::between(place(80.0) + DVec3::Y * 99.0, place(80.0) + DVec3::Y * 99.0);
            let distances =
                massive().filter_map(|it| ray.sweep(0.5, &it.shape)).map(|it| it.distance);
            let found = world.sweep(ray, 0.5, Layers::MASSIVE).map(|strike| strike.distance);
            assert_eq!(found, distances.min_by(f64::total_cmp));
            hits += usize::from(found.is_some());
        }
        assert!(hits > 50, "only {hits} sweeps hit anything");
    }
}
