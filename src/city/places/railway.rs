//! The elevated railway: a steel viaduct over the median of a street. Its underside gives short,
//! low swings, and the gantries and wires above it give quick ones along the track.

use glam::DVec3;

use super::builder::Builder;
use super::material::{BRICK, CONCRETE, Material, STONE, WARM_LIGHT};
use super::train::{self, LIVERIES};
use super::{SIDES, Views, intervals, steps};
use crate::city::plan::Mark::{Highlight, Ring, Via};
use crate::city::plan::Passage;
use crate::city::plan::StreetKind;

/// The height of the track bed, and half its width (m).
const BED: f64 = 17.0;
const HALF_WIDTH: f64 = 5.0;
const TRACK: f64 = 2.2;
/// The height of a gantry's beam above the bed (m).
const GANTRY: f64 = 13.0;
/// The viaduct stops this far short of the crossing at each end (m).
const END_SETBACK: f64 = 24.0;

pub fn build(builder: &mut Builder) -> Views {
    let tint = builder.random.pick(&[[58, 104, 82], [204, 196, 170], [70, 92, 120]]);
    let (half, steel) = (builder.half.x - END_SETBACK, Material::steel(tint));
    let spans = (half / 18.0) as u32;
    for [from, to] in intervals(-half, half, spans) {
        let (x, length) = (from.midpoint(to), to - from);
        builder.block([x, BED - 0.5, 0.0], [length + 0.02, 0.5, 2.0 * HALF_WIDTH], CONCRETE);
        for z in SIDES.map(|side| side * HALF_WIDTH) {
            builder.block([x, BED - 2.0, z], [length + 0.02, 2.5, 0.6], steel);
            builder.railing([from, BED + 0.5, z], [to, BED + 0.5, z], tint);
        }
        for x in steps(from, to, 6).skip(1) {
            builder.block([x - 1.0, BED - 1.5, 0.0], [0.4, 1.05, 2.0 * HALF_WIDTH], steel);
        }
        for z in SIDES.map(|side| side * TRACK) {
            train::track(builder, DVec3::new(x, BED, z), length / 2.0);
            builder.stay(
                [from, BED + GANTRY - 0.5, z],
                [to, BED + GANTRY - 0.5, z],
                0.09,
                [60, 58, 56],
            );
        }
    }
    for x in steps(-half, half, spans) {
        for z in SIDES.map(|side| side * (HALF_WIDTH + 0.5)) {
            builder.block([x, BED - 1.8, z], [0.8, GANTRY + 2.6, 0.8], Material::lattice(tint));
        }
        builder.strut(
            [x, BED + GANTRY, -HALF_WIDTH - 1.2],
            [x, BED + GANTRY, HALF_WIDTH + 1.2],
            1.3,
            Material::lattice(tint),
        );
        builder.grapple_point([x, BED + GANTRY - 0.65, 0.0]);
    }
    trestles(builder, half, steel);
    for end in SIDES {
        builder.block([end * (half - 3.0), 0.0, 0.0], [8.0, BED - 1.0, 5.6], BRICK);
        builder.block(
            [end * (half + 0.6), BED - 2.4, 0.0],
            [1.6, 4.2, 2.0 * HALF_WIDTH + 0.8],
            STONE,
        );
    }

    let x = builder.random.between(-0.3, 0.3) * half;
    let livery = builder.random.pick(&LIVERIES);
    train::train(builder, DVec3::new(x, BED - 0.01, TRACK), 4, livery);
    builder.plan.track = Some(SIDES.map(|end| builder.point([end * (half - 2.0), BED, -TRACK])));
    builder.focus_on([x - 45.0, 0.0, -8.0], [x + 45.0, BED + GANTRY, 8.0]);
    let gantry = steps(-half, half, spans).find(|&it| it > x - 20.0).unwrap_or(half);
    // Over the gantries, and down beside the track on each side in turn.
    let (over, beside) = (BED + GANTRY + 10.0, HALF_WIDTH + 6.0);
    let weave = Passage::new([
        (Via, [-half, over, 0.0]),
        (Ring, [-0.85 * half, over, 0.0]),
        (Via, [-0.68 * half, over - 2.0, beside]),
        (Highlight, [-0.42 * half, BED + 6.0, beside]),
        (Via, [-0.16 * half, over - 2.0, beside]),
        (Ring, [0.0, over, 0.0]),
        (Via, [0.16 * half, over - 2.0, -beside]),
        (Ring, [0.42 * half, BED + 6.0, -beside]),
        (Via, [0.68 * half, over - 2.0, -beside]),
        (Ring, [0.85 * half, over, 0.0]),
        (Via, [half, over, 0.0]),
    ]);
    builder.add_passages(weave.mirror_images());
    Views {
        front: [-1.0, 0.0, 0.16],
        from: [gantry - 28.0, BED + 8.0, 0.0],
        heading: DVec3::X,
        anchor: [gantry, BED + GANTRY, 0.0],
    }
}

/// Adds the supports. They stand on the median, clear of every crossing.
fn trestles(builder: &mut Builder, half: f64, steel: Material) {
    const FROM_JUNCTION: f64 = 8.0;
    let stretches = builder.plan.streets.open_stretches(4.0 * FROM_JUNCTION);
    for (_, ends, _) in stretches.into_iter().filter(|it| it.0.kind == StreetKind::Covered) {
        let [one, other] = ends.map(|end| builder.local(end).x);
        let feet = steps(one.min(other) + FROM_JUNCTION, one.max(other) - FROM_JUNCTION, 2);
        for x in feet.filter(|x| x.abs() < half - 10.0) {
            builder.block([x, 0.0, 0.0], [2.4, 1.3, 3.0], STONE);
            builder.block([x, 1.2, 0.0], [1.2, BED - 3.0, 1.6], steel);
            builder.block([x, BED - 2.9, 0.0], [1.3, 1.5, 2.0 * HALF_WIDTH + 0.4], steel);
            for side in SIDES {
                builder.beam(
                    [x, BED - 8.0, 0.0],
                    [x, BED - 2.6, side * (HALF_WIDTH - 0.8)],
                    [0.8, 0.7],
                    steel,
                );
                builder.block([x, 7.6, side * 1.0], [0.4, 0.3, 0.5], WARM_LIGHT);
            }
            builder.floodlight([x, 7.6, 0.0], 7.6);
        }
    }
}
