//! The camera that flies along a course to show it. It starts just before the course's highlight, so
//! its first frame is the course's picture.

use glam::DVec3;

use crate::city::Course;
use crate::frame::Eye;
use crate::math::{Ray, point_along, polyline_length};
use crate::world::Layers;

const SPEED: f64 = 26.0;
/// The camera looks at the point of the route that is this far ahead (m).
const LOOK_AHEAD: f64 = 75.0;
/// The route is averaged over this distance each way, to round its corners (m).
const SMOOTHING: f64 = 14.0;
/// How far the camera may be above and to the right of the route, so that rings in a row do not hide
/// one another (m). The first that sees the most of the highlight is used.
const OFFSETS: [[f64; 2]; 7] = [
    [7.0, 6.0],
    [7.0, -6.0],
    [-1.0, 4.0],
    [10.0, 25.0],
    [10.0, -25.0],
    [10.0, 45.0],
    [10.0, -45.0],
];
/// A route that is longer than this passes several places, so it is shown from high above (m).
const TOUR_LENGTH: f64 = 2200.0;
const TOUR_OFFSET: [f64; 2] = [130.0, 0.0];
const FIELD_OF_VIEW: f32 = 66.0;

/// The eye `seconds` into the fly-over, which starts again from the course's start when it ends.
pub fn flyover_eye(course: &Course, seconds: f64) -> Eye {
    let route: Vec<DVec3> = course.route().collect();
    let ring = course.data.rings[course.data.highlight];
    let highlight = ring.center;
    let before_highlight = route.iter().position(|&point| point == highlight).unwrap_or(0);
    let (length, to_highlight) =
        (polyline_length(&route), polyline_length(&route[..=before_highlight]));
    let first = (to_highlight - LOOK_AHEAD).max(0.0);
    let along = (first + SPEED * seconds) % (length - LOOK_AHEAD / 2.0).max(first + 1.0);

    let smooth = |along: f64| {
        let steps =
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|step| (along + step * SMOOTHING).clamp(0.0, length));
        steps.map(|it| point_along(&route, it)).iter().sum::<DVec3>() / steps.len() as f64
    };
    let position = |along: f64, [above, right]: [f64; 2]| {
        let on_route = smooth(along);
        let side = (smooth(along + LOOK_AHEAD) - on_route).cross(DVec3::Y).normalize_or(DVec3::X);
        let arm = Ray::between(on_route, on_route + DVec3::Y * above + side * right);
        arm.at(course.world.sweep(arm, 2.0, Layers::SOLID).map_or(arm.length, |it| it.distance))
    };
    let hidden_points = |&offset: &[f64; 2]| {
        let (eye, (u, v)) = (position(first, offset), ring.normal.any_orthonormal_pair());
        let points = [DVec3::ZERO, u, -u, v, -v].map(|way| highlight + way * ring.radius);
        points.into_iter().filter(|&point| course.world.obstacle(eye, point).is_some()).count()
    };
    let (offset, look_ahead) = match length > TOUR_LENGTH {
        true => (TOUR_OFFSET, 4.0 * LOOK_AHEAD),
        false => (OFFSETS.into_iter().min_by_key(hidden_points).unwrap_or_default(), LOOK_AHEAD),
    };
    let (eye, target) = (position(along, offset), smooth(along + look_ahead));
    Eye::looking_at(eye.as_vec3(), target.as_vec3(), FIELD_OF_VIEW.to_radians())
}
