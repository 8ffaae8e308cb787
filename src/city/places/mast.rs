//! A guyed radio mast on a lawn. Its guys slope down every way, and each of them can be hooked.

use glam::DVec3;

use super::builder::Builder;
use super::material::{BRICK, CONCRETE, LAWN, Material, WARNING_LIGHT, WHITE};
use super::{CORNERS, SIDES, Views, intervals};
use crate::city::measures::KERB;
use crate::city::plan::{Passage, Position};

const WIDTH: f64 = 4.6;
const BANDS: u32 = 7;
const RED: [u8; 3] = [206, 52, 40];

pub fn build(builder: &mut Builder) -> Views {
    let (half, height) = (builder.half, builder.random.between(170.0, 215.0));
    builder.block([0.0; 3], [2.0 * half.x, KERB + 0.06, 2.0 * half.y], LAWN);
    builder.block([0.0; 3], [8.0, 1.5, 8.0], CONCRETE);
    for (band, [low, high]) in (0..).zip(intervals(1.4, height, BANDS)) {
        let tint = if band % 2 == 0 { RED } else { WHITE };
        builder.block([0.0, low, 0.0], [WIDTH, high - low + 0.02, WIDTH], Material::lattice(tint));
        if band % 2 == 0 {
            platform(builder, high);
        }
        for [x, z] in CORNERS.into_iter().filter(|_| band > 0) {
            let head = [x * WIDTH / 2.0 * 0.9, high - 1.0, z * WIDTH / 2.0 * 0.9];
            let reach = if band < BANDS / 2 + 1 { 0.62 } else { 0.92 };
            builder.stay(head, [x * reach * half.x, 1.6, z * reach * half.y], 0.2, [190, 194, 198]);
        }
    }
    builder.column([0.0, height, 0.0], 0.8, 16.0, Material::paint(WHITE));
    builder.column([0.0, height + 15.9, 0.0], 0.5, 1.0, WARNING_LIGHT);
    for [x, z] in CORNERS {
        for reach in [0.62, 0.92] {
            builder.block([x * reach * half.x, 0.0, z * reach * half.y], [3.2, 1.8, 3.2], CONCRETE);
        }
        for along in [0.15, 0.45] {
            let radius = builder.random.between(3.0, 4.6);
            builder.tree([x * along * half.x, 0.0, z * 0.88 * half.y], radius);
            builder.tree([x * 0.88 * half.x, 0.0, z * along * half.y], radius);
        }
    }
    builder.block([16.0, 0.0, 0.0], [12.0, 4.6, 8.0], BRICK);
    builder.block([16.0, 4.5, 0.0], [12.6, 0.4, 8.6], CONCRETE);
    builder.block([6.2, 3.4, 0.0], [8.0, 0.6, 0.6], Material::lattice(WHITE).decoration());
    builder.lamp_post([16.0, 0.0, 6.0], DVec3::Z);
    let platform = 1.4 + (height - 1.4) * 3.0 / f64::from(BANDS);
    let descent = Passage::spiral(half.min_element() - 4.0, [0.86 * height, 42.0], 21, 5);
    builder.add_passages(descent.at(Position::Start).mirror_images());
    Views {
        front: [1.0, 0.0, 0.4],
        from: [-56.0, platform - 22.0, 9.0],
        heading: DVec3::X,
        anchor: [0.0, platform - 2.0, 0.0],
    }
}

/// Adds a round platform at height `y`, with aerials round its edge and drums beneath it.
fn platform(builder: &mut Builder, y: f64) {
    const RADIUS: f64 = 5.6;
    let white = Material::paint(WHITE).decoration();
    builder.column([0.0, y - 0.2, 0.0], RADIUS, 0.4, Material::paint([150, 154, 158]));
    let rim = |step: u32| {
        crate::math::trig::heading(f64::from(step) * std::f64::consts::FRAC_PI_4) * (RADIUS - 0.2)
    };
    for step in 0..8 {
        builder.railing(rim(step).with_y(y + 0.2), rim(step + 1).with_y(y + 0.2), WHITE);
        builder.column(rim(step).with_y(y - 0.8), 0.25, 3.2, white);
    }
    for side in SIDES {
        builder.column([side * 3.3, y - 5.0, 0.0], 1.05, 2.4, white);
        builder.column([0.0, y + 0.2, side * 4.0], 0.3, 0.7, WARNING_LIGHT);
    }
    builder.grapple_point([0.0, y - 0.2, 4.0]);
}
