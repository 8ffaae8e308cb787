// The switches and small sums that all shaders share.

// Each is an effect that `--off` names.
override TONEMAP: bool = true;
override SUN: bool = true;
override SHADOWS: bool = true;
override FOG: bool = true;
override VISIBILITY: bool = true;
override GLASS: bool = true;
override WIRES: bool = true;
override VARIANCE: bool = true;
override WEATHERING: bool = true;
override BLOOM: bool = true;

// Samples that stand in for anisotropic filtering, where the adapter's own is too slow to use.
override TAPS: u32 = 1u;

// False at low quality, which does without the dearest details.
override FINE: bool = true;
// What is drawn: the picture, or a view that `--debug` names.
override VIEW: u32 = 0u;
const PICTURE = 0u;
const LAYERS = 1u;
const NORMALS = 2u;
const SHADOW = 3u;
const OVERDRAW = 4u;
const DEPTH = 5u;
const OPENNESS = 6u;
const UNLIT = 7u;

const PI = 3.14159265;
// A face whose normal rises more than this is a top. It mirrors `frame::LEVEL`.
const LEVEL = 0.7;

struct Screen {
    @builtin(position) clip: vec4f,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2f,
}

// One triangle that covers the picture, at infinite depth.
@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// Four numbers from 0 to 1. Integer sums, since a sine hash differs from driver to driver.
fn hash(cell: vec2f, seed: u32) -> vec4f {
    let whole = bitcast<vec2u>(vec2i(cell));
    var bits = (whole.x * 0x9e3779b1u) ^ (whole.y * 0x85ebca77u) ^ (seed * 0xc2b2ae3du);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    bits ^= bits >> 16u;
    return (vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) + 0.5) / 256.0;
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Eases from 1 at `near` to 0 at `far`.
fn fade(near: f32, far: f32, value: f32) -> f32 {
    return 1.0 - smoothstep(near, far, value);
}

// The share of a pixel, `width` wide about `x`, that lies between `low` and `high`.
fn band(x: f32, width: f32, low: f32, high: f32) -> f32 {
    return saturate((min(x + width / 2.0, high) - max(x - width / 2.0, low)) / width);
}

// The same for a band that repeats, along each of two axes. Far away it tends to the band's share
// of the period, so it cannot alias.
fn bands(x: vec2f, width: vec2f, low: vec2f, high: vec2f, period: vec2f) -> vec2f {
    let length = max(high - low, vec2f(0.0)).xyxy;
    let ends = vec4f(x - width / 2.0, x + width / 2.0) / period.xyxy;
    let covered = floor(ends) * length + clamp(fract(ends) * period.xyxy - low.xyxy, vec4f(0.0), length);
    return saturate((covered.zw - covered.xy) / width);
}

fn product(pair: vec2f) -> f32 {
    return pair.x * pair.y;
}
