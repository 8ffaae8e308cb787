// The blinds and curtains that hang just behind a window's glass.

// A bound that lies well outside any window (m).
const BEYOND_WINDOW = 99.0;

// The covering's albedo, and in alpha the fraction of the pixel that it covers. `privacy` is how
// much the room's occupants close their coverings, and `style` is the building's random choice.
fn window_covering(pane: Pane, privacy: f32, style: f32) -> vec4f {
    // A covering is closed by `window * WINDOW_WEIGHT + privacy - OPEN_BIAS`, with `window` random.
    const WINDOW_WEIGHT = 1.1;
    const OPEN_BIAS = 0.7;
    // A covering that is closed by less than this fraction is not drawn.
    const MIN_CLOSED = 0.01;
    // The fraction of buildings that have curtains. Ribbon windows always have blinds.
    const CURTAIN_FRACTION = 0.4;
    // The lintel shades the top of a covering: the factors at the top and below, and the reach (m).
    const LINTEL_SHADE = vec2f(0.55, 1.0);
    const LINTEL_REACH = 0.7;
    const BRIGHTNESS = vec2f(0.8, 1.0);

    let glazing = pane.glazing;
    let random = hash(pane.cell, pane.variation + SEED_WINDOW_COVERING);
    // Mirror glass gives privacy already, and shops want to be seen.
    let closed = saturate(random.x * WINDOW_WEIGHT + privacy - OPEN_BIAS - glazing.glass_f0)
        * (1.0 - glazing.is_shop);
    let top = min(glazing.opening_max.y, glazing.cell_size.y);
    let brightness = lerp(LINTEL_SHADE, saturate((top - pane.on_glass.y) / LINTEL_REACH))
        * (1.0 - glazing.glass_f0) * lerp(BRIGHTNESS, random.y);

    var covering: vec4f;
    if style < CURTAIN_FRACTION && glazing.opening_min.x > 0.0 {
        covering = curtains(pane, closed, random.zw);
    } else {
        covering = venetian_blind(pane, top, closed, style);
    }
    return covering * vec4f(vec3f(brightness), step(MIN_CLOSED, closed));
}

// A pair of curtains that close from the sides. `random` picks their colour.
fn curtains(pane: Pane, closed: f32, random: vec2f) -> vec4f {
    const CREAM = vec3f(0.62, 0.57, 0.47);
    const RED = vec3f(0.4, 0.12, 0.08);
    const BLUE = vec3f(0.14, 0.24, 0.3);
    const CREAM_FRACTION = 0.72;
    // The fraction of the window that the curtains cover when open, and when closed.
    const COVERAGE = vec2f(0.25, 0.95);
    // The folds are a sine wave, made uneven by a slower one. The frequencies are in rad/m.
    const FOLD_FREQUENCY = 42.0;
    const WOBBLE_FREQUENCY = 17.0;
    const FOLD_CONTRAST = 0.3;
    // The pixel sizes over which the folds fade (m).
    const FADE_FOOTPRINT = vec2f(0.02, 0.07);

    let pixel = pixel_footprint(pane.face);
    let from_side = distance_from_jambs(pane.glazing, pane.on_glass.x);
    let wobble = 2.0 * sin(from_side * WOBBLE_FREQUENCY + pane.on_glass.y);
    let contrast = FOLD_CONTRAST * fade_out(FADE_FOOTPRINT, larger(pixel));
    let folds = 1.0 + contrast * sin(from_side * FOLD_FREQUENCY + wobble);
    let cloth = mix(CREAM, mix(RED, BLUE, random.x), step(CREAM_FRACTION, random.y));
    let half_width = 0.5 * (pane.glazing.opening_max.x - pane.glazing.opening_min.x);
    let edge = half_width * lerp(COVERAGE, closed);
    return vec4f(cloth * folds, pulse(from_side, pixel.x, -BEYOND_WINDOW, edge));
}

// A slatted blind that is lowered from the height `top`. `style` picks its colour.
fn venetian_blind(pane: Pane, top: f32, closed: f32, style: f32) -> vec4f {
    const BEIGE = vec3f(0.6, 0.54, 0.43);
    const GREY = vec3f(0.52, 0.55, 0.57);
    // The height of a closed blind's hem over the floor, and the slats' spacing and width (m).
    const LOWEST_HEM = 1.0;
    const SLAT_PITCH = 0.075;
    const SLAT_WIDTH = 0.058;
    // The brightness at the bottom and the top of each slat.
    const SLAT_SHADING = vec2f(1.3, 0.7);
    // The fraction of the room that shows through the gap between two slats.
    const GAP_TRANSPARENCY = 0.8;
    // The pixel sizes over which the slats' shading fades (m).
    const FADE_FOOTPRINT = vec2f(0.012, 0.04);

    let pixel = pixel_footprint(pane.face);
    let hem = mix(top, LOWEST_HEM, closed);
    let above_hem = pane.on_glass - hem;
    let slat = lerp(SLAT_SHADING, fract(above_hem.y / SLAT_PITCH));
    let shading = mix(1.0, slat, fade_out(FADE_FOOTPRINT, pixel.y));
    let pitch = vec2f(SLAT_PITCH);
    let gaps = pulse_train(above_hem, pixel, vec2f(SLAT_WIDTH), pitch, pitch).y;
    let coverage = pulse(pane.on_glass.y, pixel.y, hem, BEYOND_WINDOW);
    return vec4f(mix(BEIGE, GREY, style) * shading, coverage * (1.0 - GAP_TRANSPARENCY * gaps));
}

// The radiance of a white covering, lit from outside through the glass and from inside by lamps.
fn light_on_covering(pane: Pane, light: RoomLight) -> vec3f {
    const GLASS_TRANSMITTANCE = 0.85;
    const CLOTH_TRANSLUCENCY = 0.9;
    let outside = light.daylight + light.sun * pane.self_shadow;
    return outside * GLASS_TRANSMITTANCE + light.lamps * CLOTH_TRANSLUCENCY;
}
