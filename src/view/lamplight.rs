//! Bakes the light of street lamps and shop fronts into a map, for far away and for the qualities that
//! have no list of lights. Each cell holds a light vector: the sum over the lamps of the irradiance,
//! along the direction to each.

use glam::{Vec2, Vec3Swizzles, Vec4};
use half::f16;

use crate::city::{Finish, Plan};
use crate::frame::Skyline;
use crate::math::noise::smoothstep;

/// The height of a lamp of unit intensity (m).
pub const STANDARD_HEIGHT: f32 = 7.7;
/// A lamp's light has faded away at this many times its height from its foot.
pub const REACH: f32 = 3.6;
/// Softens the inverse square, so that a lamp's own post does not flare (m).
const LAMP_RADIUS: f32 = 2.0;
/// The irradiance at the foot of a shop window, and the distance over which it fades (m).
const SHOP_SPILL: f32 = 0.0095;
const SHOP_REACH: f32 = 5.0;
/// A shop's light reaches no higher than this (m).
const SHOP_HEIGHT: f32 = 3.0;

/// The value of `Scene::lamplight`.
pub fn bake(plan: &Plan, skyline: &Skyline) -> Vec<[f16; 4]> {
    // Until the last step, w is the lamps' height times their irradiance.
    let mut sums = vec![Vec4::ZERO; skyline.cells.len()];
    for lamp in &plan.lamps {
        let (head, height) = (lamp.head.as_vec3(), lamp.height as f32);
        let (reach, intensity) = (REACH * height, (height / STANDARD_HEIGHT).powi(2));
        for (index, center) in skyline.cells_in([head.xz() - reach, head.xz() + reach]) {
            // A lamp shines down with a cosine lobe: E = I cos θ_surface cos θ_lamp / d².
            let level: Vec2 = head.xz() - center;
            let squared = level.length_squared() + height * height + LAMP_RADIUS * LAMP_RADIUS;
            let fade = smoothstep(reach, 0.7 * reach, level.length());
            let scale = intensity * fade * height / (squared * squared);
            sums[index] += Vec4::new(level.x, height, level.y, height * head.y) * scale;
        }
    }
    for shop in plan.pieces.iter().filter(|piece| matches!(piece.finish, Finish::Shops(_))) {
        let bounds = shop.shape.bounds().grown(SHOP_REACH.into());
        for (index, center) in
            skyline.cells_in([bounds.min, bounds.max].map(|it| it.xz().as_vec2()))
        {
            let point = crate::math::at_height(center.as_dvec2(), bounds.center().y);
            let gap = shop.shape.nearest_surface(point).distance as f32;
            sums[index] += Vec4::new(0.0, 1.0, 0.0, SHOP_HEIGHT)
                * SHOP_SPILL
                * smoothstep(SHOP_REACH, 0.0, gap);
        }
    }
    let finish =
        |sum: Vec4| sum.with_w(sum.w / sum.y.max(f32::MIN_POSITIVE)).to_array().map(f16::from_f32);
    sums.into_iter().map(finish).collect()
}
