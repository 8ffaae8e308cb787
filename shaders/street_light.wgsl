// The light of street lamps and shop fronts, which src/view/lamplight.rs bakes into a map. It
// serves far from the eye, and at the qualities that have no list of lights.

// The radiant intensity of one lamp, straight down.
const LAMP_INTENSITY = vec3f(150.0, 96.0, 48.0);

// The radiance of a white matt surface under the street's lights.
fn street_light(position: vec3f, normal: vec3f) -> vec3f {
    // The light fades out over this distance under the lamps (m).
    const FADE_HEIGHT = 2.5;

    // The product keeps this branch from depending on a uniform alone; see common.wgsl.
    if scene.city_lights * (-scene.map_origin - chebyshev_radius(position)) <= 0.0 {
        return vec3f(0.0);
    }
    let extent = scene.map_cell_size * vec2f(textureDimensions(lamplight_map));
    let uv = (position.xz - scene.map_origin) / extent;
    let lamps = textureSampleLevel(lamplight_map, clamp_sampler, uv, 0.0);
    let under_lamps = saturate((lamps.w - position.y) / FADE_HEIGHT);
    let irradiance = max(dot(normal, lamps.xyz), 0.0) * under_lamps;
    return LAMP_INTENSITY * (scene.city_lights * irradiance * (1.0 - listed_share(position)) / PI);
}
