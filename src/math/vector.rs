//! Vector operations that `glam` lacks.

use glam::DVec3;

pub trait Vector {
    /// The horizontal part of the vector.
    fn level(self) -> Self;
    /// The part at right angles to the unit vector `axis`.
    fn across(self, axis: Self) -> Self;
}

macro_rules! implement_vector {
    ($($kind:ty),*) => {$(
        impl Vector for $kind {
            fn level(self) -> Self {
                self.with_y(0.0)
            }

            fn across(self, axis: Self) -> Self {
                self.reject_from_normalized(axis)
            }
        }
    )*};
}
implement_vector!(DVec3, glam::Vec3);

/// The closest points of two segments, each as a fraction of the way along its segment.
pub fn closest_on_segments(first: [DVec3; 2], second: [DVec3; 2]) -> (f64, f64) {
    let (u, v, gap) = (first[1] - first[0], second[1] - second[0], second[0] - first[0]);
    let onto = |line: DVec3, point: DVec3| {
        (line.dot(point) / line.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    };
    let normal = u.cross(v);
    let skew = normal.length_squared();
    let guess = if skew > 1e-18 { (gap.cross(v).dot(normal) / skew).clamp(0.0, 1.0) } else { 0.0 };
    let on_second = onto(v, u * guess - gap);
    (onto(u, gap + v * on_second), on_second)
}

/// The point at `distance` along a polyline of two points or more, which continues straight on past
/// its end.
pub fn point_along(mut points: &[DVec3], mut distance: f64) -> DVec3 {
    while points.len() > 2 && distance > points[0].distance(points[1]) {
        (distance, points) = (distance - points[0].distance(points[1]), &points[1..]);
    }
    points[0] + (points[1] - points[0]).normalize_or_zero() * distance
}

pub fn polyline_length(points: &[DVec3]) -> f64 {
    length_through(points.iter().copied())
}

/// The length of the polyline through `points`, for a caller that has no slice of them.
pub fn length_through(mut points: impl Iterator<Item = DVec3>) -> f64 {
    let mut last = points.next().unwrap_or_default();
    points.map(|point| std::mem::replace(&mut last, point).distance(point)).sum()
}
