// Bloom with no threshold: the picture is halved again and again, and the levels are then blended
// back up. Every kernel sums to one, so a flat picture comes out as it went in.

// The level that a bloom pass reads. The tone map binds the scene here.
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;

// Makes a pixel with a NaN or an infinity black. The blur would spread one over the whole picture.
fn sanitize(color: vec3f) -> vec3f {
    return select(max(color, vec3f(0.0)), vec3f(0.0), is_nonfinite(color));
}

fn sample_source(uv: vec2f) -> vec3f {
    return sanitize(textureSampleLevel(source, linear_sampler, uv, 0.0).rgb);
}

// One step of a Kawase blur: the mean of four bilinear taps, each `reach` texels away diagonally.
fn kawase_blur(uv: vec2f, reach: f32) -> vec3f {
    let offset = reach / vec2f(textureDimensions(source));
    let sum = sample_source(uv + offset)
        + sample_source(uv - offset)
        + sample_source(uv + vec2f(offset.x, -offset.y))
        + sample_source(uv + vec2f(-offset.x, offset.y));
    return sum / 4.0;
}

@fragment
fn bloom_downsample(in: FullscreenVertex) -> @location(0) vec4f {
    // With this reach in texels, the four taps make a 4 by 4 box filter.
    const REACH = 1.0;
    return vec4f(kawase_blur(in.uv, REACH), 1.0);
}

// The result has premultiplied alpha, and is blended over the next larger level.
@fragment
fn bloom_upsample(in: FullscreenVertex) -> @location(0) vec4f {
    // With this reach in texels, the four taps come close to a tent filter.
    const REACH = 0.75;
    // The fraction of each level that the wider blur replaces. More makes the glow wider.
    const SCATTER = 0.65;
    return vec4f(kawase_blur(in.uv, REACH), 1.0) * SCATTER;
}
