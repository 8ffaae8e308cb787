//! A market square: stalls round a bell tower, under strings of flags that can be hooked.

use glam::{DVec2, DVec3};

use super::builder::Builder;
use super::material::{BRICK, IRON, Material, STONE, WARM_LIGHT, WHITE};
use super::{CORNERS, SIDES, Views, steps};
use crate::city::plan::Mark::{Highlight, Via};
use crate::city::plan::Passage;
use crate::city::{Cable, Form};
use crate::math::at_height;
use crate::world::Layer;

const TOWER_SIDE: f64 = 7.0;
const FLAG_HEIGHT: f64 = 17.0;
const AWNINGS: [[u8; 3]; 4] = [[206, 52, 44], [36, 120, 84], [44, 96, 176], [240, 180, 40]];

pub fn build(builder: &mut Builder) -> Views {
    let (half, height) = (builder.half - 1.5, builder.random.between(40.0, 52.0));
    bell_tower(builder, height);
    for corner in CORNERS.map(DVec2::from) {
        let pole = at_height(corner * half, 0.0);
        builder.column(pole, 0.8, 1.2, STONE);
        builder.column(pole, 0.28, FLAG_HEIGHT + 1.0, Material::paint(WHITE));
        builder.column(pole.with_y(FLAG_HEIGHT + 0.9), 0.45, 0.8, WARM_LIGHT);
        builder.floodlight(pole.lerp(DVec3::ZERO, 0.4).with_y(10.0), 10.0);
        for other in [corner * (TOWER_SIDE / 2.0 - 0.1), corner.perp() * half] {
            let ends =
                [pole, at_height(other, 0.0)].map(|end| builder.point(end.with_y(FLAG_HEIGHT)));
            builder.plan.cables.push(Cable::slack(ends, 1.02 * ends[0].distance(ends[1]), true));
        }
    }
    for side in SIDES {
        for x in steps(6.0 - half.x, half.x - 6.0, (half.x / 3.6) as u32) {
            stall(builder, DVec3::new(x, 0.0, side * (half.y - 6.5)));
        }
        builder.tree([side * (half.x - 4.0), 0.0, 0.0], 4.2);
    }
    let past_the_tower = Passage::new([
        (Via, [-half.x - 10.0, 29.0, -half.y + 4.0]),
        (Highlight, [-12.0, 29.0, 12.0]),
        (Via, [half.x - 4.0, 29.0, half.y + 10.0]),
    ]);
    let ways = [past_the_tower.reversed(), past_the_tower];
    builder.add_passages(ways.iter().flat_map(Passage::mirror_images));
    Views {
        front: [1.0, 0.0, 0.7],
        from: [-half.x - 20.0, 24.0, 9.0],
        heading: DVec3::X,
        anchor: [0.0, height - 1.0, 3.0],
    }
}

/// Adds a brick shaft with an open belfry and a pointed roof.
fn bell_tower(builder: &mut Builder, height: f64) {
    const BELFRY: f64 = 7.0;
    let square = |side: f64, height: f64| [side, height, side];
    builder.block([0.0; 3], square(TOWER_SIDE + 3.0, 0.45), STONE);
    builder.block([0.0; 3], square(TOWER_SIDE + 0.7, 3.5), STONE);
    builder.block([0.0; 3], square(TOWER_SIDE, height), BRICK);
    for y in [0.45 * height, height - 0.4, height + BELFRY] {
        builder.block([0.0, y, 0.0], square(TOWER_SIDE + 1.2, 0.9), STONE);
    }
    for [x, z] in CORNERS {
        let offset = TOWER_SIDE / 2.0 - 0.45;
        builder.block([x * offset, 3.0, z * offset], square(1.3, height - 3.0), BRICK);
        builder.block([x * offset, height, z * offset], square(1.2, BELFRY + 0.2), STONE);
    }
    for y in steps(7.0, height - 6.0, 5) {
        // Each slit runs right through the shaft, and so shows on two walls.
        for (size, material) in [([0.16, 3.2, 1.5], STONE), ([0.2, 2.5, 0.8], IRON)] {
            let [depth, tall, wide] = size;
            let foot = [0.0, y - tall / 2.0, 0.0];
            builder.block(foot, [TOWER_SIDE + depth, tall, wide], material.decoration());
            builder.block(foot, [wide, tall, TOWER_SIDE + depth], material.decoration());
        }
    }
    let bronze = Material::paint([150, 112, 52]).formed(Form::Cone).decoration();
    builder.column([0.0, height + 3.4, 0.0], 1.5, 3.8, bronze);
    builder.block([0.0, height + BELFRY + 0.8, 0.0], square(TOWER_SIDE - 0.6, 3.0), BRICK);
    let roof = Material::paint([104, 168, 148]).formed(Form::Cone).on(Layer::Clutter);
    builder.column([0.0, height + BELFRY + 3.7, 0.0], TOWER_SIDE / 2.0 - 0.3, 10.0, roof);
    builder.grapple_point([0.0, height + BELFRY, 0.0]);
}

/// Adds a table of produce under a striped, pitched awning.
fn stall(builder: &mut Builder, foot: DVec3) {
    let awning = builder.random.pick(&AWNINGS);
    builder.block(foot, [3.4, 1.0, 1.6], Material::paint([150, 110, 70]).on(Layer::Clutter));
    for x in steps(-1.1, 1.1, 2) {
        let produce = builder.random.pick(&[[220, 60, 30], [240, 160, 30], [110, 160, 50]]);
        builder.block(
            foot + DVec3::new(x, 0.98, 0.0),
            [0.9, 0.22, 1.2],
            Material::paint(produce).decoration(),
        );
    }
    for [x, z] in CORNERS {
        builder.column(foot + DVec3::new(x * 1.8, 0.0, z * 1.2), 0.04, 2.55, IRON.decoration());
    }
    for (stripe, x) in steps(-1.68, 1.68, 6).enumerate() {
        let canvas = Material::paint(if stripe % 2 == 0 { awning } else { WHITE }).decoration();
        for side in SIDES {
            builder.beam(
                foot + DVec3::new(x, 3.1, 0.0),
                foot + DVec3::new(x, 2.4, side * 1.5),
                [0.56, 0.04],
                canvas,
            );
        }
    }
}
