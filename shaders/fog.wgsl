// Exponential height fog, coloured by the sky.

// The extinction coefficient at street level (1/m).
const FOG_DENSITY = 0.00011;
// The climb over which the fog thins by a factor of e (m).
const FOG_SCALE_HEIGHT = 320.0;
// Rain adds this many times the density.
const RAIN_FOG = 7.0;

// The fog along one path. Both fields change slowly over a face, so they can be interpolated.
struct Fog {
    color: vec3f,
    // The mean extinction coefficient (1/m).
    extinction: f32,
}

fn fog_between(viewer: vec3f, source: vec3f) -> Fog {
    let path = distance(viewer, source);
    let extinction = mean_fog_density(viewer.y, source.y) * fog_exaggeration(path);
    return Fog(fog_color(normalize(source - viewer), exp(-extinction * path)), extinction);
}

// What is seen of `radiance` through `path` metres of `fog`.
fn apply_fog(radiance: vec3f, fog: Fog, path: f32) -> vec3f {
    return mix(fog.color, radiance, fog_transmittance(fog, path));
}

// The fraction of light that gets through `path` metres of `fog`, by the Beer-Lambert law.
fn fog_transmittance(fog: Fog, path: f32) -> f32 {
    return select(1.0, exp(-fog.extinction * path), FOG);
}

// The mean density along a ray between two heights. With heights in units of the scale height,
// the mean of exp(-y) is exp(-lowest) (1 - exp(-rise)) / rise.
fn mean_fog_density(start: f32, end: f32) -> f32 {
    // Keeps a level ray from dividing by zero.
    const MIN_RISE = 1e-3;

    let scale_height = FOG_SCALE_HEIGHT * scene.fog_height;
    let rise = max(abs(end - start) / scale_height, MIN_RISE);
    let density = FOG_DENSITY * scene.fog_density * (1.0 + RAIN_FOG * scene.wetness * f32(RAIN));
    let at_lowest = density * exp(-min(start, end) / scale_height);
    return at_lowest * (1.0 - exp(-rise)) / rise;
}

// A factor on the optical depth that is not physical. Near fog stays thin, so that the city keeps
// its contrast, and far fog thickens, so that the edge of the world is hidden.
fn fog_exaggeration(path: f32) -> f32 {
    // The factor grows by about 1 over this distance (m).
    const BOOST_DISTANCE = 1400.0;
    // A higher value makes that growth fall off sooner on longer paths, so that the hills show.
    const BOOST_FALLOFF = 0.4;
    // Past this distance the factor grows as a cube, so that the ground fades into the horizon (m).
    const HORIZON_DISTANCE = 12500.0;

    let ratio = path / BOOST_DISTANCE;
    let boost = ratio / (1.0 + BOOST_FALLOFF * ratio * ratio);
    return 1.0 + boost + cube(path / HORIZON_DISTANCE);
}

// Only a long, level path of air has the horizon's colour. A short or steep path is nearer to the
// colour of the sky overhead.
fn fog_color(direction: vec3f, transmittance: f32) -> vec3f {
    // The overhead colour's weight on a very short, level path.
    const SHORT_PATH_WEIGHT = 0.7;
    // A steep path moves that weight this fraction of the way to 1.
    const STEEP_PATH_WEIGHT = 0.55;
    // The sines of the angles below the horizon over which a path comes to count as steep.
    const STEEP_SINES = vec2f(0.006, 0.16);

    let steepness = STEEP_PATH_WEIGHT * fade_in(STEEP_SINES, -direction.y);
    let overhead = mix(SHORT_PATH_WEIGHT * transmittance, 1.0, steepness);
    return mix(horizon_color(direction), air_color(), overhead);
}
