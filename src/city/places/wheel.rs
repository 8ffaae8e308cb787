//! A big wheel, which stands in the plane of the site's x and y. The ball can fly between its spokes,
//! or swing from them.

use std::f64::consts::TAU;

use glam::DVec3;

use super::builder::Builder;
use super::material::{CONCRETE, GLASS, Material, WHITE};
use super::{CORNERS, SIDES, Views, steps};
use crate::city::Form;
use crate::city::plan::Mark::{Highlight, Ring, Spare, Via};
use crate::city::plan::Passage;
use crate::city::plan::piece::Tint;
use crate::math::trig;

const CARS: u32 = 18;
/// The distance from the wheel's plane to each of its two rims (m).
const HALF_WIDTH: f64 = 2.6;
const COLOURS: [Tint; 6] =
    [[226, 56, 44], [246, 150, 30], [246, 210, 56], [52, 160, 96], [44, 124, 206], [170, 80, 190]];

pub fn build(builder: &mut Builder) -> Views {
    let radius = (builder.half.x - 4.0).min(builder.random.between(44.0, 54.0));
    let (hub, steel) = (DVec3::Y * (radius + 7.5), Material::steel(WHITE));
    let start = builder.random.between(0.0, TAU);
    let circle = |radius: f64, z: f64| -> Vec<DVec3> {
        let point =
            |angle: f64| hub + DVec3::new(radius * trig::cos(angle), radius * trig::sin(angle), z);
        steps(start, start + TAU, 2 * CARS).map(point).collect()
    };
    let inner = circle(radius - 5.0, 0.0);
    builder.polyline(&inner, DVec3::Z, [0.9, 0.9], steel);
    for (ends, tint) in inner.array_windows::<2>().zip(COLOURS.into_iter().cycle()) {
        let tube = [0.12, 0.88].map(|fraction| ends[0].lerp(ends[1], fraction));
        builder.rolled_beam(tube, DVec3::Z, [1.1, 0.5], Material::light(tint));
    }
    for side in SIDES {
        let rim = circle(radius, side * HALF_WIDTH);
        builder.polyline(&rim, DVec3::Z, [0.7, 0.8], steel);
        for index in 0..rim.len() - 1 {
            builder.strut(rim[index], inner[index + index % 2], 0.35, steel);
            builder.strut(rim[index + 1], inner[index + index % 2], 0.35, steel);
            let bulb = rim[index].midpoint(rim[index + 1]) + DVec3::new(0.0, -0.3, side * 0.4);
            builder.block(
                bulb,
                [0.6, 0.6, 0.3],
                Material::light(COLOURS[index / 2 % COLOURS.len()]),
            );
            if index % 2 == 0 {
                builder.stay(hub + DVec3::Z * (side * 4.5), inner[index], 0.16, WHITE);
            }
        }
    }
    for (&pivot, tint) in
        circle(radius, 0.0).iter().skip(1).step_by(2).zip(COLOURS.into_iter().cycle())
    {
        gondola(builder, pivot, tint);
    }

    let spread = (builder.half.y - 3.0).min(16.0);
    // The axle is round, so it is made of narrow bars that cross at its middle.
    for roll in steps(0.0, TAU / 2.0, 6).skip(1).map(|angle| trig::raised(DVec3::X, angle)) {
        builder.rolled_beam(
            SIDES.map(|side| hub + DVec3::Z * (side * 7.0)),
            roll,
            [4.0, 1.072],
            Material::steel(COLOURS[0]),
        );
    }
    for [x, z] in CORNERS {
        let foot = DVec3::new(x * 0.42 * radius, 0.0, z * spread);
        builder.block(foot, [4.4, 1.4, 4.4], CONCRETE);
        builder.strut(foot + DVec3::Y * 0.4, hub + DVec3::Z * (z * 6.0), 1.7, steel);
        builder.lamp_post(foot.with_x(x * 0.75 * radius), DVec3::Z * -z);
        builder.tree([x * (builder.half.x - 5.0), 0.0, z * (spread - 2.0)], 3.6);
    }
    builder.block([0.0; 3], [26.0, 0.45, 11.0], CONCRETE);
    for (x, tint) in [-7.0, 0.0, 7.0].into_iter().zip(COLOURS) {
        builder.column([x, 0.0, spread - 1.0], 1.7, 2.7, Material::paint(WHITE));
        builder.column(
            [x, 2.65, spread - 1.0],
            2.4,
            1.6,
            Material::paint(tint).formed(Form::Cone).decoration(),
        );
    }
    builder.grapple_point(hub - DVec3::Y * 2.1);
    // Between the spokes on one side of the hub, and back on the other.
    let there_and_back = Passage::new([
        (Via, [0.62 * radius, hub.y - 12.0, -55.0]),
        (Highlight, [0.5 * radius, hub.y - 8.0, 0.0]),
        (Via, [0.95 * radius, hub.y - 8.0, 70.0]),
        (Spare, [0.65 * radius, hub.y - 7.0, 115.0]),
        (Ring, [0.0, hub.y - 6.0, 130.0]),
        (Spare, [-0.65 * radius, hub.y - 6.0, 115.0]),
        (Via, [-0.95 * radius, hub.y - 6.0, 70.0]),
        (Ring, [-0.5 * radius, hub.y - 6.0, 0.0]),
        (Via, [-0.45 * radius, hub.y - 10.0, -55.0]),
    ]);
    builder.add_passages(there_and_back.mirror_images());
    Views {
        front: [0.35, 0.0, 1.0],
        from: [0.0, 0.72 * hub.y, 62.0],
        heading: DVec3::NEG_Z,
        anchor: (hub + DVec3::Z * 6.0).into(),
    }
}

/// Adds a round cabin that hangs from an axle at `pivot`.
fn gondola(builder: &mut Builder, pivot: DVec3, tint: Tint) {
    let (paint, below) = (Material::paint(tint), |drop: f64| pivot - DVec3::Y * drop);
    builder.strut(
        pivot - DVec3::Z * HALF_WIDTH,
        pivot + DVec3::Z * HALF_WIDTH,
        0.4,
        Material::steel(WHITE),
    );
    builder.column(below(1.0), 0.14, 1.0, paint);
    builder.column(below(1.5), 1.95, 0.9, paint.formed(Form::Cone).decoration());
    builder.column(below(3.0), 1.7, 1.55, GLASS);
    builder.column(below(4.0), 1.8, 1.1, paint);
    builder.column(below(1.5), 0.5, 0.6, paint);
}
