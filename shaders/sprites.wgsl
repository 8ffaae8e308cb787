// Puffs of dust: soft billboard discs that grow and fade as they age.

// Mirrors `frame::Sprite`.
struct Sprite {
    @location(0) center: vec3f,
    @location(1) radius: f32,
    // Runs from 0 at birth to 1 when the puff is gone.
    @location(2) age: f32,
}

struct SpriteFragment {
    @builtin(position) clip: vec4f,
    // Runs from -1 to 1 across the quad.
    @location(0) corner: vec2f,
    @location(1) @interpolate(flat) center: vec3f,
    @location(2) @interpolate(flat) opacity: f32,
}

@vertex
fn vertex_sprite(@builtin(vertex_index) index: u32, sprite: Sprite) -> SpriteFragment {
    // The fraction of its full radius that a puff gains after birth, and a new puff's opacity.
    const GROWTH = 0.7;
    const BIRTH_OPACITY = 0.5;
    // The distances from the eye over which a puff fades in, so that it never fills the view (m).
    const NEAR_FADE = vec2f(0.5, 3.0);

    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let life_left = 1.0 - sprite.age;
    let radius = sprite.radius * (1.0 - GROWTH * cube(life_left));
    let outward = normalize(camera.right) * corner.x + normalize(camera.up) * corner.y;
    let clip = world_to_clip(sprite.center + outward * radius);
    let near_fade = fade_in(NEAR_FADE, distance(sprite.center, camera.eye));
    let opacity = BIRTH_OPACITY * square(life_left) * near_fade;
    return SpriteFragment(clip, corner, sprite.center, opacity);
}

// The result has premultiplied alpha.
@fragment
fn fragment_sprite(in: SpriteFragment) -> @location(0) vec4f {
    const DUST_ALBEDO = vec3f(0.62, 0.56, 0.48);
    let density = square(saturate(1.0 - dot(in.corner, in.corner)));
    let color = DUST_ALBEDO * shade_unoriented(lighting_at(in.center, UP));
    return vec4f(color, 1.0) * (in.opacity * density);
}
