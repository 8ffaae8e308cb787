//! Builds the edge of each bank: the outer half of its last street, a promenade, and the quay wall
//! with its tide mark, coping, buttresses and railing.

use glam::{DVec2, DVec3, UVec2};

use super::WATER_LEVEL;
use super::lattice::Lattice;
use super::pavement::evenly_spaced;
use crate::city::measures::KERB;
use crate::city::places::Site;
use crate::city::plan::piece::IRON;
use crate::city::plan::{CrossSection, UNDER_WATER};
use crate::city::street_furniture::{lamp_post, tree};
use crate::city::{Family, Finish, Form, Piece, Plan};
use crate::math::{Polygon, Random, Side, at_height, mitre};
use crate::world::Layer;

const HALF_ROAD: f64 = CrossSection::STREET.road / 2.0;
/// The width of the promenade along the river, and the least width along the sea (m).
const RIVER_PROMENADE: f64 = 14.0;
const SEA_PROMENADE: f64 = 18.0;
/// The most by which the promenade along the sea is wider than that (m).
const SEA_VARIATION: f64 = 12.0;
const WALL_THICKNESS: f64 = 1.2;
const BUTTRESS_PITCH: f64 = 9.0;
const WALL_TOP: f64 = KERB + 0.08;
/// The railing, lamps and trees keep this far from the middle of a bridge or of the gate (m).
const OPENING: f64 = 15.0;

/// A node on the edge of a bank.
struct ShoreNode {
    node: UVec2,
    point: DVec2,
    /// How the node moves when the shore moves out by 1 m.
    outward: DVec2,
    promenade: f64,
    /// A bridge or the gate stands here.
    is_opening: bool,
}

/// `bridges` are the columns that cross the river.
pub fn build(plan: &mut Plan, lattice: &Lattice, bridges: &[u32], seed: u64) {
    let mut random = Random::new(seed, "shore", 0);
    let banks = match lattice.river {
        Some(river) => vec![[0, river], [river + 1, lattice.cells.y]],
        None => vec![[0, lattice.cells.y]],
    };
    for rows in banks {
        let nodes = shore_nodes(lattice, rows, bridges, &mut random);
        for (from, to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            build_stretch(
                plan,
                [from, to],
                is_by_the_harbour(lattice, from.node) && is_by_the_harbour(lattice, to.node),
                &mut random,
            );
        }
    }
}

/// The harbour's site has its origin on the quay wall, and its z points out to sea.
pub fn harbour_site(lattice: &Lattice) -> Option<Site> {
    let (row, cells) = lattice.harbour.clone()?;
    let [west, east] = [cells.start, cells.end].map(|column| lattice.node(UVec2::new(column, row)));
    let outward = if row == 0 { -1.0 } else { 1.0 };
    let quay = west.midpoint(east) + DVec2::Y * outward * (HALF_ROAD + SEA_PROMENADE);
    Some(Site {
        origin: at_height(quay, 0.0),
        along: DVec3::X * outward,
        half_size: DVec2::new(west.distance(east) / 2.0 - SEA_PROMENADE, 0.0),
    })
}

fn is_by_the_harbour(lattice: &Lattice, node: UVec2) -> bool {
    let harbour = lattice.harbour.as_ref();
    harbour
        .is_some_and(|(row, cells)| *row == node.y && (cells.start..=cells.end).contains(&node.x))
}

/// The nodes round the bank between two `rows`, in the order of a polygon's corners.
fn shore_nodes(
    lattice: &Lattice,
    [low, high]: [u32; 2],
    bridges: &[u32],
    random: &mut Random,
) -> Vec<ShoreNode> {
    let last = lattice.cells.x;
    let ring: Vec<UVec2> = (0..last)
        .map(|x| UVec2::new(x, low))
        .chain((low..high).map(|y| UVec2::new(last, y)))
        .chain((1..=last).rev().map(|x| UVec2::new(x, high)))
        .chain((low + 1..=high).rev().map(|y| UVec2::new(0, y)))
        .collect();
    let shore_node = |(index, &node): (usize, &UVec2)| {
        let [before, point, after] =
            [ring.len() - 1, 0, 1].map(|step| lattice.node(ring[(index + step) % ring.len()]));
        let normals = [Side { start: before, end: point }, Side { start: point, end: after }]
            .map(Side::normal);
        let is_bank = lattice.river.is_some_and(|river| node.y == river || node.y == river + 1);
        let is_gate = node == lattice.downtown.with_x(0);
        let promenade = match random.between(0.0, SEA_VARIATION) {
            _ if is_bank => RIVER_PROMENADE,
            _ if is_by_the_harbour(lattice, node) => SEA_PROMENADE,
            extra => SEA_PROMENADE + extra,
        };
        let is_opening = is_gate || (is_bank && bridges.contains(&node.x));
        ShoreNode { node, point, outward: mitre(normals[0], normals[1]), promenade, is_opening }
    };
    ring.iter().enumerate().map(shore_node).collect()
}

/// Builds the shore between two neighbouring nodes.
fn build_stretch(plan: &mut Plan, ends: [&ShoreNode; 2], is_harbour: bool, random: &mut Random) {
    // The line that lies `fraction` of the way across the promenade, and `extra` further out.
    let line = |fraction: f64, extra: f64| {
        let [start, end] =
            ends.map(|it| it.point + it.outward * (HALF_ROAD + it.promenade * fraction + extra));
        Side { start, end }
    };
    let strip = |inner: Side, outer: Side| {
        Polygon::new([inner.start, outer.start, outer.end, inner.end])
            .expect("the shore bends gently")
    };
    let (kerb, edge, bed) = (line(0.0, 0.0), line(1.0, 0.0), WATER_LEVEL - UNDER_WATER);
    plan.land.push(strip(line(0.0, -HALF_ROAD), kerb));
    plan.add(Piece::prism(strip(kerb, edge), [bed, KERB], Finish::Pavement).on(Layer::Terrain));
    let wall = strip(edge, line(1.0, WALL_THICKNESS));
    plan.add(
        Piece::prism(wall, [bed, WALL_TOP], Finish::Wall(Family::Stone)).tinted([206, 196, 184]),
    );
    for (heights, tint) in
        [([bed, WATER_LEVEL + 1.3], [84, 92, 70]), ([-0.6, WALL_TOP - 0.1], [255, 250, 240])]
    {
        let band = strip(line(1.0, WALL_THICKNESS), line(1.0, WALL_THICKNESS + 0.3));
        plan.decorate(Piece::prism(band, heights, Finish::Wall(Family::Stone)).tinted(tint));
    }
    plan.landings.push(at_height(line(0.8, 0.0).middle(), KERB));

    let open_part = |side: Side| {
        let [first, last] = ends.map(|it| if it.is_opening { OPENING } else { 0.0 });
        Side {
            start: side.start + side.direction() * first,
            end: side.end - side.direction() * last,
        }
    };
    let spots = |side: Side, pitch: f64| {
        evenly_spaced(side.length(), pitch)
            .map(move |it| at_height(side.middle() + side.direction() * it, 0.0))
    };
    let inland = at_height(-kerb.normal(), 0.0);
    spots(open_part(line(0.0, 1.2)), 23.0).for_each(|foot| lamp_post(plan, foot, inland));
    if is_harbour {
        return;
    }
    for foot in spots(open_part(line(1.0, WALL_THICKNESS)), BUTTRESS_PITCH) {
        let size = [0.5, -0.5 - bed, 1.3];
        let buttress = Piece::bar(foot.with_y(bed), inland, size, Finish::Wall(Family::Stone));
        plan.decorate(buttress.tinted([255, 250, 240]));
    }
    for foot in spots(open_part(line(0.45, 0.0)), 15.0) {
        let radius = random.between(2.6, 3.8);
        tree(plan, foot, radius, random);
    }
    let decoration = &mut Random::new(kerb.start.x.to_bits(), "promenade", kerb.start.y.to_bits());
    for foot in spots(open_part(line(1.0, -3.2)), 8.0) {
        super::promenade::furnish(plan, foot, inland, decoration);
    }
    let rail = open_part(line(1.0, WALL_THICKNESS / 2.0));
    let [from, to] = [rail.start, rail.end].map(|end| at_height(end, WALL_TOP + 0.5));
    plan.add(
        Piece::beam(from, to, [0.1, 1.1], Finish::Paint)
            .formed(Form::Railing)
            .tinted(IRON)
            .clutter(),
    );
}
