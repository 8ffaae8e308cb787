//! A course's ring, and the test of whether the ball has flown through it.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub center: DVec3,
    /// A unit vector. The ring counts from either side.
    pub normal: DVec3,
    pub radius: f64,
}

impl Ring {
    /// The fraction of the way from `from` to `to` at which a straight path passes through the
    /// ring.
    pub fn crossing(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let [before, after] = [from, to].map(|point| (point - self.center).dot(self.normal));
        // Reaching the plane counts and leaving it does not, so no crossing counts twice.
        let crosses = (before < 0.0 && after >= 0.0) || (before > 0.0 && after <= 0.0);
        let fraction = crosses.then(|| before / (before - after))?;
        ((from + (to - from) * fraction).distance(self.center) <= self.radius).then_some(fraction)
    }
}
