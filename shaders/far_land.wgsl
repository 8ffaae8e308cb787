// The land beyond the water, which is flat: yards between the far towers, and then suburbs.

const WOODS_ALBEDO = vec3f(0.03, 0.06, 0.025);

struct Land {
    albedo: vec3f,
    radiance: vec3f,
}

fn shade_far_land(face: Face, lighting: Lighting, ray: vec3f) -> Land {
    // The distances inland over which the yards give way to suburbs (m).
    const SUBURBS_BEGIN = vec2f(300.0, 1100.0);

    let inland = chebyshev_radius(face.position) - scene.far_shore;
    let town = far_town(face, lighting, inland);
    let outskirts = suburbs(face, lighting, ray, housing_density(face, inland));
    return Land(town.albedo, mix(town.radiance, outskirts, fade_in(SUBURBS_BEGIN, inland)));
}

// Yards and trees, with a quay along the water.
fn far_town(face: Face, lighting: Lighting, inland: f32) -> Land {
    const YARD_ALBEDO = vec3f(0.12, 0.115, 0.11);
    const QUAY_ALBEDO = vec3f(0.34, 0.31, 0.27);
    // These measures are in metres.
    const QUAY_WIDTH = 9.0;
    const YARD_NOISE_PERIOD = vec2f(420.0);
    // The values of the noise over which woods give way to yards.
    const YARD_EDGE = vec2f(-0.2, 0.0);
    // The mean lamp light on the yards and on the quay at night.
    const LAMP_LIGHT = vec3f(0.6, 0.32, 0.12);

    let yard = fade_in(YARD_EDGE, sample_noise(face, YARD_NOISE_PERIOD).z);
    let quay = pulse(inland, length(pixel_footprint(face)), -1.0, QUAY_WIDTH);
    let albedo = mix(mix(WOODS_ALBEDO, YARD_ALBEDO, yard), QUAY_ALBEDO, quay);
    let lamps = LAMP_LIGHT * (scene.city_lights * max(yard, quay));
    return Land(albedo, albedo * (shade_matt(lighting, UP) + lamps));
}

// Runs from 0 in the woods to 1 in a full suburb. Housing thins out inland, unevenly.
fn housing_density(face: Face, inland: f32) -> f32 {
    const AT_SHORE = 0.95;
    // The distance over which the density falls by 1 (m).
    const THINNING_DISTANCE = 7000.0;
    // Two octaves of noise, each with its period (m) and its amplitude.
    const REGION_PERIOD = vec2f(9000.0);
    const REGION_AMPLITUDE = 2.2;
    const VILLAGE_PERIOD = vec2f(2300.0);
    const VILLAGE_AMPLITUDE = 1.2;

    let regions = REGION_AMPLITUDE * sample_noise(face, REGION_PERIOD).x;
    let villages = VILLAGE_AMPLITUDE * sample_noise(face, VILLAGE_PERIOD).y;
    return saturate(AT_SHORE + regions + villages - inland / THINNING_DISTANCE);
}

// The plot of one house in the suburbs.
struct Plot {
    random: vec4f,
    // The pixel's place in the plot, and the pixel's size, as fractions of the plot.
    point: vec2f,
    pixel: vec2f,
}

// Houses stand up, so from afar they look about as tall as they are wide, while a flat patch of
// ground would look like a streak. The plots therefore lie in rings about the city, and the rings
// get deeper with distance, which keeps each plot roughly square on the screen.
fn suburb_plot(face: Face, ray: vec3f) -> Plot {
    const PLOTS_PER_RING = 1300.0;
    const PLOTS_PER_RADIAN = PLOTS_PER_RING / TAU;
    // A ring's number is this distance divided by the ring's radius (m).
    const RING_SCALE = 9e4;
    // Limits the shear for a ray that runs along a ring.
    const MIN_OUTWARD = 0.1;

    let radius = length(face.position.xz);
    let ring = RING_SCALE / radius;
    let outward = face.uv / radius;
    let around = vec2f(-outward.y, outward.x);
    let steps = transpose(mat2x2f(face.uv_dx, face.uv_dy));
    let pixel = vec2f(length(steps * around) * PLOTS_PER_RADIAN, length(steps * outward) * ring);

    // Each plot is sheared along the line of sight, so that its house looks upright.
    let sideways = dot(ray.xz, around) / max(dot(ray.xz, outward), MIN_OUTWARD);
    let shear = sideways * PLOTS_PER_RADIAN / ring * (fract(ring) - 0.5);
    let stagger = hash_interval(ring, SEED_SUBURB_ROW).x;
    let bearing = atan2(face.position.z, face.position.x);
    let plots = vec2f(bearing * PLOTS_PER_RADIAN + shear + stagger, ring);
    return Plot(hash(grid_cell(plots), SEED_SUBURB_HOUSE), fract(plots), pixel / radius);
}

// The fraction of the pixel that the plot's house covers, if the plot has one.
fn house_coverage(plot: Plot, density: f32) -> f32 {
    // The fraction of plots that have a house in a full suburb.
    const BUILT_FRACTION = 0.6;
    // The house's largest side margin, highest foot and range of height, as fractions of the plot.
    const MAX_MARGIN = 0.3;
    const MAX_FOOT = 0.5;
    const HEIGHTS = vec2f(0.3, 0.6);

    let random = plot.random;
    let foot = MAX_FOOT * low_bits(random.x);
    let margins = MAX_MARGIN * random.yz;
    return pulse(plot.point.x, plot.pixel.x, margins.x, 1.0 - margins.y)
        * pulse(plot.point.y, plot.pixel.y, foot, foot + lerp(HEIGHTS, random.w))
        * step(random.x, BUILT_FRACTION * density);
}

// The radiance of houses among trees. Each random value fades to its mean as plots become too
// small to see.
fn suburbs(face: Face, lighting: Lighting, ray: vec3f, density: f32) -> vec3f {
    // The pixel sizes over which single plots fade, in plots.
    const FADE_FOOTPRINT = vec2f(0.5, 1.3);
    // The mean coverage of houses, and the paved fraction of the rest, in a full suburb.
    const MEAN_COVERAGE = 0.25;
    const PAVED_FRACTION = 0.8;
    const PAVING_ALBEDO = vec3f(0.085, 0.08, 0.075);
    const GROUND_BRIGHTNESS = vec2f(0.4, 1.6);
    // Walls run from brick to plaster, and the mean wall is this fraction of the way.
    const BRICK_ALBEDO = vec3f(0.17, 0.11, 0.09);
    const PLASTER_ALBEDO = vec3f(0.36, 0.34, 0.31);
    const MEAN_PLASTER = 0.33;
    // A house's light at night: the brightest, an exponent that makes most dim, and the mean.
    const MAX_LIGHT = 1.6;
    const LIGHT_EXPONENT = 5.0;
    const MEAN_LIGHT = 0.25;
    // Walls and roofs together are lit as one surface, which faces the eye and tips up this much.
    const NORMAL_RISE = 0.6;

    let plot = suburb_plot(face, ray);
    let random = plot.random;
    let detail = fade_out(FADE_FOOTPRINT, larger(plot.pixel)) * f32(HIGH_DETAIL);
    let house = mix(MEAN_COVERAGE * density, house_coverage(plot, density), detail);
    let ground = mix(WOODS_ALBEDO, PAVING_ALBEDO, PAVED_FRACTION * density)
        * mix(1.0, lerp(GROUND_BRIGHTNESS, random.w), detail);
    let walls = mix(BRICK_ALBEDO, PLASTER_ALBEDO, mix(MEAN_PLASTER, square(random.y), detail));
    let light = mix(MEAN_LIGHT, MAX_LIGHT * pow(random.z, LIGHT_EXPONENT), detail);
    let lamps = ROOM_LIGHT * (scene.city_lights * house * light);
    let normal = normalize(vec3f(-ray.x, NORMAL_RISE, -ray.z));
    return mix(ground, walls, house) * shade_matt(lighting, normal) + lamps;
}
