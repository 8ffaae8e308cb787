//! The passages at the three landmark towers: down the spire, round the drum, and up the twins.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use crate::city::City;
use crate::city::landmark::Landmark;
use crate::city::plan::{Mark, Passage, Position};
use crate::math::{Random, Vector, trig};

/// The distance from a landmark's axis to the middle of an ordinary street beside it (m).
const STREET: f64 = 34.0;

/// From the top of the spire down through flat rings, and out along the street. The rings lie on the
/// path of a ball that rolls off the start.
pub fn dive(city: &City, random: &mut Random) -> Option<Passage> {
    /// How far the spire rises above the tower's top floor (m).
    const SPIRE: f64 = 20.0;
    let start = top_of(Landmark::Needle, city)?.y + SPIRE;
    let mut flat = |mark: Mark, ahead: f64, drop: f64| {
        (mark, [ahead - 45.0, start - drop, STREET + random.between(-2.5, 2.5)])
    };
    let waypoints = [
        (Mark::Via, [-45.0, start, STREET]),
        (Mark::Via, [-33.0, start - 5.0, STREET]),
        flat(Mark::Ring, 23.0, 35.0),
        flat(Mark::Highlight, 33.0, 85.0),
        flat(Mark::Ring, 41.0, 140.0),
        (Mark::Via, [10.0, start - 195.0, STREET]),
        (Mark::Via, [45.0, 38.0, STREET]),
        (Mark::Ring, [125.0, 34.0, STREET]),
    ];
    let passage = Passage::new(waypoints).at(Position::Start).with_own_anchors();
    round_the_tower(passage, Landmark::Needle, FRAC_PI_2, city, random)
}

pub fn corkscrew(city: &City, random: &mut Random) -> Option<Passage> {
    /// The spiral ends this far below the tower's top, which is under its observation deck (m).
    const BELOW_TOP: f64 = 48.0;
    let top = top_of(Landmark::Drum, city)?.y - BELOW_TOP;
    let passage = Passage::spiral(STREET + 1.0, [38.0, top], 27, 6);
    let passage = passage.at(Position::Finish).with_own_anchors();
    round_the_tower(passage, Landmark::Drum, FRAC_PI_2, city, random)
}

/// Up through flat rings at the mouth of the slot between the twins, and over the top.
pub fn chimney(city: &City, random: &mut Random) -> Option<Passage> {
    /// The distance from the towers' middle to the rings, which clears the towers' ends (m).
    const MOUTH: f64 = 26.0;
    let top = top_of(Landmark::Twins, city)?.y;
    let waypoints = [
        (Mark::Via, [-22.0, 36.0, STREET - 3.0]),
        (Mark::Via, [-8.0, 40.0, MOUTH]),
        (Mark::Ring, [0.0, 62.0, MOUTH]),
        (Mark::Highlight, [6.0, 0.55 * top, MOUTH]),
        (Mark::Ring, [-3.0, 0.78 * top, MOUTH]),
        (Mark::Ring, [5.0, top + 2.0, MOUTH - 1.0]),
    ];
    let passage = Passage::new(waypoints).at(Position::Finish).with_own_anchors();
    round_the_tower(passage, Landmark::Twins, 2.0 * FRAC_PI_2, city, random)
}

fn top_of(landmark: Landmark, city: &City) -> Option<DVec3> {
    city.plan.landmarks.iter().find(|it| it.0 == landmark).map(|it| it.1)
}

/// Moves `passage` from the origin to the tower. It is mirrored at random, and turned by a random
/// multiple of `symmetry`, the angle by which the tower can turn and look the same.
fn round_the_tower(
    passage: Passage,
    landmark: Landmark,
    symmetry: f64,
    city: &City,
    random: &mut Random,
) -> Option<Passage> {
    let foot = top_of(landmark, city)?.level();
    let (mirror, angle) = (random.sign(), symmetry * f64::from(random.integer(0, 3)));
    Some(passage.mapped(|it| foot + trig::rotated(it.with_x(mirror * it.x), DVec3::Y, angle)))
}
