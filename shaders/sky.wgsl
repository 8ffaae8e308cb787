// The sky as it is seen, as it lights things, and as the fog that it colours.

// The radiance of a white matt surface under the open sky.
fn sky_diffuse(normal: vec3f) -> vec3f {
    let n = in_sky(normal);
    let sum = setting.diffuse[0]
        + setting.diffuse[1] * n.x + setting.diffuse[2] * n.y + setting.diffuse[3] * n.z
        + setting.diffuse[4] * (n.x * n.y) + setting.diffuse[5] * (n.y * n.z)
        + setting.diffuse[6] * (n.z * n.x) + setting.diffuse[7] * (3.0 * n.y * n.y - 1.0)
        + setting.diffuse[8] * (n.x * n.x - n.z * n.z);
    // The eye adapts to blue shade, and a screen must do that for it.
    return max(mix(sum.rgb, vec3f(luminance(sum.rgb)), 0.25), vec3f(0.0));
}

fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
    return textureSampleLevel(reflections, clamped, in_sky(direction), roughness * 5.0).rgb;
}

// The horizon's colour. It tends to its mean straight up and down, where there is no bearing.
fn haze(direction: vec3f) -> vec3f {
    let once = in_sky(direction).xz;
    let twice = turned(once, once);
    var sum = setting.haze[0]
        + setting.haze[1] * once.x + setting.haze[2] * once.y
        + setting.haze[3] * twice.x + setting.haze[4] * twice.y;
    if FINE {
        let thrice = turned(twice, once);
        let four_times = turned(twice, twice);
        sum += setting.haze[5] * thrice.x + setting.haze[6] * thrice.y
            + setting.haze[7] * four_times.x + setting.haze[8] * four_times.y;
    }
    return max(sum.rgb, vec3f(0.0));
}

// `direction` as it was when the sky was baked.
fn in_sky(direction: vec3f) -> vec3f {
    return vec3f(turned(direction.xz, setting.sky_turn), direction.y).xzy;
}

fn turned(a: vec2f, by: vec2f) -> vec2f {
    return vec2f(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x);
}

fn sky_seen(direction: vec3f) -> vec3f {
    // The nudge gives atan2 an answer straight overhead.
    let bearing = atan2(in_sky(direction).z, in_sky(direction).x + 1e-9);
    let uv = vec2f(bearing / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
    let panorama = textureSampleLevel(backdrop, panoramic, uv, 0.0).rgb;
    return mix(haze(direction), panorama, smoothstep(0.55 * setting.haze_top, setting.haze_top, direction.y));
}

// The colour of a little air, which is that of the sky above it.
fn air() -> vec3f {
    return max((setting.diffuse[0] + setting.diffuse[2] + 2.0 * setting.diffuse[7]).rgb, vec3f(0.0)) * 1.3;
}

// At street level (1/m).
const FOG_DENSITY = 0.00011;
// The climb over which it thins by a factor of e (m).
const FOG_HEIGHT = 320.0;
// It counts double over this distance, so that the city keeps its contrast and its edge is lost (m).
const FOG_DOUBLING = 1400.0;
// Past this it thickens fast, so that the ground meets the horizon with no edge (m).
const FOG_CLOSING = 12500.0;

// The share of light that gets from `far` to `near`.
fn clarity(near: vec3f, far: vec3f) -> f32 {
    if !FOG {
        return 1.0;
    }
    // The mean of exp(-y / H) along the ray is exp(-low / H) (1 - exp(-rise)) / rise. The least
    // rise keeps a level ray from dividing by zero.
    let height = FOG_HEIGHT * setting.fog.y;
    let rise = max(abs(far.y - near.y) / height, 1e-3);
    let density = FOG_DENSITY * setting.fog.x * exp(-min(near.y, far.y) / height) * (1.0 - exp(-rise)) / rise;
    let length = distance(near, far);
    // The doubling dies away beyond the far shores, so that the land shows to the foot of the hills.
    let thickening = length / FOG_DOUBLING;
    let closing = length / FOG_CLOSING;
    return exp(-density * length * (1.0 + thickening / (1.0 + 0.4 * thickening * thickening) + closing * closing * closing));
}

fn fogged(color: vec3f, near: vec3f, far: vec3f) -> vec3f {
    // It takes a lot of air, seen level, to have the horizon's colour.
    let clear = clarity(near, far);
    let direction = normalize(far - near);
    let thin = mix(0.7 * clear, 1.0, 0.55 * smoothstep(0.006, 0.16, -direction.y));
    return mix(mix(haze(direction), air(), thin), color, clear);
}
