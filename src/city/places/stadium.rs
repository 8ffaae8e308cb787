//! A stadium: an oval bowl of stands under one great arch, which gives a swing across the whole pitch.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::builder::Builder;
use super::material::{CONCRETE, GLASS, LAWN, Material, WARM_LIGHT, WHITE};
use super::{CORNERS, SIDES, Views, intervals, steps};
use crate::city::measures::KERB;
use crate::city::plan::Mark::{Highlight, Ring, Via};
use crate::city::plan::piece::Tint;
use crate::city::plan::{Passage, Position};
use crate::math::{at_height, trig};

const SECTORS: u32 = 28;
const TIERS: u32 = 8;
/// The depth and the height of one tier of the stands (m).
const RUN: f64 = 2.3;
const RISE: f64 = 1.9;
const WALL_TOP: f64 = 22.0;
const TURF: f64 = KERB + 0.06;

/// The point at `angle` round a rounded oval that lies `inset` inside `half`.
fn on_oval(half: DVec2, inset: f64, angle: f64) -> DVec2 {
    // Between an ellipse and a superellipse, which leaves room for the pitch's corners.
    let circle = DVec2::new(trig::cos(angle), trig::sin(angle));
    let squared = circle * circle;
    circle * (half - inset) * 0.5 * (1.0 + 1.0 / squared.length().sqrt())
}

pub fn build(builder: &mut Builder) -> Views {
    let half = builder.half.min(DVec2::new(96.0, 62.0)) - 3.0;
    let seats = builder.random.pick(&[[196, 36, 40], [32, 76, 170], [236, 150, 24]]);
    let step = TAU / f64::from(SECTORS);
    for (index, angles) in (0..).zip(intervals(-step / 2.0, TAU - step / 2.0, SECTORS)) {
        // A gap at each end is the way in from the street.
        if index % (SECTORS / 2) != 0 {
            stand(builder, half, angles, if index % 7 == 0 { WHITE } else { seats });
        }
        canopy(builder, half, angles);
    }
    let field = half - RUN * f64::from(TIERS) - 1.0;
    pitch(builder, field);
    let crown = arch(builder, half);
    builder.add_passages(lap(half).at(Position::Finish).mirror_images());
    Views {
        front: [0.5, 0.0, 1.0],
        from: [0.45 * half.x, 40.0, -half.y],
        heading: DVec3::new(-0.45 * half.x, 0.0, half.y).normalize(),
        anchor: crown.into(),
    }
}

/// Once round above the roof, and then down to the centre spot.
fn lap(half: DVec2) -> Passage {
    const STEPS: u32 = 14;
    const HEIGHT: f64 = WALL_TOP + 19.0;
    let round = (0..=STEPS).map(|step| {
        let mark = match step {
            8 => Highlight,
            2 | 5 | 11 | 14 => Ring,
            _ => Via,
        };
        let angle = TAU * (f64::from(step) + 2.0) / 12.0;
        (mark, at_height(on_oval(half, -3.0, angle), HEIGHT))
    });
    let down = [
        (Via, [-0.8 * half.x, HEIGHT, 0.4 * half.y]),
        (Via, [-0.6 * half.x, 36.0, -0.15 * half.y]),
        (Ring, [0.0, 15.0, -0.1 * half.y]),
    ];
    Passage::new(round.chain(down.map(|(mark, point)| (mark, point.into()))))
}

/// Adds one sector of the stands, with the outer wall behind it.
fn stand(builder: &mut Builder, half: DVec2, [from, to]: [f64; 2], seats: Tint) {
    let mut ring = |outer: f64, inner: f64, heights: [f64; 2], material: Material| {
        let corners = [(outer, from), (outer, to), (inner, to), (inner, from)];
        builder.prism(
            &corners.map(|(inset, angle)| on_oval(half, inset, angle).into()),
            heights,
            material,
        );
    };
    ring(0.0, 1.1, [0.0, WALL_TOP - 3.5], CONCRETE);
    for y in [6.0, 11.0] {
        ring(-0.3, 0.2, [y, y + 3.0], Material::steel(seats));
    }
    // The concourse is glazed at street level, under a lit canopy.
    ring(-0.12, 0.2, [0.9, 4.2], GLASS.decoration());
    ring(-2.2, 0.1, [4.5, 4.8], Material::steel(WHITE).decoration());
    ring(-0.2, 0.15, [15.4, 17.2], GLASS.decoration());
    let tiers =
        (0..TIERS).map(|tier| (1.0 + RUN * f64::from(tier), RISE * f64::from(TIERS - tier)));
    tiers.clone().for_each(|(inset, top)| ring(inset, inset + RUN + 0.05, [0.0, top], CONCRETE));
    let [start, end] = [from, to].map(|angle| at_height(on_oval(half, -2.2, angle), 4.65));
    builder.strut(start.lerp(end, 0.15), end.lerp(start, 0.15), 0.2, WARM_LIGHT);
    for (inset, top) in tiers {
        for (depth, height) in [(0.45, 1.3), (1.15, 0.85), (1.85, 0.4)] {
            let [start, end] = [from, to]
                .map(|it| at_height(on_oval(half, inset + depth, it), top + height / 2.0 - 0.02));
            let bench = Material::paint(seats).formed(crate::city::Form::Crowd).decoration();
            builder.beam(
                start.move_towards(end, 0.7),
                end.move_towards(start, 0.7),
                [0.55, height],
                bench,
            );
        }
    }
}

/// Adds one sector of the roof over the stands, and the mast that carries it.
fn canopy(builder: &mut Builder, half: DVec2, [from, to]: [f64; 2]) {
    const DEPTH: f64 = 11.0;
    let steel = Material::steel(WHITE);
    let at = |inset: f64, angle: f64, y: f64| at_height(on_oval(half, inset, angle), y);
    let corners = [(-1.5, from), (-1.5, to), (DEPTH, to), (DEPTH, from)];
    let outline = corners.map(|(inset, angle)| on_oval(half, inset, angle).into());
    builder.prism(&outline, [WALL_TOP, WALL_TOP + 0.5], steel);
    let peak = at(-2.6, from, WALL_TOP + 8.0);
    builder.strut(at(-0.2, from, -0.3), peak, 0.9, steel);
    builder.beam(at(-2.0, from, WALL_TOP), at(DEPTH, from, WALL_TOP), [0.5, 1.4], steel);
    builder.stay(peak, at(DEPTH - 1.0, from, WALL_TOP + 0.4), 0.14, WHITE);
    let lights = [from, to].map(|angle| at(DEPTH - 0.5, angle, WALL_TOP - 0.25));
    builder.beam(
        lights[0].lerp(lights[1], 0.25),
        lights[0].lerp(lights[1], 0.75),
        [0.6, 0.6],
        Material::light([255, 250, 236]),
    );
}

/// Adds the grass in mown stripes, with its markings and goals.
fn pitch(builder: &mut Builder, field: DVec2) {
    let (half, paint) = (field * DVec2::new(0.8, 0.72), Material::paint(WHITE).decoration());
    for (index, [from, to]) in intervals(-field.x, field.x, 14).enumerate() {
        let tint = if index % 2 == 0 { [255, 255, 255] } else { [200, 232, 200] };
        builder.block(
            [from.midpoint(to), 0.0, 0.0],
            [to - from, TURF, 2.0 * field.y],
            Material { tint, ..LAWN },
        );
    }
    let mut mark = |points: &[DVec2]| {
        let points: Vec<DVec3> = points.iter().map(|&point| at_height(point, TURF)).collect();
        points.array_windows().for_each(|&[from, to]| builder.beam(from, to, [0.25, 0.04], paint));
    };
    mark(&[0, 1, 2, 3, 0].map(|corner| DVec2::from(CORNERS[corner]) * half));
    mark(&SIDES.map(|side| DVec2::Y * (side * half.y)));
    mark(
        &steps(0.0, TAU, 20)
            .map(|it| DVec2::new(trig::cos(it), trig::sin(it)) * 0.3 * half.y)
            .collect::<Vec<_>>(),
    );
    for end in SIDES {
        mark(
            &[[1.0, -0.6], [0.7, -0.6], [0.7, 0.6], [1.0, 0.6]]
                .map(|it| DVec2::from(it) * half * end),
        );
    }
    for end in SIDES {
        let goal = [[0.0, -3.66], [2.6, -3.66], [2.6, 3.66], [0.0, 3.66]]
            .map(|[y, z]| [end * half.x, y, z]);
        goal.array_windows().for_each(|&[from, to]| builder.strut(from, to, 0.14, paint));
    }
    for x in steps(-half.x, half.x, 2) {
        builder.floodlight([x, 26.0, 0.0], 26.0);
    }
}

/// Adds a leaning lattice arch from end to end, and returns its crown.
fn arch(builder: &mut Builder, half: DVec2) -> DVec3 {
    const SEGMENTS: u32 = 20;
    let (height, lean) = (builder.random.between(74.0, 88.0), builder.random.between(0.1, 0.25));
    let point = |t: f64| {
        let y = height * (1.0 - t * t) - 0.5;
        DVec3::new(t * (half.x - 3.0), y, lean * (y - height))
    };
    let points: Vec<DVec3> = steps(-1.0, 1.0, SEGMENTS).map(point).collect();
    builder.polyline(&points, DVec3::Z, [3.6, 3.6], Material::lattice(WHITE));
    builder.polyline(&points, DVec3::Z, [1.5, 1.5], Material::steel(WHITE).decoration());
    for t in steps(-0.6, 0.6, 6) {
        builder.grapple_point(point(t) - DVec3::Y * 1.9);
        for side in SIDES {
            let angle = side * TAU * (0.25 - 0.17 * t);
            builder.stay(
                point(t),
                at_height(on_oval(half, 9.0, angle), WALL_TOP + 0.3),
                0.16,
                WHITE,
            );
        }
    }
    point(0.0)
}
