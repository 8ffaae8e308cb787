//! Projects a sky's diffuse light onto nine spherical harmonics (Ramamoorthi and Hanrahan).

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

use super::panorama::Panorama;

/// For each term, the square of its normalising constant times its band's cosine-lobe factor (1,
/// 2/3 or 1/4). With these folded in, the shader needs only [`basis`].
const WEIGHTS: [f32; 9] = {
    let (linear, square) = (3.0 / (4.0 * PI) * 2.0 / 3.0, 15.0 / (4.0 * PI) / 4.0);
    [1.0 / (4.0 * PI), linear, linear, linear, square, square, square, square / 12.0, square / 4.0]
};

/// Returns coefficients whose dot product with `basis(normal)` is the radiance of a white
/// Lambertian surface.
pub fn diffuse(panorama: &Panorama) -> [Vec3; 9] {
    let mut sums = [DVec3::ZERO; 9];
    for patch in panorama.patches_where(|_| true) {
        for (sum, term) in sums.iter_mut().zip(basis(patch.direction)) {
            *sum += (patch.radiance * (term * patch.solid_angle)).as_dvec3();
        }
    }
    std::array::from_fn(|index| sums[index].as_vec3() * WEIGHTS[index])
}

/// The same terms, in the same order, as `sky_diffuse` in shaders/sky.wgsl.
pub fn basis(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    [1.0, x, y, z, x * y, y * z, z * x, 3.0 * y * y - 1.0, x * x - z * z]
}
