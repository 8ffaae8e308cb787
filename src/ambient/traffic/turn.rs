//! A way through a junction, from the end of one lane to the start of another.

use glam::DVec3;

use super::roads::{Lane, Roads};
use crate::math::{Ray, closest_on_segments, point_along, polyline_length};
use crate::world::{Layers, World};

const POINTS: usize = 9;
/// The cosine of the sharpest turn that counts as going straight on.
const STRAIGHT: f64 = 0.9;
/// Two ways conflict if they come this near (m). A vehicle sweeps wider in a turn.
const CLEARANCE: f64 = 2.55;
const TURNING_CLEARANCE: f64 = 3.8;

#[derive(Clone, Copy)]
pub struct Turn {
    pub to: Lane,
    pub length: f64,
    pub is_straight: bool,
    pub is_to_the_right: bool,
    points: [DVec3; POINTS],
}

impl Turn {
    /// The way is a cubic Bézier curve that leaves and arrives along the two lanes.
    pub fn between(from: Lane, to: Lane, roads: &Roads) -> Self {
        let ((start, arriving), (end, leaving)) =
            (roads.point(from, roads.of(from).length), roads.point(to, 0.0));
        let handle = 0.45 * start.distance(end);
        let controls = [start, start + arriving * handle, end - leaving * handle, end];
        let points = std::array::from_fn(|index| {
            let (along, mut points) = (index as f64 / (POINTS - 1) as f64, controls);
            (1..4).rev().for_each(|count| {
                (0..count).for_each(|it| points[it] = points[it].lerp(points[it + 1], along))
            });
            // The curve would dip under the road at the foot of a ramp, so its height is linear.
            points[0].with_y(start.lerp(end, along).y)
        });
        let is_straight = arriving.dot(leaving) > STRAIGHT;
        let is_to_the_right = !is_straight && arriving.cross(DVec3::Y).dot(leaving) > 0.0;
        Self { to, length: polyline_length(&points), is_straight, is_to_the_right, points }
    }

    pub fn point(&self, distance: f64) -> DVec3 {
        point_along(&self.points, distance)
    }

    pub fn conflicts_with(&self, other: &Self) -> bool {
        let clearance =
            if self.is_straight && other.is_straight { CLEARANCE } else { TURNING_CLEARANCE };
        let is_near = |(&one, &two): (&[DVec3; 2], &[DVec3; 2])| {
            let (first, second) = closest_on_segments(one, two);
            one[0].lerp(one[1], first).distance(two[0].lerp(two[1], second)) < clearance
        };
        self.points
            .array_windows()
            .flat_map(|one| other.points.array_windows().map(move |two| (one, two)))
            .any(is_near)
    }

    /// Whether the way has nothing but road under it, out to `half_width` on each side.
    pub fn is_on_the_road(&self, half_width: f64, world: &World) -> bool {
        /// The ground is looked for from this high above the road, and may be this far off its height (m).
        const ABOVE: f64 = 3.0;
        const TOLERANCE: f64 = 0.09;
        self.points.array_windows().all(|&[from, to]| {
            let across = (to - from).cross(DVec3::Y).normalize_or_zero() * half_width;
            [to - across, to + across].into_iter().all(|point| {
                let down = Ray {
                    origin: point + DVec3::Y * ABOVE,
                    direction: DVec3::NEG_Y,
                    length: ABOVE + 1.0,
                };
                world
                    .ray(down, Layers::SOLID)
                    .is_some_and(|ground| (ground.distance - ABOVE).abs() < TOLERANCE)
            })
        })
    }
}
