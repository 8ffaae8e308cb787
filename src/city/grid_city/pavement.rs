//! Builds the pavement round a block, and lines it with street furniture.

use glam::{DVec3, UVec2};

use super::grid::{BLOCK, PAVEMENT};
use crate::city::measures::{COMPASS, KERB};
use crate::city::street_furniture::{POST_BOXES, car, lamp_post, post_box, traffic_light, tree};
use crate::city::zoning::Zoning;
use crate::city::{District, Finish, Piece, Plan};
use crate::world::Layer;

/// The distance of each lamp from the middle of its side of the block (m).
const LAMP_OFFSET: f64 = 11.5;

pub fn build(plan: &mut Plan, zoning: &Zoning, block: UVec2, center: DVec3, district: District) {
    let side = BLOCK + 2.0 * PAVEMENT;
    plan.add(
        Piece::block(center, DVec3::new(side, KERB, side), Finish::Pavement).on(Layer::Terrain),
    );

    let leafy = if district == District::Downtown { 0.45 } else { 0.8 };
    let [mut trees, mut cars, mut boxes] =
        ["trees", "cars", "boxes"].map(|purpose| zoning.random(purpose, block));
    for outward in COMPASS {
        let along = outward.cross(DVec3::Y);
        // `out` is measured from the kerb towards the road.
        let place = |offset: f64, out: f64| center + along * offset + outward * (side / 2.0 + out);
        for offset in [-LAMP_OFFSET, LAMP_OFFSET] {
            lamp_post(plan, place(offset, -0.6), outward);
        }
        for offset in [-18.0, -5.0, 5.0, 18.0] {
            if trees.chance(leafy) {
                let radius = trees.between(1.8, 2.6);
                tree(plan, place(offset, -1.2), radius, &mut trees);
            }
        }
        for space in -3..=3 {
            if cars.chance(0.5) {
                car(
                    plan,
                    place(f64::from(space) * 5.8 + cars.between(-0.4, 0.4), 1.2),
                    along,
                    &mut cars,
                );
            }
        }
        traffic_light(plan, place(side / 2.0 - 2.2, -0.5), outward);
        let tint = boxes.pick(&POST_BOXES);
        post_box(plan, place(boxes.sign() * 14.0, -0.7), tint);
    }
}
