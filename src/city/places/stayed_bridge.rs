//! A cable-stayed bridge: one tall pylon astride the road, with a fan of stays each way.

use glam::DVec3;

use super::bridge_deck::{Deck, EDGE, OVER_LAND, pier};
use super::builder::Builder;
use super::material::{CONCRETE, Material, WARNING_LIGHT, WHITE};
use super::{SIDES, Views, steps};
use crate::city::plan::Mark::{Highlight, Spare};
use crate::city::plan::Passage;

const STAYS: u32 = 9;
/// The distance from the middle of the road to the foot of each leg (m).
const FOOT: f64 = EDGE + 4.6;

pub fn build(builder: &mut Builder) -> Views {
    let (deck, steel) = (Deck::build(builder, 6.0, WHITE), Material::steel(WHITE));
    let x = deck.half_length * builder.random.between(0.2, 0.36);
    let (height, lean) = (builder.random.between(88.0, 104.0), builder.random.between(0.0, 0.14));
    let spine = |y: f64| DVec3::new(x + lean * y, y, 0.0);
    let fork = 0.56 * height;

    pier(builder, x, [4.2, FOOT + 2.5], -2.0, CONCRETE);
    for side in SIDES {
        let foot = spine(-2.8).with_z(side * FOOT);
        builder.rolled_beam([foot, spine(fork + 3.0)], DVec3::X, [4.0, 2.8], steel);
    }
    builder.rolled_beam([spine(fork - 5.0), spine(height)], DVec3::Z, [3.4, 4.3], steel);
    builder.column(spine(height - 0.5), 0.25, 8.0, Material::paint(WHITE).decoration());
    builder.column(spine(height - 0.5) + DVec3::Y * 7.9, 0.4, 0.8, WARNING_LIGHT);
    builder.grapple_point(spine(fork - 5.0));

    for (end, side) in SIDES.into_iter().flat_map(|end| SIDES.map(|side| (end, side))) {
        let anchors = steps(x + end * 19.0, end * (deck.half_length - OVER_LAND), STAYS - 1);
        for (anchor, y) in anchors.zip(steps(fork + 12.0, height - 2.0, STAYS - 1)) {
            let edge = deck.at(anchor, side * EDGE);
            builder.stay(spine(y).with_z(side), edge, 0.26, WHITE);
            builder.strut(edge, edge.move_towards(spine(y), 2.6), 0.5, steel.decoration());
        }
    }
    let through_the_fan = Passage::new([
        (Spare, [x + 4.0, 28.0, -90.0]),
        (Highlight, [x - 27.0, 36.0, 0.0]),
        (Spare, [x - 62.0, 28.0, 85.0]),
    ]);
    let [near_side, _, far_side, _] = through_the_fan.mirror_images();
    builder.add_passages([near_side.reversed(), far_side.reversed(), near_side, far_side]);
    Views {
        front: [-0.45, 0.0, -1.0],
        from: [x - 18.0, 26.0, -68.0],
        heading: DVec3::Z,
        anchor: spine(fork).into(),
    }
}
