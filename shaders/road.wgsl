// Paints the roads: markings, stains, patches and manhole covers. Every shape is box-filtered over
// the pixel, so that none shimmers.

const LANE_WIDTH = 2.625;
// The stop line's near and far edges, measured from the junction (m).
const STOP_LINE = vec2f(5.2, 5.7);

// A pixel's place on one half of a road.
struct RoadPoint {
    // x runs along the road from its nearer junction, and y out from its middle (m).
    at: vec2f,
    // The pixel's size along those two axes (m).
    pixel: vec2f,
    // The fraction of the pixel that lies between two junctions' stop lines.
    mid_block: f32,
    // The widths of all the lanes together, and of the whole half of the road (m).
    lanes_width: f32,
    width: f32,
}

fn road_albedo(asphalt: vec3f, face: Face, point: RoadPoint) -> vec3f {
    const WHITE_PAINT = vec3f(0.62);
    const YELLOW_PAINT = vec3f(0.66, 0.42, 0.04);
    // The mean fraction of the paint that is left, and the noise's effect on that fraction.
    const PAINT_LEFT = 0.8;
    const PAINT_WEAR = 0.9;

    let noise = road_noise(face);
    let paint = saturate(PAINT_LEFT + PAINT_WEAR * noise.z);
    var albedo = asphalt * asphalt_wear(face, noise) * traffic_stains(point);
    albedo = mix(albedo, WHITE_PAINT, saturate(lane_lines(point) + junction_lines(point)) * paint);
    return mix(albedo, YELLOW_PAINT, center_lines(point) * paint);
}

// The noise that stains the road and wears its paint.
fn road_noise(face: Face) -> vec3f {
    const PERIOD = vec2f(61.0);
    return sample_noise(face, PERIOD) * f32(WEATHERING) * detail_grime();
}

fn road_point(in: GroundFragment) -> RoadPoint {
    // An end that meets no junction is taken to be this far from one (m).
    const NO_JUNCTION = 600.0;
    // A bound that lies beyond the middle of any road, and the least size of a pixel (m).
    const FAR = 1e4;
    const MIN_PIXEL = vec2f(1e-3);

    let from_start = select(NO_JUNCTION, 0.0, has_flag(in.ids.z, FLAG_JUNCTION_AT_START));
    let from_end = select(NO_JUNCTION, 0.0, has_flag(in.ids.z, FLAG_JUNCTION_AT_END));
    let along = min(from_start + in.on_panel.x, from_end + in.size.x - in.on_panel.x);
    let pixel = max(fwidth(in.on_panel), MIN_PIXEL);
    let mid_block = pulse(along, pixel.x, STOP_LINE.y, FAR);
    let lanes_width = f32(in.ids.y) * LANE_WIDTH;
    return RoadPoint(vec2f(along, in.on_panel.y), pixel, mid_block, lanes_width, in.size.y);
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
    const DASH_LENGTH = 2.6;
    const DASH_PITCH = 6.0;
    const DASH_HALF_WIDTH = 0.07;
    const PARKING_LINE_HALF_WIDTH = 0.06;

    let at = point.at;
    let pixel = point.pixel;
    // The pattern is moved by half a lane, so that each line lies in the middle of a period.
    let size = vec2f(DASH_LENGTH, 2.0 * DASH_HALF_WIDTH);
    let start = vec2f(0.0, LANE_WIDTH / 2.0 - DASH_HALF_WIDTH);
    let shifted = at + vec2f(0.0, LANE_WIDTH / 2.0);
    let dashes = pulse_train(shifted, pixel, start, start + size, vec2f(DASH_PITCH, LANE_WIDTH));
    let between_lanes = pulse(at.y, pixel.y, 1.0, point.lanes_width - 1.0);
    let parking = centered_pulse(at.y - point.lanes_width, pixel.y, PARKING_LINE_HALF_WIDTH);
    return point.mid_block * (product(dashes) * between_lanes + parking);
}

// The coverage of the zebra crossing and the stop line.
fn junction_lines(point: RoadPoint) -> f32 {
    // A stripe's two edges within the stripes' pitch (m).
    const STRIPE = vec2f(0.3, 0.9);
    const STRIPE_PITCH = vec2f(1.2);
    // The crossing's near and far edges, measured from the junction (m).
    const CROSSING = vec2f(0.8, 4.1);

    let at = point.at;
    let pixel = point.pixel;
    let stripes = pulse_train(at, pixel, STRIPE.xx, STRIPE.yy, STRIPE_PITCH).y;
    let zebra = stripes * pulse(at.x, pixel.x, CROSSING.x, CROSSING.y);
    let across_lanes = pulse(at.y, pixel.y, -1.0, point.lanes_width);
    return zebra + pulse(at.x, pixel.x, STOP_LINE.x, STOP_LINE.y) * across_lanes;
}

// A factor on the albedo of any asphalt, for blotches and repairs.
fn asphalt_wear(face: Face, noise: vec3f) -> f32 {
    const BLOTCH_DIRT = vec2f(0.45, 0.2);
    return (1.0 - dot(BLOTCH_DIRT, noise.xy)) * road_repairs(face);
}

// A factor on the asphalt's albedo, for oil down the middle of each lane, and gutters.
fn traffic_stains(point: RoadPoint) -> f32 {
    // The fraction of the albedo that each kind of stain removes.
    const OIL_DIRT = 0.22;
    const GUTTER_DIRT = 0.3;
    // The gutter's width, and the pixel sizes over which the oil stripes fade (m).
    const GUTTER_WIDTH = 1.0;
    const FADE_FOOTPRINT = vec2f(0.4, 1.5);

    let lane_middle = 0.5 - 0.5 * cos(TAU * point.at.y / LANE_WIDTH);
    let oil = lane_middle * point.mid_block * fade_out(FADE_FOOTPRINT, point.pixel.y);
    let gutter = smoothstep(point.width - GUTTER_WIDTH, point.width, point.at.y);
    return (1.0 - OIL_DIRT * oil) * (1.0 - GUTTER_DIRT * gutter);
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
