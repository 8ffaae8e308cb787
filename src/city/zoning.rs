//! Zones the city: gives each block a district and a typical building height.

use glam::{DVec2, UVec2};

use super::District;
use crate::math::{Random, trig};

pub struct Zoning {
    pub seed: u64,
    /// The number of blocks along each side.
    pub blocks: u32,
    /// The indices of the two streets that cross at the centre of downtown. The street that runs
    /// along x is the main avenue.
    pub avenues: UVec2,
    /// The centre of a second, lower cluster of towers, in block coordinates.
    pub uptown: DVec2,
}

impl Zoning {
    pub fn new(seed: u64, blocks: u32) -> Self {
        let mut random = Random::new(seed, "zoning", 0);
        let side = f64::from(blocks);
        let avenues = UVec2::new((side * random.between(0.52, 0.66)).round() as u32, blocks / 2);
        let uptown =
            DVec2::new(random.between(0.15, 0.3), 0.5 + random.sign() * random.between(0.22, 0.34));
        Self { seed, blocks, avenues, uptown: uptown * side }
    }

    /// The random stream for `purpose` in one block.
    pub fn random(&self, purpose: &str, block: UVec2) -> Random {
        Random::new(self.seed, purpose, Self::stream_of(block))
    }

    /// The index of a block's random streams.
    pub fn stream_of(block: UVec2) -> u64 {
        u64::from(block.x) << 32 | u64::from(block.y)
    }

    /// The block's position, in blocks from the crossing of the avenues.
    pub fn offset_from_downtown(&self, block: UVec2) -> [i32; 2] {
        (block.as_ivec2() - self.avenues.as_ivec2()).to_array()
    }

    pub fn district(&self, block: UVec2) -> District {
        let on_avenue = self.offset_from_downtown(block).iter().any(|it| (-1..=0).contains(it));
        match self.density(block) {
            0.62.. => District::Downtown,
            _ if on_avenue => District::Avenue,
            0.17.. => District::Midtown,
            _ => District::OldTown,
        }
    }

    /// The typical height of a block's buildings (m).
    pub fn height(&self, block: UVec2, district: District) -> f64 {
        let density = self.density(block);
        match district {
            District::Downtown => 60.0 + 115.0 * density,
            District::Avenue => 86.0 + 45.0 * density,
            District::Midtown => 26.0 + 100.0 * density,
            _ => 22.0 + 40.0 * density,
        }
    }

    /// How built-up a block is, from 0 at the fringe to 1 downtown: the larger of two Gaussians.
    pub fn density(&self, block: UVec2) -> f64 {
        let spread = 0.2 * f64::from(self.blocks) + 0.6;
        let cluster = |center: DVec2, radius: f64| {
            trig::exp(-(block.as_dvec2() + 0.5).distance_squared(center) / (radius * radius))
        };
        cluster(self.avenues.as_dvec2(), spread).max(0.7 * cluster(self.uptown, 0.55 * spread))
    }
}
