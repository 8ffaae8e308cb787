//! Boats, which sail along the river between its bridges' piers, and round the city.

use glam::DVec3;

use crate::city::Plan;
use crate::math::{Ray, point_along, polyline_length};
use crate::world::{Layers, World};

/// The speed of every boat (m/s).
pub const BOAT_SPEED: f64 = 7.0;
/// The length of route for each boat (m).
const SPACING: f64 = 330.0;
/// A route keeps this far from anything solid (m).
const CLEARANCE: f64 = 3.5;

/// Closed routes on the water. A boat's place follows from the time alone.
pub struct Boats(Vec<Vec<DVec3>>);

impl Boats {
    pub fn new(plan: &Plan, world: &World) -> Self {
        let Some(level) = plan.water_level else { return Self(Vec::new()) };
        let is_clear = |route: &Vec<DVec3>| {
            let raised = |point: DVec3| point + DVec3::Y * (CLEARANCE + 0.1);
            route.array_windows().all(|&[from, to]| {
                world
                    .sweep(Ray::between(raised(from), raised(to)), CLEARANCE, Layers::SOLID)
                    .is_none()
            })
        };
        // One route runs down the river and back round the south, and the other up it and round the north.
        let route = |side: f64, fraction: f64| {
            let banks = plan.river.iter().map(|ends| ends.map(|it| plan.streets.crossings[it]));
            let mut points: Vec<DVec3> = banks
                .map(|[one, other]| one.lerp(other, 0.5 + side * fraction).with_y(level))
                .collect();
            let (offshore, west, east) =
                (plan.half_width + 50.0 + 15.0 * side, *points.first()?, *points.last()?);
            let corner = |x: f64| DVec3::new(x, level, side * offshore);
            points.extend([
                east.with_x(offshore),
                corner(offshore),
                corner(-offshore),
                west.with_x(-offshore),
                west,
            ]);
            if side < 0.0 {
                points.reverse();
            }
            Some(points)
        };
        let clear_route = |side| {
            [0.07, 0.1, 0.04, 0.14, 0.2].into_iter().filter_map(|it| route(side, it)).find(is_clear)
        };
        Self([1.0, -1.0].into_iter().filter_map(clear_route).collect())
    }

    /// For each boat, a function from a distance astern of its bow (m) to that point of its track.
    pub fn tracks(&self, seconds: f64) -> impl Iterator<Item = impl Fn(f64) -> DVec3> {
        self.0.iter().flat_map(move |route| {
            let length = polyline_length(route);
            let count = (length / SPACING).ceil();
            let track = move |index: u32| {
                let bow = length * f64::from(index) / count + BOAT_SPEED * seconds;
                move |astern: f64| point_along(route, (bow - astern).rem_euclid(length))
            };
            (0..count as u32).map(track)
        })
    }
}
