//! The collision world: solids, lines, water and rings, with ray, sweep and overlap queries. It knows
//! neither how it was generated nor who queries it.

mod bvh;
mod layer;
mod line;
mod ring;
mod seams;

use std::sync::Arc;

use bvh::Bvh;
use glam::DVec3;
pub use layer::{Layer, Layers};
pub use line::Line;
pub use ring::Ring;

use crate::math::{Aabb, Hit, Ray, Shape};

/// Everything that the ball can hit or fly through. Cloning is cheap, because the solids are
/// shared.
#[derive(Clone)]
pub struct World {
    solids: Arc<[Solid]>,
    bvh: Arc<Bvh>,
    /// A course's own solids. They have their own BVH, so that the city's need not be built again.
    added: Arc<[Solid]>,
    added_bvh: Arc<Bvh>,
    /// The endless floor under everything else, which is either ground or water.
    floor: Solid,
    lines: Arc<[Line]>,
    line_bvh: Arc<Bvh>,
    /// The height of the water, if the floor is water.
    water_level: Option<f64>,
    /// Dry points beside the water, to which a ball can be put back.
    pub landings: Arc<[DVec3]>,
    pub rings: Vec<Ring>,
    /// Whether the rings may be taken in any order. There must then be at most 64.
    pub any_order: bool,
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

/// The floor reaches further than the ball can travel in an hour at its greatest speed (m).
const FLOOR_EXTENT: f64 = 1e7;

fn floor_at(height: f64) -> Solid {
    let max = DVec3::splat(FLOOR_EXTENT);
    Solid { shape: Shape::Box(Aabb { min: -max, max: max.with_y(height) }), layer: Layer::Terrain }
}

impl World {
    /// A world of `solids` and the ground at y = 0.
    pub fn new(solids: Vec<Solid>) -> Self {
        Self {
            bvh: Arc::new(Bvh::new(&solids)),
            solids: solids.into(),
            added: Arc::default(),
            added_bvh: Arc::new(Bvh::new(&[])),
            floor: floor_at(0.0),
            lines: Arc::default(),
            line_bvh: Arc::new(Bvh::new(&[])),
            water_level: None,
            landings: Arc::default(),
            rings: Vec::new(),
            any_order: false,
            grapple_points: Vec::new(),
            half_width: None,
        }
    }

    /// This world with water at `level` in place of the ground. Any land must be among the solids.
    pub fn with_water(self, level: f64) -> Self {
        Self { floor: floor_at(level), water_level: Some(level), ..self }
    }

    pub fn with_lines(self, lines: Vec<Line>) -> Self {
        let bounds =
            |line: &Line| Solid { shape: Shape::Box(line.bounds()), layer: Layer::Building };
        let line_bvh = Arc::new(Bvh::new(&lines.iter().map(bounds).collect::<Vec<_>>()));
        Self { lines: lines.into(), line_bvh, ..self }
    }

    /// This world with a few more solids and lines. The new lines' indices follow the old ones'.
    pub fn with_added(self, solids: Vec<Solid>, lines: &[Line]) -> Self {
        let world = Self { added_bvh: Arc::new(Bvh::new(&solids)), added: solids.into(), ..self };
        if lines.is_empty() {
            return world;
        }
        let all_lines = [&world.lines, lines].concat();
        world.with_lines(all_lines)
    }

    pub fn water_level(&self) -> Option<f64> {
        self.water_level
    }

    /// Calls `visit` with each line that may come within `radius` of `ray`, and with its index.
    pub fn visit_lines(&self, ray: Ray, radius: f64, mut visit: impl FnMut(usize, &Line)) {
        self.line_bvh.along(ray, radius, Layers::MASSIVE, |index| {
            visit(index, &self.lines[index]);
            ray.length
        });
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
        self.obstacle_with(from, to, |_| {})
    }

    /// Like [`Self::obstacle`], but calls `on_test` with each shape that it has to test, so that the
    /// caller can count the work.
    pub fn obstacle_with(
        &self,
        from: DVec3,
        to: DVec3,
        on_test: impl Fn(&Shape),
    ) -> Option<&Solid> {
        let ray = Ray::between(from, to);
        let test = |shape: &Shape| {
            on_test(shape);
            ray.cast(&shape.core())
        };
        self.first_along(ray, 0.0, Layers::ROPE, test).map(|it| it.solid)
    }

    /// Calls `visit` with every solid whose bounds overlap `region`, in no set order.
    pub fn visit<'a>(&'a self, region: Aabb, layers: Layers, mut visit: impl FnMut(&'a Solid)) {
        if layers.contains(self.floor.layer) && region.min.y <= self.water_level.unwrap_or(0.0) {
            visit(&self.floor);
        }
        self.bvh.overlapping(region, layers, |index| visit(&self.solids[index]));
        if !self.added.is_empty() {
            self.added_bvh.overlapping(region, layers, |index| visit(&self.added[index]));
        }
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
        let floor = layers.contains(self.floor.layer).then(|| test(&self.floor.shape)).flatten();
        let mut first: Option<(Hit, Option<usize>)> = floor.map(|hit| (hit, None));
        let solid = |index: usize| {
            self.solids.get(index).unwrap_or_else(|| &self.added[index - self.solids.len()])
        };
        let mut try_solid = |index: usize| {
            // Ties go to the earlier solid, so the result does not depend on the tree's shape.
            if let Some(hit) = test(&solid(index).shape)
                && first.is_none_or(|(best, at)| (hit.distance, Some(index)) < (best.distance, at))
            {
                first = Some((hit, Some(index)));
            }
            first.map_or(ray.length, |(hit, _)| hit.distance)
        };
        self.bvh.along(ray, padding, layers, &mut try_solid);
        if !self.added.is_empty() {
            self.added_bvh.along(ray, padding, layers, |it| try_solid(self.solids.len() + it));
        }
        first.map(|(Hit { distance, normal }, index)| Strike {
            distance,
            normal,
            solid: index.map_or(&self.floor, solid),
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
