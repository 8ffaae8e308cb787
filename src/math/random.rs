//! Seeded random numbers from PCG32. They are mapped to ranges here, so that no library update can
//! change a generated city.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Digest;

/// One stream of random numbers, for one purpose.
#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    /// The stream for `purpose` and `index`. Drawing from one stream never affects another.
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        let mut digest = Digest::default();
        let stream = digest.integer(index).bytes(purpose.as_bytes()).finish();
        Self(Pcg32::new(digest.integer(seed).integer(stream).finish(), stream))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A uniform number in [0, 1).
    pub fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / 4_294_967_296.0
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// A uniform integer from `low` to `high`, both included.
    pub fn integer(&mut self, low: u32, high: u32) -> u32 {
        low + ((u64::from(self.bits()) * u64::from(high - low + 1)) >> 32) as u32
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.integer(0, options.len() as u32 - 1) as usize]
    }

    /// A unit vector, equally likely to point anywhere.
    pub fn direction(&mut self) -> glam::DVec3 {
        let y = self.between(-1.0, 1.0);
        let level = super::trig::heading(self.between(0.0, std::f64::consts::TAU));
        (level * (1.0 - y * y).sqrt()).with_y(y)
    }
}
