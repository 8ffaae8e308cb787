//! A limit on the distance from a pivot. It pulls and never pushes.

use glam::DVec3;

use super::limit::Limit;

#[derive(Clone, Copy, Debug)]
pub struct Tether {
    pub pivot: DVec3,
    pub length: f64,
    /// The unit vector to the pivot from where the particle *was*. Correcting along this keeps a
    /// pendulum's energy (SHAKE); snapping towards the pivot loses nearly half of it in a minute.
    pub tug: DVec3,
    /// How fast the length is growing (m/s).
    pub pay_out: f64,
}

impl Tether {
    /// How far `position` is beyond the limit; negative when slack.
    pub(super) fn excess(&self, position: DVec3) -> f64 {
        position.distance(self.pivot) - self.length
    }

    /// The first point along `tug` from `target` that is within the limit.
    pub(super) fn solve(&self, target: DVec3) -> Option<DVec3> {
        // |d + λ tug|² = length², so λ² - 2bλ + c = 0. The smaller root, without cancellation:
        let offset = target - self.pivot;
        let (b, c) = (-offset.dot(self.tug), offset.length_squared() - self.length * self.length);
        let discriminant = b * b - c;
        (b > 0.0 && discriminant >= 0.0)
            .then(|| target + self.tug * (c / (b + discriminant.sqrt())))
    }

    /// The limit as the plane that touches it nearest to `position`.
    pub(super) fn limit_near(&self, position: DVec3) -> Limit {
        let normal = (self.pivot - position).normalize_or(self.tug);
        Limit { normal, least: self.excess(position), push: self.tug }
    }
}
