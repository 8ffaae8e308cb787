// Maths, colour and filtering helpers that every shader uses.
//
// Conventions for all the shaders:
// - Lengths are in metres, angles in radians, and y is up.
// - Colours are linear and already exposed, so a sunlit white wall has a radiance near 2.
// - Depth is reversed: it is 1 at the near plane and 0 at infinity.
// - A `vec2f` constant is often a range, read by `lerp`, `fade_in` or `fade_out`.
// - No branch may depend on uniforms alone. Mesa 22's software Vulkan driver would compile the
//   shader again for every frame, and leak each copy.

const PI = 3.14159265;
const TAU = 2.0 * PI;
const UP = vec3f(0.0, 1.0, 0.0);
// The value of a full byte in an 8-bit texture.
const BYTE_MAX = 255.0;
// The distance to the camera's near plane (m).
const NEAR_PLANE = 0.1;
// Shafts of sun are marched out to this distance (m).
const SHAFT_RANGE = 320.0;
// The scene's alpha is 1 minus this depth over the pixel's depth (m). The sky's is therefore 1, and
// blending a rope over a wall moves it towards 1, so neither has motion blur.
const BLUR_NEAREST_DEPTH = 3.0;

struct FullscreenVertex {
    @builtin(position) clip: vec4f,
    // Runs from (0, 0) at the top left to (1, 1) at the bottom right.
    @location(0) uv: vec2f,
}

// Draws one triangle that covers the whole target. Its depth is 0, behind everything else.
@vertex
fn vertex_fullscreen(@builtin(vertex_index) index: u32) -> FullscreenVertex {
    return fullscreen_corner(index);
}

fn fullscreen_corner(index: u32) -> FullscreenVertex {
    let uv = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return FullscreenVertex(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn square(x: f32) -> f32 {
    return x * x;
}

fn cube(x: f32) -> f32 {
    return x * x * x;
}

fn product(pair: vec2f) -> f32 {
    return pair.x * pair.y;
}

fn smaller(pair: vec2f) -> f32 {
    return min(pair.x, pair.y);
}

fn larger(pair: vec2f) -> f32 {
    return max(pair.x, pair.y);
}

fn average(values: vec4f) -> f32 {
    return dot(values, vec4f(1.0 / 4.0));
}

// Rotates `point` by the angle whose cosine and sine are `rotation`.
fn rotate_2d(point: vec2f, rotation: vec2f) -> vec2f {
    return vec2f(
        point.x * rotation.x - point.y * rotation.y,
        point.x * rotation.y + point.y * rotation.x,
    );
}

// The value that lies `fraction` of the way through `range`.
fn lerp(range: vec2f, fraction: f32) -> f32 {
    return mix(range.x, range.y, fraction);
}

// Eases from 0 to 1 as `value` crosses `range`.
fn fade_in(range: vec2f, value: f32) -> f32 {
    return smoothstep(range.x, range.y, value);
}

// Eases from 1 to 0 as `value` crosses `range`.
fn fade_out(range: vec2f, value: f32) -> f32 {
    return 1.0 - fade_in(range, value);
}

// Eases from 1 where `value` is zero to 0 where `value` reaches `end`.
fn falloff(end: f32, value: f32) -> f32 {
    return fade_out(vec2f(0.0, end), value);
}

// A box-filtered pulse: the fraction of a pixel, `width` wide and centred on `x`, that lies
// between `low` and `high`.
fn pulse(x: f32, width: f32, low: f32, high: f32) -> f32 {
    return saturate((min(x + width / 2.0, high) - max(x - width / 2.0, low)) / width);
}

// A box-filtered pulse that reaches `half_width` to each side of zero.
fn centered_pulse(x: f32, width: f32, half_width: f32) -> f32 {
    return pulse(x, width, -half_width, half_width);
}

// The fraction of a pixel at `point` that lies inside a rectangle centred on the origin.
fn rectangle(point: vec2f, pixel: vec2f, half_size: vec2f) -> f32 {
    return centered_pulse(point.x, pixel.x, half_size.x)
        * centered_pulse(point.y, pixel.y, half_size.y);
}

// A box-filtered pulse that repeats every `period`, along each of two axes. As the pixel grows,
// the result tends to the pulse's fraction of the period, so the pattern cannot alias.
fn pulse_train(x: vec2f, width: vec2f, low: vec2f, high: vec2f, period: vec2f) -> vec2f {
    let on_length = max(high - low, vec2f(0.0)).xyxy;
    let ends = vec4f(x - width / 2.0, x + width / 2.0) / period.xyxy;
    let partial = clamp(fract(ends) * period.xyxy - low.xyxy, vec4f(0.0), on_length);
    let integral = floor(ends) * on_length + partial;
    return saturate((integral.zw - integral.xy) / width);
}

const REC_709_WEIGHTS = vec3f(0.2126, 0.7152, 0.0722);

fn luminance(color: vec3f) -> f32 {
    return dot(color, REC_709_WEIGHTS);
}

// Decodes the sRGB transfer function: a linear toe, and then a power curve.
fn srgb_to_linear(color: vec3f) -> vec3f {
    const TOE_END = 0.04045;
    const TOE_SLOPE = 12.92;
    const OFFSET = 0.055;
    const EXPONENT = 2.4;
    let curve = pow((color + OFFSET) / (1.0 + OFFSET), vec3f(EXPONENT));
    return select(curve, color / TOE_SLOPE, color <= vec3f(TOE_END));
}

// True if any channel is NaN or infinite. The test reads the exponent's bits, because GPU
// compilers assume that floats are finite and fold `x != x` to false.
fn is_nonfinite(color: vec3f) -> bool {
    const EXPONENT_BITS = vec3u(0x7f800000u);
    return any((bitcast<vec3u>(color) & EXPONENT_BITS) == EXPONENT_BITS);
}

// Limits `color` to `ceiling`, but keeps a NaN or an infinity, so that `shot` can report the pixel
// in `nonfinite_pixels`. A plain `min` would turn a NaN into `ceiling`, and hide the fault.
fn min_keeping_nonfinite(color: vec3f, ceiling: f32) -> vec3f {
    return select(min(color, vec3f(ceiling)), color, is_nonfinite(color));
}

// A fixed light that gives each side of a box a different brightness.
fn debug_light(normal: vec3f) -> f32 {
    const AMBIENT = 0.62;
    const DIRECTIONAL = vec3f(-0.2, 0.36, 0.1);
    return AMBIENT + dot(normal, DIRECTIONAL);
}

// Octahedral encoding of a unit vector into two numbers from -1 to 1. Straight up is (0, 0).
fn encode_normal(normal: vec3f) -> vec2f {
    let on_octahedron = normal.xz / dot(abs(normal), vec3f(1.0));
    return select(on_octahedron, fold_octahedron(on_octahedron), normal.y < 0.0);
}

fn decode_normal(encoded: vec2f) -> vec3f {
    let y = 1.0 - abs(encoded.x) - abs(encoded.y);
    return normalize(vec3f(select(encoded, fold_octahedron(encoded), y < 0.0), y).xzy);
}

fn fold_octahedron(point: vec2f) -> vec2f {
    return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
}
