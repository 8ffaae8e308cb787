//! A tower with a hole through it. The hole runs along the site's z, in line with a street.

use glam::{DVec3, UVec2, Vec3Swizzles};

use super::builder::Builder;
use super::material::{Material, WARM_LIGHT, WHITE};
use super::{SIDES, Views, steps};
use crate::city::building::{Building, Footprint};
use crate::city::measures::BAY;
use crate::city::plan::Mark::{Highlight, Via};
use crate::city::plan::Passage;
use crate::city::{Family, rooftop};

/// The widths of the hole and of each leg, and the tower's depth, in bays.
const HOLE_BAYS: u32 = 10;
const LEG_BAYS: u32 = 7;
const DEPTH_BAYS: u32 = 9;

pub fn build(builder: &mut Builder) -> Views {
    let floors =
        [(4, 6), (14, 17), (6, 9)].map(|(least, most)| builder.random.integer(least, most));
    let [podium, legs, crown] = floors;
    // A building's footprint lies along the world's axes.
    let footprint = |x: f64, wide: u32, deep: u32| {
        let bays = builder.direction([wide.into(), 0.0, deep.into()]).abs().xz();
        Footprint {
            center: builder.point([x, 0.0, 0.0]),
            bays: UVec2::new(bays.x as u32, bays.y as u32),
        }
    };
    let (width, leg_x) = (HOLE_BAYS + 2 * LEG_BAYS, BAY * f64::from(HOLE_BAYS + LEG_BAYS) / 2.0);
    let (base, whole) =
        (footprint(0.0, width + 4, DEPTH_BAYS + 4), footprint(0.0, width, DEPTH_BAYS));
    let leg_footprints = SIDES.map(|side| footprint(side * leg_x, LEG_BAYS, DEPTH_BAYS));

    let mut building = Building::new(builder.plan, builder.random.clone(), Family::Cladding);
    building.tint = [222, 232, 244];
    building.shops(base);
    building.tier(base, podium);
    let sill = building.level;
    for leg in leg_footprints {
        building.level = sill;
        building.floors(leg, legs);
    }
    let lintel = building.level;
    building.slab(whole, 0.12);
    let deck = building.tier(whole, crown);
    rooftop::add_equipment(builder.plan, deck, Family::Cladding, &mut builder.random);

    // A coloured frame lines the hole, so that it reads as a target from far down the street.
    let frame = Material::steel(builder.random.pick(&[[186, 58, 46], [214, 156, 44]]));
    let (half_hole, depth) = (BAY * f64::from(HOLE_BAYS) / 2.0, BAY * f64::from(DEPTH_BAYS) + 3.0);
    builder.block([0.0, sill, 0.0], [2.0 * half_hole + 3.0, 1.6, depth], frame);
    builder.block([0.0, lintel - 1.4, 0.0], [2.0 * half_hole + 3.0, 2.9, depth], frame);
    for side in SIDES {
        builder.block(
            [side * (half_hole + 0.3), sill + 0.5, 0.0],
            [2.2, lintel - sill, depth - 0.1],
            frame,
        );
        for x in steps(3.0 - half_hole, half_hole - 3.0, 4) {
            builder.block([x, lintel - 1.5, side * 9.0], [1.0, 0.2, 1.0], WARM_LIGHT);
        }
    }
    let (rib, height) = (Material::steel(WHITE), lintel - sill);
    for z in steps(1.0 - depth / 2.0, depth / 2.0 - 1.0, 4) {
        builder.block([0.0, lintel - 2.0, z], [2.0 * half_hole - 1.0, 0.7, 0.9], rib);
        builder.block([0.0, sill + 1.55, z], [2.0 * half_hole - 2.2, 0.1, 0.8], WARM_LIGHT);
        for side in SIDES {
            builder.block([side * (half_hole - 0.9), sill + 1.5, z], [0.5, height - 3.2, 0.9], rib);
        }
    }
    builder.grapple_point([0.0, lintel - 2.0, 0.0]);
    // The neighbours hide the podium from straight ahead, which is the only way to see through.
    builder.focus_on([-half_hole, sill + 4.0, -depth], [half_hole, deck.min.y, depth]);
    for y in [sill + 14.0, lintel - 20.0] {
        let through = Passage::new([
            (Via, [0.0, y, -18.0]),
            (Highlight, [0.0, y, 0.0]),
            (Via, [0.0, y, 18.0]),
        ]);
        builder.add_passages([through.reversed(), through]);
    }
    Views {
        front: [0.04, 0.0, -1.0],
        from: [0.0, sill.midpoint(lintel), -70.0],
        heading: DVec3::Z,
        anchor: [0.0, lintel - 1.0, -10.0],
    }
}
