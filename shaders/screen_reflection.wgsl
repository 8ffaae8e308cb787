// Screen-space reflections. Where a mirror's ray meets something that is in the picture, that
// replaces the reflection which the scene pass traced against the height map.

// The result is the whole scene, with its alpha unchanged.
@fragment
fn fragment_reflections(in: FullscreenVertex) -> @location(0) vec4f {
    const MIN_REFLECTANCE = 0.012;
    // A normal with more y than this is of water or a wet street.
    const LEVEL = 0.98;
    // The reflection fades over this margin of the picture.
    const MARGIN = 0.06;

    let pixel = grid_cell(in.clip.xy);
    let color = textureLoad(source, pixel, 0);
    let mirror = textureLoad(mirror_map, pixel, 0);
    if mirror.a < MIN_REFLECTANCE || depth_at(pixel) > 0.5 * SKY_DEPTH {
        return color;
    }
    let origin = offset_at(pixel);
    let normal = normal_at(pixel);
    let hit = march_picture(origin, normal, reflect(normalize(origin), normal));
    if hit.z == 0.0 {
        return color;
    }
    var seen = limited_source(hit.xy);
    if normal.y > LEVEL {
        seen = streaked(hit.xy, distance(hit.xy, in.uv), camera.eye + origin, in.clip.xy);
    }
    let share = fade_in(vec2f(0.0, MARGIN), smaller(min(hit.xy, 1.0 - hit.xy)));
    let replaced = color.rgb + (seen * mirror.a - mirror.rgb) * share;
    return vec4f(select(max(replaced, vec3f(0.0)), color.rgb, is_nonfinite(color.rgb)), color.a);
}

// Steps along the ray's image, where the inverse of depth is linear. Returns the place of the hit,
// with 1 in z, or zero for a miss.
fn march_picture(origin: vec3f, normal: vec3f, ray: vec3f) -> vec3f {
    const STEPS = 28u;
    const REFINEMENTS = 5;
    const MAX_LENGTH = 6000.0;
    // The ray starts this many pixels off the surface.
    const BIAS = 2.0;
    // Each thing is taken to be this thick, as a fraction of its depth.
    const THICKNESS = 0.04;
    const EPSILON = vec2f(1e-6);

    let start = offset_to_clip(origin + normal * (BIAS * length(origin) * camera.pixel_angle));
    // A ray that comes towards the eye ends at half its depth.
    let reach = 0.5 * start.w / max(-dot(ray, camera.forward), 0.5 * start.w / MAX_LENGTH);
    let end = start + camera.projection * vec4f(ray * reach, 0.0);
    let first = vec3f(clip_to_uv(start), 1.0 / start.w);
    var span = vec3f(clip_to_uv(end), 1.0 / end.w) - first;
    let to_edges = select(first.xy, 1.0 - first.xy, span.xy > vec2f(0.0));
    span *= saturate(smaller(to_edges / max(abs(span.xy), EPSILON)));

    let count = STEPS * SAMPLE_FACTOR;
    var near = first;
    var far = first;
    var is_hit = false;
    for (var index = 1u; index <= count && !is_hit; index++) {
        near = far;
        far = first + span * (f32(index) / f32(count));
        let depth = depth_at(pixel_at(far.xy));
        is_hit = depth * far.z < 1.0 && depth * (1.0 + THICKNESS) * max(near.z, far.z) > 1.0;
    }
    for (var index = 0; index < REFINEMENTS; index++) {
        let middle = (near + far) / 2.0;
        let is_behind = depth_at(pixel_at(middle.xy)) * middle.z < 1.0;
        near = select(middle, near, is_behind);
        far = select(far, middle, is_behind);
    }
    let faces_ray = dot(normal_at(pixel_at(far.xy)), ray) < 0.0;
    return vec3f(far.xy, f32(is_hit && faces_ray));
}

// Ripples draw a reflection out up and down, and shift it sideways, the more the further it is
// from what it mirrors. `gap` is that distance in the picture.
fn streaked(uv: vec2f, gap: f32, position: vec3f, pixel_center: vec2f) -> vec3f {
    const TAPS = 6u;
    // The streak's length and the largest shift, as fractions of the gap.
    const LENGTH = 0.3;
    const SHIFT = 0.012;
    // The wave vectors (rad/m) and the frequencies (Hz) of three ripples.
    const WAVES = mat3x2f(1.9, 0.7, -0.9, 2.6, 0.45, -0.6);
    const FREQUENCIES = vec3f(0.35, 0.5, 0.2);
    // The ripples on a wet street, as a fraction of the river's.
    const FILM_RIPPLES = 0.12;
    // The ripples fade out over these distances, before they become smaller than a pixel (m).
    const FADE = vec2f(60.0, 260.0);

    let ripples = sin(position.xz * WAVES + TAU * fract(FREQUENCIES * camera.seconds));
    let strength = select(FILM_RIPPLES, 1.0, position.y < scene.water_level + 0.5);
    let ripple = dot(ripples, vec3f(strength)) * fade_out(FADE, distance(position, camera.eye));
    let jitter = hash(grid_cell(pixel_center), SEED_BLUR_JITTER).y;
    let count = TAPS * SAMPLE_FACTOR;
    var sum = vec3f(0.0);
    for (var index = 0u; index < count; index++) {
        let along = (f32(index) + jitter) / f32(count) - 0.5;
        sum += limited_source(uv + vec2f(SHIFT * ripple, LENGTH * along) * gap);
    }
    return sum / f32(count);
}

// One very bright texel would sparkle in a reflection, so its radiance is limited.
fn limited_source(uv: vec2f) -> vec3f {
    const MAX_RADIANCE = 10.0;
    let color = textureSampleLevel(source, linear_sampler, uv, 0.0).rgb;
    return select(min(color, vec3f(MAX_RADIANCE)), vec3f(0.0), is_nonfinite(color));
}
