//! The harbour: gantry cranes on a pier, whose booms reach out over a ship. The site's origin is on
//! the quay, and its z points out to sea.

use glam::DVec3;

use super::builder::Builder;
use super::material::{CONCRETE, GLASS, IRON, Material, WARM_LIGHT, WARNING_LIGHT, WHITE};
use super::{SIDES, Views, ship, steps};
use crate::city::plan::Mark::{Highlight, Ring, Spare, Via};
use crate::city::plan::Passage;
use crate::city::plan::piece::Tint;
use crate::world::Layer;

const PIER_WIDTH: f64 = 50.0;
const PIER_TOP: f64 = 0.3;
/// The z of the two rails that the cranes run on (m).
const RAILS: [f64; 2] = [24.0, 46.0];
const BOOM_HEIGHT: f64 = 46.0;

pub fn build(builder: &mut Builder) -> Views {
    let (half, bed) = (builder.half.x.min(150.0), builder.river_bed());
    let pier = [2.0 * half, PIER_TOP - bed, PIER_WIDTH - 0.6];
    builder.block([0.0, bed, PIER_WIDTH / 2.0 + 0.3], pier, CONCRETE.on(Layer::Terrain));
    for z in RAILS {
        builder.block([0.0, PIER_TOP - 0.02, z], [2.0 * half - 6.0, 0.06, 0.3], IRON.decoration());
    }
    for x in steps(6.0 - half, half - 6.0, 16) {
        builder.column([x, PIER_TOP, PIER_WIDTH - 1.0], 0.35, 0.7, IRON.decoration());
        builder.block([x, -6.5, PIER_WIDTH + 0.4], [1.6, 5.5, 1.2], IRON.decoration());
    }
    let stacks = (half / 9.0) as u32;
    for x in steps(12.0 - half, half - 12.0, stacks) {
        let tiers = builder.random.integer(0, 4);
        ship::container_stack(builder, DVec3::new(x, PIER_TOP - 0.02, 11.0), 4, tiers);
    }

    let length = (2.0 * half - 30.0).min(builder.random.between(205.0, 240.0));
    ship::build(builder, PIER_WIDTH + 1.2, length);
    let tint = builder.random.pick(&[[40, 104, 176], [210, 70, 40], [36, 132, 140]]);
    let pitch = builder.random.between(44.0, 50.0);
    for (index, x) in steps(-1.5 * pitch, 1.5 * pitch, 3).enumerate() {
        crane(builder, x + 8.0, index == 0, tint);
    }
    builder.focus_on([-length / 2.0, -9.0, 0.0], [length / 2.0, 76.0, 100.0]);
    // Out under the booms, round the bow, and back along the quay under the cranes' tails.
    let between_cranes = |gap: f64, z: f64| [8.0 + gap * pitch, 27.0, z];
    let lap = Passage::new([
        (Spare, [-half - 15.0, 26.0, 62.0]),
        (Via, between_cranes(-2.2, 92.0)),
        (Ring, between_cranes(-1.0, 88.0)),
        (Highlight, between_cranes(0.0, 74.0)),
        (Ring, between_cranes(1.0, 84.0)),
        (Via, between_cranes(2.0, 86.0)),
        (Ring, between_cranes(2.9, 52.0)),
        (Via, between_cranes(2.3, 14.0)),
        (Spare, between_cranes(1.0, 9.0)),
        (Ring, between_cranes(-1.0, 9.0)),
        (Via, between_cranes(-1.8, 6.0)),
    ]);
    builder.add_passages([lap.reversed(), lap]);
    Views {
        front: [0.9, 0.0, 1.0],
        from: [8.0 - 0.5 * pitch - 50.0, 24.0, 70.0],
        heading: DVec3::X,
        anchor: [8.0 - 0.5 * pitch - 2.6, BOOM_HEIGHT, 70.0],
    }
}

/// Adds a gantry crane at `x`. An idle one has its boom raised.
fn crane(builder: &mut Builder, x: f64, is_idle: bool, tint: Tint) {
    const HALF_WIDTH: f64 = 8.5;
    const BOOM_LENGTH: f64 = 54.0;
    let ([back, front], steel, white) = (RAILS, Material::steel(tint), Material::steel(WHITE));
    let at = |dx: f64, y: f64, z: f64| DVec3::new(x + dx, y, z);
    for z in RAILS {
        builder.beam(
            at(-HALF_WIDTH - 2.0, 3.2, z),
            at(HALF_WIDTH + 2.0, 3.2, z),
            [1.6, 1.8],
            steel,
        );
        builder.beam(
            at(-HALF_WIDTH, BOOM_HEIGHT + 2.2, z),
            at(HALF_WIDTH, BOOM_HEIGHT + 2.2, z),
            [1.6, 2.0],
            steel,
        );
        for side in SIDES {
            builder.block(
                at(side * HALF_WIDTH, PIER_TOP - 0.02, z),
                [5.0, 2.2, 1.2],
                Material::steel([60, 62, 66]),
            );
            builder.block(at(side * HALF_WIDTH, 3.0, z), [1.7, BOOM_HEIGHT, 1.9], steel);
        }
    }

    let (apex, hinge) = (at(0.0, 74.0, front - 1.0), at(0.0, BOOM_HEIGHT, front + 2.0));
    let tip = hinge + if is_idle { DVec3::new(0.0, 0.94, 0.34) } else { DVec3::Z } * BOOM_LENGTH;
    let tail = at(0.0, BOOM_HEIGHT, back - 22.0);
    for side in SIDES {
        let (leg, girder) = (side * HALF_WIDTH, DVec3::X * (side * 2.6));
        builder.beam(at(leg, 17.0, back), at(leg, 17.0, front), [1.4, 1.8], steel);
        builder.strut(
            at(leg, BOOM_HEIGHT + 2.0, back),
            at(leg, BOOM_HEIGHT + 2.0, front),
            1.1,
            steel,
        );
        builder.strut(at(leg, 18.0, back), at(leg, BOOM_HEIGHT, front), 1.0, steel);
        builder.strut(at(leg, BOOM_HEIGHT + 2.5, front), apex + girder * 0.5, 1.2, steel);
        builder.strut(at(leg, BOOM_HEIGHT + 2.5, back), apex + girder * 0.5, 0.9, steel);
        builder.beam(tail + girder, hinge + girder, [1.2, 2.6], white);
        builder.beam(hinge + girder, tip + girder, [1.2, 2.4], white);
        builder.railing(
            tail + girder + DVec3::Y * 1.3,
            hinge + girder + DVec3::Y * 1.3,
            [230, 190, 40],
        );
        for end in [hinge.lerp(tip, 0.5), hinge.lerp(tip, 0.93), tail + DVec3::Z * 0.5] {
            builder.stay(apex + girder * 0.5, end + girder, 0.2, WHITE);
        }
    }
    for fraction in steps(0.1, 0.98, 4) {
        let tie = hinge.lerp(tip, fraction);
        builder.strut(tie - DVec3::X * 2.6, tie + DVec3::X * 2.6, 0.8, white);
    }
    builder.block(apex - DVec3::Y * 0.8, [4.6, 1.6, 2.2], steel);
    builder.column(apex + DVec3::Y * 0.7, 0.35, 0.8, WARNING_LIGHT);
    builder.block(at(0.0, BOOM_HEIGHT + 1.2, back - 6.5), [8.0, 4.6, 9.0], white);
    builder.grapple_point(hinge.lerp(tip, 0.54) - DVec3::Y * 0.4);
    builder.block(at(0.0, BOOM_HEIGHT + 0.8, front), [1.6, 0.4, 1.0], WARM_LIGHT);
    builder.floodlight(at(0.0, 22.0, front - 8.0), 22.0);

    let trolley = at(0.0, BOOM_HEIGHT - 2.2, builder.random.between(back + 6.0, front - 6.0));
    builder.block(trolley, [6.8, 1.0, 4.6], steel);
    builder.block(trolley + DVec3::new(1.8, -2.3, 1.2), [2.2, 2.4, 2.6], GLASS);
    let load = trolley.with_y(builder.random.between(22.0, 34.0));
    builder.block(load, [12.2, 0.5, 2.4], Material::steel([230, 190, 40]).decoration());
    for [dx, dz] in super::CORNERS {
        let corner = DVec3::new(dx * 2.6, 0.1, dz * 0.9);
        builder.strut(load + corner, trolley + corner, 0.08, IRON.decoration());
    }
}
