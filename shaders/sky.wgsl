// Reads the baked sky: its panorama, its diffuse and specular light, and its horizon's colour.

// The mip of `sky_cube` that holds a roughness of 1.
const SKY_CUBE_LAST_MIP = 5.0;
// Below this fraction of `haze_top`, the haze hides the panorama completely.
const HAZE_OPAQUE_FRACTION = 0.55;

// Turns a world direction into the frame that the sky was baked in.
fn to_sky_frame(direction: vec3f) -> vec3f {
    return vec3f(rotate_2d(direction.xz, scene.sky_rotation), direction.y).xzy;
}

// The radiance of a white matt surface under the open sky, from nine spherical harmonics.
fn sky_diffuse(normal: vec3f) -> vec3f {
    // An eye adapts to blue shade, so this fraction of the sky's colour is removed.
    const DESATURATION = 0.25;

    let n = to_sky_frame(normal);
    let sum = scene.diffuse_sh[0]
        + scene.diffuse_sh[1] * n.x
        + scene.diffuse_sh[2] * n.y
        + scene.diffuse_sh[3] * n.z
        + scene.diffuse_sh[4] * (n.x * n.y)
        + scene.diffuse_sh[5] * (n.y * n.z)
        + scene.diffuse_sh[6] * (n.z * n.x)
        + scene.diffuse_sh[7] * (3.0 * n.y * n.y - 1.0)
        + scene.diffuse_sh[8] * (n.x * n.x - n.z * n.z);
    return max(mix(sum.rgb, vec3f(luminance(sum.rgb)), DESATURATION), vec3f(0.0));
}

// The sky as a surface of this roughness reflects it, from the prefiltered cube map.
fn sky_specular(direction: vec3f, roughness: f32) -> vec3f {
    let mip = roughness * SKY_CUBE_LAST_MIP;
    return textureSampleLevel(sky_cube, clamp_sampler, to_sky_frame(direction), mip).rgb;
}

// The sky as the eye sees it: the equirectangular panorama, with haze at the horizon.
fn sky_seen(direction: vec3f) -> vec3f {
    // Keeps `atan2` defined straight overhead.
    const EPSILON = 1e-9;

    let baked = to_sky_frame(direction);
    let bearing = atan2(baked.z, baked.x + EPSILON) + cloud_drift(direction);
    let uv = vec2f(bearing / TAU, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    let panorama = textureSampleLevel(sky_panorama, panorama_sampler, uv, 0.0).rgb;
    let clear = fade_in(vec2f(HAZE_OPAQUE_FRACTION, 1.0) * scene.haze_top, direction.y);
    return mix(horizon_color(direction), panorama, clear);
}

// The turn by which the wind has carried the clouds. The sun and the horizon stay where they are.
fn cloud_drift(direction: vec3f) -> f32 {
    // The clouds swing this far (rad) and back in this time (s), too slowly for the turn to show.
    const SWING = 0.16;
    const PERIOD = 240.0;
    // The distances from the sun, and the heights, over which the drift begins.
    const FROM_SUN = vec2f(0.2, 1.0);
    const HEIGHTS = vec2f(0.0, 0.25);

    let freedom = fade_in(FROM_SUN, distance(direction, scene.sun_direction))
        * fade_in(HEIGHTS, direction.y);
    return select(0.0, SWING * sin(TAU * camera.seconds / PERIOD) * freedom, WIND);
}

// The horizon's colour on the bearing of `direction`, from a Fourier series. The result tends to
// the mean colour straight up and down, where there is no bearing.
fn horizon_color(direction: vec3f) -> vec3f {
    // Each harmonic is the cosine and sine of a multiple of the bearing.
    let first = to_sky_frame(direction).xz;
    let second = rotate_2d(first, first);
    var sum = scene.haze_series[0]
        + scene.haze_series[1] * first.x + scene.haze_series[2] * first.y
        + scene.haze_series[3] * second.x + scene.haze_series[4] * second.y;
    if HIGH_DETAIL {
        let third = rotate_2d(second, first);
        let fourth = rotate_2d(second, second);
        sum += scene.haze_series[5] * third.x + scene.haze_series[6] * third.y
            + scene.haze_series[7] * fourth.x + scene.haze_series[8] * fourth.y;
    }
    return max(sum.rgb, vec3f(0.0));
}

// The colour that a short path of air scatters, which is the colour of the sky above the path.
fn air_color() -> vec3f {
    // Air is lit from the sides too, so it is brighter than a surface that faces up.
    const GAIN = 1.3;
    // These are the only harmonics that are not zero straight up.
    let overhead = scene.diffuse_sh[0] + scene.diffuse_sh[2] + 2.0 * scene.diffuse_sh[7];
    return max(overhead.rgb, vec3f(0.0)) * GAIN;
}
