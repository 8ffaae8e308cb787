// From linear light to the screen. It follows bloom.wgsl, and reads the scene as its `source`.

struct Lens {
    speed_lines: f32,
    seconds: f32,
    aspect: f32,
    // 1 if the target encodes what it is given, so that it must be decoded first.
    decode: f32,
    // The grade, from look.toml: exposure and warmth together, and two factors.
    gain: vec3f,
    contrast: f32,
    saturation: f32,
}

@group(0) @binding(2) var glare: texture_2d<f32>;
@group(0) @binding(3) var<uniform> lens: Lens;

const GLARE_SHARE = 0.07;

@fragment
fn develop(in: Screen) -> @location(0) vec4f {
    var linear = tap(in.uv);
    var shown = debug_colors(linear);
    if VIEW == PICTURE {
        if BLOOM {
            linear = mix(linear, textureSampleLevel(glare, smoothly, in.uv, 0.0).rgb, GLARE_SHARE);
        }
        linear *= lens.gain;
        shown = pow(saturate(linear), vec3f(1.0 / 2.2));
        if TONEMAP {
            // The difference of two draws hides the steps of eight bits evenly at every level.
            let noise = hash(in.clip.xy, 0u);
            shown = agx(linear) + (noise.x - noise.y) / 255.0;
        }
        shown = mix(shown, vec3f(1.0), speed_line(in.uv));
    }
    // The pixel's place keeps this from being a branch on uniforms alone; see `lamplight`.
    if lens.decode * in.clip.x > 0.0 {
        shown = from_srgb(saturate(shown));
    }
    return vec4f(shown, 1.0);
}

// AgX mixes a little of each primary into the others, so that a bright colour burns to white and
// keeps its hue on the way.
const INSET = mat3x3f(0.8425, 0.0423, 0.0424, 0.0784, 0.8785, 0.0784, 0.0792, 0.0792, 0.8791);
const OUTSET = mat3x3f(1.1969, -0.0529, -0.0530, -0.0980, 1.1519, -0.0980, -0.0990, -0.0990, 1.1511);
const MIDDLE_GREY = 0.18;
// Screen value gained for each stop about middle grey. Plain AgX has 0.12.
const CONTRAST = 0.165;
const SATURATION = 1.16;

fn agx(linear: vec3f) -> vec3f {
    const PIVOT = 0.44;
    // The floor is far below black, and keeps the logarithm finite.
    let stops = log2(max(INSET * linear, vec3f(1e-6)) / MIDDLE_GREY);
    // A sigmoid t / (1 + |t|³)^⅓, scaled to meet black ten stops down and white six stops up.
    let room = select(vec3f(PIVOT * 1.006), vec3f((1.0 - PIVOT) * 1.05), stops > vec3f(0.0));
    let t = stops * (CONTRAST * lens.contrast) / room;
    let curved = OUTSET * (PIVOT + room * t / pow(1.0 + abs(t * t * t), vec3f(1.0 / 3.0)));
    return saturate(mix(vec3f(luminance(curved)), curved, SATURATION * lens.saturation));
}

// Thin streaks that run outwards, at the edges only.
fn speed_line(uv: vec2f) -> f32 {
    let place = uv * 2.0 - 1.0;
    let strength = 0.22 * lens.speed_lines * smoothstep(0.6, 1.2, length(place));
    if strength <= 0.0 {
        return 0.0;
    }
    let spoke = atan2(place.y, place.x * lens.aspect + 1e-6) * (110.0 / PI);
    let own = hash(vec2f(floor(spoke), 0.0), 5u);
    let run = length(place) * 0.7 - lens.seconds * (2.0 + 2.0 * own.x) + own.y;
    let shows = step(hash(vec2f(floor(spoke), floor(run)), 6u).x, 0.2);
    let streak = fade(0.0, 0.22, abs(fract(spoke) - 0.5)) * fade(0.0, 0.3, abs(fract(run) - 0.5));
    return strength * shows * streak;
}

fn debug_colors(value: vec3f) -> vec3f {
    switch VIEW {
        // Blue for one layer of shading, through green and yellow, to red for five.
        case OVERDRAW: { return saturate(1.5 - abs(min(value.x, 5.0) - vec3f(4.0, 2.6, 1.0))); }
        case DEPTH: { return value / (value + 100.0); }
        case LAYERS: { return sqrt(value); }
        default: { return value; }
    }
}
