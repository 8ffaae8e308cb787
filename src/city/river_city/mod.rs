//! Edition 2's generator: a grid of towers at heart, but broken by a river, a diagonal avenue,
//! streets of many widths, an irregular shore, and the named places.
//!
//! `lattice` draws the lines of the streets, `sites` sets cells aside for places, and `parcels`
//! turns both into a street graph and the land between its streets. The rest builds on that land.

mod lattice;
mod lots;
mod parcels;
mod pavement;
mod prism_building;
mod promenade;
mod relief;
mod shore;
mod sites;
mod style;

use glam::{DVec2, DVec3, UVec2};
use lattice::Lattice;
use parcels::{Parcel, Use};
use sites::Feature;

use super::overhead::{self, StreetSegment};
use super::places::{self, Site};
use super::plan::{Block, CrossSection, Mark, Passage, Street, StreetKind};
use super::zoning::Zoning;
use super::{District, DistrictMap, PlaceKind, Plan, backdrop, landmark};
use crate::math::{Random, at_height};

/// The height of the water (m). The quays are tall, so that there is room to swing under a bridge.
const WATER_LEVEL: f64 = -9.0;
/// The open water between the outermost solid and the edge of the playing area (m).
const MARGIN: f64 = 25.0;
/// The side of a cell of the district map (m). It is under half the narrowest street's width, so
/// that no building reaches into a cell of its neighbour's district.
const DISTRICT_CELL: f64 = 6.0;

pub fn generate(seed: u64, blocks: u32) -> Plan {
    let zoning = Zoning::new(seed, blocks);
    let lattice = Lattice::new(&zoning);
    let claims = sites::choose(&lattice, &zoning);
    let bridges = bridges(&lattice, seed);
    let mut plan = Plan {
        streets: parcels::street_graph(&lattice, &claims),
        districts: DistrictMap::new(
            DISTRICT_CELL,
            (2.0 * lattice.reach() / DISTRICT_CELL) as u32 + 1,
        ),
        water_level: Some(WATER_LEVEL),
        downtown: at_height(lattice.node(lattice.downtown), 0.0),
        river: lattice.facing_banks(),
        ..Plan::default()
    };
    for parcel in parcels::divide(&lattice, &claims) {
        build_parcel(&mut plan, &parcel, &lattice, &zoning);
    }
    add_diagonal_passages(&mut plan, &lattice);
    pavement::build_medians(&mut plan, seed);
    shore::build(&mut plan, &lattice, &bridges.iter().map(|it| it.1).collect::<Vec<_>>(), seed);
    for (kind, column) in bridges {
        places::build(&mut plan, kind, lattice.bridge_site(column), seed);
    }
    let others = [
        (PlaceKind::Harbour, shore::harbour_site(&lattice)),
        (PlaceKind::Railway, lattice.railway_site()),
    ];
    for (kind, site) in others {
        site.into_iter().for_each(|site| places::build(&mut plan, kind, site, seed));
    }

    let segments = street_segments(&plan);
    overhead::add(&mut plan, seed, &segments);
    places::clear_approaches(&mut plan);
    let extent = |piece: &super::Piece| {
        let bounds = piece.shape.bounds();
        bounds.min.abs().max(bounds.max.abs()).with_y(0.0).max_element()
    };
    plan.half_width = plan.pieces.iter().map(extent).fold(0.0, f64::max) + MARGIN;
    plan.far_shore = plan.half_width + backdrop::STRAIT;
    backdrop::build(&mut plan, seed);
    plan
}

/// The kind of each bridge, and the column of streets that it carries. The suspension bridge carries
/// the boulevard. The others are spread along the rest of the river, in an order from the seed.
fn bridges(lattice: &Lattice, seed: u64) -> Vec<(PlaceKind, u32)> {
    /// The fewest columns from one bridge to the next.
    const SPACING: u32 = 3;
    if lattice.river.is_none() {
        return Vec::new();
    }
    let mut random = Random::new(seed, "bridge sites", 0);
    let first = lattice.boulevard.unwrap_or(lattice.cells.x - 1);
    let mut kinds = vec![PlaceKind::ArchBridge, PlaceKind::StayedBridge, PlaceKind::TrussBridge];
    let count = ((first - 1) / SPACING).min(kinds.len() as u32);
    let mut bridges = vec![(PlaceKind::SuspensionBridge, first)];
    for index in 1..=count {
        let kind = kinds.swap_remove(random.integer(0, kinds.len() as u32 - 1) as usize);
        let step = (first - 1) / count;
        let shift = if step > SPACING { random.integer(0, 1) } else { 0 };
        bridges.push((kind, first - index * step + shift));
    }
    bridges
}

fn build_parcel(plan: &mut Plan, parcel: &Parcel, lattice: &Lattice, zoning: &Zoning) {
    let block = lattice.block_of(parcel.cell);
    let district = match parcel.usage {
        Use::Feature(Feature::Landmark(_), _) => District::Landmark,
        Use::Feature(Feature::Place(PlaceKind::Park | PlaceKind::Mast), _) => District::Park,
        _ => zoning.district(block),
    };
    plan.land.push(parcel.area);
    plan.districts.paint(&parcel.area, district);
    let (Some(kerb), Some(outline)) = (parcel.kerb(), parcel.outline()) else { return };
    let block = Block { kerb, outline, district, height: zoning.height(block, district) };
    plan.blocks.push(block);

    let stream = |purpose: &str| Random::new(zoning.seed, purpose, parcel.stream());
    pavement::build(plan, &block, stream("pavement"));
    match parcel.usage {
        Use::Buildings => lots::build_block(plan, &block, stream("lots"), stream("relief")),
        Use::Flatiron => lots::build_flatiron(plan, &block, stream("lots"), stream("relief")),
        Use::Feature(Feature::Landmark(which), Site { origin, .. }) => {
            landmark::build(plan, origin, which, stream("landmark"))
        }
        Use::Feature(Feature::Place(kind), site) => places::build(plan, kind, site, zoning.seed),
    }
}

/// Gives the flatiron its passages, which run the length of the diagonal avenue.
fn add_diagonal_passages(plan: &mut Plan, lattice: &Lattice) {
    const HEIGHT: f64 = 27.0;
    let flatiron = plan.places.iter_mut().find(|place| place.kind == PlaceKind::Flatiron);
    let Some((flatiron, diagonal)) = flatiron.zip(lattice.diagonal.as_ref()) else { return };
    let nodes: Vec<DVec3> =
        diagonal.nodes.iter().map(|&it| at_height(lattice.node(it), HEIGHT)).collect();
    // The flatiron's nose points at this node.
    let highlight = nodes.len() / 2 - 1;
    let mark = |index: usize| if index == highlight { Mark::Highlight } else { Mark::Spare };
    let mut waypoints: Vec<_> =
        nodes.iter().enumerate().map(|(index, &it)| (mark(index), it)).collect();
    // A passage stops short of its end crossings, so that a route can join the streets at them.
    let last = nodes.len() - 1;
    for (end, inner) in [(0, 1), (last, last - 1)] {
        waypoints[end].1 = nodes[end].move_towards(nodes[inner], 25.0);
    }
    flatiron.passages.push(Passage::new(waypoints));
}

/// The streets that sky bridges and cables may span, each with a random stream of its own.
fn street_segments(plan: &Plan) -> Vec<(u64, Vec<StreetSegment>)> {
    let segment = |(index, street): (usize, &Street)| {
        let exit = plan.streets.exit(index, 0);
        let along = exit.direction;
        let is_suitable = (along == DVec3::X || along == DVec3::Z)
            && street.section.width <= CrossSection::BROAD.width
            && matches!(street.kind, StreetKind::Plain | StreetKind::Avenue);
        let segment = StreetSegment {
            middle: plan.streets.crossings[exit.from].midpoint(plan.streets.crossings[exit.to]),
            along,
            width: street.section.width,
            is_avenue: street.kind == StreetKind::Avenue,
        };
        is_suitable.then(|| (index as u64, vec![segment]))
    };
    plan.streets.streets.iter().enumerate().filter_map(segment).collect()
}

/// Every cell of a rectangle, from its least corner up to but not including `end`.
fn cells_between(start: UVec2, end: UVec2) -> impl Iterator<Item = UVec2> + Clone {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| UVec2::new(x, y)))
}

/// The level unit vector along axis 0 (x) or 1 (z) of the lattice.
fn axis_direction(axis: usize) -> DVec3 {
    at_height(DVec2::AXES[axis], 0.0)
}
