//! Builds pavements and medians, and lines them with street furniture.
//!
//! The ball is 1 m wide, and would wedge in any narrower gap. So every post and trunk stands at
//! least [`CLEAR_GAP`] from every car, wall and other post.

use crate::city::measures::KERB;
use crate::city::plan::{Block, StreetKind};
use crate::city::street_furniture::{POST_BOXES, car, lamp_post, post_box, traffic_light, tree};
use crate::city::{District, Finish, Piece, Plan};
use crate::math::{Random, Side, at_height};
use crate::world::Layer;

/// The least gap between two things in a street (m).
const CLEAR_GAP: f64 = 1.2;
/// How far a parked car's middle is from the kerb, and how far its side is (m).
const CAR_OFFSET: [f64; 2] = [1.2, 0.275];
/// How far behind the kerb posts and trunks stand (m). It allows for the thickest trunk.
const SETBACK: f64 = CLEAR_GAP - CAR_OFFSET[1] + 0.2;
/// The length of a parking space (m). It is a gap longer than the longest car.
const PARKING_SPACE: f64 = 4.8 + CLEAR_GAP + 0.1;
/// Lamps and trees stand about this far apart along a kerb (m). Every third one is a lamp.
const PLANTING_PITCH: f64 = 8.0;
/// The length of kerb at each corner that has no car, tree or lamp (m).
const CORNER: f64 = 6.0;
/// A narrower pavement has no trees (m).
const MIN_WIDTH_FOR_TREES: f64 = 4.0;

pub fn build(plan: &mut Plan, block: &Block, mut random: Random) {
    let slab = match super::lots::as_rectangle(&block.kerb) {
        Some((center, size)) => Piece::block(center, size.with_y(KERB), Finish::Pavement),
        None => Piece::prism(block.kerb, [0.0, KERB], Finish::Pavement),
    };
    plan.add(slab.on(Layer::Terrain));
    for kerb in block.kerb.sides().filter(|kerb| kerb.length() > 2.0 * CORNER + PLANTING_PITCH) {
        let depths = block.outline.corners().iter().map(|&corner| -kerb.height_of(corner));
        let leafy = match depths.fold(f64::MAX, f64::min) {
            ..MIN_WIDTH_FOR_TREES => 0.0,
            _ if block.district == District::Downtown => 0.4,
            _ => 0.75,
        };
        furnish_kerb(plan, kerb, leafy, &mut random);
    }
}

/// `leafy` is the chance of a tree at each spot for one.
fn furnish_kerb(plan: &mut Plan, kerb: Side, leafy: f64, random: &mut Random) {
    let [along, outward] = [kerb.direction(), kerb.normal()].map(|way| at_height(way, 0.0));
    // `out` is measured from the kerb towards the road.
    let place =
        |offset: f64, out: f64| at_height(kerb.middle(), 0.0) + along * offset + outward * out;
    let room = kerb.length() - 2.0 * CORNER;
    for (index, offset) in evenly_spaced(room, PLANTING_PITCH).enumerate() {
        if index % 3 == 1 {
            lamp_post(plan, place(offset, -SETBACK), outward);
        } else if random.chance(leafy) {
            let radius = random.between(1.8, 2.6);
            tree(plan, place(offset, -SETBACK), radius, random);
        }
    }
    for offset in evenly_spaced(room, PARKING_SPACE) {
        if random.chance(0.42) {
            car(plan, place(offset, CAR_OFFSET[0]), along, random);
        }
    }
    traffic_light(plan, place(room / 2.0 + 2.0, -SETBACK), outward);
    post_box(plan, place(-room / 2.0 - 1.0, -0.7), random.pick(&POST_BOXES));
}

/// Adds a lawn down the middle of each street that has a median, with trees if it is open above.
pub fn build_medians(plan: &mut Plan, seed: u64) {
    /// A median stops this far short of each junction, to leave the crossing clear (m).
    const NOSE: f64 = 5.0;
    let mut random = Random::new(seed, "medians", 0);
    for (street, [from, to], _) in plan.streets.open_stretches(4.0 * NOSE) {
        let (along, length) = ((to - from).normalize(), from.distance(to) - 2.0 * NOSE);
        let (middle, width) = (from.midpoint(to), street.section.median);
        if width == 0.0 {
            continue;
        }
        let layers = [(Finish::Pavement, KERB, 0.0), (Finish::Lawn, KERB + 0.05, 1.0)];
        for (finish, height, inset) in layers {
            let size = [length - inset, height, width - inset];
            plan.add(Piece::bar(middle, along, size, finish).on(Layer::Terrain));
        }
        for offset in evenly_spaced(length, 11.0).filter(|_| street.kind != StreetKind::Covered) {
            let radius = random.between(3.0, 4.2);
            tree(plan, middle + along * offset, radius, &mut random);
        }
    }
}

/// Offsets from the middle of a stretch of `length`, for as many things as fit `pitch` apart.
pub fn evenly_spaced(length: f64, pitch: f64) -> impl Iterator<Item = f64> {
    let count = (length / pitch) as u32;
    (0..count).map(move |index| length * ((f64::from(index) + 0.5) / f64::from(count) - 0.5))
}
