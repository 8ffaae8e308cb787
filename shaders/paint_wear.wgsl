// Detail that no texture holds: mottled paint, roof tiles, a tank's staves and a crowd.

fn weather_paint(clean: Surface) -> Surface {
    // The periods of a coarse and a fine noise (m), and the strength of each.
    const PERIODS = vec2f(61.0, 9.0);
    const STRENGTHS = vec2f(0.55, 0.35);
    // A face that is seen nearly edge on is taken to have at least this cosine.
    const MIN_COSINE = 0.2;

    let cosine = max(abs(dot(clean.normal, view_from(clean.position))), MIN_COSINE);
    let footprint = camera.pixel_angle * distance(clean.position, camera.eye) / cosine;
    let right = level_tangent(clean.normal);
    let face = face_at(clean.position, clean.normal, right, right * footprint, vec3f(0.0));
    let noise = vec2f(sample_noise(face, PERIODS.xx).x, sample_noise(face, PERIODS.yy).z);
    var surface = clean;
    surface.albedo *= 1.0 + dot(noise, STRENGTHS) * detail_grime();
    return surface;
}

// Whether a face slopes as a pitched roof does.
fn is_pitched(normal: vec3f) -> bool {
    const PITCHES = vec2f(0.45, 0.92);
    return normal.y > PITCHES.x && normal.y < PITCHES.y;
}

// A factor on the albedo, for the shadow under each course, the joints, and each tile's own shade.
fn roof_tiles(uv: vec2f, footprint: f32) -> f32 {
    // The tiles are larger than real ones, so that they show from a swing (m).
    const SIZE = vec2f(0.5, 0.7);
    const JOINTS = vec2f(0.05, 0.16);
    const JOINT_SHADES = vec2f(0.35, 0.6);
    const SPREAD = 0.5;
    // More than makes up for the light that the joints take, as a roof is dark at dusk.
    const GAIN = 1.5;

    let point = uv + vec2f(0.5 * SIZE.x * floor(uv.y / SIZE.y), 0.0);
    let joints = pulse_train(point, vec2f(footprint), vec2f(0.0), JOINTS, SIZE);
    let own = hash(grid_cell(point / SIZE), SEED_ROOF_TILE).x - 0.5;
    return GAIN * product(1.0 - JOINT_SHADES * joints)
        * (1.0 + SPREAD * own * falloff(2.0 * SIZE.x, footprint));
}

// Divides the side of a tank into flat planks, each with its own shade and grain.
fn add_staves(tank: Surface) -> Surface {
    const STAVES = 64.0;
    // A tank's usual radius (m).
    const RADIUS = 1.85;
    // The gap between two staves, as a fraction of one, and the factor on the albedo in it.
    const GAP = 0.1;
    const GAP_SHADE = 0.15;
    // The spread of the staves' shades, and the strength of the grain.
    const SPREAD = 0.8;
    const GRAIN = 0.7;
    // The periods of the grain's noise, across the stave and up it (m).
    const GRAIN_PERIODS = vec2f(1.3, 31.0);
    // The tangent of the angle by which a stave may be warped out of line.
    const WARP = 0.25;
    // Keeps `atan2` defined on the tank's top.
    const EPSILON = 1e-6;

    let view = view_from(tank.position);
    let footprint = camera.pixel_angle * distance(tank.position, camera.eye)
        / max(abs(dot(tank.normal, view)), GAP);
    let angle = atan2(tank.normal.z, tank.normal.x + EPSILON);
    let around = angle * STAVES / TAU;
    let pixel = footprint * STAVES / (TAU * RADIUS);
    let random = hash_interval(around, SEED_STAVE) - 0.5;
    let gap = pulse_train(vec2f(around), vec2f(pixel), vec2f(0.0), vec2f(GAP), vec2f(1.0)).x;
    let uv = vec2f(angle * RADIUS, tank.position.y) / GRAIN_PERIODS + random.zw;
    let mip = mip_for(color_maps, footprint / GRAIN_PERIODS.x);
    let grain = textureSampleLevel(color_maps, repeat_sampler, uv, scene.noise_layer, mip).z - 0.5;
    let detail = falloff(1.0, pixel);

    var surface = tank;
    surface.albedo *= mix(1.0, GAP_SHADE, gap);
    surface.albedo *= 1.0 + detail * (SPREAD * random.x + GRAIN * grain);
    surface.normal = normalize(tank.normal + cross(UP, tank.normal) * (WARP * detail * random.y));
    surface.roughness = 1.0;
    return surface;
}

// Most seats have a spectator, in the club's colour or in another.
fn crowd_albedo(seat: vec3f, position: vec3f) -> vec3f {
    const SEAT_PITCH = 0.75;
    const OCCUPANCY = 0.8;
    const MEAN_CLOTHES = vec3f(0.26);
    const SKIN = vec3f(0.5, 0.3, 0.2);
    const FIGURE_EDGE = vec2f(0.2, 0.6);
    // The pixel sizes over which single people merge into their mean (m).
    const FADE_FOOTPRINT = vec2f(0.4, 1.2);

    let random = hash(grid_cell(position.xz / SEAT_PITCH), SEED_CROWD);
    let clothes = mix(cosine_palette(random.x), vec3f(1.0), random.y) * square(random.z);
    let detail = fade_out(FADE_FOOTPRINT, camera.pixel_angle * distance(position, camera.eye));
    // Each person is a round figure, with shade between one and the next.
    let figure = fade_out(FIGURE_EDGE, length(fract(position.xz / SEAT_PITCH) - 0.5));
    let person = mix(0.5 * seat, mix(clothes, SKIN, square(figure) * 0.5), figure);
    return mix(mix(seat, MEAN_CLOTHES, 0.5), select(seat, person, random.w < OCCUPANCY), detail);
}
