//! A park of lawns and trees. It has no walls to hook, so a grove of tall steel trees gives the anchors.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::builder::Builder;
use super::material::{CONCRETE, LAWN, Material};
use super::{CORNERS, Views, steps};
use crate::city::measures::KERB;
use crate::city::plan::Mark::{Highlight, Ring, Via};
use crate::city::plan::Passage;
use crate::math::{at_height, trig};

/// Half the width of the two paths that cross in the middle (m).
const HALF_PATH: f64 = 3.0;
const BRANCHES: u32 = 12;

pub fn build(builder: &mut Builder) -> Views {
    let half = builder.half;
    let tint = builder.random.pick(&[[168, 52, 120], [132, 64, 160]]);
    let tallest = builder.random.between(54.0, 62.0);
    let mut trunks = vec![DVec2::ZERO];
    steel_tree(builder, DVec3::ZERO, tallest, tint);
    for corner in CORNERS.map(DVec2::from) {
        let size = half - HALF_PATH;
        builder.block(
            at_height(corner * (half - size / 2.0), 0.0),
            [size.x, KERB + 0.07, size.y],
            LAWN,
        );
        let spot = corner
            * half
            * DVec2::new(builder.random.between(0.5, 0.62), builder.random.between(0.5, 0.62));
        let height = builder.random.between(34.0, 46.0);
        steel_tree(builder, at_height(spot, 0.0), height, tint);
        builder.stay(
            [0.0, 0.6 * tallest, 0.0],
            at_height(spot, 0.62 * height),
            0.14,
            [210, 200, 190],
        );
        trunks.push(spot);
        for along in [0.3, 0.8] {
            let turned = DVec2::new(corner.x + corner.y, corner.y - corner.x) / 2.0;
            let foot = turned * half * along + turned.perp() * (HALF_PATH - 0.4);
            builder.lamp_post(at_height(foot, 0.0), at_height(-turned.perp(), 0.0));
        }
    }
    for _ in 0..150 {
        let spot = DVec2::new(builder.random.between(-1.0, 1.0), builder.random.between(-1.0, 1.0))
            * (half - 3.0);
        let is_free = trunks.iter().all(|trunk| trunk.distance(spot) > 11.0);
        if is_free && spot.abs().min_element() > HALF_PATH + 3.0 {
            let radius = builder.random.between(3.2, 5.4);
            builder.tree(at_height(spot, 0.0).into(), radius);
            trunks.push(spot);
        }
    }
    let round_the_trunk = Passage::new([
        (Via, [4.0 - half.x, 26.0, 0.0]),
        (Highlight, [-10.0, 26.0, 15.0]),
        (Via, [12.0, 26.0, 15.0]),
        (Ring, [half.x - 8.0, 26.0, 0.0]),
    ]);
    let crosswise = round_the_trunk.mapped(|it| DVec3::new(it.z, it.y, it.x * half.y / half.x));
    builder.add_passages([round_the_trunk, crosswise].iter().flat_map(Passage::mirror_images));
    Views {
        front: [1.0, 0.0, 0.25],
        from: [-half.x - 4.0, 26.0, 7.0],
        heading: DVec3::X,
        anchor: [-2.0, 0.8 * tallest, 0.0],
    }
}

/// Adds a trunk that is hung with plants, under a funnel of steel branches.
fn steel_tree(builder: &mut Builder, foot: DVec3, height: f64, tint: [u8; 3]) {
    let (steel, spread, trunk) = (Material::steel(tint), 0.27 * height, 0.04 * height);
    builder.column(foot, trunk + 1.6, 0.45, CONCRETE);
    builder.column(foot, trunk, 0.93 * height, CONCRETE);
    builder.column(foot.with_y(0.9 * height), 2.0 * trunk, 0.04 * height, Material::paint(tint));
    let around =
        |angle: f64, radius: f64, y: f64| foot + trig::heading(angle) * radius + DVec3::Y * y;
    let step = TAU / f64::from(BRANCHES);
    for angle in steps(0.0, TAU, BRANCHES).skip(1) {
        let profile =
            [(trunk, 0.0), (trunk, 0.6), (0.24 * spread + 0.4, 0.76), (0.55 * spread, 0.9)];
        let stem = profile.map(|(radius, y)| around(angle, radius, y * height));
        builder.polyline(&stem, trig::heading(angle).cross(DVec3::Y), [0.4, 0.45], steel);
        let tips = [-0.5, 0.5].map(|turn| around(angle + turn * step, spread, height));
        tips.into_iter().for_each(|tip| builder.strut(stem[3], tip, 0.35, steel));
        builder.strut(tips[0], tips[1], 0.4, steel);
        builder.strut(stem[3], around(angle + step, 0.55 * spread, 0.9 * height), 0.3, steel);
        builder.block(tips[0], [0.5, 0.5, 0.5], Material::light([255, 130, 230]));
    }
    for (index, y) in (0..).zip(steps(3.0, 0.64 * height, (0.5 * height) as u32)) {
        let radius = builder.random.between(1.6, 2.3);
        builder.foliage(around(2.4 * f64::from(index), 0.8 * trunk, y), radius);
    }
    builder.grapple_point(at_height(foot.xz(), 0.94 * height));
}
