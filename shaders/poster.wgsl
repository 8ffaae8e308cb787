// Billboards and hanging signs. Each is drawn from its random seed, in the font of the shop signs,
// and glows at night.

const POSTER_WHITE = vec3f(0.9, 0.87, 0.8);

@fragment
fn fragment_poster(in: TexturedFragment) -> @location(0) vec4f {
    const FRAME_ALBEDO = vec3f(0.03);
    // The frame's width, and the least width of a face that has a picture (m).
    const FRAME_WIDTH = 0.12;
    const MIN_PICTURE_WIDTH = 1.0;
    const ROUGHNESS = 0.6;
    // The picture's radiance over its albedo, by day and by night.
    const GLOW = vec2f(0.2, 1.7);

    let piece = piece_face(in);
    let face = piece.face;
    let half_size = in.half_size.xy;
    let point = face.uv - half_size;
    let pixel = pixel_footprint(face);
    let random = hash_building(piece.variation, CHOICE_POSTER);
    var picture: vec3f;
    if half_size.y > half_size.x {
        picture = hanging_sign(point, pixel, half_size, random);
    } else {
        let unit = half_size.y;
        picture = billboard(point / unit, pixel / unit, half_size.x / unit, random);
    }
    let has_picture = is_wall(face.normal) && 2.0 * smaller(half_size) > MIN_PICTURE_WIDTH;
    let coverage = rectangle(point, pixel, half_size - FRAME_WIDTH) * f32(has_picture);

    let albedo = mix(FRAME_ALBEDO, picture, coverage);
    let surface = smooth_dielectric(face.position, face.normal, albedo, ROUGHNESS);
    let lighting = piece_lighting(face, in.sky_visibility);
    let emission = picture * (coverage * lerp(GLOW, scene.city_lights));
    let radiance = shade(surface, lighting, view_from(face.position)) + emission;
    return output_color(radiance, surface, lighting);
}

// A striped disc on one side, and a word over lines of small print on the other. `point` is from
// the middle, in units of half the board's height.
fn billboard(point: vec2f, pixel: vec2f, half_width: f32, random: vec4f) -> vec3f {
    // The background's brightness at the bottom and at the top.
    const BACKGROUND = vec2f(0.5, 0.14);
    // The disc's hue is this fraction of a turn from the background's.
    const HUE_STEP = 0.42;
    const DISC_RADIUS = 0.66;
    const DISC_WHITENESS = 0.15;
    const STRIPE_PITCH = vec2f(0.2);
    // A word of the most letters is this many dots wide, with its margins.
    const WORD_DOTS = 46.0;
    const WORD_HEIGHT = 0.2;
    // The small print's middle, half its height, and the size and the pitch of its words.
    const PRINT_HEIGHT = -0.48;
    const PRINT_HALF_HEIGHT = 0.2;
    const PRINT_WORD = vec2f(0.27, 0.07);
    const PRINT_PITCH = vec2f(0.34, 0.17);

    let hue = cosine_palette(random.x);
    var color = hue * hue * lerp(BACKGROUND, 0.5 + 0.5 * point.y);
    let side = sign(random.z - 0.5);
    let on_disc = point - vec2f(side * (half_width - 1.0), 0.0);
    let gap = vec2f(max(-on_disc.y, 0.0) * STRIPE_PITCH.y);
    let stripes = pulse_train(on_disc, pixel, gap, STRIPE_PITCH, STRIPE_PITCH).y;
    let disc = centered_pulse(length(on_disc), larger(pixel), DISC_RADIUS) * stripes;
    let disc_color = mix(cosine_palette(random.x + HUE_STEP), POSTER_WHITE, DISC_WHITENESS);
    color = mix(color, disc_color, disc);

    let half_text = half_width - DISC_RADIUS;
    let on_text = point + vec2f(side * DISC_RADIUS * 4.0 / 3.0, 0.0);
    let dot_size = vec2f(2.0, 4.0) * half_text / WORD_DOTS * DISC_RADIUS * 4.0 / 3.0;
    let on_word = on_text - UP.xy * WORD_HEIGHT;
    let word = text_coverage(pick_word(random.y), on_word / dot_size, pixel / dot_size);
    let on_print = on_text - UP.xy * PRINT_HEIGHT;
    let print = product(pulse_train(on_print, pixel, vec2f(0.0), PRINT_WORD, PRINT_PITCH))
        * rectangle(on_print, pixel, vec2f(half_text / 2.0, PRINT_HALF_HEIGHT));
    return mix(color, POSTER_WHITE, word + 0.5 * print);
}

// A word whose letters stand one above another, inside a bright border.
fn hanging_sign(point: vec2f, pixel: vec2f, half_size: vec2f, random: vec4f) -> vec3f {
    const BOARD_BRIGHTNESS = 0.35;
    // The border's outer and inner edges, from the sign's edge (m).
    const BORDER = vec2f(0.17, 0.23);
    // The sign is this many dots wide.
    const WIDTH_IN_DOTS = 9.0;

    let word = pick_word(random.y);
    let count = f32(firstLeadingBit(word) / BITS_PER_LETTER + 1u);
    let inner = half_size - 2.0 * BORDER.x;
    let pitch = 2.0 * inner.y / count;
    let place = clamp(floor((inner.y - point.y) / pitch), 0.0, count - 1.0);
    let letter = (word >> (BITS_PER_LETTER * u32(round(place)))) & ((1u << BITS_PER_LETTER) - 1u);
    let on_letter = vec2f(point.x, point.y - inner.y + (place + 0.5) * pitch);
    let dot_size = vec2f(2.0 * half_size.x / WIDTH_IN_DOTS, pitch / GLYPH_ADVANCE);
    let ink = text_coverage(letter, on_letter / dot_size, pixel / dot_size);
    let border = rectangle(point, pixel, half_size - BORDER.x)
        - rectangle(point, pixel, half_size - BORDER.y);
    let hue = cosine_palette(random.x);
    return mix(hue * hue * BOARD_BRIGHTNESS, POSTER_WHITE, saturate(ink + border));
}
