// Puffs of dust: soft discs that face the eye, and grow and fade with their age.

// Mirrors `frame::Sprite`.
struct Sprite {
    @location(0) center: vec3f,
    @location(1) radius: f32,
    @location(2) age: f32,
}

struct Puff {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) @interpolate(flat) center: vec3f,
    @location(2) @interpolate(flat) opacity: f32,
}

const DUST = vec3f(0.62, 0.56, 0.48);

@vertex
fn place_sprite(@builtin(vertex_index) index: u32, sprite: Sprite) -> Puff {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let youth = 1.0 - sprite.age;
    let radius = sprite.radius * (1.0 - 0.7 * youth * youth * youth);
    let position = sprite.center + (normalize(camera.right) * corner.x + normalize(camera.up) * corner.y) * radius;
    // It thins out as the eye comes into it.
    let opacity = 0.5 * youth * youth * smoothstep(0.5, 3.0, distance(sprite.center, camera.eye));
    return Puff(project(position), corner, sprite.center, opacity);
}

@fragment
fn shade_sprite(in: Puff) -> @location(0) vec4f {
    let body = saturate(1.0 - dot(in.corner, in.corner));
    let light = light_at(in.center, UP);
    let lit = ambient(light, UP) + sunlight() * (light.shadow * 0.5 / PI);
    return vec4f(DUST * lit, 1.0) * (in.opacity * body * body);
}
