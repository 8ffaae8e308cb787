// Painted steelwork. Each face of a plain box is shaded as a plate girder: a web between two
// flanges, with riveted splices along it.

@fragment
fn fragment_steel(in: TexturedFragment) -> SceneOutput {
    let piece = piece_face(in);
    let surface = steel_surface(piece, in.tint.rgb);
    return output_surface(surface, piece_lighting(piece.face, in));
}

fn steel_surface(piece: PieceFace, paint: vec3f) -> Surface {
    const ROUGHNESS = 0.5;

    let face = piece.face;
    var surface = smooth_dielectric(face.position, face.normal, paint, ROUGHNESS);
    if HIGH_DETAIL {
        surface.albedo *= plating(piece);
        surface.albedo = add_rust(surface.albedo, piece);
    }
    // The grime of the street would darken the whole of a hull or a pier, which stand below it.
    var raised = face;
    raised.position.y = abs(face.position.y - scene.water_level);
    surface = weather(surface, raised, piece.edges, piece.variation, 0.0);
    surface.occlusion *= overhead_light(surface.normal, face) * overcast_contrast(face);
    return surface;
}

// A factor on the albedo, for the shade beside each flange, the splices and the rivets.
fn plating(piece: PieceFace) -> f32 {
    // A flange's width as a fraction of the face's, and its greatest width (m).
    const FLANGE_FRACTION = 0.16;
    const MAX_FLANGE = 0.26;
    // The distance between splices, a splice's width, and the width of its seam (m).
    const SPLICE_PITCH = vec2f(4.2);
    const SPLICE_WIDTH = 0.8;
    const SEAM_WIDTH = 0.04;
    const RIVET_PITCH = vec2f(0.2);
    const RIVET_SIZE = vec2f(0.06);
    // The fraction of the albedo that each detail removes.
    const FLANGE_SHADE = 0.4;
    const WEB_SHADE = 0.1;
    const SEAM_SHADE = 0.55;
    const RIVET_SHADE = 0.5;

    // In `point` and `pixel`, x runs along the member and y in from its nearer edge.
    let size = piece.edges.to_min + piece.edges.to_max;
    let to_edge = min(piece.edges.to_min, piece.edges.to_max);
    let is_level = size.x >= size.y;
    let uv = piece.face.uv;
    let point = select(vec2f(uv.y, to_edge.x), vec2f(uv.x, to_edge.y), is_level);
    let footprint = pixel_footprint(piece.face);
    let pixel = select(footprint.yx, footprint, is_level);

    let flange = min(FLANGE_FRACTION * smaller(size), MAX_FLANGE);
    let on_flange = pulse(point.y, pixel.y, -flange, flange);
    let beside_flange = pulse(point.y, pixel.y, flange, flange + flange / 2.0);
    let splice = pulse_train(point, pixel, vec2f(0.0), vec2f(SPLICE_WIDTH), SPLICE_PITCH).x;
    let seams = pulse_train(
        point.xx, pixel.xx, vec2f(0.0, SPLICE_WIDTH), vec2f(0.0, SPLICE_WIDTH) + SEAM_WIDTH,
        SPLICE_PITCH,
    );
    let rivets = product(pulse_train(point, pixel, RIVET_SIZE, 2.0 * RIVET_SIZE, RIVET_PITCH));
    let raised = max(on_flange, splice);
    let shade = (1.0 - raised) * (WEB_SHADE + FLANGE_SHADE * beside_flange)
        + SEAM_SHADE * (seams.x + seams.y) * (1.0 - on_flange)
        + RIVET_SHADE * rivets * raised;
    return 1.0 - saturate(shade);
}

// Mixes streaks of rust into the paint.
fn add_rust(paint: vec3f, piece: PieceFace) -> vec3f {
    const RUST = vec3f(0.16, 0.06, 0.025);
    const NOISE_PERIOD = vec2f(17.0, 47.0);
    // The values of the noise over which rust sets in, and the most of the paint that it hides.
    const ONSET = vec2f(0.15, 0.6);
    const MAX_COVERAGE = 0.4;

    let noise = sample_noise(piece.face, NOISE_PERIOD).y;
    let coverage = MAX_COVERAGE * fade_in(ONSET, noise) * detail_grime() * f32(WEATHERING);
    return mix(paint, RUST, coverage);
}
