//! Draws the window's icon, the ball on its rope, from signed distance functions.

use glam::{Vec2, Vec4};
use winit::window::Icon;

use crate::assets::Image;
use crate::math::noise::smoothstep;

/// In pixels.
const SIDE: usize = 64;

const NAVY: [f32; 3] = [20.0, 28.0, 48.0];
const CYAN: [f32; 3] = [0.0, 216.0, 255.0];
const IVORY: [f32; 3] = [245.0, 238.0, 225.0];
const ORANGE: [f32; 3] = [245.0, 96.0, 26.0];

pub fn icon() -> Option<Icon> {
    let (ball_centre, rope_direction) = (Vec2::new(0.42, 0.62), Vec2::new(0.6, -0.8));
    let image = Image::from_uv(SIDE, SIDE, |uv| {
        let offset = uv - ball_centre;
        let along = offset.dot(rope_direction);
        // Each of these distances is negative inside its shape.
        let rounded_square = ((uv - 0.5).abs() - 0.32).max(Vec2::ZERO).length() - 0.17;
        let rope = offset.distance(rope_direction * along.max(0.0)) - 0.025;
        // The discs of the eye are each shifted a little further towards the rope.
        let disc = |shift: f32, radius: f32| offset.distance(rope_direction * shift) - radius;
        let layers = [
            (rounded_square, NAVY),
            (rope, CYAN),
            (disc(0.0, 0.27), ORANGE),
            (disc(0.03, 0.17), NAVY),
            (disc(0.07, 0.1), IVORY),
            (disc(0.095, 0.05), NAVY),
        ];
        let coverage = |distance: f32| smoothstep(0.01, -0.01, distance);
        let color = layers.into_iter().fold(Vec4::ZERO, |under, (distance, [red, green, blue])| {
            under.lerp(Vec4::new(red, green, blue, 255.0), coverage(distance))
        });
        color.with_w(255.0 * coverage(rounded_square)).to_array().map(|channel| channel as u8)
    });
    Icon::from_rgba(image.pixels.concat(), SIDE as u32, SIDE as u32).ok()
}
