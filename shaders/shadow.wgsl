// What blocks the sun and the sky: the shadow map, the ball, and baked sky visibility.

// Within this many radii of its centre, a point is on the ball, which must not shadow itself.
const BALL_SKIN = 1.002;

// The fraction of sunlight that the city lets through, by percentage-closer filtering (PCF).
// Four bilinear taps make a tent filter three texels wide.
fn city_shadow(position: vec3f, normal: vec3f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let coordinates = shadow_coordinates(position, normal);
    if !HIGH_DETAIL {
        return shadow_tap(coordinates, vec2f(0.0));
    }
    let offset = 0.5 / vec2f(textureDimensions(shadow_map));
    return average(vec4f(
        shadow_tap(coordinates, offset),
        shadow_tap(coordinates, -offset),
        shadow_tap(coordinates, vec2f(offset.x, -offset.y)),
        shadow_tap(coordinates, vec2f(-offset.x, offset.y)),
    ));
}

// The far shores lie outside the shadow map, so their buildings get a guessed shadow at the foot.
fn far_shore_shadow(position: vec3f) -> f32 {
    // The distances inland over which the buildings begin, and over which they thin out (m).
    const TOWN_BEGINS = vec2f(20.0, 110.0);
    const TOWN_ENDS = vec2f(900.0, 2200.0);
    // The shadow's height with the sun on the horizon, and with the sun overhead (m).
    const SHADOW_HEIGHT = vec2f(34.0, 4.0);
    // A wave makes the shadow's top uneven: its amplitude (m) and its frequency (rad/m).
    const WAVE_AMPLITUDE = 6.0;
    const WAVE_FREQUENCY = 0.021;
    // The fraction of sunlight that the shadow blocks.
    const OPACITY = 0.85;

    let inland = chebyshev_radius(position) - scene.far_shore;
    let built_up = fade_in(TOWN_BEGINS, inland) * fade_out(TOWN_ENDS, inland) * f32(SHADOWS);
    let top = lerp(SHADOW_HEIGHT, scene.sun_direction.y);
    let height = position.y + WAVE_AMPLITUDE * sin(WAVE_FREQUENCY * (position.x + position.z));
    return 1.0 - OPACITY * built_up * fade_out(vec2f(0.5 * top, top), height);
}

// The ball moves and is too small for the shadow map, so it casts an analytic soft shadow.
fn ball_shadow(position: vec3f) -> f32 {
    // The penumbra's half width at the ball (m), and its growth for each metre beyond.
    const MIN_PENUMBRA = 0.03;
    const PENUMBRA_GROWTH = 0.008;

    let to_ball = camera.ball_center - position;
    let along = dot(to_ball, scene.sun_direction);
    if along <= 0.0 || length(to_ball) < camera.ball_radius * BALL_SKIN {
        return 1.0;
    }
    let penumbra = MIN_PENUMBRA + PENUMBRA_GROWTH * along;
    let clearance = length(to_ball - scene.sun_direction * along) - camera.ball_radius;
    let darkest = saturate(camera.ball_radius / penumbra);
    return 1.0 - fade_out(vec2f(-penumbra, penumbra), clearance) * darkest;
}

// The fraction of ambient light that gets past the ball, by analytic sphere occlusion:
// a sphere hides cos θ (r / d)² of the sky.
fn ball_occlusion(position: vec3f, normal: vec3f) -> f32 {
    let to_ball = camera.ball_center - position;
    let ball_distance = length(to_ball);
    if ball_distance < camera.ball_radius * BALL_SKIN {
        return 1.0;
    }
    let cosine = saturate(dot(normal, to_ball) / ball_distance);
    let hidden = cosine * square(camera.ball_radius) / square(ball_distance);
    return (1.0 - hidden) * (1.0 - blob_shadow(to_ball, normal));
}

// The darkness of a spot straight below the ball. The spot is not physical: it shows the player
// where the ball will land.
fn blob_shadow(to_ball: vec3f, normal: vec3f) -> f32 {
    const OPACITY = 0.5;
    // The spot's radius in ball radii, and its growth for each metre of height.
    const RADIUS = 1.5;
    const GROWTH = 0.05;
    // The fractions of that radius over which the spot's edge fades.
    const EDGE = vec2f(0.2, 1.0);
    // The spot is gone when the ball is this high (m).
    const MAX_HEIGHT = 30.0;
    // The spot is at full strength once the ball's centre is this far above the surface (m).
    const FULL_STRENGTH_HEIGHT = 0.25;

    let ball_distance = length(to_ball);
    let radius = camera.ball_radius * RADIUS + GROWTH * ball_distance;
    let fade_in_weight = saturate(normal.y * to_ball.y / FULL_STRENGTH_HEIGHT);
    let spot = fade_out(EDGE * radius, length(to_ball.xz));
    return OPACITY * spot * falloff(MAX_HEIGHT, ball_distance) * fade_in_weight;
}

// How much sky `position` sees towards +x, +z, -x and -z. Level ground sees the mean of the four.
fn sky_visibility_at(position: vec3f, normal: vec3f) -> vec4f {
    // The distances past the map's edge over which it gives way to a guess (m).
    const MAP_ENDS = vec2f(-10.0, 50.0);
    // The far shores have no map. Their streets are taken to lose this fraction of the sky, and
    // the loss to end at this height (m).
    const FAR_STREET_OCCLUSION = 0.6;
    const FAR_ROOF_HEIGHT = 50.0;

    if !VISIBILITY {
        return vec4f(1.0);
    }
    // The sample is moved out from a wall, clear of the texels inside the building.
    let baked = baked_visibility(position + normal * scene.map_cell_size * vec3f(1.0, 0.0, 1.0));
    let radius = chebyshev_radius(position);
    let built_up = step(scene.far_shore, radius) * falloff(FAR_ROOF_HEIGHT, position.y);
    let guess = vec4f(1.0 - FAR_STREET_OCCLUSION * built_up);
    return mix(baked, guess, fade_in(MAP_ENDS, radius + scene.map_origin));
}

// Reads the 3D visibility map, whose texels are twice as wide as the height map's cells. Level i
// of n lies at (i / (n - 1))² of the map's full height, so that most levels are near the street.
fn baked_visibility(position: vec3f) -> vec4f {
    let size = vec3f(textureDimensions(visibility_map));
    let texel = ((position.xz - scene.map_origin) / scene.map_cell_size - 0.5) / 2.0;
    let level = sqrt(saturate(position.y / scene.map_ceiling)) * (size.z - 1.0);
    let uvw = (vec3f(texel, level) + 0.5) / size;
    return textureSampleLevel(visibility_map, clamp_sampler, uvw, 0.0);
}

// The fraction of the light around `direction` that comes from the sky and not from the city.
fn sky_fraction(sky_visibility: vec4f, direction: vec3f) -> f32 {
    // With no buildings about, the sky gives these fractions of the light around a horizontal
    // direction and around a downward one. The rest comes from the ground.
    const SIDEWAYS_WEIGHT = 0.7;
    const DOWNWARD_WEIGHT = 0.2;

    if !VISIBILITY {
        return 1.0;
    }
    let facing = max(vec4f(direction.xz, -direction.xz), vec4f(0.0));
    // A wall loses sky faster than the ground does, so its visibility is raised to the power 1.5.
    let sideways = dot(sky_visibility * sqrt(sky_visibility), facing * facing);
    let vertical = average(sky_visibility) * direction.y * direction.y;
    let vertical_weight = mix(DOWNWARD_WEIGHT, 1.0, sqrt(max(direction.y, 0.0)));
    return sideways * SIDEWAYS_WEIGHT + vertical * vertical_weight;
}
