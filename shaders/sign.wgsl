// The signboards over shop windows, lettered from an atlas of words.

struct Sign {
    // The fraction of the pixel that the board covers.
    coverage: f32,
    albedo: vec3f,
    emission: vec3f,
}

const SHOP_WIDTH = 2.0 * BAY_WIDTH;
// The atlas's columns and rows, and the size that one of its cells has on a board (m).
const SIGN_ATLAS_CELLS = vec2f(2.0, 16.0);
const SIGN_TEXT_SIZE = vec2f(5.2, 0.65);

// `wall_width` is the width of the whole wall, and `compass` is the way that the wall faces.
fn sign_at(face: Face, wall_width: f32, compass: vec2i, variation: u32) -> Sign {
    // Any two weights serve that give the four walls four different numbers.
    const WALL_WEIGHTS = vec2i(3, 7);
    const SHOPS_WITH_SIGNS = 0.85;
    // The height of the board's middle, and half the board's size (m).
    const BOARD_HEIGHT = 4.55;
    const BOARD_HALF_SIZE = vec2f(2.7, 0.44);
    // The letters' radiance at night, over their albedo.
    const LETTER_GLOW = 3.0;

    let pixel = pixel_footprint(face);
    let shop = grid_cell(face.uv / SHOP_WIDTH).x;
    let random = hash(vec2i(shop, dot(compass, WALL_WEIGHTS)), variation + SEED_SIGN);
    let center = vec2f((f32(shop) + 0.5) * SHOP_WIDTH, BOARD_HEIGHT);
    let point = face.uv - center;
    // An odd bay at the end of a wall has no room for a board.
    let has_board = random.x < SHOPS_WITH_SIGNS && center.x + BOARD_HALF_SIZE.x < wall_width;
    let coverage = rectangle(point, pixel, BOARD_HALF_SIZE) * f32(has_board);

    let hue = cosine_palette(random.w);
    let board = board_albedo(hue, random.z);
    let letters = letter_albedo(hue, low_bits(random.y));
    let ink = text_coverage(random.y, point / SIGN_TEXT_SIZE, pixel / SIGN_TEXT_SIZE);
    let emission = (letters * ink * LETTER_GLOW + board) * (coverage * scene.city_lights);
    return Sign(coverage, mix(board, letters, ink), emission);
}

// A saturated colour, which goes once round the hues as `hue` goes from 0 to 1.
fn cosine_palette(hue: f32) -> vec3f {
    const CHANNEL_PHASES = vec3f(0.0, 0.36, 0.6);
    return 0.5 + 0.5 * cos(TAU * (hue + CHANNEL_PHASES));
}

fn board_albedo(hue: vec3f, random: f32) -> vec3f {
    const MAX_COLOR = 0.16;
    const BLACK_PAINT = 0.012;
    return hue * hue * MAX_COLOR * random + BLACK_PAINT;
}

fn letter_albedo(hue: vec3f, random: f32) -> vec3f {
    const IVORY = vec3f(0.85, 0.8, 0.66);
    // The fraction of signs with plain letters, and how far the rest are tinted by the hue.
    const IVORY_FRACTION = 0.6;
    const TINT = 0.6;
    return mix(IVORY, hue, TINT * step(IVORY_FRACTION, random));
}

// The fraction of a pixel that a word covers. `random` picks the word. `point` is from the word's
// middle, and both it and `pixel` are fractions of the word's cell.
fn text_coverage(random: f32, point: vec2f, pixel: vec2f) -> f32 {
    return sample_word(SIGN_ATLAS_CELLS, random, point, pixel).r;
}

// The same, for a word whose letters stand one above another.
fn upright_text_coverage(random: f32, point: vec2f, pixel: vec2f) -> f32 {
    return sample_word(SIGN_ATLAS_CELLS.yx, random, point, pixel).g;
}

// The same, for a brand that is written in a cell of `size`, and in y for its slogan.
fn brand_coverage(random: f32, point: vec2f, pixel: vec2f, size: vec2f) -> vec2f {
    return sample_word(SIGN_ATLAS_CELLS, random, point / size, pixel / size).ba;
}

fn sample_word(cells: vec2f, random: f32, point: vec2f, pixel: vec2f) -> vec4f {
    // A smaller mip would blend neighbouring words.
    const LAST_MIP = 5.0;

    let index = floor(random * product(cells));
    let cell = vec2f(index % cells.x, floor(index / cells.x));
    let uv = (cell + 0.5 + point * vec2f(1.0, -1.0)) / cells;
    let texels = pixel / cells * vec2f(textureDimensions(sign_atlas));
    let mip = min(0.5 * log2(product(texels)), LAST_MIP);
    let ink = textureSampleLevel(sign_atlas, clamp_sampler, uv, mip);
    return ink * rectangle(point, pixel, vec2f(0.5));
}
