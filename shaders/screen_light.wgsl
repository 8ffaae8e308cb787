// Light that is worked out from the prepass: ambient occlusion, contact shadows and shafts of sun.
// Each fills one channel, with samples that differ across 4 by 4 pixels, and one blur then averages
// those pixels. Nothing is kept from earlier frames, so nothing can ghost.

// Scalable ambient obscurance: samples on a spiral count by how far they rise over the surface.
@fragment
fn fragment_ambient_occlusion(in: FullscreenVertex) -> @location(0) vec4f {
    const SAMPLES = 8u;
    const GOLDEN_ANGLE = 2.399963;
    // The radius is this fraction of the depth, within this range (m).
    const RADIUS_FRACTION = 0.06;
    const RADII = vec2f(2.2, 10.0);
    // A sample counts once it is this sine above the surface.
    const MIN_SINE = 0.1;
    const STRENGTH = 2.9;
    const DARKEST = 0.12;
    const FADE_DEPTHS = vec2f(450.0, 900.0);
    // Keeps a sample of the pixel itself from dividing by zero (m).
    const EPSILON = 0.02;

    let pixel = grid_cell(in.clip.xy);
    let depth = depth_at(pixel);
    if depth > FADE_DEPTHS.y {
        return vec4f(1.0);
    }
    let origin = offset_at(pixel);
    let normal = normal_at(pixel);
    let radius = clamp(RADIUS_FRACTION * depth, RADII.x, RADII.y);
    let reach = min(radius / (depth * camera.pixel_angle), square(0.5) * camera.height);
    let jitter = vec2f(bayer(in.clip.xy), bayer(in.clip.yx + 1.0));
    let count = SAMPLES * SAMPLE_FACTOR;
    var sum = 0.0;
    for (var index = 0u; index < count; index++) {
        let angle = GOLDEN_ANGLE * f32(index) + TAU * jitter.x;
        let fraction = (f32(index) + jitter.y) / f32(count);
        let step = vec2f(cos(angle), sin(angle)) * (1.0 + reach * fraction * sqrt(fraction));
        let to_sample = offset_at(pixel_at(in.uv + step / target_size())) - origin;
        let distance = length(to_sample) + EPSILON;
        let sine = saturate(dot(normal, to_sample) / distance - MIN_SINE);
        sum += sine * fade_out(vec2f(0.5, 2.0) * radius, distance);
    }
    let hidden = STRENGTH * sum / f32(count) * fade_out(FADE_DEPTHS, depth);
    return vec4f(mix(DARKEST, 1.0, exp(-hidden * (1.0 + hidden))));
}

// Marches towards the sun, to shadow with what the static map lacks or is too coarse for.
@fragment
fn fragment_contact_shadows(in: FullscreenVertex) -> @location(0) vec4f {
    const STEPS = 10u;
    // The height that the ray rises to, and its greatest length (m).
    const HEIGHT = 2.4;
    const MAX_LENGTH = 7.0;
    // The picture shows only the front of each thing, which is taken to be this thick (m).
    const THICKNESS = 1.5;
    // The ray starts this many pixels off the surface.
    const BIAS = 2.5;
    const FADE_DEPTHS = vec2f(130.0, 220.0);

    let pixel = grid_cell(in.clip.xy);
    let depth = depth_at(pixel);
    let normal = normal_at(pixel);
    if depth > FADE_DEPTHS.y || dot(normal, scene.sun_direction) <= 0.0 {
        return vec4f(1.0);
    }
    let bias = BIAS * depth * camera.pixel_angle;
    let origin = offset_at(pixel) + normal * bias;
    let ray = scene.sun_direction * (HEIGHT / max(scene.sun_direction.y, HEIGHT / MAX_LENGTH));
    let count = STEPS * SAMPLE_FACTOR;
    var shadow = 0.0;
    for (var index = 0u; index < count; index++) {
        let fraction = (f32(index) + bayer(in.clip.xy)) / f32(count);
        let clip = offset_to_clip(origin + ray * fraction);
        let uv = clip_to_uv(clip);
        let behind = clip.w - depth_at(pixel_at(uv));
        let is_blocked = is_in_picture(uv) && behind > bias && behind < THICKNESS + bias;
        shadow = max(shadow, f32(is_blocked) * (1.0 - square(cube(fraction))));
    }
    return vec4f(1.0 - shadow * fade_out(FADE_DEPTHS, depth));
}

// The length of sunlit air before the surface, weighted by its density, over `SHAFT_RANGE`.
@fragment
fn fragment_shafts(in: FullscreenVertex) -> @location(0) vec4f {
    const STEPS = 10u;
    // The dust of the streets thins by a factor of e over this height (m).
    const SCALE_HEIGHT = 110.0;

    let offset = offset_at(grid_cell(in.clip.xy));
    let path = min(length(offset), SHAFT_RANGE);
    let count = STEPS * SAMPLE_FACTOR;
    let step = normalize(offset) * (path / f32(count));
    var sum = 0.0;
    for (var index = 0u; index < count; index++) {
        let point = camera.eye + step * (f32(index) + bayer(in.clip.xy));
        let lit = shadow_tap(shadow_coordinates(point, vec3f(0.0)), vec2f(0.0));
        sum += select(1.0, lit, SHADOWS) * exp(-max(point.y, 0.0) / SCALE_HEIGHT);
    }
    return vec4f(sum / f32(count) * path / SHAFT_RANGE);
}

// Averages the 4 by 4 pixels that lie in this pixel's plane, and adds the depth in alpha.
@fragment
fn fragment_screen_blur(in: FullscreenVertex) -> @location(0) vec4f {
    // A pixel stops counting this far from the plane, as a fraction of the depth.
    const TOLERANCE = 0.006;

    let pixel = grid_cell(in.clip.xy);
    let depth = depth_at(pixel);
    let origin = offset_at(pixel);
    let normal = select(normal_at(pixel), camera.forward, depth > 0.5 * SKY_DEPTH);
    var sum = vec4f(0.0);
    for (var index = 0; index < 16; index++) {
        let other = pixel_at(in.uv + vec2f(vec2i(index & 3, index >> 2u) - 2) / target_size());
        let weight = falloff(TOLERANCE * depth, abs(dot(normal, offset_at(other) - origin)));
        sum += vec4f(textureLoad(source, other, 0).rgb, 1.0) * weight;
    }
    return vec4f(sum.rgb / sum.a, depth);
}
