// Glare, with no threshold: the picture is halved again and again, and the halves blended back up.
// Every kernel sums to one, so a flat picture comes out as it went in.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

// One NaN would spread over the whole picture. Its bits are tested, since a compiler may take
// `x != x` for false.
fn sound(color: vec3f) -> vec3f {
    let unsound = (bitcast<vec3u>(color) & vec3u(0x7f800000u)) == vec3u(0x7f800000u);
    return select(max(color, vec3f(0.0)), vec3f(0.0), unsound);
}

fn tap(uv: vec2f) -> vec3f {
    return sound(textureSampleLevel(source, smoothly, uv, 0.0).rgb);
}

// The mean of four samples, each `reach` texels away on a diagonal.
fn diagonals(uv: vec2f, reach: f32) -> vec3f {
    let step = reach / vec2f(textureDimensions(source));
    return (tap(uv + step) + tap(uv - step) + tap(uv + vec2f(step.x, -step.y)) + tap(uv + vec2f(-step.x, step.y))) / 4.0;
}

@fragment
fn halve(in: Screen) -> @location(0) vec4f {
    return vec4f(diagonals(in.uv, 1.0), 1.0);
}

// The share of each level that is replaced by the wider blur below it.
const SPREAD = 0.65;

@fragment
fn widen(in: Screen) -> @location(0) vec4f {
    return vec4f(diagonals(in.uv, 0.75), 1.0) * SPREAD;
}
