//! A building site: the open steel frame of a tower, with cells large enough to swing through, and a
//! tower crane.

use glam::{DVec2, DVec3};

use super::builder::Builder;
use super::material::{CONCRETE, GLASS, IRON, Material, WARM_LIGHT, WARNING_LIGHT, WHITE};
use super::{CORNERS, Views, intervals, steps};
use crate::city::Finish;
use crate::city::plan::Mark::{Highlight, Via};
use crate::city::plan::Passage;
use crate::math::at_height;
use crate::world::Layer;

/// The height of one cell of the frame, which is three floors (m).
const STOREY: f64 = 10.8;
const CELLS: u32 = 3;
const GIRDER: Material = Material::steel([158, 170, 180]);
const YELLOW: [u8; 3] = [236, 176, 30];

pub fn build(builder: &mut Builder) -> Views {
    let (half, storeys) = (builder.half - 3.0, builder.random.integer(8, 10));
    let [xs, zs]: [Vec<f64>; 2] = [half.x, half.y].map(|it| steps(-it, it, CELLS).collect());
    // The frame is unfinished: each step away from one corner, it is a storey lower.
    let storeys_at = |i: usize, j: usize| storeys - (i + j).saturating_sub(2).min(3) as u32;
    for (i, j) in (0..xs.len()).flat_map(|i| (0..zs.len()).map(move |j| (i, j))) {
        let (foot, count) = (DVec3::new(xs[i], 0.0, zs[j]), storeys_at(i, j));
        builder.block(foot, [1.0, STOREY * f64::from(count) + 2.5, 1.0], GIRDER);
        for storey in (3..=count).filter(|storey| (storey + (i + j) as u32).is_multiple_of(2)) {
            let y = STOREY * f64::from(storey) - 2.0;
            builder.block(foot.with_y(y), [1.3, 0.4, 1.3], WARM_LIGHT);
        }
        for (i, j) in [(i + 1, j), (i, j + 1)].into_iter().filter(|&(i, j)| i.max(j) < xs.len()) {
            let next = DVec3::new(xs[i], 0.0, zs[j]);
            let is_outer = (foot.x == next.x && foot.x.abs() > half.x - 1.0)
                || (foot.z == next.z && foot.z.abs() > half.y - 1.0);
            let is_middle = foot.midpoint(next).abs().with_y(f64::MAX).min_element() < 1.0;
            for storey in 1..=count.min(storeys_at(i, j)) {
                let y = STOREY * f64::from(storey);
                builder.beam(foot.with_y(y), next.with_y(y), [0.55, 1.1], GIRDER);
                // The middle cell of each side has no brace, so that it can be flown through.
                if is_outer && !is_middle && storey > 1 {
                    let [low, high] = if storey % 2 == 0 { [foot, next] } else { [next, foot] };
                    builder.strut(low.with_y(y - STOREY), high.with_y(y), 0.45, GIRDER);
                }
            }
        }
    }
    for floor in 1..=3 {
        let y = STOREY * f64::from(floor) * 2.0 / 3.0;
        builder.block(
            [0.0, y + 0.2, 0.0],
            [2.0 * half.x + 1.6, 0.45, 2.0 * half.y + 1.6],
            CONCRETE,
        );
        let edge = |[x, z]: [f64; 2]| [x * (half.x + 0.7), y + 0.65, z * (half.y + 0.7)];
        (0..4)
            .for_each(|it| builder.railing(edge(CORNERS[it]), edge(CORNERS[(it + 1) % 4]), YELLOW));
    }
    // Green netting is tied round the two floors that are being fitted out.
    let netting = Material::new(Finish::Metal, [70, 170, 120]).decoration();
    for (side, y) in super::SIDES.into_iter().flat_map(|side| [8.0, 15.2].map(|y| (side, y))) {
        builder.block(
            [0.0, y - 0.2, side * (half.y + 0.6)],
            [2.0 * half.x - 6.0, 3.4, 0.05],
            netting,
        );
        builder.block(
            [side * (half.x + 0.6), y - 0.2, 0.0],
            [0.05, 3.4, 2.0 * half.y - 6.0],
            netting,
        );
    }
    let core = DVec3::new(xs[0].midpoint(xs[1]), 0.0, zs[0].midpoint(zs[1]));
    let core_top = STOREY * f64::from(storeys) + 5.0;
    builder.block(core, [xs[1] - xs[0] - 0.4, core_top, zs[1] - zs[0] - 0.4], CONCRETE);
    let formwork = [xs[1] - xs[0] + 1.2, 4.4, zs[1] - zs[0] + 1.2];
    builder.block(core.with_y(core_top - 1.6), formwork, Material::steel([40, 96, 168]));
    for ([low, high], storey) in intervals(-half.y, half.y, CELLS).zip(3..) {
        let foot = [xs[2].midpoint(xs[3]), STOREY * f64::from(storey) + 0.5, low.midpoint(high)];
        if storey != 4 {
            working_deck(builder, foot.into(), DVec2::new(xs[3] - xs[2], high - low));
        }
    }
    crane(builder, core.with_y(core_top + 2.7));
    hoarding(builder);
    // Each passage cuts a corner, in at the middle of one side and out at the middle of the next.
    for (sign, storey) in [(1.0, 3.5), (-1.0, 4.5)] {
        let [entry, exit] = [DVec3::NEG_X * half.x, DVec3::Z * half.y];
        let at = |fraction: f64| (entry.lerp(exit, fraction) * sign).with_y(storey * STOREY);
        let cut = Passage::new([
            (Via, at(-0.65) - DVec3::Z * (6.0 * sign)),
            (Via, at(-0.4)),
            (Highlight, at(0.5)),
            (Via, at(1.4)),
            (Via, at(1.65) + DVec3::X * (6.0 * sign)),
        ]);
        let cut = cut.with_own_anchors();
        builder.add_passages([cut.reversed(), cut]);
    }
    Views {
        front: [1.0, 0.0, 0.6],
        from: [half.x + 30.0, 3.7 * STOREY, 0.0],
        heading: DVec3::NEG_X,
        anchor: [half.x, 5.0 * STOREY, 0.0],
    }
}

/// Adds a floor of `size` with guard rails round it, and a stack of materials in each corner.
fn working_deck(builder: &mut Builder, foot: DVec3, size: DVec2) {
    const THICKNESS: f64 = 0.4;
    const LOADS: [[u8; 3]; 4] = [[196, 158, 104], [170, 78, 56], [40, 96, 168], [232, 110, 30]];
    builder.block(foot, [size.x, THICKNESS, size.y], CONCRETE);
    let corner = |index: usize, inset: f64| {
        foot + at_height(DVec2::from(CORNERS[index % 4]) * (size / 2.0 - inset), THICKNESS - 0.02)
    };
    for (index, tint) in LOADS.into_iter().enumerate() {
        builder.railing(corner(index, 0.15), corner(index + 1, 0.15), YELLOW);
        for layer in 0..builder.random.integer(2, 4) {
            let base = corner(index, 2.4) + DVec3::Y * (0.42 * f64::from(layer));
            builder.block(base, [2.2, 0.12, 1.1], IRON.decoration());
            let load = Material::paint(tint).decoration();
            builder.block(base + DVec3::Y * 0.1, [2.6, 0.34, 1.3], load);
        }
    }
}

/// Adds a tower crane that stands on `foot`, with its jib at a random bearing.
fn crane(builder: &mut Builder, foot: DVec3) {
    let (lattice, top) = (Material::lattice(YELLOW), foot + DVec3::Y * 22.0);
    let way = crate::math::trig::heading(builder.random.between(0.2, 1.3));
    let (peak, trolley) = (top + DVec3::Y * 9.0, top + way * 27.0);
    builder.block(foot, [2.4, peak.y - foot.y, 2.4], lattice);
    builder.strut(top - way * 9.0, top + way * 36.0, 1.8, lattice);
    builder.beam(top - way * 9.2 - DVec3::Y, top - way * 5.5 - DVec3::Y, [2.2, 3.2], CONCRETE);
    builder.block(top + way * 2.0 - DVec3::Y * 3.0, [2.0, 2.2, 2.0], GLASS);
    builder.stay(peak, top + way * 24.0, 0.14, YELLOW);
    builder.stay(peak, top - way * 8.0, 0.14, YELLOW);
    builder.column(peak, 0.3, 0.6, WARNING_LIGHT);
    builder.block(trolley - DVec3::Y * 1.4, [1.8, 0.6, 1.8], IRON);
    builder.grapple_point(trolley - DVec3::Y * 1.4);
    let hook = trolley - DVec3::Y * 15.0;
    builder.strut(trolley, hook, 0.1, IRON.decoration());
    let across = way.cross(DVec3::Y) * 5.0;
    builder.beam(hook - across, hook + across, [0.5, 0.9], GIRDER.decoration());
}

/// Adds a painted fence round the site, open at each corner, and the builders' huts.
fn hoarding(builder: &mut Builder) {
    let (half, boards) = (builder.half, Material::paint([40, 96, 168]).on(Layer::Clutter));
    for side in super::SIDES {
        builder.block([0.0, 0.0, side * (half.y - 0.2)], [2.0 * half.x - 8.0, 2.5, 0.15], boards);
        builder.block([side * (half.x - 0.2), 0.0, 0.0], [0.15, 2.5, 2.0 * half.y - 8.0], boards);
        builder.block([0.0, 0.0, side * 1.6], [9.0, 2.8, 3.0], Material::new(Finish::Metal, WHITE));
    }
    for [x, z] in CORNERS {
        let head = [x * (half.x - 3.0), 6.6, z * (half.y - 3.0)];
        builder.block(head, [1.3, 0.3, 1.3], WARM_LIGHT);
        builder.floodlight(head, 6.6);
    }
}
