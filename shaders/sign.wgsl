// The signboards over shop windows, lettered with a 5 by 5 bitmap font.

struct Sign {
    // The fraction of the pixel that the board covers.
    coverage: f32,
    albedo: vec3f,
    emission: vec3f,
}

const SHOP_WIDTH = 2.0 * BAY_WIDTH;
// The size of one dot of a letter (m).
const FONT_DOT_SIZE = vec2f(0.075, 0.1);
// A glyph's side, and the step from one letter to the next, in dots.
const GLYPH_SIZE = 5.0;
const GLYPH_ADVANCE = 7.0;

// The letters ABCDEFHIKLNOPRSTU. Each is five rows of five bits, with the top left dot lowest.
const GLYPH_COUNT = 17u;
const GLYPHS = array<u32, GLYPH_COUNT>(
    0x0118fe2eu, 0x00f8be2fu, 0x01e0843eu, 0x00f8c62fu, 0x01f0bc3fu, 0x0010bc3fu,
    0x0118fe31u, 0x00e2108eu, 0x01149d31u, 0x01f08421u, 0x011cd671u, 0x00e8c62eu,
    0x0010be2fu, 0x0114be2fu, 0x00f8383eu, 0x0042109fu, 0x00e8c631u,
);

// A word packs its letters from the lowest bits up, each as its index in `GLYPHS` plus 1:
// CAFE DELI BOOKS HOTEL BANK SHOES DINER TAILOR BISTRO FRUIT PRINTS BARBER TOOLS SUSHI RADIO OPTICS
const BITS_PER_LETTER = 5u;
const MAX_LETTERS = 6.0;
const WORD_COUNT = 16u;
const WORDS = array<u32, WORD_COUNT>(
    0x00029823u, 0x000428a4u, 0x00f4b182u, 0x00a2c187u, 0x0004ac22u, 0x00f2b0efu,
    0x00e2ad04u, 0x1cc52030u, 0x18e83d02u, 0x010445c6u, 0x1f05a1cdu, 0x1c513822u,
    0x00f53190u, 0x0083be2fu, 0x00c4102eu, 0x1e3441acu,
);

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
    let ink = text_coverage(pick_word(random.y), point / FONT_DOT_SIZE, pixel / FONT_DOT_SIZE);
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

// The two table lookups are loops of selects, because indexing an array by a value that differs
// from pixel to pixel is far slower in software.
fn pick_word(random: f32) -> u32 {
    let wanted = u32(floor(random * f32(WORD_COUNT)));
    var word = 0u;
    for (var index = 0u; index < WORD_COUNT; index++) {
        word = select(word, WORDS[index], index == wanted);
    }
    return word;
}

// The dots of the letter at `place` in `word`. Past the word's end there are none.
fn glyph_of(word: u32, place: f32) -> u32 {
    const LETTER_MASK = (1u << BITS_PER_LETTER) - 1u;
    let shift = BITS_PER_LETTER * u32(round(clamp(place, 0.0, MAX_LETTERS - 1.0)));
    let code = (word >> shift) & LETTER_MASK;
    var glyph = 0u;
    for (var index = 0u; index < GLYPH_COUNT; index++) {
        glyph = select(glyph, GLYPHS[index], index + 1u == code);
    }
    return glyph;
}

// The fraction of a pixel that the letters cover. `point` is from the middle of the word, and both
// it and `pixel` are in dots. Thresholding a bilinear blend of the dots rounds the letters.
fn text_coverage(word: u32, point: vec2f, pixel: vec2f) -> f32 {
    // The step from the left edge of the text to the middle of its first dot.
    const LEFT_BEARING = 1.5;
    // The blend at a stroke's edge. A value under a half makes the strokes bolder.
    const THRESHOLD = 0.44;
    // The pixel sizes over which the letters blur to their mean coverage, and that mean.
    const FADE_FOOTPRINT = vec2f(1.0, 3.0);
    const MEAN_COVERAGE = 0.35;

    let letter_count = f32(firstLeadingBit(word) / BITS_PER_LETTER + 1u);
    let half_size = vec2f(letter_count * GLYPH_ADVANCE, GLYPH_SIZE + 1.0) / 2.0;
    let dots = vec2f(point.x + half_size.x - LEFT_BEARING, (GLYPH_SIZE - 1.0) / 2.0 - point.y);
    let place = floor((dots.x + 1.0) / GLYPH_ADVANCE);
    let corner = floor(dots) - vec2f(GLYPH_ADVANCE * place, 0.0);
    let blend = blend_dots(glyph_of(word, place), corner, fract(dots));
    let sharp = saturate((blend - THRESHOLD) / larger(pixel) + THRESHOLD);
    let coverage = mix(MEAN_COVERAGE, sharp, fade_out(FADE_FOOTPRINT, larger(pixel)));
    return coverage * rectangle(point, pixel, half_size);
}

// Blends the four dots whose top left one is `corner`, bilinearly.
fn blend_dots(glyph: u32, corner: vec2f, weight: vec2f) -> f32 {
    let below = corner + vec2f(0.0, 1.0);
    let upper = mix(glyph_dot(glyph, corner), glyph_dot(glyph, corner + vec2f(1.0, 0.0)), weight.x);
    let lower = mix(glyph_dot(glyph, below), glyph_dot(glyph, below + vec2f(1.0, 0.0)), weight.x);
    return mix(upper, lower, weight.y);
}

// 1 if the glyph has a dot at this column and row, and otherwise 0.
fn glyph_dot(glyph: u32, place: vec2f) -> f32 {
    let is_inside = all(place >= vec2f(0.0)) && all(place < vec2f(GLYPH_SIZE));
    let bit = clamp(place.y * GLYPH_SIZE + place.x, 0.0, GLYPH_SIZE * GLYPH_SIZE - 1.0);
    return f32((glyph >> u32(round(bit))) & u32(is_inside));
}
