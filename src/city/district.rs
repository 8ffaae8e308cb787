//! Zones the city: gives each block a district and a typical building height.

use glam::{DVec2, UVec2};

use super::Grid;
use crate::math::{Random, trig};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum District {
    /// Towers, most of which fill a whole block.
    Downtown,
    /// An unbroken wall of tall buildings, for long chains of swings.
    Avenue,
    Midtown,
    /// Low brick streets, for quick short swings.
    OldTown,
    Park,
    Landmark(Landmark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Needle,
    Drum,
    Twins,
}

pub struct Zoning {
    pub seed: u64,
    pub grid: Grid,
    /// The indices of the two streets that cross at the centre of downtown. The street that runs
    /// along x is the main avenue.
    pub avenues: UVec2,
    /// The centre of a second, lower cluster of towers, in block coordinates.
    uptown: DVec2,
}

impl Zoning {
    pub fn new(seed: u64, grid: Grid) -> Self {
        let mut random = Random::new(seed, "zoning", 0);
        let blocks = f64::from(grid.blocks);
        let avenues =
            UVec2::new((blocks * random.between(0.52, 0.66)).round() as u32, grid.blocks / 2);
        let uptown =
            DVec2::new(random.between(0.15, 0.3), 0.5 + random.sign() * random.between(0.22, 0.34));
        Self { seed, grid, avenues, uptown: uptown * blocks }
    }

    /// The random stream for `purpose` in one block.
    pub fn random(&self, purpose: &str, block: UVec2) -> Random {
        Random::new(self.seed, purpose, u64::from(block.x) << 32 | u64::from(block.y))
    }

    pub fn district(&self, block: UVec2) -> District {
        let from_downtown = block.as_ivec2() - self.avenues.as_ivec2();
        let on_avenue = from_downtown.to_array().iter().any(|offset| (-1..=0).contains(offset));
        match (from_downtown.to_array(), self.density(block)) {
            ([0, -1], _) => District::Landmark(Landmark::Needle),
            ([-3, 1], _) => District::Landmark(Landmark::Drum),
            ([1, 2], _) => District::Landmark(Landmark::Twins),
            ([-4..=-3, -4..=-3], _) => District::Park,
            (_, 0.62..) => District::Downtown,
            _ if on_avenue => District::Avenue,
            (_, 0.17..) => District::Midtown,
            _ => District::OldTown,
        }
    }

    /// The typical height of a block's buildings (m).
    pub fn height(&self, block: UVec2) -> f64 {
        let density = self.density(block);
        match self.district(block) {
            District::Downtown => 60.0 + 115.0 * density,
            District::Avenue => 86.0 + 45.0 * density,
            District::Midtown => 26.0 + 100.0 * density,
            _ => 22.0 + 40.0 * density,
        }
    }

    /// How built-up a block is, from 0 at the fringe to 1 downtown: the larger of two Gaussians.
    fn density(&self, block: UVec2) -> f64 {
        let spread = 0.2 * f64::from(self.grid.blocks) + 0.6;
        let cluster = |center: DVec2, radius: f64| {
            trig::exp(-(block.as_dvec2() + 0.5).distance_squared(center) / (radius * radius))
        };
        cluster(self.avenues.as_dvec2(), spread).max(0.7 * cluster(self.uptown, 0.55 * spread))
    }
}
