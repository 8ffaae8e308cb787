//! Railway tracks and trains, which run along the site's x.

use glam::DVec3;

use super::builder::Builder;
use super::material::{CONCRETE, GLASS, IRON, Material, WARM_LIGHT};
use super::{SIDES, steps};
use crate::city::Finish;
use crate::city::plan::piece::Tint;

pub const CAR_LENGTH: f64 = 17.0;
pub const LIVERIES: [Tint; 4] = [[190, 40, 36], [30, 86, 150], [226, 170, 30], [30, 112, 80]];
const HALF_GAUGE: f64 = 0.72;

/// Adds ballast, sleepers and rails on a floor, for `half_length` each way from `middle`.
pub fn track(builder: &mut Builder, middle: DVec3, half_length: f64) {
    let ballast = Material { tint: [104, 96, 90], ..CONCRETE }.decoration();
    builder.block(middle - DVec3::Y * 0.03, [2.0 * half_length, 0.06, 2.76], ballast);
    for x in steps(0.3 - half_length, half_length - 0.3, (2.0 * half_length / 1.1) as u32) {
        let timber = Material::paint([150, 136, 118]).decoration();
        builder.block(middle + DVec3::new(x, -0.02, 0.0), [0.3, 0.1, 2.4], timber);
    }
    for side in SIDES {
        let rail = Material::paint([96, 70, 58]).decoration();
        builder.block(
            middle + DVec3::new(0.0, 0.05, side * HALF_GAUGE),
            [2.0 * half_length, 0.14, 0.09],
            rail,
        );
    }
}

/// Adds a train of `cars` whose middle stands at `middle`.
pub fn train(builder: &mut Builder, middle: DVec3, cars: u32, livery: Tint) {
    let (body, silver) = (Material::new(Finish::Gloss, livery), Material::paint([206, 208, 210]));
    let half_length = CAR_LENGTH * f64::from(cars) / 2.0;
    // One dark solid runs under and between the cars, so that the ball cannot wedge there.
    builder.block(middle, [2.0 * half_length - 2.0, 3.4, 2.3], Material::paint([34, 34, 36]));
    for x in steps(CAR_LENGTH / 2.0 - half_length, half_length - CAR_LENGTH / 2.0, cars - 1) {
        let (at, length) =
            (|dx: f64, y: f64| middle + DVec3::new(x + dx, y, 0.0), CAR_LENGTH - 0.7);
        builder.block(at(0.0, 0.95), [length, 2.6, 2.9], body);
        roof(builder, at(0.0, 3.5), length - 0.4);
        builder.block(at(0.0, 1.65), [length + 0.02, 0.18, 2.92], silver.decoration());
        builder.block(at(0.0, 2.15), [length + 0.04, 0.95, 2.2], GLASS.decoration());
        for dx in [-6.9, -2.1, 0.0, 2.1, 6.9] {
            builder.block(at(dx, 2.15), [1.7, 0.95, 2.94], GLASS.decoration());
        }
        for end in SIDES {
            builder.block(at(end * 4.5, 1.0), [1.7, 2.25, 2.95], silver.decoration());
            builder.block(at(end * 4.5, 2.15), [1.2, 0.85, 2.98], GLASS.decoration());
            builder.block(at(end * 5.6, 0.2), [3.2, 0.7, 2.6], IRON.decoration());
        }
    }
    for [end, side] in super::CORNERS {
        let lamp = middle + DVec3::new(end * (half_length - 0.35), 1.25, side * 0.9);
        builder.block(lamp, [0.1, 0.25, 0.35], WARM_LIGHT);
    }
}

/// Adds a car's ribbed roof, with sloping shoulders and two air conditioners.
fn roof(builder: &mut Builder, foot: DVec3, length: f64) {
    let grey = Material::paint([132, 136, 142]);
    let at = |x: f64, y: f64, z: f64| foot + DVec3::new(x, y, z);
    builder.block(foot, [length, 0.4, 1.8], grey);
    for side in SIDES {
        let shoulder = SIDES.map(|end| at(end * (length / 2.0 - 0.02), 0.1, side * 1.08));
        builder.rolled_beam(shoulder, DVec3::new(0.0, -0.6, side), [0.66, 0.24], grey.decoration());
        let unit = Material::paint([206, 208, 210]).decoration();
        builder.block(at(side * 3.8, 0.35, 0.0), [2.6, 0.35, 1.4], unit);
        for x in SIDES.map(|fan| side * 3.8 + fan * 0.62) {
            builder.column(at(x, 0.68, 0.0), 0.48, 0.05, IRON.decoration());
        }
    }
    for z in steps(-0.75, 0.75, 5) {
        builder.block(at(0.0, 0.38, z), [length - 0.6, 0.07, 0.08], grey.decoration());
    }
}
