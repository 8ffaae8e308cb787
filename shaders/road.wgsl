// Paints the roads: markings, stains, patches and manhole covers. Every shape is box-filtered over
// the pixel, so that none shimmers.

// A lane's width, as a fraction of half the road. Each side has two lanes and a parking strip.
const LANE_FRACTION = 0.35;
// The stop line's near and far edges, measured on from the corner of the block (m).
const STOP_LINE = vec2f(0.7, 1.2);

// A pixel's place on the nearest street.
struct RoadPoint {
    // x runs along the street from the middle of the junction, and y out from the centre line (m).
    at: vec2f,
    // The pixel's size along those two axes (m).
    pixel: vec2f,
    // The fraction of the pixel that lies between two junctions' stop lines.
    mid_block: f32,
}

fn road_albedo(asphalt: vec3f, face: Face) -> vec3f {
    const WHITE_PAINT = vec3f(0.62);
    const YELLOW_PAINT = vec3f(0.66, 0.42, 0.04);
    // The period of the noise that stains the road and wears the paint (m).
    const NOISE_PERIOD = vec2f(61.0);
    // The mean fraction of the paint that is left, and the noise's effect on that fraction.
    const PAINT_LEFT = 0.8;
    const PAINT_WEAR = 0.9;

    let point = road_point(face);
    let noise = sample_noise(face, NOISE_PERIOD) * f32(WEATHERING) * detail_grime();
    let paint = saturate(PAINT_LEFT + PAINT_WEAR * noise.z);
    var albedo = asphalt * road_stains(point, noise.xy) * road_repairs(face);
    albedo = mix(albedo, WHITE_PAINT, saturate(lane_lines(point) + junction_lines(point)) * paint);
    return mix(albedo, YELLOW_PAINT, center_lines(point) * paint);
}

fn road_point(face: Face) -> RoadPoint {
    // A bound that lies beyond the middle of any block (m).
    const FAR = 1e3;

    let offset = abs(street_offset(face.position.xz));
    let footprint = pixel_footprint(face);
    let runs_along_x = offset.x > offset.y;
    let at = select(offset.yx, offset, runs_along_x);
    let pixel = select(footprint.yx, footprint, runs_along_x);
    return RoadPoint(at, pixel, pulse(at.x, pixel.x, scene.half_street + STOP_LINE.y, FAR));
}

fn lane_width() -> f32 {
    return scene.half_road * LANE_FRACTION;
}

// The coverage of the double yellow line.
fn center_lines(point: RoadPoint) -> f32 {
    // Each line's inner and outer edge, from the middle of the road (m).
    const EDGES = vec2f(0.08, 0.22);
    return point.mid_block * pulse(point.at.y, point.pixel.y, EDGES.x, EDGES.y);
}

// The coverage of the dashes between the lanes, and of the line along the parking strip.
fn lane_lines(point: RoadPoint) -> f32 {
    // These measures are in metres.
    const DASH_LENGTH = vec2f(2.6);
    const DASH_PITCH = vec2f(6.0);
    const DASH_HALF_WIDTH = 0.07;
    const PARKING_LINE_HALF_WIDTH = 0.06;

    let at = point.at;
    let dashes = pulse_train(at, point.pixel, vec2f(0.0), DASH_LENGTH, DASH_PITCH).x
        * centered_pulse(at.y - lane_width(), point.pixel.y, DASH_HALF_WIDTH);
    let parking = centered_pulse(at.y - 2.0 * lane_width(), point.pixel.y, PARKING_LINE_HALF_WIDTH);
    return point.mid_block * (dashes + parking);
}

// The coverage of the zebra crossing and the stop line.
fn junction_lines(point: RoadPoint) -> f32 {
    // A stripe's two edges within the stripes' pitch (m).
    const STRIPE = vec2f(0.3, 0.9);
    const STRIPE_PITCH = vec2f(1.2);
    // The crossing's margins from the other street's kerb, and from the block's corner (m).
    const KERB_MARGIN = 0.8;
    const CORNER_MARGIN = 0.4;

    let at = point.at;
    let pixel = point.pixel;
    let stripes = pulse_train(at, pixel, STRIPE.xx, STRIPE.yy, STRIPE_PITCH).y;
    let ends = vec2f(scene.half_road + KERB_MARGIN, scene.half_street - CORNER_MARGIN);
    let zebra = stripes * pulse(at.x, pixel.x, ends.x, ends.y);
    let stop = scene.half_street + STOP_LINE;
    let across_lanes = pulse(at.y, pixel.y, -1.0, 2.0 * lane_width());
    return zebra + pulse(at.x, pixel.x, stop.x, stop.y) * across_lanes;
}

// A factor on the asphalt's albedo, for blotches, oil down the middle of each lane, and gutters.
fn road_stains(point: RoadPoint, noise: vec2f) -> f32 {
    // The fraction of the albedo that each kind of stain removes.
    const BLOTCH_DIRT = vec2f(0.45, 0.2);
    const OIL_DIRT = 0.22;
    const GUTTER_DIRT = 0.3;
    // The gutter's width, and the pixel sizes over which the oil stripes fade (m).
    const GUTTER_WIDTH = 1.0;
    const FADE_FOOTPRINT = vec2f(0.4, 1.5);

    let lane_middle = 0.5 - 0.5 * cos(TAU * point.at.y / lane_width());
    let oil = lane_middle * point.mid_block * fade_out(FADE_FOOTPRINT, point.pixel.y);
    let gutter = smoothstep(scene.half_road - GUTTER_WIDTH, scene.half_road, point.at.y);
    return (1.0 - dot(BLOTCH_DIRT, noise)) * (1.0 - OIL_DIRT * oil) * (1.0 - GUTTER_DIRT * gutter);
}

// A factor on the asphalt's albedo. The road is cut into square plots, and each plot may hold a
// patch or a manhole cover.
fn road_repairs(face: Face) -> f32 {
    // A plot's side, and the pixel sizes over which the repairs fade (m).
    const PLOT_SIZE = 7.0;
    const FADE_FOOTPRINT = vec2f(1.0, 3.0);
    // The fractions of plots that hold each.
    const PATCH_FRACTION = 0.3;
    const MANHOLE_FRACTION = 0.2;

    if !WEATHERING || !HIGH_DETAIL {
        return 1.0;
    }
    let plots = face.uv / PLOT_SIZE;
    let random = hash(grid_cell(plots), SEED_ROAD_REPAIR);
    let point = (fract(plots) - 0.5) * PLOT_SIZE;
    let pixel = pixel_footprint(face);
    let darkening = select(0.0, asphalt_patch(point, pixel, random.yzw), random.x < PATCH_FRACTION)
        + select(0.0, manhole_cover(point, pixel), random.x > 1.0 - MANHOLE_FRACTION);
    return 1.0 - darkening * fade_out(FADE_FOOTPRINT, larger(pixel));
}

// The darkening from a rectangle of other asphalt with a tar seam. `random` picks size and tone.
fn asphalt_patch(point: vec2f, pixel: vec2f, random: vec3f) -> f32 {
    // The range of half a side, and the seam's width (m).
    const HALF_SIZES = vec2f(0.5, 3.1);
    const SEAM_WIDTH = 0.06;
    const SEAM_DARKENING = 0.45;
    // An old patch is paler than the road, and a new one darker.
    const PATCH_DARKENING = vec2f(-0.18, 0.32);

    let half_size = mix(HALF_SIZES.xx, HALF_SIZES.yy, random.xy * random.xy);
    let inside = rectangle(point, pixel, half_size);
    let seam = rectangle(point, pixel, half_size + SEAM_WIDTH) - inside;
    return SEAM_DARKENING * seam + inside * lerp(PATCH_DARKENING, random.z);
}

// The darkening from an iron disc with a grid of bright studs.
fn manhole_cover(point: vec2f, pixel: vec2f) -> f32 {
    // These measures are in metres.
    const RADIUS = 0.46;
    const STUDDED_RADIUS = 0.38;
    const STUD_SIZE = vec2f(0.06);
    const STUD_PITCH = vec2f(0.1);
    // Keeps the filter finite at the centre (m).
    const EPSILON = 1e-3;
    const IRON_DARKENING = 0.62;
    const STUD_BRIGHTENING = 0.6;

    let radius = length(point);
    let radial_pixel = dot(pixel, abs(point)) / max(radius, EPSILON) + EPSILON;
    let studs = product(pulse_train(point, pixel, vec2f(0.0), STUD_SIZE, STUD_PITCH));
    return centered_pulse(radius, radial_pixel, RADIUS) * IRON_DARKENING
        - centered_pulse(radius, radial_pixel, STUDDED_RADIUS) * STUD_BRIGHTENING * studs;
}
