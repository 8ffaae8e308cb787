// The boards over shop windows, with strokes that read as lettering from across the street.

struct Sign {
    cover: f32,
    albedo: vec3f,
    glow: vec3f,
}

const SHOP_FRONT = 6.0;
const LETTER = vec2f(0.42, 0.46);

fn sign_at(face: Face, variation: u32) -> Sign {
    let pixel = pixel_size(face);
    let shop = floor(face.place.x / SHOP_FRONT);
    let own = hash(vec2f(shop, dot(face.normal, vec3f(3.0, 0.0, 7.0))), variation + 4u);
    let here = vec2f(face.place.x - (shop + 0.5) * SHOP_FRONT, face.place.y - 4.55);
    let cover = band(here.x, pixel.x, -2.7, 2.7) * band(here.y, pixel.y, -0.44, 0.44) * step(own.x, 0.8);

    let half_word = floor(2.0 + own.y * 4.0) * LETTER.x;
    let word = band(here.x, pixel.x, -half_word, half_word) * band(here.y, pixel.y, -LETTER.y / 2.0, LETTER.y / 2.0);
    let ink = word * mix(0.4, letter(here + vec2f(0.0, LETTER.y / 2.0), pixel, u32(own.z * 256.0)), fade(0.06, 0.2, pixel.x));
    let hue = 0.5 + 0.5 * cos(2.0 * PI * (own.w + vec3f(0.0, 0.36, 0.6)));
    let board = hue * hue * 0.2 * own.z + 0.012;
    let lettering = mix(vec3f(0.85, 0.8, 0.66), hue, 0.6 * step(0.6, own.y));
    return Sign(cover, mix(board, lettering, ink), (lettering * ink * 3.0 + board) * (cover * setting.lights));
}

// A stem, and some of a second stem and three bars.
fn letter(place: vec2f, pixel: vec2f, seed: u32) -> f32 {
    let index = floor(place.x / LETTER.x);
    let has = step(vec4f(0.45), hash(vec2f(index, 0.0), seed));
    let x = place.x - index * LETTER.x;
    let stems = band(x, pixel.x, 0.06, 0.14) + has.x * band(x, pixel.x, 0.28, 0.36);
    let bars = has.y * band(place.y, pixel.y, 0.0, 0.08) + has.z * band(place.y, pixel.y, 0.19, 0.27)
        + max(has.w, 1.0 - has.y - has.z) * band(place.y, pixel.y, 0.38, 0.46);
    return max(stems, bars * band(x, pixel.x, 0.06, 0.36));
}
