//! A container ship, which lies along the site's x with its bow towards +x, and stacks of
//! containers.

use glam::DVec3;

use super::builder::Builder;
use super::material::{GLASS, IRON, Material, WARM_LIGHT, WHITE};
use super::{SIDES, steps};
use crate::city::Finish;
use crate::city::plan::piece::Tint;

/// A forty-foot container's length, height and width, with the gap to the next (m).
const CONTAINER: DVec3 = DVec3::new(12.2, 2.6, 2.5);
const LIVERIES: [Tint; 8] = [
    [176, 64, 44],
    [150, 62, 48],
    [44, 92, 160],
    [70, 150, 186],
    [226, 132, 40],
    [52, 124, 84],
    [222, 220, 212],
    [130, 134, 140],
];
const HALF_BEAM: f64 = 15.0;
/// The height of the main deck (m).
const DECK: f64 = 2.5;

/// Adds a ship of `length`, whose near side lies at z = `berth`.
pub fn build(builder: &mut Builder, berth: f64, length: f64) {
    let (middle, half, bed) = (berth + HALF_BEAM, length / 2.0, builder.river_bed());
    let hull = Material::steel(builder.random.pick(&[[34, 44, 70], [30, 32, 36], [36, 74, 62]]));
    let mirrored = |side: &[[f64; 2]]| -> Vec<[f64; 2]> {
        let port = side.iter().map(|&[x, z]| [x, middle - z]);
        port.chain(side.iter().rev().map(|&[x, z]| [x, middle + z])).collect()
    };
    let side = [[-half, HALF_BEAM], [half - 42.0, HALF_BEAM], [half - 16.0, 10.0], [half, 1.2]];
    for (heights, material) in [
        ([bed, bed + 3.6], Material::steel([150, 44, 36])),
        ([bed + 3.6, DECK - 0.9], hull),
        ([DECK - 0.9, DECK - 0.3], Material::steel(WHITE)),
        ([DECK - 0.3, DECK], Material::steel([150, 80, 62])),
    ] {
        builder.prism(&mirrored(&side), heights, material);
    }
    let forecastle = mirrored(&[[half - 29.0, 12.5], side[2], side[3]]);
    builder.prism(&forecastle, [DECK, DECK + 2.7], hull);
    builder.prism(&forecastle, [DECK + 2.7, DECK + 3.0], Material::steel([150, 80, 62]));
    builder.column([half - 12.0, DECK + 2.9, middle], 0.35, 13.0, Material::paint(WHITE));
    builder.column([half - 12.0, DECK + 15.8, middle], 0.3, 0.6, WARM_LIGHT);
    for z in SIDES.map(|side| middle + side * (HALF_BEAM - 0.2)) {
        builder.railing([-half, DECK, z], [half - 42.0, DECK, z], WHITE);
    }
    for (from, inboard, to) in [(half - 30.0, 3.0, half + 4.0), (1.0 - half, 0.5, -half - 10.0)] {
        builder.stay(
            [from, DECK - 0.2, berth + inboard],
            [to, 0.2, berth - 2.4],
            0.12,
            [196, 180, 140],
        );
    }

    let house = DVec3::new(38.0 - half, DECK - 0.05, middle);
    accommodation(builder, house);
    let bays = ((length - 92.0) / (CONTAINER.x + 1.6)) as u32;
    for x in steps(house.x + 16.0, half - 44.0, bays - 1).chain([12.0 - half]) {
        let tiers = builder.random.integer(2, 5);
        container_stack(builder, house.with_x(x), 11, tiers);
    }
}

/// Adds the crew's decks with the bridge on top, and the funnel behind them.
fn accommodation(builder: &mut Builder, foot: DVec3) {
    const STOREY: f64 = 3.0;
    const STOREYS: u32 = 7;
    let white = Material::steel(WHITE);
    let height = STOREY * f64::from(STOREYS);
    let above = |dx: f64, y: f64| foot + DVec3::new(dx, y, 0.0);
    builder.block(foot, [11.0, height, 22.0], white);
    for y in steps(STOREY, height - STOREY, STOREYS - 2) {
        builder.block(above(0.0, y), [11.6, 0.16, 24.4], white);
        for z in steps(-9.0, 9.0, 6) {
            builder.block(
                above(0.0, y + 1.3) + DVec3::Z * z,
                [11.06, 0.8, 0.9],
                GLASS.decoration(),
            );
        }
        for x in steps(-3.5, 3.5, 2) {
            builder.block(above(x, y + 1.3), [0.9, 0.8, 22.06], GLASS.decoration());
        }
    }
    builder.block(above(1.0, height - 0.1), [8.0, 1.4, 2.0 * HALF_BEAM], white);
    builder.block(above(1.0, height + 1.2), [7.4, 1.5, 21.0], GLASS);
    builder.block(above(1.0, height + 2.6), [8.4, 0.5, 22.0], white);
    builder.block(above(1.0, height + 3.0), [1.2, 8.0, 1.2], Material::lattice(WHITE));
    builder.block(above(1.0, height + 10.9), [0.4, 0.4, 5.0], white);
    builder.grapple_point(above(1.0, height + 11.3));

    let livery = Material::steel(builder.random.pick(&LIVERIES[..6]));
    builder.block(above(-11.0, 0.0), [8.0, 16.0, 10.0], white);
    builder.block(above(-11.0, 15.9), [6.4, 9.0, 6.0], livery);
    builder.block(above(-11.0, 24.8), [6.6, 1.2, 6.2], Material::steel([30, 30, 32]));
    for side in SIDES {
        builder.column(above(-11.0 + 1.4 * side, 25.9), 0.7, 2.0, IRON);
        let boat = above(0.0, 3.1) + DVec3::Z * (side * 12.8);
        builder.block(boat, [7.0, 2.2, 2.4], Material::paint([240, 110, 30]));
    }
}

/// Adds a stack that is one container long, `rows` wide and `tiers` high. The stack is one solid,
/// and the containers are drawn just outside it.
pub fn container_stack(builder: &mut Builder, foot: DVec3, rows: u32, tiers: u32) {
    /// The gap on each side of a container, and how far the solid lies inside them all (m).
    const GAP: f64 = 0.03;
    const INSET: f64 = 0.06;
    if tiers == 0 {
        return;
    }
    let size = CONTAINER * DVec3::new(1.0, tiers.into(), rows.into());
    builder.block(
        foot,
        (size - DVec3::new(2.0, 1.0, 2.0) * INSET).into(),
        Material::paint([24, 24, 26]),
    );
    for (row, tier) in (0..rows).flat_map(|row| (0..tiers).map(move |tier| (row, tier))) {
        let offset =
            CONTAINER * DVec3::new(0.0, tier.into(), f64::from(row) + 0.5) - DVec3::Z * size / 2.0;
        let paint = Material::new(Finish::Metal, builder.random.pick(&LIVERIES)).decoration();
        builder.block(foot + offset + DVec3::Y * GAP, (CONTAINER - 2.0 * GAP).into(), paint);
    }
}
