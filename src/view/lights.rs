//! Lists the city's own lights: street lamps, shop fronts, billboards and neon signs.

use glam::{IVec2, Vec3};

use super::lamplight::{REACH, STANDARD_HEIGHT};
use crate::assets::color;
use crate::city::{Finish, Piece, Plan};
use crate::frame::{Light, Skyline};
use crate::math::at_height;
use crate::math::noise::hash;

/// The radiant intensity of a lamp of the standard height, straight down. `LAMP_INTENSITY` in
/// shaders/street_light.wgsl is the same.
pub const LAMP_INTENSITY: Vec3 = Vec3::new(150.0, 96.0, 48.0);
/// The length of shop front that each light stands for, and the light's height (m).
const SHOP_PITCH: f64 = 9.0;
const SHOP_HEIGHT: f64 = 3.2;
const SHOP_INTENSITY: f32 = 26.0;
const SHOP_COLORS: [[u8; 3]; 7] = [
    [255, 214, 160],
    [255, 226, 186],
    [255, 200, 130],
    [226, 240, 255],
    [255, 110, 150],
    [110, 220, 255],
    [255, 236, 210],
];
const POSTER_COLORS: [[u8; 3]; 8] = [
    [255, 44, 52],
    [255, 140, 30],
    [255, 206, 40],
    [30, 214, 150],
    [30, 190, 255],
    [60, 100, 255],
    [190, 70, 255],
    [255, 60, 160],
];
/// The intensity of a sign, for each square metre of it.
const SIGN_INTENSITY: f32 = 5.0;

pub fn of_city(plan: &Plan, skyline: &Skyline) -> Vec<Light> {
    let lamps = plan.lamps.iter().map(|lamp| {
        let (height, scale) = (lamp.height as f32, lamp.height as f32 / STANDARD_HEIGHT);
        let light = Light::spot(
            lamp.head.as_vec3() - Vec3::Y * 0.1,
            LAMP_INTENSITY * scale * scale,
            REACH * height,
            Vec3::NEG_Y,
            -0.3,
        );
        // A floodlight stands for many lamps, and is not drawn as one.
        if scale == 1.0 { light.with_halos(1.0, Vec3::ZERO) } else { light }
    });
    let mut lights: Vec<Light> = lamps.collect();
    for piece in plan.drawn_pieces() {
        match piece.finish {
            Finish::Shops(_) => add_shop_fronts(piece, skyline, &mut lights),
            Finish::Poster => {
                let bounds = piece.shape.bounds();
                let area = (bounds.size().y * bounds.size().with_y(0.0).length()) as f32;
                lights.push(of_sign(
                    bounds.center().as_vec3(),
                    area,
                    poster_color(piece.variation),
                ));
            }
            _ => {}
        }
    }
    lights
}

/// The main colour of a billboard or a hanging sign, in sRGB.
pub fn poster_color(variation: u32) -> [u8; 3] {
    POSTER_COLORS[variation as usize % POSTER_COLORS.len()]
}

/// The light of a glowing sign with this `area` (m²).
pub fn of_sign(center: Vec3, area: f32, tint: [u8; 3]) -> Light {
    let intensity = SIGN_INTENSITY * area.clamp(25.0, 120.0);
    Light {
        radius: 0.5 * area.sqrt(),
        ..Light::point(center, color::linear(tint) * intensity, 1.7 * intensity.sqrt())
    }
}

fn add_shop_fronts(shops: &Piece, skyline: &Skyline, lights: &mut Vec<Light>) {
    for side in shops.shape.as_prism().iter().flat_map(|prism| prism.footprint.sides()) {
        let (count, outward) =
            ((side.length() / SHOP_PITCH).round(), at_height(side.normal(), 0.0).as_vec3());
        for index in 0..count as u32 {
            let on_wall =
                at_height(side.start.lerp(side.end, (f64::from(index) + 0.5) / count), SHOP_HEIGHT)
                    .as_vec3();
            if skyline.height_at(on_wall + outward * skyline.cell) == 0.0 {
                let pick = hash(IVec2::new(on_wall.x as i32, on_wall.z as i32), 0) * 1e3;
                let intensity =
                    color::linear(SHOP_COLORS[pick as usize % SHOP_COLORS.len()]) * SHOP_INTENSITY;
                lights.push(Light::spot(
                    on_wall + outward,
                    intensity,
                    11.0,
                    (outward - Vec3::Y * 0.5).normalize(),
                    -0.7,
                ));
            }
        }
    }
}
