//! Divides a block of any shape into lots, and puts a building on each.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::style::Style;
use super::{prism_building, relief};
use crate::city::building::{Building, Footprint};
use crate::city::massing::build_upper_floors;
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, holds_whole_bays};
use crate::city::plan::{Approach, Block};
use crate::city::{Family, Finish, Piece, Place, PlaceKind, Plan, rooftop};
use crate::math::{Aabb, Beam, Polygon, Random, Shape, at_height};

/// A smaller lot is not built on (m²).
const MIN_LOT_AREA: f64 = 110.0;

/// The relief has a random stream of its own, so that changing it moves no solid.
pub fn build_block(plan: &mut Plan, block: &Block, mut random: Random, mut decoration: Random) {
    let style = Style::of(block.district);
    let mut lots = Vec::new();
    divide(block.outline, style, &mut random, &mut lots);
    for lot in lots.into_iter().filter(can_be_built_on) {
        let floors = ((block.height * random.between(0.72, 1.25) - GROUND_FLOOR) / FLOOR) as u32;
        let (family, tints) = random.pick(style.palettes);
        let first_piece = plan.pieces.len();
        let mut building =
            Building::new(plan, Random::new(random.bits().into(), "massing", 0), family);
        building.tint = random.pick(tints);
        let deck = match as_footprint(&lot) {
            Some(footprint) if random.chance(style.gables) => {
                gabled(&mut building, footprint, floors)
            }
            Some(footprint) => {
                building.shops(footprint);
                Some(build_upper_floors(&mut building, footprint, floors, block.district))
            }
            None => prism_building::build(&mut building, lot, floors),
        };
        relief::add(plan, first_piece, block, &mut random, &mut decoration);
        deck.into_iter().for_each(|deck| rooftop::add_equipment(plan, deck, family, &mut random));
    }
}

/// Builds one tall stone tower over the whole of a wedge, and names it as a place.
pub fn build_flatiron(plan: &mut Plan, block: &Block, mut random: Random, mut decoration: Random) {
    let (first_piece, floors) = (plan.pieces.len(), random.integer(22, 27));
    let mut building = Building::new(plan, random.clone(), Family::Stone);
    let deck = prism_building::build(&mut building, block.outline, floors);
    let top = building.level;
    relief::add(plan, first_piece, block, &mut random, &mut decoration);
    deck.into_iter()
        .for_each(|deck| rooftop::add_equipment(plan, deck, Family::Stone, &mut random));

    let nose = block
        .outline
        .sides()
        .min_by(|a, b| a.length().total_cmp(&b.length()))
        .expect("it has sides");
    let (front, [min, max]) = (at_height(nose.normal(), 0.0), block.outline.bounds());
    let anchor = at_height(nose.middle(), 0.75 * top);
    plan.places.push(Place {
        kind: PlaceKind::Flatiron,
        pieces: first_piece..plan.pieces.len(),
        subject: Aabb { min: at_height(min, 0.0), max: at_height(max, top) },
        front,
        approach: Approach {
            from: (anchor + front * 70.0).with_y(0.5 * top),
            heading: -front,
            anchor,
        },
        passages: Vec::new(),
    });
}

/// The centre and the size of `polygon`, if it is a rectangle that lies along the axes.
pub fn as_rectangle(polygon: &Polygon) -> Option<(DVec3, DVec3)> {
    let [min, max] = polygon.bounds();
    let is_full = (max - min).element_product() - polygon.area() < 1e-6;
    is_full.then(|| (at_height(min.midpoint(max), 0.0), at_height(max - min, 0.0)))
}

fn as_footprint(lot: &Polygon) -> Option<Footprint> {
    let (center, size) = as_rectangle(lot)?;
    let bays = (size.xz() / BAY).round();
    (bays * BAY).abs_diff_eq(size.xz(), 1e-6).then(|| Footprint { center, bays: bays.as_uvec2() })
}

fn can_be_built_on(lot: &Polygon) -> bool {
    lot.area() >= MIN_LOT_AREA && lot.sides().all(|side| holds_whole_bays(side.length()))
}

/// Cuts `land` across its longer side, with an alley one bay wide, until every lot suits `style`.
/// Each cut is a whole number of bays from a straight edge, so rectangles stay whole bays wide.
fn divide(land: Polygon, style: &Style, random: &mut Random, lots: &mut Vec<Polygon>) {
    const TRIES: u32 = 4;
    let ([min, max], [least, most]) = (land.bounds(), style.lot_bays);
    let bays: UVec2 = ((max - min) / BAY + 1e-6).as_uvec2();
    let axis = bays.max_position();
    let is_wide = bays[axis] > most || (bays[axis] > 2 * least && random.chance(0.35));
    let is_straight_below = land.sides().any(|side| side.normal() == -DVec2::AXES[axis]);
    let (edge, inward) =
        if is_straight_below { (min, DVec2::AXES[axis]) } else { (max, -DVec2::AXES[axis]) };
    let mut cut = || {
        let narrowest = least.min((bays[axis] - 1) / 2);
        let near =
            edge + inward * BAY * f64::from(random.integer(narrowest, bays[axis] - 1 - narrowest));
        let parts = [land.clipped(near, inward)?, land.clipped(near + inward * BAY, -inward)?];
        parts.iter().all(can_be_built_on).then_some(parts)
    };
    match (0..TRIES * u32::from(is_wide)).find_map(|_| cut()) {
        Some(parts) => parts.into_iter().for_each(|part| divide(part, style, random, lots)),
        None => lots.push(land),
    }
}

/// Builds a low house under a row of pitched roofs. It has no deck, so this returns `None`.
///
/// Each roof is a square beam that is rolled by 45°, and is sunk in the house up to its eaves.
fn gabled(building: &mut Building, lot: Footprint, floors: u32) -> Option<Aabb> {
    const WIDEST_ROOF: f64 = 12.5;
    const TILES: [[u8; 3]; 4] = [[216, 132, 100], [196, 118, 96], [176, 126, 108], [132, 142, 164]];
    building.shops(lot);
    building.floors(lot, floors.clamp(3, 7));
    building.slab(lot, 0.5);
    let ridge = if lot.bays.x >= lot.bays.y { DVec3::X } else { DVec3::Z };
    let across = ridge.cross(DVec3::Y);
    let (length, width) = (lot.size().dot(ridge), lot.size().dot(across.abs()));
    let count = (width / WIDEST_ROOF).ceil();
    let (span, tiles) = (width / count, building.random.pick(&TILES));
    for index in 0..count as u32 {
        let offset = span * (f64::from(index) + 0.5) - width / 2.0;
        let middle = (lot.center + across * offset).with_y(building.level);
        let [from, to] = [-1.0, 1.0].map(|end| middle + ridge * end * (length / 2.0 - 0.2));
        let section = DVec2::splat(span / std::f64::consts::SQRT_2 - 0.02);
        let roof = Shape::Beam(Beam::facing(from, to, across + DVec3::Y, section));
        building.plan.add(Piece::new(roof, Finish::Wall(Family::Tile)).tinted(tiles));
        // A thinner beam shows at each end as a plastered gable, and a still thinner one caps the ridge.
        let [start, end] = [from - ridge * 0.04, to + ridge * 0.04];
        let gable = Shape::Beam(Beam::facing(start, end, across + DVec3::Y, section - 0.7));
        let plaster = building.tint.map(|channel| channel - channel / 4);
        building.plan.decorate(Piece::new(gable, Finish::Paint).tinted(plaster));
        // Two more show as the attic window and its frame.
        for (proud, section, finish, tint) in [
            (0.06, [1.4, 1.6], Finish::Paint, [232, 228, 216]),
            (0.12, [1.1, 1.3], Finish::Gloss, [24, 34, 46]),
        ] {
            let [near, far] = [start - ridge * proud, end + ridge * proud]
                .map(|it| it + DVec3::Y * (0.9 + 0.06 * span));
            building.plan.decorate(Piece::beam(near, far, section, finish).tinted(tint));
        }
        let [start, end] = [start, end].map(|it| it + DVec3::Y * (span / 2.0 - 0.1));
        let capping = Piece::beam(start, end, [0.4, 0.3], Finish::Paint);
        building.plan.decorate(capping.tinted(tiles.map(|channel| channel - channel / 3)));
        let chimney = middle + ridge * length * building.random.between(-0.35, 0.35);
        let size = [1.8, span / 2.0 + 1.4, 0.9];
        building.add(Piece::bar(chimney, across, size, Finish::Wall(building.family)));
        for side in [-0.5, 0.5] {
            let base = chimney + across * side + DVec3::Y * (size[1] - 0.1);
            building.plan.decorate(Piece::column(base, 0.2, 0.8, Finish::Paint).tinted(TILES[1]));
        }
    }
    None
}
