//! The mesh of a saloon car, in the unit cube and facing +x.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::builder::{Mesh, Paint};

pub const BODY: Paint = Paint { roughness: 56, ..Paint::TINTED };
pub const GLASS: Paint = Paint::fixed([10, 18, 24], 8);
pub const RUBBER: Paint = Paint::fixed([26, 26, 28], 220);
pub const DARK: Paint = Paint::fixed([8; 3], 255);
pub const ALLOY: Paint = Paint::fixed([176, 178, 182], 90);
pub const HEAD_LAMP: Paint = Paint { glow: 255, ..Paint::fixed([236, 236, 226], 30) };
pub const TAIL_LAMP: Paint = Paint { glow: 200, ..Paint::fixed([190, 14, 10], 80) };

const AXLES: [f32; 2] = [-0.29, 0.305];
const AXLE_HEIGHT: f32 = -0.295;
/// A wheel's radius along x and along y. They differ because the car is drawn three times as long
/// as it is high.
const WHEEL_RADII: Vec2 = Vec2::new(0.071, 0.205);
const ARCH_TO_WHEEL: f32 = 1.16;
const SILL_HEIGHT: f32 = -0.37;

/// The body's cross-sections from tail to nose. Each is x, the height of the waistline, the height
/// of the top, and the half width.
const PROFILE: [[f32; 4]; 14] = [
    [-0.5, 0.02, 0.06, 0.39],
    [-0.485, 0.1, 0.15, 0.455],
    [-0.44, 0.13, 0.18, 0.485],
    [-0.37, 0.135, 0.2, 0.5],
    [-0.31, 0.13, 0.34, 0.5],
    [-0.23, 0.125, 0.46, 0.5],
    [-0.09, 0.115, 0.5, 0.5],
    [-0.07, 0.115, 0.5, 0.5],
    [0.05, 0.105, 0.46, 0.5],
    [0.14, 0.1, 0.31, 0.5],
    [0.215, 0.09, 0.15, 0.5],
    [0.41, 0.02, 0.08, 0.485],
    [0.475, -0.04, 0.01, 0.445],
    [0.5, -0.1, -0.06, 0.37],
];
/// The ranges of x that are glass, on the sides and then on top.
const SIDE_WINDOWS: [[f32; 2]; 2] = [[-0.31, -0.09], [-0.07, 0.215]];
const WINDSCREENS: [[f32; 2]; 2] = [[-0.37, -0.23], [0.05, 0.215]];

pub fn car() -> Mesh {
    let mut mesh = body();
    // This dark box stands in for the underside and its shadow.
    mesh.cuboid(Vec3::new(-0.45, -0.499, -0.39), Vec3::new(0.44, -0.05, 0.39), DARK);
    for side in [-1.0, 1.0] {
        AXLES.into_iter().for_each(|axle| wheel(&mut mesh, axle, side));
        fittings(&mut mesh, side);
    }
    mesh
}

fn body() -> Mesh {
    let round_arches = AXLES.into_iter().flat_map(|axle| {
        (0..=5)
            .map(move |step| axle + ARCH_TO_WHEEL * WHEEL_RADII.x * (PI * step as f32 / 5.0).cos())
    });
    let mut section_positions: Vec<f32> =
        PROFILE.iter().map(|row| row[0]).chain(round_arches).collect();
    section_positions.sort_by(f32::total_cmp);

    let mut mesh = Mesh::default();
    for ends in section_positions.windows(2) {
        let is_in = |spans: [[f32; 2]; 2]| {
            spans.iter().any(|&[from, to]| (from..to).contains(&ends[0].midpoint(ends[1])))
        };
        // The strips are numbered up one side of the car and down the other. The last is the floor.
        mesh.loft(&section(ends[0]), &section(ends[1]), |strip| match strip {
            3 | 8 if is_in(SIDE_WINDOWS) => GLASS,
            3 | 8 if (-0.1..-0.06).contains(&ends[0]) => RUBBER,
            5 | 6 if is_in(WINDSCREENS) => GLASS,
            12 => DARK,
            _ => BODY,
        });
    }
    for end in [-0.5, 0.5] {
        mesh.facet(&section(end), Vec3::ZERO, BODY);
    }
    mesh.smooth_normals();
    mesh
}

/// The outline across the car at `x`.
fn section(x: f32) -> [Vec3; 13] {
    let next = PROFILE.iter().position(|row| row[0] >= x).unwrap_or(0).max(1);
    let [from, to] = [PROFILE[next - 1], PROFILE[next]].map(glam::Vec4::from);
    let [_, waist, top, half] = from.lerp(to, (x - from.x) / (to.x - from.x)).to_array();
    let over_wheel = |axle: f32| {
        let rise = 1.0 - ((x - axle) / (ARCH_TO_WHEEL * WHEEL_RADII.x)).powi(2);
        if rise > 1e-3 {
            AXLE_HEIGHT + ARCH_TO_WHEEL * WHEEL_RADII.y * rise.sqrt()
        } else {
            SILL_HEIGHT
        }
    };
    let sill = AXLES.map(over_wheel).into_iter().fold(SILL_HEIGHT, f32::max);
    // The cabin leans in as it rises.
    let lean = 0.55 * (top - waist);
    let side = [
        (sill, 0.965),
        ((-0.2_f32).max(sill + 0.02), 1.0),
        (waist - 0.05, 0.985),
        (waist, 0.93),
        (waist.max(top - 0.06) + 0.005, 0.92 - lean),
        (top - 0.02, 0.83 - lean),
        (top, 0.0),
    ];
    std::array::from_fn(|index| {
        let (y, width_fraction) = side[index.min(12 - index)];
        Vec3::new(x, y, half * width_fraction * if index > 6 { -1.0 } else { 1.0 })
    })
}

fn wheel(mesh: &mut Mesh, axle: f32, side: f32) {
    let point = |turns: f32, radius: f32, z: f32| {
        (Vec2::new(axle, AXLE_HEIGHT) + Vec2::from_angle(TAU * turns) * WHEEL_RADII * radius)
            .extend(z * side)
    };
    let disc = |radius: f32, z: f32| -> [Vec3; 14] {
        std::array::from_fn(|step| point(step as f32 / 14.0, radius, z))
    };
    mesh.loft(&disc(1.0, 0.38), &disc(1.0, 0.48), |_| RUBBER);
    for (radius, z, paint) in [(1.0, 0.48, RUBBER), (0.7, 0.484, ALLOY)] {
        mesh.facet(&disc(radius, z), Vec3::ZERO, paint);
    }
    // Dark patches make the gaps between five spokes.
    for gap in (0..5).map(|gap| gap as f32 / 5.0 + axle) {
        let corners = [(0.0, 0.2), (-0.065, 0.58), (0.0, 0.62), (0.065, 0.58)];
        let corners = corners.map(|(turns, radius)| point(gap + turns, radius, 0.488));
        mesh.facet(&corners, Vec3::ZERO, DARK);
    }
}

/// Adds one side's mirror, door seams and handles, and its half of the lights and number plates.
fn fittings(mesh: &mut Mesh, side: f32) {
    let mirror = Vec3::new(0.15, 0.14, 0.47 * side);
    let half = Vec3::new(0.008, 0.028, 0.045);
    mesh.cuboid(mirror - half, mirror + half, BODY);

    let mut on_flank = |[back, front]: [f32; 2], [low, high]: [f32; 2], paint: Paint| {
        let corners = [(back, low), (front, low), (front, high), (back, high)];
        mesh.facet(&corners.map(|(x, y)| Vec3::new(x, y, 0.501 * side)), Vec3::ZERO, paint);
    };
    for seam in [-0.08, 0.19] {
        on_flank([seam, seam + 0.002], [-0.33, 0.05], DARK);
    }
    for handle in [-0.25, -0.06] {
        on_flank([handle, handle + 0.035], [0.005, 0.025], ALLOY);
    }

    let mut on_end = |x: f32, [low, high]: [f32; 2], [inner, outer]: [f32; 2], paint: Paint| {
        let corners = [(low, inner), (low, outer), (high, outer), (high, inner)];
        mesh.facet(&corners.map(|(y, z)| Vec3::new(x, y, z * side)), Vec3::ZERO, paint);
    };
    let plate = Paint::fixed([220, 216, 190], 150);
    on_end(0.501, [-0.185, -0.105], [0.0, 0.365], DARK);
    on_end(0.502, [-0.17, -0.115], [0.2, 0.35], HEAD_LAMP);
    on_end(0.501, [-0.37, -0.27], [0.0, 0.33], RUBBER);
    on_end(0.502, [-0.29, -0.22], [0.0, 0.12], plate);
    on_end(-0.501, [-0.09, -0.01], [0.16, 0.385], TAIL_LAMP);
    on_end(-0.501, [-0.37, -0.29], [0.0, 0.37], RUBBER);
    on_end(-0.501, [-0.17, -0.09], [0.0, 0.12], plate);
}
