// Ropes, cables and sparks, as screen-aligned strips with phone-wire antialiasing: a wire that
// is thinner than a pixel is drawn one pixel wide, and faded by its true width.

// Mirrors `frame::Wire`.
struct Wire {
    @location(0) start: vec3f,
    @location(1) width: f32,
    @location(2) end: vec3f,
    @location(3) glow: f32,
    // An sRGB colour, and the opacity.
    @location(4) color: vec4f,
    // The turns of braid before the start and before the end. A plain wire has none.
    @location(5) braid: vec2f,
}

struct WireFragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The offset from the wire's axis and the wire's true width, both in pixels, and then 1. All
    // three are multiplied by the depth, so dividing by z undoes the perspective correction.
    @location(1) across: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) glow: f32,
    @location(4) braid: f32,
}

// Wires are clipped at this depth, a little beyond the camera's near plane (m).
const WIRE_NEAR_PLANE = 0.12;

@vertex
fn vertex_wire(@builtin(vertex_index) corner: u32, wire: Wire) -> WireFragment {
    // Gives a direction to a wire that is seen end on (pixels).
    const EPSILON = 1e-6;

    let start = clip_to_near_plane(wire.start, wire.end);
    let end = clip_to_near_plane(wire.end, wire.start);
    let ends = array(world_to_clip(start), world_to_clip(end));
    let half_target = vec2f(camera.width, camera.height) / 2.0;
    let span = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * half_target;
    let along = normalize(span + EPSILON);

    let is_end = corner >= 2u;
    var clip = select(ends[0], ends[1], is_end);
    let width = wire.width / (clip.w * camera.pixel_angle);
    // The strip has one pixel more than the wire, to hold the filtered edges.
    let offset = select(width, max(width, 1.0) + 1.0, WIRES) * (f32(corner & 1u) - 0.5);
    clip += vec4f(vec2f(-along.y, along.x) * offset / half_target * clip.w, 0.0, 0.0);
    let across = vec3f(offset, width, 1.0) * clip.w;
    let color = vec4f(srgb_to_linear(wire.color.rgb), wire.color.a);
    let braid = select(wire.braid.x, wire.braid.y, is_end);
    return WireFragment(clip, select(start, end, is_end), across, color, wire.glow, braid);
}

// Moves `point` towards `other` until it is in front of the eye.
fn clip_to_near_plane(point: vec3f, other: vec3f) -> vec3f {
    let depth = dot(point - camera.eye, camera.forward) - WIRE_NEAR_PLANE;
    let other_depth = dot(other - camera.eye, camera.forward) - WIRE_NEAR_PLANE;
    let crossing = mix(point, other, depth / (depth - other_depth));
    return select(point, crossing, depth < 0.0 && other_depth > 0.0);
}

// The result has premultiplied alpha.
@fragment
fn fragment_wire(in: WireFragment) -> SceneOutput {
    // A wire is round, so it is shaded darker by this fraction at the strip's edges.
    const EDGE_DARKENING = 0.75;

    let offset = in.across.x / in.across.z;
    let width = in.across.y / in.across.z;
    let drawn_width = max(width, 1.0);
    let filtered = centered_pulse(offset, 1.0, drawn_width / 2.0) * width / drawn_width;
    let lighting = lighting_at(in.position, UP);
    let transmittance = fog_transmittance(lighting.fog, distance(camera.eye, in.position));
    let coverage = select(1.0, filtered, WIRES) * transmittance;

    let towards_edge = 2.0 * offset / (drawn_width + 1.0);
    let roundness = saturate(1.0 - EDGE_DARKENING * square(towards_edge));
    let light = shade_unoriented(lighting) * in.color.a;
    let braided = braid_albedo(in.color.rgb, in.braid, towards_edge, drawn_width);
    let albedo = select(in.color.rgb, braided, in.braid > 0.0);
    let radiance = albedo * (light + in.glow * roundness) * roundness;
    return output_blended(vec4f(radiance, in.color.a) * coverage);
}

// A herringbone of strands, of which every third is pale, inside dark edges. The pale strands show
// against a dark wall and the edges against a bright one. `across` runs from -1 to 1.
fn braid_albedo(color: vec3f, turns: f32, across: f32, width_in_pixels: f32) -> vec3f {
    const STRANDS = 3.0;
    // The fraction of a turn by which a strand trails at the rope's edge.
    const SLANT = 0.3;
    const PALE_STRAND = vec3f(0.9);
    // The factor on the albedo in the groove between two strands, and at the rope's edge.
    const GROOVE = 0.35;
    const EDGE = 0.06;
    const EDGE_BAND = vec2f(0.42, 0.72);
    // The turns in one pixel, and the rope's widths, over which the strands and the edges fade.
    const STRAND_FADE = vec2f(0.12, 0.3);
    const EDGE_FADE = vec2f(1.5, 3.5);

    let phase = fract(turns + SLANT * abs(across)) * STRANDS;
    let strand = select(color, PALE_STRAND, phase < 1.0);
    let relief = mix(GROOVE, 1.0, sqrt(abs(sin(PI * phase))));
    let albedo = mix(strand * relief, color, fade_in(STRAND_FADE, fwidth(turns)));
    let edge = fade_in(EDGE_BAND, abs(across)) * fade_in(EDGE_FADE, width_in_pixels);
    return albedo * mix(1.0, EDGE, edge);
}
