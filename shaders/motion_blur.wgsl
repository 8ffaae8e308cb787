// Motion blur from the eye's own travel. A still point slides across the picture at a rate that is
// inversely proportional to its depth, so near walls rush past while the way ahead stays sharp.
// A vehicle's own motion is added, so that one which keeps pace with the eye stays sharp.

// `travel` is how far the eye moves right, down and forward during the exposure. Its x and y are
// divided by the tangents of half the field of view.
fn motion_blurred(uv: vec2f, pixel_center: vec2f, travel: vec3f) -> vec3f {
    // The longest blur, and the shortest that is worth sampling, as fractions of the picture.
    const MAX_LENGTH = 0.055;
    const MIN_LENGTH = 0.0015;
    // The fraction of the slide that is blurred. With all of it, the city would look out of focus.
    const SHUTTER = 0.42;
    // The taps besides the centre, at low quality and above it.
    const TAPS = vec2i(2, 8);
    // What slides fastest is also dimmed, to this fraction over this range of blur lengths. Lit
    // windows and rings would otherwise flicker at the edge of the picture as they rush past.
    const DIMMED = 0.38;
    // The dimming is towards this radiance, so that a night wall does not go black.
    const VEIL = vec3f(0.018, 0.022, 0.032);
    const DIMMING_LENGTHS = vec2f(0.006, 0.045);
    // The corners are dimmed too, over this range of distances from the centre, once the eye
    // travels this far in the exposure (m).
    const CORNERS = vec2f(0.35, 0.8);
    const CORNER_TRAVEL = 0.15;

    let center = textureSampleLevel(source, linear_sampler, uv, 0.0);
    var sum = vec4f(sanitize(center.rgb), 1.0);
    let inverse_depth = (1.0 - center.a) / BLUR_NEAREST_DEPTH;
    var slide = ((uv - 0.5) * travel.z - 0.5 * travel.xy) * inverse_depth;
    if HIGH_DETAIL && center.a < 1.0 {
        slide += textureSampleLevel(geometry_map, linear_sampler, uv, 0.0).zw * post.exposure_time;
    }
    let slide_length = length(slide);
    if MOTION_BLUR && slide_length > MIN_LENGTH {
        let blur = slide * SHUTTER * min(1.0, MAX_LENGTH / slide_length);
        let taps = select(TAPS.x, TAPS.y, HIGH_DETAIL) * i32(SAMPLE_FACTOR);
        // Jitter turns the ghost images of so few taps into grain.
        let jitter = hash(grid_cell(pixel_center), SEED_BLUR_JITTER).x;
        for (var index = 0; index < taps; index++) {
            let along = (f32(index) + jitter) / f32(taps) - 0.5;
            let tap = textureSampleLevel(source, linear_sampler, uv + blur * along, 0.0);
            // A tap that is much further off, or is of the ball, must not smear over this pixel.
            let weight = saturate(2.0 * (1.0 - tap.a) / (1.0 - center.a));
            sum += vec4f(sanitize(tap.rgb), 1.0) * square(weight);
        }
    }
    let sliding = smoothstep(DIMMING_LENGTHS.x, DIMMING_LENGTHS.y, slide_length);
    let corner = smoothstep(CORNERS.x, CORNERS.y, length(uv - 0.5));
    let rush = max(sliding, corner * saturate(length(travel) / CORNER_TRAVEL)) * f32(MOTION_BLUR);
    return mix(VEIL, sum.rgb / sum.a, mix(1.0, DIMMED, rush));
}
