// Dust, spray and the trail: soft discs that face the eye.

// Mirrors `frame::Sprite`.
struct Sprite {
    @location(0) center: vec3f,
    @location(1) radius: f32,
    @location(2) glow: f32,
    // An sRGB colour, and the opacity.
    @location(3) color: vec4f,
}

struct SpriteFragment {
    @builtin(position) clip: vec4f,
    // Runs from -1 to 1 across the quad.
    @location(0) corner: vec2f,
    // The colour at the centre, with premultiplied alpha.
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_sprite(@builtin(vertex_index) index: u32, sprite: Sprite) -> SpriteFragment {
    // The distances from the eye over which a sprite fades in, so that it never fills the view (m).
    const NEAR_FADE = vec2f(0.5, 3.0);

    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let outward = normalize(camera.right) * corner.x + normalize(camera.up) * corner.y;
    let clip = world_to_clip(sprite.center + outward * sprite.radius);
    let light = shade_unoriented(lighting_at(sprite.center, UP)) * sprite.color.a + sprite.glow;
    let color = vec4f(srgb_to_linear(sprite.color.rgb) * light, sprite.color.a);
    let near_fade = fade_in(NEAR_FADE, distance(sprite.center, camera.eye));
    return SpriteFragment(clip, corner, color * near_fade);
}

@fragment
fn fragment_sprite(in: SpriteFragment) -> SceneOutput {
    // How fast the glare of a sprite that only adds light falls away from its bright core.
    const CORE_FALLOFF = 16.0;

    let squared = dot(in.corner, in.corner);
    let glare = select(1.0, 2.0 / square(1.0 + CORE_FALLOFF * squared), in.color.a == 0.0);
    return output_blended(in.color * (square(saturate(1.0 - squared)) * glare));
}
