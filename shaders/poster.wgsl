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
    // The size of the word's cell, over half the width that the disc leaves.
    const WORD_SIZE = vec2f(1.9, 0.38);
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
    let word_size = WORD_SIZE * half_text;
    let on_word = on_text - UP.xy * WORD_HEIGHT;
    let word = text_coverage(random.y, on_word / word_size, pixel / word_size);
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

    let word_size = 2.0 * (half_size - vec2f(BORDER.x, 2.0 * BORDER.x));
    let ink = upright_text_coverage(random.y, point / word_size, pixel / word_size);
    let border = rectangle(point, pixel, half_size - BORDER.x)
        - rectangle(point, pixel, half_size - BORDER.y);
    let hue = cosine_palette(random.x);
    return mix(hue * hue * BOARD_BRIGHTNESS, POSTER_WHITE, saturate(ink + border));
}
