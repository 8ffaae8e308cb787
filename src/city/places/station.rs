//! A railway station. Its arched hall runs along the site's x in line with a street, and is open at
//! both ends, so that the ball can swing through it from rib to rib.

use std::f64::consts::PI;

use glam::DVec3;

use super::builder::Builder;
use super::material::{BRICK, CONCRETE, IRON, Material, PAVING, STONE, WARM_LIGHT};
use super::train::{self, CAR_LENGTH, LIVERIES};
use super::{SIDES, Views, intervals, steps};
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, KERB};
use crate::city::plan::Mark::{Highlight, Ring, Via};
use crate::city::plan::Passage;
use crate::city::{Family, Finish, Form};
use crate::math::trig;

/// Half the hall's width, which is also the radius of its vault (m).
const RADIUS: f64 = 24.0;
/// The height of the walls from which the vault springs (m).
const EAVES: f64 = GROUND_FLOOR + 3.0 * FLOOR;
const FACETS: u32 = 14;
const WING_DEPTH: f64 = 4.0 * BAY;
const COPPER: [u8; 3] = [104, 168, 148];

pub fn build(builder: &mut Builder) -> Views {
    let half = (builder.half.x.min(62.0) / BAY).floor() * BAY - BAY;
    let tint = builder.random.pick(&[[120, 160, 190], [210, 204, 186], [150, 60, 52]]);
    let ribs = (half / 6.0) as u32;
    vault(builder, half, ribs, Material::steel(tint));
    for side in SIDES {
        wing(builder, half, side * (RADIUS + WING_DEPTH / 2.0 - 0.5));
    }
    forecourts(builder, half);
    clock_tower(builder, DVec3::new(4.5 - half - 1.0, 0.0, RADIUS + WING_DEPTH - 3.5));

    for z in [-11.0, 0.0, 11.0] {
        builder.block([0.0, 0.0, z], [2.0 * half - 8.0, 0.45, 4.6], PAVING);
        for edge in SIDES.map(|side| z + side * 2.1) {
            let paint = Material::paint([236, 200, 60]).decoration();
            builder.block([0.0, 0.44, edge], [2.0 * half - 8.2, 0.03, 0.3], paint);
        }
        for x in steps(12.0 - half, half - 12.0, 3) {
            builder.block(
                [x, 0.44, z],
                [2.4, 0.5, 0.6],
                Material::paint([120, 78, 48]).decoration(),
            );
            builder.column([x + 5.0, 0.4, z], 0.07, 4.0, IRON.decoration());
            builder.column([x + 5.0, 4.3, z], 0.3, 0.55, WARM_LIGHT);
            builder.floodlight([x, 9.0, z], 9.0);
        }
        for side in SIDES {
            let middle = DVec3::new(0.0, KERB, z + side * 3.7);
            train::track(builder, middle, half - 4.0);
            for end in SIDES {
                let buffer = Material::paint([190, 40, 36]).decoration();
                builder.block(middle.with_x(end * (half - 4.4)), [0.5, 1.1, 2.2], buffer);
            }
            // Only one track of each pair has a train, so that there is no slot between two.
            if side > 0.0 && builder.random.chance(0.85) {
                let (cars, livery) = (builder.random.integer(3, 4), builder.random.pick(&LIVERIES));
                let room = half - 5.0 - CAR_LENGTH * f64::from(cars) / 2.0;
                let x = builder.random.between(-room, room);
                train::train(builder, middle.with_x(x).with_y(KERB - 0.01), cars, livery);
            }
        }
    }
    let hall = Passage::new([
        (Via, [-half - 4.0, 19.0, 0.0]),
        (Highlight, [8.0 - half, 19.0, 0.0]),
        (Ring, [half - 8.0, 19.0, 0.0]),
        (Via, [half + 4.0, 19.0, 0.0]),
    ]);
    let hall = hall.with_own_anchors();
    builder.add_passages([hall.reversed(), hall]);
    Views {
        front: [-1.0, 0.0, 0.3],
        from: [-half - 26.0, 17.0, 0.0],
        heading: DVec3::X,
        anchor: [-half + 2.0 * half / f64::from(ribs), EAVES + RADIUS, 0.0],
    }
}

/// Adds the ribs, the purlins that join them, and roofing on all but the skylights.
fn vault(builder: &mut Builder, half: f64, ribs: u32, steel: Material) {
    let arc = |x: f64, radius: f64| -> Vec<DVec3> {
        let point = |angle: f64| {
            DVec3::new(x, EAVES + radius * trig::sin(angle), radius * trig::cos(angle))
        };
        steps(0.0, PI, FACETS).map(point).collect()
    };
    for x in steps(-half, half, ribs) {
        let is_end = x.abs() > half - 1.0;
        builder.polyline(
            &arc(x, RADIUS),
            DVec3::X,
            if is_end { [1.6, 2.6] } else { [0.7, 1.6] },
            steel,
        );
        for side in SIDES {
            builder.block([x, 0.0, side * (RADIUS - 0.3)], [1.5, EAVES + 0.3, 2.0], steel);
        }
        if is_end {
            end_truss(builder, &arc(x, RADIUS), &arc(x, RADIUS - 4.0), steel);
        }
        builder.grapple_point([x, EAVES + RADIUS - if is_end { 4.3 } else { 0.8 }, 0.0]);
    }
    let edge = arc(0.0, RADIUS + 0.75);
    for (facet, &[low, high]) in (0_u32..).zip(edge.array_windows()) {
        let along = |point: DVec3, [from, to]: [f64; 2]| [point.with_x(from), point.with_x(to)];
        builder.rolled_beam(along(low, [-half, half]), high - low, [0.5, 0.7], steel);
        let from_ridge = (2 * facet + 1).abs_diff(FACETS) / 2;
        if from_ridge == 1 || from_ridge == 2 {
            for x in steps(-half, half, 4 * ribs) {
                builder.strut(low.with_x(x), high.with_x(x), 0.14, steel.decoration());
            }
            continue;
        }
        let roofing = Material::new(Finish::Metal, COPPER);
        for ends in intervals(-half, half, ribs) {
            builder.rolled_beam(
                along(low.midpoint(high), ends),
                high - low,
                [low.distance(high), 0.25],
                roofing,
            );
        }
    }
}

/// Adds an inner chord to the rib at an end of the hall, with a post under each end of it and a web
/// of diagonals between the two.
fn end_truss(builder: &mut Builder, outer: &[DVec3], inner: &[DVec3], steel: Material) {
    builder.polyline(inner, DVec3::X, [1.5, 0.7], steel);
    for (&[from, to], rib) in inner.array_windows().zip(outer.array_windows::<2>()) {
        for foot in [from, to] {
            builder.rolled_beam([foot, rib[0].midpoint(rib[1])], DVec3::X, [1.4, 0.3], steel);
        }
    }
    for top in [inner[0], inner[inner.len() - 1]] {
        builder.block(top.with_y(0.0), [1.45, EAVES + 0.2, 0.8], steel);
        let across = top.with_z(top.z.signum() * RADIUS);
        builder.rolled_beam([top, across], DVec3::X, [1.4, 0.6], steel);
    }
}

/// Adds the brick offices along one side of the hall.
fn wing(builder: &mut Builder, half: f64, z: f64) {
    let brick = |finish: fn(Family) -> Finish| Material { finish: finish(Family::Brick), ..BRICK };
    builder.block([0.0, 0.0, z], [2.0 * half, GROUND_FLOOR, WING_DEPTH], brick(Finish::Shops));
    builder.block(
        [0.0, GROUND_FLOOR, z],
        [2.0 * half, EAVES - GROUND_FLOOR, WING_DEPTH],
        brick(Finish::Windows),
    );
    for (y, overhang) in [(GROUND_FLOOR, 0.5), (EAVES, 1.2)] {
        let trim = Material { finish: Finish::Deck(Family::Stone), ..STONE };
        builder.block([0.0, y - 0.3, z], [2.0 * half + overhang, 0.7, WING_DEPTH + overhang], trim);
    }
}

/// Plants rows of trees and lamps on whatever ground is left beside the wings.
fn forecourts(builder: &mut Builder, half: f64) {
    const PITCH: f64 = 12.0;
    let rows = (0..).map(|row| RADIUS + WING_DEPTH + 8.0 + PITCH * f64::from(row));
    let last = builder.half.y - 3.0;
    for z in rows.take_while(|&z| z < last).flat_map(|z| [z, -z]) {
        for (index, x) in steps(4.0 - half, half - 4.0, (2.0 * half / PITCH) as u32).enumerate() {
            match index % 3 {
                1 => builder.lamp_post([x, 0.0, z], DVec3::Z * -z.signum()),
                _ => builder.tree([x, 0.0, z], 3.4),
            }
        }
    }
}

fn clock_tower(builder: &mut Builder, foot: DVec3) {
    const SIDE: f64 = 9.0;
    let top = EAVES + FLOOR * f64::from(builder.random.integer(10, 12));
    builder.block(foot, [SIDE, EAVES, SIDE], STONE);
    let shaft = Material { finish: Finish::Windows(Family::Brick), ..BRICK };
    builder.block(foot.with_y(EAVES), [SIDE, top - EAVES, SIDE], shaft);
    for (y, height, extra) in [
        (0.0, 3.0, 0.6),
        (EAVES - 0.3, 0.8, 0.8),
        (top - 11.0, 0.9, 1.0),
        (top - 10.5, 10.0, 0.3),
        (top - 0.8, 1.2, 1.6),
    ] {
        builder.block(foot.with_y(y), [SIDE + extra, height, SIDE + extra], STONE);
    }
    let spire = Material::paint(COPPER).formed(Form::Cone);
    builder.column(foot.with_y(top + 0.3), SIDE / 2.0 + 0.3, 15.0, spire.decoration());
    builder.column(foot.with_y(top), 1.6, 9.0, CONCRETE);
    builder.grapple_point(foot.with_y(top + 0.4) - DVec3::X * 5.0);
    let middle = foot.with_y(top - 5.4);
    for axis in [DVec3::X, DVec3::Z] {
        let through = |depth: f64, offset: DVec3| {
            SIDES.map(|side| middle + offset + axis * side * (SIDE / 2.0 + depth))
        };
        let hand = |angle: f64| trig::raised(axis.cross(DVec3::Y), angle);
        // A dial is round, so it is made of narrow bars that cross at its middle.
        for angle in steps(0.0, PI, 8).skip(1) {
            builder.rolled_beam(
                through(0.2, DVec3::ZERO),
                hand(angle),
                [7.4, 1.48],
                IRON.decoration(),
            );
            builder.rolled_beam(
                through(0.3, DVec3::ZERO),
                hand(angle),
                [6.6, 1.32],
                Material::light([255, 244, 214]),
            );
        }
        for (angle, length) in [(0.5, 2.9), (2.6, 2.0)] {
            builder.rolled_beam(
                through(0.45, hand(angle) * (length / 2.0)),
                hand(angle),
                [length, 0.3],
                IRON.decoration(),
            );
        }
    }
}
