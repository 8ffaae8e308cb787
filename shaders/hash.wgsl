// Repeatable random numbers for procedural detail.
//
// The hash takes only integers. An interpolated float differs in its last bit from pixel to pixel,
// and a hash would turn that difference into speckle. So a value that is constant over a face, such
// as its normal, must be made an integer in the vertex shader and passed flat. Only a coordinate
// that varies across the face may be quantised for each pixel, with `grid_cell`.

// Seeds of patterns that are the same in every city. Only their being different matters.
const SEED_DITHER = 0u;
const SEED_FAR_TOWER = 1u;
const SEED_REFLECTED_WINDOW = 2u;
const SEED_BLUR_JITTER = 5u;
const SEED_SUBURB_ROW = 8u;
const SEED_SUBURB_HOUSE = 9u;
const SEED_QUAY_LIGHT = 10u;
const SEED_ROAD_REPAIR = 11u;
const SEED_ROOF_TILE = 12u;
const SEED_CROWD = 13u;
const SEED_STAVE = 14u;

// Seeds of patterns on a building. Each is added to the building's `variation`.
const SEED_PANE = 0u;
const SEED_ROOM = 1u;
const SEED_STOREY = 2u;
const SEED_WINDOW_COVERING = 3u;
const SEED_SIGN = 4u;
const SEED_SILL = 5u;
const SEED_REPAIR = 6u;

// The choices that are made once for a whole building, by `hash_building`.
const CHOICE_WEATHERING = 0;
const CHOICE_INTERIOR = 1;
const CHOICE_FLOODLIGHT = 2;
const CHOICE_FAR_PATTERN = 3;
const CHOICE_POSTER = 4;
const CHOICE_CLOTHES = 5;

// Each number that `hash` returns is the middle of one of this many equal steps.
const HASH_STEPS = 256.0;

// Four independent numbers between 0 and 1, from a multiply-xorshift hash. The arithmetic is in
// integers, because a hash built on `sin` differs from driver to driver.
fn hash(cell: vec2i, seed: u32) -> vec4f {
    // Large odd multipliers, which carry each input bit into many output bits.
    const INPUT_MULTIPLIERS = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    const ROUND_MULTIPLIERS = vec2u(0x2c1b3c6du, 0x297a2d39u);
    const ROUND_SHIFTS = vec3u(15u, 13u, 16u);
    const BYTE_SHIFTS = vec4u(0u, 8u, 16u, 24u);
    const BYTE_MASK = vec4u(0xffu);

    let inputs = vec3u(bitcast<vec2u>(cell), seed) * INPUT_MULTIPLIERS;
    var bits = inputs.x ^ inputs.y ^ inputs.z;
    bits = (bits ^ (bits >> ROUND_SHIFTS.x)) * ROUND_MULTIPLIERS.x;
    bits = (bits ^ (bits >> ROUND_SHIFTS.y)) * ROUND_MULTIPLIERS.y;
    bits ^= bits >> ROUND_SHIFTS.z;
    return (vec4f((vec4u(bits) >> BYTE_SHIFTS) & BYTE_MASK) + 0.5) / HASH_STEPS;
}

// The cell of the unit grid that contains `point`.
fn grid_cell(point: vec2f) -> vec2i {
    return vec2i(floor(point));
}

// Random numbers for the unit interval that contains `x`.
fn hash_interval(x: f32, seed: u32) -> vec4f {
    return hash(grid_cell(vec2f(x, 0.0)), seed);
}

// Random numbers that are the same all over one building. `choice` is a `CHOICE_` constant.
fn hash_building(variation: u32, choice: i32) -> vec4f {
    return hash(vec2i(choice), variation);
}

// Turns one of the numbers that `hash` returned into the seed of a nested pattern.
fn seed_from(random: f32) -> u32 {
    return u32(floor(random * HASH_STEPS));
}

// A further random number, taken from the low four bits of one that `hash` returned.
fn low_bits(random: f32) -> f32 {
    const FOUR_BITS = 16.0;
    return fract(random * FOUR_BITS);
}

// An ordered dither between 0 and 1. Any 4 by 4 pixels hold each of its 16 values once.
fn bayer(pixel_center: vec2f) -> f32 {
    const LEVELS = 16.0;
    let cell = vec2u(grid_cell(pixel_center));
    let mixed = cell.x ^ cell.y;
    let rank = ((mixed & 1u) << 3u) | ((cell.y & 1u) << 2u) | (mixed & 2u) | ((cell.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / LEVELS;
}
