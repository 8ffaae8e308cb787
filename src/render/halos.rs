//! Makes the sprites of the glare round lamps, which keeps a lamp in sight long after its mesh is too
//! small to draw.

use glam::Vec3;

use crate::assets::color;
use crate::frame::{Light, Sprite};
use crate::math::noise::smoothstep;

/// Halos are drawn out to this distance (m).
pub const RANGE: f32 = 650.0;
/// A halo smaller than this would flicker, so it is drawn this large and fainter (pixels).
const MIN_RADIUS: f32 = 2.2;
const GLOW: f32 = 4.5;

/// `strength` is how far the city's lights are on.
pub fn of(
    light: &Light,
    eye: Vec3,
    pixel_angle: f32,
    strength: f32,
) -> impl Iterator<Item = Sprite> {
    let (view, distance) = (eye - light.position).normalize_and_length();
    // A street lamp's glare shows from above too, and a head lamp's only from the front.
    let facing =
        if light.cutoff < 0.0 { 1.0 } else { smoothstep(-0.1, 0.6, view.dot(light.direction)) };
    let radius = light.halo_radius.max(MIN_RADIUS * pixel_angle * distance);
    let glow = GLOW * strength * facing * light.halo_radius / radius
        * smoothstep(RANGE, 0.7 * RANGE, distance);
    let [red, green, blue] = color::encode(light.intensity / light.intensity.max_element());
    // The sprite stands in front of the lamp, so that the lamp's own housing does not cut into it.
    let (center, spread) = (light.position + view * radius, light.halo_spread);
    let count = if glow <= 0.0 { 0 } else { 1 + usize::from(spread != Vec3::ZERO) };
    [spread, -spread].into_iter().take(count).map(move |step| Sprite {
        center: center + step,
        radius,
        glow,
        color: [red, green, blue, 0],
    })
}
