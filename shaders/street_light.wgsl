// The light of street lamps and shop fronts. Lamps stand on a regular grid, so the nearest four
// are found by arithmetic and no list of lights is needed.

// The radiant intensity of one lamp, straight down.
const LAMP_INTENSITY = vec3f(150.0, 96.0, 48.0);

// The radiance of a white matt surface under the street's lights.
fn street_light(position: vec3f, normal: vec3f) -> vec3f {
    let rise = scene.lamp_offset.y - position.y;
    // The product keeps this branch from depending on a uniform alone; see common.wgsl.
    if scene.city_lights * rise <= 0.0 || chebyshev_radius(position) > scene.shore {
        return vec3f(0.0);
    }
    let offset = street_offset(position.xz);
    let along = sign(offset) * (scene.street_pitch / 2.0 - scene.lamp_offset.x) - offset;
    let across = scene.lamp_offset.z;
    let lamps = lamp_irradiance(vec3f(along.x, rise, across - offset.y), normal)
        + lamp_irradiance(vec3f(along.x, rise, -across - offset.y), normal)
        + lamp_irradiance(vec3f(across - offset.x, rise, along.y), normal)
        + lamp_irradiance(vec3f(-across - offset.x, rise, along.y), normal);
    let shops = shop_spill(abs(offset), position.y, normal);
    return scene.city_lights * (LAMP_INTENSITY * (lamps / PI) + shops);
}

// The irradiance from a lamp of unit intensity that shines downwards with a cosine lobe:
//   E = cos θ_surface cos θ_lamp / d²
fn lamp_irradiance(to_lamp: vec3f, normal: vec3f) -> f32 {
    // Softens the inverse square, so that the lamp's own post does not flare (m).
    const LAMP_RADIUS = 2.0;
    let distance_squared = dot(to_lamp, to_lamp) + LAMP_RADIUS * LAMP_RADIUS;
    return max(dot(normal, to_lamp), 0.0) * to_lamp.y / square(distance_squared);
}

// The light that shop windows spill onto the pavement. `offset` is from the centre lines.
fn shop_spill(offset: vec2f, height: f32, normal: vec3f) -> vec3f {
    // The spill's radiance at the wall, as a fraction of a room's light.
    const STRENGTH = 0.5;
    // The distance from the wall, and the heights, over which the spill dies away (m).
    const REACH = 5.0;
    const HEIGHTS = vec2f(0.3, 1.0);

    let beside_a_block = step(scene.half_street, larger(offset));
    let near_the_wall = falloff(REACH, scene.half_street - smaller(offset));
    let spill = near_the_wall * saturate(normal.y) * fade_out(HEIGHTS, height) * beside_a_block;
    return ROOM_LIGHT * (STRENGTH * spill);
}
