// Shades the river: scrolling normal maps, a traced reflection, the shore's lights and sun glitter.

// Two copies of one normal map drift across each other, as swell and chop.
fn water_surface(face: Face) -> Surface {
    const ALBEDO = vec3f(0.012, 0.032, 0.036);
    // The velocities are in m/s.
    const SWELL_VELOCITY = vec2f(0.5, 0.2);
    const CHOP_VELOCITY = vec2f(-0.15, -0.3);
    // The swell's size over the chop's. A ratio that is not whole hides the tiling.
    const SWELL_SCALE = 3.7;
    // Smoother water would make the sun's glitter flicker.
    const MIN_ROUGHNESS = 0.16;

    let layer = scene.water_layer;
    let size = materials[layer].tile_size;
    let swell_uv = face.uv + SWELL_VELOCITY * camera.seconds;
    let chop_uv = face.uv + CHOP_VELOCITY * camera.seconds;
    let to_texture = texture_matrix(size, vec2f(1.0, 0.0));
    let swell = sample_layer(detail_maps, face, layer, swell_uv, to_texture * (1.0 / SWELL_SCALE));
    let chop = sample_layer(detail_maps, face, layer, chop_uv, to_texture);
    let normal = to_world_space(face, vec3f(swell.xy + chop.xy - 1.0, 1.0));
    return smooth_dielectric(face.position, normal, ALBEDO, max(chop.z, MIN_ROUGHNESS));
}

fn shade_water(water: Surface, lighting: Lighting, view: vec3f) -> Shaded {
    // Waves keep the reflectance under 1 at grazing angles.
    const F90 = 0.8;
    // The fraction of the ripples' tilt that bends the reflection. More would shred the image.
    const RIPPLE_STRENGTH = 0.6;

    var ray = reflect(-view, normalize(mix(UP, water.normal, RIPPLE_STRENGTH)));
    ray.y = abs(ray.y);
    let reflection = water_reflection(water.position, ray, lighting)
        + quay_lights(water.position, ray);
    let body = water.albedo * shade_matt(lighting, UP);
    let fresnel = f_schlick(DIELECTRIC_F0, F90, dot(water.normal, view));
    let glitter = sun_glitter(water, lighting, view) + shade_lights(water, view);
    return Shaded(mix(body, reflection, fresnel) + glitter, vec4f(reflection, 1.0) * fresnel);
}

// Waves that are too small to see smear a reflection up and down. A fan of rays stands in for them.
fn water_reflection(position: vec3f, ray: vec3f, lighting: Lighting) -> vec3f {
    const HIGH_DETAIL_RAYS = 4u;
    // The fan's height as a fraction of the ray's slope, its width (rad), and each ray's blur.
    const FAN_HEIGHT = 0.5;
    const FAN_WIDTH = 0.012;
    const RAY_SPREAD = 0.01;
    // The steepest waves reflect blurred sky from higher up: its weight, lift and roughness.
    const SKY_WEIGHT = 0.3;
    const SKY_LIFT = 0.25;
    const SKY_ROUGHNESS = 0.3;
    // Low quality reflects no towers, so without this tint the river is as pale as the haze.
    const LOW_DETAIL_TINT = vec3f(0.4, 0.55, 0.75);

    let rays = select(1u, HIGH_DETAIL_RAYS, HIGH_DETAIL);
    var sum = sky_specular(normalize(ray + UP * SKY_LIFT), SKY_ROUGHNESS) * SKY_WEIGHT;
    for (var index = 0u; index < rays; index++) {
        let rise = ray.y * (1.0 + FAN_HEIGHT * ((f32(index) + 0.5) / f32(rays) - 0.5));
        let level = rotate_2d(ray.xz, vec2f(1.0, FAN_WIDTH * (f32(index & 1u) - 0.5)));
        let direction = normalize(vec3f(level.x, rise, level.y));
        let weight = (1.0 - SKY_WEIGHT) / f32(rays);
        sum += trace_reflection(position, direction, RAY_SPREAD, lighting) * weight;
    }
    return sum * select(LOW_DETAIL_TINT, vec3f(1.0), HIGH_DETAIL);
}

fn sun_glitter(water: Surface, lighting: Lighting, view: vec3f) -> vec3f {
    const WATER_F0 = 0.02;
    // The highest value of the BRDF (1/sr). Brighter glitter would flood the bloom.
    const MAX_SPECULAR = 4.0;

    let specular = sun_specular(water.normal, view, water.roughness, WATER_F0);
    let glitter = min_keeping_nonfinite(vec3f(specular), MAX_SPECULAR);
    return sunlight() * (lighting.shadow * scene.sun_direction.y * glitter);
}

// The reflection of a row of lights along the quay that `ray` heads for, each drawn out into a
// streak. `ray` is the reflected ray that leaves the water. The row stands in for the real lights,
// at the qualities that have no screen-space reflections.
fn quay_lights(position: vec3f, ray: vec3f) -> vec3f {
    // The row's distance inland, its height above the ground, and the distance between lights (m).
    const SETBACK = 17.0;
    const HEIGHT = 6.0;
    const SPACING = 11.5;
    // The range of a streak's half width at the shore (m), and its growth for each metre out.
    const HALF_WIDTHS = vec2f(0.8, 2.0);
    const WIDENING = 0.012;
    // The range of how far a ray's slope may miss a light and still catch it.
    const SLOPE_TOLERANCE = vec2f(0.07, 0.14);
    // Keeps the distance finite for a ray that runs along the quay.
    const MIN_APPROACH = 0.05;

    // The product keeps this branch from depending on a uniform alone; see common.wgsl.
    if REFLECTIONS || scene.city_lights * ray.y <= 0.0 {
        return vec3f(0.0);
    }
    // A level ray along the water meets the quay wall. It rises a little, so as never to land.
    let level = off_axis(vec3f(ray.x, 0.0, ray.z)) * vec3f(1.0, MIN_APPROACH, 1.0);
    let quay = trace_map(vec3f(position.x, scene.water_level, position.z), level);
    let distance = quay.distance + SETBACK / max(-dot(level, quay.normal), MIN_APPROACH);
    let along = dot(position + level * distance, cross(UP, quay.normal));

    let random = hash_interval(along / SPACING, SEED_QUAY_LIGHT);
    let half_width = lerp(HALF_WIDTHS, random.y) + distance * WIDENING;
    let from_light = abs(fract(along / SPACING) - 0.5) * SPACING;
    let across_streak = falloff(min(half_width, 0.5 * SPACING), from_light) / half_width;
    let miss = (ray.y - (HEIGHT - scene.water_level) / distance) / lerp(SLOPE_TOLERANCE, random.x);
    let along_streak = 1.0 / (1.0 + square(square(miss)));
    return quay_light_color(random) * (across_streak * along_streak * f32(quay.distance < MISS));
}

// Most of the shore's lights are street lamps, and the rest are pastel signs.
fn quay_light_color(random: vec4f) -> vec3f {
    const LAMP_FRACTION = 0.8;
    const PASTEL_BASE = vec3f(0.7);
    // The range of a light's radiance times its streak's half width. Most lights are dim.
    const BRIGHTNESS = vec2f(0.432, 4.032);

    let pastel = mix(random.xyz, PASTEL_BASE, 0.5);
    let color = select(LAMP_INTENSITY / LAMP_INTENSITY.r, pastel, random.w > LAMP_FRACTION);
    return color * (scene.city_lights * lerp(BRIGHTNESS, square(random.z)));
}
