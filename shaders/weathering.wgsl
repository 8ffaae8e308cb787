// Procedural dirt and wear, which make two walls with one texture look like two buildings.

// The most that the look's grime scales the dirt on props, sills and roads. More would turn them
// black.
const MAX_DETAIL_GRIME = 1.5;

// The distances from a point on a face to the face's edges (m).
struct Edges {
    // To the left and bottom edges.
    to_min: vec2f,
    // To the right and top edges.
    to_max: vec2f,
}

fn detail_grime() -> f32 {
    return min(scene.grime, MAX_DETAIL_GRIME);
}

// Adds grime and worn edges to a face of a building. With an `evenness` of 1, every building is as
// bright as the next.
fn weather(clean: Surface, face: Face, edges: Edges, variation: u32, evenness: f32) -> Surface {
    // Each building reads the noise at a random offset of up to this much (m).
    const MAX_NOISE_OFFSET = 97.0;

    if !WEATHERING {
        return clean;
    }
    let random = hash_building(variation, CHOICE_WEATHERING);
    let brightness = mix(random.w, 0.5, evenness);
    var shifted = face;
    shifted.uv += random.xy * MAX_NOISE_OFFSET;
    var surface = clean;
    if is_wall(face.normal) {
        surface.albedo *= wall_grime(shifted, edges, vec2f(random.z, brightness));
    } else {
        surface.albedo *= roof_grime(shifted, brightness);
    }
    if HIGH_DETAIL {
        surface = bevel_edges(surface, face, edges);
    }
    return surface;
}

// Grime leaves at least this fraction of a surface's albedo.
const MIN_GRIMY_ALBEDO = 0.2;

// A factor on a wall's albedo. `random` picks the building's dirtiness and its brightness.
fn wall_grime(face: Face, edges: Edges, random: vec2f) -> vec3f {
    // The noise is stretched upwards into streaks (m).
    const NOISE_PERIOD = vec2f(43.0, 131.0);
    // Rain stains run down from the top: their mean length, and the noise's effect on it (m).
    const RUN_LENGTH = 5.0;
    const RUN_LENGTH_NOISE = 9.0;
    const RUN_CONTRAST = 1.5;
    // The heights that splashes reach from the street, and from a setback's roof (m).
    const STREET_SPLASH_HEIGHT = 2.2;
    const ROOF_SPLASH_HEIGHT = 1.2;
    // The fraction of the albedo that each kind of dirt removes.
    const BLOTCH_DIRT = 0.3;
    const STREAK_DIRT = 0.1;
    const RUN_DIRT = 0.25;
    const SPLASH_DIRT = 0.35;
    // Dirt absorbs more blue than red, and so looks brown.
    const ABSORPTION = vec3f(0.92, 1.0, 1.06);
    // The ranges of the two factors that differ from building to building.
    const DIRTINESS = vec2f(0.5, 1.5);
    const BRIGHTNESS = vec2f(0.88, 1.12);

    let noise = sample_noise(face, NOISE_PERIOD);
    let runs = falloff(RUN_LENGTH + RUN_LENGTH_NOISE * noise.y, edges.to_max.y)
        * saturate(0.5 + noise.z * RUN_CONTRAST);
    let splash = max(
        falloff(STREET_SPLASH_HEIGHT + noise.z, face.position.y),
        0.5 * falloff(ROOF_SPLASH_HEIGHT, edges.to_min.y),
    );
    let stains = BLOTCH_DIRT * noise.x + STREAK_DIRT * noise.z + RUN_DIRT * runs;
    let dirt = lerp(DIRTINESS, random.x) * stains + SPLASH_DIRT * splash;
    let remaining = max(1.0 - scene.grime * dirt * ABSORPTION, vec3f(MIN_GRIMY_ALBEDO));
    return remaining * lerp(BRIGHTNESS, random.y);
}

// A factor on the albedo of a roof or pavement. `random` picks the building's brightness.
fn roof_grime(face: Face, random: f32) -> f32 {
    // The noise's period (m), and the fraction of the albedo that two of its channels remove.
    const NOISE_PERIOD = vec2f(53.0);
    const DIRT = vec2f(0.4, 0.2);
    const BRIGHTNESS = vec2f(0.85, 1.15);

    let dirt = dot(DIRT, sample_noise(face, NOISE_PERIOD).xy);
    return max(1.0 - scene.grime * dirt, MIN_GRIMY_ALBEDO) * lerp(BRIGHTNESS, random);
}

// Tilts the normal and pales the albedo along a face's edges, as if they were worn round.
fn bevel_edges(sharp: Surface, face: Face, edges: Edges) -> Surface {
    // The bevel's width (m), the tangent of its tilt, and the fraction by which it is paler.
    const WIDTH = 0.07;
    const SLOPE = 0.7;
    const WEAR = 0.2;

    let pixel = pixel_footprint(face);
    let inside = saturate((WIDTH - vec4f(edges.to_min, edges.to_max)) / pixel.xyxy + 0.5);
    let coverage = inside * saturate(WIDTH / pixel).xyxy;
    let tilt = coverage.zw - coverage.xy;
    var surface = sharp;
    surface.normal = normalize(sharp.normal + (face.right * tilt.x + face.up * tilt.y) * SLOPE);
    surface.albedo *= 1.0 + WEAR * length(tilt);
    return surface;
}

// Dims a pale prop, which would seem to glow, and darkens its foot, so that it does not seem to
// float. `height` is measured from the prop's base.
fn weather_prop(clean: Surface, height: f32) -> Surface {
    // The ambient occlusion at the bottom and top of the foot, and the foot's extent (m).
    const FOOT_OCCLUSION = vec2f(0.5, 1.0);
    const FOOT_HEIGHTS = vec2f(0.0, 0.5);

    var surface = clean;
    if WEATHERING {
        surface.albedo /= 1.0 + detail_grime() * luminance(clean.albedo);
        surface.occlusion *= lerp(FOOT_OCCLUSION, fade_in(FOOT_HEIGHTS, height));
    }
    return surface;
}

// A factor on a wall's albedo, for the dirt that runs down from each window sill.
fn sill_stains(face: Face, glazing: Glazing, variation: u32) -> f32 {
    // The most albedo that a stain removes, as a fraction.
    const STRENGTH = 0.36;
    // The shortest and longest streak, as fractions of the wall between two windows.
    const STREAK_LENGTH = vec2f(0.45, 1.0);
    // The pixel sizes over which the stains fade away (m).
    const FADE_FOOTPRINT = vec2f(0.2, 0.6);
    // A pier or a streak smaller than this counts as none (m). Ribbon windows have no piers.
    const NEGLIGIBLE = 0.01;

    if !WEATHERING || !HIGH_DETAIL {
        return 1.0;
    }
    // `point` is measured from the left of the bay, and from the next sill above.
    let from_sill = face.uv - glazing.opening_min * vec2f(0.0, 1.0);
    let cells = from_sill / glazing.cell_size;
    let cell = vec2f(floor(cells.x), ceil(cells.y));
    let point = from_sill - cell * glazing.cell_size;
    let random = hash(grid_cell(cell), variation + SEED_SILL);
    let pixel = pixel_footprint(face);

    let streaks = sill_streaks(point.x, pixel.x, random.yz);
    let wall_height = glazing.cell_size.y - glazing.opening_max.y + glazing.opening_min.y;
    let reach = max(wall_height * lerp(STREAK_LENGTH, streaks), NEGLIGIBLE);
    let has_piers = step(NEGLIGIBLE, glazing.opening_min.x);
    let strength = STRENGTH * detail_grime() * random.x * has_piers
        * fade_out(FADE_FOOTPRINT, larger(pixel));
    let runoff = sill_runoff(distance_from_jambs(glazing, point.x));
    return 1.0 - strength * runoff * (0.5 + streaks) * falloff(reach, -point.y);
}

// Thin upright streaks from two sine waves, between 0 and 1. `random` picks the waves' phases.
fn sill_streaks(x: f32, pixel: f32, random: vec2f) -> f32 {
    // The waves' frequencies (rad/m), their largest phase, and the amplitude of each.
    const FREQUENCIES = vec2f(23.0, 57.0);
    const MAX_PHASE = 9.0;
    const AMPLITUDE = 0.25;
    // The pixel sizes over which the streaks blur to their mean (m).
    const FADE_FOOTPRINT = vec2f(0.02, 0.08);

    let waves = sin(x * FREQUENCIES + MAX_PHASE * random);
    return 0.5 + AMPLITUDE * (waves.x + waves.y) * fade_out(FADE_FOOTPRINT, pixel);
}

// How much water runs off a sill, `from_end` metres in from its nearer end. Most leaves the ends.
fn sill_runoff(from_end: f32) -> f32 {
    // The distances over which the runoff begins, and over which the end's extra dies away (m).
    const BEGINS = vec2f(-0.22, -0.06);
    const END_DRIP = vec2f(-0.05, 0.25);
    // The runoff from the middle of the sill. An end has 1 more.
    const MIDDLE_RUNOFF = 0.35;
    return fade_in(BEGINS, from_end) * (MIDDLE_RUNOFF + fade_out(END_DRIP, from_end));
}

// A factor on a wall's albedo, for stretches that have been cleaned, patched or left to the soot.
// Each is a few bays and floors, so that no large wall is all of one age.
fn repairs(face: Face, variation: u32) -> vec3f {
    const PATCH_SIZE = vec2f(4.0 * BAY_WIDTH, 3.0 * FLOOR_HEIGHT);
    // The ranges of the change in brightness, and of the change from cool to warm.
    const CONTRAST = 0.42;
    const WARMTH = vec3f(0.1, 0.0, -0.12);
    // The period of a finer mottling (m), and its strength.
    const MOTTLE_PERIOD = vec2f(23.0, 37.0);
    const MOTTLE = 0.5;

    if !WEATHERING || !HIGH_DETAIL {
        return vec3f(1.0);
    }
    let row = grid_cell(face.uv / PATCH_SIZE).y;
    let stagger = BAY_WIDTH * floor(4.0 * hash(vec2i(-1, row), variation + SEED_REPAIR).x);
    let cell = grid_cell((face.uv + vec2f(stagger, 0.0)) / PATCH_SIZE);
    let random = hash(cell, variation + SEED_REPAIR) - 0.5;
    let patched = CONTRAST * 4.0 * cube(random.x) + WARMTH * random.y;
    let mottle = MOTTLE * sample_noise(face, MOTTLE_PERIOD).y;
    return 1.0 + (patched + mottle) * detail_grime();
}
