//! Rays and sphere sweeps against shapes.

use glam::{DVec3, Vec3Swizzles};

use super::{Aabb, Polygon, Prism, Shape, Vector, at_height};

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// A unit vector.
    pub direction: DVec3,
    pub length: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f64,
    pub normal: DVec3,
}

/// The interval of a line that lies inside a convex region, and the normal where the line enters.
struct Interval {
    enter: Hit,
    leave: f64,
}

/// A sweep is over when the gap left is this small (m).
const TOUCHING: f64 = 1e-9;

impl Ray {
    pub fn between(from: DVec3, to: DVec3) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { origin: from, direction, length }
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where the ray enters `shape`. A ray that starts inside the shape hits nothing.
    pub fn cast(&self, shape: &Shape) -> Option<Hit> {
        let interval = match *shape {
            Shape::Box(Aabb { min, max }) => self
                .slab(0, min.x, max.x)?
                .intersect(self.slab(1, min.y, max.y)?)
                .intersect(self.slab(2, min.z, max.z)?),
            Shape::Cylinder { base, radius, height } => {
                within_radius((self.origin - base).level(), self.direction.level(), radius)?
                    .intersect(self.slab(1, base.y, base.y + height)?)
            }
            Shape::Sphere { center, radius } => {
                within_radius(self.origin - center, self.direction, radius)?
            }
            Shape::Prism(Prism { ref footprint, bottom, top }) => {
                self.slab(1, bottom, top)?.intersect(self.over(footprint)?)
            }
            Shape::Beam(ref beam) => {
                let [origin, direction] =
                    [self.origin - beam.center, self.direction].map(|it| beam.to_local(it));
                let hit =
                    Self { origin, direction, ..*self }.cast(&Shape::Box(beam.local_box()))?;
                return Some(Hit { normal: beam.axes * hit.normal, ..hit });
            }
        };
        let distance = interval.enter.distance;
        (distance >= 0.0 && distance <= interval.leave.min(self.length)).then_some(interval.enter)
    }

    /// Where a sphere moving along the ray first touches `shape`.
    ///
    /// The gap to a convex shape is a convex function of the distance moved, so Newton's method
    /// closes on the first touch from outside and never steps past it.
    pub fn sweep(&self, radius: f64, shape: &Shape) -> Option<Hit> {
        let mut hit = Hit { distance: 0.0, normal: DVec3::Y };
        for _ in 0..40 {
            let surface = shape.nearest_surface(self.at(hit.distance));
            let (gap, closing) = (surface.distance - radius, -self.direction.dot(surface.normal));
            hit.normal = surface.normal;
            if closing <= 0.0 {
                return None;
            }
            if gap <= TOUCHING {
                break;
            }
            hit.distance += gap / closing;
            if hit.distance > self.length {
                return None;
            }
        }
        Some(hit)
    }

    /// The interval in which the ray is above or below `footprint`, by Cyrus and Beck's clipping.
    fn over(&self, footprint: &Polygon) -> Option<Interval> {
        let (mut interval, mut entered_by) = (Interval::WHOLE, None);
        for side in footprint.sides() {
            let outward = -(side.end - side.start).perp();
            let height = (self.origin.xz() - side.start).dot(outward);
            let rate = self.direction.xz().dot(outward);
            if rate > 0.0 {
                interval.leave = interval.leave.min(-height / rate);
            } else if rate < 0.0 && -height / rate > interval.enter.distance {
                (interval.enter.distance, entered_by) = (-height / rate, Some(side));
            } else if rate == 0.0 && height > 0.0 {
                return None;
            }
        }
        interval.enter.normal = entered_by.map_or(DVec3::Y, |side| at_height(side.normal(), 0.0));
        Some(interval)
    }

    /// The interval in which the ray is between two planes across `axis`, for the slab method.
    fn slab(&self, axis: usize, low: f64, high: f64) -> Option<Interval> {
        let (start, rate) = (self.origin[axis], self.direction[axis]);
        if rate == 0.0 {
            return (low..=high).contains(&start).then_some(Interval::WHOLE);
        }
        let (a, b) = ((low - start) / rate, (high - start) / rate);
        let normal = DVec3::AXES[axis] * -rate.signum();
        Some(Interval { enter: Hit { distance: a.min(b), normal }, leave: a.max(b) })
    }
}

/// The interval of t in which `|offset + t direction| <= radius`.
fn within_radius(offset: DVec3, direction: DVec3, radius: f64) -> Option<Interval> {
    let (a, b) = (direction.length_squared(), offset.dot(direction));
    let c = offset.length_squared() - radius * radius;
    if a < 1e-24 {
        return (c <= 0.0).then_some(Interval::WHOLE);
    }
    let discriminant = b * b - a * c;
    (discriminant >= 0.0).then(|| {
        let root = discriminant.sqrt();
        let distance = (-b - root) / a;
        let normal = (offset + direction * distance) / radius;
        Interval { enter: Hit { distance, normal }, leave: (root - b) / a }
    })
}

impl Interval {
    const WHOLE: Self =
        Self { enter: Hit { distance: f64::NEG_INFINITY, normal: DVec3::Y }, leave: f64::INFINITY };

    fn intersect(self, other: Self) -> Self {
        let enter =
            if other.enter.distance > self.enter.distance { other.enter } else { self.enter };
        Self { enter, leave: self.leave.min(other.leave) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Beam, Random};

    #[test]
    fn rays_and_sweeps_stop_where_marching_along_them_does() {
        let wedge = [[-2.0, -1.0], [3.0, 0.2], [-1.0, 1.5], [-2.2, 0.7]].map(glam::DVec2::from);
        let shapes = [
            Shape::Box(Aabb::around(DVec3::ZERO, DVec3::new(1.0, 2.0, 0.5))),
            Shape::Cylinder { base: DVec3::NEG_Y, radius: 1.5, height: 2.5 },
            Shape::Sphere { center: DVec3::ZERO, radius: 1.5 },
            Shape::Prism(Prism { footprint: Polygon::new(wedge).unwrap(), bottom: -1.0, top: 2.0 }),
            Shape::Beam(Beam::between(DVec3::NEG_ONE, DVec3::new(2.0, 1.0, 0.5), 0.6, 1.4)),
        ];
        let mut random = Random::new(1, "rays", 0);
        for shape in shapes.iter().cycle().take(1000) {
            let ray = Ray::between(random.direction() * 5.0, random.direction() * 2.0);
            for (radius, hit) in [(0.0, ray.cast(shape)), (0.5, ray.sweep(0.5, shape))] {
                let gap = |distance: f64| shape.nearest_surface(ray.at(distance)).distance - radius;
                let clear = hit.map_or(ray.length, |hit| hit.distance);
                assert!((0..200).all(|step| gap(clear * f64::from(step) / 200.0) > -1e-9));
                assert!(hit.is_none_or(|hit| gap(hit.distance).abs() < 1e-8));
                assert!(hit.is_none_or(|hit| hit.normal.dot(ray.direction) < 0.0));
            }
        }
    }

    #[test]
    fn a_ray_from_inside_meets_no_back_face() {
        let cube = Shape::Box(Aabb::around(DVec3::ZERO, DVec3::ONE));
        assert_eq!(Ray::between(DVec3::ZERO, DVec3::X * 9.0).cast(&cube), None);
    }
}
