// What stands between a place and the sun or the sky.

// The share of the sun that the city lets through, under a tent three texels wide.
fn city_shadow(position: vec3f, normal: vec3f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let place = shadow_place(position, normal);
    if !FINE {
        return shadow_tap(place, vec2f(0.0));
    }
    let step = 0.5 / vec2f(textureDimensions(shadow_map));
    return 0.25 * (shadow_tap(place, step) + shadow_tap(place, -step)
        + shadow_tap(place, vec2f(step.x, -step.y)) + shadow_tap(place, vec2f(-step.x, step.y)));
}

fn shadow_place(position: vec3f, normal: vec3f) -> vec3f {
    // The tent reaches 1.5 texels each way, and a surface must stand clear of all of them.
    let lifted = position + (normal * 1.7 + setting.sun_direction * 0.6) * setting.shadow_texel;
    return (setting.shadow_projection * vec4f(lifted, 1.0)).xyz * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
}

fn shadow_tap(place: vec3f, offset: vec2f) -> f32 {
    let lit = textureSampleCompareLevel(shadow_map, comparing, place.xy + offset, saturate(place.z));
    return select(1.0, lit, all(place.xy == saturate(place.xy)));
}

// The far shores are outside the map. Their towers are taken to shade each other's feet.
fn far_shadow(position: vec3f) -> f32 {
    let inland = outwardness(position) - setting.far_shore;
    let built_up = smoothstep(20.0, 110.0, inland) * fade(900.0, 2200.0, inland) * f32(SHADOWS);
    let reach = 34.0 - 30.0 * setting.sun_direction.y;
    return 1.0 - 0.85 * built_up * fade(0.5 * reach, reach, position.y + 6.0 * sin(0.021 * (position.x + position.z)));
}

// The ball is smaller than the map can show, so its shadow is worked out.
fn ball_shadow(position: vec3f) -> f32 {
    let to_ball = camera.ball - position;
    let along = dot(to_ball, setting.sun_direction);
    if along <= 0.0 || length(to_ball) < camera.ball_radius * 1.002 {
        return 1.0;
    }
    let blur = 0.03 + 0.008 * along;
    let miss = length(to_ball - setting.sun_direction * along) - camera.ball_radius;
    return 1.0 - fade(-blur, blur, miss) * saturate(camera.ball_radius / blur);
}

// The sky that the ball hides. Straight below it this is overdone, as the cue for a landing.
fn ball_occlusion(position: vec3f, normal: vec3f) -> f32 {
    let to_ball = camera.ball - position;
    let gap = length(to_ball);
    if gap < camera.ball_radius * 1.002 {
        return 1.0;
    }
    // A sphere hides cos θ (r / d)² of the sky.
    let hidden = saturate(dot(normal, to_ball) / gap) * camera.ball_radius * camera.ball_radius / (gap * gap);
    let spread = camera.ball_radius * 1.5 + 0.05 * gap;
    let cue = fade(0.2 * spread, spread, length(to_ball.xz)) * fade(0.0, 30.0, gap) * saturate(normal.y * to_ball.y * 4.0);
    return (1.0 - hidden) * (1.0 - 0.5 * cue);
}

// How open the sky is towards +x, +z, -x and -z. Their mean is what level ground sees.
fn openness(position: vec3f, normal: vec3f) -> vec4f {
    if !VISIBILITY {
        return vec4f(1.0);
    }
    // Half a cell out from the surface, and so clear of the cells inside it.
    let place = position + normal * setting.map_cell * vec3f(1.0, 0.0, 1.0);
    let size = vec3f(textureDimensions(visibility_map));
    let texel = ((place.xz - setting.map_origin) / setting.map_cell - 0.5) / 2.0;
    let level = sqrt(saturate(place.y / setting.map_ceiling)) * (size.z - 1.0);
    let baked = textureSampleLevel(visibility_map, clamped, (vec3f(texel, level) + 0.5) / size, 0.0);
    // The far shores have no map, and are taken to be evenly built up.
    let built_up = step(setting.far_shore, outwardness(position)) * fade(0.0, 50.0, position.y);
    return mix(baked, vec4f(1.0 - 0.6 * built_up), smoothstep(0.0, 60.0, outwardness(position) - setting.shore));
}

// The share of the light from about `direction` that comes from the sky and not from the city.
fn sky_share(open: vec4f, direction: vec3f) -> f32 {
    if !VISIBILITY {
        return 1.0;
    }
    let facing = max(vec4f(direction.xz, -direction.xz), vec4f(0.0));
    let above = max(direction.y, 0.0);
    let sideways = dot(open * sqrt(open), facing * facing);
    let overhead = dot(open, vec4f(0.25)) * direction.y * direction.y;
    return sideways * 0.7 + overhead * mix(0.2, 1.0, sqrt(above));
}
