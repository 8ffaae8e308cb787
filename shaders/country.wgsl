// What lies beyond the river and has no mesh: streets, suburbs, hills and the towers' relief.

const WOODS = vec3f(0.03, 0.06, 0.025);

struct Land {
    albedo: vec3f,
    radiance: vec3f,
}

// Streets between the far towers, and beyond them suburbs and woods.
fn far_land(face: Face, light: Light, ray: vec3f) -> Land {
    let inland = outwardness(face.position) - setting.far_shore;
    let regions = stains(face, vec2f(9000.0));
    let settled = saturate(0.95 + 2.2 * regions.x + 1.2 * stains(face, vec2f(2300.0)).y - inland / 7000.0);

    let street = bands(face.place + 0.5 * setting.pitch + 7.0, pixel_size(face), vec2f(0.0), vec2f(14.0), vec2f(setting.pitch));
    let paved = max(street.x, street.y);
    let yards = mix(WOODS, vec3f(0.14, 0.13, 0.12), smoothstep(-0.1, 0.1, stains(face, vec2f(420.0)).z));
    let quay = band(inland, length(pixel_size(face)), -1.0, 9.0);
    let albedo = mix(mix(yards, vec3f(0.07), paved), vec3f(0.34, 0.31, 0.27), quay);
    let near = albedo * (matt(light, UP) + STREET_GLOW * (setting.lights * max(paved, 0.25 * quay)));
    return Land(albedo, mix(near, suburbs(face, light, ray, settled), smoothstep(300.0, 1100.0, inland)));
}

// A far tower's windows are too small to see, and would leave it blank. Coarser piers and bands
// come in as they go. This is a factor of its colour, with a mean of one.
fn far_storeys(face: Face, variation: u32) -> f32 {
    if outwardness(face.position) < setting.far_shore || !WEATHERING {
        return 1.0;
    }
    let own = hash(vec2f(3.0), variation);
    let pixel = pixel_size(face);
    let period = vec2f(6.0 + 3.0 * floor(2.0 * own.x), 7.2);
    let dark = bands(face.place, pixel, 0.25 * period, 0.75 * period, period);
    let pattern = select(select(product(dark) - 0.25, dark.y - 0.5, own.y < 0.6), dark.x - 0.5, own.y < 0.3);
    return 1.0 - (0.6 + 0.3 * own.z) * pattern * smoothstep(0.7, 1.4, pixel.y);
}

// All the lamps of a far street, as light on its ground.
const STREET_GLOW = vec3f(2.0, 1.05, 0.4);
// The houses of a row, all the way round.
const HOUSES = 1300.0;

// Houses and trees stand up, so from afar they look about as tall as they are wide, where patches on
// the ground would be streaks. Their rows are rings about the city that widen with distance, as
// those hidden behind each other would.
fn suburbs(face: Face, light: Light, ray: vec3f, settled: f32) -> vec3f {
    let radius = length(face.position.xz);
    let at = vec2f(atan2(face.position.z, face.position.x) * (HOUSES / (2.0 * PI)), 9e4 / radius);
    let outward = face.place / radius;
    let around = vec2f(-outward.y, outward.x);
    let steps = transpose(mat2x2f(face.across, face.down));
    let pixel = vec2f(length(steps * around) * HOUSES / (2.0 * PI), length(steps * outward) * at.y) / radius;

    // Within a row, each house is laid along the line of sight, so that it stands upright.
    let lean = dot(ray.xz, around) * HOUSES / (2.0 * PI * max(dot(ray.xz, outward), 0.1) * at.y);
    let along = at.x + lean * (fract(at.y) - 0.5) + hash(vec2f(floor(at.y), 0.0), 8u).x;
    let within = fract(vec2f(along, at.y));
    let own = hash(floor(vec2f(along, at.y)), 9u);
    let foot = 0.5 * fract(own.x * 16.0);
    let shape = band(within.x, pixel.x, 0.3 * own.y, 1.0 - 0.3 * own.z) * band(within.y, pixel.y, foot, foot + 0.3 + 0.3 * own.w);
    let distinct = fade(0.5, 1.3, max(pixel.x, pixel.y)) * f32(FINE);
    let house = mix(0.25 * settled, shape * step(own.x, 0.6 * settled), distinct);

    let facing = normalize(vec3f(-ray.x, 0.6, -ray.z));
    let between = mix(WOODS, vec3f(0.085, 0.08, 0.075), 0.8 * settled) * mix(1.0, 0.4 + 1.2 * own.w, distinct);
    let walls = mix(vec3f(0.17, 0.11, 0.09), vec3f(0.36, 0.34, 0.31), mix(0.33, own.y * own.y, distinct));
    let lamps = ROOM_LIGHT * (setting.lights * house * mix(0.25, 1.6 * pow(own.z, 5.0), distinct));
    return mix(between, walls, house) * matt(light, facing) + lamps;
}

// Each range's distance and height (m), from the furthest.
const RANGES = array(vec2f(34000.0, 2100.0), vec2f(21000.0, 900.0), vec2f(13000.0, 420.0), vec2f(8000.0, 210.0));

// Where the land begins to rise towards them (m).
const FOOTHILLS = 5500.0;

// `color` lies `distance` away along `ray`, and the hills are laid over it.
fn behind_hills(color: vec3f, ray: vec3f, distance: f32) -> vec3f {
    if ray.y > 0.07 || distance < FOOTHILLS || !FOG {
        return color;
    }
    let bearing = atan2(ray.z, ray.x);
    let mist = haze(ray);
    let slopes = mix(mist * vec3f(0.5, 0.52, 0.6), air(), 0.4);
    var seen = color;
    for (var index = 0u; index < 4u; index++) {
        let range = RANGES[index];
        // Folded waves give peaks and valleys, where plain ones would give dunes.
        let folds = 0.6 - abs(sin(bearing * vec4f(2.5, 7.0, 18.5, 47.0) + f32(index) * vec4f(2.0, 4.0, 6.0, 10.0)));
        let ridge = range.y * (0.7 + dot(folds, vec4f(0.34, 0.26, 0.13, 0.045)));
        let height = camera.eye.y + ray.y * range.x;
        let cover = saturate((ridge - height) / (range.x * camera.pixel_angle) + 0.5) * smoothstep(-0.3, 0.2, height / range.y);
        // Each stands darker than the one behind it, with mist at its foot.
        let depth = (0.34 + 0.22 * f32(index)) * mix(0.72, 1.0, smoothstep(-0.2, 0.45, height / ridge));
        seen = mix(seen, mix(mist, slopes, depth), cover);
    }
    return mix(color, seen, smoothstep(FOOTHILLS, RANGES[3].x, distance));
}
