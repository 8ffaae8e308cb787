// The last pass, from linear light to the screen: motion blur, bloom, exposure, AgX and dither.
// The scene is read through `source` in bloom.wgsl.

// Mirrors the struct in src/render/uniforms.rs.
struct PostUniforms {
    // See `motion_blurred`.
    eye_travel: vec3f,
    // 1 if the target encodes to sRGB by itself, and otherwise 0.
    is_srgb_target: f32,
    // The colour grade from look.toml. `gain` holds both exposure and warmth.
    gain: vec3f,
    contrast: f32,
    saturation: f32,
    // How long the picture is exposed (s).
    exposure_time: f32,
}

@group(0) @binding(2) var bloom_map: texture_2d<f32>;
@group(0) @binding(3) var<uniform> post: PostUniforms;
// See prepass.wgsl. It is blank at the qualities that have no prepass.
@group(0) @binding(4) var geometry_map: texture_2d<f32>;

@fragment
fn tonemap(in: FullscreenVertex) -> @location(0) vec4f {
    var encoded: vec3f;
    if VIEW == VIEW_PICTURE {
        let radiance = motion_blurred(in.uv, in.clip.xy, post.eye_travel);
        let exposed = add_bloom(radiance, in.uv) * post.gain;
        encoded = clip_and_encode(exposed);
        if TONEMAP {
            encoded = agx(exposed) + dither(in.clip.xy);
        }
    } else {
        encoded = debug_color(sample_source(in.uv));
    }
    // The product keeps this branch from depending on a uniform alone; see common.wgsl.
    if post.is_srgb_target * in.clip.x > 0.0 {
        encoded = srgb_to_linear(saturate(encoded));
    }
    return vec4f(encoded, 1.0);
}

fn add_bloom(radiance: vec3f, uv: vec2f) -> vec3f {
    // The fraction of all light that is scattered into the glow.
    const STRENGTH = 0.07;
    if !BLOOM {
        return radiance;
    }
    return mix(radiance, textureSampleLevel(bloom_map, linear_sampler, uv, 0.0).rgb, STRENGTH);
}

// What `--off tonemap` shows: a hard clip and a plain gamma curve.
fn clip_and_encode(color: vec3f) -> vec3f {
    const GAMMA = 2.2;
    return pow(saturate(color), vec3f(1.0 / GAMMA));
}

// AgX mixes a little of each primary into the others before its curve, and undoes that afterwards.
// A bright colour then burns to white, and keeps its hue on the way.
const AGX_INSET = mat3x3f(
    0.8425, 0.0423, 0.0424,
    0.0784, 0.8785, 0.0784,
    0.0792, 0.0792, 0.8791,
);
const AGX_OUTSET = mat3x3f(
    1.1969, -0.0529, -0.0530,
    -0.0980, 1.1519, -0.0980,
    -0.0990, -0.0990, 1.1511,
);
// The screen value gained for each stop around middle grey. Plain AgX has 0.12.
const CONTRAST = 0.165;
// Restores the colour that the inset washes out.
const SATURATION = 1.16;

// Sobotka's AgX tone map. The result is encoded for the screen.
fn agx(color: vec3f) -> vec3f {
    const MIDDLE_GREY = 0.18;
    // A floor far below black, which keeps the logarithm finite.
    const MIN_RADIANCE = vec3f(1e-6);

    let stops = log2(max(AGX_INSET * color, MIN_RADIANCE) / MIDDLE_GREY);
    let encoded = AGX_OUTSET * agx_sigmoid(stops);
    return saturate(mix(vec3f(luminance(encoded)), encoded, SATURATION * post.saturation));
}

// The contrast curve t / (1 + |t|³)^⅓, from stops about middle grey to screen values.
fn agx_sigmoid(stops: vec3f) -> vec3f {
    // The screen value of middle grey.
    const PIVOT = 0.44;
    // The asymptotes lie a little past black and white, so that the curve meets black ten stops
    // down and white six stops up.
    const TOE_RANGE = PIVOT * 1.006;
    const SHOULDER_RANGE = (1.0 - PIVOT) * 1.05;

    let range = select(vec3f(TOE_RANGE), vec3f(SHOULDER_RANGE), stops > vec3f(0.0));
    let t = stops * (CONTRAST * post.contrast) / range;
    return PIVOT + range * t / pow(1.0 + abs(t * t * t), vec3f(1.0 / 3.0));
}

// Triangular dither of one 8-bit step, which hides banding equally at every brightness.
fn dither(pixel_center: vec2f) -> f32 {
    let random = hash(grid_cell(pixel_center), SEED_DITHER);
    return (random.x - random.y) / BYTE_MAX;
}

// Maps the value that a debug view wrote to a screen colour.
fn debug_color(value: vec3f) -> vec3f {
    // The distance that the depth view shows as middle grey (m).
    const GREY_DEPTH = 100.0;
    switch VIEW {
        case VIEW_OVERDRAW: { return overdraw_color(value.x); }
        case VIEW_DEPTH: { return value / (value + GREY_DEPTH); }
        case VIEW_LAYERS, VIEW_BATCHES, VIEW_LOD: { return sqrt(value); }
        default: { return value; }
    }
}

// A heat map: blue for a pixel that is shaded once, through green and yellow, to red for five.
fn overdraw_color(count: f32) -> vec3f {
    const MAX_COUNT = 5.0;
    // The count at which each channel peaks, and how far to each side the channel reaches.
    const PEAKS = vec3f(4.0, 2.6, 1.0);
    const REACH = 1.5;
    return saturate(REACH - abs(min(count, MAX_COUNT) - PEAKS));
}
