//! Builds the pavement round a block, with its lamps, trees, parked cars and traffic lights. These
//! small things give the player a sense of scale and speed.

use glam::{DVec3, UVec2};

use super::grid::{BLOCK, COMPASS, KERB, LAMP, PAVEMENT};
use super::piece::{IRON, Tint, size_along};
use super::{District, Finish, Form, Piece, Plan, Zoning};
use crate::math::{Random, Shape};
use crate::world::Layer;

const CARS: [Tint; 10] = [
    [232, 232, 228],
    [28, 30, 34],
    [150, 154, 160],
    [156, 30, 28],
    [30, 58, 112],
    [240, 182, 28],
    [240, 182, 28],
    [70, 74, 80],
    [52, 88, 72],
    [206, 200, 184],
];
const LEAVES: [Tint; 6] =
    [[96, 132, 52], [78, 118, 54], [118, 142, 52], [88, 124, 46], [150, 148, 52], [186, 132, 48]];

pub fn build(plan: &mut Plan, zoning: &Zoning, block: UVec2) {
    let center = zoning.grid.center(block);
    let side = BLOCK + 2.0 * PAVEMENT;
    plan.add(
        Piece::block(center, DVec3::new(side, KERB, side), Finish::Pavement).on(Layer::Terrain),
    );

    let leafy = if zoning.district(block) == District::Downtown { 0.45 } else { 0.8 };
    let [mut trees, mut cars, mut boxes] =
        ["trees", "cars", "boxes"].map(|purpose| zoning.random(purpose, block));
    for outward in COMPASS {
        let along = outward.cross(DVec3::Y);
        // `out` is measured from the kerb towards the road.
        let place = |offset: f64, out: f64| center + along * offset + outward * (side / 2.0 + out);
        for offset in [-LAMP.x, LAMP.x] {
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
        let tint = boxes.pick(&[[176, 40, 34], [40, 72, 56], [38, 66, 128]]);
        plan.add(
            Piece::column(place(boxes.sign() * 14.0, -0.7), 0.27, 1.05, Finish::Paint)
                .tinted(tint)
                .clutter(),
        );
    }
}

/// Adds a lamp post whose arm points along `towards`, over the road.
pub fn lamp_post(plan: &mut Plan, foot: DVec3, towards: DVec3) {
    const HEIGHT: f64 = LAMP.y + 0.3;
    plan.add(Piece::column(foot, 0.1, HEIGHT, Finish::Paint).tinted(IRON).clutter());
    let arm = Piece::block(
        (foot + towards * 1.1).with_y(HEIGHT - 0.2),
        size_along(towards, 2.5, 0.12, 0.14),
        Finish::Paint,
    );
    plan.add(arm.tinted(IRON).clutter());
    let head = Piece::block(
        (foot + towards * 1.9).with_y(HEIGHT - 0.32),
        size_along(towards, 0.85, 0.15, 0.34),
        Finish::Lamp,
    );
    plan.add(head.tinted([255, 214, 160]).clutter());
}

pub fn tree(plan: &mut Plan, foot: DVec3, radius: f64, random: &mut Random) {
    let center = foot.with_y(random.between(2.4, 3.2) + radius);
    plan.add(
        Piece::column(foot, 0.07 * radius, center.y, Finish::Bark).tinted([92, 82, 72]).clutter(),
    );
    let crown = Piece::new(Shape::Sphere { center, radius }, Finish::Paint).formed(Form::Foliage);
    plan.add(crown.tinted(random.pick(&LEAVES)).varied(random.bits()).clutter());
}

fn car(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    let size = size_along(along, random.between(4.1, 4.8), random.between(1.4, 1.7), 1.85);
    let form = Form::Car { reversed: along.element_sum() > 0.0 };
    plan.add(
        Piece::block(foot, size, Finish::Paint).formed(form).tinted(random.pick(&CARS)).clutter(),
    );
}

fn traffic_light(plan: &mut Plan, foot: DVec3, towards: DVec3) {
    let signal = foot + towards * 4.6;
    let part = |foot: DVec3, size: DVec3| Piece::block(foot, size, Finish::Paint).clutter();
    plan.add(Piece::column(foot, 0.11, 6.2, Finish::Paint).tinted(IRON).clutter());
    plan.add(
        part((foot + towards * 2.4).with_y(5.9), size_along(towards, 4.9, 0.12, 0.12)).tinted(IRON),
    );
    plan.add(part(signal.with_y(4.9), DVec3::new(0.38, 1.05, 0.38)).tinted([206, 160, 36]));
    let (height, tint) =
        if towards.x == 0.0 { (5.0, [60, 255, 150]) } else { (5.62, [255, 50, 30]) };
    plan.add(
        Piece::block(signal.with_y(height), size_along(towards, 0.2, 0.2, 0.44), Finish::Lamp)
            .tinted(tint)
            .clutter(),
    );
}
