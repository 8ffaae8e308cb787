//! A parked saloon.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Mesh;
use super::builder::Paint;

const BODY: Paint = Paint { roughness: 60, ..Paint::TINTED };
const GLASS: Paint = Paint::fixed([14, 20, 24], 20);
const RUBBER: Paint = Paint::fixed([26, 26, 28], 220);
const DARK: Paint = Paint::fixed([8; 3], 255);

pub fn car() -> Mesh {
    // Level outlines from the sills up: the height, the rear, the front and the half width.
    let body = [
        [-0.37, -0.47, 0.47, 0.46],
        [-0.27, -0.5, 0.5, 0.5],
        [-0.04, -0.495, 0.49, 0.5],
        [0.06, -0.47, 0.43, 0.47],
        [0.12, -0.38, 0.24, 0.44],
    ]
    .map(outline);
    let [eaves, roof, crown] =
        [[0.42, -0.26, 0.08, 0.37], [0.48, -0.22, 0.04, 0.32], [0.5, -0.15, -0.03, 0.15]]
            .map(outline);
    let mut mesh = Mesh::default();
    mesh.loft(&body[0], &body[1], |_| RUBBER);
    body[1..].windows(2).for_each(|pair| mesh.loft(&pair[0], &pair[1], |_| BODY));
    // The corners are the pillars.
    mesh.loft(&body[4], &eaves, |side| if side % 3 == 2 { GLASS } else { BODY });
    mesh.loft(&eaves, &roof, |_| BODY);
    mesh.loft(&roof, &crown, |_| BODY);
    mesh.facet(&crown, Vec3::ZERO, BODY);
    mesh.smooth();

    // It stands in for the underside, and for the dark beneath it.
    mesh.cuboid(Vec3::new(-0.44, -0.5, -0.38), Vec3::new(0.44, -0.3, 0.38), DARK);
    for side in [-1.0, 1.0] {
        let pillar =
            [(-0.1, 0.12, 0.445), (-0.08, 0.12, 0.445), (-0.08, 0.42, 0.375), (-0.1, 0.42, 0.375)];
        mesh.facet(&pillar.map(|(x, y, z)| Vec3::new(x, y, z * side)), Vec3::ZERO, RUBBER);
        [-0.3, 0.3].into_iter().for_each(|axle| wheel(&mut mesh, axle, side));
        for seam in [-0.27, -0.09, 0.16] {
            let corners = [(0.0, -0.27), (0.003, -0.27), (0.003, -0.04), (0.0, -0.04)];
            mesh.facet(
                &corners.map(|(x, y)| Vec3::new(seam + x, y, 0.502 * side)),
                Vec3::ZERO,
                RUBBER,
            );
        }
        let mut fitting = |center: [f32; 3], half: [f32; 3], paint: Paint| {
            let center = Vec3::from(center) * Vec3::new(1.0, 1.0, side);
            mesh.cuboid(center - Vec3::from(half), center + Vec3::from(half), paint);
        };
        fitting([0.17, 0.15, 0.47], [0.01, 0.035, 0.05], BODY);
        fitting([-0.06, 0.0, 0.49], [0.018, 0.01, 0.012], RUBBER);
        fitting([-0.23, 0.0, 0.49], [0.018, 0.01, 0.012], RUBBER);
        let mut panel =
            |end: f32, [low, high]: [f32; 2], [inner, outer]: [f32; 2], paint: Paint| {
                let corners = [(low, inner), (low, outer), (high, outer), (high, inner)];
                mesh.facet(&corners.map(|(y, z)| Vec3::new(end, y, z * side)), Vec3::ZERO, paint);
            };
        panel(0.501, [-0.14, -0.06], [0.19, 0.35], Paint::fixed([236, 232, 214], 50));
        panel(0.501, [-0.17, -0.07], [0.0, 0.16], RUBBER);
        panel(-0.502, [-0.13, -0.05], [0.17, 0.35], Paint::fixed([170, 16, 14], 50));
        panel(-0.502, [-0.22, -0.14], [0.0, 0.11], Paint::fixed([220, 216, 190], 150));
    }
    mesh
}

fn wheel(mesh: &mut Mesh, axle: f32, side: f32) {
    let disc = |radius: f32, z: f32| -> [Vec3; 14] {
        std::array::from_fn(|step| {
            let rim = Vec2::from_angle(TAU * step as f32 / 14.0) * Vec2::new(0.073, 0.2) * radius;
            (Vec2::new(axle, -0.3) + rim).max(Vec2::splat(-0.5)).extend(z * side)
        })
    };
    let chrome = Paint::fixed([170, 172, 176], 90);
    for (radius, z, paint) in
        [(1.16, 0.502, DARK), (1.0, 0.505, RUBBER), (0.62, 0.508, chrome), (0.2, 0.511, RUBBER)]
    {
        mesh.facet(&disc(radius, z), Vec3::ZERO, paint);
    }
}

/// A rectangle with rounded corners. Every third side is a straight one.
fn outline([y, rear, front, half]: [f32; 4]) -> [Vec3; 12] {
    let rounding = Vec2::new(0.045, 0.13);
    let centers = [(front, half), (rear, half), (rear, -half), (front, -half)];
    std::array::from_fn(|index| {
        let quarter = (index / 3) as f32 * TAU / 4.0;
        let inward = Vec2::from_angle(quarter + TAU / 8.0).signum();
        let point = Vec2::from(centers[index / 3])
            + (Vec2::from_angle(quarter + (index % 3) as f32 * TAU / 8.0) - inward) * rounding;
        Vec3::new(point.x, y, point.y)
    })
}
