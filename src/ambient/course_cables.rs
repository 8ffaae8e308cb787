//! Strings flags and power lines across the route just beyond a course's rings, where the ball's wake
//! catches them. They are scenery, and cannot be hooked.

use glam::DVec3;

use crate::city::{Cable, Course};
use crate::math::{Ray, Vector};
use crate::world::Layers;

/// The furthest that a wall may be from the route (m).
const REACH: f64 = 27.0;
/// The distances beyond a ring at which walls are looked for (m).
const PLACES: [f64; 4] = [9.0, 16.0, 24.0, 32.0];
/// With no walls, a line of flags hangs between balloons this far to each side (m).
const BALLOON_GAP: f64 = 13.0;

/// Returns the cables, and the ends that are tied to balloons.
pub fn across(course: &Course) -> (Vec<Cable>, Vec<DVec3>) {
    let (mut cables, mut balloons) = (Vec::new(), Vec::new());
    for (index, [ring, later]) in course.data.rings.array_windows().enumerate() {
        let next = course.via.get(index + 1).and_then(|via| via.first()).unwrap_or(&later.center);
        let onward = (next - ring.center).normalize_or_zero();
        let Some(side) = onward.level().cross(DVec3::Y).try_normalize() else { continue };
        let rays = |distance: f64, length: f64| {
            let origin = ring.center + onward * distance - DVec3::Y * (0.3 * ring.radius);
            [-side, side].map(|direction| Ray { origin, direction, length })
        };
        let wall = |ray: Ray| {
            course
                .world
                .ray(ray, Layers::MASSIVE)
                .filter(|it| it.distance > 3.0)
                .map(|it| ray.at(it.distance))
        };
        let on_walls = PLACES.into_iter().find_map(|distance| {
            let [left, right] = rays(distance, REACH);
            Some([wall(left)?, wall(right)?])
        });
        let in_the_open = rays(PLACES[0], BALLOON_GAP);
        let is_clear = |ray: &Ray| course.world.sweep(*ray, 2.0, Layers::SOLID).is_none();
        let (ends, has_flags) = match on_walls {
            Some(ends) => (ends, index % 3 != 2),
            None if in_the_open.iter().all(is_clear) => {
                let ends = in_the_open.map(|ray| ray.at(BALLOON_GAP));
                balloons.extend(ends);
                (ends, true)
            }
            None => continue,
        };
        cables.push(Cable::slack(ends, 1.02 * ends[0].distance(ends[1]), has_flags));
    }
    (cables, balloons)
}
