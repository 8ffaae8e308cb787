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
/// one another (m). The first that has the highlight in sight is used.
const OFFSETS: [[f64; 2]; 4] = [[7.0, 6.0], [7.0, -6.0], [10.0, 45.0], [10.0, -45.0]];
const FIELD_OF_VIEW: f32 = 66.0;

/// The eye `seconds` into the fly-over, which starts again from the course's start when it ends.
pub fn flyover_eye(course: &Course, seconds: f64) -> Eye {
    let route: Vec<DVec3> = course.route().collect();
    let highlight = course.data.rings[course.data.highlight].center;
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
    let has_sight =
        |&offset: &[f64; 2]| course.world.obstacle(position(first, offset), highlight).is_none();
    let eye = position(along, OFFSETS.into_iter().find(has_sight).unwrap_or(OFFSETS[0]));
    Eye::looking_at(eye.as_vec3(), smooth(along + LOOK_AHEAD).as_vec3(), FIELD_OF_VIEW.to_radians())
}
