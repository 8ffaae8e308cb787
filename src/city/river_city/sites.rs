//! Chooses the cells that the places and the landmark towers are built on.

use glam::{DVec2, UVec2};

use super::lattice::Lattice;
use super::{axis_direction, cells_between};
use crate::city::PlaceKind;
use crate::city::landmark::Landmark;
use crate::city::measures::{BAY, TOWER_BAYS};
use crate::city::places::Site;
use crate::city::plan::StreetKind;
use crate::city::zoning::Zoning;
use crate::math::{Random, at_height};

/// Places take at most this fraction of a city's blocks, so that a small city keeps its towers.
const MAX_CLAIMED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Place(PlaceKind),
    Landmark(Landmark),
}

/// A rectangle of cells that has been set aside. The streets inside it are not built.
pub struct Claim {
    pub feature: Feature,
    /// The least node and the greatest node.
    pub corners: [UVec2; 2],
    pub site: Site,
}

/// What is sited, in order: its size in cells, and the density of building that it would have round
/// it. The largest come first, because they have the fewest spots to choose from.
const WANTED: [(Feature, [u32; 2], f64); 12] = [
    (Feature::Place(PlaceKind::Stadium), [3, 2], 0.0),
    (Feature::Place(PlaceKind::Station), [2, 2], 0.15),
    (Feature::Place(PlaceKind::Park), [2, 2], 0.15),
    (Feature::Place(PlaceKind::Mast), [2, 2], 0.0),
    (Feature::Place(PlaceKind::HoleTower), [2, 1], 0.3),
    (Feature::Place(PlaceKind::Wheel), [2, 1], 0.03),
    (Feature::Landmark(Landmark::Needle), [1, 1], 1.0),
    (Feature::Place(PlaceKind::BuildingSite), [1, 1], 0.3),
    (Feature::Place(PlaceKind::Square), [1, 1], 0.1),
    (Feature::Landmark(Landmark::Drum), [1, 1], 0.5),
    (Feature::Landmark(Landmark::Twins), [1, 1], 0.7),
    (Feature::Place(PlaceKind::Square), [1, 1], 0.4),
];

pub fn choose(lattice: &Lattice, zoning: &Zoning) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    let mut budget = (MAX_CLAIMED * f64::from(zoning.blocks * zoning.blocks)) as u32;
    for (index, (feature, [long, short], density)) in (0..).zip(WANTED) {
        // A large place must leave room for the small ones after it.
        if 2 * long * short > budget + 1 {
            continue;
        }
        let mut random = Random::new(zoning.seed, "sites", index);
        let spots = cells_between(UVec2::ZERO, lattice.cells)
            .flat_map(|cell| {
                [(cell, UVec2::new(long, short), 0), (cell, UVec2::new(short, long), 1)]
            })
            .map(|(cell, size, axis)| ([cell, cell + size], axis));
        let scored = spots.filter(|&(it, _)| is_free(it, feature, lattice, &claims)).map(
            |(corners, axis)| {
                let there =
                    zoning.density(lattice.block_of(corners[0] + (corners[1] - corners[0]) / 2));
                let neighbours = claims.iter().filter(|it| overlap(it.corners, corners, 1)).count();
                let cost = 3.0 * (there - density).abs()
                    + 0.6 * neighbours as f64
                    + random.between(0.0, 0.7);
                (cost, corners, axis)
            },
        );
        if let Some((_, corners, axis)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) {
            claims.push(Claim { feature, corners, site: site(corners, axis, lattice) });
            budget -= long * short;
        }
    }
    claims
}

/// Whether `feature` may be built on the cells between `corners`.
fn is_free(corners: [UVec2; 2], feature: Feature, lattice: &Lattice, claims: &[Claim]) -> bool {
    let [start, end] = corners;
    let mut taken = claims
        .iter()
        .map(|claim| claim.corners)
        .chain(lattice.diagonal.iter().flat_map(|it| it.rectangles()));
    if !cells_between(start, end).all(|cell| lattice.is_inland(cell))
        || taken.any(|it| overlap(it, corners, 0))
    {
        return false;
    }
    (0..2).all(|axis| {
        let lines = &lattice.lines[axis][start[axis] as usize..=end[axis] as usize];
        let [low, high] = building_lines(corners, axis, lattice);
        match feature {
            Feature::Landmark(_) => high - low >= f64::from(TOWER_BAYS) * BAY,
            // A place beside an avenue would leave a gap in its walls.
            Feature::Place(_) => {
                lines.iter().all(|line| line.kind != StreetKind::Avenue)
                    && lines[1..lines.len() - 1].iter().all(|line| !line.is_protected)
            }
        }
    })
}

/// Whether two rectangles of cells overlap, when one is grown by `margin` cells.
fn overlap(one: [UVec2; 2], other: [UVec2; 2], margin: u32) -> bool {
    one[0].cmplt(other[1] + margin).all() && other[0].cmplt(one[1] + margin).all()
}

/// The least and the greatest coordinate along `axis` that can be built on.
fn building_lines([start, end]: [UVec2; 2], axis: usize, lattice: &Lattice) -> [f64; 2] {
    let [low, high] = [start, end].map(|node| lattice.line(axis, node));
    [low.position + low.section.width / 2.0, high.position - high.section.width / 2.0]
}

/// A site that is two cells across is centred on the street that it swallows. So a hall or a hole
/// lines up with that street, and can be flown into from it.
fn site(corners: [UVec2; 2], long_axis: usize, lattice: &Lattice) -> Site {
    let [x, z] = [0, 1].map(|axis| {
        let [low, high] = building_lines(corners, axis, lattice);
        let middle = match corners[1][axis] - corners[0][axis] {
            2 => lattice.line(axis, corners[0] + 1).position,
            _ => low.midpoint(high),
        };
        (middle, (middle - low).min(high - middle))
    });
    Site {
        origin: at_height(DVec2::new(x.0, z.0), 0.0),
        along: axis_direction(long_axis),
        half_size: if long_axis == 0 { DVec2::new(x.1, z.1) } else { DVec2::new(z.1, x.1) },
    }
}
