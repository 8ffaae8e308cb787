//! Builds a building on a lot of any convex shape, from prisms.

use glam::DVec2;

use crate::city::building::{Building, SLAB};
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, holds_whole_bays};
use crate::city::{Finish, Piece};
use crate::math::{Aabb, Polygon, at_height};

/// A building with more floors than this steps back near its top, if its lot has room.
const FLOORS_FOR_SETBACK: u32 = 12;
/// A smaller deck has no room for anything (m).
const MIN_DECK: f64 = 5.0;

/// Builds shops and `floors` above them. Returns the largest open part of the roof, if it is of use.
pub fn build(building: &mut Building, lot: Polygon, floors: u32) -> Option<Aabb> {
    let (floors, family) = (floors.max(3), building.family);
    building.add(Piece::prism(lot, [0.0, GROUND_FLOOR], Finish::Shops(family)));
    building.level = GROUND_FLOOR;
    band(building, lot, 0.25);
    let upper = lot.inset(BAY).filter(|upper| {
        floors > FLOORS_FOR_SETBACK && upper.sides().all(|side| holds_whole_bays(side.length()))
    });
    let lower_floors = floors - upper.map_or(0, |_| floors / 4);
    if lower_floors > FLOORS_FOR_SETBACK {
        storeys(building, lot, 3);
        band(building, lot, 0.3);
        storeys(building, lot, lower_floors - 5);
        band(building, lot, 0.45);
        storeys(building, lot, 2);
    } else {
        storeys(building, lot, lower_floors);
    }
    roof(building, lot);
    if let Some(upper) = upper {
        storeys(building, upper, floors - lower_floors);
        roof(building, upper);
    }
    inscribed_deck(&upper.unwrap_or(lot).inset(1.0)?, building.level + SLAB)
}

fn storeys(building: &mut Building, footprint: Polygon, count: u32) {
    let heights = [building.level, building.level + f64::from(count) * FLOOR];
    building.add(Piece::prism(footprint, heights, Finish::Windows(building.family)));
    building.level = heights[1];
}

/// Adds a band of trim at the current level, which juts from the walls by `overhang`.
fn band(building: &mut Building, footprint: Polygon, overhang: f64) {
    let heights = [building.level - SLAB, building.level + SLAB];
    building.trim(Piece::prism(
        footprint.grown(overhang),
        heights,
        Finish::Deck(building.trim_family()),
    ));
}

fn roof(building: &mut Building, footprint: Polygon) {
    const THICKNESS: f64 = 0.45;
    band(building, footprint, 0.6);
    for (index, side) in (0..).zip(footprint.sides()) {
        // Each parapet has a height of its own, so that no two tops coincide at a corner.
        let size = [side.length(), 1.25 - 0.015 * f64::from(index), THICKNESS];
        let foot =
            at_height(side.middle() - side.normal() * (THICKNESS / 2.0 - 0.07), building.level);
        building.add(Piece::bar(
            foot,
            at_height(side.direction(), 0.0),
            size,
            Finish::Wall(building.family),
        ));
    }
}

/// The bounding rectangle of `area`, shrunk about the area's centre until it fits inside.
fn inscribed_deck(area: &Polygon, height: f64) -> Option<Aabb> {
    let ([min, max], center) = (area.bounds(), area.center());
    let half = (max - min) / 2.0;
    let scales = area.sides().map(|side| -side.height_of(center) / side.normal().abs().dot(half));
    let half: DVec2 = half * scales.fold(1.0, f64::min);
    (2.0 * half.min_element() >= MIN_DECK)
        .then(|| Aabb::around(at_height(center, height), at_height(half, 0.0)))
}
