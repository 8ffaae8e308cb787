//! Edition 1's generator: a square island with a regular grid of streets. It is frozen, because
//! stored runs depend on every solid that it makes, and on their order.

mod grid;
mod lots;
mod park;
mod pavement;
mod waterfront;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use grid::{BLOCK, Grid, PAVEMENT, PITCH};

use super::landmark::{self, Landmark};
use super::overhead::{self, StreetSegment};
use super::plan::{Block, CrossSection, StreetKind};
use super::zoning::Zoning;
use super::{District, DistrictMap, Plan, backdrop};
use crate::math::Polygon;

pub fn generate(seed: u64, blocks: u32) -> Plan {
    let (grid, zoning) = (Grid { blocks }, Zoning::new(seed, blocks));
    let mut plan = lay_out_streets(grid, &zoning);
    for block in grid.all_blocks() {
        let (center, district) = (grid.center(block), district(&zoning, block));
        pavement::build(&mut plan, &zoning, block, center, district);
        match (landmark_at(&zoning, block), district) {
            (Some(landmark), _) => {
                landmark::build(&mut plan, center, landmark, zoning.random("landmark", block))
            }
            (_, District::Park) => park::lay_out(&mut plan, center, zoning.random("park", block)),
            _ => lots::build_block(&mut plan, &zoning, block, center),
        }
    }
    waterfront::build(&mut plan, grid, &zoning);

    // Bridges, cranes and cables come last, because ray casts fit them to the buildings.
    let segments = |block: UVec2| {
        let segment = |along: DVec3| {
            let middle = grid.crossing(block) + along * (PITCH / 2.0);
            let is_avenue = (middle - plan.downtown).cross(along).length() < 1.0;
            StreetSegment { middle, along, width: CrossSection::STREET.width, is_avenue }
        };
        (Zoning::stream_of(block), [DVec3::X, DVec3::Z].map(segment).to_vec())
    };
    let groups: Vec<_> = grid.all_blocks().map(segments).collect();
    overhead::add(&mut plan, seed, &groups);
    backdrop::build(&mut plan, seed);
    plan
}

/// The plan of an island that has its streets and nothing on them, as a stage for a few pieces.
pub fn empty_grid(blocks: u32) -> Plan {
    lay_out_streets(Grid { blocks }, &Zoning::new(0, blocks))
}

fn lay_out_streets(grid: Grid, zoning: &Zoning) -> Plan {
    // The land is cut along the middle of each street, so that each block has its own piece.
    let streets = (0..=grid.blocks).map(|index| grid.street(index));
    let cuts: Vec<f64> = [-grid.shore()].into_iter().chain(streets).chain([grid.shore()]).collect();
    let land = cuts.array_windows().flat_map(|&[north, south]| {
        let piece = move |&[west, east]: &[f64; 2]| {
            Polygon::spanning(DVec2::new(west, north), DVec2::new(east, south))
        };
        cuts.array_windows().map(piece)
    });
    let mut plan = Plan {
        land: land.collect(),
        districts: DistrictMap::new(PITCH, grid.blocks),
        downtown: grid.crossing(zoning.avenues),
        half_width: grid.shore(),
        far_shore: grid.shore() + backdrop::STRAIT,
        has_solid_decoration: true,
        ..Plan::default()
    };
    let index = |crossing: UVec2| (crossing.y * (grid.blocks + 1) + crossing.x) as usize;
    for from in grid.all_crossings() {
        plan.streets.add_crossing(grid.crossing(from));
        for (to, axis) in [(from + UVec2::X, 1), (from + UVec2::Y, 0)] {
            let is_avenue = from[axis] == zoning.avenues[axis];
            if is_avenue && axis == 1 && from.x == 0 {
                plan.streets.main = plan.streets.streets.len();
            }
            if to.max_element() <= grid.blocks {
                let kind = if is_avenue { StreetKind::Avenue } else { StreetKind::Plain };
                plan.streets.add_street([from, to].map(index), CrossSection::STREET, kind);
            }
        }
    }
    for block in grid.all_blocks() {
        let center = grid.center(block).xz();
        let square = |side: f64| Polygon::spanning(center - side / 2.0, center + side / 2.0);
        let district = district(zoning, block);
        plan.districts.paint(&square(PITCH), district);
        plan.blocks.push(Block {
            kerb: square(BLOCK + 2.0 * PAVEMENT),
            outline: square(BLOCK),
            district,
            height: zoning.height(block, district),
        });
    }
    plan
}

/// The park and the landmarks lie at fixed offsets from the centre of downtown.
fn district(zoning: &Zoning, block: UVec2) -> District {
    match zoning.offset_from_downtown(block) {
        _ if landmark_at(zoning, block).is_some() => District::Landmark,
        [-4..=-3, -4..=-3] => District::Park,
        _ => zoning.district(block),
    }
}

fn landmark_at(zoning: &Zoning, block: UVec2) -> Option<Landmark> {
    match zoning.offset_from_downtown(block) {
        [0, -1] => Some(Landmark::Needle),
        [-3, 1] => Some(Landmark::Drum),
        [1, 2] => Some(Landmark::Twins),
        _ => None,
    }
}
