// Ranges of hills on the horizon, drawn as flat silhouettes one in front of another.

// Each range's distance and height (m), from the furthest to the nearest.
const HILL_RANGE_COUNT = 4u;
const HILL_RANGES = array<vec2f, HILL_RANGE_COUNT>(
    vec2f(34000.0, 2100.0),
    vec2f(21000.0, 900.0),
    vec2f(13000.0, 420.0),
    vec2f(8000.0, 210.0),
);

// Draws the hills over `background`, which lies `distance` away along `ray`.
fn add_hills(background: vec3f, ray: vec3f, distance: f32) -> vec3f {
    // The distances over which the flat land gives way to the hills (m).
    const FOOTHILLS = vec2f(5500.0, HILL_RANGES[HILL_RANGE_COUNT - 1u].x);
    // No ray that rises more steeply than this meets a hill.
    const MAX_RAY_Y = 0.07;
    // A slope's colour is the haze darkened by this tint, and this fraction of the overhead colour.
    const SLOPE_TINT = vec3f(0.5, 0.52, 0.6);
    const SLOPE_AIR = 0.4;
    // The heights over which a range fades in from below, as fractions of its height.
    const BASE_FADE = vec2f(-0.3, 0.2);

    if ray.y > MAX_RAY_Y || distance < FOOTHILLS.x || !FOG {
        return background;
    }
    let bearing = atan2(ray.z, ray.x);
    let haze = horizon_color(ray);
    let slope = mix(haze * SLOPE_TINT, air_color(), SLOPE_AIR);
    var color = background;
    for (var index = 0u; index < HILL_RANGE_COUNT; index++) {
        let range = HILL_RANGES[index];
        let ridge = range.y * ridge_profile(bearing, f32(index));
        let height = camera.eye.y + ray.y * range.x;
        let under_ridge = saturate((ridge - height) / (range.x * camera.pixel_angle) + 0.5);
        let coverage = under_ridge * fade_in(BASE_FADE, height / range.y);
        color = mix(color, mix(haze, slope, hill_clarity(f32(index), height / ridge)), coverage);
    }
    return mix(background, color, fade_in(FOOTHILLS, distance));
}

// The ridge's height on a bearing, as a fraction of its range's height. The four octaves are ridged
// (folded by `abs`), because plain sines would look like dunes.
fn ridge_profile(bearing: f32, range: f32) -> f32 {
    const MEAN_HEIGHT = 0.7;
    // Each octave's cycles in a turn, amplitude, and change of phase from range to range.
    const FREQUENCIES = vec4f(2.5, 7.0, 18.5, 47.0);
    const AMPLITUDES = vec4f(0.34, 0.26, 0.13, 0.045);
    const PHASE_STEPS = vec4f(2.0, 4.0, 6.0, 10.0);
    // Roughly the mean of |sin|, which centres each octave on zero.
    const FOLD_MEAN = 0.6;

    let octaves = FOLD_MEAN - abs(sin(bearing * FREQUENCIES + range * PHASE_STEPS));
    return MEAN_HEIGHT + dot(octaves, AMPLITUDES);
}

// Aerial perspective: the fraction of a slope's colour that shows through the haze. `altitude` is
// a fraction of the ridge's height.
fn hill_clarity(range: f32, altitude: f32) -> f32 {
    // The clarity of the furthest range, and the gain for each nearer one.
    const FURTHEST = 0.34;
    const STEP = 0.22;
    // Mist lies in the valleys: the factors in it and above it, and the altitudes between the two.
    const MIST = vec2f(0.72, 1.0);
    const MIST_ALTITUDES = vec2f(-0.2, 0.45);
    return (FURTHEST + STEP * range) * lerp(MIST, fade_in(MIST_ALTITUDES, altitude));
}
