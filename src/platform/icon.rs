//! The window's icon: the ball on its rope.

use glam::{Vec2, Vec4};
use winit::window::Icon;

use crate::assets::Image;
use crate::math::noise::smoothstep;

pub fn icon() -> Option<Icon> {
    const SIDE: usize = 64;
    let (ball, along) = (Vec2::new(0.42, 0.62), Vec2::new(0.6, -0.8));
    let image = Image::from_uv(SIDE, SIDE, |uv| {
        let offset = uv - ball;
        let from_rope = offset.distance(along * offset.dot(along).max(0.0));
        let is_ivory = offset.dot(along) * offset.perp_dot(along) > 0.0;
        let layers = [
            ((uv - 0.5).abs() - 0.32).max(Vec2::ZERO).length() - 0.17,
            from_rope - 0.025,
            offset.length() - 0.27,
        ];
        let colors = [
            [20.0, 28.0, 48.0],
            [250.0, 240.0, 220.0],
            if is_ivory { [245.0, 238.0, 225.0] } else { [245.0, 96.0, 26.0] },
        ];
        let cover = |outside: f32| smoothstep(0.01, -0.01, outside);
        let color =
            layers.iter().zip(colors).fold(Vec4::ZERO, |under, (&outside, [red, green, blue])| {
                under.lerp(Vec4::new(red, green, blue, 255.0), cover(outside))
            });
        color.with_w(255.0 * cover(layers[0])).to_array().map(|part| part as u8)
    });
    Icon::from_rgba(image.pixels.concat(), SIDE as u32, SIDE as u32).ok()
}
