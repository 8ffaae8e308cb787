//! The mesh of a person, whose arms and legs the instance's pose swings.

use glam::Vec3;

use super::builder::{Mesh, Paint};
use super::solids::painted_sphere;

/// The shader darkens the skin and the trousers by a different amount for each person.
const SKIN: Paint = Paint::fixed([226, 178, 146], 170);
const TROUSERS: Paint = Paint::fixed([84, 98, 128], 230);
const HAIR: Paint = Paint::fixed([74, 52, 36], 200);
const COAT: Paint = Paint { roughness: 220, ..Paint::TINTED };

pub fn person() -> Mesh {
    let mut mesh = Mesh::default();
    limb(
        &mut mesh,
        0.0,
        &[[-0.06, 0.27, 0.33], [0.1, 0.23, 0.29], [0.3, 0.26, 0.38], [0.36, 0.12, 0.16]],
        COAT,
        0.0,
    );
    for side in [-1.0, 1.0] {
        limb(
            &mut mesh,
            0.16 * side,
            &[[-0.5, 0.14, 0.09], [-0.25, 0.12, 0.11], [0.0, 0.18, 0.16]],
            TROUSERS,
            1.0,
        );
        limb(&mut mesh, 0.42 * side, &[[-0.04, 0.07, 0.06], [0.32, 0.11, 0.09]], COAT, 0.6);
    }
    for (center, paint) in
        [(Vec3::new(0.03, 0.42, 0.0), SKIN), (Vec3::new(-0.03, 0.437, 0.0), HAIR)]
    {
        mesh.append_transformed(&painted_sphere(6, paint), center, Vec3::new(0.42, 0.135, 0.35));
    }
    mesh
}

/// An upright tube of five sides at `z`. Each of `rings` is a height, and the half depth and the half
/// width there. Its foot follows the pose by `swing`, and its top not at all.
fn limb(mesh: &mut Mesh, z: f32, rings: &[[f32; 3]], paint: Paint, swing: f32) {
    let outline = |[y, half_depth, half_width]: [f32; 3]| {
        [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|step| glam::Vec2::from_angle(std::f32::consts::TAU * step / 5.0))
            .map(|it| Vec3::new(it.x * half_depth, y, z + it.y * half_width))
    };
    let mut tube = Mesh::default();
    rings
        .array_windows()
        .for_each(|&[low, high]| tube.loft(&outline(low), &outline(high), |_| paint));
    tube.smooth_normals();
    let [bottom, top] = [rings[0][0], rings[rings.len() - 1][0]];
    for vertex in &mut tube.vertices {
        vertex.paint.flex = (255.0 * swing * (top - vertex.position.y) / (top - bottom)) as u8;
    }
    mesh.append_transformed(&tube, Vec3::ZERO, Vec3::ONE);
}
