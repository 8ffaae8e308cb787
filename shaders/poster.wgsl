// Billboards, hanging signs and faded wall adverts. Each is drawn from its random seed. The first
// two have their instance's tint, and glow at night.

const POSTER_WHITE = vec3f(0.9, 0.87, 0.8);

@fragment
fn fragment_poster(in: TexturedFragment) -> SceneOutput {
    let piece = piece_face(in);
    let surface = poster_surface(piece, in.half_size.xy, in.tint.rgb);
    return output_surface(surface, piece_lighting(piece.face, in));
}

fn poster_surface(piece: PieceFace, half_size: vec2f, tint: vec3f) -> Surface {
    const FRAME_ALBEDO = vec3f(0.03);
    // The frame's width, and the least width of a face that has a picture (m).
    const FRAME_WIDTH = 0.12;
    const MIN_PICTURE_WIDTH = 1.0;
    const ROUGHNESS = 0.6;
    // The picture's radiance over its albedo, by day and by night.
    const GLOW = vec2f(0.15, 2.2);

    let face = piece.face;
    let point = face.uv - half_size;
    let pixel = pixel_footprint(face);
    let random = hash_building(piece.variation, CHOICE_POSTER);
    var picture: vec3f;
    if half_size.y > half_size.x {
        picture = hanging_sign(point, pixel, half_size, random, tint);
    } else {
        let unit = half_size.y;
        picture = billboard(point / unit, pixel / unit, half_size.x / unit, random, tint);
    }
    let has_picture = is_wall(face.normal) && 2.0 * smaller(half_size) > MIN_PICTURE_WIDTH;
    let coverage = rectangle(point, pixel, half_size - FRAME_WIDTH) * f32(has_picture);

    let albedo = mix(FRAME_ALBEDO, picture, coverage);
    var surface = smooth_dielectric(face.position, face.normal, albedo, ROUGHNESS);
    surface.emission = picture * (coverage * lerp(GLOW, scene.city_lights));
    return surface;
}

// A brand over a band that holds its slogan, on rays, on a disc or on a plain ground. `point` is
// from the middle, in units of half the board's height.
fn billboard(point: vec2f, pixel: vec2f, half_width: f32, random: vec4f, tint: vec3f) -> vec3f {
    const DARK = vec3f(0.012, 0.014, 0.03);
    // The ground's brightness at the bottom and at the top.
    const GROUND = vec2f(0.8, 0.3);
    const RAYS = 18.0;
    const RAY_CONTRAST = 0.3;
    const DISC_RADIUS = 1.05;
    // The band's top, and the heights of the middles of the brand and of the slogan.
    const BAND_TOP = -0.45;
    const HEIGHTS = vec2f(0.22, -0.71);
    // The size of each one's cell, over half the board's width, and the step to the brand's shadow.
    const BRAND_SIZE = vec2f(1.95, 0.36);
    const SLOGAN_SIZE = vec2f(1.6, 0.2);
    const SHADOW_STEP = vec2f(0.03, -0.04);
    // The fractions of the boards that are pale, and that are dark.
    const PALE = 0.25;
    const DARKENED = 0.25;

    let is_pale = random.x < PALE;
    let is_dark = random.x > 1.0 - DARKENED;
    var color = select(select(tint, DARK, is_dark), POSTER_WHITE, is_pale);
    color *= select(lerp(GROUND, 0.5 + 0.5 * point.y), 0.5, is_pale);
    let from_foot = point - vec2f((2.0 * random.w - 1.0) * half_width, BAND_TOP);
    let radius = length(from_foot);
    let wave = sin(RAYS * atan2(from_foot.y, from_foot.x)) * radius / RAYS;
    let rays = saturate(0.5 + wave / larger(pixel)) * step(0.5, random.z);
    color *= 1.0 - RAY_CONTRAST * rays;
    let disc = centered_pulse(radius, larger(pixel), DISC_RADIUS);
    color = mix(color, sqrt(tint), 0.5 * disc);

    // Half of the boards show a bottle at one side, and move the brand aside for it.
    let side = sign(random.w - 0.5) * step(0.5, low_bits(random.z));
    let on_brand = point - vec2f(-0.5 * side, HEIGHTS.x);
    let size = BRAND_SIZE * (half_width - 0.5 * abs(side));
    color *= 1.0 - 0.5 * brand_coverage(random.y, on_brand - SHADOW_STEP, pixel, size).x;
    let ink = select(POSTER_WHITE, tint * square(GROUND.y), is_pale);
    color = mix(color, ink, brand_coverage(random.y, on_brand, pixel, size).x);
    let slogan_size = SLOGAN_SIZE * (half_width - 0.5 * abs(side));
    let on_slogan = point - vec2f(-0.5 * side, HEIGHTS.y);
    let slogan = brand_coverage(random.y, on_slogan, pixel, slogan_size).y;
    let band = mix(select(DARK, tint * 0.5, is_dark), POSTER_WHITE, slogan);
    let drink = bottle(point - vec2f(side * (half_width - 0.5), 0.0), pixel, tint);
    color = mix(color, band, pulse(point.y, pixel.y, -2.0, BAND_TOP));
    return mix(color, drink.rgb, drink.a * abs(side));
}

// The colour and the coverage of a tilted bottle with a label. `point` is from its middle.
fn bottle(point: vec2f, pixel: vec2f, tint: vec3f) -> vec4f {
    const TILT = vec2f(0.985, 0.17);
    // The half widths of the body and the neck, and the heights of the shoulder between them.
    const HALF_WIDTHS = vec2f(0.24, 0.085);
    const SHOULDER = vec2f(0.1, 0.55);
    const HALF_HEIGHT = 0.86;
    const LABEL = vec2f(-0.5, -0.05);
    const GLASS_SHADE = 0.3;
    // The highlight's place and half width, as fractions of the bottle's half width.
    const HIGHLIGHT = vec2f(-0.45, 0.25);

    let turned = rotate_2d(point, TILT);
    let half_width = lerp(HALF_WIDTHS, fade_in(SHOULDER, turned.y));
    let across = turned.x / half_width;
    let label = pulse(turned.y, pixel.y, LABEL.x, LABEL.y);
    let body = mix(tint.gbr * GLASS_SHADE, POSTER_WHITE, label) * saturate(1.0 - square(across));
    let color = mix(body, POSTER_WHITE, 0.5 * falloff(HIGHLIGHT.y, abs(across - HIGHLIGHT.x)));
    return vec4f(color, rectangle(turned, pixel, vec2f(half_width, HALF_HEIGHT)));
}

// A word whose letters stand one above another, inside a neon border.
fn hanging_sign(point: vec2f, pixel: vec2f, half_size: vec2f, random: vec4f, tint: vec3f) -> vec3f {
    const BOARD_BRIGHTNESS = 0.16;
    // The border's outer and inner edges, from the sign's edge (m).
    const BORDER = vec2f(0.17, 0.25);

    let word_size = 2.0 * (half_size - vec2f(BORDER.x, 2.0 * BORDER.x));
    let ink = upright_text_coverage(random.y, point / word_size, pixel / word_size);
    let border = rectangle(point, pixel, half_size - BORDER.x)
        - rectangle(point, pixel, half_size - BORDER.y);
    return mix(mix(tint * BOARD_BRIGHTNESS, tint, border), mix(tint, POSTER_WHITE, 0.5), ink);
}

// Paints an advert on a wall of this `albedo`. The weather has worn through much of the paint.
fn add_wall_advert(albedo: vec3f, piece: PieceFace, half_size: vec2f) -> vec3f {
    const GROUNDS = mat3x3f(0.02, 0.03, 0.05, 0.2, 0.025, 0.02, 0.02, 0.09, 0.06);
    const LETTERS = vec3f(0.62, 0.55, 0.4);
    // The border's outer and inner edges, from the wall's edge (m).
    const BORDER = vec2f(0.45, 0.62);
    // The size of each line's cell and the height of its middle, over half the wall's width.
    const BRAND_SIZE = vec2f(1.75, 0.45);
    const SLOGAN_SIZE = vec2f(1.7, 0.22);
    const HEIGHTS = vec2f(0.25, -0.3);
    // The period of the wear (m), and the paint's mean opacity.
    const WEAR_PERIOD = vec2f(19.0, 31.0);
    const OPACITY = 0.68;

    let random = hash_building(piece.variation, CHOICE_POSTER);
    let point = piece.face.uv - half_size;
    let pixel = pixel_footprint(piece.face);
    let heights = HEIGHTS * half_size.x;
    let lines = vec2f(
        brand_coverage(random.y, point - UP.xy * heights.x, pixel, BRAND_SIZE * half_size.x).x,
        brand_coverage(random.y, point - UP.xy * heights.y, pixel, SLOGAN_SIZE * half_size.x).y,
    );
    let board = rectangle(point, pixel, half_size - BORDER.x);
    let border = board - rectangle(point, pixel, half_size - BORDER.y);
    let ground = GROUNDS * vec3f(vec3i(i32(floor(3.0 * random.x))) == vec3i(0, 1, 2));
    let paint = mix(ground, LETTERS, saturate(larger(lines) + border));
    let wear = sample_noise(piece.face, WEAR_PERIOD);
    return mix(albedo, paint, board * saturate(OPACITY + 0.5 * (wear.y + wear.z)));
}
