// The lettered boards over shop windows.

struct Sign {
    cover: f32,
    albedo: vec3f,
    glow: vec3f,
}

const SHOP_FRONT = 6.0;
// The size of one dot of a letter (m).
const DOT = vec2f(0.075, 0.1);

// ABCDEFHIKLNOPRSTU, each five rows of five dots, from the top left at the lowest bit.
const LETTERS = array(
    0x0118fe2eu, 0x00f8be2fu, 0x01e0843eu, 0x00f8c62fu, 0x01f0bc3fu, 0x0010bc3fu,
    0x0118fe31u, 0x00e2108eu, 0x01149d31u, 0x01f08421u, 0x011cd671u, 0x00e8c62eu,
    0x0010be2fu, 0x0114be2fu, 0x00f8383eu, 0x0042109fu, 0x00e8c631u,
);
// Five bits a letter, counted from 1:
// CAFE DELI BOOKS HOTEL BANK SHOES DINER TAILOR BISTRO FRUIT PRINTS BARBER TOOLS SUSHI RADIO OPTICS
const WORDS = array(
    0x00029823u, 0x000428a4u, 0x00f4b182u, 0x00a2c187u, 0x0004ac22u, 0x00f2b0efu,
    0x00e2ad04u, 0x1cc52030u, 0x18e83d02u, 0x010445c6u, 0x1f05a1cdu, 0x1c513822u,
    0x00f53190u, 0x0083be2fu, 0x00c4102eu, 0x1e3441acu,
);

// `width` is that of the whole wall. An odd bay at its end has no room for a board.
fn sign_at(face: Face, width: f32, variation: u32) -> Sign {
    let pixel = pixel_size(face);
    let shop = floor(face.place.x / SHOP_FRONT);
    let own = hash(vec2f(shop, dot(face.normal, vec3f(3.0, 0.0, 7.0))), variation + 4u);
    let here = vec2f(face.place.x - (shop + 0.5) * SHOP_FRONT, face.place.y - 4.55);
    let is_hung = own.x < 0.85 && (shop + 0.95) * SHOP_FRONT < width;
    let cover = band(here.x, pixel.x, -2.7, 2.7) * band(here.y, pixel.y, -0.44, 0.44) * f32(is_hung);

    let hue = 0.5 + 0.5 * cos(2.0 * PI * (own.w + vec3f(0.0, 0.36, 0.6)));
    let board = hue * hue * 0.16 * own.z + 0.012;
    let lettering = mix(vec3f(0.85, 0.8, 0.66), hue, 0.6 * step(0.6, fract(own.y * 16.0)));
    // Indexing a table by a pixel's own number is far dearer in software than trying each entry.
    var word = 0u;
    for (var entry = 0u; entry < 16u; entry++) {
        word = select(word, WORDS[entry], entry == u32(own.y * 16.0));
    }
    let ink = written(word, here / DOT, pixel / DOT);
    return Sign(cover, mix(board, lettering, ink), (lettering * ink * 3.0 + board) * (cover * setting.lights));
}

// `place` is in dots from the middle of `word`. Blending the dots and cutting the blend rounds them.
fn written(word: u32, place: vec2f, pixel: vec2f) -> f32 {
    let half = vec2f(f32(firstLeadingBit(word) / 5u + 1u) * 3.5, 3.0);
    let at = vec2f(place.x + half.x - 1.5, 2.0 - place.y);
    let index = floor((at.x + 1.0) / 7.0);
    let code = (word >> (5u * u32(clamp(index, 0.0, 5.0)))) & 31u;
    var dots = 0u;
    for (var entry = 0u; entry < 17u; entry++) {
        dots = select(dots, LETTERS[entry], entry + 1u == code);
    }
    let corner = floor(at) - vec2f(7.0 * index, 0.0);
    let upper = mix(dot_at(dots, corner), dot_at(dots, corner + vec2f(1.0, 0.0)), fract(at.x));
    let lower = mix(dot_at(dots, corner + vec2f(0.0, 1.0)), dot_at(dots, corner + 1.0), fract(at.x));
    let blur = max(pixel.x, pixel.y);
    let sharp = saturate((mix(upper, lower, fract(at.y)) - 0.44) / blur + 0.44);
    return mix(0.35, sharp, fade(1.0, 3.0, blur)) * band(place.x, pixel.x, -half.x, half.x) * band(place.y, pixel.y, -half.y, half.y);
}

fn dot_at(dots: u32, place: vec2f) -> f32 {
    let inside = all(place >= vec2f(0.0)) && all(place < vec2f(5.0));
    return f32((dots >> u32(clamp(place.y * 5.0 + place.x, 0.0, 24.0))) & u32(inside));
}
